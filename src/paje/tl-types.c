#include "tl-types.h"

#include <stdlib.h>

#include "tl-writer.h"

typedef union {
    TlpajeType *type;
    TlpajeValue *value;
} Member;

const char *tlp_describe_kind(TlpKind kind) {
    switch (kind) {
    case TLP_DEFINE_CONTAINER_TYPE:
        return "a container";
    case TLP_DEFINE_STATE_TYPE:
        return "a state";
    case TLP_DEFINE_EVENT_TYPE:
        return "an event";
    case TLP_DEFINE_VARIABLE_TYPE:
        return "a variable";
    default:
        return "a link";
    }
}

static TlpajeStatus check_has_values(const TlpajeType *type) {
    if (type == NULL)
        return TLP_FAIL_NULL("type");
    if (type->kind == TLP_DEFINE_CONTAINER_TYPE || type->kind == TLP_DEFINE_VARIABLE_TYPE)
        return TLP_FAIL(TLPAJE_ERROR_TYPE, TLP_NAME " is %s type, which has no named values",
                        type->name, tlp_describe_kind(type->kind));
    return TLPAJE_OK;
}

TlpajeStatus tlp_check_declaration(const TlpDeclaration *declaration) {
    size_t length = 0;
    const TlpajeStatus status = tlp_check_name(declaration->name, &length);

    if (status != TLPAJE_OK)
        return status;
    if (declaration->kind == TLP_DEFINE_CONTAINER_TYPE && strcmp(declaration->name, "0") == 0)
        return TLP_FAIL(TLPAJE_ERROR_TEXT, "Only the root container type has the name \"0\"");
    if (declaration->color == NULL)
        return TLPAJE_OK;
    const TlpajeField color = tlpaje_color("Color", *declaration->color);
    return tlp_check_field_value(&color, &length);
}

/* Writes the line, and lets `member` be found by its name. Returns a lasting copy of that. */
static const char *declare(TlpajeType *parent, const TlpDeclaration *declaration,
                           const TlpAlias *alias, Member member) {
    TlpLanes *lanes = &parent->writer->lanes;
    TlpLane *lane = tlp_main_lane(lanes);
    const size_t length = strlen(declaration->name);
    TlpajeField color;
    TlpShape shape = {declaration->kind, &color, declaration->color != NULL};

    if (declaration->color != NULL)
        color = tlpaje_color("Color", *declaration->color);
    if (tlp_shape_resolve(&shape, lanes, lane) != TLPAJE_OK)
        return NULL;

    TlpEntry *namesake = tlp_table_find(&parent->members, declaration->name, length);
    TlpEntry *entry = namesake != NULL ? namesake
                                       : tlp_table_add(&parent->members, declaration->name, length,
                                                       sizeof member);
    if (entry == NULL) {
        (void)TLP_FAIL_MEMORY();
        return NULL;
    }

    char *out = tlp_begin_line(lane->end, &shape);
    out = tlp_put_alias(out, alias);
    out = tlp_put_alias(out, &parent->alias);
    if (declaration->kind == TLP_DEFINE_LINK_TYPE) {
        out = tlp_put_alias(out, &declaration->from->alias);
        out = tlp_put_alias(out, &declaration->to->alias);
    }
    const bool is_written =
        tlp_lanes_declare(lanes, tlp_end_line(out, &shape, declaration->name)) == TLPAJE_OK;
    if (namesake == NULL && is_written)
        *TLP_RECORD(Member, entry) = member;
    else if (namesake == NULL)
        tlp_table_remove(&parent->members, entry);
    return is_written ? entry->key : NULL;
}

static TlpajeStatus check_end_type(const TlpajeType *parent, const TlpajeType *end) {
    const TlpajeStatus status = tlp_check_type_kind(end, TLP_DEFINE_CONTAINER_TYPE);

    if (status == TLPAJE_OK && end->writer != parent->writer)
        return TLP_FAIL(TLPAJE_ERROR_TYPE, TLP_NAME " belongs to another writer", end->name);
    return status;
}

TlpajeType *tlp_define_type(TlpajeType *parent, const TlpDeclaration *declaration) {
    if (tlp_check_type_kind(parent, TLP_DEFINE_CONTAINER_TYPE) != TLPAJE_OK ||
        tlp_check_declaration(declaration) != TLPAJE_OK)
        return NULL;
    if (declaration->kind == TLP_DEFINE_LINK_TYPE &&
        (check_end_type(parent, declaration->from) != TLPAJE_OK ||
         check_end_type(parent, declaration->to) != TLPAJE_OK))
        return NULL;
    TlpajeType *type = malloc(sizeof *type);
    if (type == NULL) {
        (void)TLP_FAIL_MEMORY();
        return NULL;
    }

    TlpajeWriter *writer = parent->writer;
    pthread_mutex_lock(&tlp_main_lane(&writer->lanes)->lock);
    *type = (TlpajeType){.alias = tlp_alias(writer->n_types + 1),
                         .kind = declaration->kind,
                         .slot = parent->n_slots,
                         .parent = parent,
                         .from = declaration->from,
                         .to = declaration->to,
                         .writer = writer,
                         .previous = writer->last_type};
    type->name = declare(parent, declaration, &type->alias, (Member){.type = type});
    if (type->name != NULL) {
        parent->n_slots += type->kind != TLP_DEFINE_CONTAINER_TYPE;
        writer->n_types++;
        writer->last_type = type;
    } else {
        free(type);
        type = NULL;
    }
    pthread_mutex_unlock(&tlp_main_lane(&writer->lanes)->lock);
    return type;
}

TlpajeType *tlpaje_define_container_type(TlpajeType *parent, const char *name) {
    return tlp_define_type(parent, &(TlpDeclaration){TLP_DEFINE_CONTAINER_TYPE, name});
}

TlpajeType *tlpaje_define_state_type(TlpajeType *parent, const char *name) {
    return tlp_define_type(parent, &(TlpDeclaration){TLP_DEFINE_STATE_TYPE, name});
}

TlpajeType *tlpaje_define_event_type(TlpajeType *parent, const char *name,
                                     const TlpajeColor *color) {
    return tlp_define_type(parent, &(TlpDeclaration){TLP_DEFINE_EVENT_TYPE, name, color});
}

TlpajeType *tlpaje_define_variable_type(TlpajeType *parent, const char *name,
                                        const TlpajeColor *color) {
    return tlp_define_type(parent, &(TlpDeclaration){TLP_DEFINE_VARIABLE_TYPE, name, color});
}

TlpajeType *tlpaje_define_link_type(TlpajeType *parent, const char *name, const TlpajeType *from,
                                    const TlpajeType *to) {
    return tlp_define_type(parent, &(TlpDeclaration){TLP_DEFINE_LINK_TYPE, name, NULL, from, to});
}

TlpajeValue *tlpaje_define_value(TlpajeType *type, const char *name, const TlpajeColor *color) {
    const TlpDeclaration declaration = {TLP_DEFINE_VALUE, name, color};

    if (check_has_values(type) != TLPAJE_OK || tlp_check_declaration(&declaration) != TLPAJE_OK)
        return NULL;
    TlpajeValue *value = malloc(sizeof *value);
    if (value == NULL) {
        (void)TLP_FAIL_MEMORY();
        return NULL;
    }

    pthread_mutex_t *lock = &tlp_main_lane(&type->writer->lanes)->lock;
    pthread_mutex_lock(lock);
    *value = (TlpajeValue){tlp_alias(type->n_values + 1), type, NULL, type->last_value};
    value->name = declare(type, &declaration, &value->alias, (Member){.value = value});
    if (value->name != NULL) {
        type->n_values++;
        type->last_value = value;
    } else {
        free(value);
        value = NULL;
    }
    pthread_mutex_unlock(lock);
    return value;
}

static const Member *find_member(const TlpajeType *type, const char *name, const char *what) {
    pthread_mutex_t *lock = &tlp_main_lane(&type->writer->lanes)->lock;

    if (name == NULL) {
        (void)TLP_FAIL_NULL("name");
        return NULL;
    }
    pthread_mutex_lock(lock);
    const TlpEntry *entry = tlp_table_find(&type->members, name, strlen(name));
    pthread_mutex_unlock(lock);
    if (entry != NULL)
        return TLP_RECORD(const Member, entry);
    (void)TLP_FAIL(TLPAJE_ERROR_NOT_FOUND, "The type " TLP_NAME " has no %s " TLP_NAME, type->name,
                   what, name);
    return NULL;
}

TlpajeType *tlpaje_find_type(const TlpajeType *parent, const char *name) {
    if (tlp_check_type_kind(parent, TLP_DEFINE_CONTAINER_TYPE) != TLPAJE_OK)
        return NULL;
    const Member *member = find_member(parent, name, "child type");
    return member != NULL ? member->type : NULL;
}

TlpajeValue *tlpaje_find_value(const TlpajeType *type, const char *name) {
    if (check_has_values(type) != TLPAJE_OK)
        return NULL;
    const Member *member = find_member(type, name, "value");
    return member != NULL ? member->value : NULL;
}

void tlp_types_free(TlpajeWriter *writer) {
    for (TlpajeType *type = writer->last_type, *previous; type != NULL; type = previous) {
        previous = type->previous;
        for (TlpajeValue *value = type->last_value, *earlier; value != NULL; value = earlier) {
            earlier = value->previous;
            free(value);
        }
        tlp_table_clear(&type->members);
        free(type);
    }
    tlp_table_clear(&writer->root_type.members);
}
