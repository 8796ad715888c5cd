/* The few flags of a compile command that affect parsing. libclang fails on a flag that it does not
 * know, and some flags load code, so the rest never reach it. */
#pragma once

#include "tl-command.h"

typedef struct {
    gboolean is_cxx;
    const char *standard; /* interned, or NULL for the default */
    gboolean has_openmp;
    /* Strings. Units that agree in all of the above and in `shared` can have one prelude. */
    GPtrArray *shared;
    GPtrArray *own;     /* the user's macros, folders and forced headers */
    GPtrArray *folders; /* the user's include folders */
} TlParseFlags;

TlParseFlags *tl_parse_flags_new(gboolean is_cxx);
void tl_parse_flags_free(TlParseFlags *self);

/* `homes` is a NULL-terminated list of the folders in which the user's code lies. */
void tl_parse_flags_take_from(TlParseFlags *self, const TlCommand *command,
                              const char *const *homes);

/* `option` is -I or -iquote. */
void tl_parse_flags_add_own_folder(TlParseFlags *self, const char *option, const char *folder);

/* For libclang; without `own` for a prelude. */
GStrv tl_parse_flags_dup_arguments(const TlParseFlags *self, gboolean is_for_prelude);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlParseFlags, tl_parse_flags_free)
