/* The writing around a timeline's lanes. */
#pragma once

#include "tl-ruler.h"
#include "tl-timeline.h"

void tl_margins_write_ruler(const TlTimeline *timeline, const TlCanvas *canvas,
                            const TlRuler *ruler);

/* Names the colours that take most of the picture, and says what it leaves out. Empties `seen`. */
void tl_margins_write_key(const TlTimeline *timeline, const TlCanvas *canvas, TlMixer *seen,
                          gboolean is_rough);

/* What the picture leaves out, or "". */
char *tl_margins_dup_notice(const TlTimeline *timeline, gboolean is_rough);
