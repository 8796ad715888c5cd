/* Event definitions: one for each kind of event and set of extra fields that is used. */
#pragma once

#include "tl-lanes.h"
#include "tl-words.h"

/* A kind's number is the id of its plain definition, so the frequent ones come first. */
typedef enum {
    TLP_PUSH_STATE,
    TLP_POP_STATE,
    TLP_SET_STATE,
    TLP_NEW_EVENT,
    TLP_SET_VARIABLE,
    TLP_ADD_VARIABLE,
    TLP_SUB_VARIABLE,
    TLP_START_LINK,
    TLP_END_LINK,
    TLP_CREATE_CONTAINER,
    TLP_DESTROY_CONTAINER,
    TLP_DEFINE_CONTAINER_TYPE,
    TLP_DEFINE_STATE_TYPE,
    TLP_DEFINE_EVENT_TYPE,
    TLP_DEFINE_VARIABLE_TYPE,
    TLP_DEFINE_LINK_TYPE,
    TLP_DEFINE_VALUE,
    /* ViTE does not know the rest, so they are defined only when used. */
    TLP_N_HEADER_KINDS,
    TLP_RESET_STATE = TLP_N_HEADER_KINDS,
    TLP_TRACE_FILE
} TlpKind;

/* How a line is laid out: id, standard fields, extra fields, and the name if its kind has one. */
typedef struct {
    TlpKind kind;
    const TlpajeField *fields;
    size_t n_fields;
    size_t text_length; /* of the strings among the standard fields */
    uint64_t id;
} TlpShape;

void tlp_write_header(TlpLanes *lanes);

TlpajeStatus tlp_shape_resolve_extended(TlpShape *shape, TlpLanes *lanes, TlpLane *lane);

/* Checks the fields and sets the id, after writing its definition if that is new. The lane must
 * be locked, and its end may move. */
static inline TlpajeStatus tlp_shape_resolve(TlpShape *shape, TlpLanes *lanes, TlpLane *lane) {
    shape->id = shape->kind;
    if (shape->n_fields == 0 && shape->kind < TLP_N_HEADER_KINDS)
        return TLPAJE_OK;
    return tlp_shape_resolve_extended(shape, lanes, lane);
}

static inline char *tlp_begin_line(char *out, const TlpShape *shape) {
    *out = (char)('0' + shape->id);
    return shape->id < 10 ? out + 1 : tlp_put_unsigned(out, shape->id);
}

/* `name` is NULL for a kind that has none. */
static inline char *tlp_end_line(char *out, const TlpShape *shape, const char *name) {
    for (size_t i = 0; i < shape->n_fields; i++)
        out = tlp_put_field_value(out, &shape->fields[i], name == NULL && i + 1 == shape->n_fields);
    if (name != NULL)
        out = tlp_put_text(out, name, true);
    *out = '\n';
    return out + 1;
}
