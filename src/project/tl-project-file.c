#include "tl-project-file.h"

#include "tl-files.h"

#include <glib/gi18n.h>

enum {
    VERSION = 1
};

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef enum {
    KEY_MODE,
    KEY_BUILD_SYSTEM,
    KEY_BUILD_ARGUMENTS,
    KEY_TARGET,
    KEY_PROGRAM,
    KEY_ARGUMENTS,
    KEY_ENVIRONMENT,
    KEY_WORKING_FOLDER,
    N_KEYS,
} Key;

static const struct {
    const char *group;
    const char *name;
} keys[] = {
    [KEY_MODE] = {"Run", "mode"},
    [KEY_BUILD_SYSTEM] = {"Build", "system"},
    [KEY_BUILD_ARGUMENTS] = {"Build", "arguments"},
    [KEY_TARGET] = {"Build", "target"},
    [KEY_PROGRAM] = {"Run", "program"},
    [KEY_ARGUMENTS] = {"Run", "arguments"},
    [KEY_ENVIRONMENT] = {"Run", "environment"},
    [KEY_WORKING_FOLDER] = {"Run", "folder"},
};

static const char *get_text(const TlSettings *settings, Key key) {
    const char *const texts[] = {
        [KEY_MODE] = tl_mode_get_id(settings->mode),
        [KEY_BUILD_SYSTEM] = tl_build_system_get_id(settings->build_system),
        [KEY_BUILD_ARGUMENTS] = settings->build_arguments,
        [KEY_TARGET] = settings->target,
        [KEY_PROGRAM] = settings->program,
        [KEY_ARGUMENTS] = settings->arguments,
        [KEY_ENVIRONMENT] = settings->environment,
        [KEY_WORKING_FOLDER] = settings->working_folder,
    };
    return texts[key];
}

/* Values are taken as they stand, so a backslash means what it means to a shell. */
static char *dup_value(GKeyFile *file, Key key) {
    char *value = g_key_file_get_value(file, keys[key].group, keys[key].name, NULL);
    return value != NULL ? g_strstrip(value) : g_strdup("");
}

static gboolean check_key(const char *group, const char *name, GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);

    for (Key key = 0; key < N_KEYS; key++) {
        if (g_str_equal(keys[key].group, group) && g_str_equal(keys[key].name, name))
            return TRUE;
        if (g_ascii_strcasecmp(keys[key].group, group) == 0)
            g_string_append_printf(known, known->len == 0 ? "[%2$s] %1$s" : ", %s", keys[key].name,
                                   keys[key].group);
    }
    if (known->len > 0)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                    _("There is no setting “[%s] %s”. There are: %s."), group, name, known->str);
    return known->len == 0;
}

/* A misspelt setting would quietly measure something else. Other groups are left to others. */
static gboolean check_keys(GKeyFile *file, GError **error) {
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);

    for (char **group = groups; *group != NULL; group++) {
        g_auto(GStrv) names = g_key_file_get_keys(file, *group, NULL, NULL);
        for (char **name = names; *name != NULL; name++)
            if (!check_key(*group, *name, error))
                return FALSE;
    }
    return TRUE;
}

static TlSettings *new_settings(GKeyFile *file, GError **error) {
    g_autoptr(TlSettings) settings = g_new0(TlSettings, 1);
    g_autofree char *mode = dup_value(file, KEY_MODE);
    g_autofree char *system = dup_value(file, KEY_BUILD_SYSTEM);

    settings->build_arguments = dup_value(file, KEY_BUILD_ARGUMENTS);
    settings->target = dup_value(file, KEY_TARGET);
    settings->program = dup_value(file, KEY_PROGRAM);
    settings->arguments = dup_value(file, KEY_ARGUMENTS);
    settings->environment = dup_value(file, KEY_ENVIRONMENT);
    settings->working_folder = dup_value(file, KEY_WORKING_FOLDER);
    if (!check_keys(file, error) ||
        (*mode != '\0' && !tl_mode_parse(mode, &settings->mode, error)) ||
        (*system != '\0' && !tl_build_system_parse(system, &settings->build_system, error)) ||
        !tl_settings_check(settings, error))
        return NULL;
    return g_steal_pointer(&settings);
}

static gboolean parse(GKeyFile *file, const char *path, GError **error) {
    g_autofree char *text = NULL;
    gsize length;

    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return TRUE;
    if (!g_file_get_contents(path, &text, &length, error))
        return FALSE;

    /* Old Macs end lines so. */
    if (strchr(text, '\n') == NULL)
        g_strdelimit(text, "\r", '\n');

    const gsize mark = g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    return g_key_file_load_from_data(file, text + mark, length - mark,
                                     G_KEY_FILE_KEEP_COMMENTS | G_KEY_FILE_KEEP_TRANSLATIONS,
                                     error);
}

static TlSettings *load(GKeyFile *file, const char *path, GError **error) {
    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(GError) cause = NULL;
    TlSettings *settings = NULL;

    if (parse(file, path, &cause)) {
        const int version = g_key_file_get_integer(file, "Project", "version", NULL);
        if (version > VERSION) {
            g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                        _("“%s” was written by a newer Tautline (format %d; this one reads up to "
                          "%d). Update Tautline to open it."),
                        name, version, VERSION);
            return NULL;
        }
        settings = new_settings(file, &cause);
    }
    if (settings == NULL)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                    _("Correct the project file “%s”, or delete it. %s"), name, cause->message);
    return settings;
}

TlSettings *tl_project_file_read(const char *path, GError **error) {
    g_autoptr(GKeyFile) file = g_key_file_new();
    return load(file, path, error);
}

gboolean tl_project_file_update(const char *from, const char *to, const TlSettings *settings,
                                GError **error) {
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autoptr(TlSettings) stored = load(file, from, error);
    gboolean changed = FALSE;
    if (stored == NULL)
        return FALSE;

    g_key_file_set_integer(file, "Project", "version", VERSION);
    for (Key key = 0; key < N_KEYS; key++) {
        g_autofree char *text = g_strstrip(g_strdup(get_text(settings, key)));
        if (strpbrk(text, "\r\n") != NULL) {
            g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                        _("The setting “%s” has several lines. Write it on one."), keys[key].name);
            return FALSE;
        }
        if (!g_str_equal(text, get_text(stored, key))) {
            g_key_file_set_value(file, keys[key].group, keys[key].name, text);
            changed = TRUE;
        }
    }

    g_autofree char *text = g_key_file_to_data(file, NULL, NULL);
    return !changed || tl_files_write(to, text, -1, error);
}
