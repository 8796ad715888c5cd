#include "tl-describe.h"

static char *dup_type_name(CXType type) {
    return tl_clang_take(clang_getTypeSpelling(type));
}

char *tl_describe_dup_name(CXCursor cursor, TlSymbolKind kind) {
    const gboolean is_type = kind == TL_SYMBOL_CLASS || kind == TL_SYMBOL_ENUM;
    if (is_type && clang_Cursor_isAnonymous(cursor))
        return g_strdup("");

    char *name = tl_clang_dup_name(cursor);
    if (kind == TL_SYMBOL_CONSTRUCTOR || kind == TL_SYMBOL_DESTRUCTOR)
        name[strcspn(name, "<")] = '\0';
    if (!is_type || *name != '\0')
        return name;

    /* Its typedef names it. */
    g_autofree char *whole = dup_type_name(clang_getCursorType(cursor));
    const char *colon = strrchr(whole, ':');
    g_free(name);
    return g_strdup(colon != NULL ? colon + 1 : whole);
}

static char *dup_lambda_signature(CXCursor lambda) {
    g_autoptr(GArray) children = tl_clang_list_children(lambda);
    GString *text = g_string_new("(");

    for (guint i = 0; i < children->len; i++) {
        const CXCursor child = g_array_index(children, CXCursor, i);
        if (child.kind == CXCursor_ParmDecl) {
            g_autofree char *type = dup_type_name(clang_getCursorType(child));
            g_string_append_printf(text, "%s%s", text->len > 1 ? ", " : "", type);
        }
    }
    return g_string_free(g_string_append_c(text, ')'), FALSE);
}

static const char *get_reference_qualifier(CXCursor method) {
    static const char *const qualifiers[] = {[CXRefQualifier_None] = "",
                                             [CXRefQualifier_LValue] = " &",
                                             [CXRefQualifier_RValue] = " &&"};
    return qualifiers[clang_Type_getCXXRefQualifier(clang_getCursorType(method))];
}

char *tl_describe_dup_signature(CXCursor cursor, TlSymbolKind kind) {
    if (kind == TL_SYMBOL_LAMBDA)
        return dup_lambda_signature(cursor);
    if (kind == TL_SYMBOL_REGION || (kind < TL_SYMBOL_FUNCTION && kind != TL_SYMBOL_CLASS))
        return g_strdup("");

    g_autofree char *name = tl_clang_dup_name(cursor);
    g_autofree char *shown = tl_clang_take(clang_getCursorDisplayName(cursor));
    const char *rest = g_str_has_prefix(shown, name) ? shown + strlen(name) : "";
    if (kind == TL_SYMBOL_CLASS)
        return g_strdup(rest);
    return g_strconcat(rest, clang_CXXMethod_isConst(cursor) ? " const" : "",
                       get_reference_qualifier(cursor), NULL);
}

char *tl_describe_dup_type(CXCursor cursor, TlSymbolKind kind) {
    /* clang takes a type that it does not know for int. */
    if (clang_isInvalidDeclaration(cursor))
        return g_strdup("");
    switch (kind) {
    case TL_SYMBOL_FUNCTION:
    case TL_SYMBOL_METHOD:
        return dup_type_name(clang_getCursorResultType(cursor));
    case TL_SYMBOL_FIELD:
    case TL_SYMBOL_VARIABLE:
        return dup_type_name(clang_getCursorType(cursor));
    case TL_SYMBOL_ALIAS:
        return dup_type_name(clang_getTypedefDeclUnderlyingType(cursor));
    default:
        return g_strdup("");
    }
}

gboolean tl_describe_is_template(CXCursor cursor) {
    return cursor.kind == CXCursor_FunctionTemplate || cursor.kind == CXCursor_ClassTemplate ||
           cursor.kind == CXCursor_ClassTemplatePartialSpecialization ||
           cursor.kind == CXCursor_TypeAliasTemplateDecl;
}

/* libclang takes `int count;` in C for a mere declaration. */
static gboolean is_definition(CXCursor cursor, TlSymbolKind kind) {
    return kind == TL_SYMBOL_MACRO || kind == TL_SYMBOL_LAMBDA || kind == TL_SYMBOL_REGION ||
           clang_isCursorDefinition(cursor) || clang_CXXMethod_isDefaulted(cursor) ||
           (kind == TL_SYMBOL_VARIABLE && clang_Cursor_getStorageClass(cursor) != CX_SC_Extern &&
            !tl_clang_is_class(clang_getCursorLexicalParent(cursor).kind));
}

static gboolean is_static(CXCursor cursor, TlSymbolKind kind) {
    return (kind == TL_SYMBOL_FUNCTION || kind == TL_SYMBOL_VARIABLE)
               ? clang_getCursorLinkage(cursor) != CXLinkage_External ||
                     tl_clang_is_class(clang_getCursorSemanticParent(cursor).kind)
               : clang_CXXMethod_isStatic(cursor) != 0;
}

TlSymbolFlags tl_describe_get_flags(CXCursor cursor, TlSymbolKind kind) {
    const enum CX_CXXAccessSpecifier access = clang_getCXXAccessSpecifier(cursor);
    const gboolean is_abstract =
        clang_CXXMethod_isPureVirtual(cursor) || clang_CXXRecord_isAbstract(cursor);

    return (is_definition(cursor, kind) ? TL_SYMBOL_DEFINED : 0) |
           (is_static(cursor, kind) ? TL_SYMBOL_STATIC : 0) |
           (tl_describe_is_template(cursor) ? TL_SYMBOL_TEMPLATE : 0) |
           (clang_CXXMethod_isVirtual(cursor) ? TL_SYMBOL_VIRTUAL : 0) |
           (is_abstract ? TL_SYMBOL_ABSTRACT : 0) |
           (access == CX_CXXProtected ? TL_SYMBOL_PROTECTED : 0) |
           (access == CX_CXXPrivate ? TL_SYMBOL_PRIVATE : 0) |
           (kind == TL_SYMBOL_REGION ? TL_SYMBOL_OPENMP : 0);
}
