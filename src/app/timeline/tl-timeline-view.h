/* The drawn part of the Timeline tool, with its pointer and keys.
 *
 * Signals:
 *   changed ()                        after it moved, or its rows or selection changed
 *   range-picked (gboolean goes_on)   the user set the timeline's `selected_range`; `goes_on` if
 *                                     the same drag had set it before
 *   item-picked ()                    the user set the timeline's `selected_item`, maybe to none
 */
#pragma once

#include "tl-tool.h"
#include "tl-travel.h"

#define TL_TYPE_TIMELINE_VIEW (tl_timeline_view_get_type())
G_DECLARE_FINAL_TYPE(TlTimelineView, tl_timeline_view, TL, TIMELINE_VIEW, GtkWidget)

void tl_timeline_view_attach(TlTimelineView *self, TlTool *tool);

/* `run` has a trace, or is NULL. */
void tl_timeline_view_set_run(TlTimelineView *self, TlRun *run);

/* Both are NULL without a run. Call tl_timeline_view_refresh() after changing either. */
TlTimeline *tl_timeline_view_get_timeline(TlTimelineView *self);
TlTravel *tl_timeline_view_get_travel(TlTimelineView *self);
void tl_timeline_view_refresh(TlTimelineView *self);

/* Unfolds, scrolls and pans to it. */
void tl_timeline_view_reveal(TlTimelineView *self, TlItem item);

/* Where the pointer is, or else the selected item, or else the middle: as a share of the width. */
double tl_timeline_view_get_anchor(TlTimelineView *self);
