/* Fits text into a width. */
#pragma once

#include <pango/pango.h>

/* Sets any bytes as one line, cut at its end beyond `width`; a negative width has no limit.
 * Returns the width that it takes. */
double tl_label_set_text(PangoLayout *layout, const char *text, double width);

/* The same, cut in its middle. */
double tl_label_set_two_ends(PangoLayout *layout, const char *text, double width);

/* The same for a brief name, which first loses its outer qualifiers, to be replaced by `mark`. */
double tl_label_set_name(PangoLayout *layout, const char *name, double width, const char *mark);

/* Where a brief name's own part starts, after its namespaces and classes. */
const char *tl_label_skip_qualifiers(const char *name);
