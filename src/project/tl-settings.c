#include "tl-settings.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

static const TlChoice modes[] = {
    [TL_MODE_INSTRUMENTED] = {"instrumented", N_("Calls and Samples")},
    [TL_MODE_TIME_ALL] = {"time-all", N_("Time Every Call")},
    [TL_MODE_SAMPLED] = {"sampled", N_("Samples Only")},
    [TL_MODE_PLAIN] = {"plain", N_("Plain Build")},
    [TL_MODE_DEBUG] = {"debug", N_("Debug Build")},
    {NULL},
};

static const TlChoice systems[] = {
    [TL_BUILD_SYSTEM_AUTOMATIC] = {"automatic", N_("Automatic")},
    [TL_BUILD_SYSTEM_MESON] = {"meson", N_("Meson")},
    [TL_BUILD_SYSTEM_CMAKE] = {"cmake", N_("CMake")},
    [TL_BUILD_SYSTEM_AUTOTOOLS] = {"autotools", N_("Autotools")},
    [TL_BUILD_SYSTEM_MAKE] = {"make", N_("Makefile")},
    {NULL},
};

const TlKey tl_settings_build_keys[] = {
    {"system", N_("Build system"), TL_KEY_CHOICE, offsetof(TlSettings, build_system), systems},
    {"makefile", N_("Makefile"), TL_KEY_TEXT, offsetof(TlSettings, makefile)},
    {"arguments", N_("Build arguments"), TL_KEY_WORDS, offsetof(TlSettings, build_arguments)},
    {"environment", N_("Build environment"), TL_KEY_VARIABLES,
     offsetof(TlSettings, build_environment)},
    {"jobs", N_("Jobs"), TL_KEY_COUNT, offsetof(TlSettings, jobs)},
    {"target", N_("Target"), TL_KEY_TEXT, offsetof(TlSettings, target)},
    {NULL},
};

const TlKey tl_settings_run_keys[] = {
    {"mode", N_("Mode"), TL_KEY_CHOICE, offsetof(TlSettings, mode), modes},
    {"configuration", N_("Run configuration"), TL_KEY_TEXT, offsetof(TlSettings, launch_name)},
    {"host", N_("Host"), TL_KEY_TEXT, offsetof(TlSettings, host_name)},
    {NULL},
};

const TlKey tl_target_options_keys[] = {
    {"arguments", N_("Target arguments"), TL_KEY_WORDS, offsetof(TlTargetOptions, arguments)},
    {"environment", N_("Target environment"), TL_KEY_VARIABLES,
     offsetof(TlTargetOptions, environment)},
    {"jobs", N_("Jobs"), TL_KEY_COUNT, offsetof(TlTargetOptions, jobs)},
    {NULL},
};

const TlKey tl_recipe_keys[] = {
    {"files", N_("Files"), TL_KEY_WORDS, offsetof(TlRecipe, files)},
    {"program", N_("Program"), TL_KEY_TEXT, offsetof(TlRecipe, program)},
    {"cc", N_("C compiler"), TL_KEY_WORDS, offsetof(TlRecipe, c_compiler)},
    {"cxx", N_("C++ compiler"), TL_KEY_WORDS, offsetof(TlRecipe, cxx_compiler)},
    {"fc", N_("Fortran compiler"), TL_KEY_WORDS, offsetof(TlRecipe, fortran_compiler)},
    {"cppflags", N_("Preprocessor flags"), TL_KEY_WORDS, offsetof(TlRecipe, preprocessor_flags)},
    {"cflags", N_("C flags"), TL_KEY_WORDS, offsetof(TlRecipe, c_flags)},
    {"cxxflags", N_("C++ flags"), TL_KEY_WORDS, offsetof(TlRecipe, cxx_flags)},
    {"fflags", N_("Fortran flags"), TL_KEY_WORDS, offsetof(TlRecipe, fortran_flags)},
    {"libraries", N_("Libraries"), TL_KEY_WORDS, offsetof(TlRecipe, libraries)},
    {"mpi", N_("MPI"), TL_KEY_FLAG, offsetof(TlRecipe, uses_mpi)},
    {"openmp", N_("OpenMP"), TL_KEY_FLAG, offsetof(TlRecipe, uses_openmp)},
    {NULL},
};

static TlTargetOptions *copy_target(const TlTargetOptions *target) {
    TlTargetOptions *copy = g_memdup2(target, sizeof *target);
    copy->name = g_strdup(target->name);
    tl_keys_own(tl_target_options_keys, copy);
    return copy;
}

static void free_target(gpointer data) {
    TlTargetOptions *target = data;
    g_free(target->name);
    tl_keys_clear(tl_target_options_keys, target);
    g_free(target);
}

static TlSettings *copy_without_lists(const TlSettings *settings) {
    TlSettings *copy = g_memdup2(settings, sizeof *settings);

    tl_keys_own(tl_settings_build_keys, copy);
    tl_keys_own(tl_settings_run_keys, copy);
    tl_keys_own(tl_recipe_keys, &copy->recipe);
    copy->launches = g_ptr_array_new_with_free_func((GDestroyNotify)tl_launch_free);
    copy->targets = g_ptr_array_new_with_free_func(free_target);
    copy->hosts = g_ptr_array_new_with_free_func((GDestroyNotify)tl_host_settings_free);
    return copy;
}

TlSettings *tl_settings_new(void) {
    TlSettings *self = copy_without_lists(&(TlSettings){0});
    g_ptr_array_add(self->launches, tl_launch_new(""));
    return self;
}

TlSettings *tl_settings_copy(const TlSettings *self) {
    TlSettings *copy = copy_without_lists(self);

    for (guint i = 0; i < self->launches->len; i++)
        g_ptr_array_add(copy->launches, tl_launch_copy(self->launches->pdata[i]));
    for (guint i = 0; i < self->targets->len; i++)
        g_ptr_array_add(copy->targets, copy_target(self->targets->pdata[i]));
    for (guint i = 0; i < self->hosts->len; i++)
        g_ptr_array_add(copy->hosts, tl_host_settings_copy(self->hosts->pdata[i]));
    return copy;
}

void tl_settings_free(TlSettings *self) {
    tl_keys_clear(tl_settings_build_keys, self);
    tl_keys_clear(tl_settings_run_keys, self);
    tl_keys_clear(tl_recipe_keys, &self->recipe);
    g_ptr_array_unref(self->launches);
    g_ptr_array_unref(self->targets);
    g_ptr_array_unref(self->hosts);
    g_free(self);
}

/* A name heads a group of the project file. */
static gboolean check_name(const char *name, GError **error) {
    if (*name != '\0' && g_utf8_validate(name, -1, NULL) &&
        !g_regex_match_simple("[][\\x00-\\x1f\\x7f]", name, 0, 0))
        return TRUE;
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                _("“%s” cannot be stored as a name. Choose one that is not empty and has no "
                  "square brackets."),
                name);
    return FALSE;
}

static gboolean check_named_launch(const TlSettings *self, const TlLaunch *launch, GError **error) {
    if (!check_name(launch->name, error))
        return FALSE;
    if (tl_settings_find_launch(self, launch->name, NULL) != launch) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                    _("Two run configurations are named “%s”. Rename one."), launch->name);
        return FALSE;
    }
    if (tl_launch_check(launch, error))
        return TRUE;
    g_prefix_error(error, _("Run configuration “%s”: "), launch->name);
    return FALSE;
}

static gboolean check_hosts(const TlSettings *self, GError **error) {
    for (guint i = 0; i < self->hosts->len; i++) {
        const TlHostSettings *host = self->hosts->pdata[i];
        if (!check_name(host->name, error))
            return FALSE;
        if (tl_hosts_find(self->hosts, host->name) != host) {
            g_set_error(error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                        _("Two hosts are named “%s”. Rename one."), host->name);
            return FALSE;
        }
        if (!tl_host_settings_check(host, error)) {
            g_prefix_error(error, _("Host “%s”: "), host->name);
            return FALSE;
        }
    }

    g_autoptr(TlHostSettings) in_use = tl_settings_dup_host(self);
    return in_use == NULL || tl_host_settings_check(in_use, error);
}

TlHostSettings *tl_settings_dup_host(const TlSettings *self) {
    const TlHostSettings *named = tl_hosts_find(self->hosts, self->host_name);
    const TlHostSettings bare = {.name = self->host_name, .destination = self->host_name};

    return tl_host_name_is_local(self->host_name)
               ? NULL
               : tl_host_settings_copy(named != NULL ? named : &bare);
}

gboolean tl_settings_check(const TlSettings *self, GError **error) {
    for (guint i = 1; i < self->launches->len; i++)
        if (!check_named_launch(self, self->launches->pdata[i], error))
            return FALSE;
    for (guint i = 0; i < self->targets->len; i++) {
        const TlTargetOptions *target = self->targets->pdata[i];
        if (!check_name(target->name, error) ||
            !tl_keys_check(tl_target_options_keys, target, error))
            return FALSE;
    }
    return check_hosts(self, error) && tl_keys_check(tl_settings_build_keys, self, error) &&
           tl_keys_check(tl_settings_run_keys, self, error) &&
           tl_keys_check(tl_recipe_keys, &self->recipe, error) &&
           tl_launch_check(self->launches->pdata[0], error) &&
           tl_settings_find_launch(self, self->launch_name, error) != NULL;
}

TlLaunch *tl_settings_get_launch(const TlSettings *self) {
    return tl_settings_find_launch(self, self->launch_name, NULL);
}

TlLaunch *tl_settings_find_launch(const TlSettings *self, const char *name, GError **error) {
    g_autoptr(GString) known = g_string_new(_("“” for the default"));

    for (guint i = 0; i < self->launches->len; i++) {
        TlLaunch *launch = self->launches->pdata[i];
        if (g_str_equal(launch->name, name))
            return launch;
        if (i > 0)
            g_string_append_printf(known, ", “%s”", launch->name);
    }
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                _("There is no run configuration “%s”. Choose one of: %s."), name, known->str);
    return NULL;
}

TlTargetOptions *tl_settings_find_target(const TlSettings *self, const char *name) {
    for (guint i = 0; i < self->targets->len; i++) {
        TlTargetOptions *target = self->targets->pdata[i];
        if (g_str_equal(target->name, name))
            return target;
    }
    return NULL;
}

TlTargetOptions *tl_settings_ensure_target(TlSettings *self, const char *name) {
    if (tl_settings_find_target(self, name) == NULL)
        g_ptr_array_add(self->targets, copy_target(&(TlTargetOptions){.name = (char *)name}));
    return tl_settings_find_target(self, name);
}

void tl_settings_add_words(char **words, const char *more) {
    /* Joined anew, because either may end in a comment. */
    g_auto(GStrv) first = tl_settings_split(*words);
    g_auto(GStrv) second = tl_settings_split(more);
    g_autofree char *before = tl_command_join((const char *const *)first);
    g_autofree char *after = tl_command_join((const char *const *)second);

    g_free(*words);
    *words = g_strstrip(g_strjoin(" ", before, after, NULL));
}

TlSettings *tl_settings_copy_for_target(const TlSettings *self, const char *target) {
    TlSettings *copy = tl_settings_copy(self);

    if (target != NULL) {
        g_free(copy->target);
        copy->target = g_strdup(target);
    }

    const TlTargetOptions *options = tl_settings_find_target(self, copy->target);
    if (options != NULL) {
        tl_settings_add_words(&copy->build_arguments, options->arguments);
        tl_settings_add_words(&copy->build_environment, options->environment);
        copy->jobs = options->jobs > 0 ? options->jobs : self->jobs;
    }
    return copy;
}

const char *tl_mode_get_id(TlMode mode) {
    return modes[mode].id;
}

const char *tl_mode_get_label(TlMode mode) {
    return _(modes[mode].label);
}

gboolean tl_mode_parse(const char *id, TlMode *mode, GError **error) {
    const int found = tl_choices_find(modes, id, error);
    if (found >= 0)
        *mode = found;
    return found >= 0;
}

const char *tl_build_system_get_id(TlBuildSystem system) {
    return systems[system].id;
}

const char *tl_build_system_get_label(TlBuildSystem system) {
    return _(systems[system].label);
}
