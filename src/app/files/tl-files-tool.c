#include "tl-files-tool.h"

#include "tl-config.h"
#include "tl-file-node.h"
#include "tl-file-row.h"
#include "tl-files.h"
#include "tl-gestures.h"

struct _TlFilesTool {
    TlTool parent_instance;

    GtkWidget *empty;
    GtkListView *list;
    GtkSingleSelection *rows;

    TlFileNode *root;
    gboolean has_project;
    GtkTreeListModel *tree;
    TlFileShares *shares;
    GSignalGroup *awaited_folder; /* on the way to the selected file, and not listed yet */
};

G_DEFINE_FINAL_TYPE(TlFilesTool, tl_files_tool, TL_TYPE_TOOL)

static gboolean leads_to(TlFileNode *node, const char *file) {
    return tl_files_relative(tl_file_node_get_path(node), file) != NULL;
}

static GtkTreeListRow *dup_row_towards(TlFilesTool *self, GtkTreeListRow *parent,
                                       TlFileNode *folder, const char *file) {
    GListModel *children = tl_file_node_get_children(folder);

    if (self->has_project && !tl_file_node_is_listed(folder))
        g_signal_group_set_target(self->awaited_folder, folder);
    for (guint i = 0; i < g_list_model_get_n_items(children); i++) {
        g_autoptr(TlFileNode) child = g_list_model_get_item(children, i);
        if (!leads_to(child, file))
            continue;

        g_autoptr(GtkTreeListRow) row = parent != NULL
                                            ? gtk_tree_list_row_get_child_row(parent, i)
                                            : gtk_tree_list_model_get_child_row(self->tree, i);
        if (tl_file_node_get_children(child) == NULL)
            return g_steal_pointer(&row);
        tl_file_row_set_expanded(row, TRUE);
        return dup_row_towards(self, row, child, file);
    }
    return NULL;
}

static void reveal_selected_file(TlFilesTool *self) {
    const char *file = tl_tool_get_selection(TL_TOOL(self))->file;

    g_signal_group_set_target(self->awaited_folder, NULL);
    g_autoptr(GtkTreeListRow) row =
        file != NULL ? dup_row_towards(self, NULL, self->root, file) : NULL;
    const guint position =
        row != NULL ? gtk_tree_list_row_get_position(row) : GTK_INVALID_LIST_POSITION;

    /* In one step, GTK would bind every row between the old and the new one again. */
    if (position != gtk_single_selection_get_selected(self->rows))
        gtk_single_selection_set_selected(self->rows, GTK_INVALID_LIST_POSITION);
    gtk_single_selection_set_selected(self->rows, position);
    if (row != NULL)
        gtk_widget_activate_action(GTK_WIDGET(self->list), "list.scroll-to-item", "u", position);
}

static void list_sources_of_run(TlFilesTool *self) {
    GListModel *children = tl_file_node_get_children(self->root);
    g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func(g_object_unref);

    for (guint i = 0; i < self->shares->files->len; i++)
        g_ptr_array_add(nodes, tl_file_node_new(g_ptr_array_index(self->shares->files, i), FALSE));
    g_list_store_splice(G_LIST_STORE(children), 0, g_list_model_get_n_items(children), nodes->pdata,
                        nodes->len);
    gtk_widget_set_visible(self->empty, nodes->len == 0);
}

static void show_shares(TlFilesTool *self, GtkWidget *widget) {
    if (TL_IS_FILE_ROW(widget)) {
        tl_file_row_show_share(TL_FILE_ROW(widget), self->shares);
        return;
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
         child = gtk_widget_get_next_sibling(child))
        show_shares(self, child);
}

static void tl_files_tool_update(TlTool *tool, const TlSelection *selection,
                                 TlSelectedParts changed) {
    TlFilesTool *self = TL_FILES_TOOL(tool);

    if (changed & TL_SELECTED_COSTS) {
        tl_file_shares_free(self->shares);
        self->shares = tl_file_shares_new(selection->flat);
        if (!self->has_project && (changed & TL_SELECTED_RUN))
            list_sources_of_run(self);
        show_shares(self, GTK_WIDGET(self->list));
    }
    if (changed & (TL_SELECTED_SOURCE | TL_SELECTED_RUN))
        reveal_selected_file(self);
}

static void set_up_item(GtkListItemFactory *factory, GtkListItem *item) {
    gtk_list_item_set_child(item, g_object_new(TL_TYPE_FILE_ROW, NULL));
    tl_gestures_mark_item(item);
}

static void bind_item(TlFilesTool *self, GtkListItem *item) {
    TlFileRow *row = TL_FILE_ROW(gtk_list_item_get_child(item));

    tl_file_row_bind(row, gtk_list_item_get_item(item));
    tl_file_row_show_share(row, self->shares);
}

static void unbind_item(GtkListItemFactory *factory, GtkListItem *item) {
    tl_file_row_bind(TL_FILE_ROW(gtk_list_item_get_child(item)), NULL);
}

/* The gestures take files, so only folders get here. */
static void toggle_folder(TlFilesTool *self, guint position) {
    g_autoptr(GtkTreeListRow) row = gtk_tree_list_model_get_row(self->tree, position);
    tl_file_row_set_expanded(row, !gtk_tree_list_row_get_expanded(row));
}

static gboolean open_or_close_folder(GtkWidget *widget, GVariant *expanded, gpointer data) {
    GtkTreeListRow *row = gtk_single_selection_get_selected_item(TL_FILES_TOOL(widget)->rows);

    if (row != NULL)
        tl_file_row_set_expanded(row, g_variant_get_boolean(expanded));
    return row != NULL;
}

static TlTarget aim_at_item(GtkListItem *item, gpointer self) {
    g_autoptr(TlFileNode) node = gtk_tree_list_row_get_item(gtk_list_item_get_item(item));

    if (node == NULL || tl_file_node_get_children(node) != NULL)
        return (TlTarget){0};
    return (TlTarget){
        tl_selection_with_source(tl_tool_get_selection(self), tl_file_node_get_path(node), 0),
        TL_SUBJECT_FILE};
}

static GListModel *dup_children(gpointer node, gpointer data) {
    GListModel *children = tl_file_node_get_children(node);
    return children != NULL ? g_object_ref(children) : NULL;
}

static void tl_files_tool_finalize(GObject *object) {
    TlFilesTool *self = TL_FILES_TOOL(object);

    g_clear_object(&self->awaited_folder);
    g_clear_object(&self->tree);
    g_clear_object(&self->root);
    tl_file_shares_free(self->shares);
    G_OBJECT_CLASS(tl_files_tool_parent_class)->finalize(object);
}

static void tl_files_tool_dispose(GObject *object) {
    g_signal_group_set_target(TL_FILES_TOOL(object)->awaited_folder, NULL);
    G_OBJECT_CLASS(tl_files_tool_parent_class)->dispose(object);
}

static void tl_files_tool_class_init(TlFilesToolClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tl_files_tool_dispose;
    G_OBJECT_CLASS(klass)->finalize = tl_files_tool_finalize;
    TL_TOOL_CLASS(klass)->update = tl_files_tool_update;
    gtk_widget_class_add_binding(widget_class, GDK_KEY_Right, 0, open_or_close_folder, "b", TRUE);
    gtk_widget_class_add_binding(widget_class, GDK_KEY_Left, 0, open_or_close_folder, "b", FALSE);
    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/files-tool.ui");
    gtk_widget_class_bind_template_child(widget_class, TlFilesTool, empty);
    gtk_widget_class_bind_template_child(widget_class, TlFilesTool, list);
    gtk_widget_class_bind_template_child(widget_class, TlFilesTool, rows);
    gtk_widget_class_bind_template_callback(widget_class, set_up_item);
    gtk_widget_class_bind_template_callback(widget_class, bind_item);
    gtk_widget_class_bind_template_callback(widget_class, unbind_item);
    gtk_widget_class_bind_template_callback(widget_class, toggle_folder);
}

static void tl_files_tool_init(TlFilesTool *self) {
    static const TlGestures gestures = {.of_item = aim_at_item};

    self->shares = tl_file_shares_new(NULL);
    self->awaited_folder = g_signal_group_new(TL_TYPE_FILE_NODE);
    g_signal_group_connect_swapped(self->awaited_folder, "listed", G_CALLBACK(reveal_selected_file),
                                   self);
    gtk_widget_init_template(GTK_WIDGET(self));
    tl_gestures_attach(GTK_WIDGET(self->list), TL_TOOL(self), &gestures, self);
}

GtkWidget *tl_files_tool_new(TlBus *bus, const char *folder) {
    TlFilesTool *self = g_object_new(TL_TYPE_FILES_TOOL, "bus", bus, NULL);

    self->has_project = folder != NULL;
    self->root = tl_file_node_new(folder, TRUE);
    self->tree = gtk_tree_list_model_new(dup_children(self->root, NULL), FALSE, FALSE, dup_children,
                                         NULL, NULL);
    gtk_single_selection_set_model(self->rows, G_LIST_MODEL(self->tree));
    if (self->has_project)
        tl_file_node_watch(self->root);
    return GTK_WIDGET(self);
}
