#include "tl-clang.h"

char *tl_clang_take(CXString text) {
    char *copy = g_strdup(clang_getCString(text) ?: "");
    clang_disposeString(text);
    return copy;
}

char *tl_clang_dup_name(CXCursor cursor) {
    return tl_clang_take(clang_getCursorSpelling(cursor));
}

guint tl_clang_hash_cursor(gconstpointer cursor) {
    return clang_hashCursor(*(const CXCursor *)cursor);
}

gboolean tl_clang_equal_cursors(gconstpointer a, gconstpointer b) {
    return clang_equalCursors(*(const CXCursor *)a, *(const CXCursor *)b) != 0;
}

static enum CXChildVisitResult add_child(CXCursor child, CXCursor parent, CXClientData children) {
    g_array_append_val((GArray *)children, child);
    return CXChildVisit_Continue;
}

GArray *tl_clang_list_children(CXCursor cursor) {
    GArray *children = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    clang_visitChildren(cursor, add_child, children);
    return children;
}

static enum CXChildVisitResult keep_child(CXCursor child, CXCursor parent, CXClientData first) {
    *(CXCursor *)first = child;
    return CXChildVisit_Break;
}

CXCursor tl_clang_get_first_child(CXCursor cursor) {
    CXCursor first = clang_getNullCursor();
    clang_visitChildren(cursor, keep_child, &first);
    return first;
}

static const char *skip_word(const char *text, const char *word) {
    if (text == NULL)
        return NULL;
    text += strspn(text, " \t\r\n");
    return strncmp(text, word, strlen(word)) == 0 ? text + strlen(word) : NULL;
}

/* libclang does not tell these from instances, but their text does. */
static gboolean is_explicit_specialisation(CXCursor cursor, CXCursor pattern) {
    const CXSourceLocation start = clang_getRangeStart(clang_getCursorExtent(cursor));
    CXFile file = NULL;
    unsigned offset = 0;

    if (clang_Location_isInSystemHeader(start))
        return FALSE;
    clang_getFileLocation(start, &file, NULL, NULL, &offset);
    const char *text =
        file != NULL ? clang_getFileContents(clang_Cursor_getTranslationUnit(cursor), file, NULL)
                     : NULL;
    if (text == NULL)
        return FALSE;

    /* Where a macro writes a class, an instance is known by having its template's place. */
    const CXCursor definition = clang_getCursorDefinition(pattern);
    if (tl_clang_is_class(cursor.kind) && g_ascii_isupper(text[offset]) &&
        !clang_Cursor_isNull(definition))
        return !clang_equalLocations(clang_getCursorLocation(cursor),
                                     clang_getCursorLocation(definition)) &&
               !clang_equalLocations(clang_getCursorLocation(cursor),
                                     clang_getCursorLocation(pattern));
    return skip_word(skip_word(skip_word(text + offset, "template"), "<"), ">") != NULL;
}

CXCursor tl_clang_get_pattern(CXCursor cursor) {
    for (;;) {
        const CXCursor pattern = clang_getSpecializedCursorTemplate(cursor);
        if (clang_Cursor_isNull(pattern) ||
            cursor.kind == CXCursor_ClassTemplatePartialSpecialization ||
            is_explicit_specialisation(cursor, pattern))
            return cursor;
        cursor = pattern;
    }
}

CXCursor tl_clang_get_class(CXType type) {
    const CXCursor declaration = clang_getTypeDeclaration(clang_getCanonicalType(type));

    return tl_clang_is_class(declaration.kind)
               ? clang_getCursorDefinition(tl_clang_get_pattern(declaration))
               : clang_getNullCursor();
}

gboolean tl_clang_is_class(enum CXCursorKind kind) {
    return kind == CXCursor_StructDecl || kind == CXCursor_ClassDecl ||
           kind == CXCursor_UnionDecl || kind == CXCursor_ClassTemplate ||
           kind == CXCursor_ClassTemplatePartialSpecialization;
}

gboolean tl_clang_is_function(enum CXCursorKind kind) {
    return kind == CXCursor_FunctionDecl || kind == CXCursor_CXXMethod ||
           kind == CXCursor_Constructor || kind == CXCursor_Destructor ||
           kind == CXCursor_ConversionFunction || kind == CXCursor_FunctionTemplate;
}

enum CXCursorKind tl_clang_get_function_kind(CXCursor cursor) {
    return cursor.kind == CXCursor_FunctionTemplate ? clang_getTemplateCursorKind(cursor)
                                                    : cursor.kind;
}
