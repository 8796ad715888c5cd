/* Writes what is on screen, off the main thread. */
#include "tl-timeline-tool-private.h"

#include "tl-dialogs.h"
#include "tl-export-file.h"
#include "tl-timeline-export.h"

#include <glib/gi18n.h>

static gboolean write_picture(gconstpointer timeline, const char *path, GError **error) {
    return tl_timeline_export((TlTimeline *)timeline, path, error);
}

static void on_chosen(GtkWidget *tool, const char *path, gpointer user_data) {
    const TlTimeline *timeline = tl_timeline_tool_get_timeline(TL_TIMELINE_TOOL(tool));

    /* The run may have been deleted while the user was choosing. */
    if (timeline != NULL)
        tl_export_file(tool, path, write_picture, tl_timeline_copy_for_export(timeline),
                       (GDestroyNotify)tl_timeline_free);
}

void tl_timeline_tool_export(TlTimelineTool *self, const char *extension) {
    g_autofree char *name = g_strdup_printf(_("timeline.%s"), extension);

    tl_dialog_choose_file(GTK_WIDGET(self), GTK_FILE_CHOOSER_ACTION_SAVE, _("Export Picture"), name,
                          on_chosen, NULL);
}
