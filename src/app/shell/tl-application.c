#include "tl-application.h"

#include "tl-application-actions.h"
#include "tl-config.h"
#include "tl-input.h"
#include "tl-opener.h"
#include "tl-welcome-window.h"

#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>
#include <libpanel.h>

struct _TlApplication {
    AdwApplication parent_instance;

    gboolean wants_example;
};

G_DEFINE_FINAL_TYPE(TlApplication, tl_application, ADW_TYPE_APPLICATION)

static void load_style_sheets(void) {
    g_auto(GStrv) names = g_resources_enumerate_children(TL_RESOURCE_PATH, 0, NULL);

    for (char **name = names; *name != NULL; name++) {
        if (!g_str_has_suffix(*name, ".css"))
            continue;
        g_autofree char *path = g_build_path("/", TL_RESOURCE_PATH, *name, NULL);
        g_autoptr(GtkCssProvider) sheet = gtk_css_provider_new();
        gtk_css_provider_load_from_resource(sheet, path);
        gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                                   GTK_STYLE_PROVIDER(sheet),
                                                   GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    }
}

static void tl_application_startup(GApplication *application) {
    G_APPLICATION_CLASS(tl_application_parent_class)->startup(application);
    panel_init();
    gtk_source_init();
    load_style_sheets();
    gtk_window_set_default_icon_name(TL_APPLICATION_ID);
    tl_application_add_actions(GTK_APPLICATION(application));
}

static int tl_application_handle_local_options(GApplication *application, GVariantDict *options) {
    if (g_variant_dict_contains(options, "version")) {
        g_print("tautline %s\n", TL_VERSION);
        return EXIT_SUCCESS;
    }
    if (!gtk_init_check()) {
        g_printerr("tautline: %s\n",
                   _("Cannot open a display. Without one, use tautline-cli in its place."));
        return EXIT_FAILURE;
    }
    TL_APPLICATION(application)->wants_example = g_variant_dict_contains(options, "demo");
    return -1;
}

static void tl_application_activate(GApplication *application) {
    if (TL_APPLICATION(application)->wants_example)
        tl_opener_open_example(GTK_APPLICATION(application));
    else
        tl_welcome_window_show(GTK_APPLICATION(application));
}

static void tl_application_open(GApplication *application, GFile **files, int n_files,
                                const char *hint) {
    if (TL_APPLICATION(application)->wants_example)
        tl_opener_open_example(GTK_APPLICATION(application));

    g_autoptr(GFile) dash = g_file_new_for_commandline_arg(TL_STANDARD_INPUT);
    for (int i = 0; i < n_files; i++) {
        g_autofree char *path = g_file_peek_path(files[i]) != NULL ? g_file_get_path(files[i])
                                                                   : g_file_get_uri(files[i]);
        tl_opener_open(GTK_APPLICATION(application),
                       g_file_equal(files[i], dash) ? TL_STANDARD_INPUT : path, TL_OPEN_ONLY);
    }
}

static void tl_application_class_init(TlApplicationClass *klass) {
    GApplicationClass *application_class = G_APPLICATION_CLASS(klass);

    application_class->startup = tl_application_startup;
    application_class->handle_local_options = tl_application_handle_local_options;
    application_class->activate = tl_application_activate;
    application_class->open = tl_application_open;
}

static void tl_application_init(TlApplication *self) {
    GApplication *application = G_APPLICATION(self);

    g_application_set_option_context_parameter_string(application, _("[PATH…]"));
    g_application_set_option_context_summary(
        application,
        _("Opens project folders, NAME.tautline files, runs and traces; - is standard input."));
    g_application_add_main_option(application, "demo", 0, 0, G_OPTION_ARG_NONE,
                                  _("Open your own copy of the example project"), NULL);
    g_application_add_main_option(application, "version", 0, 0, G_OPTION_ARG_NONE,
                                  _("Print the version"), NULL);
}

TlApplication *tl_application_new(void) {
    /* Each start is a process of its own, so that builds and programs get the environment of the
     * shell that it came from, with its loaded modules and compilers. */
    return g_object_new(TL_TYPE_APPLICATION, "application-id", TL_APPLICATION_ID, "flags",
                        G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE, NULL);
}
