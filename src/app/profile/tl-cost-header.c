#include "tl-cost-header.h"

#include "tl-profile-view.h"

#include <glib/gi18n.h>

struct _TlCostHeader {
    GtkWidget parent_instance;

    const TlCostColumns *columns;
    const char *name_title;
    GtkWidget *buttons[TL_N_COLUMNS];
    GtkWidget *more; /* offers the columns that had no room */
};

G_DEFINE_FINAL_TYPE(TlCostHeader, tl_cost_header, GTK_TYPE_WIDGET)

static gboolean lacks_room(const TlCostHeader *self, TlColumn column) {
    return self->columns->spans[column].width == 0 &&
           tl_cost_columns_has_values(self->columns, column);
}

static void tl_cost_header_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                   int *minimum, int *natural, int *minimum_baseline,
                                   int *natural_baseline) {
    *minimum = *natural = 0;
    if (orientation == GTK_ORIENTATION_VERTICAL)
        gtk_widget_measure(TL_COST_HEADER(widget)->more, orientation, -1, minimum, natural, NULL,
                           NULL);
}

static void place(GtkWidget *child, TlColumnSpan span, int height) {
    int least_width;
    int least_height;

    gtk_widget_measure(child, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL, NULL);
    gtk_widget_measure(child, GTK_ORIENTATION_VERTICAL, -1, &least_height, NULL, NULL, NULL);
    gtk_widget_set_child_visible(child, span.width >= least_width);
    if (span.width >= least_width)
        gtk_widget_size_allocate(
            child, &(GtkAllocation){span.x, 0, span.width, MAX(height, least_height)}, -1);
}

static void tl_cost_header_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
    const TlCostHeader *self = TL_COST_HEADER(widget);
    TlColumnSpan name = self->columns->spans[TL_COLUMN_NAME];
    TlColumnSpan more = {0};

    for (TlColumn column = TL_COLUMN_SELF; column < TL_N_COLUMNS; column++) {
        place(self->buttons[column], self->columns->spans[column], height);
        if (name.width > 0 && lacks_room(self, column))
            gtk_widget_measure(self->more, GTK_ORIENTATION_HORIZONTAL, -1, &more.width, NULL, NULL,
                               NULL);
    }
    name.width += self->columns->source.width - more.width;
    more.x = name.width;
    place(self->buttons[TL_COLUMN_NAME], name, height);
    place(self->more, more, height);
}

static void offer_hidden_columns(GtkMenuButton *button, gpointer user_data) {
    g_autoptr(GMenu) menu = g_menu_new();

    for (TlColumn column = TL_COLUMN_SELF; column < TL_N_COLUMNS; column++) {
        if (!lacks_room(user_data, column))
            continue;
        g_autofree char *label =
            g_strdup_printf(_("Sort by %s"), tl_column_get_title(column, TL_GROUP_FUNCTION));
        g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
        g_menu_item_set_action_and_target(item, "costs.sort", "u", column);
        g_menu_append_item(menu, item);
    }
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void tl_cost_header_dispose(GObject *object) {
    tl_profile_view_unparent_children(GTK_WIDGET(object));
    G_OBJECT_CLASS(tl_cost_header_parent_class)->dispose(object);
}

static void tl_cost_header_class_init(TlCostHeaderClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tl_cost_header_dispose;
    widget_class->measure = tl_cost_header_measure;
    widget_class->size_allocate = tl_cost_header_size_allocate;
    gtk_widget_class_set_css_name(widget_class, "costheader");
}

static void tl_cost_header_init(TlCostHeader *self) {
    static const char *const explanations[] = {
        [TL_COLUMN_SELF] = N_("The cost of the function’s own code"),
        [TL_COLUMN_INCLUSIVE] = N_("The cost of the function and of all that it calls"),
        [TL_COLUMN_CALLS] = N_("How often the function was called"),
        [TL_COLUMN_CHILD_CALLS] = N_("How many calls the function made"),
        [TL_COLUMN_PER_CALL] = N_("The inclusive cost of one call"),
    };

    for (TlColumn column = 0; column < TL_N_COLUMNS; column++) {
        GtkWidget *button = gtk_button_new_with_label("");
        GtkLabel *label = GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button)));

        gtk_label_set_ellipsize(label, PANGO_ELLIPSIZE_END);
        gtk_label_set_xalign(label, column == TL_COLUMN_NAME ? 0 : 1);
        gtk_widget_add_css_class(button, "flat");
        gtk_widget_set_focus_on_click(button, FALSE);
        if (column != TL_COLUMN_NAME)
            gtk_widget_set_tooltip_text(button, _(explanations[column]));
        gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "u", column);
        gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "costs.sort");
        gtk_widget_set_parent(button, GTK_WIDGET(self));
        self->buttons[column] = button;
    }
    self->more = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-horizontal-symbolic",
                              "has-frame", FALSE, "tooltip-text", _("More Columns"), NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->more), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("More Columns"), -1);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(self->more), offer_hidden_columns, self,
                                          NULL);
    gtk_widget_insert_after(self->more, GTK_WIDGET(self), self->buttons[TL_COLUMN_NAME]);
}

GtkWidget *tl_cost_header_new(const TlCostColumns *columns, const char *name_title) {
    TlCostHeader *self = g_object_new(TL_TYPE_COST_HEADER, NULL);

    self->columns = columns;
    self->name_title = name_title;
    return GTK_WIDGET(self);
}

void tl_cost_header_refresh(TlCostHeader *self) {
    const TlOutlineQuery *query =
        tl_outline_get_query(tl_outline_model_get_outline(self->columns->model));

    for (TlColumn column = 0; column < TL_N_COLUMNS; column++) {
        const char *title = column == TL_COLUMN_NAME && self->name_title != NULL
                                ? self->name_title
                                : tl_column_get_title(column, query->grouping);
        const gboolean is_sorted = column == query->sort_column;
        g_autofree char *sorted_title = g_strconcat(title, query->rising ? " ▴" : " ▾", NULL);
        GtkWidget *button = self->buttons[column];

        gtk_button_set_label(GTK_BUTTON(button), is_sorted ? sorted_title : title);
        if (is_sorted)
            gtk_widget_add_css_class(button, "sorted");
        else
            gtk_widget_remove_css_class(button, "sorted");
    }
}
