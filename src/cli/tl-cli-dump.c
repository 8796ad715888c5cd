#include "tl-cli.h"
#include "tl-commands.h"
#include "tl-item.h"
#include "tl-links.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <math.h>

enum {
    FLUSH_SIZE = 1 << 16
};

typedef struct {
    const TlTrace *trace;
    gboolean with_extras;
    GString *text;
} Dump;

static void add_text(Dump *self, const char *text) {
    g_string_append_c(self->text, ',');
    g_string_append_c(self->text, ' ');
    g_string_append(self->text, text);
}

static void add_name(Dump *self, TlText name) {
    add_text(self, tl_trace_get_text(self->trace, name));
}

/* As "%f" prints it, which would take most of the time. */
static void add_number(Dump *self, double number) {
    const double millionths = number * 1e6;
    const double whole = nearbyint(millionths);
    char digits[24];
    char *at = digits + sizeof digits - 1;

    if (signbit(number) || !(millionths < 1e13) || fabs(millionths - whole) > 0.49) {
        g_string_append_printf(self->text, ", %f", number);
        return;
    }
    *at = '\0';
    for (guint64 rest = (guint64)whole, place = 0; rest > 0 || place < 7; rest /= 10, place++) {
        if (place == 6)
            *--at = '.';
        *--at = (char)('0' + rest % 10);
    }
    add_text(self, at);
}

static void add_extras(Dump *self, TlNotes notes) {
    for (TlNote note = {0}; tl_trace_next_note(self->trace, notes, &note);)
        if (note.field->role == TL_ROLE_NONE || note.field->role == TL_ROLE_SIZE)
            add_text(self, note.text);
}

static void add_details(Dump *self, TlItem item, const TlItemFacts *facts) {
    const TlTrace *trace = self->trace;

    if (item.kind == TL_KIND_STATE)
        add_number(self, item.depth);
    if (item.kind == TL_KIND_VARIABLE) {
        const TlLane *lane = tl_trace_get_lane(trace, &trace->tracks[item.track], 0);
        add_number(self, tl_trace_get_steps(trace, lane)[item.index].value);
    } else {
        add_name(self, item.kind == TL_KIND_CONTAINER ? trace->containers[item.index].name
                                                      : trace->values[facts->value].name);
    }
    if (item.kind == TL_KIND_LINK) {
        const TlLink *link = tl_links_get(trace, item.index);
        const char *key = tl_trace_find_note(trace, link->notes, TL_ROLE_KEY);
        add_name(self, trace->containers[link->from].name);
        add_name(self, trace->containers[link->to].name);
        add_text(self, key != NULL ? key : "");
    }
}

static void add_item(Dump *self, TlItem item) {
    static const char *const kinds[] = {[TL_KIND_CONTAINER] = "Container",
                                        [TL_KIND_STATE] = "State",
                                        [TL_KIND_EVENT] = "Event",
                                        [TL_KIND_VARIABLE] = "Variable",
                                        [TL_KIND_LINK] = "Link"};
    const TlTrace *trace = self->trace;
    const TlItemFacts facts = tl_item_get_facts(trace, item);
    const double start = trace->facts->origin + facts.range.from;
    const double end = trace->facts->origin + facts.range.to;
    guint32 place = facts.container;

    if (item.kind == TL_KIND_CONTAINER && place != TL_TRACE_ROOT)
        place = trace->containers[place].parent;
    g_string_append(self->text, kinds[item.kind]);
    add_name(self, trace->containers[place].name);
    add_name(self, trace->types[facts.type].name);
    if (item.kind == TL_KIND_CONTAINER) {
        g_string_append_printf(self->text, ", %g, %g, %g", start, end, end - start);
    } else {
        add_number(self, start);
        if (item.kind != TL_KIND_EVENT) {
            add_number(self, end);
            add_number(self, end - start);
        }
    }
    add_details(self, item, &facts);
    if (self->with_extras) {
        add_extras(self, facts.notes.opening);
        add_extras(self, facts.notes.closing);
    }
    g_string_append_c(self->text, '\n');
    if (self->text->len >= FLUSH_SIZE) {
        fwrite(self->text->str, 1, self->text->len, stdout);
        g_string_truncate(self->text, 0);
    }
}

static void add_track(Dump *self, guint32 t) {
    const TlTrack *track = &self->trace->tracks[t];
    TlItem item = {TRUE, tl_trace_get_kind(self->trace, track), t};

    for (; item.depth < track->n_lanes; item.depth++) {
        const guint32 count = tl_trace_get_lane(self->trace, track, item.depth)->count;
        for (item.index = 0; item.index < count; item.index++)
            add_item(self, item);
    }
}

static void dump(const TlTrace *trace, gboolean with_extras) {
    g_autoptr(GString) text = g_string_new(NULL);
    Dump self = {trace, with_extras, text};

    for (guint32 id = TL_TRACE_ROOT; id != TL_NO_ID && !ferror(stdout);
         id = tl_trace_next_container(trace->containers, id)) {
        add_item(&self, (TlItem){TRUE, TL_KIND_CONTAINER, .index = id});
        for (guint32 t = 0; t < trace->containers[id].n_tracks; t++)
            add_track(&self, trace->containers[id].first_track + t);
    }
    for (guint64 i = 0; i < trace->facts->counts[TL_KIND_LINK] && !ferror(stdout); i++)
        add_item(&self, (TlItem){TRUE, TL_KIND_LINK, .index = i});
    fwrite(text->str, 1, text->len, stdout);
}

int tl_cli_dump(char **words) {
    gboolean with_extras = FALSE;
    const GOptionEntry options[] = {
        {"user-defined", 'u', 0, G_OPTION_ARG_NONE, &with_extras, _("Append the extra fields"),
         NULL},
        G_OPTION_ENTRY_NULL,
    };
    const TlCliSyntax syntax = {"FILE", _("Prints a trace in the line format of pj_dump."), options,
                                1, 1};
    g_auto(GStrv) operands = tl_cli_parse(words, &syntax, NULL);
    if (operands == NULL)
        return TL_CLI_WRONG_USAGE;

    g_autoptr(TlRun) run = tl_cli_read_run(operands[0]);
    if (run == NULL || !tl_cli_check_trace(run))
        return TL_CLI_FAILED;
    tl_cli_print_problems(run);
    setlocale(LC_NUMERIC, "C");
    dump(tl_run_get_trace(run), with_extras);
    return TL_CLI_DONE;
}
