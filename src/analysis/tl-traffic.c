#include "tl-traffic.h"

#include "tl-csv.h"
#include "tl-decimal.h"
#include "tl-quantity.h"
#include "tl-trace-words.h"

#include <glib/gi18n.h>
#include <math.h>

static const struct {
    const char *id;
    const char *label;
} measures[TL_N_MEASURES + 1] = {
    [TL_MEASURE_COUNT] = {"links", N_("Links")},
    [TL_MEASURE_BYTES] = {"bytes", N_("Bytes")},
    [TL_MEASURE_TIME] = {"time", N_("Time")},
};

const char *tl_measure_get_id(TlMeasure measure) {
    return measures[measure].id;
}

TlMeasure tl_measure_find(const char *id) {
    TlMeasure measure = 0;

    while (measure < TL_N_MEASURES && !g_str_equal(measures[measure].id, id))
        measure++;
    return measure;
}

const char *tl_measure_get_label(TlMeasure measure) {
    return _(measures[measure].label);
}

char *tl_measure_format(TlMeasure measure, const TlTrace *trace, double value) {
    if (measure == TL_MEASURE_BYTES && value < 0x1p63)
        return g_format_size((guint64)round(value));
    return tl_quantity_format(
        value, measure == TL_MEASURE_TIME ? tl_trace_get_text(trace, trace->facts->unit) : NULL);
}

gboolean tl_traffic_has_type(const TlTrace *trace, guint32 type) {
    return type < trace->facts->n_types && trace->types[type].kind == TL_KIND_LINK &&
           trace->types[type].count > 0;
}

TlTimeRange tl_link_filter_get_range(const TlLinkFilter *self) {
    return self->range.from < self->range.to ? self->range : (TlTimeRange){-INFINITY, INFINITY};
}

gboolean tl_link_filter_takes_type(const TlLinkFilter *self, guint32 type) {
    return self->type == TL_NO_ID || self->type == type;
}

gboolean tl_traffic_add_link(TlTraffic *self, const TlTrace *trace, const TlLink *link,
                             TlTimeRange range) {
    const TlTimeRange extent = tl_link_get_extent(link);
    const char *text = tl_trace_find_note(trace, link->notes, TL_ROLE_SIZE);
    /* Producers write "NA" or -1 where they do not know it. */
    const double size = text != NULL ? tl_decimal_parse(text, strlen(text), 0) : NAN;

    self->sums[TL_MEASURE_COUNT]++;
    self->sums[TL_MEASURE_TIME] += MIN(extent.to, range.to) - MAX(extent.from, range.from);
    self->sums[TL_MEASURE_BYTES] += size > 0 ? size : 0;
    return size >= 0;
}

void tl_traffic_add(TlTraffic *self, const TlTraffic *other) {
    for (TlMeasure measure = 0; measure < TL_N_MEASURES; measure++)
        self->sums[measure] += other->sums[measure];
}

typedef struct {
    guint32 from;
    guint32 to;
    TlTraffic traffic;
    gboolean has_size;
} Pair;

typedef struct {
    const TlTrace *trace;
    const TlLinkFilter *filter;
    GTree *pairs;
} Pairing;

static int compare_pairs(gconstpointer first, gconstpointer second, gpointer data) {
    const Pair *a = first;
    const Pair *b = second;

    return a->from != b->from ? (a->from > b->from) - (a->from < b->from)
                              : (a->to > b->to) - (a->to < b->to);
}

static gboolean add_to_pair(const TlLink *link, guint64 index, gpointer data) {
    const Pairing *self = data;
    const Pair empty = {link->from, link->to};

    if (!tl_link_filter_takes_type(self->filter, self->trace->values[link->value].type))
        return TRUE;

    Pair *pair = g_tree_lookup(self->pairs, &empty);
    if (pair == NULL) {
        pair = g_memdup2(&empty, sizeof empty);
        g_tree_insert(self->pairs, pair, pair);
    }
    pair->has_size |= tl_traffic_add_link(&pair->traffic, self->trace, link,
                                          tl_link_filter_get_range(self->filter));
    return TRUE;
}

static void add_record(GString *csv, const TlTrace *trace, const Pair *pair) {
    g_autofree char *around_sender = tl_words_dup_ancestors(trace, pair->from);
    g_autofree char *around_receiver = tl_words_dup_ancestors(trace, pair->to);

    tl_csv_add_text(csv, tl_words_get_container(trace, pair->from));
    tl_csv_add_text(csv, tl_words_get_container(trace, pair->to));
    tl_csv_add_number(csv, pair->traffic.sums[TL_MEASURE_COUNT]);
    tl_csv_add_number(csv, pair->has_size ? pair->traffic.sums[TL_MEASURE_BYTES] : NAN);
    tl_csv_add_number(csv, pair->traffic.sums[TL_MEASURE_TIME]);
    tl_csv_add_text(csv, tl_trace_get_text(trace, trace->facts->unit));
    tl_csv_add_text(csv, around_sender);
    tl_csv_add_text(csv, around_receiver);
    tl_csv_end_record(csv);
}

GString *tl_traffic_new_csv(const TlTrace *trace, const TlLinkFilter *filter) {
    g_autoptr(GTree) pairs = g_tree_new_full(compare_pairs, NULL, g_free, NULL);
    GString *csv = g_string_new("sender,receiver,links,bytes,time,unit,sender_in,receiver_in\r\n");

    tl_links_visit(trace, tl_link_filter_get_range(filter), G_MAXUINT64, add_to_pair,
                   &(Pairing){trace, filter, pairs});
    for (GTreeNode *node = g_tree_node_first(pairs); node != NULL; node = g_tree_node_next(node))
        add_record(csv, trace, g_tree_node_value(node));
    return csv;
}
