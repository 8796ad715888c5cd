#include "tl-target-dialog.h"

#include "tl-config.h"
#include "tl-key-rows.h"

#include <glib/gi18n.h>

struct _TlTargetDialog {
    TlFormDialog parent_instance;

    TlProject *project;
    char *target;

    GtkSwitch *default_switch;
};

G_DEFINE_FINAL_TYPE(TlTargetDialog, tl_target_dialog, TL_TYPE_FORM_DIALOG)

static gboolean save(TlFormDialog *dialog, GError **error) {
    const TlTargetDialog *self = TL_TARGET_DIALOG(dialog);
    g_autoptr(TlSettings) settings = tl_project_dup_settings(self->project);
    TlTargetOptions *options = tl_settings_ensure_target(settings, self->target);
    const gboolean is_default = gtk_switch_get_active(self->default_switch);

    if (!tl_key_rows_read(GTK_WIDGET(dialog), tl_target_options_keys, options, error))
        return FALSE;
    if (*options->arguments == '\0' && *options->environment == '\0' && options->jobs == 0)
        g_ptr_array_remove(settings->targets, options);
    if (is_default || g_str_equal(settings->target, self->target)) {
        g_free(settings->target);
        settings->target = g_strdup(is_default ? self->target : "");
    }
    return tl_project_set_settings(self->project, settings, error);
}

static void tl_target_dialog_finalize(GObject *object) {
    TlTargetDialog *self = TL_TARGET_DIALOG(object);

    g_object_unref(self->project);
    g_free(self->target);
    G_OBJECT_CLASS(tl_target_dialog_parent_class)->finalize(object);
}

static void tl_target_dialog_class_init(TlTargetDialogClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tl_target_dialog_finalize;
    TL_FORM_DIALOG_CLASS(klass)->accept = save;

    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/target-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, TlTargetDialog, default_switch);
}

static void tl_target_dialog_init(TlTargetDialog *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

void tl_target_dialog_show(GtkWindow *parent, TlProject *project, const char *target) {
    g_autofree char *title = g_strdup_printf(_("Options of “%s”"), target);
    TlTargetDialog *self =
        g_object_new(TL_TYPE_TARGET_DIALOG, "transient-for", parent, "title", title, NULL);
    g_autoptr(TlSettings) settings = tl_project_dup_settings(project);

    self->project = g_object_ref(project);
    self->target = g_strdup(target);
    tl_key_rows_fill(GTK_WIDGET(self), tl_target_options_keys,
                     tl_settings_ensure_target(settings, target));
    gtk_switch_set_active(self->default_switch, g_str_equal(settings->target, target));
    gtk_window_present(GTK_WINDOW(self));
}
