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
