/* Asks about unsaved edits when a page's tab is closed. */
#pragma once

#include "tl-document.h"

#include <libpanel.h>

/* `file` may be NULL. The page keeps its own "modified" property up to date. */
void tl_save_prompt_attach(PanelWidget *page, TlDocument *file);
