#include "tl-tab-actions.h"

#include "tl-tool.h"

typedef struct {
    TlPane *pane;
    TlLayout *layout;
    GSimpleActionGroup *group;
    GSignalGroup *tool_signals;
} Tab;

static PanelWidget *get_page(const Tab *tab) {
    return panel_frame_get_visible_child(PANEL_FRAME(tab->pane));
}

static void move_to(const Tab *tab, TlPane *pane) {
    PanelWidget *page = get_page(tab);

    tl_pane_take(pane, page);
    tl_layout_present(page);
}

/* A page that is alone in its pane stays, and a second one like it opens. */
static void split(const Tab *tab, GtkOrientation orientation) {
    PanelWidget *page = get_page(tab);

    if (panel_frame_get_n_pages(PANEL_FRAME(tab->pane)) == 1)
        page = tl_layout_duplicate(tab->layout, page);
    tl_pane_take(tl_layout_split(tab->layout, tab->pane, orientation), page);
    tl_layout_present(page);
}

static void split_right(GSimpleAction *action, GVariant *parameter, gpointer tab) {
    split(tab, GTK_ORIENTATION_HORIZONTAL);
}

static void split_down(GSimpleAction *action, GVariant *parameter, gpointer tab) {
    split(tab, GTK_ORIENTATION_VERTICAL);
}

static void move_back(GSimpleAction *action, GVariant *parameter, gpointer user_data) {
    const Tab *tab = user_data;
    move_to(tab, tl_layout_get_neighbour(tab->pane, -1));
}

static void move_on(GSimpleAction *action, GVariant *parameter, gpointer user_data) {
    const Tab *tab = user_data;
    move_to(tab, tl_layout_get_neighbour(tab->pane, 1));
}

static void detach(GSimpleAction *action, GVariant *parameter, gpointer user_data) {
    const Tab *tab = user_data;
    move_to(tab, tl_layout_open_window(tab->layout));
}

static void reattach(GSimpleAction *action, GVariant *parameter, gpointer user_data) {
    const Tab *tab = user_data;
    PanelWidget *page = get_page(tab);

    tl_layout_send_home(tab->layout, page);
    tl_layout_present(page);
}

static void close_page(GSimpleAction *action, GVariant *parameter, gpointer user_data) {
    panel_widget_close(get_page(user_data));
}

static void pin(GSimpleAction *action, GVariant *state, gpointer user_data) {
    tl_tool_set_pinned(TL_TOOL(get_page(user_data)), g_variant_get_boolean(state));
}

static GSimpleAction *get_action(const Tab *tab, const char *name) {
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(tab->group), name));
}

static void show_pin(const Tab *tab) {
    PanelWidget *page = get_page(tab);

    g_simple_action_set_enabled(get_action(tab, "pin"), TL_IS_TOOL(page));
    g_simple_action_set_state(
        get_action(tab, "pin"),
        g_variant_new_boolean(TL_IS_TOOL(page) && tl_tool_get_pinned(TL_TOOL(page))));
}

static void update(TlPane *pane) {
    const Tab *tab = g_object_get_data(G_OBJECT(pane), "tl-tab");
    if (gtk_widget_get_root(GTK_WIDGET(pane)) == NULL)
        return;

    PanelWidget *page = get_page(tab);
    const gboolean can_split =
        page != NULL && tl_pane_get_grid(pane) != NULL &&
        (panel_frame_get_n_pages(PANEL_FRAME(pane)) > 1 || tl_layout_can_duplicate(page));
    const gboolean is_detached = tl_layout_is_detached(tab->layout, pane);
    const struct {
        const char *name;
        gboolean enabled;
    } rules[] = {
        {"split-right", can_split},
        {"split-down", can_split},
        {"move-back", tl_layout_get_neighbour(pane, -1) != NULL},
        {"move-on", tl_layout_get_neighbour(pane, 1) != NULL},
        {"detach", !is_detached},
        {"reattach", is_detached},
        {"close", TRUE},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(rules); i++)
        g_simple_action_set_enabled(get_action(tab, rules[i].name),
                                    page != NULL && rules[i].enabled);
    g_signal_group_set_target(tab->tool_signals, TL_IS_TOOL(page) ? page : NULL);
    show_pin(tab);
}

static void tab_free(gpointer data) {
    Tab *tab = data;

    g_object_unref(tab->tool_signals);
    g_object_unref(tab->group);
    g_free(tab);
}

void tl_tab_actions_attach(TlPane *pane, TlLayout *layout) {
    static const GActionEntry entries[] = {
        {"split-right", split_right}, {"split-down", split_down},
        {"move-back", move_back},     {"move-on", move_on},
        {"detach", detach},           {"reattach", reattach},
        {"close", close_page},        {"pin", .state = "false", .change_state = pin},
    };
    Tab *tab = g_new(Tab, 1);

    *tab = (Tab){pane, layout, g_simple_action_group_new(), g_signal_group_new(TL_TYPE_TOOL)};
    g_object_set_data_full(G_OBJECT(pane), "tl-tab", tab, tab_free);
    g_action_map_add_action_entries(G_ACTION_MAP(tab->group), entries, G_N_ELEMENTS(entries), tab);
    for (gsize i = 0; i < G_N_ELEMENTS(entries); i++)
        g_simple_action_set_enabled(get_action(tab, entries[i].name), FALSE);
    gtk_widget_insert_action_group(GTK_WIDGET(pane), "tab", G_ACTION_GROUP(tab->group));

    g_signal_group_connect_swapped(tab->tool_signals, "notify::pinned", G_CALLBACK(show_pin), tab);
    g_signal_connect(pane, "notify::visible-child", G_CALLBACK(update), NULL);
    g_signal_connect_object(layout, "changed", G_CALLBACK(update), pane, G_CONNECT_SWAPPED);
}
