#include "tl-login-dialog.h"

#include "tl-config.h"

#include <glib/gi18n.h>

enum {
    FINGERPRINT_WIDTH = 720
};

struct _TlLoginDialog {
    TlFormDialog parent_instance;

    char **answer;

    GtkLabel *message;
    GtkLabel *prompt;
    GtkWidget *secret_group;
    GtkEditable *secret_row;
};

G_DEFINE_FINAL_TYPE(TlLoginDialog, tl_login_dialog, TL_TYPE_FORM_DIALOG)

static gboolean answer(TlFormDialog *dialog, GError **error) {
    const TlLoginDialog *self = TL_LOGIN_DIALOG(dialog);

    *self->answer = g_strdup(gtk_editable_get_text(self->secret_row));
    return TRUE;
}

static void tl_login_dialog_class_init(TlLoginDialogClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    TL_FORM_DIALOG_CLASS(klass)->accept = answer;
    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/login-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, TlLoginDialog, message);
    gtk_widget_class_bind_template_child(widget_class, TlLoginDialog, prompt);
    gtk_widget_class_bind_template_child(widget_class, TlLoginDialog, secret_group);
    gtk_widget_class_bind_template_child(widget_class, TlLoginDialog, secret_row);
}

static void tl_login_dialog_init(TlLoginDialog *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWindow *tl_login_dialog_new(TlPromptKind kind, const char *host, const char *prompt,
                               char **answer) {
    static const struct {
        const char *title;
        const char *button;
        const char *message;
    } texts[] = {
        [TL_PROMPT_SECRET] = {N_("Log In to %s"), N_("_Log In"),
                              N_("The answer goes to ssh, and is not stored.")},
        [TL_PROMPT_HOST_KEY] = {N_("Trust %s?"), N_("_Trust"),
                                N_("ssh does not know this host’s key yet. Compare the fingerprint "
                                   "with the one that its administrators publish.")},
        [TL_PROMPT_CONSENT] = {N_("Connect to %s?"), N_("_Allow"),
                               N_("ssh asks for your consent.")},
    };
    g_autofree char *title = g_strdup_printf(_(texts[kind].title), host);
    g_autofree char *shown = g_strdup(prompt);
    TlLoginDialog *self = g_object_new(TL_TYPE_LOGIN_DIALOG, "title", title, "accept-label",
                                       _(texts[kind].button), NULL);
    char *last_line = strrchr(g_strstrip(shown), '\n');

    /* The buttons stand for the line that asks for "yes" or "no". */
    if (kind == TL_PROMPT_HOST_KEY && last_line != NULL)
        *last_line = '\0';
    /* A fingerprint is best compared on one line. */
    if (kind == TL_PROMPT_HOST_KEY)
        gtk_window_set_default_size(GTK_WINDOW(self), FINGERPRINT_WIDTH, -1);
    self->answer = answer;
    gtk_label_set_text(self->message, _(texts[kind].message));
    gtk_label_set_text(self->prompt, shown);
    gtk_widget_set_visible(self->secret_group, kind == TL_PROMPT_SECRET);
    /* The dialog may come up while the user is typing. */
    if (kind != TL_PROMPT_SECRET)
        gtk_window_set_default_widget(GTK_WINDOW(self), NULL);
    return GTK_WINDOW(self);
}
