#include "tl-search.h"

#include "tl-links.h"

#include <math.h>
#include <string.h>

struct TlSearch {
    TlRun *run;
    const TlTrace *trace;
    GBytes *values;
    guint8 *has_match;  /* by type */
    guint8 *is_visible; /* by container */
};

/* Orders all items, also those that start together. */
typedef struct {
    double time;
    guint64 lane; /* links come after all lanes */
    guint64 index;
} Place;

typedef struct {
    const TlSearch *search;
    const guint8 *is_wanted;
    int direction;
    Place from;
    Place best;
    TlItem found;
} Hunt;

GBytes *tl_search_match_text(const TlLegend *legend, const char *text) {
    const TlTrace *trace = legend->trace;
    guint8 *matches = g_new0(guint8, trace->facts->n_values + 1);

    for (guint32 v = 0; v < trace->facts->n_values; v++)
        matches[v] = strcasestr(tl_trace_get_text(trace, trace->values[v].name), text) != NULL &&
                     !legend->types[trace->values[v].type].is_hidden &&
                     !tl_legend_get_value(legend, v).is_hidden;
    return g_bytes_new_take(matches, trace->facts->n_values + 1);
}

GBytes *tl_search_match_function(TlRun *run, TlFunctionId function) {
    const guint32 count = tl_run_get_trace(run)->facts->n_values;
    guint8 *matches = g_new0(guint8, count + 1);

    for (guint32 v = 0; v < count; v++)
        matches[v] = tl_run_get_function_of_value(run, v) == function;
    return g_bytes_new_take(matches, count + 1);
}

guint64 tl_search_count(const TlTrace *trace, GBytes *values) {
    const guint8 *matches = g_bytes_get_data(values, NULL);
    guint64 count = 0;

    for (guint32 v = 0; v < trace->facts->n_values; v++)
        count += matches[v] ? trace->values[v].count : 0;
    return count;
}

TlSearch *tl_search_new(TlRun *run, const TlRows *rows, GBytes *values) {
    const TlTrace *trace = rows->trace;
    const guint8 *matches = g_bytes_get_data(values, NULL);
    TlSearch *self = g_new(TlSearch, 1);

    *self = (TlSearch){g_object_ref(run), trace, g_bytes_ref(values),
                       g_new0(guint8, trace->facts->n_types),
                       g_new(guint8, trace->facts->n_containers)};
    for (guint32 v = 0; v < trace->facts->n_values; v++)
        self->has_match[trace->values[v].type] |=
            matches[v] && trace->values[v].count > 0 &&
            !rows->legend->types[trace->values[v].type].is_hidden;
    for (guint32 c = 0; c < trace->facts->n_containers; c++)
        self->is_visible[c] = rows->of_container[c] != TL_NO_ID &&
                              (rows->tree->nodes[c].is_wanted || rows->tree->nodes[c].is_pinned);
    return self;
}

void tl_search_free(TlSearch *self) {
    g_free(self->is_visible);
    g_free(self->has_match);
    g_bytes_unref(self->values);
    g_object_unref(self->run);
    g_free(self);
}

static gboolean comes_before(const Hunt *hunt, Place a, Place b) {
    if (a.time != b.time)
        return (a.time < b.time) == (hunt->direction > 0);
    if (a.lane != b.lane)
        return (a.lane < b.lane) == (hunt->direction > 0);
    return a.index != b.index && (a.index < b.index) == (hunt->direction > 0);
}

static void hunt_in_lane(Hunt *hunt, guint32 t, guint32 depth) {
    const TlTrace *trace = hunt->search->trace;
    const TlTrack *track = &trace->tracks[t];
    const TlLane *lane = tl_trace_get_lane(trace, track, depth);
    const TlState *states = tl_trace_get_states(trace, lane);
    guint32 i =
        hunt->direction > 0
            ? tl_states_find_start(states, lane->count, hunt->from.time)
            : tl_states_find_start(states, lane->count, nextafter(hunt->from.time, INFINITY)) - 1;

    for (; i < lane->count; i += hunt->direction) {
        const Place place = {states[i].start, track->first_lane + depth, i};
        if (!comes_before(hunt, place, hunt->best))
            return;
        if (hunt->is_wanted[states[i].value] && comes_before(hunt, hunt->from, place)) {
            hunt->best = place;
            hunt->found = (TlItem){TRUE, tl_trace_get_kind(trace, track), t, depth, i};
        }
    }
}

static gboolean hunt_link(const TlLink *link, guint64 index, gpointer data) {
    Hunt *hunt = data;
    const Place place = {link->start, G_MAXUINT32, index};

    if (hunt->is_wanted[link->value] && hunt->search->is_visible[link->from] &&
        hunt->search->is_visible[link->to] && comes_before(hunt, hunt->from, place) &&
        comes_before(hunt, place, hunt->best)) {
        hunt->best = place;
        hunt->found = (TlItem){TRUE, TL_KIND_LINK, .index = index};
    }
    return TRUE;
}

static void hunt_until(Hunt *hunt, double limit) {
    const TlSearch *self = hunt->search;
    const TlTrace *trace = self->trace;
    gboolean wants_links = FALSE;

    hunt->best = (Place){limit, hunt->direction > 0 ? G_MAXUINT64 : 0};
    for (guint32 t = 0; t < trace->facts->n_tracks; t++) {
        const TlTrack *track = &trace->tracks[t];
        if (self->has_match[track->type] && self->is_visible[track->container])
            for (guint32 depth = 0; depth < track->n_lanes; depth++)
                hunt_in_lane(hunt, t, depth);
    }
    for (guint32 type = 0; type < trace->facts->n_types; type++)
        wants_links |= self->has_match[type] && trace->types[type].kind == TL_KIND_LINK;
    if (wants_links)
        tl_links_visit(trace,
                       (TlTimeRange){MIN(hunt->from.time, hunt->best.time),
                                     nextafter(MAX(hunt->from.time, hunt->best.time), INFINITY)},
                       G_MAXUINT64, hunt_link, hunt);
}

/* It looks nearby first, so that lanes without a match are not read to their ends. */
static TlItem hunt_from(const TlSearch *self, Place from, int direction) {
    static const double shares[] = {1e-3, 3e-2};
    const TlTimeRange extent = self->trace->facts->activity;
    Hunt hunt = {self, g_bytes_get_data(self->values, NULL), direction, from};

    for (gsize i = 0; i < G_N_ELEMENTS(shares) && !hunt.found.is_set; i++)
        hunt_until(&hunt, CLAMP(from.time, extent.from, extent.to) +
                              direction * shares[i] * (extent.to - extent.from));
    if (!hunt.found.is_set)
        hunt_until(&hunt, direction > 0 ? INFINITY : -INFINITY);
    return hunt.found;
}

static Place find_place(const TlTrace *trace, TlItem item) {
    const double start = tl_item_get_facts(trace, item).range.from;

    if (item.kind == TL_KIND_LINK)
        return (Place){start, G_MAXUINT32, item.index};
    return (Place){start, trace->tracks[item.track].first_lane + item.depth, item.index};
}

TlItem tl_search_step(const TlSearch *self, TlItem item, double time, int direction) {
    const double behind = direction > 0 ? -INFINITY : INFINITY;
    const Place from = item.is_set && item.kind != TL_KIND_CONTAINER
                           ? find_place(self->trace, item)
                           : (Place){nextafter(time, behind), direction > 0 ? G_MAXUINT64 : 0};
    const TlItem found = hunt_from(self, from, direction);

    return found.is_set ? found : hunt_from(self, (Place){behind}, direction);
}
