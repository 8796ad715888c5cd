#include "tl-details.h"

#include "tl-links.h"
#include "tl-names.h"
#include "tl-quantity.h"
#include "tl-ruler.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    MOST_NOTES = 6,
    LONGEST_LINE = 120
};

static void add_line(GString *text, const char *format, ...) G_GNUC_PRINTF(2, 3);

static void add_line(GString *text, const char *format, ...) {
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *bytes = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *line = g_utf8_make_valid(bytes, -1);
    const gboolean is_long = g_utf8_strlen(line, -1) > LONGEST_LINE;
    if (is_long)
        *g_utf8_offset_to_pointer(line, LONGEST_LINE) = '\0';
    g_string_append_printf(text, "%s%s%s", text->len > 0 ? "\n" : "", line, is_long ? "…" : "");
}

static const char *name_value(const TlTrace *trace, guint32 value) {
    return tl_trace_get_text(trace, trace->values[value].name);
}

static const char *name_container(const TlTrace *trace, guint32 container) {
    return tl_trace_get_text(trace, trace->containers[container].name);
}

char *tl_details_dup_name(const TlTrace *trace, TlItem item) {
    const TlItemFacts facts = tl_item_get_facts(trace, item);
    const char *type = tl_trace_get_text(trace, trace->types[facts.type].name);

    if (item.kind == TL_KIND_CONTAINER)
        return g_utf8_make_valid(name_container(trace, facts.container), -1);
    return g_utf8_make_valid(facts.value != TL_NO_ID ? name_value(trace, facts.value) : type, -1);
}

char *tl_details_describe_range(const TlTimeline *timeline, TlTimeRange range) {
    const double length = range.to - range.from;
    const double column = (timeline->range.to - timeline->range.from) / timeline->lanes.width;
    const double precision = length != 0 ? MIN(fabs(length) / 100, column) : column;
    g_autofree char *from = tl_time_format(timeline->trace, range.from, precision);
    g_autofree char *to = tl_time_format(timeline->trace, range.to, precision);
    g_autofree char *duration = tl_duration_format(timeline->trace, length);

    if (length == 0)
        return g_strdup_printf(_("At %s"), from);
    return g_strdup_printf(_("%s, from %s to %s"), duration, from, to);
}

static void add_notes(GString *text, const TlTrace *trace, TlNotePair pair) {
    const TlNotes both[] = {pair.opening, pair.closing};
    int count = 0;

    for (gsize i = 0; i < G_N_ELEMENTS(both); i++)
        for (TlNote note = {0}; count < MOST_NOTES && tl_trace_next_note(trace, both[i], &note);
             count++)
            if (note.field->role != TL_ROLE_KEY)
                add_line(text, _("%s: %s"), tl_trace_get_text(trace, note.field->name), note.text);
}

static void add_item(GString *text, const TlTimeline *timeline, TlItem item) {
    const TlTrace *trace = timeline->trace;
    const TlItemFacts facts = tl_item_get_facts(trace, item);
    const char *type = tl_trace_get_text(trace, trace->types[facts.type].name);
    g_autofree char *name = tl_details_dup_name(trace, item);
    g_autofree char *times = tl_details_describe_range(timeline, facts.range);

    if (item.kind == TL_KIND_VARIABLE) {
        const TlLane *lane = tl_trace_get_lane(trace, &trace->tracks[item.track], 0);
        add_line(text, "%s = %'.12g", name, tl_trace_get_steps(trace, lane)[item.index].value);
        add_line(text, "%s", name_container(trace, facts.container));
    } else if (item.kind == TL_KIND_LINK) {
        const TlLink *link = tl_links_get(trace, item.index);
        add_line(text, "%s", name);
        add_line(text, "%s → %s · %s", name_container(trace, link->from),
                 name_container(trace, link->to), type);
    } else if (item.kind == TL_KIND_CONTAINER) {
        add_line(text, "%s", name);
        add_line(text, "%s", type);
    } else {
        add_line(text, "%s", name);
        add_line(text, "%s · %s", name_container(trace, facts.container), type);
    }
    add_line(text, "%s", times);
    add_notes(text, trace, facts.notes);
}

char *tl_details_describe_item(const TlTimeline *timeline, TlItem item) {
    GString *text = g_string_new(NULL);

    add_item(text, timeline, item);
    return g_string_free(text, FALSE);
}

static void add_share(GString *text, const TlTrace *trace, guint32 value, double share) {
    add_line(text, "%.0f%%  %s", 100 * share, name_value(trace, value));
}

static void add_crowd(GString *text, const TlTimeline *timeline, const TlPick *pick, double x) {
    const TlMix mix = tl_timeline_sample(timeline, pick->row, pick->lane, x).mix;
    const double cover = mix.cover > 0 ? (double)mix.cover / TL_MIX_WHOLE : 1;

    if (mix.values[1] == TL_NO_ID)
        return;
    add_line(text, "\n%s", _("In this pixel column:"));
    for (int rank = 0; rank < TL_MIX_SIZE && mix.values[rank] != TL_NO_ID; rank++)
        add_share(text, timeline->trace, mix.values[rank], cover * mix.shares[rank] / TL_MIX_WHOLE);
}

static void add_shares(GString *text, const TlDigest *digest, TlDigestCell cell) {
    double rest = cell.total;

    for (int n = 0; n < TL_DIGEST_SIZE; n++) {
        int most = 0;
        for (int i = 1; i < TL_DIGEST_SIZE; i++)
            most = cell.weights[i] > cell.weights[most] ? i : most;
        if (cell.weights[most] == 0)
            break;
        add_share(text, digest->trace, cell.values[most],
                  (double)cell.weights[most] / digest->n_added);
        rest -= cell.weights[most];
        cell.weights[most] = 0;
    }
    if (rest >= 0.01 * digest->n_added)
        add_line(text, _("%.0f%%  other values"), 100 * rest / digest->n_added);
    if (cell.rare_length > 0) {
        g_autofree char *length = tl_duration_format(digest->trace, cell.rare_length);
        add_line(text, _("Unusually long: %s, %s"), name_value(digest->trace, cell.rare_value),
                 length);
    }
}

static void add_digest(GString *text, const TlTimeline *timeline, const TlDigest *digest,
                       double x) {
    const TlTrace *trace = timeline->trace;
    const guint count = digest->tracks->len;

    if (digest->n_added == 0)
        return;

    const guint32 column =
        (guint32)((x - timeline->lanes.x) * digest->axis.n_columns / timeline->lanes.width);
    add_line(text, ngettext("Summary of %'u track", "Summary of %'u tracks", count), count);
    if (digest->kind == TL_KIND_VARIABLE)
        add_line(text, _("Mean %s: %'.6g"),
                 tl_trace_get_text(trace, trace->types[digest->type].name),
                 digest->sums[column].greatest / digest->n_added);
    else
        add_shares(text, digest, digest->cells[column]);
}

char *tl_details_describe_point(const TlTimeline *timeline, TlPoint point) {
    const TlPick pick = tl_timeline_pick(timeline, point);

    if (!pick.item.is_set)
        return NULL;

    GString *text = g_string_new(NULL);
    const TlDigest *digest =
        pick.area == TL_AREA_LANES && pick.item.kind == TL_KIND_CONTAINER
            ? g_hash_table_lookup(timeline->digests, GUINT_TO_POINTER(pick.row->container))
            : NULL;
    g_autofree char *chain = tl_names_dup_chain(timeline->trace, pick.row);

    if (digest != NULL) {
        add_line(text, "%s", chain);
        add_digest(text, timeline, digest, point.x);
        return g_string_free(text, FALSE);
    }
    add_item(text, timeline, pick.item);
    if (pick.item.kind == TL_KIND_STATE || pick.item.kind == TL_KIND_EVENT)
        add_crowd(text, timeline, &pick, point.x);
    if (pick.item.kind == TL_KIND_CONTAINER && pick.row->head != pick.row->container)
        add_line(text, "%s", chain);
    return g_string_free(text, FALSE);
}
