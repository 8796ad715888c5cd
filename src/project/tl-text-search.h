/* Finds text in the files below a folder, on every core. It passes over litter, binary files and
 * links to folders. */
#pragma once

#include "tl-pattern.h"

enum {
    TL_TEXT_SEARCH_MOST_MEGABYTES = 16
};

typedef struct {
    const char *folder;
    const TlPattern *pattern;
    GHashTable *unsaved; /* path to UTF-8, searched in the stead of those files; or NULL */
    guint most_matches;
    /* Called once for each file that has matches, from any thread, but one call at a time. */
    void (*found)(const char *file, GArray *matches, gpointer user_data);
    gpointer user_data;
} TlTextSearch;

typedef struct {
    guint n_matches;
    guint n_files;   /* that have them */
    guint n_skipped; /* unreadable, too large, or too hard for the expression */
    gboolean is_cut; /* there are more matches */
} TlTextSearchSummary;

/* Blocks. */
TlTextSearchSummary tl_text_search_run(const TlTextSearch *search, GCancellable *cancellable);
