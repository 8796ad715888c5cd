#include "tl-ruler.h"

#include "tl-profile.h"
#include "tl-quantity.h"

#include <math.h>

enum {
    MOST_LABEL_DIGITS = 5,
    MOST_DECIMALS = 12
};

static const char *get_unit(const TlTrace *trace) {
    return tl_trace_get_text(trace, trace->facts->unit);
}

static double get_units_per_second(const TlTrace *trace) {
    return g_str_equal(get_unit(trace), TL_UNIT_MILLISECONDS) ? 1000 : 1;
}

double tl_time_get_nanosecond(const TlTrace *trace) {
    return get_units_per_second(trace) * 1e-9;
}

/* A double cannot hold the nanoseconds of a date. */
static long double to_file_time(const TlTrace *trace, double time) {
    return (long double)trace->facts->origin + time;
}

static int count_decimals(double precision) {
    const double decimals = ceil(-log10(precision) - 1e-6);
    return (int)CLAMP(decimals, 0, MOST_DECIMALS);
}

/* Decimals come in threes, so that milli, micro and nano can be counted off. */
static char *format_moment(const TlTrace *trace, long double moment, double precision) {
    const int decimals = (count_decimals(precision) + 2) / 3 * 3;
    GString *text = g_string_new(NULL);

    g_string_printf(text, "%'.*Lf", decimals, moment);
    const gssize end = (gssize)text->len;
    for (int after = 3; after < decimals; after += 3)
        g_string_insert(text, end - after, "\u202f");
    g_string_append_printf(text, " %s", get_unit(trace));
    return g_string_free(text, FALSE);
}

char *tl_time_format(const TlTrace *trace, double time, double precision) {
    return format_moment(trace, to_file_time(trace, time),
                         MAX(precision, tl_time_get_nanosecond(trace)));
}

char *tl_duration_format(const TlTrace *trace, double length) {
    return tl_quantity_format(length, get_unit(trace));
}

char *tl_number_format(double number) {
    static const char *const prefixes[] = {"", " k", " M", " G", " T", " P"};
    const gboolean is_large = fabs(number) >= 1e5 && fabs(number) < 1e18;
    const int thousands = is_large ? (int)(log10(fabs(number)) / 3) : 0;

    return g_strdup_printf("%.5g%s", number / pow(1000, thousands), prefixes[MIN(thousands, 5)]);
}

static double choose_step(double least) {
    const double decade = pow(10, floor(log10(least)));

    if (least <= decade)
        return decade;
    if (least <= 2 * decade)
        return 2 * decade;
    return least <= 5 * decade ? 5 * decade : 10 * decade;
}

TlRuler tl_ruler_new(const TlTrace *trace, TlTimeRange range, double most_ticks) {
    static const char *const units[] = {"s", "ms", "µs", "ns"};
    const double length = range.to - range.from;
    const double step = choose_step(length / MAX(most_ticks, 1));
    const long double from = to_file_time(trace, range.from);
    TlRuler self = {.step = step};
    long double base = 0;

    if (fabsl(from) >= step * pow(10, MOST_LABEL_DIGITS - 1)) {
        const long double grain = powl(1000, ceil(log10(step * 10) / 3 - 1e-6));
        base = floorl(from / grain) * grain;

        g_autofree char *text = format_moment(trace, base, (double)grain);
        g_strlcpy(self.base, base != 0 ? text : "", sizeof self.base);
    }

    const double offset = (double)(ceill((from - base) / step) * step) + 0.0;
    self.first = (double)(base - trace->facts->origin + offset);
    self.n_ticks = (guint)fmin(fmax((range.to - self.first) / step + 1, 0), most_ticks + 2);

    const double largest = MAX(fabs(offset), fabs(offset + length));
    double factor = 1 / get_units_per_second(trace);
    gsize unit = 0;
    for (; largest * factor < 1.5 && unit + 1 < G_N_ELEMENTS(units); unit++)
        factor *= 1000;
    self.unit = units[unit];
    self.first_offset = offset * factor;
    self.offset_step = step * factor;
    self.decimals = count_decimals(self.offset_step);
    return self;
}

char *tl_ruler_dup_label(const TlRuler *self, guint tick) {
    const double steps = round(self->first_offset / self->offset_step) + tick;

    return g_strdup_printf("%s%'.*f %s", self->base[0] != '\0' ? "+" : "", self->decimals,
                           steps * self->offset_step + 0.0, self->unit);
}

char *tl_ruler_dup_moment(const TlRuler *self, const TlTrace *trace, double time,
                          double precision) {
    const double factor = self->offset_step / self->step;

    if (self->base[0] != '\0')
        return tl_time_format(trace, time, precision);
    return g_strdup_printf("%'.*f %s", count_decimals(precision * factor),
                           self->first_offset + (time - self->first) * factor, self->unit);
}
