/* Text on a canvas. Each text is laid out once and kept as a stencil, because a frame may have
 * thousands of labels. For one thread. */
#pragma once

#include "tl-canvas.h"

#include <pango/pangocairo.h>

typedef struct TlLettering TlLettering;

TlLettering *tl_lettering_new(PangoContext *context, const PangoFontDescription *font);
void tl_lettering_free(TlLettering *self);

const PangoFontDescription *tl_lettering_get_font(const TlLettering *self);
int tl_lettering_get_height(const TlLettering *self);

/* `text` may be any bytes. */
int tl_lettering_measure(TlLettering *self, const char *text);

/* Writes from the left of `box`, half way down it. What does not fit fades out. Returns the width
 * that it took. */
int tl_lettering_write(TlLettering *self, const TlCanvas *canvas, TlBox box, const char *text,
                       TlPixel colour);
