/* Everything that the Browser can list, by name and with its cost. It is counted by reference and
 * never changes. */
#pragma once

#include "tl-symbol-costs.h"

typedef enum {
    TL_CATEGORY_FILES,
    TL_CATEGORY_FUNCTIONS,
    TL_CATEGORY_CLASSES,
    TL_N_CATEGORIES,
} TlCategory;

typedef struct {
    TlSymbolId id;
    const TlSymbol *symbol;
    const TlSymbol *namesake; /* an overload, or a static function of another file; or NULL */
    const TlFlatRow *cost;    /* or NULL */
    guint32 place; /* in tl_code_get_symbols(); TL_NO_ID for a file that only the run names */
    gboolean is_library;
} TlCatalogEntry;

typedef struct {
    TlCode *code;
    TlCosts *costs; /* NULL without a profile, as are the next two */
    TlSymbolCosts *symbol_costs;
    TlFlat *file_costs;
    GArray *categories[TL_N_CATEGORIES]; /* of TlCatalogEntry */
    GPtrArray *measured_files;           /* symbols of its own making */
} TlCatalog;

/* `costs` may be NULL. Call it on a worker. */
TlCatalog *tl_catalog_new(TlCode *code, TlCosts *costs);
TlCatalog *tl_catalog_ref(TlCatalog *self);
void tl_catalog_unref(TlCatalog *self);

/* TL_N_CATEGORIES for a symbol that is not listed, such as a field. */
TlCategory tl_catalog_get_category(const TlSymbol *symbol);

/* NULL if nothing of a function or class was measured. */
const TlFlatRow *tl_catalog_find_cost(const TlCatalog *self, TlSymbolId id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlCatalog, tl_catalog_unref)
