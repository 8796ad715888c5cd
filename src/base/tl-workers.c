#include "tl-workers.h"

#include <sched.h>

typedef struct {
    void (*work)(gpointer data);
    gpointer data;
} Job;

guint tl_workers_count(void) {
    cpu_set_t allowed;

    /* GLib counts the machine's cores, of which a batch job may have only a few. */
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return g_get_num_processors();
    return CPU_COUNT(&allowed);
}

static gpointer run_job(gpointer data) {
    const Job *job = data;

    job->work(job->data);
    return NULL;
}

void tl_workers_run(guint count, void (*work)(gpointer data), gpointer data) {
    Job job = {work, data};
    g_autoptr(GPtrArray) threads = g_ptr_array_new();

    for (guint i = 1; i < count; i++)
        g_ptr_array_add(threads, g_thread_new("worker", run_job, &job));
    work(data);
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
}
