#include "tl-runs-tool.h"

#include "tl-config.h"
#include "tl-dialogs.h"
#include "tl-formats.h"
#include "tl-gestures.h"
#include "tl-run-edits.h"
#include "tl-run-row.h"

#include <glib/gi18n.h>

struct _TlRunsTool {
    TlTool parent_instance;

    AdwStatusPage *status;
    GtkListView *list;
    GtkSingleSelection *rows;
    GtkStringList *folders; /* one for each entry */

    TlHistory *history;
    GPtrArray *entries;
    GCancellable *listing;
    GCancellable *loading; /* NULL unless a run is being read */
    char *loading_folder;
    gboolean lost_its_run; /* the selected run was deleted, and the newest is to take its place */
};

typedef struct {
    char *folder;
    TlSelection *base;
} Load;

G_DEFINE_FINAL_TYPE(TlRunsTool, tl_runs_tool, TL_TYPE_TOOL)

static const TlHistoryEntry *get_entry(TlRunsTool *self, guint position) {
    return position < self->entries->len ? g_ptr_array_index(self->entries, position) : NULL;
}

static TlSelection *get_bus_selection(TlRunsTool *self) {
    return tl_bus_get_selection(tl_tool_get_bus(TL_TOOL(self)));
}

static const char *get_selected_folder(TlRunsTool *self) {
    TlRun *run = get_bus_selection(self)->run;
    return run != NULL ? tl_run_get_path(run) : NULL;
}

static void highlight_run(TlRunsTool *self) {
    const char *folder = self->loading != NULL ? self->loading_folder : get_selected_folder(self);
    guint position = 0;

    while (position < self->entries->len &&
           g_strcmp0(get_entry(self, position)->folder, folder) != 0)
        position++;
    if (position == self->entries->len) {
        gtk_single_selection_set_selected(self->rows, GTK_INVALID_LIST_POSITION);
        return;
    }
    gtk_single_selection_set_selected(self->rows, position);
    gtk_widget_activate_action(GTK_WIDGET(self->list), "list.scroll-to-item", "u", position);
}

static void stop_loading(TlRunsTool *self) {
    if (self->loading == NULL)
        return;
    g_cancellable_cancel(self->loading);
    g_clear_object(&self->loading);
    g_clear_pointer(&self->loading_folder, g_free);
    panel_widget_unmark_busy(PANEL_WIDGET(self));
}

static void load_free(gpointer data) {
    Load *load = data;
    g_free(load->folder);
    tl_selection_unref(load->base);
    g_free(load);
}

static void load_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
    const Load *load = data;
    GError *error = NULL;
    g_autoptr(TlRun) run =
        tl_formats_read(load->folder, &(TlReading){.meter.cancellable = cancellable}, &error);

    if (run != NULL)
        g_task_return_pointer(task, tl_selection_with_run(load->base, run),
                              (GDestroyNotify)tl_selection_unref);
    else
        g_task_return_error(task, error);
}

/* A run that cannot be read stays highlighted, so that it can be deleted. */
static void on_loaded(GObject *source, GAsyncResult *result, gpointer data) {
    g_autoptr(GError) error = NULL;
    TlSelection *selection = g_task_propagate_pointer(G_TASK(result), &error);

    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;

    TlRunsTool *self = data;
    stop_loading(self);
    if (selection != NULL)
        tl_bus_publish(tl_tool_get_bus(TL_TOOL(self)), selection);
    else if (gtk_widget_get_root(GTK_WIDGET(self)) != NULL)
        tl_dialog_show_error(GTK_WIDGET(self), _("The Run Cannot Be Opened"), error->message);
}

static void load_run(TlRunsTool *self, const char *folder) {
    if (g_strcmp0(folder, self->loading_folder) == 0)
        return;
    stop_loading(self);
    if (g_strcmp0(folder, get_selected_folder(self)) != 0) {
        Load *load = g_new(Load, 1);
        *load = (Load){g_strdup(folder), tl_selection_ref(get_bus_selection(self))};
        self->loading = g_cancellable_new();
        self->loading_folder = g_strdup(folder);
        panel_widget_mark_busy(PANEL_WIDGET(self));

        g_autoptr(GTask) task = g_task_new(NULL, self->loading, on_loaded, self);
        g_task_set_task_data(task, load, load_free);
        g_task_run_in_thread(task, load_in_thread);
    }
    highlight_run(self);
}

static gboolean look_alike(const GPtrArray *before, guint i, const GPtrArray *after, guint j) {
    const TlHistoryEntry *a = g_ptr_array_index(before, i);
    const TlHistoryEntry *b = g_ptr_array_index(after, j);

    return a->id == b->id && g_str_equal(a->folder, b->folder) && g_str_equal(a->name, b->name) &&
           g_str_equal(a->note, b->note);
}

/* Replaces only the rows that differ, so that the list keeps its place and its focus. */
static void take_entries(TlRunsTool *self, GPtrArray *entries) {
    g_autoptr(GPtrArray) before = self->entries;
    g_autoptr(GPtrArray) added = g_ptr_array_new();
    const guint shorter = MIN(before->len, entries->len);
    guint head = 0;
    guint tail = 0;

    while (head < shorter && look_alike(before, head, entries, head))
        head++;
    while (head + tail < shorter &&
           look_alike(before, before->len - 1 - tail, entries, entries->len - 1 - tail))
        tail++;

    self->entries = entries;
    for (guint i = head; i < entries->len - tail; i++)
        g_ptr_array_add(added, get_entry(self, i)->folder);
    g_ptr_array_add(added, NULL);
    gtk_string_list_splice(self->folders, head, before->len - head - tail,
                           (const char *const *)added->pdata);
}

static void list_in_thread(GTask *task, gpointer history, gpointer data,
                           GCancellable *cancellable) {
    GError *error = NULL;
    GPtrArray *entries = tl_history_list(history, &error);

    if (entries != NULL)
        g_task_return_pointer(task, entries, (GDestroyNotify)g_ptr_array_unref);
    else
        g_task_return_error(task, error);
}

static void on_listed(GObject *history, GAsyncResult *result, gpointer data) {
    g_autoptr(GError) error = NULL;
    GPtrArray *entries = g_task_propagate_pointer(G_TASK(result), &error);

    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;

    TlRunsTool *self = data;
    g_autofree char *cause = error != NULL ? g_utf8_make_valid(error->message, -1) : NULL;
    g_autofree char *markup =
        g_markup_escape_text(cause != NULL ? cause : _("Press Run to measure the program."), -1);

    take_entries(self, entries != NULL ? entries : g_ptr_array_new());
    adw_status_page_set_title(self->status, cause != NULL ? _("No History") : _("No Runs Yet"));
    adw_status_page_set_description(self->status, markup);
    gtk_widget_set_visible(GTK_WIDGET(self->status), self->entries->len == 0);

    if (self->lost_its_run && self->entries->len > 0 && get_bus_selection(self)->run == NULL &&
        self->loading == NULL)
        load_run(self, get_entry(self, 0)->folder);
    self->lost_its_run = FALSE;
    highlight_run(self);
}

void tl_runs_tool_refresh(TlRunsTool *self) {
    g_cancellable_cancel(self->listing);
    g_clear_object(&self->listing);
    self->listing = g_cancellable_new();

    g_autoptr(GTask) task = g_task_new(self->history, self->listing, on_listed, self);
    g_task_run_in_thread(task, list_in_thread);
}

static void tl_runs_tool_update(TlTool *tool, const TlSelection *selection,
                                TlSelectedParts changed) {
    if (changed & TL_SELECTED_RUN)
        highlight_run(TL_RUNS_TOOL(tool));
}

static void on_deleted(TlTool *tool) {
    TL_RUNS_TOOL(tool)->lost_its_run = TRUE;
    tl_runs_tool_refresh(TL_RUNS_TOOL(tool));
}

/* Another window or the command line may have added runs meanwhile. */
static void tl_runs_tool_map(GtkWidget *widget) {
    GTK_WIDGET_CLASS(tl_runs_tool_parent_class)->map(widget);
    tl_runs_tool_refresh(TL_RUNS_TOOL(widget));
}

static void set_up_item(GtkListItemFactory *factory, GtkListItem *item) {
    gtk_list_item_set_child(item, g_object_new(TL_TYPE_RUN_ROW, NULL));
    tl_gestures_mark_item(item);
}

static void bind_item(TlRunsTool *self, GtkListItem *item) {
    tl_run_row_show(TL_RUN_ROW(gtk_list_item_get_child(item)),
                    get_entry(self, gtk_list_item_get_position(item)));
}

static TlTarget aim_at_item(GtkListItem *item, gpointer self) {
    return (TlTarget){.subject = TL_SUBJECT_OTHER};
}

static void select_run(const TlTarget *target, gpointer self) {
    load_run(self, get_entry(self, gtk_list_item_get_position(target->item))->folder);
}

static GtkWidget *new_card(const TlTarget *target, gpointer self) {
    return tl_run_row_new_card(get_entry(self, gtk_list_item_get_position(target->item)));
}

static void open_run(const TlTarget *target, gpointer self) {
    gtk_widget_activate_action(self, "project.show-tool", "s", "profile");
}

static void extend_menu(const TlTarget *target, GMenu *section, gpointer self) {
    g_menu_append(section, _("Show in _Profile"), "project.show-tool::profile");
    g_menu_append(section, _("Show in _Inspector"), "project.show-tool::inspector");
    g_menu_append(section, _("_Rename…"), "runs.rename");
    g_menu_append(section, _("_Annotate…"), "runs.annotate");
    g_menu_append(section, _("_Delete…"), "runs.delete");
}

static void edit_run(GtkWidget *widget, const char *action, GVariant *parameter) {
    TlRunsTool *self = TL_RUNS_TOOL(widget);
    const TlHistoryEntry *entry = get_entry(self, gtk_single_selection_get_selected(self->rows));
    TlRunEditKind kind = TL_RUN_EDIT_DELETE;

    if (g_str_equal(action, "runs.rename"))
        kind = TL_RUN_EDIT_RENAME;
    else if (g_str_equal(action, "runs.annotate"))
        kind = TL_RUN_EDIT_ANNOTATE;
    if (entry != NULL)
        tl_run_edits_ask(TL_TOOL(self), self->history, entry, kind, on_deleted);
}

static void tl_runs_tool_dispose(GObject *object) {
    TlRunsTool *self = TL_RUNS_TOOL(object);

    stop_loading(self);
    g_cancellable_cancel(self->listing);
    G_OBJECT_CLASS(tl_runs_tool_parent_class)->dispose(object);
}

static void tl_runs_tool_finalize(GObject *object) {
    TlRunsTool *self = TL_RUNS_TOOL(object);

    g_clear_object(&self->listing);
    g_clear_object(&self->history);
    g_ptr_array_unref(self->entries);
    G_OBJECT_CLASS(tl_runs_tool_parent_class)->finalize(object);
}

static void add_edit(GtkWidgetClass *klass, const char *action, guint key, GdkModifierType held) {
    gtk_widget_class_install_action(klass, action, NULL, edit_run);
    gtk_widget_class_add_binding_action(klass, key, held, action, NULL);
}

static void tl_runs_tool_class_init(TlRunsToolClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tl_runs_tool_dispose;
    G_OBJECT_CLASS(klass)->finalize = tl_runs_tool_finalize;
    TL_TOOL_CLASS(klass)->update = tl_runs_tool_update;
    widget_class->map = tl_runs_tool_map;
    add_edit(widget_class, "runs.rename", GDK_KEY_F2, 0);
    add_edit(widget_class, "runs.annotate", GDK_KEY_F2, GDK_SHIFT_MASK);
    add_edit(widget_class, "runs.delete", GDK_KEY_Delete, 0);

    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/runs-tool.ui");
    gtk_widget_class_bind_template_child(widget_class, TlRunsTool, status);
    gtk_widget_class_bind_template_child(widget_class, TlRunsTool, list);
    gtk_widget_class_bind_template_child(widget_class, TlRunsTool, rows);
    gtk_widget_class_bind_template_child(widget_class, TlRunsTool, folders);
    gtk_widget_class_bind_template_callback(widget_class, set_up_item);
    gtk_widget_class_bind_template_callback(widget_class, bind_item);
}

static void tl_runs_tool_init(TlRunsTool *self) {
    static const TlGestures gestures = {.of_item = aim_at_item,
                                        .select = select_run,
                                        .open = open_run,
                                        .new_card = new_card,
                                        .extend_menu = extend_menu};

    self->entries = g_ptr_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
    tl_gestures_attach(GTK_WIDGET(self->list), TL_TOOL(self), &gestures, self);
}

GtkWidget *tl_runs_tool_new(TlBus *bus, TlHistory *history) {
    TlRunsTool *self = g_object_new(TL_TYPE_RUNS_TOOL, "bus", bus, NULL);

    self->history = g_object_ref(history);
    g_signal_connect_object(history, "changed", G_CALLBACK(tl_runs_tool_refresh), self,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
