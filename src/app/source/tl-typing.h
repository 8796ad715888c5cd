/* The keys that edit code: Enter, the closing brace, and the one that toggles comments. */
#pragma once

#include "tl-code-view.h"

/* It also gives the view the action "typing.toggle-comment". */
void tl_typing_attach(TlCodeView *code);
