#include "tl-window-private.h"

#include "tl-references-tool.h"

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

void tl_window_init_browser(TlWindow *self) {
    static const GActionEntry entries[] = {{"find-references", find_references, "t"}};

    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, G_N_ELEMENTS(entries),
                                    self);
}
