/* A pane's tabs, with the pin of the visible tool and the tab menu. */
#pragma once

#include <adwaita.h>
#include <libpanel.h>

#define TL_TYPE_PANE_HEADER (tl_pane_header_get_type())
G_DECLARE_FINAL_TYPE(TlPaneHeader, tl_pane_header, TL, PANE_HEADER, AdwBin)

PanelFrameHeader *tl_pane_header_new(AdwTabView *view);
