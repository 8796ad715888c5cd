#include "tl-bus.h"

/* A step of the history keeps its run and its sums in memory, so both are bounded. */
enum {
    MOST_STEPS = 200,
    MOST_SUMS = 12
};

struct _TlBus {
    GObject parent_instance;

    TlSelection *current;
    GQueue back; /* the nearest step is the head of each */
    GQueue forward;
};

static guint changed_signal;
static guint repeated_signal;
static guint recoloured_signal;

G_DEFINE_FINAL_TYPE(TlBus, tl_bus, G_TYPE_OBJECT)

static void clear_steps(GQueue *steps) {
    g_queue_clear_full(steps, (GDestroyNotify)tl_selection_unref);
}

static void tl_bus_finalize(GObject *object) {
    TlBus *self = TL_BUS(object);

    tl_selection_unref(self->current);
    clear_steps(&self->back);
    clear_steps(&self->forward);
    G_OBJECT_CLASS(tl_bus_parent_class)->finalize(object);
}

static void tl_bus_class_init(TlBusClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = tl_bus_finalize;
    changed_signal = g_signal_new("changed", TL_TYPE_BUS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_UINT);
    repeated_signal = g_signal_new("repeated", TL_TYPE_BUS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 0);
    recoloured_signal = g_signal_new("recoloured", TL_TYPE_BUS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                     NULL, G_TYPE_NONE, 0);
}

static void tl_bus_init(TlBus *self) {
    self->current = tl_selection_new();
}

TlBus *tl_bus_new(void) {
    return g_object_new(TL_TYPE_BUS, NULL);
}

TlSelection *tl_bus_get_selection(TlBus *self) {
    return self->current;
}

static void trim_history(TlBus *self) {
    const TlCosts *costs = self->current->costs;
    guint n_sums = 1;
    guint kept = 0;

    for (const GList *link = self->back.head; link != NULL && kept < MOST_STEPS;
         link = link->next, kept++) {
        const TlSelection *step = link->data;
        if (step->costs != costs && ++n_sums > MOST_SUMS)
            break;
        costs = step->costs;
    }
    while (self->back.length > kept)
        tl_selection_unref(g_queue_pop_tail(&self->back));
}

static void move_to(TlBus *self, TlSelection *next, GQueue *left_behind) {
    g_autoptr(TlSelection) previous = self->current;

    self->current = next;
    if (left_behind != NULL && (previous->run != NULL || previous->file != NULL))
        g_queue_push_head(left_behind, tl_selection_ref(previous));
    trim_history(self);
    g_signal_emit(self, changed_signal, 0, tl_selection_diff(previous, next));
}

void tl_bus_publish(TlBus *self, TlSelection *selection) {
    if (tl_selection_diff(self->current, selection) == 0) {
        tl_selection_unref(selection);
        g_signal_emit(self, repeated_signal, 0);
        return;
    }
    clear_steps(&self->forward);
    move_to(self, selection, &self->back);
}

void tl_bus_amend(TlBus *self, TlSelection *selection) {
    move_to(self, selection, NULL);
}

static void set_code_of_steps(GQueue *steps, TlCode *code) {
    for (GList *link = steps->head; link != NULL; link = link->next) {
        TlSelection *step = link->data;
        if (step->run == tl_code_get_run(code)) {
            link->data = tl_selection_with_code(step, code);
            tl_selection_unref(step);
        }
    }
}

void tl_bus_set_code(TlBus *self, TlCode *code) {
    set_code_of_steps(&self->back, code);
    set_code_of_steps(&self->forward, code);
    if (self->current->run == tl_code_get_run(code))
        move_to(self, tl_selection_with_code(self->current, code), NULL);
}

void tl_bus_recolour(TlBus *self) {
    g_signal_emit(self, recoloured_signal, 0);
}

gboolean tl_bus_can_go_back(TlBus *self) {
    return self->back.length > 0;
}

gboolean tl_bus_can_go_forward(TlBus *self) {
    return self->forward.length > 0;
}

void tl_bus_go_back(TlBus *self) {
    if (tl_bus_can_go_back(self))
        move_to(self, g_queue_pop_head(&self->back), &self->forward);
}

void tl_bus_go_forward(TlBus *self) {
    if (tl_bus_can_go_forward(self))
        move_to(self, g_queue_pop_head(&self->forward), &self->back);
}

static gboolean is_of_run(const TlSelection *selection, const char *run_path) {
    return selection->run != NULL && g_strcmp0(tl_run_get_path(selection->run), run_path) == 0;
}

static void drop_steps_of_run(GQueue *steps, const char *run_path) {
    for (guint left = steps->length; left > 0; left--) {
        g_autoptr(TlSelection) step = g_queue_pop_head(steps);
        if (!is_of_run(step, run_path))
            g_queue_push_tail(steps, g_steal_pointer(&step));
    }
}

void tl_bus_forget_run(TlBus *self, const char *run_path) {
    drop_steps_of_run(&self->back, run_path);
    drop_steps_of_run(&self->forward, run_path);
    move_to(self,
            is_of_run(self->current, run_path) ? tl_selection_with_run(self->current, NULL)
                                               : tl_selection_ref(self->current),
            NULL);
}
