/* What Build and Run execute: commands, in order. */
#pragma once

#include "tl-command.h"

typedef enum {
    TL_STEP_COMPILE,
    TL_STEP_EXECUTE,
} TlStepKind;

typedef struct {
    TlStepKind kind;
    TlCommand *command;
} TlStep;

typedef struct TlPlan TlPlan;

TlPlan *tl_plan_new(void);
void tl_plan_free(TlPlan *self);

/* Takes `command`. */
void tl_plan_add(TlPlan *self, TlStepKind kind, TlCommand *command);
guint tl_plan_get_n_steps(const TlPlan *self);
const TlStep *tl_plan_get_step(const TlPlan *self, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlPlan, tl_plan_free)
