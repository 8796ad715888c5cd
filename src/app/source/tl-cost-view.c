#include "tl-cost-view.h"

#include "tl-config.h"
#include "tl-cost-gutter.h"
#include "tl-find-bar.h"
#include "tl-gestures.h"
#include "tl-quantity.h"
#include "tl-status-bar.h"
#include "tl-text-menu.h"
#include "tl-tooltip.h"
#include "tl-typing.h"

#include <glib/gi18n.h>

enum {
    GUTTER_POSITION = GTK_SOURCE_VIEW_GUTTER_POSITION_LINES - 1
};

struct _TlCostView {
    GtkBox parent_instance;

    GtkWidget *headings;
    GtkLabel *scope;
    GtkWidget *outdated;
    GtkWidget *steps;
    GtkButton *costliest;
    TlFindBar *find_bar;
    TlCodeView *code;
    TlStatusBar *status_bar;
    TlCostGutter *gutter;
    GMenuModel *line_menu;
    GSignalGroup *buffer_signals;

    TlTool *tool;
    gboolean is_publishing;
    char *file;
    TlFileCosts *costs;
    TlLineMap *lines;
    GArray *ranking;
    guint rank; /* of the line that was visited last */
};

G_DEFINE_FINAL_TYPE(TlCostView, tl_cost_view, GTK_TYPE_BOX)

TlCodeView *tl_cost_view_get_code(TlCostView *self) {
    return self->code;
}

gboolean tl_cost_view_is_publishing(TlCostView *self) {
    return self->is_publishing;
}

static TlTarget aim_at_line(TlCostView *self, GtkTextIter line) {
    const TlLineCost *cost = tl_cost_gutter_find(self->gutter, &line);
    const TlSelection *current = tl_tool_get_selection(self->tool);

    if (cost == NULL || cost->function == TL_NO_ID || current->run != self->costs->costs->run)
        return (TlTarget){0};
    /* A line of the selected function keeps its instance and its call path. */
    if (current->class_name == NULL &&
        tl_file_costs_is_in(self->costs, cost, tl_selection_get_function(current)))
        return (TlTarget){tl_selection_with_source(current, self->file, cost->line),
                          .area = tl_cost_gutter_get_area(self->gutter, &line)};

    g_autoptr(TlSelection) function = tl_selection_with_function(current, cost->function);
    return (TlTarget){tl_selection_with_source(function, self->file, cost->line),
                      .area = tl_cost_gutter_get_area(self->gutter, &line)};
}

static TlTarget aim_at_point(double x, double y, gpointer data) {
    TlCostView *self = data;
    const GtkTextIter line = tl_cost_gutter_get_line_at(self->gutter, y);

    gtk_text_buffer_place_cursor(gtk_text_iter_get_buffer(&line), &line);
    return aim_at_line(self, line);
}

static TlTarget aim_at_cursor(gpointer data) {
    TlCostView *self = data;
    return aim_at_line(self, tl_code_view_get_cursor(self->code));
}

static void select_line(const TlTarget *target, gpointer data) {
    TlCostView *self = data;

    self->is_publishing = TRUE;
    tl_tool_publish(self->tool, tl_selection_ref(target->selection));
    self->is_publishing = FALSE;
}

static void open_line(const TlTarget *target, gpointer self) {
    gtk_widget_activate_action(self, "project.show-tool", "s", "inspector");
}

/* Returns whether the line has a function. */
static gboolean select_cursor_line(TlCostView *self) {
    const TlTarget target = aim_at_cursor(self);
    g_autoptr(TlSelection) selection = target.selection;

    if (selection != NULL)
        select_line(&target, self);
    return selection != NULL;
}

static void show_in_tool(GtkWidget *widget, const char *action, GVariant *tool) {
    select_cursor_line(TL_COST_VIEW(widget));
    gtk_widget_activate_action_variant(widget, "project.show-tool", tool);
}

static guint32 locate(TlCostView *self, guint32 measured_line) {
    return self->lines != NULL && measured_line > 0
               ? tl_line_map_find_nearest(self->lines, measured_line)
               : measured_line;
}

static const TlFunction *get_function_here(TlCostView *self) {
    const TlSelection *selection = tl_tool_get_selection(self->tool);
    const TlFunction *function = tl_selection_get_function(selection);

    if (function == NULL || selection->line == 0 || g_strcmp0(function->file, self->file) != 0)
        return NULL;
    return function;
}

static void show_rank(TlCostView *self) {
    if (self->costs == NULL || self->rank >= self->ranking->len)
        return;
    const TlRankedLine *ranked = &g_array_index(self->ranking, TlRankedLine, self->rank);
    g_autofree char *share = tl_quantity_format_share(ranked->cost, self->costs->costs->total);
    g_autofree char *label = g_strdup_printf(_("Line %u · %s"), locate(self, ranked->line), share);

    gtk_button_set_label(self->costliest, label);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "costs.previous", self->rank > 0);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "costs.next",
                                  self->rank + 1 < self->ranking->len);
}

static void go_to_rank(TlCostView *self, guint rank) {
    const TlFunction *function = get_function_here(self);

    if (rank >= self->ranking->len)
        return;
    self->rank = rank;
    show_rank(self);
    tl_code_view_go_to(self->code,
                       locate(self, g_array_index(self->ranking, TlRankedLine, rank).line),
                       function != NULL ? locate(self, function->line) : 0);
}

void tl_cost_view_reveal_selection(TlCostView *self) {
    const guint32 line = tl_tool_get_selection(self->tool)->line;
    const TlFunction *function = get_function_here(self);

    if (function != NULL && line == function->line && self->ranking->len > 0)
        go_to_rank(self, 0);
    else if (line > 0)
        tl_code_view_go_to(self->code, locate(self, line),
                           function != NULL ? locate(self, function->line) : 0);
}

static void clear_costs(TlCostView *self) {
    g_clear_pointer(&self->file, g_free);
    g_clear_pointer(&self->costs, tl_file_costs_unref);
    g_clear_pointer(&self->lines, tl_line_map_unref);
    g_clear_pointer(&self->ranking, g_array_unref);
}

static const char *name_scope(TlCostView *self, const char *otherwise) {
    const TlSelection *selection = tl_tool_get_selection(self->tool);
    const TlSymbol *symbol = tl_selection_get_symbol(selection);

    return symbol != NULL && selection->line > 0 && g_strcmp0(symbol->file, self->file) == 0
               ? symbol->qualified
               : otherwise;
}

void tl_cost_view_show(TlCostView *self, const char *file, TlFileCosts *costs, TlLineMap *lines,
                       gboolean is_outdated) {
    const gboolean has_costs = costs != NULL && lines != NULL && costs->lines->len > 0;

    clear_costs(self);
    self->file = g_strdup(file);
    self->costs = costs != NULL ? tl_file_costs_ref(costs) : NULL;
    self->lines = lines != NULL ? tl_line_map_ref(lines) : NULL;
    tl_cost_gutter_show(self->gutter, costs, lines);

    const TlFunction *function = get_function_here(self);
    self->ranking = has_costs ? tl_file_costs_rank(costs, function)
                              : g_array_new(FALSE, FALSE, sizeof(TlRankedLine));
    self->rank = 0;
    show_rank(self);
    g_signal_group_set_target(self->buffer_signals,
                              gtk_text_view_get_buffer(tl_code_view_get_text_view(self->code)));

    g_autofree char *path = g_filename_display_name(file);
    gtk_label_set_text(self->scope, function != NULL ? function->brief : name_scope(self, path));
    tl_tooltip_set(GTK_WIDGET(self->scope), path);
    gtk_widget_set_visible(self->headings, has_costs);
    gtk_widget_set_visible(self->outdated, has_costs && is_outdated);
    gtk_widget_set_visible(self->steps, self->ranking->len > 0);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "costs.show-in", has_costs);
}

static void on_action(GtkWidget *widget, const char *action, GVariant *parameter) {
    TlCostView *self = TL_COST_VIEW(widget);

    if (g_str_equal(action, "costs.visit"))
        go_to_rank(self, self->rank);
    else if (g_str_equal(action, "costs.next"))
        go_to_rank(self, self->rank + 1);
    else if (g_str_equal(action, "costs.previous"))
        go_to_rank(self, self->rank - 1);
    else if (g_str_equal(action, "costs.select"))
        select_cursor_line(self);
    else
        tl_gestures_show_focused_card(GTK_WIDGET(self->gutter));
}

void tl_cost_view_attach(TlCostView *self, TlTool *tool) {
    static const TlGestures gestures = {.at_point = aim_at_point,
                                        .focused = aim_at_cursor,
                                        .select = select_line,
                                        .open = open_line};

    self->tool = tool;
    tl_gestures_attach(GTK_WIDGET(self->gutter), tool, &gestures, self);
}

static void tl_cost_view_dispose(GObject *object) {
    g_clear_object(&TL_COST_VIEW(object)->buffer_signals);
    G_OBJECT_CLASS(tl_cost_view_parent_class)->dispose(object);
}

static void tl_cost_view_finalize(GObject *object) {
    clear_costs(TL_COST_VIEW(object));
    G_OBJECT_CLASS(tl_cost_view_parent_class)->finalize(object);
}

static void tl_cost_view_class_init(TlCostViewClass *klass) {
    static const char *const actions[] = {"costs.visit", "costs.next", "costs.previous",
                                          "costs.select", "costs.card"};
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tl_cost_view_dispose;
    G_OBJECT_CLASS(klass)->finalize = tl_cost_view_finalize;
    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++)
        gtk_widget_class_install_action(widget_class, actions[i], NULL, on_action);
    gtk_widget_class_install_action(widget_class, "costs.show-in", "s", show_in_tool);

    g_type_ensure(TL_TYPE_CODE_VIEW);
    g_type_ensure(TL_TYPE_FIND_BAR);
    g_type_ensure(TL_TYPE_STATUS_BAR);
    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/cost-view.ui");
    gtk_widget_class_bind_template_child(widget_class, TlCostView, headings);
    gtk_widget_class_bind_template_child(widget_class, TlCostView, scope);
    gtk_widget_class_bind_template_child(widget_class, TlCostView, outdated);
    gtk_widget_class_bind_template_child(widget_class, TlCostView, steps);
    gtk_widget_class_bind_template_child(widget_class, TlCostView, costliest);
    gtk_widget_class_bind_template_child(widget_class, TlCostView, find_bar);
    gtk_widget_class_bind_template_child(widget_class, TlCostView, code);
    gtk_widget_class_bind_template_child(widget_class, TlCostView, status_bar);
    gtk_widget_class_bind_template_child(widget_class, TlCostView, line_menu);
    gtk_widget_class_bind_template_callback(widget_class, select_cursor_line);
}

static void tl_cost_view_init(TlCostView *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->ranking = g_array_new(FALSE, FALSE, sizeof(TlRankedLine));
    self->gutter = g_object_new(TL_TYPE_COST_GUTTER, NULL);
    gtk_source_gutter_insert(
        gtk_source_view_get_gutter(GTK_SOURCE_VIEW(tl_code_view_get_text_view(self->code)),
                                   GTK_TEXT_WINDOW_LEFT),
        GTK_SOURCE_GUTTER_RENDERER(self->gutter), GUTTER_POSITION);
    tl_find_bar_attach(self->find_bar, self->code, GTK_WIDGET(self));
    tl_status_bar_attach(self->status_bar, self->code);
    tl_typing_attach(self->code);
    tl_text_menu_attach(self->code, self->line_menu);

    self->buffer_signals = g_signal_group_new(GTK_TYPE_TEXT_BUFFER);
    g_signal_group_connect_data(self->buffer_signals, "insert-text", G_CALLBACK(show_rank), self,
                                NULL, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_group_connect_data(self->buffer_signals, "delete-range", G_CALLBACK(show_rank), self,
                                NULL, G_CONNECT_SWAPPED | G_CONNECT_AFTER);

    g_autoptr(GtkSizeGroup) columns = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
    gtk_size_group_add_widget(columns, self->headings);
    gtk_size_group_add_widget(columns, GTK_WIDGET(self->gutter));
}
