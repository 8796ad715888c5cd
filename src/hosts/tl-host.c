#include "tl-host.h"

#include "tl-files.h"

#include <glib/gstdio.h>

static void free_program(gpointer data) {
    TlHostProgram *program = data;
    g_free(program->path);
    g_free(program->stamp);
    g_free(program);
}

GPtrArray *tl_host_programs_new(void) {
    return g_ptr_array_new_with_free_func(free_program);
}

void tl_host_programs_add(GPtrArray *programs, char *path, char *stamp) {
    const TlHostProgram program = {path, stamp};
    g_ptr_array_add(programs, g_memdup2(&program, sizeof program));
}

static gboolean run(const TlHost *self, const TlCommand *command, const TlStreams *streams,
                    GCancellable *cancellable, TlExit *exit, GError **error) {
    return tl_process_run(command, streams, cancellable, exit, error);
}

static gboolean share(const TlHost *self, const char *folder, GCancellable *cancellable,
                      GError **error) {
    return TRUE;
}

static const char *get_variable(const TlHost *self, const char *name) {
    return g_getenv(name);
}

static guint count_processors(const TlHost *self) {
    return g_get_num_processors();
}

static void add_if_program(GPtrArray *programs, const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    GStatBuf status;

    if (g_stat(path, &status) != 0 || !S_ISREG(status.st_mode) || g_access(path, X_OK) != 0)
        return;
    g_autofree char *real = tl_files_dup_real_path(path);
    tl_host_programs_add(
        programs, g_steal_pointer(&path),
        g_strdup_printf("%s %ld %ld", real, (long)status.st_size, (long)status.st_mtime));
}

static GPtrArray *find_programs(const TlHost *self, const GRegex *names) {
    g_auto(GStrv) folders = g_strsplit(g_getenv("PATH") != NULL ? g_getenv("PATH") : "", ":", -1);
    GPtrArray *programs = tl_host_programs_new();

    for (char **folder = folders; *folder != NULL; folder++) {
        g_auto(GStrv) entries = tl_files_list(*folder);
        for (char **name = entries; *name != NULL; name++)
            if (g_regex_match(names, *name, 0, NULL))
                add_if_program(programs, *folder, *name);
    }
    return programs;
}

const TlHost *tl_host_get_local(void) {
    static const TlHost local = {
        "local", "", "", run, share, get_variable, count_processors, find_programs,
    };
    return &local;
}

gboolean tl_host_is_local(const TlHost *self) {
    return self == tl_host_get_local();
}

gboolean tl_host_has_program(const TlHost *self, const char *name) {
    if (tl_host_is_local(self)) {
        g_autofree char *path = g_find_program_in_path(name);
        return path != NULL;
    }

    g_autofree char *escaped = g_regex_escape_string(name, -1);
    g_autofree char *pattern = g_strconcat("^", escaped, "$", NULL);
    g_autoptr(GRegex) names = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GPtrArray) programs = self->find_programs(self, names);
    return programs->len > 0;
}

gboolean tl_host_run_plan(const TlHost *self, const TlPlan *plan, const TlPlanObserver *observer,
                          GCancellable *cancellable, TlExit *exit, GError **error) {
    *exit = (TlExit){0};
    for (guint i = 0; i < tl_plan_get_n_steps(plan) && exit->code == 0; i++) {
        const TlStep *step = tl_plan_get_step(plan, i);
        const TlStreams *streams =
            step->kind == TL_STEP_COMPILE ? &observer->compile : &observer->execute;

        if (observer->step_started != NULL)
            observer->step_started(step, observer->user_data);
        if (!self->run(self, step->command, streams, cancellable, exit, error))
            return FALSE;
    }
    return TRUE;
}
