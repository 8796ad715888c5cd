#include "tl-profile-view.h"

#include <glib/gi18n.h>

G_DEFINE_ABSTRACT_TYPE(TlProfileView, tl_profile_view, GTK_TYPE_WIDGET)

static void tl_profile_view_dispose(GObject *object) {
    tl_profile_view_unparent_children(GTK_WIDGET(object));
    G_OBJECT_CLASS(tl_profile_view_parent_class)->dispose(object);
}

static void tl_profile_view_class_init(TlProfileViewClass *klass) {
    G_OBJECT_CLASS(klass)->dispose = tl_profile_view_dispose;
}

static void tl_profile_view_init(TlProfileView *self) {
}

void tl_profile_view_show(TlProfileView *self, TlSelection *selection,
                          const TlViewOptions *options) {
    TL_PROFILE_VIEW_GET_CLASS(self)->show(self, selection, options);
}

void tl_profile_view_add_view_items(GMenu *section) {
    g_menu_append(section, _("Show in _Overview"), "profile.go-to::overview");
    g_menu_append(section, _("Show in Call T_ree"), "profile.go-to::tree");
    g_menu_append(section, _("Show in _Flame Graph"), "profile.go-to::flame");
    g_menu_append(section, _("Show C_allers and Callees"), "profile.go-to::callers");
}

void tl_profile_view_unparent_children(GtkWidget *widget) {
    while (gtk_widget_get_first_child(widget) != NULL)
        gtk_widget_unparent(gtk_widget_get_first_child(widget));
}
