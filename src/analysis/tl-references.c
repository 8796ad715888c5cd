#include "tl-references.h"

#include "tl-dispatch.h"

/* In bytes. */
enum {
    MOST_BEFORE = 60,
    MOST_AFTER = 160,
};

/* Goes down a file's lines. */
typedef struct {
    const char *start;
    const char *end; /* of the line, before its break */
    guint32 number;
} Line;

static void find_end(Line *line) {
    line->end = line->start + strcspn(line->start, "\r\n");
}

static void go_to_line(Line *line, guint32 number) {
    for (; line->number < number; line->number++) {
        line->start = line->end + (strncmp(line->end, "\r\n", 2) == 0 ? 2 : *line->end != '\0');
        find_end(line);
    }
}

static gboolean is_inside_character(const char *byte) {
    return (*byte & 0xc0) == 0x80;
}

static void append_text(GString *text, const char *start, const char *end) {
    g_autofree char *valid = g_utf8_make_valid(start, end - start);
    g_string_append(text, g_strdelimit(valid, "\t", ' '));
}

static const char *find_name(const TlReference *reference, const Line *line) {
    return line->start + MIN(MAX(reference->place.column, 1) - 1, line->end - line->start);
}

static void quote(TlReferences *self, TlReference *reference, const Line *line) {
    const char *name = find_name(reference, line);
    const char *after = name + MIN(reference->place.length, line->end - name);
    const char *first = MIN(name, line->start + strspn(line->start, " \t"));
    const char *last = after + MIN(MOST_AFTER, line->end - after);
    g_autoptr(GString) text = g_string_new(name - first > MOST_BEFORE ? "…" : "");

    first = name - MIN(MOST_BEFORE, name - first);
    while (first < name && is_inside_character(first))
        first++;
    while (last > after && is_inside_character(last))
        last--;
    append_text(text, first, name);
    reference->mark_start = text->len;
    append_text(text, name, after);
    reference->mark_end = text->len;
    append_text(text, after, last);
    reference->text = g_string_chunk_insert(self->texts, text->str);
}

/* Base::f() calls just that method. */
static gboolean is_qualified(const TlReference *reference, const Line *line) {
    const char *name = find_name(reference, line);
    return name > line->start && name[-1] == ':' && name - 1 > line->start && name[-2] == ':';
}

static gboolean is_at(const TlReference *a, const TlReference *b) {
    return a->place.line == b->place.line && a->place.column == b->place.column;
}

static void add_file(TlReferences *self, const TlReference *found, guint count) {
    TlReferenceFile file = {found->place.file};
    g_autofree char *bytes = NULL;
    gsize length = 0;

    file.has_changed = !g_file_get_contents(file.path, &bytes, &length, NULL) ||
                       !tl_index_has_text(self->index, file.path, bytes, length);
    if (bytes == NULL)
        bytes = g_strdup("");

    Line line = {bytes, NULL, 1};
    find_end(&line);
    file.references = &g_array_index(self->all, TlReference, self->all->len);
    for (guint i = 0; i < count; i++) {
        TlReference reference = found[i];

        go_to_line(&line, reference.place.line);
        if ((file.count > 0 && is_at(&reference, &file.references[file.count - 1])) ||
            (reference.through != NULL && is_qualified(&reference, &line)))
            continue;
        if (file.has_changed)
            reference.place.length = 0;
        quote(self, &reference, &line);
        g_array_append_val(self->all, reference);
        self->counts[reference.place.role]++;
        file.count++;
    }
    if (file.count > 0)
        g_array_append_val(self->files, file);
}

static void add_places(GArray *found, TlIndex *index, TlSymbolId id, const TlSymbol *through) {
    g_autoptr(GArray) places = tl_index_list_references(index, id);

    for (guint i = 0; i < places->len; i++) {
        const TlReference reference = {g_array_index(places, TlOccurrence, i), through};
        if (through == NULL || reference.place.role == TL_OCCURS_AS_CALL)
            g_array_append_val(found, reference);
    }
}

static int by_place(gconstpointer left, gconstpointer right) {
    const TlOccurrence *a = &((const TlReference *)left)->place;
    const TlOccurrence *b = &((const TlReference *)right)->place;

    if (a->file != b->file)
        return strcmp(a->file, b->file);
    return (int)(a->line - b->line) ?: (int)(a->column - b->column) ?: (int)(a->role - b->role);
}

static GArray *find_places(TlIndex *index, TlSymbolId id) {
    const TlSymbol *symbol = tl_index_get_symbol(index, id);
    g_autoptr(GPtrArray) family =
        symbol != NULL && symbol->kind == TL_SYMBOL_METHOD
            ? tl_dispatch_list_family(index, symbol, TL_RELATION_OVERRIDDEN)
            : g_ptr_array_new();
    GArray *found = g_array_new(FALSE, FALSE, sizeof(TlReference));

    add_places(found, index, id, NULL);
    for (guint i = 1; i < family->len; i++)
        add_places(found, index, ((const TlSymbol *)family->pdata[i])->id, family->pdata[i]);
    g_array_sort(found, by_place);
    return found;
}

static int get_rank(TlIndex *index, const TlReferenceFile *file) {
    const TlSymbol *symbol = tl_index_find_file(index, file->path);
    TlOccurrenceRole best = TL_OCCURS_AS_CALL;

    if (symbol != NULL && (symbol->flags & TL_SYMBOL_LIBRARY))
        return TL_OCCURS_AS_USE;
    for (guint i = 0; i < file->count && best != TL_OCCURS_AS_DEFINITION; i++)
        best = MIN(best, file->references[i].place.role);
    return (int)best;
}

static int by_rank(gconstpointer a, gconstpointer b, gpointer index) {
    return get_rank(index, a) - get_rank(index, b);
}

static const char *find_own_name(TlReferences *self, TlSymbolId id) {
    const TlSymbol *symbol = tl_index_get_symbol(self->index, id);

    for (guint i = 0; i < self->all->len && symbol == NULL; i++) {
        const TlReference *reference = &g_array_index(self->all, TlReference, i);
        if (reference->mark_end > reference->mark_start)
            return g_string_chunk_insert_len(self->texts, reference->text + reference->mark_start,
                                             reference->mark_end - reference->mark_start);
    }
    return symbol != NULL ? symbol->qualified : "";
}

TlReferences *tl_references_new(TlIndex *index, TlSymbolId id, GCancellable *cancellable) {
    g_autoptr(GArray) found = find_places(index, id);
    TlReferences *self = g_new(TlReferences, 1);

    *self = (TlReferences){
        .index = tl_index_ref(index),
        /* The files point into it, so it must not grow. */
        .all = g_array_sized_new(FALSE, FALSE, sizeof(TlReference), found->len),
        .files = g_array_new(FALSE, FALSE, sizeof(TlReferenceFile)),
        .texts = g_string_chunk_new(1 << 14),
    };
    for (guint first = 0, end = 0; first < found->len && !g_cancellable_is_cancelled(cancellable);
         first = end) {
        const TlReference *references = (const TlReference *)found->data;
        while (end < found->len && references[end].place.file == references[first].place.file)
            end++;
        add_file(self, references + first, end - first);
    }
    g_array_sort_with_data(self->files, by_rank, index);
    self->name = find_own_name(self, id);
    return self;
}

void tl_references_free(TlReferences *self) {
    g_string_chunk_free(self->texts);
    g_array_unref(self->files);
    g_array_unref(self->all);
    tl_index_unref(self->index);
    g_free(self);
}
