#include "tl-trace-builder-private.h"

#include "tl-track-packer.h"
#include "tl-workers.h"

#include <glib/gi18n.h>
#include <math.h>

/* These bound the cells of a profile, and so the time that one takes. */
enum {
    MOST_PATHS_IN_ALL = 1 << 21,
    FEWEST_PATHS = 1 << 10,
    MOST_PATHS = 1 << 18
};

#define ALLOWANCE ((gsize)512 << 20)

enum {
    CHANGES_WORTH_A_THREAD = 1 << 15
};

typedef struct {
    TlTraceBuilder *builder;
    TlPacking packing;
    GArray *tracks;
    GArray *lanes;
    TlTrackDraft **drafts; /* by track */
    TlBounds *bounds;      /* by track */
    guint32 *order;        /* the largest tracks first, so that the cores end together */
    guint64 total;

    TlMeter *meter;
    float done_before;
    _Atomic guint32 next;
    _Atomic guint64 done;
    _Atomic gboolean has_failed;
} Finish;

static void clear_finish(Finish *finish) {
    g_array_unref(finish->tracks);
    g_array_unref(finish->lanes);
    g_free(finish->drafts);
    g_free(finish->bounds);
    g_free(finish->order);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Finish, clear_finish)

static TlContainer *get_containers(const TlTraceBuilder *self) {
    return (TlContainer *)self->containers->data;
}

static void settle_times(TlTraceBuilder *self) {
    TlTraceFacts *facts = &self->facts;
    TlContainer *containers = get_containers(self);

    for (guint i = 0; i < self->drafts->len; i++) {
        const TlTrackDraft *draft = &g_array_index(self->drafts, TlTrackDraft, i);
        facts->activity.from = MIN(facts->activity.from, draft->earliest);
        facts->activity.to = MAX(facts->activity.to, draft->latest);
    }
    facts->extent.from = MIN(facts->extent.from, facts->activity.from);
    facts->extent.to = MAX(facts->extent.to, facts->activity.to);
    if (facts->extent.from > facts->extent.to)
        facts->extent = (TlTimeRange){0, 0};
    if (facts->activity.from > facts->activity.to)
        facts->activity = facts->extent;

    containers[TL_TRACE_ROOT].start = MIN(containers[TL_TRACE_ROOT].start, facts->extent.from);
    for (guint32 id = 0; id < self->containers->len; id++) {
        const double latest = tl_trace_builder_find_latest(self, id);
        containers[id].end = MAX(MIN(containers[id].end, facts->extent.to), latest);
    }
    /* What is still open lasts as long as its container. */
    for (guint i = 0; i < self->drafts->len; i++) {
        const TlTrackDraft *draft = &g_array_index(self->drafts, TlTrackDraft, i);
        if (draft->depth > 0 && draft->kind != TL_KIND_EVENT)
            facts->activity.to = MAX(facts->activity.to, containers[draft->container].end);
    }
}

static int by_place(gconstpointer left, gconstpointer right, gpointer data) {
    const TlTrackDraft *a = *(TlTrackDraft *const *)left;
    const TlTrackDraft *b = *(TlTrackDraft *const *)right;
    const TlContainer *containers = data;

    if (a->container != b->container)
        return containers[a->container].first_track < containers[b->container].first_track ? -1 : 1;
    return (a->type > b->type) - (a->type < b->type);
}

static int by_falling_size(gconstpointer left, gconstpointer right, gpointer data) {
    TlTrackDraft *const *drafts = data;
    const guint32 a = g_bit_storage(drafts[*(const guint32 *)left]->count);
    const guint32 b = g_bit_storage(drafts[*(const guint32 *)right]->count);

    return (a < b) - (a > b);
}

static void number_tracks(TlContainer *containers, guint32 id, guint32 first_track) {
    TlContainer *container = &containers[id];

    container->first_track = first_track;
    container->n_tracks_within = container->n_tracks;
    container->n_within = 1;
    for (guint32 child = container->first_child; child != TL_NO_ID;
         child = containers[child].next_sibling) {
        number_tracks(containers, child, first_track + container->n_tracks_within);
        container->n_tracks_within += containers[child].n_tracks_within;
        container->n_within += containers[child].n_within;
    }
}

static void lay_out_tracks(Finish *finish) {
    TlTraceBuilder *self = finish->builder;
    guint32 count = 0;
    guint32 n_nested = 0;

    finish->drafts = g_new(TlTrackDraft *, self->drafts->len + 1);
    for (guint i = 0; i < self->drafts->len; i++) {
        TlTrackDraft *draft = &g_array_index(self->drafts, TlTrackDraft, i);
        if (draft->count == 0)
            continue;
        finish->drafts[count++] = draft;
        get_containers(self)[draft->container].n_tracks++;
    }
    number_tracks(get_containers(self), TL_TRACE_ROOT, 0);
    g_qsort_with_data(finish->drafts, (int)count, sizeof *finish->drafts, by_place,
                      get_containers(self));

    finish->order = g_new(guint32, count + 1);
    finish->bounds = g_new0(TlBounds, count + 1);
    for (guint32 t = 0; t < count; t++) {
        const TlTrackDraft *draft = finish->drafts[t];
        const TlTrack track = {draft->container, draft->type, finish->lanes->len, draft->n_lanes};

        g_array_append_val(finish->tracks, track);
        g_array_set_size(finish->lanes, finish->lanes->len + draft->n_lanes);
        finish->order[t] = t;
        finish->total += draft->count;
        n_nested += draft->n_lanes > 1;
        self->facts.deepest = MAX(self->facts.deepest, draft->n_lanes);
    }
    g_qsort_with_data(finish->order, (int)count, sizeof *finish->order, by_falling_size,
                      finish->drafts);
    finish->packing.most_paths =
        CLAMP(MOST_PATHS_IN_ALL / MAX(n_nested, 1), FEWEST_PATHS, MOST_PATHS);
}

static void pack_tracks(gpointer data) {
    Finish *finish = data;
    g_autoptr(TlTrackPacker) packer = tl_track_packer_new(&finish->packing);

    for (guint32 i = finish->next++; i < finish->tracks->len && !finish->has_failed;
         i = finish->next++) {
        const guint32 t = finish->order[i];
        TlTrack *track = &g_array_index(finish->tracks, TlTrack, t);
        const double end = get_containers(finish->builder)[track->container].end;

        if (g_cancellable_is_cancelled(finish->meter->cancellable) ||
            !tl_track_packer_pack(packer, finish->drafts[t], end, track,
                                  &g_array_index(finish->lanes, TlLane, track->first_lane),
                                  &finish->bounds[t]))
            finish->has_failed = TRUE;

        finish->done += finish->drafts[t]->count;

        const guint64 done = finish->done;
        const float share = (float)done / (float)finish->total;
        finish->meter->done = finish->done_before + (1 - finish->done_before) * share;
        tl_track_draft_clear(finish->drafts[t]);
    }
}

static void count_by_type(const Finish *finish) {
    TlTraceBuilder *self = finish->builder;
    TlTraceType *types = (TlTraceType *)self->types->data;

    for (guint32 id = 0; id < self->containers->len; id++)
        types[get_containers(self)[id].type].count++;
    for (guint32 t = 0; t < finish->tracks->len; t++) {
        const TlTrack *track = &g_array_index(finish->tracks, TlTrack, t);
        const TlBounds *bounds = &finish->bounds[t];
        TlTraceType *type = &types[track->type];

        type->least = type->count > 0 ? MIN(type->least, bounds->least) : bounds->least;
        type->greatest = type->count > 0 ? MAX(type->greatest, bounds->greatest) : bounds->greatest;
        type->count += track->count;
    }
    for (guint32 id = 0; id < self->types->len; id++)
        self->facts.counts[types[id].kind] += types[id].count;
}

static TlStorePlace store_array(TlTraceBuilder *self, GArray *array, guint32 *count) {
    *count = array->len;
    return tl_shelf_put(&self->shelf, array->data,
                        (gsize)array->len * g_array_get_element_size(array));
}

static TlStorePlace store_facts(const Finish *finish) {
    TlTraceBuilder *self = finish->builder;
    TlTraceFacts *facts = &self->facts;

    tl_trace_builder_close_pages(self);
    facts->types = store_array(self, self->types, &facts->n_types);
    facts->values = store_array(self, self->values, &facts->n_values);
    facts->containers = store_array(self, self->containers, &facts->n_containers);
    facts->tracks = store_array(self, finish->tracks, &facts->n_tracks);
    facts->lanes = store_array(self, finish->lanes, &facts->n_lanes);
    facts->fields = store_array(self, self->fields, &facts->n_fields);
    facts->text_pages = store_array(self, self->text_pages, &facts->n_text_pages);
    facts->link_pages = store_array(self, self->link_pages, &facts->n_link_pages);

    const TlStorePlace place = tl_shelf_put(&self->shelf, facts, sizeof *facts);
    tl_shelf_clear(&self->shelf);
    return place;
}

gboolean tl_trace_builder_finish(TlTraceBuilder *self, TlMeter *meter, TlStorePlace *facts,
                                 GError **error) {
    settle_times(self);

    g_auto(Finish) finish = {
        .builder = self,
        .packing = {self->shelf.store, self->spills, self->folder, self->facts.extent,
                    self->values->len, .values = (TlTraceValue *)self->values->data,
                    .cancellable = meter->cancellable},
        .tracks = g_array_new(FALSE, TRUE, sizeof(TlTrack)),
        .lanes = g_array_new(FALSE, TRUE, sizeof(TlLane)),
        .meter = meter,
        .done_before = meter->done,
    };
    lay_out_tracks(&finish);

    const guint64 useful = MIN(finish.tracks->len, finish.total / CHANGES_WORTH_A_THREAD);
    const guint n_threads = CLAMP(useful, 1, tl_workers_count());
    finish.packing.allowance = ALLOWANCE / n_threads;
    tl_workers_run(n_threads, pack_tracks, &finish);
    if (g_cancellable_set_error_if_cancelled(meter->cancellable, error))
        return FALSE;
    if (finish.has_failed) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                    _("Cannot read a temporary file in “%s”. Check that disk."), self->folder);
        return FALSE;
    }
    count_by_type(&finish);
    *facts = store_facts(&finish);
    return TRUE;
}
