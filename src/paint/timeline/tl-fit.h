/* Fits a timeline's rows to its height. */
#pragma once

#include "tl-timeline.h"

/* The height of a usual lane at which all rows fit and can be read; or else one to scroll at. */
int tl_fit_choose_unit(const TlTimeline *timeline);

/* Folds no more than it takes to see the whole trace at once. Where that hides too much, or a
 * little scrolling would do, it folds nothing. */
void tl_fit_choose_first_view(TlTimeline *timeline);
