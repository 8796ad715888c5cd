/* One thing in a trace. */
#pragma once

#include "tl-trace.h"

/* All zeros is no item. */
typedef struct {
    gboolean is_set;
    TlKind kind;
    guint32 track; /* of a state, event or step */
    guint32 depth;
    guint64 index; /* in its lane, or among the links or containers */
} TlItem;

typedef struct {
    guint32 container; /* a link's owner; a container itself */
    guint32 type;
    guint32 value;     /* TL_NO_ID for steps and containers */
    TlTimeRange range; /* a link's may run backwards */
    TlNotePair notes;
} TlItemFacts;

gboolean tl_item_equal(TlItem a, TlItem b);
TlItemFacts tl_item_get_facts(const TlTrace *trace, TlItem item);
