#include "tl-trace-private.h"

TlTrace *tl_trace_new(TlStore *store, TlStorePlace facts) {
    const TlTraceFacts *f = tl_store_get(store, facts);
    TlTrace *self = g_new(TlTrace, 1);

    *self = (TlTrace){
        .store = store,
        .facts = f,
        .types = tl_store_get(store, f->types),
        .values = tl_store_get(store, f->values),
        .containers = tl_store_get(store, f->containers),
        .tracks = tl_store_get(store, f->tracks),
        .lanes = tl_store_get(store, f->lanes),
        .fields = tl_store_get(store, f->fields),
        .text_pages = tl_store_get(store, f->text_pages),
        .link_pages = tl_store_get(store, f->link_pages),
    };
    return self;
}

void tl_trace_free(TlTrace *self) {
    tl_store_free(self->store);
    g_free(self);
}

const char *tl_trace_get_text(const TlTrace *self, TlText text) {
    const char *page = tl_store_get(self->store, self->text_pages[text >> TL_TEXT_PAGE_BITS]);
    return page + (gsize)text * TL_TEXT_STEP % TL_TEXT_PAGE_SIZE;
}

gboolean tl_trace_next_note(const TlTrace *self, TlNotes notes, TlNote *note) {
    const char *at =
        note->text != NULL ? strchr(note->text, '\0') + 1 : tl_trace_get_text(self, notes);
    guint16 field;

    memcpy(&field, at, sizeof field);
    if (field != 0)
        *note = (TlNote){&self->fields[field - 1], at + sizeof field};
    return field != 0;
}

const char *tl_trace_find_note(const TlTrace *self, TlNotePair notes, TlFieldRole role) {
    for (TlNote note = {0}; tl_trace_next_note(self, notes.opening, &note);)
        if (note.field->role == role)
            return note.text;
    return notes.closing != 0 ? tl_trace_find_note(self, (TlNotePair){notes.closing}, role) : NULL;
}

TlKind tl_trace_get_kind(const TlTrace *self, const TlTrack *track) {
    return self->types[track->type].kind;
}

const TlLane *tl_trace_get_lane(const TlTrace *self, const TlTrack *track, guint32 depth) {
    g_assert(depth < track->n_lanes);
    return &self->lanes[track->first_lane + depth];
}

const TlState *tl_trace_get_states(const TlTrace *self, const TlLane *lane) {
    return tl_store_get(self->store, lane->records);
}

const TlVariableStep *tl_trace_get_steps(const TlTrace *self, const TlLane *lane) {
    return tl_store_get(self->store, lane->records);
}

TlNotePair tl_trace_get_notes(const TlTrace *self, const TlLane *lane, guint32 index) {
    if (!lane->has_notes)
        return (TlNotePair){0};
    return ((const TlNotePair *)tl_store_get(self->store, lane->notes))[index];
}

guint32 tl_trace_next_container(const TlContainer *containers, guint32 id) {
    if (containers[id].first_child != TL_NO_ID)
        return containers[id].first_child;
    while (id != TL_NO_ID && containers[id].next_sibling == TL_NO_ID)
        id = containers[id].parent;
    return id != TL_NO_ID ? containers[id].next_sibling : TL_NO_ID;
}

guint32 tl_states_find_start(const TlState *states, guint32 count, double time) {
    guint32 low = 0;

    if (count == 0)
        return 0;
    /* Written so that the compiler needs no branch, which could not be predicted. */
    for (; count > 1; count -= count / 2)
        low += states[low + count / 2 - 1].start < time ? count / 2 : 0;
    return low + (states[low].start < time);
}

guint32 tl_states_find_first(const TlState *states, guint32 count, double time) {
    const guint32 index = tl_states_find_start(states, count, time);
    return index - (index > 0 && states[index - 1].end > time);
}
