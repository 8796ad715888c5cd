/* A Paje writer, and the handles that stand in it for a trace's types, values and extra fields. */
#pragma once

#include "tl-trace.h"

#include <tautline-paje.h>

typedef struct {
    const TlTrace *trace;
    TlpajeWriter *writer;
    GPtrArray *types;
    GPtrArray *values;
    TlIdTable *type_ids;
    TlIdTable *value_ids;
    GArray *fields;
    GStringChunk *texts;
} TlPajeOutlet;

/* Defines all of the trace's types and declared values. The writer stays the caller's. */
void tl_paje_outlet_init(TlPajeOutlet *self, const TlTrace *trace, TlpajeWriter *writer);
void tl_paje_outlet_clear(TlPajeOutlet *self);

/* A trace may use a type in containers that its hierarchy does not allow, which a file may not. So
 * a written type is one for each place. All but `type` are indices into `types`, as is the result;
 * `from` and `to` count for links alone. */
guint32 tl_paje_outlet_place_type(TlPajeOutlet *self, guint32 type, guint32 parent, guint32 from,
                                  guint32 to);
const TlpajeValue *tl_paje_outlet_get_value(TlPajeOutlet *self, guint32 placed_type, guint32 value);

/* What these return holds until tl_paje_outlet_end_event(). */
const char *tl_paje_outlet_get_name(TlPajeOutlet *self, TlText name);
const TlpajeField *tl_paje_outlet_get_fields(TlPajeOutlet *self, TlNotes notes, gsize *count);
void tl_paje_outlet_end_event(TlPajeOutlet *self);
