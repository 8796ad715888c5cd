#include "tl-definitions.h"

#include <stdio.h>

#include "tl-error.h"

enum {
    /* PajeNG holds 20 words a line, and one is the id. */
    MAX_FIELDS = 19,
    MAX_SIGNATURE = 1 + MAX_FIELDS * (TLPAJE_MAX_FIELD_NAME + 2)
};

typedef struct {
    const char *name;
    const char *fields[7];
    /* Comes after the extra fields: the end of a line is the one safe place for empty text. */
    const char *last_field;
} Layout;

#define TIME "Time date"
#define TYPE "Type string"
#define CONTAINER "Container string"
#define VALUE "Value string"
#define NUMBER "Value double"
#define ALIAS "Alias string"
#define NAME "Name string"
#define KEY "Key string"

static const Layout layouts[] = {
    [TLP_PUSH_STATE] = {"PushState", {TIME, TYPE, CONTAINER, VALUE}},
    [TLP_POP_STATE] = {"PopState", {TIME, TYPE, CONTAINER}},
    [TLP_SET_STATE] = {"SetState", {TIME, TYPE, CONTAINER, VALUE}},
    [TLP_RESET_STATE] = {"ResetState", {TIME, TYPE, CONTAINER}},
    [TLP_NEW_EVENT] = {"NewEvent", {TIME, TYPE, CONTAINER, VALUE}},
    [TLP_SET_VARIABLE] = {"SetVariable", {TIME, TYPE, CONTAINER, NUMBER}},
    [TLP_ADD_VARIABLE] = {"AddVariable", {TIME, TYPE, CONTAINER, NUMBER}},
    [TLP_SUB_VARIABLE] = {"SubVariable", {TIME, TYPE, CONTAINER, NUMBER}},
    [TLP_START_LINK] = {"StartLink", {TIME, TYPE, CONTAINER, VALUE, "StartContainer string", KEY}},
    [TLP_END_LINK] = {"EndLink", {TIME, TYPE, CONTAINER, VALUE, "EndContainer string", KEY}},
    [TLP_CREATE_CONTAINER] = {"CreateContainer", {TIME, TYPE, CONTAINER, ALIAS}, NAME},
    [TLP_DESTROY_CONTAINER] = {"DestroyContainer", {TIME, TYPE, NAME}},
    [TLP_DEFINE_CONTAINER_TYPE] = {"DefineContainerType", {ALIAS, TYPE}, NAME},
    [TLP_DEFINE_STATE_TYPE] = {"DefineStateType", {ALIAS, TYPE}, NAME},
    [TLP_DEFINE_EVENT_TYPE] = {"DefineEventType", {ALIAS, TYPE}, NAME},
    [TLP_DEFINE_VARIABLE_TYPE] = {"DefineVariableType", {ALIAS, TYPE}, NAME},
    [TLP_DEFINE_LINK_TYPE] = {"DefineLinkType",
                              {ALIAS, TYPE, "StartContainerType string", "EndContainerType string"},
                              NAME},
    [TLP_DEFINE_VALUE] = {"DefineEntityValue", {ALIAS, TYPE}, NAME},
    [TLP_TRACE_FILE] = {"TraceFile", {TYPE, CONTAINER}, "Filename string"},
};

static const char *const type_names[] = {
    [TLPAJE_FIELD_STRING] = "string", [TLPAJE_FIELD_INT] = "int",   [TLPAJE_FIELD_HEX] = "hex",
    [TLPAJE_FIELD_DOUBLE] = "double", [TLPAJE_FIELD_DATE] = "date", [TLPAJE_FIELD_COLOR] = "color",
};

/* What one reader or another would take for a standard field, or for part of the definition. */
static const char reserved_names[] =
    " Alias Color Container ContainerType DestContainer DestContainerType EndContainer"
    " EndContainerType EndEventDef EntityType Event EventDef FileName Filename Key LineNumber Name"
    " NewContainer NewContainerType NewName NewType NewValue SourceContainer SourceContainerType"
    " StartContainer StartContainerType Time Type Value ";

static size_t count_fields(const Layout *layout) {
    size_t count = 0;
    while (layout->fields[count] != NULL)
        count++;
    return count + (layout->last_field != NULL);
}

static TlpajeStatus write_definition(TlpLanes *lanes, const TlpShape *shape) {
    const Layout *layout = &layouts[shape->kind];
    char *out = tlp_main_lane(lanes)->end;

    out += sprintf(out, "%%EventDef Paje%s %zu\n", layout->name, (size_t)shape->id);
    for (const char *const *field = layout->fields; *field != NULL; field++)
        out += sprintf(out, "%% %s\n", *field);
    for (size_t i = 0; i < shape->n_fields; i++)
        out += sprintf(out, "%% %s %s\n", shape->fields[i].name, type_names[shape->fields[i].type]);
    if (layout->last_field != NULL)
        out += sprintf(out, "%% %s\n", layout->last_field);
    return tlp_lanes_declare(lanes, stpcpy(out, "%EndEventDef\n"));
}

void tlp_write_header(TlpLanes *lanes) {
    for (TlpKind kind = 0; kind < TLP_N_HEADER_KINDS; kind++)
        write_definition(lanes, &(TlpShape){.kind = kind, .id = kind});
}

static TlpajeStatus check_field_name(const TlpShape *shape, size_t index) {
    const char *name = shape->fields[index].name;
    char spaced[TLPAJE_MAX_FIELD_NAME + 3];

    if (name[0] == '\0' || strpbrk(name, " \t\n\v\f\r\"'#%") != NULL)
        return TLP_FAIL(TLPAJE_ERROR_FIELD,
                        "The field name " TLP_NAME " is not one word without quotes, # or %%",
                        name);
    /* The only extra field of a type or value is the colour that this library gives it. */
    if (shape->kind >= TLP_DEFINE_CONTAINER_TYPE && shape->kind <= TLP_DEFINE_VALUE)
        return TLPAJE_OK;
    snprintf(spaced, sizeof spaced, " %s ", name);
    if (strstr(reserved_names, spaced) != NULL)
        return TLP_FAIL(TLPAJE_ERROR_FIELD, "The field name " TLP_NAME " is reserved", name);
    for (size_t i = 0; i < index; i++)
        if (strcmp(shape->fields[i].name, name) == 0)
            return TLP_FAIL(TLPAJE_ERROR_FIELD, "Two fields have the name " TLP_NAME, name);
    return TLPAJE_OK;
}

typedef struct {
    size_t length;
    char bytes[MAX_SIGNATURE];
} Signature;

/* Checks what differs from one event to the next. Names are checked once, when they are defined. */
static TlpajeStatus sign(const TlpShape *shape, Signature *signature) {
    const Layout *layout = &layouts[shape->kind];
    const size_t room = MAX_FIELDS - count_fields(layout);
    size_t text_length = shape->text_length;
    char *out = signature->bytes;

    if (shape->n_fields > 0 && shape->fields == NULL)
        return TLP_FAIL_NULL("array of fields");
    if (shape->n_fields > room)
        return TLP_FAIL(TLPAJE_ERROR_FIELD, "Paje%s has room for %zu extra fields, not %zu",
                        layout->name, room, shape->n_fields);
    *out++ = (char)shape->kind;
    for (size_t i = 0; i < shape->n_fields; i++) {
        const TlpajeField *field = &shape->fields[i];
        if (field->name == NULL)
            return TLP_FAIL_NULL("name of a field");
        const TlpajeStatus status = tlp_check_field_value(field, &text_length);
        if (status != TLPAJE_OK)
            return status;
        *out = (char)field->type;
        out = memccpy(out + 1, field->name, '\0', TLPAJE_MAX_FIELD_NAME + 1);
        if (out == NULL)
            return TLP_FAIL(TLPAJE_ERROR_FIELD, "The field name " TLP_NAME " is over %d bytes long",
                            field->name, TLPAJE_MAX_FIELD_NAME);
    }
    signature->length = (size_t)(out - signature->bytes);
    return TLPAJE_OK;
}

static bool recall(const TlpLane *lane, const Signature *signature, TlpShape *shape) {
    const TlpEntry *entry = tlp_table_find(&lane->definitions, signature->bytes, signature->length);

    if (entry != NULL)
        shape->id = *TLP_RECORD(const uint64_t, entry);
    return entry != NULL;
}

static TlpajeStatus remember(TlpLane *lane, const Signature *signature, uint64_t id) {
    TlpEntry *entry =
        tlp_table_add(&lane->definitions, signature->bytes, signature->length, sizeof id);

    if (entry == NULL)
        return TLP_FAIL_MEMORY();
    *TLP_RECORD(uint64_t, entry) = id;
    return TLPAJE_OK;
}

/* Needs the main lane's lock. */
static TlpajeStatus define(TlpLanes *lanes, const Signature *signature, TlpShape *shape) {
    TlpLane *main_lane = tlp_main_lane(lanes);
    TlpajeStatus status = TLPAJE_OK;

    for (size_t i = 0; i < shape->n_fields && status == TLPAJE_OK; i++)
        status = check_field_name(shape, i);
    shape->id = TLP_N_HEADER_KINDS + main_lane->definitions.count;
    if (status == TLPAJE_OK)
        status = remember(main_lane, signature, shape->id);
    return status == TLPAJE_OK ? write_definition(lanes, shape) : status;
}

TlpajeStatus tlp_shape_resolve_extended(TlpShape *shape, TlpLanes *lanes, TlpLane *lane) {
    TlpLane *main_lane = tlp_main_lane(lanes);
    Signature signature;
    TlpajeStatus status = sign(shape, &signature);

    if (status != TLPAJE_OK || recall(lane, &signature, shape))
        return status;
    if (lane == main_lane)
        return define(lanes, &signature, shape);

    pthread_mutex_lock(&main_lane->lock);
    if (!recall(main_lane, &signature, shape))
        status = define(lanes, &signature, shape);
    pthread_mutex_unlock(&main_lane->lock);
    return status == TLPAJE_OK ? remember(lane, &signature, shape->id) : status;
}
