#include "tl-walk.h"

#include "tl-links.h"

static TlItem as_item(guint32 container) {
    return (TlItem){TRUE, TL_KIND_CONTAINER, .index = container};
}

static gboolean is_hidden(const TlTimeline *timeline, TlItem item) {
    const guint32 value = tl_item_get_facts(timeline->trace, item).value;
    return value != TL_NO_ID && tl_legend_get_pixel(timeline->legend, value) == TL_PIXEL_HIDDEN;
}

TlItem tl_walk_along(const TlTimeline *timeline, TlItem item, int direction) {
    const TlTrace *trace = timeline->trace;
    const guint64 count =
        item.kind == TL_KIND_LINK
            ? trace->facts->counts[TL_KIND_LINK]
            : tl_trace_get_lane(trace, &trace->tracks[item.track], item.depth)->count;
    TlItem next = item;

    for (next.index += direction; next.index < count; next.index += direction)
        if (!is_hidden(timeline, next))
            return next;
    return item;
}

static TlItem find_nearest(const TlTimeline *timeline, const TlRow *row, guint32 depth,
                           double time) {
    if (row->kind != TL_ROW_TRACK)
        return as_item(row->container);

    const TlTrace *trace = timeline->trace;
    const TlTrack *track = &trace->tracks[row->track];
    const TlLane *lane = tl_trace_get_lane(trace, track, depth);
    TlItem item = {TRUE, tl_trace_get_kind(trace, track), row->track, depth};

    if (item.kind == TL_KIND_VARIABLE) {
        const guint32 step = tl_variable_find_step(trace, track, time);
        item.index = step != TL_NO_ID ? step : 0;
        return item;
    }

    const TlState *states = tl_trace_get_states(trace, lane);
    const guint32 next = tl_states_find_first(states, lane->count, time);
    const gboolean is_earlier_nearer =
        next == lane->count ||
        (next > 0 && time - states[next - 1].end < states[next].start - time);
    item.index = is_earlier_nearer ? next - 1 : next;
    return item;
}

static guint32 find_row(const TlTimeline *timeline, TlItem item) {
    if (item.kind == TL_KIND_CONTAINER)
        return timeline->rows->of_container[item.index];
    if (item.kind == TL_KIND_LINK)
        return timeline->rows->of_container[tl_links_get(timeline->trace, item.index)->to];
    return tl_rows_find_track(timeline->rows, item.track);
}

TlItem tl_walk_across(const TlTimeline *timeline, TlItem item, int direction) {
    const TlRows *rows = timeline->rows;
    const TlTimeRange view = timeline->range;
    const guint32 index = item.is_set ? find_row(timeline, item) : TL_NO_ID;

    if (index == TL_NO_ID) {
        const guint32 top = tl_timeline_find_row(timeline, timeline->lanes.y);
        return top != TL_NO_ID ? find_nearest(timeline, tl_rows_get(rows, top), 0, view.from)
                               : item;
    }

    const TlTimeRange range = tl_item_get_facts(timeline->trace, item).range;
    const double time =
        (CLAMP(range.from, view.from, view.to) + CLAMP(range.to, view.from, view.to)) / 2;
    const TlRow *row = tl_rows_get(rows, index);
    const guint32 lane = (row->is_merged ? 0 : item.depth) + direction;

    if (lane < row->n_lanes)
        return find_nearest(timeline, row, lane, time);
    if (index + direction >= rows->all->len)
        return item;
    row = tl_rows_get(rows, index + direction);
    return find_nearest(timeline, row, direction > 0 ? 0 : row->n_lanes - 1, time);
}

TlItem tl_walk_names(const TlTimeline *timeline, guint32 container, int direction) {
    const TlRows *rows = timeline->rows;

    if (rows->of_container[container] == TL_NO_ID)
        return rows->all->len > 0 ? as_item(tl_rows_get(rows, 0)->container) : as_item(container);
    for (guint32 r = rows->of_container[container] + direction; r < rows->all->len; r += direction)
        if (tl_rows_get(rows, r)->is_first)
            return as_item(tl_rows_get(rows, r)->container);
    return as_item(container);
}

TlItem tl_walk_enter(const TlTimeline *timeline, guint32 container) {
    const guint32 index = timeline->rows->of_container[container];

    if (index == TL_NO_ID || tl_rows_get(timeline->rows, index)->kind != TL_ROW_TRACK)
        return (TlItem){0};
    return find_nearest(timeline, tl_rows_get(timeline->rows, index), 0, timeline->range.from);
}

static gboolean is_folded_away(const TlTimeline *timeline, TlItem item) {
    const TlContainer *containers = timeline->trace->containers;
    const guint32 index = find_row(timeline, item);

    if (item.kind != TL_KIND_CONTAINER || index == TL_NO_ID)
        return index == TL_NO_ID && item.kind != TL_KIND_LINK;
    return containers[item.index].n_within <
           containers[tl_rows_get(timeline->rows, index)->container].n_within;
}

static void unfold_to(TlTimeline *timeline, TlItem item, guint32 container) {
    if (!is_folded_away(timeline, item))
        return;
    tl_tree_unfold_to(timeline->tree, container);
    tl_timeline_rearrange(timeline);
    if (find_row(timeline, item) == TL_NO_ID) {
        timeline->tree->nodes[container].is_folded = FALSE;
        tl_timeline_rearrange(timeline);
    }
}

TlTimeRange tl_walk_reveal(TlTimeline *timeline, TlItem item, TlTimeRange view) {
    const TlItemFacts facts = tl_item_get_facts(timeline->trace, item);
    const double half = (view.to - view.from) / 2;

    unfold_to(timeline, item, facts.container);

    const guint32 index = find_row(timeline, item);
    if (index != TL_NO_ID) {
        const TlRow *row = tl_rows_get(timeline->rows, index);
        tl_timeline_scroll_to(timeline, row, row->is_merged ? 0 : item.depth);
    }
    if (item.kind == TL_KIND_CONTAINER || (MIN(facts.range.from, facts.range.to) < view.to &&
                                           MAX(facts.range.from, facts.range.to) >= view.from))
        return view;
    return (TlTimeRange){facts.range.from - half, facts.range.from + half};
}
