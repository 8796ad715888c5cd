#include "tl-welcome-window.h"

#include "tl-config.h"
#include "tl-recent.h"

#include <glib/gi18n.h>

struct _TlWelcomeWindow {
    AdwApplicationWindow parent_instance;

    GtkListBox *recent_list;
};

G_DEFINE_FINAL_TYPE(TlWelcomeWindow, tl_welcome_window, ADW_TYPE_APPLICATION_WINDOW)

static void on_forget(GtkActionable *row) {
    tl_recent_remove(g_variant_get_bytestring(gtk_actionable_get_action_target_value(row)));
    gtk_list_box_remove(GTK_LIST_BOX(gtk_widget_get_parent(GTK_WIDGET(row))), GTK_WIDGET(row));
}

static GtkWidget *new_forget_button(const TlRecentItem *item) {
    GtkWidget *button = gtk_button_new_from_icon_name("window-close-symbolic");
    g_autofree char *name = g_strdup_printf(_("Remove %s from the List"), item->name);

    gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
    gtk_widget_add_css_class(button, "flat");
    gtk_widget_add_css_class(button, "circular");
    gtk_widget_set_tooltip_text(button, name);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    return button;
}

static GtkWidget *new_recent_row(const TlRecentItem *item) {
    static const char *const icons[] = {
        [TL_WORKSPACE_PROJECT] = "folder-symbolic",
        [TL_WORKSPACE_PROGRAM] = "tl-terminal-symbolic",
        [TL_WORKSPACE_FILE] = "tl-profile-symbolic",
    };
    g_autofree char *name = g_markup_escape_text(item->name, -1);
    g_autofree char *place = g_markup_escape_text(item->place, -1);
    GtkWidget *row =
        g_object_new(ADW_TYPE_ACTION_ROW, "title", name, "subtitle", place, "title-lines", 1,
                     "subtitle-lines", 1, "activatable", TRUE, "tooltip-text", item->place, NULL);
    GtkWidget *forget = new_forget_button(item);

    gtk_actionable_set_action_target(GTK_ACTIONABLE(row), "^ay", item->path);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(row), "app.open");
    adw_action_row_add_prefix(ADW_ACTION_ROW(row), gtk_image_new_from_icon_name(icons[item->kind]));
    adw_action_row_add_suffix(ADW_ACTION_ROW(row), forget);
    g_signal_connect_swapped(forget, "clicked", G_CALLBACK(on_forget), row);
    return row;
}

static void tl_welcome_window_class_init(TlWelcomeWindowClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    gtk_widget_class_set_template_from_resource(widget_class,
                                                TL_RESOURCE_PATH "/welcome-window.ui");
    gtk_widget_class_bind_template_child(widget_class, TlWelcomeWindow, recent_list);
}

static void tl_welcome_window_init(TlWelcomeWindow *self) {
    g_autoptr(GPtrArray) items = tl_recent_list();

    gtk_widget_init_template(GTK_WIDGET(self));
    for (guint i = 0; i < items->len; i++)
        gtk_list_box_append(self->recent_list, new_recent_row(items->pdata[i]));
}

TlWelcomeWindow *tl_welcome_window_find(GtkApplication *application) {
    for (GList *link = gtk_application_get_windows(application); link != NULL; link = link->next)
        if (TL_IS_WELCOME_WINDOW(link->data))
            return link->data;
    return NULL;
}

TlWelcomeWindow *tl_welcome_window_show(GtkApplication *application) {
    TlWelcomeWindow *self = tl_welcome_window_find(application);

    if (self == NULL)
        self = g_object_new(TL_TYPE_WELCOME_WINDOW, "application", application, NULL);
    gtk_window_present(GTK_WINDOW(self));
    return self;
}
