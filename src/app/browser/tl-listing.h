/* The part of a catalog that a search, a file and the options leave, in order. */
#pragma once

#include "tl-catalog.h"

typedef struct {
    const char *text;
    const char *file; /* only the functions and classes that it defines or declares; or NULL */
    TlSymbolId kept;  /* listed even if it does not match, or is a library's */
    gboolean has_libraries;
    gboolean is_by_cost;
} TlListingQuery;

typedef struct {
    TlCatalog *catalog;
    GPtrArray
        *categories[TL_N_CATEGORIES]; /* of TlCatalogEntry: the user's, then those of libraries */
    guint n_hidden[TL_N_CATEGORIES];  /* matches in libraries that were not asked for */
    GHashTable *in_file;              /* from an id to its symbol as the query's file has it */
} TlListing;

/* Call it on a worker. */
TlListing *tl_listing_new(TlCatalog *catalog, const TlListingQuery *query);
void tl_listing_free(TlListing *self);

/* NULL past the end. */
const TlCatalogEntry *tl_listing_get(const TlListing *self, TlCategory category, guint position);

/* Of a symbol that several files define, such as `main`, the one in the query's file. */
const TlSymbol *tl_listing_get_symbol(const TlListing *self, const TlCatalogEntry *entry);

/* G_MAXUINT if it is not listed. */
guint tl_listing_find(const TlListing *self, TlCategory category, TlSymbolId id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlListing, tl_listing_free)
