#include "tl-key-rows.h"

#include <glib/gi18n.h>

static GtkWidget *find_row(GtkWidget *widget, const TlKey *key) {
    GtkWidget *found = g_str_equal(gtk_widget_get_name(widget), key->name) ? widget : NULL;

    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL && found == NULL;
         child = gtk_widget_get_next_sibling(child))
        found = find_row(child, key);
    return found;
}

static void fill_choices(AdwComboRow *row, const TlKey *key, const char *id) {
    g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);

    for (const TlChoice *choice = key->choices; choice->id != NULL; choice++)
        gtk_string_list_append(labels, _(choice->label));
    adw_combo_row_set_model(row, G_LIST_MODEL(labels));
    adw_combo_row_set_selected(row, tl_choices_find(key->choices, id, NULL));
}

void tl_key_rows_fill(GtkWidget *form, const TlKey *keys, gconstpointer record) {
    for (const TlKey *key = keys; key->name != NULL; key++) {
        GtkWidget *row = find_row(form, key);
        g_autofree char *text = tl_key_dup_text(key, record);

        if (GTK_IS_SWITCH(row))
            gtk_switch_set_active(GTK_SWITCH(row), g_str_equal(text, "true"));
        else if (ADW_IS_COMBO_ROW(row))
            fill_choices(ADW_COMBO_ROW(row), key, text);
        else if (row != NULL)
            gtk_editable_set_text(GTK_EDITABLE(row), text);
    }
}

static const char *get_text(GtkWidget *row, const TlKey *key) {
    if (GTK_IS_SWITCH(row))
        return gtk_switch_get_active(GTK_SWITCH(row)) ? "true" : "false";
    if (ADW_IS_COMBO_ROW(row))
        return key->choices[adw_combo_row_get_selected(ADW_COMBO_ROW(row))].id;
    return gtk_editable_get_text(GTK_EDITABLE(row));
}

gboolean tl_key_rows_read(GtkWidget *form, const TlKey *keys, gpointer record, GError **error) {
    for (const TlKey *key = keys; key->name != NULL; key++) {
        GtkWidget *row = find_row(form, key);
        g_autofree char *text = row != NULL ? g_strdup(get_text(row, key)) : NULL;

        if (text != NULL && !tl_key_parse(key, record, g_strstrip(text), error))
            return FALSE;
    }
    return TRUE;
}
