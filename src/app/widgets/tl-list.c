#include "tl-list.h"

#include "tl-gestures.h"

#define ITEM_KEY "tl-list-item"

enum {
    NEIGHBOURS = 2
};

struct _TlList {
    AdwBin parent_instance;

    GtkWidget *view;
    GtkLabel *placeholder;
    GtkSingleSelection *selection;
    GPtrArray *rows; /* every TlListRow that is bound */
    TlListLineFunc new_line;
    gpointer user_data;

    guint wanted; /* the position to scroll to */
    gboolean wants_focus;
    guint tick;
};

/* A model of blank items. */
#define TL_TYPE_BLANKS (tl_blanks_get_type())
G_DECLARE_FINAL_TYPE(TlBlanks, tl_blanks, TL, BLANKS, GObject)

struct _TlBlanks {
    GObject parent_instance;

    guint count;
};

static GType get_item_type(GListModel *model) {
    return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *model) {
    return TL_BLANKS(model)->count;
}

static gpointer get_item(GListModel *model, guint position) {
    return position < get_n_items(model) ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static void list_model_init(GListModelInterface *interface) {
    interface->get_item_type = get_item_type;
    interface->get_n_items = get_n_items;
    interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(TlBlanks, tl_blanks, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init))

static void tl_blanks_class_init(TlBlanksClass *klass) {
}

static void tl_blanks_init(TlBlanks *self) {
}

static void resize_blanks(TlBlanks *self, guint position, int change) {
    self->count += change;
    if (change != 0)
        g_list_model_items_changed(G_LIST_MODEL(self), position, MAX(-change, 0), MAX(change, 0));
}

G_DEFINE_FINAL_TYPE(TlList, tl_list, ADW_TYPE_BIN)

static guint count_lines(TlList *self) {
    return g_list_model_get_n_items(G_LIST_MODEL(self->selection));
}

static guint get_position(GtkWidget *row) {
    return gtk_list_item_get_position(g_object_get_data(G_OBJECT(row), ITEM_KEY));
}

/* Most rows that a list binds are never seen. */
static void fill_row(TlList *self, GtkWidget *row) {
    if (!gtk_widget_get_mapped(row) || self->new_line == NULL ||
        get_position(row) >= count_lines(self))
        return;

    const TlListLine line = self->new_line(get_position(row), self->user_data);
    tl_list_row_take_line(TL_LIST_ROW(row), &line);
}

/* Or a screen reader would find what the row showed before. */
static void empty_row(TlListRow *row) {
    tl_list_row_take_line(row, &(TlListLine){0});
}

static void set_up_item(TlList *self, GtkListItem *item) {
    GtkWidget *row = g_object_new(TL_TYPE_LIST_ROW, NULL);

    g_object_set_data(G_OBJECT(row), ITEM_KEY, item);
    g_signal_connect_object(row, "map", G_CALLBACK(fill_row), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect(row, "unmap", G_CALLBACK(empty_row), NULL);
    gtk_list_item_set_child(item, row);
    tl_gestures_mark_item(item);
}

static void bind_item(TlList *self, GtkListItem *item) {
    g_ptr_array_add(self->rows, gtk_list_item_get_child(item));
    fill_row(self, gtk_list_item_get_child(item));
}

static void unbind_item(TlList *self, GtkListItem *item) {
    g_ptr_array_remove_fast(self->rows, gtk_list_item_get_child(item));
}

static void tl_list_finalize(GObject *object) {
    g_ptr_array_unref(TL_LIST(object)->rows);
    G_OBJECT_CLASS(tl_list_parent_class)->finalize(object);
}

static void tl_list_class_init(TlListClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = tl_list_finalize;
}

static void tl_list_init(TlList *self) {
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_autoptr(TlBlanks) blanks = g_object_new(TL_TYPE_BLANKS, NULL);

    g_signal_connect_object(factory, "setup", G_CALLBACK(set_up_item), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(factory, "bind", G_CALLBACK(bind_item), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(factory, "unbind", G_CALLBACK(unbind_item), self, G_CONNECT_SWAPPED);
    self->rows = g_ptr_array_new();
    self->selection = g_object_new(GTK_TYPE_SINGLE_SELECTION, "autoselect", FALSE, "can-unselect",
                                   TRUE, "model", blanks, NULL);
    self->view = g_object_new(GTK_TYPE_LIST_VIEW, "model", self->selection, "factory", factory,
                              "accessible-role", GTK_ACCESSIBLE_ROLE_GRID, NULL);
    g_object_unref(self->selection);
    g_object_unref(factory);
    gtk_widget_add_css_class(self->view, "navigation-sidebar");
    gtk_widget_add_css_class(self->view, "lines");

    self->placeholder =
        g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "justify",
                     GTK_JUSTIFY_CENTER, "can-target", FALSE, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->placeholder), "lines-placeholder");

    GtkOverlay *overlay = GTK_OVERLAY(gtk_overlay_new());
    gtk_overlay_set_child(overlay, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                                GTK_POLICY_NEVER, "child", self->view, NULL));
    /* An overlay would make the label as tall as it is at its narrowest, with its text out of view.
     */
    gtk_overlay_add_overlay(
        overlay, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                              "vscrollbar-policy", GTK_POLICY_EXTERNAL, "can-target", FALSE,
                              "can-focus", FALSE, "child", self->placeholder, NULL));
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(overlay));
    gtk_widget_set_vexpand(GTK_WIDGET(self), TRUE);
}

void tl_list_set_source(TlList *self, const char *name, TlListLineFunc new_line,
                        gpointer user_data) {
    self->new_line = new_line;
    self->user_data = user_data;
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->view), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                   -1);
}

GtkWidget *tl_list_get_view(TlList *self) {
    return self->view;
}

void tl_list_refill(TlList *self, guint count, int shift) {
    TlBlanks *blanks = TL_BLANKS(gtk_single_selection_get_model(self->selection));
    const TlListLineFunc new_line = g_steal_pointer(&self->new_line);

    resize_blanks(blanks, 0, MAX(shift, -(int)blanks->count));
    resize_blanks(blanks, MIN(count, blanks->count), (int)(count - blanks->count));
    self->new_line = new_line;
    for (guint i = 0; i < self->rows->len; i++)
        fill_row(self, self->rows->pdata[i]);
    gtk_widget_set_visible(GTK_WIDGET(self->placeholder), count == 0);
}

void tl_list_set_placeholder(TlList *self, const char *text) {
    gtk_label_set_text(self->placeholder, text);
}

guint tl_list_get_top(TlList *self) {
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view));
    const double height = gtk_adjustment_get_upper(scroll);

    if (count_lines(self) == 0 || height <= 0)
        return GTK_INVALID_LIST_POSITION;
    return MIN((guint)(gtk_adjustment_get_value(scroll) / height * count_lines(self)),
               count_lines(self) - 1);
}

guint tl_list_get_selected(TlList *self) {
    return gtk_single_selection_get_selected(self->selection);
}

void tl_list_select(TlList *self, guint position) {
    if (position == tl_list_get_selected(self))
        return;
    /* In one step, GTK would bind every row between the old and the new one again. */
    gtk_single_selection_set_selected(self->selection, GTK_INVALID_LIST_POSITION);
    gtk_single_selection_set_selected(self->selection, position);
}

static GtkWidget *find_row(const TlList *self, guint position) {
    for (guint i = 0; i < self->rows->len; i++)
        if (get_position(self->rows->pdata[i]) == position)
            return self->rows->pdata[i];
    return NULL;
}

static void scroll_to(TlList *self, guint position) {
    gtk_widget_activate_action(self->view, "list.scroll-to-item", "u",
                               MIN(position, count_lines(self) - 1));
}

static void go_to_wanted(TlList *self) {
    const gboolean wants_focus = self->wants_focus;
    GtkWidget *row = find_row(self, self->wanted);

    self->wants_focus = FALSE;
    if (self->wanted >= count_lines(self))
        return;
    /* After a jump, some neighbours are in view too. */
    if (row == NULL || !gtk_widget_get_mapped(row))
        scroll_to(self, self->wanted > tl_list_get_top(self)
                            ? self->wanted + NEIGHBOURS
                            : self->wanted - MIN(self->wanted, NEIGHBOURS));
    else
        scroll_to(self, self->wanted);
    if (wants_focus && (row = find_row(self, self->wanted)) != NULL)
        gtk_widget_grab_focus(gtk_widget_get_parent(row));
}

static gboolean is_laid_out(TlList *self) {
    return gtk_widget_get_mapped(self->view) && gtk_widget_get_height(self->view) > 0;
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data) {
    TlList *self = TL_LIST(widget);

    if (gtk_widget_get_mapped(widget) && !is_laid_out(self))
        return G_SOURCE_CONTINUE;
    self->tick = 0;
    if (is_laid_out(self))
        go_to_wanted(self);
    return G_SOURCE_REMOVE;
}

static void wait_for_layout(TlList *self) {
    g_signal_handlers_disconnect_by_func(self, wait_for_layout, NULL);
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        g_signal_connect_after(self, "map", G_CALLBACK(wait_for_layout), NULL);
    else if (self->tick == 0)
        self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), on_tick, NULL, NULL);
}

void tl_list_reveal(TlList *self, guint position) {
    self->wanted = position;
    if (is_laid_out(self))
        go_to_wanted(self);
    else
        wait_for_layout(self);
}

gboolean tl_list_take_focus(TlList *self) {
    const guint selected = tl_list_get_selected(self);

    if (count_lines(self) == 0)
        return FALSE;
    self->wants_focus = TRUE;
    tl_list_reveal(self, selected != GTK_INVALID_LIST_POSITION ? selected : 0);
    return TRUE;
}

guint tl_list_get_position_at(TlList *self, GtkWidget *picked) {
    for (guint i = 0; i < self->rows->len; i++)
        if (picked == self->rows->pdata[i] || picked == gtk_widget_get_parent(self->rows->pdata[i]))
            return get_position(self->rows->pdata[i]);
    return GTK_INVALID_LIST_POSITION;
}
