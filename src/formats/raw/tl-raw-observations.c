#include "tl-raw-observations.h"

/* Stands for the time of a thread that no sample caught, and for the C library's own start-up. */
#define OUTSIDE_NAME "[start and exit]"

typedef struct {
    const TlRawProcess *process;
    TlSymbols *symbols;
    TlProfileBuilder *builder;
    TlRawStacks *stacks;
} Observer;

static TlCell outside_cell(const Observer *observer) {
    const TlFunction outside = {.key = OUTSIDE_NAME, .name = OUTSIDE_NAME, .is_system = TRUE};
    const TlFunctionId function = tl_symbols_add_function(observer->symbols, &outside);
    return (TlCell){
        tl_profile_builder_enter(observer->builder, TL_ROOT_NODE, function, TL_NO_ID, 0), TL_NO_ID};
}

static void place_nodes(const Observer *observer, TlObservedThread *thread) {
    const GPtrArray *nodes = thread->data->nodes;

    thread->nodes = g_new0(TlNodeId, MAX(nodes->len, 1));
    for (guint n = 1; n < nodes->len; n++) {
        const TlRawNode *node = g_ptr_array_index(nodes, n);
        const TlRawPath call =
            tl_raw_stacks_follow(observer->stacks, thread->nodes[node->parent],
                                 tl_raw_node_get_stack(node), node->depth, node->epoch);
        thread->nodes[n] = tl_profile_builder_enter(
            observer->builder, call.cell.node,
            tl_raw_stacks_find_function(observer->stacks, node->function, node->epoch),
            call.cell.line,
            TL_NODE_COUNTED | TL_NODE_TIMED | (node->is_timed ? 0 : TL_NODE_THROTTLED));
    }
}

static TlSeen interpret(const TlRawSample *sample, const TlRawPath *path) {
    switch (sample->activity) {
    case TL_RAW_ON_CPU:
        return path->in_hook ? TL_SEEN_RECORDING : TL_SEEN_WORKING;
    case TL_RAW_IN_RECORDER:
        return TL_SEEN_RECORDING;
    case TL_RAW_WAITING_OUTSIDE:
        return TL_SEEN_WAITING_OUTSIDE;
    default:
        return path->in_lock ? TL_SEEN_WAITING_FOR_LOCK : TL_SEEN_WAITING_FOR_PEER;
    }
}

static void place_samples(const Observer *observer, TlObservedThread *thread) {
    const GPtrArray *samples = thread->data->samples;

    thread->observations = g_array_sized_new(FALSE, FALSE, sizeof(TlObservation), samples->len);
    for (guint s = 0; s < samples->len; s++) {
        const TlRawSample *sample = g_ptr_array_index(samples, s);
        const TlRawPath path = tl_raw_stacks_follow(observer->stacks, thread->nodes[sample->node],
                                                    sample->stack, sample->depth, sample->epoch);
        TlObservation observation = {
            .seen = interpret(sample, &path),
            .cell = path.cell,
            .account = sample->account,
            .end = tl_raw_process_since_epoch(observer->process, sample->time),
            .duration = MAX(sample->duration, 1),
        };

        if (observation.cell.node == TL_ROOT_NODE)
            observation.cell = outside_cell(observer);
        if (tl_observation_is_wait(&observation))
            observation.cell = tl_raw_stacks_leave_system(observer->stacks, observation.cell);
        g_array_append_val(thread->observations, observation);
    }
}

static gboolean was_seen_running(const TlObservedThread *thread) {
    for (guint i = 0; i < thread->observations->len; i++)
        if (!tl_observation_is_wait(&g_array_index(thread->observations, TlObservation, i)))
            return TRUE;
    return FALSE;
}

/* The cells that threads were seen working in, by the routine that they started in. */
static GHashTable *new_workplaces(const TlObservedThread *threads, guint count) {
    GHashTable *workplaces = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);

    for (const TlObservedThread *thread = threads; thread < threads + count; thread++) {
        gpointer routine = GSIZE_TO_POINTER(thread->data->record->routine);
        for (guint i = 0; i < thread->observations->len; i++) {
            const TlObservation *seen = &g_array_index(thread->observations, TlObservation, i);
            if (seen->seen != TL_SEEN_WORKING)
                continue;
            if (!g_hash_table_contains(workplaces, routine))
                g_hash_table_insert(workplaces, routine, g_array_new(FALSE, FALSE, sizeof(TlCell)));
            g_array_append_val(g_hash_table_lookup(workplaces, routine), seen->cell);
        }
    }
    return workplaces;
}

/* A thread that ends between two of the kernel's ticks has CPU time and no sample. Unless its
 * calls were timed, it is taken to have worked where the threads of its kind did. */
static void place_unsampled(const Observer *observer, TlObservedThread *threads, guint count) {
    g_autoptr(GHashTable) workplaces = new_workplaces(threads, count);
    guint n_borrowed = 0;

    for (TlObservedThread *thread = threads; thread < threads + count; thread++) {
        const TlRawThread *record = thread->data->record;
        if (was_seen_running(thread) || thread->data->nodes->len > 1)
            continue;

        const GArray *cells = g_hash_table_lookup(workplaces, GSIZE_TO_POINTER(record->routine));
        TlObservation guess = {.seen = TL_SEEN_WORKING, .duration = MAX(record->cpu_time, 1)};
        if (thread->observations->len > 0 &&
            (cells == NULL ||
             record->cpu_time < (thread->data->end.time - record->start.time) / 100))
            guess.cell = g_array_index(thread->observations, TlObservation, 0).cell;
        else if (cells != NULL)
            guess.cell = g_array_index(cells, TlCell, n_borrowed++ % cells->len);
        else if (record->routine != 0)
            guess.cell = tl_raw_stacks_follow(observer->stacks, TL_ROOT_NODE, &record->routine, 1,
                                              record->epoch)
                             .cell;
        if (guess.cell.node == TL_ROOT_NODE)
            guess.cell = outside_cell(observer);
        g_array_append_val(thread->observations, guess);
    }
}

void tl_observe_process(const TlRawProcess *process, TlRun *run, TlDebugInfo *debug_info,
                        TlProfileBuilder *builder, GArray *threads) {
    g_autoptr(TlRawStacks) stacks = tl_raw_stacks_new(process, run, debug_info, builder);
    const Observer observer = {process, tl_run_get_symbols(run), builder, stacks};
    const guint first = threads->len;

    for (guint t = 0; t < process->threads->len; t++) {
        TlObservedThread thread = {.process = process,
                                   .data = g_ptr_array_index(process->threads, t)};
        place_nodes(&observer, &thread);
        place_samples(&observer, &thread);
        g_array_append_val(threads, thread);
    }
    place_unsampled(&observer, &g_array_index(threads, TlObservedThread, first),
                    threads->len - first);
}

void tl_observed_thread_clear(TlObservedThread *self) {
    g_free(self->nodes);
    g_array_unref(self->observations);
}
