#include "tl-compile-commands.h"

#include "tl-files.h"
#include "tl-language.h"

#include <glib/gi18n.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

GHashTable *tl_compile_commands_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)tl_command_free);
}

char *tl_compile_commands_dup_path(const char *file, const char *folder, const char *project) {
    g_autofree char *plain = g_canonicalize_filename(file, folder);
    g_autofree char *real = tl_files_dup_real_path(plain);

    return tl_files_relative(project, real) == NULL && tl_files_relative(project, plain) != NULL
               ? g_steal_pointer(&plain)
               : g_steal_pointer(&real);
}

static GStrv dup_arguments(const json_t *entry) {
    const json_t *arguments = json_object_get(entry, "arguments");
    const char *line = json_string_value(json_object_get(entry, "command"));
    GStrv words = NULL;

    if (json_array_size(arguments) == 0)
        return line != NULL && g_shell_parse_argv(line, NULL, &words, NULL) ? words : NULL;
    words = g_new0(char *, json_array_size(arguments) + 1);
    for (gsize i = 0; i < json_array_size(arguments); i++)
        words[i] = g_strdup(json_string_value(json_array_get(arguments, i)) ?: "");
    return words;
}

static json_t *load(const char *path, GError **error) {
    g_autofree char *text = NULL;
    json_error_t cause;

    if (!g_file_get_contents(path, &text, NULL, error))
        return NULL;
    json_t *entries =
        json_loads(g_str_has_prefix(text, "\xef\xbb\xbf") ? text + 3 : text, 0, &cause);
    if (entries == NULL)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                    _("It is not valid JSON (line %d: %s). Make it again."), cause.line,
                    cause.text);
    return entries;
}

gboolean tl_compile_commands_read(GHashTable *commands, const char *path, const char *project,
                                  GError **error) {
    g_autoptr(json_t) entries = load(path, error);
    g_autoptr(GHashTable) found = tl_compile_commands_new();
    g_autofree char *base = g_path_get_dirname(path);
    gboolean is_ours = FALSE;

    for (gsize i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        const char *directory = json_string_value(json_object_get(entry, "directory"));
        const char *file = json_string_value(json_object_get(entry, "file"));
        g_autofree char *folder = g_canonicalize_filename(directory ?: ".", base);
        g_autofree char *source = tl_compile_commands_dup_path(file ?: ".", folder, project);
        g_auto(GStrv) arguments = dup_arguments(entry);

        if (arguments == NULL || !g_file_test(source, G_FILE_TEST_IS_REGULAR))
            continue;
        is_ours |= tl_files_relative(project, source) != NULL;
        if (tl_language_is_source(tl_language_of(source)) &&
            !g_hash_table_contains(commands, source) && !g_hash_table_contains(found, source))
            g_hash_table_insert(found, g_steal_pointer(&source),
                                tl_command_new((const char *const *)arguments, folder));
    }
    if (entries != NULL && !is_ours)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                    _("It names no source of this project, so it is not used. Make it again."));

    GHashTableIter iter;
    g_hash_table_iter_init(&iter, found);
    for (gpointer source, command; is_ours && g_hash_table_iter_next(&iter, &source, &command);) {
        g_hash_table_iter_steal(&iter);
        g_hash_table_insert(commands, source, command);
    }
    return is_ours;
}

gboolean tl_compile_commands_write(GHashTable *commands, const char *path, GError **error) {
    g_autoptr(GList) sources = g_list_sort(g_hash_table_get_keys(commands), (GCompareFunc)strcmp);
    g_autoptr(json_t) entries = json_array();
    g_autofree char *before = NULL;

    for (const GList *link = sources; link != NULL; link = link->next) {
        const TlCommand *command = g_hash_table_lookup(commands, link->data);
        json_t *arguments = json_array();
        for (char **word = command->argv; *word != NULL; word++)
            json_array_append_new(arguments, json_string(*word));
        json_array_append_new(entries, json_pack("{ssssso}", "directory", command->folder, "file",
                                                 link->data, "arguments", arguments));
    }

    g_autofree char *text = json_dumps(entries, JSON_INDENT(1));
    g_file_get_contents(path, &before, NULL, NULL);
    return g_strcmp0(text, before) == 0 || tl_files_write(path, text, -1, error);
}
