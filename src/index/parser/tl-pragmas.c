#include "tl-pragmas.h"

static gboolean is_skipped(const CXSourceRangeList *skipped, unsigned offset) {
    for (unsigned i = 0; i < skipped->count; i++) {
        unsigned from = 0;
        unsigned to = 0;
        clang_getFileLocation(clang_getRangeStart(skipped->ranges[i]), NULL, NULL, NULL, &from);
        clang_getFileLocation(clang_getRangeEnd(skipped->ranges[i]), NULL, NULL, NULL, &to);
        if (from <= offset && offset < to)
            return TRUE;
    }
    return FALSE;
}

static gboolean is_word(CXTranslationUnit unit, CXToken token, const char *word) {
    g_autofree char *spelling = tl_clang_take(clang_getTokenSpelling(unit, token));
    return g_str_equal(spelling, word);
}

/* `words` are the two tokens after "omp". */
static gboolean is_outlined(CXTranslationUnit unit, const CXToken *words) {
    static const char *const outlined[] = {"parallel", "task", "taskloop", "teams", NULL};
    static const char *const moves_data[] = {"data", "enter", "exit", "update", NULL};
    g_autofree char *first = tl_clang_take(clang_getTokenSpelling(unit, words[0]));
    g_autofree char *second = tl_clang_take(clang_getTokenSpelling(unit, words[1]));

    return g_str_equal(first, "target") ? !g_strv_contains(moves_data, second)
                                        : g_strv_contains(outlined, first);
}

static void find_pragmas(TlUnitFiles *files, const TlUnitFile *file, CXTranslationUnit unit) {
    CXSourceRangeList *skipped = clang_getSkippedRanges(unit, file->file);
    CXToken *tokens = NULL;
    unsigned count = 0;

    clang_tokenize(unit,
                   clang_getRange(clang_getLocationForOffset(unit, file->file, 0),
                                  clang_getLocationForOffset(unit, file->file, file->length)),
                   &tokens, &count);
    for (unsigned i = 0; i + 4 < count; i++) {
        if (clang_getTokenKind(tokens[i]) != CXToken_Punctuation ||
            clang_getTokenKind(tokens[i + 1]) != CXToken_Identifier ||
            !is_word(unit, tokens[i + 1], "pragma") || !is_word(unit, tokens[i + 2], "omp"))
            continue;
        const TlPragma pragma = {
            tl_unit_files_locate(files, clang_getTokenLocation(unit, tokens[i])),
            is_outlined(unit, &tokens[i + 3])};
        if (!is_skipped(skipped, pragma.point.offset))
            g_array_append_val(file->pragmas, pragma);
    }
    clang_disposeTokens(unit, tokens, count);
    clang_disposeSourceRangeList(skipped);
}

const GArray *tl_pragmas_get(TlUnitFiles *files, TlUnitFile *file, CXTranslationUnit unit) {
    if (file->pragmas == NULL) {
        file->pragmas = g_array_new(FALSE, FALSE, sizeof(TlPragma));
        if (memmem(file->text, file->length, "pragma", strlen("pragma")) != NULL)
            find_pragmas(files, file, unit);
    }
    return file->pragmas;
}
