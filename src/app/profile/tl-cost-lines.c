#include "tl-cost-lines.h"

#include "tl-cost-header.h"
#include "tl-cost-row.h"
#include "tl-gestures.h"
#include "tl-profile-view.h"

G_STATIC_ASSERT(TL_NO_ID == GTK_INVALID_LIST_POSITION);

struct _TlCostLines {
    GtkWidget parent_instance;

    TlCostColumns columns;
    GtkSingleSelection *selection;
    GtkWidget *header;
    GtkWidget *scroller;
    GtkWidget *list;
    GtkWidget *if_empty;
    guint scroll_tick;
    gboolean wants_focus;
    gboolean awaits_layout; /* new lines may be just as many, which the adjustment would not show */
};

G_DEFINE_FINAL_TYPE(TlCostLines, tl_cost_lines, GTK_TYPE_WIDGET)

static void for_each_row(const TlCostLines *self, void (*visit)(TlCostRow *row)) {
    for (GtkWidget *item = gtk_widget_get_first_child(self->list); item != NULL;
         item = gtk_widget_get_next_sibling(item))
        if (TL_IS_COST_ROW(gtk_widget_get_first_child(item)))
            visit(TL_COST_ROW(gtk_widget_get_first_child(item)));
}

static void redraw_row(TlCostRow *row) {
    gtk_widget_queue_allocate(GTK_WIDGET(row));
    gtk_widget_queue_draw(GTK_WIDGET(row));
}

static void resize_row(TlCostRow *row) {
    gtk_widget_queue_resize(GTK_WIDGET(row));
}

static void fit_indent(TlCostLines *self) {
    if (self->list == NULL)
        return;

    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->list));
    if (tl_cost_columns_fit_indent(&self->columns, gtk_adjustment_get_value(scroll),
                                   gtk_widget_get_height(GTK_WIDGET(self))))
        for_each_row(self, redraw_row);
}

static gboolean focus_selected_row(const TlCostLines *self) {
    const guint position = gtk_single_selection_get_selected(self->selection);

    for (GtkWidget *item = gtk_widget_get_first_child(self->list); item != NULL;
         item = gtk_widget_get_next_sibling(item)) {
        GtkWidget *row = gtk_widget_get_first_child(item);
        if (TL_IS_COST_ROW(row) && tl_cost_row_get_position(TL_COST_ROW(row)) == position)
            return gtk_widget_grab_focus(item);
    }
    return FALSE;
}

/* FALSE until the list has been laid out for its present lines. */
static gboolean try_to_scroll(TlCostLines *self) {
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->list));
    const guint position = gtk_single_selection_get_selected(self->selection);
    const double page = gtk_adjustment_get_page_size(scroll);
    const double pitch = self->columns.row_height;
    const double height = pitch * g_list_model_get_n_items(G_LIST_MODEL(self->selection));
    const double top = position * pitch - gtk_adjustment_get_value(scroll);

    if (position == TL_NO_ID)
        return TRUE;
    if (self->awaits_layout || page == 0 || gtk_adjustment_get_upper(scroll) != MAX(height, page))
        return FALSE;
    if (top + pitch <= 0 || top >= page)
        gtk_adjustment_set_value(scroll, position * pitch - (int)(page / pitch / 3) * pitch);
    else
        gtk_adjustment_clamp_page(scroll, position * pitch, (position + 1) * pitch);
    if (self->wants_focus || gtk_widget_get_focus_child(self->list) != NULL)
        focus_selected_row(self);
    self->wants_focus = FALSE;
    return TRUE;
}

static void stop_scrolling(TlCostLines *self) {
    if (self->scroll_tick != 0)
        gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->scroll_tick);
    self->scroll_tick = 0;
}

/* The frame is then laid out again before it is drawn, so the wrong lines are never seen. */
static void scroll_after_layout(GdkFrameClock *clock, TlCostLines *self) {
    g_signal_handlers_disconnect_by_func(clock, scroll_after_layout, self);
    if (self->scroll_tick != 0 && try_to_scroll(self))
        stop_scrolling(self);
}

static gboolean scroll_when_laid_out(GtkWidget *widget, GdkFrameClock *clock, gpointer user_data) {
    TlCostLines *self = TL_COST_LINES(widget);
    int *frames_left = user_data;

    if (!try_to_scroll(self) && --*frames_left > 0) {
        g_signal_connect_object(clock, "layout", G_CALLBACK(scroll_after_layout), self,
                                G_CONNECT_AFTER);
        return G_SOURCE_CONTINUE;
    }
    self->scroll_tick = 0;
    return G_SOURCE_REMOVE;
}

void tl_cost_lines_scroll_to_top(TlCostLines *self) {
    stop_scrolling(self);
    /* Unlike the adjustment, this also works before new lines are laid out. */
    gtk_widget_activate_action(self->list, "list.scroll-to-item", "u", 0);
}

static void scroll_to_selected(TlCostLines *self) {
    const int most_frames = 3;

    stop_scrolling(self);
    if (!try_to_scroll(self))
        self->scroll_tick =
            gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_when_laid_out,
                                         g_memdup2(&most_frames, sizeof most_frames), g_free);
}

void tl_cost_lines_select(TlCostLines *self, guint32 position) {
    /* In one step, GTK would bind every row between the old and the new one again. */
    gtk_single_selection_set_selected(self->selection, GTK_INVALID_LIST_POSITION);
    gtk_single_selection_set_selected(self->selection, position);
    scroll_to_selected(self);
}

static void refresh_lines(TlCostLines *self) {
    for_each_row(self, tl_cost_row_refresh);
    gtk_widget_queue_allocate(GTK_WIDGET(self));
}

void tl_cost_lines_reveal(TlCostLines *self, TlFunctionId function, TlNodeId path) {
    const TlOutline *outline = tl_cost_lines_get_outline(self);
    const guint32 n_lines = tl_outline_get_n_lines(outline);
    const TlOutlineLine *line = tl_outline_model_get_line(
        self->columns.model, gtk_single_selection_get_selected(self->selection));
    const TlNodeId own_path = line != NULL ? tl_outline_get_path(outline, line) : TL_NO_ID;

    if (line != NULL && line->row->function == function &&
        (path == TL_NO_ID || own_path == TL_NO_ID || own_path == path))
        return;

    const guint32 position = tl_outline_model_reveal(self->columns.model, function, path);
    if (tl_outline_get_n_lines(outline) != n_lines)
        refresh_lines(self);
    tl_cost_lines_select(self, position);
}

static void toggle(GtkWidget *widget, const char *name, GVariant *parameter) {
    TlCostLines *self = TL_COST_LINES(widget);
    const guint position = g_variant_get_uint32(parameter);
    const TlOutlineLine *line = tl_outline_model_get_line(self->columns.model, position);

    if (line == NULL)
        return;
    tl_outline_model_set_open(self->columns.model, position, !line->is_open);
    refresh_lines(self);
}

/* Right opens a line, or enters it. Left closes a line, or goes to the one that it lies in. */
static gboolean on_key(TlCostLines *self, guint key, guint code, GdkModifierType state) {
    GtkWidget *item = gtk_widget_get_focus_child(self->list);
    const gboolean inwards = key == GDK_KEY_Right || key == GDK_KEY_KP_Right;

    if (item == NULL || (state & gtk_accelerator_get_default_mod_mask()) != 0 ||
        (!inwards && key != GDK_KEY_Left && key != GDK_KEY_KP_Left))
        return FALSE;

    guint position = tl_cost_row_get_position(TL_COST_ROW(gtk_widget_get_first_child(item)));
    const TlOutlineLine *line = tl_outline_model_get_line(self->columns.model, position);
    if (line->can_open && line->is_open != inwards) {
        gtk_widget_activate_action(GTK_WIDGET(self), "costs.toggle", "u", position);
    } else if (inwards && line->is_open) {
        tl_cost_lines_select(self, position + 1);
    } else if (!inwards && line->depth > 0) {
        while (tl_outline_model_get_line(self->columns.model, position)->depth >= line->depth)
            position--;
        tl_cost_lines_select(self, position);
    }
    return TRUE;
}

static gboolean tl_cost_lines_grab_focus(GtkWidget *widget) {
    const TlCostLines *self = TL_COST_LINES(widget);
    return focus_selected_row(self) || gtk_widget_child_focus(self->list, GTK_DIR_TAB_FORWARD);
}

/* The keyboard enters at the highlighted line, and Tab leaves at once. */
static gboolean tl_cost_lines_focus(GtkWidget *widget, GtkDirectionType direction) {
    const TlCostLines *self = TL_COST_LINES(widget);
    GtkWidget *inside = gtk_widget_get_focus_child(widget);

    if (direction == GTK_DIR_TAB_FORWARD)
        return inside != self->scroller && (gtk_widget_child_focus(self->header, direction) ||
                                            tl_cost_lines_grab_focus(widget));
    if (direction == GTK_DIR_TAB_BACKWARD)
        return (inside == NULL && tl_cost_lines_grab_focus(widget)) ||
               gtk_widget_child_focus(self->header, direction);
    return GTK_WIDGET_CLASS(tl_cost_lines_parent_class)->focus(widget, direction);
}

static void tl_cost_lines_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                  int *minimum, int *natural, int *minimum_baseline,
                                  int *natural_baseline) {
    const TlCostLines *self = TL_COST_LINES(widget);
    int header;

    gtk_widget_measure(self->header, orientation, -1, &header, NULL, NULL, NULL);
    gtk_widget_measure(self->scroller, orientation, -1, minimum, NULL, NULL, NULL);
    *natural = *minimum += header;
}

static void tl_cost_lines_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
    TlCostLines *self = TL_COST_LINES(widget);
    const TlCostColumns before = self->columns;
    int header;

    tl_cost_columns_arrange(&self->columns, width);
    fit_indent(self);
    if (memcmp(before.spans, self->columns.spans, sizeof before.spans) != 0) {
        for_each_row(self, redraw_row);
        gtk_widget_queue_allocate(self->header);
    }
    gtk_widget_measure(self->header, GTK_ORIENTATION_VERTICAL, -1, &header, NULL, NULL, NULL);
    gtk_widget_size_allocate(self->header, &(GtkAllocation){0, 0, width, header}, -1);

    const GtkAllocation rest = {0, header, width, height - header};
    gtk_widget_size_allocate(self->scroller, &rest, -1);
    self->awaits_layout = FALSE;
    if (gtk_widget_get_visible(self->if_empty)) {
        gtk_widget_measure(self->if_empty, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
        gtk_widget_size_allocate(self->if_empty, &rest, -1);
    }
}

static void tl_cost_lines_css_changed(GtkWidget *widget, GtkCssStyleChange *change) {
    TlCostLines *self = TL_COST_LINES(widget);
    const int row_height = self->columns.row_height;

    GTK_WIDGET_CLASS(tl_cost_lines_parent_class)->css_changed(widget, change);
    tl_cost_columns_set_font(&self->columns, widget);
    if (self->list != NULL && row_height != self->columns.row_height)
        for_each_row(self, resize_row);
}

static void tl_cost_lines_dispose(GObject *object) {
    TlCostLines *self = TL_COST_LINES(object);

    self->list = NULL;
    tl_profile_view_unparent_children(GTK_WIDGET(object));
    G_OBJECT_CLASS(tl_cost_lines_parent_class)->dispose(object);
}

static void tl_cost_lines_finalize(GObject *object) {
    TlCostLines *self = TL_COST_LINES(object);

    g_object_unref(self->columns.layout);
    g_object_unref(self->selection);
    G_OBJECT_CLASS(tl_cost_lines_parent_class)->finalize(object);
}

static void tl_cost_lines_class_init(TlCostLinesClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tl_cost_lines_dispose;
    G_OBJECT_CLASS(klass)->finalize = tl_cost_lines_finalize;
    widget_class->measure = tl_cost_lines_measure;
    widget_class->size_allocate = tl_cost_lines_size_allocate;
    widget_class->css_changed = tl_cost_lines_css_changed;
    widget_class->focus = tl_cost_lines_focus;
    widget_class->grab_focus = tl_cost_lines_grab_focus;
    gtk_widget_class_set_css_name(widget_class, "costlines");
    gtk_widget_class_install_action(widget_class, "costs.toggle", "u", toggle);
}

static void set_up_row(TlCostLines *self, GtkListItem *item) {
    gtk_list_item_set_child(item, tl_cost_row_new(&self->columns, item));
    tl_gestures_mark_item(item);
}

static void bind_row(TlCostLines *self, GtkListItem *item) {
    tl_cost_row_refresh(TL_COST_ROW(gtk_list_item_get_child(item)));
}

static void tl_cost_lines_init(TlCostLines *self) {
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    GtkEventController *keys = gtk_event_controller_key_new();

    self->columns.model = tl_outline_model_new();
    tl_cost_columns_set_font(&self->columns, GTK_WIDGET(self));
    self->selection = gtk_single_selection_new(G_LIST_MODEL(self->columns.model));
    gtk_single_selection_set_autoselect(self->selection, FALSE);
    g_signal_connect_swapped(factory, "setup", G_CALLBACK(set_up_row), self);
    g_signal_connect_swapped(factory, "bind", G_CALLBACK(bind_row), self);
    self->list = g_object_new(GTK_TYPE_LIST_VIEW, "accessible-role", GTK_ACCESSIBLE_ROLE_TREE_GRID,
                              "model", self->selection, "factory", factory, NULL);
    g_object_unref(factory);

    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
    gtk_widget_add_controller(self->list, keys);

    self->scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                  "child", self->list, NULL);
    g_signal_connect_object(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->list)),
                            "value-changed", G_CALLBACK(fit_indent), self, G_CONNECT_SWAPPED);
    self->if_empty =
        g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "visible", FALSE, NULL);
    gtk_widget_add_css_class(self->if_empty, "dim-label");
    gtk_widget_set_parent(self->scroller, GTK_WIDGET(self));
    gtk_widget_set_parent(self->if_empty, GTK_WIDGET(self));
}

GtkWidget *tl_cost_lines_new(const char *label, const char *name_title) {
    TlCostLines *self = g_object_new(TL_TYPE_COST_LINES, NULL);

    self->header = tl_cost_header_new(&self->columns, name_title);
    gtk_widget_insert_after(self->header, GTK_WIDGET(self), NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->list), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                   -1);
    return GTK_WIDGET(self);
}

GtkWidget *tl_cost_lines_get_list_view(TlCostLines *self) {
    return self->list;
}

TlOutline *tl_cost_lines_get_outline(TlCostLines *self) {
    return tl_outline_model_get_outline(self->columns.model);
}

void tl_cost_lines_set_outline(TlCostLines *self, TlOutline *outline, const char *if_empty) {
    self->wants_focus = gtk_widget_get_focus_child(self->list) != NULL;
    self->awaits_layout = TRUE;
    self->columns.indent = 0;
    tl_outline_model_set_outline(self->columns.model, outline);
    tl_cost_header_refresh(TL_COST_HEADER(self->header));
    gtk_label_set_text(GTK_LABEL(self->if_empty), if_empty);
    gtk_widget_set_visible(self->if_empty, tl_outline_get_n_lines(outline) == 0);
    gtk_widget_queue_allocate(GTK_WIDGET(self));
}

void tl_cost_lines_set_as_shares(TlCostLines *self, gboolean as_shares) {
    if (self->columns.as_shares == as_shares)
        return;
    self->columns.as_shares = as_shares;
    for_each_row(self, redraw_row);
}
