#include "tl-selection.h"

TlSelection *tl_selection_new(void) {
    TlSelection *self = g_atomic_rc_box_new0(TlSelection);
    self->code = tl_code_new(NULL, NULL);
    self->function = TL_NO_ID;
    self->path = TL_NO_ID;
    return self;
}

TlSelection *tl_selection_ref(TlSelection *self) {
    return g_atomic_rc_box_acquire(self);
}

static void clear_selection(gpointer data) {
    TlSelection *self = data;
    g_clear_pointer(&self->flat, tl_flat_unref);
    tl_code_unref(self->code);
    g_clear_object(&self->run);
    g_free(self->file);
    g_free(self->spot.context);
}

void tl_selection_unref(TlSelection *self) {
    g_atomic_rc_box_release_full(self, clear_selection);
}

static TlSelection *copy(const TlSelection *self) {
    TlSelection *next = g_atomic_rc_box_new(TlSelection);
    *next = *self;
    next->run = self->run != NULL ? g_object_ref(self->run) : NULL;
    next->flat = self->flat != NULL ? tl_flat_ref(self->flat) : NULL;
    next->code = tl_code_ref(self->code);
    next->file = g_strdup(self->file);
    next->spot.context = g_strdup(self->spot.context);
    return next;
}

TlSelectedParts tl_selection_diff(const TlSelection *a, const TlSelection *b) {
    TlSelectedParts parts = 0;

    if (a->line != b->line || a->spot.column != b->spot.column || a->spot.text != b->spot.text ||
        g_strcmp0(a->file, b->file) != 0)
        parts |= TL_SELECTED_SOURCE;
    if (a->run != b->run)
        return parts | (TL_SELECTED_ALL & ~TL_SELECTED_SOURCE);

    if (a->costs != NULL && !g_str_equal(a->costs->metric->id, b->costs->metric->id))
        parts |= TL_SELECTED_METRIC;
    if (a->range.from != b->range.from || a->range.to != b->range.to)
        parts |= TL_SELECTED_RANGE;
    if (!tl_item_equal(a->item, b->item))
        parts |= TL_SELECTED_ITEM;
    if (a->costs != NULL && (a->costs->locations.first != b->costs->locations.first ||
                             a->costs->locations.count != b->costs->locations.count))
        parts |= TL_SELECTED_LOCATIONS;
    if (a->code != b->code)
        parts |= TL_SELECTED_CODE;
    if (a->symbol != b->symbol)
        parts |= TL_SELECTED_SYMBOL;
    if (a->function != b->function)
        parts |= TL_SELECTED_FUNCTION;
    if (a->path != b->path)
        parts |= TL_SELECTED_PATH;
    if (a->class_name != b->class_name)
        parts |= TL_SELECTED_CLASS;
    return parts;
}

const TlFunction *tl_selection_get_function(const TlSelection *self) {
    if (self->function == TL_NO_ID)
        return NULL;
    return tl_symbols_get_function(tl_run_get_symbols(self->run), self->function);
}

const TlSymbol *tl_selection_get_symbol(const TlSelection *self) {
    const TlSymbol *of_function = tl_code_get_symbol_of(self->code, self->function);
    return of_function != NULL && of_function->id == self->symbol
               ? of_function
               : tl_code_get_symbol(self->code, self->symbol);
}

static void set_costs(TlSelection *self, const TlMetric *metric, TlLocationRange locations) {
    g_autoptr(TlCosts) costs = tl_costs_new(self->run, metric, locations);

    g_clear_pointer(&self->flat, tl_flat_unref);
    self->flat = tl_flat_new(costs, TL_GROUP_FUNCTION);
    self->costs = costs;
}

static void set_source(TlSelection *self, const char *file, guint32 line) {
    char *own_file = g_strdup(file);
    g_free(self->file);
    self->file = own_file;
    self->line = line;
    g_free(self->spot.context);
    self->spot = (TlSpot){0};
}

static void set_spot(TlSelection *self, const char *file, const TlSpot *spot) {
    set_source(self, file, spot->line);
    self->spot = *spot;
    self->spot.context = g_strdup(spot->context);
}

/* A library's function has no source to show, so show the line of the user's that leads to it. */
static void show_caller(TlSelection *self) {
    const TlCosts *costs = self->costs;
    const TlNode *nodes = costs->profile->nodes;
    TlNodeId n =
        self->path != TL_NO_ID ? self->path : tl_costs_find_costliest_node(costs, self->function);

    for (; n != TL_NO_ID && nodes[n].parent != TL_ROOT_NODE; n = nodes[n].parent) {
        const TlFunctionId caller = nodes[nodes[n].parent].function;
        if (nodes[n].call_line != TL_NO_ID &&
            !tl_symbols_get_function(costs->symbols, caller)->is_system) {
            const TlLine *line = tl_symbols_get_line(costs->symbols, nodes[n].call_line);
            set_source(self, line->file, line->number);
            return;
        }
    }
}

/* The symbol of the selected function, or of its class if that was picked. */
static TlSymbolId find_symbol(const TlSelection *self) {
    const TlSymbol *symbol = tl_code_get_symbol_of(self->code, self->function);
    const TlSymbol *class =
        self->class_name != NULL ? tl_code_get_class_of(self->code, symbol) : NULL;

    return class != NULL ? class->id : symbol != NULL ? symbol->id : 0;
}

static void set_function(TlSelection *self, TlFunctionId id, TlNodeId path) {
    self->function = id;
    self->path = path;
    self->class_name = NULL;
    self->symbol = find_symbol(self);
    self->item = (TlItem){0};

    const TlFunction *function = tl_selection_get_function(self);
    if (function == NULL)
        return;
    set_source(self, function->file, function->line);
    if (function->file != NULL)
        return;

    const TlSymbol *symbol = tl_selection_get_symbol(self);
    if (symbol->file != NULL && !(symbol->flags & TL_SYMBOL_LIBRARY))
        set_source(self, symbol->file, symbol->line);
    else if (self->costs != NULL)
        show_caller(self);
}

static TlFunctionId find_same_function(TlRun *run, const TlSelection *other) {
    const TlFunction *function = tl_selection_get_function(other);
    if (run == NULL || function == NULL)
        return TL_NO_ID;
    return tl_symbols_find_function(tl_run_get_symbols(run), function->key);
}

TlSelection *tl_selection_with_run(const TlSelection *self, TlRun *run) {
    TlSelection *next = tl_selection_new();
    const TlProfile *profile = run != NULL ? tl_run_get_profile(run) : NULL;

    g_set_object(&next->run, run);
    tl_code_unref(next->code);
    next->code = tl_code_new(tl_code_get_index(self->code), run);
    set_source(next, self->file, self->line);
    if (profile == NULL)
        return next;

    const TlMetric *metric =
        self->costs != NULL ? tl_profile_find_metric(profile, self->costs->metric->id) : NULL;
    set_costs(next, metric != NULL ? metric : profile->metrics, tl_location_range_all(run));

    const TlFunctionId same = find_same_function(run, self);
    set_function(next, same != TL_NO_ID ? same : tl_flat_find_hot_spot(next->flat), TL_NO_ID);
    return next;
}

TlSelection *tl_selection_with_metric(const TlSelection *self, const TlMetric *metric) {
    TlSelection *next = copy(self);
    set_costs(next, metric, self->costs->locations);
    return next;
}

TlSelection *tl_selection_with_locations(const TlSelection *self, TlLocationRange locations) {
    TlSelection *next = copy(self);
    set_costs(next, self->costs->metric, locations);
    return next;
}

gboolean tl_selection_has_range(const TlSelection *self) {
    return self->range.from < self->range.to;
}

TlSelection *tl_selection_with_range(const TlSelection *self, TlTimeRange range) {
    TlSelection *next = copy(self);

    next->range = range.from < range.to ? range : (TlTimeRange){0};
    if (self->costs == NULL)
        return next;

    g_autoptr(TlProfile) part =
        tl_selection_has_range(next) ? tl_run_new_range_profile(self->run, range) : NULL;
    const TlProfile *profile = part != NULL ? part : tl_run_get_profile(self->run);
    set_costs(next, tl_profile_find_metric(profile, self->costs->metric->id),
              self->costs->locations);
    return next;
}

TlSelection *tl_selection_with_item(const TlSelection *self, TlItem item) {
    TlSelection *next = copy(self);

    next->item = item;
    if (!item.is_set)
        return next;

    const TlTrace *trace = tl_run_get_trace(self->run);
    const TlItemFacts facts = tl_item_get_facts(trace, item);
    const char *file = tl_trace_find_note(trace, facts.notes, TL_ROLE_FILE);
    const char *line = tl_trace_find_note(trace, facts.notes, TL_ROLE_LINE);

    if (item.kind == TL_KIND_STATE) {
        set_function(next, tl_run_get_function_of_value(self->run, facts.value), TL_NO_ID);
        next->item = item;
    } else {
        set_source(next, NULL, 0);
    }
    if (file != NULL && *file != '\0') {
        g_autofree char *path = tl_run_dup_source_path(self->run, file);
        set_source(next, path, line != NULL ? (guint32)g_ascii_strtoull(line, NULL, 10) : 0);
    }
    return next;
}

TlSelection *tl_selection_with_function(const TlSelection *self, TlFunctionId function) {
    TlSelection *next = copy(self);
    set_function(next, function, TL_NO_ID);
    return next;
}

TlSelection *tl_selection_with_path(const TlSelection *self, TlNodeId path) {
    TlSelection *next = copy(self);
    set_function(next, self->costs->profile->nodes[path].function, path);
    return next;
}

TlSelection *tl_selection_with_class(const TlSelection *self, TlFunctionId member) {
    TlSelection *next = tl_selection_with_function(self, member);
    next->class_name = tl_selection_get_function(next)->class_name;
    next->symbol = find_symbol(next);
    return next;
}

static double get_cost(const TlSelection *self, TlFunctionId function) {
    const TlFlatRow *row = self->flat != NULL ? tl_flat_find(self->flat, function) : NULL;
    return row != NULL ? row->inclusive : -1;
}

static void choose_function(TlSelection *self, TlSymbolId symbol) {
    guint count = 0;
    const TlFunctionId *functions = tl_code_get_functions(self->code, symbol, &count);

    for (guint i = 0; i < count; i++)
        if (self->function == TL_NO_ID ||
            get_cost(self, functions[i]) > get_cost(self, self->function))
            self->function = functions[i];
}

static void set_symbol(TlSelection *self, const TlSymbol *symbol) {
    set_function(self, TL_NO_ID, TL_NO_ID);
    self->symbol = symbol->id;
    choose_function(self, symbol->id);
    if (symbol->kind != TL_SYMBOL_CLASS)
        return;

    g_autoptr(GPtrArray) members = tl_index_list_members(tl_code_get_index(self->code), symbol->id);
    for (guint i = 0; i < members->len; i++)
        choose_function(self, ((const TlSymbol *)members->pdata[i])->id);
    self->class_name =
        self->function != TL_NO_ID ? tl_selection_get_function(self)->class_name : NULL;
    if (self->class_name == NULL)
        self->function = TL_NO_ID;
}

TlSelection *tl_selection_with_symbol(const TlSelection *self, const TlSymbol *symbol) {
    TlSelection *next = copy(self);

    set_symbol(next, symbol);
    if (symbol->flags & TL_SYMBOL_MEASURED)
        set_function(next, next->function, TL_NO_ID);
    else if (symbol->line == 0)
        set_source(next, symbol->file, 0);
    else
        set_spot(next, symbol->file,
                 &(TlSpot){TL_SPOT_IN_INDEXED_TEXT, symbol->line, symbol->column,
                           .context = (char *)symbol->name});
    return next;
}

TlSelection *tl_selection_with_code(const TlSelection *self, TlCode *code) {
    TlSelection *next = copy(self);

    tl_code_unref(next->code);
    next->code = tl_code_ref(code);
    if (next->function != TL_NO_ID)
        next->symbol = find_symbol(next);
    return next;
}

TlSelection *tl_selection_with_source(const TlSelection *self, const char *file, guint32 line) {
    TlSelection *next = copy(self);
    set_source(next, file, line);
    return next;
}

TlSelection *tl_selection_with_spot(const TlSelection *self, const char *file, const TlSpot *spot) {
    TlSelection *next = copy(self);
    set_spot(next, file, spot);
    return next;
}

TlSelection *tl_selection_with_subject_of(const TlSelection *self, const TlSelection *other) {
    TlSelection *next = tl_selection_with_function(self, find_same_function(self->run, other));
    const TlSymbol *symbol = other->function == TL_NO_ID || other->class_name != NULL
                                 ? tl_code_get_symbol(self->code, other->symbol)
                                 : NULL;

    if (symbol != NULL)
        set_symbol(next, symbol);
    if (next->function == TL_NO_ID || self->run == other->run)
        set_source(next, other->file, other->line);
    if (other->spot.column > 0)
        set_spot(next, other->file, &other->spot);
    if (self->run == other->run)
        next->item = other->item;
    return next;
}
