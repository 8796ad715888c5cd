#include "tl-graph-words.h"

#include "tl-quantity.h"

#include <glib/gi18n.h>

#define DOT " · "

enum {
    MOST_NAMED_BASES = 8
};

static void append(GString *text, const char *separator, const char *part) {
    if (*part != '\0')
        g_string_append_printf(text, "%s%s", text->len > 0 ? separator : "", part);
}

static void take(GString *text, const char *separator, char *part) {
    append(text, separator, part);
    g_free(part);
}

static gboolean is_of_classes(const TlGraph *graph) {
    return graph->source->query.kind == TL_GRAPH_CLASSES;
}

char *tl_graph_dup_cost(const TlGraph *graph, const TlFigures *figures) {
    if (!figures->is_measured)
        return g_strdup("");

    g_autofree char *amount =
        tl_quantity_format(figures->inclusive, graph->source->query.costs->metric->unit);
    return g_strconcat(figures->is_estimate ? TL_ESTIMATE_SIGN : "", amount, NULL);
}

char *tl_graph_dup_calls(const TlFigures *figures) {
    g_autofree char *count = tl_quantity_format(figures->calls, NULL);
    return figures->has_calls && figures->calls > 0
               ? g_strconcat(figures->is_inlined ? "≥" : "", count, "×", NULL)
               : g_strdup("");
}

static char *dup_share(const TlGraph *graph, const TlFigures *figures) {
    return tl_quantity_format_share(figures->inclusive, graph->source->query.costs->total);
}

char *tl_graph_dup_figures(const TlGraph *graph, guint32 node) {
    const TlVertex *vertex = graph->nodes[node].vertex;
    GString *text = g_string_new(NULL);

    if (vertex != NULL && vertex->figures.is_measured && !(vertex->flags & TL_VERTEX_DISPATCH)) {
        take(text, DOT, dup_share(graph, &vertex->figures));
        take(text, DOT, tl_graph_dup_cost(graph, &vertex->figures));
        if (!is_of_classes(graph))
            take(text, DOT, tl_graph_dup_calls(&vertex->figures));
    }
    return g_string_free(text, FALSE);
}

static char *dup_measurement(const TlGraph *graph, const TlFigures *figures, gboolean has_self) {
    GString *text = g_string_new(NULL);

    if (figures->is_measured) {
        const TlMetric *metric = graph->source->query.costs->metric;
        g_autofree char *cost = tl_graph_dup_cost(graph, figures);
        g_autofree char *share = dup_share(graph, figures);
        g_autofree char *own = tl_quantity_format(figures->self, metric->unit);
        g_autofree char *calls = tl_quantity_format(figures->calls, NULL);

        g_string_printf(text, "%s %s (%s)", tl_metric_get_label(metric), cost, share);
        if (has_self)
            take(text, ", ", g_strdup_printf(_("self %s"), own));
        if (figures->has_calls)
            take(text, ", ",
                 g_strdup_printf(ngettext("%s call", "%s calls", (gulong)figures->calls), calls));
        if (figures->is_inlined && !is_of_classes(graph))
            append(text, ", ", figures->has_calls ? _("partly inlined") : _("inlined"));
    }
    return g_string_free(text, FALSE);
}

static char *dup_place(const char *file, guint32 line) {
    if (file == NULL)
        return g_strdup("");

    g_autofree char *name = g_filename_display_basename(file);
    return line > 0 ? g_strdup_printf("%s:%u", name, line) : g_steal_pointer(&name);
}

static char *dup_traits(const TlGraphNode *node) {
    static const struct {
        TlSymbolFlags flag;
        const char *word;
    } words[] = {
        {TL_SYMBOL_LIBRARY, N_("library")},
        {TL_SYMBOL_TEMPLATE, N_("template")},
        {TL_SYMBOL_ABSTRACT, N_("abstract")},
        {TL_SYMBOL_OPENMP, N_("parallel (OpenMP)")},
        {TL_SYMBOL_THREADS, N_("parallel (threads)")},
        {TL_SYMBOL_MPI, N_("parallel (MPI)")},
    };
    const TlSymbol *symbol = node->vertex->symbol;
    GString *text =
        g_string_new((node->vertex->flags & TL_VERTEX_DISPATCH) ? _("Virtual call")
                                                                : tl_symbol_get_kind_label(symbol));

    for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
        if (symbol->flags & words[i].flag)
            append(text, ", ", _(words[i].word));
    if (node->is_recursive)
        append(text, ", ", _("recursive"));
    take(text, DOT, dup_place(symbol->file, symbol->line));
    return g_string_free(text, FALSE);
}

static const char *get_count_format(const TlGraph *graph, const TlGraphNode *parent, guint count) {
    if (is_of_classes(graph))
        return parent != NULL ? ngettext("%u subclass", "%u subclasses", count)
                              : ngettext("%u class", "%u classes", count);
    if (parent == NULL)
        return ngettext("%u function", "%u functions", count);
    if (graph->source->query.way == TL_WAY_UP)
        return ngettext("%u caller", "%u callers", count);
    return (parent->vertex->flags & TL_VERTEX_DISPATCH)
               ? ngettext("%u possible target", "%u possible targets", count)
               : ngettext("%u callee", "%u callees", count);
}

static char *dup_fold_state(const TlGraph *graph, guint32 index) {
    const TlGraphNode *node = &graph->nodes[index];
    guint count = node->n_hidden;

    for (const TlGraphEdge *edge = graph->edges; edge < graph->edges + graph->n_edges; edge++)
        if (edge->parent == index)
            count += edge->arc.vertex != NULL ? 1 : graph->nodes[edge->child].n_hidden;
    if (node->is_repeat)
        return g_strdup(_("Repeats an earlier call on this path"));
    if (count == 0)
        return g_strdup("");

    g_autofree char *children = g_strdup_printf(get_count_format(graph, node, count), count);
    return g_strdup_printf(node->n_hidden > 0 ? _("Folded: %s") : _("Unfolded: %s"), children);
}

static char *dup_label(const TlGraphNode *node) {
    return g_strconcat(node->scope, node->name, NULL);
}

static char *dup_bases(const TlGraph *graph, guint32 index) {
    g_autoptr(GString) names = g_string_new(NULL);
    guint count = 0;

    for (const TlGraphEdge *edge = graph->edges; edge < graph->edges + graph->n_edges; edge++) {
        if (edge->child != index || count++ >= MOST_NAMED_BASES)
            continue;
        take(names, ", ", dup_label(&graph->nodes[edge->parent]));
        if (edge->arc.flags & TL_ARC_VIRTUAL)
            append(names, " ", _("(virtual)"));
    }
    if (count > MOST_NAMED_BASES)
        append(names, ", ", "…");
    return count > 0 ? g_strdup_printf(_("Derives from %s"), names->str) : g_strdup("");
}

static const char *get_call_kind(const TlGraphEdge *edge) {
    static const struct {
        TlArcFlags flag;
        const char *words;
    } kinds[] = {
        {TL_ARC_INDIRECT, N_("Call through library functions")},
        {TL_ARC_RUN_ONLY, N_("Call seen only at run time")},
        {TL_ARC_POSSIBLE, N_("Possible call")},
        {TL_ARC_TARGET, N_("Possible target of a virtual call")},
        {TL_ARC_VIRTUAL, N_("Virtual call")},
        {TL_ARC_IMPLICIT, N_("Implicit call")},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (edge->arc.flags & kinds[i].flag)
            return _(kinds[i].words);
    return edge->closes_cycle ? _("Recursive call") : _("Call");
}

char *tl_graph_describe_edge(const TlGraph *graph, guint32 index) {
    const TlGraphEdge *edge = &graph->edges[index];
    const gboolean is_reversed = is_of_classes(graph) || graph->source->query.way == TL_WAY_UP;
    g_autofree char *from = dup_label(&graph->nodes[is_reversed ? edge->child : edge->parent]);
    g_autofree char *to = dup_label(&graph->nodes[is_reversed ? edge->parent : edge->child]);
    const char *base = (edge->arc.flags & TL_ARC_VIRTUAL) ? _("Virtual base") : _("Base");
    GString *text = g_string_new(NULL);

    g_string_printf(text, "%s: %s → %s", is_of_classes(graph) ? base : get_call_kind(edge), from,
                    to);
    take(text, DOT, dup_place(edge->arc.file, edge->arc.line));
    take(text, "\n", dup_measurement(graph, &edge->arc.figures, FALSE));
    return g_string_free(text, FALSE);
}

char *tl_graph_describe_node(const TlGraph *graph, guint32 index) {
    const TlGraphNode *node = &graph->nodes[index];

    if (node->vertex == NULL) {
        const TlGraphNode *parent = node->parent != TL_NO_ID ? &graph->nodes[node->parent] : NULL;
        g_autofree char *rest =
            g_strdup_printf(get_count_format(graph, parent, node->n_hidden), node->n_hidden);
        return g_strdup_printf(_("%s\nFolded: %s"), node->name, rest);
    }

    const TlVertex *vertex = node->vertex;
    GString *text = g_string_new(NULL);
    take(text, "\n", tl_symbol_dup_title(vertex->symbol));
    take(text, "\n", dup_traits(node));
    take(text, "\n",
         dup_measurement(graph, &vertex->figures, !(vertex->flags & TL_VERTEX_DISPATCH)));
    if (is_of_classes(graph)) {
        take(text, "\n", dup_bases(graph, index));
    } else {
        take(text, "\n", g_strdup_printf(_("Level %u"), node->level));
    }
    take(text, is_of_classes(graph) ? "\n" : DOT, dup_fold_state(graph, index));
    if (!is_of_classes(graph) && node->edge != TL_NO_ID)
        take(text, "\n\n", tl_graph_describe_edge(graph, node->edge));
    return g_string_free(text, FALSE);
}

char *tl_graph_summarise(const TlGraph *graph) {
    GString *text = g_string_new(NULL);
    guint n_shown = 0;
    guint n_folded = 0;

    for (const TlGraphNode *node = graph->nodes; node < graph->nodes + graph->n_nodes; node++) {
        n_shown += node->vertex != NULL;
        n_folded += node->n_hidden > 0;
    }
    g_string_printf(text,
                    graph->form == TL_FORM_TREE ? ngettext("%u node", "%u nodes", n_shown)
                                                : get_count_format(graph, NULL, n_shown),
                    n_shown);
    if (n_folded > 0)
        take(text, ", ", g_strdup_printf(_("%u folded"), n_folded));
    if (graph->n_held_back > 0)
        append(text, ". ", _("The rest stays folded to keep the graph readable"));
    return g_string_free(text, FALSE);
}
