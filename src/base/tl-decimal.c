#include "tl-decimal.h"

#include <float.h>
#include <math.h>

enum {
    MOST_DIGITS = 19, /* that fit in 64 bits */
    MOST_EXACT_POWER = 22,
    LONGEST_NUMBER = 400
};

static const double powers[MOST_EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static double parse_slowly(const char *text, gsize length, double origin) {
    char copy[LONGEST_NUMBER + 1];
    char *end;

    if (length == 0 || length > LONGEST_NUMBER)
        return NAN;
    *(char *)mempcpy(copy, text, length) = '\0';

    const double number = g_ascii_strtod(copy, &end);
    return end == copy + length && isfinite(number) ? number - origin : NAN;
}

static const char *take_digits(const char *at, const char *end, guint64 *number) {
    guint64 sum = *number;

    for (; at < end && (guchar)(*at - '0') <= 9; at++)
        sum = sum * 10 + (guchar)(*at - '0');
    *number = sum;
    return at;
}

/* Returns where it ends, or `at` if there is none. */
static const char *take_exponent(const char *at, const char *end, gint64 *exponent) {
    guint64 size = 0;

    if (end - at < 2 || end - at > 5 || (*at | 0x20) != 'e')
        return at;

    const char *digits = at + 1 + (at[1] == '-' || at[1] == '+');
    const char *after = take_digits(digits, end, &size);
    *exponent += at[1] == '-' ? -(gint64)size : (gint64)size;
    return after > digits ? after : at;
}

G_GNUC_NO_INLINE static double parse_any(const char *text, gsize length, double origin) {
    const char *end = text + length;
    const gboolean is_negative = length > 0 && *text == '-';
    guint64 digits = 0;
    const char *at = take_digits(text + is_negative, end, &digits);
    gint64 n_digits = at - text - is_negative;
    gint64 exponent = 0;

    if (origin != 0 && n_digits > 0 && n_digits <= MOST_DIGITS && end - at > 1 && *at == '.' &&
        take_digits(at + 1, end, &(guint64){0}) == end) {
        const long double whole = is_negative ? -(long double)digits : digits;
        const double fraction = tl_decimal_parse(at, end - at, 0);
        return (double)(whole - origin + (is_negative ? -fraction : fraction));
    }
    if (at < end && *at == '.') {
        const char *fraction = at + 1;
        at = take_digits(fraction, end, &digits);
        exponent = fraction - at;
        n_digits -= exponent;
    }
    if (at < end)
        at = take_exponent(at, end, &exponent);
    if (at < end || n_digits == 0 || n_digits > MOST_DIGITS || ABS(exponent) > MOST_EXACT_POWER)
        return parse_slowly(text, length, origin);

    /* Both are exact, so one operation rounds once. */
    const double power = is_negative ? -powers[ABS(exponent)] : powers[ABS(exponent)];
    if (digits >> DBL_MANT_DIG == 0 && origin == 0)
        return exponent < 0 ? (double)(gint64)digits / power : (double)(gint64)digits * power;

    const long double wide =
        exponent < 0 ? digits / (long double)power : digits * (long double)power;
    if (origin != 0)
        return (double)(wide - origin);
    /* Rounding twice matters only next to the middle between two doubles. */
    if ((double)(wide * (1 + 2 * LDBL_EPSILON)) != (double)(wide * (1 - 2 * LDBL_EPSILON)))
        return parse_slowly(text, length, origin);
    return (double)wide;
}

/* The last `count` of eight bytes, as a number; G_MAXUINT64 if one is no digit. */
static guint64 take_last_digits(const char *end, gsize count) {
    const guint64 each = G_GUINT64_CONSTANT(0x0101010101010101);
    guint64 bytes;

    memcpy(&bytes, end - sizeof bytes, sizeof bytes);
    bytes = (GUINT64_FROM_LE(bytes) ^ each * '0') & G_MAXUINT64 << 8 * (sizeof bytes - count);
    if ((bytes | (bytes + each * 6)) & each * 0xf0)
        return G_MAXUINT64;
    bytes = (bytes * 10 + (bytes >> 8)) & G_GUINT64_CONSTANT(0x00ff00ff00ff00ff);
    bytes = (bytes * 100 + (bytes >> 16)) & G_GUINT64_CONSTANT(0x0000ffff0000ffff);
    return (guint32)(bytes * 10000 + (bytes >> 32));
}

/* Most times look like 12.345678. */
double tl_decimal_parse(const char *text, gsize length, double origin) {
    const char *end = text + length;
    guint64 digits = 0;

    if (length < sizeof digits || length > DBL_DIG + 1 || origin != 0)
        return parse_any(text, length, origin);

    const char *point = take_digits(text, end, &digits);
    if (end - point < 2 || *point != '.')
        return parse_any(text, length, origin);

    const gsize n_decimals = end - point - 1;
    const gsize n_last = MIN(n_decimals, sizeof digits);
    const guint64 last = take_last_digits(end, n_last);
    if (last == G_MAXUINT64 || take_digits(point + 1, end - n_last, &digits) != end - n_last)
        return parse_any(text, length, origin);
    return ((double)(gint64)digits * powers[n_last] + (double)(gint64)last) / powers[n_decimals];
}
