#include "tl-timeline-tool-private.h"

#include "tl-background.h"
#include "tl-config.h"
#include "tl-search.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE(TlTimelineTool, tl_timeline_tool, TL_TYPE_TOOL)

TlTimeline *tl_timeline_tool_get_timeline(TlTimelineTool *self) {
    return tl_timeline_view_get_timeline(self->view);
}

void tl_timeline_tool_update_highlight(TlTimelineTool *self) {
    const TlSelection *selection = tl_tool_get_selection(TL_TOOL(self));
    TlTimeline *timeline = tl_timeline_tool_get_timeline(self);
    g_autoptr(GBytes) values = NULL;

    if (timeline == NULL || timeline->run != selection->run)
        return;
    if (self->matches != NULL)
        values = g_bytes_ref(self->matches);
    else if (self->highlights_function && selection->function != TL_NO_ID)
        values = tl_search_match_function(selection->run, selection->function);
    tl_timeline_set_highlight(timeline, values);
    tl_timeline_view_refresh(self->view);
}

static void apply_filter(TlTimelineTool *self) {
    TlTimeline *timeline = tl_timeline_tool_get_timeline(self);

    if (timeline == NULL)
        return;
    if (tl_timeline_filter(timeline, gtk_editable_get_text(self->filter)) > 0)
        gtk_widget_remove_css_class(GTK_WIDGET(self->filter), "error");
    else
        gtk_widget_add_css_class(GTK_WIDGET(self->filter), "error");
    tl_timeline_view_refresh(self->view);
}

static void show_run(TlTimelineTool *self, TlRun *run) {
    const gboolean has_trace = run != NULL && tl_run_get_trace(run) != NULL;

    tl_background_cancel(&self->searching);
    tl_background_cancel(&self->summing);
    tl_legend_view_set_legend(self->legend, NULL);
    tl_timeline_view_set_run(self->view, has_trace ? run : NULL);
    gtk_stack_set_visible_child_name(self->pages, has_trace ? "timeline" : "no-trace");
    adw_status_page_set_title(self->no_trace,
                              run != NULL ? _("This Run Has No Trace") : _("No Trace Yet"));
    if (has_trace) {
        tl_legend_view_set_legend(self->legend, tl_timeline_tool_get_timeline(self)->legend);
        g_action_group_change_action_state(G_ACTION_GROUP(self->actions), "order",
                                           g_variant_new_string("trace"));
        apply_filter(self);
        tl_timeline_tool_match(self);
    }
    /* The keys work as soon as a trace has opened. */
    if (has_trace && gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self))) == NULL)
        gtk_widget_grab_focus(GTK_WIDGET(self->view));
    tl_timeline_tool_update_actions(self);
}

static void tl_timeline_tool_update(TlTool *tool, const TlSelection *selection,
                                    TlSelectedParts changed) {
    TlTimelineTool *self = TL_TIMELINE_TOOL(tool);

    if (changed & TL_SELECTED_RUN)
        show_run(self, selection->run);
    if (tl_timeline_tool_get_timeline(self) != NULL)
        tl_timeline_tool_follow(self, selection, changed);
}

static void on_repeated(TlTimelineTool *self) {
    if (self->is_publishing || tl_tool_get_pinned(TL_TOOL(self)))
        return;
    self->highlights_function = TRUE;
    tl_timeline_tool_update_highlight(self);
}

static void on_legend_changed(TlTimelineTool *self, gboolean of_type) {
    if (of_type)
        tl_timeline_follow_legend(tl_timeline_tool_get_timeline(self));
    tl_timeline_tool_match(self);
    tl_bus_recolour(tl_tool_get_bus(TL_TOOL(self)));
}

static void find_next(TlTimelineTool *self) {
    tl_timeline_tool_find(self, 1);
}

static void find_previous(TlTimelineTool *self) {
    tl_timeline_tool_find(self, -1);
}

static void focus_view(TlTimelineTool *self) {
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

static void stop_search(TlTimelineTool *self, GtkEditable *field) {
    gtk_editable_set_text(field, "");
    focus_view(self);
}

static GtkWidget *tl_timeline_tool_get_default_focus(PanelWidget *widget) {
    TlTimelineTool *self = TL_TIMELINE_TOOL(widget);
    return tl_timeline_tool_get_timeline(self) != NULL ? GTK_WIDGET(self->view) : NULL;
}

static void tl_timeline_tool_constructed(GObject *object) {
    G_OBJECT_CLASS(tl_timeline_tool_parent_class)->constructed(object);
    g_signal_connect_object(tl_tool_get_bus(TL_TOOL(object)), "repeated", G_CALLBACK(on_repeated),
                            object, G_CONNECT_SWAPPED);
}

static void tl_timeline_tool_dispose(GObject *object) {
    TlTimelineTool *self = TL_TIMELINE_TOOL(object);

    tl_background_cancel(&self->searching);
    tl_background_cancel(&self->summing);
    if (self->actions != NULL)
        tl_legend_view_set_legend(self->legend, NULL);
    g_clear_object(&self->actions);
    g_clear_pointer(&self->matches, g_bytes_unref);
    G_OBJECT_CLASS(tl_timeline_tool_parent_class)->dispose(object);
}

static void tl_timeline_tool_class_init(TlTimelineToolClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    const GdkModifierType both = GDK_CONTROL_MASK | GDK_SHIFT_MASK;

    G_OBJECT_CLASS(klass)->constructed = tl_timeline_tool_constructed;
    G_OBJECT_CLASS(klass)->dispose = tl_timeline_tool_dispose;
    PANEL_WIDGET_CLASS(klass)->get_default_focus = tl_timeline_tool_get_default_focus;
    TL_TOOL_CLASS(klass)->update = tl_timeline_tool_update;

    g_type_ensure(TL_TYPE_LEGEND_VIEW);
    g_type_ensure(TL_TYPE_TIMELINE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/timeline-tool.ui");
    gtk_widget_class_bind_template_child(widget_class, TlTimelineTool, pages);
    gtk_widget_class_bind_template_child(widget_class, TlTimelineTool, no_trace);
    gtk_widget_class_bind_template_child(widget_class, TlTimelineTool, view);
    gtk_widget_class_bind_template_child(widget_class, TlTimelineTool, legend);
    gtk_widget_class_bind_template_child(widget_class, TlTimelineTool, filter);
    gtk_widget_class_bind_template_child(widget_class, TlTimelineTool, search);
    gtk_widget_class_bind_template_child(widget_class, TlTimelineTool, match_count);
    gtk_widget_class_bind_template_child(widget_class, TlTimelineTool, rows_button);
    gtk_widget_class_bind_template_callback(widget_class, apply_filter);
    gtk_widget_class_bind_template_callback(widget_class, find_next);
    gtk_widget_class_bind_template_callback(widget_class, find_previous);
    gtk_widget_class_bind_template_callback(widget_class, focus_view);
    gtk_widget_class_bind_template_callback(widget_class, stop_search);
    gtk_widget_class_bind_template_callback(widget_class, on_legend_changed);
    gtk_widget_class_bind_template_callback(widget_class, tl_timeline_tool_match);
    gtk_widget_class_bind_template_callback(widget_class, tl_timeline_tool_publish_item);
    gtk_widget_class_bind_template_callback(widget_class, tl_timeline_tool_publish_range);
    gtk_widget_class_bind_template_callback(widget_class, tl_timeline_tool_update_actions);

    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_f, GDK_CONTROL_MASK,
                                        "timeline.search", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_f, both, "timeline.filter", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_g, GDK_CONTROL_MASK, "timeline.find",
                                        "i", 1);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_g, both, "timeline.find", "i", -1);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_l, GDK_CONTROL_MASK,
                                        "timeline.legend", NULL);
}

static void tl_timeline_tool_init(TlTimelineTool *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    tl_timeline_view_attach(self->view, TL_TOOL(self));
    tl_timeline_tool_add_actions(self);
}

GtkWidget *tl_timeline_tool_new(TlBus *bus) {
    return g_object_new(TL_TYPE_TIMELINE_TOOL, "bus", bus, NULL);
}
