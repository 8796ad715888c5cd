/* What a trace says about itself and the things in it, for a column of facts. */
#pragma once

#include "tl-facts.h"
#include "tl-item.h"
#include "tl-legend.h"

/* The name of its value, variable or container, which may not be UTF-8. */
const char *tl_trace_facts_get_name(const TlTrace *trace, TlItem item);

/* Its title, where and when it is, and a link's ends. */
void tl_trace_facts_add_item(GtkBox *facts, const TlLegend *legend, TlItem item);
/* Its extra fields, by name. */
void tl_trace_facts_add_fields(GtkBox *facts, const TlTrace *trace, TlItem item);

void tl_trace_facts_add_range(GtkBox *facts, const TlTrace *trace, TlTimeRange range);
/* Those that are not 0. */
void tl_trace_facts_add_counts(GtkBox *facts, const guint64 counts[TL_N_KINDS]);
