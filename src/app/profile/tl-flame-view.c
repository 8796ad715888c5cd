#include "tl-flame-view.h"

#include "tl-background.h"
#include "tl-chart-view.h"
#include "tl-config.h"
#include "tl-flame.h"
#include "tl-quantity.h"

#include <glib/gi18n.h>

typedef struct {
    TlCosts *costs;
    char *search;
    TlChart *chart;
} Job;

struct _TlFlameView {
    TlProfileView parent_instance;

    GtkScrolledWindow *scroller;
    GtkLabel *zoom_label;
    GtkLabel *matches_label;
    GtkWidget *reset_button;

    TlTool *tool;
    TlChartView *graph;
    GCancellable *loading;
    void (*when_loaded)(TlProfileView *view); /* what had to wait for the chart, or NULL */

    /* What was last asked for. */
    TlCosts *costs;
    char *search;
};

G_DEFINE_FINAL_TYPE(TlFlameView, tl_flame_view, TL_TYPE_PROFILE_VIEW)

static void show_zoom(TlFlameView *self) {
    const TlChart *chart = tl_chart_view_get_chart(self->graph);
    const TlBranch *zoom = tl_flame_get_zoom(chart);
    const gboolean is_zoomed = zoom->parent != NULL;

    gtk_widget_set_visible(self->reset_button, is_zoomed);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "flame.reset", is_zoomed);
    if (!is_zoomed) {
        gtk_label_set_text(self->zoom_label, _("Double-click a frame to zoom in"));
        return;
    }

    g_autofree char *name =
        g_utf8_make_valid(tl_chart_get_function(chart, zoom->row.function)->brief, -1);
    g_autofree char *share = tl_quantity_format_share(zoom->row.inclusive, self->costs->total);
    g_autofree char *text = g_strdup_printf(_("Zoomed into %s (%s)"), name, share);
    gtk_label_set_text(self->zoom_label, text);
}

static void show_matches(const TlFlameView *self, const TlMatches *matches) {
    gtk_widget_set_visible(GTK_WIDGET(self->matches_label), matches != NULL);
    if (matches == NULL)
        return;

    g_autofree char *share = tl_quantity_format_share(matches->cost, self->costs->total);
    g_autofree char *text = g_strdup_printf(_("Matches cost %s"), share);
    gtk_label_set_text(self->matches_label,
                       matches->costliest != TL_NO_ID ? text : _("No matches"));
}

static void zoom_to(TlFlameView *self, TlNodeId path) {
    tl_flame_zoom(tl_chart_view_get_chart(self->graph), path);
    tl_chart_view_refresh(self->graph);
    show_zoom(self);
}

static gboolean on_opened(TlFlameView *self, const TlMark *mark) {
    zoom_to(self, mark->path);
    return TRUE;
}

static void reset(GtkWidget *widget, const char *name, GVariant *parameter) {
    zoom_to(TL_FLAME_VIEW(widget), TL_ROOT_NODE);
}

static void tl_flame_view_present_function(TlProfileView *view) {
    TlFlameView *self = TL_FLAME_VIEW(view);
    TlChart *chart = tl_chart_view_get_chart(self->graph);

    self->when_loaded = self->loading != NULL ? tl_flame_view_present_function : NULL;
    if (self->loading != NULL || chart == NULL)
        return;
    /* The graph has no width of its own before it is first shown. */
    chart->width = gtk_widget_get_width(GTK_WIDGET(self->tool));
    tl_flame_zoom_to_focus(chart);
    tl_chart_view_refresh(self->graph);
    show_zoom(self);
}

/* A zoom must not hide what was selected elsewhere. */
static void leave_zoom_for_focus(TlFlameView *self) {
    const TlChart *chart = tl_chart_view_get_chart(self->graph);
    if (chart == NULL)
        return;

    const TlBranch *zoom = tl_flame_get_zoom(chart);
    if (!tl_branch_lies_under(chart->focus.branch, zoom) &&
        !tl_branch_lies_under(zoom, chart->focus.branch))
        zoom_to(self, TL_ROOT_NODE);
}

static void tl_flame_view_accept_search(TlProfileView *view) {
    TlFlameView *self = TL_FLAME_VIEW(view);
    TlChart *chart = tl_chart_view_get_chart(self->graph);

    self->when_loaded = self->loading != NULL ? tl_flame_view_accept_search : NULL;
    if (self->loading != NULL || chart == NULL)
        return;

    const TlMatches *matches = tl_flame_get_matches(chart);
    const TlSelection *now = tl_tool_get_selection(self->tool);
    if (matches == NULL || matches->costliest == TL_NO_ID || now->run != chart->run)
        return;
    tl_tool_publish(self->tool, tl_selection_with_path(now, matches->costliest));
    tl_flame_view_present_function(view);
    gtk_widget_grab_focus(GTK_WIDGET(self->graph));
}

static void make_chart(gpointer data) {
    Job *job = data;
    job->chart = tl_flame_new(job->costs, job->search);
}

static void show_chart(gpointer data, gpointer owner) {
    Job *job = data;
    TlFlameView *self = owner;
    const TlChart *old = tl_chart_view_get_chart(self->graph);

    if (old != NULL && old->run == job->chart->run)
        tl_flame_zoom(job->chart, tl_flame_get_zoom(old)->node);
    show_matches(self, tl_flame_get_matches(job->chart));
    tl_chart_view_set_chart(self->graph, g_steal_pointer(&job->chart));
    show_zoom(self);
    if (self->when_loaded != NULL)
        self->when_loaded(TL_PROFILE_VIEW(self));
}

static void job_free(gpointer data) {
    Job *job = data;

    g_clear_pointer(&job->chart, tl_chart_free);
    tl_costs_unref(job->costs);
    g_free(job->search);
    g_free(job);
}

static void tl_flame_view_show(TlProfileView *view, TlSelection *selection,
                               const TlViewOptions *options) {
    static const TlBackgroundWork work = {make_chart, show_chart, job_free};
    TlFlameView *self = TL_FLAME_VIEW(view);

    tl_chart_view_follow(self->graph);
    leave_zoom_for_focus(self);
    if (self->costs == selection->costs && g_str_equal(self->search, options->search))
        return;

    g_clear_pointer(&self->costs, tl_costs_unref);
    g_free(self->search);
    self->costs = tl_costs_ref(selection->costs);
    self->search = g_strdup(options->search);

    Job *job = g_new(Job, 1);
    *job = (Job){tl_costs_ref(self->costs), g_strdup(self->search)};
    tl_background_start(&self->loading, &work, job, self);
}

static gboolean tl_flame_view_describe_picture(TlProfileView *view, gboolean of_function,
                                               TlPicture *picture) {
    const TlFlameView *self = TL_FLAME_VIEW(view);
    const TlChart *chart = tl_chart_view_get_chart(self->graph);

    if (of_function || chart == NULL || self->loading != NULL)
        return FALSE;
    picture->view = TL_PICTURE_FLAME;
    picture->zoom = tl_flame_get_zoom(chart)->node;
    picture->search = self->search;
    return TRUE;
}

static gboolean tl_flame_view_grab_focus(GtkWidget *widget) {
    return gtk_widget_grab_focus(GTK_WIDGET(TL_FLAME_VIEW(widget)->graph));
}

static void tl_flame_view_dispose(GObject *object) {
    TlFlameView *self = TL_FLAME_VIEW(object);

    tl_background_cancel(&self->loading);
    g_clear_pointer(&self->costs, tl_costs_unref);
    g_clear_pointer(&self->search, g_free);
    G_OBJECT_CLASS(tl_flame_view_parent_class)->dispose(object);
}

static void tl_flame_view_class_init(TlFlameViewClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    TlProfileViewClass *view_class = TL_PROFILE_VIEW_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tl_flame_view_dispose;
    widget_class->grab_focus = tl_flame_view_grab_focus;
    view_class->show = tl_flame_view_show;
    view_class->accept_search = tl_flame_view_accept_search;
    view_class->present_function = tl_flame_view_present_function;
    view_class->describe_picture = tl_flame_view_describe_picture;

    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/flame-view.ui");
    gtk_widget_class_bind_template_child(widget_class, TlFlameView, scroller);
    gtk_widget_class_bind_template_child(widget_class, TlFlameView, zoom_label);
    gtk_widget_class_bind_template_child(widget_class, TlFlameView, matches_label);
    gtk_widget_class_bind_template_child(widget_class, TlFlameView, reset_button);
    gtk_widget_class_install_action(widget_class, "flame.reset", NULL, reset);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "flame.reset", NULL);
}

static void tl_flame_view_init(TlFlameView *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "flame.reset", FALSE);
}

GtkWidget *tl_flame_view_new(TlTool *tool) {
    TlFlameView *self = g_object_new(TL_TYPE_FLAME_VIEW, NULL);

    self->tool = tool;
    self->graph = TL_CHART_VIEW(tl_chart_view_new(tool, _("Flame graph")));
    g_signal_connect_swapped(self->graph, "opened", G_CALLBACK(on_opened), self);
    /* Arrow keys zoom as far as they must. */
    g_signal_connect_swapped(self->graph, "picked", G_CALLBACK(show_zoom), self);
    gtk_scrolled_window_set_child(self->scroller, GTK_WIDGET(self->graph));
    return GTK_WIDGET(self);
}
