#include "tl-graph-key.h"

#include "tl-chart-host.h"
#include "tl-diagram-key.h"

#include <glib/gi18n.h>

struct _TlGraphKey {
    GtkWidget parent_instance;

    TlDiagram *diagram;
};

G_DEFINE_FINAL_TYPE(TlGraphKey, tl_graph_key, GTK_TYPE_WIDGET)

void tl_graph_key_set_diagram(TlGraphKey *self, TlDiagram *diagram) {
    g_autofree char *words = diagram != NULL ? tl_diagram_key_describe(diagram) : g_strdup("");

    g_clear_pointer(&self->diagram, tl_diagram_unref);
    self->diagram = diagram != NULL ? tl_diagram_ref(diagram) : NULL;
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, words,
                                   -1);
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

static GtkSizeRequestMode tl_graph_key_get_request_mode(GtkWidget *widget) {
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void tl_graph_key_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                 int *minimum, int *natural, int *minimum_baseline,
                                 int *natural_baseline) {
    const TlDiagram *diagram = TL_GRAPH_KEY(widget)->diagram;

    *minimum = *natural = 0;
    if (diagram != NULL && orientation == GTK_ORIENTATION_VERTICAL)
        *natural =
            (int)tl_diagram_key_paint(diagram, NULL, NULL, for_size >= 0 ? for_size : G_MAXINT);
}

static void tl_graph_key_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
    const TlDiagram *diagram = TL_GRAPH_KEY(widget)->diagram;
    const TlChartColours colours = tl_chart_host_get_colours(widget);
    const int width = gtk_widget_get_width(widget);

    if (diagram == NULL)
        return;

    cairo_t *cr = gtk_snapshot_append_cairo(
        snapshot, &GRAPHENE_RECT_INIT(0, 0, (float)width, (float)gtk_widget_get_height(widget)));
    tl_diagram_key_paint(diagram, &colours, cr, width);
    cairo_destroy(cr);
}

static void tl_graph_key_finalize(GObject *object) {
    g_clear_pointer(&TL_GRAPH_KEY(object)->diagram, tl_diagram_unref);
    G_OBJECT_CLASS(tl_graph_key_parent_class)->finalize(object);
}

static void tl_graph_key_class_init(TlGraphKeyClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tl_graph_key_finalize;
    widget_class->get_request_mode = tl_graph_key_get_request_mode;
    widget_class->measure = tl_graph_key_measure;
    widget_class->snapshot = tl_graph_key_snapshot;
    gtk_widget_class_set_css_name(widget_class, "graphkey");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void tl_graph_key_init(TlGraphKey *self) {
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Legend of the graph"), -1);
}
