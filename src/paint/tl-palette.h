/* A function's one colour, in every view, run and exported picture. */
#pragma once

#include "tl-symbols.h"

/* sRGB, from 0 to 1. It has the layout of GdkRGBA. */
typedef struct {
    float red;
    float green;
    float blue;
    float alpha;
} TlColour;

/* `key` is a TlFunction's key, or any other name that needs a colour. The colours stand out on
 * light and dark backgrounds alike, so they do not change with the theme. */
TlColour tl_palette_get_colour(const char *key);

/* The same, unless a trace has `given` it one as 0xRRGGBBAA. That keeps its hue, and is toned down
 * until it stands out on both backgrounds, even if it is black or white. */
TlColour tl_palette_choose(const char *key, guint32 given);

TlColour tl_palette_get_function_colour(const TlFunction *function);

/* The colour of a legible label on `fill`. */
TlColour tl_palette_get_ink(TlColour fill);

TlColour tl_colour_with_alpha(TlColour colour, float alpha);
