#include "tl-parse.h"

#include "tl-parser-protocol.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

/* Beside a precompiled header: the user's files in it, a line each. */
#define LOADED_SUFFIX ".files"

enum {
    /* An incomplete unit does not instantiate the bodies of templates. */
    UNIT_OPTIONS = CXTranslationUnit_DetailedPreprocessingRecord | CXTranslationUnit_KeepGoing |
                   CXTranslationUnit_Incomplete,
    HEADER_OPTIONS =
        UNIT_OPTIONS | CXTranslationUnit_ForSerialization | CXTranslationUnit_SkipFunctionBodies,
};

struct TlParser {
    CXIndex index;
    GHashTable *real_errors; /* those that were seen with nothing precompiled */
};

TlParser *tl_parser_new(void) {
    TlParser *self = g_new0(TlParser, 1);

    self->index = clang_createIndex(TRUE, FALSE);
    self->real_errors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return self;
}

void tl_parsed_clear(TlParsed *self) {
    clang_disposeTranslationUnit(self->unit);
    g_strfreev(self->loaded);
    g_free(self->error_message);
    *self = (TlParsed){0};
}

/* The calls that take the unit itself make the whole set anew each time. */
static void find_error(TlParsed *self) {
    CXDiagnosticSet all = clang_getDiagnosticSetFromTU(self->unit);

    for (unsigned i = 0; self->error_message == NULL && i < clang_getNumDiagnosticsInSet(all);
         i++) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(all, i);
        const CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);

        /* gcc's own headers have attributes that clang refuses, to no harm. */
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error &&
            !clang_Location_isInSystemHeader(location)) {
            self->error_location = location;
            self->error_message = tl_clang_take(clang_getDiagnosticSpelling(diagnostic));
        }
    }
}

static TlParsed parse(TlParser *self, const char *path, const char **arguments,
                      const char *precompiled, unsigned options) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    g_strv_builder_addv(builder, arguments);
    if (precompiled != NULL)
        g_strv_builder_add_many(builder, "-include-pch", precompiled, NULL);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    TlParsed parsed = {clang_parseTranslationUnit(self->index, path, (const char *const *)words,
                                                  (int)g_strv_length(words), NULL, 0, options)};
    if (parsed.unit != NULL)
        find_error(&parsed);
    return parsed;
}

typedef struct {
    CXTranslationUnit unit;
    GString *names;
} Listing;

static void list_file(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    const Listing *listing = data;

    if (depth > 0 && !clang_Location_isInSystemHeader(stack[0]) &&
        !clang_Location_isInSystemHeader(clang_getLocationForOffset(listing->unit, file, 0))) {
        g_autofree char *name = tl_clang_take(clang_getFileName(file));
        g_string_append_printf(listing->names, "%s\n", name);
    }
}

/* An empty file says that it cannot be made. One with errors would hide them from its units. */
static void compile(TlParser *self, const TlPrecompiled *header, const char *base) {
    g_autofree char *source = g_strconcat(header->stem, TL_PRELUDE_SOURCE, NULL);
    g_autofree char *compiled = g_strconcat(header->stem, TL_PRELUDE_COMPILED, NULL);
    g_autofree char *list = g_strconcat(header->stem, LOADED_SUFFIX, NULL);
    g_auto(TlParsed) parsed = parse(self, source, header->arguments, base, HEADER_OPTIONS);
    g_autoptr(GString) names = g_string_new(NULL);

    if (parsed.unit != NULL)
        clang_getInclusions(parsed.unit, list_file, &(Listing){parsed.unit, names});
    if (parsed.unit == NULL || parsed.error_message != NULL ||
        !g_file_set_contents_full(list, names->str, -1, G_FILE_SET_CONTENTS_NONE, 0666, NULL) ||
        clang_saveTranslationUnit(parsed.unit, compiled, 0) != CXSaveError_None)
        g_file_set_contents_full(compiled, "", 0, G_FILE_SET_CONTENTS_NONE, 0666, NULL);
}

/* The first parser to need it compiles it, while the others wait. NULL if there is none. */
static char *dup_compiled(TlParser *self, const TlPrecompiled *header, const char *base) {
    g_autofree char *source = g_strconcat(header->stem, TL_PRELUDE_SOURCE, NULL);
    g_autofree char *compiled = g_strconcat(header->stem, TL_PRELUDE_COMPILED, NULL);
    const int lock = *header->stem != '\0' ? open(source, O_RDWR | O_CLOEXEC) : -1;
    GStatBuf status;

    if (lock < 0)
        return NULL;
    flock(lock, LOCK_EX);
    if (!g_file_test(compiled, G_FILE_TEST_EXISTS))
        compile(self, header, base);
    close(lock);
    return g_stat(compiled, &status) == 0 && status.st_size > 0 ? g_steal_pointer(&compiled) : NULL;
}

static GStrv list_loaded(const TlPrecompiled *header) {
    g_autofree char *list = g_strconcat(header->stem, LOADED_SUFFIX, NULL);
    g_autofree char *text = NULL;

    return g_file_get_contents(list, &text, NULL, NULL) ? g_strsplit(g_strchomp(text), "\n", -1)
                                                        : NULL;
}

static gboolean is_sound(const TlParser *self, const TlParsed *parsed) {
    return parsed->unit != NULL &&
           (parsed->error_message == NULL ||
            g_str_has_suffix(parsed->error_message, "file not found") ||
            g_hash_table_contains(self->real_errors, parsed->error_message));
}

TlParsed tl_parser_parse(TlParser *self, const TlUnitOrder *order) {
    g_autofree char *prelude = dup_compiled(self, &order->prelude, NULL);
    g_autofree char *common = dup_compiled(self, &order->common, prelude);
    const char *precompiled = common ?: prelude;
    TlParsed parsed = parse(self, order->path, order->arguments, precompiled, UNIT_OPTIONS);

    if (common != NULL)
        parsed.loaded = list_loaded(&order->common);
    if (precompiled == NULL || is_sound(self, &parsed))
        return parsed;

    /* What was precompiled may be out of date, or declare what the unit does not expect. */
    const gboolean is_refused = parsed.unit == NULL;
    tl_parsed_clear(&parsed);
    parsed = parse(self, order->path, order->arguments, NULL, UNIT_OPTIONS);
    if (is_refused && parsed.unit != NULL && common == NULL)
        g_unlink(prelude);
    if (parsed.error_message != NULL)
        g_hash_table_add(self->real_errors, g_strdup(parsed.error_message));
    return parsed;
}
