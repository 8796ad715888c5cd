#include "tl-dot-writer.h"

#include "tl-files.h"
#include "tl-graph-words.h"
#include "tl-signs.h"

gboolean tl_dot_is_path(const char *path) {
    const char *extension = strrchr(path, '.');

    return extension != NULL && (g_ascii_strcasecmp(extension, ".dot") == 0 ||
                                 g_ascii_strcasecmp(extension, ".gv") == 0);
}

/* Graphviz reads backslashes and HTML entities in any string. */
static void append_text(GString *dot, const char *attribute, const char *text) {
    g_autoptr(GString) escaped = g_string_new(text);

    g_string_replace(escaped, "\\", "\\\\", 0);
    g_string_replace(escaped, "\"", "\\\"", 0);
    g_string_replace(escaped, "\n", "\\n", 0);
    g_string_replace(escaped, "&", "&amp;", 0);
    g_string_append_printf(dot, " %s=\"%s\"", attribute, escaped->str);
}

static void append_colour(GString *dot, const char *attribute, TlColour colour) {
    g_string_append_printf(dot, " %s=\"#%06x\"", attribute,
                           tl_pixel_from_colour(colour) & 0xffffff);
}

static void add_line(GString *label, const char *line) {
    if (*line != '\0')
        g_string_append_printf(label, "%s%s", label->len > 0 ? "\n" : "", line);
}

static void append_node(GString *dot, const TlGraph *graph, guint32 index) {
    static const char *const styles[TL_N_BOXES] = {
        [TL_BOX_PLAIN] = "",
        [TL_BOX_LIBRARY] = " style=\"rounded,filled,dashed\"",
        [TL_BOX_DISPATCH] = " shape=ellipse",
        [TL_BOX_REST] = " shape=plaintext",
    };
    const TlGraphNode *node = &graph->nodes[index];
    const TlColour paper = tl_signs_get_paper_colours().background;
    g_autoptr(GString) label = g_string_new(node->scope);
    g_autofree char *figures = tl_graph_dup_figures(graph, index);
    g_autofree char *description = tl_graph_describe_node(graph, index);
    TlColour colour;

    g_string_append(label, node->name);
    if (node->vertex != NULL && (node->vertex->symbol->flags & TL_SYMBOL_PARALLEL))
        g_string_append(label, " ||");
    if (node->is_recursive)
        g_string_append(label, " ↻");
    if (node->vertex != NULL && node->n_hidden > 0)
        g_string_append_printf(label, " [+%u]", node->n_hidden);
    add_line(label, node->note);
    add_line(label, figures);

    g_string_append_printf(dot, "  n%u [", index);
    append_text(dot, "label", label->str);
    append_text(dot, "tooltip", description);
    if (tl_signs_find_colour(graph, node, &colour))
        append_colour(dot, "fillcolor", tl_signs_blend(paper, colour, 0.4F));
    g_string_append_printf(dot, "%s ];\n", styles[tl_signs_classify_node(node)]);
}

/* An edge goes from caller to callee, or from a class to its base. */
static void append_edge(GString *dot, const TlGraph *graph, guint32 index) {
    const TlGraphEdge *edge = &graph->edges[index];
    const TlGraphQuery *query = &graph->source->query;
    const gboolean points_back = query->kind == TL_GRAPH_CLASSES || query->way == TL_WAY_UP;
    const TlChartColours colours = tl_signs_get_paper_colours();
    const TlPen pen = tl_signs_get_pen(&colours, tl_signs_classify_edge(graph, index),
                                       tl_signs_get_share(graph, &edge->arc.figures));
    g_autofree char *cost = tl_graph_dup_cost(graph, &edge->arc.figures);
    g_autofree char *calls = tl_graph_dup_calls(&edge->arc.figures);
    g_autofree char *description = tl_graph_describe_edge(graph, index);
    g_autoptr(GString) label = g_string_new(cost);
    char width[G_ASCII_DTOSTR_BUF_SIZE];

    add_line(label, calls);
    g_string_append_printf(dot, "  n%u -> n%u [", points_back ? edge->child : edge->parent,
                           points_back ? edge->parent : edge->child);
    if (label->len > 0)
        append_text(dot, "label", label->str);
    append_text(dot, "tooltip", description);
    append_colour(dot, "color", pen.colour);
    g_string_append_printf(dot, " penwidth=%s",
                           g_ascii_formatd(width, sizeof width, "%.1f", pen.width));
    if (pen.dash > 0)
        g_string_append(dot, pen.dash < pen.gap ? " style=dotted" : " style=dashed");
    if (pen.is_hollow || !pen.has_head)
        g_string_append(dot, pen.has_head ? " arrowhead=empty" : " arrowhead=none");
    g_string_append(dot, " ];\n");
}

gboolean tl_dot_write(const TlGraph *graph, gboolean is_upright, const char *path, GError **error) {
    const gboolean is_of_classes = graph->source->query.kind == TL_GRAPH_CLASSES;
    const char *direction_of_calls = is_upright ? "TB" : "LR";
    g_autoptr(GString) dot = g_string_new(NULL);

    g_string_printf(dot,
                    "digraph %s {\n  rankdir=%s;\n"
                    "  node [ shape=box style=\"rounded,filled\" fillcolor=white fontname=Sans "
                    "fontsize=11 ];\n"
                    "  edge [ fontname=Sans fontsize=9 ];\n",
                    is_of_classes ? "classes" : "calls", is_of_classes ? "RL" : direction_of_calls);
    for (guint32 n = 0; n < graph->n_nodes; n++)
        append_node(dot, graph, n);
    for (guint32 e = 0; e < graph->n_edges; e++)
        append_edge(dot, graph, e);
    g_string_append(dot, "}\n");
    return tl_files_write(path, dot->str, (gssize)dot->len, error);
}
