#include "tl-build-log.h"
#include "tl-diagnostics.h"

static char *dup_summary(const char *output) {
    g_autoptr(TlPathMap) map = tl_path_map_new();
    tl_path_map_add(map, "/copy", "/");
    g_autoptr(GPtrArray) found = tl_diagnostics_parse(output, "/copy/my p", map);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < found->len; i++) {
        const TlDiagnostic *d = found->pdata[i];
        g_string_append_printf(text, "%s|%u|%u|%s|%s;", d->file != NULL ? d->file : "-", d->line,
                               d->column, tl_severity_get_id(d->severity), d->message);
    }
    return g_string_free(text, FALSE);
}

static void test_forms(void) {
    static const char *const cases[][2] = {
        {"a.c: In function ‘f’:\na.c:3:5: error: ‘x’ undeclared\n    3 |  x: error: no\n",
         "/my p/a.c|3|5|error|‘x’ undeclared;"},
        {"\033[01m\033[Ksrc/../é b.h:1:10:\033[m\033[K fatal error: x.h: No such file\r\n",
         "/my p/é b.h|1|10|error|x.h: No such file;"},
        {"/usr/a.h:2:1: warning: w [-Wx]\n/usr/a.h:2:1: warning: w [-Wx]\n/usr/a.h:1: note: n",
         "/usr/a.h|2|1|warning|w [-Wx];/usr/a.h|1|0|note|n;"},
        {"m.f90:4:7:\n\n    4 |   x = y\n      |       1\nError: Symbol ‘y’ at (1) has no type\n",
         "/my p/m.f90|4|7|error|Symbol ‘y’ at (1) has no type;"},
        {"/usr/bin/ld: a.o: in function `main':\n/my p/a.c:2: undefined reference to `g'\n"
         "collect2: error: ld returned 1 exit status\nmake: *** [Makefile:2: a] Error 1\n",
         "/my p/a.c|2|0|error|undefined reference to `g';-|0|0|error|ld returned 1 exit status;"},
        {"a.c:(.text+0x5): undefined reference to `g'\n/usr/bin/ld: cannot find -lz: No such "
         "file\n",
         "-|0|0|error|undefined reference to `g';-|0|0|error|cannot find -lz: No such file;"},
        {"Makefile:4: *** missing separator.  Stop.\nmake: *** Waiting for unfinished jobs....\n",
         "/my p/Makefile|4|0|error|missing separator.;"},
        {"CMake Error at CMakeLists.txt:3 (foo):\n  Unknown CMake command \"foo\".\n",
         "/my p/CMakeLists.txt|3|0|error|Unknown CMake command \"foo\".;"},
        {"meson.build:2:0: ERROR: Unknown function \"foo\".\n",
         "/my p/meson.build|2|0|error|Unknown function \"foo\".;"},
        {"gcc -Werror -c error.c\n[1/2] Building error: none\n", ""},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *summary = dup_summary(cases[i][0]);
        g_assert_cmpstr(summary, ==, cases[i][1]);
    }
}

static void append(const char *bytes, gsize length, gpointer text) {
    g_string_append_len(text, bytes, (gssize)length);
}

static void test_log_shows_the_users_paths(void) {
    static const char output[] = "/b (1)/copy/p/a.c:1\n../copy/p/b.c x/../copy/c /b (1)/copy2/d";
    g_autoptr(GString) shown = g_string_new(NULL);
    const TlStreams listener = {TL_STREAMS_CALLBACK, append, shown};
    g_autoptr(TlBuildLog) log = tl_build_log_new(&listener, "/b (1)/copy");
    const TlStreams streams = tl_build_log_begin(log);

    for (const char *byte = output; *byte != '\0'; byte++)
        streams.output(byte, 1, streams.user_data);

    g_autofree char *kept = tl_build_log_finish(log);
    g_assert_cmpstr(kept, ==, "/p/a.c:1\n/p/b.c x/../copy/c /b (1)/copy2/d\n");
    g_assert_cmpstr(shown->str, ==, kept);
}

static void test_any_output(void) {
    static const char *const pieces[] = {"a.c",
                                         ":",
                                         "1",
                                         "99999999999999999999",
                                         " error: ",
                                         "\n",
                                         "Error: ",
                                         "\xFF",
                                         "é",
                                         "\033[",
                                         " ",
                                         "make[1]: Entering directory '",
                                         "make: Leaving directory '",
                                         "'",
                                         "CMake Error",
                                         "ld: ",
                                         "undefined reference",
                                         "make: *** ",
                                         "cannot find -l",
                                         ": No such file",
                                         "\r"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int round = 0; round < 200; round++) {
        g_autoptr(GString) output = g_string_new(NULL);
        for (int n = 0; n < 1000; n++)
            g_string_append(output, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);

        g_autofree char *text = g_utf8_make_valid(output->str, -1);
        g_autoptr(GPtrArray) found = tl_diagnostics_parse(text, "/p", NULL);
        g_auto(GStrv) missing = tl_build_log_list_missing(text);
        g_autoptr(GError) error = NULL;
        tl_build_log_explain(text, found, "make", (TlExit){2}, &error);

        g_assert_true(g_utf8_validate(error->message, -1, NULL));
        for (guint i = 0; i < found->len; i++) {
            const TlDiagnostic *diagnostic = found->pdata[i];
            g_assert_true(diagnostic->file == NULL || g_path_is_absolute(diagnostic->file));
            g_assert_true(g_utf8_validate(diagnostic->message, -1, NULL));
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/diagnostics/forms", test_forms);
    g_test_add_func("/diagnostics/log-paths", test_log_shows_the_users_paths);
    g_test_add_func("/diagnostics/any-output", test_any_output);
    return g_test_run();
}
