/* The base of the drawn views, shared by the window and by export. A chart paints what lies in
 * its viewport, and remembers where it put each thing so that a point can be looked up. */
#pragma once

#include "tl-call-tree.h"
#include "tl-palette.h"

#include <pango/pangocairo.h>

typedef struct TlChart TlChart;

typedef enum {
    TL_STEP_LEFT,
    TL_STEP_RIGHT,
    TL_STEP_UP,
    TL_STEP_DOWN,
} TlStep;

/* One thing in a chart. */
typedef struct {
    cairo_rectangle_t box;     /* in the viewport */
    TlFunctionId function;     /* what it stands for: a function, maybe on a call path... */
    TlNodeId path;             /* TL_NO_ID where there is none */
    TlLocationRange locations; /* ...or else locations; the count is 0 if it stands for neither */

    /* Which of the chart's things it is. */
    TlBranch *branch;
    gint64 row;
    int series;
} TlMark;

/* A chart that neither scrolls nor shows a function has no measure, follow or locate_focus. */
typedef struct {
    /* The height of the whole chart. */
    double (*measure)(TlChart *self);
    void (*paint)(TlChart *self, cairo_t *cr);
    /* Plain text; the first line names the thing. */
    char *(*describe)(const TlChart *self, const TlMark *mark);
    /* Moves the focus to the selection, unless it is on it. */
    void (*follow)(TlChart *self);
    /* Moves the focus; FALSE if there is nowhere to go. */
    gboolean (*step)(TlChart *self, TlStep step);
    /* The focus's top, from the top of the whole chart. */
    double (*locate_focus)(TlChart *self);
    void (*clear)(TlChart *self);
} TlChartClass;

typedef struct {
    TlColour text;
    TlColour background;
    TlColour accent;
} TlChartColours;

struct TlChart {
    const TlChartClass *klass;
    TlRun *run;
    const TlMetric *metric;

    /* Whoever shows the chart sets these. */
    TlChartColours colours;
    double width;
    double height;
    double scroll;
    gboolean is_squeezed; /* rows grow thin to fit the height, in place of scrolling */
    gboolean shows_focus;

    /* The selection; see tl_chart_select(). */
    TlFunctionId function;
    TlNodeId path;
    TlLocationRange locations;

    TlMark focus; /* where the keyboard is; its box is not kept up */
    PangoLayout *layout;
    double row_height; /* of a row that holds a line of text */
    GArray *marks;
};

void tl_chart_free(TlChart *self);

/* Needed before measuring or painting. */
void tl_chart_set_font(TlChart *self, PangoContext *context, const PangoFontDescription *font);

void tl_chart_select(TlChart *self, TlFunctionId function, TlNodeId path,
                     TlLocationRange locations);

void tl_chart_paint(TlChart *self, cairo_t *cr);

/* These look in what was last painted, and return NULL if it is not there. */
const TlMark *tl_chart_pick(const TlChart *self, double x, double y);
const TlMark *tl_chart_find_painted_focus(const TlChart *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlChart, tl_chart_free)

/* For the kinds of chart. */

void tl_chart_init(TlChart *self, const TlChartClass *klass, TlRun *run, const TlMetric *metric);
const TlFunction *tl_chart_get_function(const TlChart *self, TlFunctionId function);

/* Puts the edges on whole pixels: that is sharp, and cairo's fast path. */
cairo_rectangle_t tl_chart_snap(double left, double top, double right, double bottom);
void tl_chart_fill(cairo_t *cr, cairo_rectangle_t box, TlColour colour);
void tl_chart_fill_rounded(cairo_t *cr, cairo_rectangle_t box, TlColour colour);
void tl_chart_outline(cairo_t *cr, cairo_rectangle_t box, TlColour colour, double thickness);

/* Draws the layout's text, centred in the height of `box`; `align` is 0 for left, 1 for right. */
void tl_chart_show_layout(const TlChart *self, cairo_t *cr, cairo_rectangle_t box, double align,
                          TlColour colour);
/* Writes a function's name inside its box, if there is room. */
void tl_chart_label_box(const TlChart *self, cairo_t *cr, cairo_rectangle_t box, const char *name,
                        TlColour ink);
