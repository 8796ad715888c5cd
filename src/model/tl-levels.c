#include "tl-levels.h"

#include <math.h>

/* A bucket is crowded beyond this many states. */
enum {
    LANE_CROWD = 12,
    INNERMOST_CROWD = 24,
    LONE_CROWD = 4096,    /* with little around it, so that one frame meets few such */
    GIANT_LANE_BITS = 19, /* keeps a lane's summaries, and so the memory here, bounded */
    FEWEST_CROWDS = 640   /* fewer states cost a frame no more than the buckets would let them */
};

struct TlLevelMaker {
    gint32 top;
    double start;
    TlMixer mixer;
    GArray *buckets[TL_MOST_LEVELS];
    GArray *slices; /* a row of `n_lanes` for each level, and one more */
    TlWeight *weights;
    gsize n_weights;
    gsize weights_capacity;

    guint32 n_lanes;
    const TlStateKey *keys;
    guint64 crowd;
};

typedef struct {
    guint32 level;
    TlTimeRange range;
    guint64 count;
    guint64 crowd;
} Node;

TlLevelMaker *tl_level_maker_new(TlTimeRange extent, guint32 n_values) {
    TlLevelMaker *self = g_new0(TlLevelMaker, 1);
    const double farthest = MAX(fabs(extent.from), fabs(extent.to));

    /* Two buckets of the top level hold everything. */
    frexp(MAX(MAX(extent.to - extent.from, ldexp(farthest, -TL_MOST_LEVELS)), 1e-18), &self->top);
    self->start = ldexp(floor(ldexp(extent.from, -self->top)), self->top);
    tl_mixer_init(&self->mixer, n_values);
    for (guint level = 0; level < TL_MOST_LEVELS; level++)
        self->buckets[level] = g_array_new(FALSE, FALSE, sizeof(TlBucket));
    self->slices = g_array_new(FALSE, FALSE, sizeof(TlSlice));
    return self;
}

void tl_level_maker_free(TlLevelMaker *self) {
    tl_mixer_clear(&self->mixer);
    for (guint level = 0; level < TL_MOST_LEVELS; level++)
        g_array_unref(self->buckets[level]);
    g_array_unref(self->slices);
    g_free(self->weights);
    g_free(self);
}

static TlSlice *get_slices(const TlLevelMaker *self, guint32 row) {
    return &g_array_index(self->slices, TlSlice, (gsize)row * self->n_lanes);
}

/* Fills the next row of slices with what lies before `middle`, and returns how much that is. */
static guint64 take_first_half(const TlLevelMaker *self, guint32 row, double middle) {
    const TlSlice *whole = get_slices(self, row);
    TlSlice *half = get_slices(self, row + 1);
    guint64 count = 0;

    for (guint32 l = 0; l < self->n_lanes; l++) {
        half[l] = whole[l];
        half[l].end = whole[l].first + tl_states_find_start(whole[l].states + whole[l].first,
                                                            whole[l].end - whole[l].first, middle);
        count += half[l].end - half[l].first;
    }
    return count;
}

static guint64 take_second_half(const TlLevelMaker *self, guint32 row, double middle) {
    const TlSlice *whole = get_slices(self, row);
    TlSlice *half = get_slices(self, row + 1);
    guint64 count = 0;

    for (guint32 l = 0; l < self->n_lanes; l++) {
        const guint32 split = half[l].end;
        half[l].first = split - (split > whole[l].first && whole[l].states[split - 1].end > middle);
        half[l].end = whole[l].end;
        count += half[l].end - half[l].first;
    }
    return count;
}

static gboolean is_crowded(const Node *node) {
    const double middle = (node->range.from + node->range.to) / 2;

    return node->count > node->crowd && node->level < TL_MOST_LEVELS && node->range.from < middle &&
           middle < node->range.to;
}

static Node make_child(const TlLevelMaker *self, const Node *parent, guint32 level,
                       TlTimeRange range, guint64 count) {
    const gboolean is_lone = count > parent->count - parent->count / 4;
    const guint64 crowd = is_lone ? MIN(parent->crowd * 2, LONE_CROWD) : parent->crowd / 2;

    return (Node){level, range, count, MAX(crowd, self->crowd)};
}

static void add_states(TlLevelMaker *self, const Node *node) {
    const TlSlice *slices = get_slices(self, node->level + 1);

    for (guint32 l = 0; l < self->n_lanes && slices[l].first < slices[l].end; l++)
        tl_mixer_add_states(&self->mixer, slices[l], node->range, self->keys);
}

/* Moves what the mixer holds onto the stack of weights. */
static TlMix push_weights(TlLevelMaker *self, double length) {
    const gsize first = self->n_weights;

    self->n_weights += self->mixer.n_listed;
    if (self->n_weights >= self->weights_capacity) {
        self->weights_capacity = 2 * self->n_weights + 1;
        self->weights = g_renew(TlWeight, self->weights, self->weights_capacity);
    }
    return tl_mixer_finish(&self->mixer, length, self->weights + first);
}

/* Moves them back into the mixer. `mixes` are those that were pushed. */
static void pop_weights(TlLevelMaker *self, gsize first, const TlMix *mixes, guint n_mixes) {
    TlMixer mixer = self->mixer;

    for (gsize i = first; i < self->n_weights; i++)
        tl_mixer_add(&mixer, self->weights[i].value, self->weights[i].weight);
    for (const TlMix *mix = mixes; mix < mixes + n_mixes; mix++) {
        if (mix->longest_value != TL_NO_ID && mix->longest > mixer.longest) {
            mixer.longest = mix->longest;
            mixer.longest_value = mix->longest_value;
        }
    }
    self->mixer = mixer;
    self->n_weights = first;
}

static TlMix summarise(TlLevelMaker *self, const Node *node);

/* Leaves in the mixer all that lies in the node, whose slices are in `row`. */
static void add_halves(TlLevelMaker *self, const Node *node, guint32 row) {
    const double middle = (node->range.from + node->range.to) / 2;
    const gsize first_weight = self->n_weights;
    const Node first = make_child(self, node, row, (TlTimeRange){node->range.from, middle},
                                  take_first_half(self, row, middle));
    TlMix mixes[2];
    guint n_mixes = 0;

    if (is_crowded(&first))
        mixes[n_mixes++] = summarise(self, &first);
    else
        add_states(self, &first);

    const Node second = make_child(self, node, row, (TlTimeRange){middle, node->range.to},
                                   take_second_half(self, row, middle));
    if (is_crowded(&second)) {
        if (n_mixes == 0)
            mixes[n_mixes++] = push_weights(self, 1);
        mixes[n_mixes++] = summarise(self, &second);
    } else {
        add_states(self, &second);
    }
    pop_weights(self, first_weight, mixes, n_mixes);
}

/* Needs an empty mixer, and leaves its weights on the stack. */
static TlMix summarise(TlLevelMaker *self, const Node *node) {
    /* Its halves would seldom be crowded, and never by much. */
    if (node->count <= 2 * node->crowd)
        add_states(self, node);
    else
        add_halves(self, node, node->level + 1);

    const TlSlice *slice = get_slices(self, node->level + 1);
    const TlBucket bucket = {node->range.from, slice->first, slice->end,
                             push_weights(self, node->range.to - node->range.from)};
    g_array_append_val(self->buckets[node->level], bucket);
    return bucket.mix;
}

static TlStorePlace store_levels(TlLevelMaker *self, TlShelf *shelf) {
    TlLevels stored = {.top = self->top};

    for (; stored.n_levels < TL_MOST_LEVELS && self->buckets[stored.n_levels]->len > 0;
         stored.n_levels++) {
        GArray *buckets = self->buckets[stored.n_levels];
        stored.levels[stored.n_levels].count = buckets->len;
        stored.levels[stored.n_levels].buckets =
            tl_shelf_put(shelf, buckets->data, buckets->len * sizeof(TlBucket));
        g_array_set_size(buckets, 0);
    }
    return tl_shelf_put(shelf, &stored,
                        offsetof(TlLevels, levels) + stored.n_levels * sizeof stored.levels[0]);
}

TlStorePlace tl_level_maker_make(TlLevelMaker *self, const TlSlice *lanes, guint32 n_lanes,
                                 const TlStateKey *keys, TlShelf *shelf) {
    const double length = ldexp(1, self->top);
    guint64 count = 0;

    for (guint32 l = 0; l < n_lanes; l++)
        count += lanes[l].end;
    self->crowd = keys != NULL ? INNERMOST_CROWD + 3 * (guint64)n_lanes : LANE_CROWD;
    if (count < self->crowd * FEWEST_CROWDS)
        return 0;

    self->n_lanes = n_lanes;
    self->keys = keys;
    self->crowd = MAX(self->crowd, count >> GIANT_LANE_BITS);
    g_array_set_size(self->slices, (TL_MOST_LEVELS + 2) * n_lanes);
    memcpy(get_slices(self, 0), lanes, n_lanes * sizeof *lanes);

    add_halves(self, &(Node){0, {self->start, self->start + 2 * length}, count, self->crowd}, 0);
    tl_mixer_finish(&self->mixer, 1, NULL);
    return store_levels(self, shelf);
}
