#include "tl-diagnostics.h"

#include <gio/gio.h>

enum {
    LONGEST_LINE = 16 * 1024 /* the rest of a longer one is ignored */
};

typedef enum {
    LINE_FOLDER,
    LINE_COMPILER,
    LINE_FORTRAN_PLACE,
    LINE_FORTRAN_MESSAGE,
    LINE_LINKER_AT_SOURCE,
    LINE_LINKER,
    LINE_MAKE,
    LINE_CMAKE,
    LINE_TOOL,
    N_LINE_FORMS,
} LineForm;

#define PLACE "(?<file>[^\\s:][^:]*):(?<line>\\d+)(?::(?<column>\\d+))?"
#define LINKER "(?:\\S*/)?(?:\\w+-)*ld(?:\\.\\w+)?: "

/* The first that matches decides. */
static const char *const forms[] = {
    [LINE_FOLDER] =
        "^g?make(?:\\[\\d+\\])?: (?<message>Entering|Leaving) directory [`'](?<file>.*)'$",
    [LINE_COMPILER] = "^" PLACE ": (?i:(?:fatal )?(?<severity>error|warning|note)): (?<message>.*)",
    [LINE_FORTRAN_PLACE] = "^" PLACE "(?:-\\d+)?:$",
    [LINE_FORTRAN_MESSAGE] = "^(?:Fatal )?(?<severity>Error|Warning): (?<message>.*)",
    [LINE_LINKER_AT_SOURCE] = "^(?:" LINKER ")?(?:[^:]*\\.o\\)?:)?" PLACE
                              ": (?<message>(?:undefined reference|multiple definition).*)",
    [LINE_LINKER] =
        "^(?:.*: (?=undefined reference|multiple definition)|" LINKER "(?=cannot ))(?<message>.*)",
    [LINE_MAKE] =
        "^(?:" PLACE "|g?make(?:\\[\\d+\\])?): \\*\\*\\* (?<message>[^[W].*?)(?:  Stop\\.)?$",
    [LINE_CMAKE] =
        "^CMake (?<severity>Error|Warning)(?: at " PLACE " \\(\\w+\\))?: ?(?<message>.*)",
    [LINE_TOOL] = "^(?:[\\w./+-]+: )?(?i:(?:fatal )?(?<severity>error|warning)): (?<message>.*)",
};

typedef struct {
    const TlPathMap *built_to_source;
    GPtrArray *folders; /* the build's own, and then those that make is in */
    GPtrArray *diagnostics;
    GHashTable *seen;
    TlDiagnostic pending; /* a place whose message is on a later line */
    gboolean awaits_cmake_message;
} Parser;

const char *tl_severity_get_id(TlSeverity severity) {
    static const char *const ids[] = {[TL_SEVERITY_NOTE] = "note",
                                      [TL_SEVERITY_WARNING] = "warning",
                                      [TL_SEVERITY_ERROR] = "error"};
    return ids[severity];
}

static void free_diagnostic(gpointer data) {
    TlDiagnostic *diagnostic = data;
    g_free(diagnostic->file);
    g_free(diagnostic->message);
    g_free(diagnostic);
}

/* "" for a group that took no part. */
static char *dup_group(const GMatchInfo *match, const char *name) {
    char *text = g_match_info_fetch_named(match, name);
    return text != NULL ? text : g_strdup("");
}

static guint get_number(const GMatchInfo *match, const char *name) {
    g_autofree char *digits = dup_group(match, name);
    return (guint)MIN(g_ascii_strtoull(digits, NULL, 10), G_MAXINT);
}

/* The innermost folder that has the file; a build tool's own files count from the source. */
static char *resolve(const Parser *parser, const char *file) {
    char *path = NULL;

    for (guint i = parser->folders->len; i > 0; i--) {
        g_autofree char *built = g_canonicalize_filename(file, parser->folders->pdata[i - 1]);
        g_free(path);
        path = tl_path_map_apply(parser->built_to_source, built);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            break;
    }
    return path;
}

static void read_place(Parser *parser, const GMatchInfo *match) {
    g_autofree char *file = dup_group(match, "file");

    g_free(parser->pending.file);
    parser->pending.file = *file != '\0' ? resolve(parser, file) : NULL;
    parser->pending.line = get_number(match, "line");
    parser->pending.column = get_number(match, "column");
}

static void read_severity(Parser *parser, const GMatchInfo *match) {
    g_autofree char *word = dup_group(match, "severity");

    parser->pending.severity = TL_SEVERITY_ERROR;
    for (TlSeverity severity = 0; severity < TL_SEVERITY_ERROR; severity++)
        if (g_ascii_strcasecmp(word, tl_severity_get_id(severity)) == 0)
            parser->pending.severity = severity;
}

static void finish(Parser *parser, const char *message) {
    TlDiagnostic *diagnostic = g_memdup2(&parser->pending, sizeof parser->pending);
    char *key = g_strdup_printf("%s:%u:%u:%s", diagnostic->file != NULL ? diagnostic->file : "",
                                diagnostic->line, diagnostic->column, message);

    parser->pending = (TlDiagnostic){0};
    diagnostic->message = g_strdup(message);
    if (g_hash_table_add(parser->seen, key))
        g_ptr_array_add(parser->diagnostics, diagnostic);
    else
        free_diagnostic(diagnostic);
}

static void read_match(Parser *parser, LineForm form, const GMatchInfo *match) {
    g_autofree char *message = dup_group(match, "message");

    if (form == LINE_FOLDER) {
        g_autofree char *folder = dup_group(match, "file");
        if (g_str_equal(message, "Entering"))
            g_ptr_array_add(parser->folders,
                            g_canonicalize_filename(folder, parser->folders->pdata[0]));
        else if (parser->folders->len > 1)
            g_ptr_array_remove_index(parser->folders, parser->folders->len - 1);
        return;
    }
    if (form != LINE_FORTRAN_MESSAGE)
        read_place(parser, match);
    read_severity(parser, match);
    parser->awaits_cmake_message = form == LINE_CMAKE && *message == '\0';
    if (*message != '\0')
        finish(parser, message);
}

static void read_line(Parser *parser, GRegex *const *patterns, char *line) {
    if (parser->awaits_cmake_message && *g_strstrip(line) != '\0') {
        parser->awaits_cmake_message = FALSE;
        finish(parser, line);
        return;
    }
    for (LineForm form = 0; form < N_LINE_FORMS && strchr(line, ':') != NULL; form++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(patterns[form], line, 0, &match)) {
            read_match(parser, form, match);
            return;
        }
    }
}

GPtrArray *tl_diagnostics_parse(const char *output, const char *folder,
                                const TlPathMap *built_to_source) {
    g_autoptr(GRegex) colours = g_regex_new("\\e\\[[0-9;]*[mK]|\\r", G_REGEX_RAW, 0, NULL);
    g_autoptr(GPtrArray) patterns = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Parser parser = {built_to_source, folders, g_ptr_array_new_with_free_func(free_diagnostic),
                     seen};

    for (LineForm form = 0; form < N_LINE_FORMS; form++)
        g_ptr_array_add(patterns, g_regex_new(forms[form], G_REGEX_RAW, 0, NULL));
    g_ptr_array_add(folders, g_strdup(folder));

    for (const char *start = output; *start != '\0';) {
        const gsize length = strcspn(start, "\n");
        g_autofree char *raw = g_utf8_make_valid(start, (gssize)MIN(length, LONGEST_LINE));
        g_autofree char *line = g_regex_replace_literal(colours, raw, -1, 0, "", 0, NULL);

        read_line(&parser, (GRegex *const *)patterns->pdata, line);
        start += length + (start[length] == '\n');
    }
    g_free(parser.pending.file);
    return parser.diagnostics;
}
