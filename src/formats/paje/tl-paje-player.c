#include "tl-paje-player.h"

#include "tl-decimal.h"

#include <glib/gi18n.h>
#include <math.h>

void tl_paje_player_init(TlPajePlayer *self, TlTraceBuilder *builder) {
    static const char root[sizeof(guint64)] = "0";

    *self = (TlPajePlayer){
        .builder = builder,
        .types = tl_paje_names_new(),
        .values = tl_paje_names_new(),
        .containers = tl_paje_names_new(),
        .first_containers = tl_id_table_new(),
        .version = 1,
        .pairs = tl_paje_pairs_new(),
        .key_field = tl_trace_builder_add_field(builder, "Key", TL_FIELD_STRING, TL_ROLE_KEY),
        .parts = g_ptr_array_new_with_free_func(g_free),
    };
    tl_paje_places_init(&self->places);
    tl_paje_names_set(self->types, 0, (TlWord){root, 1}, TL_TRACE_ROOT);
    tl_paje_names_set(self->containers, 0, (TlWord){root, 1}, TL_TRACE_ROOT);
    tl_id_table_intern(self->first_containers, TL_TRACE_ROOT, 0, 0, TL_TRACE_ROOT);
}

void tl_paje_player_clear(TlPajePlayer *self) {
    tl_repairs_clear(&self->repairs);
    tl_paje_names_free(self->types);
    tl_paje_names_free(self->values);
    tl_paje_names_free(self->containers);
    tl_id_table_free(self->first_containers);
    tl_paje_pairs_free(self->pairs);
    g_ptr_array_unref(self->parts);
    tl_paje_places_clear(&self->places);
    g_free(self->excess);
}

void tl_paje_player_repair(TlPajePlayer *self, TlRepair repair, TlWord subject) {
    tl_repairs_add(&self->repairs, repair, self->position, subject);
}

void tl_paje_player_refuse(TlPajePlayer *self, const char *limit, int number) {
    if (self->excess == NULL)
        self->excess = g_strdup_printf(limit, number);
}

TlNotes tl_paje_player_take_extras(TlPajePlayer *self) {
    const TlPajeDefinition *definition = self->line->definition;

    for (guint32 i = 0;
         i < definition->n_extras && definition->extras[i].word < self->line->n_words; i++) {
        const TlWord word =
            tl_paje_block_get_word(self->block, self->line, definition->extras[i].word);
        tl_trace_builder_add_note(self->builder, definition->extras[i].field, word.text,
                                  word.length);
    }
    return tl_trace_builder_end_notes(self->builder);
}

static inline TlWord get_needed(const TlPajePlayer *self, TlPajeField field) {
    return tl_paje_block_get_word(self->block, self->line, self->line->definition->words[field]);
}

/* The parts of a split trace are read after the file that destroys their containers. */
static gboolean is_destroyed(const TlPajePlayer *self, const TlContainer *container) {
    return container->end < INFINITY &&
           (self->position.file == 0 || self->line->time > container->end);
}

static void invent_place(TlPajePlayer *self, TlPajePlace *place) {
    if (place->type == TL_NO_ID) {
        const guint32 parent =
            place->container != TL_NO_ID
                ? tl_trace_builder_get_container(self->builder, place->container)->type
                : TL_TRACE_ROOT;
        place->type = tl_paje_player_invent_type(self, get_needed(self, TL_PAJE_TYPE),
                                                 self->line->definition->kind, parent);
    }

    const TlTraceType *type = tl_trace_builder_get_type(self->builder, place->type);
    if (place->container == TL_NO_ID && type->kind == self->line->definition->kind)
        place->container = tl_paje_player_invent_container(
            self, get_needed(self, TL_PAJE_CONTAINER), type->parent);
}

/* Only a place that needs no repair gets a version. FALSE if the line has to be skipped. */
G_GNUC_NO_INLINE static gboolean look_up_place(TlPajePlayer *self, TlPajePlace *place) {
    place->version = 0;
    place->type = tl_paje_names_find(self->types, 0, get_needed(self, TL_PAJE_TYPE));
    place->container = tl_paje_names_find(self->containers, 0, get_needed(self, TL_PAJE_CONTAINER));
    if (place->type == TL_NO_ID || place->container == TL_NO_ID)
        invent_place(self, place);

    const TlTraceType *type = tl_trace_builder_get_type(self->builder, place->type);
    if (type->kind != self->line->definition->kind) {
        tl_paje_player_repair(self, TL_REPAIR_WRONG_KIND, get_needed(self, TL_PAJE_TYPE));
        return FALSE;
    }

    const TlContainer *container = tl_trace_builder_get_container(self->builder, place->container);
    if (is_destroyed(self, container)) {
        tl_paje_player_repair(self, TL_REPAIR_AFTER_DESTRUCTION,
                              get_needed(self, TL_PAJE_CONTAINER));
        tl_trace_builder_reach(self->builder, self->line->time);
        return FALSE;
    }
    if (container->type != type->parent)
        tl_paje_player_repair(self, TL_REPAIR_MISPLACED, get_needed(self, TL_PAJE_TYPE));
    else if (container->end == INFINITY)
        place->version = self->version;
    if (type->kind != TL_KIND_LINK)
        place->track = tl_trace_builder_find_track(self->builder, place->container, place->type);
    return TRUE;
}

/* NULL if the line has to be skipped. */
static inline const TlPajePlace *find_place(TlPajePlayer *self) {
    TlPajePlace *place = tl_paje_places_find(&self->places, self->line->place);

    if (G_LIKELY(place->version == self->version))
        return place;
    place = tl_paje_places_claim(&self->places, self->line->place);
    return look_up_place(self, place) ? place : NULL;
}

static inline guint32 find_value(TlPajePlayer *self, guint32 type) {
    const TlWord name = get_needed(self, TL_PAJE_VALUE);
    guint32 value = tl_paje_names_find(self->values, type, name);

    if (G_UNLIKELY(value == TL_NO_ID))
        value = tl_paje_player_invent_value(self, name, type);
    if (self->line->definition->words[TL_PAJE_FILE] != 0)
        tl_paje_player_place_value(self, value);
    return value;
}

static void account_for(TlPajePlayer *self, TlChangeOutcome outcome) {
    static const TlRepair repairs[] = {
        [TL_CHANGE_OUT_OF_ORDER] = TL_REPAIR_OUT_OF_ORDER,
        [TL_CHANGE_FROM_ZERO] = TL_REPAIR_UNSET_VARIABLE,
        [TL_CHANGE_NOTHING_TO_POP] = TL_REPAIR_NOTHING_TO_POP,
    };

    if (outcome == TL_CHANGE_TOO_DEEP)
        tl_paje_player_refuse(self, _("States may be nested %d deep."), TL_TRACE_DEEPEST_STATE);
    else if (outcome == TL_CHANGE_TOO_MANY)
        tl_paje_player_refuse(self, _("A container may hold %d things of one type."),
                              TL_TRACE_MOST_IN_TRACK);
    else
        tl_paje_player_repair(self, repairs[outcome], (TlWord){0});
}

static void play_change(TlPajePlayer *self) {
    static const TlChangeKind kinds[] = {
        [TL_PAJE_SET_STATE] = TL_CHANGE_SET,    [TL_PAJE_PUSH_STATE] = TL_CHANGE_PUSH,
        [TL_PAJE_POP_STATE] = TL_CHANGE_POP,    [TL_PAJE_RESET_STATE] = TL_CHANGE_RESET,
        [TL_PAJE_NEW_EVENT] = TL_CHANGE_PUSH,   [TL_PAJE_SET_VARIABLE] = TL_CHANGE_SET,
        [TL_PAJE_ADD_VARIABLE] = TL_CHANGE_ADD, [TL_PAJE_SUB_VARIABLE] = TL_CHANGE_ADD,
    };
    const TlPajeDefinition *definition = self->line->definition;
    const TlPajePlace *place = find_place(self);
    TlChange change = {.kind = kinds[definition->action], .time = self->line->time};

    if (place == NULL)
        return;
    if (definition->kind == TL_KIND_VARIABLE) {
        const TlWord word = get_needed(self, TL_PAJE_VALUE);
        change.number = tl_decimal_parse(word.text, word.length, 0);
        if (isnan(change.number)) {
            tl_paje_player_repair(self, TL_REPAIR_BAD_NUMBER, word);
            return;
        }
        change.number *= definition->action == TL_PAJE_SUB_VARIABLE ? -1 : 1;
    } else if (definition->words[TL_PAJE_VALUE] != 0) {
        change.value = find_value(self, place->type);
    }
    if (definition->n_extras > 0)
        change.notes = tl_paje_player_take_extras(self);

    const TlChangeOutcome outcome = tl_trace_builder_change(self->builder, place->track, &change);
    if (G_UNLIKELY(outcome != TL_CHANGE_MADE))
        account_for(self, outcome);
}

static guint32 find_link_end(TlPajePlayer *self, guint32 link_type, gboolean is_end) {
    const TlTraceType *type = tl_trace_builder_get_type(self->builder, link_type);
    const guint32 wanted = is_end ? type->to_type : type->from_type;
    const TlWord name = get_needed(self, is_end ? TL_PAJE_END : TL_PAJE_START);
    const guint32 container = tl_paje_names_find(self->containers, 0, name);

    if (container == TL_NO_ID)
        return tl_paje_player_invent_container(self, name, wanted);
    if (tl_trace_builder_get_container(self->builder, container)->type != wanted &&
        wanted != TL_NO_ID)
        tl_paje_player_repair(self, TL_REPAIR_WRONG_LINK_END, name);
    return container;
}

G_GNUC_NO_INLINE static void play_link(TlPajePlayer *self) {
    const TlWord key = get_needed(self, TL_PAJE_KEY);
    TlLinkHalf half = {self->line->time, self->position,
                       .is_end = self->line->definition->action == TL_PAJE_END_LINK};
    TlLinkHalf partner;
    const TlPajePlace *place = find_place(self);

    if (place == NULL)
        return;
    half.container = find_link_end(self, place->type, half.is_end);
    half.value = find_value(self, place->type);
    if (!half.is_end)
        tl_trace_builder_add_note(self->builder, self->key_field, key.text, key.length);
    half.notes = tl_paje_player_take_extras(self);

    const TlPairing pairing =
        tl_paje_pairs_match(self->pairs, place->container, place->type, key, &half, &partner);
    if (pairing == TL_PAIRING_WAITS_IN_LINE)
        tl_paje_player_repair(self, TL_REPAIR_LINK_KEY_IN_USE, key);
    if (pairing != TL_PAIRING_FOUND) {
        tl_trace_builder_reach(self->builder, half.time);
        return;
    }

    const TlLinkHalf *start = half.is_end ? &partner : &half;
    const TlLinkHalf *end = half.is_end ? &half : &partner;
    if (start->value != end->value)
        tl_paje_player_repair(self, TL_REPAIR_LINK_VALUES_DIFFER, (TlWord){0});
    tl_trace_builder_add_link(self->builder, &(TlLink){start->time,
                                                       end->time,
                                                       start->container,
                                                       end->container,
                                                       place->container,
                                                       start->value,
                                                       {start->notes, end->notes}});
}

static void change_hierarchy(TlPajePlayer *self, TlPajeAction action) {
    self->version++;
    if (action == TL_PAJE_CREATE_CONTAINER)
        tl_paje_player_create_container(self);
    else if (action == TL_PAJE_DESTROY_CONTAINER)
        tl_paje_player_destroy_container(self);
    else
        tl_paje_player_define_type(self);
}

void tl_paje_player_play(TlPajePlayer *self) {
    const TlPajeAction action = self->line->definition->action;

    if (action <= TL_PAJE_SUB_VARIABLE)
        play_change(self);
    else if (action <= TL_PAJE_END_LINK)
        play_link(self);
    else if (action == TL_PAJE_DEFINE_VALUE)
        tl_paje_player_define_value(self);
    else if (action == TL_PAJE_TRACE_FILE)
        tl_paje_player_add_part(self);
    else
        change_hierarchy(self, action);
}
