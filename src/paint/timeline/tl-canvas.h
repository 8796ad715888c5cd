/* Drawing straight into pixels, which is some twenty times as fast as cairo's paths. Threads may
 * draw at once, each on its own copy of the canvas and in its own part of it. */
#pragma once

#include "tl-palette.h"
#include "tl-point.h"

#include <cairo.h>

typedef cairo_rectangle_int_t TlBox;

enum {
    TL_OPAQUE = 256
};

/* For lines and triangles: black or white, whichever stands out from each pixel. */
#define TL_PIXEL_CONTRAST 0U

typedef struct {
    TlPixel *pixels;
    gsize stride; /* in pixels */
    TlBox clip;
    cairo_t *vector; /* if set, lines, triangles and text go there instead */
} TlCanvas;

/* `alpha` goes up to TL_OPAQUE. */
static inline TlPixel tl_pixel_blend(TlPixel under, TlPixel over, guint alpha) {
    const guint rest = TL_OPAQUE - alpha;
    const guint32 red_blue = (over & 0xff00ff) * alpha + (under & 0xff00ff) * rest;
    const guint32 green = (over & 0xff00) * alpha + (under & 0xff00) * rest;

    return 0xff000000 | ((red_blue & 0xff00ff00) | (green & 0xff0000)) >> 8;
}

/* Blends `colour` into `count` pixels, each by its own cover out of 255. */
void tl_pixels_stencil(TlPixel *pixels, const guint8 *covers, int count, TlPixel colour);

TlBox tl_box_intersect(TlBox a, TlBox b);
gboolean tl_box_holds(TlBox box, TlPoint point);

static inline TlPixel *tl_canvas_at(const TlCanvas *self, int x, int y) {
    return self->pixels + y * self->stride + x;
}

TlCanvas tl_canvas_within(const TlCanvas *self, TlBox box);

void tl_canvas_fill(const TlCanvas *self, TlBox box, TlPixel colour, guint alpha);
/* Its ends must be near the canvas. */
void tl_canvas_line(const TlCanvas *self, TlPoint from, TlPoint to, int thickness, TlPixel colour,
                    guint alpha);
/* For small ones. */
void tl_canvas_triangle(const TlCanvas *self, const TlPoint corners[3], TlPixel colour,
                        guint alpha);

/* Saves the state of `vector`, and gives it the clip and the colour. Restore it afterwards. */
cairo_t *tl_canvas_begin_vector(const TlCanvas *self, TlPixel colour, guint alpha);

/* A row of pixel columns, each of three colours above one another. */
typedef struct {
    int width;
    TlPixel *upper;
    TlPixel *middle;
    TlPixel *lower;
    gint32 *middle_top;
    gint32 *lower_top;
} TlStrip;

void tl_strip_init(TlStrip *self, int width);
void tl_strip_clear(TlStrip *self);
/* Gives the columns the colours of `background`, or with a grain above 1, its first colour. */
void tl_strip_reset(TlStrip *self, const TlPixel *background, int grain);
/* Makes each column `grain` columns wide. */
void tl_strip_stretch(TlStrip *self, int grain);
/* `box` is as wide as the strip. Its first `n_plain` lines have only the upper colours. */
void tl_strip_draw(const TlStrip *self, const TlCanvas *canvas, TlBox box, int n_plain);
