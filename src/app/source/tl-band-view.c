#include "tl-band-view.h"

#include <adwaita.h>

enum {
    EDGE_WIDTH = 3
};

struct _TlBandView {
    GtkSourceView parent_instance;

    guint32 first_line;
    guint32 last_line;
};

G_DEFINE_FINAL_TYPE(TlBandView, tl_band_view, GTK_SOURCE_TYPE_VIEW)

void tl_band_view_set_band(TlBandView *self, guint32 first_line, guint32 last_line) {
    if (first_line != self->first_line || last_line != self->last_line)
        gtk_widget_queue_draw(GTK_WIDGET(self));
    self->first_line = first_line;
    self->last_line = last_line;
}

static int find_edge(GtkTextView *view, guint32 line, gboolean is_lower) {
    GtkTextIter place;
    int top = 0;
    int height = 0;

    gtk_text_buffer_get_iter_at_line(gtk_text_view_get_buffer(view), &place, (int)line - 1);
    gtk_text_view_get_line_yrange(view, &place, &top, &height);
    return is_lower ? top + height : top;
}

static void draw_band(TlBandView *self, GtkSnapshot *snapshot) {
    GtkTextView *view = GTK_TEXT_VIEW(self);
    const gboolean is_dark = adw_style_manager_get_dark(adw_style_manager_get_default());
    GdkRGBA colour = {0.21F, 0.52F, 0.89F, is_dark ? 0.09F : 0.06F};
    GdkRectangle visible;

    gtk_text_view_get_visible_rect(view, &visible);

    const int top = MAX(find_edge(view, self->first_line, FALSE), visible.y);
    const int bottom = MIN(find_edge(view, self->last_line, TRUE), visible.y + visible.height);
    if (bottom <= top)
        return;

    graphene_rect_t area = GRAPHENE_RECT_INIT((float)visible.x, (float)top, (float)visible.width,
                                              (float)(bottom - top));
    gtk_snapshot_append_color(snapshot, &colour, &area);
    area.size.width = EDGE_WIDTH;
    colour.alpha = 0.7F;
    gtk_snapshot_append_color(snapshot, &colour, &area);
}

static void tl_band_view_snapshot_layer(GtkTextView *view, GtkTextViewLayer layer,
                                        GtkSnapshot *snapshot) {
    GTK_TEXT_VIEW_CLASS(tl_band_view_parent_class)->snapshot_layer(view, layer, snapshot);
    if (layer == GTK_TEXT_VIEW_LAYER_BELOW_TEXT && TL_BAND_VIEW(view)->first_line > 0)
        draw_band(TL_BAND_VIEW(view), snapshot);
}

static void ignore_key(GtkSourceView *view, int count) {
}

static void tl_band_view_class_init(TlBandViewClass *klass) {
    /* Alt+Left and Alt+Right would swap words whenever Back or Forward has nowhere to go, and the
     * terminals' Ctrl+Shift+A would add one to a number. */
    g_signal_override_class_handler("move-words", TL_TYPE_BAND_VIEW, G_CALLBACK(ignore_key));
    g_signal_override_class_handler("change-number", TL_TYPE_BAND_VIEW, G_CALLBACK(ignore_key));
    GTK_TEXT_VIEW_CLASS(klass)->snapshot_layer = tl_band_view_snapshot_layer;
}

static void tl_band_view_init(TlBandView *self) {
}
