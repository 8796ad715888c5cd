#include "tl-listing.h"

#include "tl-symbol-search.h"

typedef struct {
    const TlListingQuery *query;
    GStrv words;
    const guint8 *matches; /* by place; NULL without words */
} Filter;

static void collect_file(TlListing *self, const char *file) {
    TlIndex *index = tl_code_get_index(self->catalog->code);
    g_autoptr(GPtrArray) definitions = tl_index_list_definitions(index, file);
    g_autoptr(GArray) names = tl_index_list_occurrences(index, file);

    for (guint i = 0; i < names->len; i++) {
        const TlOccurrence *name = &g_array_index(names, TlOccurrence, i);
        if (name->role == TL_OCCURS_AS_DECLARATION)
            g_hash_table_insert(self->in_file, GSIZE_TO_POINTER(name->symbol), NULL);
    }
    for (guint i = 0; i < definitions->len; i++) {
        const TlSymbol *symbol = definitions->pdata[i];
        g_hash_table_insert(self->in_file, GSIZE_TO_POINTER(symbol->id), (gpointer)symbol);
    }
}

static gboolean is_in_file(const TlListing *self, const TlCatalogEntry *entry, const char *file) {
    return g_hash_table_contains(self->in_file, GSIZE_TO_POINTER(entry->id)) ||
           g_strcmp0(entry->symbol->file, file) == 0;
}

static gboolean has_words(const Filter *filter, const TlCatalogEntry *entry) {
    if (filter->matches == NULL || entry->place != TL_NO_ID)
        return filter->matches == NULL || filter->matches[entry->place];

    g_autofree char *lower = g_ascii_strdown(entry->symbol->qualified, -1);
    return tl_search_get_fit(filter->words, lower, 0) != TL_FIT_NONE;
}

static double get_cost(const TlCatalogEntry *entry) {
    return entry->symbol->kind == TL_SYMBOL_FILE ? entry->cost->self : entry->cost->inclusive;
}

static int by_falling_cost(gconstpointer left, gconstpointer right) {
    const double lead = get_cost(*(const TlCatalogEntry *const *)right) -
                        get_cost(*(const TlCatalogEntry *const *)left);
    return (lead > 0) - (lead < 0);
}

static void fill(TlListing *self, TlCategory category, const Filter *filter) {
    const TlListingQuery *query = filter->query;
    const GArray *entries = self->catalog->categories[category];
    const char *file = category != TL_CATEGORY_FILES ? query->file : NULL;
    /* Those that are ordered by cost, the user's others, and the libraries' others. */
    GPtrArray *parts[] = {g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new()};

    for (guint i = 0; i < entries->len; i++) {
        TlCatalogEntry *entry = &g_array_index(entries, TlCatalogEntry, i);
        const gboolean is_kept = entry->id == query->kept;

        if (!is_kept &&
            (!has_words(filter, entry) || (file != NULL && !is_in_file(self, entry, file))))
            continue;
        if (entry->is_library && !query->has_libraries && !is_kept)
            self->n_hidden[category]++;
        else
            g_ptr_array_add(
                parts[query->is_by_cost && entry->cost != NULL ? 0 : 1 + entry->is_library], entry);
    }
    g_ptr_array_sort(parts[0], by_falling_cost);
    g_ptr_array_extend_and_steal(parts[0], parts[1]);
    g_ptr_array_extend_and_steal(parts[0], parts[2]);
    self->categories[category] = parts[0];
}

TlListing *tl_listing_new(TlCatalog *catalog, const TlListingQuery *query) {
    TlListing *self = g_new0(TlListing, 1);
    g_auto(GStrv) words = tl_search_split(query->text ?: "");
    g_autofree guint8 *matches = *words != NULL ? tl_symbol_filter(catalog->code, words) : NULL;

    self->catalog = tl_catalog_ref(catalog);
    self->in_file = g_hash_table_new(NULL, NULL);
    if (query->file != NULL)
        collect_file(self, query->file);
    for (TlCategory category = 0; category < TL_N_CATEGORIES; category++)
        fill(self, category, &(Filter){query, words, matches});
    return self;
}

void tl_listing_free(TlListing *self) {
    for (TlCategory category = 0; category < TL_N_CATEGORIES; category++)
        g_ptr_array_unref(self->categories[category]);
    g_hash_table_unref(self->in_file);
    tl_catalog_unref(self->catalog);
    g_free(self);
}

const TlCatalogEntry *tl_listing_get(const TlListing *self, TlCategory category, guint position) {
    return position < self->categories[category]->len ? self->categories[category]->pdata[position]
                                                      : NULL;
}

const TlSymbol *tl_listing_get_symbol(const TlListing *self, const TlCatalogEntry *entry) {
    return g_hash_table_lookup(self->in_file, GSIZE_TO_POINTER(entry->id)) ?: entry->symbol;
}

guint tl_listing_find(const TlListing *self, TlCategory category, TlSymbolId id) {
    for (guint i = 0; i < self->categories[category]->len && id != 0; i++)
        if (tl_listing_get(self, category, i)->id == id)
            return i;
    return G_MAXUINT;
}
