#include "tl-paje-export.h"

#include "tl-cache.h"
#include "tl-files.h"
#include "tl-links.h"
#include "tl-paje-outlet.h"
#include "tl-trace-tally.h"
#include "tl-variable.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <math.h>

enum {
    EVENTS_BETWEEN_LOOKS = 1 << 16,
    SORTING_ALLOWANCE = 256 << 20
};

typedef struct {
    TlpajeContainer *handle;
    guint32 type; /* as placed by the outlet */
    gboolean is_chosen;
    gboolean is_needed;
    double latest;
} Container;

typedef struct {
    const TlTrace *trace;
    TlTimeRange range;
    const char *path;
    TlPajeOutlet outlet;
    Container *containers;
    TlMeter *meter;
    guint64 n_events;
    guint64 n_expected;
    guint64 n_cut_links;
    GError *error;
} Export;

typedef struct {
    double later_time;
    guint64 index;
} LinkEntry;

static void explain_failure(Export *self) {
    const int cause = errno;
    g_autofree char *name = g_filename_display_name(self->path);

    if (tlpaje_error() == TLPAJE_ERROR_IO)
        tl_files_fail_to_write(self->path, cause, &self->error);
    else
        g_set_error(&self->error, G_IO_ERROR, G_IO_ERROR_FAILED, _("Cannot write “%s”. %s."), name,
                    tlpaje_error_message());
}

/* Follows each call to the writer. FALSE once the export has to stop. */
static gboolean go_on(Export *self, gboolean was_written) {
    if (!was_written && self->error == NULL)
        explain_failure(self);
    tl_paje_outlet_end_event(&self->outlet);
    if (++self->n_events % EVENTS_BETWEEN_LOOKS == 0 && self->error == NULL) {
        self->meter->done = MIN((float)self->n_events / (float)self->n_expected, 1);
        g_cancellable_set_error_if_cancelled(self->meter->cancellable, &self->error);
    }
    return self->error == NULL;
}

static double place_in_time(const Export *self, Container *container, double time) {
    time = CLAMP(time, self->range.from, self->range.to);
    container->latest = MAX(container->latest, time);
    return time;
}

static gboolean is_within(const Export *self, double time) {
    return self->range.from <= time && time <= self->range.to;
}

/* One that only touches the range's start or end from outside is left out. */
static gboolean overlaps(const Export *self, double start, double end) {
    return start == end ? is_within(self, start) : start < self->range.to && end > self->range.from;
}

typedef struct {
    const TlTrack *track;
    Container *container;
    guint32 type;
    const TlStateKey *keys;
    TlSlice *lanes; /* `first` is the next to be written */
} Track;

static gboolean write_state(Export *self, const Track *t, guint32 depth);

static gboolean write_children(Export *self, const Track *t, const TlState *parent, guint32 depth) {
    TlSlice *lane = &t->lanes[depth];

    while (lane->first < lane->end && lane->states[lane->first].start <= self->range.to) {
        const TlState *child = &lane->states[lane->first];
        const gboolean fits = child->start >= parent->start && child->end <= parent->end &&
                              t->keys[child->key].parent_cell == t->keys[parent->key].cell;

        if (fits && !write_state(self, t, depth))
            return FALSE;
        if (!fits && child->start >= parent->end)
            break;
        /* Its own parent ended where the range starts. */
        lane->first += !fits;
    }
    return TRUE;
}

static gboolean write_state(Export *self, const Track *t, guint32 depth) {
    const guint32 index = t->lanes[depth].first++;
    const TlState *state = &t->lanes[depth].states[index];
    const TlNotePair notes =
        tl_trace_get_notes(self->trace, tl_trace_get_lane(self->trace, t->track, depth), index);
    gsize count;

    if (!overlaps(self, state->start, state->end))
        return TRUE;

    const TlpajeValue *value = tl_paje_outlet_get_value(&self->outlet, t->type, state->value);
    const TlpajeField *fields = tl_paje_outlet_get_fields(&self->outlet, notes.opening, &count);
    const double start = place_in_time(self, t->container, state->start);
    if (t->keys == NULL)
        return go_on(self, tlpaje_new_event(t->container->handle, start, value, fields, count) ==
                               TLPAJE_OK);
    if (!go_on(self,
               tlpaje_push_state(t->container->handle, start, value, fields, count) == TLPAJE_OK) ||
        (state->has_children && !write_children(self, t, state, depth + 1)))
        return FALSE;

    fields = tl_paje_outlet_get_fields(&self->outlet, notes.closing, &count);
    return go_on(
        self, tlpaje_pop_state(t->container->handle, place_in_time(self, t->container, state->end),
                               self->outlet.types->pdata[t->type], fields, count) == TLPAJE_OK);
}

static void write_states(Export *self, Track *t) {
    g_autofree TlSlice *lanes = g_new0(TlSlice, t->track->n_lanes + 1);

    for (guint32 depth = 0; depth < t->track->n_lanes; depth++) {
        const TlLane *lane = tl_trace_get_lane(self->trace, t->track, depth);
        const TlState *states = tl_trace_get_states(self->trace, lane);
        lanes[depth] = (TlSlice){
            states, tl_states_find_first(states, lane->count, self->range.from), lane->count};
    }
    t->lanes = lanes;
    t->keys = t->track->n_keys > 0 ? tl_store_get(self->trace->store, t->track->keys) : NULL;
    while (lanes->first < lanes->end && lanes->states[lanes->first].start <= self->range.to)
        if (!write_state(self, t, 0))
            break;
    t->lanes = NULL;
}

static void write_steps(Export *self, const Track *t) {
    const TlLane *lane = tl_trace_get_lane(self->trace, t->track, 0);
    const TlVariableStep *steps = tl_trace_get_steps(self->trace, lane);
    const guint32 first = tl_variable_find_step(self->trace, t->track, self->range.from);

    for (guint32 i = first != TL_NO_ID ? first : 0;
         i < lane->count && steps[i].time <= self->range.to; i++) {
        gsize count;
        const TlpajeField *fields = tl_paje_outlet_get_fields(
            &self->outlet, tl_trace_get_notes(self->trace, lane, i).opening, &count);

        if (!go_on(self, tlpaje_set_variable(t->container->handle,
                                             place_in_time(self, t->container, steps[i].time),
                                             self->outlet.types->pdata[t->type], steps[i].value,
                                             fields, count) == TLPAJE_OK))
            return;
    }
}

static void write_track(Export *self, const TlTrack *track) {
    const TlContainer *given = &self->trace->containers[track->container];
    Track t = {track, &self->containers[track->container]};

    if (!t.container->is_chosen || !t.container->is_needed || given->end < self->range.from)
        return;
    t.type = tl_paje_outlet_place_type(&self->outlet, track->type, t.container->type, 0, 0);
    if (tl_trace_get_kind(self->trace, track) == TL_KIND_VARIABLE)
        write_steps(self, &t);
    else
        write_states(self, &t);
}

static void need(Export *self, guint32 id) {
    for (; id != TL_NO_ID && !self->containers[id].is_needed;
         id = self->trace->containers[id].parent)
        self->containers[id].is_needed = TRUE;
}

static void choose_containers(Export *self, const TlTraceCut *cut) {
    const TlContainer *given = self->trace->containers;

    self->containers[TL_TRACE_ROOT].is_chosen = cut->n_containers == 0;
    for (guint i = 0; i < cut->n_containers; i++)
        self->containers[cut->containers[i]].is_chosen = TRUE;
    need(self, TL_TRACE_ROOT);
    for (guint32 id = TL_TRACE_ROOT; id != TL_NO_ID; id = tl_trace_next_container(given, id)) {
        self->containers[id].latest = -INFINITY;
        if (id != TL_TRACE_ROOT)
            self->containers[id].is_chosen |= self->containers[given[id].parent].is_chosen;
        if (self->containers[id].is_chosen && given[id].end >= self->range.from)
            need(self, id);
    }
}

static int by_later_time(gconstpointer left, gconstpointer right) {
    const LinkEntry *a = left;
    const LinkEntry *b = right;

    if (a->later_time != b->later_time)
        return a->later_time < b->later_time ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

/* Returns their number. */
static guint64 choose_links(Export *self, LinkEntry *entries) {
    guint64 count = 0;

    for (guint64 i = 0; i < self->trace->facts->counts[TL_KIND_LINK]; i++) {
        const TlLink *link = tl_links_get(self->trace, i);
        const int n_inside =
            (self->containers[link->from].is_chosen && is_within(self, link->start)) +
            (self->containers[link->to].is_chosen && is_within(self, link->end));

        self->n_cut_links += n_inside == 1;
        if (n_inside < 2)
            continue;
        entries[count++] = (LinkEntry){tl_link_get_extent(link).to, i};
        need(self, link->owner);
        need(self, link->from);
        need(self, link->to);
    }
    qsort(entries, count, sizeof *entries, by_later_time);
    return count;
}

static gboolean write_link(Export *self, const TlLink *link) {
    Container *owner = &self->containers[link->owner];
    const Container *from = &self->containers[link->from];
    const Container *to = &self->containers[link->to];
    const guint32 type = tl_paje_outlet_place_type(
        &self->outlet, self->trace->values[link->value].type, owner->type, from->type, to->type);
    const TlpajeValue *value = tl_paje_outlet_get_value(&self->outlet, type, link->value);
    const char *given_key = tl_trace_find_note(self->trace, link->notes, TL_ROLE_KEY);
    const char *key = given_key != NULL && strpbrk(given_key, "\"\r\n") == NULL ? given_key : "";
    const double start = place_in_time(self, owner, link->start);
    char new_key[TLPAJE_KEY_SIZE];
    gsize count;
    const TlpajeField *fields =
        tl_paje_outlet_get_fields(&self->outlet, link->notes.opening, &count);
    TlpajeStatus status =
        tlpaje_start_link(owner->handle, start, value, from->handle, key, fields, count);

    /* PajeNG allows a key only once. */
    if ((*key == '\0' || status == TLPAJE_ERROR_LINK) &&
        tlpaje_new_key(owner->handle, self->outlet.types->pdata[type], new_key) == TLPAJE_OK) {
        key = new_key;
        status = tlpaje_start_link(owner->handle, start, value, from->handle, key, fields, count);
    }
    if (!go_on(self, status == TLPAJE_OK))
        return FALSE;
    fields = tl_paje_outlet_get_fields(&self->outlet, link->notes.closing, &count);
    return go_on(self, tlpaje_end_link(owner->handle, place_in_time(self, owner, link->end), value,
                                       to->handle, key, fields, count) == TLPAJE_OK);
}

static gboolean create_container(Export *self, guint32 id) {
    const TlContainer *given = &self->trace->containers[id];
    const Container *parent = &self->containers[given->parent];
    Container *container = &self->containers[id];
    gsize count;

    container->type = tl_paje_outlet_place_type(&self->outlet, given->type, parent->type, 0, 0);
    const TlpajeField *fields =
        tl_paje_outlet_get_fields(&self->outlet, given->notes.opening, &count);
    container->handle =
        tlpaje_create_container(parent->handle, place_in_time(self, container, given->start),
                                self->outlet.types->pdata[container->type],
                                tl_paje_outlet_get_name(&self->outlet, given->name), fields, count);
    return go_on(self, container->handle != NULL);
}

static gboolean destroy_containers(Export *self, guint32 id) {
    const TlContainer *given = &self->trace->containers[id];
    Container *container = &self->containers[id];
    gsize count;

    if (!container->is_needed)
        return TRUE;
    for (guint32 child = given->first_child; child != TL_NO_ID;
         child = self->trace->containers[child].next_sibling) {
        if (!destroy_containers(self, child))
            return FALSE;
        container->latest = MAX(container->latest, self->containers[child].latest);
    }
    place_in_time(self, container, given->end);

    const TlpajeField *fields =
        tl_paje_outlet_get_fields(&self->outlet, given->notes.closing, &count);
    return go_on(self, tlpaje_destroy_container(container->handle, container->latest, fields,
                                                count) == TLPAJE_OK);
}

static void write_all(Export *self, const TlTraceCut *cut) {
    const TlTrace *trace = self->trace;
    g_autofree char *folder = tl_cache_dup_folder();
    g_auto(TlScratch) scratch = {folder, SORTING_ALLOWANCE};
    LinkEntry *links = tl_scratch_get(&scratch, trace->facts->counts[TL_KIND_LINK] * sizeof *links);

    choose_containers(self, cut);
    const guint64 n_links = choose_links(self, links);
    self->containers[TL_TRACE_ROOT].handle = tlpaje_root(self->outlet.writer);
    for (guint32 id = tl_trace_next_container(trace->containers, TL_TRACE_ROOT); id != TL_NO_ID;
         id = tl_trace_next_container(trace->containers, id))
        if (self->containers[id].is_needed && !create_container(self, id))
            return;
    for (guint32 t = 0; t < trace->facts->n_tracks && self->error == NULL; t++)
        write_track(self, &trace->tracks[t]);
    for (guint64 i = 0; i < n_links && self->error == NULL; i++)
        write_link(self, tl_links_get(trace, links[i].index));
    if (self->error == NULL)
        destroy_containers(self, TL_TRACE_ROOT);
}

static gboolean write_to(Export *self, const TlTraceCut *cut, int descriptor) {
    const guint64 *counts = self->trace->facts->counts;
    g_autofree Container *containers = g_new0(Container, self->trace->facts->n_containers);
    TlpajeWriter *writer = tlpaje_open_fd(descriptor);

    if (writer == NULL)
        g_error("%s", tlpaje_error_message());
    self->containers = containers;
    self->n_expected =
        2 * (counts[TL_KIND_CONTAINER] + counts[TL_KIND_STATE] + counts[TL_KIND_LINK]) +
        counts[TL_KIND_EVENT] + counts[TL_KIND_VARIABLE];

    tlpaje_set_origin(writer, self->trace->facts->origin);
    tl_paje_outlet_init(&self->outlet, self->trace, writer);
    write_all(self, cut);
    go_on(self, tlpaje_close(writer) == TLPAJE_OK);
    tl_paje_outlet_clear(&self->outlet);
    self->containers = NULL;
    return self->error == NULL;
}

gboolean tl_paje_export_check_path(const char *path, GError **error) {
    g_autofree char *name = g_filename_display_name(path);
    const char *dot = strrchr(path, '.');

    if (dot != NULL &&
        (g_ascii_strcasecmp(dot, ".trace") == 0 || g_ascii_strcasecmp(dot, ".paje") == 0))
        return TRUE;
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                _("“%s” names no trace format. End the name with .paje or .trace."), name);
    return FALSE;
}

gboolean tl_paje_export(const TlTrace *trace, const TlTraceCut *cut, const char *path,
                        TlMeter *meter, guint64 *n_cut_links, GError **error) {
    g_autofree char *real = tl_files_dup_real_path(path);
    g_autofree char *draft = g_strconcat(real, ".XXXXXX", NULL);
    GStatBuf old;
    const int mode = g_stat(real, &old) == 0 ? (int)(old.st_mode & 0777) : 0666;
    const int descriptor = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, mode);
    Export self = {trace, cut->range, path, .meter = meter};

    if (descriptor < 0)
        return tl_files_fail_to_write(path, errno, error);

    const gboolean was_written = write_to(&self, cut, descriptor);
    *n_cut_links = self.n_cut_links;
    if (close(descriptor) == 0 && was_written && g_rename(draft, real) == 0)
        return TRUE;
    if (was_written)
        tl_files_fail_to_write(path, errno, error);
    else
        g_propagate_error(error, self.error);
    g_unlink(draft);
    return FALSE;
}
