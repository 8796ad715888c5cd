#include "tl-names.h"

#include <glib/gi18n.h>

enum {
    EXPANDER_WIDTH = 18,
    GAP = 6,
    NARROWEST = 130,
    WIDEST = 280,
    N_SAMPLES = 64,
    DIM_ALPHA = 150
};

int tl_names_get_expander_width(const TlTimeline *timeline) {
    return EXPANDER_WIDTH * timeline->scale;
}

static const char *get_name(const TlTrace *trace, guint32 container) {
    return tl_trace_get_text(trace, trace->containers[container].name);
}

char *tl_names_dup_chain(const TlTrace *trace, const TlRow *row) {
    GString *chain = g_string_new(get_name(trace, row->container));

    for (guint32 id = row->container; id != row->head;) {
        id = trace->containers[id].parent;
        g_string_prepend(g_string_prepend(chain, " › "), get_name(trace, id));
    }
    return g_string_free(chain, FALSE);
}

/* What the row shows, where its container's name does not say enough. */
static char *dup_subject(const TlTimeline *timeline, const TlRow *row) {
    const TlTrace *trace = timeline->trace;

    if (row->kind == TL_ROW_SUMMARY) {
        const TlDigest *digest =
            g_hash_table_lookup(timeline->digests, GUINT_TO_POINTER(row->container));
        if (digest == NULL || digest->kind != TL_KIND_VARIABLE)
            return NULL;
        return g_strdup_printf(digest->tracks->len > 1 ? _("mean %s") : "%s",
                               tl_trace_get_text(trace, trace->types[digest->type].name));
    }
    if (row->kind == TL_ROW_BARE)
        return NULL;

    const TlTraceType *type = &trace->types[trace->tracks[row->track].type];
    if (row->is_only && type->kind == TL_KIND_STATE)
        return NULL;
    return g_strdup(tl_trace_get_text(trace, type->name));
}

int tl_names_measure(const TlTimeline *timeline) {
    const GArray *rows = timeline->rows->all;
    const int scale = timeline->scale;
    int widest = NARROWEST * scale;

    for (guint r = 0; r < rows->len; r += rows->len / N_SAMPLES + 1) {
        const TlRow *row = tl_rows_get(timeline->rows, r);
        g_autofree char *subject = dup_subject(timeline, row);
        const int name =
            tl_lettering_measure(timeline->lettering, get_name(timeline->trace, row->container));
        const int width =
            (row->is_first ? name : 0) + (row->indent * 10 + EXPANDER_WIDTH + 3 * GAP) * scale +
            (subject != NULL ? tl_lettering_measure(timeline->lettering, subject) : 0);
        widest = MAX(widest, width);
    }
    return MIN(widest, WIDEST * scale);
}

static void draw_expander(const TlTimeline *timeline, const TlCanvas *canvas, TlBox box,
                          gboolean is_folded, TlPixel colour) {
    const TlPoint centre = {box.x + tl_names_get_expander_width(timeline) * 0.55,
                            box.y + box.height / 2.0};
    const double r = 2.2 * timeline->scale;
    const TlPoint right[] = {{centre.x - r, centre.y - 2 * r},
                             {centre.x - r, centre.y + 2 * r},
                             {centre.x + r * 1.2, centre.y}};
    const TlPoint down[] = {{centre.x - 2 * r, centre.y - r},
                            {centre.x + 2 * r, centre.y - r},
                            {centre.x, centre.y + r * 1.2}};

    tl_canvas_triangle(canvas, is_folded ? right : down, colour, TL_OPAQUE);
}

static void write_names(const TlTimeline *timeline, const TlCanvas *canvas, const TlRow *row,
                        TlBox box, TlPixel dim) {
    TlLettering *lettering = timeline->lettering;
    g_autofree char *subject = dup_subject(timeline, row);
    g_autofree char *chain = row->is_first ? tl_names_dup_chain(timeline->trace, row) : NULL;
    const int subject_width = subject != NULL ? tl_lettering_measure(lettering, subject) : 0;
    int taken = 0;

    if (chain != NULL) {
        const gboolean fits = tl_lettering_measure(lettering, chain) + subject_width <= box.width;
        const gboolean is_pinned = timeline->tree->nodes[row->head].is_pinned;
        taken = GAP * timeline->scale +
                tl_lettering_write(lettering, canvas, box,
                                   fits ? chain : get_name(timeline->trace, row->container),
                                   is_pinned ? timeline->theme.accent : timeline->theme.text);
    }

    const int width = MIN(subject_width, box.width - taken);
    if (subject != NULL && width >= MIN(subject_width, 2 * timeline->line))
        tl_lettering_write(lettering, canvas,
                           (TlBox){box.x + box.width - width, box.y, width, box.height}, subject,
                           dim);
}

/* Whether writing down to `bottom` would take the place of the name of a parent that follows. */
static gboolean crowds_parent(const TlTimeline *timeline, const TlRow *row, int bottom) {
    const GArray *rows = timeline->rows->all;
    const TlRow *end = &g_array_index(rows, TlRow, rows->len);

    for (const TlRow *next = row + 1; next < end && tl_timeline_get_row_y(timeline, next) < bottom;
         next++)
        if (next->indent < row->indent || (next->is_first && !row->is_first))
            return TRUE;
    return FALSE;
}

void tl_names_paint(const TlTimeline *timeline, const TlCanvas *canvas, const TlRow *row,
                    int *written) {
    const int least = tl_lettering_get_height(timeline->lettering) * 3 / 4;
    const int indent = tl_timeline_get_indent(timeline, row);
    const int left = indent + tl_names_get_expander_width(timeline);
    const TlPixel dim = tl_pixel_blend(timeline->theme.background, timeline->theme.text, DIM_ALPHA);
    const int top = (int)tl_timeline_get_row_y(timeline, row);
    const int height = row->lane_height >= least ? row->lane_height : least * 5 / 4;
    TlBox box = {indent, top - (height - row->lane_height) / 2, 0, height};

    /* The name of a tall row stays in view. */
    if (row->n_lanes > 1 && row->height > height)
        box.y = MIN(MAX(box.y, canvas->clip.y), top + row->height - height);
    if (row->top == 0)
        box.y = MAX(box.y, top - timeline->scale);
    if (row->lane_height < least &&
        (box.y < *written || crowds_parent(timeline, row, top + height)))
        return;
    *written = box.y + height;
    if (row->can_fold && row->is_first)
        draw_expander(timeline, canvas, box, row->is_folded != 0, dim);
    box.x = left;
    box.width = timeline->lanes.x - left - GAP * timeline->scale;
    write_names(timeline, canvas, row, box, dim);
}
