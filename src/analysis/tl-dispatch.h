/* What a virtual call may reach. The index names only the method that was written. */
#pragma once

#include "tl-index.h"

/* The id of the choice among a method's overriders, which no symbol has. */
guint64 tl_dispatch_get_id(const TlSymbol *method);

gboolean tl_dispatch_has_choice(TlIndex *index, const TlSymbol *method);

/* TlSymbol pointers: `method`, and all that TL_RELATION_OVERRIDERS or _OVERRIDDEN leads to. */
GPtrArray *tl_dispatch_list_family(TlIndex *index, const TlSymbol *method, TlRelationKind kind);

/* The method whose virtual call took `caller` to `target`; NULL if there was no such choice. */
const TlSymbol *tl_dispatch_find_named(TlIndex *index, const TlSymbol *caller,
                                       const TlSymbol *target);
