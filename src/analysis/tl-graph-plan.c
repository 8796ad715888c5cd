#include "tl-graph-plan.h"

#include "tl-call-graph.h"
#include "tl-class-graph.h"

#include <gio/gio.h>
#include <math.h>

enum {
    LONGEST_SEARCH = 20000 /* vertices */
};

/* A search prefers few steps, calls that carry most of their callee's cost, and certain ones. */
#define STEP_LENGTH 0.1
#define UNMEASURED_LENGTH 8.0
#define POSSIBLE_LENGTH 1.0

typedef struct Step {
    TlVertex *vertex;
    double distance;
    const struct Step *next; /* on the way to what is looked for */
} Step;

TlGraphPlan tl_graph_plan_copy(const TlGraphPlan *self) {
    return (TlGraphPlan){tl_graph_query_copy(&self->query),
                         self->source != NULL ? tl_graph_source_ref(self->source) : NULL,
                         tl_folds_copy(self->folds), self->form};
}

void tl_graph_plan_clear(TlGraphPlan *self) {
    tl_graph_query_clear(&self->query);
    g_clear_pointer(&self->source, tl_graph_source_unref);
    g_clear_pointer(&self->folds, tl_folds_free);
}

static double get_length(const TlVertex *callee, const TlArc *arc) {
    if (!arc->figures.is_measured)
        return UNMEASURED_LENGTH + ((arc->flags & TL_ARC_POSSIBLE) ? POSSIBLE_LENGTH : 0);

    const double ratio = callee->figures.inclusive / arc->figures.inclusive;
    return STEP_LENGTH + (ratio > 1 ? MIN(log(ratio), UNMEASURED_LENGTH / 2) : 0);
}

static int by_distance(gconstpointer left, gconstpointer right, gpointer user_data) {
    const Step *a = left;
    const Step *b = right;
    return (a->distance > b->distance) - (a->distance < b->distance);
}

static void add_step(GSequence *queue, GPtrArray *steps, Step step) {
    Step *copy = g_memdup2(&step, sizeof step);

    g_ptr_array_add(steps, copy);
    g_sequence_insert_sorted(queue, copy, by_distance, NULL);
}

/* The vertices from a root to `goal`, or none. It searches backwards, by Dijkstra's method. */
static GPtrArray *new_chain(TlGraphSource *source, TlVertex *goal) {
    g_autoptr(GHashTable) roots = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) steps = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GSequence) queue = g_sequence_new(NULL);
    GPtrArray *chain = g_ptr_array_new();

    for (guint i = 0; i < source->roots->len; i++)
        g_hash_table_add(roots, g_array_index(source->roots, TlArc, i).vertex);
    add_step(queue, steps, (Step){goal});
    while (!g_sequence_is_empty(queue) && g_hash_table_size(done) < LONGEST_SEARCH &&
           !g_cancellable_is_cancelled(g_cancellable_get_current())) {
        const Step *step = g_sequence_get(g_sequence_get_begin_iter(queue));

        g_sequence_remove(g_sequence_get_begin_iter(queue));
        if (g_hash_table_contains(roots, step->vertex)) {
            for (; step != NULL; step = step->next)
                g_ptr_array_add(chain, step->vertex);
            break;
        }
        if (!g_hash_table_add(done, step->vertex))
            continue;

        const GArray *arcs = tl_graph_source_get_arcs(source, step->vertex, TL_WAY_UP);
        for (guint i = 0; i < arcs->len; i++) {
            const TlArc *arc = &g_array_index(arcs, TlArc, i);
            if (!g_hash_table_contains(done, arc->vertex))
                add_step(queue, steps,
                         (Step){arc->vertex, step->distance + get_length(step->vertex, arc), step});
        }
    }
    return chain;
}

static gboolean unfold_way_to(const TlGraphPlan *self, const TlSymbol *symbol) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->source->lock);
    TlVertex *goal = self->source->klass->find(self->source, symbol);
    g_autoptr(GPtrArray) chain = goal != NULL ? new_chain(self->source, goal) : NULL;

    if (chain == NULL || chain->len == 0)
        return FALSE;
    tl_graph_unfold_chain(chain, self->folds);
    return TRUE;
}

static TlGraph *build(TlGraphPlan *self) {
    if (self->source == NULL) {
        self->source = self->query.kind == TL_GRAPH_CALLS ? tl_call_graph_new(&self->query)
                                                          : tl_class_graph_new(&self->query);
        self->query.root = self->source->query.root;
        self->query.way = self->source->query.way;
    }
    return tl_graph_new(self->source, self->folds, self->form);
}

static TlGraph *build_if_shown(TlGraphPlan *self, const TlSymbol *symbol) {
    g_autoptr(TlGraph) graph = build(self);

    if (tl_graph_find_symbol(graph, symbol->id) == TL_NO_ID && self->query.way == TL_WAY_DOWN &&
        unfold_way_to(self, symbol)) {
        g_clear_pointer(&graph, tl_graph_unref);
        graph = build(self);
    }
    return tl_graph_find_symbol(graph, symbol->id) != TL_NO_ID ? g_steal_pointer(&graph) : NULL;
}

/* From the least change to the greatest. */
typedef enum {
    TRY_AS_IT_IS,
    TRY_EXEMPTED,
    TRY_USUAL_ROOTS, /* without the folds, which may have filled the graph */
    TRY_AS_ROOT,
    N_ATTEMPTS
} Attempt;

/* FALSE if the attempt makes no sense for this plan. */
static gboolean change(TlGraphPlan *self, Attempt attempt, TlSymbolId wanted) {
    TlGraphQuery *query = &self->query;
    const gboolean is_of_calls = query->kind == TL_GRAPH_CALLS;

    if (attempt == TRY_AS_IT_IS)
        return TRUE;
    if (attempt != TRY_AS_ROOT && query->way == TL_WAY_UP)
        return FALSE;

    g_clear_pointer(&self->source, tl_graph_source_unref);
    query->kept = wanted;
    if (attempt != TRY_EXEMPTED) {
        query->root = attempt == TRY_AS_ROOT && is_of_calls ? wanted : 0;
        tl_folds_free(self->folds);
        self->folds = tl_folds_new(is_of_calls ? TL_LEVEL_USUAL : 0);
    }
    return TRUE;
}

TlGraph *tl_graph_plan_build(TlGraphPlan *self, TlSymbolId wanted) {
    const TlSymbol *symbol = wanted != 0 ? tl_code_get_symbol(self->query.code, wanted) : NULL;

    for (Attempt attempt = 0; symbol != NULL && attempt < N_ATTEMPTS; attempt++) {
        g_auto(TlGraphPlan) trial = tl_graph_plan_copy(self);
        TlGraph *graph = change(&trial, attempt, wanted) ? build_if_shown(&trial, symbol) : NULL;

        if (graph != NULL) {
            tl_graph_plan_clear(self);
            *self = tl_graph_plan_copy(&trial);
            return graph;
        }
        if (g_cancellable_is_cancelled(g_cancellable_get_current()))
            break;
    }
    return build(self);
}
