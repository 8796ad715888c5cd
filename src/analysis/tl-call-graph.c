#include "tl-call-graph.h"

#include "tl-call-roots.h"
#include "tl-dispatch.h"

enum {
    ROOT_BATCH = 50,
    MOST_ROOTS_FOR_TWO_LEVELS = 3,
    MOST_ROOTS_FOR_ONE_LEVEL = 8,
    LONGEST_RESCUE = 2000 /* vertices to look at */
};

typedef struct {
    TlGraphSource source;
    TlIndex *index;
    TlMeasuredCalls *measured;
    double least_cost;   /* negative without a threshold */
    GHashTable *rescued; /* vertices that stay for the sake of what they lead to */
} CallGraph;

/* The arcs of one vertex, as they are gathered. */
typedef struct {
    CallGraph *graph;
    TlVertex *vertex;
    TlWay way;
    GArray *arcs;
    GHashTable *places; /* from the other end to its index in `arcs`, plus 1 */
} Gathering;

static TlVertex *get_vertex(CallGraph *self, const TlSymbol *symbol, gboolean is_dispatch) {
    const guint64 id = is_dispatch ? tl_dispatch_get_id(symbol) : symbol->id;
    TlVertex *known = tl_graph_source_get_vertex(&self->source, id);
    if (known != NULL)
        return known;

    const TlMeasured *measured = tl_measured_calls_find(self->measured, id);
    TlVertex vertex = {id, symbol, is_dispatch ? TL_VERTEX_DISPATCH : 0, .function = TL_NO_ID};
    if (measured != NULL) {
        vertex.flags = measured->flags;
        vertex.function = measured->function;
        vertex.figures = tl_measured_calls_weigh(self->measured, &measured->tally);
    }
    return tl_graph_source_add_vertex(&self->source, &vertex);
}

/* A pure virtual method is nothing but the choice among its overriders. */
static gboolean is_only_choice(const CallGraph *self, const TlSymbol *symbol) {
    return (symbol->flags & (TL_SYMBOL_ABSTRACT | TL_SYMBOL_DEFINED)) == TL_SYMBOL_ABSTRACT &&
           tl_dispatch_has_choice(self->index, symbol);
}

static TlVertex *find(TlGraphSource *source, const TlSymbol *symbol) {
    CallGraph *self = (CallGraph *)source;
    return tl_symbol_is_callable(symbol) ? get_vertex(self, symbol, is_only_choice(self, symbol))
                                         : NULL;
}

static gboolean is_dispatch(const TlVertex *vertex) {
    return (vertex->flags & TL_VERTEX_DISPATCH) != 0;
}

static TlArc *add_arc(const Gathering *gathering, TlVertex *other, TlArc fresh) {
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(gathering->places, other));

    if (place == 0) {
        fresh.vertex = other;
        g_array_append_val(gathering->arcs, fresh);
        place = gathering->arcs->len;
        g_hash_table_insert(gathering->places, other, GUINT_TO_POINTER(place));
    }
    return &g_array_index(gathering->arcs, TlArc, place - 1);
}

static gboolean passes_dispatch(const CallGraph *self, const TlSymbol *callee,
                                TlRelationFlags flags) {
    return (flags & TL_RELATION_VIRTUAL) ? tl_dispatch_has_choice(self->index, callee)
                                         : is_only_choice(self, callee);
}

static gboolean is_worth_showing(const CallGraph *self, const TlSymbol *symbol) {
    return symbol->id == self->source.query.kept || tl_measured_calls_shows(self->measured, symbol);
}

static TlArc describe_call(const TlRelation *call) {
    const TlArcFlags flags = ((call->flags & TL_RELATION_VIRTUAL) ? TL_ARC_VIRTUAL : 0) |
                             ((call->flags & TL_RELATION_POSSIBLE) ? TL_ARC_POSSIBLE : 0) |
                             ((call->flags & TL_RELATION_IMPLICIT) ? TL_ARC_IMPLICIT : 0);
    return (TlArc){.flags = flags, .file = call->file, .line = call->line};
}

static void add_written_calls(const Gathering *gathering) {
    CallGraph *self = gathering->graph;
    const TlVertex *vertex = gathering->vertex;
    const gboolean is_down = gathering->way == TL_WAY_DOWN;
    g_autoptr(GArray) calls = tl_index_list_related(
        self->index, vertex->symbol->id, is_down ? TL_RELATION_CALLEES : TL_RELATION_CALLERS);

    for (guint i = 0; i < calls->len; i++) {
        const TlRelation *call = &g_array_index(calls, TlRelation, i);
        const gboolean is_choice =
            passes_dispatch(self, is_down ? call->symbol : vertex->symbol, call->flags);

        if (is_down ? is_choice || is_worth_showing(self, call->symbol)
                    : is_choice == is_dispatch(vertex))
            add_arc(gathering, get_vertex(self, call->symbol, is_down && is_choice),
                    describe_call(call));
    }
}

static void add_targets(const Gathering *gathering) {
    CallGraph *self = gathering->graph;
    g_autoptr(GPtrArray) targets =
        tl_dispatch_list_family(self->index, gathering->vertex->symbol, TL_RELATION_OVERRIDERS);

    for (guint i = 0; i < targets->len; i++) {
        const TlSymbol *target = targets->pdata[i];
        if (!(target->flags & TL_SYMBOL_ABSTRACT) && is_worth_showing(self, target))
            add_arc(gathering, get_vertex(self, target, FALSE), (TlArc){.flags = TL_ARC_TARGET});
    }
}

static gboolean is_called_virtually(const CallGraph *self, const TlSymbol *method) {
    g_autoptr(GArray) calls = tl_index_list_related(self->index, method->id, TL_RELATION_CALLERS);

    for (guint i = 0; i < calls->len; i++)
        if (passes_dispatch(self, method, g_array_index(calls, TlRelation, i).flags))
            return TRUE;
    return FALSE;
}

static void add_dispatches(const Gathering *gathering) {
    CallGraph *self = gathering->graph;
    const TlSymbol *symbol = gathering->vertex->symbol;

    if ((symbol->flags & (TL_SYMBOL_VIRTUAL | TL_SYMBOL_ABSTRACT)) != TL_SYMBOL_VIRTUAL)
        return;

    g_autoptr(GPtrArray) names =
        tl_dispatch_list_family(self->index, symbol, TL_RELATION_OVERRIDDEN);
    for (guint i = 0; i < names->len; i++)
        if (is_called_virtually(self, names->pdata[i]))
            add_arc(gathering, get_vertex(self, names->pdata[i], TRUE),
                    (TlArc){.flags = TL_ARC_TARGET});
}

static gboolean has_indexed_body(const TlSymbol *symbol) {
    return (symbol->flags & (TL_SYMBOL_DEFINED | TL_SYMBOL_MEASURED | TL_SYMBOL_LIBRARY)) ==
           TL_SYMBOL_DEFINED;
}

static void add_measured_calls(const Gathering *gathering) {
    CallGraph *self = gathering->graph;
    const TlWay way = gathering->way;
    const TlMeasured *measured = tl_measured_calls_find(self->measured, gathering->vertex->id);

    for (const TlMeasuredCall *call = measured != NULL ? measured->first[way] : NULL; call != NULL;
         call = call->next[way]) {
        const TlMeasured *other = call->ends[way];
        const gboolean is_news = has_indexed_body(call->ends[TL_WAY_UP]->symbol);
        const TlArcFlags direct = is_news ? TL_ARC_RUN_ONLY : 0;
        const TlArcFlags unwritten = call->is_direct ? direct : TL_ARC_INDIRECT;
        TlArc *arc = add_arc(
            gathering, get_vertex(self, other->symbol, (other->flags & TL_VERTEX_DISPATCH) != 0),
            (TlArc){.flags = unwritten});

        if (arc->flags & TL_ARC_POSSIBLE)
            arc->flags = (arc->flags & ~TL_ARC_POSSIBLE) | (unwritten & TL_ARC_INDIRECT);
        arc->figures = tl_measured_calls_weigh(self->measured, &call->tally);
        arc->nodes = call->nodes;
    }
}

/* Every arc, whatever the threshold. */
static void gather(CallGraph *self, TlVertex *vertex, TlWay way, GArray *arcs) {
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    const Gathering gathering = {self, vertex, way, arcs, places};

    if (is_dispatch(vertex) && way == TL_WAY_DOWN)
        add_targets(&gathering);
    else
        add_written_calls(&gathering);
    if (!is_dispatch(vertex) && way == TL_WAY_UP)
        add_dispatches(&gathering);
    add_measured_calls(&gathering);
}

static gboolean is_costly(const CallGraph *self, const TlVertex *vertex) {
    return self->least_cost < 0 ||
           (vertex->figures.is_measured && vertex->figures.inclusive >= self->least_cost);
}

static gboolean stays(const CallGraph *self, const TlVertex *vertex) {
    return is_costly(self, vertex) || g_hash_table_contains(self->rescued, vertex);
}

static gboolean is_entry(const CallGraph *self, const TlVertex *vertex) {
    const TlMeasured *measured = tl_measured_calls_find(self->measured, vertex->id);
    return measured != NULL && measured->entry_nodes != NULL;
}

static gboolean passes_threshold(const CallGraph *self, const TlVertex *vertex, const TlArc *arc,
                                 TlWay way) {
    const TlVertex *callee = way == TL_WAY_DOWN ? arc->vertex : vertex;

    return self->least_cost < 0 ||
           (stays(self, arc->vertex) &&
            (arc->figures.is_measured || is_entry(self, callee) ||
             (!callee->figures.is_measured && g_hash_table_contains(self->rescued, callee))));
}

/* The function that starts a thread is not measured as calling its body. */
static double rank(const CallGraph *self, const TlArc *arc) {
    if (arc->figures.is_measured)
        return arc->figures.inclusive;
    return is_entry(self, arc->vertex) ? arc->vertex->figures.inclusive : -1;
}

static int by_falling_rank(gconstpointer left, gconstpointer right, gpointer self) {
    const double a = rank(self, left);
    const double b = rank(self, right);
    return (a < b) - (a > b);
}

static void list_arcs(TlGraphSource *source, TlVertex *vertex, TlWay way, GArray *arcs) {
    CallGraph *self = (CallGraph *)source;
    guint count = 0;

    gather(self, vertex, way, arcs);
    for (guint i = 0; i < arcs->len; i++)
        if (passes_threshold(self, vertex, &g_array_index(arcs, TlArc, i), way))
            g_array_index(arcs, TlArc, count++) = g_array_index(arcs, TlArc, i);
    g_array_set_size(arcs, count);
    g_array_sort_with_data(arcs, by_falling_rank, self);
}

static void narrow_arc(CallGraph *self, const TlArc *arrival, TlArc *arc) {
    arc->stretches = g_array_new(FALSE, FALSE, sizeof(TlNodeId));
    g_ptr_array_add(self->source.arrays, arc->stretches);
    if (arc->nodes != NULL)
        arc->figures = tl_measured_calls_weigh_part(self->measured, arc->nodes, arrival->stretches,
                                                    arc->stretches);
    if (!arc->figures.is_measured && is_entry(self, arc->vertex)) {
        const GArray *starts = tl_measured_calls_find(self->measured, arc->vertex->id)->entry_nodes;
        g_array_append_vals(arc->stretches, starts->data, starts->len);
    }
}

static void narrow(TlGraphSource *source, const TlArc *arrival, GArray *arcs) {
    CallGraph *self = (CallGraph *)source;
    guint count = 0;

    for (guint i = 0; i < arcs->len; i++) {
        TlArc *arc = &g_array_index(arcs, TlArc, i);

        narrow_arc(self, arrival, arc);
        if (rank(self, arc) >= self->least_cost ||
            g_hash_table_contains(self->rescued, arc->vertex))
            g_array_index(arcs, TlArc, count++) = *arc;
    }
    g_array_set_size(arcs, count);
    g_array_sort_with_data(arcs, by_falling_rank, self);
}

/* Keeps the shortest chain of callers from a costly function to `vertex`. */
static void rescue(CallGraph *self, TlVertex *vertex) {
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_autoptr(GHashTable) callee_of = g_hash_table_new(NULL, NULL);
    TlVertex *last = vertex;

    g_ptr_array_add(queue, vertex);
    g_hash_table_insert(callee_of, vertex, NULL);
    for (guint i = 0; i < MIN(queue->len, LONGEST_RESCUE); i++) {
        TlVertex *next = queue->pdata[i];
        g_autoptr(GArray) arcs = g_array_new(FALSE, FALSE, sizeof(TlArc));

        if (i > 0 && (is_costly(self, next) || (next->symbol->flags & TL_SYMBOL_MAIN))) {
            last = next;
            break;
        }
        gather(self, next, TL_WAY_UP, arcs);
        for (guint a = 0; a < arcs->len; a++) {
            const TlArc *arc = &g_array_index(arcs, TlArc, a);
            if ((arc->figures.is_measured || !next->figures.is_measured || is_entry(self, next)) &&
                !g_hash_table_contains(callee_of, arc->vertex)) {
                g_hash_table_insert(callee_of, arc->vertex, next);
                g_ptr_array_add(queue, arc->vertex);
            }
        }
    }
    for (; last != NULL; last = g_hash_table_lookup(callee_of, last))
        g_hash_table_add(self->rescued, last);
}

static TlVertex *find_by_id(CallGraph *self, TlSymbolId id) {
    const TlSymbol *symbol = id != 0 ? tl_code_get_symbol(self->source.query.code, id) : NULL;
    return symbol != NULL ? find(&self->source, symbol) : NULL;
}

static void apply_threshold(CallGraph *self) {
    const TlGraphQuery *query = &self->source.query;
    TlVertex *kept = find_by_id(self, query->kept);

    self->least_cost = query->threshold * query->costs->total;
    for (guint i = 0; i < self->measured->entries->len; i++) {
        const TlMeasured *entry = self->measured->entries->pdata[i];
        TlVertex *vertex = get_vertex(self, entry->symbol, FALSE);
        if (is_costly(self, vertex))
            rescue(self, vertex);
    }
    if (kept != NULL)
        rescue(self, kept);
}

/* A thread's function hangs under whatever names or calls it, if there is a main to lead there. */
static gboolean has_other_caller(CallGraph *self, TlVertex *vertex) {
    const GArray *callers = tl_graph_source_get_arcs(&self->source, vertex, TL_WAY_UP);

    for (guint i = 0; i < callers->len && self->source.mains->len > 0; i++) {
        const TlArc *arc = &g_array_index(callers, TlArc, i);
        if (arc->vertex != vertex &&
            !(arc->figures.is_measured && (vertex->flags & TL_VERTEX_RECURSIVE)))
            return TRUE;
    }
    return FALSE;
}

static void add_measured_roots(CallGraph *self) {
    TlGraphSource *source = &self->source;
    g_autoptr(GArray) threads = g_array_new(FALSE, FALSE, sizeof(TlArc));

    for (guint i = 0; i < source->mains->len; i++) {
        TlVertex *vertex = find(source, source->mains->pdata[i]);
        if (vertex->figures.is_measured)
            tl_graph_source_add_root(source, vertex);
    }
    for (guint i = 0; i < self->measured->entries->len; i++) {
        const TlMeasured *entry = self->measured->entries->pdata[i];
        const TlArc arc = {get_vertex(self, entry->symbol, FALSE)};
        if (!entry->leads_to_main && stays(self, arc.vertex) && !has_other_caller(self, arc.vertex))
            g_array_append_val(threads, arc);
    }
    g_array_sort_with_data(threads, by_falling_rank, self);
    g_array_append_vals(source->roots, threads->data, threads->len);
}

static void add_symbol_roots(TlGraphSource *source, const GPtrArray *symbols) {
    for (guint i = 0; i < symbols->len; i++)
        tl_graph_source_add_root(source, find(source, symbols->pdata[i]));
}

static gboolean has_measured_main(const CallGraph *self) {
    const GPtrArray *mains = self->source.mains;

    return mains->len > 0 &&
           tl_measured_calls_find(self->measured, ((const TlSymbol *)mains->pdata[0])->id) != NULL;
}

static void add_usual_roots(CallGraph *self) {
    TlGraphSource *source = &self->source;

    if (!has_measured_main(self))
        add_symbol_roots(source, source->mains);
    add_measured_roots(self);
    if (source->roots->len == 0) {
        g_autoptr(GPtrArray) uncalled = tl_call_roots_list_uncalled(self->index);
        add_symbol_roots(source, uncalled);
    }
}

static guint choose_level(const CallGraph *self) {
    const GArray *roots = self->source.roots;

    /* What a threshold leaves is little, and is what the user wants to see. */
    if (self->least_cost >= 0)
        return G_MAXINT;
    if (roots->len <= MOST_ROOTS_FOR_TWO_LEVELS ||
        g_array_index(roots, TlArc, 0).vertex->figures.is_measured)
        return 2;
    return roots->len <= MOST_ROOTS_FOR_ONE_LEVEL;
}

static void clear(TlGraphSource *source) {
    const CallGraph *self = (CallGraph *)source;

    tl_measured_calls_free(self->measured);
    g_hash_table_unref(self->rescued);
}

TlGraphSource *tl_call_graph_new(const TlGraphQuery *query) {
    static const TlGraphSourceClass klass = {find, list_arcs, narrow, clear};
    TlGraphSource *source = tl_graph_source_new(&klass, sizeof(CallGraph), query);
    CallGraph *self = (CallGraph *)source;
    const TlSymbol *root = query->root != 0 ? tl_code_get_symbol(query->code, query->root) : NULL;

    if (root == NULL || !tl_symbol_is_callable(root)) {
        source->query.root = 0;
        source->query.way = TL_WAY_DOWN;
    } else if ((root->flags & TL_SYMBOL_LIBRARY) && query->way == TL_WAY_DOWN) {
        source->query.libraries = TL_LIBRARIES_ALL;
    } else if (root->flags & TL_SYMBOL_LIBRARY) {
        source->query.kept = root->id;
    }
    self->index = tl_code_get_index(query->code);
    self->measured = tl_measured_calls_new(&source->query);
    self->least_cost = -1;
    self->rescued = g_hash_table_new(NULL, NULL);
    source->query.libraries = self->measured->libraries;
    if (query->costs != NULL && query->threshold > 0)
        apply_threshold(self);

    tl_call_roots_find_mains(query->code, self->measured, source->mains);
    if (source->query.root != 0)
        tl_graph_source_add_root(source, find(source, root));
    else
        add_usual_roots(self);
    source->root_batch = ROOT_BATCH;
    source->usual_level = choose_level(self);
    return source;
}
