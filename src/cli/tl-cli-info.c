#include "tl-cli.h"
#include "tl-commands.h"
#include "tl-quantity.h"

#include <glib/gi18n.h>

static json_t *new_locations_json(TlRun *run) {
    json_t *list = json_array();

    for (guint32 i = 0; i < tl_run_get_n_locations(run); i++) {
        const TlLocation *l = tl_run_get_location(run, i);
        json_array_append_new(
            list, json_pack("{ss ss si si si so si ss? ss?}", "host", l->host, "program",
                            l->program, "process", l->process, "pid", l->pid, "thread", l->thread,
                            "rank", l->rank >= 0 ? json_integer(l->rank) : json_null(), "tid",
                            l->tid, "name", l->name, "binding", l->binding));
    }
    return list;
}

static const struct {
    const char *key;
    const char *label;
} kinds[TL_N_KINDS] = {
    [TL_KIND_CONTAINER] = {"containers", N_("Containers")},
    [TL_KIND_STATE] = {"states", N_("States")},
    [TL_KIND_EVENT] = {"events", N_("Events")},
    [TL_KIND_VARIABLE] = {"variables", N_("Variables")},
    [TL_KIND_LINK] = {"links", N_("Links")},
};

/* A profile's containers are the root, its processes and their threads. */
static guint64 count_kind(TlRun *run, TlKind kind) {
    if (tl_run_get_trace(run) != NULL)
        return tl_run_get_trace(run)->facts->counts[kind];
    if (kind == TL_KIND_CONTAINER)
        return 1 + tl_run_get_n_processes(run) + tl_run_get_n_locations(run);
    return 0;
}

static void add_profile_json(TlRun *run, json_t *summary) {
    const TlProfile *profile = tl_run_get_profile(run);
    json_t *metrics = json_array();

    for (guint m = 0; profile != NULL && m < profile->n_metrics; m++)
        json_array_append_new(metrics, json_string(profile->metrics[m].id));
    json_object_set_new(summary, "metrics", metrics);
    json_object_set_new(summary, "locations", new_locations_json(run));
}

static void print_json(TlRun *run) {
    g_autoptr(json_t) summary = json_pack("{ss}", "format", tl_run_get_format(run));
    json_t *problems = json_array();
    json_t *metadata = json_object();
    guint n_entries;
    const TlMetadata *entries = tl_run_get_metadata(run, &n_entries);

    for (TlKind kind = 0; kind < TL_N_KINDS; kind++)
        json_object_set_new(summary, kinds[kind].key,
                            json_integer((json_int_t)count_kind(run, kind)));
    for (const char *const *problem = tl_run_get_problems(run); *problem != NULL; problem++)
        json_array_append_new(problems, json_string(*problem));
    for (guint i = 0; i < n_entries; i++)
        json_object_set_new(metadata, entries[i].key, json_string(entries[i].value));
    json_object_update_new(
        summary, json_pack("{sf ss so sb so}", "duration", tl_run_get_duration(run), "unit",
                           tl_run_get_time_unit(run), "problems", problems, "incomplete",
                           tl_run_is_incomplete(run), "metadata", metadata));
    if (tl_run_get_trace(run) == NULL)
        add_profile_json(run, summary);
    tl_cli_print_json(summary);
}

static void print_field(const char *label, const char *value) {
    enum {
        LABEL_WIDTH = 12
    };
    g_auto(GStrv) lines = g_strsplit(value, "\n", -1);

    for (char **line = lines; *line != NULL; line++) {
        const char *heading = line == lines ? label : "";
        const int padding = MAX(LABEL_WIDTH - (int)g_utf8_strlen(heading, -1), 1);
        printf("%s%*s%s\n", heading, padding, "", *line);
    }
}

static void print_locations(TlRun *run) {
    enum {
        MOST_LISTED = 16
    };
    const guint32 count = tl_run_get_n_locations(run);
    g_autoptr(GString) text = g_string_new(NULL);

    g_string_printf(text, "%u", count);
    for (guint32 i = 0; i < MIN(count, MOST_LISTED); i++) {
        g_autofree char *label = tl_run_dup_location_label(run, i);
        const char *binding = tl_run_get_location(run, i)->binding;
        g_string_append_c(text, '\n');
        g_string_append_printf(text, binding != NULL ? _("%s, on CPUs %s") : "%s", label, binding);
    }
    if (count > MOST_LISTED)
        g_string_append(text, _("\n… (--json lists all)"));
    print_field(_("Threads"), text->str);
}

static void print_profile(TlRun *run) {
    const TlProfile *profile = tl_run_get_profile(run);
    g_autoptr(GString) metrics = g_string_new(NULL);

    for (guint m = 0; profile != NULL && m < profile->n_metrics; m++)
        g_string_append_printf(metrics, "%s%s", m > 0 ? ", " : "", profile->metrics[m].id);
    print_field(_("Metrics"), metrics->str);
    print_locations(run);
}

static void print_text(TlRun *run) {
    g_autofree char *duration =
        tl_quantity_format(tl_run_get_duration(run), tl_run_get_time_unit(run));
    guint n_entries;
    const TlMetadata *entries = tl_run_get_metadata(run, &n_entries);

    print_field(_("Format"), tl_run_get_format(run));
    for (guint i = 0; i < n_entries; i++)
        print_field(tl_metadata_get_label(&entries[i]), entries[i].value);
    print_field(_("Duration"), duration);
    if (tl_run_get_trace(run) == NULL)
        print_profile(run);
    for (TlKind kind = 0; tl_run_get_trace(run) != NULL && kind < TL_N_KINDS; kind++) {
        g_autofree char *count = tl_quantity_format((double)count_kind(run, kind), NULL);
        print_field(_(kinds[kind].label), count);
    }
    for (const char *const *problem = tl_run_get_problems(run); *problem != NULL; problem++)
        print_field(_("Problem"), *problem);
}

int tl_cli_info(char **words) {
    gboolean as_json = FALSE;
    const GOptionEntry options[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, _("Print JSON"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    const TlCliSyntax syntax = {"FILE", _("Summarises a run or trace."), options, 1, 1};
    g_auto(GStrv) operands = tl_cli_parse(words, &syntax, NULL);
    if (operands == NULL)
        return TL_CLI_WRONG_USAGE;

    g_autoptr(TlRun) run = tl_cli_read_run(operands[0]);
    if (run == NULL)
        return TL_CLI_FAILED;
    if (as_json)
        print_json(run);
    else
        print_text(run);
    return TL_CLI_DONE;
}
