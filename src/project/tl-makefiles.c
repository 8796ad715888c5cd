#include "tl-makefiles.h"

#include "tl-build-log.h"
#include "tl-file-kind.h"
#include "tl-files.h"

#include <glib/gi18n.h>

/* In make's own order. */
static const char *const usual_names[] = {"GNUmakefile", "makefile", "Makefile", NULL};

const char *tl_makefiles_find_usual(const char *folder) {
    for (const char *const *name = usual_names; *name != NULL; name++)
        if (tl_files_has(folder, *name))
            return *name;
    return NULL;
}

static char *read_text(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : NULL;
}

static gboolean has_rule(const char *text) {
    return g_regex_match_simple("^[^\\s#.%][^\\n:=]*:(?!:?=)", text,
                                G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

/* As in "include config.mk", "include Make.$(ARCH)" or "$(MAKE) -f Makefile.linux". */
static gboolean is_used_by(const char *text, const char *name) {
    g_autofree char *whole = g_regex_escape_string(name, -1);
    g_autofree char *stem = g_regex_escape_string(name, (int)strcspn(name, "."));
    g_autofree char *pattern = g_strdup_printf(
        "^(?:[ \\t]*[-s]?include|[^#\\n]* -f)(?: .*)?[ /](?:%s(?!\\S)|%s\\.\\$)", whole, stem);
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

static gboolean is_part(const GPtrArray *names, const GPtrArray *texts, guint index) {
    for (guint i = 0; i < names->len; i++)
        if (i != index && is_used_by(texts->pdata[i], names->pdata[index]))
            return TRUE;
    return FALSE;
}

GStrv tl_makefiles_list(const char *folder) {
    g_auto(GStrv) entries = tl_files_list(folder);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GStrvBuilder) found = g_strv_builder_new();
    const char *usual = tl_makefiles_find_usual(folder);

    for (char **name = entries; *name != NULL; name++) {
        const gboolean is_candidate =
            tl_file_kind_of(*name) == TL_FILE_MAKEFILE &&
            !g_regex_match_simple("^\\.|\\.(am|in|inc|bak|orig|old|rej|deps?|depend|md|txt)$",
                                  *name, G_REGEX_RAW, 0);
        char *text = is_candidate ? read_text(folder, *name) : NULL;
        if (text != NULL) {
            g_ptr_array_add(names, *name);
            g_ptr_array_add(texts, text);
        }
    }
    if (usual != NULL)
        g_strv_builder_add(found, usual);
    for (guint i = 0; i < names->len; i++)
        if (g_strcmp0(names->pdata[i], usual) != 0 && has_rule(texts->pdata[i]) &&
            !is_part(names, texts, i))
            g_strv_builder_add(found, names->pdata[i]);
    return g_strv_builder_end(found);
}

gboolean tl_makefiles_is_chosen(const TlSettings *settings) {
    g_auto(GStrv) words = tl_settings_split(settings->build_arguments);

    for (char **word = words; *word != NULL; word++)
        if (g_regex_match_simple("^(-[fC]|--(make)?file|--directory)", *word, G_REGEX_RAW, 0))
            return TRUE;
    return *settings->makefile != '\0';
}

char *tl_makefiles_choose(const char *folder, const TlSettings *settings, const TlStreams *listener,
                          GError **error) {
    if (tl_makefiles_is_chosen(settings) && tl_files_has(folder, settings->makefile))
        return g_strdup(settings->makefile);

    g_auto(GStrv) names = tl_makefiles_list(folder);
    g_autofree char *joined = g_strjoinv(", ", names);
    g_autofree char *known = g_filename_display_name(joined);
    g_autofree char *advice = g_strdup_printf(
        _("Choose one of %s with --makefile, or with the makefile setting."), known);
    const char *usual = tl_makefiles_find_usual(folder);

    if (*settings->makefile != '\0') {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _("There is no makefile “%s”. %s"),
                    settings->makefile, advice);
        return NULL;
    }
    if (g_strv_length(names) > 1 && usual == NULL) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("There are several makefiles. %s"),
                    advice);
        return NULL;
    }
    if (g_strv_length(names) > 1)
        tl_build_log_notice(listener, _("Using “%s”, as make would. %s"), usual, advice);
    return g_strdup(usual != NULL || names[0] == NULL ? "" : names[0]);
}
