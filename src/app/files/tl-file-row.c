#include "tl-file-row.h"

#include "tl-config.h"
#include "tl-file-node.h"
#include "tl-quantity.h"

#define LARGE_SHARE 0.1

struct _TlFileRow {
    AdwBin parent_instance;

    GtkTreeExpander *expander;
    GtkImage *icon;
    GtkLabel *name;
    GtkLabel *share;
    GSignalGroup *row_signals;
};

G_DEFINE_FINAL_TYPE(TlFileRow, tl_file_row, ADW_TYPE_BIN)

static void watch_if_expanded(GtkTreeListRow *row) {
    g_autoptr(TlFileNode) node = gtk_tree_list_row_get_item(row);

    if (gtk_tree_list_row_get_expanded(row))
        tl_file_node_watch(node);
}

void tl_file_row_set_expanded(GtkTreeListRow *row, gboolean expanded) {
    gtk_tree_list_row_set_expanded(row, expanded);
    watch_if_expanded(row);
}

void tl_file_row_bind(TlFileRow *self, GtkTreeListRow *row) {
    gtk_tree_expander_set_list_row(self->expander, row);
    g_signal_group_set_target(self->row_signals, row);
    if (row == NULL)
        return;

    g_autoptr(TlFileNode) node = gtk_tree_list_row_get_item(row);
    g_autofree char *name = g_filename_display_basename(tl_file_node_get_path(node));

    gtk_image_set_from_icon_name(self->icon, tl_file_node_get_children(node) != NULL
                                                 ? "folder-symbolic"
                                                 : "text-x-generic-symbolic");
    gtk_label_set_text(self->name, name);
}

void tl_file_row_show_share(TlFileRow *self, const TlFileShares *shares) {
    g_autoptr(TlFileNode) node = gtk_tree_expander_get_item(self->expander);
    const double cost =
        node != NULL ? tl_file_shares_get_cost(shares, tl_file_node_get_path(node)) : 0;
    g_autofree char *text = tl_quantity_format_share(cost, shares->total);
    const char *classes[] = {"share", cost >= LARGE_SHARE * shares->total ? "large" : NULL, NULL};

    gtk_label_set_text(self->share, text);
    gtk_widget_set_css_classes(GTK_WIDGET(self->share), classes);
    gtk_widget_set_visible(GTK_WIDGET(self->share), cost > 0);
}

/* One click on a folder's name is enough, and the second of a double click must not undo it. */
static void on_pressed(GtkGesture *click, int n_presses, double x, double y, TlFileRow *self) {
    GtkTreeListRow *row = gtk_tree_expander_get_list_row(self->expander);

    if (row == NULL || !gtk_tree_list_row_is_expandable(row))
        return;
    gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
    if (n_presses == 1)
        tl_file_row_set_expanded(row, !gtk_tree_list_row_get_expanded(row));
}

static void tl_file_row_dispose(GObject *object) {
    g_clear_object(&TL_FILE_ROW(object)->row_signals);
    G_OBJECT_CLASS(tl_file_row_parent_class)->dispose(object);
}

static void tl_file_row_class_init(TlFileRowClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tl_file_row_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/file-row.ui");
    gtk_widget_class_bind_template_child(widget_class, TlFileRow, expander);
    gtk_widget_class_bind_template_child(widget_class, TlFileRow, icon);
    gtk_widget_class_bind_template_child(widget_class, TlFileRow, name);
    gtk_widget_class_bind_template_child(widget_class, TlFileRow, share);
    gtk_widget_class_bind_template_callback(widget_class, on_pressed);
}

static void tl_file_row_init(TlFileRow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->row_signals = g_signal_group_new(GTK_TYPE_TREE_LIST_ROW);
    g_signal_group_connect(self->row_signals, "notify::expanded", G_CALLBACK(watch_if_expanded),
                           NULL);
}
