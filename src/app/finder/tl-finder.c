#include "tl-finder.h"

#include "tl-background.h"
#include "tl-config.h"
#include "tl-finder-search.h"
#include "tl-gestures.h"
#include "tl-legend.h"
#include "tl-list.h"
#include "tl-symbol-line.h"

#include <glib/gi18n.h>

enum {
    PAGE = 10
};

typedef struct {
    TlFinderStock stock; /* with references of its own */
    char *text;
    GArray *results;
} Search;

struct _TlFinder {
    GtkPopover parent_instance;

    GtkEditable *entry;
    GtkSpinner *spinner;
    TlList *list;

    TlBus *bus;
    GWeakRef focus; /* from before */
    TlFinderStock stock;
    Search *shown; /* NULL before the first answer */
    GCancellable *loading_symbols;
    GCancellable *loading_files;
    GCancellable *searching;
    gboolean must_choose; /* Enter came before the answer */
};

G_DEFINE_FINAL_TYPE(TlFinder, tl_finder, GTK_TYPE_POPOVER)

static void clear_stock(TlFinderStock *stock) {
    g_clear_pointer(&stock->code, tl_code_unref);
    g_clear_pointer(&stock->files, g_array_unref);
    g_clear_pointer(&stock->commands, g_ptr_array_unref);
}

static void clear_search(gpointer data) {
    Search *search = data;

    g_clear_pointer(&search->results, g_array_unref);
    g_free(search->text);
    g_free((char *)search->stock.current_file);
    clear_stock(&search->stock);
}

static void unref_search(gpointer search) {
    g_atomic_rc_box_release_full(search, clear_search);
}

static const TlFinderResult *get_result(const TlFinder *self, guint position) {
    return self->shown != NULL && position < self->shown->results->len
               ? &g_array_index(self->shown->results, TlFinderResult, position)
               : NULL;
}

static TlListLine new_file_line(const TlFinderResult *result) {
    const TlFinderFile *file = result->file;

    return (TlListLine){
        .style = TL_LINE_TEXT,
        .badge = g_strdup("≡"),
        .name = result->line > 0 ? g_strdup_printf("%s:%u", file->name, result->line)
                                 : g_strdup(file->name),
        .detail = g_strndup(file->shown, MAX(file->name - file->shown, 1) - 1),
        .note = g_strdup(_("File")),
        .tooltip = g_filename_display_name(file->path),
    };
}

static TlListLine new_line(guint position, gpointer data) {
    const TlFinder *self = data;
    const TlFinderResult *result = get_result(self, position);

    if (result->file != NULL)
        return new_file_line(result);
    if (result->command != NULL)
        return (TlListLine){TL_LINE_TEXT, g_strdup("›"), .name = g_strdup(result->command->label),
                            .detail = g_strdup(result->command->context),
                            .note = g_strdup(result->command->keys)};

    const TlSelection *selection = tl_bus_get_selection(self->bus);
    TlListLine line = tl_symbol_line_new(result->symbol);
    guint count = 0;
    const TlFunctionId *functions =
        tl_code_get_functions(selection->code, result->symbol->id, &count);

    line.needs_note = TRUE;
    if (count > 0)
        line.colour = tl_legend_get_function_colour(selection->run, functions[0]);
    return line;
}

static void open_result(GtkWidget *content, TlBus *bus, const TlFinderResult *result) {
    const TlSelection *now = tl_bus_get_selection(bus);
    const TlSpot spot = {TL_SPOT_IN_CURRENT_TEXT, result->line, MAX(result->column, 1)};
    g_autoptr(TlSelection) next = NULL;

    if (result->symbol != NULL)
        next = tl_selection_with_symbol(now, result->symbol);
    else if (result->line > 0)
        next = tl_selection_with_spot(now, result->file->path, &spot);
    else
        next = tl_selection_with_source(now, result->file->path, 0);
    tl_bus_publish(bus, tl_selection_ref(next));
    tl_gestures_open_detail(content, &(TlTarget){next});
}

static void choose(TlFinder *self, guint position) {
    const TlFinderResult *result = get_result(self, position);
    if (result == NULL)
        return;

    /* The command may close the window. */
    g_autoptr(TlFinder) kept = g_object_ref(self);
    gtk_popover_popdown(GTK_POPOVER(self));
    if (result->command != NULL)
        tl_finder_command_activate(result->command);
    else
        open_result(gtk_widget_get_parent(GTK_WIDGET(self)), self->bus, result);
}

static gboolean is_loading(const TlFinder *self) {
    return self->loading_symbols != NULL || self->loading_files != NULL;
}

gboolean tl_finder_is_busy(TlFinder *self) {
    return is_loading(self) || self->searching != NULL;
}

static void confirm(TlFinder *self) {
    const guint position = tl_list_get_selected(self->list);
    const TlFinderResult *result = get_result(self, position);
    /* What is still being read may hold a better match, unless the user has picked one. */
    const gboolean is_sure =
        result != NULL && (position > 0 || result->rank == 0 || result->line > 0);

    self->must_choose = self->searching != NULL || (is_loading(self) && !is_sure);
    if (!self->must_choose)
        choose(self, position);
}

static void move_to(TlFinder *self, guint position) {
    tl_list_select(self->list,
                   get_result(self, position) != NULL ? position : GTK_INVALID_LIST_POSITION);
    tl_list_reveal(self->list, position);
}

static void compute_search(gpointer data) {
    Search *search = data;
    search->results = tl_finder_search(&search->stock, search->text);
}

static const char *get_placeholder(const TlFinder *self) {
    if (is_loading(self))
        return _("Reading the project’s names…");
    return tl_code_get_symbols(self->stock.code)->len == 0
               ? _("No matches. There is no index of symbols yet.")
               : _("No matches");
}

static void apply_search(gpointer data, gpointer owner) {
    TlFinder *self = owner;

    g_clear_pointer(&self->shown, unref_search);
    self->shown = g_atomic_rc_box_acquire(data);
    gtk_widget_set_visible(GTK_WIDGET(self->spinner), is_loading(self));
    tl_list_set_placeholder(self->list, get_placeholder(self));
    tl_list_refill(self->list, self->shown->results->len, 0);
    move_to(self, 0);
    if (self->must_choose)
        confirm(self);
}

static void search(TlFinder *self) {
    static const TlBackgroundWork work = {compute_search, apply_search, unref_search};
    const TlFinderStock *stock = &self->stock;
    Search *job = g_atomic_rc_box_new0(Search);

    job->stock = (TlFinderStock){stock->code != NULL ? tl_code_ref(stock->code) : NULL,
                                 stock->files != NULL ? g_array_ref(stock->files) : NULL,
                                 g_ptr_array_ref(stock->commands),
                                 g_strdup(tl_bus_get_selection(self->bus)->file)};
    job->text = g_strdup(gtk_editable_get_text(self->entry));
    tl_background_start(&self->searching, &work, job, self);
}

static void on_typed(TlFinder *self) {
    self->must_choose = FALSE;
    search(self);
}

static void compute_symbols(gpointer code) {
    guint count = 0;

    tl_code_get_symbols(code);
    tl_code_get_functions(code, 0, &count);
}

static void apply_symbols(gpointer code, gpointer owner) {
    TlFinder *self = owner;

    g_clear_pointer(&self->stock.code, tl_code_unref);
    self->stock.code = tl_code_ref(code);
    search(self);
}

static void on_selection_changed(TlFinder *self, TlSelectedParts changed) {
    static const TlBackgroundWork work = {compute_symbols, apply_symbols,
                                          (GDestroyNotify)tl_code_unref};

    if (changed & TL_SELECTED_CODE)
        tl_background_start(&self->loading_symbols, &work,
                            tl_code_ref(tl_bus_get_selection(self->bus)->code), self);
}

typedef struct {
    char *folder;
    TlSelection *selection;
    GArray *files;
} FilesJob;

static void compute_files(gpointer data) {
    FilesJob *job = data;
    job->files =
        tl_finder_files_list(job->folder, job->selection->run, g_cancellable_get_current());
}

static void apply_files(gpointer data, gpointer owner) {
    TL_FINDER(owner)->stock.files = g_steal_pointer(&((FilesJob *)data)->files);
    search(owner);
}

static void free_files_job(gpointer data) {
    FilesJob *job = data;

    g_clear_pointer(&job->files, g_array_unref);
    tl_selection_unref(job->selection);
    g_free(job->folder);
    g_free(job);
}

static gboolean on_key(TlFinder *self, guint key) {
    const int step = (key == GDK_KEY_Down) - (key == GDK_KEY_Up) +
                     PAGE * ((key == GDK_KEY_Page_Down) - (key == GDK_KEY_Page_Up));
    const guint position = tl_list_get_selected(self->list);

    if (key == GDK_KEY_Escape)
        gtk_popover_popdown(GTK_POPOVER(self));
    if (step != 0 && get_result(self, position) != NULL)
        move_to(self, CLAMP((int)position + step, 0, (int)self->shown->results->len - 1));
    return step != 0 || key == GDK_KEY_Escape;
}

static void stop(TlFinder *self) {
    tl_background_cancel(&self->loading_symbols);
    tl_background_cancel(&self->loading_files);
    tl_background_cancel(&self->searching);
    g_signal_handlers_disconnect_by_data(self->bus, self);
}

static gboolean leave(gpointer finder) {
    gtk_widget_unparent(finder);
    return G_SOURCE_REMOVE;
}

static void tl_finder_closed(GtkPopover *popover) {
    TlFinder *self = TL_FINDER(popover);
    g_autoptr(GtkWidget) focus = g_weak_ref_get(&self->focus);

    stop(self);
    if (focus != NULL && gtk_widget_get_mapped(focus))
        gtk_widget_grab_focus(focus);
    g_idle_add_full(G_PRIORITY_DEFAULT, leave, g_object_ref(self), g_object_unref);
}

static void tl_finder_dispose(GObject *object) {
    stop(TL_FINDER(object));
    G_OBJECT_CLASS(tl_finder_parent_class)->dispose(object);
}

static void tl_finder_finalize(GObject *object) {
    TlFinder *self = TL_FINDER(object);

    g_clear_pointer(&self->shown, unref_search);
    clear_stock(&self->stock);
    g_weak_ref_clear(&self->focus);
    g_object_unref(self->bus);
    G_OBJECT_CLASS(tl_finder_parent_class)->finalize(object);
}

static void tl_finder_class_init(TlFinderClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tl_finder_dispose;
    G_OBJECT_CLASS(klass)->finalize = tl_finder_finalize;
    GTK_POPOVER_CLASS(klass)->closed = tl_finder_closed;
    g_type_ensure(TL_TYPE_LIST);
    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/finder.ui");
    gtk_widget_class_bind_template_child(widget_class, TlFinder, entry);
    gtk_widget_class_bind_template_child(widget_class, TlFinder, spinner);
    gtk_widget_class_bind_template_child(widget_class, TlFinder, list);
    gtk_widget_class_bind_template_callback(widget_class, on_typed);
    gtk_widget_class_bind_template_callback(widget_class, confirm);
    gtk_widget_class_bind_template_callback(widget_class, on_key);
}

static void on_row_clicked(GtkGesture *click, int n_presses, double x, double y, TlFinder *self) {
    GtkWidget *view = tl_list_get_view(self->list);
    choose(self,
           tl_list_get_position_at(self->list, gtk_widget_pick(view, x, y, GTK_PICK_DEFAULT)));
}

static void tl_finder_init(TlFinder *self) {
    GtkGesture *click = gtk_gesture_click_new();

    gtk_widget_init_template(GTK_WIDGET(self));
    tl_list_set_source(self->list, _("Results"), new_line, self);
    /* The list's own single click would also select whatever comes to lie under the pointer. */
    g_signal_connect(click, "pressed", G_CALLBACK(on_row_clicked), self);
    gtk_widget_add_controller(tl_list_get_view(self->list), GTK_EVENT_CONTROLLER(click));
    gtk_widget_set_can_focus(GTK_WIDGET(self->list), FALSE);
}

void tl_finder_show(GtkWidget *content, TlBus *bus, const char *folder) {
    static const TlBackgroundWork files_work = {compute_files, apply_files, free_files_job};
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(content));
    GtkWidget *last = gtk_widget_get_last_child(content);
    if (TL_IS_FINDER(last) && gtk_widget_get_visible(last))
        return;

    TlFinder *self = g_object_new(TL_TYPE_FINDER, NULL);
    const FilesJob files = {g_strdup(folder), tl_selection_ref(tl_bus_get_selection(bus))};
    const GdkRectangle header = {0, 0, gtk_widget_get_width(content),
                                 gtk_widget_get_height(gtk_widget_get_first_child(content))};

    self->bus = g_object_ref(bus);
    self->stock.commands = tl_finder_commands_list(window, TL_FINDER_ACTION);
    g_weak_ref_set(&self->focus, gtk_window_get_focus(window));
    g_signal_connect_swapped(bus, "changed", G_CALLBACK(on_selection_changed), self);
    on_selection_changed(self, TL_SELECTED_CODE);
    tl_background_start(&self->loading_files, &files_work, g_memdup2(&files, sizeof files), self);
    search(self);

    gtk_widget_set_parent(GTK_WIDGET(self), content);
    gtk_popover_set_pointing_to(GTK_POPOVER(self), &header);
    gtk_popover_popup(GTK_POPOVER(self));
    gtk_widget_grab_focus(GTK_WIDGET(self->entry));
}
