/* Sorted address ranges. Any struct that begins with a TlSpan can be kept in such an array. */
#pragma once

#include <glib.h>

typedef struct {
    guint64 start;
    guint64 end;
} TlSpan;

static inline int tl_span_compare(gconstpointer left, gconstpointer right) {
    const TlSpan *a = left;
    const TlSpan *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

/* The last span that starts at or before `address`, if it holds it. */
static inline gpointer tl_spans_find(GArray *spans, guint64 address) {
    const gsize size = g_array_get_element_size(spans);
    guint low = 0;
    guint high = spans->len;

    while (low < high) {
        const guint middle = low + (high - low) / 2;
        if (((const TlSpan *)(spans->data + middle * size))->start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    TlSpan *span = low > 0 ? (TlSpan *)(spans->data + (low - 1) * size) : NULL;
    return span != NULL && address < span->end ? span : NULL;
}
