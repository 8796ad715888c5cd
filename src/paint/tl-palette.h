/* A function's one colour, in every view, run and exported picture. */
#pragma once

#include <glib.h>

/* sRGB, from 0 to 1. It has the layout of GdkRGBA. */
typedef struct {
    float red;
    float green;
    float blue;
    float alpha;
} TlColour;

/* As cairo has it: 0xFFRRGGBB. */
typedef guint32 TlPixel;

TlPixel tl_pixel_from_colour(TlColour colour);
TlColour tl_pixel_to_colour(TlPixel pixel);

/* `key` is a TlFunction's key, or any other name that needs a colour. The colours stand out on
 * light and dark backgrounds alike, so they do not change with the theme. */
TlColour tl_palette_get_colour(const char *key);

/* The same, unless a trace has `given` it one as 0xRRGGBBAA. That keeps its hue, and is toned down
 * until it stands out on both backgrounds, even if it is black or white. */
TlColour tl_palette_choose(const char *key, guint32 given);

/* How different two colours look: 0.02 is just noticeable, and black is 1 from white. */
double tl_palette_get_distance(TlColour a, TlColour b);
/* The palette's colour that is farthest from all of these. */
TlColour tl_palette_find_unlike(const TlColour *colours, guint count);

/* The colour of a legible label on `fill`. */
TlColour tl_palette_get_ink(TlColour fill);

TlColour tl_colour_with_alpha(TlColour colour, float alpha);
