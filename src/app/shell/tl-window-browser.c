#include "tl-window-private.h"

#include "tl-browser-tool.h"
#include "tl-finder.h"
#include "tl-references-tool.h"

GtkWidget *tl_window_new_browser(TlWindow *self) {
    return tl_browser_tool_new(self->bus, self->workspace->project != NULL);
}

GtkWidget *tl_window_new_references(TlWindow *self) {
    return tl_references_tool_new(self->bus);
}

static void find_references(GSimpleAction *action, GVariant *id, gpointer window) {
    PanelWidget *page = tl_window_ensure_tool(window, "references");

    if (page == NULL)
        return;
    tl_layout_present(page);
    tl_references_tool_find(TL_REFERENCES_TOOL(page), g_variant_get_uint64(id));
}

static void find_anything(GSimpleAction *action, GVariant *parameter, gpointer window) {
    const TlWindow *self = window;
    TlProject *project = self->workspace->project;
    GtkWidget *toasts = adw_application_window_get_content(
        ADW_APPLICATION_WINDOW(tl_layout_get_active_window(self->layout)));

    tl_finder_show(adw_toast_overlay_get_child(ADW_TOAST_OVERLAY(toasts)), self->bus,
                   project != NULL ? tl_project_get_folder(project) : NULL);
}

void tl_window_init_browser(TlWindow *self) {
    static const GActionEntry entries[] = {{"find-references", find_references, "t"},
                                           {"find-anything", find_anything}};

    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, G_N_ELEMENTS(entries),
                                    self);
    gtk_application_set_accels_for_action(gtk_window_get_application(GTK_WINDOW(self)),
                                          TL_FINDER_ACTION, (const char *[]){"<Control>k", NULL});
}
