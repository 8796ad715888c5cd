#include "tl-workspace.h"

#include "tl-cache.h"
#include "tl-files.h"
#include "tl-input.h"
#include "tl-lone-program.h"

#include <glib/gi18n.h>

static char *dup_place(const char *path) {
    const char *below_home = tl_files_relative(g_get_home_dir(), path);
    g_autofree char *place = g_build_filename("~", below_home, NULL);

    return g_filename_display_name(below_home != NULL ? place : path);
}

static gboolean open_project(TlWorkspace *self, const char *path, GError **error) {
    self->project = tl_project_open(path, error);
    if (self->project == NULL)
        return FALSE;

    self->kind = TL_WORKSPACE_PROJECT;
    self->history = g_object_ref(tl_project_get_history(self->project));
    self->name = g_utf8_make_valid(tl_project_get_name(self->project), -1);
    self->path = g_strdup(tl_project_get_folder(self->project));
    self->place = dup_place(self->path);
    /* A folder may hold several project files. */
    if (g_str_has_suffix(path, TL_PROJECT_SUFFIX)) {
        g_autofree char *folder = self->path;
        g_autofree char *name = g_path_get_basename(path);
        self->path = g_build_filename(folder, name, NULL);
    }
    return TRUE;
}

static gboolean open_program(TlWorkspace *self, const char *path, GError **error) {
    g_autoptr(TlSettings) settings = tl_lone_program_dup_settings(path, error);
    if (settings == NULL)
        return FALSE;

    self->kind = TL_WORKSPACE_PROGRAM;
    self->path = g_canonicalize_filename(path, NULL);
    self->history = tl_history_new(self->path);
    self->name = g_filename_display_basename(tl_settings_get_launch(settings)->program);
    self->place = dup_place(tl_settings_get_launch(settings)->program);
    return TRUE;
}

/* A run is a folder, and a file chooser can only pick what is in it. */
static char *dup_readable_path(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);

    if (!tl_formats_can_read(path) && !g_file_test(path, G_FILE_TEST_IS_DIR) &&
        tl_formats_can_read(folder))
        return g_steal_pointer(&folder);
    return g_strdup(path);
}

static TlWorkspace *open_standard_input(void) {
    TlWorkspace *self = g_atomic_rc_box_new(TlWorkspace);

    *self = (TlWorkspace){TL_WORKSPACE_FILE, g_strdup(_("Standard Input")),
                          g_strdup(TL_STANDARD_INPUT), .stamp = g_strdup(""), .is_stream = TRUE};
    return self;
}

TlWorkspace *tl_workspace_open(const char *path, GError **error) {
    if (g_str_equal(path, TL_STANDARD_INPUT))
        return open_standard_input();

    g_autoptr(TlWorkspace) self = g_atomic_rc_box_new0(TlWorkspace);
    g_autofree char *file = dup_readable_path(path);

    if (tl_lone_program_recognises(path))
        return open_program(self, path, error) ? g_steal_pointer(&self) : NULL;
    if (!tl_formats_can_read(file) &&
        (tl_project_recognises(path) || g_file_test(path, G_FILE_TEST_IS_DIR)))
        return open_project(self, path, error) ? g_steal_pointer(&self) : NULL;

    self->kind = TL_WORKSPACE_FILE;
    self->path = g_canonicalize_filename(file, NULL);
    self->name = g_filename_display_basename(self->path);
    self->place = dup_place(self->path);
    if (!g_file_test(self->path, G_FILE_TEST_IS_DIR)) {
        self->stamp = tl_cache_dup_stamp(self->path);
        self->is_stream = !g_file_test(self->path, G_FILE_TEST_IS_REGULAR);
    }
    return g_steal_pointer(&self);
}

TlWorkspace *tl_workspace_ref(TlWorkspace *self) {
    return g_atomic_rc_box_acquire(self);
}

static void clear_workspace(gpointer data) {
    TlWorkspace *self = data;

    g_free(self->name);
    g_free(self->path);
    g_free(self->place);
    g_free(self->stamp);
    g_clear_object(&self->project);
    g_clear_object(&self->history);
}

void tl_workspace_unref(TlWorkspace *self) {
    g_atomic_rc_box_release_full(self, clear_workspace);
}

static TlSelection *select_run(const char *path, TlReading *reading, GError **error) {
    g_autoptr(TlRun) run = tl_formats_read(path, reading, error);
    g_autoptr(TlSelection) nothing = tl_selection_new();

    return run != NULL ? tl_selection_with_run(nothing, run) : NULL;
}

TlSelection *tl_workspace_select_latest(const TlWorkspace *self, TlReading *reading,
                                        GError **error) {
    if (self->history == NULL)
        return select_run(self->path, reading, error);

    g_autoptr(GPtrArray) entries = tl_history_list(self->history, error);
    if (entries == NULL)
        return NULL;
    if (entries->len == 0)
        return tl_selection_new();

    const TlHistoryEntry *latest = entries->pdata[0];
    return select_run(latest->folder, reading, error);
}
