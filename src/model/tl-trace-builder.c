#include "tl-trace-builder-private.h"

#include "tl-links.h"
#include "tl-trace-private.h"

#include <math.h>

/* Changes are spilled once there are this many. With many tracks, more gathers first, so that each
 * track's pieces are worth reading back. */
enum {
    LEAST_HELD = 1 << 19,
    MOST_HELD = 8 << 20,
    HELD_BY_TRACK = 1024
};

#define MOST_TEXT_PAGES (1U << (32 - TL_TEXT_PAGE_BITS))

TlTraceBuilder *tl_trace_builder_new(TlStore *store, const char *folder) {
    TlTraceBuilder *self = g_new(TlTraceBuilder, 1);

    *self = (TlTraceBuilder){
        .folder = g_strdup(folder),
        .facts = {.extent = {INFINITY, -INFINITY}, .activity = {INFINITY, -INFINITY}},
        .types = g_array_new(FALSE, FALSE, sizeof(TlTraceType)),
        .values = g_array_new(FALSE, FALSE, sizeof(TlTraceValue)),
        .containers = g_array_new(FALSE, FALSE, sizeof(TlContainer)),
        .container_drafts = g_array_new(FALSE, FALSE, sizeof(TlContainerDraft)),
        .fields = g_array_new(FALSE, FALSE, sizeof(TlField)),
        .drafts = g_array_new(FALSE, FALSE, sizeof(TlTrackDraft)),
        .draft_ids = tl_id_table_new(),
        .spills = tl_store_new(folder, 0),
        .text = g_string_new_len("\0\0\0", TL_TEXT_STEP),
        .text_pages = g_array_new(FALSE, FALSE, sizeof(TlStorePlace)),
        .notes = g_string_new(NULL),
        .links = g_array_new(FALSE, FALSE, sizeof(TlLink)),
        .link_pages = g_array_new(FALSE, FALSE, sizeof(TlLinkPage)),
    };
    g_array_set_clear_func(self->drafts, (GDestroyNotify)tl_track_draft_clear);
    tl_shelf_init(&self->shelf, store);
    /* Nothing that matters gets place 0, which can then stand for none. */
    tl_shelf_put(&self->shelf, NULL, 0);

    const TlText name = tl_trace_builder_add_text(self, "0", 1);
    tl_trace_builder_add_type(self, &(TlTraceType){name, TL_KIND_CONTAINER, TL_NO_ID});
    tl_trace_builder_add_container(self, name, TL_TRACE_ROOT, 0);
    tl_trace_builder_set_unit(self, "s");
    return self;
}

void tl_trace_builder_free(TlTraceBuilder *self) {
    GArray *arrays[] = {self->types,     self->values,     self->containers, self->container_drafts,
                        self->fields,    self->text_pages, self->drafts,     self->links,
                        self->link_pages};

    for (gsize i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    tl_shelf_clear(&self->shelf);
    tl_id_table_free(self->draft_ids);
    tl_store_free(self->spills);
    g_string_free(self->text, TRUE);
    g_string_free(self->notes, TRUE);
    g_free(self->folder);
    g_free(self);
}

static void close_text_page(TlTraceBuilder *self) {
    const TlStorePlace place = tl_shelf_put(&self->shelf, self->text->str, self->text->len);

    g_array_append_val(self->text_pages, place);
    g_string_truncate(self->text, 0);
}

static void close_link_page(TlTraceBuilder *self) {
    const TlLinkPage page =
        tl_link_page_make((const TlLink *)self->links->data, self->links->len, &self->shelf);

    g_array_append_val(self->link_pages, page);
    g_array_set_size(self->links, 0);
}

void tl_trace_builder_close_pages(TlTraceBuilder *self) {
    close_text_page(self);
    if (self->links->len > 0)
        close_link_page(self);
}

gboolean tl_trace_builder_is_full(const TlTraceBuilder *self) {
    return self->text_pages->len >= MOST_TEXT_PAGES;
}

/* Makes `text` longer by `count` bytes, and returns where they go. */
static char *extend(GString *text, gsize count) {
    const gsize length = text->len;

    if (length + count < text->allocated_len)
        text->len += count;
    else
        g_string_set_size(text, length + count);
    return text->str + length;
}

/* At least two zeros follow, as notes need. */
TlText tl_trace_builder_add_text(TlTraceBuilder *self, const char *bytes, gsize length) {
    const gsize room = (length + 2 + TL_TEXT_STEP - 1) / TL_TEXT_STEP * TL_TEXT_STEP;

    g_assert(room <= TL_TEXT_PAGE_SIZE);
    if (self->text->len + room > TL_TEXT_PAGE_SIZE)
        close_text_page(self);
    if (length == 0 || tl_trace_builder_is_full(self))
        return 0;

    const TlText text = self->text_pages->len << TL_TEXT_PAGE_BITS | self->text->len / TL_TEXT_STEP;
    memset(mempcpy(extend(self->text, room), bytes, length), 0, room - length);
    return text;
}

guint32 tl_trace_builder_add_field(TlTraceBuilder *self, const char *name, TlFieldType type,
                                   TlFieldRole role) {
    const TlField field = {tl_trace_builder_add_text(self, name, strlen(name)), type, role};

    g_array_append_val(self->fields, field);
    return self->fields->len - 1;
}

void tl_trace_builder_add_note(TlTraceBuilder *self, guint32 field, const char *bytes,
                               gsize length) {
    const guint16 mark = field + 1;

    length = strnlen(bytes, length);
    char *text = mempcpy(extend(self->notes, sizeof mark + length + 1), &mark, sizeof mark);
    memcpy(text, bytes, length);
    text[length] = '\0';
}

TlNotes tl_trace_builder_end_notes(TlTraceBuilder *self) {
    const TlNotes notes = tl_trace_builder_add_text(self, self->notes->str, self->notes->len);

    self->notes->len = 0;
    return notes;
}

guint32 tl_trace_builder_add_type(TlTraceBuilder *self, const TlTraceType *type) {
    g_array_append_vals(self->types, type, 1);
    return self->types->len - 1;
}

guint32 tl_trace_builder_add_value(TlTraceBuilder *self, const TlTraceValue *value) {
    g_array_append_vals(self->values, value, 1);
    return self->values->len - 1;
}

const TlTraceType *tl_trace_builder_get_type(const TlTraceBuilder *self, guint32 id) {
    return &g_array_index(self->types, TlTraceType, id);
}

TlTraceValue *tl_trace_builder_get_value(const TlTraceBuilder *self, guint32 id) {
    return &g_array_index(self->values, TlTraceValue, id);
}

static TlContainer *get_container(const TlTraceBuilder *self, guint32 id) {
    return &g_array_index(self->containers, TlContainer, id);
}

TlContainer *tl_trace_builder_get_container(const TlTraceBuilder *self, guint32 id) {
    return get_container(self, id);
}

static TlContainerDraft *get_container_draft(const TlTraceBuilder *self, guint32 id) {
    return &g_array_index(self->container_drafts, TlContainerDraft, id);
}

static void widen(TlTimeRange *range, double time) {
    *range = (TlTimeRange){MIN(range->from, time), MAX(range->to, time)};
}

void tl_trace_builder_reach(TlTraceBuilder *self, double time) {
    widen(&self->facts.extent, time);
}

guint32 tl_trace_builder_add_container(TlTraceBuilder *self, TlText name, guint32 type,
                                       double start) {
    const TlContainer container = {name,     type,           TL_NO_ID,       TL_NO_ID,
                                   TL_NO_ID, .start = start, .end = INFINITY};
    const gboolean is_root = self->containers->len == TL_TRACE_ROOT;
    const TlContainerDraft draft = {TL_NO_ID, TL_NO_ID, 0};

    g_array_append_val(self->containers, container);
    g_array_append_val(self->container_drafts, draft);
    if (!is_root)
        tl_trace_builder_reach(self, start);
    return self->containers->len - 1;
}

gboolean tl_trace_builder_set_parent(TlTraceBuilder *self, guint32 id, guint32 parent) {
    guint32 *last = &get_container_draft(self, parent)->last_child;
    guint32 height = get_container_draft(self, id)->height;

    for (guint32 above = parent; above != TL_NO_ID; above = get_container(self, above)->parent) {
        if (above == id || ++height > TL_TRACE_DEEPEST_CONTAINER)
            return FALSE;
        get_container_draft(self, above)->height =
            MAX(get_container_draft(self, above)->height, height);
    }
    get_container(self, id)->parent = parent;
    if (*last != TL_NO_ID)
        get_container(self, *last)->next_sibling = id;
    else
        get_container(self, parent)->first_child = id;
    *last = id;
    return TRUE;
}

double tl_trace_builder_find_latest(const TlTraceBuilder *self, guint32 container) {
    const TlTrackDraft *drafts = (const TlTrackDraft *)self->drafts->data;
    double latest = container != TL_TRACE_ROOT ? get_container(self, container)->start : -INFINITY;

    for (guint32 t = get_container_draft(self, container)->last_track; t != TL_NO_ID;
         t = drafts[t].previous)
        latest = MAX(latest, drafts[t].latest);
    return latest;
}

gboolean tl_trace_builder_end_container(TlTraceBuilder *self, guint32 id, double time,
                                        TlNotes notes) {
    TlContainer *container = get_container(self, id);
    if (isfinite(container->end))
        return TRUE;

    gboolean is_in_order = tl_trace_builder_find_latest(self, id) <= time;
    container->end = time;
    container->notes.closing = notes;
    tl_trace_builder_reach(self, time);
    for (guint32 child = container->first_child; child != TL_NO_ID;
         child = get_container(self, child)->next_sibling)
        is_in_order &= tl_trace_builder_end_container(self, child, time, 0);
    return is_in_order;
}

static void spill(TlTraceBuilder *self) {
    g_auto(TlShelf) shelf = {0};

    tl_shelf_init(&shelf, self->spills);
    for (guint i = 0; i < self->drafts->len; i++)
        tl_track_draft_spill(&g_array_index(self->drafts, TlTrackDraft, i), &shelf);
    self->held = 0;
}

guint32 tl_trace_builder_find_track(TlTraceBuilder *self, guint32 container, guint32 type) {
    const guint32 id = tl_id_table_intern(self->draft_ids, container, type, 0, self->drafts->len);

    if (id == self->drafts->len) {
        guint32 *last = &get_container_draft(self, container)->last_track;
        const TlTrackDraft draft = {.latest = -INFINITY,
                                    .kind = tl_trace_builder_get_type(self, type)->kind,
                                    .earliest = INFINITY,
                                    .container = container,
                                    .type = type,
                                    .previous = *last};
        g_array_append_val(self->drafts, draft);
        *last = id;
        self->most_held = CLAMP((gsize)self->drafts->len * HELD_BY_TRACK, LEAST_HELD, MOST_HELD);
    }
    return id;
}

TlChangeOutcome tl_trace_builder_change(TlTraceBuilder *self, guint32 track,
                                        const TlChange *change) {
    if (G_UNLIKELY(++self->held > self->most_held))
        spill(self);
    return tl_track_draft_change(&g_array_index(self->drafts, TlTrackDraft, track), change);
}

void tl_trace_builder_expect(const TlTraceBuilder *self, guint32 later, guint32 soon) {
    const TlTrackDraft *drafts = (const TlTrackDraft *)self->drafts->data;

    if (MAX(later, soon) >= self->drafts->len)
        return;
    __builtin_prefetch(&drafts[later].tail, 1);
    __builtin_prefetch(&drafts[later].earliest, 1);
    __builtin_prefetch(drafts[soon].counts, 1);
    if (drafts[soon].tail != NULL)
        __builtin_prefetch(drafts[soon].tail + drafts[soon].n_tail, 1);
}

void tl_trace_builder_add_link(TlTraceBuilder *self, const TlLink *link) {
    TlTraceValue *value = tl_trace_builder_get_value(self, link->value);

    value->count++;
    g_array_index(self->types, TlTraceType, value->type).count++;
    widen(&self->facts.activity, link->start);
    widen(&self->facts.activity, link->end);
    g_array_append_vals(self->links, link, 1);
    if (self->links->len == TL_LINK_PAGE)
        close_link_page(self);
}

void tl_trace_builder_set_origin(TlTraceBuilder *self, double origin) {
    self->facts.origin = origin;
    self->facts.extent.from -= origin;
    self->facts.extent.to -= origin;
    for (guint32 id = 0; id < self->containers->len; id++) {
        get_container(self, id)->start -= origin;
        get_container(self, id)->end -= origin;
    }
}

void tl_trace_builder_set_unit(TlTraceBuilder *self, const char *unit) {
    self->facts.unit = tl_trace_builder_add_text(self, unit, strlen(unit));
}
