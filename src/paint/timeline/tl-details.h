/* What a timeline says about the things in it: plain, valid UTF-8, whose first line is a name. */
#pragma once

#include "tl-pick.h"

char *tl_details_dup_name(const TlTrace *trace, TlItem item);
char *tl_details_describe_item(const TlTimeline *timeline, TlItem item);

/* With the shares of a crowded column or a summary. NULL if nothing is there. */
char *tl_details_describe_point(const TlTimeline *timeline, TlPoint point);

/* "From 1.250 s to 1.500 s (250 ms)" */
char *tl_details_describe_range(const TlTimeline *timeline, TlTimeRange range);
