#include "tl-cli-matrix.h"

#include "tl-matrix-chart.h"

#include <glib/gi18n.h>
#include <math.h>

static guint32 find_type(const TlTrace *trace, const char *wanted) {
    g_autoptr(GString) names = g_string_new(NULL);

    for (guint32 type = 0; type < trace->facts->n_types; type++) {
        const char *name = tl_trace_get_text(trace, trace->types[type].name);
        if (!tl_traffic_has_type(trace, type))
            continue;
        if (g_str_equal(name, wanted))
            return type;
        g_string_append_printf(names, names->len > 0 ? ", %s" : "%s", name);
    }
    fprintf(stderr, _("tautline-cli: No link is of the type “%s”. The trace has: %s.\n"), wanted,
            names->len > 0 ? names->str : _("no links"));
    return TL_NO_ID;
}

static gboolean find_filter(TlRun *run, const TlCliMatrixOptions *options, TlLinkFilter *filter) {
    const TlTrace *trace = tl_run_get_trace(run);
    const TlTimeRange extent = trace->facts->extent;
    /* A range does not hold its end, and a link may lie at the trace's. */
    TlTimeRange range = {extent.from, nextafter(extent.to, INFINITY)};

    if (!tl_cli_find_range(run, options->from, options->to, &range))
        return FALSE;
    *filter = (TlLinkFilter){
        options->from != NULL || options->to != NULL ? range : (TlTimeRange){0},
        options->link_type != NULL ? find_type(trace, options->link_type) : TL_NO_ID};
    return options->link_type == NULL || filter->type != TL_NO_ID;
}

TlCliStatus tl_cli_render_matrix(TlRun *run, const TlCliMatrixOptions *options) {
    const TlMeasure measure =
        options->metric != NULL ? tl_measure_find(options->metric) : TL_MEASURE_COUNT;
    g_autoptr(GError) error = NULL;
    TlMatrixQuery query = {0};

    if (measure == TL_N_MEASURES)
        return tl_cli_wrong_usage(_("A matrix’s --metric is links, bytes or time."));
    if (!tl_cli_check_trace(run) || !find_filter(run, options, &query.filter))
        return TL_CLI_FAILED;
    if (!tl_matrix_chart_write(run, query, measure, options->width, options->height,
                               options->output, &error))
        return tl_cli_fail(error);
    return TL_CLI_DONE;
}
