/* The terminal during a job: signals, and the questions of ssh. */
#pragma once

#include "tl-prompter.h"

/* Build tools and hosts run in sessions of their own, so Ctrl+C reaches them only as a
 * cancellation. */
typedef struct {
    GCancellable *cancellable;
    GCancellable *hung_up; /* cancelled first if the terminal is gone */
    GMainContext *context;
    GThread *thread;
    int is_over;
} TlInterrupts;

void tl_interrupts_watch(TlInterrupts *self);
/* Signals act as usual again. */
void tl_interrupts_stop(TlInterrupts *self);
void tl_interrupts_clear(TlInterrupts *self);

/* It asks at the terminal if there is one. Otherwise ssh uses the user's own SSH_ASKPASS. */
TlDialogue tl_cli_get_dialogue(gpointer user_data);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TlInterrupts, tl_interrupts_clear)
