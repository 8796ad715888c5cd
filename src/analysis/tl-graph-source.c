#include "tl-graph-source.h"

const char *tl_libraries_get_id(TlLibraries libraries) {
    static const char *const ids[] = {"none", "notable", "all"};
    return ids[libraries];
}

TlLibraries tl_libraries_find(const char *id) {
    TlLibraries libraries = 0;

    while (libraries < TL_N_LIBRARIES && !g_str_equal(tl_libraries_get_id(libraries), id))
        libraries++;
    return libraries;
}

TlGraphQuery tl_graph_query_copy(const TlGraphQuery *self) {
    TlGraphQuery copy = *self;

    copy.code = tl_code_ref(self->code);
    copy.costs = self->costs != NULL ? tl_costs_ref(self->costs) : NULL;
    copy.filter = g_strdup(self->filter);
    return copy;
}

void tl_graph_query_clear(TlGraphQuery *self) {
    g_clear_pointer(&self->code, tl_code_unref);
    g_clear_pointer(&self->costs, tl_costs_unref);
    g_clear_pointer(&self->filter, g_free);
}

TlFigures tl_figures_from_row(const TlFlatRow *row) {
    if (row == NULL)
        return (TlFigures){0};
    return (TlFigures){TRUE,           row->has_calls, row->is_inlined, row->is_estimate,
                       row->inclusive, row->self,      row->calls};
}

static void vertex_free(gpointer data) {
    TlVertex *vertex = data;

    for (TlWay way = 0; way < TL_N_WAYS; way++)
        g_clear_pointer(&vertex->arcs[way], g_array_unref);
    g_free(vertex);
}

TlGraphSource *tl_graph_source_new(const TlGraphSourceClass *klass, gsize size,
                                   const TlGraphQuery *query) {
    TlGraphSource *self = g_atomic_rc_box_alloc0(size);

    self->klass = klass;
    self->query = tl_graph_query_copy(query);
    self->roots = g_array_new(FALSE, FALSE, sizeof(TlArc));
    self->mains = g_ptr_array_new();
    self->vertices = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, vertex_free);
    self->arrays = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_mutex_init(&self->lock);
    return self;
}

TlGraphSource *tl_graph_source_ref(TlGraphSource *self) {
    return g_atomic_rc_box_acquire(self);
}

static void clear_source(gpointer data) {
    TlGraphSource *self = data;

    self->klass->clear(self);
    g_array_unref(self->roots);
    g_ptr_array_unref(self->mains);
    g_hash_table_unref(self->vertices);
    g_ptr_array_unref(self->arrays);
    g_mutex_clear(&self->lock);
    tl_graph_query_clear(&self->query);
}

void tl_graph_source_unref(TlGraphSource *self) {
    g_atomic_rc_box_release_full(self, clear_source);
}

const GArray *tl_graph_source_get_arcs(TlGraphSource *self, TlVertex *vertex, TlWay way) {
    if (vertex->arcs[way] == NULL) {
        vertex->arcs[way] = g_array_new(FALSE, FALSE, sizeof(TlArc));
        self->klass->list_arcs(self, vertex, way, vertex->arcs[way]);
    }
    return vertex->arcs[way];
}

const GArray *tl_graph_source_follow(TlGraphSource *self, TlArc *arrival) {
    const GArray *arcs = tl_graph_source_get_arcs(self, arrival->vertex, self->query.way);

    if (self->klass->narrow == NULL || self->query.way == TL_WAY_UP || self->query.costs == NULL)
        return arcs;
    if (arrival->onward == NULL) {
        arrival->onward = g_array_copy((GArray *)arcs);
        g_ptr_array_add(self->arrays, arrival->onward);
        self->klass->narrow(self, arrival, arrival->onward);
    }
    return arrival->onward;
}

TlVertex *tl_graph_source_get_vertex(const TlGraphSource *self, guint64 id) {
    return g_hash_table_lookup(self->vertices, &id);
}

TlVertex *tl_graph_source_add_vertex(TlGraphSource *self, const TlVertex *vertex) {
    TlVertex *copy = g_memdup2(vertex, sizeof *vertex);

    g_hash_table_insert(self->vertices, &copy->id, copy);
    return copy;
}

void tl_graph_source_add_root(TlGraphSource *self, TlVertex *vertex) {
    const TlArc arc = {vertex};
    g_array_append_val(self->roots, arc);
}
