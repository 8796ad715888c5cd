/* What some of a trace's links add up to. */
#pragma once

#include "tl-links.h"

typedef enum {
    TL_MEASURE_COUNT,
    TL_MEASURE_BYTES,
    TL_MEASURE_TIME,
    TL_N_MEASURES
} TlMeasure;

typedef struct {
    double sums[TL_N_MEASURES];
} TlTraffic;

/* A link counts if it touches `range`, with all of its bytes and the time that it has in there. */
typedef struct {
    TlTimeRange range; /* empty for all time */
    guint32 type;      /* TL_NO_ID for all */
} TlLinkFilter;

/* "links", "bytes" or "time"; NULL for TL_N_MEASURES. */
const char *tl_measure_get_id(TlMeasure measure);
/* TL_N_MEASURES if there is none with that id. */
TlMeasure tl_measure_find(const char *id);
const char *tl_measure_get_label(TlMeasure measure);
char *tl_measure_format(TlMeasure measure, const TlTrace *trace, double value);

/* Whether it is a type of links that the trace has. */
gboolean tl_traffic_has_type(const TlTrace *trace, guint32 type);

/* Its range, made infinite for all time. */
TlTimeRange tl_link_filter_get_range(const TlLinkFilter *self);
gboolean tl_link_filter_takes_type(const TlLinkFilter *self, guint32 type);

/* Adds a link that touches `range`. Returns whether it has a size. */
gboolean tl_traffic_add_link(TlTraffic *self, const TlTrace *trace, const TlLink *link,
                             TlTimeRange range);
void tl_traffic_add(TlTraffic *self, const TlTraffic *other);

/* A record for each sender and receiver that have a link, in the order of the containers. */
GString *tl_traffic_new_csv(const TlTrace *trace, const TlLinkFilter *filter);
