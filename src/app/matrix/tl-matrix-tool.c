#include "tl-matrix-tool.h"

#include "tl-background.h"
#include "tl-config.h"
#include "tl-matrix-export.h"
#include "tl-range-chip.h"

#include <glib/gi18n.h>

enum {
    MOST_TYPES_IN_MENU = 100,
    MILLISECONDS_BEFORE_SPINNER = 200
};

typedef struct {
    TlRun *run;
    TlMatrixQuery query;
    TlMatrix *matrix;
} Job;

struct _TlMatrixTool {
    TlTool parent_instance;

    GtkWidget *controls;
    GtkMenuButton *measure_button;
    GtkMenuButton *type_button;
    TlRangeChip *range_chip;
    GtkWidget *spinner;
    GtkWidget *export_button;
    GtkOverlay *overlay;
    AdwStatusPage *notice;

    TlMatrixView *view;
    GSimpleActionGroup *actions;
    GCancellable *summing;
    guint spinner_source;
    TlMatrixQuery query;
    TlMeasure measure;
    TlMatrix *matrix; /* the last that was summed, or NULL */
};

G_DEFINE_FINAL_TYPE(TlMatrixTool, tl_matrix_tool, TL_TYPE_TOOL)

static GSimpleAction *get_action(const TlMatrixTool *self, const char *name) {
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), name));
}

static const TlTrace *get_linked_trace(TlMatrixTool *self) {
    TlRun *run = tl_tool_get_selection(TL_TOOL(self))->run;
    const TlTrace *trace = run != NULL ? tl_run_get_trace(run) : NULL;

    return trace != NULL && trace->facts->counts[TL_KIND_LINK] > 0 ? trace : NULL;
}

static void show_notice(const TlMatrixTool *self, const char *title, const char *description) {
    adw_status_page_set_title(self->notice, title);
    adw_status_page_set_description(self->notice, description);
    gtk_widget_set_visible(GTK_WIDGET(self->notice), TRUE);
    gtk_widget_set_sensitive(self->export_button, FALSE);
    tl_matrix_view_set_chart(self->view, NULL);
}

static void offer_measures(const TlMatrixTool *self, TlMeasure shown) {
    g_autoptr(GMenu) menu = g_menu_new();

    for (TlMeasure measure = 0; measure < TL_N_MEASURES; measure++) {
        g_autofree char *action = g_strconcat("matrix.measure::", tl_measure_get_id(measure), NULL);
        if (measure != TL_MEASURE_BYTES || self->matrix->has_sizes)
            g_menu_append(menu, tl_measure_get_label(measure), action);
    }
    g_simple_action_set_state(get_action(self, "measure"),
                              g_variant_new_string(tl_measure_get_id(shown)));
    gtk_menu_button_set_menu_model(self->measure_button, G_MENU_MODEL(menu));
    gtk_menu_button_set_label(self->measure_button, tl_measure_get_label(shown));
}

static void show_matrix(TlMatrixTool *self) {
    const TlMatrix *matrix = self->matrix;
    const gboolean is_zoomed = matrix->part.count < matrix->n_members;
    const gboolean is_empty = !is_zoomed && matrix->total.sums[TL_MEASURE_COUNT] == 0;

    g_simple_action_set_enabled(get_action(self, "zoom-in"),
                                !is_empty && matrix->part.count > TL_MATRIX_VIEW_FEWEST);
    g_simple_action_set_enabled(get_action(self, "zoom-out"), is_zoomed);
    g_simple_action_set_enabled(get_action(self, "zoom-reset"), is_zoomed);
    if (is_empty) {
        show_notice(self, _("No Links in This Time"), _("Select a longer range, or all time."));
        return;
    }

    TlChart *chart = tl_matrix_chart_new(self->matrix, self->measure);
    offer_measures(self, tl_matrix_chart_get_measure(chart));
    gtk_widget_set_visible(GTK_WIDGET(self->notice), FALSE);
    gtk_widget_set_sensitive(self->export_button, TRUE);
    tl_matrix_view_set_chart(self->view, chart);
}

static void show_spinner(gpointer data) {
    TlMatrixTool *self = data;

    self->spinner_source = 0;
    gtk_widget_set_visible(self->spinner, self->summing != NULL);
}

static void compute_sum(gpointer data) {
    Job *job = data;
    job->matrix = tl_matrix_new(job->run, &job->query, g_cancellable_get_current());
}

static void apply_sum(gpointer data, gpointer owner) {
    Job *job = data;
    TlMatrixTool *self = owner;

    g_clear_handle_id(&self->spinner_source, g_source_remove);
    gtk_widget_hide(self->spinner);
    g_clear_pointer(&self->matrix, tl_matrix_unref);
    self->matrix = g_steal_pointer(&job->matrix);
    show_matrix(self);
}

static void job_free(gpointer data) {
    Job *job = data;

    g_clear_pointer(&job->matrix, tl_matrix_unref);
    g_object_unref(job->run);
    g_free(job);
}

static void start_sum(TlMatrixTool *self) {
    static const TlBackgroundWork work = {compute_sum, apply_sum, job_free};

    /* The bins follow the view's size, which it does not have at first. */
    if (get_linked_trace(self) == NULL || self->query.most_bins == 0)
        return;

    Job *job = g_new(Job, 1);
    *job = (Job){g_object_ref(tl_tool_get_selection(TL_TOOL(self))->run), self->query};
    if (self->spinner_source == 0)
        self->spinner_source = g_timeout_add_once(MILLISECONDS_BEFORE_SPINNER, show_spinner, self);
    tl_background_start(&self->summing, &work, job, self);
}

static void on_resized(TlMatrixTool *self, int width, int height) {
    const TlMatrix *matrix = self->matrix;
    const guint32 before = self->query.most_bins;

    self->query.most_bins = tl_matrix_chart_count_bins(width, height);
    if (self->query.most_bins != before &&
        (matrix == NULL || self->summing != NULL ||
         matrix->bin_size != tl_matrix_choose_bin_size(matrix->part.count, self->query.most_bins)))
        start_sum(self);
}

static void show_part(TlMatrixTool *self, const TlMatrixPart *part) {
    self->query.part = *part;
    start_sum(self);
}

static char *dup_type_label(const TlTrace *trace, guint32 type) {
    return g_utf8_make_valid(type != TL_NO_ID ? tl_trace_get_text(trace, trace->types[type].name)
                                              : _("All Link Types"),
                             -1);
}

static void set_type(TlMatrixTool *self, const TlTrace *trace, guint32 type) {
    g_autofree char *label = dup_type_label(trace, type);

    self->query.filter.type = type;
    self->query.part = (TlMatrixPart){0};
    g_simple_action_set_state(get_action(self, "type"), g_variant_new_uint32(type));
    gtk_menu_button_set_label(self->type_button, label);
}

static void append_type(GMenu *menu, const TlTrace *trace, guint32 type) {
    g_autofree char *name = dup_type_label(trace, type);
    g_autoptr(GString) label = g_string_new(name);

    /* A lone underscore would mark a mnemonic. */
    g_string_replace(label, "_", "__", 0);

    g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target(item, "matrix.type", "u", type);
    g_menu_append_item(menu, item);
}

static void offer_types(TlMatrixTool *self, const TlTrace *trace) {
    g_autoptr(GMenu) menu = g_menu_new();
    guint count = 0;

    append_type(menu, trace, TL_NO_ID);
    for (guint32 type = 0; type < trace->facts->n_types; type++)
        if (tl_traffic_has_type(trace, type) && count++ < MOST_TYPES_IN_MENU)
            append_type(menu, trace, type);
    gtk_menu_button_set_menu_model(self->type_button, G_MENU_MODEL(menu));
    gtk_widget_set_visible(GTK_WIDGET(self->type_button), count > 1);
    set_type(self, trace, TL_NO_ID);
}

static void show_run(TlMatrixTool *self) {
    const TlTrace *trace = get_linked_trace(self);

    tl_background_cancel(&self->summing);
    g_clear_pointer(&self->matrix, tl_matrix_unref);
    tl_matrix_view_set_chart(self->view, NULL);
    gtk_widget_set_visible(self->controls, trace != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->notice), FALSE);
    if (trace != NULL)
        offer_types(self, trace);
    else
        show_notice(self, _("No Links"),
                    _("The matrix adds up a trace’s links, such as messages between ranks. Open a "
                      "trace that has some; SimGrid records them with “smpirun -trace”."));
}

static void tl_matrix_tool_update(TlTool *tool, const TlSelection *selection,
                                  TlSelectedParts changed) {
    TlMatrixTool *self = TL_MATRIX_TOOL(tool);

    if (changed & TL_SELECTED_RUN)
        show_run(self);
    if (changed & TL_SELECTED_RANGE) {
        self->query.filter.range = selection->range;
        tl_range_chip_show(self->range_chip, selection);
        start_sum(self);
    }
    if (changed & TL_SELECTED_LOCATIONS)
        gtk_widget_queue_draw(GTK_WIDGET(self->view));
}

static void change_measure(GSimpleAction *action, GVariant *id, gpointer user_data) {
    TlMatrixTool *self = user_data;

    self->measure = tl_measure_find(g_variant_get_string(id, NULL)) % TL_N_MEASURES;
    if (self->matrix != NULL)
        show_matrix(self);
}

static void change_type(GSimpleAction *action, GVariant *state, gpointer user_data) {
    const TlTrace *trace = get_linked_trace(user_data);
    const guint32 type = g_variant_get_uint32(state);

    if (trace == NULL || (type != TL_NO_ID && !tl_traffic_has_type(trace, type)))
        return;
    set_type(user_data, trace, type);
    start_sum(user_data);
}

static void zoom_in(GSimpleAction *action, GVariant *parameter, gpointer self) {
    tl_matrix_view_zoom(TL_MATRIX_TOOL(self)->view, 0.5);
}

static void zoom_out(GSimpleAction *action, GVariant *parameter, gpointer self) {
    tl_matrix_view_zoom(TL_MATRIX_TOOL(self)->view, 2);
}

static void reset_zoom(GSimpleAction *action, GVariant *parameter, gpointer self) {
    show_part(self, &(TlMatrixPart){0});
}

static void export_matrix(GSimpleAction *action, GVariant *extension, gpointer self) {
    tl_matrix_export(TL_MATRIX_TOOL(self)->view, g_variant_get_string(extension, NULL));
}

static GtkWidget *tl_matrix_tool_get_default_focus(PanelWidget *widget) {
    return GTK_WIDGET(TL_MATRIX_TOOL(widget)->view);
}

static void tl_matrix_tool_dispose(GObject *object) {
    TlMatrixTool *self = TL_MATRIX_TOOL(object);

    tl_background_cancel(&self->summing);
    g_clear_pointer(&self->matrix, tl_matrix_unref);
    g_clear_handle_id(&self->spinner_source, g_source_remove);
    g_clear_object(&self->actions);
    G_OBJECT_CLASS(tl_matrix_tool_parent_class)->dispose(object);
}

static void tl_matrix_tool_class_init(TlMatrixToolClass *klass) {
    static const struct {
        guint key;
        const char *action;
    } keys[] = {
        {GDK_KEY_plus, "matrix.zoom-in"},         {GDK_KEY_equal, "matrix.zoom-in"},
        {GDK_KEY_KP_Add, "matrix.zoom-in"},       {GDK_KEY_minus, "matrix.zoom-out"},
        {GDK_KEY_KP_Subtract, "matrix.zoom-out"}, {GDK_KEY_Escape, "matrix.zoom-reset"},
    };
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tl_matrix_tool_dispose;
    PANEL_WIDGET_CLASS(klass)->get_default_focus = tl_matrix_tool_get_default_focus;
    TL_TOOL_CLASS(klass)->update = tl_matrix_tool_update;

    g_type_ensure(TL_TYPE_RANGE_CHIP);
    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/matrix-tool.ui");
    gtk_widget_class_bind_template_child(widget_class, TlMatrixTool, controls);
    gtk_widget_class_bind_template_child(widget_class, TlMatrixTool, measure_button);
    gtk_widget_class_bind_template_child(widget_class, TlMatrixTool, type_button);
    gtk_widget_class_bind_template_child(widget_class, TlMatrixTool, range_chip);
    gtk_widget_class_bind_template_child(widget_class, TlMatrixTool, spinner);
    gtk_widget_class_bind_template_child(widget_class, TlMatrixTool, export_button);
    gtk_widget_class_bind_template_child(widget_class, TlMatrixTool, overlay);
    gtk_widget_class_bind_template_child(widget_class, TlMatrixTool, notice);
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        gtk_widget_class_add_binding_action(widget_class, keys[i].key, 0, keys[i].action, NULL);
}

static void tl_matrix_tool_init(TlMatrixTool *self) {
    static const GActionEntry entries[] = {
        {"measure", NULL, "s", "'links'", change_measure},
        {"type", NULL, "u", "uint32 0", change_type},
        {"zoom-in", zoom_in},
        {"zoom-out", zoom_out},
        {"zoom-reset", reset_zoom},
        {"export", export_matrix, "s"},
    };

    gtk_widget_init_template(GTK_WIDGET(self));
    self->actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, G_N_ELEMENTS(entries),
                                    self);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "matrix", G_ACTION_GROUP(self->actions));

    self->view = tl_matrix_view_new(TL_TOOL(self));
    g_signal_connect_swapped(self->view, "resize", G_CALLBACK(on_resized), self);
    g_signal_connect_swapped(self->view, "moved", G_CALLBACK(show_part), self);
    gtk_overlay_set_child(self->overlay, GTK_WIDGET(self->view));
}

GtkWidget *tl_matrix_tool_new(TlBus *bus) {
    return g_object_new(TL_TYPE_MATRIX_TOOL, "bus", bus, NULL);
}
