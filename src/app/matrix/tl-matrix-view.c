#include "tl-matrix-view.h"

#include "tl-chart-host.h"
#include "tl-facts.h"
#include "tl-gestures.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    OPENING_ZOOM = 8
};

struct _TlMatrixView {
    GtkDrawingArea parent_instance;

    TlTool *tool;
    TlChart *chart;
    TlMark aimed; /* what the gestures last asked about */
    guint32 focused_members[TL_N_SIDES];
    double pointer_x;
    double pointer_y;
};

static guint moved_signal;

G_DEFINE_FINAL_TYPE(TlMatrixView, tl_matrix_view, GTK_TYPE_DRAWING_AREA)

static const TlMatrix *get_matrix(const TlMatrixView *self) {
    return tl_matrix_chart_get_matrix(self->chart);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
    TlMatrixView *self = TL_MATRIX_VIEW(area);
    const TlSelection *now = tl_tool_get_selection(self->tool);

    if (self->chart == NULL)
        return;
    tl_chart_host_fit(GTK_WIDGET(self), self->chart);
    tl_chart_host_dress(GTK_WIDGET(self), self->chart);
    if (now->costs != NULL && now->run == self->chart->run)
        self->chart->locations = now->costs->locations;
    tl_chart_paint(self->chart, cr);
}

static void show_focus(TlMatrixView *self) {
    tl_chart_host_announce_focus(GTK_WIDGET(self), self->chart);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void set_focus(TlMatrixView *self, TlMark mark) {
    const TlMatrix *matrix = get_matrix(self);
    const guint32 bins[] = {[TL_SENDERS] = (guint32)mark.row, [TL_RECEIVERS] = mark.series};

    self->chart->focus = mark;
    for (TlSide side = 0; side < TL_N_SIDES; side++)
        self->focused_members[side] =
            matrix->part.first[side] + bins[side] * matrix->bin_size + matrix->bin_size / 2;
    show_focus(self);
}

static guint32 find_focused_bin(const TlMatrixView *self, TlSide side) {
    const TlMatrix *matrix = get_matrix(self);
    const guint32 first = matrix->part.first[side];

    return MIN((MAX(self->focused_members[side], first) - first) / matrix->bin_size,
               matrix->n_bins - 1);
}

void tl_matrix_view_set_chart(TlMatrixView *self, TlChart *chart) {
    g_clear_pointer(&self->chart, tl_chart_free);
    self->chart = chart;
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (chart == NULL)
        return;
    chart->focus.row = find_focused_bin(self, TL_SENDERS);
    chart->focus.series = (int)find_focused_bin(self, TL_RECEIVERS);
    show_focus(self);
}

const TlChart *tl_matrix_view_get_chart(TlMatrixView *self) {
    return self->chart;
}

void tl_matrix_view_zoom(TlMatrixView *self, double factor) {
    if (self->chart == NULL)
        return;

    const TlMatrix *matrix = get_matrix(self);
    const guint32 count =
        (guint32)fmax(exp2(round(log2(matrix->part.count * factor))), TL_MATRIX_VIEW_FEWEST);
    const TlMatrixPart part =
        tl_matrix_zoom(matrix, (guint32)self->chart->focus.row, self->chart->focus.series, count);
    g_signal_emit(self, moved_signal, 0, &part);
}

/* A step beyond the edge of a zoomed matrix moves it by one bin. */
static void pan(TlMatrixView *self, TlStep step) {
    const TlMatrix *matrix = get_matrix(self);
    const TlSide side = step == TL_STEP_UP || step == TL_STEP_DOWN ? TL_SENDERS : TL_RECEIVERS;
    const gint64 shift =
        (step == TL_STEP_UP || step == TL_STEP_LEFT ? -1 : 1) * (gint64)matrix->bin_size;
    TlMatrixPart part = matrix->part;

    part.first[side] = (guint32)CLAMP(part.first[side] + shift, 0, matrix->n_members - part.count);
    self->focused_members[side] += part.first[side] - matrix->part.first[side];
    if (part.first[side] != matrix->part.first[side])
        g_signal_emit(self, moved_signal, 0, &part);
}

static gboolean on_key(TlMatrixView *self, guint key, guint code, GdkModifierType state) {
    TlStep step;

    if (self->chart == NULL || !tl_chart_host_find_step(key, state, &step))
        return FALSE;
    if (self->chart->klass->step(self->chart, step))
        set_focus(self, self->chart->focus);
    else
        pan(self, step);
    return TRUE;
}

static gboolean pick(const TlMatrixView *self, double x, double y, TlMark *mark) {
    return self->chart != NULL && tl_matrix_chart_pick(self->chart, x, y, mark);
}

static void on_motion(TlMatrixView *self, double x, double y) {
    self->pointer_x = x;
    self->pointer_y = y;
}

static gboolean on_scroll(TlMatrixView *self, double dx, double dy) {
    TlMark mark;

    if (dy == 0 || !pick(self, self->pointer_x, self->pointer_y, &mark))
        return FALSE;
    set_focus(self, mark);
    tl_matrix_view_zoom(self, dy > 0 ? 2 : 0.5);
    return TRUE;
}

static gboolean tl_matrix_view_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                             GtkTooltip *tooltip) {
    const TlMatrixView *self = TL_MATRIX_VIEW(widget);
    TlMark mark;

    return pick(self, x, y, &mark) && tl_chart_host_fill_tooltip(self->chart, &mark, tooltip);
}

/* A cell stands for its senders: their locations if they have states, and a lone one itself. */
static TlTarget aim_at_mark(TlMatrixView *self, const TlMark *mark) {
    TlSelection *now = tl_tool_get_selection(self->tool);

    if (mark == NULL || self->chart->run != now->run)
        return (TlTarget){0};

    guint32 count;
    const guint32 *senders =
        tl_matrix_get_bin(get_matrix(self), TL_SENDERS, (guint32)mark->row, &count);
    const TlLocationRange locations =
        tl_matrix_find_locations(get_matrix(self), TL_SENDERS, (guint32)mark->row);
    TlTarget target = {.subject = TL_SUBJECT_OTHER, .area = tl_chart_host_get_area(mark)};

    self->aimed = *mark;
    if (count > 1 && locations.count == 0)
        return target;

    g_autoptr(TlSelection) located =
        locations.count > 0 ? tl_selection_with_locations(now, locations) : tl_selection_ref(now);
    target.subject = count > 1 ? TL_SUBJECT_LOCATIONS : TL_SUBJECT_ITEM;
    target.selection = tl_selection_with_item(
        located, count > 1 ? (TlItem){0} : (TlItem){TRUE, TL_KIND_CONTAINER, .index = *senders});
    return target;
}

static TlTarget aim_at_point(double x, double y, gpointer user_data) {
    TlMark mark;
    return aim_at_mark(user_data, pick(user_data, x, y, &mark) ? &mark : NULL);
}

static TlTarget aim_at_focus(gpointer user_data) {
    TlMatrixView *self = user_data;
    if (self->chart == NULL)
        return (TlTarget){0};

    const TlMark *painted = tl_chart_find_painted_focus(self->chart);
    return aim_at_mark(self, painted != NULL ? painted : &self->chart->focus);
}

static void select_target(const TlTarget *target, gpointer user_data) {
    TlMatrixView *self = user_data;

    set_focus(self, self->aimed);
    if (target->selection != NULL)
        tl_tool_publish(self->tool, tl_selection_ref(target->selection));
}

static void open_target(const TlTarget *target, gpointer user_data) {
    TlMatrixView *self = user_data;

    if (self->chart != NULL && get_matrix(self)->bin_size > 1)
        tl_matrix_view_zoom(self, 1.0 / MIN(get_matrix(self)->bin_size, OPENING_ZOOM));
    else
        tl_gestures_open_detail(GTK_WIDGET(self), target);
}

static void add_bin(GtkBox *facts, const char *name, const TlMatrix *matrix, TlSide side,
                    guint32 bin) {
    g_autofree char *value = tl_matrix_dup_bin_name(matrix, side, bin);
    tl_facts_add_pair(facts, name, value, NULL);
}

static void add_traffic(GtkBox *facts, const char *heading, const TlMatrix *matrix,
                        const TlTraffic *traffic) {
    tl_facts_add_heading(facts, heading);
    for (TlMeasure m = 0; m < TL_N_MEASURES; m++) {
        g_autofree char *amount = tl_measure_format(m, matrix->trace, traffic->sums[m]);
        if (m != TL_MEASURE_BYTES || matrix->has_sizes)
            tl_facts_add_pair(facts, tl_measure_get_label(m), amount, NULL);
    }
}

static GtkWidget *new_card(const TlTarget *target, gpointer user_data) {
    const TlMatrixView *self = user_data;
    const TlMatrix *matrix = get_matrix(self);
    const guint32 row = (guint32)self->aimed.row;
    const guint32 column = self->aimed.series;
    GtkBox *facts = tl_facts_new();
    TlTraffic sent = {0};
    TlTraffic received = {0};

    for (guint32 other = 0; other < matrix->n_bins; other++) {
        tl_traffic_add(&sent, tl_matrix_get_cell(matrix, row, other));
        tl_traffic_add(&received, tl_matrix_get_cell(matrix, other, column));
    }
    add_bin(facts, _("Sender"), matrix, TL_SENDERS, row);
    add_bin(facts, _("Receiver"), matrix, TL_RECEIVERS, column);
    add_traffic(facts, _("This Cell"), matrix, tl_matrix_get_cell(matrix, row, column));
    add_traffic(facts, _("Its Row"), matrix, &sent);
    add_traffic(facts, _("Its Column"), matrix, &received);
    return GTK_WIDGET(facts);
}

static void extend_menu(const TlTarget *target, GMenu *section, gpointer user_data) {
    g_menu_append(section, _("Zoom _In"), "matrix.zoom-in");
    g_menu_append(section, _("Zoom _Out"), "matrix.zoom-out");
}

static void tl_matrix_view_finalize(GObject *object) {
    g_clear_pointer(&TL_MATRIX_VIEW(object)->chart, tl_chart_free);
    G_OBJECT_CLASS(tl_matrix_view_parent_class)->finalize(object);
}

static void tl_matrix_view_class_init(TlMatrixViewClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tl_matrix_view_finalize;
    widget_class->query_tooltip = tl_matrix_view_query_tooltip;
    gtk_widget_class_set_css_name(widget_class, "chartview");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
    moved_signal = g_signal_new("moved", TL_TYPE_MATRIX_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void add_controller(TlMatrixView *self, GtkEventController *controller, const char *signal,
                           GCallback handler) {
    g_signal_connect_swapped(controller, signal, handler, self);
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
}

static void tl_matrix_view_init(TlMatrixView *self) {
    add_controller(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));
    add_controller(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion));
    add_controller(self,
                   gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL |
                                                   GTK_EVENT_CONTROLLER_SCROLL_DISCRETE),
                   "scroll", G_CALLBACK(on_scroll));
    tl_chart_host_prepare(GTK_WIDGET(self));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Links by sender and receiver"), -1);
}

TlMatrixView *tl_matrix_view_new(TlTool *tool) {
    static const TlGestures gestures = {.at_point = aim_at_point,
                                        .focused = aim_at_focus,
                                        .select = select_target,
                                        .open = open_target,
                                        .new_card = new_card,
                                        .extend_menu = extend_menu,
                                        .tool_id = "matrix"};
    TlMatrixView *self = g_object_new(TL_TYPE_MATRIX_VIEW, NULL);

    self->tool = tool;
    tl_gestures_attach(GTK_WIDGET(self), tool, &gestures, self);
    return self;
}
