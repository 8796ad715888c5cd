#include "tl-heat.h"

#include <math.h>

/* Beyond this ratio the smaller amounts would all look alike. */
#define WIDEST_LINEAR_RATIO 100

enum {
    N_STOPS = 4
};

/* Lightness changes steadily along each, so they also read without their hues. */
static const TlColour on_light[N_STOPS] = {{0.97F, 0.85F, 0.45F, 1},
                                           {0.36F, 0.74F, 0.62F, 1},
                                           {0.15F, 0.44F, 0.72F, 1},
                                           {0.17F, 0.12F, 0.42F, 1}};
static const TlColour on_dark[N_STOPS] = {{0.31F, 0.27F, 0.62F, 1},
                                          {0.19F, 0.51F, 0.78F, 1},
                                          {0.36F, 0.78F, 0.64F, 1},
                                          {0.99F, 0.90F, 0.48F, 1}};

TlHeatScale tl_heat_scale_choose(double least, double greatest) {
    const gboolean is_wide = greatest > WIDEST_LINEAR_RATIO * least;
    return (TlHeatScale){is_wide ? least : 0, greatest, is_wide};
}

double tl_heat_scale_get_place(const TlHeatScale *self, double amount) {
    const double place = self->is_logarithmic
                             ? log(amount / self->least) / log(self->greatest / self->least)
                             : amount / self->greatest;
    return place > 0 ? MIN(place, 1) : 0;
}

double tl_heat_scale_get_amount(const TlHeatScale *self, double place) {
    return self->is_logarithmic ? self->least * pow(self->greatest / self->least, place)
                                : place * self->greatest;
}

TlColour tl_heat_get_colour(double place, TlColour background) {
    const TlColour *stops = background.green > 0.5F ? on_light : on_dark;
    const int stop = MIN((int)(place * (N_STOPS - 1)), N_STOPS - 2);
    const float share = (float)(place * (N_STOPS - 1) - stop);
    const TlColour a = stops[stop];
    const TlColour b = stops[stop + 1];

    return (TlColour){a.red + share * (b.red - a.red), a.green + share * (b.green - a.green),
                      a.blue + share * (b.blue - a.blue), 1};
}
