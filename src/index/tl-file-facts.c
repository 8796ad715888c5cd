#include "tl-file-facts.h"

#include <xxhash.h>

#define COMPARE(a, b) ((a) < (b) ? -1 : (a) > (b))

guint64 tl_file_facts_hash_text(const char *bytes, gsize length) {
    return XXH3_64bits(bytes, length);
}

TlFileFacts *tl_file_facts_new(const char *path, gboolean is_library) {
    TlFileFacts *self = g_new(TlFileFacts, 1);

    *self = (TlFileFacts){
        .path = g_strdup(path),
        .is_library = is_library,
        .strings = g_string_new_len("", 1),
        .declarations = g_array_new(FALSE, FALSE, sizeof(TlDeclarationFact)),
        .mentions = g_array_new(FALSE, FALSE, sizeof(TlMentionFact)),
        .relations = g_array_new(FALSE, FALSE, sizeof(TlRelationFact)),
    };
    return self;
}

void tl_file_facts_free(TlFileFacts *self) {
    g_free(self->path);
    g_string_free(self->strings, TRUE);
    g_array_unref(self->declarations);
    g_array_unref(self->mentions);
    g_array_unref(self->relations);
    g_free(self);
}

static guint32 add_string(TlFileFacts *self, const char *text) {
    if (*text == '\0')
        return 0;

    g_autofree char *valid = g_utf8_make_valid(text, -1);
    const guint32 offset = self->strings->len;
    g_string_append_len(self->strings, valid, (gssize)strlen(valid) + 1);
    return offset;
}

guint tl_file_facts_declare(TlFileFacts *self, const TlSymbol *symbol, const char *linkage) {
    const TlDeclarationFact fact = {
        .id = symbol->id,
        .parent = symbol->parent,
        .kind = symbol->kind,
        .flags = symbol->flags,
        .name = add_string(self, symbol->name),
        .qualified = add_string(self, symbol->qualified),
        .signature = add_string(self, symbol->signature),
        .type = add_string(self, symbol->type),
        .linkage = add_string(self, linkage),
        .line = symbol->line,
        .column = symbol->column,
        .first_line = symbol->first_line,
        .last_line = symbol->last_line,
    };

    g_array_append_val(self->declarations, fact);
    return self->declarations->len - 1;
}

void tl_file_facts_declare_file(TlFileFacts *self, const char *qualified) {
    const TlSymbol file = {
        .id = tl_symbol_id_of_file(self->path),
        .kind = TL_SYMBOL_FILE,
        .flags = TL_SYMBOL_DEFINED | (self->is_library ? TL_SYMBOL_LIBRARY : 0),
        .name = strrchr(self->path, '/') + 1,
        .qualified = qualified,
        .signature = "",
        .type = "",
    };
    tl_file_facts_declare(self, &file, "");
}

TlDeclarationFact *tl_file_facts_get_declaration(const TlFileFacts *self, guint position) {
    return &g_array_index(self->declarations, TlDeclarationFact, position);
}

static int compare_mention_places(const TlMentionFact *a, const TlMentionFact *b) {
    return COMPARE(a->symbol, b->symbol)
               ?: COMPARE(a->place.line, b->place.line)
                      ?: COMPARE(a->place.column, b->place.column);
}

static int compare_mentions(gconstpointer left, gconstpointer right) {
    const TlMentionFact *a = left;
    const TlMentionFact *b = right;
    return compare_mention_places(a, b) ?: COMPARE(a->place.role, b->place.role);
}

/* A macro may expand its argument many times. */
static void tidy_mentions(GArray *mentions) {
    TlMentionFact *all = (TlMentionFact *)mentions->data;
    guint kept = 0;

    g_array_sort(mentions, compare_mentions);
    for (guint i = 0; i < mentions->len; i++)
        if (kept == 0 || compare_mention_places(&all[kept - 1], &all[i]) != 0)
            all[kept++] = all[i];
    g_array_set_size(mentions, kept);
}

static int compare_relations(gconstpointer left, gconstpointer right) {
    const TlRelationFact *a = left;
    const TlRelationFact *b = right;
    return COMPARE(a->source, b->source)
               ?: COMPARE(a->target, b->target) ?: COMPARE(a->kind, b->kind);
}

/* The sort is stable, so the first in the text stays. */
static void tidy_relations(GArray *relations) {
    TlRelationFact *all = (TlRelationFact *)relations->data;
    guint kept = 0;

    g_array_sort(relations, compare_relations);
    for (guint i = 0; i < relations->len; i++) {
        if (kept == 0 || compare_relations(&all[kept - 1], &all[i]) != 0)
            all[kept++] = all[i];
        else
            all[kept - 1].flags = tl_relation_flags_join(all[kept - 1].flags, all[i].flags);
    }
    g_array_set_size(relations, kept);
}

static GVariant *pack_array(GArray *array) {
    const gsize size = (gsize)array->len * g_array_get_element_size(array);
    return g_variant_new_fixed_array(G_VARIANT_TYPE_UINT64, array->data, size / sizeof(guint64),
                                     sizeof(guint64));
}

void tl_file_facts_tidy(TlFileFacts *self) {
    tidy_mentions(self->mentions);
    tidy_relations(self->relations);
}

GVariant *tl_file_facts_pack(TlFileFacts *self) {
    tl_file_facts_tidy(self);
    return g_variant_new(
        "(^aybtt@ay@at@at@at)", self->path, self->is_library, self->text_hash, self->variant,
        g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, self->strings->str, self->strings->len, 1),
        pack_array(self->declarations), pack_array(self->mentions), pack_array(self->relations));
}

static void unpack_array(GVariant *packed, gsize child, GArray *array) {
    g_autoptr(GVariant) words = g_variant_get_child_value(packed, child);
    g_array_append_vals(array, g_variant_get_data(words),
                        g_variant_get_size(words) / g_array_get_element_size(array));
}

TlFileFacts *tl_file_facts_unpack(GVariant *packed) {
    g_autoptr(GVariant) strings = NULL;
    const char *path = NULL;
    gboolean is_library = FALSE;
    guint64 text_hash = 0;
    guint64 variant = 0;

    g_variant_get(packed, "(^&aybtt@ayatatat)", &path, &is_library, &text_hash, &variant, &strings,
                  NULL, NULL, NULL);
    TlFileFacts *self = tl_file_facts_new(path, is_library);
    self->text_hash = text_hash;
    self->variant = variant;
    g_string_overwrite_len(self->strings, 0, g_variant_get_data(strings),
                           (gssize)g_variant_get_size(strings));
    unpack_array(packed, 5, self->declarations);
    unpack_array(packed, 6, self->mentions);
    unpack_array(packed, 7, self->relations);
    return self;
}
