#include "tl-programs.h"

#include "tl-file-kind.h"
#include "tl-files.h"
#include "tl-mirror.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define LIST_FILE "programs"
#define LIBTOOL_FOLDER ".libs/"

static void free_program(gpointer data) {
    TlProgram *program = data;
    g_free(program->name);
    g_free(program->path);
    g_free(program);
}

void tl_programs_free(TlPrograms *self) {
    g_ptr_array_unref(self->list);
    g_ptr_array_unref(self->library_folders);
    g_free(self);
}

/* Libtool hides a program, and puts a script in its place. */
static char *dup_name(const char *relative) {
    GString *name = g_string_new(relative);
    g_string_replace(name, LIBTOOL_FOLDER, "", 0);
    return g_string_free(name, FALSE);
}

static void search(TlPrograms *self, const char *top, const char *folder) {
    static const char *const probes[] = {"CMakeFiles", "meson-private", NULL};
    g_auto(GStrv) names = tl_files_list(folder);
    gboolean has_library = FALSE;
    GStatBuf status;

    for (char **name = names; *name != NULL; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (g_strv_contains(probes, *name) || tl_file_kind_of(*name) == TL_FILE_SOURCE ||
            g_lstat(path, &status) != 0)
            continue;

        if (S_ISDIR(status.st_mode)) {
            search(self, top, path);
        } else if (S_ISREG(status.st_mode) && status.st_mtime != TL_MIRROR_OUTDATED) {
            has_library |= tl_file_kind_of(path) == TL_FILE_SHARED_LIBRARY;
            if ((status.st_mode & S_IXUSR) != 0 && strstr(path, LIBTOOL_FOLDER "lt-") == NULL &&
                tl_file_is_program(path)) {
                const TlProgram program = {dup_name(tl_files_relative(top, path)), g_strdup(path)};
                g_ptr_array_add(self->list, g_memdup2(&program, sizeof program));
            }
        }
    }
    if (has_library)
        g_ptr_array_add(self->library_folders, g_strdup(folder));
}

/* Lower is likelier: named like the project, then no test or helper, then near the top. */
static int get_rank(const TlProgram *program, const char *project_name) {
    enum {
        OTHER_NAME = 1000,
        HELPER = 100
    };
    g_autofree char *name = g_ascii_strdown(program->name, -1);
    const char *file_name = strrchr(name, '/') != NULL ? strrchr(name, '/') + 1 : name;
    int rank = g_ascii_strcasecmp(file_name, project_name) == 0 ? 0 : OTHER_NAME;

    if (strstr(name, "test") != NULL || strstr(name, "check") != NULL ||
        g_str_has_prefix(file_name, "gen") || g_str_has_prefix(name, "subprojects/") ||
        g_str_has_prefix(name, "_deps/"))
        rank += HELPER;
    for (const char *letter = name; *letter != '\0'; letter++)
        rank += *letter == '/';
    return rank;
}

static int compare_programs(gconstpointer a, gconstpointer b, gpointer project_name) {
    const TlProgram *first = *(TlProgram *const *)a;
    const TlProgram *second = *(TlProgram *const *)b;
    const int order = get_rank(first, project_name) - get_rank(second, project_name);
    return order != 0 ? order : strverscmp(first->name, second->name);
}

TlPrograms *tl_programs_find(const char *const *folders, const char *project_name) {
    TlPrograms *self = g_new(TlPrograms, 1);
    self->list = g_ptr_array_new_with_free_func(free_program);
    self->library_folders = g_ptr_array_new_with_free_func(g_free);

    for (; *folders != NULL; folders++)
        search(self, *folders, *folders);
    g_ptr_array_sort_with_data(self->list, compare_programs, (gpointer)project_name);
    return self;
}

gboolean tl_programs_remove(const TlPrograms *self, GError **error) {
    for (guint i = 0; i < self->list->len; i++) {
        const char *path = ((const TlProgram *)self->list->pdata[i])->path;
        g_autofree char *folder = g_path_get_dirname(path);
        g_autofree char *script = g_strconcat(folder, "/..", strrchr(path, '/'), NULL);

        if (!tl_files_remove(path, error) ||
            (g_str_has_suffix(folder, "/.libs") && !tl_files_remove(script, error)))
            return FALSE;
    }
    return TRUE;
}

const TlProgram *tl_programs_lookup(const TlPrograms *self, const char *name) {
    const char *wanted = g_str_has_prefix(name, "./") ? name + 2 : name;
    const TlProgram *namesake = NULL;
    guint n_namesakes = 0;

    for (guint i = 0; i < self->list->len; i++) {
        const TlProgram *program = self->list->pdata[i];
        if (g_str_equal(program->name, wanted))
            return program;
        if (g_str_equal(strrchr(program->path, '/') + 1, wanted)) {
            namesake = program;
            n_namesakes++;
        }
    }
    return n_namesakes == 1 ? namesake : NULL;
}

char *tl_programs_describe(const TlPrograms *self) {
    enum {
        MOST_NAMED = 12
    };
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; i < MIN(self->list->len, MOST_NAMED); i++) {
        const TlProgram *program = self->list->pdata[i];
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", program->name);
    }
    if (self->list->len > MOST_NAMED)
        g_string_append_printf(text, _(" and %u more"), self->list->len - MOST_NAMED);
    return g_filename_display_name(text->str);
}

gboolean tl_programs_remember(const TlPrograms *self, const char *state_folder, GError **error) {
    g_autofree char *path = g_build_filename(state_folder, LIST_FILE, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *before = NULL;

    for (guint i = 0; i < self->list->len; i++) {
        const TlProgram *program = self->list->pdata[i];
        g_string_append_printf(text, "%s%s", i > 0 ? "\n" : "", program->name);
    }
    /* Replacing a file waits for the disk. */
    return (g_file_get_contents(path, &before, NULL, NULL) && g_str_equal(before, text->str)) ||
           tl_files_write(path, text->str, -1, error);
}

GStrv tl_programs_recall(const char *state_folder) {
    g_autofree char *path = g_build_filename(state_folder, LIST_FILE, NULL);
    g_autofree char *text = NULL;
    return g_strsplit(g_file_get_contents(path, &text, NULL, NULL) ? text : "", "\n", -1);
}
