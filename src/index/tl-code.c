#include "tl-code.h"

#include "tl-code-match.h"
#include "tl-code-private.h"

struct TlCode {
    TlIndex *index;
    TlRun *run;

    /* By function. Those that the index lacks are NULL until they are asked for. */
    const TlSymbol **symbols;
    TlSymbolId *parents;

    GMutex lock;           /* for `symbols` and the next two */
    GHashTable *functions; /* from an id to an array of TlFunctionId; NULL until it is needed */
    GPtrArray *measured;   /* the symbols that it has made */

    GMutex list_lock;
    TlSymbolList list;
};

static guint32 count_functions(const TlCode *self) {
    return self->run != NULL ? tl_symbols_get_n_functions(tl_run_get_symbols(self->run)) : 0;
}

static const TlFunction *get_function(const TlCode *self, TlFunctionId id) {
    return tl_symbols_get_function(tl_run_get_symbols(self->run), id);
}

static void match(TlCode *self) {
    g_autoptr(TlMatcher) matcher = tl_matcher_new(self->index);

    for (TlFunctionId f = 0; f < count_functions(self); f++) {
        self->symbols[f] = tl_matcher_find(matcher, get_function(self, f));

        const TlSymbol *class =
            self->symbols[f] == NULL ? tl_matcher_find_class(matcher, get_function(self, f)) : NULL;
        self->parents[f] = class != NULL ? class->id : 0;
    }
    for (TlFunctionId f = 0; f < count_functions(self); f++)
        if (self->symbols[f] != NULL && self->symbols[f]->kind >= TL_SYMBOL_LAMBDA)
            self->symbols[f] = tl_matcher_find(matcher, get_function(self, f));
}

TlCode *tl_code_new(TlIndex *index, TlRun *run) {
    TlCode *self = g_atomic_rc_box_new0(TlCode);

    self->index = index != NULL ? tl_index_ref(index) : tl_index_open(NULL);
    g_set_object(&self->run, run);
    self->symbols = g_new0(const TlSymbol *, count_functions(self));
    self->parents = g_new0(TlSymbolId, count_functions(self));
    self->measured = g_ptr_array_new_with_free_func(g_free);
    g_mutex_init(&self->lock);
    g_mutex_init(&self->list_lock);
    if (!tl_index_is_empty(self->index))
        match(self);
    return self;
}

TlCode *tl_code_ref(TlCode *self) {
    return g_atomic_rc_box_acquire(self);
}

static void clear_code(gpointer data) {
    TlCode *self = data;

    g_clear_pointer(&self->list.symbols, g_ptr_array_unref);
    g_free(self->list.names);
    g_free(self->list.entries);
    g_clear_pointer(&self->functions, g_hash_table_unref);
    g_ptr_array_unref(self->measured);
    g_free((gpointer)self->symbols);
    g_free(self->parents);
    g_mutex_clear(&self->lock);
    g_mutex_clear(&self->list_lock);
    g_clear_object(&self->run);
    tl_index_unref(self->index);
}

void tl_code_unref(TlCode *self) {
    g_atomic_rc_box_release_full(self, clear_code);
}

TlIndex *tl_code_get_index(const TlCode *self) {
    return self->index;
}

TlRun *tl_code_get_run(const TlCode *self) {
    return self->run;
}

static const char *find_own_name(const TlFunction *function) {
    const char *scope = function->class_name ?: function->namespace_name;
    const char *rest = scope != NULL ? g_strrstr(function->brief, "::") : NULL;

    return rest != NULL && strchr(rest, '>') == NULL ? rest + strlen("::") : function->brief;
}

static const char *find_signature(const TlFunction *function) {
    const char *end = strrchr(function->name, ')');
    int depth = 0;

    if (end == NULL || function->is_free_text || strpbrk(end, ":[") != NULL)
        return "";
    for (const char *start = end; start >= function->name; start--) {
        depth += (*start == ')') - (*start == '(');
        if (depth == 0)
            return start;
    }
    return "";
}

/* With the lock. */
static const TlSymbol *get_symbol_of(TlCode *self, TlFunctionId id) {
    if (self->symbols[id] != NULL)
        return self->symbols[id];

    const TlFunction *function = get_function(self, id);
    TlSymbol *symbol = g_new(TlSymbol, 1);
    *symbol = (TlSymbol){
        .id = tl_symbol_id_of_name(TL_SYMBOL_MEASURED, function->key),
        .parent = self->parents[id],
        .kind = self->parents[id] != 0 ? TL_SYMBOL_METHOD : TL_SYMBOL_FUNCTION,
        .flags =
            TL_SYMBOL_MEASURED | TL_SYMBOL_DEFINED |
            (function->is_system || g_str_equal(function->name, "_start") ? TL_SYMBOL_LIBRARY : 0) |
            (g_str_equal(function->brief, "main") ? TL_SYMBOL_MAIN : 0) |
            (strstr(function->name, "[OpenMP region") != NULL ? TL_SYMBOL_OPENMP : 0),
        .name = find_own_name(function),
        .qualified = function->brief,
        .signature = find_signature(function),
        .type = "",
        .file = function->file,
        .line = function->line,
        .column = 1,
        .first_line = function->line,
        .last_line = function->line,
    };
    g_ptr_array_add(self->measured, symbol);
    return self->symbols[id] = symbol;
}

const TlSymbol *tl_code_get_symbol_of(TlCode *self, TlFunctionId function) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    return function != TL_NO_ID ? get_symbol_of(self, function) : NULL;
}

const TlFunctionId *tl_code_get_functions(TlCode *self, TlSymbolId id, guint *count) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);

    if (self->functions == NULL) {
        self->functions = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
        for (TlFunctionId f = 0; f < count_functions(self); f++) {
            gpointer key = GSIZE_TO_POINTER(get_symbol_of(self, f)->id);
            if (!g_hash_table_contains(self->functions, key))
                g_hash_table_insert(self->functions, key, g_array_new(FALSE, FALSE, sizeof f));
            g_array_append_val((GArray *)g_hash_table_lookup(self->functions, key), f);
        }
    }

    const GArray *functions = g_hash_table_lookup(self->functions, GSIZE_TO_POINTER(id));
    *count = functions != NULL ? functions->len : 0;
    return functions != NULL ? (const TlFunctionId *)functions->data : NULL;
}

const TlSymbol *tl_code_get_symbol(TlCode *self, TlSymbolId id) {
    const TlSymbol *symbol = tl_index_get_symbol(self->index, id);
    guint count = 0;
    const TlFunctionId *functions =
        symbol == NULL && id != 0 ? tl_code_get_functions(self, id, &count) : NULL;

    return functions != NULL ? tl_code_get_symbol_of(self, functions[0]) : symbol;
}

const TlSymbol *tl_code_get_class_of(TlCode *self, const TlSymbol *symbol) {
    enum {
        DEEPEST = 256
    };
    for (int depth = 0; symbol != NULL && depth < DEEPEST; depth++) {
        symbol = tl_index_get_symbol(self->index, symbol->parent);
        if (symbol != NULL && symbol->kind == TL_SYMBOL_CLASS)
            return symbol;
    }
    return NULL;
}

static int by_name(gconstpointer left, gconstpointer right) {
    const TlSymbol *a = *(const TlSymbol *const *)left;
    const TlSymbol *b = *(const TlSymbol *const *)right;

    return g_ascii_strcasecmp(a->qualified, b->qualified)
               ?: g_strcmp0(a->file, b->file) ?: (int)(a->line - b->line);
}

static void make_list(TlCode *self) {
    GPtrArray *symbols = tl_index_list_symbols(self->index);
    GString *names = g_string_new(NULL);

    for (TlFunctionId f = 0; f < count_functions(self); f++) {
        const TlSymbol *symbol = tl_code_get_symbol_of(self, f);
        if (symbol->flags & TL_SYMBOL_MEASURED)
            g_ptr_array_add(symbols, (gpointer)symbol);
    }
    g_ptr_array_sort(symbols, by_name);

    self->list.symbols = symbols;
    self->list.entries = g_new(TlListEntry, symbols->len);
    for (guint i = 0; i < symbols->len; i++) {
        const TlSymbol *symbol = symbols->pdata[i];
        const gsize length = strlen(symbol->qualified);
        self->list.entries[i] =
            (TlListEntry){names->len, names->len + length - MIN(strlen(symbol->name), length),
                          symbol->kind, (symbol->flags & TL_SYMBOL_LIBRARY) != 0};
        g_string_append_len(names, symbol->qualified, (gssize)length + 1);
    }
    self->list.names = g_string_free(g_string_ascii_down(names), FALSE);
}

const TlSymbolList *tl_code_get_list(TlCode *self) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->list_lock);

    if (self->list.symbols == NULL)
        make_list(self);
    return &self->list;
}

const GPtrArray *tl_code_get_symbols(TlCode *self) {
    return tl_code_get_list(self)->symbols;
}
