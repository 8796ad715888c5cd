#include "tl-builder.h"
#include "tl-files.h"
#include "tl-install.h"

#include <glib/gi18n.h>
#include <jansson.h>

#define CACHE "CMakeCache.txt"
#define FILE_API ".cmake/api/v1"
#define MODEL "codemodel-v2"

typedef enum {
    FIELD_LINE,
    FIELD_NAME,
    FIELD_TYPE,
    FIELD_VALUE,
} Field;

/* A GStrv for each entry, indexed by Field. */
static GPtrArray *read_cache(const char *folder) {
    g_autofree char *path = g_build_filename(folder, CACHE, NULL);
    g_autoptr(GRegex) pattern =
        g_regex_new("^([\\w.+-]+):([A-Z]+)=(.*)$", G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    GPtrArray *entries = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_autofree char *text = NULL;
    g_autoptr(GMatchInfo) match = NULL;

    if (g_file_get_contents(path, &text, NULL, NULL))
        for (g_regex_match(pattern, text, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL))
            g_ptr_array_add(entries, g_match_info_fetch_all(match));
    return entries;
}

static const char *find_value(const GPtrArray *entries, const char *name) {
    for (guint i = 0; i < entries->len; i++) {
        char *const *entry = entries->pdata[i];
        if (g_str_equal(entry[FIELD_NAME], name))
            return entry[FIELD_VALUE];
    }
    return "";
}

static gboolean carries_over(char *const *entry, const char *build_folder) {
    static const char *const kept_types[] = {"BOOL", "STRING",        "FILEPATH",
                                             "PATH", "UNINITIALIZED", NULL};
    static const char *const only_read[] = {"CMAKE_TOOLCHAIN_FILE", "CMAKE_PREFIX_PATH",
                                            "CMAKE_MODULE_PATH", NULL};
    const char *name = entry[FIELD_NAME];

    /* Nothing may lead our build to write where the user's does. */
    return g_strv_contains(kept_types, entry[FIELD_TYPE]) &&
           !g_str_has_suffix(entry[FIELD_VALUE], "NOTFOUND") &&
           !g_str_equal(name, "CMAKE_MAKE_PROGRAM") && strstr(name, "_OUTPUT_") == NULL &&
           !g_str_has_suffix(name, "_LAUNCHER") &&
           (tl_files_relative(build_folder, entry[FIELD_VALUE]) == NULL ||
            g_strv_contains(only_read, name));
}

static gboolean inherit(const char *folder, const char *project, TlInherited *inherited) {
    g_autoptr(GPtrArray) entries = read_cache(folder);
    g_autofree char *home = tl_files_dup_real_path(find_value(entries, "CMAKE_HOME_DIRECTORY"));
    const char *build_folder = find_value(entries, "CMAKE_CACHEFILE_DIR");
    if (*build_folder == '\0' || !g_str_equal(home, project))
        return FALSE;

    for (guint i = 0; i < entries->len; i++) {
        char *const *entry = entries->pdata[i];
        if (g_str_equal(entry[FIELD_NAME], "CMAKE_BUILD_TYPE") &&
            g_ascii_strcasecmp(entry[FIELD_VALUE], "Debug") == 0)
            g_ptr_array_add(inherited->arguments, g_strdup("-DCMAKE_BUILD_TYPE=RelWithDebInfo"));
        else if (carries_over(entry, build_folder))
            g_ptr_array_add(inherited->arguments, g_strconcat("-D", entry[FIELD_LINE], NULL));
    }
    return TRUE;
}

/* No build type is forced: its flags would override those of the project, and tautline-cc sees to
 * optimisation and debug information. */
static gboolean add_configure_step(const TlBuildSetup *setup, TlPlan *plan, GError **error) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *queries = g_build_filename(setup->output, FILE_API, "query", NULL);
    g_autofree char *query = g_build_filename(queries, MODEL, NULL);
    gboolean has_generator = FALSE;

    if (strpbrk(setup->source, "\";\\") != NULL) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                    _("CMake cannot build in a folder whose path has a double quote, a semicolon "
                      "or a backslash. Rename or move the project’s folder."));
        return FALSE;
    }

    g_strv_builder_add_many(words, "cmake", "-S", setup->source, "-B", setup->output,
                            "--no-warn-unused-cli", NULL);
    for (guint i = 0; i < setup->inherited->arguments->len; i++)
        g_strv_builder_add(words, setup->inherited->arguments->pdata[i]);
    g_strv_builder_add(words, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
    if (setup->wraps_compilers) {
        g_autofree char *script = tl_install_dup_path(TL_INSTALL_CMAKE_SCRIPT);
        g_autofree char *word = g_strconcat("-DCMAKE_PROJECT_INCLUDE=", script, NULL);
        g_strv_builder_add(words, word);
    }
    for (const char *const *word = setup->arguments; *word != NULL; word++) {
        g_strv_builder_add(words, *word);
        has_generator |= g_str_has_prefix(*word, "-G");
    }
    if (!has_generator)
        g_strv_builder_add(words, tl_host_has_program(setup->host, "ninja") ? "-GNinja"
                                                                            : "-GUnix Makefiles");
    tl_builder_add_step(plan, words, setup->source);
    return tl_files_make_folder(queries, error) && tl_files_write(query, "", 0, error);
}

static GStrv list_program_options(const char *output) {
    static const char *const off[] = {"OFF", "Off", "off", "FALSE", "NO", "0", NULL};
    g_autoptr(GPtrArray) entries = read_cache(output);
    g_autoptr(GStrvBuilder) options = g_strv_builder_new();

    for (guint i = 0; i < entries->len; i++) {
        char *const *entry = entries->pdata[i];
        g_autofree char *word = g_strdup_printf("-D%s=ON", entry[FIELD_NAME]);
        if (g_str_equal(entry[FIELD_TYPE], "BOOL") && g_strv_contains(off, entry[FIELD_VALUE]) &&
            tl_builder_option_adds_programs(entry[FIELD_NAME]))
            g_strv_builder_add(options, word);
    }
    return g_strv_builder_end(options);
}

static void add_build_step(const TlBuildSetup *setup, TlPlan *plan) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();

    g_strv_builder_add_many(words, "cmake", "--build", ".", "--parallel", setup->jobs, NULL);
    if (setup->target != NULL)
        g_strv_builder_add_many(words, "--target", setup->target, NULL);
    tl_builder_add_step(plan, words, setup->output);
}

static void read_targets(const char *text, const char *subfolder, GPtrArray *names) {
    tl_builder_add_matches("^[ \\t]*(?i:add_(?:executable|library|custom_target))\\s*\\(\\s*\"?"
                           "([\\w.+-]++)(?![$:]|\\s+(?:\\w+\\s+)?(?:ALIAS|IMPORTED|INTERFACE)\\b)",
                           text, names);
}

static void read_model(const char *path, GPtrArray *names) {
    json_t *model = json_load_file(path, 0, NULL);
    const json_t *targets =
        json_object_get(json_array_get(json_object_get(model, "configurations"), 0), "targets");

    for (size_t i = 0; i < json_array_size(targets); i++) {
        const char *name = json_string_value(json_object_get(json_array_get(targets, i), "name"));
        /* CTest adds two dozen for its dashboards. */
        if (name != NULL && !g_regex_match_simple("^(Continuous|Experimental|Nightly)", name, 0, 0))
            g_ptr_array_add(names, g_strdup(name));
    }
    json_decref(model);
}

static void list_configured_targets(const TlBuildSetup *setup, GPtrArray *names) {
    g_autofree char *replies = g_build_filename(setup->output, FILE_API, "reply", NULL);
    g_auto(GStrv) files = tl_files_list(replies);

    for (char **file = files; *file != NULL; file++) {
        g_autofree char *path = g_build_filename(replies, *file, NULL);
        if (g_str_has_prefix(*file, MODEL))
            read_model(path, names);
    }
}

const TlBuilder tl_builder_cmake = {
    .system = TL_BUILD_SYSTEM_CMAKE,
    .tool = "cmake",
    .build_files = (const char *const[]){"CMakeLists.txt", NULL},
    .cache = CACHE,
    .inherit = inherit,
    .add_configure_step = add_configure_step,
    .list_program_options = list_program_options,
    .add_build_step = add_build_step,
    .target_file = "CMakeLists.txt",
    .read_targets = read_targets,
    .list_configured_targets = list_configured_targets,
};
