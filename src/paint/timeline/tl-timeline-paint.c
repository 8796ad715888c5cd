/* Fits the painting of frames into the time that there is. */
#include "tl-frame.h"
#include "tl-workers.h"

#include <math.h>

/* In microseconds. */
enum {
    SKETCH_TIME = 4500, /* for the lanes; text and arrows come on top */
    SKETCH_PATIENCE = 1500,
    SLICE_TIME = 10000,
    SLICE_PATIENCE = 10000,
};

enum {
    COARSEST_GRAIN = 32,
    JOBS_TO_JUDGE = 6
};

#define FOREVER (G_MAXINT64 / 1024)

/* One turn of all cores at a frame. */
typedef struct {
    TlFrame *frame;
    gint64 patience; /* for all digests and highlights */
    gint64 limit;
    gboolean coarsens; /* to finish within `limit`; otherwise it stops there */
    int grain;

    gint64 start;
    GMutex lock;
    guint next_brush;
    guint judged_job; /* since which the grain has been as it is */
    gint64 judged_time;
} Shift;

/* Widens the columns if the jobs that are left would take too long at the recent pace. */
static void keep_pace(Shift *shift, gint64 now) {
    const guint job = shift->frame->next_job;

    if (job < shift->judged_job + JOBS_TO_JUDGE)
        return;

    const double needed = (double)(now - shift->judged_time) / (job - shift->judged_job) *
                          (tl_frame_count_jobs(shift->frame) - job);
    const double left = (double)MAX(shift->start + shift->limit - now, shift->limit / 4);
    if (needed > left * 1.2) {
        shift->grain = (int)MIN(ceil(shift->grain * needed / left), COARSEST_GRAIN);
        shift->judged_job = job;
        shift->judged_time = now;
    }
}

static gboolean take_job(Shift *shift, TlBrush *brush, guint *job) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shift->lock);
    const gint64 now = g_get_monotonic_time();

    if (shift->frame->next_job == tl_frame_count_jobs(shift->frame) ||
        (!shift->coarsens && now - shift->start > shift->limit))
        return FALSE;
    /* The overview and the arrows, which come first, say nothing about the lanes. */
    if (shift->frame->next_job == shift->judged_job)
        shift->judged_time = now;
    if (shift->coarsens)
        keep_pace(shift, now);
    brush->grain = shift->grain;
    *job = shift->frame->next_job++;
    return TRUE;
}

static void work(gpointer data) {
    Shift *shift = data;
    const TlTimeline *timeline = shift->frame->timeline;
    const guint n_brushes = timeline->brushes->len;
    const guint n_digests = g_hash_table_size(timeline->digests) + 1;
    TlBrush *brush = timeline->brushes->pdata[g_atomic_int_add(&shift->next_brush, 1)];

    brush->highlight_deadline = shift->start + shift->patience;
    for (guint job = 0; take_job(shift, brush, &job);)
        tl_frame_do_job(shift->frame, job, brush,
                        shift->patience * n_brushes / MAX(n_digests, n_brushes));
}

static void run_shift(Shift *shift) {
    const guint n_brushes = shift->frame->timeline->brushes->len;

    shift->start = shift->judged_time = g_get_monotonic_time();
    shift->judged_job = 2 + n_brushes;
    g_mutex_init(&shift->lock);
    tl_workers_run(n_brushes, work, shift);
    g_mutex_clear(&shift->lock);
    shift->frame->time_spent += g_get_monotonic_time() - shift->start;
}

static gboolean finish(const TlFrame *frame, cairo_surface_t *image) {
    tl_frame_add_borders(frame);

    const gboolean is_exact = tl_frame_add_ink(frame);
    cairo_surface_mark_dirty(image);
    return is_exact;
}

void tl_timeline_stop_refining(TlTimeline *self) {
    g_clear_pointer(&self->unfinished, tl_frame_free);
}

gboolean tl_timeline_sketch(TlTimeline *self, cairo_surface_t *image) {
    tl_timeline_stop_refining(self);

    g_autoptr(TlFrame) frame = tl_frame_new(self, image);
    Shift shift = {frame, SKETCH_PATIENCE, SKETCH_TIME, TRUE, MAX(self->grain, 1)};
    frame->is_sketch = TRUE;
    run_shift(&shift);

    /* The next frame is much like this one, and tries finer columns if there was time to spare. */
    const int finer = MAX(shift.grain * 3 / 4, 1);
    const gboolean has_time = frame->time_spent * shift.grain < (gint64)SKETCH_TIME * finer * 5 / 4;
    self->grain = has_time ? finer : shift.grain;
    return finish(frame, image);
}

TlRefined tl_timeline_refine(TlTimeline *self, cairo_surface_t *image) {
    if (self->unfinished == NULL)
        self->unfinished = tl_frame_new(self, image);
    run_shift(&(Shift){self->unfinished, SLICE_PATIENCE, SLICE_TIME, FALSE, 1});
    if (self->unfinished->next_job < tl_frame_count_jobs(self->unfinished))
        return TL_REFINED_PARTLY;

    g_autoptr(TlFrame) frame = g_steal_pointer(&self->unfinished);
    return finish(frame, image) ? TL_REFINED_EXACT : TL_REFINED_BETTER;
}

void tl_timeline_paint(TlTimeline *self, cairo_surface_t *image, cairo_t *vector) {
    tl_timeline_stop_refining(self);

    g_autoptr(TlFrame) frame = tl_frame_new(self, image);
    run_shift(&(Shift){frame, FOREVER, FOREVER, FALSE, 1});
    if (vector == NULL) {
        finish(frame, image);
        return;
    }
    tl_frame_add_borders(frame);
    cairo_surface_mark_dirty(image);
    cairo_set_source_surface(vector, image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(vector), CAIRO_FILTER_NEAREST);
    cairo_paint(vector);
    frame->canvas.vector = vector;
    tl_frame_add_ink(frame);
}
