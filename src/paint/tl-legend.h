/* How each type and value of a trace looks, with the user's choices, which are kept by name. */
#pragma once

#include "tl-palette.h"
#include "tl-run.h"

/* A choice. All zeros leaves everything as the trace has it. */
typedef struct {
    TlPixel colour;
    gboolean is_hidden;
    int height; /* in percent: of the usual lane for a type, and of its lane for a value */
} TlLook;

enum {
    TL_LOOK_LOWEST = 25,
    TL_LOOK_WHOLE = 100,
    TL_LOOK_TALLEST = 800
};

typedef struct {
    const TlTrace *trace;
    char *file; /* NULL if the trace has no path */
    TlLook *types;
    GHashTable *values;   /* of TlLook, by id */
    GHashTable *distinct; /* see tl_distinct_new_colours() */
    guint32 *value_of_function;
    TlPixel *pixels; /* by value; 0 until it is asked for */
    guint8 *heights; /* by value, as in its look; NULL until one is thinner than its lane */
} TlLegend;

/* With the choices that were saved for `trace_path`, which may be NULL. */
TlLegend *tl_legend_new(TlRun *run, const char *trace_path);
/* The one that all views of a run share. The run has a trace, and owns it. */
TlLegend *tl_legend_get_shared(TlRun *run);
TlLegend *tl_legend_ref(TlLegend *self);
void tl_legend_unref(TlLegend *self);
gboolean tl_legend_save(const TlLegend *self, GError **error);

TlLook tl_legend_get_value(const TlLegend *self, guint32 value);
void tl_legend_set_value(TlLegend *self, guint32 value, TlLook look);
/* Also for the states of that name in other types, which are the same function. */
void tl_legend_set_value_colour(TlLegend *self, guint32 value, TlPixel colour);
void tl_legend_set_type(TlLegend *self, guint32 type, TlLook look);
void tl_legend_reset(TlLegend *self);
/* Takes over the choices of another legend of the same trace. */
void tl_legend_copy(TlLegend *self, const TlLegend *other);

guint tl_legend_count_hidden(const TlLegend *self);

TlPixel tl_legend_get_type_colour(const TlLegend *self, guint32 type);
TlPixel tl_legend_get_value_colour(const TlLegend *self, guint32 value);
/* For any run, with or without a trace. Any thread may ask. */
TlColour tl_legend_get_function_colour(TlRun *run, TlFunctionId function);
/* Whether the trace or the user gives it a colour. Links that have none are drawn like text. */
gboolean tl_legend_is_coloured(const TlLegend *self, guint32 value);

#define TL_PIXEL_GREY 0xff808080U
#define TL_PIXEL_HIDDEN 1U

TlPixel tl_legend_resolve(const TlLegend *self, guint32 value);

/* The colour of a value, or TL_PIXEL_HIDDEN. Any thread may ask. */
static inline TlPixel tl_legend_get_pixel(const TlLegend *self, guint32 value) {
    const TlPixel known = __atomic_load_n(&self->pixels[value], __ATOMIC_RELAXED);
    return G_LIKELY(known != 0) ? known : tl_legend_resolve(self, value);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlLegend, tl_legend_unref)
