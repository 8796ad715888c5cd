/* Usage: paje-writer PATH states|mixed ROUNDS THREADS */
#include <err.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "paje-workload.h"
#include "tautline-paje.h"

typedef struct {
    const TlpajeType *state, *variable, *link;
    const TlpajeValue *values[N_VALUES], *mark, *message;
    long rounds;
    TlpajeContainer *const *containers;
    unsigned n_containers;
    bool is_mixed;
    pthread_t thread;
} Job;

static void check(TlpajeStatus status) {
    if (status != TLPAJE_OK)
        errx(1, "%s", tlpaje_error_message());
}

static void *run(void *data) {
    const Job *job = data;
    uint64_t clock = 0;
    unsigned turn = 0;
    char key[TLPAJE_KEY_SIZE];

    for (long round = 0; round < job->rounds; round++) {
        TlpajeContainer *here = job->containers[turn];
        turn = turn + 1 < job->n_containers ? turn + 1 : 0;
        check(tlpaje_push_state(here, tick(&clock), job->values[round % N_VALUES], NULL, 0));
        if (job->is_mixed) {
            check(tlpaje_new_event(here, tick(&clock), job->mark, NULL, 0));
            check(tlpaje_set_variable(here, tick(&clock), job->variable, (double)(round % 1000),
                                      NULL, 0));
            check(tlpaje_new_key(here, job->link, key));
            check(tlpaje_start_link(here, tick(&clock), job->message, job->containers[0], key, NULL,
                                    0));
            check(tlpaje_end_link(here, tick(&clock), job->message, here, key, NULL, 0));
        }
        check(tlpaje_pop_state(here, tick(&clock), job->state, NULL, 0));
    }
    return NULL;
}

int main(int argc, char **argv) {
    const unsigned n_threads = argc == 5 ? (unsigned)strtoul(argv[4], NULL, 10) : 0;
    if (n_threads < 1 || n_threads > N_CONTAINERS)
        return 2;

    TlpajeWriter *writer = tlpaje_open(argv[1]);
    TlpajeType *thread = tlpaje_define_container_type(tlpaje_root_type(writer), "Thread");
    TlpajeType *state = tlpaje_define_state_type(thread, "State");
    TlpajeType *link = tlpaje_define_link_type(thread, "Link", thread, thread);
    Job job = {
        .state = state,
        .variable = tlpaje_define_variable_type(thread, "Variable", NULL),
        .link = link,
        .mark = tlpaje_define_value(tlpaje_define_event_type(thread, "Event", NULL), "mark", NULL),
        .message = tlpaje_define_value(link, "message", NULL),
        .is_mixed = strcmp(argv[2], "mixed") == 0,
        .rounds = strtol(argv[3], NULL, 10) / n_threads,
        .n_containers = N_CONTAINERS / n_threads,
    };
    TlpajeContainer *containers[N_CONTAINERS];
    Job jobs[N_CONTAINERS];

    for (int i = 0; i < N_VALUES; i++)
        job.values[i] = tlpaje_define_value(state, "value", NULL);
    for (int i = 0; i < N_CONTAINERS; i++)
        containers[i] = tlpaje_create_container(tlpaje_root(writer), 0, thread, "thread", NULL, 0);
    for (unsigned i = 0; i < n_threads; i++) {
        jobs[i] = job;
        jobs[i].containers = containers + i * job.n_containers;
        if (i > 0)
            pthread_create(&jobs[i].thread, NULL, run, &jobs[i]);
    }
    run(&jobs[0]);
    for (unsigned i = 1; i < n_threads; i++)
        pthread_join(jobs[i].thread, NULL);
    check(tlpaje_close(writer));
    return 0;
}
