#include "tl-recording.h"

#include "tl-elf-file.h"
#include "tl-files.h"
#include "tl-install.h"
#include "tl-raw-family.h"
#include "tl-raw.h"
#include "tl-run-sources.h"
#include "tl-run-store.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

static char *find_recordable_program(const TlCommand *command, GError **error) {
    g_autofree char *program = tl_command_find_program(command, error);
    g_autoptr(TlElfFile) file = program != NULL ? tl_elf_file_open(program, NULL) : NULL;

    if (file == NULL || !tl_elf_file_is_static(file))
        return g_steal_pointer(&program);

    g_autofree char *name = g_filename_display_basename(program);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                _("“%s” is statically linked, so the recorder cannot be loaded into it. Link it "
                  "without -static."),
                name);
    return NULL;
}

/* Making the inner folder claims the run, also against another recording. */
static gboolean claim_folder(const char *run_folder, const char *raw_folder, GError **error) {
    g_auto(GStrv) entries = tl_files_list(run_folder);

    if (*entries != NULL || g_file_test(run_folder, G_FILE_TEST_IS_REGULAR)) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                    _("“%s” already exists. Choose another name, or delete it first."), run_folder);
        return FALSE;
    }
    if (!tl_files_make_folder(run_folder, error))
        return FALSE;
    if (g_mkdir(raw_folder, 0777) == 0)
        return TRUE;
    tl_files_fail_to_write(run_folder, errno, error);
    g_rmdir(run_folder);
    return FALSE;
}

void tl_recording_prepare(TlCommand *command, char **inherited, const char *runtime,
                          const char *raw_folder, gboolean time_all) {
    g_autofree char *folder = g_path_get_dirname(runtime);
    g_autofree char *name = g_path_get_basename(runtime);
    /* The loader splits LD_PRELOAD at blanks, and its search path only at colons. */
    const gboolean has_blank = strchr(runtime, ' ') != NULL;

    tl_command_extend_list(command, inherited, "LD_PRELOAD", has_blank ? name : runtime, FALSE);
    if (has_blank)
        tl_command_extend_list(command, inherited, "LD_LIBRARY_PATH", folder, FALSE);
    /* AddressSanitizer would refuse to start behind another library. */
    tl_command_extend_list(command, inherited, "ASAN_OPTIONS", "verify_asan_link_order=0", FALSE);
    tl_command_setenv(command, TL_RAW_FOLDER_VARIABLE, raw_folder);
    if (time_all)
        tl_command_setenv(command, TL_RAW_TIME_ALL_VARIABLE, "1");
}

static TlCommand *new_recorded_command(const TlCommand *command, const char *raw_folder,
                                       const TlRecordOptions *options, GError **error) {
    g_autofree char *runtime = tl_install_dup_path(TL_INSTALL_RUNTIME);

    if (!g_file_test(runtime, G_FILE_TEST_EXISTS)) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                    _("The recorder “%s” is missing. Install Tautline again."), runtime);
        return NULL;
    }

    TlCommand *recorded = tl_command_copy(command);
    tl_recording_prepare(recorded, NULL, runtime, raw_folder, options->time_all);
    return recorded;
}

char *tl_recording_dup_commit(const char *folder) {
    const char *const argv[] = {"git",     "describe",    "--always", "--abbrev=40",
                                "--dirty", "--exclude=*", NULL};
    g_autoptr(TlCommand) command = tl_command_new(argv, folder);

    tl_command_setenv(command, "GIT_OPTIONAL_LOCKS", "0");
    char *output = tl_process_capture(command, NULL, NULL);
    return output != NULL ? g_strstrip(output) : NULL;
}

static char *dup_cpu_model(const char *cpuinfo) {
    g_autoptr(GRegex) pattern =
        g_regex_new("^(?:model name|CPU part)\\s*: (.+)$", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    return cpuinfo != NULL && g_regex_match(pattern, cpuinfo, 0, &match)
               ? g_match_info_fetch(match, 1)
               : NULL;
}

void tl_recording_describe(TlRun *run, const TlRecordFacts *facts) {
    g_autofree char *cpu = dup_cpu_model(facts->cpuinfo);

    tl_run_set_metadata(run, TL_META_COMMAND, facts->command);
    tl_run_set_metadata(run, TL_META_FOLDER, facts->folder);
    tl_run_set_metadata(run, TL_META_STARTED, facts->started);
    if (facts->commit != NULL)
        tl_run_set_metadata(run, TL_META_COMMIT, facts->commit);
    if (cpu != NULL)
        tl_run_set_metadata(run, TL_META_CPU, cpu);
}

static void describe_launch(TlRun *run, const TlCommand *command, const char *program,
                            const TlRecordOptions *options) {
    g_autofree char *line = tl_command_join((const char *const *)command->argv);
    g_autofree char *folder =
        g_canonicalize_filename(command->folder ? command->folder : ".", NULL);
    g_autofree char *program_folder = g_path_get_dirname(program);
    g_autofree char *commit =
        tl_recording_dup_commit(options->source_folder ? options->source_folder : program_folder);
    g_autofree char *cpuinfo = NULL;
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *started = g_date_time_format_iso8601(now);

    /* The program may be a launcher, or built outside its sources. */
    if (commit == NULL && options->source_folder == NULL)
        commit = tl_recording_dup_commit(folder);

    g_file_get_contents("/proc/cpuinfo", &cpuinfo, NULL, NULL);
    tl_recording_describe(
        run, &(TlRecordFacts){options->shown_command != NULL ? options->shown_command : line,
                              folder, started, commit, cpuinfo});
}

static gboolean execute(const TlHost *host, const TlCommand *command, const char *raw_folder,
                        const TlRecordOptions *options, const TlPlanObserver *observer,
                        GCancellable *cancellable, TlExit *exit, GError **error) {
    TlCommand *recorded = new_recorded_command(command, raw_folder, options, error);
    if (recorded == NULL)
        return FALSE;

    g_autoptr(TlPlan) plan = tl_plan_new();
    tl_plan_add(plan, TL_STEP_EXECUTE, recorded);
    return tl_host_run_plan(host, plan, observer, cancellable, exit, error);
}

gboolean tl_recording_gather(TlRun *run, const TlRawOrigin *origin, TlExit exit, GError **error) {
    g_autofree char *how = tl_exit_describe(exit);

    tl_run_set_metadata(run, TL_META_EXIT, how);
    /* Cancel means that the program should end; what it did so far is still wanted. */
    if (!tl_raw_run_fill(run, origin, NULL, error))
        return FALSE;
    if (exit.signal != 0 && !tl_run_is_incomplete(run)) {
        tl_run_mark_incomplete(run);
        tl_run_add_problem(run, _("The run is incomplete: the command ended with %s."), how);
    }
    return TRUE;
}

/* Launchers are left out of a run, unless they are all that ran. */
gboolean tl_recording_has_failed_launch(TlRun *run, TlExit exit) {
    return exit.code != 0 && tl_raw_program_is_launcher(tl_run_get_location(run, 0)->program);
}

static gboolean check_launch(TlRun *run, const TlCommand *command, TlExit exit, GError **error) {
    if (!tl_recording_has_failed_launch(run, exit))
        return TRUE;

    g_autofree char *name = g_filename_display_basename(command->argv[0]);
    g_autofree char *how = tl_exit_describe(exit);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                _("%s ended with %s, and no program was recorded. Its output says why."), name,
                how);
    return FALSE;
}

TlRun *tl_recording_run(const TlHost *host, const TlCommand *command, const char *run_folder,
                        const TlRecordOptions *options, const TlPlanObserver *observer,
                        GCancellable *cancellable, TlExit *exit, GError **error) {
    g_autoptr(TlRun) run = tl_run_new(TL_RUN_FORMAT, run_folder);
    g_autofree char *raw_folder = g_build_filename(tl_run_get_path(run), TL_RAW_FOLDER, NULL);
    g_autofree char *program = find_recordable_program(command, error);

    *exit = (TlExit){0};
    if (program == NULL || !claim_folder(run_folder, raw_folder, error))
        return NULL;

    describe_launch(run, command, program, options);
    if (!execute(host, command, raw_folder, options, observer, cancellable, exit, error) ||
        !tl_recording_gather(run, &(TlRawOrigin){.paths = options->built_to_source}, *exit,
                             error) ||
        !check_launch(run, command, *exit, error)) {
        tl_files_remove(raw_folder, NULL);
        g_rmdir(run_folder);
        return NULL;
    }

    tl_run_keep_sources(run, options->source_to_copy);

    g_autoptr(GError) cause = NULL;
    if (!tl_run_store_write(run, run_folder, &cause)) {
        g_set_error(
            error, cause->domain, cause->code,
            _("%s What was recorded is kept in “%s”, and opens until the program is rebuilt."),
            cause->message, run_folder);
        return NULL;
    }
    tl_files_remove(raw_folder, NULL);
    return g_steal_pointer(&run);
}
