#include "tl-timeline.h"

#include "tl-brush.h"
#include "tl-fit.h"
#include "tl-names.h"
#include "tl-ruler.h"

#include <float.h>
#include <math.h>

enum {
    LINE_PADDING = 3,
    OVERVIEW_HEIGHT = 30,
    INDENT = 10,
    FEWEST_NANOSECONDS = 10,
    NARROWEST_NAMES = 48
};

/* Leaves room for what happens at the very start and end. */
#define MARGIN 0.004

static TlTimeRange find_bounds(const TlTraceFacts *facts) {
    TlTimeRange bounds = facts->extent;

    /* Where times are dates, containers are still often made at 0. */
    if (facts->origin != 0 && facts->activity.from < facts->activity.to)
        bounds.from = facts->activity.from;
    if (!(bounds.from < bounds.to))
        bounds.to = bounds.from + MAX(1, fabs(bounds.from) * 1e-6);

    const double margin = (bounds.to - bounds.from) * MARGIN;
    return (TlTimeRange){bounds.from - margin, bounds.to + margin};
}

TlTimeline *tl_timeline_new(TlRun *run, TlLegend *legend) {
    TlTimeline *self = g_new0(TlTimeline, 1);

    self->run = g_object_ref(run);
    self->trace = tl_run_get_trace(run);
    self->range = self->bounds = find_bounds(self->trace->facts);
    self->legend = tl_legend_ref(legend);
    self->tree = tl_tree_new(self->trace);
    self->rows = tl_rows_new(self->tree, self->legend);
    self->theme = TL_THEME_PAPER;
    self->whole_digest = tl_digest_new(self->legend, NULL, TL_TRACE_ROOT);
    self->digests = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)tl_digest_free);
    self->brushes = g_ptr_array_new_with_free_func((GDestroyNotify)tl_brush_free);
    self->arrows = g_array_new(FALSE, FALSE, sizeof(TlArrow));
    return self;
}

void tl_timeline_free(TlTimeline *self) {
    tl_timeline_stop_refining(self);
    g_array_unref(self->arrows);
    g_ptr_array_unref(self->brushes);
    g_hash_table_unref(self->digests);
    tl_digest_free(self->whole_digest);
    g_clear_pointer(&self->lettering, tl_lettering_free);
    g_clear_pointer(&self->highlight, tl_highlight_free);
    tl_rows_free(self->rows);
    tl_tree_free(self->tree);
    tl_legend_unref(self->legend);
    g_object_unref(self->run);
    g_free(self);
}

void tl_timeline_set_font(TlTimeline *self, PangoContext *context, const PangoFontDescription *font,
                          int scale) {
    g_clear_pointer(&self->lettering, tl_lettering_free);
    self->lettering = tl_lettering_new(context, font);
    self->scale = scale;
    self->line = tl_lettering_get_height(self->lettering) + LINE_PADDING * scale;
    self->fitting_names_width = tl_names_measure(self);
}

static void measure_rows(TlTimeline *self) {
    const TlRows *rows = self->rows;

    self->unit = self->chosen_unit != 0 ? self->chosen_unit : tl_fit_choose_unit(self);
    tl_rows_measure(self->rows, self->unit, self->line);

    const guint32 n_fixed = MIN(rows->n_pinned, tl_rows_find(rows, self->lanes.height / 2));
    const TlRow *last = n_fixed > 0 ? tl_rows_get(rows, n_fixed - 1) : NULL;
    self->fixed_height = last != NULL ? (int)last->top + last->height : 0;
    self->scroll = MAX(MIN(self->scroll, rows->height - self->lanes.height), 0);
}

void tl_timeline_set_size(TlTimeline *self, int width, int height) {
    const int wanted = self->chosen_names_width != 0
                           ? MAX(self->chosen_names_width, NARROWEST_NAMES * self->scale)
                           : MIN(self->fitting_names_width, width / 4);
    const int left = MIN(wanted, width * 2 / 3);
    const int bar = self->line + 4 * self->scale;

    tl_timeline_stop_refining(self);
    self->width = width;
    self->height = height;
    self->overview = (TlBox){left, 0, width - left, OVERVIEW_HEIGHT * self->scale};
    self->ruler = (TlBox){left, self->overview.height, width - left, bar};
    self->key = (TlBox){0, height - bar, width, bar};

    const int top = self->ruler.y + bar;
    self->lanes = (TlBox){left, top, width - left, MAX(self->key.y - top, 0)};
    measure_rows(self);
}

void tl_timeline_rearrange(TlTimeline *self) {
    tl_rows_list(self->rows);
    tl_timeline_set_size(self, self->width, self->height);
}

guint32 tl_timeline_filter(TlTimeline *self, const char *text) {
    const guint32 count = tl_tree_filter(self->tree, text);

    self->scroll = 0;
    tl_timeline_rearrange(self);
    g_hash_table_remove_all(self->digests);
    return count;
}

void tl_timeline_follow_legend(TlTimeline *self) {
    tl_digest_free(self->whole_digest);
    self->whole_digest = tl_digest_new(self->legend, NULL, TL_TRACE_ROOT);
    g_hash_table_remove_all(self->digests);
    tl_timeline_rearrange(self);
}

void tl_timeline_set_highlight(TlTimeline *self, GBytes *values) {
    if (self->highlight != NULL && values != NULL && g_bytes_equal(self->highlight->values, values))
        return;
    g_clear_pointer(&self->highlight, tl_highlight_free);
    self->highlight = values != NULL ? tl_highlight_new(self->trace, values) : NULL;
}

double tl_timeline_get_shortest(const TlTimeline *self, TlTimeRange range) {
    const double time = CLAMP(range.from, self->bounds.from, self->bounds.to);

    return MAX(fabs(time) * DBL_EPSILON * MAX(self->lanes.width, 1),
               FEWEST_NANOSECONDS * tl_time_get_nanosecond(self->trace));
}

TlTimeRange tl_timeline_limit(const TlTimeline *self, TlTimeRange range) {
    const TlTimeRange bounds = self->bounds;
    const double shortest = tl_timeline_get_shortest(self, range);
    double length = range.to - range.from;

    if (length < shortest) {
        range.from -= (shortest - length) / 2;
        length = shortest;
    }
    if (!(length < bounds.to - bounds.from))
        return bounds;
    range.from = CLAMP(range.from, bounds.from, bounds.to - length);
    return (TlTimeRange){range.from, range.from + length};
}

void tl_timeline_show(TlTimeline *self, TlTimeRange range) {
    self->range = tl_timeline_limit(self, range);
}

static double to_time(TlBox box, TlTimeRange range, double x) {
    return range.from + (x - box.x) / box.width * (range.to - range.from);
}

static double to_x(TlBox box, TlTimeRange range, double time) {
    return box.x + (time - range.from) / (range.to - range.from) * box.width;
}

double tl_timeline_get_time(const TlTimeline *self, double x) {
    return to_time(self->lanes, self->range, x);
}

double tl_timeline_get_x(const TlTimeline *self, double time) {
    return to_x(self->lanes, self->range, time);
}

double tl_timeline_get_overview_time(const TlTimeline *self, double x) {
    return to_time(self->overview, self->bounds, x);
}

double tl_timeline_get_overview_x(const TlTimeline *self, double time) {
    return to_x(self->overview, self->bounds, time);
}

gint64 tl_timeline_get_row_y(const TlTimeline *self, const TlRow *row) {
    return self->lanes.y + row->top - (row->top < self->fixed_height ? 0 : self->scroll);
}

TlBox tl_timeline_get_row_window(const TlTimeline *self, const TlRow *row) {
    const int fixed = self->fixed_height;

    if (row->top < fixed)
        return (TlBox){0, self->lanes.y, self->width, fixed};
    return (TlBox){0, self->lanes.y + fixed, self->width, self->lanes.height - fixed};
}

guint32 tl_timeline_find_row(const TlTimeline *self, double y) {
    const gint64 down = (gint64)floor(y) - self->lanes.y;

    if (down < 0 || down >= self->lanes.height)
        return TL_NO_ID;

    const guint32 row =
        tl_rows_find(self->rows, down < self->fixed_height ? down : down + self->scroll);
    return row < self->rows->all->len ? row : TL_NO_ID;
}

int tl_timeline_get_indent(const TlTimeline *self, const TlRow *row) {
    return MIN(row->indent * INDENT * self->scale, self->lanes.x / 2);
}

double tl_timeline_get_container_y(const TlTimeline *self, guint32 container) {
    const guint32 index = self->rows->of_container[container];

    if (index == TL_NO_ID)
        return NAN;

    const TlRow *row = tl_rows_get(self->rows, index);
    return (double)tl_timeline_get_row_y(self, row) + row->lane_height / 2.0;
}

void tl_timeline_scroll_to(TlTimeline *self, const TlRow *row, guint32 lane) {
    const gint64 top = row->top + (gint64)lane * row->lane_height;

    if (row->top < self->fixed_height)
        return;
    self->scroll = MAX(self->scroll, top + row->lane_height - self->lanes.height);
    self->scroll = MIN(self->scroll, top - self->fixed_height);
}
