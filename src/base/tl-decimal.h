/* Reads decimal numbers several times faster than strtod(), to the same result. */
#pragma once

#include <glib.h>

/* The number less `origin`, which costs none of the digits that the difference can hold. NAN unless
 * all of the text is one finite number. */
double tl_decimal_parse(const char *text, gsize length, double origin);
