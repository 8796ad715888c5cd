/* References and calls, with those that libclang leaves unresolved or unseen. */
#include "tl-walk.h"

enum {
    DEEPEST_BASE = 16,
    LONGEST_CHAIN = 8, /* as in a.b().c */
};

static gboolean is_callable(const TlEntity *entity) {
    return entity != NULL && entity->what == TL_ENTITY_SYMBOL && entity->kind >= TL_SYMBOL_FUNCTION;
}

static TlSymbolFlags get_parallel_flags(const TlEntity *callee) {
    static const char *const threading[] = {
        "pthread_create",      "pthread_join",          "thrd_create",
        "std::async",          "std::thread::thread",   "std::thread::join",
        "std::thread::detach", "std::jthread::jthread", NULL};

    if (g_str_has_prefix(callee->qualified, "MPI_") || g_str_has_prefix(callee->qualified, "MPI::"))
        return TL_SYMBOL_MPI;
    return callee->is_library && (g_strv_contains(threading, callee->qualified) ||
                                  g_str_has_prefix(callee->name, "parallel_"))
               ? TL_SYMBOL_THREADS
               : 0;
}

static void note_call(const TlWalk *self, const TlEntity *callee, TlRelationFlags flags,
                      TlPoint point) {
    tl_walk_relate(self, callee, TL_RELATION_CALLEES, flags, point);
    tl_walk_mark(self, get_parallel_flags(callee));
}

/* Adds the members of a class that have `name`, or else those of its bases. */
static void find_members(CXCursor class, const char *name, guint depth, GArray *found) {
    if (clang_Cursor_isNull(class) || depth > DEEPEST_BASE)
        return;

    g_autoptr(GArray) members = tl_clang_list_children(class);
    for (guint i = 0; i < members->len; i++) {
        const CXCursor member = g_array_index(members, CXCursor, i);
        g_autofree char *own = clang_isDeclaration(member.kind) ? tl_clang_dup_name(member) : NULL;
        if (g_strcmp0(own, name) == 0)
            g_array_append_val(found, member);
    }
    for (guint i = 0; i < members->len && found->len == 0; i++) {
        const CXCursor member = g_array_index(members, CXCursor, i);
        const CXCursor base = member.kind == CXCursor_CXXBaseSpecifier
                                  ? tl_clang_get_class(clang_getCursorType(member))
                                  : class;
        if (!clang_equalCursors(base, class))
            find_members(base, name, depth + 1, found);
    }
}

/* Of CXCursor; none unless the class is the user's. */
static GArray *list_special_members(TlWalk *self, CXType type, enum CXCursorKind kind) {
    const CXCursor class = tl_clang_get_class(type);
    const TlEntity *entity = tl_entities_get(self->entities, class);
    if (entity == NULL || entity->is_library)
        return g_array_new(FALSE, FALSE, sizeof(CXCursor));

    GArray *members = tl_clang_list_children(class);
    guint kept = 0;
    for (guint i = 0; i < members->len; i++)
        if (tl_clang_get_function_kind(g_array_index(members, CXCursor, i)) == kind)
            g_array_index(members, CXCursor, kept++) = g_array_index(members, CXCursor, i);
    return g_array_set_size(members, kept);
}

void tl_walk_destroy(TlWalk *self, CXType type, gboolean may_be_derived, TlPoint point) {
    if (clang_isPODType(type))
        return;

    g_autoptr(GArray) found = list_special_members(self, type, CXCursor_Destructor);
    const CXCursor cursor =
        found->len > 0 ? g_array_index(found, CXCursor, 0) : clang_getNullCursor();
    const TlEntity *destructor = tl_entities_use(self->entities, cursor);
    if (destructor == NULL)
        return;
    const gboolean is_virtual = may_be_derived && clang_CXXMethod_isVirtual(cursor);
    tl_walk_mention(self, destructor, point, TL_OCCURS_AS_CALL);
    note_call(self, destructor, TL_RELATION_IMPLICIT | (is_virtual ? TL_RELATION_VIRTUAL : 0),
              point);
}

static gboolean takes(CXCursor function, int n_arguments) {
    return clang_getNumArgTypes(clang_getCursorType(function)) == n_arguments;
}

/* Notes what a name may mean. Those that take just the call's arguments are preferred, and one
 * stands for all of a library's. */
static void note_candidates(TlWalk *self, const GArray *candidates, TlPoint point) {
    const TlOpenCall call = self->call;
    guint n_fitting = 0;

    self->call.is_unresolved = FALSE;
    for (guint i = 0; i < candidates->len && call.is_unresolved; i++)
        n_fitting += takes(g_array_index(candidates, CXCursor, i), call.n_arguments);
    const gboolean is_certain = call.is_unresolved && (n_fitting ?: candidates->len) == 1;

    gboolean has_library = FALSE;
    for (guint i = 0; i < candidates->len; i++) {
        const CXCursor cursor = g_array_index(candidates, CXCursor, i);
        const TlEntity *entity = tl_entities_get(self->entities, cursor);
        if (entity == NULL || entity->what != TL_ENTITY_SYMBOL ||
            (entity->is_library && has_library) ||
            (n_fitting > 0 && !takes(cursor, call.n_arguments)))
            continue;
        has_library |= entity->is_library;
        tl_entities_use(self->entities, cursor);
        tl_walk_mention(self, entity, point,
                        call.is_unresolved && is_callable(entity) ? TL_OCCURS_AS_CALL
                                                                  : TL_OCCURS_AS_USE);
        if (is_callable(entity))
            note_call(self, entity,
                      (is_certain || entity->is_library ? 0 : TL_RELATION_POSSIBLE) |
                          (clang_CXXMethod_isVirtual(cursor) ? TL_RELATION_VIRTUAL : 0),
                      point);
    }
}

static void add_overloads(const TlWalk *self, CXCursor overloads, gboolean may_follow,
                          GArray *candidates) {
    unsigned last_place = 0;

    for (unsigned i = 0; i < clang_getNumOverloadedDecls(overloads); i++) {
        const CXCursor candidate = clang_getOverloadedDecl(overloads, i);
        const CXSourceLocation place = clang_getCursorLocation(candidate);

        /* Only the `using` that brought such a one in says what it stands for. */
        if (candidate.kind != CXCursor_UnexposedDecl)
            g_array_append_val(candidates, candidate);
        else if (place.int_data != last_place && may_follow)
            add_overloads(self, clang_getCursorReferenced(clang_getCursor(self->unit, place)),
                          FALSE, candidates);
        last_place = place.int_data;
    }
}

void tl_walk_overloads(TlWalk *self, CXCursor overloads) {
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    g_autofree char *name = tl_clang_dup_name(overloads);

    /* An operator in a template could be any that is in sight. */
    if (!g_str_has_prefix(name, "operator"))
        add_overloads(self, overloads, TRUE, candidates);
    note_candidates(self, candidates, tl_walk_locate(self, overloads));
}

static CXCursor get_enclosing_class(const TlWalk *self) {
    const TlEntity *entity = self->scope != NULL ? self->scope->entity : NULL;

    while (entity != NULL && !tl_clang_is_class(entity->cursor.kind))
        entity = entity->parent;
    return entity != NULL ? clang_getCursorDefinition(entity->cursor) : clang_getNullCursor();
}

static CXCursor get_class_behind(CXType type) {
    const CXType plain = clang_getCanonicalType(type);
    const CXType pointee = clang_getPointeeType(plain);
    return tl_clang_get_class(pointee.kind != CXType_Invalid ? pointee : plain);
}

static CXCursor find_class_of(TlWalk *self, CXCursor object, guint depth);

/* `field.at` where the type of `field` depends on a parameter: the template itself usually has the
 * answer. libclang gives not even the name, which is the last word of the expression. Returns where
 * that is. */
static TlPoint find_dependent_members(TlWalk *self, CXCursor access, guint depth, GArray *found) {
    TlPoint point =
        tl_unit_files_locate(self->files, clang_getRangeEnd(clang_getCursorExtent(access)));
    if (!tl_point_is_wanted(point))
        return point;

    const char *text = point.file->text;
    const unsigned end = point.offset;
    for (; point.column > 1 &&
           (g_ascii_isalnum(text[point.offset - 1]) || text[point.offset - 1] == '_');
         point.column--)
        point.offset--;

    g_autofree char *name = g_strndup(text + point.offset, end - point.offset);
    if (*name != '\0')
        find_members(find_class_of(self, tl_clang_get_first_child(access), depth), name, 0, found);
    return point;
}

/* A null `object` is the `this` that is not written. */
static CXCursor find_class_of(TlWalk *self, CXCursor object, guint depth) {
    if (clang_Cursor_isNull(object))
        return get_enclosing_class(self);

    const CXCursor class = get_class_behind(clang_getCursorType(object));
    const CXCursor access =
        object.kind == CXCursor_CallExpr ? tl_clang_get_first_child(object) : object;
    if (!clang_Cursor_isNull(class) || access.kind != CXCursor_MemberRefExpr ||
        depth == LONGEST_CHAIN)
        return class;

    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    find_dependent_members(self, access, depth + 1, members);
    if (members->len == 0)
        return class;
    const CXCursor member = g_array_index(members, CXCursor, 0);
    return get_class_behind(tl_clang_is_function(member.kind) ? clang_getCursorResultType(member)
                                                              : clang_getCursorType(member));
}

static void note_dependent_member(TlWalk *self, CXCursor access) {
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    const TlPoint point = find_dependent_members(self, access, 0, candidates);

    note_candidates(self, candidates, point);
}

void tl_walk_dependent_operator(TlWalk *self, CXCursor use, const char *name) {
    const TlOpenCall outer = self->call;
    if (self->scope == NULL || !self->scope->entity->is_in_template)
        return;

    const CXCursor object = tl_clang_get_first_child(use);
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(CXCursor));

    find_members(tl_clang_get_class(clang_getCursorType(object)), name, 0, candidates);
    self->call = (TlOpenCall){
        NULL, TRUE, use.kind == CXCursor_CallExpr ? clang_Cursor_getNumArguments(use) : 1};
    if (candidates->len > 0)
        note_candidates(self, candidates, tl_walk_locate(self, use));
    self->call = outer;
}

static gboolean is_name_of_overloads(CXCursor reference) {
    g_autoptr(GArray) children = tl_clang_list_children(reference);

    for (guint i = 0; i < children->len; i++)
        if (g_array_index(children, CXCursor, i).kind == CXCursor_OverloadedDeclRef)
            return TRUE;
    return FALSE;
}

void tl_walk_reference(TlWalk *self, CXCursor reference) {
    const TlPoint point = tl_walk_locate(self, reference);
    if (!tl_point_is_wanted(point))
        return;

    const CXCursor target = clang_getCursorReferenced(reference);
    if (clang_isInvalid(target.kind) || target.kind == CXCursor_OverloadedDeclRef) {
        if (clang_isExpression(reference.kind) && !is_name_of_overloads(reference))
            note_dependent_member(self, reference);
        return;
    }

    const TlEntity *entity = tl_entities_use(self->entities, target);
    if (clang_isExpression(reference.kind))
        self->call.is_unresolved = FALSE;
    if (entity == NULL)
        return;
    if (entity == self->call.callee) {
        self->call.callee = NULL;
        tl_walk_mention(self, entity, point, TL_OCCURS_AS_CALL);
        return;
    }
    tl_walk_mention(self, entity, point, TL_OCCURS_AS_USE);
    if (is_callable(entity))
        note_call(self, entity, TL_RELATION_POSSIBLE, point);
}

/* The call is hidden in the library, but the user thinks of it as theirs. */
static void note_made_object(TlWalk *self, CXCursor call, TlPoint point) {
    const CXType made =
        clang_Type_getTemplateArgumentAsType(clang_getCanonicalType(clang_getCursorType(call)), 0);
    g_autoptr(GArray) constructors = list_special_members(self, made, CXCursor_Constructor);

    self->call = (TlOpenCall){NULL, TRUE, clang_Cursor_getNumArguments(call)};
    note_candidates(self, constructors, point);
}

void tl_walk_call(TlWalk *self, CXCursor call) {
    const TlOpenCall outer = self->call;
    const CXCursor target = clang_getCursorReferenced(call);
    const TlEntity *callee =
        tl_clang_is_function(target.kind) ? tl_entities_use(self->entities, target) : NULL;
    const TlPoint point = tl_walk_locate(self, call);

    if (!tl_clang_is_function(target.kind))
        tl_walk_dependent_operator(self, call, "operator()");
    self->call =
        (TlOpenCall){callee, !clang_isDeclaration(target.kind), clang_Cursor_getNumArguments(call)};
    tl_walk_children(self, call);
    if (is_callable(callee)) {
        /* A constructor has no name among the parts. */
        if (self->call.callee != NULL)
            tl_walk_mention(self, callee, point, TL_OCCURS_AS_CALL);
        note_call(self, callee, clang_Cursor_isDynamicCall(call) ? TL_RELATION_VIRTUAL : 0, point);
        if (g_str_equal(callee->qualified, "std::make_unique") ||
            g_str_equal(callee->qualified, "std::make_shared"))
            note_made_object(self, call, point);
    }
    self->call = outer;
}
