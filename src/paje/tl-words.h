/* The words of a line. Each tlp_put function writes a space and a word, and returns the end. */
#pragma once

#include <stdbool.h>
#include <string.h>

#include "tautline-paje.h"
#include "tl-number.h"

/* Marks aliases, since readers confuse an alias with a name that looks the same. */
#define TLP_ALIAS_MARK '^'

/* With its space, so that one move of a fixed size writes it. */
typedef struct {
    char text[15];
    uint8_t length;
} TlpAlias;

/* Number 0 is the root. */
TlpAlias tlp_alias(uint64_t number);

static inline char *tlp_put_alias(char *out, const TlpAlias *alias) {
    memcpy(out, alias, sizeof *alias);
    return out + alias->length;
}

static inline char *tlp_put_real(char *out, double number) {
    *out = ' ';
    return tlp_put_double(out + 1, number);
}

/* These add the text's length to `total`, which is limited for each line. */
TlpajeStatus tlp_check_text(const char *text, const char *what, size_t *total);
TlpajeStatus tlp_check_name(const char *name, size_t *total);
TlpajeStatus tlp_check_field_value(const TlpajeField *field, size_t *total);

char *tlp_put_text(char *out, const char *text, bool ends_line);
char *tlp_put_field_value(char *out, const TlpajeField *field, bool ends_line);
