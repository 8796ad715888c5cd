/* The names in one version of a file, and its definitions, as the index has them. Lines are those
 * of that version. */
#pragma once

#include "tl-index.h"
#include "tl-tracking-buffer.h"

typedef struct {
    TlOccurrence occurrence;
    int offset; /* in characters */
    int n_characters;
    gboolean is_local;
    gboolean is_in_edited_line;
    gboolean is_marked; /* a call, type, macro, global or included file */
} TlNameLink;

typedef struct {
    TlIndex *index;
    TlVersion *version;
    GArray *all;            /* of TlNameLink, by place */
    GPtrArray *definitions; /* of TlSymbol */
} TlNameLinks;

/* Slow. Takes `version`. */
TlNameLinks *tl_name_links_new(TlIndex *index, const char *file, TlVersion *version);
void tl_name_links_free(TlNameLinks *self);

/* The version that `index` has of those that `buffer` remembers, or NULL. */
GBytes *tl_name_links_find_indexed(TlIndex *index, const char *file, TlTrackingBuffer *buffer);

/* TlNameLink copies, of the names that edits have left alone in a line of `buffer`, with the
 * offsets that they have now. */
GArray *tl_name_links_list_in_line(const TlNameLinks *self, TlTrackingBuffer *buffer, guint32 line);

/* The innermost function or type around a line of `buffer`, or NULL. */
const TlSymbol *tl_name_links_find_enclosing(const TlNameLinks *self, TlTrackingBuffer *buffer,
                                             guint32 line);

/* The lines that a symbol's definition takes in `buffer`; of several, that nearest to `near`. */
gboolean tl_name_links_find_extent(const TlNameLinks *self, TlTrackingBuffer *buffer,
                                   TlSymbolId symbol, guint32 near, guint32 *first, guint32 *last);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlNameLinks, tl_name_links_free)
