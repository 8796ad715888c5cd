/* Times as the trace's file has them, for people to read. */
#pragma once

#include "tl-trace.h"

/* Round times in a range. Where they would have many digits, they count from a base. */
typedef struct {
    guint n_ticks;
    double first; /* in the trace's time */
    double step;

    double first_offset; /* from the base, in `unit` */
    double offset_step;
    const char *unit;
    int decimals;
    char base[64]; /* empty if they count from 0 */
} TlRuler;

/* With no more than about `most_ticks`. */
TlRuler tl_ruler_new(const TlTrace *trace, TlTimeRange range, double most_ticks);
char *tl_ruler_dup_label(const TlRuler *self, guint tick);
/* Any moment, in the unit of the labels. It is whole even where they count from a base. */
char *tl_ruler_dup_moment(const TlRuler *self, const TlTrace *trace, double time, double precision);

/* A moment, with enough digits to tell it from one that is `precision` away. */
char *tl_time_format(const TlTrace *trace, double time, double precision);
char *tl_duration_format(const TlTrace *trace, double length);
/* The value of a variable, as "1.25 G". */
char *tl_number_format(double number);

/* One nanosecond, in the trace's unit. */
double tl_time_get_nanosecond(const TlTrace *trace);
