#include "tl-inspector-tool.h"

#include "tl-call-path.h"
#include "tl-card.h"
#include "tl-config.h"

struct _TlInspectorTool {
    TlTool parent_instance;

    GtkStack *stack;
    GtkScrolledWindow *scrolled;
    GtkBox *sections;
    AdwBin *item;
    AdwBin *function;
    TlCallPath *call_path;
    AdwBin *locations;
    AdwBin *range;
    AdwBin *run;
};

G_DEFINE_FINAL_TYPE(TlInspectorTool, tl_inspector_tool, TL_TYPE_TOOL)

static void set_section(AdwBin *section, GtkWidget *card) {
    adw_bin_set_child(section, card);
    gtk_widget_set_visible(GTK_WIDGET(section), card != NULL);
}

/* The only thread of a run is always the selected one. */
static gboolean has_own_locations(const TlCosts *costs) {
    return costs != NULL && (costs->locations.count == 1 ||
                             costs->locations.count < tl_run_get_n_locations(costs->run));
}

/* A link, say, has nothing to do with the function that was selected before it. */
static gboolean has_own_symbol(const TlSelection *selection) {
    return !selection->item.is_set || selection->item.kind == TL_KIND_STATE;
}

static void tl_inspector_tool_update(TlTool *tool, const TlSelection *selection,
                                     TlSelectedParts changed) {
    TlInspectorTool *self = TL_INSPECTOR_TOOL(tool);

    gtk_stack_set_visible_child_name(
        self->stack,
        selection->run != NULL || tl_selection_get_symbol(selection) != NULL ? "facts" : "empty");
    if (changed & (TL_SELECTED_ITEM | TL_SELECTED_COLOURS))
        set_section(self->item, selection->item.is_set
                                    ? tl_card_new_for_item(selection, "inspector.show-item-source")
                                    : NULL);
    if (changed & ~TL_SELECTED_SOURCE) {
        set_section(self->function, has_own_symbol(selection)
                                        ? tl_card_new_for_symbol(selection, "inspector.show-source")
                                        : NULL);
        tl_call_path_update(self->call_path, selection, changed);
    }
    if (changed & TL_SELECTED_SYMBOL)
        gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scrolled), 0);
    if (changed & TL_SELECTED_RANGE)
        set_section(self->range,
                    tl_selection_has_range(selection) ? tl_card_new_for_range(selection) : NULL);
    if (changed & (TL_SELECTED_LOCATIONS | TL_SELECTED_RANGE))
        set_section(self->locations, has_own_locations(selection->costs)
                                         ? tl_card_new_for_locations(selection)
                                         : NULL);
    if (changed & TL_SELECTED_RUN)
        set_section(self->run, selection->run != NULL ? tl_card_new_for_run(selection->run) : NULL);
}

static void show_source(GtkWidget *widget, const char *action, GVariant *parameter) {
    TlTool *tool = TL_TOOL(widget);

    tl_tool_publish(tool, tl_card_select_source(tl_tool_get_selection(tool)));
    gtk_widget_activate_action(widget, "project.show-source", NULL);
}

static void show_item_source(GtkWidget *widget, const char *action, GVariant *parameter) {
    TlTool *tool = TL_TOOL(widget);
    const TlSelection *selection = tl_tool_get_selection(tool);

    tl_tool_publish(tool, tl_selection_with_item(selection, selection->item));
    gtk_widget_activate_action(widget, "project.show-source", NULL);
}

static void tl_inspector_tool_class_init(TlInspectorToolClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    TL_TOOL_CLASS(klass)->update = tl_inspector_tool_update;
    gtk_widget_class_install_action(widget_class, "inspector.show-source", NULL, show_source);
    gtk_widget_class_install_action(widget_class, "inspector.show-item-source", NULL,
                                    show_item_source);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                TL_RESOURCE_PATH "/inspector-tool.ui");
    gtk_widget_class_bind_template_child(widget_class, TlInspectorTool, stack);
    gtk_widget_class_bind_template_child(widget_class, TlInspectorTool, scrolled);
    gtk_widget_class_bind_template_child(widget_class, TlInspectorTool, sections);
    gtk_widget_class_bind_template_child(widget_class, TlInspectorTool, item);
    gtk_widget_class_bind_template_child(widget_class, TlInspectorTool, range);
    gtk_widget_class_bind_template_child(widget_class, TlInspectorTool, function);
    gtk_widget_class_bind_template_child(widget_class, TlInspectorTool, locations);
    gtk_widget_class_bind_template_child(widget_class, TlInspectorTool, run);
}

static void tl_inspector_tool_init(TlInspectorTool *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->call_path = TL_CALL_PATH(tl_call_path_new(TL_TOOL(self)));
    gtk_box_insert_child_after(self->sections, GTK_WIDGET(self->call_path),
                               GTK_WIDGET(self->function));
}

GtkWidget *tl_inspector_tool_new(TlBus *bus) {
    return g_object_new(TL_TYPE_INSPECTOR_TOOL, "bus", bus, NULL);
}
