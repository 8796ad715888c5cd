#include "tl-submit-dialog.h"

#include "tl-config.h"
#include "tl-lines-row.h"
#include "tl-slurm.h"

#include <glib/gi18n.h>

/* Each is the id of a row, and the name of a key of the host's settings. */
static const char *const fields[] = {"partition",          "nodes", "tasks", "time", "account",
                                     "launcher-arguments", "script"};

struct _TlSubmitDialog {
    TlFormDialog parent_instance;

    TlProject *project;
    TlSubmission *submission;
    gboolean *is_submitted;

    GtkWidget *options_group;
    GtkMenuButton *partitions_button;
    TlLinesRow *directives_row;
    GtkTextBuffer *preview;
};

G_DEFINE_FINAL_TYPE(TlSubmitDialog, tl_submit_dialog, TL_TYPE_FORM_DIALOG)

static GtkEditable *get_row(TlSubmitDialog *self, const char *field) {
    return GTK_EDITABLE(
        gtk_widget_get_template_child(GTK_WIDGET(self), TL_TYPE_SUBMIT_DIALOG, field));
}

static gboolean read_form(TlSubmitDialog *self, TlHostSettings *host, GError **error) {
    g_free(host->batch.directives);
    host->batch.directives = tl_lines_row_dup_text(self->directives_row);
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++) {
        g_autofree char *text =
            g_strstrip(g_strdup(gtk_editable_get_text(get_row(self, fields[i]))));
        if (!tl_keys_override(tl_host_settings_keys, host, fields[i], text, error))
            return FALSE;
    }
    return TRUE;
}

static char *dup_script(TlSubmitDialog *self, GError **error) {
    return read_form(self, self->submission->host, error)
               ? tl_submission_dup_script(self->submission, error)
               : NULL;
}

/* While a field is half typed, the reason takes the script's place and nothing jumps. */
static void on_changed(TlSubmitDialog *self) {
    g_autoptr(GError) error = NULL;
    g_autofree char *script = dup_script(self, &error);
    g_autofree char *text = g_utf8_make_valid(script != NULL ? script : error->message, -1);

    gtk_text_buffer_set_text(self->preview, text, -1);
    gtk_widget_set_sensitive(self->options_group,
                             *gtk_editable_get_text(get_row(self, "script")) == '\0');
    tl_form_dialog_show_error(TL_FORM_DIALOG(self), NULL);
}

static gboolean submit(TlFormDialog *dialog, GError **error) {
    TlSubmitDialog *self = TL_SUBMIT_DIALOG(dialog);
    g_autofree char *script = dup_script(self, error);
    g_autoptr(TlSettings) settings = tl_project_dup_settings(self->project);
    TlHostSettings *stored = tl_hosts_find(settings->hosts, self->submission->host->name);

    *self->is_submitted =
        script != NULL &&
        (stored == NULL || (read_form(self, stored, error) &&
                            tl_project_set_settings(self->project, settings, error)));
    return *self->is_submitted;
}

static void choose_partition(GtkWidget *widget, const char *action, GVariant *name) {
    gtk_editable_set_text(get_row(TL_SUBMIT_DIALOG(widget), "partition"),
                          g_variant_get_string(name, NULL));
}

static void offer_partitions(TlSubmitDialog *self, const GPtrArray *partitions) {
    g_autoptr(GMenu) menu = g_menu_new();

    for (guint i = 0; partitions != NULL && i < partitions->len; i++) {
        const TlPartition *partition = partitions->pdata[i];
        g_autofree char *facts = tl_partition_describe(partition);
        g_autoptr(GString) label = g_string_new(NULL);

        g_string_printf(label, "%s: %s", partition->name, facts);
        g_string_replace(label, "_", "__", 0);
        g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
        g_menu_item_set_action_and_target(item, "submit.partition", "s", partition->name);
        g_menu_append_item(menu, item);
    }
    gtk_menu_button_set_menu_model(self->partitions_button, G_MENU_MODEL(menu));
    gtk_widget_set_visible(GTK_WIDGET(self->partitions_button),
                           g_menu_model_get_n_items(G_MENU_MODEL(menu)) > 0);
}

static void tl_submit_dialog_class_init(TlSubmitDialogClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    TL_FORM_DIALOG_CLASS(klass)->accept = submit;
    g_type_ensure(TL_TYPE_LINES_ROW);
    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/submit-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, TlSubmitDialog, options_group);
    gtk_widget_class_bind_template_child(widget_class, TlSubmitDialog, partitions_button);
    gtk_widget_class_bind_template_child(widget_class, TlSubmitDialog, directives_row);
    gtk_widget_class_bind_template_child(widget_class, TlSubmitDialog, preview);
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
        gtk_widget_class_bind_template_child_full(widget_class, fields[i], FALSE, 0);
    gtk_widget_class_install_action(widget_class, "submit.partition", "s", choose_partition);
}

static void tl_submit_dialog_init(TlSubmitDialog *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

static void fill(TlSubmitDialog *self, const TlHostSettings *host) {
    for (const TlKey *key = tl_host_settings_keys; key->name != NULL; key++) {
        for (gsize i = 0; i < G_N_ELEMENTS(fields); i++) {
            if (!g_str_equal(key->name, fields[i]))
                continue;
            g_autofree char *text = tl_key_dup_text(key, host);
            g_autofree char *valid = g_utf8_make_valid(text, -1);
            gtk_editable_set_text(get_row(self, fields[i]), valid);
            g_signal_connect_swapped(get_row(self, fields[i]), "changed", G_CALLBACK(on_changed),
                                     self);
        }
    }
    tl_lines_row_set_text(self->directives_row, host->batch.directives);
    g_signal_connect_swapped(tl_lines_row_get_buffer(self->directives_row), "changed",
                             G_CALLBACK(on_changed), self);
}

/* The submission belongs to the worker again. */
static void stop_previewing(TlSubmitDialog *self) {
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
        g_signal_handlers_disconnect_by_data(get_row(self, fields[i]), self);
    g_signal_handlers_disconnect_by_data(tl_lines_row_get_buffer(self->directives_row), self);
}

GtkWindow *tl_submit_dialog_new(TlProject *project, TlSubmission *submission,
                                gboolean *is_submitted) {
    g_autofree char *title = g_strdup_printf(_("Submit to %s"), submission->host->name);
    TlSubmitDialog *self = g_object_new(TL_TYPE_SUBMIT_DIALOG, "title", title, NULL);

    self->project = project;
    self->submission = submission;
    self->is_submitted = is_submitted;
    fill(self, submission->host);
    offer_partitions(self, submission->partitions);
    on_changed(self);
    g_signal_connect(self, "unrealize", G_CALLBACK(stop_previewing), NULL);
    return GTK_WINDOW(self);
}
