#include "tl-palette.h"

#include <math.h>

enum {
    N_HUES = 20
};

/* Lightness and chroma in Oklab, where equal steps look equally far apart. */
static const struct {
    double lightness;
    double chroma;
} tones[] = {{0.85, 0.085}, {0.75, 0.135}, {0.64, 0.135}};

/* FNV-1a and a final mix. It is spelt out because a colour must outlast GLib's choice of hash. */
static guint32 hash_key(const char *key) {
    guint32 hash = 2166136261U;

    for (const char *p = key; *p != '\0'; p++)
        hash = (hash ^ (guchar)*p) * 16777619U;
    hash = (hash ^ (hash >> 16)) * 0x85ebca6bU;
    return hash ^ (hash >> 13);
}

static float to_srgb(double linear) {
    const double v = CLAMP(linear, 0, 1);
    return (float)(v <= 0.0031308 ? 12.92 * v : 1.055 * pow(v, 1 / 2.4) - 0.055);
}

static double to_linear(double v) {
    return v <= 0.04045 ? v / 12.92 : pow((v + 0.055) / 1.055, 2.4);
}

static TlColour from_oklab(double lightness, double a, double b) {
    const double l = pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
    const double m = pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
    const double s = pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);

    return (TlColour){to_srgb(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
                      to_srgb(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
                      to_srgb(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s), 1};
}

TlColour tl_palette_get_colour(const char *key) {
    const double yellow = 95 * G_PI / 180;
    const guint32 hash = hash_key(key);
    const guint32 tone = hash / N_HUES % G_N_ELEMENTS(tones);
    const double hue = 2 * G_PI * (hash % N_HUES + (double)tone / 3) / N_HUES;

    /* Dark yellows look muddy, so hues near yellow are lifted. */
    const double lift = 0.42 * pow(MAX(cos(hue - yellow), 0), 2);
    const double lightness = tones[tone].lightness + lift * (0.95 - tones[tone].lightness);
    return from_oklab(lightness, tones[tone].chroma * cos(hue), tones[tone].chroma * sin(hue));
}

TlColour tl_palette_choose(const char *key, guint32 given) {
    if (given == 0)
        return tl_palette_get_colour(key);

    const double red = to_linear((given >> 24) / 255.0);
    const double green = to_linear((given >> 16 & 0xff) / 255.0);
    const double blue = to_linear((given >> 8 & 0xff) / 255.0);
    const double l = cbrt(0.4122214708 * red + 0.5363325363 * green + 0.0514459929 * blue);
    const double m = cbrt(0.2119034982 * red + 0.6806995451 * green + 0.1073969566 * blue);
    const double s = cbrt(0.0883024619 * red + 0.2817188376 * green + 0.6299787005 * blue);
    const double lightness = 0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s;
    const double a = 1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s;
    const double b = 0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s;
    const double calm = 1 / hypot(1, hypot(a, b) / 0.2);

    /* Greys end lower, or white would glare in the dark. */
    return from_oklab(0.44 + (0.34 + MIN(hypot(a, b), 0.07)) * lightness, a * calm, b * calm);
}

TlColour tl_palette_get_function_colour(const TlFunction *function) {
    return tl_palette_choose(function->key, function->colour);
}

TlColour tl_palette_get_ink(TlColour fill) {
    const double luminance = 0.2126 * to_linear(fill.red) + 0.7152 * to_linear(fill.green) +
                             0.0722 * to_linear(fill.blue);
    return luminance > 0.19 ? (TlColour){0.04F, 0.04F, 0.06F, 1} : (TlColour){1, 1, 1, 1};
}

TlColour tl_colour_with_alpha(TlColour colour, float alpha) {
    colour.alpha *= alpha;
    return colour;
}
