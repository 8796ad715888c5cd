#include "tl-chart-view.h"

#include "tl-chart-host.h"
#include "tl-gestures.h"
#include "tl-profile-view.h"

enum {
    PROP_HADJUSTMENT = 1,
    PROP_VADJUSTMENT,
    PROP_HSCROLL_POLICY,
    PROP_VSCROLL_POLICY
};

struct _TlChartView {
    GtkWidget parent_instance;

    TlTool *tool;
    TlChart *chart;
    GtkAdjustment *scroll;
    GtkAdjustment *unused_scroll; /* a chart is as wide as its view */
    TlMark aimed;                 /* what the gestures last asked about */
    gboolean reveals_focus;       /* at the next allocation */
    gboolean is_publishing;
};

static guint picked_signal;
static guint opened_signal;

G_DEFINE_FINAL_TYPE_WITH_CODE(TlChartView, tl_chart_view, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, NULL))

TlChart *tl_chart_view_get_chart(TlChartView *self) {
    if (self->chart != NULL)
        tl_chart_host_fit(GTK_WIDGET(self), self->chart);
    return self->chart;
}

static GtkSizeRequestMode tl_chart_view_get_request_mode(GtkWidget *widget) {
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

/* The scrolled window must foresee its scroll bar: it cannot add one during an allocation. */
static void tl_chart_view_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                  int *minimum, int *natural, int *minimum_baseline,
                                  int *natural_baseline) {
    TlChart *chart = tl_chart_view_get_chart(TL_CHART_VIEW(widget));

    *minimum = *natural = 0;
    if (chart == NULL || orientation == GTK_ORIENTATION_HORIZONTAL || for_size <= 0)
        return;
    chart->width = for_size;
    chart->height = 0;
    *minimum = *natural = (int)chart->klass->measure(chart);
}

static void tl_chart_view_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
    TlChartView *self = TL_CHART_VIEW(widget);
    TlChart *chart = tl_chart_view_get_chart(self);

    if (chart == NULL || self->scroll == NULL)
        return;
    gtk_adjustment_configure(self->scroll, gtk_adjustment_get_value(self->scroll), 0,
                             MAX(chart->klass->measure(chart), height), chart->row_height,
                             0.9 * height, height);
    if (self->reveals_focus) {
        const double top = chart->klass->locate_focus(chart);
        gtk_adjustment_clamp_page(self->scroll, top - chart->row_height,
                                  top + 2 * chart->row_height);
    }
    self->reveals_focus = FALSE;
}

static void tl_chart_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
    TlChartView *self = TL_CHART_VIEW(widget);
    TlChart *chart = tl_chart_view_get_chart(self);

    if (chart == NULL)
        return;
    chart->scroll = (int)gtk_adjustment_get_value(self->scroll);
    tl_chart_host_dress(widget, chart);

    cairo_t *cr = gtk_snapshot_append_cairo(
        snapshot, &GRAPHENE_RECT_INIT(0, 0, (float)chart->width, (float)chart->height));
    tl_chart_paint(chart, cr);
    cairo_destroy(cr);
}

static gboolean tl_chart_view_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                            GtkTooltip *tooltip) {
    const TlChart *chart = TL_CHART_VIEW(widget)->chart;

    return chart != NULL && tl_chart_host_fill_tooltip(chart, tl_chart_pick(chart, x, y), tooltip);
}

void tl_chart_view_refresh(TlChartView *self) {
    tl_chart_host_announce_focus(GTK_WIDGET(self), self->chart);
    self->reveals_focus = TRUE;
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

void tl_chart_view_follow(TlChartView *self) {
    const TlSelection *now = tl_tool_get_selection(self->tool);

    if (self->chart == NULL || self->chart->run != now->run)
        return;

    const TlMark focus = self->chart->focus;
    tl_chart_select(self->chart, now->function, now->path, now->costs->locations);
    if (self->is_publishing)
        self->chart->focus = focus;
    tl_chart_view_refresh(self);
}

static gboolean on_key(TlChartView *self, guint key, guint code, GdkModifierType state) {
    TlStep step;

    if (self->chart == NULL || !tl_chart_host_find_step(key, state, &step))
        return FALSE;
    if (self->chart->klass->step(self->chart, step))
        tl_chart_view_refresh(self);
    return TRUE;
}

static TlTarget aim_at_mark(TlChartView *self, const TlMark *mark) {
    TlSelection *now = tl_tool_get_selection(self->tool);

    /* Until a new run's chart arrives, the marks hold the ids of the old one. */
    if (mark == NULL || self->chart->run != now->run)
        return (TlTarget){0};

    TlTarget target = {.area = tl_chart_host_get_area(mark)};
    const TlLocationRange selected = now->costs->locations;
    self->aimed = *mark;
    if (mark->function != TL_NO_ID) {
        target.selection = mark->path != TL_NO_ID ? tl_selection_with_path(now, mark->path)
                                                  : tl_selection_with_function(now, mark->function);
    } else if (mark->locations.count > 0) {
        target.subject = TL_SUBJECT_LOCATIONS;
        target.selection =
            selected.first == mark->locations.first && selected.count == mark->locations.count
                ? tl_selection_ref(now)
                : tl_selection_with_locations(now, mark->locations);
    } else {
        target.subject = TL_SUBJECT_OTHER;
    }
    return target;
}

static TlTarget aim_at_point(double x, double y, gpointer user_data) {
    TlChartView *self = user_data;
    return aim_at_mark(self, self->chart != NULL ? tl_chart_pick(self->chart, x, y) : NULL);
}

static TlTarget aim_at_focus(gpointer user_data) {
    TlChartView *self = user_data;
    if (self->chart == NULL)
        return (TlTarget){0};

    const TlMark *painted = tl_chart_find_painted_focus(self->chart);
    return aim_at_mark(self, painted != NULL ? painted : &self->chart->focus);
}

static void select_target(const TlTarget *target, gpointer user_data) {
    TlChartView *self = user_data;

    self->chart->focus = self->aimed;
    self->is_publishing = TRUE;
    g_signal_emit(self, picked_signal, 0, &self->aimed);
    if (target->selection != NULL)
        tl_tool_publish(self->tool, tl_selection_ref(target->selection));
    self->is_publishing = FALSE;
    tl_chart_view_refresh(self);
}

static void open_target(const TlTarget *target, gpointer user_data) {
    TlChartView *self = user_data;
    gboolean is_handled = FALSE;

    g_signal_emit(self, opened_signal, 0, &self->chart->focus, &is_handled);
    if (!is_handled && target->selection != NULL)
        tl_gestures_open_detail(GTK_WIDGET(self), target);
}

static void extend_menu(const TlTarget *target, GMenu *section, gpointer user_data) {
    if (target->subject == TL_SUBJECT_FUNCTION)
        tl_profile_view_add_view_items(section);
}

static void set_scroll(TlChartView *self, GtkAdjustment *scroll) {
    if (self->scroll != NULL)
        g_signal_handlers_disconnect_by_data(self->scroll, self);
    g_set_object(&self->scroll, scroll);
    if (scroll != NULL)
        g_signal_connect_swapped(scroll, "value-changed", G_CALLBACK(gtk_widget_queue_draw), self);
}

static void tl_chart_view_set_property(GObject *object, guint id, const GValue *value,
                                       GParamSpec *spec) {
    TlChartView *self = TL_CHART_VIEW(object);

    if (id == PROP_VADJUSTMENT)
        set_scroll(self, g_value_get_object(value));
    else if (id == PROP_HADJUSTMENT)
        g_set_object(&self->unused_scroll, g_value_get_object(value));
}

static void tl_chart_view_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
    const TlChartView *self = TL_CHART_VIEW(object);

    if (id == PROP_VADJUSTMENT || id == PROP_HADJUSTMENT)
        g_value_set_object(value, id == PROP_VADJUSTMENT ? self->scroll : self->unused_scroll);
    else
        g_value_set_enum(value, GTK_SCROLL_MINIMUM);
}

static void tl_chart_view_dispose(GObject *object) {
    TlChartView *self = TL_CHART_VIEW(object);

    set_scroll(self, NULL);
    g_clear_object(&self->unused_scroll);
    g_clear_pointer(&self->chart, tl_chart_free);
    G_OBJECT_CLASS(tl_chart_view_parent_class)->dispose(object);
}

static void tl_chart_view_class_init(TlChartViewClass *klass) {
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    object_class->dispose = tl_chart_view_dispose;
    object_class->set_property = tl_chart_view_set_property;
    object_class->get_property = tl_chart_view_get_property;
    g_object_class_override_property(object_class, PROP_HADJUSTMENT, "hadjustment");
    g_object_class_override_property(object_class, PROP_VADJUSTMENT, "vadjustment");
    g_object_class_override_property(object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
    g_object_class_override_property(object_class, PROP_VSCROLL_POLICY, "vscroll-policy");

    widget_class->get_request_mode = tl_chart_view_get_request_mode;
    widget_class->measure = tl_chart_view_measure;
    widget_class->size_allocate = tl_chart_view_size_allocate;
    widget_class->snapshot = tl_chart_view_snapshot;
    widget_class->query_tooltip = tl_chart_view_query_tooltip;
    gtk_widget_class_set_css_name(widget_class, "chartview");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);

    picked_signal = g_signal_new("picked", TL_TYPE_CHART_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
    opened_signal = g_signal_new("opened", TL_TYPE_CHART_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_BOOLEAN, 1, G_TYPE_POINTER);
}

static void tl_chart_view_init(TlChartView *self) {
    GtkEventController *keys = gtk_event_controller_key_new();

    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    tl_chart_host_prepare(GTK_WIDGET(self));
}

GtkWidget *tl_chart_view_new(TlTool *tool, const char *label) {
    static const TlGestures gestures = {.at_point = aim_at_point,
                                        .focused = aim_at_focus,
                                        .select = select_target,
                                        .open = open_target,
                                        .extend_menu = extend_menu,
                                        .tool_id = "profile"};
    TlChartView *self = g_object_new(TL_TYPE_CHART_VIEW, NULL);

    self->tool = tool;
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
    tl_gestures_attach(GTK_WIDGET(self), tool, &gestures, self);
    return GTK_WIDGET(self);
}

void tl_chart_view_set_chart(TlChartView *self, TlChart *chart) {
    g_clear_pointer(&self->chart, tl_chart_free);
    self->chart = chart;
    tl_chart_view_follow(self);
}

gboolean tl_chart_view_is_publishing(TlChartView *self) {
    return self->is_publishing;
}
