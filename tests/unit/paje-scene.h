/* A writer with one type of each kind and a few containers, writing to memory. */
#pragma once

#include <glib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "tautline-paje.h"

#define NO_FIELDS NULL, 0
#define assert_ok(call)                                                                            \
    G_STMT_START {                                                                                 \
        if ((call) != TLPAJE_OK)                                                                   \
            g_error("%s: %s", G_STRLOC, tlpaje_error_message());                                   \
    }                                                                                              \
    G_STMT_END

static inline void check_failure(const char *place, gboolean is_refused, TlpajeStatus status,
                                 const char *words) {
    if (!is_refused || tlpaje_error() != status || strstr(tlpaje_error_message(), words) == NULL)
        g_error("%s: refused %d, error %d: %s", place, is_refused, tlpaje_error(),
                tlpaje_error_message());
}

#define assert_refused(call, error, words)                                                         \
    check_failure(G_STRLOC, (call) == TLPAJE_ERROR_##error, TLPAJE_ERROR_##error, words)
#define assert_no_handle(call, error, words)                                                       \
    check_failure(G_STRLOC, (call) == NULL, TLPAJE_ERROR_##error, words)

typedef struct {
    int fd;
    off_t seen;
    char *text;
    TlpajeWriter *writer;
    TlpajeType *process_type, *thread_type, *state, *event, *variable, *link;
    TlpajeValue *run, *mark, *message;
    TlpajeContainer *root, *process, *a, *b;
} Scene;

/* What was written since the last look. */
static inline const char *scene_news(Scene *scene) {
    if (scene->writer != NULL)
        assert_ok(tlpaje_flush(scene->writer));
    const size_t length = (size_t)(lseek(scene->fd, 0, SEEK_END) - scene->seen);
    g_free(scene->text);
    scene->text = g_malloc0(length + 1);
    g_assert_cmpint(pread(scene->fd, scene->text, length, scene->seen), ==, length);
    scene->seen += (off_t)length;
    return scene->text;
}

static inline TlpajeStatus scene_close(Scene *scene) {
    return tlpaje_close(g_steal_pointer(&scene->writer));
}

static inline void scene_set_up(Scene *s, gconstpointer data) {
    s->fd = memfd_create("trace", 0);
    s->writer = tlpaje_open_fd(s->fd);
    s->process_type = tlpaje_define_container_type(tlpaje_root_type(s->writer), "Process");
    s->thread_type = tlpaje_define_container_type(s->process_type, "Thread");
    s->state = tlpaje_define_state_type(s->thread_type, "State");
    s->event = tlpaje_define_event_type(s->thread_type, "Event", NULL);
    s->variable = tlpaje_define_variable_type(s->thread_type, "Variable", NULL);
    s->link = tlpaje_define_link_type(s->process_type, "Link", s->thread_type, s->thread_type);
    s->run = tlpaje_define_value(s->state, "run", NULL);
    s->mark = tlpaje_define_value(s->event, "mark", NULL);
    s->message = tlpaje_define_value(s->link, "message", NULL);
    s->root = tlpaje_root(s->writer);
    s->process = tlpaje_create_container(s->root, 0, s->process_type, "process", NO_FIELDS);
    s->a = tlpaje_create_container(s->process, 0, s->thread_type, "a", NO_FIELDS);
    s->b = tlpaje_create_container(s->process, 0, s->thread_type, "b", NO_FIELDS);
    g_assert_true(g_str_has_suffix(scene_news(s), "\n9 0 ^2 ^1 ^3 b\n"));
}

static inline void scene_tear_down(Scene *scene, gconstpointer data) {
    if (scene->writer != NULL)
        assert_ok(scene_close(scene));
    g_assert_no_errno(close(scene->fd));
    g_free(scene->text);
}

#define add_scene_test(path, test)                                                                 \
    g_test_add(path, Scene, NULL, scene_set_up, test, scene_tear_down)
