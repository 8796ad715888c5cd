#include "tl-graph-view-private.h"

#include "tl-chart-host.h"
#include "tl-diagram-pick.h"
#include "tl-graph-words.h"

#include <glib/gi18n.h>
#include <math.h>

/* Zooms are relative to that at which names have the size of the window's other text. */
#define GREATEST_ZOOM 3.0
#define LEAST_ZOOM 0.25 /* unless the whole graph needs less */
#define LEAST_READABLE_ZOOM 0.88

enum {
    MARGIN = 16,
    LEAST_IN_VIEW = 60, /* pixels of the diagram */
    EDGE_REACH = 4
};

static guint fold_signal;
static guint focus_moved_signal;
static guint moved_signal;

G_DEFINE_FINAL_TYPE(TlGraphView, tl_graph_view, GTK_TYPE_DRAWING_AREA)

static double get_natural_zoom(TlGraphView *self) {
    const PangoFontDescription *font =
        pango_context_get_font_description(gtk_widget_get_pango_context(GTK_WIDGET(self)));
    const double size = pango_units_to_double(pango_font_description_get_size(font));
    const double pixels = pango_font_description_get_size_is_absolute(font) ? size : size * 96 / 72;

    return fmax(round(pixels), 8) / TL_TYPESETTER_FONT_PIXELS;
}

const TlScene *tl_graph_view_get_scene(TlGraphView *self) {
    return &self->scene;
}

static void show_scene(TlGraphView *self) {
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit(self, moved_signal, 0);
}

static void set_origin(TlGraphView *self, TlPoint origin) {
    TlScene *scene = &self->scene;
    const TlPoint size = {scene->diagram->width * scene->zoom,
                          scene->diagram->height * scene->zoom};
    const TlPoint kept = {fmin(size.x, LEAST_IN_VIEW), fmin(size.y, LEAST_IN_VIEW)};

    scene->origin = (TlPoint){fmax(fmin(origin.x, scene->width - kept.x), kept.x - size.x),
                              fmax(fmin(origin.y, scene->height - kept.y), kept.y - size.y)};
    show_scene(self);
}

void tl_graph_view_move(TlGraphView *self, TlPoint origin) {
    if (self->scene.diagram == NULL)
        return;
    self->is_untouched = FALSE;
    set_origin(self, origin);
}

/* Where a stretch starts that has `middle` as near to the middle of the room as its ends allow. */
static double centre_within(double middle, double length, double room) {
    return fmin(fmax(room / 2 - middle, room - MARGIN - length), MARGIN);
}

static TlPoint find_origin_around(const TlScene *scene, TlPoint point) {
    const double zoom = scene->zoom;

    return (TlPoint){centre_within(point.x * zoom, scene->diagram->width * zoom, scene->width),
                     centre_within(point.y * zoom, scene->diagram->height * zoom, scene->height)};
}

void tl_graph_view_centre(TlGraphView *self, TlPoint point) {
    tl_graph_view_move(self, find_origin_around(&self->scene, point));
}

void tl_graph_view_zoom_at(TlGraphView *self, double factor, TlPoint fixed) {
    if (self->scene.diagram == NULL)
        return;

    const double natural = get_natural_zoom(self);
    const TlPoint point = tl_scene_to_diagram(&self->scene, fixed.x, fixed.y);
    TlScene whole = self->scene;

    tl_scene_fit(&whole, MARGIN, LEAST_ZOOM * natural);
    const double zoom = fmin(fmax(self->scene.zoom * factor, whole.zoom), GREATEST_ZOOM * natural);
    self->scene.zoom = fabs(zoom / natural - 1) < 0.04 && fabs(factor - 1) > 0.1 ? natural : zoom;
    tl_graph_view_move(self, (TlPoint){fixed.x - point.x * self->scene.zoom,
                                       fixed.y - point.y * self->scene.zoom});
}

static cairo_rectangle_t get_box(const TlGraphView *self, guint32 node) {
    return tl_scene_from_diagram(&self->scene, self->scene.diagram->nodes[node].box);
}

static gboolean is_in_view(const TlGraphView *self, guint32 node) {
    const cairo_rectangle_t box = get_box(self, node);

    return box.x < self->scene.width && box.x + box.width > 0 && box.y < self->scene.height &&
           box.y + box.height > 0;
}

static guint32 find_anchor(const TlGraphView *self) {
    const TlScene *scene = &self->scene;

    return is_in_view(self, self->focus)
               ? self->focus
               : tl_diagram_find_nearest(
                     scene->diagram,
                     tl_scene_to_diagram(scene, scene->width / 2, scene->height / 2));
}

void tl_graph_view_zoom(TlGraphView *self, double factor) {
    if (self->scene.diagram == NULL)
        return;

    const cairo_rectangle_t box = get_box(self, find_anchor(self));
    tl_graph_view_zoom_at(self, factor, (TlPoint){box.x + box.width / 2, box.y + box.height / 2});
}

void tl_graph_view_fit(TlGraphView *self) {
    if (self->scene.diagram == NULL)
        return;
    tl_scene_fit(&self->scene, MARGIN, get_natural_zoom(self));
    tl_graph_view_move(self, self->scene.origin);
}

GdkRectangle tl_graph_view_get_area(const TlGraphView *self, guint32 node) {
    return tl_chart_host_get_area(&(TlMark){get_box(self, node)});
}

/* How far to move a stretch so that it lies within [0, room], with some space around it. */
static double find_shift(double start, double length, double room, double space) {
    space = CLAMP((room - length) / 2, 0, space);
    if (start < MIN(space, MARGIN / 2.0))
        return space - start;
    return start + length > room - MIN(space, 2 * MARGIN) ? room - space - start - length : 0;
}

static gboolean fits(const TlScene *scene) {
    return scene->diagram->width * scene->zoom <= scene->width &&
           scene->diagram->height * scene->zoom <= scene->height;
}

void tl_graph_view_scroll_to_focus(TlGraphView *self) {
    const TlScene *scene = &self->scene;
    const cairo_rectangle_t box = get_box(self, self->focus);
    const double dx = find_shift(box.x, box.width, scene->width, 3 * MARGIN);
    const gboolean is_in_corner = !fits(scene) && scene->height > 2 * TL_GRAPH_VIEW_CORNER &&
                                  box.x + dx + box.width > scene->width - TL_GRAPH_VIEW_CORNER;
    const double dy = find_shift(
        box.y, box.height, scene->height - (is_in_corner ? TL_GRAPH_VIEW_CORNER : 0), 4 * MARGIN);

    set_origin(self, (TlPoint){scene->origin.x + dx, scene->origin.y + dy});
}

void tl_graph_view_jump_to_focus(TlGraphView *self) {
    const cairo_rectangle_t box = self->scene.diagram->nodes[self->focus].box;

    if (!is_in_view(self, self->focus))
        self->scene.origin = find_origin_around(
            &self->scene, (TlPoint){box.x + box.width / 2, box.y + box.height / 2});
    tl_graph_view_scroll_to_focus(self);
}

/* A stretch that fits is centred if `is_centred`. Otherwise its start or end meets the margin. */
static double align(double length, double room, gboolean is_centred, gboolean is_at_end) {
    if (is_centred && length <= room - 2 * MARGIN)
        return (room - length) / 2;
    return is_at_end ? room - MARGIN - length : MARGIN;
}

/* As much as can be read, from the roots on. */
static void frame(TlGraphView *self) {
    TlScene *scene = &self->scene;
    const TlDiagram *diagram = scene->diagram;
    const double natural = get_natural_zoom(self);
    const gboolean is_centred =
        self->kind == TL_GRAPH_CALLS && diagram->graph->form != TL_FORM_TREE;
    const cairo_rectangle_t root = diagram->nodes[0].box;

    self->is_untouched = TRUE;
    if (scene->width <= 0)
        return;
    tl_scene_fit(scene, MARGIN, natural);
    if (!is_centred)
        scene->zoom = fmin((scene->width - 2 * MARGIN) / diagram->width, natural);
    scene->zoom = fmax(scene->zoom, LEAST_READABLE_ZOOM * natural);

    const TlPoint size = {diagram->width * scene->zoom, diagram->height * scene->zoom};
    TlPoint origin = {align(size.x, scene->width, is_centred, diagram->flow == TL_STEP_LEFT),
                      align(size.y, scene->height, is_centred, diagram->flow == TL_STEP_UP)};
    if (is_centred && tl_diagram_is_upright(diagram) && size.x > scene->width)
        origin.x = scene->width / 2 - (root.x + root.width / 2) * scene->zoom;
    if (is_centred && !tl_diagram_is_upright(diagram) && size.y > scene->height)
        origin.y = scene->height / 2 - (root.y + root.height / 2) * scene->zoom;
    scene->origin = origin;
    tl_graph_view_jump_to_focus(self);
}

void tl_graph_view_set_focus(TlGraphView *self, guint32 node) {
    g_autofree char *text = self->scene.diagram != NULL
                                ? tl_graph_describe_node(self->scene.diagram->graph, node)
                                : g_strdup("");

    self->focus = node;
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                   -1);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit(self, focus_moved_signal, 0);
}

guint32 tl_graph_view_get_focus(TlGraphView *self) {
    return self->focus;
}

/* The same node in a later graph; in another form or from another root, the same symbol. */
static guint32 find_again(const TlGraph *later, const TlGraphNode *node) {
    const guint32 same = tl_graph_find_key(later, node->key);

    return same != TL_NO_ID || node->vertex == NULL
               ? same
               : tl_graph_find_symbol(later, node->vertex->symbol->id);
}

/* Moves `node` up to the first of its ancestors that the later graph has, and returns that. */
static guint32 trace(const TlGraph *earlier, guint32 *node, const TlGraph *later) {
    for (; *node != TL_NO_ID; *node = earlier->nodes[*node].parent) {
        const guint32 found = find_again(later, &earlier->nodes[*node]);
        if (found != TL_NO_ID)
            return found;
    }
    return TL_NO_ID;
}

/* A node that stands for the rest gives way to the first of them, so its neighbour must stay. */
static guint32 skip_rest(const TlGraph *graph, guint32 node) {
    return graph->nodes[node].vertex == NULL ? node - 1 : node;
}

static guint32 carry_focus(const TlGraphView *self, const TlGraph *later) {
    const TlGraph *earlier = self->scene.diagram->graph;
    guint32 node = skip_rest(earlier, self->focus);
    const guint32 found = trace(earlier, &node, later);

    if (found == TL_NO_ID)
        return 0;
    return found + (earlier->nodes[self->focus].vertex == NULL && node == self->focus - 1 &&
                    found + 1 < later->n_nodes);
}

/* FALSE if the two have nothing in common. */
static gboolean hold_anchor(TlGraphView *self, const TlDiagram *later) {
    const TlDiagram *earlier = self->scene.diagram;
    guint32 node = skip_rest(earlier->graph, find_anchor(self));
    const guint32 found = trace(earlier->graph, &node, later->graph);

    if (found == TL_NO_ID)
        return FALSE;

    const cairo_rectangle_t before = earlier->nodes[node].box;
    const cairo_rectangle_t after = later->nodes[found].box;
    /* Classes that were arranged for another width start at the left again. */
    if (earlier->page_width != later->page_width)
        self->scene.origin.x =
            fmin(MARGIN, self->scene.width - MARGIN - (after.x + after.width) * self->scene.zoom);
    else
        self->scene.origin.x += (before.x - after.x) * self->scene.zoom;
    self->scene.origin.y += (before.y - after.y) * self->scene.zoom;
    return TRUE;
}

void tl_graph_view_set_diagram(TlGraphView *self, TlDiagram *diagram, gboolean starts_afresh) {
    g_autoptr(TlDiagram) earlier = self->scene.diagram;
    const gboolean has_both = earlier != NULL && diagram != NULL;
    const guint32 focus = has_both ? carry_focus(self, diagram->graph) : 0;
    const gboolean is_held = has_both && !starts_afresh && hold_anchor(self, diagram);

    self->scene.diagram = diagram != NULL ? tl_diagram_ref(diagram) : NULL;
    self->aimed = TL_NO_ID;
    if (diagram == NULL)
        tl_scene_cache_clear(&self->cache);
    tl_graph_view_set_focus(self, focus);
    if (diagram != NULL && !is_held)
        frame(self);
    show_scene(self);
}

void tl_graph_view_recolour(TlGraphView *self) {
    tl_scene_cache_clear(&self->cache);
    show_scene(self);
}

void tl_graph_view_set_selected(TlGraphView *self, TlSymbolId symbol) {
    self->scene.selected = symbol;
    show_scene(self);
}

const TlSymbol *tl_graph_view_get_focused_symbol(TlGraphView *self) {
    const TlDiagram *diagram = self->scene.diagram;
    const TlVertex *vertex = diagram != NULL ? diagram->graph->nodes[self->focus].vertex : NULL;

    return vertex != NULL ? vertex->symbol : NULL;
}

gboolean tl_graph_view_reveal_selected(TlGraphView *self) {
    if (self->scene.diagram == NULL)
        return FALSE;

    const TlSymbol *focused = tl_graph_view_get_focused_symbol(self);
    const guint32 node =
        focused != NULL && focused->id == self->scene.selected
            ? self->focus
            : tl_graph_find_symbol(self->scene.diagram->graph, self->scene.selected);
    if (node == TL_NO_ID)
        return FALSE;
    tl_graph_view_set_focus(self, node);
    if (self->scene.width > 0)
        tl_graph_view_jump_to_focus(self);
    return TRUE;
}

void tl_graph_view_fold(TlGraphView *self, guint32 node, gboolean is_unfolded) {
    self->is_untouched = FALSE;
    tl_graph_view_set_focus(self, node);
    g_signal_emit(self, fold_signal, 0, node, is_unfolded);
}

void tl_graph_view_toggle_focused(TlGraphView *self) {
    if (self->scene.diagram == NULL)
        return;

    const TlGraphNode *node = &self->scene.diagram->graph->nodes[self->focus];
    if (node->n_hidden > 0 || tl_graph_node_can_fold(node))
        tl_graph_view_fold(self, self->focus, node->n_hidden > 0);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer user_data) {
    TlGraphView *self = TL_GRAPH_VIEW(area);

    if (self->scene.diagram == NULL)
        return;
    self->scene.colours = tl_chart_host_get_colours(GTK_WIDGET(self));
    self->scene.focus = gtk_widget_has_visible_focus(GTK_WIDGET(self)) ? self->focus : TL_NO_ID;
    tl_scene_cache_paint(&self->cache, &self->scene, gtk_widget_get_scale_factor(GTK_WIDGET(self)),
                         cr);
}

static void tl_graph_view_resize(GtkDrawingArea *area, int width, int height) {
    TlGraphView *self = TL_GRAPH_VIEW(area);
    const gboolean has_new_width = self->scene.diagram != NULL && self->scene.width != width;
    const gboolean showed_focus = self->scene.diagram != NULL && is_in_view(self, self->focus);
    /* A legend that gains a line must not move the node that was just unfolded. */
    const gboolean is_much_lower = height < self->scene.height - 3 * MARGIN;

    self->scene.width = width;
    self->scene.height = height;
    if (has_new_width && self->is_untouched)
        frame(self);
    else if (showed_focus && (has_new_width || is_much_lower))
        tl_graph_view_scroll_to_focus(self);
    show_scene(self);
}

static gboolean tl_graph_view_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                            GtkTooltip *tooltip) {
    const TlGraphView *self = TL_GRAPH_VIEW(widget);
    const TlDiagram *diagram = self->scene.diagram;

    if (diagram == NULL || self->is_dragging)
        return FALSE;

    const TlPoint point = tl_scene_to_diagram(&self->scene, x, y);
    const guint32 node = tl_diagram_pick_node(diagram, point);
    const guint32 edge = node == TL_NO_ID && tl_diagram_pick_handle(diagram, point) == TL_NO_ID
                             ? tl_diagram_pick_edge(diagram, point, EDGE_REACH / self->scene.zoom)
                             : TL_NO_ID;
    if (node == TL_NO_ID && edge == TL_NO_ID)
        return FALSE;

    g_autofree char *text = node != TL_NO_ID ? tl_graph_describe_node(diagram->graph, node)
                                             : tl_graph_describe_edge(diagram->graph, edge);
    const GdkRectangle area = node != TL_NO_ID
                                  ? tl_graph_view_get_area(self, node)
                                  : (GdkRectangle){x - MARGIN, y - MARGIN, 2 * MARGIN, 2 * MARGIN};
    gtk_tooltip_set_text(tooltip, text);
    gtk_tooltip_set_tip_area(tooltip, &area);
    return TRUE;
}

static void tl_graph_view_finalize(GObject *object) {
    g_clear_pointer(&TL_GRAPH_VIEW(object)->scene.diagram, tl_diagram_unref);
    tl_scene_cache_clear(&TL_GRAPH_VIEW(object)->cache);
    G_OBJECT_CLASS(tl_graph_view_parent_class)->finalize(object);
}

static void tl_graph_view_class_init(TlGraphViewClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tl_graph_view_finalize;
    GTK_DRAWING_AREA_CLASS(klass)->resize = tl_graph_view_resize;
    widget_class->query_tooltip = tl_graph_view_query_tooltip;
    gtk_widget_class_set_css_name(widget_class, "chartview");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
    tl_graph_view_bind_keys(widget_class);
    fold_signal = g_signal_new("fold", TL_TYPE_GRAPH_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_BOOLEAN);
    focus_moved_signal = g_signal_new("focus-moved", TL_TYPE_GRAPH_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 0);
    moved_signal = g_signal_new("moved", TL_TYPE_GRAPH_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
}

static void tl_graph_view_init(TlGraphView *self) {
    self->scene.zoom = 1;
    tl_chart_host_prepare(GTK_WIDGET(self));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
    tl_graph_view_attach_input(self);
}

TlGraphView *tl_graph_view_new(TlTool *tool, TlGraphKind kind) {
    TlGraphView *self = g_object_new(TL_TYPE_GRAPH_VIEW, NULL);

    self->tool = tool;
    self->kind = kind;
    gtk_accessible_update_property(
        GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
        kind == TL_GRAPH_CALLS ? _("Graph of calls") : _("Graph of classes"), -1);
    tl_graph_view_attach_gestures(self);
    return self;
}
