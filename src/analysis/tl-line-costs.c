#include "tl-line-costs.h"

typedef struct {
    TlLineCost cost;
    double largest_part;
    GArray *outermost_calls; /* the nodes called from this line that lie under no other, rising */
} Tally;

typedef struct {
    const TlCosts *costs;
    guint32 *tally_of_line; /* by line id; TL_NO_ID in other files */
    GArray *tallies;
} Counter;

static Tally *find_tally(const Counter *counter, TlLineId line) {
    if (line == TL_NO_ID || counter->tally_of_line[line] == TL_NO_ID)
        return NULL;
    return &g_array_index(counter->tallies, Tally, counter->tally_of_line[line]);
}

static void credit(Tally *tally, TlFunctionId function, double part) {
    if (tally->cost.function == TL_NO_ID || part > tally->largest_part) {
        tally->largest_part = part;
        tally->cost.function = function;
    }
}

static gboolean lies_under_call(const Tally *tally, const TlNode *nodes, TlNodeId node) {
    const GArray *calls = tally->outermost_calls;
    guint low = 0;
    guint high = calls->len;

    while (low < high) {
        const guint middle = low + (high - low) / 2;
        if (g_array_index(calls, TlNodeId, middle) <= node)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 && node < nodes[g_array_index(calls, TlNodeId, low - 1)].end;
}

static void count_calls(const Counter *counter) {
    const TlCosts *costs = counter->costs;
    const TlNode *nodes = costs->profile->nodes;

    for (TlNodeId n = 1; n < costs->profile->n_nodes; n++) {
        Tally *tally = find_tally(counter, nodes[n].call_line);
        if (tally == NULL)
            continue;
        tally->cost.calls += costs->calls[n];
        if (lies_under_call(tally, nodes, n))
            continue;
        g_array_append_val(tally->outermost_calls, n);
        tally->cost.inclusive += costs->inclusive[n];
        credit(tally, nodes[nodes[n].parent].function, costs->inclusive[n]);
    }
}

static void count_own_code(const Counter *counter) {
    const TlCosts *costs = counter->costs;
    const TlProfile *profile = costs->profile;
    const guint32 end = profile->first_cell[costs->locations.first + costs->locations.count];

    for (guint32 c = profile->first_cell[costs->locations.first]; c < end; c++) {
        const TlCell *cell = &profile->cells[c];
        const double value = costs->metric->values[c];
        Tally *tally = find_tally(counter, cell->line);
        if (tally == NULL)
            continue;
        tally->cost.self += value;
        if (!lies_under_call(tally, profile->nodes, cell->node))
            tally->cost.inclusive += value;
        credit(tally, profile->nodes[cell->node].function, value);
    }
}

static int by_line(gconstpointer left, gconstpointer right) {
    const TlLineCost *a = left;
    const TlLineCost *b = right;
    return a->line < b->line ? -1 : 1;
}

GArray *tl_line_costs_new(const TlCosts *costs, const char *file) {
    const guint32 n_lines = tl_symbols_get_n_lines(costs->symbols);
    const char *interned = tl_symbols_find_string(costs->symbols, file);
    g_autofree guint32 *tally_of_line = g_new(guint32, n_lines);
    g_autoptr(GArray) tallies = g_array_new(FALSE, FALSE, sizeof(Tally));

    for (TlLineId id = 0; id < n_lines; id++) {
        const TlLine *line = tl_symbols_get_line(costs->symbols, id);
        tally_of_line[id] = line->file == interned ? tallies->len : TL_NO_ID;
        if (line->file != interned)
            continue;
        const Tally tally = {
            .cost = {.line = line->number, .function = TL_NO_ID},
            .outermost_calls = g_array_new(FALSE, FALSE, sizeof(TlNodeId)),
        };
        g_array_append_val(tallies, tally);
    }

    const Counter counter = {costs, tally_of_line, tallies};
    count_calls(&counter);
    count_own_code(&counter);

    GArray *result = g_array_new(FALSE, FALSE, sizeof(TlLineCost));
    for (guint i = 0; i < tallies->len; i++) {
        const Tally *tally = &g_array_index(tallies, Tally, i);
        if (tally->cost.inclusive != 0 || tally->cost.calls != 0)
            g_array_append_val(result, tally->cost);
        g_array_unref(tally->outermost_calls);
    }
    g_array_sort(result, by_line);
    return result;
}
