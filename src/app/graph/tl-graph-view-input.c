/* Keys, and what the pointer does apart from the shared gestures. */
#include "tl-graph-view-private.h"

#include "tl-chart-host.h"
#include "tl-diagram-pick.h"

#include <math.h>

#define WHEEL_ZOOM 1.2
#define PAGE_SHARE 0.85

enum {
    WHEEL_PIXELS = 60,
    KEY_PIXELS = 80
};

static void pan(TlGraphView *self, double dx, double dy) {
    tl_graph_view_move(self, (TlPoint){self->scene.origin.x - dx, self->scene.origin.y - dy});
}

static void go_to(TlGraphView *self, guint32 node) {
    if (node == TL_NO_ID)
        return;
    tl_graph_view_set_focus(self, node);
    tl_graph_view_scroll_to_focus(self);
}

static void take_step(TlGraphView *self, TlStep step) {
    const TlDiagram *diagram = self->scene.diagram;

    if (step == diagram->flow && diagram->graph->nodes[self->focus].n_hidden > 0)
        tl_graph_view_fold(self, self->focus, TRUE);
    else
        go_to(self, tl_diagram_step(diagram, self->focus, step));
}

static void turn_page(TlGraphView *self, int direction) {
    const TlDiagram *diagram = self->scene.diagram;
    const cairo_rectangle_t box = diagram->nodes[self->focus].box;
    const double distance = direction * PAGE_SHARE * self->scene.height / self->scene.zoom;

    go_to(self,
          tl_diagram_find_nearest(diagram, (TlPoint){box.x + box.width / 2, box.y + distance}));
}

static gboolean on_key(TlGraphView *self, guint key, guint code, GdkModifierType state) {
    const GdkModifierType held = state & gtk_accelerator_get_default_mod_mask();
    TlStep step;

    if (self->scene.diagram == NULL)
        return FALSE;
    if (tl_chart_host_find_step(key, state, &step))
        take_step(self, step);
    else if (held == GDK_SHIFT_MASK && tl_chart_host_find_step(key, 0, &step))
        pan(self, KEY_PIXELS * ((step == TL_STEP_RIGHT) - (step == TL_STEP_LEFT)),
            KEY_PIXELS * ((step == TL_STEP_DOWN) - (step == TL_STEP_UP)));
    else if (held == 0 && (key == GDK_KEY_Home || key == GDK_KEY_KP_Home))
        go_to(self, 0);
    else if (held == 0 && (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down))
        turn_page(self, key == GDK_KEY_Page_Up ? -1 : 1);
    else
        return FALSE;
    return TRUE;
}

void tl_graph_view_bind_keys(GtkWidgetClass *klass) {
    static const struct {
        guint key;
        const char *action;
    } keys[] = {
        {GDK_KEY_space, "graph.toggle"},   {GDK_KEY_plus, "graph.zoom-in"},
        {GDK_KEY_equal, "graph.zoom-in"},  {GDK_KEY_KP_Add, "graph.zoom-in"},
        {GDK_KEY_minus, "graph.zoom-out"}, {GDK_KEY_KP_Subtract, "graph.zoom-out"},
        {GDK_KEY_Escape, "graph.fit"},     {GDK_KEY_s, "graph.start-here"},
        {GDK_KEY_c, "graph.turn-round"},   {GDK_KEY_t, "graph.switch-form"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        gtk_widget_class_add_binding_action(klass, keys[i].key, 0, keys[i].action, NULL);
    for (int level = 0; level <= 9; level++) {
        gtk_widget_class_add_binding_action(klass, GDK_KEY_0 + level, 0, "graph.level", "i", level);
        gtk_widget_class_add_binding_action(klass, GDK_KEY_KP_0 + level, 0, "graph.level", "i",
                                            level);
    }
    gtk_widget_class_add_binding_action(klass, GDK_KEY_asterisk, 0, "graph.level", "i",
                                        TL_LEVEL_ALL);
    gtk_widget_class_add_binding_action(klass, GDK_KEY_KP_Multiply, 0, "graph.level", "i",
                                        TL_LEVEL_ALL);
    gtk_widget_class_add_binding_action(klass, GDK_KEY_BackSpace, 0, "graph.root", "t", (guint64)0);
}

/* A node that stands for the rest is all handle. */
static guint32 pick_handle(const TlGraphView *self, double x, double y) {
    const TlDiagram *diagram = self->scene.diagram;
    const TlPoint point = tl_scene_to_diagram(&self->scene, x, y);
    const guint32 node = diagram != NULL ? tl_diagram_pick_node(diagram, point) : TL_NO_ID;

    if (node != TL_NO_ID && diagram->graph->nodes[node].vertex == NULL)
        return node;
    return diagram != NULL ? tl_diagram_pick_handle(diagram, point) : TL_NO_ID;
}

static void on_motion(TlGraphView *self, double x, double y) {
    self->pointer = (TlPoint){x, y};
    if (!self->is_dragging)
        gtk_widget_set_cursor_from_name(GTK_WIDGET(self),
                                        pick_handle(self, x, y) != TL_NO_ID ? "pointer" : NULL);
}

static void on_pressed(TlGraphView *self, int n_presses, double x, double y) {
    const guint32 node = pick_handle(self, x, y);

    if (node != TL_NO_ID)
        tl_graph_view_fold(self, node, self->scene.diagram->graph->nodes[node].n_hidden > 0);
}

static void on_dragged(TlGraphView *self, double dx, double dy) {
    if (!self->is_dragging) {
        if (!gtk_drag_check_threshold(GTK_WIDGET(self), 0, 0, (int)dx, (int)dy))
            return;
        self->is_dragging = TRUE;
        self->grabbed_origin = self->scene.origin;
        gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "grabbing");
    }
    tl_graph_view_move(self, (TlPoint){self->grabbed_origin.x + dx, self->grabbed_origin.y + dy});
}

static void on_dropped(TlGraphView *self) {
    self->is_dragging = FALSE;
    gtk_widget_set_cursor(GTK_WIDGET(self), NULL);
}

static gboolean on_scroll(TlGraphView *self, double dx, double dy,
                          GtkEventControllerScroll *scroll) {
    const GdkModifierType state =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(scroll));
    const double pixels =
        gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL ? WHEEL_PIXELS : 1;

    if (state & GDK_CONTROL_MASK)
        tl_graph_view_zoom_at(self, pow(WHEEL_ZOOM, -dy * pixels / WHEEL_PIXELS), self->pointer);
    else if (state & GDK_SHIFT_MASK)
        pan(self, dy * pixels, dx * pixels);
    else
        pan(self, dx * pixels, dy * pixels);
    return TRUE;
}

static void on_pinch_begun(TlGraphView *self) {
    self->pinch_scale = 1;
}

static void on_pinched(TlGraphView *self, double scale, GtkGesture *pinch) {
    TlPoint centre = self->pointer;

    gtk_gesture_get_bounding_box_center(pinch, &centre.x, &centre.y);
    tl_graph_view_zoom_at(self, scale / self->pinch_scale, centre);
    self->pinch_scale = scale;
}

static void add_controller(TlGraphView *self, GtkEventController *controller, const char *signal,
                           GCallback handler) {
    g_signal_connect_swapped(controller, signal, handler, self);
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
}

void tl_graph_view_attach_input(TlGraphView *self) {
    GtkEventController *drag = GTK_EVENT_CONTROLLER(gtk_gesture_drag_new());
    GtkEventController *pinch = GTK_EVENT_CONTROLLER(gtk_gesture_zoom_new());

    add_controller(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));
    add_controller(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion));
    add_controller(self, GTK_EVENT_CONTROLLER(gtk_gesture_click_new()), "pressed",
                   G_CALLBACK(on_pressed));
    add_controller(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                   "scroll", G_CALLBACK(on_scroll));
    add_controller(self, drag, "drag-update", G_CALLBACK(on_dragged));
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_dropped), self);
    add_controller(self, pinch, "scale-changed", G_CALLBACK(on_pinched));
    g_signal_connect_swapped(pinch, "begin", G_CALLBACK(on_pinch_begun), self);
}
