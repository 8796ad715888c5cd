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

double tl_decimal_parse(const char *text, gsize length, double origin) {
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
