#include "tl-raw-idle.h"

enum {
    SHORTEST_SLICE_NS = 1000 * 1000,
    MOST_SLICES = 1 << 20,
    WORKER_CPU_DIVISOR = 10
};

/* For each slice of the run, first how many threads turn active, then how many slices before it
 * had no active thread. */
typedef struct {
    guint64 start;
    guint64 slice_length;
    gsize n_slices;
    gint32 *counts;
} Activity;

static gsize slice_at(const Activity *activity, guint64 time) {
    if (time < activity->start)
        return 0;
    return MIN((time - activity->start) / activity->slice_length, activity->n_slices - 1);
}

static guint64 start_of(const TlObservation *wait) {
    return wait->end - MIN(wait->duration, wait->end);
}

static void add_span(const Activity *activity, guint64 start, guint64 end, int change) {
    activity->counts[slice_at(activity, start)] += change;
    activity->counts[slice_at(activity, end)] -= change;
}

static void add_thread(const Activity *activity, const TlObservedThread *thread) {
    add_span(activity,
             tl_raw_process_since_epoch(thread->process, thread->data->record->start.time),
             tl_raw_process_since_epoch(thread->process, thread->data->end.time), 1);
    for (guint i = 0; i < thread->observations->len; i++) {
        const TlObservation *wait = &g_array_index(thread->observations, TlObservation, i);
        if (wait->seen == TL_SEEN_WAITING_FOR_PEER)
            add_span(activity, start_of(wait), wait->end, -1);
    }
}

static void count_quiet_slices(const Activity *activity) {
    gint32 n_active = 0;
    gint32 n_quiet = 0;

    for (gsize slice = 0; slice <= activity->n_slices; slice++) {
        n_active += activity->counts[slice];
        activity->counts[slice] = n_quiet;
        n_quiet += n_active <= 0;
    }
}

static double busy_share(const Activity *activity, const TlObservation *wait) {
    const gsize first = slice_at(activity, start_of(wait));
    const gsize end = MAX(slice_at(activity, wait->end), first + 1);
    return 1 - (activity->counts[end] - activity->counts[first]) / (double)(end - first);
}

static guint64 lifetime_of(const TlObservedThread *thread) {
    return thread->data->end.time - thread->data->record->start.time;
}

static gboolean is_worker(const TlObservedThread *thread) {
    return thread->is_leader ||
           thread->data->record->cpu_time >= lifetime_of(thread) / WORKER_CPU_DIVISOR;
}

static double find_idle_share(const TlObservedThread *thread, const TlObservation *wait,
                              const Activity *workers, const Activity *everyone) {
    switch (wait->seen) {
    case TL_SEEN_WAITING_OUTSIDE:
        return is_worker(thread) ? 0 : busy_share(workers, wait);
    case TL_SEEN_WAITING_FOR_LOCK:
        return !is_worker(thread) && wait->duration > lifetime_of(thread) / 2;
    case TL_SEEN_WAITING_FOR_PEER:
        return thread->is_leader ? busy_share(everyone, wait) : 1;
    default:
        return 0;
    }
}

void tl_mark_idle_waits(GArray *threads, guint64 start, guint64 end) {
    const guint64 slice_length = MAX((end - start) / MOST_SLICES, SHORTEST_SLICE_NS);
    const gsize n_slices = (end - start) / slice_length + 1;
    g_autofree gint32 *worker_counts = g_new0(gint32, n_slices + 1);
    g_autofree gint32 *all_counts = g_new0(gint32, n_slices + 1);
    const Activity workers = {start, slice_length, n_slices, worker_counts};
    const Activity everyone = {start, slice_length, n_slices, all_counts};

    for (guint t = 0; t < threads->len; t++) {
        const TlObservedThread *thread = &g_array_index(threads, TlObservedThread, t);
        add_thread(&everyone, thread);
        if (is_worker(thread))
            add_thread(&workers, thread);
    }
    count_quiet_slices(&workers);
    count_quiet_slices(&everyone);

    for (guint t = 0; t < threads->len; t++) {
        const TlObservedThread *thread = &g_array_index(threads, TlObservedThread, t);
        for (guint i = 0; i < thread->observations->len; i++) {
            TlObservation *wait = &g_array_index(thread->observations, TlObservation, i);
            wait->idle_share = find_idle_share(thread, wait, &workers, &everyone);
        }
    }
}
