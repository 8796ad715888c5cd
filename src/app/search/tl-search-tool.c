#include "tl-search-tool.h"

#include "tl-background.h"
#include "tl-config.h"
#include "tl-gestures.h"
#include "tl-search-options.h"
#include "tl-search-result.h"
#include "tl-search-row.h"
#include "tl-text-search.h"

#include <glib/gi18n.h>

enum {
    MOST_MATCHES = 10000,
    DELIVERY_MILLISECONDS = 100
};

struct _TlSearchTool {
    TlTool parent_instance;

    GtkEditable *entry;
    TlSearchOptions *options;
    GtkLabel *summary;
    GtkListView *list;
    GtkSingleSelection *rows;

    char *folder;
    GListStore *files; /* by path */
    GCancellable *searching;
    GAsyncQueue *arrivals; /* of the search under way */
    guint delivery_source;
    gboolean shows_old_results;
};

typedef struct {
    char *folder;
    TlPattern *pattern;
    GHashTable *unsaved;
    GAsyncQueue *arrivals;
    TlTextSearchSummary summary;
} Job;

static guint collect_unsaved_signal;

G_DEFINE_FINAL_TYPE(TlSearchTool, tl_search_tool, TL_TYPE_TOOL)

static void on_found(const char *file, GArray *matches, gpointer arrivals) {
    g_async_queue_push(arrivals, tl_search_result_new(file, matches));
}

static void compute(gpointer data) {
    Job *job = data;
    const TlTextSearch search = {job->folder,  job->pattern, job->unsaved,
                                 MOST_MATCHES, on_found,     job->arrivals};

    job->summary = tl_text_search_run(&search, g_cancellable_get_current());
}

static void job_free(gpointer data) {
    Job *job = data;

    g_free(job->folder);
    tl_pattern_free(job->pattern);
    g_hash_table_unref(job->unsaved);
    g_async_queue_unref(job->arrivals);
    g_free(job);
}

static int by_path(gconstpointer a, gconstpointer b) {
    return strcmp(tl_search_result_get_file(*(TlSearchResult *const *)a),
                  tl_search_result_get_file(*(TlSearchResult *const *)b));
}

static guint count_files_before(TlSearchTool *self, TlSearchResult *file) {
    guint low = 0;
    guint high = g_list_model_get_n_items(G_LIST_MODEL(self->files));

    while (low < high) {
        const guint middle = low + (high - low) / 2;
        g_autoptr(GObject) there = g_list_model_get_item(G_LIST_MODEL(self->files), middle);
        if (by_path(&there, &file) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Neighbours go in together, because the list makes its rows anew for each change. */
static gboolean deliver(gpointer data) {
    TlSearchTool *self = data;
    g_autoptr(GPtrArray) arrived = g_ptr_array_new_with_free_func(g_object_unref);

    for (gpointer file = NULL; (file = g_async_queue_try_pop(self->arrivals)) != NULL;)
        g_ptr_array_add(arrived, file);
    g_ptr_array_sort(arrived, by_path);
    if (self->shows_old_results)
        g_list_store_remove_all(self->files);
    self->shows_old_results = FALSE;

    for (guint first = 0, end = 0; first < arrived->len; first = end) {
        const guint position = count_files_before(self, arrived->pdata[first]);
        while (end < arrived->len && count_files_before(self, arrived->pdata[end]) == position)
            end++;
        g_list_store_splice(self->files, position, 0, arrived->pdata + first, end - first);
    }
    /* The list holds on to its first row, above which files may have come in. */
    if (gtk_single_selection_get_selected_item(self->rows) == NULL && arrived->len > 0)
        gtk_widget_activate_action(GTK_WIDGET(self->list), "list.scroll-to-item", "u", 0);
    gtk_label_set_text(self->summary, _("Searching…"));
    return G_SOURCE_CONTINUE;
}

static char *describe(const TlTextSearchSummary *summary) {
    GString *text = g_string_new(NULL);
    g_autofree char *files =
        g_strdup_printf(ngettext("%'u file", "%'u files", summary->n_files), summary->n_files);

    if (summary->is_cut)
        g_string_printf(text, _("Stopped after %'u matches in %s"), summary->n_matches, files);
    else if (summary->n_matches == 0)
        g_string_assign(text, _("No matches"));
    else
        g_string_printf(text, ngettext("%'u match in %s", "%'u matches in %s", summary->n_matches),
                        summary->n_matches, files);
    if (summary->n_skipped > 0)
        g_string_append_printf(
            text,
            ngettext(". %'u file is unreadable, above %d MB, or too hard for the expression",
                     ". %'u files are unreadable, above %d MB, or too hard for the expression",
                     summary->n_skipped),
            summary->n_skipped, TL_TEXT_SEARCH_MOST_MEGABYTES);
    return g_string_free(text, FALSE);
}

static void stop(TlSearchTool *self) {
    tl_background_cancel(&self->searching);
    g_clear_handle_id(&self->delivery_source, g_source_remove);
    g_clear_pointer(&self->arrivals, g_async_queue_unref);
}

static void apply(gpointer data, gpointer owner) {
    TlSearchTool *self = owner;
    g_autofree char *summary = describe(&((const Job *)data)->summary);

    deliver(self);
    stop(self);
    gtk_label_set_text(self->summary, summary);
}

static void search(TlSearchTool *self) {
    static const TlBackgroundWork work = {compute, apply, job_free};
    const char *text = gtk_editable_get_text(self->entry);
    g_autoptr(GError) error = NULL;
    TlPattern *pattern =
        *text != '\0' ? tl_pattern_new(text, tl_search_options_get_flags(self->options), &error)
                      : NULL;

    stop(self);
    if (pattern == NULL) {
        g_list_store_remove_all(self->files);
        gtk_label_set_text(self->summary, error != NULL ? error->message : "");
        return;
    }

    Job *job = g_new(Job, 1);
    self->arrivals = g_async_queue_new_full(g_object_unref);
    self->shows_old_results = TRUE;
    self->delivery_source = g_timeout_add(DELIVERY_MILLISECONDS, deliver, self);
    *job = (Job){g_strdup(self->folder), pattern,
                 g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                 g_async_queue_ref(self->arrivals)};
    g_signal_emit(self, collect_unsaved_signal, 0, job->unsaved);
    tl_background_start(&self->searching, &work, job, self);
}

void tl_search_tool_ask(TlSearchTool *self, const char *text) {
    if (text != NULL) {
        g_autofree char *escaped = tl_search_options_dup_literal(self->options, text);
        gtk_editable_set_text(self->entry, escaped);
    }
    gtk_widget_grab_focus(GTK_WIDGET(self->entry));
    gtk_editable_select_region(self->entry, 0, -1);
    search(self);
}

static void set_up_item(GtkListItemFactory *factory, GtkListItem *item) {
    gtk_list_item_set_child(item, tl_search_row_new());
    tl_gestures_mark_item(item);
}

static void bind_item(TlSearchTool *self, GtkListItem *item) {
    tl_search_row_show(gtk_list_item_get_child(item), gtk_list_item_get_item(item), self->folder);
}

static void unbind_item(GtkListItemFactory *factory, GtkListItem *item) {
    tl_search_row_show(gtk_list_item_get_child(item), NULL, NULL);
}

static TlTarget aim_at_item(GtkListItem *item, gpointer self) {
    g_autoptr(TlSearchResult) result = gtk_tree_list_row_get_item(gtk_list_item_get_item(item));

    if (result == NULL)
        return (TlTarget){0};

    const TlPatternMatch *match = tl_search_result_get_match(result);
    const TlSpot spot = {TL_SPOT_IN_CURRENT_TEXT, match->line,    match->column,
                         match->n_marked,         match->excerpt, match->lead};
    return (TlTarget){tl_selection_with_spot(tl_tool_get_selection(self),
                                             tl_search_result_get_file(result), &spot),
                      TL_SUBJECT_FILE};
}

static gboolean enter_results(GtkWidget *entry, GVariant *arguments, gpointer data) {
    TlSearchTool *self = data;

    if (gtk_widget_child_focus(GTK_WIDGET(self->list), GTK_DIR_TAB_FORWARD))
        tl_gestures_select_focused(GTK_WIDGET(self->list));
    return TRUE;
}

static gboolean fold(GtkWidget *widget, GVariant *expanded, gpointer data) {
    GtkTreeListRow *row = gtk_single_selection_get_selected_item(TL_SEARCH_TOOL(data)->rows);

    if (row != NULL)
        gtk_tree_list_row_set_expanded(row, g_variant_get_boolean(expanded));
    return TRUE;
}

static void add_key(TlSearchTool *self, gpointer widget, guint key, GtkShortcutFunc pressed) {
    GtkEventController *keys = gtk_shortcut_controller_new();

    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new_with_arguments(gtk_keyval_trigger_new(key, 0),
                                        gtk_callback_action_new(pressed, self, NULL), "b",
                                        key == GDK_KEY_Right));
    gtk_widget_add_controller(widget, keys);
}

static GListModel *dup_matches(gpointer result, gpointer data) {
    return tl_search_result_is_file(result) ? g_object_ref(result) : NULL;
}

/* A row stays marked only while its match is the source position. */
static void tl_search_tool_update(TlTool *tool, const TlSelection *selection,
                                  TlSelectedParts changed) {
    TlSearchTool *self = TL_SEARCH_TOOL(tool);

    if ((changed & TL_SELECTED_SOURCE) && selection->spot.n_marked == 0)
        gtk_single_selection_set_selected(self->rows, GTK_INVALID_LIST_POSITION);
}

static GtkWidget *tl_search_tool_get_default_focus(PanelWidget *widget) {
    return GTK_WIDGET(TL_SEARCH_TOOL(widget)->entry);
}

static void tl_search_tool_dispose(GObject *object) {
    stop(TL_SEARCH_TOOL(object));
    G_OBJECT_CLASS(tl_search_tool_parent_class)->dispose(object);
}

static void tl_search_tool_finalize(GObject *object) {
    TlSearchTool *self = TL_SEARCH_TOOL(object);

    g_object_unref(self->files);
    g_free(self->folder);
    G_OBJECT_CLASS(tl_search_tool_parent_class)->finalize(object);
}

static void tl_search_tool_class_init(TlSearchToolClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tl_search_tool_dispose;
    G_OBJECT_CLASS(klass)->finalize = tl_search_tool_finalize;
    PANEL_WIDGET_CLASS(klass)->get_default_focus = tl_search_tool_get_default_focus;
    TL_TOOL_CLASS(klass)->update = tl_search_tool_update;
    collect_unsaved_signal = g_signal_new("collect-unsaved", TL_TYPE_SEARCH_TOOL, G_SIGNAL_RUN_LAST,
                                          0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_HASH_TABLE);

    g_type_ensure(TL_TYPE_SEARCH_OPTIONS);
    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/search-tool.ui");
    gtk_widget_class_bind_template_child(widget_class, TlSearchTool, entry);
    gtk_widget_class_bind_template_child(widget_class, TlSearchTool, options);
    gtk_widget_class_bind_template_child(widget_class, TlSearchTool, summary);
    gtk_widget_class_bind_template_child(widget_class, TlSearchTool, list);
    gtk_widget_class_bind_template_child(widget_class, TlSearchTool, rows);
    gtk_widget_class_bind_template_callback(widget_class, search);
    gtk_widget_class_bind_template_callback(widget_class, set_up_item);
    gtk_widget_class_bind_template_callback(widget_class, bind_item);
    gtk_widget_class_bind_template_callback(widget_class, unbind_item);
}

static void tl_search_tool_init(TlSearchTool *self) {
    static const TlGestures gestures = {.of_item = aim_at_item};

    gtk_widget_init_template(GTK_WIDGET(self));
    self->files = g_list_store_new(TL_TYPE_SEARCH_RESULT);

    g_autoptr(GtkTreeListModel) tree = gtk_tree_list_model_new(
        G_LIST_MODEL(g_object_ref(self->files)), FALSE, TRUE, dup_matches, NULL, NULL);
    gtk_single_selection_set_model(self->rows, G_LIST_MODEL(tree));
    tl_gestures_attach(GTK_WIDGET(self->list), TL_TOOL(self), &gestures, self);
    tl_search_options_add_keys(self->options, GTK_WIDGET(self));
    add_key(self, self->entry, GDK_KEY_Down, enter_results);
    add_key(self, self->list, GDK_KEY_Left, fold);
    add_key(self, self->list, GDK_KEY_Right, fold);
}

GtkWidget *tl_search_tool_new(TlBus *bus, const char *folder) {
    TlSearchTool *self = g_object_new(TL_TYPE_SEARCH_TOOL, "bus", bus, NULL);

    self->folder = g_strdup(folder);
    return GTK_WIDGET(self);
}
