#include "tl-application-actions.h"

#include "tl-config.h"
#include "tl-dialogs.h"
#include "tl-new-project-dialog.h"
#include "tl-opener.h"
#include "tl-program-dialog.h"
#include "tl-progress-window.h"
#include "tl-welcome-window.h"
#include "tl-window.h"

#include <glib/gi18n.h>

#define TRACE_PATTERNS "*.trace *.trace.* *.paje *.paje.*"
#define PROJECT_PATTERNS                                                                           \
    "*" TL_PROJECT_SUFFIX " meson.build CMakeLists.txt configure.ac *[Mm]akefile"

static void on_chosen(GtkWidget *parent, const char *path, gpointer application) {
    tl_opener_open(application, path, TL_OPEN_ONLY);
}

static void open_folder(GSimpleAction *action, GVariant *parameter, gpointer application) {
    tl_dialog_choose_file(GTK_WIDGET(gtk_application_get_active_window(application)),
                          GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _("Open a Project or Run"), NULL,
                          on_chosen, application);
}

static void open_file(GSimpleAction *action, GVariant *parameter, gpointer application) {
    const TlFileFilter filters[] = {
        {_("Traces and Projects"), TRACE_PATTERNS " " PROJECT_PATTERNS},
        {_("Paje Traces"), TRACE_PATTERNS},
        {_("All Files"), "*"},
        {0},
    };

    tl_dialog_choose_file_of_kind(GTK_WIDGET(gtk_application_get_active_window(application)),
                                  _("Open a File"), filters, on_chosen, application);
}

static void open_path(GSimpleAction *action, GVariant *path, gpointer application) {
    tl_opener_open(application, g_variant_get_bytestring(path), TL_OPEN_ONLY);
}

static void open_example(GSimpleAction *action, GVariant *parameter, gpointer application) {
    tl_opener_open_example(application);
}

static void new_project(GSimpleAction *action, GVariant *parameter, gpointer application) {
    tl_new_project_dialog_show(gtk_application_get_active_window(application));
}

static void profile_program(GSimpleAction *action, GVariant *parameter, gpointer application) {
    g_autoptr(TlSettings) settings = tl_settings_new();
    tl_program_dialog_show(gtk_application_get_active_window(application), settings);
}

static void show_welcome(GSimpleAction *action, GVariant *parameter, gpointer application) {
    tl_welcome_window_show(application);
}

static void show_shortcuts(GSimpleAction *action, GVariant *parameter, gpointer application) {
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(TL_RESOURCE_PATH "/shortcuts.ui");
    GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "shortcuts"));

    gtk_window_set_transient_for(window, gtk_application_get_active_window(application));
    gtk_window_present(window);
}

static void show_about(GSimpleAction *action, GVariant *parameter, gpointer application) {
    adw_show_about_window(gtk_application_get_active_window(application), "application-name",
                          "Tautline", "application-icon", TL_APPLICATION_ID, "version", TL_VERSION,
                          "developer-name", _("Make C, C++ and Fortran programs faster"),
                          "license-type", GTK_LICENSE_MIT_X11, NULL);
}

/* Each window may have edits to ask about, or a job to end. */
static void quit(GSimpleAction *action, GVariant *parameter, gpointer application) {
    g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(application));

    for (GList *link = windows; link != NULL; link = link->next)
        if (TL_IS_WINDOW(link->data) || TL_IS_WELCOME_WINDOW(link->data) ||
            TL_IS_PROGRESS_WINDOW(link->data))
            gtk_window_close(link->data);
}

void tl_application_add_actions(GtkApplication *application) {
    static const GActionEntry entries[] = {
        {"open-folder", open_folder}, {"open-file", open_file},
        {"open", open_path, "ay"},    {"example", open_example},
        {"new-project", new_project}, {"profile-program", profile_program},
        {"welcome", show_welcome},    {"shortcuts", show_shortcuts},
        {"about", show_about},        {"quit", quit},
    };
    static const struct {
        const char *action;
        const char *keys[3];
    } shortcuts[] = {
        {"app.open-folder", {"<Control>o"}},
        {"app.open-file", {"<Control><Shift>o"}},
        {"app.new-project", {"<Control>n"}},
        {"app.profile-program", {"<Control><Shift>p"}},
        {"app.welcome", {"<Control><Shift>n"}},
        {"app.shortcuts", {"<Control>question"}},
        {"app.quit", {"<Control>q"}},
        {"project.build", {"<Control>b"}},
        {"project.rebuild", {"<Control><Shift>b"}},
        {"project.run", {"F5", "<Control>r"}},
        {"project.cancel", {"<Shift>F5"}},
        {"project.settings", {"<Control>comma"}},
        {"project.mode::instrumented", {"<Control><Alt>1"}},
        {"project.mode::time-all", {"<Control><Alt>2"}},
        {"project.mode::sampled", {"<Control><Alt>3"}},
        {"project.mode::plain", {"<Control><Alt>4"}},
        {"project.mode::debug", {"<Control><Alt>5"}},
        {"project.export", {"<Control><Shift>e"}},
        {"project.next-problem", {"F8"}},
        {"project.previous-problem", {"<Shift>F8"}},
        {"project.back", {"<Alt>Left"}},
        {"project.forward", {"<Alt>Right"}},
        {"project.show-source", {"<Alt>2"}},
        {"project.add-tool::profile", {"<Control>t"}},
        {"project.reveal-start", {"F9"}},
        {"project.reveal-end", {"<Shift>F9"}},
        {"project.reveal-bottom", {"<Control>F9"}},
        {"window.close", {"<Control><Shift>w"}},
    };

    g_action_map_add_action_entries(G_ACTION_MAP(application), entries, G_N_ELEMENTS(entries),
                                    application);
    for (gsize i = 0; i < G_N_ELEMENTS(shortcuts); i++)
        gtk_application_set_accels_for_action(application, shortcuts[i].action, shortcuts[i].keys);
}
