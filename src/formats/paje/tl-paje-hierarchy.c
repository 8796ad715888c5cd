/* The events that define types and values, and create and destroy containers. */
#include "tl-paje-player.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    LONGEST_COLOUR = 127,
    MOST_LEVEL = 255
};

static TlText add_text(const TlPajePlayer *self, TlWord word) {
    return tl_trace_builder_add_text(self->builder, word.text, word.length);
}

/* Its alias, or its name if it has none. */
static TlWord get_identifier(const TlPajePlayer *self) {
    const TlWord alias = tl_paje_player_get_field(self, TL_PAJE_ALIAS);
    return alias.length > 0 ? alias : tl_paje_player_get_field(self, TL_PAJE_NAME);
}

static void enter_names(const TlPajePlayer *self, TlPajeNames *names, guint32 scope, guint32 id) {
    tl_paje_names_set(names, scope, get_identifier(self), id);
    tl_paje_names_offer(names, scope, tl_paje_player_get_field(self, TL_PAJE_NAME), id);
}

static TlPackedColour parse_colour(const char *text) {
    const char *hex = text + (*text == '#');
    double parts[4] = {0};
    guint count = 0;
    TlPackedColour colour = 0;

    if (strlen(hex) == 6 && strspn(hex, "0123456789abcdefABCDEF") == 6)
        return (TlPackedColour)g_ascii_strtoull(hex, NULL, 16) << 8 | MOST_LEVEL;
    for (char *end; *(text += strspn(text, " \t,")) != '\0'; text = end) {
        if (count == G_N_ELEMENTS(parts))
            return 0;
        parts[count] = g_ascii_strtod(text, &end);
        if (end == text || !isfinite(parts[count++]))
            return 0;
    }

    /* StarPU writes some from 0 to 255. */
    const double scale = MAX(MAX(parts[0], parts[1]), parts[2]) > 2 ? 1 : MOST_LEVEL;
    for (guint i = 0; i < 3; i++)
        colour = (colour | (guint32)lround(CLAMP(parts[i] * scale, 0, MOST_LEVEL))) << 8;
    return count >= 3 ? colour | MOST_LEVEL : 0;
}

static TlPackedColour take_colour(TlPajePlayer *self) {
    const TlWord word = tl_paje_player_get_field(self, TL_PAJE_COLOUR);
    if (word.length == 0)
        return 0;

    g_autofree char *text = g_strndup(word.text, MIN(word.length, LONGEST_COLOUR));
    const TlPackedColour colour = parse_colour(text);
    if (colour == 0)
        tl_paje_player_repair(self, TL_REPAIR_BAD_COLOUR, word);
    return colour;
}

static guint32 add_type(TlPajePlayer *self, const TlTraceType *type) {
    const guint32 id = tl_trace_builder_add_type(self->builder, type);
    guint32 depth = 0;

    for (guint32 t = type->parent; t != TL_NO_ID;
         t = tl_trace_builder_get_type(self->builder, t)->parent)
        depth++;
    if (id >= TL_TRACE_MOST_TYPES)
        tl_paje_player_refuse(self, _("A trace may have %d types."), TL_TRACE_MOST_TYPES);
    if (depth > TL_TRACE_DEEPEST_CONTAINER + (type->kind != TL_KIND_CONTAINER))
        tl_paje_player_refuse(self, _("Types may be nested %d deep."), TL_TRACE_DEEPEST_CONTAINER);
    return id;
}

guint32 tl_paje_player_invent_type(TlPajePlayer *self, TlWord name, TlKind kind, guint32 parent) {
    const guint32 id =
        add_type(self, &(TlTraceType){add_text(self, name), kind, parent, TL_NO_ID, TL_NO_ID});

    tl_paje_player_repair(self, TL_REPAIR_UNKNOWN_TYPE, name);
    tl_paje_names_set(self->types, 0, name, id);
    return id;
}

/* TL_NO_ID if the field names another kind of type. */
static guint32 find_container_type(TlPajePlayer *self, TlPajeField field, guint32 likely_parent) {
    const TlWord name = tl_paje_player_get_field(self, field);
    const guint32 id = tl_paje_names_find(self->types, 0, name);

    /* The original Paje calls the root so too. */
    if (id == TL_NO_ID && tl_word_is(name, "/"))
        return TL_TRACE_ROOT;
    if (id == TL_NO_ID)
        return tl_paje_player_invent_type(self, name, TL_KIND_CONTAINER, likely_parent);
    if (tl_trace_builder_get_type(self->builder, id)->kind == TL_KIND_CONTAINER)
        return id;
    tl_paje_player_repair(self, TL_REPAIR_WRONG_KIND, name);
    return TL_NO_ID;
}

void tl_paje_player_define_type(TlPajePlayer *self) {
    TlTraceType type = {.kind = self->line->definition->kind,
                        .parent = find_container_type(self, TL_PAJE_TYPE, TL_TRACE_ROOT),
                        .from_type = TL_NO_ID,
                        .to_type = TL_NO_ID};
    if (type.parent == TL_NO_ID)
        return;
    if (type.kind == TL_KIND_LINK) {
        type.from_type = find_container_type(self, TL_PAJE_START, type.parent);
        type.to_type = find_container_type(self, TL_PAJE_END, type.parent);
    }

    const guint32 old = tl_paje_names_find_identifier(self->types, 0, get_identifier(self));
    if (old != TL_NO_ID) {
        const TlTraceType *known = tl_trace_builder_get_type(self->builder, old);
        const gboolean is_same = known->kind == type.kind && known->parent == type.parent;
        if (!is_same || self->position.file == 0)
            tl_paje_player_repair(self, TL_REPAIR_REPEATED_TYPE, get_identifier(self));
        if (is_same || old == TL_TRACE_ROOT)
            return;
    }
    type.name = add_text(self, tl_paje_player_get_field(self, TL_PAJE_NAME));
    type.colour = take_colour(self);
    enter_names(self, self->types, 0, add_type(self, &type));
}

static guint32 add_value(TlPajePlayer *self, guint32 type) {
    const guint32 id = tl_trace_builder_add_value(self->builder, &(TlTraceValue){.type = type});

    if (id >= TL_TRACE_MOST_VALUES)
        tl_paje_player_refuse(self, _("A trace may have %d different values."),
                              TL_TRACE_MOST_VALUES);
    return id;
}

guint32 tl_paje_player_invent_value(TlPajePlayer *self, TlWord name, guint32 type) {
    const guint32 id = add_value(self, type);

    tl_trace_builder_get_value(self->builder, id)->name = add_text(self, name);
    tl_paje_names_set(self->values, type, name, id);
    return id;
}

void tl_paje_player_place_value(TlPajePlayer *self, guint32 value) {
    TlTraceValue *known = tl_trace_builder_get_value(self->builder, value);
    const TlWord file = tl_paje_player_get_field(self, TL_PAJE_FILE);
    const TlWord line = tl_paje_player_get_field(self, TL_PAJE_LINE);

    if (known->file == 0 && file.length > 0) {
        known->file = add_text(self, file);
        known->line = line.length > 0 ? (guint32)g_ascii_strtoull(line.text, NULL, 10) : 0;
    }
}

void tl_paje_player_define_value(TlPajePlayer *self) {
    const TlWord type_name = tl_paje_player_get_field(self, TL_PAJE_TYPE);
    const guint32 type = tl_paje_names_find(self->types, 0, type_name);

    if (type == TL_NO_ID) {
        tl_paje_player_repair(self, TL_REPAIR_VALUE_WITHOUT_TYPE, type_name);
        return;
    }

    const TlKind kind = tl_trace_builder_get_type(self->builder, type)->kind;
    if (kind == TL_KIND_CONTAINER || kind == TL_KIND_VARIABLE) {
        tl_paje_player_repair(self, TL_REPAIR_WRONG_KIND, type_name);
        return;
    }

    guint32 id = tl_paje_names_find_identifier(self->values, type, get_identifier(self));
    if (id == TL_NO_ID)
        id = add_value(self, type);

    TlTraceValue *value = tl_trace_builder_get_value(self->builder, id);
    if (value->is_declared && self->position.file == 0)
        tl_paje_player_repair(self, TL_REPAIR_REPEATED_VALUE, get_identifier(self));
    value->is_declared = TRUE;
    value->name = add_text(self, tl_paje_player_get_field(self, TL_PAJE_NAME));
    value->colour = take_colour(self);
    tl_paje_player_place_value(self, id);
    enter_names(self, self->values, type, id);
}

static guint32 add_container(TlPajePlayer *self, guint32 type) {
    const guint32 id = tl_trace_builder_add_container(self->builder, 0, type, self->line->time);

    if (id >= TL_TRACE_MOST_CONTAINERS)
        tl_paje_player_refuse(self, _("A trace may have %d containers."), TL_TRACE_MOST_CONTAINERS);
    self->n_containers = id + 1;
    tl_id_table_intern(self->first_containers, type, 0, 0, id);
    return id;
}

static void set_parent(TlPajePlayer *self, guint32 id, guint32 parent) {
    if (!tl_trace_builder_set_parent(self->builder, id, parent))
        tl_paje_player_refuse(self, _("Containers may be nested %d deep, and not in themselves."),
                              TL_TRACE_DEEPEST_CONTAINER);
}

/* It has no parent until it is created after all, or the trace ends. */
guint32 tl_paje_player_invent_container(TlPajePlayer *self, TlWord name, guint32 type) {
    if (type == TL_TRACE_ROOT && tl_word_is(name, "/"))
        return TL_TRACE_ROOT;

    const guint32 id = add_container(self, type != TL_NO_ID ? type : TL_TRACE_ROOT);
    tl_trace_builder_get_container(self->builder, id)->name = add_text(self, name);
    tl_paje_player_repair(self, TL_REPAIR_UNKNOWN_CONTAINER, name);
    tl_paje_names_set(self->containers, 0, name, id);
    return id;
}

void tl_paje_player_house_orphans(TlPajePlayer *self) {
    for (guint32 id = TL_TRACE_ROOT + 1; id < self->n_containers; id++) {
        const TlContainer *container = tl_trace_builder_get_container(self->builder, id);
        if (container->parent != TL_NO_ID)
            continue;

        const guint32 type = tl_trace_builder_get_type(self->builder, container->type)->parent;
        const guint32 parent = tl_id_table_lookup(self->first_containers, type, 0, 0);
        if (parent == TL_NO_ID || !tl_trace_builder_set_parent(self->builder, id, parent))
            set_parent(self, id, TL_TRACE_ROOT);
    }
}

void tl_paje_player_add_part(TlPajePlayer *self) {
    const TlWord name = tl_paje_player_get_field(self, TL_PAJE_PART);

    /* GTG writes 0 for none. */
    if (name.length > 0 && !tl_word_is(name, "0"))
        g_ptr_array_add(self->parts, g_strndup(name.text, name.length));
    if (self->parts->len > TL_TRACE_MOST_CONTAINERS)
        tl_paje_player_refuse(self, _("A trace may have %d parts."), TL_TRACE_MOST_CONTAINERS);
}

/* The one that was used before this line, or else a new one. */
static guint32 claim_container(TlPajePlayer *self, guint32 type) {
    const guint32 old = tl_paje_names_find_identifier(self->containers, 0, get_identifier(self));

    if (old == TL_NO_ID)
        return add_container(self, type);
    if (old != TL_TRACE_ROOT &&
        tl_trace_builder_get_container(self->builder, old)->parent == TL_NO_ID)
        return old;
    tl_paje_player_repair(self, TL_REPAIR_REPEATED_CONTAINER, get_identifier(self));
    return add_container(self, type);
}

void tl_paje_player_create_container(TlPajePlayer *self) {
    const TlWord parent_name = tl_paje_player_get_field(self, TL_PAJE_CONTAINER);
    guint32 parent = tl_paje_names_find(self->containers, 0, parent_name);
    const guint32 type = find_container_type(
        self, TL_PAJE_TYPE,
        parent != TL_NO_ID ? tl_trace_builder_get_container(self->builder, parent)->type
                           : TL_TRACE_ROOT);
    if (type == TL_NO_ID)
        return;

    const guint32 parent_type = tl_trace_builder_get_type(self->builder, type)->parent;
    if (parent == TL_NO_ID)
        parent = tl_paje_player_invent_container(self, parent_name, parent_type);
    else if (tl_trace_builder_get_container(self->builder, parent)->type != parent_type)
        tl_paje_player_repair(self, TL_REPAIR_MISPLACED, get_identifier(self));

    const guint32 id = claim_container(self, type);
    TlContainer *container = tl_trace_builder_get_container(self->builder, id);
    container->type = type;
    container->name = add_text(self, tl_paje_player_get_field(self, TL_PAJE_NAME));
    container->notes.opening = tl_paje_player_take_extras(self);
    set_parent(self, id, parent);
    enter_names(self, self->containers, 0, id);
    tl_paje_player_add_part(self);
}

void tl_paje_player_destroy_container(TlPajePlayer *self) {
    const TlWord name = tl_paje_player_get_field(self, TL_PAJE_NAME);
    const guint32 id = tl_paje_names_find(self->containers, 0, name);

    tl_trace_builder_reach(self->builder, self->line->time);
    if (id == TL_NO_ID)
        tl_paje_player_repair(self, TL_REPAIR_NOTHING_TO_DESTROY, name);
    else if (!tl_trace_builder_end_container(self->builder, id, self->line->time,
                                             tl_paje_player_take_extras(self)))
        tl_paje_player_repair(self, TL_REPAIR_EARLY_DESTRUCTION, name);
}

static gboolean has_type(const TlPajePlayer *self, const char *name) {
    return tl_paje_names_find(self->types, 0, (TlWord){name, strlen(name)}) != TL_NO_ID;
}

const char *tl_paje_player_find_millisecond_producer(const TlPajePlayer *self) {
    if (has_type(self, "Memory Node") && has_type(self, "Memory Node State"))
        return "StarPU";
    if (has_type(self, "CT_Program") && has_type(self, "ST_Thread"))
        return "EZTrace";
    return NULL;
}
