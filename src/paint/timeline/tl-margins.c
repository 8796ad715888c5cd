#include "tl-margins.h"

#include <glib/gi18n.h>
#include <stdlib.h>

enum {
    PADDING = 8,
    SWATCH = 9,
    WIDEST_NAME = 200,
    MOST_IN_KEY = 32,
    DIM_ALPHA = 170
};

static TlPixel get_dim_ink(const TlTimeline *timeline) {
    return tl_pixel_blend(timeline->theme.background, timeline->theme.text, DIM_ALPHA);
}

/* Writes at the right of `box`, and returns the width that it took. */
static int write_right(const TlTimeline *timeline, const TlCanvas *canvas, TlBox box,
                       const char *text) {
    const int width = MIN(tl_lettering_measure(timeline->lettering, text), box.width);

    return tl_lettering_write(timeline->lettering, canvas,
                              (TlBox){box.x + box.width - width, box.y, width, box.height}, text,
                              get_dim_ink(timeline));
}

void tl_margins_write_ruler(const TlTimeline *timeline, const TlCanvas *canvas,
                            const TlRuler *ruler) {
    const int padding = PADDING * timeline->scale / 2;
    const TlCanvas inside = tl_canvas_within(canvas, timeline->ruler);
    const TlBox corner = {padding, 0, timeline->lanes.x - 3 * padding, timeline->overview.height};
    g_autofree char *shown =
        tl_duration_format(timeline->trace, timeline->range.to - timeline->range.from);
    g_autofree char *whole =
        tl_duration_format(timeline->trace, tl_run_get_duration(timeline->run));
    /* Translators: the length of time in view, and that of the whole trace. */
    g_autofree char *part = g_strdup_printf(_("%s of %s"), shown, whole);
    const gboolean is_whole =
        timeline->range.from == timeline->bounds.from && timeline->range.to == timeline->bounds.to;

    write_right(timeline, canvas, corner, is_whole ? whole : part);

    /* A long base runs on into the ruler. */
    const int base_width = tl_lettering_measure(timeline->lettering, ruler->base);
    const TlBox base = {corner.x, timeline->ruler.y, MAX(corner.width, base_width),
                        timeline->ruler.height};
    write_right(timeline, canvas, base, ruler->base);
    for (guint t = 0; t < ruler->n_ticks; t++) {
        g_autofree char *label = tl_ruler_dup_label(ruler, t);
        const int x = (int)tl_timeline_get_x(timeline, ruler->first + t * ruler->step) + padding;
        const int width = tl_lettering_measure(timeline->lettering, label);

        if (x > base.x + base.width + padding && x + width <= timeline->width)
            tl_lettering_write(timeline->lettering, &inside, (TlBox){x, base.y, width, base.height},
                               label, get_dim_ink(timeline));
    }
}

char *tl_margins_dup_notice(const TlTimeline *timeline, gboolean is_rough) {
    const guint n_hidden = tl_legend_count_hidden(timeline->legend);
    g_autofree char *hidden = g_strdup_printf(
        ngettext("%u hidden in the legend", "%u hidden in the legend", n_hidden), n_hidden);
    const guint32 first =
        tl_timeline_find_row(timeline, timeline->lanes.y + timeline->fixed_height);
    const guint32 last = tl_timeline_find_row(timeline, timeline->key.y - 1);
    g_autofree char *rows =
        g_strdup_printf(_("Rows %'u to %'u of %'u"), first + 1, last + 1, timeline->rows->all->len);
    const char *parts[5] = {0};
    int count = 0;

    if (timeline->is_for_export && timeline->rows->height > timeline->lanes.height)
        parts[count++] = rows;
    if (is_rough)
        parts[count++] = _("Refining…");
    if (n_hidden > 0)
        parts[count++] = hidden;
    if (timeline->are_arrows_thinned)
        parts[count++] = _("Arrows thinned: zoom in for all");
    return g_strjoinv(" · ", (char **)parts);
}

static int compare_weights(const void *a, const void *b) {
    const TlWeight *first = a;
    const TlWeight *second = b;

    if (first->weight != second->weight)
        return first->weight < second->weight ? 1 : -1;
    return (first->value > second->value) - (first->value < second->value);
}

static void draw_swatch(const TlTimeline *timeline, const TlCanvas *canvas, TlBox box,
                        TlPixel pixel) {
    const int size = SWATCH * timeline->scale;
    const int top = box.y + (box.height - size) / 2;

    tl_canvas_line(canvas, (TlPoint){box.x, top + size / 2.0},
                   (TlPoint){box.x + size, top + size / 2.0}, size, pixel, TL_OPAQUE);
}

/* Values of several types may have the same name. */
static gboolean repeats(const TlTimeline *timeline, const TlWeight *weights, guint32 index) {
    const TlTrace *trace = timeline->trace;
    const guint32 value = weights[index].value;

    for (guint32 i = 0; i < index; i++)
        if (tl_legend_get_pixel(timeline->legend, weights[i].value) ==
                tl_legend_get_pixel(timeline->legend, value) &&
            g_str_equal(tl_trace_get_text(trace, trace->values[weights[i].value].name),
                        tl_trace_get_text(trace, trace->values[value].name)))
            return TRUE;
    return FALSE;
}

void tl_margins_write_key(const TlTimeline *timeline, const TlCanvas *canvas, TlMixer *seen,
                          gboolean is_rough) {
    const int padding = PADDING * timeline->scale;
    const int inset = (SWATCH + PADDING / 2) * timeline->scale;
    const guint32 count = seen->n_listed;
    g_autofree TlWeight *weights = g_new(TlWeight, count + 1);
    g_autofree char *notice = tl_margins_dup_notice(timeline, is_rough);
    TlBox box = {padding, timeline->key.y, timeline->width - 2 * padding, timeline->key.height};
    const int end = box.width - write_right(timeline, canvas, box, notice) - padding;

    tl_mixer_finish(seen, 1, weights);
    qsort(weights, count, sizeof *weights, compare_weights);
    for (guint32 i = 0; i < MIN(count, MOST_IN_KEY); i++) {
        const TlPixel pixel = tl_legend_get_pixel(timeline->legend, weights[i].value);
        const char *name =
            tl_trace_get_text(timeline->trace, timeline->trace->values[weights[i].value].name);
        const int width =
            MIN(tl_lettering_measure(timeline->lettering, name), WIDEST_NAME * timeline->scale);

        if (pixel == TL_PIXEL_HIDDEN || repeats(timeline, weights, i))
            continue;
        if (box.x + inset + width > end)
            break;
        draw_swatch(timeline, canvas, box, pixel);
        tl_lettering_write(timeline->lettering, canvas,
                           (TlBox){box.x + inset, box.y, width, box.height}, name,
                           timeline->theme.text);
        box.x += inset + width + 2 * padding;
    }
}
