#include "tl-entities.h"

#include "tl-describe.h"

/* Neighbouring ids keep the locals of a file together in the index. */
#define LOCAL_OFFSET_MASK ((G_GUINT64_CONSTANT(1) << 28) - 1)

struct TlEntities {
    TlSession *session;
    TlUnitFiles *files;
    GPtrArray *all;
    GHashTable *by_cursor; /* to a TlEntity or NULL */
    GHashTable *lambdas;   /* from the number of the location where each begins */
    GHashTable *bodies;    /* the ids of lambdas and regions */
};

static void free_entity(gpointer data) {
    TlEntity *entity = data;

    g_free(entity->name);
    g_free(entity->qualified);
    g_free(entity);
}

TlEntities *tl_entities_new(TlSession *session, TlUnitFiles *files) {
    TlEntities *self = g_new(TlEntities, 1);

    *self = (TlEntities){
        .session = session,
        .files = files,
        .all = g_ptr_array_new_with_free_func(free_entity),
        .by_cursor =
            g_hash_table_new_full(tl_clang_hash_cursor, tl_clang_equal_cursors, g_free, NULL),
        .lambdas = g_hash_table_new(NULL, NULL),
        .bodies = g_hash_table_new(NULL, NULL),
    };
    return self;
}

void tl_entities_free(TlEntities *self) {
    g_hash_table_unref(self->by_cursor);
    g_hash_table_unref(self->lambdas);
    g_hash_table_unref(self->bodies);
    g_ptr_array_unref(self->all);
    g_free(self);
}

static TlPoint locate(TlEntities *self, CXCursor cursor) {
    return tl_unit_files_locate(self->files, clang_getCursorLocation(cursor));
}

static gpointer get_location_key(CXCursor cursor) {
    return GUINT_TO_POINTER(clang_getCursorLocation(cursor).int_data);
}

static TlEntity *add(TlEntities *self, TlEntity entity) {
    TlEntity *copy = g_memdup2(&entity, sizeof entity);
    g_ptr_array_add(self->all, copy);
    return copy;
}

static gboolean is_function(const TlEntity *entity) {
    return entity != NULL && entity->what == TL_ENTITY_SYMBOL && entity->kind >= TL_SYMBOL_FUNCTION;
}

/* FALSE if the index has no such symbols. */
static gboolean find_kind(CXCursor cursor, TlSymbolKind *kind) {
    switch (tl_clang_get_function_kind(cursor)) {
    case CXCursor_FunctionDecl:
        *kind = TL_SYMBOL_FUNCTION;
        return TRUE;
    case CXCursor_CXXMethod:
    case CXCursor_ConversionFunction:
        *kind = TL_SYMBOL_METHOD;
        return TRUE;
    case CXCursor_Constructor:
        *kind = TL_SYMBOL_CONSTRUCTOR;
        return TRUE;
    case CXCursor_Destructor:
        *kind = TL_SYMBOL_DESTRUCTOR;
        return TRUE;
    case CXCursor_EnumDecl:
        *kind = TL_SYMBOL_ENUM;
        return TRUE;
    case CXCursor_EnumConstantDecl:
        *kind = TL_SYMBOL_ENUMERATOR;
        return TRUE;
    case CXCursor_TypedefDecl:
    case CXCursor_TypeAliasDecl:
    case CXCursor_TypeAliasTemplateDecl:
        *kind = TL_SYMBOL_ALIAS;
        return TRUE;
    case CXCursor_FieldDecl:
        *kind = TL_SYMBOL_FIELD;
        return TRUE;
    case CXCursor_VarDecl:
        *kind = TL_SYMBOL_VARIABLE;
        return TRUE;
    case CXCursor_MacroDefinition:
        *kind = TL_SYMBOL_MACRO;
        return TRUE;
    default:
        *kind = TL_SYMBOL_CLASS;
        return tl_clang_is_class(cursor.kind);
    }
}

static gboolean is_local(CXCursor cursor) {
    switch (cursor.kind) {
    case CXCursor_ParmDecl:
    case CXCursor_LabelStmt:
    case CXCursor_TemplateTypeParameter:
    case CXCursor_NonTypeTemplateParameter:
    case CXCursor_TemplateTemplateParameter:
        return TRUE;
    case CXCursor_VarDecl:
    case CXCursor_TypedefDecl:
    case CXCursor_TypeAliasDecl:
    case CXCursor_UnexposedDecl: /* such as a structured binding */
        return tl_clang_is_function(clang_getCursorSemanticParent(cursor).kind) &&
               clang_Cursor_getStorageClass(cursor) != CX_SC_Extern;
    default:
        return FALSE;
    }
}

/* Types have no linkage to say so, yet two sources may each have their own `struct Node`. */
static gboolean is_private_to_file(TlEntities *self, const TlEntity *entity, TlPoint point) {
    switch (entity->kind) {
    case TL_SYMBOL_MACRO:
        return TRUE;
    case TL_SYMBOL_FUNCTION:
    case TL_SYMBOL_VARIABLE:
        return clang_getCursorLinkage(entity->cursor) != CXLinkage_External ||
               g_str_equal(entity->qualified, "main");
    default:
        return point.file->is_source &&
               locate(self, clang_getCursorDefinition(entity->cursor)).file == point.file;
    }
}

static TlSymbolId identify(TlEntities *self, const TlEntity *entity, TlPoint point) {
    const gboolean is_member = entity->parent != NULL && entity->parent->what == TL_ENTITY_SYMBOL;
    const TlSymbolId scope = is_member                                 ? entity->parent->id
                             : is_private_to_file(self, entity, point) ? point.file->id
                                                                       : 0;

    /* Going by names takes the members of a template's instance to those of the template. */
    if (!is_function(entity) && entity->kind != TL_SYMBOL_CLASS && *entity->name != '\0')
        return tl_symbol_id_of_name(scope + entity->kind, entity->qualified);

    g_autofree char *usr = tl_clang_take(clang_getCursorUSR(entity->cursor));
    return tl_symbol_id_of_name(scope, usr);
}

static char *dup_qualified(const TlEntity *parent, const char *name) {
    /* The enumerators of a plain enum belong to the scope around it. */
    if (parent != NULL && parent->cursor.kind == CXCursor_EnumDecl &&
        !clang_EnumDecl_isScoped(parent->cursor))
        parent = parent->parent;

    const char *scope = parent != NULL ? parent->qualified : "";
    return g_strconcat(scope, *scope != '\0' && *name != '\0' ? "::" : "", name, NULL);
}

static const TlEntity *make_local(TlEntities *self, CXCursor cursor) {
    const TlPoint point = locate(self, cursor);
    if (!tl_point_is_wanted(point))
        return NULL;

    return add(self, (TlEntity){.cursor = cursor,
                                .what = TL_ENTITY_LOCAL,
                                .id = (point.file->id & ~LOCAL_OFFSET_MASK) | point.offset,
                                .name = tl_clang_dup_name(cursor)});
}

static const TlEntity *make_namespace(TlEntities *self, CXCursor cursor, const TlEntity *parent) {
    const gboolean is_named =
        cursor.kind == CXCursor_Namespace && !clang_Cursor_isInlineNamespace(cursor);
    char *name = is_named ? tl_clang_dup_name(cursor) : g_strdup("");

    return add(self, (TlEntity){cursor, parent, TL_ENTITY_NAMESPACE, .name = name,
                                .qualified = dup_qualified(parent, name)});
}

static gboolean is_written_by_compiler(CXCursor cursor, CXCursor parent) {
    return tl_clang_is_function(cursor.kind) && tl_clang_is_class(parent.kind) &&
           clang_equalLocations(clang_getCursorLocation(cursor), clang_getCursorLocation(parent));
}

static gboolean is_deleted(CXCursor cursor) {
    return tl_clang_is_function(cursor.kind) &&
           clang_getCursorAvailability(cursor) == CXAvailability_NotAvailable;
}

static gboolean is_closure(CXCursor cursor) {
    if (cursor.kind != CXCursor_ClassDecl || !clang_Cursor_isAnonymous(cursor))
        return FALSE;

    g_autofree char *type = tl_clang_take(clang_getTypeSpelling(clang_getCursorType(cursor)));
    return strstr(type, "(lambda") != NULL;
}

static const TlEntity *make(TlEntities *self, CXCursor cursor) {
    const CXCursor around = clang_getCursorSemanticParent(cursor);
    TlEntity entity = {.cursor = cursor};

    if (is_local(cursor))
        return make_local(self, cursor);
    if (is_deleted(cursor) || is_written_by_compiler(cursor, around) || is_closure(cursor))
        return NULL;
    if (is_closure(around))
        return g_hash_table_lookup(self->lambdas, get_location_key(around));

    entity.parent = clang_isDeclaration(around.kind) ? tl_entities_get(self, around) : NULL;
    if (!find_kind(cursor, &entity.kind))
        return make_namespace(self, cursor, entity.parent);
    const TlPoint point = locate(self, cursor);
    if (point.file == NULL)
        return NULL;

    /* What a function declares as external is not its own. */
    if (is_function(entity.parent) &&
        (entity.kind == TL_SYMBOL_FUNCTION || entity.kind == TL_SYMBOL_VARIABLE))
        entity.parent = NULL;
    entity.name = tl_describe_dup_name(cursor, entity.kind);
    if (g_str_has_prefix(entity.name, "__builtin_")) {
        g_free(entity.name);
        return NULL;
    }
    entity.qualified = dup_qualified(entity.parent, entity.name);
    entity.is_library = point.file->is_library;
    entity.is_in_template =
        tl_describe_is_template(cursor) || (entity.parent != NULL && entity.parent->is_in_template);
    entity.id = identify(self, &entity, point);
    return add(self, entity);
}

const TlEntity *tl_entities_get(TlEntities *self, CXCursor cursor) {
    gpointer known = NULL;

    if (clang_isInvalid(cursor.kind))
        return NULL;
    if (g_hash_table_lookup_extended(self->by_cursor, &cursor, NULL, &known))
        return known;

    const CXCursor first = clang_getCanonicalCursor(tl_clang_get_pattern(cursor));
    if (!g_hash_table_lookup_extended(self->by_cursor, &first, NULL, &known)) {
        known = (gpointer)make(self, first);
        g_hash_table_insert(self->by_cursor, g_memdup2(&first, sizeof first), known);
    }
    g_hash_table_insert(self->by_cursor, g_memdup2(&cursor, sizeof cursor), known);
    return known;
}

const TlEntity *tl_entities_use(TlEntities *self, CXCursor cursor) {
    const TlEntity *entity = tl_entities_get(self, cursor);

    if (entity == NULL || entity->what == TL_ENTITY_NAMESPACE)
        return NULL;
    if (entity->is_library && tl_session_claim(self->session, entity->id)) {
        CXCursor best = clang_getCursorDefinition(entity->cursor);
        if (clang_Cursor_isNull(best) || locate(self, best).file == NULL ||
            !locate(self, best).file->is_library)
            best = entity->cursor;
        tl_entities_declare(self, entity, best, locate(self, best));
    }
    return entity;
}

void tl_entities_use_header(TlEntities *self, const TlUnitFile *header, const char *name) {
    if (tl_session_claim(self->session, header->id))
        tl_file_facts_declare_file(header->facts, name);
}

const TlEntity *tl_entities_add_body(TlEntities *self, CXCursor cursor, TlSymbolKind kind,
                                     const TlEntity *parent) {
    TlEntity entity = {cursor, parent, TL_ENTITY_SYMBOL, kind, .is_in_template = TRUE};
    const TlEntity *named = parent;

    /* Names and numbers are those that gcc gives. */
    while (named != NULL && named->kind == TL_SYMBOL_REGION)
        named = named->parent;
    const TlSymbolId scope = named != NULL ? named->id : locate(self, cursor).file->id;
    for (guint number = 0; entity.name == NULL; number++) {
        entity.name = kind == TL_SYMBOL_LAMBDA ? g_strdup_printf("{lambda#%u}", number + 1)
                                               : g_strdup_printf("[OpenMP region %u]", number);
        entity.id = tl_symbol_id_of_name(scope, entity.name);
        if (!g_hash_table_add(self->bodies, GSIZE_TO_POINTER(entity.id)))
            g_clear_pointer(&entity.name, g_free);
    }
    entity.qualified = kind == TL_SYMBOL_LAMBDA || named == NULL
                           ? dup_qualified(named, entity.name)
                           : g_strjoin(" ", named->qualified, entity.name, NULL);

    TlEntity *added = add(self, entity);
    if (kind == TL_SYMBOL_LAMBDA)
        g_hash_table_insert(self->lambdas, get_location_key(cursor), added);
    return added;
}

/* Members of an unnamed union are those of the class around it. */
static TlSymbolId get_parent_id(const TlEntity *entity) {
    const TlEntity *parent = entity->parent;

    while (parent != NULL && parent->what == TL_ENTITY_SYMBOL && *parent->name == '\0')
        parent = parent->parent;
    return parent != NULL ? parent->id : 0;
}

guint tl_entities_declare(TlEntities *self, const TlEntity *entity, CXCursor cursor,
                          TlPoint point) {
    const CXSourceRange extent = clang_getCursorExtent(cursor);
    const TlPoint start = tl_unit_files_locate(self->files, clang_getRangeStart(extent));
    const TlPoint end = tl_unit_files_locate(self->files, clang_getRangeEnd(extent));
    g_autofree char *signature = tl_describe_dup_signature(cursor, entity->kind);
    g_autofree char *type = tl_describe_dup_type(cursor, entity->kind);
    const TlSymbol symbol = {
        .id = entity->id,
        .parent = get_parent_id(entity),
        .kind = entity->kind,
        .flags =
            tl_describe_get_flags(cursor, entity->kind) |
            (point.file->is_library ? TL_SYMBOL_LIBRARY : 0) |
            (is_function(entity) && g_str_equal(entity->qualified, "main") ? TL_SYMBOL_MAIN : 0),
        .name = entity->name,
        .qualified = entity->qualified,
        .signature = signature,
        .type = type,
        .line = point.line,
        .column = point.column,
        .first_line = start.file == point.file ? MIN(start.line, point.line) : point.line,
        .last_line = end.file == point.file ? MAX(end.line, point.line) : point.line,
    };
    const gboolean has_linkage = is_function(entity) && !entity->is_in_template &&
                                 (entity->is_library || (symbol.flags & TL_SYMBOL_DEFINED)) &&
                                 !clang_isInvalidDeclaration(cursor);
    g_autofree char *linkage =
        has_linkage ? tl_clang_take(clang_Cursor_getMangling(cursor)) : g_strdup("");

    return tl_file_facts_declare(point.file->facts, &symbol,
                                 g_str_has_prefix(linkage, "_Z") ? linkage : "");
}
