#include "tl-graph-trail.h"

struct _TlGraphTrail {
    AdwBin parent_instance;

    TlGraphView *view;
    GtkLabel *label;
    guint sync_source;
};

G_DEFINE_FINAL_TYPE(TlGraphTrail, tl_graph_trail, ADW_TYPE_BIN)

static gboolean has_namesake(const TlGraph *graph, guint32 node, guint32 last) {
    for (guint32 n = last; n != TL_NO_ID; n = graph->nodes[n].parent)
        if (n != node && g_str_equal(graph->nodes[n].name, graph->nodes[node].name))
            return TRUE;
    return FALSE;
}

static char *dup_markup(const TlGraph *graph, guint32 last) {
    const char *separator = graph->source->query.way == TL_WAY_DOWN ? "  ›  " : "  ‹  ";
    GString *markup = g_string_new(NULL);

    for (guint32 n = last; n != TL_NO_ID; n = graph->nodes[n].parent) {
        const TlGraphNode *node = &graph->nodes[n];
        if (node->vertex == NULL || (n != last && (node->vertex->flags & TL_VERTEX_DISPATCH)))
            continue;

        g_autofree char *link =
            g_markup_printf_escaped("<a href=\"%" G_GUINT64_FORMAT "\">%s%s</a>%s", node->key,
                                    has_namesake(graph, n, last) ? node->scope : "", node->name,
                                    markup->len > 0 ? separator : "");
        g_string_prepend(markup, link);
    }
    return g_string_free(markup, FALSE);
}

static void sync_text(gpointer data) {
    TlGraphTrail *self = data;
    const TlDiagram *diagram = tl_graph_view_get_scene(self->view)->diagram;
    g_autofree char *markup =
        diagram != NULL ? dup_markup(diagram->graph, tl_graph_view_get_focus(self->view)) : NULL;

    self->sync_source = 0;
    gtk_label_set_markup(self->label, markup != NULL ? markup : "");
}

/* A label still uses its link after the click has been handled, so the text changes later. */
static void on_focus_moved(TlGraphTrail *self) {
    if (self->sync_source == 0)
        self->sync_source = g_timeout_add_once(0, sync_text, self);
}

static gboolean on_link(TlGraphTrail *self, const char *key) {
    const TlDiagram *diagram = tl_graph_view_get_scene(self->view)->diagram;

    if (diagram != NULL)
        tl_graph_view_choose(self->view,
                             tl_graph_find_key(diagram->graph, g_ascii_strtoull(key, NULL, 10)));
    return TRUE;
}

static void tl_graph_trail_dispose(GObject *object) {
    TlGraphTrail *self = TL_GRAPH_TRAIL(object);

    g_clear_handle_id(&self->sync_source, g_source_remove);
    g_clear_object(&self->view);
    G_OBJECT_CLASS(tl_graph_trail_parent_class)->dispose(object);
}

static void tl_graph_trail_class_init(TlGraphTrailClass *klass) {
    G_OBJECT_CLASS(klass)->dispose = tl_graph_trail_dispose;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "graphtrail");
}

static void tl_graph_trail_init(TlGraphTrail *self) {
    /* The arrow keys walk the same way in the graph itself. */
    self->label = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "halign",
                               GTK_ALIGN_START, "can-focus", FALSE, NULL);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->label));
    g_signal_connect_swapped(self->label, "activate-link", G_CALLBACK(on_link), self);
}

GtkWidget *tl_graph_trail_new(TlGraphView *view) {
    TlGraphTrail *self = g_object_new(TL_TYPE_GRAPH_TRAIL, NULL);

    self->view = g_object_ref(view);
    g_signal_connect_object(view, "focus-moved", G_CALLBACK(on_focus_moved), self,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
