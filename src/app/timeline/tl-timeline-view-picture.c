/* What the view draws: the timeline's picture, which is kept, under all that follows the pointer.
 */
#include "tl-timeline-view-private.h"

#include "tl-ink.h"
#include "tl-overlay.h"
#include "tl-ruler.h"

#include <math.h>

enum {
    TAG_PADDING = 5
};

static TlPixel find_pixel(GtkWidget *widget, const char *name, TlPixel under) {
    const GdkRGBA colour = tl_ink_find_colour(widget, name, 1);
    const TlPixel pixel = tl_pixel_from_colour((TlColour){colour.red, colour.green, colour.blue});

    return tl_pixel_blend(under, pixel, (guint)(colour.alpha * TL_OPAQUE));
}

static void follow_theme(TlTimelineView *self) {
    GtkWidget *widget = GTK_WIDGET(self);
    const TlPixel background = find_pixel(widget, "view_bg_color", 0);
    const TlTheme theme = {find_pixel(widget, "view_fg_color", background), background,
                           find_pixel(widget, "accent_color", background)};

    self->is_stale |= memcmp(&theme, &self->timeline->theme, sizeof theme) != 0;
    self->timeline->theme = theme;
}

/* Fresh memory would cost more in page faults than painting it does. */
static cairo_surface_t *find_free_image(TlTimelineView *self) {
    const TlTimeline *timeline = self->timeline;
    cairo_surface_t **image = self->images;

    while (image + 1 < self->images + G_N_ELEMENTS(self->images) && *image != NULL &&
           cairo_surface_get_reference_count(*image) > 1)
        image++;

    if (*image == NULL || cairo_surface_get_reference_count(*image) > 1 ||
        cairo_image_surface_get_width(*image) != timeline->width ||
        cairo_image_surface_get_height(*image) != timeline->height) {
        g_clear_pointer(image, cairo_surface_destroy);
        *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, timeline->width, timeline->height);
    }
    return *image;
}

static void repaint(TlTimelineView *self) {
    TlTimeline *timeline = self->timeline;

    if (self->is_stale)
        g_clear_object(&self->picture);

    cairo_surface_t *image =
        timeline->unfinished != NULL && !self->is_stale ? self->draft : find_free_image(self);
    const gsize stride = cairo_image_surface_get_stride(image);
    if (cairo_surface_status(image) != CAIRO_STATUS_SUCCESS) {
        self->is_stale = self->is_rough = FALSE;
        return;
    }
    self->draft = image;
    if (self->is_stale) {
        self->is_rough = !tl_timeline_sketch(timeline, image);
        self->is_stale = FALSE;
    } else {
        const TlRefined refined = tl_timeline_refine(timeline, image);
        self->is_rough = refined != TL_REFINED_EXACT;
        if (refined == TL_REFINED_PARTLY)
            return;
        g_clear_object(&self->picture);
    }

    g_autoptr(GBytes) bytes = g_bytes_new_with_free_func(
        cairo_image_surface_get_data(image), stride * timeline->height,
        (GDestroyNotify)cairo_surface_destroy, cairo_surface_reference(image));
    self->picture = gdk_memory_texture_new(timeline->width, timeline->height, GDK_MEMORY_DEFAULT,
                                           bytes, stride);
}

static graphene_rect_t to_rect(TlBox box) {
    return GRAPHENE_RECT_INIT((float)box.x, (float)box.y, (float)box.width, (float)box.height);
}

static GdkRGBA to_rgba(TlPixel pixel, float alpha) {
    const TlColour colour = tl_pixel_to_colour(pixel);
    return (GdkRGBA){colour.red, colour.green, colour.blue, alpha};
}

static void draw_box(GtkSnapshot *snapshot, TlBox box, GdkRGBA colour) {
    const graphene_rect_t rect = to_rect(box);
    gtk_snapshot_append_color(snapshot, &colour, &rect);
}

/* A label in the ruler, centred on `x` as far as there is room. */
static void draw_tag(TlTimelineView *self, GtkSnapshot *snapshot, double x, const char *text,
                     TlPixel fill) {
    const TlTimeline *timeline = self->timeline;
    const TlBox ruler = timeline->ruler;
    const int padding = TAG_PADDING * timeline->scale;
    const GdkRGBA ink = to_rgba(timeline->theme.background, 1);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), text);
    int width;
    int height;

    pango_layout_set_font_description(layout, tl_lettering_get_font(timeline->lettering));
    pango_layout_get_pixel_size(layout, &width, &height);
    width += 2 * padding;

    const int left = MIN(MAX((int)x - width / 2, ruler.x), timeline->width - width);
    const int top = ruler.y + (ruler.height - height) / 2;
    const TlBox box = {left, top - timeline->scale, width, height + 2 * timeline->scale};
    tl_ink_draw_box(snapshot, to_rect(box), (float)padding, to_rgba(fill, 1));
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT((float)(left + padding), (float)top));
    gtk_snapshot_append_layout(snapshot, layout, &ink);
    gtk_snapshot_restore(snapshot);
}

static void draw_selection(TlTimelineView *self, GtkSnapshot *snapshot) {
    const TlTimeline *timeline = self->timeline;
    const TlTimeRange range = timeline->selected_range;
    const TlTimeRange shown = {MAX(range.from, timeline->range.from),
                               MIN(range.to, timeline->range.to)};
    g_autoptr(GArray) patches = tl_overlay_new(timeline);

    for (guint i = 0; i < patches->len; i++) {
        const TlPatch *patch = &g_array_index(patches, TlPatch, i);
        const TlColour c = patch->colour;
        draw_box(snapshot, patch->box, (GdkRGBA){c.red, c.green, c.blue, c.alpha});
    }
    if (shown.from < shown.to) {
        g_autofree char *length = tl_duration_format(timeline->trace, range.to - range.from);
        draw_tag(self, snapshot, tl_timeline_get_x(timeline, (shown.from + shown.to) / 2), length,
                 timeline->theme.accent);
    }
}

static void draw_pointer(TlTimelineView *self, GtkSnapshot *snapshot) {
    enum {
        USUAL_TICKS = 10
    };
    const TlTimeline *timeline = self->timeline;
    const TlArea area = tl_timeline_find_area(timeline, self->pointer);
    const TlBox lanes = timeline->lanes;

    if (self->drag.has_moved || (area != TL_AREA_LANES && area != TL_AREA_RULER))
        return;

    const TlRuler ruler = tl_ruler_new(timeline->trace, timeline->range, USUAL_TICKS);
    g_autofree char *time = tl_ruler_dup_moment(
        &ruler, timeline->trace, tl_timeline_get_time(timeline, self->pointer.x),
        (timeline->range.to - timeline->range.from) / lanes.width);
    draw_box(snapshot, (TlBox){(int)self->pointer.x, lanes.y, timeline->scale, lanes.height},
             to_rgba(timeline->theme.text, 0.35F));
    draw_tag(self, snapshot, self->pointer.x, time, timeline->theme.text);
}

static void draw_drop_place(const TlTimelineView *self, GtkSnapshot *snapshot) {
    const TlTimeline *timeline = self->timeline;

    if (self->drag.kind != TL_DRAG_ROW || self->drag.over_row >= timeline->rows->all->len)
        return;

    const TlRow *row = tl_rows_get(timeline->rows, self->drag.over_row);
    const gint64 top = tl_timeline_get_row_y(timeline, row);
    const TlBox box = {0, (int)CLAMP(top, -row->lane_height, timeline->height), timeline->width,
                       row->lane_height};
    draw_box(snapshot, tl_box_intersect(box, tl_timeline_get_row_window(timeline, row)),
             to_rgba(timeline->theme.accent, 0.35F));
}

void tl_timeline_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
    TlTimelineView *self = TL_TIMELINE_VIEW(widget);

    if (!tl_timeline_view_is_ready(self))
        return;
    follow_theme(self);
    if (self->is_stale || self->is_rough)
        repaint(self);
    if (self->is_rough)
        tl_timeline_view_keep_ticking(self);
    if (self->picture == NULL)
        return;

    const float shrink = 1.0F / (float)self->timeline->scale;
    const graphene_rect_t all =
        to_rect((TlBox){0, 0, self->timeline->width, self->timeline->height});
    gtk_snapshot_save(snapshot);
    gtk_snapshot_scale(snapshot, shrink, shrink);
    gtk_snapshot_append_texture(snapshot, self->picture, &all);
    draw_selection(self, snapshot);
    draw_pointer(self, snapshot);
    draw_drop_place(self, snapshot);
    gtk_snapshot_restore(snapshot);
    gtk_widget_snapshot_child(widget, self->scroll_bar, snapshot);
}
