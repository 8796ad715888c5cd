#include "tl-measured-calls.h"

#include "tl-dispatch.h"

/* A library function that takes this share of the total is notable, whatever its name. */
#define NOTABLE_SHARE 0.01

typedef struct {
    TlMeasuredCalls *result;
    const TlGraphQuery *query;
    TlMeasured **by_function;
    GHashTable *routes; /* of Route */
} Summing;

/* How one function reaches another. */
typedef struct {
    TlMeasured *caller;
    TlMeasured *callee;
    TlMeasuredCall *call; /* between exactly these two, or NULL */
    TlMeasured *dispatch; /* that their calls pass through, or NULL */
    gboolean is_resolved;
} Route;

const TlMeasured *tl_measured_calls_find(const TlMeasuredCalls *self, guint64 id) {
    return g_hash_table_lookup(self->by_id, &id);
}

TlFigures tl_measured_calls_weigh(const TlMeasuredCalls *self, const TlTally *tally) {
    TlFigures figures = tl_figures_from_row(&tally->row);

    figures.is_measured = tally->covered_until != 0;
    figures.is_estimate = tl_tally_is_estimate(tally, self->costs->metric);
    return figures;
}

TlFigures tl_measured_calls_weigh_part(const TlMeasuredCalls *self, const GArray *nodes,
                                       const GArray *within, GArray *outermost) {
    const TlNode *tree = self->costs->profile->nodes;
    const TlNodeId root = TL_ROOT_NODE;
    const TlNodeId *top = within != NULL ? (const TlNodeId *)within->data : &root;
    guint n_tops = within != NULL ? within->len : 1;
    TlTally tally = {0};

    for (guint i = 0; i < nodes->len; i++) {
        const TlNodeId n = g_array_index(nodes, TlNodeId, i);

        for (; n_tops > 0 && tree[*top].end <= n; n_tops--)
            top++;
        if (n_tops == 0)
            break;
        if (n < *top)
            continue;
        if (n >= tally.covered_until)
            g_array_append_val(outermost, n);
        tl_tally_add(&tally, self->costs, n);
    }
    return tl_measured_calls_weigh(self, &tally);
}

static gboolean is_library(const TlSymbol *symbol) {
    return (symbol->flags & TL_SYMBOL_LIBRARY) != 0;
}

/* One that mostly calls the user back would only stand between all its callers and their work. */
static gboolean is_costly(const TlMeasuredCalls *self, const TlMeasured *measured) {
    if (measured == NULL)
        return FALSE;

    const double own = measured->tally.row.inclusive - measured->called_back;
    return own > 0 && own >= NOTABLE_SHARE * self->costs->total && own >= measured->called_back &&
           !g_str_has_prefix(measured->symbol->name, "GOMP_parallel");
}

/* The standard library of C++, and what compilers call by themselves. */
static gboolean is_plumbing(const TlSymbol *symbol) {
    static const char *const prefixes[] = {"std::", "_", "operator", "GOMP_"};

    for (gsize i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(symbol->qualified, prefixes[i]))
            return TRUE;
    return FALSE;
}

gboolean tl_measured_calls_shows(const TlMeasuredCalls *self, const TlSymbol *symbol) {
    if (!is_library(symbol) || self->libraries == TL_LIBRARIES_ALL)
        return TRUE;
    return self->libraries == TL_LIBRARIES_NOTABLE &&
           (!is_plumbing(symbol) || is_costly(self, tl_measured_calls_find(self, symbol->id)));
}

static TlMeasured *intern(TlMeasuredCalls *self, guint64 id, const TlSymbol *symbol,
                          TlVertexFlags flags) {
    TlMeasured *measured = g_hash_table_lookup(self->by_id, &id);

    if (measured == NULL) {
        measured = g_new(TlMeasured, 1);
        *measured = (TlMeasured){id, symbol, flags, TL_NO_ID};
        g_hash_table_insert(self->by_id, &measured->id, measured);
    }
    return measured;
}

/* A node that cost nothing may still lie above one that was called. */
static guint8 *new_liveness(const TlCosts *costs) {
    const TlProfile *profile = costs->profile;
    guint8 *is_live = g_new0(guint8, profile->n_nodes);

    for (TlNodeId n = profile->n_nodes - 1; n > TL_ROOT_NODE; n--) {
        is_live[n] |= costs->inclusive[n] != 0 || costs->calls[n] != 0 ||
                      (costs->beneath != NULL && costs->beneath[n] != 0);
        is_live[profile->nodes[n].parent] |= is_live[n];
    }
    return is_live;
}

static gboolean has_instances(TlCode *code, const TlSymbol *symbol) {
    while (symbol != NULL && !(symbol->flags & TL_SYMBOL_TEMPLATE))
        symbol = symbol->parent != 0 ? tl_code_get_symbol(code, symbol->parent) : NULL;
    return symbol != NULL;
}

/* A variant's name is that of its instance, with a suffix at most. */
static gboolean is_same_instance(const TlSymbols *symbols, TlFunctionId a, TlFunctionId b) {
    const char *first = tl_symbols_get_function(symbols, a)->name;
    const char *second = tl_symbols_get_function(symbols, b)->name;

    return g_str_has_prefix(first, second) || g_str_has_prefix(second, first);
}

/* One destructor in the source is two in the program, of which one calls the other. */
static gboolean continues_parent(const Summing *summing, TlNodeId n) {
    const TlNode *nodes = summing->query->costs->profile->nodes;
    const TlFunctionId parent = nodes[nodes[n].parent].function;
    const TlMeasured *own = summing->by_function[nodes[n].function];

    return parent != TL_NO_ID && parent != nodes[n].function &&
           summing->by_function[parent] == own &&
           (is_same_instance(summing->query->costs->symbols, parent, nodes[n].function) ||
            !has_instances(summing->query->code, own->symbol));
}

static void sum_functions(Summing *summing, const guint8 *is_live) {
    const TlCosts *costs = summing->query->costs;
    g_autofree double *sums = g_new0(double, tl_symbols_get_n_functions(costs->symbols));
    gboolean has_own_code = FALSE;

    for (TlNodeId n = 1; n < costs->profile->n_nodes; n++) {
        const TlFunctionId f = costs->profile->nodes[n].function;
        if (!is_live[n])
            continue;
        if (summing->by_function[f] == NULL) {
            const TlSymbol *symbol = tl_code_get_symbol_of(summing->query->code, f);
            summing->by_function[f] = intern(summing->result, symbol->id, symbol, 0);
            has_own_code |= !is_library(symbol);
        }

        TlMeasured *measured = summing->by_function[f];
        if (continues_parent(summing, n))
            measured->tally.row.calls -= costs->calls[n];
        else if (n < measured->tally.covered_until && !is_library(measured->symbol))
            measured->flags |= TL_VERTEX_RECURSIVE;
        tl_tally_add(&measured->tally, costs, n);
        sums[f] += costs->self[n];
        if (measured->function == TL_NO_ID || sums[f] > sums[measured->function])
            measured->function = f;
    }
    if (!has_own_code && tl_index_is_empty(tl_code_get_index(summing->query->code)))
        summing->result->libraries = TL_LIBRARIES_ALL;
}

static void sum_callbacks(const Summing *summing, const guint8 *is_live) {
    const TlCosts *costs = summing->query->costs;
    const TlNode *nodes = costs->profile->nodes;
    g_autofree double *beneath = g_new0(double, costs->profile->n_nodes);
    /* By function: the end of its last node that was counted. */
    g_autofree TlNodeId *ends = g_new0(TlNodeId, tl_symbols_get_n_functions(costs->symbols));

    for (TlNodeId n = costs->profile->n_nodes - 1; n > TL_ROOT_NODE; n--)
        if (is_live[n])
            beneath[nodes[n].parent] += is_library(summing->by_function[nodes[n].function]->symbol)
                                            ? beneath[n]
                                            : costs->inclusive[n];
    for (TlNodeId n = 1; n < costs->profile->n_nodes; n++) {
        if (is_live[n] && n >= ends[nodes[n].function]) {
            summing->by_function[nodes[n].function]->called_back += beneath[n];
            ends[nodes[n].function] = nodes[n].end;
        }
    }
}

static guint hash_route(gconstpointer key) {
    const Route *route = key;
    return (guint)((route->caller->id * 31 + route->callee->id) % G_MAXINT32);
}

static gboolean is_same_route(gconstpointer left, gconstpointer right) {
    const Route *a = left;
    const Route *b = right;
    return a->caller == b->caller && a->callee == b->callee;
}

static Route *get_route(const Summing *summing, TlMeasured *caller, TlMeasured *callee) {
    const Route key = {caller, callee};
    Route *route = g_hash_table_lookup(summing->routes, &key);

    if (route == NULL) {
        route = g_memdup2(&key, sizeof key);
        g_hash_table_add(summing->routes, route);
    }
    return route;
}

static void add_to_call(const Summing *summing, Route *route, TlNodeId n, gboolean is_direct) {
    if (route->call == NULL) {
        route->call = g_new(TlMeasuredCall, 1);
        *route->call =
            (TlMeasuredCall){{route->callee, route->caller},
                             {route->caller->first[TL_WAY_DOWN], route->callee->first[TL_WAY_UP]},
                             .nodes = g_array_new(FALSE, FALSE, sizeof(TlNodeId))};
        route->caller->first[TL_WAY_DOWN] = route->callee->first[TL_WAY_UP] = route->call;
        g_ptr_array_add(summing->result->calls, route->call);
    }
    route->call->is_direct |= is_direct;
    g_array_append_val(route->call->nodes, n);
    tl_tally_add(&route->call->tally, summing->query->costs, n);
}

static void add_call(const Summing *summing, Route *route, TlNodeId n, gboolean is_direct) {
    if (!route->is_resolved) {
        const TlSymbol *named = tl_dispatch_find_named(
            tl_code_get_index(summing->query->code), route->caller->symbol, route->callee->symbol);
        if (named != NULL)
            route->dispatch =
                intern(summing->result, tl_dispatch_get_id(named), named, TL_VERTEX_DISPATCH);
        route->is_resolved = TRUE;
    }
    if (route->dispatch == NULL) {
        add_to_call(summing, route, n, is_direct);
        return;
    }
    tl_tally_add(&route->dispatch->tally, summing->query->costs, n);
    route->dispatch->tally.row.self = 0;
    add_to_call(summing, get_route(summing, route->caller, route->dispatch), n, is_direct);
    add_to_call(summing, get_route(summing, route->dispatch, route->callee), n, TRUE);
}

/* Short of all of them, a library function is shown only where the user's code leads into it. */
static gboolean is_shown(const Summing *summing, const TlMeasured *own, const TlMeasured *caller,
                         gboolean is_direct) {
    const TlMeasuredCalls *result = summing->result;

    if (!is_library(own->symbol) || result->libraries == TL_LIBRARIES_ALL ||
        own->id == summing->query->kept)
        return TRUE;
    return caller != NULL && !is_library(caller->symbol) &&
           tl_measured_calls_shows(result, own->symbol) &&
           (is_direct || is_costly(result, own) || (own->symbol->flags & TL_SYMBOL_MPI));
}

static void add_entry(TlMeasuredCalls *self, TlMeasured *entry, TlNodeId n) {
    if (entry->entry_nodes == NULL) {
        entry->entry_nodes = g_array_new(FALSE, FALSE, sizeof(TlNodeId));
        g_ptr_array_add(self->entries, entry);
    }
    g_array_append_val(entry->entry_nodes, n);
}

static void sum_calls(const Summing *summing, const guint8 *is_live) {
    const TlProfile *profile = summing->query->costs->profile;
    /* By node: the nearest function at or above it that is shown. */
    g_autofree TlMeasured **owners = g_new0(TlMeasured *, profile->n_nodes);
    TlMeasured *entry = NULL;

    for (TlNodeId n = 1; n < profile->n_nodes; n++) {
        if (!is_live[n])
            continue;

        const TlNodeId parent = profile->nodes[n].parent;
        TlMeasured *own = summing->by_function[profile->nodes[n].function];
        TlMeasured *caller = owners[parent];
        const gboolean is_direct =
            caller != NULL && caller == summing->by_function[profile->nodes[parent].function];

        owners[n] = caller;
        if (continues_parent(summing, n) || !is_shown(summing, own, caller, is_direct))
            continue;
        owners[n] = own;
        if (caller != NULL) {
            add_call(summing, get_route(summing, caller, own), n, is_direct);
        } else {
            add_entry(summing->result, own, n);
            entry = own;
        }
        if (entry != NULL && (own->symbol->flags & TL_SYMBOL_MAIN))
            entry->leads_to_main = TRUE;
    }
}

static void measured_free(gpointer data) {
    g_clear_pointer(&((TlMeasured *)data)->entry_nodes, g_array_unref);
    g_free(data);
}

static void call_free(gpointer data) {
    g_array_unref(((TlMeasuredCall *)data)->nodes);
    g_free(data);
}

TlMeasuredCalls *tl_measured_calls_new(const TlGraphQuery *query) {
    TlMeasuredCalls *self = g_new(TlMeasuredCalls, 1);

    *self =
        (TlMeasuredCalls){query->costs, query->libraries,
                          g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, measured_free),
                          g_ptr_array_new(), g_ptr_array_new_with_free_func(call_free)};
    if (query->costs == NULL)
        return self;

    g_autofree guint8 *is_live = new_liveness(query->costs);
    g_autofree TlMeasured **by_function =
        g_new0(TlMeasured *, tl_symbols_get_n_functions(query->costs->symbols));
    g_autoptr(GHashTable) routes = g_hash_table_new_full(hash_route, is_same_route, g_free, NULL);
    Summing summing = {self, query, by_function, routes};

    sum_functions(&summing, is_live);
    sum_callbacks(&summing, is_live);
    sum_calls(&summing, is_live);
    return self;
}

void tl_measured_calls_free(TlMeasuredCalls *self) {
    g_hash_table_unref(self->by_id);
    g_ptr_array_unref(self->entries);
    g_ptr_array_unref(self->calls);
    g_free(self);
}
