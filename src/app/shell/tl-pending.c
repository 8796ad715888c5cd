/* Lets the window link while its tools are being written; each real definition wins. */
#include "tl-files-tool.h"
#include "tl-inspector-tool.h"
#include "tl-profile-tool.h"
#include "tl-runs-tool.h"
#include "tl-sources.h"

#define WEAK __attribute__((weak))

G_DECLARE_FINAL_TYPE(TlPending, tl_pending, TL, PENDING, TlTool)
struct _TlPending {
    TlTool parent_instance;
};
G_DEFINE_FINAL_TYPE(TlPending, tl_pending, TL_TYPE_TOOL)
static void update(TlTool *self, const TlSelection *selection, TlSelectedParts changed) {
}
static void tl_pending_class_init(TlPendingClass *klass) {
    TL_TOOL_CLASS(klass)->update = update;
}
static void tl_pending_init(TlPending *self) {
}
static GtkWidget *pending(TlBus *bus, const char *title) {
    return g_object_new(tl_pending_get_type(), "bus", bus, "title", title, NULL);
}
WEAK GtkWidget *tl_profile_tool_new(TlBus *bus) {
    return pending(bus, "Profile");
}
WEAK GtkWidget *tl_inspector_tool_new(TlBus *bus) {
    return pending(bus, "Inspector");
}
WEAK GtkWidget *tl_files_tool_new(TlBus *bus, const char *folder) {
    return pending(bus, "Files");
}
WEAK GtkWidget *tl_runs_tool_new(TlBus *bus, TlHistory *history) {
    return pending(bus, "Runs");
}
WEAK GType tl_runs_tool_get_type(void) {
    return tl_pending_get_type();
}
WEAK void tl_runs_tool_refresh(TlRunsTool *self) {
}
WEAK TlSources *tl_sources_new(TlBus *bus) {
    GType type = g_type_from_name("TlPendingSources");
    if (type == 0) {
        type = g_type_register_static_simple(G_TYPE_OBJECT, "TlPendingSources",
                                             sizeof(GObjectClass), NULL, sizeof(GObject), NULL, 0);
        g_signal_new("place", type, 0, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_OBJECT);
    }
    return g_object_new(type, NULL);
}
WEAK GType tl_sources_get_type(void) {
    return G_TYPE_OBJECT;
}
WEAK void tl_sources_show_selection(TlSources *self) {
}
WEAK void tl_sources_open(TlSources *self, const char *file, guint32 line) {
}
WEAK void tl_sources_save_all_async(TlSources *self, GCancellable *cancellable,
                                    GAsyncReadyCallback callback, gpointer user_data) {
    g_autoptr(GTask) task = g_task_new(self, NULL, callback, user_data);
    g_task_return_boolean(task, TRUE);
}
WEAK gboolean tl_sources_save_all_finish(TlSources *self, GAsyncResult *result, GError **error) {
    return TRUE;
}
WEAK void tl_sources_settle_async(TlSources *self, GtkWidget *parent, GtkWindow *window,
                                  GAsyncReadyCallback callback, gpointer user_data) {
    tl_sources_save_all_async(self, NULL, callback, user_data);
}
WEAK gboolean tl_sources_settle_finish(TlSources *self, GAsyncResult *result) {
    return TRUE;
}
