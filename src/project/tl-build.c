#include "tl-build.h"

#include "tl-build-failure.h"
#include "tl-builder.h"
#include "tl-compilers.h"
#include "tl-config.h"
#include "tl-files.h"
#include "tl-makefiles.h"
#include "tl-mirror.h"
#include "tl-project-index.h"
#include "tl-targets.h"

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
    const TlHost *host;
    const TlPlanObserver *observer;
    const TlBuildWatcher *watcher;
    const TlBuilder *builder;
    const char *target;
    TlMode mode;
    GStrv arguments;
    TlInherited inherited;
    GPtrArray *compilers; /* of TlHostProgram */
    char *makefile;
    char *folder;
    char *links;
    char *source;
    char *output;
    TlMirror *mirror;
    TlBuildLog *log;
    TlPathMap *built_to_source;
    TlPathMap *source_to_copy;
    TlPrograms *programs;
};

void tl_build_free(TlBuild *self) {
    g_strfreev(self->arguments);
    tl_inherited_clear(&self->inherited);
    g_clear_pointer(&self->compilers, g_ptr_array_unref);
    g_free(self->makefile);
    g_free(self->folder);
    g_free(self->links);
    g_free(self->source);
    g_free(self->output);
    g_clear_pointer(&self->mirror, tl_mirror_free);
    g_clear_pointer(&self->log, tl_build_log_free);
    tl_path_map_free(self->built_to_source);
    tl_path_map_free(self->source_to_copy);
    g_clear_pointer(&self->programs, tl_programs_free);
    g_free(self);
}

TlBuild *tl_build_new(TlProject *project, const TlSettings *settings, const TlHost *host,
                      const TlPlanObserver *observer, const TlBuildWatcher *watcher,
                      GError **error) {
    g_autoptr(TlBuild) self = g_new0(TlBuild, 1);
    self->project = project;
    self->settings = settings;
    self->host = host;
    self->observer = observer;
    self->watcher = watcher;
    self->target = *settings->target != '\0' ? settings->target : NULL;
    self->mode = settings->mode == TL_MODE_TIME_ALL ? TL_MODE_INSTRUMENTED : settings->mode;
    self->arguments = tl_settings_split(settings->build_arguments);
    self->inherited = tl_inherited_start();
    self->built_to_source = tl_path_map_new();
    self->source_to_copy = tl_path_map_new();
    self->builder = tl_builder_choose(tl_project_get_folder(project), settings->build_system, host,
                                      &self->inherited, error);
    if (self->builder == NULL)
        return NULL;

    self->folder = g_strdup_printf("%s/build/%s-%s%s", tl_project_get_state_folder(project),
                                   tl_build_system_get_id(self->builder->system),
                                   tl_mode_get_id(self->mode), host->tag);
    self->links = g_build_filename(self->folder, "bin", NULL);
    return g_steal_pointer(&self);
}

gboolean tl_build_clean(TlBuild *self, GCancellable *cancellable, GError **error) {
    return tl_files_remove(self->folder, error) &&
           self->host->share(self->host, self->folder, cancellable, error);
}

/* Under make, tautline-cc also says in which folder each message arose. */
static gboolean wraps_compilers(const TlBuild *self) {
    return self->mode != TL_MODE_PLAIN || self->builder->builds_in_place;
}

static void append_variables(const TlBuild *self, GString *text, const char *const *names) {
    for (; *names != NULL; names++) {
        const char *value = self->host->get_variable(self->host, *names);
        if (value != NULL)
            g_string_append_printf(text, "%s=%s\n", *names, value);
    }
}

/* What is configured in place cannot be trusted after its script has changed. */
static void append_scripts(const TlBuild *self, GString *text) {
    for (const char *const *name = self->builder->build_files; *name != NULL; name++) {
        g_autofree char *path = g_build_filename(tl_project_get_folder(self->project), *name, NULL);
        g_autofree char *script = NULL;
        if (g_file_get_contents(path, &script, NULL, NULL))
            g_string_append(text, script);
    }
}

/* Build tools notice none of these changing. */
static char *dup_signature(const TlBuild *self) {
    g_autofree char *arguments = tl_command_join((const char *const *)self->arguments);
    g_autofree char *compilers = tl_compilers_dup_fingerprint(self->compilers);
    GString *text = g_string_new(NULL);

    g_string_printf(text, TL_VERSION "\n%s\n%s\n%s\n%s\n%s\n%s\n%s\n", self->folder, self->makefile,
                    arguments, self->settings->build_environment, self->host->signature, compilers,
                    self->inherited.machine_file->str);
    for (guint i = 0; i < self->inherited.arguments->len; i++)
        g_string_append_printf(text, "%s\n", (const char *)self->inherited.arguments->pdata[i]);
    append_variables(self, text, compiler_variables);
    append_variables(self, text, flag_variables);
    if (self->builder->builds_in_place && self->builder->add_configure_step != NULL)
        append_scripts(self, text);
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
    return tl_programs_remove(programs, error);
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
                                     self->builder->builds_in_place, self->builder->left_out};
    TlMirrorChanges changes;

    self->mirror = tl_mirror_update(&options, &changes, cancellable, error);
    if (self->mirror == NULL)
        return FALSE;

    const char *root = tl_mirror_get_root(self->mirror);
    self->source = g_strconcat(root, project, NULL);
    self->output = self->builder->builds_in_place ? g_strdup(self->source)
                                                  : g_build_filename(self->folder, "out", NULL);
    self->log = tl_build_log_new(&self->observer->compile, self->watcher, root);
    if (self->builder->builds_in_place)
        tl_build_log_expect_compiles(self->log, changes.n_compiles);
    tl_path_map_add(self->built_to_source, root, "/");
    tl_mirror_add_copies(self->mirror, self->source_to_copy);
    /* Sources that the build generates there are their own copies. */
    tl_path_map_add(self->source_to_copy, state, state);

    return (!changes.needs_linking || remove_programs(self, error)) && switch_target(self, error) &&
           (!changes.needs_configuring ||
            (tl_files_remove(mark, error) && tl_targets_forget(self->folder, error))) &&
           tl_mirror_commit(self->mirror, error);
}

static const char *get_variable(const TlBuild *self, const TlCommand *command, const char *name) {
    const char *own = g_environ_getenv(command->environment, name);
    return own != NULL ? own : self->host->get_variable(self->host, name);
}

static void set_environment(const TlBuild *self, TlCommand *command) {
    /* Messages are best read in English; an outer make's flags are not this build's. */
    tl_command_setenv(command, "LANGUAGE", "C");
    tl_command_setenv(command, "MAKEFLAGS", "");
    tl_command_setenv(command, "MAKELEVEL", "0");
    tl_settings_set_variables(self->settings->build_environment, command);
    if (!wraps_compilers(self))
        return;

    g_autofree char *path = g_strjoin(":", self->links, get_variable(self, command, "PATH"), NULL);
    tl_command_setenv(command, "PATH", path);
    tl_command_setenv(command, "TAUTLINE_CC_BUILD", tl_mode_get_id(self->mode));
    if (tl_host_is_local(self->host))
        tl_project_index_watch_build(self->folder, command);
    /* ccache does not see the flags that tautline-cc adds. */
    if (self->mode != TL_MODE_PLAIN)
        tl_command_setenv(command, "CCACHE_DISABLE", "1");
    for (const char *const *name = compiler_variables; *name != NULL; name++) {
        const char *value = get_variable(self, command, *name);
        if (self->builder->finds_compilers_by_name && value != NULL) {
            g_autofree char *setting = g_strjoin("=", *name, value, NULL);
            g_autoptr(GString) wrapped = tl_compilers_wrap_paths(setting, -1);
            tl_command_setenv(command, *name, strchr(wrapped->str, '=') + 1);
        }
    }
}

typedef struct {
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
    observer.compile =
        tl_build_log_begin(self->log, self->source, tl_plan_get_step(plan, 0)->command->folder);
    const gboolean started =
        tl_host_run_plan(self->host, plan, &observer, attempt->cancellable, &attempt->exit, error);

    g_free(attempt->output);
    attempt->output = tl_build_log_finish(self->log);
    return started && !g_cancellable_set_error_if_cancelled(attempt->cancellable, error);
}

static gboolean check_success(const TlBuild *self, const Attempt *attempt, const char *tool,
                              GError **error) {
    if (attempt->exit.code != 0)
        tl_build_failure_explain(attempt->output, tl_build_log_get_diagnostics(self->log), tool,
                                 attempt->exit, error);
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
    if (self->inherited.folder != NULL)
        tl_build_log_notice(&self->observer->compile, _("Using the compiler and options of “%s”."),
                            self->inherited.folder);
    /* With its cache, a build system would keep the old defaults of options. Objects stay. */
    return tl_files_remove(cache, error) && self->builder->add_configure_step(setup, plan, error) &&
           try_plan(self, plan, attempt, error) &&
           check_success(self, attempt,
                         self->builder->builds_in_place ? "configure" : self->builder->tool,
                         error) &&
           tl_files_write(mark, "", 0, error);
}

/* A Makefile that misses a file may be unfit for parallel jobs, or need a binary that looked like
 * a product of the user's own build. Sets `again` if there is something left to try. */
static gboolean adapt(TlBuild *self, const Attempt *attempt, TlBuildSetup *setup, gboolean *again,
                      GError **error) {
    g_auto(GStrv) missing = tl_build_failure_list_missing(attempt->output);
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
        /* Not for configure, which reads what a compiler prints. */
        if (self->builder->builds_in_place)
            tl_command_setenv(tl_plan_get_step(plan, 0)->command, "TAUTLINE_CC_FOLDERS", "1");
        if (!try_plan(self, plan, attempt, error))
            return FALSE;
        again = attempt->exit.code != 0 && self->builder->builds_in_place;
        if (again && !adapt(self, attempt, setup, &again, error))
            return FALSE;
        if (again)
            tl_build_log_drop_errors(self->log);
    }
    return check_success(self, attempt, self->builder->tool, error);
}

static void append_output(const char *bytes, gsize length, gpointer text) {
    g_string_append_len(text, bytes, (gssize)length);
}

static gboolean ask_for_targets(const TlBuild *self, const TlBuildSetup *setup,
                                GCancellable *cancellable, GPtrArray *names, GError **error) {
    g_autoptr(TlPlan) plan = tl_plan_new();
    g_autoptr(GString) text = g_string_new(NULL);
    const TlPlanObserver observer = {{TL_STREAMS_CALLBACK, append_output, text, TRUE}};
    TlExit exit;

    self->builder->add_listing_step(setup, plan);
    set_environment(self, tl_plan_get_step(plan, 0)->command);
    tl_command_setenv(tl_plan_get_step(plan, 0)->command, "LANGUAGE", "C");
    if (!tl_host_run_plan(self->host, plan, &observer, cancellable, &exit, error))
        return FALSE;
    self->builder->read_targets(text->str, ".", names);
    return !g_cancellable_set_error_if_cancelled(cancellable, error);
}

static gboolean list_targets(const TlBuild *self, const TlBuildSetup *setup,
                             GCancellable *cancellable, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

    if (!tl_targets_are_remembered(self->folder)) {
        if (self->builder->list_configured_targets != NULL)
            self->builder->list_configured_targets(setup, names);
        else if (self->builder->add_listing_step == NULL)
            tl_targets_read(self->builder, self->source, self->settings, names);
        else if (!ask_for_targets(self, setup, cancellable, names, error))
            return FALSE;
        if (!tl_targets_remember(names, self->folder, error))
            return FALSE;
    }
    return tl_targets_publish(self->folder, tl_project_get_state_folder(self->project), error);
}

static gboolean prepare(TlBuild *self, GCancellable *cancellable, GError **error) {
    const gboolean by_name = self->builder->finds_compilers_by_name;

    self->compilers = tl_compilers_find(self->host);
    self->makefile = self->builder->system == TL_BUILD_SYSTEM_MAKE
                         ? tl_makefiles_choose(tl_project_get_folder(self->project), self->settings,
                                               &self->observer->compile, error)
                         : g_strdup("");
    return self->makefile != NULL &&
           self->host->share(self->host, self->folder, cancellable, error) &&
           update_copy(self, cancellable, error) &&
           (!wraps_compilers(self) ||
            tl_compilers_make_links(self->links, by_name ? self->compilers : NULL,
                                    by_name && self->mode != TL_MODE_PLAIN, error));
}

gboolean tl_build_run(TlBuild *self, GCancellable *cancellable, GError **error) {
    if (!prepare(self, cancellable, error))
        return FALSE;

    g_autofree char *jobs =
        g_strdup_printf("%u", self->settings->jobs > 0 ? self->settings->jobs
                                                       : self->host->count_processors(self->host));
    g_auto(Attempt) attempt = {cancellable};
    TlBuildSetup setup = {
        .host = self->host,
        .source = self->source,
        .output = self->output,
        .makefile = self->makefile,
        .arguments = (const char *const *)self->arguments,
        .inherited = &self->inherited,
        .target = self->target,
        .jobs = jobs,
        .wraps_compilers = wraps_compilers(self),
    };
    if (!configure(self, &setup, &attempt, error))
        return FALSE;

    /* Afterwards, since make would also make the files that a makefile includes. */
    const gboolean compiled = compile(self, &setup, &attempt, error);
    if (!list_targets(self, &setup, cancellable, compiled ? error : NULL) || !compiled)
        return FALSE;

    self->programs = find_programs(self);
    return tl_programs_remember(self->programs, tl_project_get_state_folder(self->project),
                                error) &&
           (!tl_host_is_local(self->host) ||
            tl_project_index_note_build(self->project, self->folder,
                                        tl_mirror_get_root(self->mirror), self->programs,
                                        self->target == NULL, error));
}

GPtrArray *tl_build_dup_diagnostics(const TlBuild *self) {
    return self->log != NULL ? g_ptr_array_ref(tl_build_log_get_diagnostics(self->log))
                             : tl_diagnostics_new();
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
