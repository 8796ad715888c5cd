/* tautline-cli makefile and targets. */
#include "tl-cli.h"
#include "tl-commands.h"
#include "tl-files.h"
#include "tl-generator.h"
#include "tl-source-set.h"
#include "tl-targets.h"

#include <glib/gi18n.h>

typedef struct {
    GStrv added;
    GStrv removed;
    GStrv assignments;
} Changes;

static void clear_changes(Changes *changes) {
    g_strfreev(changes->added);
    g_strfreev(changes->removed);
    g_strfreev(changes->assignments);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Changes, clear_changes)

/* Prints why, if it fails. */
static TlProject *open_project(char **words, const TlCliSyntax *syntax, TlCliStatus *status) {
    g_auto(GStrv) operands = tl_cli_parse(words, syntax, NULL);
    g_autoptr(GError) error = NULL;

    *status = TL_CLI_WRONG_USAGE;
    if (operands == NULL)
        return NULL;

    TlProject *project = tl_project_open(operands[0] != NULL ? operands[0] : ".", &error);
    *status = project != NULL ? TL_CLI_DONE : tl_cli_fail(error);
    return project;
}

static gboolean assign(TlRecipe *recipe, const char *assignment, GError **error) {
    g_auto(GStrv) parts = g_strsplit(assignment, "=", 2);
    g_autoptr(GString) known = g_string_new(NULL);

    for (const TlKey *key = tl_recipe_keys; key->name != NULL; key++) {
        if (g_strv_length(parts) == 2 && g_ascii_strcasecmp(key->name, parts[0]) == 0)
            return tl_key_parse(key, recipe, parts[1], error) &&
                   tl_keys_check(tl_recipe_keys, recipe, error);
        g_string_append_printf(known, "%s%s", known->len > 0 ? ", " : "", key->name);
    }
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                _("“%s” is not of the form KEY=VALUE. The keys are: %s."), assignment, known->str);
    return FALSE;
}

static void add_files(GPtrArray *files, const char *folder, GStrv names) {
    for (; names != NULL && *names != NULL; names++) {
        g_autofree char *path = tl_source_set_dup_relative(folder, *names);
        if (!g_ptr_array_find_with_equal_func(files, path, g_str_equal, NULL))
            g_ptr_array_add(files, g_steal_pointer(&path));
    }
}

/* `name` is a file, or a folder of them. */
static gboolean remove_files(GPtrArray *files, const char *folder, const char *name,
                             GError **error) {
    g_autofree char *path = tl_source_set_dup_relative(folder, name);
    const guint before = files->len;

    for (guint i = files->len; i > 0; i--)
        if (tl_files_relative(path, files->pdata[i - 1]) != NULL)
            g_ptr_array_remove_index(files, i - 1);
    if (files->len == before)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                    _("“%s” is not among the files. Give its path from the project’s folder."),
                    name);
    return files->len < before;
}

static gboolean change_files(TlRecipe *recipe, const char *folder, const Changes *changes,
                             GError **error) {
    g_auto(GStrv) before = tl_settings_split(recipe->files);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);

    add_files(files, folder, before);
    for (char **name = changes->removed; name != NULL && *name != NULL; name++)
        if (!remove_files(files, folder, *name, error))
            return FALSE;
    add_files(files, folder, changes->added);

    g_ptr_array_add(files, NULL);
    g_free(recipe->files);
    recipe->files = tl_command_join((const char *const *)files->pdata);
    return TRUE;
}

int tl_cli_makefile(char **words) {
    g_auto(Changes) changes = {0};
    const GOptionEntry options[] = {
        {"add", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &changes.added, _("Compile this source too"),
         "FILE"},
        {"remove", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &changes.removed,
         _("Leave this source or folder out"), "FILE"},
        {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &changes.assignments,
         _("Set files, program, cc, cxx, fc, cppflags, cflags, cxxflags, fflags, libraries, mpi or "
           "openmp"),
         "KEY=VALUE"},
        G_OPTION_ENTRY_NULL,
    };
    const TlCliSyntax syntax = {
        "[PROJECT]", _("Generates a Makefile for a folder of sources, and prints its path."),
        options, 0, 1};
    TlCliStatus status;
    g_autoptr(TlProject) project = open_project(words, &syntax, &status);
    if (project == NULL)
        return status;

    const char *folder = tl_project_get_folder(project);
    g_autoptr(TlSettings) settings = tl_project_dup_settings(project);
    g_autoptr(GError) error = NULL;

    if (*settings->recipe.files == '\0')
        tl_generator_propose(&settings->recipe, folder);
    for (char **word = changes.assignments; word != NULL && *word != NULL; word++)
        if (!assign(&settings->recipe, *word, &error))
            return tl_cli_wrong_usage("%s", error->message);
    if (!change_files(&settings->recipe, folder, &changes, &error) ||
        !tl_generator_write(project, settings, &error))
        return tl_cli_fail(error);

    g_autofree char *name = tl_generator_dup_name(project, settings, NULL);
    printf("%s/%s\n", folder, name);
    return TL_CLI_DONE;
}

int tl_cli_targets(char **words) {
    const GOptionEntry options[] = {G_OPTION_ENTRY_NULL};
    const TlCliSyntax syntax = {"[PROJECT]", _("Lists a project’s targets, and runs nothing."),
                                options, 0, 1};
    TlCliStatus status;
    g_autoptr(TlProject) project = open_project(words, &syntax, &status);
    if (project == NULL)
        return status;

    gboolean are_exact;
    g_auto(GStrv) targets = tl_targets_dup(project, &are_exact);
    for (char **target = targets; *target != NULL; target++)
        puts(*target);
    if (!are_exact)
        fputs(_("tautline-cli: The first build may find more.\n"), stderr);
    return TL_CLI_DONE;
}
