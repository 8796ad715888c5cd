#include "tl-project-file.h"

#include "tl-files.h"

#include <glib/gi18n.h>

enum {
    VERSION = 1
};

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

#define RUN "Run"
#define TARGET "Target"
#define HOST "Host"

/* The members of one struct, and the group that stores them. */
typedef struct {
    char *group;
    const TlKey *keys;
    gpointer record;
} Section;

static void clear_section(gpointer section) {
    g_free(((Section *)section)->group);
}

static void add_section(GArray *sections, const char *kind, const char *name, const TlKey *keys,
                        gconstpointer record) {
    const Section section = {*name != '\0' ? g_strdup_printf("%s \"%s\"", kind, name)
                                           : g_strdup(kind),
                             keys, (gpointer)record};
    g_array_append_val(sections, section);
}

static GArray *list_sections(const TlSettings *settings) {
    GArray *sections = g_array_new(FALSE, FALSE, sizeof(Section));

    g_array_set_clear_func(sections, clear_section);
    add_section(sections, "Build", "", tl_settings_build_keys, settings);
    add_section(sections, "Generated Makefile", "", tl_recipe_keys, &settings->recipe);
    add_section(sections, RUN, "", tl_settings_run_keys, settings);
    for (guint i = 0; i < settings->launches->len; i++) {
        const TlLaunch *launch = settings->launches->pdata[i];
        add_section(sections, RUN, launch->name, tl_launch_keys, launch);
    }
    for (guint i = 0; i < settings->targets->len; i++) {
        const TlTargetOptions *target = settings->targets->pdata[i];
        add_section(sections, TARGET, target->name, tl_target_options_keys, target);
    }
    for (guint i = 0; i < settings->hosts->len; i++) {
        const TlHostSettings *host = settings->hosts->pdata[i];
        add_section(sections, HOST, host->name, tl_host_settings_keys, host);
    }
    return sections;
}

/* The NAME of a group `KIND "NAME"`, or NULL. */
static char *dup_name(const char *group, const char *kind) {
    const gsize start = strlen(kind) + strlen(" \"");

    if (g_ascii_strncasecmp(group, kind, strlen(kind)) != 0 ||
        !g_str_has_prefix(group + strlen(kind), " \"") || strlen(group) < start + 2 ||
        !g_str_has_suffix(group, "\""))
        return NULL;
    return g_strndup(group + start, strlen(group) - start - 1);
}

static gboolean check_key(const GArray *sections, const char *group, const char *name,
                          GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);

    for (guint i = 0; i < sections->len; i++) {
        const Section *section = &g_array_index(sections, Section, i);
        if (g_ascii_strcasecmp(section->group, group) != 0)
            continue;
        for (const TlKey *key = section->keys; key->name != NULL; key++) {
            if (g_str_equal(section->group, group) && g_str_equal(key->name, name))
                return TRUE;
            g_string_append_printf(known, known->len == 0 ? "[%2$s] %1$s" : ", %s", key->name,
                                   section->group);
        }
    }
    if (known->len > 0)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                    _("There is no setting “[%s] %s”. There are: %s."), group, name, known->str);
    return known->len == 0;
}

/* A misspelt setting would quietly measure something else. Other groups are left to others. */
static gboolean check_keys(GKeyFile *file, const GArray *sections, GError **error) {
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);

    for (char **group = groups; *group != NULL; group++) {
        g_auto(GStrv) names = g_key_file_get_keys(file, *group, NULL, NULL);
        for (char **name = names; *name != NULL; name++)
            if (!check_key(sections, *group, *name, error))
                return FALSE;
    }
    return TRUE;
}

/* Values are taken as they stand, so a backslash means what it means to a shell. */
static gboolean read_section(GKeyFile *file, const Section *section, GError **error) {
    for (const TlKey *key = section->keys; key->name != NULL; key++) {
        g_autofree char *value = g_key_file_get_value(file, section->group, key->name, NULL);
        if (value != NULL && !tl_key_parse(key, section->record, g_strstrip(value), error))
            return FALSE;
    }
    return TRUE;
}

static TlSettings *new_settings(GKeyFile *file, GError **error) {
    g_autoptr(TlSettings) settings = tl_settings_new();
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);

    for (char **group = groups; *group != NULL; group++) {
        g_autofree char *launch = dup_name(*group, RUN);
        g_autofree char *target = dup_name(*group, TARGET);
        g_autofree char *host = dup_name(*group, HOST);
        if (host != NULL)
            g_ptr_array_add(settings->hosts, tl_host_settings_new(host));
        if (launch != NULL)
            g_ptr_array_add(settings->launches, tl_launch_new(launch));
        if (target != NULL)
            tl_settings_ensure_target(settings, target);
    }

    g_autoptr(GArray) sections = list_sections(settings);
    if (!check_keys(file, sections, error))
        return NULL;
    for (guint i = 0; i < sections->len; i++)
        if (!read_section(file, &g_array_index(sections, Section, i), error))
            return NULL;
    return tl_settings_check(settings, error) ? g_steal_pointer(&settings) : NULL;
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

static const Section *find_counterpart(const GArray *sections, const Section *section) {
    for (guint i = 0; i < sections->len; i++) {
        const Section *other = &g_array_index(sections, Section, i);
        if (other->keys == section->keys && g_str_equal(other->group, section->group))
            return other;
    }
    return NULL;
}

/* `stored` is what the file has for the section, or NULL if it is new. */
static gboolean write_section(GKeyFile *file, const Section *section, const Section *stored,
                              gboolean *changed, GError **error) {
    for (const TlKey *key = section->keys; key->name != NULL; key++) {
        g_autofree char *text = g_strstrip(tl_key_dup_text(key, section->record));
        g_autofree char *before = stored != NULL ? tl_key_dup_text(key, stored->record) : NULL;

        if (strpbrk(text, "\r\n") != NULL) {
            g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                        _("The setting “%s” has several lines. Write it on one."), key->name);
            return FALSE;
        }
        /* A new group needs one key, to be there at all. */
        if (stored != NULL ? !g_str_equal(text, before) : *text != '\0' || key == section->keys) {
            g_key_file_set_value(file, section->group, key->name, text);
            *changed = TRUE;
        }
    }
    return TRUE;
}

gboolean tl_project_file_update(const char *from, const char *to, const TlSettings *settings,
                                GError **error) {
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autoptr(TlSettings) stored = load(file, from, error);
    if (stored == NULL)
        return FALSE;

    g_autoptr(GArray) before = list_sections(stored);
    g_autoptr(GArray) after = list_sections(settings);
    gboolean changed = FALSE;

    g_key_file_set_integer(file, "Project", "version", VERSION);
    for (guint i = 0; i < before->len; i++) {
        const Section *section = &g_array_index(before, Section, i);
        if (find_counterpart(after, section) == NULL)
            changed |= g_key_file_remove_group(file, section->group, NULL);
    }
    for (guint i = 0; i < after->len; i++) {
        const Section *section = &g_array_index(after, Section, i);
        if (!write_section(file, section, find_counterpart(before, section), &changed, error))
            return FALSE;
    }

    g_autofree char *text = g_key_file_to_data(file, NULL, NULL);
    return !changed || tl_files_write(to, text, -1, error);
}
