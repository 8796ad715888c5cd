#include "tl-canvas.h"

#include <math.h>
#include <string.h>

typedef gint32 Four __attribute__((vector_size(16), aligned(4), may_alias));

static guint32 to_byte(float part) {
    return (guint32)lroundf(CLAMP(part, 0, 1) * 255);
}

TlPixel tl_pixel_from_colour(TlColour colour) {
    return 0xff000000 | to_byte(colour.red) << 16 | to_byte(colour.green) << 8 |
           to_byte(colour.blue);
}

TlColour tl_pixel_to_colour(TlPixel pixel) {
    return (TlColour){(float)(pixel >> 16 & 0xff) / 255, (float)(pixel >> 8 & 0xff) / 255,
                      (float)(pixel & 0xff) / 255, 1};
}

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

void tl_canvas_fill(const TlCanvas *self, TlBox box, TlPixel colour, guint alpha) {
    box = tl_box_intersect(box, self->clip);
    for (int y = box.y; y < box.y + box.height; y++) {
        TlPixel *line = tl_canvas_at(self, box.x, y);
        if (alpha == TL_OPAQUE)
            fill_line(line, box.width, colour);
        else
            for (int x = 0; x < box.width; x++)
                line[x] = tl_pixel_blend(line[x], colour, alpha);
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

static inline void tint(const TlCanvas *self, int x, int y, TlPixel colour, guint alpha) {
    if ((guint)(x - self->clip.x) < (guint)self->clip.width &&
        (guint)(y - self->clip.y) < (guint)self->clip.height) {
        TlPixel *pixel = tl_canvas_at(self, x, y);
        *pixel = tl_pixel_blend(*pixel, colour, alpha);
    }
}

/* Steps along the longer side, and shares each step between the pixels across it. */
static void trace_line(const TlCanvas *self, TlPoint from, TlPoint to, int thickness,
                       TlPixel colour, guint alpha) {
    const gboolean is_steep = fabs(to.y - from.y) > fabs(to.x - from.x);
    const TlPoint a = is_steep ? (TlPoint){from.y, from.x} : from;
    const TlPoint b = is_steep ? (TlPoint){to.y, to.x} : to;
    const double slope = a.x != b.x ? (b.y - a.y) / (b.x - a.x) : 0;
    const int end = (int)lround(MAX(a.x, b.x));
    int along = (int)lround(MIN(a.x, b.x));
    gint64 across = llround((a.y + (along + 0.5 - a.x) * slope - thickness / 2.0) * 65536);
    const gint64 step = llround(slope * 65536);

    for (; along < end; along++, across += step) {
        const guint beyond = (guint)(across & 0xffff) * alpha >> 16;
        for (int i = 0; i <= thickness; i++) {
            const int place = (int)(across >> 16) + i;
            const guint share = (i < thickness ? alpha : beyond) - (i == 0 ? beyond : 0);
            tint(self, is_steep ? place : along, is_steep ? along : place, colour, share);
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

void tl_strip_reset(TlStrip *self, const TlPixel *background) {
    memcpy(self->upper, background, self->width * sizeof *background);
    fill_line((guint32 *)self->middle_top, self->width, G_MAXINT32);
    fill_line((guint32 *)self->lower_top, self->width, G_MAXINT32);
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
