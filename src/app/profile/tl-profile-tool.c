#include "tl-profile-tool.h"

#include <glib/gi18n.h>

struct _TlProfileTool {
    TlTool parent_instance;
};

G_DEFINE_FINAL_TYPE(TlProfileTool, tl_profile_tool, TL_TYPE_TOOL)

static void tl_profile_tool_update(TlTool *tool, const TlSelection *selection,
                                   TlSelectedParts changed) {
    const TlFunction *function = tl_selection_get_function(selection);
    panel_widget_set_child(PANEL_WIDGET(tool),
                           gtk_label_new(function != NULL ? function->brief : _("No Profile")));
}

static void tl_profile_tool_class_init(TlProfileToolClass *klass) {
    TL_TOOL_CLASS(klass)->update = tl_profile_tool_update;
}

static void tl_profile_tool_init(TlProfileTool *self) {
    panel_widget_set_title(PANEL_WIDGET(self), _("Profile"));
}

GtkWidget *tl_profile_tool_new(TlBus *bus) {
    return g_object_new(TL_TYPE_PROFILE_TOOL, "bus", bus, NULL);
}
