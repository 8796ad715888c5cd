#include "tl-timeline-export.h"

#include "tl-chart.h"
#include "tl-overlay.h"
#include "tl-picture.h"

#include <string.h>

static TlTimeline *new_timeline(TlRun *run, const PangoFontDescription *font, int scale) {
    g_autoptr(TlLegend) legend = tl_legend_new(run, tl_run_get_path(run));
    TlTimeline *self = tl_timeline_new(run, legend);
    PangoContext *context = tl_picture_new_context();

    self->is_for_export = TRUE;
    tl_timeline_set_font(self, context, font, scale);
    g_object_unref(context);
    return self;
}

TlTimeline *tl_timeline_new_for_export(TlRun *run) {
    g_autoptr(PangoFontDescription) font =
        pango_font_description_from_string("Cantarell,Sans 12px");
    return new_timeline(run, font, 1);
}

TlTimeline *tl_timeline_copy_for_export(const TlTimeline *shown) {
    TlTimeline *self =
        new_timeline(shown->run, tl_lettering_get_font(shown->lettering), shown->scale);

    tl_legend_copy(self->legend, shown->legend);
    memcpy(self->tree->nodes, shown->tree->nodes,
           shown->trace->facts->n_containers * sizeof(TlTreeNode));
    g_array_append_vals(self->tree->pinned, shown->tree->pinned->data, shown->tree->pinned->len);
    self->rows->is_compact = shown->rows->is_compact;
    self->line = shown->line;
    self->chosen_unit = shown->unit;
    self->chosen_names_width = shown->lanes.x;
    self->width = shown->width;
    self->height = shown->height;
    self->scroll = shown->scroll;
    self->range = shown->range;
    self->selected_range = shown->selected_range;
    self->selected_item = shown->selected_item;
    tl_timeline_set_highlight(self, shown->highlight != NULL ? shown->highlight->values : NULL);
    tl_timeline_follow_legend(self);
    return self;
}

static void draw(cairo_t *cr, gpointer data) {
    TlTimeline *self = data;
    cairo_surface_t *target = cairo_get_target(cr);
    const gboolean is_image = cairo_surface_get_type(target) == CAIRO_SURFACE_TYPE_IMAGE;
    cairo_surface_t *image =
        is_image ? cairo_surface_reference(target)
                 : cairo_image_surface_create(CAIRO_FORMAT_RGB24, self->width, self->height);
    g_autoptr(GArray) patches = tl_overlay_new(self);

    if (cairo_surface_status(image) == CAIRO_STATUS_SUCCESS)
        tl_timeline_paint(self, image, is_image ? NULL : cr);
    else
        cairo_set_source_surface(cr, image, 0, 0); /* hands the failure on */
    cairo_surface_destroy(image);
    for (guint i = 0; i < patches->len; i++) {
        const TlPatch *patch = &g_array_index(patches, TlPatch, i);
        tl_chart_fill(
            cr,
            (cairo_rectangle_t){patch->box.x, patch->box.y, patch->box.width, patch->box.height},
            patch->colour);
    }
}

gboolean tl_timeline_export(TlTimeline *self, const char *path, GError **error) {
    return tl_picture_write_drawing(&(TlDrawing){self->width, self->height, draw, self}, path,
                                    error);
}
