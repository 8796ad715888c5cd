#include "scratch.h"
#include "tl-files.h"
#include "tl-new-project.h"

#include <glib/gstdio.h>

static TlProject *open_project(const char *relative, GError **error) {
    g_autofree char *path = scratch_dup_path(relative);
    return tl_project_open(path, error);
}

static void set_text(char **setting, const char *text) {
    g_free(*setting);
    *setting = g_strdup(text);
}

static void test_opening_writes_nothing(void) {
    static const char *const build_files[] = {"a/Makefile", "b/makefile", "c/GNUmakefile",
                                              "d/meson.build", "e/CMakeLists.txt"};

    for (gsize i = 0; i < G_N_ELEMENTS(build_files); i++) {
        scratch_write(build_files[i], "");
        g_autoptr(TlProject) project = open_project(build_files[i], NULL);
        g_autoptr(TlSettings) settings = tl_project_dup_settings(project);
        g_auto(GStrv) programs = tl_project_dup_programs(project);
        g_assert_true(tl_project_set_settings(project, settings, NULL));

        g_auto(GStrv) names = tl_files_list(tl_project_get_folder(project));
        g_assert_cmpuint(g_strv_length(names), ==, 1);
        g_assert_null(programs[0]);
        g_assert_cmpint(tl_project_has_build_system(project, TL_BUILD_SYSTEM_MAKE), ==, i < 3);
    }
}

static void test_not_a_project(void) {
    g_autoptr(GError) error = NULL;

    scratch_write("p/.tautline/lock", "");
    g_assert_null(open_project("p", &error));
    g_assert_nonnull(strstr(error->message, "Makefile"));
}

static void test_settings_come_back(void) {
    scratch_write("my é/Makefile", "");
    g_autoptr(TlProject) project = open_project("my é", NULL);
    g_autoptr(TlSettings) settings = tl_project_dup_settings(project);
    g_autofree char *data = g_build_filename(tl_project_get_folder(project), "data", NULL);

    settings->mode = TL_MODE_SAMPLED;
    settings->build_system = TL_BUILD_SYSTEM_MAKE;
    set_text(&tl_settings_get_launch(settings)->arguments, "-e 'print(\"a\\n\")' ; [x]");
    set_text(&settings->target, "one");
    set_text(&tl_settings_get_launch(settings)->environment, "A=1 B='x y'");
    set_text(&tl_settings_get_launch(settings)->working_folder, data);
    g_assert_true(tl_project_set_settings(project, settings, NULL));

    g_autoptr(TlProject) again = open_project("my é/my é.tautline", NULL);
    g_autoptr(TlSettings) stored = tl_project_dup_settings(again);
    g_assert_cmpstr(tl_project_get_name(again), ==, "my é");
    g_assert_cmpint(stored->mode, ==, TL_MODE_SAMPLED);
    g_assert_cmpint(stored->build_system, ==, TL_BUILD_SYSTEM_MAKE);
    g_assert_cmpstr(tl_settings_get_launch(stored)->arguments, ==,
                    tl_settings_get_launch(settings)->arguments);
    g_assert_cmpstr(stored->target, ==, "one");
    g_assert_cmpstr(tl_settings_get_launch(stored)->environment, ==,
                    tl_settings_get_launch(settings)->environment);
    g_assert_cmpstr(tl_settings_get_launch(stored)->working_folder, ==, "data");
}

static void test_configurations_and_targets_come_back(void) {
    scratch_write("p/p.tautline", "[Run]\narguments=old\n[Run \"gone\"]\nthreads=2\n"
                                  "[Run notes]\nmine=1\n[Build]\narguments=A=1 # why\n");
    g_autoptr(TlProject) project = open_project("p", NULL);
    g_autoptr(TlSettings) settings = tl_project_dup_settings(project);
    TlLaunch *big = tl_launch_new("the \"big\" é");

    g_assert_cmpuint(settings->launches->len, ==, 2);
    g_ptr_array_remove_index(settings->launches, 1);
    g_ptr_array_add(settings->launches, big);
    g_ptr_array_add(settings->launches, tl_launch_new("empty"));
    big->launcher = TL_LAUNCHER_SRUN;
    big->processes = 4;
    big->threads = 2;
    set_text(&big->launcher_arguments, "--comment 'a b'");
    set_text(&settings->launch_name, big->name);
    set_text(&tl_settings_ensure_target(settings, "check")->arguments, "B='x y'");
    g_assert_true(tl_project_set_settings(project, settings, NULL));

    g_autoptr(TlSettings) stored = tl_project_dup_settings(project);
    g_autoptr(TlSettings) for_check = tl_settings_copy_for_target(stored, "check");
    g_autoptr(TlCommand) command =
        tl_launch_new_command(tl_settings_get_launch(stored), "x", (char *[]){NULL}, "/p");
    g_autofree char *line = tl_command_join((const char *const *)command->argv);
    g_autofree char *text = scratch_read("p/p.tautline");
    g_assert_cmpstr(line, ==, "srun -n 4 -c 2 --comment 'a b' x");
    g_assert_cmpstr(tl_command_getenv(command, "OMP_NUM_THREADS"), ==, "2");
    g_assert_cmpstr(tl_settings_find_launch(stored, "", NULL)->arguments, ==, "old");
    g_assert_nonnull(tl_settings_find_launch(stored, "empty", NULL));
    g_assert_null(tl_settings_find_launch(stored, "gone", NULL));
    g_assert_cmpstr(for_check->build_arguments, ==, "A=1 'B=x y'");
    g_assert_nonnull(strstr(text, "[Run notes]\nmine=1\n"));
}

static void test_edited_file_keeps_the_rest(void) {
    g_autofree char *path = scratch_dup_path("p/Mine.tautline");
    GStatBuf status;

    scratch_write("p/Mine.tautline", "\xEF\xBB\xBF[Run]\r\n# Why\r\nprogram = a \r\n"
                                     "mode=Sampled\r\n[Hosts]\r\nbig=x\r\n");
    g_chmod(path, 0600);
    g_autoptr(TlProject) project = open_project("p", NULL);
    g_autoptr(TlSettings) settings = tl_project_dup_settings(project);
    g_assert_cmpstr(tl_settings_get_launch(settings)->program, ==, "a");
    g_assert_cmpint(settings->mode, ==, TL_MODE_SAMPLED);
    set_text(&tl_settings_get_launch(settings)->program, "b");
    g_assert_true(tl_project_set_settings(project, settings, NULL));

    g_autofree char *text = scratch_read("p/Mine.tautline");
    g_assert_nonnull(strstr(text, "# Why\nprogram=b\n"));
    g_assert_nonnull(strstr(text, "[Hosts]\nbig=x\n"));
    g_assert_nonnull(strstr(text, "[Hosts]\nbig=x\n"));
    g_assert_cmpint(g_stat(path, &status), ==, 0);
    g_assert_cmpint(status.st_mode & 0777, ==, 0600);
}

static void test_bad_files_stay_untouched(void) {
    static const char *const cases[][2] = {
        {"[Run]\nargs=1\n", "“[Run] args”. There are: [Run] mode, configuration"},
        {"[run]\rarguments=1\r", "“[run] arguments”"},
        {"[Project]\nversion=2\n[Run]\nmode=future\n", "newer Tautline"},
        {"[Run]\nmode=fast\n", "instrumented, time-all"},
        {"[Run]\narguments='a\n", "quote is not closed"},
        {"[Run]\nenvironment=A=x y\n", "NAME=VALUE"},
        {"[Run]\nconfiguration=big\n", "no run configuration “big”"},
        {"[Run \"big\"]\nprocesses=4\n", "“big”: Starting 4 processes needs a launcher"},
        {"[Run \"big\"]\nthreads=-1\n", "not a whole number"},
        {"[Target \"a\"]\nargs=1\n", "arguments, environment, jobs"},
        {"<<<<<<< HEAD\n", "Correct the project file"},
    };
    scratch_write("p/P.tautline", "");
    g_autoptr(TlProject) open_before = open_project("p", NULL);
    g_autoptr(TlSettings) settings = tl_settings_new();
    settings->mode = TL_MODE_TIME_ALL;

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        scratch_write("p/P.tautline", cases[i][0]);
        g_assert_null(open_project("p", &error));
        g_assert_nonnull(strstr(error->message, cases[i][1]));
        g_assert_false(tl_project_set_settings(open_before, settings, NULL));

        g_autofree char *text = scratch_read("p/P.tautline");
        g_assert_cmpstr(text, ==, cases[i][0]);
    }
}

static void test_new_project_needs_an_empty_folder(void) {
    g_autofree char *folder = scratch_dup_path("new");
    g_autoptr(TlProject) project = tl_new_project_create(folder, TL_LANGUAGE_FORTRAN, NULL);
    g_autoptr(GError) error = NULL;

    g_assert_true(tl_project_has_build_system(project, TL_BUILD_SYSTEM_MAKE));
    g_assert_true(tl_files_has(folder, "main.f90"));
    g_assert_null(tl_new_project_create(folder, TL_LANGUAGE_C, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_EXISTS);
    g_assert_false(tl_files_has(folder, "main.c"));
}

static void test_example_keeps_edits(void) {
    g_autoptr(TlProject) example = tl_new_project_open_example(NULL);
    g_autofree char *file = g_build_filename(tl_project_get_folder(example), "main.cc", NULL);
    g_autofree char *text = NULL;

    g_assert_cmpstr(tl_project_get_name(example), ==, "Grid");
    g_assert_true(g_file_test(file, G_FILE_TEST_IS_REGULAR));
    g_assert_true(tl_files_write(file, "edited", -1, NULL));

    g_autoptr(TlProject) again = tl_new_project_open_example(NULL);
    g_assert_cmpstr(tl_project_get_folder(again), ==, tl_project_get_folder(example));
    g_assert_true(g_file_get_contents(file, &text, NULL, NULL));
    g_assert_cmpstr(text, ==, "edited");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/project/opening-writes-nothing", test_opening_writes_nothing);
    g_test_add_func("/project/not-a-project", test_not_a_project);
    g_test_add_func("/project/settings-come-back", test_settings_come_back);
    g_test_add_func("/project/configurations", test_configurations_and_targets_come_back);
    g_test_add_func("/project/edited-file", test_edited_file_keeps_the_rest);
    g_test_add_func("/project/bad-files", test_bad_files_stay_untouched);
    g_test_add_func("/project/new", test_new_project_needs_an_empty_folder);
    g_test_add_func("/project/example", test_example_keeps_edits);
    return scratch_run_tests();
}
