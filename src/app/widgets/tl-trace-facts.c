#include "tl-trace-facts.h"

#include "tl-links.h"
#include "tl-quantity.h"
#include "tl-trace-words.h"

#include <glib/gi18n.h>

static void add_time(GtkBox *facts, const char *name, const TlTrace *trace, double time) {
    g_autofree char *number = tl_words_dup_time(trace, time);
    g_autofree char *text =
        g_strconcat(number, " ", tl_trace_get_text(trace, trace->facts->unit), NULL);

    tl_facts_add_pair(facts, name, text, NULL);
}

void tl_trace_facts_add_range(GtkBox *facts, const TlTrace *trace, TlTimeRange range) {
    const char *unit = tl_trace_get_text(trace, trace->facts->unit);
    g_autofree char *length = tl_words_dup_length(range);
    g_autofree char *exact = g_strconcat(length, " ", unit, NULL);
    g_autofree char *rounded = tl_quantity_format(g_ascii_strtod(length, NULL), unit);
    const gboolean reads_well =
        range.from == range.to || g_str_has_suffix(rounded, strrchr(exact, ' '));
    g_autofree char *both = g_strdup_printf("%s\n%s", exact, rounded);

    add_time(facts, _("Start"), trace, range.from);
    add_time(facts, _("End"), trace, range.to);
    tl_facts_add_pair(facts, _("Duration"), reads_well ? exact : both, NULL);
}

const char *tl_trace_facts_get_name(const TlTrace *trace, TlItem item) {
    const TlItemFacts about = tl_item_get_facts(trace, item);

    if (item.kind == TL_KIND_CONTAINER)
        return tl_words_get_container(trace, about.container);
    return tl_trace_get_text(trace, about.value != TL_NO_ID ? trace->values[about.value].name
                                                            : trace->types[about.type].name);
}

static void add_title(GtkBox *facts, const TlLegend *legend, TlItem item,
                      const TlItemFacts *about) {
    static const char *const kinds[] = {
        [TL_KIND_CONTAINER] = N_("Container"), [TL_KIND_STATE] = N_("State"),
        [TL_KIND_EVENT] = N_("Event"),         [TL_KIND_VARIABLE] = N_("Variable"),
        [TL_KIND_LINK] = N_("Link"),
    };
    const TlTrace *trace = legend->trace;
    const TlTraceType *type = &trace->types[about->type];
    const char *name = tl_trace_facts_get_name(trace, item);
    const TlColour colour = tl_pixel_to_colour(
        about->value != TL_NO_ID ? tl_legend_get_value_colour(legend, about->value)
                                 : tl_legend_get_type_colour(legend, about->type));

    tl_facts_add_title(facts, name, item.kind != TL_KIND_CONTAINER ? &colour : NULL);
    tl_facts_add_pair(facts, _("Kind"), _(kinds[item.kind]), NULL);
    if (item.kind != TL_KIND_VARIABLE)
        tl_facts_add_pair(facts, _("Type"), tl_trace_get_text(trace, type->name), NULL);
}

static void add_container(GtkBox *facts, const char *name, const TlTrace *trace, guint32 id) {
    g_autofree char *ancestors = tl_words_dup_ancestors(trace, id);
    g_autofree char *path = g_strconcat(ancestors, *ancestors != '\0' ? " / " : "",
                                        tl_words_get_container(trace, id), NULL);

    tl_facts_add_pair(facts, name, path, NULL);
}

static void add_link(GtkBox *facts, const TlTrace *trace, const TlLink *link) {
    add_container(facts, _("From"), trace, link->from);
    add_container(facts, _("To"), trace, link->to);
    tl_facts_add_pair(facts, _("Key"), tl_trace_find_note(trace, link->notes, TL_ROLE_KEY), NULL);
}

static void add_step(GtkBox *facts, const TlTrace *trace, TlItem item) {
    const TlLane *lane = tl_trace_get_lane(trace, &trace->tracks[item.track], 0);
    g_autofree char *value =
        g_strdup_printf("%'.15g", tl_trace_get_steps(trace, lane)[item.index].value);

    tl_facts_add_pair(facts, _("Value"), value, NULL);
}

static void add_contents(GtkBox *facts, const TlTrace *trace, const TlContainer *container) {
    const TlTrack *tracks = trace->tracks + container->first_track;
    guint64 counts[TL_N_KINDS] = {[TL_KIND_CONTAINER] = container->n_within - 1};

    for (guint32 t = 0; t < container->n_tracks_within; t++)
        counts[tl_trace_get_kind(trace, &tracks[t])] += tracks[t].count;
    tl_trace_facts_add_counts(facts, counts);
}

void tl_trace_facts_add_item(GtkBox *facts, const TlLegend *legend, TlItem item) {
    const TlTrace *trace = legend->trace;
    const TlItemFacts about = tl_item_get_facts(trace, item);
    const gboolean is_container = item.kind == TL_KIND_CONTAINER;
    const guint32 place = is_container ? trace->containers[item.index].parent : about.container;

    add_title(facts, legend, item, &about);
    if (place != TL_NO_ID && place != TL_TRACE_ROOT)
        add_container(facts, _("In"), trace, place);
    if (item.kind == TL_KIND_LINK)
        add_link(facts, trace, tl_links_get(trace, item.index));
    if (item.kind == TL_KIND_VARIABLE)
        add_step(facts, trace, item);

    if (item.kind == TL_KIND_EVENT)
        add_time(facts, _("Time"), trace, about.range.from);
    else
        tl_trace_facts_add_range(facts, trace, about.range);
    if (about.range.to < about.range.from)
        tl_facts_add_note(facts, _("It ends before it starts: the two clocks may differ."));
    if (item.kind == TL_KIND_STATE)
        tl_facts_add_count(facts, _("Depth"), item.depth);
    if (is_container)
        add_contents(facts, trace, &trace->containers[item.index]);
}

static void add_notes(GtkBox *facts, const char *heading, const TlTrace *trace, TlNotes notes) {
    for (TlNote note = {0}; tl_trace_next_note(trace, notes, &note);) {
        if (note.field->role == TL_ROLE_KEY)
            continue;
        if (heading != NULL)
            tl_facts_add_heading(facts, g_steal_pointer(&heading));
        tl_facts_add_pair(facts, tl_trace_get_text(trace, note.field->name),
                          *note.text != '\0' ? note.text : "“”", NULL);
    }
}

void tl_trace_facts_add_fields(GtkBox *facts, const TlTrace *trace, TlItem item) {
    const TlNotePair notes = tl_item_get_facts(trace, item).notes;

    add_notes(facts, _("Fields"), trace, notes.opening);
    add_notes(facts, _("Fields at Its End"), trace, notes.closing);
}

void tl_trace_facts_add_counts(GtkBox *facts, const guint64 counts[TL_N_KINDS]) {
    static const char *const names[] = {
        [TL_KIND_CONTAINER] = N_("Containers"), [TL_KIND_STATE] = N_("States"),
        [TL_KIND_EVENT] = N_("Events"),         [TL_KIND_VARIABLE] = N_("Steps"),
        [TL_KIND_LINK] = N_("Links"),
    };

    for (TlKind kind = 0; kind < TL_N_KINDS; kind++)
        if (counts[kind] > 0)
            tl_facts_add_count(facts, _(names[kind]), (double)counts[kind]);
}
