#include "tl-breakdown.h"

#include <math.h>

/* A function below this share would be a sliver, and only crowd the legend. */
#define LEAST_SERIES_SHARE 0.004

enum {
    NO_SERIES = G_MAXUINT8
};

TlBarUnit tl_bar_unit_choose(TlRun *run) {
    return tl_run_get_n_processes(run) > 1 ? TL_BARS_PROCESSES : TL_BARS_THREADS;
}

static void find_bars(TlBreakdown *self) {
    const guint32 n_locations = tl_run_get_n_locations(self->run);

    self->locations = g_new0(TlLocationRange, n_locations);
    for (guint32 l = 0; l < n_locations; l++) {
        if (l == 0 || self->unit == TL_BARS_THREADS ||
            tl_run_get_location(self->run, l)->process !=
                tl_run_get_location(self->run, l - 1)->process)
            self->locations[self->n_bars++].first = l;
        self->locations[self->n_bars - 1].count++;
    }
}

static void choose_costliest(TlBreakdown *self, const TlProfile *profile, guint8 *series_of_node) {
    const guint32 n_functions = tl_symbols_get_n_functions(tl_run_get_symbols(self->run));
    g_autofree double *costs = g_new0(double, n_functions);
    g_autofree guint8 *places = g_new0(guint8, n_functions); /* from 1 */
    double total = 0;

    for (guint32 c = 0; c < profile->n_cells; c++) {
        const TlFunctionId function = profile->nodes[profile->cells[c].node].function;
        total += self->metric->values[c];
        if (function != TL_NO_ID)
            costs[function] += self->metric->values[c];
    }
    while (n_functions > 0 && self->n_series < TL_MOST_SERIES - 1) {
        TlFunctionId best = 0;
        for (TlFunctionId f = 1; f < n_functions; f++)
            if (costs[f] > costs[best])
                best = f;
        if (costs[best] <= MAX(LEAST_SERIES_SHARE * total, 0))
            break;
        costs[best] = 0;
        self->series[self->n_series++] = best;
        places[best] = (guint8)self->n_series;
    }
    for (TlNodeId n = 0; n < profile->n_nodes; n++) {
        const guint8 place = n != TL_ROOT_NODE ? places[profile->nodes[n].function] : 0;
        series_of_node[n] = place > 0 ? place - 1 : (guint8)self->n_series;
    }
}

static void choose_subject(TlBreakdown *self, const TlProfile *profile, guint8 *series_of_node) {
    self->series[self->n_series++] = self->subject;
    series_of_node[TL_ROOT_NODE] = NO_SERIES;
    for (TlNodeId n = 1; n < profile->n_nodes; n++) {
        const TlNode *node = &profile->nodes[n];
        if (node->function == self->subject)
            series_of_node[n] = 0;
        else
            series_of_node[n] = series_of_node[node->parent] == NO_SERIES ? NO_SERIES : 1;
    }
}

static void add_up_bars(TlBreakdown *self, const TlProfile *profile, const guint8 *series_of_node) {
    gboolean has_rest = FALSE;

    self->bars = g_new0(TlStack, self->n_bars);
    for (guint32 b = 0; b < self->n_bars; b++) {
        const TlLocationRange range = self->locations[b];
        const guint32 end = profile->first_cell[range.first + range.count];
        TlStack *bar = &self->bars[b];

        for (guint32 c = profile->first_cell[range.first]; c < end; c++) {
            const guint8 series = series_of_node[profile->cells[c].node];
            if (series != NO_SERIES)
                bar->parts[series] += self->metric->values[c];
            if (series == 0 && self->subject != TL_NO_ID && self->metric->beneath != NULL)
                bar->parts[1] += self->metric->beneath[c];
        }
        for (guint s = 0; s <= self->n_series; s++)
            bar->total += bar->parts[s];
        has_rest |= bar->parts[self->n_series] != 0;
    }
    if (has_rest)
        self->series[self->n_series++] = TL_NO_ID;
}

static void find_statistics(TlBreakdown *self) {
    TlStack *mean = &self->statistics[TL_STATISTIC_MEAN];
    TlStack *minimum = &self->statistics[TL_STATISTIC_MINIMUM];
    TlStack *maximum = &self->statistics[TL_STATISTIC_MAXIMUM];

    self->oddness = g_new0(double, self->n_bars);
    if (self->n_bars == 0)
        return;
    *minimum = *maximum = self->bars[0];
    for (const TlStack *bar = self->bars; bar < self->bars + self->n_bars; bar++) {
        for (guint s = 0; s < self->n_series; s++) {
            mean->parts[s] += bar->parts[s] / self->n_bars;
            minimum->parts[s] = MIN(minimum->parts[s], bar->parts[s]);
            maximum->parts[s] = MAX(maximum->parts[s], bar->parts[s]);
        }
        mean->total += bar->total / self->n_bars;
        minimum->total = MIN(minimum->total, bar->total);
        maximum->total = MAX(maximum->total, bar->total);
    }
    for (guint32 b = 0; b < self->n_bars; b++)
        for (guint s = 0; s < self->n_series; s++)
            self->oddness[b] += fabs(self->bars[b].parts[s] - mean->parts[s]);
}

static double score(const TlBreakdown *self, TlExtreme extreme, guint32 bar) {
    if (extreme == TL_EXTREME_ODDEST)
        return self->oddness[bar];
    return extreme == TL_EXTREME_LONGEST ? self->bars[bar].total : -self->bars[bar].total;
}

static guint32 compete(const TlBreakdown *self, TlExtreme extreme, guint32 a, guint32 b) {
    return score(self, extreme, b) > score(self, extreme, a) ? b : a;
}

/* A tournament: the bars are the entries from n_bars on, and entry i won over 2i and 2i + 1. */
static void hold_tournament(TlBreakdown *self, TlExtreme extreme) {
    const gsize n = self->n_bars;
    guint32 *winners = g_new(guint32, 2 * n);

    for (gsize b = 0; b < n; b++)
        winners[n + b] = (guint32)b;
    for (gsize i = n; i > 1; i--)
        winners[i - 1] = compete(self, extreme, winners[2 * i - 2], winners[2 * i - 1]);
    self->winners[extreme] = winners;
}

TlBreakdown *tl_breakdown_new(TlRun *run, const TlMetric *metric, TlBarUnit unit,
                              TlFunctionId subject) {
    const TlProfile *profile = tl_profile_ref(metric->profile);
    g_autofree guint8 *series_of_node = g_new0(guint8, profile->n_nodes);
    TlBreakdown *self = g_new(TlBreakdown, 1);

    *self =
        (TlBreakdown){.run = g_object_ref(run), .metric = metric, .unit = unit, .subject = subject};
    find_bars(self);
    if (subject == TL_NO_ID)
        choose_costliest(self, profile, series_of_node);
    else
        choose_subject(self, profile, series_of_node);
    add_up_bars(self, profile, series_of_node);
    find_statistics(self);
    for (TlExtreme extreme = 0; extreme < TL_N_EXTREMES; extreme++)
        hold_tournament(self, extreme);
    return self;
}

void tl_breakdown_free(TlBreakdown *self) {
    for (TlExtreme extreme = 0; extreme < TL_N_EXTREMES; extreme++)
        g_free(self->winners[extreme]);
    g_free(self->oddness);
    g_free(self->bars);
    g_free(self->locations);
    tl_profile_unref(self->metric->profile);
    g_object_unref(self->run);
    g_free(self);
}

guint32 tl_breakdown_find_extreme(const TlBreakdown *self, TlExtreme extreme, guint32 first,
                                  guint32 end) {
    const guint32 *winners = self->winners[extreme];
    guint32 best = first;

    for (gsize low = (gsize)first + self->n_bars, high = (gsize)end + self->n_bars; low < high;
         low /= 2, high /= 2) {
        if (low % 2 == 1)
            best = compete(self, extreme, best, winners[low++]);
        if (high % 2 == 1)
            best = compete(self, extreme, best, winners[--high]);
    }
    return best;
}

guint32 tl_breakdown_find_bar(const TlBreakdown *self, guint32 location) {
    guint32 low = 0;
    guint32 high = self->n_bars;

    while (high - low > 1) {
        const guint32 middle = low + (high - low) / 2;
        if (self->locations[middle].first <= location)
            low = middle;
        else
            high = middle;
    }
    return low;
}

char *tl_breakdown_dup_label(const TlBreakdown *self, guint32 bar) {
    const guint32 first = self->locations[bar].first;
    return self->unit == TL_BARS_PROCESSES ? tl_run_dup_process_label(self->run, first)
                                           : tl_run_dup_location_label(self->run, first);
}
