/* Between the spots that a selection holds and the places of a text. */
#pragma once

#include "tl-spot.h"
#include "tl-tracking-buffer.h"

/* The caller frees its context. */
TlSpot tl_spot_describe(const GtkTextIter *place, TlSpotText text);

/* `indexed` is the version that the index has, or NULL if the text did not come from it. It returns
 * FALSE if what stood there is gone; `place` is then nearby. */
gboolean tl_spot_find(const TlSpot *spot, TlTrackingBuffer *buffer, const TlVersion *indexed,
                      GtkTextIter *place);
