/* Writes a chart, or any drawing, as a PNG, SVG or PDF file. */
#pragma once

#include "tl-breakdown.h"
#include "tl-chart.h"

enum {
    TL_PICTURE_SHORTEST_SIDE = 200,
    TL_PICTURE_LONGEST_SIDE = 16384
};

typedef enum {
    TL_PICTURE_OVERVIEW,
    TL_PICTURE_FLAME,
} TlPictureView;

typedef struct {
    TlPictureView view;
    int width;
    int height;        /* 0 for as much as the chart needs */
    TlTimeRange range; /* of the trace, which the costs cover; empty for all time */

    /* Of an overview; see tl_breakdown_new(). */
    TlBarUnit unit;
    TlFunctionId subject;

    /* Of a flame graph. */
    TlNodeId zoom;
    const char *search;
} TlPicture;

/* Whether the extension of `path` names a format. */
gboolean tl_picture_check_path(const char *path, GError **error);

/* Blocks, and may be called on a worker thread. On failure an older file stays as it was. */
gboolean tl_picture_write(const TlPicture *self, TlCosts *costs, const char *path, GError **error);

/* The same for a chart that has been given its size. */
gboolean tl_picture_write_chart(TlChart *chart, const char *path, GError **error);

typedef struct {
    int width;
    int height;
    void (*draw)(cairo_t *cr, gpointer data); /* covers all of it */
    gpointer data;
} TlDrawing;

/* The same for any drawing. */
gboolean tl_picture_write_drawing(const TlDrawing *drawing, const char *path, GError **error);

/* For a picture's text. It has fonts of its own, so it may move to another thread. */
PangoContext *tl_picture_new_context(void);
