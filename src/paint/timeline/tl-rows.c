#include "tl-rows.h"

#include <string.h>

TlRows *tl_rows_new(const TlTree *tree, const TlLegend *legend) {
    TlRows *self = g_new(TlRows, 1);

    *self = (TlRows){tree->trace, legend, tree, .all = g_array_new(FALSE, FALSE, sizeof(TlRow)),
                     .of_container = g_new(guint32, tree->trace->facts->n_containers)};
    tl_rows_list(self);
    return self;
}

void tl_rows_free(TlRows *self) {
    g_array_unref(self->all);
    g_free(self->of_container);
    g_free(self);
}

static gboolean is_listed(const TlRows *self, guint32 id) {
    const TlTreeNode *node = &self->tree->nodes[id];

    return !node->is_pinned && (node->is_wanted || node->holds_a_match) &&
           !self->legend->types[self->trace->containers[id].type].is_hidden;
}

static guint32 find_listed(const TlRows *self, guint32 id) {
    while (id != TL_NO_ID && !is_listed(self, id))
        id = self->tree->nodes[id].next_sibling;
    return id;
}

static guint32 first_child(const TlRows *self, guint32 id) {
    return find_listed(self, self->tree->nodes[id].first_child);
}

static guint32 next_sibling(const TlRows *self, guint32 id) {
    return find_listed(self, self->tree->nodes[id].next_sibling);
}

static gboolean shows_track(const TlRows *self, guint32 track) {
    return !self->legend->types[self->trace->tracks[track].type].is_hidden;
}

/* The lanes that the container's own tracks would take. */
static guint32 count_lanes(const TlRows *self, guint32 id) {
    const TlContainer *container = &self->trace->containers[id];
    guint32 count = 0;

    if (!self->tree->nodes[id].is_wanted && !self->tree->nodes[id].is_pinned)
        return 0;
    for (guint32 t = container->first_track; t < container->first_track + container->n_tracks; t++)
        if (shows_track(self, t))
            count += self->is_compact ? 1 : self->trace->tracks[t].n_lanes;
    return count;
}

static void add_track(TlRows *self, TlRow row, guint32 track) {
    const guint32 n_lanes = self->trace->tracks[track].n_lanes;

    row.kind = TL_ROW_TRACK;
    row.track = track;
    row.is_merged = n_lanes > 1 && (self->is_compact || row.is_folded);
    row.n_lanes = row.is_merged ? 1 : n_lanes;
    g_array_append_val(self->all, row);
}

static void add_tracks(TlRows *self, TlRow row) {
    const TlContainer *container = &self->trace->containers[row.container];
    const guint first = self->all->len;

    for (guint32 t = container->first_track; t < container->first_track + container->n_tracks;
         t++) {
        row.is_first = self->all->len == first;
        row.is_only = FALSE;
        if (shows_track(self, t))
            add_track(self, row, t);
    }
    g_array_index(self->all, TlRow, first).is_only = self->all->len == first + 1;
}

static void assign_descendants(TlRows *self, guint32 parent, guint32 row) {
    for (guint32 id = first_child(self, parent); id != TL_NO_ID; id = next_sibling(self, id)) {
        self->of_container[id] = row;
        assign_descendants(self, id, row);
    }
}

/* With a single track of states in it, the best summary is that track. */
static void add_folded(TlRows *self, TlRow row) {
    const TlContainer *container = &self->trace->containers[row.container];
    const guint32 end = container->first_track + container->n_tracks_within;
    guint32 n_with_states = 0;
    guint32 with_states = TL_NO_ID;

    assign_descendants(self, row.container, self->all->len);
    for (guint32 t = container->first_track; t < end && n_with_states < 2; t++) {
        if (!shows_track(self, t))
            continue;
        row.kind = TL_ROW_SUMMARY;
        if (tl_trace_get_kind(self->trace, &self->trace->tracks[t]) == TL_KIND_STATE) {
            n_with_states++;
            with_states = t;
        }
    }
    if (n_with_states == 1)
        add_track(self, row, with_states);
    else
        g_array_append_val(self->all, row);
}

static guint32 follow_chain(TlRows *self, guint32 id) {
    for (;;) {
        const guint32 child = first_child(self, id);

        self->of_container[id] = self->all->len;
        if (child == TL_NO_ID || count_lanes(self, id) > 0 || next_sibling(self, child) != TL_NO_ID)
            return id;
        id = child;
    }
}

static void add_container(TlRows *self, guint32 head, guint16 indent) {
    const guint32 id = follow_chain(self, head);
    const guint32 n_lanes = count_lanes(self, id);
    const gboolean can_fold = n_lanes > 1 || first_child(self, id) != TL_NO_ID;
    const TlRow row = {.n_lanes = 1,
                       .container = id,
                       .head = head,
                       .track = TL_NO_ID,
                       .indent = indent,
                       .is_first = TRUE,
                       .is_only = TRUE,
                       .can_fold = can_fold,
                       .is_folded = can_fold && self->tree->nodes[id].is_folded};

    if (row.is_folded) {
        add_folded(self, row);
        return;
    }
    if (n_lanes > 0)
        add_tracks(self, row);
    else
        g_array_append_val(self->all, row);
    for (guint32 child = first_child(self, id); child != TL_NO_ID;
         child = next_sibling(self, child))
        add_container(self, child, indent + 1);
}

void tl_rows_list(TlRows *self) {
    const GArray *pinned = self->tree->pinned;

    g_array_set_size(self->all, 0);
    memset(self->of_container, 0xff, self->trace->facts->n_containers * sizeof(guint32));
    for (guint i = 0; i < pinned->len; i++)
        add_container(self, g_array_index(pinned, guint32, i), 0);
    self->n_pinned = self->all->len;

    if (count_lanes(self, TL_TRACE_ROOT) > 0) {
        self->of_container[TL_TRACE_ROOT] = self->all->len;
        add_tracks(self, (TlRow){.container = TL_TRACE_ROOT, .head = TL_TRACE_ROOT});
    }
    for (guint32 id = first_child(self, TL_TRACE_ROOT); id != TL_NO_ID; id = next_sibling(self, id))
        add_container(self, id, 0);
}

static int measure_lane(const TlRows *self, const TlRow *row, int unit, int line) {
    if (row->kind == TL_ROW_BARE)
        return MIN(row->can_fold ? 3 * unit : unit, line);
    if (row->kind == TL_ROW_SUMMARY)
        return 2 * unit;

    const TlTrack *track = &self->trace->tracks[row->track];
    const int percent = self->legend->types[track->type].height;
    const gboolean is_plot =
        tl_trace_get_kind(self->trace, track) == TL_KIND_VARIABLE && track->count > 1;
    return MAX((is_plot ? 2 : 1) * unit * (percent != 0 ? percent : 100) / 100, 1);
}

gint64 tl_rows_measure(TlRows *self, int unit, int line) {
    self->height = 0;
    for (guint i = 0; i < self->all->len; i++) {
        TlRow *row = &g_array_index(self->all, TlRow, i);

        row->top = self->height;
        row->lane_height = measure_lane(self, row, unit, line);
        row->height = (int)row->n_lanes * row->lane_height + (row->n_lanes > 1 ? unit / 3 : 0);
        self->height += row->height;
    }
    return self->height;
}

guint32 tl_rows_find(const TlRows *self, gint64 y) {
    guint32 low = 0;

    for (guint32 high = self->all->len; low < high;) {
        const guint32 middle = low + (high - low) / 2;
        if (tl_rows_get(self, middle)->top + tl_rows_get(self, middle)->height <= y)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

guint32 tl_rows_find_track(const TlRows *self, guint32 track) {
    const guint32 first = self->of_container[self->trace->tracks[track].container];

    for (guint32 r = first; r < self->all->len && (r == first || !tl_rows_get(self, r)->is_first);
         r++)
        if (tl_rows_get(self, r)->track == track)
            return r;
    return TL_NO_ID;
}

guint32 tl_rows_find_sibling(const TlRows *self, guint32 container, int direction) {
    for (guint32 r = self->of_container[container]; r < self->all->len; r += direction) {
        const guint32 other = tl_rows_get(self, r)->head;
        if (other != container && tl_tree_are_siblings(self->tree, container, other))
            return other;
    }
    return container;
}
