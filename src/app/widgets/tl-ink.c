#include "tl-ink.h"

GdkRGBA tl_ink_find_colour(GtkWidget *widget, const char *name, float alpha) {
    GtkStyleContext *style = gtk_widget_get_style_context(widget);
    GdkRGBA colour;

    if (name == NULL || !gtk_style_context_lookup_color(style, name, &colour))
        gtk_style_context_get_color(style, &colour);
    colour.alpha *= alpha;
    return colour;
}

void tl_ink_draw_box(GtkSnapshot *snapshot, graphene_rect_t box, float radius, GdkRGBA colour) {
    GskRoundedRect outline;

    gsk_rounded_rect_init_from_rect(&outline, &box, MIN(radius, box.size.width / 2));
    gtk_snapshot_push_rounded_clip(snapshot, &outline);
    gtk_snapshot_append_color(snapshot, &colour, &box);
    gtk_snapshot_pop(snapshot);
}

void tl_ink_draw_text(GtkWidget *widget, GtkSnapshot *snapshot, PangoLayout *layout, double left,
                      float alpha) {
    const GdkRGBA colour = tl_ink_find_colour(widget, NULL, alpha);
    int height;

    pango_layout_get_pixel_size(layout, NULL, &height);
    const int top = (gtk_widget_get_height(widget) - height) / 2;
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT((float)left, (float)top));
    gtk_snapshot_append_layout(snapshot, layout, &colour);
    gtk_snapshot_restore(snapshot);
}
