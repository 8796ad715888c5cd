#include "tl-members.h"

#include "tl-dispatch.h"

/* `overriders` leads from a method to the nearest one above which it was found. */
static void note_overrides(TlIndex *index, TlMember *member, GHashTable *overriders) {
    g_autoptr(GPtrArray) above =
        tl_dispatch_list_family(index, member->symbol, TL_RELATION_OVERRIDDEN);

    member->overrides = above->len > 1 ? above->pdata[1] : NULL;
    for (guint i = 1; i < above->len; i++)
        if (!g_hash_table_contains(overriders, above->pdata[i]))
            g_hash_table_insert(overriders, above->pdata[i], (gpointer)member->symbol);
}

GArray *tl_members_list(TlIndex *index, const TlSymbol *class) {
    g_autoptr(GPtrArray) owners = tl_dispatch_list_family(index, class, TL_RELATION_BASES);
    g_autoptr(GHashTable) overriders = g_hash_table_new(NULL, NULL);
    GArray *members = g_array_new(FALSE, FALSE, sizeof(TlMember));

    for (guint o = 0; o < owners->len; o++) {
        const TlSymbol *owner = owners->pdata[o];
        g_autoptr(GPtrArray) symbols = tl_index_list_members(index, owner->id);

        for (guint i = 0; i < symbols->len; i++) {
            TlMember member = {symbols->pdata[i], owner};
            const TlSymbolKind kind = member.symbol->kind;

            if (kind >= TL_SYMBOL_LAMBDA || (o > 0 && kind >= TL_SYMBOL_CONSTRUCTOR))
                continue;
            if (member.symbol->flags & TL_SYMBOL_VIRTUAL) {
                note_overrides(index, &member, overriders);
                member.n_overriders = o == 0 ? tl_index_count_related(index, member.symbol->id,
                                                                      TL_RELATION_OVERRIDERS)
                                             : 0;
            }
            g_array_append_val(members, member);
        }
    }
    /* In a diamond, a base may come before the class that overrides its method. */
    for (guint i = 0; i < members->len; i++) {
        TlMember *member = &g_array_index(members, TlMember, i);
        member->overrider = g_hash_table_lookup(overriders, member->symbol);
    }
    return members;
}
