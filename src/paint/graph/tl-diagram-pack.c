/* Call graphs lie below each other. Class families fill the page's width, and then the classes
 * without relatives follow in columns. */
#include "tl-diagram-layout.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    FAMILY_GAP = 20,
    COLUMN_GAP = 32,
    LONER_GAP = 8,
    HEADING_HEIGHT = 24
};

static void move_cluster(TlDiagram *diagram, const TlCluster *cluster, double x, double y) {
    x = round(x);
    y = round(y);
    for (guint i = 0; i < cluster->nodes->len; i++) {
        cairo_rectangle_t *box = &diagram->nodes[g_array_index(cluster->nodes, guint32, i)].box;
        box->x += x;
        box->y += y;
    }
    for (guint i = 0; i < cluster->edges->len; i++) {
        const guint32 index = g_array_index(cluster->edges, guint32, i);
        TlDiagramEdge *edge = &diagram->edges[index];

        edge->label.x += x;
        edge->label.y += y;
        for (guint p = 0; p < edge->n_points; p++) {
            tl_diagram_get_points(diagram, index)[p].x += x;
            tl_diagram_get_points(diagram, index)[p].y += y;
        }
    }
    diagram->width = fmax(diagram->width, x + cluster->width);
    diagram->height = fmax(diagram->height, y + cluster->height);
}

/* Small clusters pile up beside a tall one, for as long as the page is wide enough. */
static void pack_families(TlDiagram *diagram, const GPtrArray *families, double page_width) {
    TlPoint next = {0, 0};
    double shelf_top = 0;
    double column_right = 0;

    for (guint i = 0; i < families->len; i++) {
        const TlCluster *family = families->pdata[i];

        if (i > 0 &&
            (next.y + family->height > diagram->height || next.x + family->width > page_width))
            next = (TlPoint){column_right + COLUMN_GAP, shelf_top};
        if (i > 0 && next.x + family->width > page_width) {
            shelf_top = diagram->height + FAMILY_GAP;
            next = (TlPoint){0, shelf_top};
            column_right = 0;
        }
        move_cluster(diagram, family, next.x, next.y);
        column_right = fmax(column_right, next.x + family->width);
        next.y += family->height + FAMILY_GAP;
    }
}

static double get_widest(const GPtrArray *loners, guint first, guint count) {
    double widest = 0;

    for (guint i = first; i < MIN(first + count, loners->len); i++)
        widest = fmax(widest, ((const TlCluster *)loners->pdata[i])->width);
    return widest;
}

static double measure_columns(const GPtrArray *loners, guint n_rows) {
    double width = -LONER_GAP;

    for (guint first = 0; first < loners->len; first += n_rows)
        width += get_widest(loners, first, n_rows) + LONER_GAP;
    return width;
}

static void pack_loners(TlDiagram *diagram, const GPtrArray *loners, double page_width) {
    double top = 0;
    double left = 0;
    guint n_rows = 1;

    if (diagram->height > 0 && loners->len > 0) {
        g_autofree char *heading =
            g_markup_printf_escaped("<small><b>%s</b></small>", _("Without Bases or Subclasses"));
        diagram->heading = g_string_chunk_insert(diagram->strings, heading);
        diagram->heading_middle = diagram->height + FAMILY_GAP + HEADING_HEIGHT / 2.0;
        diagram->width = fmax(diagram->width, tl_typesetter_measure(diagram->typesetter, heading));
        top = diagram->height + FAMILY_GAP + HEADING_HEIGHT;
    }
    while (n_rows < loners->len && measure_columns(loners, n_rows) > page_width)
        n_rows++;
    for (guint first = 0; first < loners->len; first += n_rows) {
        const double width = get_widest(loners, first, n_rows);
        double y = top;

        for (guint i = first; i < MIN(first + n_rows, loners->len); i++) {
            const TlCluster *loner = loners->pdata[i];
            diagram->nodes[g_array_index(loner->nodes, guint32, 0)].box.width = width;
            move_cluster(diagram, loner, left, y);
            y += loner->height + LONER_GAP;
        }
        left += width + LONER_GAP;
    }
}

void tl_diagram_pack(TlDiagram *diagram, const GPtrArray *clusters) {
    const gboolean is_of_classes = diagram->graph->source->query.kind == TL_GRAPH_CLASSES;
    g_autoptr(GPtrArray) families = g_ptr_array_new();
    g_autoptr(GPtrArray) loners = g_ptr_array_new();

    for (guint i = 0; i < clusters->len; i++) {
        TlCluster *cluster = clusters->pdata[i];
        const gboolean is_alone =
            cluster->nodes->len == 1 &&
            diagram->nodes[g_array_index(cluster->nodes, guint32, 0)].handle_width == 0;
        g_ptr_array_add(is_of_classes && is_alone ? loners : families, cluster);
    }
    pack_families(diagram, families, is_of_classes ? diagram->page_width : 0);
    pack_loners(diagram, loners, diagram->page_width);
}
