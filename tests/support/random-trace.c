#include "random-trace.h"

#include "tl-paje-reader.h"

#include <math.h>

#define PLACE "%Time date\n%Type string\n%Container string\n"
#define TYPE "%Name string\n%Type string\n"
#define END "%EndEventDef\n"

const char random_trace_header[] =
    "%EventDef PajeDefineContainerType 0\n" TYPE END "%EventDef PajeDefineStateType 1\n" TYPE END
    "%EventDef PajeDefineEventType 2\n" TYPE END "%EventDef PajeDefineVariableType 3\n" TYPE END
    "%EventDef PajeDefineLinkType 4\n" TYPE
    "%StartContainerType string\n%EndContainerType string\n" END
    "%EventDef PajeCreateContainer 5\n" PLACE "%Name string\n" END
    "%EventDef PajePushState 6\n" PLACE "%Value string\n" END "%EventDef PajePopState 7\n" PLACE END
    "%EventDef PajeSetState 8\n" PLACE "%Value string\n" END "%EventDef PajeNewEvent 9\n" PLACE
    "%Value string\n" END "%EventDef PajeSetVariable 10\n" PLACE "%Value double\n" END
    "%EventDef PajeStartLink 11\n" PLACE "%Value string\n%StartContainer string\n%Key string\n" END
    "%EventDef PajeEndLink 12\n" PLACE "%Value string\n%EndContainer string\n%Key string\n" END
    "0 T 0\n1 S T\n2 E T\n3 V T\n4 L 0 T T\n";

typedef struct {
    RandomTrace *trace;
    GRand *random;
    RandomShape shape;
    double now;
    gint *tops; /* by container: the open state, or -1 */
    gint *steps;
} Maker;

static guint draw(const Maker *maker, guint limit) {
    return g_rand_int_range(maker->random, 0, (gint32)limit);
}

static RandomThing *get_thing(const Maker *maker, gint index) {
    return &g_array_index(maker->trace->things, RandomThing, index);
}

static gint add_thing(Maker *maker, TlKind kind, guint container, guint value) {
    const RandomThing thing = {kind, container, 0, value, maker->now, maker->now, .parent = -1};

    g_array_append_val(maker->trace->things, thing);
    return (gint)maker->trace->things->len - 1;
}

static void close_top(Maker *maker, guint container) {
    RandomThing *state = get_thing(maker, maker->tops[container]);

    state->end = maker->now;
    state->self += state->end - state->start;
    if (state->parent >= 0)
        get_thing(maker, state->parent)->self -= state->end - state->start;
    maker->tops[container] = state->parent;
}

static void change_state(Maker *maker, guint c, guint value) {
    const gboolean sets = draw(maker, 50) == 0;
    const gint top = maker->tops[c];
    const guint depth = top >= 0 && !sets ? get_thing(maker, top)->depth + 1 : 0;

    if (depth == maker->shape.depth || (depth > 0 && draw(maker, 100) < 45)) {
        g_string_append_printf(maker->trace->text, "7 %.17g S c%u\n", maker->now, c);
        close_top(maker, c);
        return;
    }
    while (sets && maker->tops[c] >= 0)
        close_top(maker, c);
    g_string_append_printf(maker->trace->text, "%d %.17g S c%u v%u\n", sets ? 8 : 6, maker->now, c,
                           value);

    const gint state = add_thing(maker, TL_KIND_STATE, c, value);
    get_thing(maker, state)->depth = depth;
    get_thing(maker, state)->parent = maker->tops[c];
    maker->tops[c] = state;
}

static void change_variable(Maker *maker, guint c) {
    const double number = g_rand_double_range(maker->random, -1e10, 1e10);

    if (maker->steps[c] >= 0)
        get_thing(maker, maker->steps[c])->end = maker->now;
    if (maker->steps[c] < 0 || get_thing(maker, maker->steps[c])->start < maker->now)
        maker->steps[c] = add_thing(maker, TL_KIND_VARIABLE, c, 0);
    get_thing(maker, maker->steps[c])->number = number;
    g_string_append_printf(maker->trace->text, "10 %.17g V c%u %.17g\n", maker->now, c, number);
}

static void add_link(Maker *maker, guint c, guint value) {
    const gint index = add_thing(maker, TL_KIND_LINK, c, value);
    RandomThing *link = get_thing(maker, index);

    link->start = maker->now * (1 - pow(g_rand_double(maker->random), 40));
    link->to_container = draw(maker, maker->shape.n_containers);
    g_string_append_printf(maker->trace->text,
                           "12 %.17g L 0 v%u c%u k%d\n11 %.17g L 0 v%u c%u k%d\n", link->end, value,
                           link->to_container, index, link->start, value, c, index);
}

static void add_event(Maker *maker) {
    const guint c = draw(maker, maker->shape.n_containers);
    const guint value = draw(maker, 1 + draw(maker, maker->shape.n_values));
    const guint choice = draw(maker, 20);

    if (choice == 0) {
        add_thing(maker, TL_KIND_EVENT, c, value);
        g_string_append_printf(maker->trace->text, "9 %.17g E c%u v%u\n", maker->now, c, value);
    } else if (choice <= 2) {
        change_variable(maker, c);
    } else if (choice == 3) {
        add_link(maker, c, value);
    } else {
        change_state(maker, c, value);
    }
}

void random_trace_init(RandomTrace *self, GRand *random, RandomShape shape) {
    g_autofree gint *open = g_new(gint, 2 * shape.n_containers);
    Maker maker = {self, random, shape, 0, open, open + shape.n_containers};
    double pace = 1;

    *self = (RandomTrace){g_string_new(random_trace_header),
                          g_array_new(FALSE, FALSE, sizeof(RandomThing))};
    for (guint c = 0; c < shape.n_containers; c++) {
        maker.tops[c] = maker.steps[c] = -1;
        g_string_append_printf(self->text, "5 0 T 0 c%u\n", c);
    }
    /* Bursts and lulls at every scale, and much at one instant. */
    for (guint i = 0; i < shape.n_events; i++) {
        if (draw(&maker, 400) == 0)
            pace = draw(&maker, 8) == 0 ? 0 : pow(10, -(double)draw(&maker, 5));
        maker.now += draw(&maker, 5) == 0 ? 0 : pace * g_rand_double(random);
        add_event(&maker);
    }
    for (guint c = 0; c < shape.n_containers; c++) {
        while (maker.tops[c] >= 0)
            close_top(&maker, c);
        if (maker.steps[c] >= 0)
            get_thing(&maker, maker.steps[c])->end = maker.now;
    }
    self->end = maker.now;
    self->run = random_trace_read(self->text->str, self->text->len);
    g_assert_nonnull(self->run);
    g_assert_null(tl_run_get_problems(self->run)[0]);
}

void random_trace_clear(RandomTrace *self) {
    g_clear_object(&self->run);
    g_clear_pointer(&self->things, g_array_unref);
    if (self->text != NULL)
        g_string_free(g_steal_pointer(&self->text), TRUE);
}

TlRun *random_trace_read(const char *text, gsize length) {
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, length);
    g_autoptr(TlInput) input = tl_input_new_for_bytes(bytes, "text");

    return tl_trace_import(&tl_paje_format, NULL, input, &(TlReading){0}, NULL);
}

guint random_trace_number_of(const TlTrace *trace, TlText name) {
    return g_ascii_strtoull(tl_trace_get_text(trace, name) + 1, NULL, 10);
}
