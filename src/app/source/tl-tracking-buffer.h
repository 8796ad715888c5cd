/* A highlighted text that remembers its recent versions, and where their lines are now. Its colours
 * follow light and dark. */
#pragma once

#include "tl-line-map.h"
#include "tl-version.h"

#include <gtksourceview/gtksource.h>

#define TL_TYPE_TRACKING_BUFFER (tl_tracking_buffer_get_type())
G_DECLARE_FINAL_TYPE(TlTrackingBuffer, tl_tracking_buffer, TL, TRACKING_BUFFER, GtkSourceBuffer)

/* `path` decides the language. */
TlTrackingBuffer *tl_tracking_buffer_new(const char *path);

/* Replaces the text, which cannot be undone, and forgets all versions. The cursor keeps its line.
 */
void tl_tracking_buffer_start_over(TlTrackingBuffer *self, const char *utf8);

/* Edits the text into `utf8`, and leaves alone the lines before and after those that differ. */
void tl_tracking_buffer_change_to(TlTrackingBuffer *self, const char *utf8);

/* Notes that the text, as it is now, is what `version` holds. */
void tl_tracking_buffer_remember(TlTrackingBuffer *self, GBytes *version);

/* The version that was used last has age 0. NULL past the oldest. */
GBytes *tl_tracking_buffer_get_version(TlTrackingBuffer *self, guint age);

/* NULL if the text did not come from `version`. */
TlLineMap *tl_tracking_buffer_find_lines(TlTrackingBuffer *self, GBytes *version);

/* Where a place of `version` is now; with column 0, where its line's code starts. It returns FALSE,
 * and a place nearby, if that was edited away or the text did not come from `version`. */
gboolean tl_tracking_buffer_locate(TlTrackingBuffer *self, const TlVersion *version, guint32 line,
                                   guint32 column, GtkTextIter *place);

/* Where the code of a line starts. Lines count from 1. */
GtkTextIter tl_tracking_buffer_get_code_start(TlTrackingBuffer *self, guint32 line);
/* Without its line end. */
char *tl_tracking_buffer_dup_line(TlTrackingBuffer *self, guint32 line);

/* From the whole text. */
void tl_tracking_buffer_remove_tag(TlTrackingBuffer *self, GtkTextTag *tag);
