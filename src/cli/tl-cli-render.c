#include "tl-cli-graph.h"
#include "tl-cli-matrix.h"
#include "tl-commands.h"
#include "tl-csv.h"
#include "tl-diagram-export.h"
#include "tl-fit.h"
#include "tl-flat.h"
#include "tl-matches.h"
#include "tl-picture.h"
#include "tl-search.h"
#include "tl-timeline-export.h"
#include "tl-trace-words.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    DEFAULT_WIDTH = 1200,
    USUAL_TIMELINE_HEIGHT = 900
};

typedef struct {
    char *output;
    char *view;
    char *metric;
    char *size;
    char *by;
    char *function;
    char *search;
    char *from;
    char *to;
    char *containers;
    char *link_type;
    gboolean unfolds;
    TlCliGraphOptions graph;
} Options;

static void clear_options(Options *options) {
    g_free(options->output);
    g_free(options->view);
    g_free(options->metric);
    g_free(options->size);
    g_free(options->by);
    g_free(options->function);
    g_free(options->search);
    g_free(options->from);
    g_free(options->to);
    g_free(options->containers);
    g_free(options->link_type);
    tl_cli_graph_options_clear(&options->graph);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, clear_options)

static gboolean parse_side(const char *text, int *side) {
    gint64 value = 0;
    const gboolean is_valid = g_ascii_string_to_signed(text, 10, TL_PICTURE_SHORTEST_SIDE,
                                                       TL_PICTURE_LONGEST_SIDE, &value, NULL);
    *side = (int)value;
    return is_valid;
}

static gboolean parse_size(const char *text, TlPicture *picture) {
    g_auto(GStrv) sides = g_strsplit(text, "x", 2);
    return sides[0] != NULL && parse_side(sides[0], &picture->width) &&
           (sides[1] == NULL || parse_side(sides[1], &picture->height));
}

static gboolean check_output(const Options *options, GError **error) {
    if (tl_cli_is_graph_view(options->view))
        return tl_diagram_check_path(options->output, error);
    return (g_strcmp0(options->view, "matrix") == 0 && tl_csv_is_path(options->output)) ||
           tl_picture_check_path(options->output, error);
}

static TlCliStatus apply_options(const Options *options, TlPicture *picture) {
    static const char *const views[] = {"timeline",   "overview", "flame", "matrix",
                                        "call-graph", "classes",  NULL};
    g_autoptr(GError) error = NULL;

    if (options->output == NULL)
        return tl_cli_wrong_usage(_("Name the picture to write with -o."));
    if (!check_output(options, &error))
        return tl_cli_wrong_usage("%s", error->message);
    if (options->view != NULL && !g_strv_contains(views, options->view))
        return tl_cli_wrong_usage(_("There is no view “%s”. Choose timeline, overview, flame, "
                                    "matrix, call-graph or classes."),
                                  options->view);
    if (options->size != NULL && !parse_size(options->size, picture))
        return tl_cli_wrong_usage(_("“%s” is no size. Give WxH or W, each from %d to %d pixels."),
                                  options->size, TL_PICTURE_SHORTEST_SIDE, TL_PICTURE_LONGEST_SIDE);
    if (options->by != NULL && !g_str_equal(options->by, "process") &&
        !g_str_equal(options->by, "thread"))
        return tl_cli_wrong_usage(_("--by takes process or thread."));
    return tl_cli_check_times(options->from, options->to) ? TL_CLI_DONE : TL_CLI_WRONG_USAGE;
}

static TlCliStatus check_view(const Options *options, const char *view) {
    const gboolean is_timeline = g_str_equal(view, "timeline");
    const gboolean is_overview = g_str_equal(view, "overview");
    const gboolean is_matrix = g_str_equal(view, "matrix");

    if (!is_matrix && options->link_type != NULL)
        return tl_cli_wrong_usage(_("--link-type needs --view matrix."));
    if (is_matrix && (options->search != NULL || options->function != NULL))
        return tl_cli_wrong_usage(_("A matrix takes neither --search nor --function."));
    if (!is_overview && options->by != NULL)
        return tl_cli_wrong_usage(_("--by needs --view overview."));
    if (is_overview && options->search != NULL)
        return tl_cli_wrong_usage(_("--search needs --view flame or timeline."));
    if (is_timeline && options->metric != NULL)
        return tl_cli_wrong_usage(_("--metric needs --view overview, flame or matrix."));
    if (!is_timeline && (options->containers != NULL || options->unfolds))
        return tl_cli_wrong_usage(_("--containers and --unfold need --view timeline."));
    if (is_timeline && options->search != NULL && options->function != NULL)
        return tl_cli_wrong_usage(_("Give a timeline either --search or --function."));
    return TL_CLI_DONE;
}

/* The costliest function of exactly that name, or else the costliest that a search finds. */
static TlFunctionId find_function(TlCosts *costs, const char *name) {
    g_autoptr(TlFlat) flat = tl_flat_new(costs, TL_GROUP_FUNCTION);
    g_autoptr(TlMatches) matches = tl_matches_new(costs, name);
    TlFunctionId found = TL_NO_ID;

    for (guint32 r = 0; matches != NULL && r < flat->n_rows; r++) {
        const TlFunctionId id = flat->rows[r].function;
        const TlFunction *function = tl_symbols_get_function(costs->symbols, id);
        if (g_str_equal(function->name, name) || g_str_equal(function->brief, name))
            return id;
        if (found == TL_NO_ID && matches->by_function[id])
            found = id;
    }
    if (found == TL_NO_ID)
        fprintf(stderr,
                _("tautline-cli: No function matches “%s”. “tautline-cli report” lists them.\n"),
                name);
    return found;
}

static gboolean highlight(TlTimeline *timeline, const Options *options) {
    TlRun *run = timeline->run;
    g_autoptr(GBytes) values = NULL;

    if (options->search != NULL)
        values = tl_search_match_text(timeline->legend, options->search);
    if (options->function != NULL) {
        const TlMetric *metric = tl_cli_find_metric(run, NULL);
        g_autoptr(TlCosts) costs =
            metric != NULL ? tl_costs_new(run, metric, tl_location_range_all(run)) : NULL;
        const TlFunctionId id = costs != NULL ? find_function(costs, options->function) : TL_NO_ID;
        if (id == TL_NO_ID)
            return FALSE;
        values = tl_search_match_function(run, id);
    }
    tl_timeline_set_highlight(timeline, values);
    return TRUE;
}

static void arrange(TlTimeline *timeline, const Options *options, const TlPicture *picture) {
    tl_timeline_set_size(timeline, picture->width,
                         picture->height != 0 ? picture->height : USUAL_TIMELINE_HEIGHT);
    tl_timeline_rearrange(timeline);
    if (!options->unfolds)
        tl_fit_choose_first_view(timeline);
    if (picture->height != 0)
        return;

    const gint64 needed = timeline->height - timeline->lanes.height + timeline->rows->height;
    const int most = options->unfolds ? TL_PICTURE_LONGEST_SIDE : 2 * USUAL_TIMELINE_HEIGHT;
    timeline->chosen_unit = timeline->unit;
    tl_timeline_set_size(timeline, picture->width, (int)MIN(needed, most));
}

static TlCliStatus render_timeline(TlRun *run, const Options *options, const TlPicture *picture) {
    if (!tl_cli_check_trace(run))
        return TL_CLI_FAILED;

    g_autoptr(TlTimeline) timeline = tl_timeline_new_for_export(run);
    g_autoptr(GError) error = NULL;
    TlTimeRange range = timeline->bounds;

    if (!tl_cli_find_range(run, options->from, options->to, &range) ||
        !highlight(timeline, options))
        return TL_CLI_FAILED;
    if (options->containers != NULL && tl_tree_filter(timeline->tree, options->containers) == 0) {
        fprintf(stderr, _("tautline-cli: No container’s name holds “%s”.\n"), options->containers);
        return TL_CLI_FAILED;
    }
    arrange(timeline, options, picture);
    tl_timeline_show(timeline, (TlTimeRange){MAX(range.from, timeline->bounds.from),
                                             MIN(range.to, timeline->bounds.to)});
    return tl_timeline_export(timeline, options->output, &error) ? TL_CLI_DONE : tl_cli_fail(error);
}

/* On failure it prints why and returns NULL. */
static TlCosts *new_costs(TlRun *run, const Options *options, TlPicture *picture) {
    const TlMetric *metric = tl_cli_find_metric(run, options->metric);
    TlTimeRange range = {-INFINITY, INFINITY};

    if (metric == NULL || !tl_cli_find_range(run, options->from, options->to, &range))
        return NULL;

    g_autoptr(TlProfile) part =
        options->from != NULL || options->to != NULL ? tl_run_new_range_profile(run, range) : NULL;
    if (part != NULL) {
        const TlTimeRange span = tl_words_get_span(tl_run_get_trace(run));
        metric = tl_profile_find_metric(part, metric->id);
        picture->range = (TlTimeRange){MAX(range.from, span.from), MIN(range.to, span.to)};
    }

    return tl_costs_new(run, metric, tl_location_range_all(run));
}

static TlCliStatus render_profile(TlRun *run, const Options *options, TlPicture *picture) {
    g_autoptr(TlCosts) costs = new_costs(run, options, picture);
    g_autoptr(GError) error = NULL;

    if (costs == NULL)
        return TL_CLI_FAILED;
    if (costs->total == 0) {
        fputs(_("tautline-cli: The profile is empty, so there is nothing to draw.\n"), stderr);
        return TL_CLI_FAILED;
    }
    if (options->function != NULL) {
        picture->subject = find_function(costs, options->function);
        if (picture->subject == TL_NO_ID)
            return TL_CLI_FAILED;
        picture->zoom = tl_costs_find_costliest_node(costs, picture->subject);
    }
    picture->view = g_strcmp0(options->view, "flame") == 0 ? TL_PICTURE_FLAME : TL_PICTURE_OVERVIEW;
    picture->search = options->search;
    picture->unit = tl_bar_unit_choose(run);
    if (options->by != NULL)
        picture->unit = g_str_equal(options->by, "thread") ? TL_BARS_THREADS : TL_BARS_PROCESSES;
    if (!tl_picture_write(picture, costs, options->output, &error))
        return tl_cli_fail(error);
    return TL_CLI_DONE;
}

static TlCliStatus render_graph(const char *path, const Options *options, TlPicture *picture) {
    const char *project = tl_cli_is_project(path) ? path : NULL;
    const char *run_path = project != NULL ? options->graph.run : path;

    if (check_view(options, options->view) != TL_CLI_DONE)
        return TL_CLI_WRONG_USAGE;
    if (project == NULL && options->graph.run != NULL)
        return tl_cli_wrong_usage(_("With --run, FILE must be a project."));
    if (run_path == NULL &&
        (options->metric != NULL || options->from != NULL || options->to != NULL))
        return tl_cli_wrong_usage(_("--metric, --from and --to need a run. Name one with --run."));
    if (run_path == NULL)
        return tl_cli_render_graph(project, NULL, &options->graph);

    g_autoptr(TlRun) run = tl_cli_read_run(run_path);
    g_autoptr(TlCosts) costs = run != NULL ? new_costs(run, options, picture) : NULL;
    if (costs == NULL)
        return TL_CLI_FAILED;
    tl_cli_print_problems(run);
    return tl_cli_render_graph(project, costs, &options->graph);
}

static TlCliStatus share_with_graph(Options *options, const TlPicture *picture) {
    TlCliGraphOptions *graph = &options->graph;

    graph->view = options->view;
    graph->output = options->output;
    graph->function = options->function;
    graph->search = options->search;
    graph->width = options->size != NULL ? picture->width : 0;
    graph->height = picture->height;
    return tl_cli_check_graph_options(graph);
}

int tl_cli_render(char **words) {
    g_auto(Options) given = {0};
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &given.output,
         _("The picture to write: .png, .svg or .pdf; for a matrix also .csv, for a graph .dot"),
         "OUT"},
        {"view", 0, 0, G_OPTION_ARG_STRING, &given.view,
         _("timeline (the default for a trace), overview (for others), flame, matrix, call-graph "
           "or classes"),
         "V"},
        {"from", 0, 0, G_OPTION_ARG_STRING, &given.from, _("Start at this time of the trace"), "T"},
        {"to", 0, 0, G_OPTION_ARG_STRING, &given.to, _("End at this time of the trace"), "T"},
        {"metric", 0, 0, G_OPTION_ARG_STRING, &given.metric,
         _("wall, cpu, calls, …; for a matrix links, bytes or time"), "M"},
        {"size", 0, 0, G_OPTION_ARG_STRING, &given.size,
         _("In pixels; a width alone gets the height that it needs"), "WxH"},
        {"by", 0, 0, G_OPTION_ARG_STRING, &given.by, _("A bar for each process or thread"), "UNIT"},
        {"function", 0, 0, G_OPTION_ARG_FILENAME, &given.function,
         _("Show this function alone, highlight it, or start a flame or call graph at it"), "NAME"},
        {"search", 0, 0, G_OPTION_ARG_FILENAME, &given.search,
         _("Colour only the frames or states that match, or filter classes"), "TEXT"},
        {"containers", 0, 0, G_OPTION_ARG_FILENAME, &given.containers,
         _("Show only the containers whose names hold one of these texts"), "A,B"},
        {"link-type", 0, 0, G_OPTION_ARG_FILENAME, &given.link_type,
         _("Count only links of this type in a matrix"), "NAME"},
        {"unfold", 0, 0, G_OPTION_ARG_NONE, &given.unfolds,
         _("Give every container and depth a lane, even if they do not fit")},
        {"run", 0, 0, G_OPTION_ARG_FILENAME, &given.graph.run,
         _("Add this run’s costs to a project’s graph"), "RUN"},
        {"level", 0, 0, G_OPTION_ARG_STRING, &given.graph.level,
         _("Unfold a graph this far, or all of it"), "N|all"},
        {"callers", 0, 0, G_OPTION_ARG_NONE, &given.graph.shows_callers,
         _("Draw the callers of --function")},
        {"compact", 0, 0, G_OPTION_ARG_NONE, &given.graph.is_compact,
         _("Draw each function once, in place of a tree")},
        {"top-down", 0, 0, G_OPTION_ARG_NONE, &given.graph.is_upright,
         _("Draw a compact graph from top to bottom")},
        {"threshold", 0, 0, G_OPTION_ARG_STRING, &given.graph.threshold,
         _("Hide functions that take less of the total"), "PERCENT"},
        {"libraries", 0, 0, G_OPTION_ARG_STRING, &given.graph.libraries,
         _("Library functions to draw: none, notable (the default) or all"), "WHICH"},
        G_OPTION_ENTRY_NULL,
    };
    const TlCliSyntax syntax = {"FILE", _("Draws a view of a trace, a profile or a project."),
                                options, 1, 1};
    g_auto(GStrv) operands = tl_cli_parse(words, &syntax, NULL);
    TlPicture picture = {.width = DEFAULT_WIDTH, .subject = TL_NO_ID, .zoom = TL_ROOT_NODE};

    if (operands == NULL || apply_options(&given, &picture) != TL_CLI_DONE ||
        share_with_graph(&given, &picture) != TL_CLI_DONE)
        return TL_CLI_WRONG_USAGE;
    if (tl_cli_is_graph_view(given.view))
        return render_graph(operands[0], &given, &picture);

    g_autoptr(TlRun) run = tl_cli_read_run(operands[0]);
    if (run == NULL)
        return TL_CLI_FAILED;

    const char *usual_view = tl_run_get_trace(run) != NULL ? "timeline" : "overview";
    const char *view = given.view != NULL ? given.view : usual_view;
    if (check_view(&given, view) != TL_CLI_DONE)
        return TL_CLI_WRONG_USAGE;
    tl_cli_print_problems(run);
    if (g_str_equal(view, "matrix"))
        return tl_cli_render_matrix(
            run, &(TlCliMatrixOptions){given.output, given.metric, given.link_type, given.from,
                                       given.to, picture.width, picture.height});
    return g_str_equal(view, "timeline") ? render_timeline(run, &given, &picture)
                                         : render_profile(run, &given, &picture);
}
