#pragma once

#include <math.h>

#include "tl-error.h"
#include "tl-types.h"

typedef struct TlpLinks TlpLinks;

/* All that is remembered of one type in one container. */
typedef struct {
    double time;
    uint64_t depth; /* of the stack of states; for a variable, 1 once it is set */
    TlpLinks *links;
} TlpTrack;

/* All its lines that are not yet in the file are in one lane, which keeps them in order. */
struct TlpajeContainer {
    _Alignas(TLP_CACHE_LINE) TlpAlias alias;
    const TlpajeType *type;
    TlpLanes *lanes;
    TlpLane *_Atomic lane;

    /* Under its lane's lock. */
    TlpTrack *tracks;
    size_t n_tracks;
    pthread_t caller;
    uint32_t calls_in_a_row;
    bool is_destroyed; /* set under every lock, as is `time` */
    double time;       /* of its creation, and then of its destruction */

    /* Under the main lane's lock. */
    TlpajeContainer *parent;
    TlpajeContainer *last_child;
    TlpajeContainer *previous_sibling;
    TlpajeContainer *previous;
    const char *name;
};

void tlp_containers_init(TlpajeWriter *writer);
/* Ends the trace. Fails if that leaves out half a link. */
TlpajeStatus tlp_containers_finish(TlpajeWriter *writer);
void tlp_containers_free(TlpajeWriter *writer);

TlpajeStatus tlp_check_alive(const TlpajeContainer *container);

/* Whether the container can hold the type, which must be of the kind. */
static inline TlpajeStatus tlp_check_place(const TlpajeContainer *container, const TlpajeType *type,
                                           TlpKind kind) {
    if (container == NULL)
        return TLP_FAIL_NULL("container");
    if (type == NULL)
        return TLP_FAIL_NULL("type or value");
    if (type->parent != container->type)
        return TLP_FAIL(TLPAJE_ERROR_TYPE,
                        "The type " TLP_NAME " is not a child of " TLP_NAME
                        ", the type of the container " TLP_NAME,
                        type->name, container->type->name, container->name);
    return tlp_check_type_kind(type, kind);
}

static inline TlpajeStatus tlp_check_time(double time) {
    return isfinite(time) ? TLPAJE_OK
                          : TLP_FAIL(TLPAJE_ERROR_ARGUMENT, "The time is not a finite number");
}

/* The words that every timed line begins with. */
static inline char *tlp_begin_event(char *out, const TlpShape *shape, double time,
                                    const TlpajeType *type, const TlpajeContainer *container) {
    out = tlp_begin_line(out, shape);
    *out = ' ';
    out = tlp_put_time(out + 1, container->lanes->origin, time);
    return tlp_put_alias(tlp_put_alias(out, &type->alias), &container->alias);
}
