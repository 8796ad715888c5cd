/* A view of a trace, shared by the window and by export: what is shown, and where each part lies.
 * Lengths are in device pixels.
 *
 *   notice | overview of the whole trace
 *   base   | ruler
 *   names  | lanes, the pinned ones first
 *   key to the colours
 */
#pragma once

#include "tl-canvas.h"
#include "tl-digest.h"
#include "tl-highlight.h"
#include "tl-item.h"
#include "tl-lettering.h"
#include "tl-rows.h"
#include "tl-run.h"

typedef struct {
    TlPixel text;
    TlPixel background;
    TlPixel accent;
} TlTheme;

#define TL_THEME_PAPER ((TlTheme){0xff242429, 0xffffffff, 0xff1c71d8})

typedef struct {
    TlPoint from;
    TlPoint to;
    guint64 link;
} TlArrow;

typedef struct TlFrame TlFrame;

typedef struct {
    TlRun *run;
    const TlTrace *trace;
    TlTimeRange bounds; /* all of the trace */

    /* After changing any of these, call tl_timeline_rearrange(). */
    TlLegend *legend;
    TlTree *tree;
    TlRows *rows;
    int chosen_unit;        /* the height of a usual lane; 0 fits the rows to the height */
    int chosen_names_width; /* 0 fits the names */

    /* Whoever shows the timeline sets these. */
    TlTheme theme;
    gint64 scroll;
    TlTimeRange selected_range;
    TlItem selected_item;
    gboolean is_for_export; /* there is no scroll bar to say that rows are out of view */

    TlTimeRange range; /* see tl_timeline_show() */
    TlHighlight *highlight;

    TlLettering *lettering;
    int scale;
    int line; /* the height of a row that holds a line of text */
    int unit;
    int fitting_names_width;
    int width;
    int height;
    TlBox overview;
    TlBox ruler;
    TlBox lanes;
    TlBox key;
    int fixed_height; /* of the pinned rows that do not scroll */

    /* What painting leaves. */
    TlDigest *whole_digest;
    GHashTable *digests; /* of the folded containers in view, by id */
    GPtrArray *brushes;
    TlFrame *unfinished;
    int grain; /* the width of a column that the next sketch starts with */
    GArray *arrows;
    gboolean are_arrows_thinned;
} TlTimeline;

/* `run` has a trace. It needs a font, and then a size. */
TlTimeline *tl_timeline_new(TlRun *run, TlLegend *legend);
void tl_timeline_free(TlTimeline *self);

/* `font` is already enlarged by `scale`. */
void tl_timeline_set_font(TlTimeline *self, PangoContext *context, const PangoFontDescription *font,
                          int scale);
void tl_timeline_set_size(TlTimeline *self, int width, int height);

void tl_timeline_rearrange(TlTimeline *self);
/* Applies tl_tree_filter() to the rows and their summaries. */
guint32 tl_timeline_filter(TlTimeline *self, const char *text);
/* Also after types were hidden or shown, which changes the summaries. */
void tl_timeline_follow_legend(TlTimeline *self);

/* Dims all but these values; see tl_highlight_new(). NULL dims nothing. */
void tl_timeline_set_highlight(TlTimeline *self, GBytes *values);

/* The least length, around `range`, in which the times of the columns still differ. */
double tl_timeline_get_shortest(const TlTimeline *self, TlTimeRange range);
/* The nearest range that lies in the trace and is that long. */
TlTimeRange tl_timeline_limit(const TlTimeline *self, TlTimeRange range);
void tl_timeline_show(TlTimeline *self, TlTimeRange range);

double tl_timeline_get_time(const TlTimeline *self, double x);
double tl_timeline_get_x(const TlTimeline *self, double time);
double tl_timeline_get_overview_time(const TlTimeline *self, double x);
double tl_timeline_get_overview_x(const TlTimeline *self, double time);

/* It may lie out of view. */
gint64 tl_timeline_get_row_y(const TlTimeline *self, const TlRow *row);
/* The part of the height in which it can be seen, over the whole width. */
TlBox tl_timeline_get_row_window(const TlTimeline *self, const TlRow *row);
/* TL_NO_ID if there is none. */
guint32 tl_timeline_find_row(const TlTimeline *self, double y);
int tl_timeline_get_indent(const TlTimeline *self, const TlRow *row);

/* Where the links of a container end, or NAN if it is not shown. */
double tl_timeline_get_container_y(const TlTimeline *self, guint32 container);

/* Scrolls as little as it takes. */
void tl_timeline_scroll_to(TlTimeline *self, const TlRow *row, guint32 lane);

/* These three paint all of an RGB24 `image` of the timeline's size, but for the selection. */

/* Takes the time that an exact picture needs. With `vector`, the image goes there, and text and
 * arrows follow as shapes. */
void tl_timeline_paint(TlTimeline *self, cairo_surface_t *image, cairo_t *vector);

/* Takes a few milliseconds, whatever is in view: crowded lanes get wider columns if they must, and
 * summaries are of a sample. Returns whether the picture is exact all the same. */
gboolean tl_timeline_sketch(TlTimeline *self, cairo_surface_t *image);

typedef enum {
    TL_REFINED_PARTLY, /* the image is not fit to show; call again with the same one */
    TL_REFINED_BETTER,
    TL_REFINED_EXACT,
} TlRefined;

/* Works on an exact picture for a moment. After any change, a sketch must come first. */
TlRefined tl_timeline_refine(TlTimeline *self, cairo_surface_t *image);
void tl_timeline_stop_refining(TlTimeline *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlTimeline, tl_timeline_free)
