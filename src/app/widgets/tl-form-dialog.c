#include "tl-form-dialog.h"

#include "tl-config.h"

typedef struct {
    AdwBin *form_bin;
    GtkButton *accept_button;
    GtkLabel *error_label;
} TlFormDialogPrivate;

enum {
    PROP_FORM = 1,
    PROP_ACCEPT_LABEL,
};

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(TlFormDialog, tl_form_dialog, ADW_TYPE_WINDOW)

void tl_form_dialog_show_error(TlFormDialog *self, const GError *error) {
    const TlFormDialogPrivate *priv = tl_form_dialog_get_instance_private(self);
    g_autofree char *message = g_utf8_make_valid(error != NULL ? error->message : "", -1);

    gtk_label_set_text(priv->error_label, message);
    gtk_widget_set_visible(GTK_WIDGET(priv->error_label), error != NULL);
}

static void accept_form(GtkWidget *widget, const char *action, GVariant *parameter) {
    TlFormDialog *self = TL_FORM_DIALOG(widget);
    g_autoptr(GError) error = NULL;

    if (TL_FORM_DIALOG_GET_CLASS(self)->accept(self, &error))
        gtk_window_destroy(GTK_WINDOW(self));
    else
        tl_form_dialog_show_error(self, error);
}

static void tl_form_dialog_map(GtkWidget *widget) {
    const TlFormDialogPrivate *priv = tl_form_dialog_get_instance_private(TL_FORM_DIALOG(widget));

    GTK_WIDGET_CLASS(tl_form_dialog_parent_class)->map(widget);
    gtk_window_set_focus(GTK_WINDOW(widget), NULL);
    gtk_widget_child_focus(GTK_WIDGET(priv->form_bin), GTK_DIR_TAB_FORWARD);
}

static void tl_form_dialog_set_property(GObject *object, guint id, const GValue *value,
                                        GParamSpec *spec) {
    const TlFormDialogPrivate *priv = tl_form_dialog_get_instance_private(TL_FORM_DIALOG(object));

    if (id == PROP_FORM)
        adw_bin_set_child(priv->form_bin, g_value_get_object(value));
    else
        gtk_button_set_label(priv->accept_button, g_value_get_string(value));
}

static void tl_form_dialog_class_init(TlFormDialogClass *klass) {
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    const GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;

    widget_class->map = tl_form_dialog_map;
    object_class->set_property = tl_form_dialog_set_property;
    g_object_class_install_property(
        object_class, PROP_FORM, g_param_spec_object("form", NULL, NULL, GTK_TYPE_WIDGET, flags));
    g_object_class_install_property(object_class, PROP_ACCEPT_LABEL,
                                    g_param_spec_string("accept-label", NULL, NULL, NULL, flags));

    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/form-dialog.ui");
    gtk_widget_class_bind_template_child_private(widget_class, TlFormDialog, form_bin);
    gtk_widget_class_bind_template_child_private(widget_class, TlFormDialog, accept_button);
    gtk_widget_class_bind_template_child_private(widget_class, TlFormDialog, error_label);
    gtk_widget_class_install_action(widget_class, "form.accept", NULL, accept_form);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void tl_form_dialog_init(TlFormDialog *self) {
    const TlFormDialogPrivate *priv = tl_form_dialog_get_instance_private(self);

    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_window_set_default_widget(GTK_WINDOW(self), GTK_WIDGET(priv->accept_button));
}

GtkApplication *tl_form_dialog_get_application(TlFormDialog *self) {
    return gtk_window_get_application(gtk_window_get_transient_for(GTK_WINDOW(self)));
}
