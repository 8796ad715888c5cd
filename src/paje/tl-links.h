/* The links of one owner and type. A half is held back until its partner comes, so that the file
 * never has one alone. */
#pragma once

#include "tl-containers.h"

/* Both accept NULL. */
TlpajeStatus tlp_links_check_paired(const TlpLinks *links, const TlpajeContainer *owner);
void tlp_links_free(TlpLinks *links);
