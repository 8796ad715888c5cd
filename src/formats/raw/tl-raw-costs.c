#include "tl-raw-costs.h"

#include <glib/gi18n.h>

typedef struct {
    double seconds; /* by its clock */
    double running; /* by the samples */
    double waiting;
} Account;

typedef struct {
    TlRawCosts *costs;
    const TlObservedThread *thread;
    guint32 location;
    Account *accounts;
    guint n_accounts;
    Account total;
    double cpu_time;
} Ledger;

TlRawCosts tl_raw_costs_start(TlProfileBuilder *builder) {
    TlRawCosts self = {.builder = builder};

    self.wall = tl_profile_builder_add_metric(builder, TL_METRIC_WALL, N_("Wall time"),
                                              TL_UNIT_SECONDS, TL_ACCURACY_BY_NODE);
    self.cpu = tl_profile_builder_add_metric(builder, TL_METRIC_CPU, N_("CPU time"),
                                             TL_UNIT_SECONDS, TL_ACCURACY_ESTIMATE);
    self.calls = tl_profile_builder_add_metric(builder, TL_METRIC_CALLS, N_("Calls"), "calls",
                                               TL_ACCURACY_EXACT);
    self.idle = tl_profile_builder_add_metric(builder, TL_METRIC_IDLE, N_("Idle time"),
                                              TL_UNIT_SECONDS, TL_ACCURACY_ESTIMATE);
    return self;
}

static void charge(const Ledger *ledger, TlCell cell, guint metric, double cost) {
    tl_profile_builder_add(ledger->costs->builder, ledger->location, cell, metric, cost);
}

static void open_accounts(Ledger *ledger) {
    const TlObservedThread *thread = ledger->thread;
    const TlRawThreadData *data = thread->data;

    ledger->total.seconds = tl_raw_seconds(data->end.time - data->record->start.time);
    ledger->cpu_time = tl_raw_seconds(data->record->cpu_time);
    ledger->accounts[0].seconds = ledger->total.seconds;
    for (guint n = 0; n < data->nodes->len; n++)
        ledger->accounts[n].seconds =
            tl_raw_process_node_seconds(thread->process, data, g_ptr_array_index(data->nodes, n));

    for (guint i = 0; i < thread->observations->len; i++) {
        const TlObservation *seen = &g_array_index(thread->observations, TlObservation, i);
        Account *account = &ledger->accounts[seen->account];
        const double seconds = tl_raw_seconds(seen->duration);
        const gboolean is_wait = tl_observation_is_wait(seen);

        *(is_wait ? &account->waiting : &account->running) += seconds;
        *(is_wait ? &ledger->total.waiting : &ledger->total.running) += seconds;
    }
}

static void charge_observations(const Ledger *ledger) {
    const Account *total = &ledger->total;
    const GArray *observations = ledger->thread->observations;
    /* Waits cannot exceed the time off the CPU. The rest of that time the thread was ready but
     * had no CPU, which stretches its work. */
    const double waited =
        CLAMP(total->seconds - ledger->cpu_time, total->waiting * 1e-6, total->waiting);
    const double worked = MAX(total->seconds - waited, total->running * 1e-6);
    const double wait_scale = total->waiting > 0 ? waited / total->waiting : 0;
    const double work_scale = total->running > 0 ? worked / total->running : 0;

    for (guint i = 0; i < observations->len; i++) {
        const TlObservation *seen = &g_array_index(observations, TlObservation, i);
        const Account *account = &ledger->accounts[seen->account];
        const double seconds = tl_raw_seconds(seen->duration);
        const double weight = seconds * (tl_observation_is_wait(seen) ? wait_scale : work_scale);
        const double wall = account->seconds * weight /
                            (account->running * work_scale + account->waiting * wait_scale);

        if (seen->seen == TL_SEEN_RECORDING) {
            ledger->costs->overhead += wall;
            continue;
        }
        charge(ledger, seen->cell, ledger->costs->wall, wall * (1 - seen->idle_share));
        charge(ledger, seen->cell, ledger->costs->idle, wall * seen->idle_share);
        if (seen->seen == TL_SEEN_WORKING)
            charge(ledger, seen->cell, ledger->costs->cpu,
                   ledger->cpu_time * seconds / total->running);
    }
}

static void charge_nodes(const Ledger *ledger) {
    const TlObservedThread *thread = ledger->thread;
    double not_waiting = 0;

    for (guint n = 1; n < ledger->n_accounts; n++)
        if (ledger->accounts[n].waiting == 0)
            not_waiting += ledger->accounts[n].seconds;

    for (guint n = 1; n < ledger->n_accounts; n++) {
        const TlRawNode *node = g_ptr_array_index(thread->data->nodes, n);
        const Account *account = &ledger->accounts[n];
        const TlCell cell = {thread->nodes[n], TL_NO_ID};

        charge(ledger, cell, ledger->costs->calls, (double)node->calls);
        if (account->running + account->waiting > 0 || account->seconds == 0)
            continue;
        charge(ledger, cell, ledger->costs->wall, account->seconds);
        /* A thread too short for any sample has only its clocks to go by. */
        if (ledger->total.running == 0)
            charge(ledger, cell, ledger->costs->cpu,
                   account->seconds * MIN(ledger->cpu_time / not_waiting, 1));
    }
}

void tl_raw_costs_add_thread(TlRawCosts *self, const TlObservedThread *thread, guint32 location) {
    const guint n_accounts = MAX(thread->data->nodes->len, 1);
    g_autofree Account *accounts = g_new0(Account, n_accounts);
    Ledger ledger = {self, thread, location, accounts, n_accounts};

    open_accounts(&ledger);
    charge_observations(&ledger);
    charge_nodes(&ledger);
}
