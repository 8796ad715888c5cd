#include "tl-quantity.h"

#include "tl-profile.h"

#include <math.h>

static char *format_seconds(double seconds) {
    static const char *const units[] = {"s", "ms", "µs", "ns"};
    gsize unit = 0;

    if (seconds == 0)
        return g_strdup("0");
    while (fabs(seconds) < 0.9995 && unit + 1 < G_N_ELEMENTS(units)) {
        seconds *= 1000;
        unit++;
    }
    const int decimals = (fabs(seconds) < 99.95) + (fabs(seconds) < 9.995);
    return g_strdup_printf("%'.*f %s", decimals, seconds, units[unit]);
}

char *tl_quantity_format(double value, const char *unit) {
    if (isnan(value))
        return g_strdup("");
    if (g_strcmp0(unit, TL_UNIT_SECONDS) == 0)
        return format_seconds(value);
    if (g_strcmp0(unit, TL_UNIT_MILLISECONDS) == 0)
        return format_seconds(value / 1000);
    return g_strdup_printf("%'.*f", fabs(value) < 100 && value != round(value) ? 1 : 0, value);
}

char *tl_quantity_format_share(double value, double total) {
    const double percent = total != 0 ? 100 * value / total : 0;

    if (percent > 0 && percent < 0.05)
        return g_strdup_printf("<%.1f%%", 0.1);
    return g_strdup_printf("%.1f%%", percent);
}
