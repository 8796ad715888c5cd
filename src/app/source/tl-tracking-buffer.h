/* A highlighted text that remembers its recent versions, and where their lines are now. Its colours
 * follow light and dark. */
#pragma once

#include "tl-line-map.h"

#include <gtksourceview/gtksource.h>

#define TL_TYPE_TRACKING_BUFFER (tl_tracking_buffer_get_type())
G_DECLARE_FINAL_TYPE(TlTrackingBuffer, tl_tracking_buffer, TL, TRACKING_BUFFER, GtkSourceBuffer)

/* `path` decides the language. */
TlTrackingBuffer *tl_tracking_buffer_new(const char *path);

/* Replaces the text, which cannot be undone, and forgets all versions. The cursor keeps its line.
 */
void tl_tracking_buffer_start_over(TlTrackingBuffer *self, const char *utf8);

/* Notes that the text, as it is now, is what `version` holds. */
void tl_tracking_buffer_remember(TlTrackingBuffer *self, GBytes *version);

/* NULL if the text did not come from `version`. */
TlLineMap *tl_tracking_buffer_find_lines(TlTrackingBuffer *self, GBytes *version);
