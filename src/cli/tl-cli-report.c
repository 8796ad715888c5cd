#include "tl-cli.h"
#include "tl-columns.h"
#include "tl-commands.h"
#include "tl-csv.h"
#include "tl-quantity.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    DEFAULT_TEXT_ROWS = 20,
    WIDEST_ALIGNED_NAME = 56
};

typedef enum {
    FIELD_SELF,
    FIELD_SELF_SHARE,
    FIELD_INCLUSIVE,
    FIELD_INCLUSIVE_SHARE,
    FIELD_CALLS,
    FIELD_NAME,
    FIELD_SOURCE,
    N_FIELDS,
} Field;

static TlRowKind kind_of(const TlFlat *flat) {
    return (TlRowKind){flat->costs, flat->grouping};
}

static const TlFunction *find_function_with_source(const TlFlat *flat, const TlFlatRow *row) {
    const TlFunction *function = tl_symbols_get_function(flat->costs->symbols, row->function);
    return flat->grouping == TL_GROUP_FUNCTION && function->file != NULL ? function : NULL;
}

static void print_json(const TlFlat *flat, guint32 n_rows) {
    const TlCosts *costs = flat->costs;
    json_t *functions = json_array();

    for (const TlFlatRow *row = flat->rows; row < flat->rows + n_rows; row++) {
        const TlFunction *source = find_function_with_source(flat, row);
        json_array_append_new(
            functions,
            json_pack("{so so so so sf sf sb}", "name",
                      tl_cli_json_text(tl_row_get_whole_name(row, kind_of(flat))), "file",
                      tl_cli_json_text(source != NULL ? source->file : NULL), "line",
                      source != NULL ? json_integer(source->line) : json_null(), "calls",
                      row->has_calls ? json_integer((json_int_t)row->calls) : json_null(), "self",
                      row->self, "inclusive", row->inclusive, "estimate", row->is_estimate));
    }
    g_autoptr(json_t) report = json_pack(
        "{so so sf so}", "metric", tl_cli_json_text(costs->metric->id), "unit",
        tl_cli_json_text(costs->metric->unit), "total", costs->total, "functions", functions);
    tl_cli_print_json(report);
}

static void print_csv(const TlFlat *flat, guint32 n_rows) {
    g_autoptr(GString) csv = g_string_new(NULL);

    tl_columns_add_csv_header(csv);
    tl_csv_end_record(csv);
    for (guint32 r = 0; r < n_rows; r++) {
        tl_columns_add_csv_row(csv, &flat->rows[r], kind_of(flat));
        tl_csv_end_record(csv);
    }
    fputs(csv->str, stdout);
}

/* A name comes from a file, and must not steer the terminal. */
static char *dup_printable(const char *bytes) {
    char *text = g_utf8_make_valid(bytes, -1);

    for (char *p = text; *p != '\0'; p++)
        if (g_ascii_iscntrl(*p))
            *p = '?';
    return text;
}

static char *dup_source(const TlFlat *flat, const TlFlatRow *row) {
    const TlFunction *function = tl_symbols_get_function(flat->costs->symbols, row->function);
    const char *path = function->file != NULL ? function->file : function->module;
    if (flat->grouping != TL_GROUP_FUNCTION || path == NULL)
        return g_strdup("");

    g_autofree char *base = g_path_get_basename(path);
    g_autofree char *name = dup_printable(base);
    return function->file != NULL ? g_strdup_printf("%s:%u", name, function->line) : g_strdup(name);
}

static void add_fields(GPtrArray *fields, const TlFlat *flat, const TlFlatRow *row) {
    const TlCosts *costs = flat->costs;
    const gboolean is_inlined = flat->grouping == TL_GROUP_FUNCTION && row->is_inlined;

    g_ptr_array_add(fields, tl_column_format(TL_COLUMN_SELF, row, costs, FALSE));
    g_ptr_array_add(fields, tl_quantity_format_share(row->self, costs->total));
    g_ptr_array_add(fields, tl_column_format(TL_COLUMN_INCLUSIVE, row, costs, FALSE));
    g_ptr_array_add(fields, tl_quantity_format_share(row->inclusive, costs->total));
    g_ptr_array_add(fields, is_inlined && !row->has_calls
                                ? g_strdup(_("inlined"))
                                : tl_column_format(TL_COLUMN_CALLS, row, costs, FALSE));
    g_ptr_array_add(fields, dup_printable(tl_row_get_brief_name(row, kind_of(flat))));
    g_ptr_array_add(fields, dup_source(flat, row));
}

/* The first row holds the titles. A column with nothing under its title is left out. */
static void print_aligned(const GPtrArray *fields) {
    int widths[N_FIELDS] = {0};
    gboolean is_used[N_FIELDS] = {0};
    g_autoptr(GString) line = g_string_new(NULL);

    for (guint i = 0; i < fields->len; i++) {
        const int length = (int)g_utf8_strlen(fields->pdata[i], -1);
        widths[i % N_FIELDS] = MAX(widths[i % N_FIELDS], MIN(length, WIDEST_ALIGNED_NAME));
        is_used[i % N_FIELDS] |= i >= N_FIELDS && length > 0;
    }
    for (guint i = 0; i < fields->len; i++) {
        const Field field = i % N_FIELDS;
        const char *text = fields->pdata[i];
        const int padding = MAX(widths[field] - (int)g_utf8_strlen(text, -1), 0);

        if (is_used[field])
            g_string_append_printf(line, "  %*s%s%*s", field < FIELD_NAME ? padding : 0, "", text,
                                   field < FIELD_NAME ? 0 : padding, "");
        if (field == N_FIELDS - 1) {
            puts(g_strchomp(line->str));
            g_string_truncate(line, 0);
        }
    }
}

static void print_text(const TlFlat *flat, guint32 n_rows) {
    const TlCosts *costs = flat->costs;
    const guint32 n_threads = costs->locations.count;
    const char *const titles[N_FIELDS] = {
        _("Self"),  "%",        _("Inclusive"),
        "%",        _("Calls"), tl_column_get_title(TL_COLUMN_NAME, flat->grouping),
        _("Source")};
    g_autoptr(GPtrArray) fields = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *total = tl_quantity_format(costs->total, costs->metric->unit);
    gboolean has_estimates = FALSE;

    if (flat->n_rows == 0) {
        puts(_("The profile is empty: nothing was measured. A program that ends within a few "
               "milliseconds gives no samples; give it more work."));
        return;
    }
    for (Field field = 0; field < N_FIELDS; field++)
        g_ptr_array_add(fields, g_strdup(titles[field]));
    for (guint32 r = 0; r < n_rows; r++) {
        add_fields(fields, flat, &flat->rows[r]);
        has_estimates |= flat->rows[r].is_estimate;
    }

    printf(ngettext("%s: %s on %'u thread\n\n", "%s: %s, summed over %'u threads\n\n", n_threads),
           tl_metric_get_label(costs->metric), total, n_threads);
    print_aligned(fields);
    if (has_estimates || n_rows < flat->n_rows)
        putchar('\n');
    if (has_estimates)
        printf(_("%s marks an estimate from samples.\n"), TL_ESTIMATE_SIGN);
    if (n_rows < flat->n_rows)
        printf(_("Showing %'u of %'u rows; --limit 0 shows all.\n"), n_rows, flat->n_rows);
}

int tl_cli_report(char **words) {
    g_autofree char *metric_id = NULL;
    g_autofree char *grouping_id = NULL;
    g_autofree char *from = NULL;
    g_autofree char *to = NULL;
    gboolean as_json = FALSE;
    gboolean as_csv = FALSE;
    int limit = G_MININT;
    const GOptionEntry options[] = {
        {"metric", 0, 0, G_OPTION_ARG_STRING, &metric_id, _("wall, cpu, calls, …"), "M"},
        {"group-by", 0, 0, G_OPTION_ARG_STRING, &grouping_id,
         _("function, class, namespace, file or module"), "G"},
        {"limit", 0, 0, G_OPTION_ARG_INT, &limit,
         _("Print N rows, or all for 0 (default: 20 as text, otherwise all)"), "N"},
        {"from", 0, 0, G_OPTION_ARG_STRING, &from, _("Of a trace: count from this time"), "T"},
        {"to", 0, 0, G_OPTION_ARG_STRING, &to, _("Of a trace: count up to this time"), "T"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, _("Print JSON"), NULL},
        {"csv", 0, 0, G_OPTION_ARG_NONE, &as_csv, _("Print CSV"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    const TlCliSyntax syntax = {"FILE", _("Prints a profile, by falling self cost."), options, 1,
                                1};
    g_auto(GStrv) operands = tl_cli_parse(words, &syntax, NULL);
    TlGrouping grouping = TL_GROUP_FUNCTION;

    if (operands == NULL || !tl_cli_check_times(from, to))
        return TL_CLI_WRONG_USAGE;
    if (as_json && as_csv)
        return tl_cli_wrong_usage(_("Give either --json or --csv."));
    if (grouping_id != NULL && !tl_grouping_from_id(grouping_id, &grouping))
        return tl_cli_wrong_usage(
            _("Cannot group by “%s”. Choose function, class, namespace, file or module."),
            grouping_id);
    if (limit == G_MININT)
        limit = as_json || as_csv ? 0 : DEFAULT_TEXT_ROWS;
    if (limit < 0)
        return tl_cli_wrong_usage(_("The limit cannot be negative."));

    g_autoptr(TlRun) run = tl_cli_read_run(operands[0]);
    if (run == NULL)
        return TL_CLI_FAILED;
    tl_cli_print_problems(run);
    const TlMetric *metric = tl_cli_find_metric(run, metric_id);
    TlTimeRange range = {-INFINITY, INFINITY};
    if (metric == NULL || !tl_cli_find_range(run, from, to, &range))
        return TL_CLI_FAILED;

    g_autoptr(TlProfile) part =
        from != NULL || to != NULL ? tl_run_new_range_profile(run, range) : NULL;
    if (part != NULL)
        metric = tl_profile_find_metric(part, metric->id);

    g_autoptr(TlCosts) costs = tl_costs_new(run, metric, tl_location_range_all(run));
    g_autoptr(TlFlat) flat = tl_flat_new(costs, grouping);
    const guint32 n_rows = limit > 0 ? MIN((guint32)limit, flat->n_rows) : flat->n_rows;
    if (as_json)
        print_json(flat, n_rows);
    else if (as_csv)
        print_csv(flat, n_rows);
    else
        print_text(flat, n_rows);
    return TL_CLI_DONE;
}
