#include <fcntl.h>

#include "paje-scene.h"

enum {
    N_THREADS = 20, /* more than there are lanes */
    N_LIVES = 3,
    N_STATES = 600
};

static void live(Scene *s, const char *field_name) {
    TlpajeContainer *own = tlpaje_create_container(s->process, 0, s->thread_type, "t", NO_FIELDS);
    char key[TLPAJE_KEY_SIZE];

    for (int time = 0; time < N_STATES; time++) {
        const TlpajeValue *value =
            time % 100 == 0 ? tlpaje_define_value(s->state, "new", NULL) : s->run;
        const TlpajeField field = tlpaje_int(time < N_STATES / 2 ? "Size" : field_name, time);
        assert_ok(tlpaje_push_state(own, time, value, &field, 1));
        assert_ok(tlpaje_pop_state(own, time + 0.5, s->state, NO_FIELDS));
        assert_ok(tlpaje_new_event(s->a, 0, s->mark, NO_FIELDS));
    }
    assert_ok(tlpaje_new_key(s->process, s->link, key));
    assert_ok(tlpaje_start_link(s->process, 0, s->message, own, key, NO_FIELDS));
    assert_ok(tlpaje_end_link(s->process, 0, s->message, s->a, key, NO_FIELDS));
    assert_ok(tlpaje_destroy_container(own, N_STATES, NO_FIELDS));
}

static gpointer work(gpointer data) {
    Scene *s = data;
    g_autofree char *field_name = g_strdup_printf("Of%p", (void *)g_thread_self());

    for (int life = 0; life < N_LIVES; life++)
        live(s, field_name);
    assert_ok(tlpaje_flush(s->writer));
    return NULL;
}

static gpointer take_turn(gpointer data) {
    static int time;
    Scene *s = data;

    for (int i = 0; i < N_STATES; i++)
        assert_ok(tlpaje_set_state(s->b, time++, s->run, NO_FIELDS));
    return NULL;
}

typedef struct {
    gboolean is_alive;
    double time;
} Container;

/* Reads as a strict reader would. Aliases count from 1, and ids from 0. */
typedef struct {
    guint64 n_ids, n_values, n_containers, n_events;
    Container containers[4 + N_THREADS * N_LIVES];
} Reader;

static guint64 number_of(const char *alias) {
    return g_ascii_strtoull(alias + (alias[0] == '^'), NULL, 10);
}

static void read_line(Reader *reader, char **words) {
    const guint64 id = number_of(words[0]);

    g_assert_cmpuint(id, <, reader->n_ids);
    if (id == 16) {
        g_assert_cmpuint(number_of(words[1]), ==, ++reader->n_values);
        return;
    }
    Container *container = &reader->containers[number_of(words[3])];
    const double time = g_ascii_strtod(words[1], NULL);
    g_assert_true(container->is_alive);
    g_assert_cmpfloat(time, >=, container->time);
    container->time = time;
    if (id == 9)
        reader->containers[++reader->n_containers].is_alive = TRUE;
    else if (id == 10)
        container->is_alive = FALSE;
    else
        reader->n_events++;
    if (id == 7)
        g_assert_cmpuint(number_of(words[5]), <=, reader->n_containers);
    if (id >= 17)
        g_assert_cmpuint(number_of(words[4]), <=, reader->n_values);
}

static guint64 close_and_count_events(Scene *s) {
    Reader reader = {17, 1, 3, 0, {{TRUE}, {TRUE}, {TRUE}, {TRUE}}};

    assert_ok(scene_close(s));
    scene_news(s);
    /* Splitting it all at once takes quadratic time under ASan. */
    const char *end = s->text + strlen(s->text);
    for (char *line = s->text, *newline; line < end; line = newline + 1) {
        newline = memchr(line, '\n', (size_t)(end - line));
        *newline = '\0';
        g_auto(GStrv) words = g_strsplit(line, " ", -1);
        if (line[0] != '%')
            read_line(&reader, words);
        reader.n_ids += strcmp(line, "%EndEventDef") == 0;
    }
    g_assert_false(reader.containers[0].is_alive);
    return reader.n_events;
}

static void test_at_once(Scene *s, gconstpointer data) {
    GThread *threads[N_THREADS];

    for (int i = 1; i < N_THREADS; i++)
        threads[i] = g_thread_new(NULL, work, s);
    work(s);
    for (int i = 1; i < N_THREADS; i++)
        g_thread_join(threads[i]);
    g_assert_cmpuint(close_and_count_events(s), ==, N_THREADS * N_LIVES * (3 * N_STATES + 2));
}

static void test_in_turn(Scene *s, gconstpointer data) {
    for (int i = 0; i < 3; i++) {
        take_turn(s);
        g_thread_join(g_thread_new(NULL, take_turn, s));
    }
    g_assert_cmpuint(close_and_count_events(s), ==, 6 * N_STATES);
}

static gpointer count_marks(gpointer fd) {
    char block[512];
    gsize count = 0;

    for (ssize_t length; (length = read(GPOINTER_TO_INT(fd), block, sizeof block)) > 0;)
        while (length-- > 0)
            count += block[length] == '!';
    return GSIZE_TO_POINTER(count);
}

static void test_pipe_that_does_not_block(void) {
    int ends[2];

    g_assert_no_errno(pipe(ends));
    g_assert_no_errno(fcntl(ends[1], F_SETFL, O_NONBLOCK));
    GThread *reader = g_thread_new(NULL, count_marks, GINT_TO_POINTER(ends[0]));
    TlpajeWriter *writer = tlpaje_open_fd(ends[1]);
    TlpajeType *type = tlpaje_define_state_type(tlpaje_root_type(writer), "State");
    for (int i = 0; i < 30000; i++)
        g_assert_nonnull(tlpaje_define_value(type, "!", NULL));
    assert_ok(tlpaje_close(writer));
    close(ends[1]);
    g_assert_cmpuint(GPOINTER_TO_SIZE(g_thread_join(reader)), ==, 30000);
    close(ends[0]);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add_scene_test("/paje-threads/at-once", test_at_once);
    add_scene_test("/paje-threads/in-turn", test_in_turn);
    g_test_add_func("/paje-threads/pipe-that-does-not-block", test_pipe_that_does_not_block);
    return g_test_run();
}
