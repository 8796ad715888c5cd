#include "tl-profile-tool-private.h"

#include "tl-background.h"
#include "tl-callers-view.h"
#include "tl-config.h"
#include "tl-cost-list.h"
#include "tl-flame-view.h"

#include <glib/gi18n.h>

/* Up to this many bars have a readable row each in a pane of usual height. */
enum {
    MOST_BARS_THAT_FIT = 12
};

G_DEFINE_FINAL_TYPE(TlProfileTool, tl_profile_tool, TL_TYPE_TOOL)

TlProfileView *tl_profile_tool_get_view(TlProfileTool *self) {
    return TL_PROFILE_VIEW(gtk_stack_get_visible_child(self->views));
}

static gboolean is_chosen(TlProfileTool *self, const char *action, const char *choice) {
    return g_str_equal(tl_profile_tool_get_choice(self, action), choice);
}

static TlViewOptions read_options(TlProfileTool *self, TlRun *run) {
    TlViewOptions options = {
        .search = gtk_editable_get_text(self->function_search),
        .is_bottom_up = is_chosen(self, "direction", "bottom-up"),
        .as_shares = tl_profile_tool_get_flag(self, "shares"),
        .unit = is_chosen(self, "unit", "thread") ? TL_BARS_THREADS : tl_bar_unit_choose(run),
        .is_unfolded = tl_profile_tool_get_flag(self, "unfold"),
    };

    tl_grouping_from_id(tl_profile_tool_get_choice(self, "grouping"), &options.grouping);
    return options;
}

/* Setting a label, even the same one, makes the button build itself anew. */
static void show_chooser(GtkMenuButton *button, gboolean is_visible, const char *label) {
    gtk_widget_set_visible(GTK_WIDGET(button), is_visible);
    if (g_strcmp0(gtk_menu_button_get_label(button), label) != 0)
        gtk_menu_button_set_label(button, label);
}

static void show_controls(TlProfileTool *self, const TlCosts *costs, const TlViewOptions *options) {
    static const char *const groupings[] = {
        [TL_GROUP_FUNCTION] = N_("By Function"),   [TL_GROUP_CLASS] = N_("By Class"),
        [TL_GROUP_NAMESPACE] = N_("By Namespace"), [TL_GROUP_FILE] = N_("By File"),
        [TL_GROUP_MODULE] = N_("By Module"),
    };
    const gboolean is_overview = is_chosen(self, "view", "overview");
    const guint32 n_threads = tl_run_get_n_locations(costs->run);
    const guint32 n_processes = tl_run_get_n_processes(costs->run);
    const gboolean by_process = options->unit == TL_BARS_PROCESSES;
    const gboolean is_crowded = (by_process ? n_processes : n_threads) > MOST_BARS_THAT_FIT;
    const char *thread_unit = by_process ? _("Processes") : _("Threads");
    const char *container_unit = by_process ? _("Parents") : _("Containers");
    g_autofree char *locations = tl_overview_dup_locations_label(costs);

    tl_profile_tool_set_choice(self, "metric", costs->metric->id);
    show_chooser(self->metric_button, TRUE, tl_metric_get_label(costs->metric));
    show_chooser(self->grouping_button, is_chosen(self, "view", "table"),
                 _(groupings[options->grouping]));
    show_chooser(self->direction_button, is_chosen(self, "view", "tree"),
                 options->is_bottom_up ? _("Bottom Up") : _("Top Down"));
    show_chooser(self->unit_button, is_overview && n_processes > 1 && n_threads > n_processes,
                 tl_run_get_trace(costs->run) != NULL ? container_unit : thread_unit);
    gtk_widget_set_visible(self->unfold_button,
                           is_overview && (is_crowded || options->is_unfolded));
    gtk_widget_set_visible(self->shares_button, !is_overview && !is_chosen(self, "view", "flame"));
    gtk_widget_set_visible(GTK_WIDGET(self->function_search), !is_overview);
    gtk_widget_set_visible(GTK_WIDGET(self->location_search), is_overview && is_crowded);
    gtk_widget_set_visible(self->chip, locations != NULL);
    gtk_label_set_text(self->chip_label, locations != NULL ? locations : "");
}

static void explain_emptiness(const TlProfileTool *self, TlRun *run, gboolean lacks_paths) {
    const char *title = _("Nothing Was Measured");
    const char *reason =
        _("This metric has no cost on the selected threads. A program that ends within a few "
          "milliseconds gives no samples: give it more work, and run it again.");

    if (lacks_paths) {
        title = _("Call Paths Are Not Known");
        reason = _("States nest in too many different ways here to keep each path. The Table and "
                   "the Overview are exact.");
    } else if (tl_run_get_trace(run) != NULL) {
        title = _("No States Here");
        reason = _("The selected containers have no state in the selected time.");
    }
    adw_status_page_set_title(self->empty, title);
    adw_status_page_set_description(self->empty, reason);
}

void tl_profile_tool_refresh(TlProfileTool *self) {
    TlSelection *selection = tl_tool_get_selection(TL_TOOL(self));

    gtk_stack_set_visible_child_name(self->views, tl_profile_tool_get_choice(self, "view"));
    if (selection->costs == NULL)
        return;

    const TlViewOptions options = read_options(self, selection->run);
    const gboolean is_overview = is_chosen(self, "view", "overview");
    const gboolean is_whole =
        selection->costs->locations.count == tl_run_get_n_locations(selection->run);
    /* An idle thread must not hide the bars from which another can be picked. */
    const gboolean lacks_costs = selection->flat->n_rows == 0 && (is_whole || !is_overview);
    const gboolean lacks_paths =
        !is_overview && !is_chosen(self, "view", "table") && !tl_costs_has_paths(selection->costs);
    const gboolean is_empty = lacks_costs || lacks_paths;

    explain_emptiness(self, selection->run, lacks_paths);
    tl_range_chip_show(self->range_chip, selection);
    show_controls(self, selection->costs, &options);
    gtk_stack_set_visible_child_name(self->contents, is_empty ? "empty" : "views");
    gtk_widget_set_sensitive(GTK_WIDGET(self->export_button), !is_empty);
    if (!is_empty)
        tl_profile_view_show(tl_profile_tool_get_view(self), selection, &options);
}

static void offer_metrics(const TlProfileTool *self, const TlProfile *profile) {
    g_autoptr(GMenu) menu = g_menu_new();

    for (guint m = 0; m < profile->n_metrics; m++) {
        g_autoptr(GMenuItem) item =
            g_menu_item_new(tl_metric_get_label(&profile->metrics[m]), NULL);
        g_menu_item_set_action_and_target(item, "profile.metric", "s", profile->metrics[m].id);
        g_menu_append_item(menu, item);
    }
    gtk_menu_button_set_menu_model(self->metric_button, G_MENU_MODEL(menu));
}

static void name_locations(const TlProfileTool *self, gboolean is_trace) {
    const char *show_all = is_trace ? _("Show All Containers") : _("Show All Threads");

    gtk_menu_button_set_menu_model(self->unit_button,
                                   is_trace ? self->trace_unit_menu : self->unit_menu);
    gtk_widget_set_tooltip_text(self->chip, show_all);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->chip), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   show_all, -1);
    g_object_set(self->location_search, "placeholder-text",
                 is_trace ? _("Go to container") : _("Go to rank or thread"), NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->location_search),
                                   GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   is_trace ? _("Go to Container") : _("Go to Rank or Thread"), -1);
}

static void show_run(const TlProfileTool *self, const TlSelection *selection) {
    TlRun *run = selection->run;
    const gboolean is_trace = run != NULL && tl_run_get_trace(run) != NULL;
    /* A trace's problems have a tool of their own. */
    const gboolean is_recording = run != NULL && !is_trace;

    gtk_stack_set_visible_child_name(self->pages,
                                     selection->costs != NULL ? "profile" : "no-profile");
    adw_status_page_set_title(self->no_profile,
                              run != NULL ? _("This Run Has No Profile") : _("No Profile Yet"));
    adw_status_page_set_description(
        self->no_profile, is_trace
                              ? _("A profile adds up states, and this trace has none. Have its "
                                  "producer record them; SimGrid does with “smpirun -trace”.")
                              : _("Run the program to see where its time goes."));
    /* Below a timeline there is room for the words alone. */
    adw_status_page_set_icon_name(self->no_profile, is_trace ? NULL : "tl-profile-symbolic");
    gtk_widget_set_visible(self->run_button, !is_trace);
    gtk_widget_set_visible(self->banner, is_recording && tl_run_is_incomplete(run));
    gtk_widget_set_visible(self->problems_button, is_recording && !tl_run_is_incomplete(run) &&
                                                      *tl_run_get_problems(run) != NULL);
    name_locations(self, is_trace);
    if (selection->costs != NULL)
        offer_metrics(self, selection->costs->profile);
}

static void tl_profile_tool_update(TlTool *tool, const TlSelection *selection,
                                   TlSelectedParts changed) {
    TlProfileTool *self = TL_PROFILE_TOOL(tool);

    if (changed & TL_SELECTED_RUN)
        show_run(self, selection);
    if (changed & ~TL_SELECTED_SOURCE)
        tl_profile_tool_refresh(self);
}

static void accept_search(TlProfileTool *self) {
    TlProfileView *view = tl_profile_tool_get_view(self);

    /* The field reports its changes only after a pause. */
    tl_profile_tool_refresh(self);
    if (gtk_widget_get_mapped(GTK_WIDGET(view)))
        TL_PROFILE_VIEW_GET_CLASS(view)->accept_search(view);
}

static void stop_search(TlProfileTool *self, GtkEditable *field) {
    gtk_editable_set_text(field, "");
    gtk_widget_grab_focus(GTK_WIDGET(tl_profile_tool_get_view(self)));
}

static void find_location(TlProfileTool *self) {
    const char *text = gtk_editable_get_text(self->location_search);

    if (*text == '\0' || tl_overview_select_bar(self->overview, text))
        gtk_widget_remove_css_class(GTK_WIDGET(self->location_search), "error");
    else
        gtk_widget_add_css_class(GTK_WIDGET(self->location_search), "error");
}

static GtkWidget *tl_profile_tool_get_default_focus(PanelWidget *widget) {
    GtkWidget *view = GTK_WIDGET(tl_profile_tool_get_view(TL_PROFILE_TOOL(widget)));
    return gtk_widget_get_mapped(view) ? view : NULL;
}

static void tl_profile_tool_dispose(GObject *object) {
    TlProfileTool *self = TL_PROFILE_TOOL(object);

    tl_background_cancel(&self->summing);
    g_clear_object(&self->actions);
    G_OBJECT_CLASS(tl_profile_tool_parent_class)->dispose(object);
}

static void tl_profile_tool_class_init(TlProfileToolClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tl_profile_tool_dispose;
    PANEL_WIDGET_CLASS(klass)->get_default_focus = tl_profile_tool_get_default_focus;
    TL_TOOL_CLASS(klass)->update = tl_profile_tool_update;

    g_type_ensure(TL_TYPE_RANGE_CHIP);
    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/profile-tool.ui");
    gtk_widget_class_bind_template_child(widget_class, TlProfileTool, pages);
    gtk_widget_class_bind_template_child(widget_class, TlProfileTool, contents);
    gtk_widget_class_bind_template_child(widget_class, TlProfileTool, views);
    gtk_widget_class_bind_template_child(widget_class, TlProfileTool, no_profile);
    gtk_widget_class_bind_template_child(widget_class, TlProfileTool, empty);
    gtk_widget_class_bind_template_child(widget_class, TlProfileTool, run_button);
    gtk_widget_class_bind_template_child(widget_class, TlProfileTool, range_chip);
    gtk_widget_class_bind_template_child(widget_class, TlProfileTool, banner);
    gtk_widget_class_bind_template_child(widget_class, TlProfileTool, problems_button);
    gtk_widget_class_bind_template_child(widget_class, TlProfileTool, export_button);
    gtk_widget_class_bind_template_child(widget_class, TlProfileTool, metric_button);
    gtk_widget_class_bind_template_child(widget_class, TlProfileTool, grouping_button);
    gtk_widget_class_bind_template_child(widget_class, TlProfileTool, direction_button);
    gtk_widget_class_bind_template_child(widget_class, TlProfileTool, unit_button);
    gtk_widget_class_bind_template_child(widget_class, TlProfileTool, unit_menu);
    gtk_widget_class_bind_template_child(widget_class, TlProfileTool, trace_unit_menu);
    gtk_widget_class_bind_template_child(widget_class, TlProfileTool, unfold_button);
    gtk_widget_class_bind_template_child(widget_class, TlProfileTool, shares_button);
    gtk_widget_class_bind_template_child(widget_class, TlProfileTool, chip);
    gtk_widget_class_bind_template_child(widget_class, TlProfileTool, chip_label);
    gtk_widget_class_bind_template_child(widget_class, TlProfileTool, function_search);
    gtk_widget_class_bind_template_child(widget_class, TlProfileTool, location_search);
    gtk_widget_class_bind_template_callback(widget_class, tl_profile_tool_refresh);
    gtk_widget_class_bind_template_callback(widget_class, accept_search);
    gtk_widget_class_bind_template_callback(widget_class, stop_search);
    gtk_widget_class_bind_template_callback(widget_class, find_location);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_f, GDK_CONTROL_MASK, "profile.search",
                                        NULL);
}

static void tl_profile_tool_init(TlProfileTool *self) {
    TlTool *tool = TL_TOOL(self);

    gtk_widget_init_template(GTK_WIDGET(self));
    self->overview = TL_OVERVIEW(tl_overview_new(tool));
    gtk_stack_add_named(self->views, tl_cost_list_new(tool, TL_LIST_TABLE), "table");
    gtk_stack_add_named(self->views, GTK_WIDGET(self->overview), "overview");
    gtk_stack_add_named(self->views, tl_cost_list_new(tool, TL_LIST_CALL_TREE), "tree");
    gtk_stack_add_named(self->views, tl_flame_view_new(tool), "flame");
    gtk_stack_add_named(self->views, tl_callers_view_new(tool), "callers");
    tl_profile_tool_add_actions(self);
}

GtkWidget *tl_profile_tool_new(TlBus *bus) {
    return g_object_new(TL_TYPE_PROFILE_TOOL, "bus", bus, NULL);
}
