#include "tl-path-button.h"

#include "tl-dialogs.h"

typedef struct {
    AdwEntryRow *row;
    GtkFileChooserAction action;
    char *title;
    char *base;
} Picker;

static void picker_free(gpointer data, GClosure *closure) {
    Picker *picker = data;

    g_free(picker->title);
    g_free(picker->base);
    g_free(picker);
}

static void on_chosen(GtkWidget *button, const char *path, gpointer user_data) {
    const Picker *picker = user_data;
    g_autofree char *relative = NULL;

    if (picker->base != NULL) {
        g_autoptr(GFile) base = g_file_new_for_path(picker->base);
        g_autoptr(GFile) file = g_file_new_for_path(path);
        relative = g_file_equal(base, file) ? g_strdup(".") : g_file_get_relative_path(base, file);
    }
    g_autofree char *text = g_filename_display_name(relative != NULL ? relative : path);
    gtk_editable_set_text(GTK_EDITABLE(picker->row), text);
}

static void on_clicked(GtkWidget *button, Picker *picker) {
    tl_dialog_choose_file(button, picker->action, picker->title, picker->base, on_chosen, picker);
}

void tl_path_button_add(AdwEntryRow *row, GtkFileChooserAction action, const char *title,
                        const char *base) {
    GtkWidget *button = gtk_button_new_from_icon_name(
        action == GTK_FILE_CHOOSER_ACTION_OPEN ? "document-open-symbolic" : "folder-open-symbolic");
    Picker *picker = g_new(Picker, 1);

    *picker = (Picker){row, action, g_strdup(title), g_strdup(base)};
    gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
    gtk_widget_add_css_class(button, "flat");
    gtk_widget_set_tooltip_text(button, title);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                   -1);
    g_signal_connect_data(button, "clicked", G_CALLBACK(on_clicked), picker, picker_free, 0);
    adw_entry_row_add_suffix(row, button);
}

char *tl_path_button_dup_path(AdwEntryRow *row) {
    const char *text = gtk_editable_get_text(GTK_EDITABLE(row));

    if (g_str_equal(text, "~") || g_str_has_prefix(text, "~/"))
        return g_build_filename(g_get_home_dir(), text + 1, NULL);
    return g_strdup(text);
}
