/* The type hierarchy. What an event reads of a type or value never changes, so it needs no lock. */
#pragma once

#include "tl-definitions.h"
#include "tl-error.h"

struct TlpajeValue {
    TlpAlias alias;
    const TlpajeType *type;
    const char *name;
    TlpajeValue *previous;
};

struct TlpajeType {
    TlpAlias alias;
    TlpKind kind; /* of the event that defined it */
    size_t slot;  /* among the tracks of a container of the parent type */
    const TlpajeType *parent;
    const TlpajeType *from;
    const TlpajeType *to;
    TlpajeWriter *writer;
    const char *name;

    /* Under the main lane's lock. Members are child types or values. */
    TlpTable members;
    size_t n_slots;
    uint64_t n_values;
    TlpajeValue *last_value;
    TlpajeType *previous;
};

/* What any of the tlpaje_define functions is given, but for its parent. */
typedef struct {
    TlpKind kind;
    const char *name;
    const TlpajeColor *color;
    const TlpajeType *from;
    const TlpajeType *to;
} TlpDeclaration;

TlpajeStatus tlp_check_declaration(const TlpDeclaration *declaration);
TlpajeType *tlp_define_type(TlpajeType *parent, const TlpDeclaration *declaration);

/* As in "a state". */
const char *tlp_describe_kind(TlpKind kind);

static inline TlpajeStatus tlp_check_type_kind(const TlpajeType *type, TlpKind kind) {
    if (type == NULL)
        return TLP_FAIL_NULL("type");
    if (type->kind != kind)
        return TLP_FAIL(TLPAJE_ERROR_TYPE, TLP_NAME " is %s type, not %s type", type->name,
                        tlp_describe_kind(type->kind), tlp_describe_kind(kind));
    return TLPAJE_OK;
}

void tlp_types_free(TlpajeWriter *writer);
