/* States, events and variables. */
#include "tl-visit.h"

typedef struct {
    TlpShape shape;
    double time;
    const TlpajeType *type;
    const TlpajeValue *value;
    double number;
} Event;

/* Each public function gets a copy, in which the tests of the kind are settled. */
#define SPECIALISED __attribute__((always_inline)) static inline

SPECIALISED bool is_variable(TlpKind kind) {
    return kind == TLP_SET_VARIABLE || kind == TLP_ADD_VARIABLE || kind == TLP_SUB_VARIABLE;
}

SPECIALISED TlpajeStatus check(const TlpVisit *visit, TlpKind kind, const Event *event) {
    const TlpajeStatus status = tlp_check_time(event->time);

    if (status != TLPAJE_OK)
        return status;
    if (is_variable(kind) && !isfinite(event->number))
        return TLP_FAIL(TLPAJE_ERROR_ARGUMENT, "The value for " TLP_NAME " is not a finite number",
                        event->type->name);
    if (event->time < visit->track->time)
        return tlp_fail_time_order(visit->container, event->type, event->time);
    if (visit->track->depth == 0 &&
        (kind == TLP_POP_STATE || kind == TLP_ADD_VARIABLE || kind == TLP_SUB_VARIABLE))
        return TLP_FAIL(TLPAJE_ERROR_EMPTY, TLP_NAME " in the container " TLP_NAME " has %s",
                        event->type->name, visit->container->name,
                        is_variable(kind) ? "not been set" : "no state to pop");
    return TLPAJE_OK;
}

/* ViTE ignores Reset and applies Set to the top state alone, so explicit pops come first. */
static void pop_down_to(const TlpVisit *visit, const Event *event, uint64_t depth) {
    const TlpShape pop = {TLP_POP_STATE, .id = TLP_POP_STATE};

    for (; visit->track->depth > depth; visit->track->depth--) {
        char *out =
            tlp_begin_event(visit->lane->end, &pop, event->time, event->type, visit->container);
        tlp_lane_commit(visit->container->lanes, visit->lane, tlp_end_line(out, &pop, NULL));
    }
}

SPECIALISED TlpajeStatus apply(const TlpVisit *visit, TlpKind kind, const Event *event) {
    TlpTrack *track = visit->track;

    if (kind == TLP_RESET_STATE || (kind == TLP_SET_STATE && track->depth > 1))
        pop_down_to(visit, event, kind == TLP_SET_STATE);
    if (kind == TLP_SET_STATE || kind == TLP_SET_VARIABLE)
        track->depth = 1;
    else if (kind == TLP_PUSH_STATE)
        track->depth++;
    else if (kind == TLP_POP_STATE)
        track->depth--;
    track->time = event->time;

    char *out = tlp_begin_event(visit->lane->end, &event->shape, event->time, event->type,
                                visit->container);
    if (event->value != NULL)
        out = tlp_put_alias(out, &event->value->alias);
    if (is_variable(kind))
        out = tlp_put_real(out, event->number);
    return tlp_lane_commit(visit->container->lanes, visit->lane,
                           tlp_end_line(out, &event->shape, NULL));
}

SPECIALISED TlpajeStatus write_event(TlpajeContainer *container, TlpKind type_kind, Event event) {
    const TlpKind kind = event.shape.kind;
    TlpVisit visit;

    if (event.value != NULL)
        event.type = event.value->type;
    TlpajeStatus status = tlp_visit(&visit, container, event.type, type_kind);
    if (status != TLPAJE_OK)
        return status;
    status = check(&visit, kind, &event);
    if (status == TLPAJE_OK)
        status = tlp_shape_resolve(&event.shape, container->lanes, visit.lane);
    if (status == TLPAJE_OK)
        status = apply(&visit, kind, &event);
    tlp_leave(&visit);
    return status;
}

TlpajeStatus tlpaje_set_state(TlpajeContainer *container, double time, const TlpajeValue *value,
                              const TlpajeField *fields, size_t n_fields) {
    return write_event(container, TLP_DEFINE_STATE_TYPE,
                       (Event){{TLP_SET_STATE, fields, n_fields}, time, .value = value});
}

TlpajeStatus tlpaje_push_state(TlpajeContainer *container, double time, const TlpajeValue *value,
                               const TlpajeField *fields, size_t n_fields) {
    return write_event(container, TLP_DEFINE_STATE_TYPE,
                       (Event){{TLP_PUSH_STATE, fields, n_fields}, time, .value = value});
}

TlpajeStatus tlpaje_pop_state(TlpajeContainer *container, double time, const TlpajeType *type,
                              const TlpajeField *fields, size_t n_fields) {
    return write_event(container, TLP_DEFINE_STATE_TYPE,
                       (Event){{TLP_POP_STATE, fields, n_fields}, time, type});
}

TlpajeStatus tlpaje_reset_state(TlpajeContainer *container, double time, const TlpajeType *type,
                                const TlpajeField *fields, size_t n_fields) {
    return write_event(container, TLP_DEFINE_STATE_TYPE,
                       (Event){{TLP_RESET_STATE, fields, n_fields}, time, type});
}

TlpajeStatus tlpaje_new_event(TlpajeContainer *container, double time, const TlpajeValue *value,
                              const TlpajeField *fields, size_t n_fields) {
    return write_event(container, TLP_DEFINE_EVENT_TYPE,
                       (Event){{TLP_NEW_EVENT, fields, n_fields}, time, .value = value});
}

TlpajeStatus tlpaje_set_variable(TlpajeContainer *container, double time, const TlpajeType *type,
                                 double number, const TlpajeField *fields, size_t n_fields) {
    return write_event(container, TLP_DEFINE_VARIABLE_TYPE,
                       (Event){{TLP_SET_VARIABLE, fields, n_fields}, time, type, NULL, number});
}

TlpajeStatus tlpaje_add_variable(TlpajeContainer *container, double time, const TlpajeType *type,
                                 double number, const TlpajeField *fields, size_t n_fields) {
    return write_event(container, TLP_DEFINE_VARIABLE_TYPE,
                       (Event){{TLP_ADD_VARIABLE, fields, n_fields}, time, type, NULL, number});
}

TlpajeStatus tlpaje_sub_variable(TlpajeContainer *container, double time, const TlpajeType *type,
                                 double number, const TlpajeField *fields, size_t n_fields) {
    return write_event(container, TLP_DEFINE_VARIABLE_TYPE,
                       (Event){{TLP_SUB_VARIABLE, fields, n_fields}, time, type, NULL, number});
}

TlpajeStatus tlpaje_trace_file(TlpajeContainer *container, const char *path) {
    TlpShape shape = {TLP_TRACE_FILE};
    TlpajeStatus status = container != NULL ? tlp_check_text(path, "path", &shape.text_length)
                                            : TLP_FAIL_NULL("container");
    if (status != TLPAJE_OK)
        return status;

    TlpLane *lane = tlp_lock_lane_of(container);
    status = tlp_check_alive(container);
    if (status == TLPAJE_OK)
        status = tlp_shape_resolve(&shape, container->lanes, lane);
    if (status == TLPAJE_OK) {
        char *out = tlp_put_alias(tlp_begin_line(lane->end, &shape), &container->type->alias);
        out = tlp_end_line(tlp_put_alias(out, &container->alias), &shape, path);
        status = tlp_lane_commit(container->lanes, lane, out);
    }
    pthread_mutex_unlock(&lane->lock);
    return status;
}
