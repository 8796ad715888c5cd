#include "tl-project-index.h"

#include "cc/tl-log.h"
#include "tl-compile-commands.h"
#include "tl-file-kind.h"
#include "tl-files.h"
#include "tl-language.h"

#define INDEX_FOLDER "index"
#define LOG_FILE "commands.log"
#define BUILD_FOLDER "build"
/* These three are in that. The second has a line for the copy's root, and one for each program or
 * shared library. The third says that the default target has been built, and not only others. */
#define COMMANDS_FILE "compile_commands.json"
#define BINARIES_FILE "binaries"
#define WHOLE_MARK "whole"

static char *dup_path(TlProject *project, const char *folder, const char *name) {
    return g_build_filename(tl_project_get_state_folder(project), folder, name, NULL);
}

TlIndex *tl_project_open_index(TlProject *project) {
    g_autofree char *folder = dup_path(project, INDEX_FOLDER, NULL);
    return tl_index_open(folder);
}

gboolean tl_project_update_index(TlProject *project, const char *const *opened,
                                 TlIndexProgress *progress, GError **error) {
    g_autofree char *folder = dup_path(project, INDEX_FOLDER, NULL);
    g_autofree char *commands = dup_path(project, BUILD_FOLDER, COMMANDS_FILE);
    g_autofree char *mark = dup_path(project, BUILD_FOLDER, WHOLE_MARK);
    g_autofree char *list = dup_path(project, BUILD_FOLDER, BINARIES_FILE);
    g_autofree char *text = NULL;
    g_autoptr(TlPathMap) built_to_source = tl_path_map_new();
    g_auto(GStrv) lines =
        g_strsplit(g_file_get_contents(list, &text, NULL, NULL) ? text : "", "\n", -1);

    if (lines[0] != NULL)
        tl_path_map_add(built_to_source, lines[0], "/");
    const TlIndexSources sources = {
        .project = tl_project_get_folder(project),
        .folder = folder,
        .built_commands = commands,
        .is_built_whole = g_file_test(mark, G_FILE_TEST_EXISTS),
        .binaries = lines[0] != NULL ? (const char *const *)lines + 1 : NULL,
        .built_to_source = built_to_source,
        .opened = opened,
    };
    return tl_project_make_state_folder(project, error) &&
           tl_index_update(&sources, progress, error);
}

void tl_project_index_watch_build(const char *folder, TlCommand *command) {
    g_autofree char *log = g_build_filename(folder, LOG_FILE, NULL);
    tl_command_setenv(command, TL_CC_LOG_VARIABLE, log);
}

/* The user's own file or folder, if `path` is the copy of one. */
static char *dup_original(const char *path, const char *folder, const char *copy_root) {
    g_autofree char *absolute = g_canonicalize_filename(path, folder);
    const char *rest = tl_files_relative(copy_root, absolute);

    return rest != NULL && tl_files_has("/", rest) ? g_strconcat("/", rest, NULL)
                                                   : g_steal_pointer(&absolute);
}

/* The user's folders come first, and then their copies, which may hold generated headers. */
static TlCommand *new_users_command(const char *const *argv, const char *folder, const char *source,
                                    const char *copy_root) {
    static const char *const options[] = {"-I", "-isystem", "-iquote", "-idirafter", "-include"};
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *beside = g_path_get_dirname(source);

    for (const char *const *word = argv; *word != NULL; word++) {
        for (gsize i = 0; i < G_N_ELEMENTS(options); i++) {
            if (!g_str_has_prefix(*word, options[i]) || g_str_equal(*word, "-include-pch"))
                continue;
            const char *value =
                (*word)[strlen(options[i])] != '\0' ? *word + strlen(options[i]) : word[1];
            g_autofree char *own = dup_original(value ?: ".", folder, copy_root);
            g_autofree char *copy = g_canonicalize_filename(value ?: ".", folder);
            if (!g_str_equal(own, copy))
                g_strv_builder_add_many(builder, options[i], own, NULL);
        }
        g_strv_builder_add(builder, *word);
    }
    g_strv_builder_add_many(builder, "-iquote", beside, NULL);

    g_auto(GStrv) words = g_strv_builder_end(builder);
    return tl_command_new((const char *const *)words, folder);
}

static void add_record(GHashTable *commands, const char *const *record, const char *copy_root,
                       const char *project) {
    const char *folder = record[0];

    /* Those are the build system's probes. */
    if (record[1] == NULL || strstr(folder, "/CMakeFiles/") != NULL ||
        strstr(folder, "/meson-private") != NULL)
        return;
    for (const char *const *word = record + 2; *word != NULL; word++) {
        if (**word == '-' || !tl_language_is_source(tl_language_of(*word)))
            continue;
        g_autofree char *copy = g_canonicalize_filename(*word, folder);
        g_autofree char *own = dup_original(copy, folder, copy_root);
        if (g_file_test(own, G_FILE_TEST_IS_REGULAR) && strstr(own, "/meson-private/") == NULL)
            g_hash_table_insert(commands, tl_compile_commands_dup_path(own, "/", project),
                                new_users_command(record + 1, folder, copy, copy_root));
    }
}

static gboolean note_commands(TlProject *project, const char *folder, const char *copy_root,
                              GError **error) {
    g_autofree char *log = g_build_filename(folder, LOG_FILE, NULL);
    g_autofree char *path = dup_path(project, BUILD_FOLDER, COMMANDS_FILE);
    g_autoptr(GHashTable) commands = tl_compile_commands_new();
    g_autoptr(GPtrArray) record = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    g_autofree char *bytes = NULL;
    gsize length = 0;

    if (!g_file_get_contents(log, &bytes, &length, NULL))
        return TRUE;
    for (char *word = bytes; word < bytes + length; word += strlen(word) + 1) {
        if (*word != '\0') {
            g_ptr_array_add(record, word);
        } else if (record->len > 0) {
            add_record(commands, (const char *const *)record->pdata, copy_root,
                       tl_project_get_folder(project));
            g_ptr_array_set_size(record, 0);
        }
    }
    tl_compile_commands_read(commands, path, tl_project_get_folder(project), NULL);
    return tl_compile_commands_write(commands, path, error) && tl_files_remove(log, error);
}

static gboolean note_binaries(TlProject *project, const char *copy_root, const TlPrograms *programs,
                              GError **error) {
    g_autofree char *path = dup_path(project, BUILD_FOLDER, BINARIES_FILE);
    g_autoptr(GString) text = g_string_new(copy_root);

    for (guint i = 0; i < programs->list->len; i++)
        g_string_append_printf(text, "\n%s", ((const TlProgram *)programs->list->pdata[i])->path);
    for (guint i = 0; i < programs->library_folders->len; i++) {
        const char *folder = programs->library_folders->pdata[i];
        g_auto(GStrv) names = tl_files_list(folder);
        for (char **name = names; *name != NULL; name++)
            if (tl_file_kind_of(*name) == TL_FILE_SHARED_LIBRARY)
                g_string_append_printf(text, "\n%s/%s", folder, *name);
    }
    return g_file_set_contents_full(path, text->str, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666,
                                    error);
}

gboolean tl_project_index_note_build(TlProject *project, const char *folder, const char *copy_root,
                                     const TlPrograms *programs, gboolean is_whole,
                                     GError **error) {
    g_autofree char *mark = dup_path(project, BUILD_FOLDER, WHOLE_MARK);

    return (!is_whole || g_file_test(mark, G_FILE_TEST_EXISTS) ||
            tl_files_write(mark, "", 0, error)) &&
           note_commands(project, folder, copy_root, error) &&
           note_binaries(project, copy_root, programs, error);
}
