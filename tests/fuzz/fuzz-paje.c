#include "fuzz.h"
#include "random-trace.h"
#include "tl-paje-export.h"
#include "tl-sweep.h"

#include <math.h>

enum {
    N_COLUMNS = 50
};

static void draw(const TlTrace *trace) {
    g_autoptr(TlSweep) sweep = tl_sweep_new(trace);
    TlSpan spans[N_COLUMNS];

    for (const TlTrack *track = trace->tracks; track < trace->tracks + trace->facts->n_tracks;
         track++)
        if (tl_trace_get_kind(trace, track) != TL_KIND_VARIABLE)
            tl_sweep_track(sweep, track, TL_INNERMOST,
                           (TlTimeAxis){trace->facts->activity, N_COLUMNS}, spans);
}

/* Whatever was read can be written, and that needs no repair. */
static void write_and_read(const TlTrace *trace) {
    const TlTraceCut all = {{-INFINITY, INFINITY}};
    g_autoptr(GError) error = NULL;
    guint64 n_cut_links;

    if (!tl_paje_export(trace, &all, "fuzzed.paje", &(TlMeter){0}, &n_cut_links, &error))
        return;

    g_autofree char *text = NULL;
    gsize length;
    g_file_get_contents("fuzzed.paje", &text, &length, NULL);

    g_autoptr(TlRun) again = random_trace_read(text, length);
    g_assert_null(tl_run_get_problems(again)[0]);
    for (TlKind kind = 0; kind < TL_N_KINDS; kind++)
        g_assert_true(kind == TL_KIND_VARIABLE ||
                      tl_run_get_trace(again)->facts->counts[kind] == trace->facts->counts[kind]);
}

int LLVMFuzzerTestOneInput(const guint8 *bytes, size_t size) {
    /* A split trace could name any file. */
    if (memchr(bytes, '/', size) != NULL)
        return 0;

    g_autoptr(TlRun) run = random_trace_read((const char *)bytes, size);
    if (run == NULL)
        return 0;

    const TlProfile *profile = tl_run_get_profile(run);
    g_assert_true(profile == NULL || tl_profile_is_sound(profile, tl_run_get_symbols(run)));
    draw(tl_run_get_trace(run));
    write_and_read(tl_run_get_trace(run));
    return 0;
}
