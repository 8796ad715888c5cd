/* The switches beside a search field: case, whole words and regular expression.
 *
 * Signals:
 *   changed ()
 */
#pragma once

#include "tl-pattern.h"

#include <gtk/gtk.h>

#define TL_TYPE_SEARCH_OPTIONS (tl_search_options_get_type())
G_DECLARE_FINAL_TYPE(TlSearchOptions, tl_search_options, TL, SEARCH_OPTIONS, GtkBox)

TlPatternFlags tl_search_options_get_flags(TlSearchOptions *self);

/* What must be typed to find `text` itself. */
char *tl_search_options_dup_literal(TlSearchOptions *self, const char *text);

/* Lets the switches' keys work anywhere in `ancestor`. */
void tl_search_options_add_keys(TlSearchOptions *self, GtkWidget *ancestor);
