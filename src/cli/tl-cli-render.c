#include "tl-cli.h"
#include "tl-commands.h"
#include "tl-flat.h"
#include "tl-matches.h"
#include "tl-picture.h"

#include <glib/gi18n.h>

enum {
    DEFAULT_WIDTH = 1200
};

typedef struct {
    char *output;
    char *view;
    char *metric;
    char *size;
    char *by;
    char *function;
    char *search;
} Options;

static void clear_options(Options *options) {
    g_free(options->output);
    g_free(options->view);
    g_free(options->metric);
    g_free(options->size);
    g_free(options->by);
    g_free(options->function);
    g_free(options->search);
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

static TlCliStatus apply_options(const Options *options, TlPicture *picture) {
    const gboolean is_flame = g_strcmp0(options->view, "flame") == 0;
    g_autoptr(GError) error = NULL;

    if (options->output == NULL)
        return tl_cli_wrong_usage(_("Name the picture to write with -o."));
    if (!tl_picture_check_path(options->output, &error))
        return tl_cli_wrong_usage("%s", error->message);
    if (options->view != NULL && !is_flame && !g_str_equal(options->view, "overview"))
        return tl_cli_wrong_usage(_("There is no view “%s”. Choose overview or flame."),
                                  options->view);
    if (options->size != NULL && !parse_size(options->size, picture))
        return tl_cli_wrong_usage(_("“%s” is no size. Give WxH or W, each from %d to %d pixels."),
                                  options->size, TL_PICTURE_SHORTEST_SIDE, TL_PICTURE_LONGEST_SIDE);
    if (options->by != NULL && !g_str_equal(options->by, "process") &&
        !g_str_equal(options->by, "thread"))
        return tl_cli_wrong_usage(_("--by takes process or thread."));
    if (is_flame && options->by != NULL)
        return tl_cli_wrong_usage(_("--by needs --view overview."));
    if (!is_flame && options->search != NULL)
        return tl_cli_wrong_usage(_("--search needs --view flame."));

    picture->view = is_flame ? TL_PICTURE_FLAME : TL_PICTURE_OVERVIEW;
    picture->search = options->search;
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
    return found;
}

static TlCliStatus render(TlRun *run, const Options *options, TlPicture *picture) {
    const TlMetric *metric = tl_cli_find_metric(run, options->metric);
    if (metric == NULL)
        return TL_CLI_FAILED;

    g_autoptr(TlCosts) costs = tl_costs_new(run, metric, tl_location_range_all(run));
    g_autoptr(GError) error = NULL;
    if (costs->total == 0) {
        fputs(_("tautline-cli: The profile is empty, so there is nothing to draw.\n"), stderr);
        return TL_CLI_FAILED;
    }
    if (options->function != NULL) {
        picture->subject = find_function(costs, options->function);
        if (picture->subject == TL_NO_ID) {
            fprintf(
                stderr,
                _("tautline-cli: No function matches “%s”. “tautline-cli report” lists them.\n"),
                options->function);
            return TL_CLI_FAILED;
        }
        picture->zoom = tl_costs_find_costliest_node(costs, picture->subject);
    }
    picture->unit = tl_bar_unit_choose(run);
    if (options->by != NULL)
        picture->unit = g_str_equal(options->by, "thread") ? TL_BARS_THREADS : TL_BARS_PROCESSES;
    if (!tl_picture_write(picture, costs, options->output, &error))
        return tl_cli_fail(error);
    return TL_CLI_DONE;
}

int tl_cli_render(char **words) {
    g_auto(Options) given = {0};
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &given.output,
         _("The picture to write: .png, .svg or .pdf"), "OUT"},
        {"view", 0, 0, G_OPTION_ARG_STRING, &given.view, _("overview (the default) or flame"), "V"},
        {"metric", 0, 0, G_OPTION_ARG_STRING, &given.metric, _("wall, cpu, calls, …"), "M"},
        {"size", 0, 0, G_OPTION_ARG_STRING, &given.size,
         _("In pixels; a width alone gets the height that it needs"), "WxH"},
        {"by", 0, 0, G_OPTION_ARG_STRING, &given.by, _("A bar for each process or thread"), "UNIT"},
        {"function", 0, 0, G_OPTION_ARG_FILENAME, &given.function,
         _("Show this function alone, or zoom the flame graph into it"), "NAME"},
        {"search", 0, 0, G_OPTION_ARG_FILENAME, &given.search,
         _("Colour only the frames that match"), "TEXT"},
        G_OPTION_ENTRY_NULL,
    };
    const TlCliSyntax syntax = {"FILE", _("Draws a view of a profile."), options, 1, 1};
    g_auto(GStrv) operands = tl_cli_parse(words, &syntax, NULL);
    TlPicture picture = {.width = DEFAULT_WIDTH, .subject = TL_NO_ID, .zoom = TL_ROOT_NODE};

    if (operands == NULL || apply_options(&given, &picture) != TL_CLI_DONE)
        return TL_CLI_WRONG_USAGE;

    g_autoptr(TlRun) run = tl_cli_read_run(operands[0]);
    if (run == NULL)
        return TL_CLI_FAILED;
    tl_cli_print_problems(run);
    return render(run, &given, &picture);
}
