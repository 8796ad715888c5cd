#include "tl-canvas.h"

#include <math.h>
#include <string.h>

typedef gint32 Four __attribute__((vector_size(16), aligned(4), may_alias));
typedef guint16 Halves __attribute__((vector_size(16)));

TlBox tl_box_intersect(TlBox a, TlBox b) {
    const int left = MAX(a.x, b.x);
    const int top = MAX(a.y, b.y);
    const int width = MIN(a.x + a.width, b.x + b.width) - left;
    const int height = MIN(a.y + a.height, b.y + b.height) - top;

    return width > 0 && height > 0 ? (TlBox){left, top, width, height} : (TlBox){0};
}

gboolean tl_box_holds(TlBox box, TlPoint point) {
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
           point.y < box.y + box.height;
}

TlCanvas tl_canvas_within(const TlCanvas *self, TlBox box) {
    TlCanvas part = *self;

    part.clip = tl_box_intersect(self->clip, box);
    return part;
}

static void fill_line(TlPixel *line, int width, TlPixel colour) {
    int x = 0;

    for (; x + 4 <= width; x += 4)
        *(Four *)(line + x) = (Four){0} + (gint32)colour;
    for (; x < width; x++)
        line[x] = colour;
}

/* tl_pixel_blend() for four pixels, with two of their bytes at a time. */
static inline Four blend_four(Four under, TlPixel colour, Four alphas) {
    const Halves alpha = (Halves)(alphas | alphas << 16);
    const Halves over = (Halves)((Four){0} + (gint32)colour);
    const Halves rest = TL_OPAQUE - alpha;
    const Halves even = (over & 0xff) * alpha + ((Halves)under & 0xff) * rest;
    const Halves odd = (over >> 8) * alpha + ((Halves)under >> 8) * rest;

    return (Four)(even >> 8 | (odd & 0xff00));
}

void tl_pixels_stencil(TlPixel *pixels, const guint8 *covers, int count, TlPixel colour) {
    int x = 0;

    for (; x + 4 <= count; x += 4) {
        const Four alphas = {covers[x], covers[x + 1], covers[x + 2], covers[x + 3]};
        *(Four *)(pixels + x) = blend_four(*(Four *)(pixels + x), colour, alphas + (alphas >> 7));
    }
    for (; x < count; x++)
        pixels[x] = tl_pixel_blend(pixels[x], colour, covers[x]);
}

static void tint_line(TlPixel *line, int width, TlPixel colour, guint alpha) {
    int x = 0;

    for (; x + 4 <= width; x += 4)
        *(Four *)(line + x) = blend_four(*(Four *)(line + x), colour, (Four){0} + (gint32)alpha);
    for (; x < width; x++)
        line[x] = tl_pixel_blend(line[x], colour, alpha);
}

void tl_canvas_fill(const TlCanvas *self, TlBox box, TlPixel colour, guint alpha) {
    box = tl_box_intersect(box, self->clip);
    for (int y = box.y; y < box.y + box.height; y++) {
        TlPixel *line = tl_canvas_at(self, box.x, y);
        if (alpha == TL_OPAQUE)
            fill_line(line, box.width, colour);
        else
            tint_line(line, box.width, colour, alpha);
    }
}

cairo_t *tl_canvas_begin_vector(const TlCanvas *self, TlPixel colour, guint alpha) {
    const TlColour parts = tl_pixel_to_colour(colour);
    cairo_t *cr = self->vector;

    cairo_save(cr);
    cairo_rectangle(cr, self->clip.x, self->clip.y, self->clip.width, self->clip.height);
    cairo_clip(cr);
    cairo_set_source_rgba(cr, parts.red, parts.green, parts.blue, (double)alpha / TL_OPAQUE);
    return cr;
}

static inline void ink(TlPixel *pixel, TlPixel colour, guint alpha) {
    const TlPixel contrast = (*pixel & 0xff00) > 0x6000 ? 0xff000000 : 0xffffffff;
    *pixel = tl_pixel_blend(*pixel, colour != TL_PIXEL_CONTRAST ? colour : contrast, alpha);
}

static inline void tint(const TlCanvas *self, int x, int y, TlPixel colour, guint alpha) {
    if ((guint)(x - self->clip.x) < (guint)self->clip.width &&
        (guint)(y - self->clip.y) < (guint)self->clip.height) {
        TlPixel *pixel = tl_canvas_at(self, x, y);
        ink(pixel, colour, alpha);
    }
}

/* Steps along the longer side, and shares each step between the pixels across it. */
static void trace_line(const TlCanvas *self, TlPoint from, TlPoint to, int thickness,
                       TlPixel colour, guint alpha) {
    const gboolean is_steep = fabs(to.y - from.y) > fabs(to.x - from.x);
    const TlBox c = self->clip;
    const TlBox clip = is_steep ? (TlBox){c.y, c.x, c.height, c.width} : c;
    const gsize along_stride = is_steep ? self->stride : 1;
    const gsize across_stride = is_steep ? 1 : self->stride;
    TlPixel *pixels = self->pixels;
    const TlPoint a = is_steep ? (TlPoint){from.y, from.x} : from;
    const TlPoint b = is_steep ? (TlPoint){to.y, to.x} : to;
    const double slope = a.x != b.x ? (b.y - a.y) / (b.x - a.x) : 0;
    const int end = (int)fmin(round(MAX(a.x, b.x)), clip.x + clip.width);
    int along = (int)fmax(round(MIN(a.x, b.x)), clip.x);
    gint64 across = llround((a.y + (along + 0.5 - a.x) * slope - thickness / 2.0) * 65536);
    const gint64 step = llround(slope * 65536);

    for (; along < end; along++, across += step) {
        const guint beyond = (guint)(across & 0xffff) * alpha >> 16;
        const int first = (int)(across >> 16);
        if (first < clip.y || first + thickness >= clip.y + clip.height)
            continue;

        TlPixel *pixel = pixels + along * along_stride + first * across_stride;
        ink(pixel, colour, alpha - beyond);
        for (int i = 1; i <= thickness; i++) {
            pixel += across_stride;
            ink(pixel, colour, i < thickness ? alpha : beyond);
        }
    }
}

void tl_canvas_line(const TlCanvas *self, TlPoint from, TlPoint to, int thickness, TlPixel colour,
                    guint alpha) {
    if (self->vector == NULL) {
        trace_line(self, from, to, thickness, colour, alpha);
        return;
    }

    cairo_t *cr = tl_canvas_begin_vector(self, colour, alpha);
    cairo_set_line_width(cr, thickness);
    cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, to.x, to.y);
    cairo_stroke(cr);
    cairo_restore(cr);
}

/* A pixel is covered as far as its centre lies inside the nearest side. */
static void shade_triangle(const TlCanvas *self, const TlPoint c[3], TlPixel colour, guint alpha) {
    const double turn =
        (c[1].x - c[0].x) * (c[2].y - c[0].y) - (c[1].y - c[0].y) * (c[2].x - c[0].x);
    TlPoint inward[3];
    TlPoint least = c[0];
    TlPoint most = c[0];

    for (int i = 0; i < 3; i++) {
        const TlPoint side = {c[(i + 1) % 3].x - c[i].x, c[(i + 1) % 3].y - c[i].y};
        const double length = copysign(sqrt(side.x * side.x + side.y * side.y), turn);
        inward[i] = (TlPoint){-side.y / length, side.x / length};
        least = (TlPoint){MIN(least.x, c[i].x), MIN(least.y, c[i].y)};
        most = (TlPoint){MAX(most.x, c[i].x), MAX(most.y, c[i].y)};
    }
    for (int y = (int)least.y; y < most.y; y++) {
        for (int x = (int)least.x; x < most.x; x++) {
            double depth = 0.5;
            for (int i = 0; i < 3; i++) {
                const double inside =
                    (x + 0.5 - c[i].x) * inward[i].x + (y + 0.5 - c[i].y) * inward[i].y;
                depth = MIN(depth, inside);
            }
            if (depth > -0.5)
                tint(self, x, y, colour, (guint)((depth + 0.5) * alpha));
        }
    }
}

void tl_canvas_triangle(const TlCanvas *self, const TlPoint corners[3], TlPixel colour,
                        guint alpha) {
    if (self->vector == NULL) {
        shade_triangle(self, corners, colour, alpha);
        return;
    }

    cairo_t *cr = tl_canvas_begin_vector(self, colour, alpha);
    for (int i = 0; i < 3; i++)
        cairo_line_to(cr, corners[i].x, corners[i].y);
    cairo_fill(cr);
    cairo_restore(cr);
}

void tl_strip_init(TlStrip *self, int width) {
    *self = (TlStrip){width,
                      g_new0(TlPixel, width),
                      g_new0(TlPixel, width),
                      g_new0(TlPixel, width),
                      g_new0(gint32, width),
                      g_new0(gint32, width)};
}

void tl_strip_clear(TlStrip *self) {
    g_free(self->upper);
    g_free(self->middle);
    g_free(self->lower);
    g_free(self->middle_top);
    g_free(self->lower_top);
}

void tl_strip_reset(TlStrip *self, const TlPixel *background, int grain) {
    if (grain == 1)
        memcpy(self->upper, background, self->width * sizeof *background);
    else
        fill_line(self->upper, self->width, *background);
    fill_line((guint32 *)self->middle_top, self->width, G_MAXINT32);
    fill_line((guint32 *)self->lower_top, self->width, G_MAXINT32);
}

void tl_strip_stretch(TlStrip *self, int grain) {
    const TlStrip strip = *self;

    for (int from = (strip.width - 1) / grain, x = strip.width - 1; grain > 1 && from >= 0;
         from--) {
        for (; x >= from * grain; x--) {
            strip.upper[x] = strip.upper[from];
            strip.middle[x] = strip.middle[from];
            strip.lower[x] = strip.lower[from];
            strip.middle_top[x] = strip.middle_top[from];
            strip.lower_top[x] = strip.lower_top[from];
        }
    }
}

static void draw_mixed_line(TlStrip strip, TlPixel *line, gint32 y) {
    int x = 0;

    for (; x + 4 <= strip.width; x += 4) {
        const Four is_upper = *(const Four *)(strip.middle_top + x) > y;
        const Four is_middle = *(const Four *)(strip.lower_top + x) > y;
        const Four below = (*(const Four *)(strip.middle + x) & is_middle) |
                           (*(const Four *)(strip.lower + x) & ~is_middle);
        *(Four *)(line + x) = (*(const Four *)(strip.upper + x) & is_upper) | (below & ~is_upper);
    }
    for (; x < strip.width; x++) {
        const TlPixel below = y < strip.lower_top[x] ? strip.middle[x] : strip.lower[x];
        line[x] = y < strip.middle_top[x] ? strip.upper[x] : below;
    }
}

void tl_strip_draw(const TlStrip *self, const TlCanvas *canvas, TlBox box, int n_plain) {
    const TlBox shown = tl_box_intersect(box, canvas->clip);

    for (int y = shown.y; y < shown.y + shown.height; y++) {
        TlPixel *line = tl_canvas_at(canvas, box.x, y);
        if (y - box.y < n_plain)
            memcpy(line, self->upper, self->width * sizeof *line);
        else
            draw_mixed_line(*self, line, y - box.y);
    }
}
