#include "tl-typesetter.h"

#include "tl-picture.h"

#include <math.h>

enum {
    WIDEST_LINE = 330,
    MOST_LINES = 8000
};

struct TlTypesetter {
    GMutex lock;
    char *family;
    PangoContext *context; /* NULL until it is needed, because fonts are slow to load */
    GHashTable *layouts;
};

TlTypesetter *tl_typesetter_new(const char *family) {
    TlTypesetter *self = g_atomic_rc_box_new0(TlTypesetter);

    g_mutex_init(&self->lock);
    self->family = g_strdup(family != NULL ? family : "Cantarell,Sans");
    self->layouts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
    return self;
}

TlTypesetter *tl_typesetter_ref(TlTypesetter *self) {
    return g_atomic_rc_box_acquire(self);
}

static void clear_typesetter(gpointer data) {
    TlTypesetter *self = data;

    g_hash_table_unref(self->layouts);
    g_clear_object(&self->context);
    g_free(self->family);
    g_mutex_clear(&self->lock);
}

void tl_typesetter_unref(TlTypesetter *self) {
    g_atomic_rc_box_release_full(self, clear_typesetter);
}

static PangoContext *new_context(const char *family) {
    PangoContext *context = tl_picture_new_context();
    cairo_font_options_t *options =
        cairo_font_options_copy(pango_cairo_context_get_font_options(context));
    g_autoptr(PangoFontDescription) font = pango_font_description_new();

    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);
    pango_font_description_set_family(font, family);
    pango_font_description_set_absolute_size(font, TL_TYPESETTER_FONT_PIXELS * PANGO_SCALE);
    pango_context_set_font_description(context, font);
    return context;
}

static PangoLayout *get_layout(TlTypesetter *self, const char *markup) {
    PangoLayout *layout = g_hash_table_lookup(self->layouts, markup);

    if (layout != NULL)
        return layout;
    if (self->context == NULL)
        self->context = new_context(self->family);
    if (g_hash_table_size(self->layouts) >= MOST_LINES)
        g_hash_table_remove_all(self->layouts);

    layout = pango_layout_new(self->context);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_auto_dir(layout, FALSE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_MIDDLE);
    pango_layout_set_width(layout, WIDEST_LINE * PANGO_SCALE);
    pango_layout_set_markup(layout, markup, -1);
    g_hash_table_insert(self->layouts, g_strdup(markup), layout);
    return layout;
}

double tl_typesetter_measure(TlTypesetter *self, const char *markup) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    int width;

    pango_layout_get_size(get_layout(self, markup), &width, NULL);
    return ceil(pango_units_to_double(width));
}

void tl_typesetter_show(TlTypesetter *self, cairo_t *cr, const char *markup, double left,
                        double middle, TlColour colour) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    PangoLayout *layout = get_layout(self, markup);
    int height;

    pango_layout_get_size(layout, NULL, &height);
    double baseline =
        middle + pango_units_to_double(pango_layout_get_baseline(layout) - height / 2);

    /* Letters are sharp on a whole pixel. */
    cairo_user_to_device(cr, &left, &baseline);
    baseline = round(baseline);
    cairo_device_to_user(cr, &left, &baseline);
    cairo_set_source_rgba(cr, colour.red, colour.green, colour.blue, colour.alpha);
    cairo_move_to(cr, left, baseline);
    pango_cairo_show_layout_line(cr, pango_layout_get_line_readonly(layout, 0));
    cairo_new_path(cr);
}

char *tl_typesetter_dup_small(const char *text) {
    return g_markup_printf_escaped("<small>%s</small>", text);
}
