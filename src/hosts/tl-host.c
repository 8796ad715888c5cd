#include "tl-host.h"

const TlHost *tl_host_get_local(void) {
    static const TlHost local = {"local", tl_process_run};
    return &local;
}

gboolean tl_host_run_plan(const TlHost *self, const TlPlan *plan, const TlPlanObserver *observer,
                          GCancellable *cancellable, TlExit *exit, GError **error) {
    *exit = (TlExit){0};
    for (guint i = 0; i < tl_plan_get_n_steps(plan) && exit->code == 0; i++) {
        const TlStep *step = tl_plan_get_step(plan, i);
        const TlStreams *streams =
            step->kind == TL_STEP_COMPILE ? &observer->compile : &observer->execute;

        if (observer->step_started != NULL)
            observer->step_started(step, observer->user_data);
        if (!self->run(step->command, streams, cancellable, exit, error))
            return FALSE;
    }
    return TRUE;
}
