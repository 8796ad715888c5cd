#include "tl-lines-row.h"

#include "tl-config.h"

struct _TlLinesRow {
    AdwPreferencesRow parent_instance;

    GtkTextView *view;
};

G_DEFINE_FINAL_TYPE(TlLinesRow, tl_lines_row, ADW_TYPE_PREFERENCES_ROW)

GtkTextBuffer *tl_lines_row_get_buffer(TlLinesRow *self) {
    return gtk_text_view_get_buffer(self->view);
}

void tl_lines_row_set_text(TlLinesRow *self, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    gtk_text_buffer_set_text(tl_lines_row_get_buffer(self), valid, -1);
}

char *tl_lines_row_dup_text(TlLinesRow *self) {
    char *text = NULL;

    g_object_get(tl_lines_row_get_buffer(self), "text", &text, NULL);
    return g_strstrip(text);
}

static void tl_lines_row_class_init(TlLinesRowClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/lines-row.ui");
    gtk_widget_class_bind_template_child(widget_class, TlLinesRow, view);
}

static void tl_lines_row_init(TlLinesRow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
