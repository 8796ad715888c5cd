/* Finds text in a view. ":42" goes to line 42. */
#pragma once

#include "tl-code-view.h"

#define TL_TYPE_FIND_BAR (tl_find_bar_get_type())
G_DECLARE_FINAL_TYPE(TlFindBar, tl_find_bar, TL, FIND_BAR, AdwBin)

void tl_find_bar_attach(TlFindBar *self, TlCodeView *code);

void tl_find_bar_ask_for_text(TlFindBar *self);
void tl_find_bar_ask_for_line(TlFindBar *self);
