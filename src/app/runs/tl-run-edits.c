#include "tl-run-edits.h"

#include "tl-dialogs.h"
#include "tl-run-row.h"

#include <glib/gi18n.h>

typedef struct {
    TlRunEditKind kind;
    TlHistory *history;
    TlHistoryEntry *entry;
    TlDeletedFunc deleted;
    GtkEditable *field; /* in the dialog; NULL for a deletion */
    char *text;
} Edit;

static void edit_free(gpointer data) {
    Edit *edit = data;

    g_object_unref(edit->history);
    tl_history_entry_free(edit->entry);
    g_free(edit->text);
    g_free(edit);
}

static gboolean apply(const Edit *edit, GError **error) {
    switch (edit->kind) {
    case TL_RUN_EDIT_RENAME:
        return tl_history_rename(edit->history, edit->entry->id, edit->text, error);
    case TL_RUN_EDIT_ANNOTATE:
        return tl_history_annotate(edit->history, edit->entry->id, edit->text, error);
    default:
        return tl_history_delete(edit->history, edit->entry->id, error);
    }
}

static void apply_in_thread(GTask *task, gpointer tool, gpointer edit, GCancellable *cancellable) {
    GError *error = NULL;

    if (apply(edit, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void on_applied(GObject *tool, GAsyncResult *result, gpointer data) {
    const Edit *edit = g_task_get_task_data(G_TASK(result));
    g_autoptr(GError) error = NULL;

    if (g_task_propagate_boolean(G_TASK(result), &error)) {
        if (edit->kind == TL_RUN_EDIT_DELETE) {
            tl_bus_forget_run(tl_tool_get_bus(TL_TOOL(tool)), edit->entry->folder);
            edit->deleted(TL_TOOL(tool));
        }
    } else if (gtk_widget_get_root(GTK_WIDGET(tool)) != NULL) {
        tl_dialog_show_error(GTK_WIDGET(tool), _("The Run Was Not Changed"), error->message);
    }
}

static void on_answered(GtkWidget *tool, const char *answer, gpointer data) {
    Edit *edit = data;

    if (g_str_equal(answer, "cancel")) {
        edit_free(edit);
        return;
    }
    if (edit->field != NULL)
        edit->text = g_strstrip(g_strdup(gtk_editable_get_text(edit->field)));

    g_autoptr(GTask) task = g_task_new(tool, NULL, on_applied, NULL);
    g_task_set_task_data(task, edit, edit_free);
    g_task_run_in_thread(task, apply_in_thread);
}

static void ask_for_text(TlTool *tool, Edit *edit, const char *heading, const char *label,
                         const char *text) {
    const TlAnswer answers[] = {
        {"cancel", _("_Cancel")}, {"save", _("_Save"), ADW_RESPONSE_SUGGESTED}, {0}};
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GtkWidget *field = g_object_new(GTK_TYPE_ENTRY, "text", valid, "placeholder-text", label,
                                    "activates-default", TRUE, "width-chars", 36, NULL);

    gtk_accessible_update_property(GTK_ACCESSIBLE(field), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
    edit->field = GTK_EDITABLE(field);
    tl_dialog_ask(GTK_WIDGET(tool), heading, NULL, field, answers, on_answered, edit);
    gtk_widget_grab_focus(field);
}

void tl_run_edits_ask(TlTool *tool, TlHistory *history, const TlHistoryEntry *entry,
                      TlRunEditKind kind, TlDeletedFunc deleted) {
    g_autofree char *title = tl_run_row_dup_title(entry);
    Edit *edit = g_new(Edit, 1);

    *edit = (Edit){kind, g_object_ref(history), tl_history_entry_copy(entry), deleted};
    if (kind == TL_RUN_EDIT_RENAME) {
        g_autofree char *heading = g_strdup_printf(_("Rename “%s”"), title);
        ask_for_text(tool, edit, heading, _("Name"), entry->name);
    } else if (kind == TL_RUN_EDIT_ANNOTATE) {
        g_autofree char *heading = g_strdup_printf(_("Annotate “%s”"), title);
        ask_for_text(tool, edit, heading, _("Note"), entry->note);
    } else {
        const TlAnswer answers[] = {
            {"cancel", _("_Cancel")}, {"delete", _("_Delete"), ADW_RESPONSE_DESTRUCTIVE}, {0}};
        g_autofree char *heading = g_strdup_printf(_("Delete “%s”?"), title);
        tl_dialog_ask(GTK_WIDGET(tool), heading,
                      _("Its profile and its copy of the sources are deleted for good."), NULL,
                      answers, on_answered, edit);
    }
}
