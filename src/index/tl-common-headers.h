/* Where many units include one large header of the user's, one of them parses it for its facts, and
 * the others load it precompiled. Unlike a prelude, that lasts for one update. */
#pragma once

#include "tl-index-unit.h"

/* Sets `common` in those of the TlUnit pointers that gain by it, once they have their preludes. Its
 * files go in `folder`. */
void tl_common_headers_assign(const GPtrArray *units, const char *folder);
