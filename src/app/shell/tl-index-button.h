/* The header bar's word on the source index. It shows only while there is work or a problem. */
#pragma once

#include "tl-indexer.h"
#include "tl-sources.h"

#include <adwaita.h>

#define TL_TYPE_INDEX_BUTTON (tl_index_button_get_type())
G_DECLARE_FINAL_TYPE(TlIndexButton, tl_index_button, TL, INDEX_BUTTON, AdwBin)

/* `folder` is the project's. */
void tl_index_button_follow(TlIndexButton *self, TlIndexer *indexer, TlSources *sources,
                            const char *folder);
