#include "tl-class-graph.h"

#include "tl-symbol-costs.h"

enum {
    ROOT_BATCH = 300,
    MOST_SUBCLASSES_AT_FIRST = 25
};

typedef struct {
    TlGraphSource source;
    TlSymbolCosts *costs; /* or NULL */
    GPtrArray *members;   /* every vertex, the classes that match the filter first */
} ClassGraph;

typedef struct {
    TlVertex *root;
    guint size;
} Family;

static GArray *list_relatives(const TlGraphSource *source, const TlVertex *vertex, TlWay way) {
    return tl_index_list_related(tl_code_get_index(source->query.code), vertex->id,
                                 way == TL_WAY_DOWN ? TL_RELATION_SUBCLASSES : TL_RELATION_BASES);
}

static TlVertex *find(TlGraphSource *source, const TlSymbol *symbol) {
    return tl_graph_source_get_vertex(source, symbol->id);
}

static gboolean is_filtered(const TlGraphSource *source) {
    return source->query.filter != NULL && *source->query.filter != '\0';
}

static int by_name(gconstpointer left, gconstpointer right) {
    return g_ascii_strcasecmp(((const TlArc *)left)->vertex->symbol->name,
                              ((const TlArc *)right)->vertex->symbol->name);
}

static void list_arcs(TlGraphSource *source, TlVertex *vertex, TlWay way, GArray *arcs) {
    g_autoptr(GArray) relatives = list_relatives(source, vertex, way);

    for (guint i = 0; i < relatives->len; i++) {
        const TlRelation *relation = &g_array_index(relatives, TlRelation, i);
        const TlArc arc = {find(source, relation->symbol),
                           (relation->flags & TL_RELATION_VIRTUAL) ? TL_ARC_VIRTUAL : 0,
                           .file = relation->file, .line = relation->line};
        if (arc.vertex != NULL)
            g_array_append_val(arcs, arc);
    }
    if (way == TL_WAY_DOWN)
        g_array_sort(arcs, by_name);
    if (way == TL_WAY_DOWN && arcs->len > MOST_SUBCLASSES_AT_FIRST && !is_filtered(source))
        vertex->flags |= TL_VERTEX_BULKY;
}

static void add_class(ClassGraph *self, const TlSymbol *symbol, TlVertexFlags flags) {
    if (find(&self->source, symbol) != NULL)
        return;

    const TlFlatRow *row =
        self->costs != NULL ? tl_symbol_costs_find(self->costs, symbol->id) : NULL;
    const TlVertex vertex = {symbol->id, symbol, flags, tl_figures_from_row(row),
                             row != NULL ? row->function : TL_NO_ID};
    g_ptr_array_add(self->members, tl_graph_source_add_vertex(&self->source, &vertex));
}

static gboolean matches(const TlSymbol *symbol, char **words) {
    if (*words == NULL)
        return TRUE;

    g_autofree char *name = g_utf8_casefold(symbol->qualified, -1);
    for (; *words != NULL; words++)
        if (strstr(name, *words) == NULL)
            return FALSE;
    return TRUE;
}

static gboolean is_own(const TlSymbol *symbol) {
    return (symbol->flags & (TL_SYMBOL_DEFINED | TL_SYMBOL_MEASURED)) != 0 &&
           !(symbol->flags & TL_SYMBOL_LIBRARY);
}

static gboolean is_base(TlCode *code, const TlSymbol *symbol) {
    g_autoptr(GArray) subclasses =
        tl_index_list_related(tl_code_get_index(code), symbol->id, TL_RELATION_SUBCLASSES);
    return subclasses->len > 0;
}

static void add_matches(ClassGraph *self) {
    const TlGraphQuery *query = &self->source.query;
    const GPtrArray *symbols = tl_code_get_symbols(query->code);
    g_autofree char *folded = g_utf8_casefold(query->filter != NULL ? query->filter : "", -1);
    g_auto(GStrv) words = g_strsplit(folded, " ", -1);

    for (guint i = 0; i < symbols->len; i++) {
        const TlSymbol *symbol = symbols->pdata[i];
        if (symbol->kind != TL_SYMBOL_CLASS)
            continue;
        if (symbol->id == query->kept ||
            (matches(symbol, words) && (is_own(symbol) || is_base(query->code, symbol))))
            add_class(self, symbol, 0);
    }
}

static void add_relatives(ClassGraph *self, TlWay way) {
    const TlVertexFlags flags = is_filtered(&self->source) ? TL_VERTEX_CONTEXT : 0;

    for (guint m = 0; m < self->members->len; m++) {
        g_autoptr(GArray) relatives = list_relatives(&self->source, self->members->pdata[m], way);
        for (guint i = 0; i < relatives->len; i++)
            add_class(self, g_array_index(relatives, TlRelation, i).symbol, flags);
    }
}

/* Adds a class and all its descendants to `reached`, and counts those that were new. */
static guint reach(TlGraphSource *source, TlVertex *root, GHashTable *reached) {
    g_autoptr(GPtrArray) queue = g_ptr_array_new();

    g_hash_table_add(reached, root);
    g_ptr_array_add(queue, root);
    for (guint q = 0; q < queue->len; q++) {
        const GArray *arcs = tl_graph_source_get_arcs(source, queue->pdata[q], TL_WAY_DOWN);
        for (guint i = 0; i < arcs->len; i++)
            if (g_hash_table_add(reached, g_array_index(arcs, TlArc, i).vertex))
                g_ptr_array_add(queue, g_array_index(arcs, TlArc, i).vertex);
    }
    return queue->len;
}

static int by_falling_size(gconstpointer left, gconstpointer right) {
    const Family *a = left;
    const Family *b = right;

    if (a->size != b->size)
        return a->size > b->size ? -1 : 1;
    if (a->root->figures.inclusive != b->root->figures.inclusive)
        return a->root->figures.inclusive > b->root->figures.inclusive ? -1 : 1;

    /* Nested classes come last, each group together. */
    const int n_nested = (a->root->symbol->parent != 0) + (b->root->symbol->parent != 0);
    if (n_nested == 1)
        return a->root->symbol->parent != 0 ? 1 : -1;
    if (n_nested == 2)
        return g_ascii_strcasecmp(a->root->symbol->qualified, b->root->symbol->qualified);
    return by_name(&(TlArc){a->root}, &(TlArc){b->root});
}

static void add_roots(ClassGraph *self) {
    TlGraphSource *source = &self->source;
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) families = g_array_new(FALSE, FALSE, sizeof(Family));

    /* The second round is for templates that derive from themselves, or from each other. */
    for (int round = 0; round < 2; round++) {
        for (guint m = 0; m < self->members->len; m++) {
            TlVertex *vertex = self->members->pdata[m];
            if (g_hash_table_contains(reached, vertex) ||
                (round == 0 && tl_graph_source_get_arcs(source, vertex, TL_WAY_UP)->len > 0))
                continue;

            const Family family = {vertex, reach(source, vertex, reached)};
            g_array_append_val(families, family);
        }
    }
    for (guint i = 0; i < families->len; i++) {
        Family *family = &g_array_index(families, Family, i);
        /* A second base of classes that were counted already still belongs among the families. */
        family->size += tl_graph_source_get_arcs(source, family->root, TL_WAY_DOWN)->len > 0;
    }
    g_array_sort(families, by_falling_size);
    for (guint i = 0; i < families->len; i++)
        tl_graph_source_add_root(source, g_array_index(families, Family, i).root);
}

static void clear(TlGraphSource *source) {
    ClassGraph *self = (ClassGraph *)source;

    g_clear_pointer(&self->costs, tl_symbol_costs_unref);
    g_ptr_array_unref(self->members);
}

TlGraphSource *tl_class_graph_new(const TlGraphQuery *query) {
    static const TlGraphSourceClass klass = {find, list_arcs, .clear = clear};
    TlGraphSource *source = tl_graph_source_new(&klass, sizeof(ClassGraph), query);
    ClassGraph *self = (ClassGraph *)source;

    self->members = g_ptr_array_new();
    if (query->costs != NULL)
        self->costs = tl_symbol_costs_new(query->code, query->costs);
    add_matches(self);
    add_relatives(self, TL_WAY_DOWN);
    add_relatives(self, TL_WAY_UP);
    add_roots(self);
    source->root_batch = ROOT_BATCH;
    source->usual_level = G_MAXINT;
    return source;
}
