#include "tl-diagram-key.h"

#include "tl-signs.h"

#include <glib/gi18n.h>

enum {
    ROW_HEIGHT = 20,
    SAMPLE_GAP = 5,
    ENTRY_GAP = 14
};

typedef enum {
    SAMPLE_FOLDED,
    SAMPLE_PARALLEL,
    SAMPLE_RECURSION,
    SAMPLE_ABSTRACT,
    SAMPLE_BOX,
    SAMPLE_LINE,
    N_SAMPLES
} Sample;

typedef struct {
    Sample sample;
    guint kind; /* of a box or line */
    const char *words;
} Entry;

static const Entry entries[] = {
    {SAMPLE_FOLDED, 0, N_("Folded")},
    {SAMPLE_PARALLEL, 0, N_("Parallel")},
    {SAMPLE_RECURSION, 0, N_("Recursive")},
    {SAMPLE_ABSTRACT, 0, N_("Abstract")},
    {SAMPLE_BOX, TL_BOX_LIBRARY, N_("Library")},
    {SAMPLE_BOX, TL_BOX_DISPATCH, N_("Choice of target")},
    {SAMPLE_LINE, TL_LINE_VIRTUAL, N_("Virtual call")},
    {SAMPLE_LINE, TL_LINE_POSSIBLE, N_("Possible")},
    {SAMPLE_LINE, TL_LINE_RUN_ONLY, N_("Seen only at run time")},
    {SAMPLE_LINE, TL_LINE_INDIRECT, N_("Through a library")},
    {SAMPLE_LINE, TL_LINE_RECURSIVE, N_("Recursive call")},
    {SAMPLE_LINE, TL_LINE_UNMEASURED, N_("Not measured")},
    {SAMPLE_LINE, TL_LINE_BASE, N_("Base")},
    {SAMPLE_LINE, TL_LINE_VIRTUAL_BASE, N_("Virtual base")},
};

static const double sample_widths[N_SAMPLES] = {22, 8, 12, 8, 22, 24};

/* For each sample, a bit for each kind that occurs. */
typedef struct {
    guint kinds[N_SAMPLES];
} Usage;

static Usage survey(const TlDiagram *diagram) {
    const TlGraph *graph = diagram->graph;
    Usage usage = {0};

    for (guint32 n = 0; n < graph->n_nodes; n++) {
        const TlGraphNode *node = &graph->nodes[n];
        const TlSymbolFlags flags = node->vertex != NULL ? node->vertex->symbol->flags : 0;

        usage.kinds[SAMPLE_FOLDED] |= diagram->nodes[n].count != NULL;
        usage.kinds[SAMPLE_PARALLEL] |= (flags & TL_SYMBOL_PARALLEL) != 0;
        usage.kinds[SAMPLE_RECURSION] |= node->is_recursive;
        usage.kinds[SAMPLE_ABSTRACT] |=
            (flags & TL_SYMBOL_ABSTRACT) && graph->source->query.kind == TL_GRAPH_CLASSES;
        usage.kinds[SAMPLE_BOX] |= 1U << tl_signs_classify_node(node);
    }
    for (guint32 e = 0; e < graph->n_edges; e++)
        if (diagram->edges[e].n_points > 0)
            usage.kinds[SAMPLE_LINE] |= 1U << tl_signs_classify_edge(graph, e);
    return usage;
}

static gboolean is_used(const Usage *usage, const Entry *entry) {
    return (usage->kinds[entry->sample] >> entry->kind & 1) != 0;
}

static void paint_sample(const Entry *entry, TlTypesetter *typesetter,
                         const TlChartColours *colours, cairo_t *cr, TlPoint at) {
    const double width = sample_widths[entry->sample];
    const TlPoint centre = {at.x + width / 2, at.y};
    const TlPoint end = {at.x + width, at.y};
    const cairo_rectangle_t box = {at.x, at.y - 7, width, 14};

    if (entry->sample == SAMPLE_FOLDED) {
        tl_signs_draw_handle(cr, colours, typesetter, box, "<small>+n</small>");
    } else if (entry->sample == SAMPLE_PARALLEL) {
        tl_signs_draw_parallel(cr, colours, centre);
    } else if (entry->sample == SAMPLE_RECURSION) {
        tl_signs_draw_recursion(cr, colours, centre);
    } else if (entry->sample == SAMPLE_ABSTRACT) {
        tl_typesetter_show(typesetter, cr, "<i>A</i>", at.x, at.y, colours->text);
    } else if (entry->sample == SAMPLE_BOX) {
        tl_signs_draw_box(cr, box, entry->kind, colours->background,
                          tl_signs_get_grey(colours, 0.55F), 1);
    } else {
        const TlPen pen = tl_signs_get_pen(colours, entry->kind, 0);
        tl_signs_draw_line(cr, &pen, colours->background, (const TlPoint[]){at, at, end, end}, 4,
                           TL_HEAD_AT_END);
    }
}

double tl_diagram_key_paint(const TlDiagram *diagram, const TlChartColours *colours, cairo_t *cr,
                            double width) {
    const Usage usage = survey(diagram);
    TlPoint at = {0, ROW_HEIGHT / 2.0};

    for (const Entry *entry = entries; entry < entries + G_N_ELEMENTS(entries); entry++) {
        if (!is_used(&usage, entry))
            continue;

        g_autofree char *words = tl_typesetter_dup_small(_(entry->words));
        const double indent = sample_widths[entry->sample] + SAMPLE_GAP;
        const double needed = indent + tl_typesetter_measure(diagram->typesetter, words);
        if (at.x > 0 && at.x + needed > width)
            at = (TlPoint){0, at.y + ROW_HEIGHT};
        if (cr != NULL) {
            paint_sample(entry, diagram->typesetter, colours, cr, at);
            tl_typesetter_show(diagram->typesetter, cr, words, at.x + indent, at.y,
                               tl_signs_get_grey(colours, 0.75F));
        }
        at.x += needed + ENTRY_GAP;
    }
    return at.x > 0 ? at.y + ROW_HEIGHT / 2.0 : 0;
}

char *tl_diagram_key_describe(const TlDiagram *diagram) {
    const Usage usage = survey(diagram);
    GString *text = g_string_new(NULL);

    for (const Entry *entry = entries; entry < entries + G_N_ELEMENTS(entries); entry++)
        if (is_used(&usage, entry))
            g_string_append_printf(text, "%s%s", text->len > 0 ? ", " : "", _(entry->words));
    return g_string_free(text, FALSE);
}
