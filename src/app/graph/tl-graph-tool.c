#include "tl-graph-tool-private.h"

#include "tl-background.h"
#include "tl-config.h"
#include "tl-graph-overview.h"
#include "tl-graph-trail.h"
#include "tl-graph-words.h"

#include <glib/gi18n.h>

enum {
    MILLISECONDS_BEFORE_SPINNER = 200,
    PAGE_MARGINS = 32,
    PAGE_STEP = 40,
    NARROWEST_PAGE = 400
};

typedef struct {
    TlGraphPlan plan;
    TlSymbolId wanted;
    TlTypesetter *typesetter;
    TlDiagramOptions options;
    TlDiagram *diagram;
    GError *error;
} Job;

G_DEFINE_FINAL_TYPE(TlGraphTool, tl_graph_tool, TL_TYPE_TOOL)

static gboolean is_of_classes(const TlGraphTool *self) {
    return self->plan.query.kind == TL_GRAPH_CLASSES;
}

static void show_notice(const TlGraphTool *self, const char *title, const char *description) {
    g_autofree char *markup = g_markup_escape_text(description, -1);

    adw_status_page_set_title(self->notice, title);
    adw_status_page_set_description(self->notice, markup);
}

static void explain_emptiness(const TlGraphTool *self) {
    const TlGraphQuery *query = &self->plan.query;

    if (!is_of_classes(self))
        show_notice(self, _("No Calls"),
                    _("Calls come from a project’s C and C++ source once it is indexed, and from "
                      "a run. For Fortran, build the project."));
    else if (query->filter != NULL && *query->filter != '\0')
        show_notice(self, _("No Matching Classes"), _("Try fewer or shorter words."));
    else if (tl_index_is_empty(tl_code_get_index(query->code)))
        show_notice(self, _("No Classes"),
                    _("Classes come from a project’s C++ source, once it is indexed."));
    else
        show_notice(self, _("No Classes"), _("The project defines no class, struct or union."));
}

static void show_diagram(TlGraphTool *self, TlDiagram *diagram) {
    g_autofree char *summary = diagram != NULL ? tl_graph_summarise(diagram->graph) : NULL;

    gtk_widget_set_visible(GTK_WIDGET(self->notice), diagram == NULL);
    gtk_label_set_text(self->summary, summary != NULL ? summary : "");
    tl_graph_key_set_diagram(self->key, diagram);
    tl_graph_view_set_diagram(self->view, diagram, self->starts_afresh);
    if (self->wanted != 0)
        tl_graph_view_reveal_selected(self->view);
    if (diagram != NULL)
        self->wanted = 0;
    self->starts_afresh = FALSE;
    tl_graph_tool_sync_controls(self);
}

static void compute_job(gpointer data) {
    Job *job = data;
    g_autoptr(TlGraph) graph = tl_graph_plan_build(&job->plan, job->wanted);

    if (graph->n_nodes > 0 && !g_cancellable_is_cancelled(g_cancellable_get_current()))
        job->diagram = tl_diagram_new(graph, job->typesetter, job->options,
                                      g_cancellable_get_current(), &job->error);
}

static void apply_job(gpointer data, gpointer owner) {
    const Job *job = data;
    TlGraphTool *self = owner;

    self->starts_afresh |= job->plan.query.root != self->plan.query.root;
    tl_graph_plan_clear(&self->plan);
    self->plan = tl_graph_plan_copy(&job->plan);
    g_clear_handle_id(&self->spinner_source, g_source_remove);
    gtk_widget_set_visible(self->spinner, FALSE);
    if (job->error != NULL)
        show_notice(self, _("Cannot Draw the Graph"), job->error->message);
    else if (job->diagram == NULL)
        explain_emptiness(self);
    show_diagram(self, job->diagram);
}

static void job_free(gpointer data) {
    Job *job = data;

    tl_graph_plan_clear(&job->plan);
    tl_typesetter_unref(job->typesetter);
    g_clear_pointer(&job->diagram, tl_diagram_unref);
    g_clear_error(&job->error);
    g_free(job);
}

static void show_spinner(gpointer data) {
    TlGraphTool *self = data;

    self->spinner_source = 0;
    gtk_widget_set_visible(self->spinner, TRUE);
}

void tl_graph_tool_rebuild(TlGraphTool *self, TlRebuild how) {
    static const TlBackgroundWork work = {compute_job, apply_job, job_free};

    if (self->plan.query.code == NULL)
        return;
    if (how & TL_REBUILD_SOURCE)
        g_clear_pointer(&self->plan.source, tl_graph_source_unref);
    self->starts_afresh |= (how & TL_REBUILD_AFRESH) != 0;
    if (self->typesetter == NULL)
        self->typesetter = tl_typesetter_new(pango_font_description_get_family(
            pango_context_get_font_description(gtk_widget_get_pango_context(GTK_WIDGET(self)))));

    Job *job = g_new(Job, 1);
    *job = (Job){tl_graph_plan_copy(&self->plan), self->wanted, tl_typesetter_ref(self->typesetter),
                 self->options};
    if (self->spinner_source == 0)
        self->spinner_source = g_timeout_add_once(MILLISECONDS_BEFORE_SPINNER, show_spinner, self);
    tl_background_start(&self->building, &work, job, self);
}

/* What stands for the selected symbol in this graph: a member's class, for one. */
static TlSymbolId find_subject(const TlGraphTool *self, const TlSelection *selection) {
    const TlSymbol *symbol = tl_selection_get_symbol(selection);

    if (!is_of_classes(self))
        return symbol != NULL && tl_symbol_is_callable(symbol) ? symbol->id : 0;
    while (symbol != NULL && symbol->kind != TL_SYMBOL_CLASS)
        symbol = tl_symbol_is_callable(symbol)
                     ? tl_code_get_class_of(selection->code, symbol)
                     : tl_code_get_symbol(selection->code, symbol->parent);
    return symbol != NULL ? symbol->id : 0;
}

/* TRUE if that needs another diagram. */
static gboolean show_subject(TlGraphTool *self, gboolean is_diagram_stale) {
    const TlSymbolId subject = find_subject(self, tl_tool_get_selection(TL_TOOL(self)));
    const gboolean was_looking = self->wanted != 0;

    self->is_repeated = FALSE;
    self->wanted = 0;
    tl_graph_view_set_selected(self->view, subject);
    if (subject != 0 && !tl_graph_view_is_publishing(self->view) &&
        (!tl_graph_view_reveal_selected(self->view) || is_diagram_stale || self->building != NULL))
        self->wanted = subject;
    return self->wanted != 0 || was_looking;
}

static void tl_graph_tool_update(TlTool *tool, const TlSelection *selection,
                                 TlSelectedParts changed) {
    TlGraphTool *self = TL_GRAPH_TOOL(tool);
    TlGraphQuery *query = &self->plan.query;
    const gboolean has_new_data = (changed & (TL_SELECTED_COSTS | TL_SELECTED_CODE)) != 0;
    const gboolean is_looking = (changed & TL_SELECTED_SYMBOL) && show_subject(self, has_new_data);

    if (changed & TL_SELECTED_COLOURS)
        tl_graph_view_recolour(self->view);
    if (changed & TL_SELECTED_RANGE)
        tl_range_chip_show(self->range_chip, selection);
    if (has_new_data) {
        TlGraphQuery earlier = *query;

        query->code = selection->code;
        query->costs = selection->costs;
        *query = tl_graph_query_copy(query);
        tl_graph_query_clear(&earlier);
        tl_graph_view_set_selected(self->view, find_subject(self, selection));
    }
    if (has_new_data || is_looking)
        tl_graph_tool_rebuild(self, has_new_data ? TL_REBUILD_SOURCE : TL_REBUILD_KEEPING);
}

static void on_repeated(TlGraphTool *self) {
    self->is_repeated = !tl_tool_get_pinned(TL_TOOL(self));
    if (self->is_repeated && gtk_widget_get_mapped(GTK_WIDGET(self)) && show_subject(self, FALSE))
        tl_graph_tool_rebuild(self, TL_REBUILD_KEEPING);
}

static void tl_graph_tool_map(GtkWidget *widget) {
    TlGraphTool *self = TL_GRAPH_TOOL(widget);

    GTK_WIDGET_CLASS(tl_graph_tool_parent_class)->map(widget);
    if (self->is_repeated)
        on_repeated(self);
}

static void on_fold(TlGraphTool *self, guint node, gboolean is_unfolded) {
    tl_graph_set_unfolded(tl_graph_view_get_scene(self->view)->diagram->graph, node, is_unfolded,
                          self->plan.folds);
    self->wanted = 0;
    tl_graph_tool_rebuild(self, TL_REBUILD_KEEPING);
}

static void on_resized(TlGraphTool *self, int width) {
    const int page_width = MAX((width - PAGE_MARGINS) / PAGE_STEP * PAGE_STEP, NARROWEST_PAGE);

    if (!is_of_classes(self) || page_width == self->options.page_width)
        return;
    self->options.page_width = page_width;
    tl_graph_tool_rebuild(self, TL_REBUILD_KEEPING);
}

static void on_filter_changed(TlGraphTool *self) {
    TlGraphQuery *query = &self->plan.query;

    g_free(query->filter);
    query->filter = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->filter_entry))));
    query->kept = self->wanted = 0;
    tl_folds_free(self->plan.folds);
    self->plan.folds = tl_folds_new(TL_LEVEL_USUAL);
    tl_graph_tool_rebuild(self, TL_REBUILD_SOURCE | TL_REBUILD_AFRESH);
}

static void on_filter_stopped(TlGraphTool *self) {
    gtk_editable_set_text(GTK_EDITABLE(self->filter_entry), "");
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

static GtkWidget *tl_graph_tool_get_default_focus(PanelWidget *widget) {
    return GTK_WIDGET(TL_GRAPH_TOOL(widget)->view);
}

static void tl_graph_tool_dispose(GObject *object) {
    TlGraphTool *self = TL_GRAPH_TOOL(object);

    tl_background_cancel(&self->building);
    g_clear_handle_id(&self->spinner_source, g_source_remove);
    tl_graph_plan_clear(&self->plan);
    g_clear_pointer(&self->typesetter, tl_typesetter_unref);
    g_clear_object(&self->actions);
    G_OBJECT_CLASS(tl_graph_tool_parent_class)->dispose(object);
}

static void tl_graph_tool_class_init(TlGraphToolClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tl_graph_tool_dispose;
    widget_class->map = tl_graph_tool_map;
    PANEL_WIDGET_CLASS(klass)->get_default_focus = tl_graph_tool_get_default_focus;
    TL_TOOL_CLASS(klass)->update = tl_graph_tool_update;

    g_type_ensure(TL_TYPE_GRAPH_KEY);
    g_type_ensure(TL_TYPE_RANGE_CHIP);
    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/graph-tool.ui");
    gtk_widget_class_bind_template_child(widget_class, TlGraphTool, call_controls);
    gtk_widget_class_bind_template_child(widget_class, TlGraphTool, root_button);
    gtk_widget_class_bind_template_child(widget_class, TlGraphTool, root_label);
    gtk_widget_class_bind_template_child(widget_class, TlGraphTool, way_button);
    gtk_widget_class_bind_template_child(widget_class, TlGraphTool, options_button);
    gtk_widget_class_bind_template_child(widget_class, TlGraphTool, class_options);
    gtk_widget_class_bind_template_child(widget_class, TlGraphTool, filter_entry);
    gtk_widget_class_bind_template_child(widget_class, TlGraphTool, trail_bin);
    gtk_widget_class_bind_template_child(widget_class, TlGraphTool, overlay);
    gtk_widget_class_bind_template_child(widget_class, TlGraphTool, notice);
    gtk_widget_class_bind_template_child(widget_class, TlGraphTool, overview_bin);
    gtk_widget_class_bind_template_child(widget_class, TlGraphTool, key);
    gtk_widget_class_bind_template_child(widget_class, TlGraphTool, summary);
    gtk_widget_class_bind_template_child(widget_class, TlGraphTool, range_chip);
    gtk_widget_class_bind_template_child(widget_class, TlGraphTool, spinner);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_f, GDK_CONTROL_MASK, "graph.filter",
                                        NULL);
}

static void tl_graph_tool_init(TlGraphTool *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->plan = (TlGraphPlan){.query.libraries = TL_LIBRARIES_NOTABLE,
                               .folds = tl_folds_new(TL_LEVEL_USUAL)};
    self->options.page_width = NARROWEST_PAGE;
}

static void become_classes(TlGraphTool *self) {
    self->plan.form = TL_FORM_COMPACT;
    panel_widget_set_title(PANEL_WIDGET(self), _("Classes"));
    panel_widget_set_icon_name(PANEL_WIDGET(self), "tl-classes-symbolic");
    gtk_menu_button_set_menu_model(self->options_button, self->class_options);
    gtk_widget_set_visible(self->call_controls, FALSE);
    gtk_widget_set_visible(self->filter_entry, TRUE);
    g_signal_connect_swapped(self->filter_entry, "search-changed", G_CALLBACK(on_filter_changed),
                             self);
    g_signal_connect_swapped(self->filter_entry, "stop-search", G_CALLBACK(on_filter_stopped),
                             self);
    g_signal_connect_swapped(self->filter_entry, "activate", G_CALLBACK(gtk_widget_grab_focus),
                             self->view);
}

GtkWidget *tl_graph_tool_new(TlBus *bus, TlGraphKind kind) {
    TlGraphTool *self = g_object_new(TL_TYPE_GRAPH_TOOL, "bus", bus, NULL);

    self->plan.query.kind = kind;
    self->view = tl_graph_view_new(TL_TOOL(self), kind);
    gtk_overlay_set_child(self->overlay, GTK_WIDGET(self->view));
    adw_bin_set_child(self->overview_bin, tl_graph_overview_new(self->view));
    if (kind == TL_GRAPH_CLASSES)
        become_classes(self);
    else
        adw_bin_set_child(self->trail_bin, tl_graph_trail_new(self->view));
    tl_graph_tool_add_actions(self);
    g_signal_connect_swapped(self->view, "fold", G_CALLBACK(on_fold), self);
    g_signal_connect_swapped(self->view, "resize", G_CALLBACK(on_resized), self);
    g_signal_connect_object(bus, "repeated", G_CALLBACK(on_repeated), self, G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
