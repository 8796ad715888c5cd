/* A trace's types as a list, each followed by its values. Objects are made only on request. */
#pragma once

#include "tl-trace.h"

#include <gio/gio.h>

typedef struct {
    guint32 type;
    guint32 value; /* TL_NO_ID for the type itself */
} TlLegendEntry;

#define TL_TYPE_LEGEND_LIST (tl_legend_list_get_type())
G_DECLARE_FINAL_TYPE(TlLegendList, tl_legend_list, TL, LEGEND_LIST, GObject)

/* Those that occur in the trace and whose names, or whose types' names, hold `text`. */
GListModel *tl_legend_list_new(const TlTrace *trace, const char *text);

/* Of an item of such a list. */
TlLegendEntry tl_legend_list_get_entry(GObject *item);
