/* A trace's links. They lie in the order in which they were completed, in blocks whose extents are
 * known, so a range of time visits few others. */
#pragma once

#include "tl-trace.h"

enum {
    TL_LINK_BLOCK = 32,
    TL_LINK_PAGE = 512 * TL_LINK_BLOCK
};

struct TlLinkPage {
    TlStorePlace links;
    TlStorePlace extents; /* a TlTimeRange for each block */
    TlTimeRange extent;
    guint64 count;
};

/* `index` is less than the trace's count of links. */
const TlLink *tl_links_get(const TlTrace *trace, guint64 index);

/* From its earlier end to its later one. */
TlTimeRange tl_link_get_extent(const TlLink *link);

/* Returns FALSE to stop. */
typedef gboolean (*TlLinkVisitor)(const TlLink *link, guint64 index, gpointer data);

/* Visits the links that touch `range`. If they are more than about `most`, it visits whole blocks
 * that are spread evenly, and that mostly stay the same when the range moves; it then returns
 * FALSE. */
gboolean tl_links_visit(const TlTrace *trace, TlTimeRange range, guint64 most, TlLinkVisitor visit,
                        gpointer data);

/* Stores up to TL_LINK_PAGE links. */
TlLinkPage tl_link_page_make(const TlLink *links, guint32 count, TlShelf *shelf);
