#include "tl-outline.h"

#include "tl-csv.h"
#include "tl-matches.h"

#include <math.h>

/* A call tree starts open along its costliest path, down to this share. */
#define HOT_SHARE 0.1

struct TlOutline {
    TlOutlineQuery query;
    TlFlat *functions;
    TlFlat *groups;     /* NULL unless it is a grouped table */
    TlCallTree *tree;   /* NULL in a table */
    TlMatches *matches; /* NULL without a search */
    GArray *lines;
    double ceilings[TL_N_COLUMNS];
};

static TlOutlineLine *line_at(const TlOutline *self, guint32 position) {
    return &g_array_index(self->lines, TlOutlineLine, position);
}

/* In a tree, every row is the head of a branch. */
static TlBranch *branch_of(const TlFlatRow *row) {
    G_STATIC_ASSERT(offsetof(TlBranch, row) == 0);
    return (TlBranch *)row;
}

static gboolean matches_function(const TlOutline *self, const TlFlatRow *row) {
    return self->matches == NULL || self->matches->by_function[row->function];
}

static gboolean matches_group(const TlOutline *self, const TlFlatRow *row) {
    const TlRowKind kind = {self->functions->costs, self->query.grouping};
    return self->matches == NULL ||
           tl_matches_accept(self->matches, tl_row_get_brief_name(row, kind));
}

static void list_groups(const TlOutline *self, GPtrArray *rows) {
    const TlFlat *groups = self->groups;
    g_autofree guint8 *has_match = g_new0(guint8, groups->n_rows);

    for (guint32 r = 0; r < self->functions->n_rows; r++) {
        const TlFlatRow *member = &self->functions->rows[r];
        if (matches_function(self, member))
            has_match[groups->row_of_function[member->function]] = TRUE;
    }
    for (guint32 g = 0; g < groups->n_rows; g++)
        if (has_match[g] || matches_group(self, &groups->rows[g]))
            g_ptr_array_add(rows, &groups->rows[g]);
}

static void list_functions(const TlOutline *self, const TlOutlineLine *parent, GPtrArray *rows) {
    for (guint32 r = 0; r < self->functions->n_rows; r++) {
        TlFlatRow *row = &self->functions->rows[r];
        if ((parent->row == NULL || tl_flat_find(self->groups, row->function) == parent->row) &&
            (parent->shows_all || matches_function(self, row)))
            g_ptr_array_add(rows, row);
    }
}

static void list_branches(const TlOutline *self, const TlOutlineLine *parent, GPtrArray *rows) {
    TlBranch *branch =
        parent->row != NULL ? branch_of(parent->row) : tl_call_tree_get_root(self->tree);
    guint32 count;
    TlBranch *children = tl_call_tree_get_children(self->tree, branch, &count);

    for (guint32 c = 0; c < count; c++)
        if (parent->shows_all || matches_function(self, &children[c].row) ||
            (tl_call_tree_has_paths(self->tree) &&
             tl_branch_has_any(&children[c], self->matches->leads_to_match)))
            g_ptr_array_add(rows, &children[c].row);
}

static gboolean comes_sorted(const TlOutlineQuery *query) {
    return !query->rising &&
           query->sort_column ==
               (query->shape == TL_OUTLINE_TOP_DOWN ? TL_COLUMN_INCLUSIVE : TL_COLUMN_SELF);
}

/* `parent` has no row at the top level. */
static guint32 insert_children(TlOutline *self, TlOutlineLine parent, guint32 position) {
    const gboolean are_groups = self->groups != NULL && parent.row == NULL;
    const guint32 depth = parent.row != NULL ? parent.depth + 1 : 0;
    const TlRowKind kind = tl_outline_get_kind(self, &(TlOutlineLine){.is_group = are_groups});
    g_autoptr(GPtrArray) rows = g_ptr_array_new();

    if (self->tree != NULL)
        list_branches(self, &parent, rows);
    else if (are_groups)
        list_groups(self, rows);
    else
        list_functions(self, &parent, rows);
    if (!comes_sorted(&self->query))
        tl_rows_sort((const TlFlatRow **)rows->pdata, rows->len, kind, self->query.sort_column,
                     self->query.rising);

    g_autofree TlOutlineLine *lines = g_new(TlOutlineLine, rows->len);
    for (guint r = 0; r < rows->len; r++) {
        const TlFlatRow *row = g_ptr_array_index(rows, r);
        lines[r] = (TlOutlineLine){
            .row = row,
            .depth = depth,
            .is_group = are_groups,
            .can_open = are_groups || (self->tree != NULL && branch_of(row)->has_children),
            .shows_all = parent.shows_all ||
                         (are_groups ? matches_group(self, row) : matches_function(self, row)),
        };
    }
    g_array_insert_vals(self->lines, position, lines, rows->len);
    return rows->len;
}

static void raise_ceilings(TlOutline *self, const TlFlatRow *row) {
    for (TlColumn column = TL_COLUMN_SELF; column < TL_N_COLUMNS; column++)
        self->ceilings[column] = fmax(self->ceilings[column], tl_column_get_value(column, row));
}

/* A branch or a member is a part of a function or group, so those bound its sums. */
static void find_ceilings(TlOutline *self) {
    const TlFlat *flat = self->groups != NULL ? self->groups : self->functions;

    for (TlColumn column = 0; column < TL_N_COLUMNS; column++)
        self->ceilings[column] = NAN;
    for (guint32 r = 0; r < flat->n_rows; r++)
        raise_ceilings(self, &flat->rows[r]);
}

static void open_hot_path(TlOutline *self) {
    const TlCosts *costs = self->functions->costs;
    TlBranch *branch = tl_call_tree_get_root(self->tree);
    TlOutlineSpan opened;
    guint32 count;

    while (branch->has_children && branch->row.inclusive > HOT_SHARE * costs->total)
        branch = tl_call_tree_get_children(self->tree, branch, &count);
    tl_outline_reveal(self, branch->row.function, branch->node, &opened);
}

TlOutline *tl_outline_new(TlFlat *functions, const TlOutlineQuery *query, const char *search) {
    TlOutline *self = g_atomic_rc_box_new0(TlOutline);
    TlCosts *costs = functions->costs;
    TlOutlineSpan opened;

    self->query = *query;
    self->functions = tl_flat_ref(functions);
    self->matches = tl_matches_new(costs, search);
    self->lines = g_array_new(FALSE, FALSE, sizeof(TlOutlineLine));
    if (query->shape != TL_OUTLINE_TABLE)
        self->tree = tl_call_tree_new(
            costs, query->shape == TL_OUTLINE_TOP_DOWN ? TL_TREE_TOP_DOWN : TL_TREE_BOTTOM_UP,
            query->root);
    else if (query->grouping != TL_GROUP_FUNCTION)
        self->groups = tl_flat_new(costs, query->grouping);

    find_ceilings(self);
    insert_children(self, (TlOutlineLine){.shows_all = self->matches == NULL}, 0);
    if (self->matches != NULL && self->matches->costliest != TL_NO_ID) {
        const TlNodeId node = self->matches->costliest;
        tl_outline_reveal(self, costs->profile->nodes[node].function, node, &opened);
    } else if (self->tree != NULL && tl_call_tree_has_paths(self->tree)) {
        open_hot_path(self);
    }
    return self;
}

TlOutline *tl_outline_ref(TlOutline *self) {
    return g_atomic_rc_box_acquire(self);
}

static void clear_outline(gpointer data) {
    TlOutline *self = data;

    tl_flat_unref(self->functions);
    g_clear_pointer(&self->groups, tl_flat_unref);
    g_clear_pointer(&self->tree, tl_call_tree_free);
    g_clear_pointer(&self->matches, tl_matches_free);
    g_array_unref(self->lines);
}

void tl_outline_unref(TlOutline *self) {
    g_atomic_rc_box_release_full(self, clear_outline);
}

const TlOutlineQuery *tl_outline_get_query(const TlOutline *self) {
    return &self->query;
}

const TlCosts *tl_outline_get_costs(const TlOutline *self) {
    return self->functions->costs;
}

guint32 tl_outline_get_n_lines(const TlOutline *self) {
    return self->lines->len;
}

const TlOutlineLine *tl_outline_get_line(const TlOutline *self, guint32 position) {
    return line_at(self, position);
}

TlRowKind tl_outline_get_kind(const TlOutline *self, const TlOutlineLine *line) {
    return (TlRowKind){self->functions->costs,
                       line->is_group ? self->query.grouping : TL_GROUP_FUNCTION};
}

TlNodeId tl_outline_get_path(const TlOutline *self, const TlOutlineLine *line) {
    if (self->tree == NULL || !tl_call_tree_has_paths(self->tree))
        return TL_NO_ID;
    return branch_of(line->row)->node;
}

double tl_outline_get_ceiling(const TlOutline *self, TlColumn column) {
    return self->ceilings[column];
}

guint32 tl_outline_open(TlOutline *self, guint32 position) {
    TlOutlineLine *line = line_at(self, position);

    if (!line->can_open || line->is_open)
        return 0;
    line->is_open = TRUE;
    return insert_children(self, *line, position + 1);
}

guint32 tl_outline_close(TlOutline *self, guint32 position) {
    TlOutlineLine *line = line_at(self, position);
    guint32 end = position + 1;

    while (end < self->lines->len && line_at(self, end)->depth > line->depth)
        end++;
    line->is_open = FALSE;
    g_array_remove_range(self->lines, position + 1, end - position - 1);
    return end - position - 1;
}

static guint32 find_line(const TlOutline *self, const TlFlatRow *row, guint32 from) {
    for (guint32 p = from; p < self->lines->len; p++)
        if (line_at(self, p)->row == row)
            return p;
    return TL_NO_ID;
}

static guint32 reveal_branch(TlOutline *self, TlBranch *branch, TlOutlineSpan *opened) {
    g_autoptr(GPtrArray) chain = g_ptr_array_new();
    guint32 position = 0;

    for (; branch->parent != NULL; branch = branch->parent)
        g_ptr_array_add(chain, &branch->row);
    for (guint left = chain->len; left > 0; left--) {
        position = find_line(self, g_ptr_array_index(chain, left - 1), position);
        if (position == TL_NO_ID || left == 1)
            break;
        /* Whatever opens after the first line lies inside it, so one span holds all. */
        if (opened->count == 0)
            opened->position = position + 1;
        opened->count += tl_outline_open(self, position);
    }
    return position;
}

guint32 tl_outline_reveal(TlOutline *self, TlFunctionId function, TlNodeId path,
                          TlOutlineSpan *opened) {
    *opened = (TlOutlineSpan){0};
    if (self->tree != NULL) {
        TlBranch *branch = tl_call_tree_find(self->tree, function, path);
        return branch != NULL ? reveal_branch(self, branch, opened) : TL_NO_ID;
    }

    const guint32 position = find_line(self, tl_flat_find(self->functions, function), 0);
    if (position != TL_NO_ID || self->groups == NULL)
        return position;
    return find_line(self, tl_flat_find(self->groups, function), 0);
}

GArray *tl_outline_dup_lines(const TlOutline *self) {
    return g_array_copy(self->lines);
}

void tl_outline_add_csv(const TlOutline *self, const GArray *lines, GString *csv) {
    const gboolean has_depth = self->tree != NULL || self->groups != NULL;
    const gboolean has_relation = self->tree != NULL && self->query.root != TL_NO_ID;

    if (csv->len == 0) {
        tl_columns_add_csv_header(csv);
        if (has_depth)
            tl_csv_add_text(csv, "depth");
        if (has_relation)
            tl_csv_add_text(csv, "relation");
        tl_csv_end_record(csv);
    }
    for (guint i = 0; i < lines->len; i++) {
        const TlOutlineLine *line = &g_array_index(lines, TlOutlineLine, i);
        tl_columns_add_csv_row(csv, line->row, tl_outline_get_kind(self, line));
        if (has_depth)
            tl_csv_add_number(csv, line->depth);
        if (has_relation)
            tl_csv_add_text(csv, self->query.shape == TL_OUTLINE_TOP_DOWN ? "callee" : "caller");
        tl_csv_end_record(csv);
    }
}
