/* The programs and shared libraries that a build has made. */
#pragma once

#include <glib.h>

typedef struct {
    char *name; /* relative to the folder that it was found in */
    char *path;
} TlProgram;

typedef struct {
    GPtrArray *list;            /* of TlProgram, with the likeliest to be the main one first */
    GPtrArray *library_folders; /* strings */
} TlPrograms;

TlPrograms *tl_programs_find(const char *const *folders, const char *project_name);
void tl_programs_free(TlPrograms *self);

/* Deletes the files, so that the build links them again. */
gboolean tl_programs_remove(const TlPrograms *self, GError **error);

/* By its name, or else by its file name if only one has that. NULL if there is none. */
const TlProgram *tl_programs_lookup(const TlPrograms *self, const char *name);

/* The first few names, for a message. */
char *tl_programs_describe(const TlPrograms *self);

gboolean tl_programs_remember(const TlPrograms *self, const char *state_folder, GError **error);
GStrv tl_programs_recall(const char *state_folder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlPrograms, tl_programs_free)
