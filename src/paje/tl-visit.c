#include "tl-visit.h"

#include <stdlib.h>

TlpajeStatus tlp_add_tracks(TlpajeContainer *container, size_t slot) {
    const TlpajeStatus status = tlp_check_alive(container);
    if (status != TLPAJE_OK)
        return status;

    /* Whole cache lines, so that threads share none. */
    const size_t wanted = slot < 2 * container->n_tracks ? 2 * container->n_tracks : slot + 1;
    const size_t size = (wanted * sizeof(TlpTrack) / TLP_CACHE_LINE + 1) * TLP_CACHE_LINE;
    TlpTrack *tracks = aligned_alloc(TLP_CACHE_LINE, size);
    if (tracks == NULL)
        return TLP_FAIL_MEMORY();

    const size_t count = size / sizeof *tracks;
    for (size_t i = 0; i < count; i++)
        tracks[i] = i < container->n_tracks ? container->tracks[i] : (TlpTrack){.time = -INFINITY};
    free(container->tracks);
    container->tracks = tracks;
    container->n_tracks = count;
    return TLPAJE_OK;
}

void tlp_move_to_home_lane(TlpajeContainer *container) {
    TlpLane *home = tlp_home_lane(container->lanes);

    if (home != container->lane) {
        tlp_lane_flush(container->lanes, container->lane);
        container->lane = home;
    }
}

TlpajeStatus tlp_fail_time_order(const TlpajeContainer *container, const TlpajeType *type,
                                 double time) {
    return TLP_FAIL(TLPAJE_ERROR_TIME,
                    "Time goes back from %s to %s for " TLP_NAME " in the container " TLP_NAME,
                    tlp_number_text(container->tracks[type->slot].time).text,
                    tlp_number_text(time).text, type->name, container->name);
}
