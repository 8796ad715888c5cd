/* A project's runs. The run folders are the truth, and an SQLite file is their index: it is
 * rebuilt when it is missing or damaged. Any thread and several processes may use it; calls
 * block. The signal "changed" follows each change made through this object, in the main context. */
#pragma once

#include "tl-run.h"

#include <gio/gio.h>

typedef struct {
    gint64 id;
    char *folder;    /* absolute; read it with tl_formats_read() */
    gint64 started;  /* microseconds since 1970 */
    double duration; /* seconds */
    char *command;
    char *exit; /* the run's TL_META_EXIT */
    gboolean incomplete;
    char *top_function; /* its brief name */
    char *name;         /* like every string here, "" and never NULL when there is none */
    char *note;
} TlHistoryEntry;

TlHistoryEntry *tl_history_entry_copy(const TlHistoryEntry *self);
void tl_history_entry_free(TlHistoryEntry *self);

#define TL_TYPE_HISTORY (tl_history_get_type())
G_DECLARE_FINAL_TYPE(TlHistory, tl_history, TL, HISTORY, GObject)

/* Touches no file. */
TlHistory *tl_history_new(const char *state_folder);

/* TlHistoryEntry pointers, newest first. */
GPtrArray *tl_history_list(TlHistory *self, GError **error);

/* A path for the next run, which does not exist yet. */
char *tl_history_dup_next_folder(TlHistory *self);
/* Adds a run that was saved in such a folder. */
gboolean tl_history_add(TlHistory *self, const char *folder, TlRun *run, GError **error);

gboolean tl_history_rename(TlHistory *self, gint64 id, const char *name, GError **error);
gboolean tl_history_annotate(TlHistory *self, gint64 id, const char *note, GError **error);
/* Deletes the run's folder too. */
gboolean tl_history_delete(TlHistory *self, gint64 id, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlHistoryEntry, tl_history_entry_free)
