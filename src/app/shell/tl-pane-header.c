#include "tl-pane-header.h"

#include "tl-config.h"
#include "tl-tool.h"

#include <glib/gi18n.h>

struct _TlPaneHeader {
    AdwBin parent_instance;

    PanelFrame *frame;
    AdwTabBar *tab_bar;
    GtkWidget *pin_button;
    GtkMenuButton *menu_button;
    GSignalGroup *page_signals;
};

enum {
    PROP_FRAME = 1
};

static void header_interface_init(PanelFrameHeaderInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE(TlPaneHeader, tl_pane_header, ADW_TYPE_BIN,
                              G_IMPLEMENT_INTERFACE(PANEL_TYPE_FRAME_HEADER, header_interface_init))

static void name_menu_button(TlPaneHeader *self) {
    PanelWidget *page = self->frame != NULL ? panel_frame_get_visible_child(self->frame) : NULL;
    if (page == NULL)
        return;

    g_autofree char *name = g_strdup_printf(_("Menu of %s"), panel_widget_get_title(page));
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->menu_button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   name, -1);
}

/* The edges are narrow, so there the pin shows only while it holds. An empty edge keeps its bar,
 * for tabs to be dropped on. */
static void adapt(TlPaneHeader *self) {
    PanelWidget *page = self->frame != NULL ? panel_frame_get_visible_child(self->frame) : NULL;
    const gboolean is_central = gtk_widget_get_ancestor(GTK_WIDGET(self), PANEL_TYPE_GRID) != NULL;
    GtkWidget *paned = gtk_widget_get_ancestor(GTK_WIDGET(self), PANEL_TYPE_PANED);

    if (paned != NULL)
        adw_tab_bar_set_expand_tabs(self->tab_bar, gtk_orientable_get_orientation(GTK_ORIENTABLE(
                                                       paned)) == GTK_ORIENTATION_VERTICAL);
    gtk_widget_set_visible(GTK_WIDGET(self), page != NULL || !is_central);
    gtk_widget_set_visible(GTK_WIDGET(self->menu_button), page != NULL);
    gtk_widget_set_visible(self->pin_button,
                           TL_IS_TOOL(page) && (is_central || tl_tool_get_pinned(TL_TOOL(page))));
}

static void page_changed(PanelFrameHeader *header, PanelWidget *page) {
    TlPaneHeader *self = TL_PANE_HEADER(header);

    g_signal_group_set_target(self->page_signals, page);
    name_menu_button(self);
    adapt(self);
}

static void header_interface_init(PanelFrameHeaderInterface *iface) {
    iface->page_changed = page_changed;
}

/* libpanel adds a page's own items to the view's menu on this signal. */
static void prepare_menu(GtkMenuButton *button, gpointer user_data) {
    AdwTabView *view = adw_tab_bar_get_view(TL_PANE_HEADER(user_data)->tab_bar);

    g_signal_emit_by_name(view, "setup-menu", adw_tab_view_get_selected_page(view));
    gtk_menu_button_set_menu_model(button, adw_tab_view_get_menu_model(view));
}

static void tl_pane_header_get_property(GObject *object, guint id, GValue *value,
                                        GParamSpec *spec) {
    g_value_set_object(value, TL_PANE_HEADER(object)->frame);
}

static void tl_pane_header_set_property(GObject *object, guint id, const GValue *value,
                                        GParamSpec *spec) {
    TL_PANE_HEADER(object)->frame = g_value_get_object(value);
}

static void tl_pane_header_root(GtkWidget *widget) {
    GTK_WIDGET_CLASS(tl_pane_header_parent_class)->root(widget);
    adapt(TL_PANE_HEADER(widget));
}

static void tl_pane_header_dispose(GObject *object) {
    g_clear_object(&TL_PANE_HEADER(object)->page_signals);
    G_OBJECT_CLASS(tl_pane_header_parent_class)->dispose(object);
}

static void tl_pane_header_class_init(TlPaneHeaderClass *klass) {
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    object_class->get_property = tl_pane_header_get_property;
    object_class->set_property = tl_pane_header_set_property;
    object_class->dispose = tl_pane_header_dispose;
    widget_class->root = tl_pane_header_root;
    g_object_class_override_property(object_class, PROP_FRAME, "frame");

    gtk_widget_class_set_css_name(widget_class, "paneheader");
    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/pane-header.ui");
    gtk_widget_class_bind_template_child(widget_class, TlPaneHeader, tab_bar);
    gtk_widget_class_bind_template_child(widget_class, TlPaneHeader, pin_button);
    gtk_widget_class_bind_template_child(widget_class, TlPaneHeader, menu_button);
}

static void tl_pane_header_init(TlPaneHeader *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_menu_button_set_create_popup_func(self->menu_button, prepare_menu, self, NULL);
    self->page_signals = g_signal_group_new(PANEL_TYPE_WIDGET);
    g_signal_group_connect_swapped(self->page_signals, "notify::title",
                                   G_CALLBACK(name_menu_button), self);
    g_signal_group_connect_swapped(self->page_signals, "notify::pinned", G_CALLBACK(adapt), self);
}

PanelFrameHeader *tl_pane_header_new(AdwTabView *view) {
    TlPaneHeader *self = g_object_new(TL_TYPE_PANE_HEADER, NULL);

    adw_tab_bar_set_view(self->tab_bar, view);
    return PANEL_FRAME_HEADER(self);
}
