#include "tl-build.h"

#include "tl-build-log.h"
#include "tl-builder.h"
#include "tl-compilers.h"
#include "tl-config.h"
#include "tl-files.h"
#include "tl-mirror.h"
#include "tl-project-index.h"

#include <glib/gi18n.h>

#define CONFIGURED_MARK "configured"
#define TARGET_MARK "target"

static const char *const compiler_variables[] = {"CC", "CXX", "FC", "F77", NULL};
static const char *const flag_variables[] = {"CFLAGS",   "CXXFLAGS", "CPPFLAGS", "FFLAGS",
                                             "FCFLAGS",  "LDFLAGS",  "LDLIBS",   "OMPI_CC",
                                             "OMPI_CXX", "OMPI_FC",  NULL};

struct TlBuild {
    TlProject *project;
    const TlSettings *settings;
    const TlPlanObserver *observer;
    const TlBuilder *builder;
    const char *target;
    TlMode mode;
    GStrv arguments;
    TlInherited inherited;
    char *inherited_from;
    char *folder;
    char *links;
    char *source;
    char *output;
    TlMirror *mirror;
    TlBuildLog *log;
    TlPathMap *built_to_source;
    TlPathMap *source_to_copy;
    GPtrArray *diagnostics;
    TlPrograms *programs;
};

void tl_build_free(TlBuild *self) {
    g_strfreev(self->arguments);
    g_ptr_array_unref(self->inherited.arguments);
    g_string_free(self->inherited.machine_file, TRUE);
    g_free(self->inherited_from);
    g_free(self->folder);
    g_free(self->links);
    g_free(self->source);
    g_free(self->output);
    g_clear_pointer(&self->mirror, tl_mirror_free);
    g_clear_pointer(&self->log, tl_build_log_free);
    tl_path_map_free(self->built_to_source);
    tl_path_map_free(self->source_to_copy);
    g_ptr_array_unref(self->diagnostics);
    g_clear_pointer(&self->programs, tl_programs_free);
    g_free(self);
}

TlBuild *tl_build_new(TlProject *project, const TlSettings *settings,
                      const TlPlanObserver *observer, GError **error) {
    g_autoptr(TlBuild) self = g_new0(TlBuild, 1);
    self->project = project;
    self->observer = observer;
    self->target = *settings->target != '\0' ? settings->target : NULL;
    self->settings = settings;
    self->mode = settings->mode == TL_MODE_TIME_ALL ? TL_MODE_INSTRUMENTED : settings->mode;
    self->arguments = tl_settings_split(settings->build_arguments);
    self->inherited = (TlInherited){g_ptr_array_new_with_free_func(g_free), g_string_new(NULL)};
    self->built_to_source = tl_path_map_new();
    self->source_to_copy = tl_path_map_new();
    self->diagnostics = g_ptr_array_new();
    self->builder = tl_builder_choose(tl_project_get_folder(project), settings->build_system,
                                      &self->inherited, &self->inherited_from, error);
    if (self->builder == NULL)
        return NULL;

    self->folder = g_strdup_printf("%s/build/%s-%s", tl_project_get_state_folder(project),
                                   self->builder->tool, tl_mode_get_id(self->mode));
    self->links = g_build_filename(self->folder, "bin", NULL);
    return g_steal_pointer(&self);
}

static gboolean wraps_compilers(const TlBuild *self) {
    return self->mode != TL_MODE_PLAIN;
}

static void append_variables(GString *text, const char *const *names) {
    for (; *names != NULL; names++)
        if (g_getenv(*names) != NULL)
            g_string_append_printf(text, "%s=%s\n", *names, g_getenv(*names));
}

/* Build tools notice none of these changing. */
static char *dup_signature(const TlBuild *self) {
    g_autofree char *arguments = tl_command_join((const char *const *)self->arguments);
    g_autofree char *compilers = tl_compilers_dup_fingerprint();
    GString *text = g_string_new(NULL);

    g_string_printf(text, TL_VERSION "\n%s\n%s\n%s\n%s\n", self->folder, arguments, compilers,
                    self->inherited.machine_file->str);
    for (guint i = 0; i < self->inherited.arguments->len; i++)
        g_string_append_printf(text, "%s\n", (const char *)self->inherited.arguments->pdata[i]);
    g_string_append_printf(text, "%s\n", self->settings->build_environment);
    append_variables(text, compiler_variables);
    append_variables(text, flag_variables);
    return g_string_free(text, FALSE);
}

static TlPrograms *find_programs(const TlBuild *self) {
    /* CMake projects often put their programs among the sources. */
    const char *const folders[] = {self->output,
                                   self->builder->builds_in_place ? NULL : self->source, NULL};
    return tl_programs_find(folders, tl_project_get_name(self->project));
}

/* A program that is not made again, because it was renamed or its rule lacks a prerequisite, must
 * not be measured as if it were. */
static gboolean remove_programs(const TlBuild *self, GError **error) {
    g_autoptr(TlPrograms) programs = find_programs(self);

    for (guint i = 0; i < programs->list->len; i++)
        if (!tl_files_remove(((const TlProgram *)programs->list->pdata[i])->path, error))
            return FALSE;
    return TRUE;
}

/* The programs of another target would no longer follow the sources. */
static gboolean switch_target(const TlBuild *self, GError **error) {
    const char *target = self->target != NULL ? self->target : "";
    g_autofree char *mark = g_build_filename(self->folder, TARGET_MARK, NULL);
    g_autofree char *last = NULL;

    g_file_get_contents(mark, &last, NULL, NULL);
    return g_str_equal(last != NULL ? last : "", target) ||
           (remove_programs(self, error) && tl_files_write(mark, target, -1, error));
}

static gboolean update_copy(TlBuild *self, GCancellable *cancellable, GError **error) {
    const char *project = tl_project_get_folder(self->project);
    const char *state = tl_project_get_state_folder(self->project);
    g_autofree char *signature = dup_signature(self);
    g_autofree char *mark = g_build_filename(self->folder, CONFIGURED_MARK, NULL);
    const TlMirrorOptions options = {project, self->folder, signature,
                                     self->builder->builds_in_place, wraps_compilers(self)};
    TlMirrorChanges changes;

    self->mirror = tl_mirror_update(&options, &changes, cancellable, error);
    if (self->mirror == NULL)
        return FALSE;

    const char *root = tl_mirror_get_root(self->mirror);
    self->source = g_strconcat(root, project, NULL);
    self->output = self->builder->builds_in_place ? g_strdup(self->source)
                                                  : g_build_filename(self->folder, "out", NULL);
    self->log = tl_build_log_new(&self->observer->compile, root);
    tl_path_map_add(self->built_to_source, root, "/");
    tl_mirror_add_copies(self->mirror, self->source_to_copy);
    /* Sources that the build generates there are their own copies. */
    tl_path_map_add(self->source_to_copy, state, state);

    return (!changes.needs_linking || remove_programs(self, error)) && switch_target(self, error) &&
           (!changes.needs_configuring || tl_files_remove(mark, error)) &&
           tl_mirror_commit(self->mirror, error);
}

static void set_environment(const TlBuild *self, TlCommand *command) {
    /* Messages are read in English; an outer make's flags are not this build's. */
    tl_command_setenv(command, "LANGUAGE", "C");
    tl_command_setenv(command, "MAKEFLAGS", "");
    tl_command_setenv(command, "MAKELEVEL", "0");
    tl_settings_set_variables(self->settings->build_environment, command);
    if (!wraps_compilers(self))
        return;

    g_autofree char *path = g_strjoin(":", self->links, tl_command_getenv(command, "PATH"), NULL);
    tl_command_setenv(command, "PATH", path);
    tl_command_setenv(command, "TAUTLINE_CC_BUILD", tl_mode_get_id(self->mode));
    tl_project_index_watch_build(self->folder, command);
    /* ccache does not see the flags that tautline-cc adds. */
    tl_command_setenv(command, "CCACHE_DISABLE", "1");
    for (const char *const *name = compiler_variables; *name != NULL; name++) {
        const char *value = tl_command_getenv(command, *name);
        if (self->builder->finds_compilers_by_name && value != NULL) {
            g_autofree char *setting = g_strjoin("=", *name, value, NULL);
            g_autoptr(GString) wrapped = tl_compilers_wrap_paths(setting, -1);
            tl_command_setenv(command, *name, strchr(wrapped->str, '=') + 1);
        }
    }
}

typedef struct {
    const TlHost *host;
    GCancellable *cancellable;
    TlExit exit;
    char *output;
} Attempt;

static void clear_attempt(Attempt *attempt) {
    g_free(attempt->output);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Attempt, clear_attempt)

/* Fails only if the plan cannot start or is cancelled. */
static gboolean try_plan(TlBuild *self, const TlPlan *plan, Attempt *attempt, GError **error) {
    TlPlanObserver observer = *self->observer;

    for (guint i = 0; i < tl_plan_get_n_steps(plan); i++)
        set_environment(self, tl_plan_get_step(plan, i)->command);
    observer.compile = tl_build_log_begin(self->log);
    const gboolean started = tl_host_run_plan(attempt->host, plan, &observer, attempt->cancellable,
                                              &attempt->exit, error);

    g_free(attempt->output);
    attempt->output = tl_build_log_finish(self->log);
    g_ptr_array_unref(self->diagnostics);
    self->diagnostics = tl_diagnostics_parse(
        attempt->output, tl_plan_get_step(plan, 0)->command->folder, self->built_to_source);
    return started && !g_cancellable_set_error_if_cancelled(attempt->cancellable, error);
}

static gboolean check_success(const TlBuild *self, const Attempt *attempt, GError **error) {
    if (attempt->exit.code != 0)
        tl_build_log_explain(attempt->output, self->diagnostics, self->builder->tool, attempt->exit,
                             error);
    return attempt->exit.code == 0;
}

static gboolean configure(TlBuild *self, const TlBuildSetup *setup, Attempt *attempt,
                          GError **error) {
    g_autofree char *mark = g_build_filename(self->folder, CONFIGURED_MARK, NULL);
    g_autofree char *cache = g_build_filename(self->output, self->builder->cache, NULL);
    g_autoptr(TlPlan) plan = tl_plan_new();

    if (self->builder->add_configure_step == NULL ||
        (g_file_test(mark, G_FILE_TEST_EXISTS) && g_file_test(cache, G_FILE_TEST_EXISTS)))
        return TRUE;
    if (self->inherited_from != NULL)
        tl_build_log_notice(&self->observer->compile, _("Using the compiler and options of “%s”."),
                            self->inherited_from);
    /* With its cache, a build system would keep the old defaults of options. Objects stay. */
    return tl_files_remove(cache, error) && self->builder->add_configure_step(setup, plan, error) &&
           try_plan(self, plan, attempt, error) && check_success(self, attempt, error) &&
           tl_files_write(mark, "", 0, error);
}

/* A Makefile that misses a file may be unfit for parallel jobs, or need a binary that looked like
 * a product of the user's own build. Sets `again` if there is something left to try. */
static gboolean adapt(TlBuild *self, const Attempt *attempt, TlBuildSetup *setup, gboolean *again,
                      GError **error) {
    g_auto(GStrv) missing = tl_build_log_list_missing(attempt->output);
    g_autoptr(GPtrArray) supplied = g_ptr_array_new();

    *again = FALSE;
    if (missing[0] == NULL)
        return TRUE;
    if (!g_str_equal(setup->jobs, "1")) {
        tl_build_log_notice(&self->observer->compile,
                            _("Something was missing. Trying again, one job at a time."));
        setup->jobs = "1";
        *again = TRUE;
        return TRUE;
    }
    if (!tl_mirror_supply(self->mirror, (const char *const *)missing, supplied, error))
        return FALSE;
    for (guint i = 0; i < supplied->len; i++)
        tl_build_log_notice(&self->observer->compile,
                            _("The build does not make “%s”, so yours is used as it is."),
                            (const char *)supplied->pdata[i]);
    *again = supplied->len > 0;
    return TRUE;
}

static gboolean compile(TlBuild *self, TlBuildSetup *setup, Attempt *attempt, GError **error) {
    for (gboolean again = TRUE; again;) {
        g_autoptr(TlPlan) plan = tl_plan_new();

        self->builder->add_build_step(setup, plan);
        if (!try_plan(self, plan, attempt, error))
            return FALSE;
        again = attempt->exit.code != 0 && self->builder->builds_in_place;
        if (again && !adapt(self, attempt, setup, &again, error))
            return FALSE;
    }
    return check_success(self, attempt, error);
}

gboolean tl_build_run(TlBuild *self, const TlHost *host, GCancellable *cancellable,
                      GError **error) {
    if (!update_copy(self, cancellable, error) ||
        (wraps_compilers(self) &&
         !tl_compilers_make_links(self->links, self->builder->finds_compilers_by_name, error)))
        return FALSE;

    g_autofree char *jobs = g_strdup_printf(
        "%u", self->settings->jobs > 0 ? self->settings->jobs : g_get_num_processors());
    g_auto(Attempt) attempt = {host, cancellable};
    TlBuildSetup setup = {self->source,         self->output, (const char *const *)self->arguments,
                          &self->inherited,     self->target, jobs,
                          wraps_compilers(self)};
    if (!configure(self, &setup, &attempt, error) || !compile(self, &setup, &attempt, error))
        return FALSE;

    self->programs = find_programs(self);
    return tl_programs_remember(self->programs, tl_project_get_state_folder(self->project),
                                error) &&
           tl_project_index_note_build(self->project, self->folder,
                                       tl_mirror_get_root(self->mirror), self->programs, error);
}

GPtrArray *tl_build_get_diagnostics(const TlBuild *self) {
    return self->diagnostics;
}

const TlPrograms *tl_build_get_programs(const TlBuild *self) {
    return self->programs;
}

const TlPathMap *tl_build_get_built_to_source(const TlBuild *self) {
    return self->built_to_source;
}

const TlPathMap *tl_build_get_source_to_copy(const TlBuild *self) {
    return self->source_to_copy;
}

char *tl_build_dup_program_options(const TlBuild *self) {
    if (self->builder->list_program_options == NULL)
        return g_strdup("");

    g_auto(GStrv) options = self->builder->list_program_options(self->output);
    return g_strjoinv(", ", options);
}
