/* Finds and replaces text in a view, or goes to a line. */
#pragma once

#include "tl-code-view.h"

#define TL_TYPE_FIND_BAR (tl_find_bar_get_type())
G_DECLARE_FINAL_TYPE(TlFindBar, tl_find_bar, TL, FIND_BAR, GtkBox)

/* `host` holds both, and gets the bar's keys and its action group "find". */
void tl_find_bar_attach(TlFindBar *self, TlCodeView *code, GtkWidget *host);
