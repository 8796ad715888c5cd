/* Carries out a trace's events, in the order of the file. */
#pragma once

#include "tl-paje-grammar.h"
#include "tl-paje-names.h"
#include "tl-paje-pairs.h"
#include "tl-paje-places.h"

typedef struct {
    TlTraceBuilder *builder;
    TlRepairs repairs;
    TlPajeNames *types;
    TlPajeNames *values; /* by type */
    TlPajeNames *containers;
    TlIdTable *first_containers; /* by type */
    guint32 n_containers;
    TlPajePlaces places;
    guint32 version; /* of the hierarchy, from 1 */
    TlPajePairs *pairs;
    guint32 key_field;
    GPtrArray *parts; /* the names of the files that hold more events */
    char *excess;     /* the limit that the trace went past */

    /* The line that is being played. */
    const TlPajeBlock *block;
    const TlPajeLine *line;
    TlPosition position;
} TlPajePlayer;

void tl_paje_player_init(TlPajePlayer *self, TlTraceBuilder *builder);
void tl_paje_player_clear(TlPajePlayer *self);

/* The line has a sound definition, its needed words and its time. */
void tl_paje_player_play(TlPajePlayer *self);

/* At the end: puts each container that was never created into the first of the right type. */
void tl_paje_player_house_orphans(TlPajePlayer *self);

/* The producer that the names of the types point to, if it counts in milliseconds; or NULL. */
const char *tl_paje_player_find_millisecond_producer(const TlPajePlayer *self);

/* What the events and the hierarchy share. */

/* Its text is NULL if the line has no such field. */
static inline TlWord tl_paje_player_get_field(const TlPajePlayer *self, TlPajeField field) {
    const guint32 index = self->line->definition->words[field];

    if (index == 0 || index >= self->line->n_words)
        return (TlWord){0};
    return tl_paje_block_get_word(self->block, self->line, index);
}

void tl_paje_player_repair(TlPajePlayer *self, TlRepair repair, TlWord subject);
/* `limit` is a sentence with a place for the number. */
void tl_paje_player_refuse(TlPajePlayer *self, const char *limit, int number);
TlNotes tl_paje_player_take_extras(TlPajePlayer *self);

void tl_paje_player_define_type(TlPajePlayer *self);
void tl_paje_player_define_value(TlPajePlayer *self);
void tl_paje_player_create_container(TlPajePlayer *self);
void tl_paje_player_destroy_container(TlPajePlayer *self);
void tl_paje_player_add_part(TlPajePlayer *self);

/* These add what a line uses without its being defined, and return its id. */
guint32 tl_paje_player_invent_type(TlPajePlayer *self, TlWord name, TlKind kind, guint32 parent);
guint32 tl_paje_player_invent_value(TlPajePlayer *self, TlWord name, guint32 type);
guint32 tl_paje_player_invent_container(TlPajePlayer *self, TlWord name, guint32 type);

/* Keeps the line's File and Line as the value's own, if it has none yet. */
void tl_paje_player_place_value(TlPajePlayer *self, guint32 value);
