/* Prints a seeded Paje trace of threads that make nested calls and send messages.
 *
 * Usage: synthesise-trace THREADS STATES DEPTH FUNCTIONS [CALLEES]
 *
 * Each function calls CALLEES others (3 by default). Time goes in phases: threads take turns to be
 * busy, a few states are far longer than the rest, and a variable and some events follow along. */
#include <glib.h>
#include <stdio.h>

enum {
    THREADS_IN_NODE = 16,
    STATES_PER_LINK = 200,
    STATES_PER_STEP = 500,
    STATES_PER_STALL = 200000
};

typedef struct {
    guint n_threads;
    guint64 n_states;
    guint depth;
    guint n_functions;
    guint n_callees;
} Shape;

typedef struct {
    guint64 time; /* in nanoseconds */
    guint depth;
    guint *stack;
} Thread;

static const char *const definitions[] = {
    "DefineContainerType 0|Alias string|Type string|Name string",
    "DefineStateType 1|Alias string|Type string|Name string",
    "DefineEventType 2|Alias string|Type string|Name string",
    "DefineVariableType 3|Alias string|Type string|Name string|Color color",
    ("DefineLinkType 4|Alias string|Type string|StartContainerType string|"
     "EndContainerType string|Name string"),
    "DefineEntityValue 5|Alias string|Type string|Name string",
    "CreateContainer 6|Time date|Alias string|Type string|Container string|Name string",
    "PushState 7|Time date|Type string|Container string|Value string",
    "PopState 8|Time date|Type string|Container string",
    "NewEvent 9|Time date|Type string|Container string|Value string",
    "SetVariable 10|Time date|Type string|Container string|Value double",
    ("StartLink 11|Time date|Type string|Container string|Value string|StartContainer string|"
     "Key string|Size int"),
    "EndLink 12|Time date|Type string|Container string|Value string|EndContainer string|Key string",
};

static guint64 draw(guint64 limit) {
    static guint64 state = 1;

    state = state * G_GUINT64_CONSTANT(6364136223846793005) + 1442695040888963407;
    return (state >> 33) % limit;
}

static void print_header(const Shape *shape) {
    for (gsize i = 0; i < G_N_ELEMENTS(definitions); i++) {
        g_auto(GStrv) parts = g_strsplit(definitions[i], "|", -1);
        g_autofree char *text = g_strjoinv("\n%   ", parts);
        printf("%%EventDef Paje%s\n%%EndEventDef\n", text);
    }
    puts("0 N 0 Node\n0 T N Thread\n1 F T Function\n2 E T Mark\n3 V N Queue \"0.2 0.5 0.9\"\n"
         "4 L 0 T T Message");
    for (guint f = 0; f < shape->n_functions; f++)
        printf("5 f%u F function_%u\n", f, f);
    for (guint t = 0; t < shape->n_threads; t++) {
        if (t % THREADS_IN_NODE == 0)
            printf("6 0 n%u N 0 node-%u\n", t / THREADS_IN_NODE, t / THREADS_IN_NODE);
        printf("6 0 t%u T n%u \"thread %u\"\n", t, t / THREADS_IN_NODE, t);
    }
}

static void begin_line(int event, guint64 time) {
    printf("%d %lu.%09lu ", event, time / 1000000000, time % 1000000000);
}

static void print_extras(const Shape *shape, guint t, guint64 time, guint64 number) {
    if (number % STATES_PER_LINK == 0) {
        begin_line(11, time);
        printf("L 0 data t%u k%lu %lu\n", t, number, 8UL << draw(12));
        begin_line(12, time + 20000);
        printf("L 0 data t%lu k%lu\n", (t + 1 + 3 * draw(2)) % shape->n_threads, number);
    }
    if (number % STATES_PER_STEP == 0) {
        begin_line(10, time);
        printf("V n%u %lu\n", t / THREADS_IN_NODE, draw(8) + time / 50000000 % 24);
        begin_line(9, time);
        printf("E t%u checkpoint\n", t);
    }
}

/* Returns whether it began a state. */
static gboolean step(const Shape *shape, Thread *thread, guint t, guint64 number) {
    const gboolean pushes = thread->depth == 0 || (thread->depth < shape->depth && draw(100) < 52);

    begin_line(pushes ? 7 : 8, thread->time);
    if (pushes) {
        const guint64 caller = thread->depth > 0 ? thread->stack[thread->depth - 1] : 0;
        const guint64 phase = thread->depth == 0 ? thread->time / 40000000 % 4 : 0;
        const guint function =
            (caller * 7 + phase * 5 + draw(shape->n_callees)) % shape->n_functions;

        printf("F t%u f%u\n", t, function);
        thread->stack[thread->depth++] = function;
        print_extras(shape, t, thread->time, number);
    } else {
        printf("F t%u\n", t);
        thread->depth--;
    }
    thread->time += 200 + draw(4000);
    if (pushes ? draw(STATES_PER_STALL) == 0 : thread->depth == 0 && draw(8 + t % 8) == 0)
        thread->time += pushes ? 500000 : 100000;
    return pushes;
}

int main(int argc, char **argv) {
    guint64 numbers[] = {0, 0, 0, 0, 3};

    for (int i = 1; i < argc && i <= (int)G_N_ELEMENTS(numbers); i++)
        numbers[i - 1] = g_ascii_strtoull(argv[i], NULL, 10);
    if (numbers[0] == 0 || numbers[2] == 0 || numbers[3] == 0 || numbers[4] == 0) {
        fputs("Usage: synthesise-trace THREADS STATES DEPTH FUNCTIONS [CALLEES]\n", stderr);
        return 2;
    }

    const Shape shape = {numbers[0], numbers[1], numbers[2], numbers[3], numbers[4]};
    g_autofree Thread *threads = g_new0(Thread, shape.n_threads);
    g_autofree guint *stacks = g_new0(guint, (gsize)shape.n_threads * shape.depth);
    guint64 count = 0;

    print_header(&shape);
    for (guint64 now = 0; count < shape.n_states; now += 100) {
        for (guint t = 0; t < shape.n_threads && count < shape.n_states; t++) {
            threads[t].stack = stacks + (gsize)t * shape.depth;
            if (threads[t].time > now)
                continue;
            threads[t].time = now;
            count += step(&shape, &threads[t], t, count);
        }
    }
    return ferror(stdout) != 0;
}
