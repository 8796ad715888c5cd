#include "tl-browser-tool-private.h"

#include "tl-background.h"
#include "tl-config.h"

#include <glib/gi18n.h>

typedef struct {
    TlSelection *selection;
    TlCatalog *catalog;
} CatalogJob;

typedef struct {
    TlCatalog *catalog;
    TlListingQuery query;
    char *text;
    TlListing *listing;
} ListingJob;

G_DEFINE_FINAL_TYPE(TlBrowserTool, tl_browser_tool, TL_TYPE_TOOL)

static void list(TlBrowserTool *self);

static TlBrowserColumn *get_shown_column(TlBrowserTool *self) {
    TlBrowserColumn *column = self->columns;

    if (!adw_leaflet_get_folded(self->pages))
        return &self->columns[TL_CATEGORY_FUNCTIONS];
    while (column->page != adw_leaflet_get_visible_child(self->pages))
        column++;
    return column;
}

/* Makes room in the listing for a symbol that was selected elsewhere. */
static void admit(TlBrowserTool *self, const TlSymbol *symbol) {
    if (self->query.kept == symbol->id)
        return;
    self->query.kept = symbol->id;
    self->must_follow = TRUE;
    if (self->query.file != NULL && symbol->file != NULL && !(symbol->flags & TL_SYMBOL_LIBRARY))
        tl_browser_tool_narrow(self, symbol->file);
    list(self);
}

static void show_selection(TlBrowserTool *self, gboolean reveals) {
    const TlSelection *selection = tl_tool_get_selection(TL_TOOL(self));
    const TlSymbol *symbol = tl_selection_get_symbol(selection);
    const char *file = self->query.file ?: selection->file;
    const gboolean follows = self->must_follow;
    const TlSymbolId class = tl_methods_show(self->methods, self->listing->catalog,
                                             selection->symbol, self->query.is_by_cost);
    const gboolean is_listed[] = {
        [TL_CATEGORY_FILES] =
            tl_browser_column_select(&self->columns[TL_CATEGORY_FILES],
                                     file != NULL ? tl_symbol_id_of_file(file) : 0, reveals),
        [TL_CATEGORY_FUNCTIONS] = tl_browser_column_select(&self->columns[TL_CATEGORY_FUNCTIONS],
                                                           selection->symbol, reveals),
        [TL_CATEGORY_CLASSES] =
            tl_browser_column_select(&self->columns[TL_CATEGORY_CLASSES], class, reveals),
    };
    const TlCategory category = symbol != NULL ? tl_catalog_get_category(symbol) : TL_N_CATEGORIES;

    /* A newer listing is on its way. */
    if (self->cataloguing != NULL || self->listing_job != NULL)
        return;
    self->must_follow = FALSE;
    if (!follows || category == TL_N_CATEGORIES || category == TL_CATEGORY_FILES)
        return;
    if (adw_leaflet_get_visible_child(self->pages) == self->columns[TL_CATEGORY_CLASSES].page &&
        tl_methods_has(self->methods, symbol->id))
        return;
    adw_leaflet_set_visible_child(self->pages, self->columns[category].page);
    if (!is_listed[category])
        admit(self, symbol);
}

static void compute_listing(gpointer data) {
    ListingJob *job = data;
    job->listing = tl_listing_new(job->catalog, &job->query);
}

static void apply_listing(gpointer data, gpointer owner) {
    TlBrowserTool *self = owner;
    ListingJob *job = data;
    g_autoptr(TlListing) old = self->listing;
    const gboolean is_new = self->has_new_query || old == NULL;

    self->listing = g_steal_pointer(&job->listing);
    self->has_new_query = FALSE;
    for (TlCategory category = 0; category < TL_N_CATEGORIES; category++) {
        /* The list in which a file is picked must hold still. */
        const gboolean stays = !is_new || (old != NULL && category == TL_CATEGORY_FILES);
        tl_browser_column_refill(&self->columns[category], stays ? old : NULL);
    }
    show_selection(self, self->must_follow);
}

static void free_listing_job(gpointer data) {
    ListingJob *job = data;

    g_clear_pointer(&job->listing, tl_listing_free);
    g_free(job->text);
    tl_catalog_unref(job->catalog);
    g_free(job);
}

static void list(TlBrowserTool *self) {
    static const TlBackgroundWork work = {compute_listing, apply_listing, free_listing_job};
    if (self->catalog == NULL)
        return;

    ListingJob job = {tl_catalog_ref(self->catalog), self->query};
    job.query.text = job.text = g_strdup(gtk_editable_get_text(self->search));
    tl_background_start(&self->listing_job, &work, g_memdup2(&job, sizeof job), self);
}

void tl_browser_tool_ask(TlBrowserTool *self) {
    self->has_new_query = TRUE;
    self->query.kept = 0;
    list(self);
}

void tl_browser_tool_narrow(TlBrowserTool *self, const char *file) {
    const char *old = self->query.file;
    g_autofree char *name = g_filename_display_basename(file ?: "");
    g_autofree char *label = g_strdup_printf(_("Only in %s"), name);
    const TlSymbolId kept = self->must_follow ? self->query.kept : 0;

    self->query.file = g_intern_string(file);
    gtk_label_set_text(self->file_label, label);
    gtk_widget_set_visible(self->file_chip, file != NULL);
    if (old == self->query.file)
        return;
    self->has_new_query = TRUE;
    self->query.kept = kept;
    list(self);
}

static void compute_catalog(gpointer data) {
    CatalogJob *job = data;
    job->catalog = tl_catalog_new(job->selection->code, job->selection->costs);
}

static void apply_catalog(gpointer data, gpointer owner) {
    TlBrowserTool *self = owner;
    CatalogJob *job = data;

    g_clear_pointer(&self->catalog, tl_catalog_unref);
    self->catalog = g_steal_pointer(&job->catalog);
    gtk_widget_set_visible(self->notice, self->has_project && tl_index_is_empty(tl_code_get_index(
                                                                  self->catalog->code)));
    list(self);
}

static void free_catalog_job(gpointer data) {
    CatalogJob *job = data;

    g_clear_pointer(&job->catalog, tl_catalog_unref);
    tl_selection_unref(job->selection);
    g_free(job);
}

static GSimpleAction *get_action(const TlBrowserTool *self, const char *name) {
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), name));
}

static void tl_browser_tool_update(TlTool *tool, const TlSelection *selection,
                                   TlSelectedParts changed) {
    static const TlBackgroundWork work = {compute_catalog, apply_catalog, free_catalog_job};
    TlBrowserTool *self = TL_BROWSER_TOOL(tool);
    const gboolean is_file_picked =
        (changed & TL_SELECTED_SOURCE) && selection->file != NULL && selection->line == 0;

    if (changed & (TL_SELECTED_CODE | TL_SELECTED_COSTS | TL_SELECTED_COLOURS)) {
        const CatalogJob job = {tl_selection_ref(tl_tool_get_selection(tool))};
        g_simple_action_set_enabled(get_action(self, "by-cost"), selection->costs != NULL);
        tl_background_start(&self->cataloguing, &work, g_memdup2(&job, sizeof job), self);
    }
    if (changed & TL_SELECTED_SYMBOL)
        self->must_follow = !self->is_publishing;
    if (is_file_picked && self->query.file != NULL)
        tl_browser_tool_narrow(self, selection->file);
    if (self->listing != NULL && (changed & (TL_SELECTED_SYMBOL | TL_SELECTED_SOURCE)))
        show_selection(self, TRUE);
}

static void toggle_libraries(GSimpleAction *action, GVariant *state, gpointer tool) {
    g_simple_action_set_state(action, state);
    TL_BROWSER_TOOL(tool)->query.has_libraries = g_variant_get_boolean(state);
    tl_browser_tool_ask(tool);
}

static void toggle_order(GSimpleAction *action, GVariant *state, gpointer tool) {
    g_simple_action_set_state(action, state);
    TL_BROWSER_TOOL(tool)->query.is_by_cost = g_variant_get_boolean(state);
    tl_browser_tool_ask(tool);
}

static void widen(GSimpleAction *action, GVariant *parameter, gpointer tool) {
    TL_BROWSER_TOOL(tool)->must_follow = FALSE;
    tl_browser_tool_narrow(tool, NULL);
}

static gboolean enter_list(GtkWidget *search, GVariant *arguments, gpointer tool) {
    TlList *list = get_shown_column(tool)->list;

    if (tl_list_take_focus(list))
        tl_gestures_select_focused(tl_list_get_view(list));
    return TRUE;
}

static gboolean focus_search(GtkWidget *tool, GVariant *arguments, gpointer data) {
    return gtk_widget_grab_focus(GTK_WIDGET(TL_BROWSER_TOOL(tool)->search));
}

static GtkWidget *get_default_focus(TlBrowserTool *self) {
    return GTK_WIDGET(self->search);
}

static void clear_search(TlBrowserTool *self) {
    if (*gtk_editable_get_text(self->search) == '\0')
        widen(NULL, NULL, self);
    else
        gtk_editable_set_text(self->search, "");
}

static gboolean show_fold(gpointer data) {
    TlBrowserTool *self = data;
    const gboolean is_narrow = adw_leaflet_get_folded(self->pages);

    self->fold_source = 0;
    gtk_widget_set_visible(self->switcher, is_narrow);
    for (TlCategory category = 0; category < TL_N_CATEGORIES; category++)
        gtk_widget_set_visible(GTK_WIDGET(self->columns[category].heading), !is_narrow);
    return G_SOURCE_REMOVE;
}

/* It folds while it is laid out, when no widget may come or go. */
static void on_folded(TlBrowserTool *self) {
    if (self->fold_source == 0)
        self->fold_source = g_idle_add_full(G_PRIORITY_HIGH_IDLE, show_fold, self, NULL);
}

static void tl_browser_tool_dispose(GObject *object) {
    TlBrowserTool *self = TL_BROWSER_TOOL(object);

    g_clear_handle_id(&self->fold_source, g_source_remove);
    tl_background_cancel(&self->cataloguing);
    tl_background_cancel(&self->listing_job);
    g_clear_pointer(&self->catalog, tl_catalog_unref);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "browser", NULL);
    g_clear_object(&self->actions);
    G_OBJECT_CLASS(tl_browser_tool_parent_class)->dispose(object);
}

static void tl_browser_tool_finalize(GObject *object) {
    TlBrowserTool *self = TL_BROWSER_TOOL(object);

    g_clear_pointer(&self->listing, tl_listing_free);
    G_OBJECT_CLASS(tl_browser_tool_parent_class)->finalize(object);
}

static void tl_browser_tool_class_init(TlBrowserToolClass *klass) {
    static const char *const parts[] = {"files_heading",  "files_list",      "functions_heading",
                                        "functions_list", "classes_heading", "classes_list"};
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tl_browser_tool_dispose;
    G_OBJECT_CLASS(klass)->finalize = tl_browser_tool_finalize;
    TL_TOOL_CLASS(klass)->update = tl_browser_tool_update;
    gtk_widget_class_add_binding(widget_class, GDK_KEY_f, GDK_CONTROL_MASK, focus_search, NULL);
    g_type_ensure(TL_TYPE_LIST);
    g_type_ensure(TL_TYPE_METHODS);
    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/browser-tool.ui");
    gtk_widget_class_bind_template_child(widget_class, TlBrowserTool, search);
    gtk_widget_class_bind_template_child(widget_class, TlBrowserTool, notice);
    gtk_widget_class_bind_template_child(widget_class, TlBrowserTool, switcher);
    gtk_widget_class_bind_template_child(widget_class, TlBrowserTool, file_chip);
    gtk_widget_class_bind_template_child(widget_class, TlBrowserTool, file_label);
    gtk_widget_class_bind_template_child(widget_class, TlBrowserTool, pages);
    gtk_widget_class_bind_template_child(widget_class, TlBrowserTool, methods);
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
        gtk_widget_class_bind_template_child_full(widget_class, parts[i], FALSE, 0);
    gtk_widget_class_bind_template_callback(widget_class, tl_browser_tool_ask);
    gtk_widget_class_bind_template_callback(widget_class, clear_search);
    gtk_widget_class_bind_template_callback(widget_class, on_folded);
    gtk_widget_class_bind_template_callback(widget_class, get_default_focus);
}

static void tl_browser_tool_init(TlBrowserTool *self) {
    static const GActionEntry entries[] = {
        {"libraries", .state = "false", .change_state = toggle_libraries},
        {"by-cost", .state = "false", .change_state = toggle_order},
        {"widen", widen},
    };
    GtkEventController *keys = gtk_shortcut_controller_new();

    gtk_widget_init_template(GTK_WIDGET(self));
    for (TlCategory category = 0; category < TL_N_CATEGORIES; category++)
        tl_browser_column_init(&self->columns[category], self, category);
    show_fold(self);
    tl_methods_attach(self->methods, TL_TOOL(self));
    adw_leaflet_set_visible_child(self->pages, self->columns[TL_CATEGORY_FUNCTIONS].page);

    g_autoptr(GPropertyAction) page =
        g_property_action_new("page", self->pages, "visible-child-name");
    self->actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, G_N_ELEMENTS(entries),
                                    self);
    g_action_map_add_action(G_ACTION_MAP(self->actions), G_ACTION(page));
    gtk_widget_insert_action_group(GTK_WIDGET(self), "browser", G_ACTION_GROUP(self->actions));

    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string("Down|Return"),
                         gtk_callback_action_new(enter_list, self, NULL)));
    gtk_widget_add_controller(GTK_WIDGET(self->search), keys);
}

GtkWidget *tl_browser_tool_new(TlBus *bus, gboolean has_project) {
    TlBrowserTool *self = g_object_new(TL_TYPE_BROWSER_TOOL, "bus", bus, NULL);

    self->has_project = has_project;
    return GTK_WIDGET(self);
}
