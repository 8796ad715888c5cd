/* How each type and value of a trace looks, with the user's choices, which are kept by name. */
#pragma once

#include "tl-canvas.h"
#include "tl-trace.h"

/* A choice. All zeros leaves everything as the trace has it. */
typedef struct {
    TlPixel colour;
    gboolean is_hidden;
    int height; /* of a type's lanes, in percent of the usual */
} TlLook;

enum {
    TL_LOOK_LOWEST = 25,
    TL_LOOK_TALLEST = 800
};

typedef struct {
    const TlTrace *trace;
    char *file; /* NULL if the trace has no path */
    TlLook *types;
    GHashTable *values; /* of TlLook, by id */
    TlPixel *pixels;    /* by value; 0 until it is asked for */
} TlLegend;

/* With the choices that were saved for `trace_path`, which may be NULL. */
TlLegend *tl_legend_new(const TlTrace *trace, const char *trace_path);
void tl_legend_free(TlLegend *self);
gboolean tl_legend_save(const TlLegend *self, GError **error);

TlLook tl_legend_get_value(const TlLegend *self, guint32 value);
void tl_legend_set_value(TlLegend *self, guint32 value, TlLook look);
void tl_legend_set_type(TlLegend *self, guint32 type, TlLook look);
void tl_legend_reset(TlLegend *self);
/* Takes over the choices of another legend of the same trace. */
void tl_legend_copy(TlLegend *self, const TlLegend *other);

guint tl_legend_count_hidden(const TlLegend *self);

TlPixel tl_legend_get_type_colour(const TlLegend *self, guint32 type);
TlPixel tl_legend_get_value_colour(const TlLegend *self, guint32 value);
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

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlLegend, tl_legend_free)
