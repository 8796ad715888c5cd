/* Describes the members of a plain struct of settings, so that copying, checking and storing it
 * are written once. */
#pragma once

#include "tl-command.h"

typedef struct {
    const char *id;    /* as the project file and the command line have it */
    const char *label; /* not yet translated */
} TlChoice;

typedef enum {
    TL_KEY_TEXT,      /* char * */
    TL_KEY_LINES,     /* char *, stored with \n for a line break and \\ for a backslash */
    TL_KEY_WORDS,     /* char *, with a shell's quotes */
    TL_KEY_VARIABLES, /* the same, each word of the form NAME=VALUE */
    TL_KEY_COUNT,     /* guint; 0 asks for the default */
    TL_KEY_FLAG,      /* gboolean */
    TL_KEY_CHOICE,    /* an enum that indexes `choices` */
} TlKeyType;

/* A list of these ends with one whose name is NULL. */
typedef struct {
    const char *name;
    const char *label; /* for messages; not yet translated */
    TlKeyType type;
    gsize offset;
    const TlChoice *choices; /* ends with a NULL id */
} TlKey;

/* Gives a struct that was copied byte by byte strings of its own. NULL becomes "". */
void tl_keys_own(const TlKey *keys, gpointer record);
void tl_keys_clear(const TlKey *keys, gpointer record);

/* Fails, naming the setting, on an unclosed quote or a variable with no name. */
gboolean tl_keys_check(const TlKey *keys, gconstpointer record, GError **error);

char *tl_key_dup_text(const TlKey *self, gconstpointer record);
/* "" sets the default. */
gboolean tl_key_parse(const TlKey *self, gpointer record, const char *text, GError **error);

const TlKey *tl_keys_find(const TlKey *keys, const char *name);
/* Parses `text` for the key of this name, unless it is NULL. */
gboolean tl_keys_override(const TlKey *keys, gpointer record, const char *name, const char *text,
                          GError **error);

/* -1, with an error that lists the ids, if there is no such one. */
int tl_choices_find(const TlChoice *choices, const char *id, GError **error);

/* The words of a setting that passed tl_keys_check(). */
GStrv tl_settings_split(const char *words);
/* Sets the NAME=VALUE words of such a setting in the command's environment. */
void tl_settings_set_variables(const char *words, TlCommand *command);
