/* The side of a run that comes from its trace. */
#include "tl-run-private.h"

static void add_functions(TlRun *self) {
    const TlTrace *trace = self->trace;

    self->map.function_of_value = g_new(TlFunctionId, trace->facts->n_values + 1);
    for (guint32 v = 0; v < trace->facts->n_values; v++) {
        const TlTraceValue *value = &trace->values[v];

        self->map.function_of_value[v] = TL_NO_ID;
        if (value->count == 0 || trace->types[value->type].kind != TL_KIND_STATE)
            continue;

        const char *name = tl_trace_get_text(trace, value->name);
        g_autofree char *file =
            value->file != 0 ? tl_run_dup_source_path(self, tl_trace_get_text(trace, value->file))
                             : NULL;
        const TlFunction function = {.key = name,
                                     .name = name,
                                     .file = file,
                                     .line = value->line,
                                     .namespace_depth = -1,
                                     .is_free_text = strstr(name, "::") == NULL};
        self->map.function_of_value[v] = tl_symbols_add_function(self->symbols, &function);
    }
}

static gboolean has_states(const TlTrace *trace, guint32 track) {
    return tl_trace_get_kind(trace, &trace->tracks[track]) == TL_KIND_STATE;
}

/* The containers in one container are its threads, unless that is the root. */
static guint32 find_process(const TlTrace *trace, guint32 id) {
    const TlContainer *container = &trace->containers[id];

    if (container->parent == TL_NO_ID || container->parent == TL_TRACE_ROOT ||
        container->n_tracks_within > container->n_tracks)
        return id;
    return container->parent;
}

static char *dup_track_label(const TlTrace *trace, guint32 t) {
    const TlTrack *track = &trace->tracks[t];
    const TlContainer *container = &trace->containers[track->container];
    const char *name = tl_trace_get_text(trace, container->name);

    for (guint32 other = 0; other < container->n_tracks; other++)
        if (container->first_track + other != t &&
            has_states(trace, container->first_track + other))
            return g_strdup_printf("%s · %s", name,
                                   tl_trace_get_text(trace, trace->types[track->type].name));
    return g_strdup(name);
}

static void add_locations(TlRun *self) {
    const TlTrace *trace = self->trace;
    TlLocation location = {.process = TL_NO_ID, .rank = -1};
    guint32 last_process = TL_NO_ID;

    self->map.track_of_location = g_new(guint32, trace->facts->n_tracks + 1);
    for (guint32 t = 0; t < trace->facts->n_tracks; t++) {
        if (!has_states(trace, t))
            continue;

        const guint32 process = find_process(trace, trace->tracks[t].container);
        g_autofree char *label = dup_track_label(trace, t);
        location.process += process != last_process;
        location.thread = process != last_process ? 0 : location.thread + 1;
        location.program = tl_trace_get_text(trace, trace->containers[process].name);
        location.label = label;
        last_process = process;
        self->map.track_of_location[self->map.n_locations++] = t;
        tl_run_add_location(self, &location);
    }
}

void tl_run_take_trace(TlRun *self, TlTrace *trace) {
    const TlTraceFacts *facts = trace->facts;

    g_assert(self->trace == NULL && self->profile == NULL && self->locations->len == 0);
    self->trace = trace;
    self->map.trace = trace;
    self->duration = facts->activity.to > facts->activity.from && facts->origin != 0
                         ? facts->extent.to - facts->activity.from
                         : facts->extent.to - facts->extent.from;
    add_functions(self);
    add_locations(self);
}

const TlTrace *tl_run_get_trace(TlRun *self) {
    return self->trace;
}

const char *tl_run_get_time_unit(TlRun *self) {
    return self->trace != NULL ? tl_trace_get_text(self->trace, self->trace->facts->unit)
                               : TL_UNIT_SECONDS;
}

char *tl_run_dup_source_path(TlRun *self, const char *file) {
    g_autofree char *folder = self->path != NULL ? g_path_get_dirname(self->path) : NULL;
    return g_canonicalize_filename(file, folder);
}

TlFunctionId tl_run_get_function_of_value(TlRun *self, guint32 value) {
    return self->map.function_of_value[value];
}

guint32 tl_run_get_track_of_location(TlRun *self, guint32 location) {
    g_assert(location < self->map.n_locations);
    return self->map.track_of_location[location];
}

static guint32 count_locations_before(const TlRun *self, guint32 track) {
    guint32 low = 0;

    for (guint32 high = self->map.n_locations; low < high;) {
        const guint32 middle = low + (high - low) / 2;
        if (self->map.track_of_location[middle] < track)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

TlLocationRange tl_run_find_locations(TlRun *self, guint32 first_track, guint32 n_tracks) {
    const guint32 first = count_locations_before(self, first_track);
    return (TlLocationRange){first, count_locations_before(self, first_track + n_tracks) - first};
}

const TlProfile *tl_run_get_profile(TlRun *self) {
    if (self->map.n_locations > 0 && g_once_init_enter(&self->profile))
        g_once_init_leave(&self->profile, tl_trace_profile_new(&self->map));
    return self->profile;
}

TlProfile *tl_run_new_range_profile(TlRun *self, TlTimeRange range) {
    g_assert(self->map.n_locations > 0);
    return tl_trace_profile_new_for_range(&self->map, tl_run_get_profile(self)->metrics->profile,
                                          range);
}
