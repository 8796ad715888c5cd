#include "tl-builder.h"
#include "tl-files.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

static json_t *read_info(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, "meson-info", name, NULL);
    return json_load_file(path, 0, NULL);
}

static const char *get_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

static gboolean is_debugging_aid(const char *name, const char *value) {
    static const char *const names[] = {"b_sanitize", "b_coverage", "backend", "strip", NULL};
    return g_strv_contains(names, name) ||
           (g_str_equal(name, "buildtype") && g_str_equal(value, "debug"));
}

/* What the user passed to meson setup and meson configure. Returns FALSE for a cross build. */
static gboolean inherit_command_line(const char *folder, GPtrArray *arguments) {
    g_autofree char *path = g_build_filename(folder, "meson-private", "cmd_line.txt", NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (!g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL) ||
        g_key_file_has_key(file, "properties", "cross_file", NULL))
        return FALSE;

    g_auto(GStrv) names = g_key_file_get_keys(file, "options", NULL, NULL);
    for (char **name = names; name != NULL && *name != NULL; name++) {
        g_autofree char *value = g_key_file_get_value(file, "options", *name, NULL);
        if (!is_debugging_aid(*name, value))
            g_ptr_array_add(arguments, g_strdup_printf("-D%s=%s", *name, value));
    }

    /* A Python list, whose items are quoted as a shell would understand. */
    g_autofree char *list = g_key_file_get_value(file, "properties", "native_file", NULL);
    g_auto(GStrv) items = NULL;
    if (list != NULL && *list == '[' && g_shell_parse_argv(list + 1, NULL, &items, NULL))
        for (char **item = items; *item != NULL && strlen(*item) > 1; item++)
            g_ptr_array_add(arguments,
                            g_strdup_printf("--native-file=%.*s", (int)strlen(*item) - 1, *item));
    return TRUE;
}

/* A list in a machine file. */
static void append_list(GString *text, const char *key, const char *first, const json_t *words) {
    g_string_append_printf(text, "%s = [%s", key, first);
    for (size_t i = 0; i < json_array_size(words); i++) {
        const char *word = json_string_value(json_array_get(words, i));
        if (word != NULL && !g_str_has_suffix(word, "ccache") && strchr(word, '\'') == NULL)
            g_string_append_printf(text, "'%s', ", word);
    }
    g_string_append(text, "]\n");
}

static const json_t *find_compiler(const json_t *targets, const char *language) {
    for (size_t t = 0; t < json_array_size(targets); t++) {
        const json_t *groups = json_object_get(json_array_get(targets, t), "target_sources");
        for (size_t g = 0; g < json_array_size(groups); g++)
            if (g_str_equal(get_text(json_array_get(groups, g), "language"), language))
                return json_object_get(json_array_get(groups, g), "compiler");
    }
    return NULL;
}

/* These came from CC, CFLAGS and the like, which the command line does not show. */
static void inherit_compilers(const char *folder, GString *text) {
    static const char *const languages[] = {"c", "cpp", "fortran"};
    g_autoptr(json_t) targets = read_info(folder, "intro-targets.json");
    g_autoptr(json_t) options = read_info(folder, "intro-buildoptions.json");

    g_string_append(text, "[binaries]\n");
    for (gsize i = 0; i < G_N_ELEMENTS(languages); i++) {
        const json_t *compiler = find_compiler(targets, languages[i]);
        if (compiler != NULL)
            append_list(text, languages[i], "'tautline-cc', ", compiler);
    }
    g_string_append(text, "[built-in options]\n");
    for (size_t i = 0; i < json_array_size(options); i++) {
        const char *name = get_text(json_array_get(options, i), "name");
        const json_t *value = json_object_get(json_array_get(options, i), "value");
        if (json_array_size(value) > 0 &&
            g_regex_match_simple("^(c|cpp|fortran)(_link)?_args$", name, 0, 0))
            append_list(text, name, "", value);
    }
}

static gboolean inherit(const char *folder, const char *project, TlInherited *inherited) {
    g_autoptr(json_t) info = read_info(folder, "meson-info.json");
    const char *source = get_text(json_object_get(info, "directories"), "source");
    g_autofree char *home = tl_files_dup_real_path(source);

    if (*source == '\0' || !g_str_equal(home, project) ||
        !inherit_command_line(folder, inherited->arguments))
        return FALSE;
    inherit_compilers(folder, inherited->machine_file);
    return TRUE;
}

/* No build type is forced: the project's own default stands, and tautline-cc sees to optimisation
 * and debug information. */
static gboolean add_configure_step(const TlBuildSetup *setup, TlPlan *plan, GError **error) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();

    g_strv_builder_add_many(words, "meson", "setup", setup->output, NULL);
    for (guint i = 0; i < setup->inherited->arguments->len; i++)
        g_strv_builder_add(words, setup->inherited->arguments->pdata[i]);
    if (setup->inherited->machine_file->len > 0) {
        g_autofree char *path = g_strconcat(setup->output, ".ini", NULL);
        g_autoptr(GString) text = g_string_new(setup->inherited->machine_file->str);
        if (!setup->wraps_compilers)
            g_string_replace(text, "'tautline-cc', ", "", 0);
        if (!tl_files_write(path, text->str, -1, error))
            return FALSE;
        g_strv_builder_add_many(words, "--native-file", path, NULL);
    }
    g_strv_builder_addv(words, (const char **)setup->arguments);
    tl_builder_add_step(plan, words, setup->source);
    return TRUE;
}

static GStrv list_program_options(const char *output) {
    g_autoptr(json_t) options = read_info(output, "intro-buildoptions.json");
    g_autoptr(GStrvBuilder) found = g_strv_builder_new();

    for (size_t i = 0; i < json_array_size(options); i++) {
        const json_t *option = json_array_get(options, i);
        g_autofree char *word = g_strdup_printf("-D%s=true", get_text(option, "name"));
        if (json_is_false(json_object_get(option, "value")) &&
            tl_builder_option_adds_programs(get_text(option, "name")))
            g_strv_builder_add(found, word);
    }
    return g_strv_builder_end(found);
}

static void add_build_step(const TlBuildSetup *setup, TlPlan *plan) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();

    /* Meson knows targets by name, but takes far longer to start than Ninja. */
    if (setup->target != NULL)
        g_strv_builder_add_many(words, "meson", "compile", "-j", setup->jobs, setup->target, NULL);
    else
        g_strv_builder_add_many(words, "ninja", "-j", setup->jobs, NULL);
    tl_builder_add_step(plan, words, setup->output);
}

static void read_targets(const char *text, const char *subfolder, GPtrArray *names) {
    tl_builder_add_matches(
        "#.*|\\b(?:executable|(?:shared_|static_)?library|both_libraries|"
        "shared_module|(?:run|alias|custom)_target)\\s*\\(\\s*'([^'\\n]+)'\\s*[,)]",
        text, names);
}

/* Namesakes are told apart as FOLDER/NAME:TYPE. */
static char *dup_full_name(const TlBuildSetup *setup, const json_t *target) {
    g_autofree char *folder = g_path_get_dirname(get_text(target, "defined_in"));
    g_autofree char *type = g_strdelimit(g_strdup(get_text(target, "type")), " ", '_');
    const char *subfolder = tl_files_relative(setup->source, folder);

    return g_strdup_printf("%s/%s:%s", subfolder != NULL && *subfolder != '\0' ? subfolder : ".",
                           get_text(target, "name"), type);
}

static void list_configured_targets(const TlBuildSetup *setup, GPtrArray *names) {
    g_autoptr(json_t) targets = read_info(setup->output, "intro-targets.json");
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) repeated = g_hash_table_new(g_str_hash, g_str_equal);

    for (size_t i = 0; i < json_array_size(targets); i++) {
        char *name = (char *)get_text(json_array_get(targets, i), "name");
        if (!g_hash_table_add(seen, name))
            g_hash_table_add(repeated, name);
    }
    for (size_t i = 0; i < json_array_size(targets); i++) {
        const json_t *target = json_array_get(targets, i);
        const char *name = get_text(target, "name");
        g_ptr_array_add(names, g_hash_table_contains(repeated, name) ? dup_full_name(setup, target)
                                                                     : g_strdup(name));
    }
}

const TlBuilder tl_builder_meson = {
    .system = TL_BUILD_SYSTEM_MESON,
    .tool = "meson",
    .build_files = (const char *const[]){"meson.build", NULL},
    .finds_compilers_by_name = TRUE,
    .cache = "meson-private",
    .inherit = inherit,
    .add_configure_step = add_configure_step,
    .list_program_options = list_program_options,
    .add_build_step = add_build_step,
    .target_file = "meson.build",
    .read_targets = read_targets,
    .list_configured_targets = list_configured_targets,
};
