#include "tl-queue-row.h"

#include "tl-config.h"
#include "tl-dialogs.h"

#include <glib/gi18n.h>

struct _TlQueueRow {
    GtkListBoxRow parent_instance;

    TlQueueWatch *watch;
    TlQueueEntry *entry;
    TlArrival *arrival;

    GtkImage *icon;
    GtkLabel *title;
    GtkLabel *state;
    GtkLabel *facts;
    GtkLabel *detail;
    GtkButton *files_button;
    GtkButton *open_button;
    GtkWidget *cancel_button;
    GtkWidget *discard_button;
};

G_DEFINE_FINAL_TYPE(TlQueueRow, tl_queue_row, GTK_TYPE_LIST_BOX_ROW)

static void set_text(GtkLabel *label, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text != NULL ? text : "", -1);

    if (!g_str_equal(gtk_label_get_text(label), valid))
        gtk_label_set_text(label, valid);
    gtk_widget_set_visible(GTK_WIDGET(label), *valid != '\0');
}

static void show_state(TlQueueRow *self, const char *text, const char *icon_name,
                       const char *style) {
    set_text(self->state, text);
    gtk_image_set_from_icon_name(self->icon, icon_name);
    gtk_widget_set_css_classes(GTK_WIDGET(self->icon), (const char *[]){style, NULL});
}

static char *dup_facts(const TlQueueEntry *entry) {
    GString *text = g_string_new(entry->host->name);
    const guint n_nodes = (guint)g_ascii_strtoull(entry->nodes, NULL, 10);

    if (*entry->partition != '\0') {
        g_string_append_printf(text, " · %s · ", entry->partition);
        g_string_append_printf(text, ngettext("%u node", "%u nodes", n_nodes), n_nodes);
    }
    if (g_ascii_isdigit(*entry->time_limit))
        g_string_append_printf(text, _(" · up to %s"), entry->time_limit);
    if (*entry->id == '\0')
        g_string_append(text, _(" · not from this project"));
    return g_string_free(text, FALSE);
}

static void show_entry(TlQueueRow *self, const TlQueueEntry *entry) {
    static const char *const looks[][2] = {
        [TL_QUEUE_UNKNOWN] = {"network-offline-symbolic", "warning"},
        [TL_QUEUE_WAITING] = {"alarm-symbolic", "dim-label"},
        [TL_QUEUE_RUNNING] = {"media-playback-start-symbolic", "accent"},
        [TL_QUEUE_ENDED] = {"folder-remote-symbolic", "accent"},
    };
    g_autofree char *facts = dup_facts(entry);

    show_state(self, entry->state_label, looks[entry->state][0], looks[entry->state][1]);
    set_text(self->facts, facts);
    set_text(self->detail, entry->detail);
}

static void show_arrival(TlQueueRow *self, const TlArrival *arrival) {
    g_autofree char *how = tl_exit_describe(arrival->exit);
    g_autofree char *failure = g_strdup_printf(_("The program ended with %s."), how);
    g_autofree char *files =
        arrival->files.summary != NULL
            ? g_strdup_printf(arrival->files.folder != NULL ? _("Fetched %s")
                                                            : _("Still on the host: %s"),
                              arrival->files.summary)
            : NULL;
    const char *cause =
        arrival->explanation != NULL || arrival->exit.code == 0 ? arrival->explanation : failure;
    g_autofree char *detail = g_strstrip(g_strjoin(" ", cause != NULL ? cause : "", files, NULL));

    if (cause == NULL)
        show_state(self, _("Finished"), "object-select-symbolic", "success");
    else if (arrival->was_stopped)
        show_state(self, _("Cancelled"), "process-stop-symbolic", "dim-label");
    else
        show_state(self, _("Failed"), "dialog-warning-symbolic", "error");
    set_text(self->facts, arrival->host);
    set_text(self->detail, arrival->was_stopped ? files : detail);
}

static void set_button(GtkButton *button, const char *label) {
    gtk_widget_set_visible(GTK_WIDGET(button), label != NULL);
    if (label != NULL && g_strcmp0(gtk_button_get_label(button), label) != 0)
        gtk_button_set_label(button, label);
}

static void show_buttons(TlQueueRow *self) {
    const TlQueueEntry *entry = self->entry;
    const TlFetchedFiles *files = self->arrival != NULL ? &self->arrival->files : NULL;
    const gboolean is_here = files != NULL && files->folder != NULL;
    const gboolean is_there = entry != NULL && !is_here;
    const int percent = entry != NULL ? tl_queue_watch_get_transfer(self->watch, entry->id) : -1;
    g_autofree char *progress = g_strdup_printf(_("Fetching, %d%%"), percent);
    const char *files_label = percent >= 0 ? _("Pause") : _("Fetch Files");
    const char *open_label = is_here && files->trace != NULL ? _("Open Trace") : _("Open Folder");

    if (percent >= 0)
        set_text(self->state, progress);
    set_button(self->files_button, is_there && entry->has_files ? files_label : NULL);
    set_button(self->open_button, is_here ? open_label : NULL);
    gtk_widget_set_visible(self->cancel_button, is_there && entry->state != TL_QUEUE_ENDED);
    gtk_widget_set_visible(self->discard_button, is_there && percent < 0 &&
                                                     (entry->state == TL_QUEUE_ENDED ||
                                                      entry->state == TL_QUEUE_UNKNOWN));
}

static void clear(TlQueueRow *self) {
    g_clear_pointer(&self->entry, tl_queue_entry_free);
    g_clear_pointer(&self->arrival, tl_arrival_free);
}

void tl_queue_row_show(TlQueueRow *self, const TlQueueEntry *entry, const TlArrival *arrival) {
    g_autofree char *title = g_strdup_printf(
        _("Job %s: %s"), entry != NULL ? tl_queue_entry_get_label(entry) : arrival->label,
        entry != NULL ? entry->name : arrival->command);

    clear(self);
    self->entry = entry != NULL ? tl_queue_entry_copy(entry) : NULL;
    self->arrival = arrival != NULL ? tl_arrival_copy_without_run(arrival) : NULL;
    set_text(self->title, title);
    if (arrival != NULL)
        show_arrival(self, arrival);
    else
        show_entry(self, entry);
    show_buttons(self);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   gtk_label_get_text(self->title), -1);
}

const TlQueueEntry *tl_queue_row_get_entry(TlQueueRow *self) {
    return self->entry;
}

const TlArrival *tl_queue_row_get_arrival(TlQueueRow *self) {
    return self->arrival;
}

/* The job may have ended while the question was open. */
static void on_answered(GtkWidget *widget, const char *answer, gpointer user_data) {
    const TlQueueRow *self = TL_QUEUE_ROW(widget);

    if (self->entry != NULL && g_str_equal(answer, "cancel") &&
        self->entry->state != TL_QUEUE_ENDED)
        tl_queue_watch_cancel(self->watch, self->entry);
    else if (self->entry != NULL && g_str_equal(answer, "discard"))
        tl_queue_watch_discard(self->watch, self->entry);
}

static void cancel(GtkWidget *widget, const char *action, GVariant *parameter) {
    const TlQueueEntry *entry = TL_QUEUE_ROW(widget)->entry;
    const TlAnswer answers[] = {
        {"keep", _("_Keep")}, {"cancel", _("_End Job"), ADW_RESPONSE_DESTRUCTIVE}, {0}};
    g_autofree char *heading = g_strdup_printf(_("End Job %s?"), tl_queue_entry_get_label(entry));

    tl_dialog_ask(widget, heading,
                  *entry->id != '\0' ? _("What it has recorded so far is still fetched.")
                                     : _("It was not started by this project."),
                  NULL, answers, on_answered, NULL);
}

static void discard(GtkWidget *widget, const char *action, GVariant *parameter) {
    const TlQueueEntry *entry = TL_QUEUE_ROW(widget)->entry;
    const TlAnswer answers[] = {
        {"keep", _("_Keep")}, {"discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE}, {0}};
    g_autofree char *heading =
        g_strdup_printf(_("Discard Job %s?"), tl_queue_entry_get_label(entry));

    tl_dialog_ask(widget, heading,
                  entry->state == TL_QUEUE_ENDED
                      ? _("The files that it left on its host are deleted.")
                      : _("Its run will never be fetched. If it is still running, it goes on."),
                  NULL, answers, on_answered, NULL);
}

static void toggle_transfer(GtkWidget *widget, const char *action, GVariant *parameter) {
    const TlQueueRow *self = TL_QUEUE_ROW(widget);
    tl_queue_watch_toggle_transfer(self->watch, self->entry);
}

static void open_files(GtkWidget *widget, const char *action, GVariant *parameter) {
    const TlFetchedFiles *files = &TL_QUEUE_ROW(widget)->arrival->files;
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(widget));
    g_autoptr(GFile) file =
        g_file_new_for_path(files->trace != NULL ? files->trace : files->folder);
    g_autofree char *uri = g_file_get_uri(file);

    if (files->trace != NULL)
        g_application_open(G_APPLICATION(gtk_window_get_application(window)), &file, 1, "");
    else
        gtk_show_uri(window, uri, GDK_CURRENT_TIME);
}

static void tl_queue_row_finalize(GObject *object) {
    clear(TL_QUEUE_ROW(object));
    g_object_unref(TL_QUEUE_ROW(object)->watch);
    G_OBJECT_CLASS(tl_queue_row_parent_class)->finalize(object);
}

static void tl_queue_row_class_init(TlQueueRowClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tl_queue_row_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/queue-row.ui");
    gtk_widget_class_bind_template_child(widget_class, TlQueueRow, icon);
    gtk_widget_class_bind_template_child(widget_class, TlQueueRow, title);
    gtk_widget_class_bind_template_child(widget_class, TlQueueRow, state);
    gtk_widget_class_bind_template_child(widget_class, TlQueueRow, facts);
    gtk_widget_class_bind_template_child(widget_class, TlQueueRow, detail);
    gtk_widget_class_bind_template_child(widget_class, TlQueueRow, files_button);
    gtk_widget_class_bind_template_child(widget_class, TlQueueRow, open_button);
    gtk_widget_class_bind_template_child(widget_class, TlQueueRow, cancel_button);
    gtk_widget_class_bind_template_child(widget_class, TlQueueRow, discard_button);
    gtk_widget_class_install_action(widget_class, "job.cancel", NULL, cancel);
    gtk_widget_class_install_action(widget_class, "job.discard", NULL, discard);
    gtk_widget_class_install_action(widget_class, "job.transfer", NULL, toggle_transfer);
    gtk_widget_class_install_action(widget_class, "job.open", NULL, open_files);
}

static void tl_queue_row_init(TlQueueRow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

TlQueueRow *tl_queue_row_new(TlQueueWatch *watch) {
    TlQueueRow *self = g_object_new(TL_TYPE_QUEUE_ROW, NULL);
    self->watch = g_object_ref(watch);
    return self;
}
