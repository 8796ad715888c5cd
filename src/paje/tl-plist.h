/* Property Lists in the OpenStep text syntax. */
#pragma once

#include "tautline-paje.h"

enum {
    TLP_PLIST_MAX_SIZE = 16 * 1024 * 1024,
    TLP_PLIST_MAX_DEPTH = 200
};

typedef enum {
    TLP_PLIST_STRING,
    TLP_PLIST_ARRAY,
    TLP_PLIST_DICTIONARY
} TlpPlistKind;

typedef struct TlpPlist TlpPlist;
struct TlpPlist {
    TlpPlistKind kind;
    unsigned line;
    char *key; /* within a dictionary */
    char *string;
    TlpPlist *first;
    TlpPlist *next;
};

/* NULL after an error. */
TlpPlist *tlp_plist_parse(const char *text, size_t length, const char *origin);
void tlp_plist_free(TlpPlist *plist);

/* Puts the place in front of the thread's message, and is always false. */
#define TLP_PLIST_FAIL(origin, line, ...)                                                          \
    (tlp_set_message(__VA_ARGS__),                                                                 \
     (void)TLP_FAIL(TLPAJE_ERROR_HIERARCHY, "%.500s:%u: %s", origin, line,                         \
                    tlpaje_error_message()),                                                       \
     false)
