/* Links as arrows, thinned out so that they never hide the states. */
#pragma once

#include "tl-timeline.h"

/* Chooses the timeline's `arrows`. It only reads the rest, so it may run beside the brushes.
 * Among very many links it takes a sample, and returns FALSE unless `is_thorough` lets it look for
 * lone ones that the sample missed. */
gboolean tl_arrows_choose(TlTimeline *timeline, gboolean is_thorough);
void tl_arrows_paint(const TlTimeline *timeline, const TlCanvas *canvas);

/* The part of a link that is in view; FALSE if there is none. */
gboolean tl_arrows_place(const TlTimeline *timeline, guint64 link, TlArrow *arrow);
