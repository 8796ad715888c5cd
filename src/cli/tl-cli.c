#include "tl-cli.h"

#include "tl-decimal.h"
#include "tl-formats.h"

#include <glib/gi18n.h>
#include <math.h>

/* Every command shares the option that sets this. */
static TlReading reading;

TlCliStatus tl_cli_fail(const GError *error) {
    fprintf(stderr, "tautline-cli: %s\n", error->message);
    return TL_CLI_FAILED;
}

TlCliStatus tl_cli_wrong_usage(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    fprintf(stderr, "tautline-cli: %s\n", message);
    fprintf(stderr, _("Try “%s --help”.\n"), g_get_prgname());
    return TL_CLI_WRONG_USAGE;
}

GStrv tl_cli_parse(char **words, const TlCliSyntax *syntax, GStrv *after_dashes) {

    const GOptionEntry shared[] = {
        {"no-cache", 0, 0, G_OPTION_ARG_NONE, &reading.is_afresh,
         _("Read files afresh, and keep nothing"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new(syntax->operands);
    g_option_context_set_summary(context, syntax->summary);
    g_option_context_set_strict_posix(context, syntax->takes_command);
    g_option_context_add_main_entries(context, syntax->options, NULL);
    g_option_context_add_main_entries(context, shared, NULL);

    /* GOption keeps or drops "--" by what follows it, so it never sees that part. */
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    char **rest = words;
    g_strv_builder_add(builder, g_get_prgname());
    while (*rest != NULL && !g_str_equal(*rest, "--"))
        g_strv_builder_add(builder, *rest++);

    g_auto(GStrv) parsed = g_strv_builder_end(builder);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse_strv(context, &parsed, &error)) {
        tl_cli_wrong_usage("%s", error->message);
        return NULL;
    }

    g_strv_builder_addv(builder, (const char **)parsed + 1);
    const gboolean dashes_are_the_command_s = syntax->takes_command && parsed[1] != NULL;
    if (*rest != NULL && after_dashes != NULL)
        *after_dashes = g_strdupv(rest + 1);
    else if (*rest != NULL)
        g_strv_builder_addv(builder, (const char **)rest + (dashes_are_the_command_s ? 0 : 1));

    g_auto(GStrv) operands = g_strv_builder_end(builder);
    const guint count = g_strv_length(operands);
    if (count < syntax->least_operands)
        tl_cli_wrong_usage(_("Expected %s."), syntax->operands);
    else if (count > syntax->most_operands)
        tl_cli_wrong_usage(_("Unexpected argument “%s”."), operands[syntax->most_operands]);
    else
        return g_steal_pointer(&operands);
    return NULL;
}

TlRun *tl_cli_read_run(const char *path) {
    g_autoptr(GError) error = NULL;
    TlRun *run = tl_formats_read(path, &reading, &error);

    if (run == NULL)
        tl_cli_fail(error);
    return run;
}

const TlMetric *tl_cli_find_metric(TlRun *run, const char *id) {
    const TlProfile *profile = tl_run_get_profile(run);
    if (profile == NULL) {
        fputs(_("tautline-cli: The trace has no states, so it has no profile.\n"), stderr);
        return NULL;
    }

    if (id == NULL)
        return profile->metrics;

    const TlMetric *metric = tl_profile_find_metric(profile, id);
    if (metric != NULL)
        return metric;

    g_autoptr(GString) known = g_string_new(NULL);
    for (guint m = 0; m < profile->n_metrics; m++)
        g_string_append_printf(known, "%s%s", m > 0 ? ", " : "", profile->metrics[m].id);
    fprintf(stderr, _("tautline-cli: The run has no metric “%s”. It has: %s.\n"), id, known->str);
    return NULL;
}

gboolean tl_cli_check_trace(TlRun *run) {
    if (tl_run_get_trace(run) == NULL)
        fputs(_("tautline-cli: The file holds a profile, and no trace.\n"), stderr);
    return tl_run_get_trace(run) != NULL;
}

static double parse_time(const char *text, double origin, double otherwise) {
    return text != NULL ? tl_decimal_parse(text, strlen(text), origin) : otherwise;
}

gboolean tl_cli_check_times(const char *from, const char *to) {
    const double origin = trunc(parse_time(from, 0, 0));

    if (isnan(origin) || isnan(parse_time(to, 0, 0)))
        tl_cli_wrong_usage(_("“%s” is no time. Give a number, in the trace’s own unit."),
                           isnan(origin) ? from : to);
    else if (parse_time(from, origin, -INFINITY) >= parse_time(to, origin, INFINITY))
        tl_cli_wrong_usage(_("--from must be earlier than --to."));
    else
        return TRUE;
    return FALSE;
}

gboolean tl_cli_find_range(TlRun *run, const char *from, const char *to, TlTimeRange *range) {
    if (from == NULL && to == NULL)
        return TRUE;
    if (!tl_cli_check_trace(run))
        return FALSE;

    const TlTraceFacts *facts = tl_run_get_trace(run)->facts;
    *range = (TlTimeRange){parse_time(from, facts->origin, range->from),
                           parse_time(to, facts->origin, range->to)};
    if (range->from < range->to && range->from <= facts->extent.to &&
        range->to >= facts->extent.from)
        return TRUE;
    fprintf(stderr,
            _("tautline-cli: That time is outside the trace, which goes from %.15g to %.15g.\n"),
            facts->origin + facts->extent.from, facts->origin + facts->extent.to);
    return FALSE;
}

void tl_cli_print_problems(TlRun *run) {
    for (const char *const *problem = tl_run_get_problems(run); *problem != NULL; problem++)
        fprintf(stderr, "tautline-cli: %s\n", *problem);
}

void tl_cli_print_ending(TlRun *run, TlExit exit) {
    g_autofree char *how = tl_exit_describe(exit);

    tl_cli_print_problems(run);
    if (exit.code != 0)
        fprintf(stderr, _("tautline-cli: The program ended with %s.\n"), how);
    fprintf(stderr, _("tautline-cli: Saved the run as %s\n"), tl_run_get_path(run));
}

json_t *tl_cli_json_text(const char *bytes) {
    g_autofree char *text = bytes != NULL ? g_utf8_make_valid(bytes, -1) : NULL;
    return text != NULL ? json_string_nocheck(text) : json_null();
}

void tl_cli_print_json(const json_t *value) {
    enum {
        DIGITS = 15
    };
    json_dumpf(value, stdout, JSON_INDENT(1) | JSON_REAL_PRECISION(DIGITS));
    putchar('\n');
}
