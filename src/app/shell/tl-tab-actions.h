/* The action group "tab" of a pane: split, move, detach, pin and close its visible page. */
#pragma once

#include "tl-layout.h"

void tl_tab_actions_attach(TlPane *pane, TlLayout *layout);
