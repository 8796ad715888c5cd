/* A timeline as a PNG, SVG or PDF file. In the last two the lanes are an image under text and
 * arrows that are shapes, so the file's size follows its pixels. */
#pragma once

#include "tl-timeline.h"

/* One for a picture alone, on white. It still needs a size. */
TlTimeline *tl_timeline_new_for_export(TlRun *run);

/* The same with all that `shown` shows. It shares nothing that changes, so another thread may
 * write it. */
TlTimeline *tl_timeline_copy_for_export(const TlTimeline *shown);

/* Blocks until every summary is exact. On failure an older file stays as it was. */
gboolean tl_timeline_export(TlTimeline *self, const char *path, GError **error);
