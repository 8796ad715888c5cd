#include "tl-console.h"

#include "tl-config.h"

#include <vte/vte.h>

enum {
    MOST_PENDING_BYTES = 256 * 1024,
    FLUSH_INTERVAL_MS = 50,
    N_COLOURS = 8,
};

struct _TlConsole {
    AdwBin parent_instance;

    VteTerminal *terminal;
    GtkPopover *menu;
    GtkWidget *footer;
    GtkLabel *message;
    GtkWidget *error_button;

    char *clicked_link;

    GMutex lock;
    GString *pending; /* a flush is due whenever it is not empty */
};

static guint link_signal;

G_DEFINE_FINAL_TYPE(TlConsole, tl_console, ADW_TYPE_BIN)

static void apply_colours(TlConsole *self) {
    /* Text, background, then the terminal's colours: each is readable on that background. */
    static const char *const schemes[2][2 + N_COLOURS] = {
        {"#2e3436", "#ffffff", "#241f31", "#c01c28", "#1b8553", "#9c6e03", "#1c71d8", "#9141ac",
         "#0e7c8c", "#77767b"},
        {"#deddda", "#1e1e1e", "#77767b", "#ff7b63", "#8ff0a4", "#f8e45c", "#78aeed", "#dc8add",
         "#5bd3e6", "#f6f5f4"},
    };
    const char *const *scheme =
        schemes[adw_style_manager_get_dark(adw_style_manager_get_default())];
    GdkRGBA colours[2 + 2 * N_COLOURS];

    for (gsize i = 0; i < G_N_ELEMENTS(colours); i++)
        gdk_rgba_parse(&colours[i], scheme[i < 2 + N_COLOURS ? i : i - N_COLOURS]);
    vte_terminal_set_colors(self->terminal, &colours[0], &colours[1], &colours[2],
                            G_N_ELEMENTS(colours) - 2);
}

static GString *take_pending(TlConsole *self) {
    g_mutex_lock(&self->lock);
    GString *bytes = self->pending;
    self->pending = g_string_new(NULL);
    g_mutex_unlock(&self->lock);
    return bytes;
}

static gboolean flush(gpointer user_data) {
    TlConsole *self = user_data;
    g_autoptr(GString) bytes = take_pending(self);
    const char *end = bytes->str + bytes->len;

    /* A pipe, unlike a terminal, adds no carriage returns. */
    for (const char *line = bytes->str; line < end;) {
        const char *newline = memchr(line, '\n', end - line);
        vte_terminal_feed(self->terminal, line, (newline != NULL ? newline : end) - line);
        if (newline == NULL)
            break;
        vte_terminal_feed(self->terminal, "\r\n", 2);
        line = newline + 1;
    }
    return G_SOURCE_REMOVE;
}

/* In whole lines, so that no colour or link is cut. */
static void drop_older_part(GString *bytes) {
    const char *half = bytes->str + bytes->len - MOST_PENDING_BYTES / 2;
    const char *newline = memchr(half, '\n', MOST_PENDING_BYTES / 2);

    g_string_erase(bytes, 0, (newline != NULL ? newline : half) - bytes->str);
    g_string_prepend(bytes, "…");
}

void tl_console_write(TlConsole *self, const char *bytes, gsize length) {
    g_mutex_lock(&self->lock);
    if (self->pending->len == 0)
        g_timeout_add_full(G_PRIORITY_LOW, FLUSH_INTERVAL_MS, flush, g_object_ref(self),
                           g_object_unref);
    g_string_append_len(self->pending, bytes, (gssize)length);
    if (self->pending->len > MOST_PENDING_BYTES)
        drop_older_part(self->pending);
    g_mutex_unlock(&self->lock);
}

void tl_console_clear(TlConsole *self) {
    g_string_free(take_pending(self), TRUE);
    vte_terminal_reset(self->terminal, TRUE, TRUE);
    /* A build reads no input, so it shows no cursor. */
    vte_terminal_feed(self->terminal, "\033[?25l", -1);
    gtk_widget_set_visible(self->footer, FALSE);
}

int tl_console_open_terminal(TlConsole *self, GError **error) {
    g_autoptr(VtePty) pty = vte_terminal_pty_new_sync(self->terminal, VTE_PTY_DEFAULT, NULL, error);
    if (pty == NULL)
        return -1;

    /* This replaces the last one. Setting none in between crashes VTE 0.70. */
    vte_terminal_set_pty(self->terminal, pty);
    vte_terminal_feed(self->terminal, "\033[?25h", -1);
    return vte_pty_get_fd(pty);
}

void tl_console_conclude(TlConsole *self, TlVerdict verdict, const char *message,
                         gboolean offers_error) {
    g_autofree char *text = g_utf8_make_valid(message, -1);

    gtk_label_set_text(self->message, text);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->message), text);
    if (verdict == TL_VERDICT_FAILED)
        gtk_widget_add_css_class(self->footer, "failed");
    else
        gtk_widget_remove_css_class(self->footer, "failed");
    gtk_widget_set_visible(self->error_button, offers_error);
    gtk_widget_set_visible(self->footer, TRUE);
}

#if !VTE_CHECK_VERSION(0, 76, 0)
/* This VTE gives screen readers no text of its own. */
static void describe_screen(VteTerminal *terminal) {
    g_autofree char *text = vte_terminal_get_text(terminal, NULL, NULL, NULL);

    gtk_accessible_update_property(GTK_ACCESSIBLE(terminal), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   text != NULL ? text : "", -1);
}
#endif

static void copy(GtkWidget *widget, const char *action, GVariant *parameter) {
    vte_terminal_copy_clipboard_format(TL_CONSOLE(widget)->terminal, VTE_FORMAT_TEXT);
}

static void paste(GtkWidget *widget, const char *action, GVariant *parameter) {
    vte_terminal_paste_clipboard(TL_CONSOLE(widget)->terminal);
}

static void select_all(GtkWidget *widget, const char *action, GVariant *parameter) {
    vte_terminal_select_all(TL_CONSOLE(widget)->terminal);
}

static void on_right_click(TlConsole *self, int n_presses, double x, double y) {
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "console.paste",
                                  vte_terminal_get_pty(self->terminal) != NULL);
    gtk_popover_set_pointing_to(self->menu, &(GdkRectangle){(int)x, (int)y, 1, 1});
    gtk_popover_popup(self->menu);
}

/* The terminal must not see a click on a link, or it would take the keyboard back. */
static void on_press(TlConsole *self, int n_presses, double x, double y, GtkGesture *click) {
    g_free(self->clicked_link);
    self->clicked_link = vte_terminal_check_hyperlink_at(self->terminal, x, y);
    if (self->clicked_link != NULL)
        gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void on_release(TlConsole *self) {
    g_autofree char *link = g_steal_pointer(&self->clicked_link);

    if (link != NULL)
        g_signal_emit(self, link_signal, 0, link);
}

static gboolean tl_console_grab_focus(GtkWidget *widget) {
    return gtk_widget_grab_focus(GTK_WIDGET(TL_CONSOLE(widget)->terminal));
}

static void tl_console_finalize(GObject *object) {
    TlConsole *self = TL_CONSOLE(object);

    g_free(self->clicked_link);
    g_string_free(self->pending, TRUE);
    g_mutex_clear(&self->lock);
    G_OBJECT_CLASS(tl_console_parent_class)->finalize(object);
}

static void tl_console_class_init(TlConsoleClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tl_console_finalize;
    widget_class->grab_focus = tl_console_grab_focus;
    link_signal = g_signal_new("link-clicked", TL_TYPE_CONSOLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 1, G_TYPE_STRING);

    g_type_ensure(VTE_TYPE_TERMINAL);
    gtk_widget_class_set_css_name(widget_class, "console");
    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/console.ui");
    gtk_widget_class_bind_template_child(widget_class, TlConsole, terminal);
    gtk_widget_class_bind_template_child(widget_class, TlConsole, menu);
    gtk_widget_class_bind_template_child(widget_class, TlConsole, footer);
    gtk_widget_class_bind_template_child(widget_class, TlConsole, message);
    gtk_widget_class_bind_template_child(widget_class, TlConsole, error_button);
    gtk_widget_class_bind_template_callback(widget_class, on_press);
    gtk_widget_class_bind_template_callback(widget_class, on_release);
    gtk_widget_class_bind_template_callback(widget_class, on_right_click);
    gtk_widget_class_install_action(widget_class, "console.copy", NULL, copy);
    gtk_widget_class_install_action(widget_class, "console.paste", NULL, paste);
    gtk_widget_class_install_action(widget_class, "console.select-all", NULL, select_all);
}

static void tl_console_init(TlConsole *self) {
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Monospace 10");

    g_mutex_init(&self->lock);
    self->pending = g_string_new(NULL);
    gtk_widget_init_template(GTK_WIDGET(self));
    vte_terminal_set_font(self->terminal, font);
    apply_colours(self);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(apply_colours), self, G_CONNECT_SWAPPED);
#if !VTE_CHECK_VERSION(0, 76, 0)
    g_signal_connect(self->terminal, "contents-changed", G_CALLBACK(describe_screen), NULL);
    g_signal_connect_object(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->terminal)),
                            "value-changed", G_CALLBACK(describe_screen), self->terminal,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
#endif
}

TlConsole *tl_console_new(const char *name, const char *hint) {
    TlConsole *self = g_object_new(TL_TYPE_CONSOLE, NULL);

    gtk_accessible_update_property(GTK_ACCESSIBLE(self->terminal), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   name, -1);
    tl_console_clear(self);
    tl_console_conclude(self, TL_VERDICT_NEUTRAL, hint, FALSE);
    return self;
}
