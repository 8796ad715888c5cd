#include "tl-flame.h"

#include "tl-columns.h"
#include "tl-legend.h"
#include "tl-quantity.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    MARGIN = 8,
    NARROWEST_FRAME = 2,
    NARROWEST_FOCUS = 6,
    USUAL_WIDTH = 2000
};

typedef struct {
    TlChart chart;
    TlCallTree *tree;
    TlMatches *matches;
    TlBranch *zoom;
    /* The number of rows, and the width that it was counted for. */
    guint32 n_rows;
    double counted_width;
} Flame;

typedef struct {
    TlBranch *branch; /* NULL for the callees that are too narrow to tell apart */
    guint32 depth;
    double left;
    double right;
} Frame;

static double get_scale(const Flame *self, double width) {
    return self->zoom->row.inclusive > 0 ? (width - 2 * MARGIN) / self->zoom->row.inclusive : 0;
}

static void add_callees(const Flame *self, GArray *frames, Frame caller, double scale) {
    guint32 count;
    TlBranch *children = tl_call_tree_get_children(self->tree, caller.branch, &count);
    double left = caller.left;

    for (guint32 c = 0; c < count; c++) {
        Frame frame = {&children[c], caller.depth + 1, left,
                       MIN(left + children[c].row.inclusive * scale, caller.right)};
        if (frame.right - left < NARROWEST_FRAME) {
            frame.branch = NULL;
            frame.right = MIN(caller.right - caller.branch->row.self * scale, caller.right);
        }
        if (frame.right - left >= 1)
            g_array_append_val(frames, frame);
        if (frame.branch == NULL)
            return;
        left = frame.right;
    }
}

/* The frames above row `end`, row by row. Callees come by falling cost, so the walk stops at the
 * first narrow one, and the work follows the pixels. */
static GArray *lay_out(const Flame *self, double width, guint32 end) {
    GArray *frames = g_array_new(FALSE, FALSE, sizeof(Frame));

    g_array_set_size(frames, self->zoom->depth + 1);
    for (TlBranch *branch = self->zoom; branch != NULL; branch = branch->parent)
        g_array_index(frames, Frame, branch->depth) =
            (Frame){branch, branch->depth, MARGIN, width - MARGIN};
    for (guint i = self->zoom->depth; i < frames->len; i++) {
        const Frame frame = g_array_index(frames, Frame, i);
        if (frame.branch != NULL && frame.depth + 1 < end)
            add_callees(self, frames, frame, get_scale(self, width));
    }
    return frames;
}

static guint32 count_rows(Flame *self, double width) {
    if (self->counted_width != width) {
        g_autoptr(GArray) frames = lay_out(self, width, G_MAXUINT32);
        self->n_rows = g_array_index(frames, Frame, frames->len - 1).depth + 1;
        self->counted_width = width;
    }
    return self->n_rows;
}

static double get_pitch(Flame *self) {
    const TlChart *chart = &self->chart;

    if (!chart->is_squeezed)
        return chart->row_height;
    return MIN(chart->row_height, (chart->height - 2 * MARGIN) / count_rows(self, chart->width));
}

static double measure(TlChart *chart) {
    Flame *self = (Flame *)chart;
    return 2 * MARGIN + count_rows(self, chart->width) * get_pitch(self);
}

static TlMark mark_branch(TlBranch *branch, cairo_rectangle_t box) {
    return (TlMark){
        .box = box, .function = branch->row.function, .path = branch->node, .branch = branch};
}

static void paint_root(const Flame *self, cairo_t *cr, cairo_rectangle_t box) {
    const TlChart *chart = &self->chart;
    g_autofree char *total =
        tl_quantity_format(tl_call_tree_get_costs(self->tree)->total, chart->metric->unit);
    g_autofree char *label =
        g_strdup_printf(_("%s: %s"), tl_metric_get_label(chart->metric), total);

    tl_chart_fill_rounded(cr, box, tl_colour_with_alpha(chart->colours.text, 0.12F));
    tl_chart_label_box(chart, cr, box, label, chart->colours.text);
}

static void paint_function(const Flame *self, cairo_t *cr, const TlBranch *branch,
                           cairo_rectangle_t box) {
    const TlChart *chart = &self->chart;
    const TlFunction *function = tl_chart_get_function(chart, branch->row.function);
    TlColour fill = tl_legend_get_function_colour(chart->run, branch->row.function);
    TlColour ink = tl_palette_get_ink(fill);

    if (self->matches != NULL && !self->matches->by_function[branch->row.function]) {
        /* A darker grey leads to matches, which may be too narrow to see. */
        const gboolean leads_on = tl_branch_has_any(branch, self->matches->leads_to_match);
        fill = tl_colour_with_alpha(chart->colours.text, leads_on ? 0.2F : 0.07F);
        ink = tl_colour_with_alpha(chart->colours.text, leads_on ? 1 : 0.6F);
    } else if (branch->depth < self->zoom->depth) {
        fill = tl_colour_with_alpha(fill, 0.3F);
        ink = chart->colours.text;
    }
    tl_chart_fill_rounded(cr, box, fill);
    tl_chart_label_box(chart, cr, box, function->brief, ink);
    if (branch->row.function == chart->function)
        tl_chart_outline(cr, box, chart->colours.text, branch == chart->focus.branch ? 2 : 1);
}

static void paint(TlChart *chart, cairo_t *cr) {
    Flame *self = (Flame *)chart;
    const double pitch = get_pitch(self);
    const double gap = pitch >= 4 ? 1 : 0;
    g_autoptr(GArray) frames =
        lay_out(self, chart->width, (guint32)ceil((chart->scroll + chart->height) / pitch));

    for (guint i = 0; i < frames->len; i++) {
        const Frame *frame = &g_array_index(frames, Frame, i);
        const double top = MARGIN + frame->depth * pitch - chart->scroll;
        const cairo_rectangle_t box =
            tl_chart_snap(frame->left, top, frame->right - 1, top + pitch - gap);
        if (top + pitch < 0)
            continue;
        if (frame->branch == NULL) {
            tl_chart_fill_rounded(cr, box, tl_colour_with_alpha(chart->colours.text, 0.1F));
            continue;
        }
        if (frame->depth == 0)
            paint_root(self, cr, box);
        else
            paint_function(self, cr, frame->branch, box);
        const TlMark mark = mark_branch(frame->branch, box);
        g_array_append_val(chart->marks, mark);
    }
}

static char *describe(const TlChart *chart, const TlMark *mark) {
    const TlCosts *costs = tl_call_tree_get_costs(((const Flame *)chart)->tree);

    if (mark->function == TL_NO_ID)
        return g_strdup(_("The whole profile"));

    const TlFlatRow *row = &mark->branch->row;
    GString *text = g_string_new(tl_chart_get_function(chart, mark->function)->name);
    for (TlColumn column = TL_COLUMN_INCLUSIVE; column >= TL_COLUMN_SELF; column--) {
        g_autofree char *value = tl_column_format(column, row, costs, FALSE);
        g_autofree char *share =
            tl_quantity_format_share(tl_column_get_value(column, row), costs->total);
        g_string_append_c(text, '\n');
        g_string_append_printf(text, _("%s: %s (%s)"),
                               tl_column_get_title(column, TL_GROUP_FUNCTION), value, share);
    }
    if (row->has_calls) {
        g_autofree char *calls = tl_column_format(TL_COLUMN_CALLS, row, costs, FALSE);
        g_string_append_printf(text, _("\nCalls: %s"), calls);
    }
    if (row->is_inlined)
        g_string_append(text, _("\nInlined into its caller"));
    return g_string_free(text, FALSE);
}

static void follow(TlChart *chart) {
    Flame *self = (Flame *)chart;

    if (chart->focus.function == chart->function &&
        (chart->path == TL_NO_ID || chart->path == chart->focus.path))
        return;
    TlBranch *branch = tl_call_tree_find(self->tree, chart->function, chart->path);
    chart->focus = mark_branch(branch != NULL ? branch : tl_call_tree_get_root(self->tree),
                               (cairo_rectangle_t){0});
}

static TlBranch *find_neighbour(const Flame *self, TlBranch *branch, TlStep step) {
    guint32 count;

    if (step == TL_STEP_DOWN)
        return tl_call_tree_get_children(self->tree, branch, &count);
    if (step == TL_STEP_UP || branch->parent == NULL)
        return branch->parent;

    const TlBranch *siblings = tl_call_tree_get_children(self->tree, branch->parent, &count);
    if (step == TL_STEP_LEFT)
        return branch > siblings ? branch - 1 : NULL;
    return branch + 1 < siblings + count ? branch + 1 : NULL;
}

static gboolean step_focus(TlChart *chart, TlStep step) {
    TlBranch *next = find_neighbour((const Flame *)chart, chart->focus.branch, step);

    if (next == NULL || next->row.inclusive <= 0)
        return FALSE;
    chart->focus = mark_branch(next, (cairo_rectangle_t){0});
    tl_flame_zoom_to_focus(chart);
    return TRUE;
}

static double locate_focus(TlChart *chart) {
    Flame *self = (Flame *)chart;
    const guint32 last_row = count_rows(self, chart->width) - 1;
    return MARGIN + MIN(chart->focus.branch->depth, last_row) * get_pitch(self);
}

static void clear(TlChart *chart) {
    Flame *self = (Flame *)chart;

    tl_call_tree_free(self->tree);
    g_clear_pointer(&self->matches, tl_matches_free);
}

TlChart *tl_flame_new(TlCosts *costs, const char *search) {
    static const TlChartClass klass = {measure,    paint,        describe, follow,
                                       step_focus, locate_focus, clear};
    Flame *self = g_new0(Flame, 1);

    tl_chart_init(&self->chart, &klass, costs->run, costs->metric);
    self->tree = tl_call_tree_new(costs, TL_TREE_TOP_DOWN, TL_NO_ID);
    self->matches = tl_matches_new(costs, search);
    self->zoom = tl_call_tree_get_root(self->tree);
    self->chart.focus = mark_branch(self->zoom, (cairo_rectangle_t){0});
    /* This grows the branches that a first paint needs. */
    count_rows(self, USUAL_WIDTH);
    return &self->chart;
}

const TlMatches *tl_flame_get_matches(const TlChart *chart) {
    return ((const Flame *)chart)->matches;
}

static void set_zoom(Flame *self, TlBranch *branch) {
    while (branch->parent != NULL && branch->row.inclusive <= 0)
        branch = branch->parent;
    self->zoom = branch;
    self->counted_width = -1;
}

void tl_flame_zoom(TlChart *chart, TlNodeId path) {
    Flame *self = (Flame *)chart;
    const TlFunctionId function = tl_run_get_profile(chart->run)->nodes[path].function;
    TlBranch *branch = tl_call_tree_find(self->tree, function, path);

    set_zoom(self, branch != NULL ? branch : tl_call_tree_get_root(self->tree));
}

const TlBranch *tl_flame_get_zoom(const TlChart *chart) {
    return ((const Flame *)chart)->zoom;
}

void tl_flame_zoom_to_focus(TlChart *chart) {
    Flame *self = (Flame *)chart;
    TlBranch *focus = chart->focus.branch;
    const double room = focus->row.inclusive * (chart->width - 2 * MARGIN) / NARROWEST_FOCUS;

    if (tl_branch_lies_under(focus, self->zoom) && self->zoom->row.inclusive <= room)
        return;

    /* From outside, the zoom climbs only to the caller that the two have in common. */
    const gboolean is_inside = tl_branch_lies_under(focus, self->zoom);
    TlBranch *widest = focus;
    while (widest->parent != NULL && widest->parent->row.inclusive <= room &&
           (is_inside || !tl_branch_lies_under(self->zoom, widest)))
        widest = widest->parent;
    set_zoom(self, widest);
}
