#include "tl-symbol-facts.h"

#include "tl-dispatch.h"
#include "tl-quantity.h"
#include "tl-symbol-costs.h"
#include "tl-symbol-links.h"

#include <glib/gi18n.h>

typedef struct {
    TlSymbolFlags flag;
    const char *word;
} Mark;

typedef struct {
    GtkBox *facts;
    const TlSelection *selection;
    const TlSymbol *symbol;
    TlIndex *index;
    TlSymbolCosts *costs; /* NULL until a relative needs them */
} Sheet;

static char *dup_words(TlSymbolFlags flags, const Mark *marks) {
    GString *text = g_string_new(NULL);

    for (const Mark *mark = marks; mark->word != NULL; mark++)
        if (flags & mark->flag)
            g_string_append_printf(text, text->len > 0 ? ", %s" : "%s", mark->word);
    return g_string_free(text, FALSE);
}

static void add_marks(GtkBox *facts, const TlSymbol *symbol) {
    const gboolean is_pure = (symbol->flags & TL_SYMBOL_ABSTRACT) != 0;
    const Mark marks[] = {
        {TL_SYMBOL_PRIVATE, _("private")},
        {TL_SYMBOL_PROTECTED, _("protected")},
        {TL_SYMBOL_STATIC, _("static")},
        {TL_SYMBOL_VIRTUAL, is_pure ? _("pure virtual") : _("virtual")},
        {symbol->kind == TL_SYMBOL_CLASS ? TL_SYMBOL_ABSTRACT : 0, _("abstract")},
        {TL_SYMBOL_TEMPLATE, _("template")},
        {TL_SYMBOL_LIBRARY, _("library")},
        {0},
    };
    const Mark reasons[] = {
        {TL_SYMBOL_OPENMP, _("uses OpenMP")},
        {TL_SYMBOL_THREADS, _("starts threads")},
        {TL_SYMBOL_MPI, _("calls MPI")},
        {0},
    };
    g_autofree char *words = dup_words(symbol->flags, marks);
    g_autofree char *why = dup_words(symbol->flags, reasons);
    g_autofree char *parallel = g_strconcat(TL_PARALLEL_SIGN " ", why, NULL);

    tl_facts_add_pair(facts, _("Marks"), words, NULL);
    if (symbol->flags & TL_SYMBOL_PARALLEL)
        tl_facts_add_pair(facts, _("Parallel"), parallel, NULL);
}

void tl_symbol_facts_add_nature(GtkBox *facts, TlCode *code, const TlSymbol *symbol) {
    const TlSymbol *parent = tl_code_get_symbol(code, symbol->parent);

    /* A run alone does not tell a function from a method, or from a state of a trace. */
    if (!(symbol->flags & TL_SYMBOL_MEASURED))
        tl_facts_add_pair(facts, _("Kind"), tl_symbol_get_kind_label(symbol), NULL);
    add_marks(facts, symbol);
    if (parent != NULL)
        tl_symbol_links_add_pair(facts,
                                 parent->kind == TL_SYMBOL_CLASS && symbol->kind != TL_SYMBOL_CLASS
                                     ? _("Class")
                                     : _("Within"),
                                 parent);
}

static const TlFlatRow *find_cost(Sheet *sheet, const TlSymbol *symbol) {
    const TlSelection *selection = sheet->selection;
    guint count = 0;
    const TlFunctionId *functions = tl_code_get_functions(selection->code, symbol->id, &count);

    if (selection->costs == NULL || (count == 0 && symbol->kind != TL_SYMBOL_CLASS))
        return NULL;
    if (count == 1)
        return tl_flat_find(selection->flat, functions[0]);
    if (sheet->costs == NULL)
        sheet->costs = tl_symbol_costs_new(selection->code, selection->costs);
    return tl_symbol_costs_find(sheet->costs, symbol->id);
}

static void add_link(Sheet *sheet, TlSymbolLinks *links, const TlSymbol *symbol, TlListLine *line) {
    tl_symbol_line_add_cost(line, symbol, find_cost(sheet, symbol), sheet->selection->costs);
    tl_symbol_links_add(links, symbol->id, line);
}

static void add_related(Sheet *sheet, TlRelationKind kind, const char *heading) {
    g_autoptr(GArray) relations = tl_index_list_related(sheet->index, sheet->symbol->id, kind);
    TlSymbolLinks *links = tl_symbol_links_new();

    for (guint i = 0; i < relations->len; i++) {
        const TlRelation *relation = &g_array_index(relations, TlRelation, i);
        TlListLine line = tl_symbol_line_new(relation->symbol);

        g_free(line.note);
        line.needs_note = (relation->flags & TL_RELATION_VIRTUAL) != 0;
        line.note = line.needs_note ? g_strdup(_("virtual")) : NULL;
        add_link(sheet, links, relation->symbol, &line);
    }
    tl_symbol_links_finish(links, sheet->facts, heading);
}

static void add_overrides(Sheet *sheet, TlRelationKind kind, const char *heading) {
    g_autoptr(GPtrArray) family = tl_dispatch_list_family(sheet->index, sheet->symbol, kind);
    TlSymbolLinks *links = tl_symbol_links_new();

    for (guint i = 1; i < family->len; i++) {
        TlListLine line = tl_symbol_line_new(family->pdata[i]);

        /* They differ in their class alone. */
        g_clear_pointer(&line.detail, g_free);
        g_clear_pointer(&line.note, g_free);
        add_link(sheet, links, family->pdata[i], &line);
    }
    tl_symbol_links_finish(links, sheet->facts, heading);
}

static void add_static_calls(const Sheet *sheet) {
    const TlSymbol *symbol = sheet->symbol;
    g_autoptr(GPtrArray) above =
        tl_dispatch_list_family(sheet->index, symbol, TL_RELATION_OVERRIDDEN);
    const guint n_callers = tl_index_count_related(sheet->index, symbol->id, TL_RELATION_CALLERS);
    guint n_indirect = 0;

    for (guint i = 1; i < above->len; i++)
        n_indirect += tl_index_count_related(sheet->index, ((const TlSymbol *)above->pdata[i])->id,
                                             TL_RELATION_CALLERS);
    g_autofree char *callers =
        n_indirect > 0 ? g_strdup_printf(_("%u, and %u via a base"), n_callers, n_indirect)
                       : tl_quantity_format(n_callers, NULL);
    tl_facts_add_pair(sheet->facts, _("Callers"), callers,
                      _("The functions that call it in the source"));
    if ((symbol->flags & TL_SYMBOL_DEFINED) && !(symbol->flags & TL_SYMBOL_LIBRARY))
        tl_facts_add_count(sheet->facts, _("Callees"),
                           tl_index_count_related(sheet->index, symbol->id, TL_RELATION_CALLEES));
}

static void add_measured_calls(const Sheet *sheet) {
    const TlSelection *selection = sheet->selection;
    if (selection->costs == NULL || !tl_costs_has_paths(selection->costs) ||
        tl_run_get_trace(selection->run) != NULL)
        return;

    const TlProfile *profile = selection->costs->profile;
    g_autoptr(GHashTable) callers = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) callees = g_hash_table_new(NULL, NULL);
    for (TlNodeId n = 1; n < profile->n_nodes; n++) {
        const TlNode *node = &profile->nodes[n];
        if (node->function != selection->function)
            continue;
        if (node->parent != TL_ROOT_NODE)
            g_hash_table_add(callers, GUINT_TO_POINTER(profile->nodes[node->parent].function));
        for (TlNodeId child = n + 1; child < node->end; child = profile->nodes[child].end)
            g_hash_table_add(callees, GUINT_TO_POINTER(profile->nodes[child].function));
    }
    tl_facts_add_count(sheet->facts, _("Callers seen"), g_hash_table_size(callers));
    tl_facts_add_count(sheet->facts, _("Callees seen"), g_hash_table_size(callees));
}

void tl_symbol_facts_add_calls(GtkBox *facts, const TlSelection *selection,
                               const TlSymbol *symbol) {
    const Sheet sheet = {facts, selection, symbol, tl_code_get_index(selection->code)};

    if (symbol->flags & TL_SYMBOL_MEASURED)
        add_measured_calls(&sheet);
    else if (tl_symbol_is_callable(symbol))
        add_static_calls(&sheet);
}

typedef enum {
    GROUP_METHODS,
    GROUP_DATA,
    GROUP_TYPES,
} Group;

static Group get_group(const TlMember *member) {
    const TlSymbolKind kind = member->symbol->kind;

    if (tl_symbol_is_callable(member->symbol))
        return GROUP_METHODS;
    return kind >= TL_SYMBOL_FIELD || kind == TL_SYMBOL_ENUMERATOR ? GROUP_DATA : GROUP_TYPES;
}

static double get_inclusive(Sheet *sheet, const TlMember *member) {
    const TlFlatRow *row = find_cost(sheet, member->symbol);
    return row != NULL ? row->inclusive : -1;
}

/* The start of a long group is all that shows at first. */
static int by_group_and_cost(gconstpointer left, gconstpointer right, gpointer sheet) {
    const TlMember *a = left;
    const TlMember *b = right;

    if (get_group(a) != get_group(b) || get_group(a) != GROUP_METHODS)
        return (int)get_group(a) - (int)get_group(b);

    const double lead = get_inclusive(sheet, b) - get_inclusive(sheet, a);
    return (lead > 0) - (lead < 0);
}

static gboolean goes_with(const Sheet *sheet, const TlMember *a, const TlMember *b) {
    return a->owner == b->owner && (a->owner != sheet->symbol || get_group(a) == get_group(b));
}

static void add_group(Sheet *sheet, const TlMember *members, guint count) {
    const char *const headings[] = {
        [GROUP_METHODS] = _("Methods"),
        [GROUP_DATA] = sheet->symbol->kind == TL_SYMBOL_ENUM ? _("Values") : _("Fields"),
        [GROUP_TYPES] = _("Types"),
    };
    g_autofree char *heading = members->owner == sheet->symbol
                                   ? g_strdup(headings[get_group(members)])
                                   : g_strdup_printf(_("Inherited from %s"), members->owner->name);
    TlSymbolLinks *links = tl_symbol_links_new();

    for (const TlMember *member = members; member < members + count; member++) {
        TlListLine line = tl_symbol_line_new_for_member(member, sheet->symbol, FALSE);
        add_link(sheet, links, member->symbol, &line);
    }
    tl_symbol_links_finish(links, sheet->facts, heading);
}

static void add_members(Sheet *sheet) {
    g_autoptr(GArray) list = tl_members_list(sheet->index, sheet->symbol);
    TlMember *members = (TlMember *)list->data;

    for (guint first = 0, end = 0; first < list->len; first = end) {
        while (end < list->len && members[end].owner == members[first].owner)
            end++;
        g_qsort_with_data(members + first, (int)(end - first), sizeof *members, by_group_and_cost,
                          sheet);
    }
    for (guint first = 0, end = 0; first < list->len; first = end) {
        while (end < list->len && goes_with(sheet, &members[first], &members[end]))
            end++;
        add_group(sheet, members + first, end - first);
    }
}

void tl_symbol_facts_add_relatives(GtkBox *facts, const TlSelection *selection,
                                   const TlSymbol *symbol) {
    Sheet sheet = {facts, selection, symbol, tl_code_get_index(selection->code)};

    if (tl_symbol_is_callable(symbol)) {
        add_overrides(&sheet, TL_RELATION_OVERRIDDEN, _("Overrides"));
        add_overrides(&sheet, TL_RELATION_OVERRIDERS, _("Overridden By"));
    } else {
        add_related(&sheet, TL_RELATION_BASES, _("Bases"));
        add_related(&sheet, TL_RELATION_SUBCLASSES, _("Subclasses"));
        add_members(&sheet);
    }
    g_clear_pointer(&sheet.costs, tl_symbol_costs_unref);
}
