#include "tl-host-dialog.h"

#include "tl-config.h"
#include "tl-lines-row.h"

#include <glib/gi18n.h>

struct _TlHostDialog {
    TlFormDialog parent_instance;

    TlProject *project;
    TlHostSettings *host; /* as it was; its name is "" if it is new */

    GtkEditable *destination_row;
    GtkEditable *name_row;
    GtkEditable *folder_row;
    GtkEditable *scratch_row;
    TlLinesRow *setup_row;
    GtkSwitch *slurm_switch;
    GtkWidget *remove_button;
};

G_DEFINE_FINAL_TYPE(TlHostDialog, tl_host_dialog, TL_TYPE_FORM_DIALOG)

static void replace(char **member, char *text) {
    g_free(*member);
    *member = text;
}

static char *dup_text(GtkEditable *row) {
    return g_strstrip(g_strdup(gtk_editable_get_text(row)));
}

static void read_form(const TlHostDialog *self, TlHostSettings *host) {
    replace(&host->destination, dup_text(self->destination_row));
    replace(&host->name, dup_text(self->name_row));
    replace(&host->folder, dup_text(self->folder_row));
    replace(&host->scratch, dup_text(self->scratch_row));
    replace(&host->setup, tl_lines_row_dup_text(self->setup_row));
    host->scheduler =
        gtk_switch_get_active(self->slurm_switch) ? TL_SCHEDULER_SLURM : TL_SCHEDULER_NONE;

    if (*host->name == '\0') {
        const char *user_end = strrchr(host->destination, '@');
        const char *machine = user_end != NULL ? user_end + 1 : host->destination;
        replace(&host->name, g_strdup(*machine != '\0' ? machine : "Slurm"));
    }
}

static gboolean save(TlFormDialog *dialog, GError **error) {
    const TlHostDialog *self = TL_HOST_DIALOG(dialog);
    g_autoptr(TlSettings) settings = tl_project_dup_settings(self->project);
    TlHostSettings *host = tl_hosts_find(settings->hosts, self->host->name);

    if (host == NULL) {
        host = tl_host_settings_new("");
        g_ptr_array_add(settings->hosts, host);
    }
    read_form(self, host);
    replace(&settings->host_name, g_strdup(host->name));
    return tl_host_settings_check(host, error) &&
           tl_project_set_settings(self->project, settings, error);
}

static void remove_host(GtkWidget *widget, const char *action, GVariant *parameter) {
    const TlHostDialog *self = TL_HOST_DIALOG(widget);
    g_autoptr(TlSettings) settings = tl_project_dup_settings(self->project);
    g_autoptr(GError) error = NULL;

    g_ptr_array_remove(settings->hosts, tl_hosts_find(settings->hosts, self->host->name));
    if (g_str_equal(settings->host_name, self->host->name))
        replace(&settings->host_name, g_strdup(""));
    if (tl_project_set_settings(self->project, settings, &error))
        gtk_window_destroy(GTK_WINDOW(widget));
    else
        tl_form_dialog_show_error(TL_FORM_DIALOG(widget), error);
}

static void tl_host_dialog_finalize(GObject *object) {
    g_object_unref(TL_HOST_DIALOG(object)->project);
    tl_host_settings_free(TL_HOST_DIALOG(object)->host);
    G_OBJECT_CLASS(tl_host_dialog_parent_class)->finalize(object);
}

static void tl_host_dialog_class_init(TlHostDialogClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tl_host_dialog_finalize;
    TL_FORM_DIALOG_CLASS(klass)->accept = save;

    g_type_ensure(TL_TYPE_LINES_ROW);
    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/host-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, TlHostDialog, destination_row);
    gtk_widget_class_bind_template_child(widget_class, TlHostDialog, name_row);
    gtk_widget_class_bind_template_child(widget_class, TlHostDialog, folder_row);
    gtk_widget_class_bind_template_child(widget_class, TlHostDialog, scratch_row);
    gtk_widget_class_bind_template_child(widget_class, TlHostDialog, setup_row);
    gtk_widget_class_bind_template_child(widget_class, TlHostDialog, slurm_switch);
    gtk_widget_class_bind_template_child(widget_class, TlHostDialog, remove_button);
    gtk_widget_class_install_action(widget_class, "host.remove", NULL, remove_host);
}

static void tl_host_dialog_init(TlHostDialog *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

static void fill(GtkEditable *row, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    gtk_editable_set_text(row, valid);
}

GtkWindow *tl_host_dialog_show(GtkWindow *parent, TlProject *project, const TlHostSettings *host) {
    TlHostDialog *self = g_object_new(TL_TYPE_HOST_DIALOG, "transient-for", parent, "title",
                                      host != NULL ? _("Host Settings") : _("Add Host"),
                                      "accept-label", host != NULL ? _("_Save") : _("_Add"), NULL);

    self->project = g_object_ref(project);
    self->host = host != NULL ? tl_host_settings_copy(host) : tl_host_settings_new("");
    fill(self->destination_row, self->host->destination);
    fill(self->name_row, self->host->name);
    fill(self->folder_row, self->host->folder);
    fill(self->scratch_row, self->host->scratch);
    tl_lines_row_set_text(self->setup_row, self->host->setup);
    gtk_switch_set_active(self->slurm_switch, self->host->scheduler == TL_SCHEDULER_SLURM);
    gtk_widget_set_visible(self->remove_button, host != NULL);
    gtk_window_present(GTK_WINDOW(self));
    return GTK_WINDOW(self);
}
