/* Between the timeline's selection and the bus. */
#include "tl-timeline-tool-private.h"

#include "tl-background.h"

typedef struct {
    TlSelection *from;
    TlTimeRange range;
    TlSelection *result;
} Sum;

static gboolean is_same_range(TlTimeRange a, TlTimeRange b) {
    return a.from == b.from && a.to == b.to;
}

static TlLocationRange find_locations(TlRun *run, guint32 id) {
    const TlContainer *container = &tl_run_get_trace(run)->containers[id];
    return tl_run_find_locations(run, container->first_track, container->n_tracks_within);
}

/* A container stands for its locations, and no item for all of them. */
static TlSelection *select_item(const TlSelection *now, TlItem item) {
    g_autoptr(TlSelection) next = tl_selection_with_item(now, item);

    if (now->costs == NULL)
        return g_steal_pointer(&next);

    const TlLocationRange before = now->costs->locations;
    TlLocationRange after = tl_location_range_all(now->run);
    if (item.is_set && item.kind == TL_KIND_CONTAINER)
        after = find_locations(now->run, item.index);
    else if (!now->item.is_set || now->item.kind != TL_KIND_CONTAINER)
        after = before;
    if (after.count == 0 || (after.first == before.first && after.count == before.count))
        return g_steal_pointer(&next);
    return tl_selection_with_locations(next, after);
}

void tl_timeline_tool_publish_item(TlTimelineTool *self) {
    const TlTimeline *timeline = tl_timeline_tool_get_timeline(self);
    const TlSelection *now = tl_tool_get_selection(TL_TOOL(self));
    const TlItem item = timeline->selected_item;

    if (now->run != timeline->run)
        return;
    self->is_publishing = TRUE;
    self->highlights_function = item.is_set && item.kind == TL_KIND_STATE;
    if (item.is_set || now->item.is_set)
        tl_tool_publish(TL_TOOL(self), select_item(now, item));
    self->is_publishing = FALSE;
    tl_timeline_tool_update_highlight(self);
}

static void compute_sum(gpointer data) {
    Sum *sum = data;
    sum->result = tl_selection_with_range(sum->from, sum->range);
}

static void start_sum(TlTimelineTool *self);

static void publish_sum(gpointer data, gpointer owner) {
    Sum *sum = data;
    TlTimelineTool *self = owner;

    if (tl_tool_get_selection(owner) == sum->from) {
        self->is_publishing = TRUE;
        if (self->is_range_in_history)
            tl_tool_amend(owner, g_steal_pointer(&sum->result));
        else
            tl_tool_publish(owner, g_steal_pointer(&sum->result));
        self->is_publishing = FALSE;
        self->is_range_in_history = TRUE;
    }
    start_sum(self);
}

static void sum_free(gpointer data) {
    Sum *sum = data;

    g_clear_pointer(&sum->result, tl_selection_unref);
    tl_selection_unref(sum->from);
    g_free(sum);
}

/* One sum at a time, always of the latest range, so that the bus keeps up with the pointer. */
static void start_sum(TlTimelineTool *self) {
    static const TlBackgroundWork work = {compute_sum, publish_sum, sum_free};
    TlTimeline *timeline = tl_timeline_tool_get_timeline(self);
    TlSelection *now = tl_tool_get_selection(TL_TOOL(self));

    if (!(timeline->selected_range.from < timeline->selected_range.to))
        timeline->selected_range = (TlTimeRange){0};
    if (self->summing != NULL || now->run != timeline->run ||
        is_same_range(now->range, timeline->selected_range))
        return;

    Sum *sum = g_new(Sum, 1);
    *sum = (Sum){tl_selection_ref(now), timeline->selected_range};
    tl_background_start(&self->summing, &work, sum, self);
}

void tl_timeline_tool_publish_range(TlTimelineTool *self, gboolean goes_on) {
    self->is_range_in_history &= goes_on;
    start_sum(self);
}

/* The innermost container that holds all of them; no item if they are all there are. */
static TlItem find_container(TlRun *run, TlLocationRange locations) {
    const TlTrace *trace = tl_run_get_trace(run);

    if (locations.count == 0 || locations.count == tl_run_get_n_locations(run))
        return (TlItem){0};

    guint32 id = trace->tracks[tl_run_get_track_of_location(run, locations.first)].container;
    while (find_locations(run, id).count < locations.count)
        id = trace->containers[id].parent;
    return (TlItem){TRUE, TL_KIND_CONTAINER, .index = id};
}

static void follow_range(TlTimelineTool *self, TlTimeRange range) {
    TlTravel *travel = tl_timeline_view_get_travel(self->view);
    const double margin = (range.to - range.from) / 4;

    tl_background_cancel(&self->summing);
    travel->timeline->selected_range = range;
    if (range.from < range.to && (range.to <= travel->goal.from || range.from >= travel->goal.to))
        tl_travel_go(travel, (TlTimeRange){range.from - margin, range.to + margin}, TL_MOVE_JUMP);
}

void tl_timeline_tool_follow(TlTimelineTool *self, const TlSelection *selection,
                             TlSelectedParts changed) {
    TlTimeline *timeline = tl_timeline_tool_get_timeline(self);
    const TlItem item = selection->item;

    if (self->is_publishing)
        return;
    if (changed & TL_SELECTED_RANGE)
        follow_range(self, selection->range);
    if (changed & (TL_SELECTED_ITEM | TL_SELECTED_LOCATIONS)) {
        timeline->selected_item = item.is_set || selection->costs == NULL
                                      ? item
                                      : find_container(selection->run, selection->costs->locations);
        tl_timeline_view_reveal(self->view, timeline->selected_item);
    }

    /* A run opens with its hot spot selected, which is no reason to dim the first picture. */
    if (changed & TL_SELECTED_RUN)
        self->highlights_function = selection->flat != NULL &&
                                    selection->function != tl_flat_find_hot_spot(selection->flat);
    else if (changed & (TL_SELECTED_FUNCTION | TL_SELECTED_PATH))
        self->highlights_function = TRUE;
    if (changed & ~TL_SELECTED_SOURCE)
        tl_timeline_tool_update_highlight(self);
}
