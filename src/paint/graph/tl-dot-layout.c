/* `dot` gets sizes and no text, so it loads no fonts. A label is a node in the middle of its edge.
 * The plain output lists edges in an order of its own, so each carries its number as its colour. */
#include "tl-diagram-layout.h"

#include "tl-process.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <math.h>

#define POINTS_PER_INCH 72.0

enum {
    HANDLE_ROOM = 11,
    NODE_GAP = 10,
    RANK_GAP = 56,
    UPRIGHT_RANK_GAP = 40,
    MOST_EDGES_AT_LEISURE = 150, /* above this, `dot` is told to settle for less */
    HEAVIEST_EDGE = 20
};

typedef struct {
    TlDiagram *diagram;
    const GPtrArray *clusters;
    guint n_done;
    GArray **halves; /* for each edge, the points before and after its label */
} Reading;

static void append_inches(GString *text, const char *name, double points) {
    char number[G_ASCII_DTOSTR_BUF_SIZE];

    g_string_append_printf(
        text, " %s=%s", name,
        g_ascii_formatd(number, sizeof number, "%.4f", points / POINTS_PER_INCH));
}

static void append_node(GString *text, char kind, guint32 index, double width, double height) {
    g_string_append_printf(text, "%c%u [", kind, index);
    append_inches(text, "width", width);
    append_inches(text, "height", height);
    g_string_append(text, "]\n");
}

/* The box and its handle. */
static cairo_rectangle_t get_room(const TlDiagram *diagram, guint32 index) {
    const TlDiagramNode *node = &diagram->nodes[index];
    cairo_rectangle_t room = node->box;

    if (node->handle_width > 0 && tl_diagram_is_upright(diagram))
        room.height += HANDLE_ROOM;
    else if (node->handle_width > 0)
        room.width += node->handle_width - 2 * TL_DIAGRAM_HANDLE_RADIUS + HANDLE_ROOM;
    return room;
}

/* An edge that closes a cycle is laid out backwards. Costly edges are kept short and straight. */
static void append_edge(GString *text, const TlDiagram *diagram, guint32 index, int span) {
    const TlGraphEdge *edge = &diagram->graph->edges[index];
    const TlCosts *costs = diagram->graph->source->query.costs;
    const cairo_rectangle_t *label = &diagram->edges[index].label;
    const guint32 tail = edge->closes_cycle ? edge->child : edge->parent;
    const guint32 head = edge->closes_cycle ? edge->parent : edge->child;
    const double share = costs != NULL ? edge->arc.figures.inclusive / costs->total : 0;
    const int weight = 1 + (share > 0 ? (int)(HEAVIEST_EDGE * fmin(share, 1)) : 0);

    if (label->width == 0) {
        g_string_append_printf(text, "n%u->n%u [color=\"#%06x\" weight=%d minlen=%d]\n", tail, head,
                               2 * index, weight, span);
        return;
    }
    append_node(text, 'l', index, label->width, label->height);
    /* An upright line passes behind its label, so it may bend there. */
    const gboolean bends = tl_diagram_is_upright(diagram);
    g_string_append_printf(text, "n%u->l%u [color=\"#%06x\" weight=%d%s]\n", tail, index, 2 * index,
                           weight, bends ? " headport=c" : "");
    g_string_append_printf(text, "l%u->n%u [color=\"#%06x\" weight=%d%s]\n", index, head,
                           2 * index + 1, weight, bends ? " tailport=c" : "");
}

static void append_cluster(GString *text, const TlDiagram *diagram, const TlCluster *cluster) {
    const gboolean is_upright = tl_diagram_is_upright(diagram);
    int span = 1;

    for (guint i = 0; i < cluster->edges->len; i++)
        if (diagram->edges[g_array_index(cluster->edges, guint32, i)].label.width > 0)
            span = 2;
    g_string_append_printf(text, "digraph {\ngraph [rankdir=%s", is_upright ? "TB" : "LR");
    append_inches(text, "nodesep", NODE_GAP);
    append_inches(text, "ranksep", (is_upright ? UPRIGHT_RANK_GAP : RANK_GAP) / (span * 0.9));
    if (cluster->edges->len > MOST_EDGES_AT_LEISURE)
        g_string_append(text, " nslimit=1 nslimit1=2 mclimit=0.2 searchsize=10");
    g_string_append_printf(text,
                           "]\nnode [shape=box fixedsize=true label=\"\"]\n"
                           "edge [dir=none %s]\n",
                           is_upright ? "tailport=s" : "tailport=e headport=w");
    for (guint i = 0; i < cluster->nodes->len; i++) {
        const guint32 node = g_array_index(cluster->nodes, guint32, i);
        const cairo_rectangle_t room = get_room(diagram, node);
        append_node(text, 'n', node, room.width, room.height);
    }
    for (guint i = 0; i < cluster->edges->len; i++)
        append_edge(text, diagram, g_array_index(cluster->edges, guint32, i), span);
    g_string_append(text, "}\n");
}

static double parse_length(const char *word) {
    return g_ascii_strtod(word, NULL) * POINTS_PER_INCH;
}

static TlPoint parse_point(const TlCluster *cluster, char **words) {
    return (TlPoint){parse_length(words[0]), cluster->height - parse_length(words[1])};
}

/* node NAME X Y … */
static gboolean read_node(const Reading *reading, const TlCluster *cluster, char **words) {
    const TlDiagram *diagram = reading->diagram;
    const gboolean is_label = words[1][0] == 'l';
    const guint64 index = g_ascii_strtoull(words[1] + 1, NULL, 10);

    if (index >= (is_label ? diagram->graph->n_edges : diagram->graph->n_nodes))
        return FALSE;

    cairo_rectangle_t *box = is_label ? &diagram->edges[index].label : &diagram->nodes[index].box;
    const cairo_rectangle_t room = is_label ? *box : get_room(diagram, index);
    const TlPoint centre = parse_point(cluster, words + 2);
    box->x = round(centre.x - room.width / 2);
    box->y = round(centre.y - room.height / 2);
    return TRUE;
}

/* edge TAIL HEAD N X1 Y1 … STYLE COLOUR */
static gboolean read_edge(const Reading *reading, const TlCluster *cluster, char **words,
                          guint n_words) {
    const guint64 n_points = g_ascii_strtoull(words[3], NULL, 10);
    const char *colour = strchr(words[n_words - 1], '#');
    const guint64 half = colour != NULL ? g_ascii_strtoull(colour + 1, NULL, 16) : G_MAXUINT64;

    if (n_points % 3 != 1 || n_points > (n_words - 4) / 2 ||
        half >= 2 * (guint64)reading->diagram->graph->n_edges || reading->halves[half] != NULL)
        return FALSE;
    reading->halves[half] = g_array_new(FALSE, FALSE, sizeof(TlPoint));
    for (guint p = 0; p < n_points; p++) {
        const TlPoint point = parse_point(cluster, words + 4 + 2 * p);
        g_array_append_val(reading->halves[half], point);
    }
    return TRUE;
}

static gboolean read_line(Reading *reading, const char *line) {
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    const guint n_words = g_strv_length(words);

    if (n_words == 0 || reading->n_done == reading->clusters->len)
        return n_words == 0;

    TlCluster *cluster = reading->clusters->pdata[reading->n_done];
    if (g_str_equal(words[0], "stop")) {
        reading->n_done++;
        return TRUE;
    }
    if (n_words < 4 || words[1][0] == '\0')
        return FALSE;
    if (g_str_equal(words[0], "graph")) {
        cluster->width = parse_length(words[2]);
        cluster->height = parse_length(words[3]);
        return TRUE;
    }
    return g_str_equal(words[0], "node") ? read_node(reading, cluster, words)
                                         : read_edge(reading, cluster, words, n_words);
}

static void join_halves(const Reading *reading, guint32 index) {
    TlDiagram *diagram = reading->diagram;
    TlDiagramEdge *edge = &diagram->edges[index];
    const GArray *first = reading->halves[2 * index];
    const GArray *second = reading->halves[2 * index + 1];

    if (first == NULL)
        return;
    edge->first_point = diagram->points->len;
    g_array_append_vals(diagram->points, first->data, first->len);
    if (second != NULL) {
        tl_diagram_add_line(diagram, g_array_index(second, TlPoint, 0));
        g_array_append_vals(diagram->points, second->data + sizeof(TlPoint), second->len - 1);
    }
    edge->n_points = diagram->points->len - edge->first_point;

    TlPoint *points = tl_diagram_get_points(diagram, index);
    for (guint p = 0; diagram->graph->edges[index].closes_cycle && p < edge->n_points / 2; p++) {
        const TlPoint other = points[edge->n_points - 1 - p];
        points[edge->n_points - 1 - p] = points[p];
        points[p] = other;
    }
}

static gboolean read_output(TlDiagram *diagram, const GPtrArray *clusters, const char *output) {
    const guint32 n_halves = 2 * diagram->graph->n_edges;
    g_autofree GArray **halves = g_new0(GArray *, n_halves);
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    Reading reading = {diagram, clusters, 0, halves};
    gboolean is_sound = TRUE;

    for (char **line = lines; *line != NULL && is_sound; line++)
        is_sound = read_line(&reading, *line);
    for (guint32 e = 0; e < diagram->graph->n_edges; e++)
        join_halves(&reading, e);
    for (guint32 h = 0; h < n_halves; h++)
        g_clear_pointer(&halves[h], g_array_unref);
    return is_sound && reading.n_done == clusters->len;
}

static char *run_dot(const GString *input, GCancellable *cancellable, GError **error) {
    g_autofree char *path = NULL;
    const int descriptor = g_file_open_tmp("tautline-XXXXXX.dot", &path, error);

    if (descriptor < 0)
        return NULL;
    g_close(descriptor, NULL);

    g_autoptr(TlCommand) command =
        tl_command_new((const char *const[]){"dot", "-Tplain", path, NULL}, NULL);
    g_autofree char *program = tl_command_find_program(command, NULL);
    char *output = NULL;

    if (program == NULL)
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                            _("This graph is laid out by “dot”, which was not found. Install "
                              "Graphviz."));
    else if (g_file_set_contents_full(path, input->str, (gssize)input->len,
                                      G_FILE_SET_CONTENTS_NONE, 0600, error))
        output = tl_process_capture(command, cancellable, error);
    g_unlink(path);
    return output;
}

gboolean tl_dot_layout_place(TlDiagram *diagram, const GPtrArray *clusters,
                             GCancellable *cancellable, GError **error) {
    g_autoptr(GString) input = g_string_new(NULL);

    for (guint i = 0; i < clusters->len; i++)
        append_cluster(input, diagram, clusters->pdata[i]);

    g_autofree char *output = run_dot(input, cancellable, error);
    if (output == NULL)
        return FALSE;
    if (read_output(diagram, clusters, output))
        return TRUE;
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                        _("“dot” did not answer with a layout. Check that it is Graphviz’s."));
    return FALSE;
}
