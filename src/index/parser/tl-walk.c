#include "tl-walk.h"

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data);

void tl_walk_children(TlWalk *self, CXCursor cursor) {
    clang_visitChildren(cursor, visit, self);
}

TlPoint tl_walk_locate(const TlWalk *self, CXCursor cursor) {
    return tl_unit_files_locate(self->files, clang_getCursorLocation(cursor));
}

static void add_mention(const TlWalk *self, TlSymbolId id, TlPoint point, guint length,
                        TlOccurrenceRole role) {
    const TlMentionFact mention = {id,
                                   {self->scope != NULL ? self->scope->entity->id : 0, point.line,
                                    point.column, length, role}};
    g_array_append_val(point.file->facts->mentions, mention);
}

static guint measure(TlPoint point, const TlEntity *entity) {
    const guint length = tl_point_measure(point, entity->name);

    if (length > 0 || !g_str_has_prefix(entity->name, "operator"))
        return length;
    return tl_point_measure(point, "operator")
               ?: tl_point_measure(point, entity->name + strlen("operator"));
}

void tl_walk_mention(const TlWalk *self, const TlEntity *entity, TlPoint point,
                     TlOccurrenceRole role) {
    if (!tl_point_is_wanted(point))
        return;

    /* What a macro's body uses matters there only if it is the user's, or is called. */
    const guint length = measure(point, entity);
    if (length > 0 || (entity->what == TL_ENTITY_SYMBOL &&
                       (!entity->is_library || entity->kind >= TL_SYMBOL_FUNCTION)))
        add_mention(self, entity->id, point, length, role);
}

void tl_walk_relate(const TlWalk *self, const TlEntity *target, TlRelationKind kind,
                    TlRelationFlags flags, TlPoint point) {
    if (self->scope == NULL || !tl_point_is_wanted(point))
        return;

    const TlEntity *source = self->scope->entity;
    const TlRelationFact relation = {source->id, target->id, kind, flags, point.line, point.column};
    if (kind != TL_RELATION_CALLEES || source->kind >= TL_SYMBOL_VARIABLE)
        g_array_append_val(point.file->facts->relations, relation);
}

void tl_walk_mark(const TlWalk *self, TlSymbolFlags flags) {
    for (const TlScope *scope = self->scope;
         scope != NULL && scope->entity->kind >= TL_SYMBOL_FUNCTION; scope = scope->outer)
        tl_file_facts_get_declaration(scope->facts, scope->position)->flags |= flags;
}

static void enter(TlWalk *self, TlScope *scope, const TlEntity *entity, CXCursor cursor,
                  TlPoint point) {
    *scope = (TlScope){self->scope, entity, point.file->facts,
                       tl_entities_declare(self->entities, entity, cursor, point)};
    const TlSymbolFlags flags = tl_file_facts_get_declaration(scope->facts, scope->position)->flags;

    tl_walk_mention(self, entity, point,
                    flags & TL_SYMBOL_DEFINED ? TL_OCCURS_AS_DEFINITION : TL_OCCURS_AS_DECLARATION);
    self->scope = scope;
}

static void note_overridden(TlWalk *self, CXCursor method, TlPoint point) {
    CXCursor *overridden = NULL;
    unsigned count = 0;

    clang_getOverriddenCursors(method, &overridden, &count);
    for (unsigned i = 0; i < count; i++) {
        const TlEntity *base = tl_entities_use(self->entities, overridden[i]);
        if (base != NULL)
            tl_walk_relate(self, base, TL_RELATION_OVERRIDDEN, 0, point);
    }
    clang_disposeOverriddenCursors(overridden);
}

static void destroy_parts(TlWalk *self, CXCursor destructor, TlPoint point) {
    g_autoptr(GArray) members = tl_clang_list_children(clang_getCursorSemanticParent(destructor));

    for (guint i = 0; i < members->len; i++) {
        const CXCursor member = g_array_index(members, CXCursor, i);
        if (member.kind == CXCursor_CXXBaseSpecifier || member.kind == CXCursor_FieldDecl)
            tl_walk_destroy(self, clang_getCursorType(member), FALSE, point);
    }
}

static void find_own_pragmas(TlWalk *self, CXCursor function, TlPoint point) {
    const GArray *all = tl_pragmas_get(self->files, point.file, self->unit);
    if (all->len == 0)
        return;

    const TlPragma *end = &g_array_index(all, TlPragma, all->len);
    const TlPoint last =
        tl_unit_files_locate(self->files, clang_getRangeEnd(clang_getCursorExtent(function)));
    self->next_pragma = &g_array_index(all, TlPragma, 0);
    while (self->next_pragma < end && self->next_pragma->point.offset < point.offset)
        self->next_pragma++;
    self->pragmas_end = self->next_pragma;
    while (self->pragmas_end < end && self->pragmas_end->point.offset < last.offset)
        self->pragmas_end++;
    if (self->next_pragma < self->pragmas_end)
        tl_walk_mark(self, TL_SYMBOL_OPENMP);
}

static void visit_function(TlWalk *self, CXCursor cursor, TlPoint point) {
    const gboolean is_outermost = self->next_pragma == self->pragmas_end;

    if (self->has_openmp && is_outermost)
        find_own_pragmas(self, cursor, point);
    if (clang_CXXMethod_isVirtual(cursor))
        note_overridden(self, cursor, point);
    tl_walk_children(self, cursor);
    if (cursor.kind == CXCursor_Destructor && clang_isCursorDefinition(cursor))
        destroy_parts(self, cursor, point);
    if (is_outermost)
        self->next_pragma = self->pragmas_end;
}

static void visit_local(TlWalk *self, const TlEntity *entity, CXCursor cursor, TlPoint point) {
    tl_walk_mention(self, entity, point, TL_OCCURS_AS_DEFINITION);
    tl_walk_children(self, cursor);
    if (cursor.kind == CXCursor_VarDecl && !clang_Cursor_hasVarDeclGlobalStorage(cursor))
        tl_walk_destroy(self, clang_getCursorType(cursor), FALSE, point);
}

static gboolean is_mere_container(enum CXCursorKind kind) {
    return kind == CXCursor_Namespace || kind == CXCursor_LinkageSpec ||
           kind == CXCursor_UnexposedDecl;
}

/* `struct S {...} s;` is visited twice: on its own, and as the type of `s`. So is an alias within
 * its template, and `template class S<int>;` declares nothing new. */
static gboolean is_repeat(CXCursor cursor, CXCursor parent) {
    if (!tl_clang_is_class(cursor.kind) && cursor.kind != CXCursor_EnumDecl)
        return FALSE;
    return parent.kind == CXCursor_TypedefDecl || parent.kind == CXCursor_VarDecl ||
           parent.kind == CXCursor_FieldDecl ||
           !clang_equalCursors(tl_clang_get_pattern(cursor), cursor);
}

static enum CXChildVisitResult visit_declaration(TlWalk *self, CXCursor cursor, CXCursor parent) {
    const TlPoint point = tl_walk_locate(self, cursor);

    /* A namespace may hold an #include. */
    if (!tl_point_is_wanted(point))
        return is_mere_container(cursor.kind) && point.file != NULL && !point.file->is_library
                   ? CXChildVisit_Recurse
                   : CXChildVisit_Continue;
    if (is_repeat(cursor, parent))
        return CXChildVisit_Continue;

    const TlEntity *entity = tl_entities_get(self->entities, cursor);
    if (entity == NULL || entity->what == TL_ENTITY_NAMESPACE || *entity->name == '\0' ||
        (cursor.kind == CXCursor_TypeAliasDecl && parent.kind == CXCursor_TypeAliasTemplateDecl))
        return CXChildVisit_Recurse;
    if (entity->what == TL_ENTITY_LOCAL) {
        visit_local(self, entity, cursor, point);
        return CXChildVisit_Continue;
    }

    TlScope scope;
    enter(self, &scope, entity, cursor, point);
    if (entity->kind >= TL_SYMBOL_FUNCTION)
        visit_function(self, cursor, point);
    else
        tl_walk_children(self, cursor);
    self->scope = scope.outer;
    return CXChildVisit_Continue;
}

static void visit_base(TlWalk *self, CXCursor specifier) {
    const CXCursor class = tl_clang_get_class(clang_getCursorType(specifier));
    const TlEntity *base = tl_entities_use(self->entities, class);

    /* A template may derive from another instance of itself. */
    if (base != NULL && self->scope != NULL && base != self->scope->entity)
        tl_walk_relate(self, base, TL_RELATION_BASES,
                       clang_isVirtualBase(specifier) ? TL_RELATION_VIRTUAL : 0,
                       tl_walk_locate(self, specifier));
}

static void enter_body(TlWalk *self, TlScope *scope, CXCursor cursor, TlSymbolKind kind,
                       TlPoint point) {
    const TlEntity *entity = tl_entities_add_body(self->entities, cursor, kind,
                                                  self->scope != NULL ? self->scope->entity : NULL);

    tl_walk_relate(self, entity, TL_RELATION_CALLEES,
                   kind == TL_SYMBOL_LAMBDA ? TL_RELATION_POSSIBLE : 0, point);
    enter(self, scope, entity, cursor, point);
}

static enum CXChildVisitResult visit_lambda(TlWalk *self, CXCursor lambda) {
    const TlPoint point = tl_walk_locate(self, lambda);
    TlScope scope;

    if (tl_point_is_wanted(point)) {
        enter_body(self, &scope, lambda, TL_SYMBOL_LAMBDA, point);
        tl_walk_children(self, lambda);
        self->scope = scope.outer;
    }
    return CXChildVisit_Continue;
}

/* The directive that makes `statement` a region, if there is one. */
static const TlPragma *pass_pragmas(TlWalk *self, CXCursor statement) {
    const TlPoint start =
        tl_unit_files_locate(self->files, clang_getRangeStart(clang_getCursorExtent(statement)));

    while (self->next_pragma < self->pragmas_end && start.file == self->next_pragma->point.file &&
           start.offset > self->next_pragma->point.offset)
        if ((self->next_pragma++)->is_outlined)
            return self->next_pragma - 1;
    return NULL;
}

static void visit_region(TlWalk *self, CXCursor statement, CXCursor parent, TlPoint point) {
    TlScope scope;

    enter_body(self, &scope, statement, TL_SYMBOL_REGION, point);
    if (visit(statement, parent, self) == CXChildVisit_Recurse)
        tl_walk_children(self, statement);
    self->scope = scope.outer;
}

static void visit_include(TlWalk *self, CXCursor directive) {
    CXFile included = clang_getIncludedFile(directive);
    TlPoint point = tl_walk_locate(self, directive);
    if (included == NULL || !tl_point_is_wanted(point))
        return;

    g_autofree char *name = tl_clang_dup_name(directive);
    const TlUnitFile *file = tl_unit_files_get(self->files, included);
    const char *start = point.file->text + point.offset;
    const gsize before = strcspn(start, "\"<\n") + 1;
    point.column += before;
    point.offset += before;
    add_mention(self, file->id, point, tl_point_measure(point, name), TL_OCCURS_AS_USE);
    if (file->is_library)
        tl_entities_use_header(self->entities, file, name);
}

static enum CXChildVisitResult visit_expression(TlWalk *self, CXCursor cursor) {
    switch (cursor.kind) {
    case CXCursor_CallExpr:
        tl_walk_call(self, cursor);
        return CXChildVisit_Continue;
    case CXCursor_LambdaExpr:
        return visit_lambda(self, cursor);
    case CXCursor_CXXDeleteExpr:
        tl_walk_destroy(self,
                        clang_getPointeeType(clang_getCursorType(tl_clang_get_first_child(cursor))),
                        TRUE, tl_walk_locate(self, cursor));
        break;
    case CXCursor_ArraySubscriptExpr:
        tl_walk_dependent_operator(self, cursor, "operator[]");
        break;
    case CXCursor_DeclRefExpr:
    case CXCursor_MemberRefExpr:
        tl_walk_reference(self, cursor);
        break;
    default:
        break;
    }
    return CXChildVisit_Recurse;
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data) {
    TlWalk *self = data;
    const gboolean is_expression = clang_isExpression(cursor.kind) != 0;

    if (self->next_pragma < self->pragmas_end &&
        (is_expression || clang_isStatement(cursor.kind))) {
        const TlPragma *pragma = pass_pragmas(self, cursor);
        if (pragma != NULL) {
            visit_region(self, cursor, parent, pragma->point);
            return CXChildVisit_Continue;
        }
    }
    if (is_expression)
        return visit_expression(self, cursor);
    if (clang_isDeclaration(cursor.kind))
        return visit_declaration(self, cursor, parent);

    switch (cursor.kind) {
    case CXCursor_MacroDefinition:
    case CXCursor_LabelStmt:
        return visit_declaration(self, cursor, parent);
    case CXCursor_InclusionDirective:
        visit_include(self, cursor);
        break;
    case CXCursor_CXXBaseSpecifier:
        visit_base(self, cursor);
        break;
    case CXCursor_OverloadedDeclRef:
        tl_walk_overloads(self, cursor);
        break;
    case CXCursor_MacroExpansion:
    case CXCursor_TypeRef:
    case CXCursor_TemplateRef:
    case CXCursor_MemberRef:
    case CXCursor_VariableRef:
    case CXCursor_LabelRef:
        tl_walk_reference(self, cursor);
        break;
    default:
        break;
    }
    return CXChildVisit_Recurse;
}

/* A header that declares nothing is read all the same. */
static void note_inclusion(CXFile file, CXSourceLocation *stack, unsigned depth,
                           CXClientData files) {
    if (depth == 0 || !clang_Location_isInSystemHeader(stack[0]))
        tl_unit_files_get(files, file);
}

void tl_walk_unit(TlSession *session, CXTranslationUnit unit, TlUnitFiles *files,
                  gboolean has_openmp) {
    g_autoptr(TlEntities) entities = tl_entities_new(session, files);
    TlWalk walk = {unit, files, entities, has_openmp};

    clang_getInclusions(unit, note_inclusion, files);
    tl_walk_children(&walk, clang_getTranslationUnitCursor(unit));
}
