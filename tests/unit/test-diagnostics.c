#include "scratch.h"
#include "tl-build-failure.h"
#include "tl-build-log.h"
#include "tl-diagnostics-reader.h"

static void append(const char *bytes, gsize length, gpointer text) {
    g_string_append_len(text, bytes, (gssize)length);
}

/* `shown` gets the highlighted output, and may be NULL. */
static GPtrArray *parse(const char *output, const char *folder, GString *shown) {
    g_autoptr(GString) unwanted = g_string_new(NULL);
    const TlStreams listener = {TL_STREAMS_CALLBACK, append, shown != NULL ? shown : unwanted};
    const TlBuildWatcher watcher = {.highlights = TRUE};
    g_autoptr(TlBuildLog) log = tl_build_log_new(&listener, &watcher, "/copy");
    const TlStreams streams = tl_build_log_begin(log, folder, folder);

    streams.output(output, strlen(output), streams.user_data);
    g_free(tl_build_log_finish(log));
    return g_ptr_array_ref(tl_build_log_get_diagnostics(log));
}

static void summarise(const GPtrArray *found, GString *text) {
    for (guint i = 0; i < found->len; i++) {
        const TlDiagnostic *d = found->pdata[i];
        g_string_append_printf(text, "%s|%u|%u|%s|%s;", d->file != NULL ? d->file : "-", d->line,
                               d->column, tl_severity_get_id(d->severity), d->message);
        for (guint n = 0; n < d->notes->len; n++) {
            const TlDiagnostic *note = d->notes->pdata[n];
            g_string_append_printf(text, "(%s|%u|%s)", note->file != NULL ? note->file : "-",
                                   note->line, note->message);
        }
    }
}

static char *dup_summary(const char *output) {
    g_autoptr(GPtrArray) found = parse(output, "/copy/my p", NULL);
    GString *text = g_string_new(NULL);

    summarise(found, text);
    return g_string_free(text, FALSE);
}

static void test_forms(void) {
    static const char *const cases[][2] = {
        {"a.c: In function ‘f’:\na.c:3:5: error: ‘x’ undeclared\n    3 |  x: error: no\n",
         "/my p/a.c|3|5|error|‘x’ undeclared;"},
        {"\033[01m\033[Ksrc/../é b.h:1:10:\033[m\033[K fatal error: x.h: No such file\r\n",
         "/my p/é b.h|1|10|error|x.h: No such file;"},
        {"/usr/a.h:2:1: warning: w [-Wx]\n/usr/a.h:1: note: n\n/usr/a.h:2:1: warning: w [-Wx]",
         "/usr/a.h|2|1|warning|w [-Wx];(/usr/a.h|1|n)"},
        {"m.f90:4:7:\n\n    4 |   x = y\n      |       1\nError: Symbol ‘y’ at (1) has no type\n",
         "/my p/m.f90|4|7|error|Symbol ‘y’ at (1) has no type;"},
        {"/usr/bin/ld: a.o: in function `main':\n/my p/a.c:2: undefined reference to `g'\n"
         "collect2: error: ld returned 1 exit status\nmake: *** [Makefile:2: a] Error 1\n",
         "/my p/a.c|2|0|error|undefined reference to `g';(-|0|a.o: in function `main')(-|0|ld "
         "returned 1 exit status)"},
        {"a.c:(.text+0x5): undefined reference to `g'\n/usr/bin/ld: cannot find -lz: No such "
         "file\n",
         "-|0|0|error|undefined reference to `g';-|0|0|error|cannot find -lz: No such file;"},
        {"Makefile:4: *** missing separator.  Stop.\nmake: *** Waiting for unfinished jobs....\n",
         "/my p/Makefile|4|0|error|missing separator.;"},
        {"CMake Error at CMakeLists.txt:3 (foo):\n  Unknown CMake command \"foo\".\n",
         "/my p/CMakeLists.txt|3|0|error|Unknown CMake command \"foo\".;"},
        {"meson.build:2:0: ERROR: Unknown function \"foo\".\n",
         "/my p/meson.build|2|0|error|Unknown function \"foo\".;"},
        {"ld.lld: error: undefined symbol: g\n>>> referenced by l.c:1 (/p/l.c:1)\n>>>   "
         "l.o:(main)\n",
         "/p/l.c|1|0|error|undefined symbol: g;"},
        {"/p/a.c:2:(.text+0x5): undefined reference to `g'\n",
         "/p/a.c|2|0|error|undefined reference to `g';"},
        {"false\nmake: *** [Makefile:2: a] Error 1\nmake: *** [Makefile:9: all] Error 2\n",
         "/my p/Makefile|2|0|error|[Makefile:2: a] Error 1;"},
        {"In file included from my b.h:1,\n                 from a.c:2:\nc.h:3:1: error: e\n",
         "/my p/c.h|3|1|error|e;(/my p/my b.h|1|Included from here)(/my p/a.c|2|Included from "
         "here)"},
        {"In Datei, eingebunden von b.h:1,\n     von a.c:2:\nc.h:3:1: schwerwiegender Fehler: e\n"
         "c.h:4:1: Anmerkung: n\n",
         "/my p/c.h|3|1|error|e;(/my p/b.h|1|In Datei, eingebunden von)(/my p/a.c|2|von)"
         "(/my p/c.h|4|n)"},
        {"a.c:1:2: 警告：w\nm.f90:4:7:\n\n    4 | x\n      | 1\n错误: e\n",
         "/my p/a.c|1|2|warning|w;/my p/m.f90|4|7|error|e;"},
        {"make[1]: Entering directory '/copy/a'\nmake[1]: Entering directory '/copy/b'\n"
         "make[1]: Leaving directory '/copy/a'\nx.c:1:1: error: e\n",
         "/b/x.c|1|1|error|e;"},
        {"CMake Warning (dev) at a.cmake:3 (message):\n  One\n  two.\nCall Stack (most recent call "
         "first):\n  CMakeLists.txt:5 (include)\n",
         "/my p/a.cmake|3|0|warning|One two.;(/my p/CMakeLists.txt|5|Called from include())"},
        {"m.f90:4:7:\n\n    4 | x\n      | ^\nWarning: w\nm.f90:2:1:\n\n    2 | x\n      | "
         "^\nnote: n\n"
         "at:12:\nmore\nand more\ncc: error: e\n",
         "/my p/m.f90|4|7|warning|w;(/my p/m.f90|2|n)-|0|0|error|e;"},
        {"<command-line>: error: e\nconfigure: WARNING: w\n", "-|0|0|error|e;-|0|0|warning|w;"},
        {"/usr/bin/ld: n.o:/copy/p/n.c:1: multiple definition of `x'; m.o:/copy/p/m.c:4: first "
         "defined here\n",
         "/p/n.c|1|0|error|multiple definition of `x';(/p/m.c|4|first defined here)"},
        {"Makefile:3: make.inc: No such file or directory\n"
         "make: *** No rule to make target 'make.inc'.  Stop.\n",
         "/my p/Makefile|3|0|error|No rule to make target 'make.inc'.;"},
        {"make: icc: No such file or directory\nmake: *** [Makefile:2: p] Error 127\n",
         "/my p/Makefile|2|0|error|icc: No such file or directory;"},
        {"/bin/sh: 1: ftn: not found\nmake: *** [Makefile:2: p] Error 127\n",
         "/my p/Makefile|2|0|error|ftn: not found;"},
        {"/bin/sh: 1: git: not found\n", ""},
        {"CMake Error at CMakeLists.txt:3 (foo):\n  No\n    /copy/p/a.c\n",
         "/my p/CMakeLists.txt|3|0|error|No /p/a.c;"},
        {"a.h:5:1: warning: b after\na.h:4:1: warning:   a\na.c:9:1: warning:   when here\n",
         "/my p/a.h|5|1|warning|b after;(/my p/a.h|4|a)(/my p/a.c|9|when here)"},
        {"gcc -Werror -c error.c\n[1/2] Building error: none\n", ""},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *summary = dup_summary(cases[i][0]);
        g_assert_cmpstr(summary, ==, cases[i][1]);
    }
}

static void test_columns_count_bytes(void) {
    /* gcc 12, gcc 10, gcc 8, clang 14 and clang 17, and then gcc 12 with no excerpt. */
    static const char *const outputs[] = {
        "a.c:2:17: error: e\n    2 |         \"é日\" + y;\n      |                 ^\n",
        "a.c:2:12: error: e\n    2 |  \"é日\" + y;\n      |          ^\n",
        "a.c:2:12: error: e\n  \"é日\" + y;\n            ^\n",
        "a.c:2:12: error: e\n        \"é日\" + y;\n                ^\n",
        "a.c:2:12: error: e\n    2 |         \"é日\" + y;\n      |                 ^\n",
        "a.c:2:17: error: e\n",
    };

    scratch_write("a.c", "error: f();\r\n\t\"é日\" + y;\r\n");
    for (gsize i = 0; i < G_N_ELEMENTS(outputs); i++) {
        g_autoptr(GPtrArray) found = parse(outputs[i], scratch_get_folder(), NULL);
        g_assert_cmpuint(((const TlDiagnostic *)found->pdata[0])->column, ==, 12);
    }

    g_autoptr(GPtrArray) found =
        parse("a.c:1:8: warning: w\nerror: f();\n       ^\n", scratch_get_folder(), NULL);
    g_assert_cmpuint(found->len, ==, 1);
}

static void test_an_error_in_a_library_leads_to_the_users_line(void) {
    /* gcc, and then clang. */
    static const char *const outputs[] = {
        "In file included from a.c:1:\n/usr/v.h: In instantiation of ‘V’:\n"
        "/usr/w.h:5:1:   required from ‘W’\na.c:7:3:   required from here\n/usr/v.h:9:1: error: "
        "e.\n",
        "In file included from a.c:1:\n/usr/v.h:9:1: error: e.\n/usr/w.h:5:1: note: in "
        "instantiation\n"
        "a.c:7:3: note: in instantiation\n",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(outputs); i++) {
        g_autoptr(GPtrArray) found = parse(outputs[i], "/copy/p", NULL);
        g_autoptr(GError) error = NULL;

        tl_build_failure_explain("", found, "make", (TlExit){2}, &error);
        g_assert_cmpstr(error->message, ==,
                        "The build failed at line 7 of a.c: “e”. Correct it and build again.");
    }

    g_autofree char *longer = g_strconcat(outputs[0], "/usr/v.h:10:1: error: f\n", NULL);
    g_autoptr(GPtrArray) both = parse(longer, "/copy/p", NULL);
    g_assert_cmpuint(tl_diagnostic_get_origin(both->pdata[1])->line, ==, 7);

    g_autoptr(GPtrArray) own = parse("a.c:2:1: error: e\na.c:1:1: note: n\n", "/copy/p", NULL);
    g_assert_true(tl_diagnostic_get_origin(own->pdata[0]) == own->pdata[0]);
}

static void test_links_lead_to_their_diagnostics(void) {
    g_autoptr(GString) shown = g_string_new(NULL);
    g_autoptr(GPtrArray) found = parse("/copy/a #%é.c:3:5: error: e\n", "/copy", shown);
    g_autofree char *link = tl_diagnostic_dup_link(found->pdata[0]);
    g_autofree char *expected = g_strconcat(
        "\033]8;;", link,
        "\033\\\033[1m/a #%é.c:3:5\033[0m\033]8;;\033\\: \033[1;31merror\033[0m: e\n", NULL);
    g_autoptr(TlDiagnostic) followed = tl_diagnostics_follow_link(found, link);

    g_assert_cmpstr(shown->str, ==, expected);
    g_assert_true(followed == found->pdata[0]);
    g_assert_null(tl_diagnostics_follow_link(found, "https://gcc.gnu.org/#1"));
}

static void test_warnings_do_not_crowd_out_errors(void) {
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(GString) shown = g_string_new(NULL);

    for (int i = 1; i <= TL_MOST_DIAGNOSTICS + 10; i++)
        g_string_append_printf(output, "a.c:%d:1: warning: w\n", i);
    g_string_append(output, "a.c:1:1: error: e\n");

    g_autoptr(GPtrArray) found = parse(output->str, "/p", shown);
    g_assert_cmpuint(tl_diagnostics_count(found, TL_SEVERITY_WARNING), ==, TL_MOST_DIAGNOSTICS);
    g_assert_cmpuint(tl_diagnostics_count(found, TL_SEVERITY_ERROR), ==, 1);
    g_assert_nonnull(strstr(shown->str, "Only the first"));
}

static void test_log_shows_the_users_paths(void) {
    static const char output[] = "/b (1)/copy/p/a.c:1\n../copy/p/b.c x/../copy/c /b (1)/copy2/d";
    g_autoptr(GString) shown = g_string_new(NULL);
    const TlStreams listener = {TL_STREAMS_CALLBACK, append, shown};
    g_autoptr(TlBuildLog) log = tl_build_log_new(&listener, NULL, "/b (1)/copy");
    const TlStreams streams = tl_build_log_begin(log, "/", "/");

    for (const char *byte = output; *byte != '\0'; byte++)
        streams.output(byte, 1, streams.user_data);

    g_autofree char *kept = tl_build_log_finish(log);
    g_assert_cmpstr(kept, ==, "/p/a.c:1\n/p/b.c x/../copy/c /b (1)/copy2/d\n");
    g_assert_cmpstr(shown->str, ==, kept);
}

static void test_needless_folder_lines_are_hidden(void) {
    g_autoptr(GString) shown = g_string_new(NULL);

    g_ptr_array_unref(
        parse("make[1]: Entering directory '/a'\none\nmake[1]: Leaving directory '/a'\n"
              "make[1]: Entering directory '/a'\ntautline-cc: Entering directory '/b'\n"
              "two\nmake[1]: Leaving directory '/a'\n",
              "/", shown));
    g_assert_cmpstr(
        shown->str, ==,
        "make[1]: Entering directory '/a'\none\ntwo\nmake[1]: Leaving directory '/a'\n");
}

static void append_percent(int percent, gpointer text) {
    g_string_append_printf(text, "%d ", percent);
}

static void test_progress(void) {
    static const char output[] = "cc -c a.c\nlibtool: compile: cc -c a.c\n  CXX      b.o\ncc -o p\n"
                                 "[3/12] x\n[ 90%] y\n[1] z\n[0/0]\n";
    g_autoptr(GString) shown = g_string_new(NULL);
    g_autoptr(GString) steps = g_string_new(NULL);
    const TlStreams listener = {TL_STREAMS_CALLBACK, append, shown};
    const TlBuildWatcher watcher = {.progressed = append_percent, .user_data = steps};
    g_autoptr(TlBuildLog) log = tl_build_log_new(&listener, &watcher, "/copy");
    const TlStreams streams = tl_build_log_begin(log, "/", "/");

    tl_build_log_expect_compiles(log, 4);
    streams.output(output, strlen(output), streams.user_data);
    g_assert_cmpstr(steps->str, ==, "20 40 25 90 ");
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
        g_autoptr(GPtrArray) found = parse(output->str, "/p", NULL);
        g_auto(GStrv) missing = tl_build_failure_list_missing(text);
        g_autoptr(GError) error = NULL;
        tl_build_failure_explain(text, found, "make", (TlExit){2}, &error);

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
    g_test_add_func("/diagnostics/origin", test_an_error_in_a_library_leads_to_the_users_line);
    g_test_add_func("/diagnostics/log-paths", test_log_shows_the_users_paths);
    g_test_add_func("/diagnostics/folder-lines", test_needless_folder_lines_are_hidden);
    g_test_add_func("/diagnostics/progress", test_progress);
    g_test_add_func("/diagnostics/any-output", test_any_output);
    g_test_add_func("/diagnostics/columns", test_columns_count_bytes);
    g_test_add_func("/diagnostics/links", test_links_lead_to_their_diagnostics);
    g_test_add_func("/diagnostics/limit", test_warnings_do_not_crowd_out_errors);
    return scratch_run_tests();
}
