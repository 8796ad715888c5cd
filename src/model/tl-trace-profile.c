#include "tl-trace-profile.h"

#include "tl-profile-builder.h"
#include "tl-trace-tally.h"
#include "tl-workers.h"

#include <glib/gi18n.h>
#include <math.h>

/* A smaller share than this is what rounding leaves when children fill their parent. */
#define ROUNDING 1e-11

enum {
    STATES_WORTH_A_THREAD = 1 << 18,
    BATCHES = 256
};

typedef struct {
    const TlTraceMap *map;
    TlProfile *profile;
    TlTimeRange range;
    _Atomic guint32 next;
} Job;

static const TlTrack *get_track(const TlTraceMap *map, guint32 location) {
    return &map->trace->tracks[map->track_of_location[location]];
}

static void add_cells(const TlTraceMap *map, guint32 location, TlProfileBuilder *builder,
                      GArray *nodes) {
    const TlTrack *track = get_track(map, location);
    const TlStateKey *keys = tl_store_get(map->trace->store, track->keys);

    g_array_set_size(nodes, 0);
    for (const TlStateKey *key = keys; key < keys + track->n_keys; key++) {
        if (key->cell < nodes->len)
            continue;

        const TlNodeId parent = track->is_flat || key->parent_cell == TL_NO_ID
                                    ? TL_ROOT_NODE
                                    : g_array_index(nodes, TlNodeId, key->parent_cell);
        const TlNodeId node = tl_profile_builder_enter(
            builder, parent, map->function_of_value[key->value], TL_NO_ID, TL_NODE_COUNTED);
        g_array_append_val(nodes, node);
        tl_profile_builder_append_cell(builder, location, (TlCell){node, TL_NO_ID});
    }
}

static void fill_location(const Job *job, guint32 location, TlKeySum *sums) {
    const TlTrack *track = get_track(job->map, location);
    const TlStateKey *keys = tl_store_get(job->map->trace->store, track->keys);
    const guint32 first = job->profile->first_cell[location];
    const TlMetric *time = &job->profile->metrics[0];
    double *self = time->values + first;
    double *calls = job->profile->metrics[1].values + first;
    double outermost = 0;

    /* A new page that is read before it is written faults twice, and stops the other cores. */
    memset(self, 0, track->n_cells * sizeof *self);
    memset(calls, 0, track->n_cells * sizeof *calls);
    if (track->is_flat)
        memset(time->beneath + first, 0, track->n_cells * sizeof *self);
    tl_track_tally(job->map->trace, track, job->range, sums);
    for (guint32 k = 0; k < track->n_keys; k++) {
        self[keys[k].cell] += sums[k].time;
        calls[keys[k].cell] += sums[k].calls;
        if (keys[k].parent_cell != TL_NO_ID)
            self[keys[k].parent_cell] -= sums[k].time;
        else
            outermost += sums[k].time;
        if (track->is_flat && !keys[k].is_recursive)
            time->beneath[first + keys[k].cell] += sums[k].time;
    }
    for (guint32 k = 0; k < track->n_keys; k++)
        if (keys[k].parent_cell != TL_NO_ID && self[keys[k].parent_cell] < outermost * ROUNDING)
            self[keys[k].parent_cell] = 0;
    for (guint32 c = 0; track->is_flat && c < track->n_cells; c++)
        time->beneath[first + c] -= self[c];
}

static void fill_locations(gpointer data) {
    Job *job = data;
    const guint32 count = job->map->n_locations;
    const guint32 batch = count / BATCHES + 1;
    g_auto(TlScratch) sums = {.allowance = G_MAXSIZE};

    for (guint32 l = job->next++ * batch; l < count; l = job->next++ * batch)
        for (const guint32 end = MIN(l + batch, count); l < end; l++)
            fill_location(job, l,
                          tl_scratch_get(&sums, get_track(job->map, l)->n_keys * sizeof(TlKeySum)));
}

static TlMetric make_metric(TlProfile *profile, const char *id, const char *name,
                            const char *unit) {
    return (TlMetric){g_strdup(id),
                      g_strdup(name),
                      g_strdup(unit),
                      TL_ACCURACY_EXACT,
                      tl_table_memory_new(profile->n_cells, sizeof(double)),
                      .profile = profile};
}

static void add_metrics(const TlTraceMap *map, TlProfile *profile, TlTimeRange range) {
    const TlTraceFacts *facts = map->trace->facts;
    Job job = {map, profile, range};

    profile->n_metrics = 2;
    profile->metrics = g_renew(TlMetric, profile->metrics, profile->n_metrics);
    profile->metrics[0] = make_metric(profile, TL_METRIC_TIME, N_("Time"),
                                      tl_trace_get_text(map->trace, facts->unit));
    profile->metrics[1] = make_metric(profile, TL_METRIC_CALLS, N_("Calls"), "calls");
    for (guint32 l = 0; l < map->n_locations && profile->metrics->beneath == NULL; l++)
        if (get_track(map, l)->is_flat)
            profile->metrics->beneath = tl_table_memory_new(profile->n_cells, sizeof(double));

    const guint64 useful = facts->counts[TL_KIND_STATE] / STATES_WORTH_A_THREAD;
    tl_workers_run(CLAMP(useful, 1, tl_workers_count()), fill_locations, &job);
}

TlProfile *tl_trace_profile_new(const TlTraceMap *map) {
    g_autoptr(TlProfileBuilder) builder = tl_profile_builder_new();
    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(TlNodeId));

    for (guint32 l = 0; l < map->n_locations; l++)
        add_cells(map, l, builder, nodes);

    TlProfile *profile = tl_profile_builder_finish(builder, map->n_locations);
    add_metrics(map, profile, (TlTimeRange){-INFINITY, INFINITY});
    return profile;
}

TlProfile *tl_trace_profile_new_for_range(const TlTraceMap *map, TlProfile *whole,
                                          TlTimeRange range) {
    TlProfile *profile = tl_profile_new();

    *profile = *whole;
    profile->whole = tl_profile_ref(whole);
    profile->metrics = NULL;
    add_metrics(map, profile, range);
    return profile;
}
