#include "tl-dispatch.h"

guint64 tl_dispatch_get_id(const TlSymbol *method) {
    return method->id ^ G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
}

gboolean tl_dispatch_has_choice(TlIndex *index, const TlSymbol *method) {
    if (!(method->flags & TL_SYMBOL_VIRTUAL))
        return FALSE;

    g_autoptr(GArray) overriders = tl_index_list_related(index, method->id, TL_RELATION_OVERRIDERS);
    return overriders->len > 0;
}

GPtrArray *tl_dispatch_list_family(TlIndex *index, const TlSymbol *method, TlRelationKind kind) {
    GPtrArray *family = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    g_ptr_array_add(family, (gpointer)method);
    g_hash_table_add(seen, (gpointer)method);
    for (guint i = 0; i < family->len; i++) {
        const TlSymbol *member = family->pdata[i];
        g_autoptr(GArray) next = tl_index_list_related(index, member->id, kind);

        for (guint r = 0; r < next->len; r++) {
            gpointer relative = (gpointer)g_array_index(next, TlRelation, r).symbol;
            if (g_hash_table_add(seen, relative))
                g_ptr_array_add(family, relative);
        }
    }
    return family;
}

const TlSymbol *tl_dispatch_find_named(TlIndex *index, const TlSymbol *caller,
                                       const TlSymbol *target) {
    if (!(target->flags & TL_SYMBOL_VIRTUAL))
        return NULL;

    g_autoptr(GArray) calls = tl_index_list_related(index, caller->id, TL_RELATION_CALLEES);
    g_autoptr(GPtrArray) names = tl_dispatch_list_family(index, target, TL_RELATION_OVERRIDDEN);

    for (guint n = 0; n < names->len; n++) {
        const TlSymbol *name = names->pdata[n];

        for (guint c = 0; c < calls->len; c++) {
            const TlRelation *call = &g_array_index(calls, TlRelation, c);
            if (call->symbol->id != name->id)
                continue;
            if (call->flags & TL_RELATION_VIRTUAL)
                return tl_dispatch_has_choice(index, name) ? name : NULL;
            if (n == 0)
                return NULL;
        }
    }
    return NULL;
}
