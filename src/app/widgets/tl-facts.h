/* A narrow column of facts, as in the Inspector and the information card. Text wraps, so the
 * column never asks for more width. All text is plain, and may be invalid UTF-8. */
#pragma once

#include "tl-palette.h"

#include <gtk/gtk.h>

GtkBox *tl_facts_new(void);

/* With a swatch, unless `colour` is NULL. */
void tl_facts_add_title(GtkBox *self, const char *title, const TlColour *colour);
void tl_facts_add_heading(GtkBox *self, const char *heading);

/* These add nothing for NULL or "". A long value is cut short, and is whole in its tooltip. */
void tl_facts_add_code(GtkBox *self, const char *code);
void tl_facts_add_pair(GtkBox *self, const char *name, const char *value, const char *tooltip);
void tl_facts_add_note(GtkBox *self, const char *note);
void tl_facts_add_warning(GtkBox *self, const char *warning);

void tl_facts_add_count(GtkBox *self, const char *name, double count);
void tl_facts_add_widget_pair(GtkBox *self, const char *name, GtkWidget *value);

GtkWidget *tl_facts_new_swatch(TlColour colour);
