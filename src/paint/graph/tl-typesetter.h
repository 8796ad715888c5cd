/* Shapes each line of markup once, for the worker that measures it and the thread that draws it.
 * Widths hold at every zoom. It is counted by reference, and any thread may use it. */
#pragma once

#include "tl-palette.h"

#include <pango/pangocairo.h>

enum {
    TL_TYPESETTER_FONT_PIXELS = 13
};

typedef struct TlTypesetter TlTypesetter;

/* `family` may be NULL. */
TlTypesetter *tl_typesetter_new(const char *family);
TlTypesetter *tl_typesetter_ref(TlTypesetter *self);
void tl_typesetter_unref(TlTypesetter *self);

/* A long line is cut in its middle. */
double tl_typesetter_measure(TlTypesetter *self, const char *markup);
void tl_typesetter_show(TlTypesetter *self, cairo_t *cr, const char *markup, double left,
                        double middle, TlColour colour);

/* Markup for plain text in small letters. */
char *tl_typesetter_dup_small(const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlTypesetter, tl_typesetter_unref)
