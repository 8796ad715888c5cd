/* Shared by the files that make up TlBrowserTool. */
#pragma once

#include "tl-browser-tool.h"
#include "tl-list.h"
#include "tl-listing.h"
#include "tl-methods.h"

typedef struct {
    TlBrowserTool *tool;
    TlCategory category;
    GtkWidget *page;
    GtkLabel *heading;
    TlList *list;
} TlBrowserColumn;

struct _TlBrowserTool {
    TlTool parent_instance;

    GtkEditable *search;
    GtkWidget *switcher;
    GtkWidget *notice;
    GtkWidget *file_chip;
    GtkLabel *file_label;
    AdwLeaflet *pages;
    TlBrowserColumn columns[TL_N_CATEGORIES];
    TlMethods *methods;
    GSimpleActionGroup *actions;
    guint fold_source;

    gboolean has_project;
    TlListingQuery query; /* its file is interned, and its text is the search's */
    TlCatalog *catalog;   /* the latest; NULL until the first is made */
    TlListing *listing;   /* what is shown, perhaps of an older catalog; likewise */
    GCancellable *cataloguing;
    GCancellable *listing_job;
    gboolean has_new_query; /* the next listing starts at its top, or at what is selected */
    gboolean must_follow;   /* the selection was made elsewhere, and is not in view yet */
    gboolean is_publishing;
};

/* Lists anew after a change of the query. */
void tl_browser_tool_ask(TlBrowserTool *self);
/* NULL for every file. */
void tl_browser_tool_narrow(TlBrowserTool *self, const char *file);

/* tl-browser-columns.c: the three lists. */
void tl_browser_column_init(TlBrowserColumn *self, TlBrowserTool *tool, TlCategory category);
/* Shows the tool's listing. With `old`, what was in view there stays in view. */
void tl_browser_column_refill(TlBrowserColumn *self, const TlListing *old);
/* FALSE if it is not listed. */
gboolean tl_browser_column_select(TlBrowserColumn *self, TlSymbolId id, gboolean reveals);
