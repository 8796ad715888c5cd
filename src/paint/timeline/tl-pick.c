#include "tl-pick.h"

#include "tl-arrows.h"
#include "tl-names.h"

#include <math.h>

enum {
    REACH = 4, /* pixels, within which something thin is hit */
    FEW_STATES = 16,
    FAR_LONGER = 8
};

TlArea tl_timeline_find_area(const TlTimeline *self, TlPoint point) {
    if (tl_box_holds(self->overview, point))
        return TL_AREA_OVERVIEW;
    if (tl_box_holds(self->ruler, point))
        return TL_AREA_RULER;
    if (tl_box_holds(self->lanes, point))
        return TL_AREA_LANES;
    if (!tl_box_holds((TlBox){0, self->lanes.y, self->lanes.x, self->lanes.height}, point))
        return TL_AREA_NONE;
    if (point.x >= self->lanes.x - REACH * self->scale)
        return TL_AREA_DIVIDER;

    const guint32 index = tl_timeline_find_row(self, point.y);
    if (index == TL_NO_ID)
        return TL_AREA_NONE;

    const TlRow *row = tl_rows_get(self->rows, index);
    const int left = tl_timeline_get_indent(self, row) + tl_names_get_expander_width(self);
    return row->can_fold && row->is_first && point.x < left ? TL_AREA_EXPANDER : TL_AREA_NAME;
}

static TlTimeRange get_columns(const TlTimeline *self, double x, int reach) {
    return (TlTimeRange){tl_timeline_get_time(self, floor(x) - reach),
                         tl_timeline_get_time(self, floor(x) + 1 + reach)};
}

static TlSpan sample(const TlTimeline *self, const TlRow *row, guint32 lane, TlTimeRange range) {
    g_autoptr(TlSweep) sweep = tl_sweep_new(self->trace);
    TlSpan span = {.mix.values = {TL_NO_ID, TL_NO_ID, TL_NO_ID}};
    TlSpan found;

    if (tl_sweep_track(sweep, &self->trace->tracks[row->track],
                       row->is_merged ? TL_INNERMOST : lane, (TlTimeAxis){range, 1}, &found) > 0)
        span = found;
    return span;
}

TlSpan tl_timeline_sample(const TlTimeline *self, const TlRow *row, guint32 lane, double x) {
    return sample(self, row, lane, get_columns(self, x, 0));
}

typedef struct {
    TlItem item;
    double score;
} Best;

/* The longest state of that value in `range`. Of merged lanes, the deepest that has one. */
static Best find_longest(const TlTimeline *self, const TlRow *row, guint32 lane, TlTimeRange range,
                         guint32 value) {
    const TlTrack *track = &self->trace->tracks[row->track];
    const guint32 end = row->is_merged ? track->n_lanes : lane + 1;
    Best best = {.score = -1};

    for (guint32 depth = row->is_merged ? 0 : lane; depth < end; depth++) {
        const TlLane *in = tl_trace_get_lane(self->trace, track, depth);
        const TlState *states = tl_trace_get_states(self->trace, in);

        for (guint32 i = tl_states_find_first(states, in->count, range.from);
             i < in->count && states[i].start < range.to; i++) {
            const double length = states[i].end - states[i].start;
            if (states[i].value == value && (length > best.score || depth > best.item.depth))
                best = (Best){{TRUE, tl_trace_get_kind(self->trace, track), row->track, depth, i},
                              length};
        }
    }
    return best;
}

static gboolean is_shown(const TlTimeline *self, guint32 value) {
    return value != TL_NO_ID && tl_legend_get_pixel(self->legend, value) != TL_PIXEL_HIDDEN;
}

/* The nearest state that is thinner than a column, unless there is a crowd. */
static TlItem find_tick(const TlTimeline *self, const TlRow *row, guint32 lane, double x) {
    const TlTrack *track = &self->trace->tracks[row->track];
    const TlLane *in = tl_trace_get_lane(self->trace, track, lane);
    const TlState *states = tl_trace_get_states(self->trace, in);
    const TlTimeRange near = get_columns(self, x, REACH * self->scale);
    const TlTimeRange column = get_columns(self, x, 0);
    const guint32 first = tl_states_find_start(states, in->count, near.from);
    const guint32 end = tl_states_find_start(states, in->count, near.to);
    Best best = {.score = INFINITY};

    for (guint32 i = first; i < end && end - first <= FEW_STATES; i++) {
        const double distance = fabs(tl_timeline_get_x(self, states[i].start) - x);
        if (states[i].end - states[i].start < column.to - column.from && distance < best.score &&
            is_shown(self, states[i].value))
            best = (Best){{TRUE, tl_trace_get_kind(self->trace, track), row->track, lane, i},
                          distance};
    }
    return best.item;
}

/* As they are drawn: ticks below, the marks of long states above, and otherwise the body. */
static TlItem pick_state(const TlTimeline *self, const TlRow *row, guint32 lane, double x,
                         gboolean is_low) {
    const TlSpan span = tl_timeline_sample(self, row, lane, x);
    const TlItem tick = is_low || span.mix.cover == 0 ? find_tick(self, row, lane, x) : (TlItem){0};

    if (tick.is_set)
        return tick;

    const TlSpan near = sample(self, row, lane, get_columns(self, x, REACH * self->scale / 2));
    const TlSpan *body = is_shown(self, span.mix.values[0]) ? &span : &near;
    if (!is_shown(self, body->mix.values[0]))
        return (TlItem){0};

    const Best best = find_longest(self, row, lane, body->range, body->mix.values[0]);
    const TlTimeRange column = get_columns(self, x, 0);
    if (!is_low && best.score < column.to - column.from &&
        near.mix.longest > FAR_LONGER * best.score && is_shown(self, near.mix.longest_value))
        return find_longest(self, row, lane, near.range, near.mix.longest_value).item;
    return best.item;
}

static TlItem pick_step(const TlTimeline *self, const TlRow *row, double x) {
    const TlTrack *track = &self->trace->tracks[row->track];
    const double time = tl_timeline_get_time(self, x);
    const guint32 step = tl_variable_find_step(self->trace, track, time);

    if (step == TL_NO_ID || time > tl_course_get_end(self->trace, track))
        return (TlItem){0};
    return (TlItem){TRUE, TL_KIND_VARIABLE, row->track, 0, step};
}

static double measure_distance(const TlArrow *arrow, TlPoint point) {
    const TlPoint way = {arrow->to.x - arrow->from.x, arrow->to.y - arrow->from.y};
    const TlPoint off = {point.x - arrow->from.x, point.y - arrow->from.y};
    const double along = (off.x * way.x + off.y * way.y) / MAX(way.x * way.x + way.y * way.y, 1e-9);

    return hypot(off.x - way.x * CLAMP(along, 0, 1), off.y - way.y * CLAMP(along, 0, 1));
}

static TlItem pick_arrow(const TlTimeline *self, TlPoint point, double reach) {
    Best best = {.score = reach};

    for (guint i = 0; i < self->arrows->len; i++) {
        const TlArrow *arrow = &g_array_index(self->arrows, TlArrow, i);
        const double distance = measure_distance(arrow, point);
        if (distance < best.score)
            best = (Best){{TRUE, TL_KIND_LINK, .index = arrow->link}, distance};
    }
    return best.item;
}

TlPick tl_timeline_pick(const TlTimeline *self, TlPoint point) {
    const guint32 index = tl_timeline_find_row(self, point.y);
    TlPick pick = {tl_timeline_find_area(self, point)};

    if (index == TL_NO_ID || pick.area == TL_AREA_NONE || pick.area == TL_AREA_DIVIDER)
        return pick;

    const TlRow *row = pick.row = tl_rows_get(self->rows, index);
    const int down = (int)(point.y - (double)tl_timeline_get_row_y(self, row));
    pick.lane = MIN((guint32)(down / row->lane_height), row->n_lanes - 1);
    if (pick.area != TL_AREA_LANES || row->kind != TL_ROW_TRACK)
        pick.item = (TlItem){TRUE, TL_KIND_CONTAINER, .index = row->container};
    else if (tl_trace_get_kind(self->trace, &self->trace->tracks[row->track]) == TL_KIND_VARIABLE)
        pick.item = pick_step(self, row, point.x);
    else
        pick.item = pick_state(self, row, pick.lane, point.x,
                               down % row->lane_height >= row->lane_height / 2);

    if (pick.area == TL_AREA_LANES) {
        const int reach = (pick.item.is_set ? REACH / 2 : REACH) * self->scale;
        const TlItem link = pick_arrow(self, point, reach);
        pick.item = link.is_set ? link : pick.item;
    }
    return pick;
}

static TlBox place_in_row(const TlTimeline *self, const TlRow *row, guint32 lane, TlBox box) {
    const gint64 top = tl_timeline_get_row_y(self, row) + (gint64)lane * row->lane_height;

    box.y = (int)CLAMP(top, -row->lane_height, self->height);
    box.height = row->lane_height;
    return tl_box_intersect(box, tl_timeline_get_row_window(self, row));
}

TlBox tl_timeline_locate(const TlTimeline *self, TlItem item) {
    TlArrow arrow;

    if (!item.is_set)
        return (TlBox){0};
    if (item.kind == TL_KIND_LINK)
        return tl_arrows_place(self, item.index, &arrow)
                   ? (TlBox){(int)arrow.to.x, (int)arrow.to.y, 1, 1}
                   : (TlBox){0};

    const TlItemFacts facts = tl_item_get_facts(self->trace, item);
    const guint32 index = item.kind == TL_KIND_CONTAINER
                              ? self->rows->of_container[item.index]
                              : tl_rows_find_track(self->rows, item.track);
    if (index == TL_NO_ID)
        return (TlBox){0};

    const TlRow *row = tl_rows_get(self->rows, index);
    if (item.kind == TL_KIND_CONTAINER)
        return place_in_row(self, row, 0, (TlBox){.width = self->lanes.x});

    const double from = tl_timeline_get_x(self, facts.range.from);
    const double to = tl_timeline_get_x(self, facts.range.to);
    const int left = (int)CLAMP(from, -1, self->width);
    const int right = (int)CLAMP(to, left, self->width) + 1;
    return tl_box_intersect(place_in_row(self, row, row->is_merged ? 0 : item.depth,
                                         (TlBox){.x = left, .width = right - left}),
                            self->lanes);
}
