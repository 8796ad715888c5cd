#include "tl-pane.h"

#include "tl-config.h"
#include "tl-pane-header.h"

/* A pane asks for a fixed size, so that the layout holds still while its content changes. */
enum {
    NATURAL_SIZE = 240,
    NATURAL_SOURCE_WIDTH = 520,
    NATURAL_TIMELINE_SIZE = 560,
    NATURAL_LISTS_HEIGHT = 440,
};

struct _TlPane {
    PanelFrame parent_instance;

    gboolean is_wide;
    gboolean is_large;
    gboolean is_tall;
};

G_DEFINE_FINAL_TYPE(TlPane, tl_pane, PANEL_TYPE_FRAME)

static void measure(GtkWidget *pane, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline) {
    gtk_widget_measure(gtk_widget_get_first_child(pane), orientation, -1, minimum, NULL, NULL,
                       NULL);
    const gboolean is_wide = TL_PANE(pane)->is_wide && orientation == GTK_ORIENTATION_HORIZONTAL;
    const gboolean is_tall = TL_PANE(pane)->is_tall && orientation == GTK_ORIENTATION_VERTICAL;
    const int size = TL_PANE(pane)->is_large ? NATURAL_TIMELINE_SIZE
                     : is_tall               ? NATURAL_LISTS_HEIGHT
                                             : NATURAL_SIZE;
    *natural = MAX(*minimum, is_wide ? NATURAL_SOURCE_WIDTH : size);
}

static void allocate(GtkWidget *pane, int width, int height, int baseline) {
    gtk_widget_allocate(gtk_widget_get_first_child(pane), width, height, baseline, NULL);
}

static void compute_expand(GtkWidget *pane, gboolean *across, gboolean *down) {
    *across = FALSE;
    *down = FALSE;
}

/* The tab menu acts on the visible page, so a right click raises its tab first. */
static void on_setup_menu(AdwTabView *view, AdwTabPage *page) {
    if (page != NULL)
        adw_tab_view_set_selected_page(view, page);
}

/* When a widget gets a new parent, GTK 4.8 tells the buttons and menus inside that its own actions
 * are gone. Naming the actions again brings them back. */
static void rebind_actions(GtkWidget *widget) {
    if (GTK_IS_POPOVER_MENU(widget)) {
        GtkPopoverMenu *popover = GTK_POPOVER_MENU(widget);
        g_autoptr(GMenuModel) model = NULL;
        g_set_object(&model, gtk_popover_menu_get_menu_model(popover));
        gtk_popover_menu_set_menu_model(popover, NULL);
        gtk_popover_menu_set_menu_model(popover, model);
        return;
    }
    if (GTK_IS_ACTIONABLE(widget)) {
        g_autofree char *name = g_strdup(gtk_actionable_get_action_name(GTK_ACTIONABLE(widget)));
        if (name != NULL) {
            gtk_actionable_set_action_name(GTK_ACTIONABLE(widget), NULL);
            gtk_actionable_set_action_name(GTK_ACTIONABLE(widget), name);
        }
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
         child = gtk_widget_get_next_sibling(child))
        rebind_actions(child);
}

static void on_page_attached(AdwTabView *view, AdwTabPage *page) {
    rebind_actions(adw_tab_page_get_child(page));
}

/* libpanel has no accessors for a frame's tab view and menu. */
static GObject *get_frame_part(TlPane *self, const char *name) {
    return gtk_widget_get_template_child(GTK_WIDGET(self), PANEL_TYPE_FRAME, name);
}

static void tl_pane_class_init(TlPaneClass *klass) {
    GTK_WIDGET_CLASS(klass)->compute_expand = compute_expand;
}

static void tl_pane_init(TlPane *self) {
    g_autoptr(GtkBuilder) parts = gtk_builder_new_from_resource(TL_RESOURCE_PATH "/pane-parts.ui");
    AdwTabView *view = tl_pane_get_tab_view(self);
    GMenu *menu = G_MENU(get_frame_part(self, "frame_menu"));

    g_menu_remove_all(menu);
    g_menu_append_section(menu, NULL, G_MENU_MODEL(gtk_builder_get_object(parts, "tab_menu")));
    g_signal_connect(view, "page-attached", G_CALLBACK(on_page_attached), NULL);
    g_signal_connect(view, "setup-menu", G_CALLBACK(on_setup_menu), NULL);

    /* The view's own keys work in the whole window, where there are several views. */
    adw_tab_view_set_shortcuts(view, ADW_TAB_VIEW_SHORTCUT_NONE);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(g_object_ref(
                                                    gtk_builder_get_object(parts, "keys"))));

    gtk_widget_set_layout_manager(GTK_WIDGET(self), gtk_custom_layout_new(NULL, measure, allocate));
    panel_frame_set_header(PANEL_FRAME(self), tl_pane_header_new(view));
    panel_frame_set_placeholder(PANEL_FRAME(self),
                                GTK_WIDGET(gtk_builder_get_object(parts, "placeholder")));
}

TlPane *tl_pane_new(void) {
    return g_object_new(TL_TYPE_PANE, NULL);
}

TlPane *tl_pane_of(GtkWidget *widget) {
    return TL_PANE(gtk_widget_get_ancestor(widget, TL_TYPE_PANE));
}

AdwTabView *tl_pane_get_tab_view(TlPane *self) {
    return ADW_TAB_VIEW(get_frame_part(self, "tab_view"));
}

PanelGrid *tl_pane_get_grid(TlPane *self) {
    return PANEL_GRID(gtk_widget_get_ancestor(GTK_WIDGET(self), PANEL_TYPE_GRID));
}

void tl_pane_make_room_for_source(TlPane *self) {
    self->is_wide = TRUE;
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

void tl_pane_make_room_for_timeline(TlPane *self) {
    self->is_large = TRUE;
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

void tl_pane_make_room_for_lists(TlPane *self) {
    self->is_tall = TRUE;
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

void tl_pane_take(TlPane *self, PanelWidget *page) {
    TlPane *from = tl_pane_of(GTK_WIDGET(page));

    if (from == NULL) {
        panel_frame_add(PANEL_FRAME(self), page);
    } else if (from != self) {
        AdwTabView *old_view = tl_pane_get_tab_view(from);
        AdwTabView *new_view = tl_pane_get_tab_view(self);

        gtk_root_set_focus(gtk_widget_get_root(GTK_WIDGET(from)), NULL);
        adw_tab_view_transfer_page(old_view, adw_tab_view_get_page(old_view, GTK_WIDGET(page)),
                                   new_view, adw_tab_view_get_n_pages(new_view));
    }
}
