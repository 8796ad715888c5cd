#include "tl-lettering.h"

#include "tl-label.h"

#include <math.h>

enum {
    MOST_STENCILS = 8192,
    LONGEST_TEXT = 160 /* in bytes */
};

struct TlLettering {
    PangoLayout *layout;
    int height;
    GHashTable *stencils; /* by text */
};

TlLettering *tl_lettering_new(PangoContext *context, const PangoFontDescription *font) {
    TlLettering *self = g_new0(TlLettering, 1);

    self->layout = pango_layout_new(context);
    self->stencils = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                           (GDestroyNotify)cairo_surface_destroy);
    pango_layout_set_font_description(self->layout, font);
    pango_layout_get_pixel_size(self->layout, NULL, &self->height);
    return self;
}

void tl_lettering_free(TlLettering *self) {
    g_hash_table_unref(self->stencils);
    g_object_unref(self->layout);
    g_free(self);
}

const PangoFontDescription *tl_lettering_get_font(const TlLettering *self) {
    return pango_layout_get_font_description(self->layout);
}

int tl_lettering_get_height(const TlLettering *self) {
    return self->height;
}

static cairo_surface_t *get_stencil(TlLettering *self, const char *whole) {
    char text[LONGEST_TEXT + 1];
    const gsize length = strnlen(whole, LONGEST_TEXT);

    memcpy(text, whole, length);
    text[length] = '\0';

    cairo_surface_t *stencil = g_hash_table_lookup(self->stencils, text);
    if (stencil != NULL)
        return stencil;

    const int width = (int)tl_label_set_text(self->layout, text, -1);
    stencil = cairo_image_surface_create(CAIRO_FORMAT_A8, width, self->height);
    cairo_t *cr = cairo_create(stencil);
    pango_cairo_show_layout(cr, self->layout);
    cairo_destroy(cr);
    cairo_surface_flush(stencil);

    if (g_hash_table_size(self->stencils) == MOST_STENCILS)
        g_hash_table_remove_all(self->stencils);
    g_hash_table_insert(self->stencils, g_strdup(text), stencil);
    return stencil;
}

int tl_lettering_measure(TlLettering *self, const char *text) {
    return cairo_image_surface_get_width(get_stencil(self, text));
}

/* The last `fade` pixels of `box` fade out. */
static void press(const TlCanvas *canvas, cairo_surface_t *stencil, TlBox box, int fade,
                  TlPixel colour) {
    const TlBox shown = tl_box_intersect(box, canvas->clip);
    const guint8 *data = cairo_image_surface_get_data(stencil);
    const int stride = cairo_image_surface_get_stride(stencil);
    const int skipped = shown.x - box.x;
    const int solid = CLAMP(box.width - fade - skipped, 0, shown.width);
    const int fading = (1 << 16) / MAX(fade, 1);

    for (int y = shown.y; y < shown.y + shown.height; y++) {
        const guint8 *covers = data + (y - box.y) * stride + skipped;
        TlPixel *line = tl_canvas_at(canvas, shown.x, y);

        tl_pixels_stencil(line, covers, solid, colour);
        for (int x = solid; x < shown.width; x++)
            line[x] = tl_pixel_blend(line[x], colour,
                                     covers[x] * (box.width - skipped - x) * fading >> 16);
    }
}

int tl_lettering_write(TlLettering *self, const TlCanvas *canvas, TlBox box, const char *text,
                       TlPixel colour) {
    if (box.width <= 0)
        return 0;

    cairo_surface_t *stencil = get_stencil(self, text);
    const int width = cairo_image_surface_get_width(stencil);
    const TlBox place = {box.x, box.y + (int)floor((box.height - self->height) / 2.0),
                         MIN(width, box.width), self->height};

    if (canvas->vector == NULL) {
        press(canvas, stencil, place, width > box.width ? MIN(self->height, box.width / 3) : 0,
              colour);
        return place.width;
    }

    g_autofree char *start = g_strndup(text, LONGEST_TEXT);
    cairo_t *cr = tl_canvas_begin_vector(canvas, colour, TL_OPAQUE);
    tl_label_set_text(self->layout, start, box.width);
    cairo_move_to(cr, place.x, place.y);
    pango_cairo_show_layout(cr, self->layout);
    cairo_new_path(cr);
    cairo_restore(cr);
    return place.width;
}
