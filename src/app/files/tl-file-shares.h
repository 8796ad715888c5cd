/* The self cost of each source file's functions, and the sum of each folder above them. */
#pragma once

#include "tl-flat.h"

typedef struct {
    GHashTable *costs; /* from a path to a double */
    GPtrArray *files;  /* the paths of the user's files, by falling cost */
    double total;
} TlFileShares;

/* `flat` is by function, or NULL. */
TlFileShares *tl_file_shares_new(const TlFlat *flat);
void tl_file_shares_free(TlFileShares *self);

double tl_file_shares_get_cost(const TlFileShares *self, const char *path);
