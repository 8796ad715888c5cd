/* A text view that tints a band of lines. A tag would show in every view of the text, and would
 * hide the current line. */
#pragma once

#include <gtksourceview/gtksource.h>

#define TL_TYPE_BAND_VIEW (tl_band_view_get_type())
G_DECLARE_FINAL_TYPE(TlBandView, tl_band_view, TL, BAND_VIEW, GtkSourceView)

/* Lines count from 1; with 0 there is no band. */
void tl_band_view_set_band(TlBandView *self, guint32 first_line, guint32 last_line);
