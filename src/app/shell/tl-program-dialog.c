#include "tl-program-dialog.h"

#include "tl-config.h"
#include "tl-launch-form.h"
#include "tl-lone-program.h"
#include "tl-opener.h"

struct _TlProgramDialog {
    TlFormDialog parent_instance;

    TlLaunchForm *launch_form;
    GtkSwitch *time_all_switch;
};

G_DEFINE_FINAL_TYPE(TlProgramDialog, tl_program_dialog, TL_TYPE_FORM_DIALOG)

static gboolean run(TlFormDialog *dialog, GError **error) {
    TlProgramDialog *self = TL_PROGRAM_DIALOG(dialog);
    g_autoptr(TlSettings) settings = tl_settings_new();

    if (!tl_launch_form_read(self->launch_form, tl_settings_get_launch(settings), error))
        return FALSE;
    if (gtk_switch_get_active(self->time_all_switch))
        settings->mode = TL_MODE_TIME_ALL;

    g_autofree char *folder = tl_lone_program_store(settings, error);
    if (folder != NULL)
        tl_opener_open(tl_form_dialog_get_application(dialog), folder, TL_OPEN_AND_RUN);
    return folder != NULL;
}

static void tl_program_dialog_class_init(TlProgramDialogClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    TL_FORM_DIALOG_CLASS(klass)->accept = run;

    g_type_ensure(TL_TYPE_LAUNCH_FORM);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                TL_RESOURCE_PATH "/program-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, TlProgramDialog, launch_form);
    gtk_widget_class_bind_template_child(widget_class, TlProgramDialog, time_all_switch);
}

static void tl_program_dialog_init(TlProgramDialog *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

void tl_program_dialog_show(GtkWindow *parent, const TlSettings *settings) {
    TlProgramDialog *self = g_object_new(TL_TYPE_PROGRAM_DIALOG, "transient-for", parent, NULL);

    tl_launch_form_set_project(self->launch_form, NULL);
    tl_launch_form_fill(self->launch_form, tl_settings_get_launch(settings));
    gtk_switch_set_active(self->time_all_switch, settings->mode == TL_MODE_TIME_ALL);
    gtk_window_present(GTK_WINDOW(self));
}
