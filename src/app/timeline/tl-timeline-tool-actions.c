/* The group "timeline". Only a tool that shows a trace has any that are enabled. */
#include "tl-timeline-tool-private.h"

#include <math.h>

enum {
    TALLEST_LINES = 6
};

#define BUTTON_ZOOM 2.0
#define FIT_MARGIN 0.1

static TlTimeline *get_timeline(gpointer self) {
    return tl_timeline_tool_get_timeline(self);
}

static TlTravel *get_travel(const TlTimelineTool *self) {
    return tl_timeline_view_get_travel(self->view);
}

static void refresh(const TlTimelineTool *self) {
    tl_timeline_view_refresh(self->view);
}

static void rearrange(TlTimelineTool *self) {
    tl_timeline_rearrange(get_timeline(self));
    refresh(self);
}

static gboolean has_range(const TlTimeline *timeline) {
    return timeline->selected_range.from < timeline->selected_range.to;
}

static TlTimeRange get_item_range(const TlTimeline *timeline) {
    const TlTimeRange range = tl_item_get_facts(timeline->trace, timeline->selected_item).range;
    return (TlTimeRange){MIN(range.from, range.to), MAX(range.from, range.to)};
}

/* The first row of the selected item's container, or NULL. */
static const TlRow *find_selected_row(const TlTimeline *timeline) {
    const TlItem item = timeline->selected_item;

    if (!item.is_set || item.kind == TL_KIND_LINK)
        return NULL;

    const guint32 container = tl_item_get_facts(timeline->trace, item).container;
    const guint32 index = timeline->rows->of_container[container];
    return index != TL_NO_ID ? tl_rows_get(timeline->rows, index) : NULL;
}

static void zoom(GSimpleAction *action, GVariant *direction, gpointer user_data) {
    const TlTimelineTool *self = user_data;

    tl_travel_zoom(get_travel(self), pow(BUTTON_ZOOM, -g_variant_get_int32(direction)),
                   tl_timeline_view_get_anchor(self->view), TL_MOVE_STEP);
    refresh(self);
}

static void fit(const TlTimelineTool *self, TlTimeRange range) {
    const TlTimeRange goal = get_travel(self)->goal;
    /* A moment has no length to fit, so the view closes in on it. */
    const double margin =
        range.from < range.to ? (range.to - range.from) * FIT_MARGIN : (goal.to - goal.from) / 20;

    tl_travel_go(get_travel(self), (TlTimeRange){range.from - margin, range.to + margin},
                 TL_MOVE_JUMP);
    refresh(self);
}

static void fit_all(GSimpleAction *action, GVariant *parameter, gpointer self) {
    fit(self, get_timeline(self)->bounds);
}

static void fit_item(GSimpleAction *action, GVariant *parameter, gpointer self) {
    fit(self, get_item_range(get_timeline(self)));
}

static void fit_selection(GSimpleAction *action, GVariant *parameter, gpointer self) {
    const TlTimeline *timeline = get_timeline(self);
    fit(self, has_range(timeline) ? timeline->selected_range : get_item_range(timeline));
}

static void go_back(GSimpleAction *action, GVariant *parameter, gpointer self) {
    tl_travel_go_back(get_travel(self));
    refresh(self);
}

static void go_forward(GSimpleAction *action, GVariant *parameter, gpointer self) {
    tl_travel_go_forward(get_travel(self));
    refresh(self);
}

static void select_range(TlTimelineTool *self, TlTimeRange range) {
    get_timeline(self)->selected_range = range;
    tl_timeline_tool_publish_range(self, FALSE);
    refresh(self);
}

static void select_time(GSimpleAction *action, GVariant *parameter, gpointer self) {
    select_range(self, get_item_range(get_timeline(self)));
}

static void select_view(GSimpleAction *action, GVariant *parameter, gpointer self) {
    select_range(self, get_travel(self)->goal);
}

static void stretch_range(GSimpleAction *action, GVariant *end, gpointer self) {
    const TlTimeline *timeline = get_timeline(self);
    const TlTimeRange item = get_item_range(timeline);
    const TlTimeRange range = has_range(timeline) ? timeline->selected_range : item;

    select_range(self, g_variant_get_int32(end) < 0
                           ? (TlTimeRange){item.from, MAX(range.to, item.to)}
                           : (TlTimeRange){MIN(range.from, item.from), item.to});
}

static void deselect(GSimpleAction *action, GVariant *parameter, gpointer user_data) {
    TlTimelineTool *self = user_data;
    TlTimeline *timeline = get_timeline(self);

    if (!timeline->selected_item.is_set && !self->highlights_function) {
        select_range(self, (TlTimeRange){0});
        return;
    }
    timeline->selected_item = (TlItem){0};
    tl_timeline_tool_publish_item(self);
}

static void fold(GSimpleAction *action, GVariant *parameter, gpointer self) {
    const TlRow *row = find_selected_row(get_timeline(self));

    if (row != NULL && row->can_fold) {
        get_timeline(self)->tree->nodes[row->container].is_folded = !row->is_folded;
        rearrange(self);
    }
}

static void fold_all(GSimpleAction *action, GVariant *is_folded, gpointer self) {
    TlTimeline *timeline = get_timeline(self);

    for (guint32 id = TL_TRACE_ROOT + 1; id < timeline->trace->facts->n_containers; id++)
        timeline->tree->nodes[id].is_folded = g_variant_get_boolean(is_folded);
    rearrange(self);
}

static void pin(GSimpleAction *action, GVariant *parameter, gpointer self) {
    TlTree *tree = get_timeline(self)->tree;
    const TlRow *row = find_selected_row(get_timeline(self));

    if (row != NULL) {
        tl_tree_set_pinned(tree, row->head, !tree->nodes[row->head].is_pinned);
        rearrange(self);
    }
}

static void move(GSimpleAction *action, GVariant *direction, gpointer user_data) {
    TlTimelineTool *self = user_data;
    TlTimeline *timeline = get_timeline(self);
    const TlRow *row = find_selected_row(timeline);

    if (row == NULL)
        return;
    tl_tree_move(timeline->tree, row->head,
                 tl_rows_find_sibling(timeline->rows, row->head, g_variant_get_int32(direction)));
    tl_timeline_rearrange(timeline);
    tl_timeline_view_reveal(self->view, timeline->selected_item);
}

static void sort(GSimpleAction *action, GVariant *state, gpointer self) {
    static const char *const orders[] = {
        [TL_ORDER_TRACE] = "trace", [TL_ORDER_NAME] = "name", [TL_ORDER_START] = "start"};

    g_simple_action_set_state(action, state);
    for (gsize order = 0; order < G_N_ELEMENTS(orders); order++)
        if (g_str_equal(orders[order], g_variant_get_string(state, NULL)))
            tl_tree_sort(get_timeline(self)->tree, (TlOrder)order);
    rearrange(self);
}

static void set_compact(GSimpleAction *action, GVariant *state, gpointer self) {
    get_timeline(self)->rows->is_compact = g_variant_get_boolean(state);
    rearrange(self);
}

static void resize_lanes(GSimpleAction *action, GVariant *direction, gpointer self) {
    TlTimeline *timeline = get_timeline(self);
    const int unit = timeline->unit + g_variant_get_int32(direction) * MAX(timeline->unit / 4, 1);

    timeline->chosen_unit = CLAMP(unit, 1, TALLEST_LINES * timeline->line);
    timeline->scroll = timeline->scroll * timeline->chosen_unit / timeline->unit;
    rearrange(self);
}

static void fit_lanes(GSimpleAction *action, GVariant *parameter, gpointer self) {
    get_timeline(self)->chosen_unit = 0;
    rearrange(self);
}

static void focus_search(GSimpleAction *action, GVariant *parameter, gpointer user_data) {
    const TlTimelineTool *self = user_data;
    gtk_widget_grab_focus(GTK_WIDGET(self->search));
}

static void focus_filter(GSimpleAction *action, GVariant *parameter, gpointer user_data) {
    const TlTimelineTool *self = user_data;
    gtk_widget_grab_focus(GTK_WIDGET(self->filter));
}

static void find(GSimpleAction *action, GVariant *direction, gpointer self) {
    tl_timeline_tool_find(self, g_variant_get_int32(direction));
}

static void show_legend(GSimpleAction *action, GVariant *state, gpointer user_data) {
    const TlTimelineTool *self = user_data;

    g_simple_action_set_state(action, state);
    gtk_widget_set_visible(GTK_WIDGET(self->legend), g_variant_get_boolean(state));
}

static void export(GSimpleAction *action, GVariant *extension, gpointer self) {
    tl_timeline_tool_export(self, g_variant_get_string(extension, NULL));
}

static const GActionEntry entries[] = {
    {"zoom", zoom, "i"},
    {"fit-all", fit_all},
    {"fit-item", fit_item},
    {"fit-selection", fit_selection},
    {"back", go_back},
    {"forward", go_forward},
    {"select-time", select_time},
    {"select-view", select_view},
    {"stretch-range", stretch_range, "i"},
    {"deselect", deselect},
    {"fold", fold},
    {"fold-all", fold_all, "b"},
    {"pin", pin},
    {"move", move, "i"},
    {"order", NULL, "s", "'trace'", sort},
    {"compact", NULL, NULL, "false", set_compact},
    {"resize-lanes", resize_lanes, "i"},
    {"fit-lanes", fit_lanes},
    {"search", focus_search},
    {"filter", focus_filter},
    {"find", find, "i"},
    {"legend", NULL, NULL, "false", show_legend},
    {"export", export, "s"},
};

static GSimpleAction *find_action(const TlTimelineTool *self, const char *name) {
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), name));
}

static gboolean is_possible(TlTimelineTool *self, const GActionEntry *entry) {
    const TlTimeline *timeline = get_timeline(self);
    const gboolean has_item = timeline->selected_item.is_set;

    if (entry->activate == go_back)
        return get_travel(self)->back->len > 0;
    if (entry->activate == go_forward)
        return get_travel(self)->forward->len > 0;
    if (entry->activate == fit_selection)
        return has_item || has_range(timeline);
    if (entry->activate == fit_item || entry->activate == select_time ||
        entry->activate == stretch_range)
        return has_item;
    if (entry->change_state == set_compact)
        return timeline->trace->facts->deepest > 1;
    return entry->activate != fit_lanes || timeline->chosen_unit != 0;
}

void tl_timeline_tool_update_actions(TlTimelineTool *self) {
    const TlTimeline *timeline = get_timeline(self);

    for (const GActionEntry *entry = entries; entry < entries + G_N_ELEMENTS(entries); entry++)
        g_simple_action_set_enabled(find_action(self, entry->name),
                                    timeline != NULL && is_possible(self, entry));
    g_simple_action_set_state(
        find_action(self, "compact"),
        g_variant_new_boolean(timeline != NULL && timeline->rows->is_compact));
}

/* The first view is chosen while the window is laid out, when no action may change. */
static void prepare_menu(GtkMenuButton *button, gpointer self) {
    tl_timeline_tool_update_actions(self);
}

void tl_timeline_tool_add_actions(TlTimelineTool *self) {
    self->actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, G_N_ELEMENTS(entries),
                                    self);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "timeline", G_ACTION_GROUP(self->actions));
    gtk_menu_button_set_create_popup_func(self->rows_button, prepare_menu, self, NULL);
    tl_timeline_tool_update_actions(self);
}
