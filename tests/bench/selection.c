/* Times selections, from tl_bus_publish() to the painted frame, in a window with the Profile tool,
 * the source, the Inspector and Files. It prints a line a selection: the view, then the
 * milliseconds to the first frame and to the last, which holds what worker threads made. */
#include "synthetic-run.h"
#include "tl-files-tool.h"
#include "tl-inspector-tool.h"
#include "tl-profile-tool.h"
#include "tl-sources.h"

#include <gtksourceview/gtksource.h>

#define RESOURCES "/io/github/tautline/Tautline/"

enum {
    N_SELECTIONS = 25,
    LINES_A_FILE = 220,
    QUIET_MS = 150
};

typedef struct {
    gint64 first;
    gint64 last;
    guint quiet_source;
} Frames;

static void end_wait(gpointer data) {
    Frames *frames = data;
    frames->quiet_source = 0;
}

static void restart_wait(Frames *frames) {
    g_clear_handle_id(&frames->quiet_source, g_source_remove);
    frames->quiet_source = g_timeout_add_once(QUIET_MS, end_wait, frames);
}

static void note_frame(Frames *frames) {
    frames->last = g_get_monotonic_time();
    if (frames->first == 0)
        frames->first = frames->last;
    restart_wait(frames);
}

static void wait_until_quiet(Frames *frames) {
    frames->first = 0;
    restart_wait(frames);
    while (frames->quiet_source != 0 || frames->first == 0)
        g_main_context_iteration(NULL, TRUE);
}

static TlRun *new_run(SyntheticShape shape) {
    TlRun *run = synthetic_run_new(shape);
    const TlSymbols *symbols = tl_run_get_symbols(run);
    GString *code = g_string_new(NULL);

    for (guint line = 0; line < LINES_A_FILE; line++)
        g_string_append_printf(code, "    sum += weights[%u] * field.at(x, y); // term\n", line);
    g_autoptr(GBytes) text = g_string_free_to_bytes(code);
    for (TlFunctionId f = 0; f < shape.n_functions; f++)
        tl_run_set_source(run, tl_symbols_get_function(symbols, f)->file, text);
    return run;
}

static void load_styles(void) {
    g_auto(GStrv) names = g_resources_enumerate_children(RESOURCES, 0, NULL);

    for (char **name = names; *name != NULL; name++) {
        if (!g_str_has_suffix(*name, ".css"))
            continue;
        g_autofree char *path = g_strconcat(RESOURCES, *name, NULL);
        g_autoptr(GtkCssProvider) styles = gtk_css_provider_new();
        gtk_css_provider_load_from_resource(styles, path);
        gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                                   GTK_STYLE_PROVIDER(styles),
                                                   GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    }
}

static void place_page(PanelFrame *frame, PanelWidget *page) {
    panel_frame_add(frame, page);
}

static GtkWidget *new_window(TlBus *bus, TlSources *sources, GtkWidget *profile) {
    GtkWidget *const panes[] = {profile, panel_frame_new(), tl_inspector_tool_new(bus),
                                tl_files_tool_new(bus, NULL)};
    const int widths[] = {520, 440, 280, 200};
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);

    for (gsize i = 0; i < G_N_ELEMENTS(panes); i++) {
        gtk_widget_set_size_request(panes[i], widths[i], -1);
        gtk_widget_set_hexpand(panes[i], i == 1);
        gtk_box_append(GTK_BOX(box), panes[i]);
    }
    g_signal_connect_swapped(sources, "place", G_CALLBACK(place_page), panes[1]);

    GtkWidget *dock = panel_dock_new();
    g_autoptr(GtkBuilder) builder = gtk_builder_new();
    /* This version of libpanel fills a dock only as a builder does. */
    GTK_BUILDABLE_GET_IFACE(dock)->add_child(GTK_BUILDABLE(dock), builder, G_OBJECT(box), "center");
    return g_object_new(GTK_TYPE_WINDOW, "child", dock, "decorated", FALSE, "default-width", 1440,
                        "default-height", 900, NULL);
}

static void time_view(TlBus *bus, Frames *frames, GRand *random, const char *view) {
    const TlFlat *flat = tl_bus_get_selection(bus)->flat;

    for (guint i = 0; i < N_SELECTIONS; i++) {
        /* Costly and cheap functions in turn, so that lists jump far. */
        const gint32 among = (gint32)(i % 2 == 0 ? flat->n_rows : MIN(flat->n_rows, 50));
        const TlFunctionId function = flat->rows[g_rand_int_range(random, 0, among)].function;
        if (function == tl_bus_get_selection(bus)->function)
            continue;

        const gint64 start = g_get_monotonic_time();
        tl_bus_publish(bus, tl_selection_with_function(tl_bus_get_selection(bus), function));
        wait_until_quiet(frames);
        printf("%s %.1f %.1f\n", view, (double)(frames->first - start) / 1000,
               (double)(frames->last - start) / 1000);
    }
}

int main(int argc, char **argv) {
    if (argc < 4) {
        fputs("Usage: bench-selection FUNCTIONS PROCESSES VIEW...\n", stderr);
        return 2;
    }
    adw_init();
    panel_init();
    gtk_source_init();
    load_styles();
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
                 FALSE, "gtk-overlay-scrolling", FALSE, NULL);

    g_autoptr(TlRun) run =
        new_run((SyntheticShape){1, (guint32)g_ascii_strtoull(argv[1], NULL, 10),
                                 (guint32)g_ascii_strtoull(argv[2], NULL, 10), 1});
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(TlBus) bus = tl_bus_new();
    g_autoptr(TlSources) sources = tl_sources_new(bus);
    GtkWidget *profile = tl_profile_tool_new(bus);
    GtkWidget *window = new_window(bus, sources, profile);
    Frames frames = {0};

    tl_bus_publish(bus, tl_selection_with_run(tl_bus_get_selection(bus), run));
    gtk_window_present(GTK_WINDOW(window));
    g_signal_connect_swapped(gtk_widget_get_frame_clock(window), "after-paint",
                             G_CALLBACK(note_frame), &frames);
    for (int i = 3; i < argc; i++) {
        gtk_widget_activate_action(profile, "profile.view", "s", argv[i]);
        gtk_widget_queue_draw(window);
        wait_until_quiet(&frames);
        time_view(bus, &frames, random, argv[i]);
    }
    gtk_window_destroy(GTK_WINDOW(window));
    return 0;
}
