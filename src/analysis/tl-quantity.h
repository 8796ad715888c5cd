/* Numbers as people read them, the same in every view. */
#pragma once

#include <glib.h>

/* Marks an estimate. */
#define TL_ESTIMATE_SIGN "≈"

/* Seconds as "12.3 ms"; anything else as a whole number with separators. "" for NAN. */
char *tl_quantity_format(double value, const char *unit);

/* "12.3%", or "<0.1%". */
char *tl_quantity_format_share(double value, double total);
