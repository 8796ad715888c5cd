/* The view's side of the gestures that all tools share. */
#include "tl-graph-view-private.h"

#include "tl-diagram-pick.h"
#include "tl-gestures.h"

#include <glib/gi18n.h>

static TlTarget aim_at_node(TlGraphView *self, guint32 node) {
    TlSelection *now = tl_tool_get_selection(self->tool);
    const TlVertex *vertex =
        node != TL_NO_ID ? self->scene.diagram->graph->nodes[node].vertex : NULL;

    /* Until a new diagram arrives, the old one may hold symbols that are gone. */
    const TlSymbol *symbol =
        vertex != NULL ? tl_code_get_symbol(now->code, vertex->symbol->id) : NULL;
    if (symbol == NULL)
        return (TlTarget){0};
    self->aimed = node;
    return (TlTarget){tl_selection_with_symbol(now, symbol), TL_SUBJECT_FUNCTION,
                      tl_graph_view_get_area(self, node)};
}

static TlTarget aim_at_point(double x, double y, gpointer user_data) {
    TlGraphView *self = user_data;
    const TlDiagram *diagram = self->scene.diagram;
    const TlPoint point = tl_scene_to_diagram(&self->scene, x, y);

    if (diagram == NULL || tl_diagram_pick_handle(diagram, point) != TL_NO_ID)
        return (TlTarget){0};
    return aim_at_node(self, tl_diagram_pick_node(diagram, point));
}

static TlTarget aim_at_focus(gpointer user_data) {
    TlGraphView *self = user_data;
    return aim_at_node(self, self->scene.diagram != NULL ? self->focus : TL_NO_ID);
}

static void select_target(const TlTarget *target, gpointer user_data) {
    TlGraphView *self = user_data;

    tl_graph_view_set_focus(self, self->aimed);
    self->is_untouched = FALSE;
    self->is_publishing = TRUE;
    tl_tool_publish(self->tool, tl_selection_ref(target->selection));
    self->is_publishing = FALSE;
}

void tl_graph_view_choose(TlGraphView *self, guint32 node) {
    const TlTarget target = aim_at_node(self, node);
    g_autoptr(TlSelection) selection = target.selection;

    if (selection == NULL)
        return;
    select_target(&target, self);
    tl_graph_view_jump_to_focus(self);
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

gboolean tl_graph_view_is_publishing(TlGraphView *self) {
    return self->is_publishing;
}

static void extend_menu(const TlTarget *target, GMenu *section, gpointer user_data) {
    const TlGraphView *self = user_data;
    const TlGraphNode *node = &self->scene.diagram->graph->nodes[self->aimed];

    if (node->n_hidden > 0 || tl_graph_node_can_fold(node))
        g_menu_append(section, node->n_hidden > 0 ? _("_Unfold") : _("_Fold"), "graph.toggle");
    if (self->kind == TL_GRAPH_CALLS) {
        g_menu_append(section, _("Graph of Its Call_ees"), "graph.start-towards::callees");
        g_menu_append(section, _("Graph of Its Calle_rs"), "graph.start-towards::callers");
    }
}

void tl_graph_view_attach_gestures(TlGraphView *self) {
    static const TlGestures gestures[] = {
        [TL_GRAPH_CALLS] = {aim_at_point, aim_at_focus, .select = select_target,
                            .extend_menu = extend_menu, .tool_id = "call-graph"},
        [TL_GRAPH_CLASSES] = {aim_at_point, aim_at_focus, .select = select_target,
                              .extend_menu = extend_menu, .tool_id = "classes"},
    };

    tl_gestures_attach(GTK_WIDGET(self), self->tool, &gestures[self->kind], self);
}
