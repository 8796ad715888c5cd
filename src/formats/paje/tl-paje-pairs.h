/* The halves of links that wait for their other half. */
#pragma once

#include "tl-paje-repairs.h"

typedef struct {
    double time;
    TlPosition position;
    guint32 container;
    guint32 value;
    TlNotes notes;
    gboolean is_end;
} TlLinkHalf;

typedef enum {
    TL_PAIRING_FOUND,
    TL_PAIRING_WAITS,
    TL_PAIRING_WAITS_IN_LINE, /* behind a half of the same side */
} TlPairing;

typedef struct TlPajePairs TlPajePairs;

TlPajePairs *tl_paje_pairs_new(void);
void tl_paje_pairs_free(TlPajePairs *self);

/* Takes out the earliest half that fits, or else keeps this one. */
TlPairing tl_paje_pairs_match(TlPajePairs *self, guint32 owner, guint32 type, TlWord key,
                              const TlLinkHalf *half, TlLinkHalf *partner);

void tl_paje_pairs_report_rest(const TlPajePairs *self, TlRepairs *repairs);
