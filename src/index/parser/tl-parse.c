#include "tl-parse.h"

#include "tl-parser-protocol.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

enum {
    UNIT_OPTIONS = CXTranslationUnit_DetailedPreprocessingRecord | CXTranslationUnit_KeepGoing |
                   CXTranslationUnit_Incomplete,
    PRELUDE_OPTIONS =
        UNIT_OPTIONS | CXTranslationUnit_ForSerialization | CXTranslationUnit_SkipFunctionBodies,
};

struct TlParser {
    CXIndex index;
    CXIndexAction session;
    GHashTable *real_errors; /* those that were seen without a prelude */
    gboolean lacks_headers;
};

TlParser *tl_parser_new(void) {
    TlParser *self = g_new0(TlParser, 1);

    self->index = clang_createIndex(TRUE, FALSE);
    self->session = clang_IndexAction_create(self->index);
    self->real_errors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return self;
}

static int count_words(const char *const *words) {
    return (int)g_strv_length((char **)words);
}

static TlUnitErrors find_errors(CXTranslationUnit unit) {
    TlUnitErrors errors = {0};

    for (unsigned i = 0; unit != NULL && i < clang_getNumDiagnostics(unit); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(unit, i);
        const enum CXDiagnosticSeverity severity = clang_getDiagnosticSeverity(diagnostic);
        const CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);

        /* gcc's own headers have attributes that clang refuses, to no harm. */
        if ((severity == CXDiagnostic_Fatal ||
             (severity == CXDiagnostic_Error && !clang_Location_isInSystemHeader(location))) &&
            errors.count++ == 0) {
            errors.location = location;
            errors.message = tl_clang_take(clang_getDiagnosticSpelling(diagnostic));
        }
        errors.is_fatal |= severity == CXDiagnostic_Fatal;
        clang_disposeDiagnostic(diagnostic);
    }
    return errors;
}

/* An empty file says that it cannot be made. */
static void compile_prelude(TlParser *self, const TlUnitOrder *order, const char *source,
                            const char *compiled) {
    CXTranslationUnit unit =
        clang_parseTranslationUnit(self->index, source, order->prelude_arguments,
                                   count_words(order->prelude_arguments), NULL, 0, PRELUDE_OPTIONS);

    if (unit == NULL || clang_saveTranslationUnit(unit, compiled, 0) != CXSaveError_None)
        g_file_set_contents(compiled, "", 0, NULL);
    clang_disposeTranslationUnit(unit);
}

/* The first parser to need it compiles it, while the others wait. NULL if there is none. */
static char *dup_compiled_prelude(TlParser *self, const TlUnitOrder *order) {
    g_autofree char *source = g_strconcat(order->prelude, TL_PRELUDE_SOURCE, NULL);
    g_autofree char *compiled = g_strconcat(order->prelude, TL_PRELUDE_COMPILED, NULL);
    const int lock = *order->prelude != '\0' ? open(source, O_RDWR | O_CLOEXEC) : -1;
    GStatBuf status;

    if (lock < 0)
        return NULL;
    flock(lock, LOCK_EX);
    if (!g_file_test(compiled, G_FILE_TEST_EXISTS))
        compile_prelude(self, order, source, compiled);
    close(lock);
    return g_stat(compiled, &status) == 0 && status.st_size > 0 ? g_steal_pointer(&compiled) : NULL;
}

/* Only the indexing call can skip bodies, and only the plain one goes on after a missing header. */
static CXTranslationUnit parse(TlParser *self, const TlUnitOrder *order, const char *prelude,
                               gboolean skips_bodies, TlUnitErrors *errors) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    IndexerCallbacks callbacks = {0};
    CXTranslationUnit unit = NULL;

    g_strv_builder_addv(builder, (const char **)order->arguments);
    if (prelude != NULL)
        g_strv_builder_add_many(builder, "-include-pch", prelude, NULL);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    const char *const *arguments = (const char *const *)words;

    if (skips_bodies)
        clang_indexSourceFile(self->session, NULL, &callbacks, sizeof callbacks,
                              CXIndexOpt_SkipParsedBodiesInSession, order->path, arguments,
                              count_words(arguments), NULL, 0, &unit, UNIT_OPTIONS);
    else
        unit = clang_parseTranslationUnit(self->index, order->path, arguments,
                                          count_words(arguments), NULL, 0, UNIT_OPTIONS);
    g_free(errors->message);
    *errors = find_errors(unit);
    return unit;
}

CXTranslationUnit tl_parser_parse(TlParser *self, const TlUnitOrder *order, TlUnitErrors *errors) {
    g_autofree char *prelude = dup_compiled_prelude(self, order);
    const gboolean skips_bodies = g_strv_contains(order->arguments, "-xc++") &&
                                  !order->leaves_headers && !self->lacks_headers && !g_getenv("NOSKIP");

    *errors = (TlUnitErrors){0};
    CXTranslationUnit unit = parse(self, order, prelude, skips_bodies, errors);
    if (skips_bodies && (unit == NULL || errors->is_fatal)) {
        self->lacks_headers |= errors->count > 0 && strstr(errors->message, "not found") != NULL;
        clang_disposeTranslationUnit(unit);
        unit = parse(self, order, prelude, FALSE, errors);
    }
    if (prelude == NULL ||
        (unit != NULL &&
         (errors->count == 0 || g_str_has_suffix(errors->message, "file not found") ||
          g_hash_table_contains(self->real_errors, errors->message))))
        return unit;

    /* The prelude may be out of date, or declare what the unit does not expect. */
    const gboolean is_refused = unit == NULL;
    clang_disposeTranslationUnit(unit);
    unit = parse(self, order, NULL, FALSE, errors);
    if (is_refused && unit != NULL)
        g_unlink(prelude);
    if (errors->count > 0)
        g_hash_table_add(self->real_errors, g_strdup(errors->message));
    return unit;
}
