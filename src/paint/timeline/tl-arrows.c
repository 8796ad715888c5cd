#include "tl-arrows.h"

#include "tl-links.h"

#include <math.h>

enum {
    MOST_VISITED = 8192, /* four times that where only some rows are in view */
    MOST_SOUGHT = 1 << 21,
    MOST_DRAWN = 1500,
    PIXELS_PER_INK = 50, /* arrows cover no more than one pixel in so many */
    HEAD_INK = 16,
    HEAD_LENGTH = 7,
    SMALLEST_CELL = 12,
    FULL_ALPHA = 170,
    THINNED_ALPHA = 100
};

#define BLACK 0xff000000U

typedef struct {
    TlArrow arrow;
    double start; /* of the link */
    float ink;
    guint32 rank; /* random but lasting, so that the same arrows stay while the view moves */
} Candidate;

/* Cells of the screen, which are fixed in time. */
typedef struct {
    double cell; /* in pixels */
    double cell_time;
    double left;
    int top;
    int n_across;
    int n_down;
    guint32 *holders; /* of the candidate that starts in each: its index, plus 1 */
} Grid;

typedef struct {
    const TlTimeline *timeline;
    GArray *candidates;
    double ink;

    /* While looking for lone links. */
    Grid grid;
    double *container_ys; /* 0 until it is needed */
} Survey;

/* Narrows `part`, a stretch of the way from `from` to `to`, to what lies between the limits. */
static void cut(double from, double to, double least, double most, TlTimeRange *part) {
    if (MIN(from, to) >= least && MAX(from, to) <= most)
        return;
    if (from == to) {
        part->to = -1;
        return;
    }

    const double a = (least - from) / (to - from);
    const double b = (most - from) / (to - from);
    *part = (TlTimeRange){MAX(part->from, MIN(a, b)), MIN(part->to, MAX(a, b))};
}

/* An end that has scrolled under the pinned rows stops at their edge. */
static double get_end_y(const TlTimeline *timeline, guint32 container, gboolean *is_in_view) {
    const TlRow *row = tl_rows_get(timeline->rows, timeline->rows->of_container[container]);
    const TlBox window = tl_timeline_get_row_window(timeline, row);
    const double y = tl_timeline_get_container_y(timeline, container);

    *is_in_view |= y >= window.y && y < window.y + window.height;
    return timeline->fixed_height > 0 ? MAX(y, window.y) : y;
}

static gboolean place(const TlTimeline *timeline, const TlLink *link, TlArrow *arrow) {
    const guint32 from_row = timeline->rows->of_container[link->from];
    const guint32 to_row = timeline->rows->of_container[link->to];
    const TlBox box = timeline->lanes;
    gboolean has_end_in_view = FALSE;

    if (from_row == TL_NO_ID || to_row == TL_NO_ID ||
        (from_row == to_row && link->from != link->to))
        return FALSE;

    TlPoint a = {0, get_end_y(timeline, link->from, &has_end_in_view)};
    TlPoint b = {0, get_end_y(timeline, link->to, &has_end_in_view)};
    if (!has_end_in_view || tl_legend_get_pixel(timeline->legend, link->value) == TL_PIXEL_HIDDEN)
        return FALSE;

    TlTimeRange part = {0, 1};
    a.x = tl_timeline_get_x(timeline, link->start);
    b.x = tl_timeline_get_x(timeline, link->end);
    cut(a.x, b.x, box.x - 1, box.x + box.width + 1, &part);
    cut(a.y, b.y, box.y - 1, box.y + box.height + 1, &part);
    arrow->from = (TlPoint){a.x + (b.x - a.x) * part.from, a.y + (b.y - a.y) * part.from};
    arrow->to = (TlPoint){a.x + (b.x - a.x) * part.to, a.y + (b.y - a.y) * part.to};
    return part.from <= part.to;
}

gboolean tl_arrows_place(const TlTimeline *timeline, guint64 link, TlArrow *arrow) {
    arrow->link = link;
    return place(timeline, tl_links_get(timeline->trace, link), arrow);
}

static gboolean consider(const TlLink *link, guint64 index, gpointer data) {
    Survey *survey = data;
    const TlHighlight *highlight = survey->timeline->highlight;
    Candidate candidate = {.arrow.link = index, .start = link->start};

    if (!place(survey->timeline, link, &candidate.arrow))
        return TRUE;

    const TlArrow *arrow = &candidate.arrow;
    const double length = MAX(fabs(arrow->to.x - arrow->from.x), fabs(arrow->to.y - arrow->from.y));
    const guint64 mixed = (index ^ index >> 7) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
    candidate.ink = (float)((length + HEAD_INK * survey->timeline->scale));
    candidate.rank = (guint32)(mixed >> 33) |
                     (highlight != NULL && highlight->is_lit[link->value] ? 0 : 1U << 31);
    survey->ink += candidate.ink;
    g_array_append_val(survey->candidates, candidate);
    return TRUE;
}

static double get_ink_budget(const TlTimeline *timeline) {
    const double height = (double)MIN(timeline->lanes.height, timeline->rows->height);
    return timeline->lanes.width * height / PIXELS_PER_INK / timeline->scale;
}

static gboolean is_sparse(const Survey *survey, double budget) {
    return survey->candidates->len <= MOST_DRAWN && survey->ink <= budget;
}

static Grid make_grid(const TlTimeline *timeline, double cell) {
    const TlBox box = timeline->lanes;
    const double cell_time = (timeline->range.to - timeline->range.from) * cell / box.width;
    const int n_across = (int)(box.width / cell) + 2;
    const int n_down = (int)(box.height / cell) + 1;

    return (Grid){cell,
                  cell_time,
                  floor(timeline->range.from / cell_time) * cell_time,
                  box.y,
                  n_across,
                  n_down,
                  g_new0(guint32, n_across * n_down)};
}

static guint32 *find_holder(const Grid *grid, double time, double y) {
    const double across = (time - grid->left) / grid->cell_time;
    const double down = (y - grid->top) / grid->cell;

    return &grid->holders[(int)CLAMP(down, 0, grid->n_down - 1) * grid->n_across +
                          (int)CLAMP(across, 0, grid->n_across - 1)];
}

/* Keeps one arrow for each cell of the screen that any starts in, so a lone one always stays. */
static void thin_out(Survey *survey, double cell) {
    const Grid grid = make_grid(survey->timeline, cell);
    Candidate *all = &g_array_index(survey->candidates, Candidate, 0);
    guint32 n_kept = 0;

    for (guint32 i = 0; i < survey->candidates->len; i++) {
        guint32 *holder = find_holder(&grid, all[i].start, all[i].arrow.from.y);

        if (*holder == 0) {
            all[n_kept] = all[i];
            *holder = ++n_kept;
        } else if (all[i].rank < all[*holder - 1].rank) {
            all[*holder - 1] = all[i];
        }
    }
    g_free(grid.holders);
    g_array_set_size(survey->candidates, n_kept);
    survey->ink = 0;
    for (guint32 i = 0; i < n_kept; i++)
        survey->ink += all[i].ink;
}

/* A crowd in one corner of an otherwise empty view would still hide what is under it. */
static gboolean has_crowd(const Survey *survey) {
    enum {
        ACROSS = 32,
        FEWEST = 24
    };
    const TlBox box = survey->timeline->lanes;
    double inks[ACROSS] = {0};
    int counts[ACROSS] = {0};

    for (guint32 i = 0; i < survey->candidates->len; i++) {
        const Candidate *candidate = &g_array_index(survey->candidates, Candidate, i);
        const double middle = (candidate->arrow.from.x + candidate->arrow.to.x) / 2;
        const int part = (int)CLAMP((middle - box.x) / box.width * ACROSS, 0, ACROSS - 1);

        inks[part] += candidate->ink;
        if (++counts[part] > FEWEST && inks[part] > get_ink_budget(survey->timeline) * 18 / ACROSS)
            return TRUE;
    }
    return FALSE;
}

/* Returns the size of the cells that it came to. */
static int thin_until_sparse(Survey *survey, int cell, double first_budget) {
    const TlTimeline *timeline = survey->timeline;
    double budget = first_budget;

    for (int next = cell;
         (!is_sparse(survey, budget) || has_crowd(survey)) && next < timeline->width;
         next += next / 3) {
        budget = get_ink_budget(timeline);
        cell = next;
        thin_out(survey, cell);
    }
    return cell;
}

static gboolean consider_if_lone(const TlLink *link, guint64 index, gpointer data) {
    Survey *survey = data;
    const guint count = survey->candidates->len;
    double *y = &survey->container_ys[link->from];

    if (*y == 0)
        *y = tl_timeline_get_container_y(survey->timeline, link->from);
    if (isnan(*y))
        return TRUE;

    guint32 *holder = find_holder(&survey->grid, link->start, *y);
    if (*holder == 0 && consider(link, index, survey) && survey->candidates->len > count)
        *holder = survey->candidates->len;
    return TRUE;
}

/* Each column of cells gets the same effort, so one with few links is seen whole however crowded
 * the others are. */
static void add_lone_links(Survey *survey, int cell) {
    const TlTimeline *timeline = survey->timeline;
    const Grid grid = survey->grid = make_grid(timeline, cell);

    survey->container_ys = g_new0(double, timeline->trace->facts->n_containers);
    for (guint32 i = 0; i < survey->candidates->len; i++) {
        const Candidate *candidate = &g_array_index(survey->candidates, Candidate, i);
        *find_holder(&grid, candidate->start, candidate->arrow.from.y) = i + 1;
    }
    for (int column = 0; column < grid.n_across; column++) {
        const double from = grid.left + column * grid.cell_time;
        const TlTimeRange range = {MAX(from, timeline->range.from),
                                   MIN(from + grid.cell_time, timeline->range.to)};
        if (range.from < range.to)
            tl_links_visit(timeline->trace, range, MOST_SOUGHT / grid.n_across, consider_if_lone,
                           survey);
    }
    g_free(survey->container_ys);
    g_free(grid.holders);
}

gboolean tl_arrows_choose(TlTimeline *timeline, gboolean is_thorough) {
    g_autoptr(GArray) candidates = g_array_sized_new(FALSE, FALSE, sizeof(Candidate), MOST_DRAWN);
    Survey survey = {timeline, candidates};
    const gboolean is_scrolled = timeline->rows->height > timeline->lanes.height;
    const gboolean saw_all =
        tl_links_visit(timeline->trace, timeline->range,
                       is_scrolled ? 4 * MOST_VISITED : MOST_VISITED, consider, &survey);
    const guint n_seen = candidates->len;
    const double budget = get_ink_budget(timeline);

    /* To show them all is worth more ink. */
    const int cell =
        thin_until_sparse(&survey, SMALLEST_CELL * timeline->scale, saw_all ? 5 * budget : budget);
    if (!saw_all && is_thorough) {
        add_lone_links(&survey, cell);
        /* Some more ink is better than other arrows each time the view comes to rest. */
        thin_until_sparse(&survey, cell, 2 * budget);
    }
    timeline->are_arrows_thinned = candidates->len < n_seen || (!saw_all && candidates->len > 0);
    g_array_set_size(timeline->arrows, 0);
    for (guint i = 0; i < candidates->len; i++)
        g_array_append_val(timeline->arrows, g_array_index(candidates, Candidate, i).arrow);
    return saw_all || is_thorough;
}

static void draw(const TlTimeline *timeline, const TlCanvas *canvas, TlArrow arrow, TlPixel colour,
                 guint alpha, int thickness) {
    const TlPoint way = {arrow.to.x - arrow.from.x, arrow.to.y - arrow.from.y};
    const double length = sqrt(way.x * way.x + way.y * way.y);
    const double size = MIN(HEAD_LENGTH * timeline->scale, MAX(timeline->unit * 0.6, 4)) +
                        2 * (thickness - timeline->scale);

    if (length < size || !tl_box_holds(timeline->lanes, arrow.to)) {
        tl_canvas_line(canvas, arrow.from, arrow.to, thickness, colour, alpha);
        return;
    }

    const TlPoint back = {way.x / length * size, way.y / length * size};
    const TlPoint neck = {arrow.to.x - back.x, arrow.to.y - back.y};
    const TlPoint head[] = {arrow.to,
                            {neck.x + back.y * 0.4, neck.y - back.x * 0.4},
                            {neck.x - back.y * 0.4, neck.y + back.x * 0.4}};
    tl_canvas_line(canvas, arrow.from, neck, thickness, colour, alpha);
    tl_canvas_triangle(canvas, head, colour, alpha);
}

void tl_arrows_paint(const TlTimeline *timeline, const TlCanvas *canvas) {
    const TlCanvas lanes = tl_canvas_within(canvas, timeline->lanes);
    const guint alpha = timeline->are_arrows_thinned ? THINNED_ALPHA : FULL_ALPHA;
    /* Dark ink shows on all of a light picture, and does not turn white where arrows overlap. */
    const gboolean is_light = tl_pixel_to_colour(timeline->theme.background).green > 0.5;
    const TlPixel plain = is_light ? BLACK : TL_PIXEL_CONTRAST;
    TlArrow selected;

    for (guint i = 0; i < timeline->arrows->len; i++) {
        const TlArrow arrow = g_array_index(timeline->arrows, TlArrow, i);
        const guint32 value = tl_links_get(timeline->trace, arrow.link)->value;
        const gboolean is_dim = timeline->highlight != NULL && !timeline->highlight->is_lit[value];
        const TlPixel colour = tl_legend_is_coloured(timeline->legend, value)
                                   ? tl_legend_get_pixel(timeline->legend, value)
                                   : plain;

        draw(timeline, &lanes, arrow, colour, is_dim ? alpha / 2 : alpha, timeline->scale);
    }
    if (timeline->selected_item.is_set && timeline->selected_item.kind == TL_KIND_LINK &&
        tl_arrows_place(timeline, timeline->selected_item.index, &selected))
        draw(timeline, &lanes, selected, timeline->theme.accent, TL_OPAQUE, 3 * timeline->scale);
}
