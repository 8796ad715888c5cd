/* The source pages of one project. It watches the bus, and opens or raises the page of the selected
 * source position without taking the keyboard focus. Pages close themselves.
 *
 * Signals:
 *   place (PanelWidget *page)  a new, floating page; the handler adds it to a frame
 *   opened (const char *file)  a file was read for a page
 *   saved (const char *file)   a file is seen to have new bytes, from a save or another program
 *   draft-failed (const char *message)  unsaved edits cannot be kept on the disk
 */
#pragma once

#include "tl-tool.h"
#include "tl-underlines.h"

#define TL_TYPE_SOURCES (tl_sources_get_type())
G_DECLARE_FINAL_TYPE(TlSources, tl_sources, TL, SOURCES, GObject)

TlSources *tl_sources_new(TlBus *bus);

/* Brings back the unsaved edits that a crash left of `project`, each file in a page, and keeps
 * drafts of those to come. Call it before any file is opened. */
void tl_sources_keep_drafts(TlSources *self, const char *project);

/* Raises and focuses the source of the bus's selection, in a tab that stays. */
void tl_sources_show_selection(TlSources *self);

/* Raises and focuses a file as it is now, in a tab that stays. `line` is from 1, or 0. */
void tl_sources_open(TlSources *self, const char *file, guint32 line);

/* The same, at a place of the file as it was built or last saved, which it underlines. `column` is
 * in bytes from 1, or 0. */
void tl_sources_open_at(TlSources *self, const char *file, guint32 line, guint32 column);

/* Underlines these places of the saved files, in the stead of the last ones. It copies them. */
void tl_sources_set_diagnostics(TlSources *self, const TlSourceDiagnostic *diagnostics,
                                gsize count);

/* What is selected within one line of the text that has the keyboard, or NULL. */
char *tl_sources_dup_selected_phrase(TlSources *self);

/* Adds each edited file's path and text to a table that owns both. */
void tl_sources_collect_unsaved(TlSources *self, GHashTable *texts);

/* Saves every edited page. It fails if any stays unsaved, and the error says which and why. */
void tl_sources_save_all_async(TlSources *self, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer user_data);
gboolean tl_sources_save_all_finish(TlSources *self, GAsyncResult *result, GError **error);

/* Whether a page in `window` has unsaved edits. NULL stands for every window. */
gboolean tl_sources_has_unsaved(TlSources *self, GtkWindow *window);

/* Asks, over `parent`, whether to save or discard the edits in `window` (NULL: every window), and
 * does so. It gives TRUE when none is left unsaved, at once if there was none. After Cancel or a
 * failed save it gives FALSE, and the user has been told why. */
void tl_sources_settle_async(TlSources *self, GtkWidget *parent, GtkWindow *window,
                             GAsyncReadyCallback callback, gpointer user_data);
gboolean tl_sources_settle_finish(TlSources *self, GAsyncResult *result);
