/* Numbers as text, whatever the locale. Each tlp_put function returns the end of what it wrote,
 * adds no NUL, and may scribble on any of the TLP_NUMBER_ROOM bytes at `out`. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    TLP_NUMBER_ROOM = 80
};

char *tlp_put_unsigned(char *out, uint64_t number);
char *tlp_put_signed(char *out, int64_t number);
char *tlp_put_hex(char *out, uint64_t number);
/* Reads back as the same double. Usual numbers get the fewest digits that do. */
char *tlp_put_double(char *out, double number);
/* The sum, with all the digits of `time`. `origin` is whole. */
char *tlp_put_time(char *out, double origin, double time);

typedef struct {
    char text[TLP_NUMBER_ROOM];
} TlpNumberText;

/* For messages. */
TlpNumberText tlp_number_text(double number);

bool tlp_parse_double(const char *text, double *number);
