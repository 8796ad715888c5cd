#include "tl-graph-tool-private.h"

#include "tl-diagram-export.h"
#include "tl-dialogs.h"
#include "tl-export-file.h"

#include <glib/gi18n.h>

#define ZOOM_STEP 1.25

enum {
    MOST_PROGRAMS_IN_MENU = 40
};

static const char *const way_ids[] = {[TL_WAY_DOWN] = "callees", [TL_WAY_UP] = "callers"};
static const char *const form_ids[] = {[TL_FORM_TREE] = "tree", [TL_FORM_COMPACT] = "compact"};

static guint find_id(const char *const *ids, guint count, GVariant *id) {
    while (count > 1 && !g_str_equal(ids[count - 1], g_variant_get_string(id, NULL)))
        count--;
    return count - 1;
}

static GSimpleAction *get_action(const TlGraphTool *self, const char *name) {
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), name));
}

static TlDiagram *get_diagram(const TlGraphTool *self) {
    return tl_graph_view_get_scene(self->view)->diagram;
}

static void append_root(GMenu *menu, const char *text, TlSymbolId root) {
    g_autoptr(GString) label = g_string_new(text);

    /* A lone underscore would mark a mnemonic. */
    g_string_replace(label, "_", "__", 0);

    g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target(item, "graph.root", "t", root);
    g_menu_append_item(menu, item);
}

static char *dup_program_label(const TlGraphSource *source, const TlSymbol *main) {
    const TlSymbol *file =
        main->file != NULL ? tl_index_find_file(tl_code_get_index(source->query.code), main->file)
                           : NULL;
    return file != NULL ? g_strdup_printf(_("%s in %s"), main->name, file->qualified)
                        : g_strdup(main->name);
}

static void offer_roots(GtkMenuButton *button, gpointer user_data) {
    const TlGraphTool *self = user_data;
    const TlGraphSource *source =
        get_diagram(self) != NULL ? get_diagram(self)->graph->source : NULL;
    const guint n_mains = source != NULL ? source->mains->len : 0;
    g_autoptr(GMenu) menu = g_menu_new();
    g_autoptr(GMenu) programs = g_menu_new();

    g_menu_append(menu, _("_Selected Function"), "graph.start-here");
    append_root(
        programs,
        n_mains == 1 ? ((const TlSymbol *)source->mains->pdata[0])->name : _("Entry Points"), 0);
    for (guint i = 0; n_mains > 1 && i < MIN(n_mains, MOST_PROGRAMS_IN_MENU); i++) {
        const TlSymbol *main = source->mains->pdata[i];
        g_autofree char *label = dup_program_label(source, main);
        append_root(programs, label, main->id);
    }
    g_menu_append_section(menu, NULL, G_MENU_MODEL(programs));
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static const char *get_root_name(const TlGraph *graph) {
    const TlGraphSource *source = graph->source;
    const GPtrArray *mains = source->mains;
    const TlVertex *first = graph->nodes[0].vertex;
    const gboolean is_one_program = mains->len > 0 && first->symbol == mains->pdata[0] &&
                                    (mains->len == 1 || first->figures.is_measured);

    return source->roots->len == 1 || is_one_program ? graph->nodes[0].name : _("Entry Points");
}

void tl_graph_tool_sync_controls(TlGraphTool *self) {
    static const char *const need_diagram[] = {"level",    "toggle", "zoom-in",
                                               "zoom-out", "fit",    "export"};
    static const char *const need_calls[] = {"start-here", "start-towards", "way", "turn-round"};
    const TlGraphQuery *query = &self->plan.query;
    const TlGraphQuery *applied = self->plan.source != NULL ? &self->plan.source->query : query;
    const TlDiagram *diagram = get_diagram(self);
    const gboolean is_of_calls = query->kind == TL_GRAPH_CALLS;

    for (gsize i = 0; i < G_N_ELEMENTS(need_diagram); i++)
        g_simple_action_set_enabled(get_action(self, need_diagram[i]), diagram != NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(need_calls); i++)
        g_simple_action_set_enabled(get_action(self, need_calls[i]),
                                    is_of_calls && diagram != NULL);
    g_simple_action_set_enabled(get_action(self, "root"), is_of_calls);
    g_simple_action_set_enabled(get_action(self, "switch-form"), is_of_calls);
    g_simple_action_set_enabled(get_action(self, "filter"), !is_of_calls);
    g_simple_action_set_enabled(get_action(self, "threshold"), query->costs != NULL);
    g_simple_action_set_enabled(get_action(self, "upright"), self->plan.form == TL_FORM_COMPACT);
    g_simple_action_set_enabled(get_action(self, "libraries"),
                                applied->libraries == query->libraries);

    g_simple_action_set_state(get_action(self, "root"), g_variant_new_uint64(query->root));
    g_simple_action_set_state(get_action(self, "way"), g_variant_new_string(way_ids[query->way]));
    g_simple_action_set_state(get_action(self, "form"),
                              g_variant_new_string(form_ids[self->plan.form]));
    g_simple_action_set_state(get_action(self, "libraries"),
                              g_variant_new_string(tl_libraries_get_id(applied->libraries)));
    gtk_menu_button_set_label(self->way_button,
                              query->way == TL_WAY_DOWN ? _("Callees") : _("Callers"));
    if (diagram != NULL)
        gtk_label_set_text(self->root_label, get_root_name(diagram->graph));
}

static void refold(TlGraphTool *self, int level) {
    tl_folds_free(self->plan.folds);
    self->plan.folds = tl_folds_new(level);
    self->wanted = 0;
}

static void start_at(TlGraphTool *self, TlSymbolId root, TlWay way) {
    self->plan.query.root = root;
    self->plan.query.way = way;
    self->plan.query.kept = 0;
    refold(self, TL_LEVEL_USUAL);
    tl_graph_tool_rebuild(self, TL_REBUILD_SOURCE | TL_REBUILD_AFRESH);
}

static void start_at_focus(TlGraphTool *self, TlWay way) {
    const TlSymbol *focused = tl_graph_view_get_focused_symbol(self->view);

    if (focused != NULL)
        start_at(self, focused->id, way);
}

static void change_root(GSimpleAction *action, GVariant *id, gpointer self) {
    start_at(self, g_variant_get_uint64(id), TL_WAY_DOWN);
}

static void start_here(GSimpleAction *action, GVariant *parameter, gpointer user_data) {
    TlGraphTool *self = user_data;
    const TlSymbolId selected = tl_graph_view_get_scene(self->view)->selected;

    if (selected != 0)
        start_at(self, selected, self->plan.query.way);
    else
        start_at_focus(self, self->plan.query.way);
}

static void start_towards(GSimpleAction *action, GVariant *id, gpointer self) {
    start_at_focus(self, find_id(way_ids, G_N_ELEMENTS(way_ids), id));
}

static void change_way(GSimpleAction *action, GVariant *id, gpointer self) {
    if (find_id(way_ids, G_N_ELEMENTS(way_ids), id) != TL_GRAPH_TOOL(self)->plan.query.way)
        start_towards(action, id, self);
}

static void turn_round(GSimpleAction *action, GVariant *parameter, gpointer self) {
    start_at_focus(self,
                   TL_GRAPH_TOOL(self)->plan.query.way == TL_WAY_UP ? TL_WAY_DOWN : TL_WAY_UP);
}

static void set_form(TlGraphTool *self, TlGraphForm form) {
    if (form == self->plan.form)
        return;
    self->plan.form = form;
    tl_graph_tool_sync_controls(self);
    tl_graph_tool_rebuild(self, TL_REBUILD_AFRESH);
}

static void change_form(GSimpleAction *action, GVariant *id, gpointer self) {
    set_form(self, find_id(form_ids, G_N_ELEMENTS(form_ids), id));
}

static void switch_form(GSimpleAction *action, GVariant *parameter, gpointer self) {
    set_form(self, TL_GRAPH_TOOL(self)->plan.form == TL_FORM_TREE ? TL_FORM_COMPACT : TL_FORM_TREE);
}

static void unfold_to_level(GSimpleAction *action, GVariant *level, gpointer self) {
    refold(self, g_variant_get_int32(level));
    tl_graph_tool_rebuild(self, TL_REBUILD_AFRESH);
}

static void change_libraries(GSimpleAction *action, GVariant *id, gpointer user_data) {
    TlGraphTool *self = user_data;

    self->plan.query.libraries = tl_libraries_find(g_variant_get_string(id, NULL)) % TL_N_LIBRARIES;
    self->plan.query.kept = 0;
    tl_graph_tool_rebuild(self, TL_REBUILD_SOURCE);
}

static void change_threshold(GSimpleAction *action, GVariant *thousandths, gpointer user_data) {
    TlGraphTool *self = user_data;

    g_simple_action_set_state(action, thousandths);
    self->plan.query.threshold = g_variant_get_int32(thousandths) / 1000.0;
    self->plan.query.kept = 0;
    tl_graph_tool_rebuild(self, TL_REBUILD_SOURCE | TL_REBUILD_AFRESH);
}

static void change_upright(GSimpleAction *action, GVariant *state, gpointer self) {
    g_simple_action_set_state(action, state);
    TL_GRAPH_TOOL(self)->options.is_upright = g_variant_get_boolean(state);
    tl_graph_tool_rebuild(self, TL_REBUILD_AFRESH);
}

static void toggle(GSimpleAction *action, GVariant *parameter, gpointer self) {
    tl_graph_view_toggle_focused(TL_GRAPH_TOOL(self)->view);
}

static void zoom_in(GSimpleAction *action, GVariant *parameter, gpointer self) {
    tl_graph_view_zoom(TL_GRAPH_TOOL(self)->view, ZOOM_STEP);
}

static void zoom_out(GSimpleAction *action, GVariant *parameter, gpointer self) {
    tl_graph_view_zoom(TL_GRAPH_TOOL(self)->view, 1 / ZOOM_STEP);
}

static void fit(GSimpleAction *action, GVariant *parameter, gpointer self) {
    tl_graph_view_fit(TL_GRAPH_TOOL(self)->view);
}

static void focus_filter(GSimpleAction *action, GVariant *parameter, gpointer self) {
    gtk_widget_grab_focus(TL_GRAPH_TOOL(self)->filter_entry);
}

static gboolean write_diagram(gconstpointer diagram, const char *path, GError **error) {
    return tl_diagram_export((TlDiagram *)diagram, 0, 0, path, error);
}

static void on_file_chosen(GtkWidget *tool, const char *path, gpointer user_data) {
    TlDiagram *diagram = get_diagram(TL_GRAPH_TOOL(tool));

    if (diagram != NULL)
        tl_export_file(tool, path, write_diagram, tl_diagram_ref(diagram),
                       (GDestroyNotify)tl_diagram_unref);
    else
        tl_dialog_show_error(tool, _("Cannot Export"), _("The graph is empty now."));
}

static void export_graph(GSimpleAction *action, GVariant *extension, gpointer self) {
    const gboolean is_of_calls = TL_GRAPH_TOOL(self)->plan.query.kind == TL_GRAPH_CALLS;
    g_autofree char *name = g_strdup_printf(is_of_calls ? _("call-graph.%s") : _("classes.%s"),
                                            g_variant_get_string(extension, NULL));

    tl_dialog_choose_file(self, GTK_FILE_CHOOSER_ACTION_SAVE, _("Export Graph"), name,
                          on_file_chosen, NULL);
}

static void add_switch(const TlGraphTool *self, const char *name, GtkWidget *widget) {
    g_autoptr(GPropertyAction) action = g_property_action_new(name, widget, "visible");
    g_action_map_add_action(G_ACTION_MAP(self->actions), G_ACTION(action));
}

void tl_graph_tool_add_actions(TlGraphTool *self) {
    static const GActionEntry entries[] = {
        {"root", NULL, "t", "uint64 0", change_root},
        {"start-here", start_here},
        {"start-towards", start_towards, "s"},
        {"way", NULL, "s", "'callees'", change_way},
        {"turn-round", turn_round},
        {"form", NULL, "s", "'tree'", change_form},
        {"switch-form", switch_form},
        {"level", unfold_to_level, "i"},
        {"libraries", NULL, "s", "'notable'", change_libraries},
        {"threshold", NULL, "i", "0", change_threshold},
        {"upright", NULL, NULL, "false", change_upright},
        {"toggle", toggle},
        {"zoom-in", zoom_in},
        {"zoom-out", zoom_out},
        {"fit", fit},
        {"filter", focus_filter},
        {"export", export_graph, "s"},
    };

    self->actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, G_N_ELEMENTS(entries),
                                    self);
    add_switch(self, "shows-overview", GTK_WIDGET(self->overview_bin));
    add_switch(self, "shows-key", GTK_WIDGET(self->key));
    gtk_widget_insert_action_group(GTK_WIDGET(self), "graph", G_ACTION_GROUP(self->actions));
    gtk_menu_button_set_create_popup_func(self->root_button, offer_roots, self, NULL);
    tl_graph_tool_sync_controls(self);
}
