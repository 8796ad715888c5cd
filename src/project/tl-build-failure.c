#include "tl-build-failure.h"

#include <glib/gi18n.h>

#define SEARCH_FLAGS (G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_OPTIMIZE)

enum {
    LONGEST_QUOTATION = 200
};

GStrv tl_build_failure_list_missing(const char *output) {
    g_autoptr(GRegex) pattern = g_regex_new(
        "(?|No rule to make target [`'](.+?)'|cannot find (-l)([^\\s:]+)|"
        "(?:Cannot|Can't) open module file (?:‘|')(.+?)(?:’|')|no such file or directory: '(.+?)'|"
        "(?<![^\\s])([^\\s:]+): (?:No such file|(?:command )?not found))",
        SEARCH_FLAGS, 0, NULL);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_autoptr(GMatchInfo) match = NULL;

    for (g_regex_match(pattern, output, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) groups = g_match_info_fetch_all(match);
        g_autofree char *name = groups[2] != NULL ? g_strdup_printf("lib%s.a", groups[2])
                                                  : g_path_get_basename(groups[1]);
        g_strv_builder_add(names, name);
    }
    return g_strv_builder_end(names);
}

/* Each pattern has one group, which fills the message. */
static const struct {
    GIOErrorEnum code;
    const char *pattern;
    const char *message;
} causes[] = {
    {G_IO_ERROR_NO_SPACE, "(No space left on device|Disk quota exceeded)",
     N_("The build failed because the disk is full (%s). Free some space and try again.")},
    {G_IO_ERROR_NOT_FOUND,
     "^(?|g?make(?:\\[\\d+\\])?: ([^\\s:]+): (?:No such file or directory|Command not "
     "found)(?=[\\s\\S]*Error 127)|"
     "(?:/\\S*/)?(?:ba|da)?sh: (?:line )?\\d+: ([^\\s:]+): (?:command )?not found(?=[\\s\\S]*Error "
     "127)|"
     "Running .([^\\s`\"]+) .*No such file or directory|"
     "  Could not find compiler set in environment variable \\w+:\\s+(\\S+)\\.$|"
     "  The CMAKE_\\w+_COMPILER:\\s+(\\S+)\\s+is not a full path)",
     N_("The build needs “%s”, which was not found. Install it, add its folder to the PATH, or "
        "name another compiler in the build arguments.")},
    {G_IO_ERROR_NOT_FOUND, "No CMAKE_(\\w+)_COMPILER could be found",
     N_("CMake found no %s compiler. Install one, or add its folder to the PATH.")},
    {G_IO_ERROR_NOT_FOUND, "(?|^  Could NOT find (\\w+)|ERROR: Dependency \"(.+?)\" not found)",
     N_("The build needs %s, which was not found. Install it, or turn it off in the build "
        "arguments.")},
    {G_IO_ERROR_NOT_FOUND,
     "(?|No rule to make target [`'](\\.\\./[^']+)'|[ '](\\.\\./[^\\s:]+): No such file)",
     N_("The build needs “%s”, which is missing from Tautline’s copy of the project. If it exists, "
        "name its folder in the build file with a plain ../ path, or open the folder above.")},
};

static const TlDiagnostic *find_first_error(const GPtrArray *diagnostics) {
    for (guint i = 0; i < diagnostics->len; i++) {
        const TlDiagnostic *diagnostic = diagnostics->pdata[i];
        if (diagnostic->severity == TL_SEVERITY_ERROR)
            return diagnostic;
    }
    return NULL;
}

/* Short enough for a banner, and without a full stop of its own. */
static char *dup_quotation(const char *message) {
    if (g_utf8_strlen(message, -1) > LONGEST_QUOTATION) {
        g_autofree char *start = g_utf8_substring(message, 0, LONGEST_QUOTATION);
        return g_strconcat(start, "…", NULL);
    }
    return g_strndup(message, strlen(message) - g_str_has_suffix(message, "."));
}

void tl_build_failure_explain(const char *output, const GPtrArray *diagnostics, const char *tool,
                              TlExit exit, GError **error) {
    for (gsize i = 0; i < G_N_ELEMENTS(causes); i++) {
        g_autoptr(GRegex) pattern = g_regex_new(causes[i].pattern, SEARCH_FLAGS, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(pattern, output, 0, &match)) {
            g_autofree char *subject = g_match_info_fetch(match, 1);
            g_set_error(error, G_IO_ERROR, causes[i].code, _(causes[i].message), subject);
            return;
        }
    }

    const TlDiagnostic *first = find_first_error(diagnostics);
    g_autofree char *how = tl_exit_describe(exit);
    g_autofree char *quotation = first != NULL ? dup_quotation(first->message) : NULL;
    const TlDiagnostic *place = first != NULL ? tl_diagnostic_get_origin(first) : NULL;
    if (place != NULL && place->file != NULL) {
        g_autofree char *name = g_filename_display_basename(place->file);
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                    _("The build failed at line %u of %s: “%s”. Correct it and build again."),
                    place->line, name, quotation);
    } else if (first != NULL) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                    _("The build failed: “%s”. Correct it and build again."), quotation);
    } else {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                    _("The build failed: %s ended with %s. Its output says why."), tool, how);
    }
}
