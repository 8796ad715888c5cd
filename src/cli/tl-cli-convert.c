#include "tl-cli.h"
#include "tl-commands.h"
#include "tl-paje-export.h"

#include <glib/gi18n.h>
#include <math.h>

/* A name that no container has is taken as a pattern. */
static gboolean find_containers(const TlTrace *trace, const char *name, GArray *ids) {
    g_autoptr(GPatternSpec) pattern = g_pattern_spec_new(name);
    const guint n_before = ids->len;

    for (int pass = 0; pass < 2 && ids->len == n_before; pass++) {
        for (guint32 id = 0; id < trace->facts->n_containers; id++) {
            const char *own = tl_trace_get_text(trace, trace->containers[id].name);
            g_autofree char *valid = pass > 0 ? g_utf8_make_valid(own, -1) : NULL;
            if (valid != NULL ? g_pattern_spec_match_string(pattern, valid)
                              : g_str_equal(own, name))
                g_array_append_val(ids, id);
        }
    }
    if (ids->len == n_before)
        fprintf(stderr,
                _("tautline-cli: No container matches “%s”. “tautline-cli dump” lists them.\n"),
                name);
    return ids->len > n_before;
}

static TlCliStatus convert(const TlTrace *trace, TlTraceCut *cut, char **names, const char *path) {
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(GError) error = NULL;
    guint64 n_cut_links;

    for (; names != NULL && *names != NULL; names++)
        if (!find_containers(trace, *names, ids))
            return TL_CLI_FAILED;
    cut->containers = (const guint32 *)ids->data;
    cut->n_containers = ids->len;
    if (!tl_paje_export(trace, cut, path, &(TlMeter){0}, &n_cut_links, &error))
        return tl_cli_fail(error);
    if (n_cut_links > 0)
        fprintf(stderr,
                ngettext("tautline-cli: Left out %lu link that crosses the cut.\n",
                         "tautline-cli: Left out %lu links that cross the cut.\n", n_cut_links),
                (gulong)n_cut_links);
    return TL_CLI_DONE;
}

int tl_cli_convert(char **words) {
    g_autofree char *from = NULL;
    g_autofree char *to = NULL;
    g_auto(GStrv) names = NULL;
    const GOptionEntry options[] = {
        {"from", 0, 0, G_OPTION_ARG_STRING, &from, _("Leave out what is earlier"), "T"},
        {"to", 0, 0, G_OPTION_ARG_STRING, &to, _("Leave out what is later"), "T"},
        {"container", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &names,
         _("Keep only this container and those in it; may have * and ?, and be repeated"), "NAME"},
        G_OPTION_ENTRY_NULL,
    };
    const TlCliSyntax syntax = {"IN OUT", _("Writes a trace as Paje: OUT ends in .paje or .trace."),
                                options, 2, 2};
    g_auto(GStrv) operands = tl_cli_parse(words, &syntax, NULL);
    g_autoptr(GError) error = NULL;
    TlTraceCut cut = {{-INFINITY, INFINITY}};

    if (operands == NULL || !tl_cli_check_times(from, to))
        return TL_CLI_WRONG_USAGE;
    if (!tl_paje_export_check_path(operands[1], &error))
        return tl_cli_wrong_usage("%s", error->message);

    g_autoptr(TlRun) run = tl_cli_read_run(operands[0]);
    if (run == NULL || !tl_cli_check_trace(run) || !tl_cli_find_range(run, from, to, &cut.range))
        return TL_CLI_FAILED;
    tl_cli_print_problems(run);
    return convert(tl_run_get_trace(run), &cut, names, operands[1]);
}
