#include "tl-palette.h"

#include <math.h>

enum {
    N_HUES = 20
};

typedef struct {
    double lightness;
    double a;
    double b;
} Oklab;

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

static Oklab to_oklab(TlColour colour) {
    const double red = to_linear(colour.red);
    const double green = to_linear(colour.green);
    const double blue = to_linear(colour.blue);
    const double l = cbrt(0.4122214708 * red + 0.5363325363 * green + 0.0514459929 * blue);
    const double m = cbrt(0.2119034982 * red + 0.6806995451 * green + 0.1073969566 * blue);
    const double s = cbrt(0.0883024619 * red + 0.2817188376 * green + 0.6299787005 * blue);

    return (Oklab){0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s,
                   1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s,
                   0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s};
}

static TlColour get_nth_colour(guint32 n) {
    const double yellow = 95 * G_PI / 180;
    const guint32 tone = n / N_HUES % G_N_ELEMENTS(tones);
    const double hue = 2 * G_PI * (n % N_HUES + (double)tone / 3) / N_HUES;

    /* Dark yellows look muddy, so hues near yellow are lifted. */
    const double lift = 0.42 * pow(MAX(cos(hue - yellow), 0), 2);
    const double lightness = tones[tone].lightness + lift * (0.95 - tones[tone].lightness);
    return from_oklab(lightness, tones[tone].chroma * cos(hue), tones[tone].chroma * sin(hue));
}

TlColour tl_palette_get_colour(const char *key) {
    return get_nth_colour(hash_key(key));
}

TlColour tl_palette_choose(const char *key, guint32 given) {
    if (given == 0)
        return tl_palette_get_colour(key);

    const Oklab own = to_oklab(tl_pixel_to_colour(given >> 8));
    const double chroma = hypot(own.a, own.b);
    const double calm = 1 / hypot(1, chroma / 0.2);

    /* Greys end lower, or white would glare in the dark. */
    return from_oklab(0.44 + (0.34 + MIN(chroma, 0.07)) * own.lightness, own.a * calm,
                      own.b * calm);
}

double tl_palette_get_distance(TlColour a, TlColour b) {
    const Oklab first = to_oklab(a);
    const Oklab second = to_oklab(b);

    return hypot(first.lightness - second.lightness, hypot(first.a - second.a, first.b - second.b));
}

TlColour tl_palette_find_unlike(const TlColour *colours, guint count) {
    guint32 best = 0;
    double farthest = 0;

    for (guint32 n = 0; n < N_HUES * G_N_ELEMENTS(tones); n++) {
        const TlColour candidate = get_nth_colour(n);
        double nearest = 1;

        for (guint i = 0; i < count && nearest > farthest; i++)
            nearest = fmin(nearest, tl_palette_get_distance(candidate, colours[i]));
        if (nearest > farthest) {
            farthest = nearest;
            best = n;
        }
    }
    return get_nth_colour(best);
}

static guint32 to_byte(float part) {
    return (guint32)lroundf(CLAMP(part, 0, 1) * 255);
}

TlPixel tl_pixel_from_colour(TlColour colour) {
    return 0xff000000 | to_byte(colour.red) << 16 | to_byte(colour.green) << 8 |
           to_byte(colour.blue);
}

TlColour tl_pixel_to_colour(TlPixel pixel) {
    return (TlColour){(float)(pixel >> 16 & 0xff) / 255, (float)(pixel >> 8 & 0xff) / 255,
                      (float)(pixel & 0xff) / 255, 1};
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
