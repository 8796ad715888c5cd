/* For rows of lists that draw themselves. A list keeps some 200 rows, and lays all of them out
 * anew when it jumps, which is too slow if they are made of labels. */
#pragma once

#include <gtk/gtk.h>

/* A named colour of the theme, or the text's for NULL, with its opacity scaled by `alpha`. */
GdkRGBA tl_ink_find_colour(GtkWidget *widget, const char *name, float alpha);

void tl_ink_draw_box(GtkSnapshot *snapshot, graphene_rect_t box, float radius, GdkRGBA colour);

/* Draws half way down the widget, in the text's colour. */
void tl_ink_draw_text(GtkWidget *widget, GtkSnapshot *snapshot, PangoLayout *layout, double left,
                      float alpha);
