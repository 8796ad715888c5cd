#include "tl-pipeline.h"

#include "tl-workers.h"

typedef struct {
    const TlPipeline *pipeline;
    GThread *user;
    GMutex mutex;
    GCond changed;
    gboolean *is_ready; /* by slot */
    guint64 n_taken;
    guint64 n_used;
    gboolean is_taking;
    gboolean has_ended;
    gboolean has_stopped;
} Flow;

/* These two are called with the lock, and let go of it for the work. */

static void use_next(Flow *flow) {
    const guint slot = flow->n_used % flow->pipeline->n_slots;

    g_mutex_unlock(&flow->mutex);
    const gboolean goes_on = flow->pipeline->use(flow->pipeline->data, slot);
    g_mutex_lock(&flow->mutex);
    flow->has_stopped = !goes_on;
    flow->is_ready[slot] = FALSE;
    flow->n_used++;
    g_cond_broadcast(&flow->changed);
}

static void prepare_next(Flow *flow) {
    const guint slot = flow->n_taken % flow->pipeline->n_slots;

    flow->is_taking = TRUE;
    g_mutex_unlock(&flow->mutex);
    const gboolean has_piece = flow->pipeline->take(flow->pipeline->data, slot);
    g_mutex_lock(&flow->mutex);
    flow->is_taking = FALSE;
    flow->has_ended = !has_piece;
    flow->n_taken += has_piece;
    g_cond_broadcast(&flow->changed);
    if (!has_piece)
        return;

    g_mutex_unlock(&flow->mutex);
    flow->pipeline->prepare(flow->pipeline->data, slot);
    g_mutex_lock(&flow->mutex);
    flow->is_ready[slot] = TRUE;
    g_cond_broadcast(&flow->changed);
}

static void work(gpointer data) {
    Flow *flow = data;
    const gboolean is_user = g_thread_self() == flow->user;
    const guint n_slots = flow->pipeline->n_slots;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&flow->mutex);

    while (!flow->has_stopped && (!flow->has_ended || (is_user && flow->n_used < flow->n_taken))) {
        if (is_user && flow->is_ready[flow->n_used % n_slots])
            use_next(flow);
        else if (!flow->has_ended && !flow->is_taking && flow->n_taken - flow->n_used < n_slots)
            prepare_next(flow);
        else
            g_cond_wait(&flow->changed, &flow->mutex);
    }
}

void tl_pipeline_run(const TlPipeline *pipeline, guint n_threads) {
    g_autofree gboolean *is_ready = g_new0(gboolean, pipeline->n_slots);
    Flow flow = {pipeline, g_thread_self(), .is_ready = is_ready};

    g_mutex_init(&flow.mutex);
    g_cond_init(&flow.changed);
    tl_workers_run(MIN(n_threads, pipeline->n_slots), work, &flow);
    g_cond_clear(&flow.changed);
    g_mutex_clear(&flow.mutex);
}
