#include "tl-raw-process.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

typedef struct {
    TlRawProcess *process;
    GHashTable *threads; /* by id */
} Parser;

static void free_thread(gpointer data) {
    TlRawThreadData *thread = data;
    g_ptr_array_unref(thread->nodes);
    g_ptr_array_unref(thread->samples);
    g_free(thread);
}

static TlRawThreadData *find_thread(const Parser *parser, guint32 id) {
    return g_hash_table_lookup(parser->threads, GUINT_TO_POINTER(id));
}

static gboolean holds_stack(const TlRawRecord *record, gsize fixed_size, guint32 depth) {
    return depth <= (record->size - fixed_size) / sizeof(guint64);
}

static gboolean add_thread(const Parser *parser, const TlRawThread *record) {
    if (record->record.size < sizeof *record || find_thread(parser, record->id) != NULL)
        return FALSE;

    TlRawThreadData *thread = g_new(TlRawThreadData, 1);
    *thread = (TlRawThreadData){record, g_ptr_array_new(), g_ptr_array_new(), record->end};
    g_ptr_array_add(parser->process->threads, thread);
    g_hash_table_insert(parser->threads, GUINT_TO_POINTER(record->id), thread);
    return TRUE;
}

static gboolean add_module(const Parser *parser, const TlRawModule *module) {
    if (module->record.size <= sizeof *module || module->build_id_size > sizeof module->build_id ||
        memchr(module->path, '\0', module->record.size - sizeof *module) == NULL)
        return FALSE;
    g_ptr_array_add(parser->process->modules, (gpointer)module);
    return TRUE;
}

static gboolean add_node(const Parser *parser, const TlRawNode *node) {
    if (node->record.size < sizeof *node || !holds_stack(&node->record, sizeof *node, node->depth))
        return FALSE;

    const TlRawThreadData *thread = find_thread(parser, node->thread);
    if (thread == NULL || node->id != thread->nodes->len || node->parent >= MAX(node->id, 1))
        return FALSE;
    g_ptr_array_add(thread->nodes, (gpointer)node);
    return TRUE;
}

static gboolean add_sample(const Parser *parser, const TlRawSample *sample) {
    if (sample->record.size < sizeof *sample || sample->activity > TL_RAW_WAITING_FOR_PEER ||
        !holds_stack(&sample->record, sizeof *sample, sample->depth))
        return FALSE;

    const TlRawThreadData *thread = find_thread(parser, sample->thread);
    if (thread == NULL || MAX(sample->node, sample->account) >= MAX(thread->nodes->len, 1))
        return FALSE;
    g_ptr_array_add(thread->samples, (gpointer)sample);
    return TRUE;
}

/* Samples come last, because the monitor's chunk can precede the threads and nodes it names. */
static gboolean add_record(const Parser *parser, const TlRawRecord *record, gboolean in_last_pass) {
    if (in_last_pass != (record->type == TL_RAW_SAMPLE))
        return TRUE;

    switch (record->type) {
    case TL_RAW_THREAD:
        return add_thread(parser, (const TlRawThread *)record);
    case TL_RAW_MODULE:
        return add_module(parser, (const TlRawModule *)record);
    case TL_RAW_NODE:
        return add_node(parser, (const TlRawNode *)record);
    case TL_RAW_SAMPLE:
        return add_sample(parser, (const TlRawSample *)record);
    default:
        return FALSE;
    }
}

static gboolean is_valid_size(guint64 size, gsize least, gsize room) {
    return size >= least && size <= room && size % TL_RAW_ALIGNMENT == 0;
}

static gboolean read_chunk(const Parser *parser, const char *at, const char *end,
                           gboolean in_last_pass) {
    gboolean is_sound = TRUE;

    while (at < end) {
        const TlRawRecord *record = (const TlRawRecord *)at;
        if (!is_valid_size(record->size, sizeof *record, end - at))
            return is_sound && record->size == 0;
        is_sound &= add_record(parser, record, in_last_pass);
        at += record->size;
    }
    return is_sound;
}

static gboolean read_chunks(const Parser *parser, gboolean in_last_pass) {
    gsize size;
    const char *start = g_bytes_get_data(parser->process->bytes, &size);
    const char *end = start + size / TL_RAW_ALIGNMENT * TL_RAW_ALIGNMENT;
    gboolean is_sound = TRUE;

    for (const char *at = start + sizeof(TlRawHeader); at < end;) {
        const TlRawChunk *chunk = (const TlRawChunk *)at;
        if (!is_valid_size(chunk->size, sizeof *chunk, end - at))
            return is_sound && chunk->size == 0;
        is_sound &= read_chunk(parser, at + sizeof *chunk, at + chunk->size, in_last_pass);
        at += chunk->size;
    }
    return is_sound;
}

static void extend_to(TlRawProcess *self, guint64 time) {
    if (time <= self->end.time || self->seconds_a_tick == 0)
        return;
    self->end.ticks += (guint64)MIN(tl_raw_seconds(time - self->end.time) / self->seconds_a_tick,
                                    (double)G_MAXINT64);
    self->end.time = time;
}

/* A process that is killed says nothing, so it ends with the last thing that it wrote. */
static void find_ends(TlRawProcess *self) {
    const TlRawMoment start = self->header->start;

    self->end = self->header->latest[self->header->latest_index % 2];
    if (self->end.time > start.time && self->end.ticks > start.ticks)
        self->seconds_a_tick =
            tl_raw_seconds(self->end.time - start.time) / (double)(self->end.ticks - start.ticks);
    else
        self->end = start;

    for (guint t = 0; t < self->threads->len; t++) {
        const TlRawThreadData *thread = g_ptr_array_index(self->threads, t);
        extend_to(self, MAX(thread->record->start.time, thread->end.time));
        for (guint s = 0; s < thread->samples->len; s++)
            extend_to(self, ((const TlRawSample *)g_ptr_array_index(thread->samples, s))->time);
    }
    for (guint t = 0; t < self->threads->len; t++) {
        TlRawThreadData *thread = g_ptr_array_index(self->threads, t);
        if (thread->end.time == 0)
            thread->end = self->end;
        thread->end.time = MAX(thread->end.time, thread->record->start.time);
    }
}

static int by_id(gconstpointer left, gconstpointer right) {
    const TlRawThreadData *a = *(TlRawThreadData *const *)left;
    const TlRawThreadData *b = *(TlRawThreadData *const *)right;
    return a->record->id < b->record->id ? -1 : 1;
}

TlRawProcess *tl_raw_process_new(GBytes *bytes, GError **error) {
    gsize size;
    const TlRawHeader *header = g_bytes_get_data(bytes, &size);

    if (size < sizeof *header || header->magic != TL_RAW_MAGIC) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                    _("it is empty or cut short, as happens when the disk is full"));
        return NULL;
    }
    if (header->version != TL_RAW_VERSION) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                    _("another version of the recorder wrote it"));
        return NULL;
    }

    TlRawProcess *self = g_new(TlRawProcess, 1);
    *self = (TlRawProcess){
        .bytes = g_bytes_ref(bytes),
        .header = header,
        .host = g_strndup(header->host, sizeof header->host),
        .program = g_strndup(header->program, sizeof header->program),
        .threads = g_ptr_array_new_with_free_func(free_thread),
        .modules = g_ptr_array_new(),
    };

    g_autoptr(GHashTable) threads = g_hash_table_new(NULL, NULL);
    const Parser parser = {self, threads};
    self->is_damaged = !read_chunks(&parser, FALSE);
    self->is_damaged |= !read_chunks(&parser, TRUE);
    g_ptr_array_sort(self->threads, by_id);
    find_ends(self);
    return self;
}

void tl_raw_process_free(TlRawProcess *self) {
    g_ptr_array_unref(self->threads);
    g_ptr_array_unref(self->modules);
    g_free(self->host);
    g_free(self->program);
    g_bytes_unref(self->bytes);
    g_free(self);
}

const guint64 *tl_raw_node_get_stack(const TlRawNode *node) {
    return (const guint64 *)((const char *)node + node->record.size) - node->depth;
}

double tl_raw_process_node_seconds(const TlRawProcess *self, const TlRawThreadData *thread,
                                   const TlRawNode *node) {
    const gint64 ticks = (gint64)((guint64)node->ticks + (node->ticks < 0 ? thread->end.ticks : 0));
    return (double)MAX(ticks, 0) * self->seconds_a_tick;
}

guint64 tl_raw_process_since_epoch(const TlRawProcess *self, guint64 time) {
    return self->header->start_since_epoch + (time - self->header->start.time);
}
