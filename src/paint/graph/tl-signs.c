#include "tl-signs.h"

#include "tl-legend.h"

#include <math.h>

enum {
    CORNER_RADIUS = 5
};

#define THICKEST_LINE 5.0

/* Each stands out on light and dark backgrounds. */
static const TlColour run_colour = {0.87F, 0.47F, 0.05F, 1};
static const TlColour recursion_colour = {0.86F, 0.25F, 0.36F, 1};
static const TlColour virtual_colour = {0.62F, 0.40F, 0.86F, 1};
static const TlColour parallel_colour = {0.10F, 0.62F, 0.42F, 1};

TlChartColours tl_signs_get_paper_colours(void) {
    return (TlChartColours){{0.14F, 0.14F, 0.16F, 1}, {1, 1, 1, 1}, {0.11F, 0.44F, 0.85F, 1}};
}

TlColour tl_signs_blend(TlColour from, TlColour to, float share) {
    share *= to.alpha;
    return (TlColour){from.red + share * (to.red - from.red),
                      from.green + share * (to.green - from.green),
                      from.blue + share * (to.blue - from.blue), 1};
}

TlColour tl_signs_get_grey(const TlChartColours *colours, float strength) {
    return tl_signs_blend(colours->background, colours->text, strength);
}

TlLineKind tl_signs_classify_edge(const TlGraph *graph, guint32 edge) {
    const TlArc *arc = &graph->edges[edge].arc;
    const TlGraphQuery *query = &graph->source->query;

    if (arc->vertex == NULL)
        return TL_LINE_REST;
    if (query->kind == TL_GRAPH_CLASSES)
        return (arc->flags & TL_ARC_VIRTUAL) ? TL_LINE_VIRTUAL_BASE : TL_LINE_BASE;
    if (arc->flags & (TL_ARC_INDIRECT | TL_ARC_RUN_ONLY))
        return (arc->flags & TL_ARC_INDIRECT) ? TL_LINE_INDIRECT : TL_LINE_RUN_ONLY;
    if (arc->flags & TL_ARC_POSSIBLE)
        return TL_LINE_POSSIBLE;
    if (arc->flags & (TL_ARC_VIRTUAL | TL_ARC_TARGET))
        return TL_LINE_VIRTUAL;
    if (graph->edges[edge].closes_cycle)
        return TL_LINE_RECURSIVE;
    return query->costs != NULL && !arc->figures.is_measured ? TL_LINE_UNMEASURED : TL_LINE_PLAIN;
}

TlBoxKind tl_signs_classify_node(const TlGraphNode *node) {
    if (node->vertex == NULL)
        return TL_BOX_REST;
    if (node->vertex->flags & TL_VERTEX_DISPATCH)
        return TL_BOX_DISPATCH;
    return (node->vertex->symbol->flags & TL_SYMBOL_LIBRARY) ? TL_BOX_LIBRARY : TL_BOX_PLAIN;
}

TlPen tl_signs_get_pen(const TlChartColours *colours, TlLineKind kind, double share) {
    const TlColour strong = tl_signs_get_grey(colours, 0.58F);
    const TlColour faint = tl_signs_get_grey(colours, 0.28F);
    const double width = 1.2 + (THICKEST_LINE - 1.2) * sqrt(share);
    const TlPen pens[TL_N_LINES] = {
        [TL_LINE_PLAIN] = {strong, width, 0, 0, TRUE},
        [TL_LINE_UNMEASURED] = {faint, width, 0, 0, TRUE},
        [TL_LINE_VIRTUAL] = {virtual_colour, width, 0, 0, TRUE, TRUE},
        [TL_LINE_POSSIBLE] = {strong, width, 1.5, 2.5, TRUE},
        [TL_LINE_RUN_ONLY] = {run_colour, width, 7, 2, TRUE},
        [TL_LINE_INDIRECT] = {strong, width, 5, 4, TRUE},
        [TL_LINE_RECURSIVE] = {recursion_colour, width, 0, 0, TRUE},
        [TL_LINE_BASE] = {strong, width, 0, 0, TRUE, TRUE},
        [TL_LINE_VIRTUAL_BASE] = {virtual_colour, width, 4, 3, TRUE, TRUE},
        [TL_LINE_REST] = {faint, width},
    };

    return pens[kind];
}

double tl_signs_get_share(const TlGraph *graph, const TlFigures *figures) {
    const double share =
        figures->is_measured ? figures->inclusive / graph->source->query.costs->total : 0;
    return share > 0 ? fmin(share, 1) : 0;
}

gboolean tl_signs_find_colour(const TlGraph *graph, const TlGraphNode *node, TlColour *colour) {
    const TlGraphQuery *query = &graph->source->query;

    if (node->vertex == NULL || node->vertex->function == TL_NO_ID)
        return FALSE;

    const char *class_name =
        tl_symbols_get_function(query->costs->symbols, node->vertex->function)->class_name;
    *colour = query->kind == TL_GRAPH_CLASSES && class_name != NULL
                  ? tl_palette_get_colour(class_name)
                  : tl_legend_get_function_colour(query->costs->run, node->vertex->function);
    return TRUE;
}

static void set_colour(cairo_t *cr, TlColour colour) {
    cairo_set_source_rgba(cr, colour.red, colour.green, colour.blue, colour.alpha);
}

static void trace_rounded(cairo_t *cr, cairo_rectangle_t box, double r) {
    cairo_new_sub_path(cr);
    cairo_arc(cr, box.x + box.width - r, box.y + r, r, -G_PI_2, 0);
    cairo_arc(cr, box.x + box.width - r, box.y + box.height - r, r, 0, G_PI_2);
    cairo_arc(cr, box.x + r, box.y + box.height - r, r, G_PI_2, G_PI);
    cairo_arc(cr, box.x + r, box.y + r, r, G_PI, 3 * G_PI_2);
    cairo_close_path(cr);
}

void tl_signs_trace_box(cairo_t *cr, cairo_rectangle_t box, TlBoxKind kind) {
    const double radius = kind == TL_BOX_DISPATCH ? 13 : CORNER_RADIUS;
    trace_rounded(cr, box, fmin(radius, box.height / 2));
}

static cairo_rectangle_t shrink(cairo_rectangle_t box, double by) {
    return (cairo_rectangle_t){box.x + by, box.y + by, box.width - 2 * by, box.height - 2 * by};
}

void tl_signs_draw_box(cairo_t *cr, cairo_rectangle_t box, TlBoxKind kind, TlColour fill,
                       TlColour border, double thickness) {
    static const double dashes[] = {3, 2};

    tl_signs_trace_box(cr, shrink(box, thickness / 2), kind);
    set_colour(cr, fill);
    cairo_fill_preserve(cr);
    set_colour(cr, kind == TL_BOX_DISPATCH && thickness <= 1 ? virtual_colour : border);
    cairo_set_line_width(cr, thickness);
    cairo_set_dash(cr, dashes, kind == TL_BOX_LIBRARY ? G_N_ELEMENTS(dashes) : 0, 0);
    cairo_stroke(cr);
    cairo_set_dash(cr, NULL, 0, 0);
}

void tl_signs_draw_handle(cairo_t *cr, const TlChartColours *colours, TlTypesetter *typesetter,
                          cairo_rectangle_t box, const char *count) {
    const TlPoint centre = {box.x + box.width / 2, box.y + box.height / 2};
    const TlColour ink = tl_signs_get_grey(colours, 0.62F);

    trace_rounded(cr, shrink(box, 0.5), box.height / 2 - 0.5);
    set_colour(cr, count != NULL ? ink : colours->background);
    cairo_fill_preserve(cr);
    set_colour(cr, ink);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
    if (count != NULL)
        tl_typesetter_show(typesetter, cr, count,
                           centre.x - tl_typesetter_measure(typesetter, count) / 2, centre.y,
                           colours->background);
    else
        tl_chart_fill(cr, (cairo_rectangle_t){centre.x - 4, centre.y - 0.75, 8, 1.5}, ink);
}

void tl_signs_draw_parallel(cairo_t *cr, const TlChartColours *colours, TlPoint centre) {
    const TlColour ink = tl_signs_blend(parallel_colour, colours->text, 0.15F);
    const double x = round(centre.x);

    tl_chart_fill(cr, (cairo_rectangle_t){x - 3, centre.y - 6, 2, 12}, ink);
    tl_chart_fill(cr, (cairo_rectangle_t){x + 1, centre.y - 6, 2, 12}, ink);
}

void tl_signs_draw_recursion(cairo_t *cr, const TlChartColours *colours, TlPoint centre) {
    const double radius = 4.2;

    set_colour(cr, tl_signs_blend(recursion_colour, colours->text, 0.1F));
    cairo_set_line_width(cr, 1.6);
    cairo_new_sub_path(cr);
    cairo_arc(cr, centre.x, centre.y + 0.5, radius, 0, 3 * G_PI_2);
    cairo_stroke(cr);
    cairo_move_to(cr, centre.x - 0.3, centre.y - radius - 2.5);
    cairo_rel_line_to(cr, 4.2, 3);
    cairo_rel_line_to(cr, -4.2, 3);
    cairo_fill(cr);
}

/* The unit vector along which a path arrives at one of its ends. */
static TlPoint find_heading(const TlPoint *points, guint n_points, gboolean is_at_end) {
    const TlPoint tip = points[is_at_end ? n_points - 1 : 0];

    for (guint i = 1; i < n_points; i++) {
        const TlPoint before = points[is_at_end ? n_points - 1 - i : i];
        const double length = hypot(tip.x - before.x, tip.y - before.y);
        if (length > 2)
            return (TlPoint){(tip.x - before.x) / length, (tip.y - before.y) / length};
    }
    return (TlPoint){1, 0};
}

static void draw_head(cairo_t *cr, const TlPen *pen, TlColour background, TlPoint tip,
                      TlPoint base) {
    const double spread = pen->is_hollow ? 0.55 : 0.48;
    const TlPoint side = {(base.y - tip.y) * spread, (tip.x - base.x) * spread};

    cairo_move_to(cr, tip.x, tip.y);
    cairo_line_to(cr, base.x + side.x, base.y + side.y);
    cairo_line_to(cr, base.x - side.x, base.y - side.y);
    cairo_close_path(cr);
    if (!pen->is_hollow) {
        cairo_fill(cr);
        return;
    }
    set_colour(cr, background);
    cairo_fill_preserve(cr);
    set_colour(cr, pen->colour);
    cairo_set_line_width(cr, 1.2);
    cairo_stroke(cr);
}

/* The line ends at its arrowhead's base, or a thick one would blunt the tip. */
static TlPoint keep_clear(TlPoint point, TlPoint tip, TlPoint base) {
    return hypot(point.x - tip.x, point.y - tip.y) < hypot(base.x - tip.x, base.y - tip.y) ? base
                                                                                           : point;
}

void tl_signs_draw_line(cairo_t *cr, const TlPen *pen, TlColour background, const TlPoint *points,
                        guint n_points, TlHead head) {
    const gboolean has_head = pen->has_head && head != TL_HEAD_NONE;
    const double length = has_head ? (pen->is_hollow ? 8 : 6) + pen->width : 0;
    const TlPoint heading = find_heading(points, n_points, head == TL_HEAD_AT_END);
    const TlPoint tip = points[head == TL_HEAD_AT_END ? n_points - 1 : 0];
    const TlPoint base = {tip.x - length * heading.x, tip.y - length * heading.y};
    const TlPoint start = keep_clear(points[0], tip, base);

    cairo_move_to(cr, start.x, start.y);
    for (guint p = 1; p + 2 < n_points; p += 3) {
        const TlPoint a = keep_clear(points[p], tip, base);
        const TlPoint b = keep_clear(points[p + 1], tip, base);
        const TlPoint c = keep_clear(points[p + 2], tip, base);
        cairo_curve_to(cr, a.x, a.y, b.x, b.y, c.x, c.y);
    }
    set_colour(cr, pen->colour);
    cairo_set_line_width(cr, pen->width);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_dash(cr, (const double[]){pen->dash, pen->gap}, pen->dash > 0 ? 2 : 0, 0);
    cairo_stroke(cr);
    cairo_set_dash(cr, NULL, 0, 0);
    if (has_head)
        draw_head(cr, pen, background, tip, base);
}
