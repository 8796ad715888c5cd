#include "tl-find-bar.h"

#include "tl-config.h"
#include "tl-search-options.h"

#include <glib/gi18n.h>

struct _TlFindBar {
    GtkBox parent_instance;

    GtkWidget *text_row;
    GtkEditable *entry;
    GtkLabel *count;
    TlSearchOptions *options;
    GtkToggleButton *replacing;
    GtkEditable *replacement;
    GtkLabel *fault;
    GtkWidget *line_row;
    GtkEditable *line;

    TlCodeView *code;
    GtkSourceSearchSettings *settings;
    GtkSourceSearchContext *search; /* while the bar is open for text */
    int selection_start;            /* as offsets, when the bar last knew it */
    int selection_end;
};

typedef enum {
    STEP_HERE,
    STEP_NEXT,
    STEP_PREVIOUS,
} Step;

G_DEFINE_FINAL_TYPE(TlFindBar, tl_find_bar, GTK_TYPE_BOX)

static GtkTextView *get_view(TlFindBar *self) {
    return tl_code_view_get_text_view(self->code);
}

static GtkTextBuffer *get_buffer(TlFindBar *self) {
    return gtk_text_view_get_buffer(get_view(self));
}

static gboolean has_text(TlFindBar *self) {
    return self->search != NULL && *gtk_editable_get_text(self->entry) != '\0';
}

/* A text loses its selection when a word is selected in one of the bar's fields. */
static void get_selection(TlFindBar *self, GtkTextIter *start, GtkTextIter *end) {
    const gboolean has_selection =
        gtk_text_buffer_get_selection_bounds(get_buffer(self), start, end);
    const int cursor = gtk_text_iter_get_offset(start);

    if (!has_selection && gtk_widget_get_focus_child(GTK_WIDGET(self)) != NULL &&
        (cursor == self->selection_start || cursor == self->selection_end)) {
        gtk_text_iter_set_offset(start, self->selection_start);
        gtk_text_iter_set_offset(end, self->selection_end);
    }
    self->selection_start = gtk_text_iter_get_offset(start);
    self->selection_end = gtk_text_iter_get_offset(end);
}

static void show_fault(TlFindBar *self, const GError *error) {
    gtk_label_set_text(self->fault, error != NULL ? error->message : "");
    gtk_widget_set_visible(GTK_WIDGET(self->fault), error != NULL);
}

/* From 1; 0 if the selection is no match, and -1 while the text is being scanned. */
static int find_position(TlFindBar *self) {
    GtkTextIter start;
    GtkTextIter end;

    get_selection(self, &start, &end);
    return gtk_source_search_context_get_occurrence_position(self->search, &start, &end);
}

static void show_count(TlFindBar *self) {
    const int count =
        has_text(self) ? gtk_source_search_context_get_occurrences_count(self->search) : -1;
    const int position = count > 0 ? find_position(self) : 0;
    g_autofree char *text =
        position > 0 ? g_strdup_printf(_("%'d of %'d"), position, count)
                     : g_strdup_printf(ngettext("%'d match", "%'d matches", count), count);

    gtk_label_set_text(self->count, count >= 0 ? text : "");
    if (count == 0)
        gtk_widget_add_css_class(GTK_WIDGET(self->entry), "error");
    else
        gtk_widget_remove_css_class(GTK_WIDGET(self->entry), "error");
}

static void restart_search(TlFindBar *self) {
    g_clear_object(&self->search);
    if (gtk_widget_get_visible(GTK_WIDGET(self)) && gtk_widget_get_visible(self->text_row)) {
        self->search =
            gtk_source_search_context_new(GTK_SOURCE_BUFFER(get_buffer(self)), self->settings);
        g_signal_connect_object(self->search, "notify::occurrences-count", G_CALLBACK(show_count),
                                self, G_CONNECT_SWAPPED);
    }
    show_count(self);
}

static void find(TlFindBar *self, Step step) {
    GtkTextIter from;
    GtkTextIter to;
    GtkTextIter start;
    GtkTextIter end;

    get_selection(self, &from, &to);
    if (has_text(self) &&
        (step == STEP_PREVIOUS
             ? gtk_source_search_context_backward(self->search, &from, &start, &end, NULL)
             : gtk_source_search_context_forward(self->search, step == STEP_NEXT ? &to : &from,
                                                 &start, &end, NULL))) {
        self->selection_start = gtk_text_iter_get_offset(&start);
        self->selection_end = gtk_text_iter_get_offset(&end);
        tl_code_view_select(self->code, &start, &end);
    }
    show_count(self);
}

static void on_query_changed(TlFindBar *self) {
    const TlPatternFlags flags = tl_search_options_get_flags(self->options);

    g_object_set(self->settings, "case-sensitive", (flags & TL_PATTERN_MATCH_CASE) != 0,
                 "at-word-boundaries", (flags & TL_PATTERN_WHOLE_WORDS) != 0, "regex-enabled",
                 (flags & TL_PATTERN_REGEX) != 0, "search-text", gtk_editable_get_text(self->entry),
                 NULL);

    g_autoptr(GError) error =
        self->search != NULL ? gtk_source_search_context_get_regex_error(self->search) : NULL;
    show_fault(self, error);
    find(self, STEP_HERE);
}

static void open_row(TlFindBar *self, GtkWidget *row) {
    gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
    gtk_widget_set_visible(self->text_row, row == self->text_row);
    gtk_widget_set_visible(self->line_row, row == self->line_row);
    if (row == self->line_row)
        gtk_toggle_button_set_active(self->replacing, FALSE);
    if (row == self->line_row || self->search == NULL)
        restart_search(self);
    show_fault(self, NULL);
}

static void focus_entry(TlFindBar *self, GtkEditable *entry) {
    GtkTextIter start;
    GtkTextIter end;

    get_selection(self, &start, &end);
    gtk_widget_grab_focus(GTK_WIDGET(entry));
    gtk_editable_select_region(entry, 0, -1);
}

static void ask_for_text(GSimpleAction *action, GVariant *parameter, gpointer data) {
    TlFindBar *self = data;
    g_autofree char *selected = tl_code_view_dup_selected_phrase(self->code);
    const gboolean is_match = has_text(self) && find_position(self) > 0;

    open_row(self, self->text_row);
    if (selected != NULL && !is_match) {
        g_autofree char *literal = tl_search_options_dup_literal(self->options, selected);
        gtk_editable_set_text(self->entry, literal);
    }
    focus_entry(self, self->entry);
}

static void ask_for_replacement(GSimpleAction *action, GVariant *parameter, gpointer data) {
    TlFindBar *self = data;
    const gboolean was_asking =
        has_text(self) && gtk_widget_get_focus_child(GTK_WIDGET(self)) != NULL;

    ask_for_text(action, parameter, self);
    gtk_toggle_button_set_active(self->replacing, TRUE);
    if (was_asking)
        focus_entry(self, self->replacement);
}

static void go_forward(GSimpleAction *action, GVariant *parameter, gpointer self) {
    open_row(self, TL_FIND_BAR(self)->text_row);
    find(self, STEP_NEXT);
}

static void go_back(GSimpleAction *action, GVariant *parameter, gpointer self) {
    open_row(self, TL_FIND_BAR(self)->text_row);
    find(self, STEP_PREVIOUS);
}

/* A match that is not selected yet is shown first. */
static void replace(GSimpleAction *action, GVariant *parameter, gpointer data) {
    TlFindBar *self = data;
    g_autoptr(GError) error = NULL;
    GtkTextIter start;
    GtkTextIter end;

    get_selection(self, &start, &end);
    if (has_text(self) &&
        gtk_source_search_context_replace(self->search, &start, &end,
                                          gtk_editable_get_text(self->replacement), -1, &error)) {
        gtk_text_buffer_place_cursor(get_buffer(self), &end);
        self->selection_start = self->selection_end = -1;
    }
    show_fault(self, error);
    find(self, STEP_HERE);
}

static void replace_all(GSimpleAction *action, GVariant *parameter, gpointer data) {
    TlFindBar *self = data;
    g_autoptr(GError) error = NULL;

    if (!has_text(self))
        return;

    const guint count = gtk_source_search_context_replace_all(
        self->search, gtk_editable_get_text(self->replacement), -1, &error);
    g_autofree char *news =
        g_strdup_printf(ngettext("Replaced %'u match", "Replaced %'u matches", count), count);

    show_fault(self, error);
    if (error == NULL)
        gtk_widget_activate_action(GTK_WIDGET(self), "project.toast", "s", news);
    /* Undo then takes back the replacements, and not what was typed in the bar. */
    if (count > 0)
        gtk_widget_grab_focus(GTK_WIDGET(get_view(self)));
}

static void close_bar(GSimpleAction *action, GVariant *parameter, gpointer data) {
    TlFindBar *self = data;

    gtk_widget_grab_focus(GTK_WIDGET(get_view(self)));
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
    gtk_toggle_button_set_active(self->replacing, FALSE);
    restart_search(self);
}

static void ask_for_line(GSimpleAction *action, GVariant *parameter, gpointer data) {
    TlFindBar *self = data;

    open_row(self, self->line_row);
    gtk_editable_set_text(self->line, "");
    focus_entry(self, self->line);
}

static void on_line_changed(TlFindBar *self) {
    TlDocument *document = tl_code_view_get_document(self->code);
    char *rest = NULL;
    const gint64 line = g_ascii_strtoll(gtk_editable_get_text(self->line), &rest, 10);
    const gint64 column = *rest == ':' ? g_ascii_strtoll(rest + 1, NULL, 10) : 0;

    if (document == NULL || line <= 0)
        return;

    GtkTextIter place = tl_tracking_buffer_get_code_start(tl_document_get_buffer(document),
                                                          (guint32)MIN(line, G_MAXINT));
    if (column > 0)
        gtk_text_buffer_get_iter_at_line_offset(get_buffer(self), &place,
                                                gtk_text_iter_get_line(&place),
                                                (int)MIN(column, G_MAXINT) - 1);
    tl_code_view_go_to_place(self->code, &place, 0);
}

static void on_activated(TlFindBar *self, GtkEditable *entry) {
    const char *action = entry == self->entry ? "find.next" : "find.replace";
    gtk_widget_activate_action(GTK_WIDGET(self), entry == self->line ? "find.close" : action, NULL);
}

static void add_keys(GtkWidget *host) {
    static const char *const keys[][2] = {
        {"<Control>f", "find.ask"},
        {"<Control>h", "find.ask-replacement"},
        {"<Control>l", "find.ask-line"},
        {"<Control>g|F3", "find.next"},
        {"<Control><Shift>g|<Shift>F3", "find.previous"},
        {"Escape", "find.close"},
    };
    GtkEventController *shortcuts = gtk_shortcut_controller_new();

    gtk_event_controller_set_propagation_phase(shortcuts, GTK_PHASE_CAPTURE);
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        gtk_shortcut_controller_add_shortcut(
            GTK_SHORTCUT_CONTROLLER(shortcuts),
            gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys[i][0]),
                             gtk_named_action_new(keys[i][1])));
    gtk_widget_add_controller(host, shortcuts);
}

static void enable_with(GSimpleActionGroup *actions, const char *name, gpointer source,
                        const char *property) {
    g_object_bind_property(source, property,
                           g_action_map_lookup_action(G_ACTION_MAP(actions), name), "enabled",
                           G_BINDING_SYNC_CREATE);
}

void tl_find_bar_attach(TlFindBar *self, TlCodeView *code, GtkWidget *host) {
    static const GActionEntry entries[] = {
        {"ask", ask_for_text},        {"ask-replacement", ask_for_replacement},
        {"ask-line", ask_for_line},   {"next", go_forward},
        {"previous", go_back},        {"replace", replace},
        {"replace-all", replace_all}, {"close", close_bar},
    };
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();

    self->code = code;
    g_action_map_add_action_entries(G_ACTION_MAP(actions), entries, G_N_ELEMENTS(entries), self);
    enable_with(actions, "replace", get_view(self), "editable");
    enable_with(actions, "replace-all", get_view(self), "editable");
    enable_with(actions, "close", self, "visible");
    gtk_widget_insert_action_group(host, "find", G_ACTION_GROUP(actions));
    add_keys(host);
    g_signal_connect_object(code, "document-changed", G_CALLBACK(restart_search), self,
                            G_CONNECT_SWAPPED);
}

static void tl_find_bar_dispose(GObject *object) {
    g_clear_object(&TL_FIND_BAR(object)->search);
    g_clear_object(&TL_FIND_BAR(object)->settings);
    G_OBJECT_CLASS(tl_find_bar_parent_class)->dispose(object);
}

static void tl_find_bar_class_init(TlFindBarClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tl_find_bar_dispose;
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Return, GDK_SHIFT_MASK,
                                        "find.previous", NULL);

    g_type_ensure(TL_TYPE_SEARCH_OPTIONS);
    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/find-bar.ui");
    gtk_widget_class_bind_template_child(widget_class, TlFindBar, text_row);
    gtk_widget_class_bind_template_child(widget_class, TlFindBar, entry);
    gtk_widget_class_bind_template_child(widget_class, TlFindBar, count);
    gtk_widget_class_bind_template_child(widget_class, TlFindBar, options);
    gtk_widget_class_bind_template_child(widget_class, TlFindBar, replacing);
    gtk_widget_class_bind_template_child(widget_class, TlFindBar, replacement);
    gtk_widget_class_bind_template_child(widget_class, TlFindBar, fault);
    gtk_widget_class_bind_template_child(widget_class, TlFindBar, line_row);
    gtk_widget_class_bind_template_child(widget_class, TlFindBar, line);
    gtk_widget_class_bind_template_callback(widget_class, on_query_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_line_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_activated);
}

static void tl_find_bar_init(TlFindBar *self) {
    self->settings = g_object_new(GTK_SOURCE_TYPE_SEARCH_SETTINGS, "wrap-around", TRUE, NULL);
    gtk_widget_init_template(GTK_WIDGET(self));
    tl_search_options_add_keys(self->options, GTK_WIDGET(self));
}
