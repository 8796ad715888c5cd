#include "tl-window-private.h"

#include "tl-dialogs.h"
#include "tl-files.h"
#include "tl-history-buttons.h"
#include "tl-search-tool.h"

#include <glib/gi18n.h>

GtkWidget *tl_window_new_search(TlWindow *self) {
    GtkWidget *tool =
        tl_search_tool_new(self->bus, tl_project_get_folder(self->workspace->project));

    g_signal_connect_object(tool, "collect-unsaved", G_CALLBACK(tl_sources_collect_unsaved),
                            self->sources, G_CONNECT_SWAPPED);
    return tool;
}

static void search(GSimpleAction *action, GVariant *parameter, gpointer window) {
    TlWindow *self = window;
    g_autofree char *phrase = tl_sources_dup_selected_phrase(self->sources);
    PanelWidget *page = tl_window_ensure_tool(self, "search");

    tl_layout_present(page);
    tl_search_tool_ask(TL_SEARCH_TOOL(page), phrase);
}

static gboolean create_file(const char *path, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileOutputStream) created =
        tl_files_make_folder(folder, error) ? g_file_create(file, G_FILE_CREATE_NONE, NULL, error)
                                            : NULL;

    return created != NULL;
}

static void on_file_named(GtkWidget *parent, const char *answer, gpointer data) {
    TlWindow *self = TL_WINDOW(parent);
    g_autoptr(GtkEditable) entry = data;
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(entry)));
    g_autofree char *path =
        g_canonicalize_filename(name, tl_project_get_folder(self->workspace->project));
    g_autoptr(GError) error = NULL;

    if (!g_str_equal(answer, "create"))
        return;
    if (*name == '\0' || g_str_has_suffix(name, "/"))
        tl_dialog_show_error(parent, _("Could Not Create the File"), _("It needs a name."));
    else if (create_file(path, &error))
        tl_sources_open(self->sources, path, 0);
    else
        tl_dialog_show_error(parent, _("Could Not Create the File"), error->message);
}

/* It starts out beside the selected file. */
static void new_file(GSimpleAction *action, GVariant *parameter, gpointer window) {
    const TlWindow *self = window;
    const TlAnswer answers[] = {
        {"cancel", _("_Cancel")}, {"create", _("C_reate"), ADW_RESPONSE_SUGGESTED}, {0}};
    const char *selected = tl_bus_get_selection(self->bus)->file;
    const char *beside =
        selected != NULL
            ? tl_files_relative(tl_project_get_folder(self->workspace->project), selected)
            : NULL;
    const char *slash = beside != NULL ? strrchr(beside, '/') : NULL;
    g_autofree char *folder = slash != NULL ? g_utf8_make_valid(beside, slash + 1 - beside) : NULL;
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", folder != NULL ? folder : "",
                                    "activates-default", TRUE, NULL);

    gtk_accessible_update_property(GTK_ACCESSIBLE(entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("File name"), -1);
    tl_dialog_ask(window, _("New File"), _("Give its path within the project."), entry, answers,
                  on_file_named, g_object_ref(entry));
    gtk_widget_grab_focus(entry);
    gtk_editable_set_position(GTK_EDITABLE(entry), -1);
}

static void on_draft_failed(TlWindow *self, const char *message) {
    g_autofree char *text =
        g_strdup_printf(_("Unsaved edits would not survive a crash. %s"), message);
    tl_window_toast(self, text);
}

void tl_window_init_editor(TlWindow *self) {
    static const GActionEntry entries[] = {{"search", search}, {"new-file", new_file}};
    GtkEventController *keys = gtk_shortcut_controller_new();

    if (self->workspace->project != NULL)
        g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, G_N_ELEMENTS(entries),
                                        self);
    gtk_application_set_accels_for_action(gtk_window_get_application(GTK_WINDOW(self)),
                                          "project.new-file",
                                          (const char *[]){"<Control><Alt>n", NULL});
    /* An accelerator would take this key from the Timeline. */
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string("<Control><Shift>f"),
                         gtk_named_action_new("project.search")));
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    tl_history_buttons_attach(GTK_WIDGET(self));

    g_signal_connect_object(self->sources, "draft-failed", G_CALLBACK(on_draft_failed), self,
                            G_CONNECT_SWAPPED);
    tl_sources_keep_drafts(self->sources, self->workspace->path);
}
