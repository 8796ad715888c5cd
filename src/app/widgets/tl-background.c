#include "tl-background.h"

typedef struct {
    GCancellable **slot;
    const TlBackgroundWork *work;
    gpointer job;
    gpointer owner;
} Errand;

static void errand_free(gpointer data) {
    Errand *errand = data;
    errand->work->free(errand->job);
    g_free(errand);
}

static void compute(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
    const Errand *errand = data;

    g_cancellable_push_current(cancellable);
    if (!g_cancellable_is_cancelled(cancellable))
        errand->work->compute(errand->job);
    g_cancellable_pop_current(cancellable);
    g_task_return_boolean(task, TRUE);
}

static void apply(GObject *source, GAsyncResult *result, gpointer data) {
    const Errand *errand = data;

    if (!g_task_propagate_boolean(G_TASK(result), NULL))
        return;
    g_clear_object(errand->slot);
    errand->work->apply(errand->job, errand->owner);
}

void tl_background_start(GCancellable **slot, const TlBackgroundWork *work, gpointer job,
                         gpointer owner) {
    Errand *errand = g_new(Errand, 1);

    tl_background_cancel(slot);
    *slot = g_cancellable_new();
    *errand = (Errand){slot, work, job, owner};

    /* The task has no source object: it might drop a widget's last reference on the worker. */
    g_autoptr(GTask) task = g_task_new(NULL, *slot, apply, errand);
    g_task_set_task_data(task, errand, errand_free);
    g_task_run_in_thread(task, compute);
}

void tl_background_cancel(GCancellable **slot) {
    g_cancellable_cancel(*slot);
    g_clear_object(slot);
}
