/* The names of the rows, at the timeline's left. */
#pragma once

#include "tl-timeline.h"

/* The width that most of them need. */
int tl_names_measure(const TlTimeline *timeline);

/* `canvas` is clipped to the row's window. Where rows are thinner than text, only some get a name:
 * `written` is how far down the last one reached. */
void tl_names_paint(const TlTimeline *timeline, const TlCanvas *canvas, const TlRow *row,
                    int *written);

/* The width, after a row's indent, that folds and unfolds it. */
int tl_names_get_expander_width(const TlTimeline *timeline);

/* Its container's name, after those of the chain that leads to it. */
char *tl_names_dup_chain(const TlTrace *trace, const TlRow *row);
