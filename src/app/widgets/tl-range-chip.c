#include "tl-range-chip.h"

#include "tl-tooltip.h"
#include "tl-trace-words.h"

#include <glib/gi18n.h>

struct _TlRangeChip {
    GtkButton parent_instance;

    GtkLabel *label;
};

G_DEFINE_FINAL_TYPE(TlRangeChip, tl_range_chip, GTK_TYPE_BUTTON)

void tl_range_chip_show(TlRangeChip *self, const TlSelection *selection) {
    gtk_widget_set_visible(GTK_WIDGET(self), tl_selection_has_range(selection));
    if (!tl_selection_has_range(selection))
        return;

    g_autofree char *text = tl_words_dup_range(tl_run_get_trace(selection->run), selection->range);
    g_autofree char *tooltip = g_strdup_printf(_("Only %s counts. Click to show all time"), text);
    gtk_label_set_text(self->label, text);
    tl_tooltip_set(GTK_WIDGET(self), tooltip);
}

static void tl_range_chip_clicked(GtkButton *button) {
    TlTool *tool = TL_TOOL(gtk_widget_get_ancestor(GTK_WIDGET(button), TL_TYPE_TOOL));

    tl_tool_publish(tool, tl_selection_with_range(tl_tool_get_selection(tool), (TlTimeRange){0}));
}

static void tl_range_chip_class_init(TlRangeChipClass *klass) {
    GTK_BUTTON_CLASS(klass)->clicked = tl_range_chip_clicked;
}

static void tl_range_chip_init(TlRangeChip *self) {
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));

    self->label = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
    gtk_box_append(box, GTK_WIDGET(self->label));
    gtk_box_append(box, gtk_image_new_from_icon_name("window-close-symbolic"));
    g_object_set(self, "child", box, "valign", GTK_ALIGN_CENTER, "visible", FALSE, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "chip");
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Show All Time"), -1);
}
