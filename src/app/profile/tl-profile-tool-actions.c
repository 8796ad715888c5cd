#include "tl-profile-tool-private.h"

#include "tl-background.h"
#include "tl-dialogs.h"
#include "tl-export.h"

#include <glib/gi18n.h>

/* Sums the profile anew, for another metric or for all locations. */
typedef struct {
    TlSelection *from;
    const char *metric; /* an interned id; NULL to select all locations */
    TlSelection *result;
} Sum;

static GAction *find_action(TlProfileTool *self, const char *name) {
    return g_action_map_lookup_action(G_ACTION_MAP(self->actions), name);
}

const char *tl_profile_tool_get_choice(TlProfileTool *self, const char *action) {
    g_autoptr(GVariant) state = g_action_get_state(find_action(self, action));
    return g_intern_string(g_variant_get_string(state, NULL));
}

gboolean tl_profile_tool_get_flag(TlProfileTool *self, const char *action) {
    g_autoptr(GVariant) state = g_action_get_state(find_action(self, action));
    return g_variant_get_boolean(state);
}

void tl_profile_tool_set_choice(TlProfileTool *self, const char *action, const char *choice) {
    g_simple_action_set_state(G_SIMPLE_ACTION(find_action(self, action)),
                              g_variant_new_string(choice));
}

static void change_option(GSimpleAction *action, GVariant *state, gpointer user_data) {
    g_simple_action_set_state(action, state);
    tl_profile_tool_refresh(user_data);
}

static void go_to(GSimpleAction *action, GVariant *name, gpointer user_data) {
    TlProfileTool *self = user_data;

    g_action_change_state(find_action(self, "view"), name);

    TlProfileView *view = tl_profile_tool_get_view(self);
    if (TL_PROFILE_VIEW_GET_CLASS(view)->present_function != NULL)
        TL_PROFILE_VIEW_GET_CLASS(view)->present_function(view);
    gtk_widget_grab_focus(GTK_WIDGET(view));
}

static void start_sum(TlProfileTool *self, const char *metric);

static void compute_sum(gpointer data) {
    Sum *sum = data;

    sum->result =
        sum->metric != NULL
            ? tl_selection_with_metric(
                  sum->from, tl_profile_find_metric(sum->from->costs->profile, sum->metric))
            : tl_selection_with_locations(sum->from, tl_location_range_all(sum->from->run));
}

static void publish_sum(gpointer data, gpointer owner) {
    Sum *sum = data;
    const TlSelection *now = tl_tool_get_selection(owner);

    if (now == sum->from)
        tl_tool_publish(owner, g_steal_pointer(&sum->result));
    else if (now->run == sum->from->run)
        start_sum(owner, sum->metric);
}

static void sum_free(gpointer data) {
    Sum *sum = data;

    g_clear_pointer(&sum->result, tl_selection_unref);
    tl_selection_unref(sum->from);
    g_free(sum);
}

static void start_sum(TlProfileTool *self, const char *metric) {
    static const TlBackgroundWork work = {compute_sum, publish_sum, sum_free};
    Sum *sum = g_new(Sum, 1);

    *sum = (Sum){tl_selection_ref(tl_tool_get_selection(TL_TOOL(self))), metric};
    tl_background_start(&self->summing, &work, sum, self);
}

static void change_metric(GSimpleAction *action, GVariant *id, gpointer user_data) {
    const TlCosts *costs = tl_tool_get_selection(user_data)->costs;
    const TlMetric *metric =
        costs != NULL ? tl_profile_find_metric(costs->profile, g_variant_get_string(id, NULL))
                      : NULL;

    if (metric != NULL)
        start_sum(user_data, g_intern_string(metric->id));
}

static void select_all_locations(GSimpleAction *action, GVariant *parameter, gpointer user_data) {
    TlProfileTool *self = user_data;

    gtk_editable_set_text(self->location_search, "");
    if (tl_tool_get_selection(user_data)->costs != NULL)
        start_sum(self, NULL);
}

static void show_problems(GSimpleAction *action, GVariant *parameter, gpointer user_data) {
    TlRun *run = tl_tool_get_selection(user_data)->run;
    if (run == NULL)
        return;

    g_autofree char *text = g_strjoinv("\n\n", (char **)tl_run_get_problems(run));
    tl_dialog_show_error(user_data, _("Problems with This Run"),
                         *text != '\0' ? text : _("The run does not say why it is incomplete."));
}

static void focus_search(GSimpleAction *action, GVariant *parameter, gpointer user_data) {
    const TlProfileTool *self = user_data;
    GtkWidget *functions = GTK_WIDGET(self->function_search);

    gtk_widget_grab_focus(gtk_widget_get_visible(functions) ? functions
                                                            : GTK_WIDGET(self->location_search));
}

static void export_table(GSimpleAction *action, GVariant *parameter, gpointer user_data) {
    tl_export_table(tl_profile_tool_get_view(user_data));
}

static void export_picture(GSimpleAction *action, GVariant *extension, gpointer user_data) {
    tl_export_picture(tl_profile_tool_get_view(user_data), FALSE,
                      g_variant_get_string(extension, NULL));
}

static void export_function(GSimpleAction *action, GVariant *parameter, gpointer user_data) {
    tl_export_picture(tl_profile_tool_get_view(user_data), TRUE, "png");
}

static void offer_exports(GtkMenuButton *button, gpointer user_data) {
    TlProfileTool *self = user_data;
    TlProfileView *view = tl_profile_tool_get_view(self);

    g_simple_action_set_enabled(G_SIMPLE_ACTION(find_action(self, "export-table")),
                                tl_export_has_table(view));
    g_simple_action_set_enabled(G_SIMPLE_ACTION(find_action(self, "export-picture")),
                                tl_export_has_picture(view, FALSE));
    g_simple_action_set_enabled(G_SIMPLE_ACTION(find_action(self, "export-function")),
                                tl_export_has_picture(view, TRUE));
}

void tl_profile_tool_add_actions(TlProfileTool *self) {
    static const GActionEntry entries[] = {
        {"view", NULL, "s", "'table'", change_option},
        {"grouping", NULL, "s", "'function'", change_option},
        {"direction", NULL, "s", "'top-down'", change_option},
        {"unit", NULL, "s", "'process'", change_option},
        {"shares", NULL, NULL, "false", change_option},
        {"unfold", NULL, NULL, "false", change_option},
        {"metric", NULL, "s", "''", change_metric},
        {"go-to", go_to, "s"},
        {"all-locations", select_all_locations},
        {"problems", show_problems},
        {"search", focus_search},
        {"export-table", export_table},
        {"export-picture", export_picture, "s"},
        {"export-function", export_function},
    };

    self->actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, G_N_ELEMENTS(entries),
                                    self);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "profile", G_ACTION_GROUP(self->actions));
    gtk_menu_button_set_create_popup_func(self->export_button, offer_exports, self, NULL);
}
