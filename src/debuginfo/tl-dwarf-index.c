#include "tl-dwarf-index.h"

#include "tl-spans.h"

#include <dwarf.h>

enum {
    DEEPEST_NESTING = 512,
    LONGEST_REFERENCE_CHAIN = 16,
    NO_CALLER = -1
};

typedef struct {
    Dwarf_Die die;
    int caller; /* an index among the function's inlined calls */
} InlinedCall;

typedef struct {
    TlSpan span;
    int call;
} InlinedSpan;

typedef struct {
    TlDwarfScope scope;
    guint n_unnamed_classes;
    GArray *inlined_calls; /* of a function with code; NULL until it is needed */
    GArray *inlined_spans; /* callers before their callees */
} Entry;

typedef struct {
    TlSpan span;
    Entry *function;
} FunctionSpan;

typedef struct {
    Dwarf_Die lines; /* differs from `tree` with -gsplit-dwarf */
    Dwarf_Die tree;
    GArray *functions; /* NULL until the unit is walked */
} Unit;

typedef struct {
    TlSpan span;
    Unit *unit;
} UnitSpan;

struct TlDwarfIndex {
    GHashTable *units;   /* by the address of the unit's DIE */
    GArray *unit_spans;  /* clang writes no .debug_aranges */
    GHashTable *entries; /* by the address of the DIE */
};

static void free_entry(gpointer data) {
    Entry *entry = data;
    g_clear_pointer(&entry->inlined_calls, g_array_unref);
    g_clear_pointer(&entry->inlined_spans, g_array_unref);
    g_free(entry);
}

static void free_unit(gpointer data) {
    Unit *unit = data;
    g_clear_pointer(&unit->functions, g_array_unref);
    g_free(unit);
}

/* Appends a copy of `item`, which begins with a TlSpan, for each range of the DIE. */
static void add_spans(GArray *spans, Dwarf_Die *die, TlSpan *item) {
    Dwarf_Addr base = 0;

    for (ptrdiff_t next = 0; (next = dwarf_ranges(die, next, &base, &item->start, &item->end)) > 0;)
        /* The linker moves code that it dropped to address 0 or 1. */
        if (item->start > 1 && item->start < item->end)
            g_array_append_vals(spans, item, 1);
}

TlDwarfIndex *tl_dwarf_index_new(Dwarf *dwarf) {
    TlDwarfIndex *self = g_new(TlDwarfIndex, 1);
    Dwarf_CU *cu = NULL;
    Dwarf_Die die;
    Dwarf_Die split;
    guint8 type;

    self->units = g_hash_table_new_full(NULL, NULL, NULL, free_unit);
    self->unit_spans = g_array_new(FALSE, FALSE, sizeof(UnitSpan));
    self->entries = g_hash_table_new_full(NULL, NULL, NULL, free_entry);

    while (dwarf_get_units(dwarf, cu, &cu, NULL, &type, &die, &split) == 0) {
        if (die.addr == NULL)
            continue;
        UnitSpan span = {.unit = g_new0(Unit, 1)};
        span.unit->lines = die;
        span.unit->tree = type == DW_UT_skeleton && split.addr != NULL ? split : die;
        g_hash_table_insert(self->units, span.unit->tree.addr, span.unit);
        add_spans(self->unit_spans, &die, &span.span);
    }
    g_array_sort(self->unit_spans, tl_span_compare);
    return self;
}

void tl_dwarf_index_free(TlDwarfIndex *self) {
    g_hash_table_unref(self->units);
    g_array_unref(self->unit_spans);
    g_hash_table_unref(self->entries);
    g_free(self);
}

static Entry *add_entry(TlDwarfIndex *self, Dwarf_Die *die, Entry *parent) {
    Entry *entry = g_new0(Entry, 1);
    entry->scope = (TlDwarfScope){.die = *die, .parent = parent != NULL ? &parent->scope : NULL};
    g_hash_table_insert(self->entries, die->addr, entry);
    return entry;
}

static void walk_scope(TlDwarfIndex *self, Unit *unit, Dwarf_Die *die, Entry *scope, int depth) {
    Dwarf_Die child;

    if (depth > DEEPEST_NESTING || dwarf_child(die, &child) != 0)
        return;
    do {
        Entry *entry = scope;
        switch (dwarf_tag(&child)) {
        case DW_TAG_subprogram: {
            FunctionSpan span = {.function = entry = add_entry(self, &child, scope)};
            add_spans(unit->functions, &child, &span.span);
            break;
        }
        case DW_TAG_class_type:
        case DW_TAG_structure_type:
        case DW_TAG_union_type:
            entry = add_entry(self, &child, scope);
            if (scope != NULL && !dwarf_hasattr(&child, DW_AT_name))
                entry->scope.ordinal = ++scope->n_unnamed_classes;
            break;
        case DW_TAG_namespace:
        case DW_TAG_module:
            entry = add_entry(self, &child, scope);
            break;
        case DW_TAG_lexical_block:
            break;
        default:
            continue;
        }
        walk_scope(self, unit, &child, entry, depth + 1);
    } while (dwarf_siblingof(&child, &child) == 0);
}

static Dwarf_Die follow_references(Dwarf_Die die) {
    Dwarf_Attribute reference;

    for (int steps = 0; steps < LONGEST_REFERENCE_CHAIN; steps++) {
        Dwarf_Die target;
        if ((dwarf_attr(&die, DW_AT_abstract_origin, &reference) == NULL &&
             dwarf_attr(&die, DW_AT_specification, &reference) == NULL) ||
            dwarf_formref_die(&reference, &target) == NULL)
            break;
        die = target;
    }
    return die;
}

static void walk_unit(TlDwarfIndex *self, Unit *unit) {
    if (unit->functions != NULL)
        return;
    unit->functions = g_array_new(FALSE, FALSE, sizeof(FunctionSpan));
    walk_scope(self, unit, &unit->tree, NULL, 0);

    for (guint i = 0; i < unit->functions->len; i++) {
        const FunctionSpan *span = &g_array_index(unit->functions, FunctionSpan, i);
        Entry *declared =
            g_hash_table_lookup(self->entries, follow_references(span->function->scope.die).addr);
        if (declared != NULL && declared->scope.address == 0)
            declared->scope.address = span->span.start;
    }
    g_array_sort(unit->functions, tl_span_compare);
}

static void walk_body(Entry *function, Dwarf_Die *die, int caller, int depth) {
    Dwarf_Die child;

    if (depth > DEEPEST_NESTING || dwarf_child(die, &child) != 0)
        return;
    do {
        const int tag = dwarf_tag(&child);
        if (tag == DW_TAG_inlined_subroutine) {
            const InlinedCall call = {child, caller};
            InlinedSpan span = {.call = (int)function->inlined_calls->len};
            g_array_append_val(function->inlined_calls, call);
            add_spans(function->inlined_spans, &child, &span.span);
            walk_body(function, &child, span.call, depth + 1);
        } else if (tag == DW_TAG_lexical_block) {
            walk_body(function, &child, caller, depth + 1);
        }
    } while (dwarf_siblingof(&child, &child) == 0);
}

static int find_innermost_call(Entry *function, guint64 address) {
    if (function->inlined_calls == NULL) {
        function->inlined_calls = g_array_new(FALSE, FALSE, sizeof(InlinedCall));
        function->inlined_spans = g_array_new(FALSE, FALSE, sizeof(InlinedSpan));
        walk_body(function, &function->scope.die, NO_CALLER, 0);
    }
    for (guint i = function->inlined_spans->len; i > 0; i--) {
        const InlinedSpan *span = &g_array_index(function->inlined_spans, InlinedSpan, i - 1);
        if (address >= span->span.start && address < span->span.end)
            return span->call;
    }
    return NO_CALLER;
}

Dwarf_Die *tl_dwarf_index_find(TlDwarfIndex *self, guint64 address, GArray *chain) {
    const UnitSpan *unit_span = tl_spans_find(self->unit_spans, address);

    g_array_set_size(chain, 0);
    if (unit_span == NULL)
        return NULL;
    walk_unit(self, unit_span->unit);

    const FunctionSpan *span = tl_spans_find(unit_span->unit->functions, address);
    if (span != NULL) {
        for (int index = find_innermost_call(span->function, address); index != NO_CALLER;) {
            const InlinedCall *call =
                &g_array_index(span->function->inlined_calls, InlinedCall, index);
            g_array_prepend_val(chain, call->die);
            index = call->caller;
        }
        g_array_prepend_val(chain, span->function->scope.die);
    }
    return &unit_span->unit->lines;
}

const TlDwarfScope *tl_dwarf_index_find_declaration(TlDwarfIndex *self, Dwarf_Die *function) {
    Dwarf_Die declaration = follow_references(*function);
    Dwarf_Die unit_die;

    /* After link-time optimisation, it lies in another unit. */
    if (dwarf_diecu(&declaration, &unit_die, NULL, NULL) != NULL) {
        Unit *unit = g_hash_table_lookup(self->units, unit_die.addr);
        if (unit != NULL)
            walk_unit(self, unit);
    }
    const Entry *entry = g_hash_table_lookup(self->entries, declaration.addr);
    return entry != NULL ? &entry->scope : NULL;
}
