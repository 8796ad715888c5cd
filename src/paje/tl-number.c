#include "tl-number.h"

#include <endian.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define E8 UINT64_C(100000000)
#define E16 (E8 * E8)
#define ZEROS UINT64_C(0x3030303030303030)
#define IMPLICIT_BIT (UINT64_C(1) << 52)

enum {
    MAX_DECIMALS = 27,
    MAX_SCALE = 89 /* the greatest that needs no more decimals */
};

#define FOUR_POWERS(first) (first), (first)*5, (first)*25, (first)*125
static const uint64_t powers_of_five[MAX_DECIMALS + 1] = {
    FOUR_POWERS(UINT64_C(1)),
    FOUR_POWERS(UINT64_C(625)),
    FOUR_POWERS(UINT64_C(390625)),
    FOUR_POWERS(UINT64_C(244140625)),
    FOUR_POWERS(UINT64_C(152587890625)),
    FOUR_POWERS(UINT64_C(95367431640625)),
    FOUR_POWERS(UINT64_C(59604644775390625)),
};

static uint64_t power_of_ten(int exponent) {
    return powers_of_five[exponent] << exponent;
}

/* The eight digits of a number below 1e8, one a byte and the first lowest. Each step divides all
 * the parts of the word at once. */
static inline uint64_t spread_digits(uint32_t number) {
    const uint64_t fours = number / 10000 | (uint64_t)(number % 10000) << 32;
    const uint64_t hundreds = (fours * 10486 >> 20) & UINT64_C(0x0000007f0000007f);
    const uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
    const uint64_t tens = (twos * 103 >> 10) & UINT64_C(0x000f000f000f000f);
    return tens | (twos - tens * 10) << 8;
}

static void store_digits(char *out, uint64_t digits) {
    const uint64_t text = htole64(digits | ZEROS);
    memcpy(out, &text, sizeof text);
}

char *tlp_put_unsigned(char *out, uint64_t number) {
    if (number < 10) {
        *out = (char)('0' + number);
        return out + 1;
    }
    if (number >= E8) {
        out = tlp_put_unsigned(out, number / E8);
        store_digits(out, spread_digits(number % E8));
        return out + 8;
    }
    const uint64_t digits = spread_digits(number);
    const int zeros = __builtin_ctzll(digits) / 8;
    store_digits(out, digits >> zeros * 8);
    return out + 8 - zeros;
}

char *tlp_put_signed(char *out, int64_t number) {
    *out = '-';
    return tlp_put_unsigned(out + (number < 0), number < 0 ? -(uint64_t)number : (uint64_t)number);
}

char *tlp_put_hex(char *out, uint64_t number) {
    *out++ = '0';
    *out++ = 'x';
    for (int shift = (63 - __builtin_clzll(number | 1)) & ~3; shift >= 0; shift -= 4)
        *out++ = "0123456789abcdef"[number >> shift & 15];
    return out;
}

/* Writes digits / 10^decimals, which is no integer and has `whole` before its point. */
static char *put_decimal(char *out, uint64_t whole, uint64_t digits, int decimals) {
    uint64_t fraction = digits;

    out = tlp_put_unsigned(out, whole);
    *out++ = '.';
    if (decimals <= 16) {
        fraction = (digits - whole * power_of_ten(decimals)) * power_of_ten(16 - decimals);
    } else {
        memset(out, '0', 16);
        out += decimals - 16;
        out[-1] = (char)('0' + fraction / E16);
        fraction %= E16;
    }

    const uint64_t first = spread_digits(fraction / E8);
    const uint64_t second = spread_digits(fraction % E8);
    store_digits(out, first);
    store_digits(out + 8, second);
    if (second != 0)
        return out + 16 - __builtin_clzll(second) / 8;
    return first != 0 ? out + 8 - __builtin_clzll(first) / 8 : out;
}

/* The C locale is built in, so asking for it cannot fail. */
static locale_t enter_c_locale(void) {
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static void leave_c_locale(locale_t previous) {
    freelocale(uselocale(previous));
}

__attribute__((cold)) static char *put_extreme(char *out, double number) {
    const locale_t previous = enter_c_locale();
    const int length = snprintf(out, TLP_NUMBER_ROOM - 1, "%.17g", number);
    leave_c_locale(previous);
    return out + length;
}

char *tlp_put_double(char *out, double number) {
    *out = '-';
    out += signbit(number) != 0;
    number = fabs(number);
    if (!(number < 0x1p63))
        return put_extreme(out, number);
    const int64_t whole = (int64_t)number;
    if ((double)whole == number)
        return tlp_put_unsigned(out, (uint64_t)whole);

    /* The number is mantissa / 2^scale. */
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    const uint64_t mantissa = (bits & (IMPLICIT_BIT - 1)) | IMPLICIT_BIT;
    const int scale = 1075 - (int)(bits >> 52);

    /* Below a power of two the doubles are twice as dense, which the test below ignores. The
     * larger powers are exact on the coarse grid. */
    if (scale < 2 || scale > MAX_SCALE || (mantissa == IMPLICIT_BIT && number < 0x1p-22))
        return put_extreme(out, number);

    /* With floor(scale * log10(2)) decimals, the grid is just coarser than the doubles. If its
     * nearest point reads back as the number, that is the shortest form. One more decimal always
     * does. Which of them it is cannot be predicted, so both are worked out. */
    const int decimals = scale * 1233 >> 12;
    const int shift = scale - decimals;
    const uint64_t gap = powers_of_five[decimals]; /* to the next double, in units of `exact` */
    const unsigned __int128 exact = (unsigned __int128)mantissa * gap;
    const uint64_t below = (uint64_t)(exact >> (shift & 63)) * 10;
    const uint64_t rest = (uint64_t)exact << (64 - shift); /* in 2^-64 of a step of the grid */
    const uint64_t reach = gap << (63 - shift);
    const uint64_t fine = (uint64_t)(((unsigned __int128)rest * 10 + (UINT64_C(1) << 63)) >> 64);
    const bool is_down = rest < reach;
    const bool is_up = ~rest < reach;
    const uint64_t last_digit = is_up * UINT64_C(10) + !(is_down | is_up) * fine;
    return put_decimal(out, (uint64_t)whole, below + last_digit, decimals + 1);
}

char *tlp_put_time(char *out, double origin, double time) {
    if (origin == 0)
        return tlp_put_double(out, time);
    if (!(fabs(origin) < 0x1p62 && fabs(time) < 0x1p62 && origin + time >= 1))
        return tlp_put_double(out, origin + time);

    const int64_t whole = (int64_t)time - ((double)(int64_t)time > time);
    const TlpNumberText own = tlp_number_text(time >= 0 ? time : time - (double)whole);
    const char *point = strchr(own.text, '.');
    out = tlp_put_signed(out, (int64_t)origin + whole +
                                  (time < 0 && own.text[0] == '1' && own.text[1] == '\0'));
    return point != NULL && strchr(point, 'e') == NULL ? stpcpy(out, point) : out;
}

TlpNumberText tlp_number_text(double number) {
    TlpNumberText result;
    *tlp_put_double(result.text, number) = '\0';
    return result;
}

bool tlp_parse_double(const char *text, double *number) {
    char *end;
    const locale_t previous = enter_c_locale();
    *number = strtod(text, &end);
    leave_c_locale(previous);
    return end != text && *end == '\0';
}
