/* Finds the columns of a lane that hold a state far longer than is usual there. */
#pragma once

#include "tl-sweep.h"

/* The length from which a state stands out among these spans; infinite if none does. */
float tl_rare_find_threshold(const TlSpan *spans, guint32 n_spans);
