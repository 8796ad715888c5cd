#include "scratch.h"
#include "tl-process.h"

#include <glib/gstdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>

typedef struct {
    GString *text;
    GCancellable *cancellable; /* cancelled at the first line, if not NULL */
} Listener;

static void on_output(const char *bytes, gsize length, gpointer user_data) {
    const Listener *listener = user_data;

    g_string_append_len(listener->text, bytes, (gssize)length);
    if (listener->cancellable != NULL && strchr(listener->text->str, '\n') != NULL)
        g_cancellable_cancel(listener->cancellable);
}

static char *run_script(const char *script, GCancellable *cancellable, TlExit *exit) {
    g_autoptr(TlCommand) command =
        tl_command_new((const char *[]){"sh", "-c", script, NULL}, "/usr");
    Listener listener = {g_string_new(NULL), cancellable};
    const TlStreams streams = {TL_STREAMS_CALLBACK, on_output, &listener};

    tl_command_setenv(command, "GREETING", "a=b c");
    g_assert_true(tl_process_run(command, &streams, cancellable, exit, NULL));
    return g_string_free(listener.text, FALSE);
}

static void test_output_and_status(void) {
    TlExit exit;
    g_autofree char *text = run_script("echo \"$GREETING\"; pwd >&2; exit 3", NULL, &exit);

    g_assert_cmpstr(text, ==, "a=b c\n/usr\n");
    g_assert_cmpint(exit.code, ==, 3);
    g_assert_cmpint(exit.signal, ==, 0);
}

static void test_long_output_is_whole(void) {
    TlExit exit;
    g_autofree char *text = run_script("yes | head -c 3000000", NULL, &exit);
    g_assert_cmpuint(strlen(text), ==, 3000000);
}

static void test_signal(void) {
    TlExit exit;
    g_autofree char *text = run_script("kill -USR1 $$", NULL, &exit);

    g_assert_cmpint(exit.signal, ==, SIGUSR1);
    g_assert_cmpint(exit.code, ==, 128 + SIGUSR1);
}

/* The script prints the id of a descendant that would run for ever. */
static void assert_cancelling_ends(const char *script, int parent_signal) {
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    TlExit exit;
    int status;

    /* Orphans become our children, so that we can learn how they ended. */
    g_assert_cmpint(prctl(PR_SET_CHILD_SUBREAPER, 1), ==, 0);
    g_autofree char *text = run_script(script, cancellable, &exit);
    const pid_t descendant = (pid_t)g_ascii_strtoll(text, NULL, 10);

    g_assert_cmpint(exit.signal, ==, parent_signal);
    g_assert_cmpint(waitpid(descendant, &status, 0), ==, descendant);
    g_assert_cmpint(WTERMSIG(status), ==, SIGKILL);
}

static void test_cancel_tree(void) {
    assert_cancelling_ends("sh -c 'trap \"\" TERM; echo $$; exec sleep 600' & exec sleep 600",
                           SIGTERM);
}

static void test_cancel_stubborn(void) {
    assert_cancelling_ends("trap '' TERM; sleep 600 & echo $!; exec sleep 600", SIGKILL);
}

static void assert_cannot_start(const char *program, const char *folder, const char *words) {
    g_autoptr(TlCommand) command = tl_command_new((const char *[]){program, NULL}, folder);
    g_autoptr(GError) error = NULL;

    g_assert_null(tl_process_capture(command, NULL, &error));
    g_assert_nonnull(strstr(error->message, words));
}

static void test_cannot_start(void) {
    g_autofree char *path = scratch_dup_path("tool");
    scratch_write("tool", "#!/bin/sh\n");

    assert_cannot_start("no-such-program", NULL, "Install it");
    assert_cannot_start("./no-such-program", NULL, "does not exist");
    assert_cannot_start("true", "/no/such/folder", "working folder");
    assert_cannot_start(path, NULL, "not executable");
    g_chmod(path, 0755);
    assert_cannot_start("tool", scratch_get_folder(), "Put ./ before");
}

static void test_join_survives_a_shell(void) {
    const char *const words[] = {"a b", "", "it's", "$HOME", "#", "é\\", "-DX=1", NULL};
    g_autofree char *line = tl_command_join(words);
    g_auto(GStrv) parsed = NULL;

    g_assert_true(g_shell_parse_argv(line, NULL, &parsed, NULL));
    g_assert_cmpstrv(parsed, words);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/process/output-and-status", test_output_and_status);
    g_test_add_func("/process/long-output", test_long_output_is_whole);
    g_test_add_func("/process/signal", test_signal);
    g_test_add_func("/process/cancel-tree", test_cancel_tree);
    g_test_add_func("/process/cancel-stubborn", test_cancel_stubborn);
    g_test_add_func("/process/cannot-start", test_cannot_start);
    g_test_add_func("/process/join", test_join_survives_a_shell);
    return scratch_run_tests();
}
