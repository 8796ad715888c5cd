#include "tl-jumps.h"

#include <string.h>

static void add_jump(GArray *jumps, TlJump jump) {
    for (guint i = 0; i < jumps->len; i++) {
        const TlJump *known = &g_array_index(jumps, TlJump, i);
        if (known->line == jump.line && known->column == jump.column &&
            g_strcmp0(known->file, jump.file) == 0)
            return;
    }
    if (jump.file != NULL)
        g_array_append_val(jumps, jump);
}

static void add_targets(GArray *jumps, TlIndex *index, const TlSymbol *symbol) {
    g_autoptr(GArray) targets = tl_index_list_targets(index, symbol->id);

    for (guint i = 0; i < targets->len; i++) {
        const TlOccurrence *target = &g_array_index(targets, TlOccurrence, i);
        add_jump(jumps, (TlJump){symbol, target->file, target->line, target->column});
    }
    if (targets->len == 0)
        add_jump(jumps, (TlJump){symbol, symbol->file, symbol->line, symbol->column});
}

static void add_namesakes(GArray *jumps, TlIndex *index, const char *name) {
    g_autoptr(GPtrArray) symbols = tl_index_find_symbols(index, name);

    for (guint i = 0; i < symbols->len; i++)
        add_targets(jumps, index, g_ptr_array_index(symbols, i));
}

static void add_declarations(GArray *jumps, TlIndex *index, const TlSymbol *symbol) {
    g_autoptr(GArray) references = tl_index_list_references(index, symbol->id);

    for (guint i = 0; i < references->len; i++) {
        const TlOccurrence *place = &g_array_index(references, TlOccurrence, i);
        if (place->role == TL_OCCURS_AS_DECLARATION)
            add_jump(jumps, (TlJump){symbol, place->file, place->line, place->column});
    }
}

static void add_overriders(GArray *jumps, TlIndex *index, const TlSymbol *method,
                           GHashTable *seen) {
    g_autoptr(GArray) overriders = tl_index_list_related(index, method->id, TL_RELATION_OVERRIDERS);

    for (guint i = 0; i < overriders->len; i++) {
        const TlSymbol *overrider = g_array_index(overriders, TlRelation, i).symbol;
        if (!g_hash_table_add(seen, (gpointer)overrider))
            continue;
        add_targets(jumps, index, overrider);
        add_overriders(jumps, index, overrider, seen);
    }
}

/* "Base::f()" is not chosen at run time. */
static gboolean is_chosen_at_run_time(TlIndex *index, const TlOccurrence *name,
                                      const TlSymbol *symbol) {
    if (name->role != TL_OCCURS_AS_CALL)
        return name->role == TL_OCCURS_AS_DECLARATION && (symbol->flags & TL_SYMBOL_ABSTRACT);

    g_autoptr(GArray) calls = tl_index_list_related(index, name->within, TL_RELATION_CALLEES);
    for (guint i = 0; i < calls->len; i++)
        if (g_array_index(calls, TlRelation, i).symbol == symbol)
            return (g_array_index(calls, TlRelation, i).flags & TL_RELATION_VIRTUAL) != 0;
    return TRUE;
}

static void drop_place(GArray *jumps, const TlOccurrence *name) {
    for (guint i = jumps->len; i-- > 0;) {
        const TlJump *jump = &g_array_index(jumps, TlJump, i);
        if (jump->line == name->line && jump->column == name->column &&
            g_str_equal(jump->file, name->file))
            g_array_remove_index(jumps, i);
    }
}

GArray *tl_jumps_from_occurrences(TlCode *code, const GArray *occurrences, gboolean is_edited) {
    TlIndex *index = tl_code_get_index(code);
    GArray *jumps = g_array_new(FALSE, FALSE, sizeof(TlJump));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < occurrences->len; i++) {
        const TlOccurrence *name = &g_array_index(occurrences, TlOccurrence, i);
        const TlSymbol *symbol = tl_index_get_symbol(index, name->symbol);
        if (symbol == NULL)
            continue;

        if (name->role == TL_OCCURS_AS_DEFINITION)
            add_declarations(jumps, index, symbol);
        else
            add_targets(jumps, index, symbol);
        if (is_edited && name->role == TL_OCCURS_AS_CALL)
            add_namesakes(jumps, index, symbol->qualified);
        if ((symbol->flags & TL_SYMBOL_VIRTUAL) && is_chosen_at_run_time(index, name, symbol))
            add_overriders(jumps, index, symbol, seen);
        drop_place(jumps, name);
    }
    return jumps;
}

static void add_measured(GArray *jumps, TlCode *code, const char *name) {
    const TlSymbols *functions = tl_run_get_symbols(tl_code_get_run(code));

    for (TlFunctionId id = 0; id < tl_symbols_get_n_functions(functions); id++) {
        if (strcasestr(tl_symbols_get_function(functions, id)->name, name) == NULL)
            continue;

        const TlSymbol *symbol = tl_code_get_symbol_of(code, id);
        if (g_ascii_strcasecmp(symbol->name, name) == 0)
            add_jump(jumps, (TlJump){symbol, symbol->file, symbol->line, symbol->column});
    }
}

GArray *tl_jumps_by_name(TlCode *code, const char *name, gboolean ignores_case) {
    GArray *jumps = g_array_new(FALSE, FALSE, sizeof(TlJump));
    /* That is how Fortran's names are stored. */
    g_autofree char *lower = g_ascii_strdown(name, -1);

    add_namesakes(jumps, tl_code_get_index(code), ignores_case ? lower : name);
    if (ignores_case && tl_code_get_run(code) != NULL)
        add_measured(jumps, code, name);
    return jumps;
}
