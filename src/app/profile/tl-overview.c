#include "tl-overview.h"

#include "tl-background.h"
#include "tl-bars.h"
#include "tl-card.h"
#include "tl-chart-view.h"
#include "tl-config.h"
#include "tl-cost-list.h"

#include <glib/gi18n.h>

enum {
    NARROWEST_SIDE_BY_SIDE = 1100,
    LEAST_PART = 100
};

#define LARGEST_UPPER_SHARE 0.58

/* A chart, and the breakdown that was last asked for. */
typedef struct {
    TlChartView *view;
    GCancellable *loading;
    TlRun *run;
    const TlMetric *metric; /* its profile is held, or a later range's could get its address */
    TlBarUnit unit;
    TlFunctionId subject;
    TlChart *chart; /* only while it is being made */
} Panel;

struct _TlOverview {
    TlProfileView parent_instance;

    GtkScrolledWindow *upper;
    GtkWidget *separator;
    GtkStack *detail;
    GtkScrolledWindow *function_page;
    GtkBox *thread_page;
    GtkLabel *thread_label;

    TlTool *tool;
    Panel all;
    Panel function;
    TlCostList *list;
    TlSelection *selection;
    TlViewOptions options;
    gboolean details_function;
};

G_DEFINE_FINAL_TYPE(TlOverview, tl_overview, TL_TYPE_PROFILE_VIEW)

static void clear_metric(Panel *panel) {
    if (panel->metric != NULL)
        tl_profile_unref(g_steal_pointer(&panel->metric)->profile);
}

static void make_chart(gpointer data) {
    Panel *job = data;
    job->chart = tl_bars_new(tl_breakdown_new(job->run, job->metric, job->unit, job->subject));
}

static void show_chart(gpointer data, gpointer owner) {
    Panel *job = data;
    const TlOverview *self = owner;

    job->chart->is_squeezed = !self->options.is_unfolded;
    tl_chart_view_set_chart(job->view, g_steal_pointer(&job->chart));
}

static void job_free(gpointer data) {
    Panel *job = data;

    g_clear_pointer(&job->chart, tl_chart_free);
    clear_metric(job);
    g_object_unref(job->run);
    g_free(job);
}

static void show_panel(TlOverview *self, Panel *panel, TlFunctionId subject) {
    static const TlBackgroundWork work = {make_chart, show_chart, job_free};
    const TlCosts *costs = self->selection->costs;
    TlChart *chart = tl_chart_view_get_chart(panel->view);

    if (chart != NULL)
        chart->is_squeezed = !self->options.is_unfolded;
    tl_chart_view_follow(panel->view);
    if (panel->run == costs->run && panel->metric == costs->metric &&
        panel->unit == self->options.unit && panel->subject == subject)
        return;

    g_set_object(&panel->run, costs->run);
    tl_profile_ref(costs->metric->profile);
    clear_metric(panel);
    panel->metric = costs->metric;
    panel->unit = self->options.unit;
    panel->subject = subject;

    Panel *job = g_memdup2(panel, sizeof *panel);
    g_object_ref(job->run);
    tl_profile_ref(job->metric->profile);
    tl_background_start(&panel->loading, &work, job, self);
}

char *tl_overview_dup_locations_label(const TlCosts *costs) {
    if (costs->locations.count == tl_run_get_n_locations(costs->run))
        return NULL;
    return tl_card_dup_locations_name(costs);
}

static gboolean shows_function(const TlOverview *self) {
    return self->details_function && self->selection->function != TL_NO_ID &&
           tl_run_get_n_locations(self->selection->run) > 1;
}

static void show_detail(TlOverview *self) {
    if (shows_function(self)) {
        gtk_stack_set_visible_child(self->detail, GTK_WIDGET(self->function_page));
        show_panel(self, &self->function, self->selection->function);
        return;
    }

    g_autofree char *label = tl_overview_dup_locations_label(self->selection->costs);
    g_autofree char *title =
        label != NULL ? g_strdup_printf(_("Functions of %s"), label) : g_strdup(_("All functions"));
    gtk_label_set_text(self->thread_label, title);
    gtk_stack_set_visible_child(self->detail, GTK_WIDGET(self->thread_page));
    tl_profile_view_show(TL_PROFILE_VIEW(self->list), self->selection, &self->options);
}

static void tl_overview_show(TlProfileView *view, TlSelection *selection,
                             const TlViewOptions *options) {
    TlOverview *self = TL_OVERVIEW(view);
    g_autoptr(TlSelection) previous = self->selection;
    const TlSelectedParts changed =
        previous != NULL ? tl_selection_diff(previous, selection) : TL_SELECTED_ALL;
    const gboolean is_from_detail =
        tl_cost_list_is_publishing(self->list) || tl_chart_view_is_publishing(self->function.view);

    self->selection = tl_selection_ref(selection);
    self->options = *options;
    self->options.search = "";
    if (!is_from_detail && (changed & TL_SELECTED_FUNCTION))
        self->details_function = TRUE;
    else if (!is_from_detail && (changed & TL_SELECTED_LOCATIONS))
        self->details_function =
            selection->costs->locations.count == tl_run_get_n_locations(selection->run);
    show_panel(self, &self->all, TL_NO_ID);
    show_detail(self);
}

static void tl_overview_present_function(TlProfileView *view) {
    TlOverview *self = TL_OVERVIEW(view);

    self->details_function = TRUE;
    if (self->selection != NULL)
        show_detail(self);
}

/* Picking what is selected already changes nothing on the bus, but still turns the detail. */
static void on_picked(TlOverview *self, const TlMark *mark) {
    if (mark->function == self->selection->function || mark->function == TL_NO_ID) {
        self->details_function = mark->function != TL_NO_ID || mark->row < 0;
        show_detail(self);
    }
}

/* Opening a bar that is too thin to read gives every bar its own row. */
static gboolean on_opened(TlChartView *view, const TlMark *mark, TlOverview *self) {
    TlChart *chart = tl_chart_view_get_chart(view);

    if (!chart->is_squeezed || mark->row < 0 || mark->locations.count == 0 ||
        tl_bars_get_full_height(chart) < 2 * chart->height)
        return FALSE;
    return gtk_widget_activate_action(GTK_WIDGET(self), "profile.unfold", NULL);
}

gboolean tl_overview_select_bar(TlOverview *self, const char *text) {
    const TlChart *chart = tl_chart_view_get_chart(self->all.view);
    const TlSelection *now = tl_tool_get_selection(self->tool);
    guint32 found = TL_NO_ID;

    if (chart == NULL || chart->run != now->run)
        return FALSE;

    const TlBreakdown *bars = tl_bars_get_breakdown(chart);
    for (guint32 bar = 0; bar < bars->n_bars; bar++) {
        g_autofree char *label = tl_breakdown_dup_label(bars, bar);
        const char *match = strcasestr(label, text);
        const gboolean is_at_end = match != NULL && match[strlen(text)] == '\0';
        if (is_at_end || (match != NULL && found == TL_NO_ID))
            found = bar;
        if (is_at_end)
            break;
    }
    if (found != TL_NO_ID)
        tl_tool_publish(self->tool, tl_selection_with_locations(now, bars->locations[found]));
    return found != TL_NO_ID;
}

static gboolean tl_overview_describe_picture(TlProfileView *view, gboolean of_function,
                                             TlPicture *picture) {
    const TlOverview *self = TL_OVERVIEW(view);

    if (self->selection == NULL || (of_function && !shows_function(self)))
        return FALSE;
    picture->view = TL_PICTURE_OVERVIEW;
    picture->unit = self->options.unit;
    picture->subject = of_function ? self->selection->function : TL_NO_ID;
    return TRUE;
}

static int measure_least(GtkWidget *widget, GtkOrientation orientation) {
    int least;
    gtk_widget_measure(widget, orientation, -1, &least, NULL, NULL, NULL);
    return least;
}

static void tl_overview_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                int *minimum, int *natural, int *minimum_baseline,
                                int *natural_baseline) {
    const TlOverview *self = TL_OVERVIEW(widget);
    const int larger = MAX(measure_least(GTK_WIDGET(self->upper), orientation),
                           measure_least(GTK_WIDGET(self->detail), orientation));

    *minimum = *natural = orientation == GTK_ORIENTATION_VERTICAL ? 3 * larger : larger;
}

static void tl_overview_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
    const TlOverview *self = TL_OVERVIEW(widget);
    TlChart *chart = tl_chart_view_get_chart(self->all.view);
    const int line = measure_least(self->separator, GTK_ORIENTATION_VERTICAL);
    GtkAllocation upper = {0, 0, width, (int)(LARGEST_UPPER_SHARE * height)};
    GtkAllocation separator;
    GtkAllocation detail;

    if (width >= NARROWEST_SIDE_BY_SIDE) {
        upper = (GtkAllocation){0, 0, width / 2, height};
        separator = (GtkAllocation){upper.width, 0, line, height};
        detail = (GtkAllocation){upper.width + line, 0, width - upper.width - line, height};
    } else {
        if (chart != NULL) {
            chart->width = width;
            upper.height = MIN(upper.height, MAX((int)tl_bars_get_full_height(chart), LEAST_PART));
        }
        separator = (GtkAllocation){0, upper.height, width, line};
        detail = (GtkAllocation){0, upper.height + line, width, height - upper.height - line};
    }
    gtk_widget_size_allocate(GTK_WIDGET(self->upper), &upper, -1);
    gtk_widget_size_allocate(self->separator, &separator, -1);
    gtk_widget_size_allocate(GTK_WIDGET(self->detail), &detail, -1);
}

static gboolean tl_overview_grab_focus(GtkWidget *widget) {
    return gtk_widget_grab_focus(GTK_WIDGET(TL_OVERVIEW(widget)->all.view));
}

static void clear_panel(Panel *panel) {
    tl_background_cancel(&panel->loading);
    clear_metric(panel);
    g_clear_object(&panel->run);
}

static void tl_overview_dispose(GObject *object) {
    TlOverview *self = TL_OVERVIEW(object);

    clear_panel(&self->all);
    clear_panel(&self->function);
    g_clear_pointer(&self->selection, tl_selection_unref);
    G_OBJECT_CLASS(tl_overview_parent_class)->dispose(object);
}

static void tl_overview_class_init(TlOverviewClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tl_overview_dispose;
    widget_class->measure = tl_overview_measure;
    widget_class->size_allocate = tl_overview_size_allocate;
    widget_class->grab_focus = tl_overview_grab_focus;
    TL_PROFILE_VIEW_CLASS(klass)->show = tl_overview_show;
    TL_PROFILE_VIEW_CLASS(klass)->present_function = tl_overview_present_function;
    TL_PROFILE_VIEW_CLASS(klass)->describe_picture = tl_overview_describe_picture;

    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/overview.ui");
    gtk_widget_class_bind_template_child(widget_class, TlOverview, upper);
    gtk_widget_class_bind_template_child(widget_class, TlOverview, separator);
    gtk_widget_class_bind_template_child(widget_class, TlOverview, detail);
    gtk_widget_class_bind_template_child(widget_class, TlOverview, function_page);
    gtk_widget_class_bind_template_child(widget_class, TlOverview, thread_page);
    gtk_widget_class_bind_template_child(widget_class, TlOverview, thread_label);
}

static void tl_overview_init(TlOverview *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

static TlChartView *add_chart_view(TlOverview *self, GtkScrolledWindow *parent, const char *label) {
    GtkWidget *view = tl_chart_view_new(self->tool, label);

    g_signal_connect(view, "opened", G_CALLBACK(on_opened), self);
    gtk_scrolled_window_set_child(parent, view);
    return TL_CHART_VIEW(view);
}

GtkWidget *tl_overview_new(TlTool *tool) {
    TlOverview *self = g_object_new(TL_TYPE_OVERVIEW, NULL);

    self->tool = tool;
    self->all.view = add_chart_view(self, self->upper, _("Costs by thread"));
    self->function.view = add_chart_view(self, self->function_page, _("The function by thread"));
    g_signal_connect_swapped(self->all.view, "picked", G_CALLBACK(on_picked), self);
    self->list = TL_COST_LIST(tl_cost_list_new(tool, TL_LIST_THREAD));
    gtk_widget_set_vexpand(GTK_WIDGET(self->list), TRUE);
    gtk_box_append(self->thread_page, GTK_WIDGET(self->list));
    return GTK_WIDGET(self);
}
