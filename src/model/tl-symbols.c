#include "tl-symbols.h"

#include "tl-name.h"

enum {
    STRING_BLOCK_SIZE = 64 * 1024
};

struct TlSymbols {
    GStringChunk *storage;
    GHashTable *strings;
    GArray *functions;
    GHashTable *function_by_key; /* from the interned key to the id plus one */
    GArray *lines;
    TlIdTable *line_ids;
};

TlSymbols *tl_symbols_new(void) {
    TlSymbols *self = g_new(TlSymbols, 1);
    *self = (TlSymbols){
        .storage = g_string_chunk_new(STRING_BLOCK_SIZE),
        .strings = g_hash_table_new(g_str_hash, g_str_equal),
        .functions = g_array_new(FALSE, FALSE, sizeof(TlFunction)),
        .function_by_key = g_hash_table_new(NULL, NULL),
        .lines = g_array_new(FALSE, FALSE, sizeof(TlLine)),
        .line_ids = tl_id_table_new(),
    };
    return self;
}

void tl_symbols_free(TlSymbols *self) {
    g_hash_table_unref(self->strings);
    g_hash_table_unref(self->function_by_key);
    g_string_chunk_free(self->storage);
    g_array_unref(self->functions);
    g_array_unref(self->lines);
    tl_id_table_free(self->line_ids);
    g_free(self);
}

const char *tl_symbols_find_string(const TlSymbols *self, const char *text) {
    return text != NULL ? g_hash_table_lookup(self->strings, text) : NULL;
}

const char *tl_symbols_intern(TlSymbols *self, const char *text) {
    const char *known = tl_symbols_find_string(self, text);
    if (known != NULL || text == NULL)
        return known;

    char *copy = g_string_chunk_insert(self->storage, text);
    g_hash_table_add(self->strings, copy);
    return copy;
}

static TlFunctionId find_interned(const TlSymbols *self, const char *key) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(self->function_by_key, key)) - 1;
}

TlFunctionId tl_symbols_find_function(const TlSymbols *self, const char *key) {
    return find_interned(self, tl_symbols_find_string(self, key));
}

TlFunctionId tl_symbols_add_function(TlSymbols *self, const TlFunction *function) {
    const char *key = tl_symbols_intern(self, function->key);
    const TlFunctionId known = find_interned(self, key);
    if (known != TL_NO_ID)
        return known;

    g_autofree char *name = g_utf8_make_valid(function->name, -1);
    g_auto(TlNameParts) parts = {0};
    if (function->is_free_text)
        parts.brief = g_strdup(name);
    else
        tl_name_parts_init(&parts, name, function->namespace_depth);

    const TlFunction copy = {
        .key = key,
        .name = g_str_equal(name, key) ? key : tl_symbols_intern(self, name),
        .file = tl_symbols_intern(self, function->file),
        .line = function->line,
        .module = tl_symbols_intern(self, function->module),
        .is_system = function->is_system,
        .namespace_depth = parts.namespace_depth,
        .is_free_text = function->is_free_text,

        .brief = tl_symbols_intern(self, parts.brief),
        .namespace_name = tl_symbols_intern(self, parts.namespace_name),
        .class_name = tl_symbols_intern(self, parts.class_name),
    };
    g_array_append_val(self->functions, copy);
    g_hash_table_insert(self->function_by_key, (gpointer)copy.key,
                        GUINT_TO_POINTER(self->functions->len));
    return self->functions->len - 1;
}

const TlFunction *tl_symbols_get_function(const TlSymbols *self, TlFunctionId id) {
    g_assert(id < self->functions->len);
    return &g_array_index(self->functions, TlFunction, id);
}

guint32 tl_symbols_get_n_functions(const TlSymbols *self) {
    return self->functions->len;
}

TlLineId tl_symbols_add_line(TlSymbols *self, const char *file, guint32 number) {
    if (file == NULL || number == 0)
        return TL_NO_ID;

    const TlLine line = {tl_symbols_intern(self, file), number};
    const guint64 address = (guintptr)line.file;
    const TlLineId id = tl_id_table_intern(self->line_ids, (guint32)(address >> 32),
                                           (guint32)address, number, self->lines->len);
    if (id == self->lines->len)
        g_array_append_val(self->lines, line);
    return id;
}

const TlLine *tl_symbols_get_line(const TlSymbols *self, TlLineId id) {
    g_assert(id < self->lines->len);
    return &g_array_index(self->lines, TlLine, id);
}

guint32 tl_symbols_get_n_lines(const TlSymbols *self) {
    return self->lines->len;
}
