#include "tl-graph-overview.h"

#include "tl-chart-host.h"
#include "tl-signs.h"

#include <glib/gi18n.h>
#include <math.h>

#define GREATEST_SCALE 0.2

enum {

    SHORTEST_SIDE = 44,
    PADDING = 5
};

struct _TlGraphOverview {
    GtkDrawingArea parent_instance;

    TlGraphView *view;
    guint sync_source;
};

G_DEFINE_FINAL_TYPE(TlGraphOverview, tl_graph_overview, GTK_TYPE_DRAWING_AREA)

/* A very tall or wide diagram is stretched, or its nodes would vanish. */
static TlPoint get_scale(TlGraphOverview *self, const TlDiagram *diagram) {
    return (TlPoint){fmin((gtk_widget_get_width(GTK_WIDGET(self)) - 2 * PADDING) / diagram->width,
                          GREATEST_SCALE),
                     fmin((gtk_widget_get_height(GTK_WIDGET(self)) - 2 * PADDING) / diagram->height,
                          GREATEST_SCALE)};
}

static cairo_rectangle_t shrink(cairo_rectangle_t box, TlPoint scale) {
    const cairo_rectangle_t small = tl_chart_snap(
        PADDING + box.x * scale.x, PADDING + box.y * scale.y,
        PADDING + (box.x + box.width) * scale.x, PADDING + (box.y + box.height) * scale.y);
    return (cairo_rectangle_t){small.x, small.y, fmax(small.width, 1), fmax(small.height, 1)};
}

static cairo_rectangle_t get_visible_part(const TlScene *scene) {
    const TlPoint corner = tl_scene_to_diagram(scene, 0, 0);
    const TlPoint end = tl_scene_to_diagram(scene, scene->width, scene->height);
    const TlPoint start = {fmax(corner.x, 0), fmax(corner.y, 0)};

    return (cairo_rectangle_t){start.x, start.y, fmin(end.x, scene->diagram->width) - start.x,
                               fmin(end.y, scene->diagram->height) - start.y};
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer user_data) {
    TlGraphOverview *self = TL_GRAPH_OVERVIEW(area);
    const TlScene *scene = tl_graph_view_get_scene(self->view);
    const TlDiagram *diagram = scene->diagram;

    if (diagram == NULL)
        return;

    const TlChartColours colours = tl_chart_host_get_colours(GTK_WIDGET(self));
    const TlPoint scale = get_scale(self, diagram);
    const cairo_rectangle_t frame = shrink(get_visible_part(scene), scale);

    tl_chart_fill(cr, frame, tl_colour_with_alpha(colours.accent, 0.12F));
    for (guint32 n = diagram->graph->n_nodes; n-- > 0;) {
        const TlGraphNode *node = &diagram->graph->nodes[n];
        TlColour colour = tl_signs_get_grey(&colours, 0.35F);

        tl_signs_find_colour(diagram->graph, node, &colour);
        if (node->vertex != NULL && node->vertex->symbol->id == scene->selected)
            colour = colours.accent;
        tl_chart_fill(cr, shrink(diagram->nodes[n].box, scale), colour);
    }
    tl_chart_outline(
        cr, (cairo_rectangle_t){frame.x - 2, frame.y - 2, frame.width + 4, frame.height + 4},
        colours.accent, 1);
}

static void sync_size(gpointer data) {
    TlGraphOverview *self = data;
    const TlScene *scene = tl_graph_view_get_scene(self->view);
    const TlDiagram *diagram = scene->diagram;
    const gboolean is_needed =
        diagram != NULL && (get_visible_part(scene).width < diagram->width - 1 ||
                            get_visible_part(scene).height < diagram->height - 1);

    self->sync_source = 0;
    gtk_widget_set_visible(GTK_WIDGET(self), is_needed);
    if (!is_needed)
        return;

    const double scale =
        fmin(TL_GRAPH_VIEW_CORNER / fmax(diagram->width, diagram->height), GREATEST_SCALE);
    gtk_drawing_area_set_content_width(GTK_DRAWING_AREA(self),
                                       MAX((int)(diagram->width * scale), SHORTEST_SIDE));
    gtk_drawing_area_set_content_height(GTK_DRAWING_AREA(self),
                                        MAX((int)(diagram->height * scale), SHORTEST_SIDE));
}

/* The view also moves while it is being allocated, when no widget may change its size. */
static void on_view_moved(TlGraphOverview *self) {
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (self->sync_source == 0)
        self->sync_source = g_timeout_add_once(0, sync_size, self);
}

static void on_dragged(TlGraphOverview *self, double dx, double dy, GtkGestureDrag *drag) {
    const TlDiagram *diagram = tl_graph_view_get_scene(self->view)->diagram;
    TlPoint start;

    if (diagram == NULL || !gtk_gesture_drag_get_start_point(drag, &start.x, &start.y))
        return;

    const TlPoint scale = get_scale(self, diagram);
    tl_graph_view_centre(self->view, (TlPoint){(start.x + dx - PADDING) / scale.x,
                                               (start.y + dy - PADDING) / scale.y});
}

static void on_grabbed(TlGraphOverview *self, double x, double y, GtkGestureDrag *drag) {
    on_dragged(self, 0, 0, drag);
}

static void tl_graph_overview_dispose(GObject *object) {
    TlGraphOverview *self = TL_GRAPH_OVERVIEW(object);

    g_clear_handle_id(&self->sync_source, g_source_remove);
    g_clear_object(&self->view);
    G_OBJECT_CLASS(tl_graph_overview_parent_class)->dispose(object);
}

static void tl_graph_overview_class_init(TlGraphOverviewClass *klass) {
    G_OBJECT_CLASS(klass)->dispose = tl_graph_overview_dispose;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "graphoverview");
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void tl_graph_overview_init(TlGraphOverview *self) {
    GtkGesture *drag = gtk_gesture_drag_new();

    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_grabbed), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_dragged), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Overview of the graph"), -1);
}

GtkWidget *tl_graph_overview_new(TlGraphView *view) {
    TlGraphOverview *self = g_object_new(TL_TYPE_GRAPH_OVERVIEW, "visible", FALSE, NULL);

    self->view = g_object_ref(view);
    g_signal_connect_object(view, "moved", G_CALLBACK(on_view_moved), self, G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
