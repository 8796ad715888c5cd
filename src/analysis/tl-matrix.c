#include "tl-matrix.h"

#include "tl-trace-words.h"
#include "tl-workers.h"

#include <math.h>

enum {
    LINKS_WORTH_A_THREAD = 1 << 17,
    LINKS_BETWEEN_LOOKS = 1 << 16,
    MOST_SLICES = 8
};

typedef struct {
    TlMatrix *matrix;
    GCancellable *cancellable;
    guint32 *places;       /* by container: its index among the members, or TL_NO_ID */
    _Atomic guint8 *joins; /* by type: whether its containers are members */
    _Atomic gboolean has_strays;
    struct Slice *slices;
    _Atomic guint n_taken;
} Job;

/* One thread's share: the links that start within `own`. */
typedef struct Slice {
    Job *job;
    TlTimeRange range;
    TlTimeRange own;
    TlTraffic *cells;
    gboolean has_sizes;
} Slice;

guint32 tl_matrix_choose_bin_size(guint32 n_members, guint32 most_bins) {
    guint32 size = 1;

    while (n_members > (guint64)size * MIN(most_bins, TL_MATRIX_MOST_BINS))
        size *= 2;
    return size;
}

static void find_members(Job *job, const TlMatrixQuery *query) {
    TlMatrix *self = job->matrix;
    const TlContainer *containers = self->trace->containers;

    self->n_members = 0;
    for (guint32 id = TL_TRACE_ROOT; id != TL_NO_ID; id = tl_trace_next_container(containers, id)) {
        job->places[id] = job->joins[containers[id].type] ? self->n_members : TL_NO_ID;
        if (job->places[id] != TL_NO_ID)
            self->members[self->n_members++] = id;
    }
    self->part.count =
        query->part.count > 0 ? MIN(query->part.count, self->n_members) : self->n_members;
    for (TlSide side = 0; side < TL_N_SIDES; side++)
        self->part.first[side] = MIN(query->part.first[side], self->n_members - self->part.count);
    self->bin_size = tl_matrix_choose_bin_size(self->part.count, query->most_bins);
    self->n_bins = (self->part.count + self->bin_size - 1) / self->bin_size;
}

/* A trace may link containers of other types than it declared. */
static void admit_stray(Job *job, const TlLink *link) {
    const TlContainer *containers = job->matrix->trace->containers;

    job->joins[containers[link->from].type] = TRUE;
    job->joins[containers[link->to].type] = TRUE;
    job->has_strays = TRUE;
}

static gboolean add_link(const TlLink *link, guint64 index, gpointer data) {
    Slice *slice = data;
    Job *job = slice->job;
    const TlMatrix *self = job->matrix;
    const double start = MIN(link->start, link->end);

    if (index % LINKS_BETWEEN_LOOKS == 0 && g_cancellable_is_cancelled(job->cancellable))
        return FALSE;
    if (start < slice->own.from || start >= slice->own.to ||
        !tl_link_filter_takes_type(&self->filter, self->trace->values[link->value].type))
        return TRUE;
    if (job->places[link->from] == TL_NO_ID || job->places[link->to] == TL_NO_ID) {
        admit_stray(job, link);
        return TRUE;
    }

    /* Places before the part wrap round, and so lie beyond it too. */
    const guint32 sender = job->places[link->from] - self->part.first[TL_SENDERS];
    const guint32 receiver = job->places[link->to] - self->part.first[TL_RECEIVERS];
    TlTraffic outside = {0};
    TlTraffic *cell =
        sender < self->part.count && receiver < self->part.count
            ? &slice->cells[sender / self->bin_size * self->n_bins + receiver / self->bin_size]
            : &outside;
    if ((cell != &outside || !slice->has_sizes) &&
        tl_traffic_add_link(cell, self->trace, link, slice->range) && !slice->has_sizes)
        slice->has_sizes = TRUE;
    return TRUE;
}

static void sum_slice(gpointer data) {
    Job *job = data;
    Slice *slice = &job->slices[job->n_taken++];
    const TlTimeRange visited = {MAX(slice->own.from, slice->range.from),
                                 MIN(slice->own.to, slice->range.to)};

    tl_links_visit(job->matrix->trace, visited, G_MAXUINT64, add_link, slice);
}

static void sum_links(Job *job) {
    TlMatrix *self = job->matrix;
    const TlTraceFacts *facts = self->trace->facts;
    const TlTimeRange range = tl_link_filter_get_range(&self->filter);
    const double from = MAX(range.from, facts->activity.from);
    const double length = MIN(range.to, facts->activity.to) - from;
    const guint64 useful = length > 0 ? facts->counts[TL_KIND_LINK] / LINKS_WORTH_A_THREAD : 1;
    const guint most = MIN(tl_workers_count(), MOST_SLICES);
    const guint count = (guint)CLAMP(useful, 1, most);
    const gsize n_cells = (gsize)self->n_bins * self->n_bins;
    Slice slices[MOST_SLICES];

    for (guint s = 0; s < count; s++) {
        const TlTimeRange own = {s > 0 ? slices[s - 1].own.to : -INFINITY,
                                 s + 1 < count ? from + length * (s + 1) / count : INFINITY};
        slices[s] = (Slice){job, range, own, g_new0(TlTraffic, n_cells)};
    }
    job->slices = slices;
    job->n_taken = 0;
    tl_workers_run(count, sum_slice, job);
    job->slices = NULL;

    g_free(self->cells);
    self->cells = g_new0(TlTraffic, n_cells);
    for (guint s = 0; s < count; s++) {
        for (gsize c = 0; c < n_cells; c++)
            tl_traffic_add(&self->cells[c], &slices[s].cells[c]);
        self->has_sizes |= slices[s].has_sizes;
        g_free(slices[s].cells);
    }
}

static void admit_declared_ends(const Job *job) {
    const TlTrace *trace = job->matrix->trace;

    for (guint32 t = 0; t < trace->facts->n_types; t++) {
        const guint32 ends[] = {trace->types[t].from_type, trace->types[t].to_type};
        if (!tl_traffic_has_type(trace, t) || !tl_link_filter_takes_type(&job->matrix->filter, t))
            continue;
        for (gsize e = 0; e < G_N_ELEMENTS(ends); e++)
            if (ends[e] != TL_NO_ID && ends[e] != TL_TRACE_ROOT)
                job->joins[ends[e]] = TRUE;
    }
}

TlMatrix *tl_matrix_new(TlRun *run, const TlMatrixQuery *query, GCancellable *cancellable) {
    const TlTrace *trace = tl_run_get_trace(run);
    g_autoptr(TlMatrix) self = g_atomic_rc_box_new(TlMatrix);
    g_autofree guint32 *places = g_new(guint32, trace->facts->n_containers);
    g_autofree _Atomic guint8 *joins = g_new0(_Atomic guint8, trace->facts->n_types);
    Job job = {self, cancellable, places, joins};

    *self = (TlMatrix){g_object_ref(run), trace, query->filter,
                       g_new(guint32, trace->facts->n_containers)};
    admit_declared_ends(&job);
    do {
        job.has_strays = FALSE;
        find_members(&job, query);
        sum_links(&job);
        if (g_cancellable_is_cancelled(cancellable))
            return NULL;
    } while (job.has_strays);

    for (guint32 c = 0; c < self->n_bins * self->n_bins; c++)
        tl_traffic_add(&self->total, &self->cells[c]);
    return g_steal_pointer(&self);
}

TlMatrix *tl_matrix_ref(TlMatrix *self) {
    return g_atomic_rc_box_acquire(self);
}

static void clear_matrix(gpointer data) {
    const TlMatrix *self = data;

    g_free(self->cells);
    g_free(self->members);
    g_object_unref(self->run);
}

void tl_matrix_unref(TlMatrix *self) {
    g_atomic_rc_box_release_full(self, clear_matrix);
}

const TlTraffic *tl_matrix_get_cell(const TlMatrix *self, guint32 row, guint32 column) {
    g_assert(row < self->n_bins && column < self->n_bins);
    return &self->cells[row * self->n_bins + column];
}

const guint32 *tl_matrix_get_bin(const TlMatrix *self, TlSide side, guint32 bin, guint32 *count) {
    const guint32 before = bin * self->bin_size;

    *count = MIN(self->bin_size, self->part.count - before);
    return self->members + self->part.first[side] + before;
}

char *tl_matrix_dup_bin_name(const TlMatrix *self, TlSide side, guint32 bin) {
    guint32 count;
    const guint32 *ids = tl_matrix_get_bin(self, side, bin, &count);
    g_autofree char *name =
        g_strconcat(tl_words_get_container(self->trace, ids[0]), count > 1 ? " – " : NULL,
                    tl_words_get_container(self->trace, ids[count - 1]), NULL);

    return g_utf8_make_valid(name, -1);
}

TlLocationRange tl_matrix_find_locations(const TlMatrix *self, TlSide side, guint32 bin) {
    guint32 count;
    const guint32 *ids = tl_matrix_get_bin(self, side, bin, &count);
    const guint32 first = self->trace->containers[ids[0]].first_track;
    guint32 end = first;

    for (guint32 i = 0; i < count; i++) {
        const TlContainer *container = &self->trace->containers[ids[i]];
        end = MAX(end, container->first_track + container->n_tracks_within);
    }
    return tl_run_find_locations(self->run, first, end - first);
}

TlMatrixPart tl_matrix_zoom(const TlMatrix *self, guint32 row, guint32 column, guint32 count) {
    const guint32 bins[] = {[TL_SENDERS] = row, [TL_RECEIVERS] = column};
    TlMatrixPart part = {.count = count};

    if (count >= self->n_members)
        return (TlMatrixPart){0};
    for (TlSide side = 0; side < TL_N_SIDES; side++) {
        const double share = (bins[side] + 0.5) / self->n_bins;
        const double middle = self->part.first[side] + (bins[side] + 0.5) * self->bin_size;
        part.first[side] =
            (guint32)fmin(fmax(round(middle - share * count), 0), self->n_members - count);
    }
    return part;
}
