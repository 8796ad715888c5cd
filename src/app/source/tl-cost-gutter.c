#include "tl-cost-gutter.h"

#include "tl-quantity.h"

#include <glib/gi18n.h>
#include <math.h>

#define PADDING 4.0F
#define FAINT_SHARE 0.005
#define FAINT_FILL 0.1F
#define NEGLIGIBLE_PART 0.01

struct _TlCostGutter {
    GtkSourceGutterRenderer parent_instance;

    TlFileCosts *costs;
    TlLineMap *lines;
    PangoLayout *layout; /* while it draws */
};

G_DEFINE_FINAL_TYPE(TlCostGutter, tl_cost_gutter, GTK_SOURCE_TYPE_GUTTER_RENDERER)

static GtkTextView *get_view(TlCostGutter *self) {
    return GTK_TEXT_VIEW(gtk_source_gutter_renderer_get_view(GTK_SOURCE_GUTTER_RENDERER(self)));
}

static const TlLineCost *find_by_index(TlCostGutter *self, guint index) {
    if (self->costs == NULL || self->lines == NULL)
        return NULL;
    return tl_file_costs_find(self->costs, tl_line_map_get_origin(self->lines, index + 1));
}

const TlLineCost *tl_cost_gutter_find(TlCostGutter *self, const GtkTextIter *line) {
    return find_by_index(self, gtk_text_iter_get_line(line));
}

GtkTextIter tl_cost_gutter_get_line_at(TlCostGutter *self, double y) {
    GtkTextIter line;
    int buffer_y = 0;

    gtk_text_view_window_to_buffer_coords(get_view(self), GTK_TEXT_WINDOW_LEFT, 0, (int)y, NULL,
                                          &buffer_y);
    gtk_text_view_get_line_at_y(get_view(self), &line, buffer_y, NULL);
    return line;
}

GdkRectangle tl_cost_gutter_get_area(TlCostGutter *self, const GtkTextIter *line) {
    GdkRectangle area = {.width = gtk_widget_get_width(GTK_WIDGET(self))};

    gtk_text_view_get_line_yrange(get_view(self), line, &area.y, &area.height);
    gtk_text_view_buffer_to_window_coords(get_view(self), GTK_TEXT_WINDOW_LEFT, 0, area.y, NULL,
                                          &area.y);
    return area;
}

/* From yellow to red. */
static GdkRGBA get_heat(float heat) {
    return (GdkRGBA){0.96F - 0.04F * heat, 0.76F - 0.52F * heat, 0.07F + 0.08F * heat, 0.55F};
}

static void draw_cell(TlCostGutter *self, GtkSnapshot *snapshot, graphene_rect_t cell, double value,
                      float fill, GdkRGBA bar_colour, gboolean is_faint) {
    g_autofree char *text = tl_quantity_format_share(value, self->costs->costs->total);
    const graphene_rect_t bar = {{cell.origin.x + 1, cell.origin.y + 1},
                                 {roundf(fill * (cell.size.width - 2)), cell.size.height - 2}};
    GdkRGBA ink;
    int width = 0;
    int height = 0;

    gtk_snapshot_append_color(snapshot, &bar_colour, &bar);
    gtk_style_context_get_color(gtk_widget_get_style_context(GTK_WIDGET(self)), &ink);
    if (is_faint || (fill < FAINT_FILL && value < FAINT_SHARE * self->costs->costs->total))
        ink.alpha *= 0.5F;
    pango_layout_set_text(self->layout, text, -1);
    pango_layout_get_pixel_size(self->layout, &width, &height);

    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(
        snapshot,
        &(graphene_point_t){cell.origin.x + cell.size.width - PADDING - (float)width,
                            cell.origin.y + roundf((cell.size.height - (float)height) / 2)});
    gtk_snapshot_append_layout(snapshot, self->layout, &ink);
    gtk_snapshot_restore(snapshot);
}

static void tl_cost_gutter_snapshot_line(GtkSourceGutterRenderer *renderer, GtkSnapshot *snapshot,
                                         GtkSourceGutterLines *lines, guint index) {
    static const GdkRGBA inclusive_colour = {0.38F, 0.63F, 0.92F, 0.35F};
    TlCostGutter *self = TL_COST_GUTTER(renderer);
    const TlLineCost *cost = find_by_index(self, index);
    int y = 0;
    int height = 0;

    if (cost == NULL)
        return;
    gtk_source_gutter_lines_get_line_yrange(
        lines, index, GTK_SOURCE_GUTTER_RENDERER_ALIGNMENT_MODE_CELL, &y, &height);

    const float column = floorf((float)gtk_widget_get_width(GTK_WIDGET(self)) / 2);
    graphene_rect_t cell = {{0, (float)y}, {column, (float)height}};
    if (cost->self > 0) {
        const float heat = (float)(cost->self / self->costs->highest_self);
        draw_cell(self, snapshot, cell, cost->self, heat, get_heat(heat), FALSE);
    }
    /* Only a line that calls something has anything to add in the second column. */
    const gboolean calls_out = cost->inclusive > cost->self * (1 + NEGLIGIBLE_PART);
    cell.origin.x = column;
    if (cost->inclusive > 0)
        draw_cell(self, snapshot, cell, cost->inclusive,
                  calls_out ? (float)(cost->inclusive / self->costs->highest_inclusive) : 0,
                  inclusive_colour, !calls_out);
}

static void tl_cost_gutter_begin(GtkSourceGutterRenderer *renderer, GtkSourceGutterLines *lines) {
    TL_COST_GUTTER(renderer)->layout = gtk_widget_create_pango_layout(GTK_WIDGET(renderer), NULL);
}

static void tl_cost_gutter_end(GtkSourceGutterRenderer *renderer) {
    g_clear_object(&TL_COST_GUTTER(renderer)->layout);
}

static void tl_cost_gutter_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                   int *minimum, int *natural, int *minimum_baseline,
                                   int *natural_baseline) {
    if (orientation == GTK_ORIENTATION_VERTICAL)
        return;

    g_autofree char *widest = tl_quantity_format_share(1, 1);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, widest);
    int width = 0;
    pango_layout_get_pixel_size(layout, &width, NULL);
    *minimum = *natural = 2 * (width + 2 * (int)PADDING);
}

static gboolean tl_cost_gutter_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                             GtkTooltip *tooltip) {
    TlCostGutter *self = TL_COST_GUTTER(widget);
    const GtkTextIter line = tl_cost_gutter_get_line_at(self, y);
    const TlLineCost *cost = tl_cost_gutter_find(self, &line);

    if (cost == NULL)
        return FALSE;

    g_autofree char *text = tl_file_costs_describe(self->costs, cost);
    const GdkRectangle area = tl_cost_gutter_get_area(self, &line);
    gtk_tooltip_set_text(tooltip, text);
    gtk_tooltip_set_tip_area(tooltip, &area);
    return TRUE;
}

static void clear(TlCostGutter *self) {
    g_clear_pointer(&self->costs, tl_file_costs_unref);
    g_clear_pointer(&self->lines, tl_line_map_unref);
}

void tl_cost_gutter_show(TlCostGutter *self, TlFileCosts *costs, TlLineMap *lines) {
    const gboolean has_costs = costs != NULL && lines != NULL && costs->lines->len > 0;

    clear(self);
    if (has_costs) {
        self->costs = tl_file_costs_ref(costs);
        self->lines = tl_line_map_ref(lines);
    }
    gtk_widget_set_visible(GTK_WIDGET(self), has_costs);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void tl_cost_gutter_finalize(GObject *object) {
    clear(TL_COST_GUTTER(object));
    G_OBJECT_CLASS(tl_cost_gutter_parent_class)->finalize(object);
}

static void tl_cost_gutter_class_init(TlCostGutterClass *klass) {
    GtkSourceGutterRendererClass *renderer_class = GTK_SOURCE_GUTTER_RENDERER_CLASS(klass);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tl_cost_gutter_finalize;
    widget_class->measure = tl_cost_gutter_measure;
    widget_class->query_tooltip = tl_cost_gutter_query_tooltip;
    renderer_class->begin = tl_cost_gutter_begin;
    renderer_class->snapshot_line = tl_cost_gutter_snapshot_line;
    renderer_class->end = tl_cost_gutter_end;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void tl_cost_gutter_init(TlCostGutter *self) {
    gtk_widget_add_css_class(GTK_WIDGET(self), "costs");
    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Line costs"), -1);
}
