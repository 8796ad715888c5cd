#include "tl-cli-graph.h"

#include "tl-diagram-export.h"
#include "tl-dot-writer.h"
#include "tl-graph-plan.h"
#include "tl-graph-words.h"
#include "tl-project-index.h"

#include <glib/gi18n.h>

enum {
    USUAL_PAGE_WIDTH = 1200,
    MOST_NAMESAKES_LISTED = 10
};

void tl_cli_graph_options_clear(TlCliGraphOptions *self) {
    g_free(self->run);
    g_free(self->level);
    g_free(self->threshold);
    g_free(self->libraries);
}

gboolean tl_cli_is_graph_view(const char *view) {
    return g_strcmp0(view, "call-graph") == 0 || g_strcmp0(view, "classes") == 0;
}

gboolean tl_cli_is_project(const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);

    return g_file_test(path, G_FILE_TEST_IS_DIR) ? !g_str_has_suffix(absolute, ".tlrun")
                                                 : g_str_has_suffix(path, ".tautline");
}

static gboolean parse_level(const char *text, int *level) {
    gint64 value = text == NULL ? TL_LEVEL_USUAL : TL_LEVEL_ALL;
    const gboolean is_valid = text == NULL || g_str_equal(text, "all") ||
                              g_ascii_string_to_signed(text, 10, 0, TL_LEVEL_ALL, &value, NULL);
    *level = (int)value;
    return is_valid;
}

static gboolean parse_threshold(const char *text, double *share) {
    char *end = NULL;

    *share = text != NULL ? g_ascii_strtod(text, &end) / 100 : 0;
    return text == NULL ||
           (end != text && (*end == '\0' || g_str_equal(end, "%")) && *share >= 0 && *share <= 1);
}

static gboolean parse_libraries(const char *text, TlLibraries *libraries) {
    *libraries = text != NULL ? tl_libraries_find(text) : TL_LIBRARIES_NOTABLE;
    return *libraries != TL_N_LIBRARIES;
}

TlCliStatus tl_cli_check_graph_options(const TlCliGraphOptions *options) {
    const gboolean is_of_calls = g_strcmp0(options->view, "call-graph") == 0;
    TlGraphQuery query;
    int level;

    if (!tl_cli_is_graph_view(options->view) && (options->run != NULL || options->level != NULL))
        return tl_cli_wrong_usage(_("--run and --level need --view call-graph or classes."));
    if (!is_of_calls && (options->threshold != NULL || options->libraries != NULL ||
                         options->shows_callers || options->is_compact || options->is_upright))
        return tl_cli_wrong_usage(_("--callers, --compact, --top-down, --threshold and --libraries "
                                    "need --view call-graph."));
    if (is_of_calls && options->search != NULL)
        return tl_cli_wrong_usage(_("A call graph takes --function, and no --search."));
    if (g_strcmp0(options->view, "classes") == 0 && options->function != NULL)
        return tl_cli_wrong_usage(_("A graph of classes takes --search, and no --function."));
    if (options->shows_callers && options->function == NULL)
        return tl_cli_wrong_usage(_("--callers needs --function."));
    if (options->is_upright && !options->is_compact)
        return tl_cli_wrong_usage(_("--top-down needs --compact."));
    if (!parse_level(options->level, &level))
        return tl_cli_wrong_usage(_("--level takes a number from 0 to %d, or all."), TL_LEVEL_ALL);
    if (!parse_threshold(options->threshold, &query.threshold))
        return tl_cli_wrong_usage(_("--threshold takes a percentage from 0 to 100."));
    if (!parse_libraries(options->libraries, &query.libraries))
        return tl_cli_wrong_usage(_("--libraries takes none, notable or all."));
    return TL_CLI_DONE;
}

static char *dup_place(const TlSymbol *symbol) {
    g_autofree char *file = g_filename_display_name(symbol->file != NULL ? symbol->file : "");
    return g_strdup_printf("%s:%u", file, symbol->line);
}

/* With any of its qualifiers, and with its signature if wished; or as FILE:LINE. */
static gboolean is_named(const TlSymbol *symbol, const char *name) {
    g_autofree char *title = tl_symbol_dup_title(symbol);
    g_autofree char *place = dup_place(symbol);
    const char *forms[] = {symbol->qualified, title, place};

    for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
        const char *rest =
            g_str_has_suffix(forms[i], name) ? strchr(forms[i], 0) - strlen(name) : NULL;
        if (rest != NULL && (rest == forms[i] || rest[-1] == (forms[i] == place ? '/' : ':')))
            return TRUE;
    }
    return FALSE;
}

/* The user's own functions, if some of them have the name. */
static GPtrArray *list_namesakes(TlCode *code, const char *name) {
    const GPtrArray *symbols = tl_code_get_symbols(code);
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    g_autoptr(GPtrArray) foreign = g_ptr_array_new();

    for (guint i = 0; i < symbols->len; i++) {
        const TlSymbol *symbol = symbols->pdata[i];
        if (tl_symbol_is_callable(symbol) && is_named(symbol, name))
            g_ptr_array_add((symbol->flags & TL_SYMBOL_LIBRARY) ? foreign : own, (gpointer)symbol);
    }
    return g_ptr_array_ref(own->len > 0 ? own : foreign);
}

static TlSymbolId find_root(TlCode *code, const char *name) {
    g_autoptr(GPtrArray) namesakes = list_namesakes(code, name);

    if (namesakes->len == 1)
        return ((const TlSymbol *)namesakes->pdata[0])->id;
    if (namesakes->len == 0) {
        fprintf(stderr, _("tautline-cli: No function is named “%s”.\n"), name);
        return 0;
    }
    fprintf(stderr,
            _("tautline-cli: Several functions are named “%s”. Give more of the name, or "
              "FILE:LINE:\n"),
            name);
    for (guint i = 0; i < MIN(namesakes->len, MOST_NAMESAKES_LISTED); i++) {
        g_autofree char *title = tl_symbol_dup_title(namesakes->pdata[i]);
        g_autofree char *place = dup_place(namesakes->pdata[i]);
        fprintf(stderr, "  %s  %s\n", title, place);
    }
    return 0;
}

static TlIndex *open_index(const char *path, GError **error) {
    g_autoptr(TlProject) project = tl_project_open(path, error);
    TlIndexProgress progress = {0};

    return project != NULL && tl_project_update_index(project, NULL, &progress, error)
               ? tl_project_open_index(project)
               : NULL;
}

static TlCliStatus write_graph(TlGraph *graph, const TlCliGraphOptions *options) {
    g_autoptr(GError) error = NULL;

    if (graph->n_held_back > 0) {
        g_autofree char *summary = tl_graph_summarise(graph);
        fprintf(stderr, "tautline-cli: %s.\n", summary);
    }
    if (tl_dot_is_path(options->output))
        return tl_dot_write(graph, options->is_upright, options->output, &error)
                   ? TL_CLI_DONE
                   : tl_cli_fail(error);

    const TlDiagramOptions layout = {options->is_upright,
                                     options->width != 0 ? options->width : USUAL_PAGE_WIDTH};
    g_autoptr(TlTypesetter) typesetter = tl_typesetter_new(NULL);
    g_autoptr(TlDiagram) diagram = tl_diagram_new(graph, typesetter, layout, NULL, &error);
    return diagram != NULL && tl_diagram_export(diagram, options->width, options->height,
                                                options->output, &error)
               ? TL_CLI_DONE
               : tl_cli_fail(error);
}

static const char *explain_emptiness(const TlGraphQuery *query) {
    if (query->kind == TL_GRAPH_CALLS)
        return _("There are no calls to draw. They come from C and C++ source, and from a run.");
    return query->filter != NULL ? _("No class matches the search.")
                                 : _("There are no classes to draw. They come from a project’s "
                                     "C++ source.");
}

TlCliStatus tl_cli_render_graph(const char *project, TlCosts *costs,
                                const TlCliGraphOptions *options) {
    if (options->threshold != NULL && costs == NULL)
        return tl_cli_wrong_usage(_("--threshold needs a run. Name one with --run."));

    g_autoptr(GError) error = NULL;
    g_autoptr(TlIndex) index = project != NULL ? open_index(project, &error) : NULL;
    if (error != NULL)
        return tl_cli_fail(error);

    const gboolean is_of_calls = g_str_equal(options->view, "call-graph");
    g_auto(TlGraphPlan) plan = {
        .query = {.kind = is_of_calls ? TL_GRAPH_CALLS : TL_GRAPH_CLASSES,
                  .code = tl_code_new(index, costs != NULL ? costs->run : NULL),
                  .costs = costs != NULL ? tl_costs_ref(costs) : NULL,
                  .way = options->shows_callers ? TL_WAY_UP : TL_WAY_DOWN,
                  .filter =
                      options->search != NULL ? g_utf8_make_valid(options->search, -1) : NULL},
        .folds = tl_folds_new(TL_LEVEL_USUAL),
        .form = is_of_calls && !options->is_compact ? TL_FORM_TREE : TL_FORM_COMPACT,
    };
    parse_level(options->level, &plan.folds->level);
    parse_threshold(options->threshold, &plan.query.threshold);
    parse_libraries(options->libraries, &plan.query.libraries);
    if (options->function != NULL) {
        plan.query.root = find_root(plan.query.code, options->function);
        if (plan.query.root == 0)
            return TL_CLI_FAILED;
    }

    g_autoptr(TlGraph) graph = tl_graph_plan_build(&plan, 0);
    if (graph->n_nodes > 0)
        return write_graph(graph, options);
    fprintf(stderr, "tautline-cli: %s\n", explain_emptiness(&plan.query));
    return TL_CLI_FAILED;
}
