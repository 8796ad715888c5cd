#include "tl-file-row.h"

#include "tl-file-node.h"
#include "tl-ink.h"
#include "tl-label.h"
#include "tl-quantity.h"

#include <glib/gi18n.h>

#define LARGE_SHARE 0.1
#define DIM 0.55F
#define SHARE_SCALE 0.8

enum {
    ICON_SIZE = 16,
    SPACING = 6,
    PILL_HEIGHT = 18,
    LEAST_WIDTH = 80
};

struct _TlFileRow {
    GtkWidget parent_instance;

    GtkTreeListRow *row;
    gulong expanded_handler;
    char *name;
    char *share; /* NULL if it has no cost */
    gboolean is_costly;
    int share_left;
};

G_DEFINE_FINAL_TYPE(TlFileRow, tl_file_row, GTK_TYPE_WIDGET)

void tl_file_row_set_expanded(GtkTreeListRow *row, gboolean expanded) {
    g_autoptr(TlFileNode) node = gtk_tree_list_row_get_item(row);

    gtk_tree_list_row_set_expanded(row, expanded);
    if (gtk_tree_list_row_get_expanded(row))
        tl_file_node_watch(node);
}

static void show_expanded(TlFileRow *self) {
    gtk_accessible_update_state(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_STATE_EXPANDED,
                                gtk_tree_list_row_is_expandable(self->row)
                                    ? gtk_tree_list_row_get_expanded(self->row)
                                    : GTK_ACCESSIBLE_VALUE_UNDEFINED,
                                -1);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void tl_file_row_bind(TlFileRow *self, GtkTreeListRow *row) {
    g_clear_signal_handler(&self->expanded_handler, self->row);
    g_clear_pointer(&self->name, g_free);
    g_set_object(&self->row, row);
    if (row == NULL)
        return;

    g_autoptr(TlFileNode) node = gtk_tree_list_row_get_item(row);
    self->name = g_filename_display_basename(tl_file_node_get_path(node));
    self->expanded_handler =
        g_signal_connect_swapped(row, "notify::expanded", G_CALLBACK(show_expanded), self);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, self->name,
                                   -1);
    show_expanded(self);
}

void tl_file_row_show_share(TlFileRow *self, const TlFileShares *shares) {
    g_autoptr(TlFileNode) node = self->row != NULL ? gtk_tree_list_row_get_item(self->row) : NULL;
    const double cost =
        node != NULL ? tl_file_shares_get_cost(shares, tl_file_node_get_path(node)) : 0;

    g_free(self->share);
    self->share = cost > 0 ? tl_quantity_format_share(cost, shares->total) : NULL;
    self->is_costly = cost >= LARGE_SHARE * shares->total;
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   self->share != NULL ? self->share : "", -1);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void draw_icon(GtkWidget *widget, GtkSnapshot *snapshot, const char *name, int left,
                      float alpha) {
    const GdkRGBA colour = tl_ink_find_colour(widget, NULL, alpha);
    const int top = (gtk_widget_get_height(widget) - ICON_SIZE) / 2;
    g_autoptr(GtkIconPaintable) icon = gtk_icon_theme_lookup_icon(
        gtk_icon_theme_get_for_display(gtk_widget_get_display(widget)), name, NULL, ICON_SIZE,
        gtk_widget_get_scale_factor(widget), GTK_TEXT_DIR_LTR, 0);

    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT((float)left, (float)top));
    gtk_symbolic_paintable_snapshot_symbolic(GTK_SYMBOLIC_PAINTABLE(icon), snapshot, ICON_SIZE,
                                             ICON_SIZE, &colour, 1);
    gtk_snapshot_restore(snapshot);
}

/* Returns where it starts. */
static int draw_share(TlFileRow *self, GtkSnapshot *snapshot, PangoLayout *layout) {
    GtkWidget *widget = GTK_WIDGET(self);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();

    pango_attr_list_insert(attributes, pango_attr_scale_new(SHARE_SCALE));
    if (self->is_costly)
        pango_attr_list_insert(attributes, pango_attr_weight_new(PANGO_WEIGHT_BOLD));
    pango_layout_set_attributes(layout, attributes);

    const int width = (int)tl_label_set_text(layout, self->share, -1) + 2 * SPACING;
    const int left = gtk_widget_get_width(widget) - width;
    const int top = (gtk_widget_get_height(widget) - PILL_HEIGHT) / 2;
    if (self->is_costly)
        tl_ink_draw_box(snapshot,
                        GRAPHENE_RECT_INIT((float)left, (float)top, (float)width, PILL_HEIGHT),
                        PILL_HEIGHT / 2.0F, tl_ink_find_colour(widget, "orange_3", 0.25F));
    tl_ink_draw_text(widget, snapshot, layout, left + SPACING, self->is_costly ? 1 : DIM);
    pango_layout_set_attributes(layout, NULL);
    return left;
}

static void tl_file_row_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
    TlFileRow *self = TL_FILE_ROW(widget);
    if (self->row == NULL)
        return;

    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, NULL);
    const gboolean is_folder = gtk_tree_list_row_is_expandable(self->row);
    int left = (int)gtk_tree_list_row_get_depth(self->row) * ICON_SIZE;

    pango_layout_set_single_paragraph_mode(layout, TRUE);
    if (is_folder)
        draw_icon(widget, snapshot,
                  gtk_tree_list_row_get_expanded(self->row) ? "pan-down-symbolic"
                                                            : "pan-end-symbolic",
                  left, 1);
    left += ICON_SIZE + SPACING / 2;
    draw_icon(widget, snapshot, is_folder ? "folder-symbolic" : "text-x-generic-symbolic", left,
              DIM);
    left += ICON_SIZE + SPACING;

    self->share_left =
        self->share != NULL ? draw_share(self, snapshot, layout) : gtk_widget_get_width(widget);
    pango_layout_set_text(layout, self->name, -1);
    pango_layout_set_width(layout, MAX(self->share_left - left, 1) * PANGO_SCALE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_MIDDLE);
    tl_ink_draw_text(widget, snapshot, layout, left, 1);
}

static void tl_file_row_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                int *minimum, int *natural, int *minimum_baseline,
                                int *natural_baseline) {
    *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? LEAST_WIDTH : ICON_SIZE;
}

static gboolean tl_file_row_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                          GtkTooltip *tooltip) {
    const TlFileRow *self = TL_FILE_ROW(widget);

    gtk_tooltip_set_text(tooltip, self->share != NULL && x >= self->share_left
                                      ? _("The self cost of its functions, as a share of the run")
                                      : self->name);
    return self->name != NULL;
}

/* One click on a folder's name is enough, and the second of a double click must not undo it. */
static void on_pressed(GtkGesture *click, int n_presses, double x, double y, TlFileRow *self) {
    if (self->row == NULL || !gtk_tree_list_row_is_expandable(self->row))
        return;
    gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
    if (n_presses == 1)
        tl_file_row_set_expanded(self->row, !gtk_tree_list_row_get_expanded(self->row));
}

static void tl_file_row_dispose(GObject *object) {
    TlFileRow *self = TL_FILE_ROW(object);

    tl_file_row_bind(self, NULL);
    g_clear_pointer(&self->share, g_free);
    G_OBJECT_CLASS(tl_file_row_parent_class)->dispose(object);
}

static void tl_file_row_class_init(TlFileRowClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tl_file_row_dispose;
    widget_class->measure = tl_file_row_measure;
    widget_class->snapshot = tl_file_row_snapshot;
    widget_class->query_tooltip = tl_file_row_query_tooltip;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_LABEL);
}

static void tl_file_row_init(TlFileRow *self) {
    GtkGesture *click = gtk_gesture_click_new();

    g_signal_connect(click, "pressed", G_CALLBACK(on_pressed), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(click));
    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
}
