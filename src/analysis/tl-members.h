/* The members of a class, with those that it inherits. */
#pragma once

#include "tl-index.h"

typedef struct {
    const TlSymbol *symbol;
    const TlSymbol *owner;     /* the class itself, or the base that it comes from */
    const TlSymbol *overrides; /* a method of a base, or NULL */
    const TlSymbol
        *overrider;     /* the method that replaces an inherited one in this class, or NULL */
    guint n_overriders; /* that override the class's own method directly */
} TlMember;

/* Of TlMember: its own, then those of each base, the nearest first. Constructors and destructors
 * are not inherited. */
GArray *tl_members_list(TlIndex *index, const TlSymbol *class);
