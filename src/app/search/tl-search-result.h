/* An item of the search's results: a file, which lists its matches, or one of those. */
#pragma once

#include "tl-pattern.h"

#define TL_TYPE_SEARCH_RESULT (tl_search_result_get_type())
G_DECLARE_FINAL_TYPE(TlSearchResult, tl_search_result, TL, SEARCH_RESULT, GObject)

/* Any thread may make one. It is a GListModel of further results. */
TlSearchResult *tl_search_result_new(const char *file, GArray *matches);

const char *tl_search_result_get_file(TlSearchResult *self);
gboolean tl_search_result_is_file(TlSearchResult *self);
/* Of a file, the first. */
const TlPatternMatch *tl_search_result_get_match(TlSearchResult *self);
