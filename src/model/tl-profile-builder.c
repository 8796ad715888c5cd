#include "tl-profile-builder.h"

typedef struct {
    TlMetric metric;
    GArray *costs; /* by cell, and only as long as the last cell with a cost */
} MetricColumn;

typedef struct {
    guint32 location;
    TlCell cell;
} LocatedCell;

struct TlProfileBuilder {
    GArray *metrics;
    GArray *nodes;
    TlIdTable *node_ids;
    GArray *cells;
    TlIdTable *cell_ids;
};

static void clear_column(gpointer data) {
    MetricColumn *column = data;
    g_free(column->metric.id);
    g_free(column->metric.name);
    g_free(column->metric.unit);
    g_array_unref(column->costs);
}

TlProfileBuilder *tl_profile_builder_new(void) {
    const TlNode root = {.parent = TL_NO_ID, .function = TL_NO_ID, .call_line = TL_NO_ID};
    TlProfileBuilder *self = g_new(TlProfileBuilder, 1);

    *self = (TlProfileBuilder){
        .metrics = g_array_new(FALSE, FALSE, sizeof(MetricColumn)),
        .nodes = g_array_new(FALSE, FALSE, sizeof(TlNode)),
        .node_ids = tl_id_table_new(),
        .cells = g_array_new(FALSE, FALSE, sizeof(LocatedCell)),
        .cell_ids = tl_id_table_new(),
    };
    g_array_set_clear_func(self->metrics, clear_column);
    g_array_append_val(self->nodes, root);
    return self;
}

void tl_profile_builder_free(TlProfileBuilder *self) {
    g_array_unref(self->metrics);
    g_array_unref(self->nodes);
    g_array_unref(self->cells);
    tl_id_table_free(self->node_ids);
    tl_id_table_free(self->cell_ids);
    g_free(self);
}

guint tl_profile_builder_add_metric(TlProfileBuilder *self, const char *id, const char *name,
                                    const char *unit, TlAccuracy accuracy) {
    const MetricColumn column = {
        .metric = {g_strdup(id), g_strdup(name), g_strdup(unit), accuracy},
        .costs = g_array_new(FALSE, TRUE, sizeof(double)),
    };
    g_array_append_val(self->metrics, column);
    return self->metrics->len - 1;
}

TlNodeId tl_profile_builder_enter(TlProfileBuilder *self, TlNodeId parent, TlFunctionId function,
                                  TlLineId call_line, TlNodeFlags flags) {
    const TlNodeId id =
        tl_id_table_intern(self->node_ids, parent, function, call_line, self->nodes->len);
    if (id == self->nodes->len) {
        const TlNode node = {.parent = parent, .function = function, .call_line = call_line};
        g_array_append_val(self->nodes, node);
    }
    g_array_index(self->nodes, TlNode, id).flags |= flags;
    return id;
}

const TlNode *tl_profile_builder_get_node(const TlProfileBuilder *self, TlNodeId node) {
    return &g_array_index(self->nodes, TlNode, node);
}

void tl_profile_builder_append_cell(TlProfileBuilder *self, guint32 location, TlCell cell) {
    const LocatedCell located = {location, cell};
    g_array_append_val(self->cells, located);
}

void tl_profile_builder_add(TlProfileBuilder *self, guint32 location, TlCell cell, guint metric,
                            double cost) {
    g_assert(cell.node != TL_ROOT_NODE);
    if (cost == 0)
        return;

    const guint32 id =
        tl_id_table_intern(self->cell_ids, location, cell.node, cell.line, self->cells->len);
    if (id == self->cells->len)
        tl_profile_builder_append_cell(self, location, cell);

    GArray *costs = g_array_index(self->metrics, MetricColumn, metric).costs;
    if (id >= costs->len)
        g_array_set_size(costs, id + 1);
    g_array_index(costs, double, id) += cost;
}

/* The number of nodes in each subtree, counting only paths that lead to a cost. */
static guint32 *new_subtree_sizes(const TlProfileBuilder *self) {
    guint32 *sizes = g_new0(guint32, self->nodes->len);

    sizes[TL_ROOT_NODE] = 1;
    for (guint32 c = 0; c < self->cells->len; c++)
        sizes[g_array_index(self->cells, LocatedCell, c).cell.node] = 1;
    for (TlNodeId n = self->nodes->len - 1; n > TL_ROOT_NODE; n--) {
        guint32 *parent_size = &sizes[tl_profile_builder_get_node(self, n)->parent];
        if (sizes[n] > 0)
            *parent_size = MAX(*parent_size, 1) + sizes[n];
    }
    return sizes;
}

/* Returns the new id of each node. */
static TlNodeId *pack_nodes(const TlProfileBuilder *self, TlProfile *profile) {
    g_autofree guint32 *sizes = new_subtree_sizes(self);
    TlNodeId *new_ids = g_new0(TlNodeId, self->nodes->len);

    profile->n_nodes = sizes[TL_ROOT_NODE];
    profile->nodes = g_new(TlNode, profile->n_nodes);
    profile->nodes[TL_ROOT_NODE] = *tl_profile_builder_get_node(self, TL_ROOT_NODE);
    profile->nodes[TL_ROOT_NODE].end = 1;

    /* A node's `end` grows as its children are placed behind it. */
    for (TlNodeId n = 1; n < self->nodes->len; n++) {
        if (sizes[n] == 0)
            continue;
        TlNode node = *tl_profile_builder_get_node(self, n);
        node.parent = new_ids[node.parent];
        new_ids[n] = profile->nodes[node.parent].end;
        node.end = new_ids[n] + 1;
        profile->nodes[node.parent].end += sizes[n];
        profile->nodes[new_ids[n]] = node;
    }
    return new_ids;
}

/* Returns the new position of each cell. */
static guint32 *pack_cells(const TlProfileBuilder *self, const TlNodeId *new_ids,
                           TlProfile *profile) {
    const LocatedCell *cells = (const LocatedCell *)self->cells->data;
    guint32 *positions = tl_table_memory_new(self->cells->len, sizeof(guint32));

    profile->n_cells = self->cells->len;
    profile->cells = tl_table_memory_new(profile->n_cells, sizeof(TlCell));
    profile->first_cell = g_new0(guint32, profile->n_locations + 1);
    for (guint32 c = 0; c < profile->n_cells; c++)
        positions[c] = profile->first_cell[cells[c].location + 1]++;
    for (guint32 l = 0; l < profile->n_locations; l++)
        profile->first_cell[l + 1] += profile->first_cell[l];
    for (guint32 c = 0; c < profile->n_cells; c++) {
        positions[c] += profile->first_cell[cells[c].location];
        profile->cells[positions[c]] = (TlCell){new_ids[cells[c].cell.node], cells[c].cell.line};
    }
    return positions;
}

TlProfile *tl_profile_builder_finish(TlProfileBuilder *self, guint32 n_locations) {
    TlProfile *profile = tl_profile_new();
    profile->n_locations = n_locations;

    g_autofree TlNodeId *new_ids = pack_nodes(self, profile);
    g_autofree guint32 *positions = pack_cells(self, new_ids, profile);

    profile->metrics = g_new(TlMetric, self->metrics->len);
    for (guint m = 0; m < self->metrics->len; m++) {
        MetricColumn *column = &g_array_index(self->metrics, MetricColumn, m);
        if (column->costs->len == 0 && m > 0)
            continue;

        TlMetric *metric = &profile->metrics[profile->n_metrics++];
        *metric = column->metric;
        column->metric = (TlMetric){0};
        metric->values = g_new0(double, profile->n_cells);
        for (guint32 c = 0; c < column->costs->len; c++)
            metric->values[positions[c]] = g_array_index(column->costs, double, c);
    }
    return profile;
}
