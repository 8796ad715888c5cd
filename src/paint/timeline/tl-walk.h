/* Going from item to item, and bringing one into view. */
#pragma once

#include "tl-timeline.h"

/* The next (1) or previous (-1) item in the lane of `item`, or `item` itself at either end. */
TlItem tl_walk_along(const TlTimeline *timeline, TlItem item, int direction);

/* What is nearest to `item` in the next lane down (1) or up (-1). A row that is no track gives its
 * container. From no item, it starts at the top of the view. */
TlItem tl_walk_across(const TlTimeline *timeline, TlItem item, int direction);

/* The same among the names: the next container that has a row. */
TlItem tl_walk_names(const TlTimeline *timeline, guint32 container, int direction);

/* The first item of a container's first row from the left of the view; no item if it has none. */
TlItem tl_walk_enter(const TlTimeline *timeline, guint32 container);

/* Unfolds and scrolls to an item, and returns `view`, moved if need be to show it. */
TlTimeRange tl_walk_reveal(TlTimeline *timeline, TlItem item, TlTimeRange view);
