#include "tl-search-options.h"

#include <glib/gi18n.h>

static const struct {
    TlPatternFlags flag;
    const char *sign;
    const char *name;
    guint key;
} switches[] = {
    {TL_PATTERN_MATCH_CASE, "Aa", N_("Match Case"), GDK_KEY_c},
    {TL_PATTERN_WHOLE_WORDS, "“ab”", N_("Whole Words"), GDK_KEY_w},
    {TL_PATTERN_REGEX, ".*", N_("Regular Expression"), GDK_KEY_r},
};

struct _TlSearchOptions {
    GtkBox parent_instance;

    GtkToggleButton *buttons[G_N_ELEMENTS(switches)];
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE(TlSearchOptions, tl_search_options, GTK_TYPE_BOX)

TlPatternFlags tl_search_options_get_flags(TlSearchOptions *self) {
    TlPatternFlags flags = 0;

    for (gsize i = 0; i < G_N_ELEMENTS(switches); i++)
        if (gtk_toggle_button_get_active(self->buttons[i]))
            flags |= switches[i].flag;
    return flags;
}

char *tl_search_options_dup_literal(TlSearchOptions *self, const char *text) {
    return tl_search_options_get_flags(self) & TL_PATTERN_REGEX ? g_regex_escape_string(text, -1)
                                                                : g_strdup(text);
}

static gboolean toggle(GtkWidget *widget, GVariant *arguments, gpointer button) {
    gtk_toggle_button_set_active(button, !gtk_toggle_button_get_active(button));
    return TRUE;
}

void tl_search_options_add_keys(TlSearchOptions *self, GtkWidget *ancestor) {
    GtkEventController *keys = gtk_shortcut_controller_new();

    for (gsize i = 0; i < G_N_ELEMENTS(switches); i++)
        gtk_shortcut_controller_add_shortcut(
            GTK_SHORTCUT_CONTROLLER(keys),
            gtk_shortcut_new(gtk_keyval_trigger_new(switches[i].key, GDK_ALT_MASK),
                             gtk_callback_action_new(toggle, self->buttons[i], NULL)));
    gtk_widget_add_controller(ancestor, keys);
}

static void on_toggled(TlSearchOptions *self) {
    g_signal_emit(self, changed_signal, 0);
}

static void tl_search_options_class_init(TlSearchOptionsClass *klass) {
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "searchoptions");
    changed_signal = g_signal_new("changed", TL_TYPE_SEARCH_OPTIONS, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
}

static void tl_search_options_init(TlSearchOptions *self) {
    for (gsize i = 0; i < G_N_ELEMENTS(switches); i++) {
        g_autofree char *key = gtk_accelerator_get_label(switches[i].key, GDK_ALT_MASK);
        g_autofree char *tooltip = g_strdup_printf("%s (%s)", _(switches[i].name), key);

        self->buttons[i] = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child",
                                        gtk_label_new(switches[i].sign), "has-frame", FALSE,
                                        "focus-on-click", FALSE, "tooltip-text", tooltip, NULL);
        gtk_accessible_update_property(GTK_ACCESSIBLE(self->buttons[i]),
                                       GTK_ACCESSIBLE_PROPERTY_LABEL, _(switches[i].name), -1);
        g_signal_connect_swapped(self->buttons[i], "toggled", G_CALLBACK(on_toggled), self);
        gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->buttons[i]));
    }
}
