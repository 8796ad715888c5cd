/* A text's context menu, in the stead of GTK's, which puts a program's own items below nine others
 * and acts at the cursor wherever the click was.
 */
#pragma once

#include "tl-code-view.h"

/* The view gets the actions "text.cut", "text.copy" and "text.paste" for `menu` to use. */
void tl_text_menu_attach(TlCodeView *code, GMenuModel *menu);
