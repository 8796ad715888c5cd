#include "tl-item.h"

#include "tl-links.h"
#include "tl-variable.h"

gboolean tl_item_equal(TlItem a, TlItem b) {
    return a.is_set == b.is_set && a.kind == b.kind && a.track == b.track && a.depth == b.depth &&
           a.index == b.index;
}

TlItemFacts tl_item_get_facts(const TlTrace *trace, TlItem item) {
    if (item.kind == TL_KIND_CONTAINER) {
        const TlContainer *c = &trace->containers[item.index];
        return (TlItemFacts){item.index, c->type, TL_NO_ID, {c->start, c->end}, c->notes};
    }
    if (item.kind == TL_KIND_LINK) {
        const TlLink *l = tl_links_get(trace, item.index);
        return (TlItemFacts){
            l->owner, trace->values[l->value].type, l->value, {l->start, l->end}, l->notes};
    }

    const TlTrack *track = &trace->tracks[item.track];
    const TlLane *lane = tl_trace_get_lane(trace, track, item.depth);
    TlItemFacts facts = {track->container, track->type, TL_NO_ID,
                         .notes = tl_trace_get_notes(trace, lane, item.index)};
    if (item.kind == TL_KIND_VARIABLE) {
        facts.range = (TlTimeRange){tl_trace_get_steps(trace, lane)[item.index].time,
                                    tl_variable_get_step_end(trace, track, item.index)};
    } else {
        const TlState *state = &tl_trace_get_states(trace, lane)[item.index];
        facts.value = state->value;
        facts.range = (TlTimeRange){state->start, state->end};
    }
    return facts;
}
