#include "tl-project.h"

#include "tl-builder.h"
#include "tl-files.h"
#include "tl-programs.h"
#include "tl-project-file.h"
#include "tl-walk.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

struct _TlProject {
    GObject parent_instance;
    char *name;
    char *folder;
    char *state_folder;
    char *file;       /* in the project's folder; it need not exist */
    char *saved_file; /* the same, unless the folder is read-only */
    TlHistory *history;
    GMutex lock; /* for the settings and their file */
    TlSettings *settings;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE(TlProject, tl_project, G_TYPE_OBJECT)

static void tl_project_finalize(GObject *object) {
    TlProject *self = TL_PROJECT(object);

    g_free(self->name);
    g_free(self->folder);
    g_free(self->state_folder);
    g_free(self->file);
    g_free(self->saved_file);
    g_clear_object(&self->history);
    g_clear_pointer(&self->settings, tl_settings_free);
    g_mutex_clear(&self->lock);
    G_OBJECT_CLASS(tl_project_parent_class)->finalize(object);
}

static void tl_project_class_init(TlProjectClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = tl_project_finalize;
    changed_signal = g_signal_new("changed", TL_TYPE_PROJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void tl_project_init(TlProject *self) {
    g_mutex_init(&self->lock);
}

static gboolean is_project_file(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    return name[0] != '.' && g_str_has_suffix(name, TL_PROJECT_SUFFIX) &&
           g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static char *find_project_file(const char *folder) {
    g_auto(GStrv) names = tl_files_list(folder);

    for (char **name = names; *name != NULL; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (is_project_file(path))
            return g_steal_pointer(&path);
    }
    return NULL;
}

/* Not deeper, or a home folder would be a project. */
static gboolean has_sources(const char *folder) {
    g_autoptr(GPtrArray) sources = tl_walk_list_sources(folder, 1);
    return sources->len > 0;
}

gboolean tl_project_recognises(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *file = find_project_file(path);

    for (TlBuildSystem system = TL_BUILD_SYSTEM_MESON; system < TL_N_BUILD_SYSTEMS; system++) {
        const TlBuilder *builder = tl_builder_get(system);
        if (tl_builder_is_in(builder, path) || (g_strv_contains(builder->build_files, name) &&
                                                g_file_test(path, G_FILE_TEST_IS_REGULAR)))
            return TRUE;
    }
    return file != NULL || is_project_file(path) || has_sources(path);
}

static gboolean is_writable(const char *path) {
    return g_access(path, W_OK) == 0;
}

/* Runs are data, so they never go in a cache. A colon cannot be in the PATH of a build. */
static char *dup_state_folder(const char *folder) {
    g_autofree char *inside = g_build_filename(folder, ".tautline", NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, folder, -1);
    g_autofree char *name = g_strndup(hash, 16);
    g_autofree char *outside =
        g_build_filename(g_get_user_data_dir(), "tautline", "projects", name, NULL);
    const gboolean fits_inside =
        strchr(folder, ':') == NULL &&
        (g_file_test(inside, G_FILE_TEST_EXISTS)
             ? is_writable(inside)
             : is_writable(folder) && !g_file_test(outside, G_FILE_TEST_EXISTS));

    return tl_files_dup_real_path(fits_inside ? inside : outside);
}

static gboolean check_is_project(const char *path, GError **error) {
    g_autofree char *name = g_filename_display_name(path);

    if (g_access(path, R_OK) != 0) {
        const int cause = errno;
        g_set_error(error, G_IO_ERROR, g_io_error_from_errno(cause),
                    _("Cannot open the project “%s”: %s."), name, g_strerror(cause));
        return FALSE;
    }
    if (!tl_project_recognises(path)) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                    _("“%s” is not a project. Choose a folder that has C, C++ or Fortran sources, "
                      "a Makefile, a configure script, a CMakeLists.txt or a meson.build."),
                    name);
        return FALSE;
    }
    return TRUE;
}

static const char *get_current_file(TlProject *self) {
    return g_file_test(self->saved_file, G_FILE_TEST_EXISTS) ? self->saved_file : self->file;
}

TlProject *tl_project_open(const char *path, GError **error) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    if (!check_is_project(absolute, error))
        return NULL;

    g_autoptr(TlProject) self = g_object_new(TL_TYPE_PROJECT, NULL);
    g_autofree char *parent = g_path_get_dirname(absolute);
    self->folder =
        tl_files_dup_real_path(g_file_test(absolute, G_FILE_TEST_IS_DIR) ? absolute : parent);
    self->file = is_project_file(absolute) ? g_strdup(absolute) : find_project_file(self->folder);
    if (self->file == NULL) {
        g_autofree char *stem = g_path_get_basename(self->folder);
        self->file =
            g_strconcat(self->folder, "/", stem + strspn(stem, "."), TL_PROJECT_SUFFIX, NULL);
    }
    self->name = g_filename_display_basename(self->file);
    self->name[strlen(self->name) - strlen(TL_PROJECT_SUFFIX)] = '\0';

    self->state_folder = dup_state_folder(self->folder);
    self->saved_file = is_writable(self->folder)
                           ? g_strdup(self->file)
                           : g_build_filename(self->state_folder, "settings.ini", NULL);
    self->history = tl_history_new(self->state_folder);
    self->settings = tl_project_file_read(get_current_file(self), error);
    return self->settings != NULL ? g_steal_pointer(&self) : NULL;
}

const char *tl_project_get_name(TlProject *self) {
    return self->name;
}

const char *tl_project_get_folder(TlProject *self) {
    return self->folder;
}

const char *tl_project_get_state_folder(TlProject *self) {
    return self->state_folder;
}

gboolean tl_project_make_state_folder(TlProject *self, GError **error) {
    g_autofree char *ignore = g_build_filename(self->state_folder, ".gitignore", NULL);
    return g_file_test(ignore, G_FILE_TEST_EXISTS) ||
           (tl_files_make_folder(self->state_folder, error) &&
            tl_files_write(ignore, "*\n", -1, error));
}

TlHistory *tl_project_get_history(TlProject *self) {
    return self->history;
}

gboolean tl_project_reload(TlProject *self, GError **error) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    TlSettings *settings = tl_project_file_read(get_current_file(self), error);

    if (settings != NULL) {
        tl_settings_free(self->settings);
        self->settings = settings;
    }
    return settings != NULL;
}

TlSettings *tl_project_dup_settings(TlProject *self) {
    tl_project_reload(self, NULL);

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    return tl_settings_copy(self->settings);
}

static void make_relative(const char *folder, char **path) {
    const char *rest = tl_files_relative(folder, *path);
    if (rest != NULL)
        memmove(*path, rest, strlen(rest) + 1);
}

static gboolean store_settings(TlProject *self, const TlSettings *settings, GError **error) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    g_autoptr(TlSettings) portable = tl_settings_copy(settings);
    g_autofree char *saved_folder = g_path_get_dirname(self->saved_file);

    for (guint i = 0; i < portable->launches->len; i++) {
        TlLaunch *launch = portable->launches->pdata[i];
        make_relative(self->folder, &launch->program);
        make_relative(self->folder, &launch->working_folder);
    }
    return tl_settings_check(portable, error) && tl_files_make_folder(saved_folder, error) &&
           tl_project_file_update(get_current_file(self), self->saved_file, portable, error);
}

gboolean tl_project_set_settings(TlProject *self, const TlSettings *settings, GError **error) {
    if (!store_settings(self, settings, error))
        return FALSE;
    g_signal_emit(self, changed_signal, 0);
    return TRUE;
}

gboolean tl_project_has_build_system(TlProject *self, TlBuildSystem system) {
    return system == TL_BUILD_SYSTEM_AUTOMATIC ||
           tl_builder_is_in(tl_builder_get(system), self->folder);
}

TlBuildSystem tl_project_find_build_system(TlProject *self, const TlSettings *settings) {
    g_auto(TlInherited) inherited = tl_inherited_start();
    const TlBuilder *builder = tl_builder_choose(self->folder, settings->build_system,
                                                 tl_host_get_local(), &inherited, NULL);
    return builder != NULL ? builder->system : TL_BUILD_SYSTEM_AUTOMATIC;
}

GStrv tl_project_dup_programs(TlProject *self) {
    return tl_programs_recall(self->state_folder);
}
