#include "tl-export-dialog.h"

#include "tl-config.h"
#include "tl-container-picker.h"
#include "tl-decimal.h"
#include "tl-dialogs.h"
#include "tl-trace-export.h"
#include "tl-trace-words.h"

#include <glib/gi18n.h>
#include <math.h>

struct _TlExportDialog {
    TlFormDialog parent_instance;

    AdwPreferencesGroup *time_group;
    GtkEditable *from_row;
    GtkEditable *to_row;
    TlContainerPicker *picker;

    TlRun *run;
    TlTimeRange range;
};

G_DEFINE_FINAL_TYPE(TlExportDialog, tl_export_dialog, TL_TYPE_FORM_DIALOG)

static gboolean refuse(GError **error, const char *message) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, message);
    return FALSE;
}

static double read_time(GtkEditable *row, const TlTraceFacts *facts, double when_empty) {
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(row)));

    return *text != '\0' ? tl_decimal_parse(text, strlen(text), facts->origin) : when_empty;
}

static gboolean read_range(TlExportDialog *self, GError **error) {
    const TlTraceFacts *facts = tl_run_get_trace(self->run)->facts;
    const TlTimeRange range = {read_time(self->from_row, facts, -INFINITY),
                               read_time(self->to_row, facts, INFINITY)};

    if (isnan(range.from) || isnan(range.to))
        return refuse(error, _("Give each time as a number such as 1.25, or leave it empty."));
    if (range.from >= range.to)
        return refuse(error, _("“From” must be earlier than “To”."));
    if (range.from > facts->extent.to || range.to < facts->extent.from)
        return refuse(error, _("That time is outside the trace."));
    self->range = range;
    return TRUE;
}

static void on_chosen(GtkWidget *dialog, const char *path, gpointer user_data) {
    TlExportDialog *self = TL_EXPORT_DIALOG(dialog);
    g_autoptr(GArray) containers = tl_container_picker_list(self->picker);
    g_autoptr(GError) error = NULL;

    if (!tl_paje_export_check_path(path, &error)) {
        tl_form_dialog_show_error(TL_FORM_DIALOG(self), error);
        return;
    }
    tl_trace_export_start(
        gtk_window_get_transient_for(GTK_WINDOW(self)), self->run,
        &(TlTraceCut){self->range, (const guint32 *)containers->data, containers->len}, path);
    gtk_window_destroy(GTK_WINDOW(self));
}

/* Never the trace's own name, which would replace it with a part of it. */
static char *suggest_name(TlRun *run) {
    const char *path = tl_run_get_path(run);
    g_autofree char *name = g_filename_display_basename(path != NULL ? path : "trace");

    name[strcspn(name, ".")] = '\0';
    return g_strdup_printf(_("%s-export.trace"), name);
}

static gboolean choose_file(TlFormDialog *dialog, GError **error) {
    TlExportDialog *self = TL_EXPORT_DIALOG(dialog);
    g_autoptr(GArray) containers = tl_container_picker_list(self->picker);
    g_autofree char *name = suggest_name(self->run);

    if (!read_range(self, error))
        return FALSE;
    if (containers->len == 0)
        return refuse(error, _("Tick at least one container."));
    tl_dialog_choose_file(GTK_WIDGET(self), GTK_FILE_CHOOSER_ACTION_SAVE, _("Save the Trace"), name,
                          on_chosen, NULL);
    return FALSE;
}

static void clear_times(GtkWidget *widget, const char *action, GVariant *parameter) {
    gtk_editable_set_text(TL_EXPORT_DIALOG(widget)->from_row, "");
    gtk_editable_set_text(TL_EXPORT_DIALOG(widget)->to_row, "");
}

static void tl_export_dialog_finalize(GObject *object) {
    g_object_unref(TL_EXPORT_DIALOG(object)->run);
    G_OBJECT_CLASS(tl_export_dialog_parent_class)->finalize(object);
}

static void tl_export_dialog_class_init(TlExportDialogClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tl_export_dialog_finalize;
    TL_FORM_DIALOG_CLASS(klass)->accept = choose_file;

    g_type_ensure(TL_TYPE_CONTAINER_PICKER);
    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/export-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, TlExportDialog, time_group);
    gtk_widget_class_bind_template_child(widget_class, TlExportDialog, from_row);
    gtk_widget_class_bind_template_child(widget_class, TlExportDialog, to_row);
    gtk_widget_class_bind_template_child(widget_class, TlExportDialog, picker);
    gtk_widget_class_install_action(widget_class, "export.all-time", NULL, clear_times);
}

static void tl_export_dialog_init(TlExportDialog *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

static void show_times(const TlExportDialog *self, const TlSelection *selection) {
    const TlTrace *trace = tl_run_get_trace(self->run);
    g_autofree char *whole = tl_words_dup_range(trace, tl_words_get_span(trace));
    g_autofree char *description =
        g_markup_printf_escaped(_("The trace covers %s. An empty field sets no limit."), whole);

    adw_preferences_group_set_description(self->time_group, description);
    if (!tl_selection_has_range(selection))
        return;

    const TlTimeRange range = tl_words_round_range(trace, selection->range);
    g_autofree char *from = tl_words_dup_time(trace, range.from);
    g_autofree char *to = tl_words_dup_time(trace, range.to);
    gtk_editable_set_text(self->from_row, from);
    gtk_editable_set_text(self->to_row, to);
}

void tl_export_dialog_show(GtkWindow *parent, const TlSelection *selection) {
    TlExportDialog *self = g_object_new(TL_TYPE_EXPORT_DIALOG, "transient-for", parent, NULL);

    self->run = g_object_ref(selection->run);
    show_times(self, selection);
    tl_container_picker_fill(self->picker, self->run);
    gtk_window_present(GTK_WINDOW(self));
}
