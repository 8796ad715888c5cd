#include "tl-chart.h"

#include "tl-label.h"

#include <math.h>

enum {
    ROW_PADDING = 5,
    LABEL_PADDING = 4,
    NARROWEST_LABELLED_BOX = 42,
    CORNER_RADIUS = 3
};

void tl_chart_init(TlChart *self, const TlChartClass *klass, TlRun *run, const TlMetric *metric) {
    *self = (TlChart){
        .klass = klass,
        .run = g_object_ref(run),
        .metric = metric,
        .function = TL_NO_ID,
        .path = TL_NO_ID,
        .locations = tl_location_range_all(run),
        .focus = {.function = TL_NO_ID, .path = TL_NO_ID},
        .marks = g_array_new(FALSE, FALSE, sizeof(TlMark)),
    };
}

void tl_chart_free(TlChart *self) {
    self->klass->clear(self);
    g_array_unref(self->marks);
    g_clear_object(&self->layout);
    g_object_unref(self->run);
    g_free(self);
}

void tl_chart_set_font(TlChart *self, PangoContext *context, const PangoFontDescription *font) {
    int height;

    g_clear_object(&self->layout);
    self->layout = pango_layout_new(context);
    pango_layout_set_font_description(self->layout, font);
    pango_layout_get_pixel_size(self->layout, NULL, &height);
    self->row_height = height + ROW_PADDING;
}

void tl_chart_select(TlChart *self, TlFunctionId function, TlNodeId path,
                     TlLocationRange locations) {
    self->function = function;
    self->path = path;
    self->locations = locations;
    self->klass->follow(self);
}

void tl_chart_paint(TlChart *self, cairo_t *cr) {
    g_array_set_size(self->marks, 0);
    cairo_save(cr);
    cairo_rectangle(cr, 0, 0, self->width, self->height);
    cairo_clip(cr);
    self->klass->paint(self, cr);

    const TlMark *focus = self->shows_focus ? tl_chart_find_painted_focus(self) : NULL;
    if (focus != NULL) {
        const cairo_rectangle_t *box = &focus->box;
        tl_chart_outline(
            cr, (cairo_rectangle_t){box->x - 2, box->y - 2, box->width + 4, box->height + 4},
            self->colours.accent, 2);
    }
    cairo_restore(cr);
}

const TlMark *tl_chart_pick(const TlChart *self, double x, double y) {
    /* What was painted last lies on top. The pixel of a gap belongs to the box before it. */
    for (guint i = self->marks->len; i > 0; i--) {
        const TlMark *mark = &g_array_index(self->marks, TlMark, i - 1);
        if (x >= mark->box.x && x < mark->box.x + mark->box.width + 1 && y >= mark->box.y &&
            y < mark->box.y + mark->box.height + 1)
            return mark;
    }
    return NULL;
}

const TlMark *tl_chart_find_painted_focus(const TlChart *self) {
    for (guint i = 0; i < self->marks->len; i++) {
        const TlMark *mark = &g_array_index(self->marks, TlMark, i);
        if (mark->branch == self->focus.branch && mark->row == self->focus.row &&
            mark->series == self->focus.series)
            return mark;
    }
    return NULL;
}

const TlFunction *tl_chart_get_function(const TlChart *self, TlFunctionId function) {
    return tl_symbols_get_function(tl_run_get_symbols(self->run), function);
}

cairo_rectangle_t tl_chart_snap(double left, double top, double right, double bottom) {
    return (cairo_rectangle_t){round(left), round(top), round(right) - round(left),
                               round(bottom) - round(top)};
}

static void set_colour(cairo_t *cr, TlColour colour) {
    cairo_set_source_rgba(cr, colour.red, colour.green, colour.blue, colour.alpha);
}

void tl_chart_fill(cairo_t *cr, cairo_rectangle_t box, TlColour colour) {
    if (box.width <= 0 || box.height <= 0)
        return;
    set_colour(cr, colour);
    cairo_rectangle(cr, box.x, box.y, box.width, box.height);
    cairo_fill(cr);
}

void tl_chart_fill_rounded(cairo_t *cr, cairo_rectangle_t box, TlColour colour) {
    const double r = CORNER_RADIUS;

    if (MIN(box.width, box.height) < 3 * r) {
        tl_chart_fill(cr, box, colour);
        return;
    }
    set_colour(cr, colour);
    cairo_new_path(cr);
    cairo_arc(cr, box.x + box.width - r, box.y + r, r, -G_PI_2, 0);
    cairo_arc(cr, box.x + box.width - r, box.y + box.height - r, r, 0, G_PI_2);
    cairo_arc(cr, box.x + r, box.y + box.height - r, r, G_PI_2, G_PI);
    cairo_arc(cr, box.x + r, box.y + r, r, G_PI, 3 * G_PI_2);
    cairo_fill(cr);
}

void tl_chart_outline(cairo_t *cr, cairo_rectangle_t box, TlColour colour, double thickness) {
    if (MIN(box.width, box.height) <= 2 * thickness) {
        tl_chart_fill(cr, box, colour);
        return;
    }
    set_colour(cr, colour);
    cairo_set_line_width(cr, thickness);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_rectangle(cr, box.x + thickness / 2, box.y + thickness / 2, box.width - thickness,
                    box.height - thickness);
    cairo_stroke(cr);
}

void tl_chart_show_layout(const TlChart *self, cairo_t *cr, cairo_rectangle_t box, double align,
                          TlColour colour) {
    int width;
    int height;

    pango_layout_get_pixel_size(self->layout, &width, &height);
    set_colour(cr, colour);
    cairo_move_to(cr, round(box.x + align * (box.width - width)),
                  floor(box.y + (box.height - height) / 2));
    pango_cairo_show_layout(cr, self->layout);
    cairo_new_path(cr);
}

void tl_chart_label_box(const TlChart *self, cairo_t *cr, cairo_rectangle_t box, const char *name,
                        TlColour ink) {
    if (box.width < NARROWEST_LABELLED_BOX || box.height < self->row_height - ROW_PADDING)
        return;
    box.x += LABEL_PADDING;
    box.width -= 2 * LABEL_PADDING;
    tl_label_set_name(self->layout, name, box.width, "");
    tl_chart_show_layout(self, cr, box, 0, ink);
}
