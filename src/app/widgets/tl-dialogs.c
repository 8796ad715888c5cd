#include "tl-dialogs.h"

#include <glib/gi18n.h>

typedef struct {
    GWeakRef parent;
    TlAnswerFunc answered;
    TlChosenFunc chosen;
    gpointer user_data;
} Pending;

static Pending *pending_new(GtkWidget *parent, gpointer user_data) {
    Pending *pending = g_new0(Pending, 1);
    g_weak_ref_init(&pending->parent, parent);
    pending->user_data = user_data;
    return pending;
}

static void pending_free(gpointer data, GClosure *closure) {
    Pending *pending = data;
    g_weak_ref_clear(&pending->parent);
    g_free(pending);
}

static void on_answered(AdwMessageDialog *dialog, const char *answer_id, Pending *pending) {
    g_autoptr(GtkWidget) parent = g_weak_ref_get(&pending->parent);

    /* The answer may destroy that window, which GTK would touch again when the dialog goes. */
    gtk_window_set_transient_for(GTK_WINDOW(dialog), NULL);
    if (parent != NULL && pending->answered != NULL)
        pending->answered(parent, answer_id, pending->user_data);
}

void tl_dialog_ask(GtkWidget *parent, const char *heading, const char *message, GtkWidget *extra,
                   const TlAnswer *answers, TlAnswerFunc answered, gpointer user_data) {
    g_autofree char *title = g_utf8_make_valid(heading, -1);
    g_autofree char *body = message != NULL ? g_utf8_make_valid(message, -1) : NULL;
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(
        adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(parent)), title, body));
    Pending *pending = pending_new(parent, user_data);

    for (const TlAnswer *answer = answers; answer->id != NULL; answer++) {
        adw_message_dialog_add_response(dialog, answer->id, answer->label);
        adw_message_dialog_set_response_appearance(dialog, answer->id, answer->appearance);
        if (answer == answers || answer->appearance == ADW_RESPONSE_SUGGESTED)
            adw_message_dialog_set_default_response(dialog, answer->id);
    }
    adw_message_dialog_set_close_response(dialog, answers[0].id);
    adw_message_dialog_set_extra_child(dialog, extra);

    pending->answered = answered;
    g_signal_connect_data(dialog, "response", G_CALLBACK(on_answered), pending, pending_free, 0);
    gtk_window_present(GTK_WINDOW(dialog));
}

void tl_dialog_show_error(GtkWidget *parent, const char *heading, const char *message) {
    const TlAnswer answers[] = {{"close", _("_Close")}, {0}};
    tl_dialog_ask(parent, heading, message, NULL, answers, NULL, NULL);
}

static void on_chosen(GtkFileChooserNative *dialog, int response, Pending *pending) {
    g_autoptr(GtkWidget) parent = g_weak_ref_get(&pending->parent);
    g_autoptr(GListModel) files = gtk_file_chooser_get_files(GTK_FILE_CHOOSER(dialog));

    for (guint i = 0; response == GTK_RESPONSE_ACCEPT && i < g_list_model_get_n_items(files); i++) {
        g_autoptr(GFile) file = g_list_model_get_item(files, i);
        if (parent != NULL && g_file_peek_path(file) != NULL)
            pending->chosen(parent, g_file_peek_path(file), pending->user_data);
    }
    g_object_unref(dialog);
}

static GtkFileChooserNative *new_chooser(GtkWidget *parent, GtkFileChooserAction action,
                                         const char *title, TlChosenFunc chosen,
                                         gpointer user_data) {
    GtkFileChooserNative *dialog = gtk_file_chooser_native_new(
        title, GTK_WINDOW(gtk_widget_get_root(parent)), action, NULL, NULL);
    Pending *pending = pending_new(parent, user_data);

    pending->chosen = chosen;
    g_signal_connect_data(dialog, "response", G_CALLBACK(on_chosen), pending, pending_free, 0);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
    return dialog;
}

void tl_dialog_choose_file_of_kind(GtkWidget *parent, const char *title,
                                   const TlFileFilter *filters, TlChosenFunc chosen,
                                   gpointer user_data) {
    GtkFileChooserNative *dialog =
        new_chooser(parent, GTK_FILE_CHOOSER_ACTION_OPEN, title, chosen, user_data);

    for (; filters->name != NULL; filters++) {
        g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
        g_auto(GStrv) patterns = g_strsplit(filters->patterns, " ", -1);

        gtk_file_filter_set_name(filter, filters->name);
        for (char **pattern = patterns; *pattern != NULL; pattern++)
            gtk_file_filter_add_pattern(filter, *pattern);
        gtk_file_chooser_add_filter(GTK_FILE_CHOOSER(dialog), filter);
    }
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}

void tl_dialog_choose_file(GtkWidget *parent, GtkFileChooserAction action, const char *title,
                           const char *suggestion, TlChosenFunc chosen, gpointer user_data) {
    GtkFileChooserNative *dialog = new_chooser(parent, action, title, chosen, user_data);

    if (suggestion != NULL && action == GTK_FILE_CHOOSER_ACTION_SAVE) {
        gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(dialog), suggestion);
    } else if (suggestion != NULL) {
        g_autoptr(GFile) folder = g_file_new_for_path(suggestion);
        gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(dialog), folder, NULL);
    }
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}

void tl_dialog_choose_files(GtkWidget *parent, const char *title, const char *folder,
                            TlChosenFunc chosen, gpointer user_data) {
    GtkFileChooserNative *dialog =
        new_chooser(parent, GTK_FILE_CHOOSER_ACTION_OPEN, title, chosen, user_data);
    g_autoptr(GFile) start = g_file_new_for_path(folder);

    gtk_file_chooser_set_select_multiple(GTK_FILE_CHOOSER(dialog), TRUE);
    gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(dialog), start, NULL);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}
