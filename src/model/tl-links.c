#include "tl-links.h"

#include <math.h>

enum {
    BLOCKS_IN_PAGE = TL_LINK_PAGE / TL_LINK_BLOCK
};

#define NO_EXTENT ((TlTimeRange){INFINITY, -INFINITY})

const TlLink *tl_links_get(const TlTrace *trace, guint64 index) {
    const TlLink *page = tl_store_get(trace->store, trace->link_pages[index / TL_LINK_PAGE].links);
    return &page[index % TL_LINK_PAGE];
}

TlTimeRange tl_link_get_extent(const TlLink *link) {
    return (TlTimeRange){MIN(link->start, link->end), MAX(link->start, link->end)};
}

static TlTimeRange join(TlTimeRange a, TlTimeRange b) {
    return (TlTimeRange){MIN(a.from, b.from), MAX(a.to, b.to)};
}

static gboolean touches(TlTimeRange extent, TlTimeRange range) {
    return extent.from < range.to && extent.to >= range.from;
}

static guint32 count_blocks(const TlLinkPage *page) {
    return (page->count + TL_LINK_BLOCK - 1) / TL_LINK_BLOCK;
}

TlLinkPage tl_link_page_make(const TlLink *links, guint32 count, TlShelf *shelf) {
    TlLinkPage page = {.extent = NO_EXTENT, .count = count};
    TlTimeRange extents[BLOCKS_IN_PAGE];

    for (guint32 b = 0; b < count_blocks(&page); b++) {
        extents[b] = NO_EXTENT;
        for (guint32 i = b * TL_LINK_BLOCK; i < MIN(count, (b + 1) * TL_LINK_BLOCK); i++)
            extents[b] = join(extents[b], tl_link_get_extent(&links[i]));
        page.extent = join(page.extent, extents[b]);
    }
    page.links = tl_shelf_put(shelf, links, count * sizeof *links);
    page.extents = tl_shelf_put(shelf, extents, count_blocks(&page) * sizeof *extents);
    return page;
}

static guint64 count_touching_blocks(const TlTrace *trace, TlTimeRange range) {
    guint64 count = 0;

    for (guint32 p = 0; p < trace->facts->n_link_pages; p++) {
        const TlLinkPage *page = &trace->link_pages[p];
        const TlTimeRange *extents = tl_store_get(trace->store, page->extents);

        if (range.from <= page->extent.from && page->extent.to < range.to)
            count += count_blocks(page);
        else if (touches(page->extent, range))
            for (guint32 b = 0; b < count_blocks(page); b++)
                count += touches(extents[b], range);
    }
    return count;
}

/* One block of each `stride`. A fixed place would keep to the same ranks of a program that repeats
 * itself. */
static guint64 choose_block(guint64 group, guint64 stride) {
    return group * stride + (group * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) >> 32) % stride;
}

static gboolean visit_block(const TlTrace *trace, guint64 block, TlTimeRange range,
                            TlLinkVisitor visit, gpointer data) {
    const TlLinkPage *page = &trace->link_pages[block / BLOCKS_IN_PAGE];
    const TlTimeRange *extents = tl_store_get(trace->store, page->extents);
    const guint64 first = block * TL_LINK_BLOCK;
    const guint64 end = MIN(first + TL_LINK_BLOCK, trace->facts->counts[TL_KIND_LINK]);

    if (!touches(extents[block % BLOCKS_IN_PAGE], range))
        return TRUE;

    const TlLink *link = tl_links_get(trace, first);
    for (guint64 i = first; i < end; i++, link++)
        if (touches(tl_link_get_extent(link), range) && !visit(link, i, data))
            return FALSE;
    return TRUE;
}

gboolean tl_links_visit(const TlTrace *trace, TlTimeRange range, guint64 most, TlLinkVisitor visit,
                        gpointer data) {
    const guint64 n_touching = count_touching_blocks(trace, range);
    guint64 stride = 1;

    while (n_touching / stride > MAX(most / TL_LINK_BLOCK, 1))
        stride *= 2;
    for (guint32 p = 0; p < trace->facts->n_link_pages; p++) {
        const guint64 first = (guint64)p * BLOCKS_IN_PAGE;
        const guint64 end = first + count_blocks(&trace->link_pages[p]);

        if (!touches(trace->link_pages[p].extent, range))
            continue;
        for (guint64 group = first / stride; group * stride < end; group++) {
            const guint64 block = choose_block(group, stride);
            if (first <= block && block < end && !visit_block(trace, block, range, visit, data))
                return FALSE;
        }
    }
    return stride == 1;
}
