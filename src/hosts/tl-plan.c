#include "tl-plan.h"

struct TlPlan {
    GArray *steps;
};

static void clear_step(gpointer data) {
    const TlStep *step = data;
    tl_command_free(step->command);
}

TlPlan *tl_plan_new(void) {
    TlPlan *self = g_new(TlPlan, 1);
    self->steps = g_array_new(FALSE, FALSE, sizeof(TlStep));
    g_array_set_clear_func(self->steps, clear_step);
    return self;
}

void tl_plan_free(TlPlan *self) {
    g_array_unref(self->steps);
    g_free(self);
}

void tl_plan_add(TlPlan *self, TlStepKind kind, TlCommand *command) {
    const TlStep step = {kind, command};
    g_array_append_val(self->steps, step);
}

guint tl_plan_get_n_steps(const TlPlan *self) {
    return self->steps->len;
}

const TlStep *tl_plan_get_step(const TlPlan *self, guint index) {
    return &g_array_index(self->steps, TlStep, index);
}
