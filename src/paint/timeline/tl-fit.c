#include "tl-fit.h"

enum {
    THINNEST_LANE = 3,
    THINNEST_MERGED_LANE = 6,
    THINNEST_SUMMARY = 8, /* which is two lanes high */
    FEW_SCREENS = 3,
    FEW_STACKS = 8,
    FEWEST_SUMMARIES = 4
};

static gboolean fits(const TlTimeline *timeline, int unit, int n_screens) {
    const int room = timeline->lanes.height * n_screens;

    return timeline->rows->all->len <= (guint)room &&
           tl_rows_measure(timeline->rows, unit, timeline->line) <= room;
}

static int get_labelled_unit(const TlTimeline *timeline) {
    return tl_lettering_get_height(timeline->lettering) * 3 / 4 + 2 * timeline->scale;
}

/* Rows can do without names and labels only if nearly all are alike, as the ranks of a job are. */
static int get_thinnest_unit(const TlTimeline *timeline) {
    const TlTrace *trace = timeline->trace;
    const guint count = timeline->rows->all->len;
    g_autofree guint *n_of_type = g_new0(guint, trace->facts->n_types);
    guint n_alike = 0;
    guint n_merged = 0;
    guint n_summaries = 0;

    for (guint r = 0; r < count; r++) {
        const TlRow *row = tl_rows_get(timeline->rows, r);
        n_summaries += row->kind == TL_ROW_SUMMARY;
        n_merged += row->is_merged;
        if (row->kind == TL_ROW_TRACK && row->n_lanes == 1 &&
            tl_trace_get_kind(trace, &trace->tracks[row->track]) == TL_KIND_STATE) {
            const guint n_so_far = ++n_of_type[trace->tracks[row->track].type];
            n_alike = MAX(n_alike, n_so_far);
        }
    }
    if (n_alike >= count * 2 / 3)
        return (n_merged > n_alike / 2 ? THINNEST_MERGED_LANE : THINNEST_LANE) * timeline->scale;
    return n_summaries >= count * 2 / 3 ? THINNEST_SUMMARY * timeline->scale
                                        : get_labelled_unit(timeline);
}

static gboolean fits_at_all(const TlTimeline *timeline) {
    return fits(timeline, 1, 1) && fits(timeline, get_thinnest_unit(timeline), 1);
}

int tl_fit_choose_unit(const TlTimeline *timeline) {
    int unit = 2 * timeline->line;

    if (!fits_at_all(timeline))
        return timeline->line - timeline->scale;
    while (!fits(timeline, unit, 1))
        unit--;
    return unit;
}

static guint count_stacks(const TlTrace *trace) {
    guint count = 0;

    for (guint32 t = 0; t < trace->facts->n_tracks; t++)
        count += trace->tracks[t].n_lanes > 1;
    return count;
}

static gboolean fits_folded(TlTimeline *timeline, guint depth) {
    const TlContainer *containers = timeline->trace->containers;

    tl_tree_fold_from(timeline->tree, depth);
    for (guint32 id = 1; id < timeline->trace->facts->n_containers; id++)
        timeline->tree->nodes[id].is_folded |= containers[id].first_child == TL_NO_ID;
    tl_rows_list(timeline->rows);
    return fits_at_all(timeline);
}

static void arrange(TlTimeline *timeline) {
    const guint n_stacks = count_stacks(timeline->trace);

    if (fits_at_all(timeline) || fits(timeline, timeline->line, FEW_SCREENS))
        return;
    timeline->rows->is_compact = n_stacks > FEW_STACKS;
    tl_rows_list(timeline->rows);
    if (fits_at_all(timeline))
        return;
    if (fits_folded(timeline, G_MAXUINT)) {
        /* A few threads are better scrolled through than folded. */
        if (timeline->rows->all->len <= FEW_STACKS)
            tl_tree_fold_from(timeline->tree, G_MAXUINT);
        return;
    }

    guint depth = 0;
    while (fits_folded(timeline, depth + 1))
        depth++;
    if (depth == 0 || !fits_folded(timeline, depth) || timeline->rows->all->len < FEWEST_SUMMARIES)
        tl_tree_fold_from(timeline->tree, G_MAXUINT);
}

void tl_fit_choose_first_view(TlTimeline *timeline) {
    arrange(timeline);
    tl_timeline_rearrange(timeline);
}
