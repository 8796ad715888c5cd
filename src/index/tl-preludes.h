/* A prelude includes the libraries' headers that several C++ units share, and is compiled once in
 * their place. It takes most of the time out of parsing. */
#pragma once

#include "tl-index-unit.h"

/* Gives each of the TlUnit pointers a prelude in `folder`, if one is there or is worth making.
 * Orders the units so that no parser has to wait for a prelude while there is other work. */
void tl_preludes_assign(GPtrArray *units, const char *folder);
