/* A scale from amounts to colours. More is always further from the background. */
#pragma once

#include "tl-palette.h"

typedef struct {
    double least; /* above 0 if it is logarithmic; otherwise 0 */
    double greatest;
    gboolean is_logarithmic;
} TlHeatScale;

/* For amounts from `least` to `greatest`, both above 0. */
TlHeatScale tl_heat_scale_choose(double least, double greatest);

/* Between an amount and its place on the scale, from 0 to 1. */
double tl_heat_scale_get_place(const TlHeatScale *self, double amount);
double tl_heat_scale_get_amount(const TlHeatScale *self, double place);

TlColour tl_heat_get_colour(double place, TlColour background);
