/* Times selections, from tl_bus_publish() to the painted frame, in a window with the Profile tool,
 * the source, the Inspector and Files. It prints a line a selection: the view, then the
 * milliseconds to the first frame, to the first that shows the final picture, and to the last.
 *
 * Given a trace, it selects ranges of time instead, and also has the view "matrix". */
#include "synthetic-run.h"
#include "tl-files-tool.h"
#include "tl-formats.h"
#include "tl-inspector-tool.h"
#include "tl-matrix-tool.h"
#include "tl-profile-tool.h"
#include "tl-sources.h"

#include <gtksourceview/gtksource.h>
#include <math.h>

#define RESOURCES "/io/github/tautline/Tautline/"

enum {
    WIDTH = 1440,
    HEIGHT = 900,
    N_SELECTIONS = 25,
    LINES_A_FILE = 220,
    QUIET_MS = 150
};

typedef struct {
    gint64 time;
    GskRenderNode *picture;
} Frame;

typedef struct {
    GtkWindow *window;
    GArray *drawn; /* of Frame, since the selection */
    gboolean is_drawn;
    guint quiet_source;
} Frames;

static void clear_frame(gpointer data) {
    gsk_render_node_unref(((Frame *)data)->picture);
}

static void end_wait(gpointer data) {
    Frames *frames = data;
    frames->quiet_source = 0;
}

static void restart_wait(Frames *frames) {
    g_clear_handle_id(&frames->quiet_source, g_source_remove);
    frames->quiet_source = g_timeout_add_once(QUIET_MS, end_wait, frames);
}

static gboolean note_drawing(GSignalInvocationHint *hint, guint n_values, const GValue *values,
                             gpointer frames) {
    ((Frames *)frames)->is_drawn = TRUE;
    return TRUE;
}

/* The clock also ticks for frames in which nothing is drawn. */
static void note_frame(Frames *frames) {
    if (!frames->is_drawn)
        return;
    frames->is_drawn = FALSE;

    /* This only takes a reference to what the window has just drawn. */
    const gint64 now = g_get_monotonic_time();
    GtkSnapshot *snapshot = gtk_snapshot_new();
    gtk_widget_snapshot_child(GTK_WIDGET(frames->window), gtk_window_get_child(frames->window),
                              snapshot);
    const Frame frame = {now, gtk_snapshot_free_to_node(snapshot)};
    g_array_append_val(frames->drawn, frame);
    restart_wait(frames);
}

static void wait_until_quiet(Frames *frames) {
    g_array_set_size(frames->drawn, 0);
    restart_wait(frames);
    while (frames->quiet_source != 0 || frames->drawn->len == 0)
        g_main_context_iteration(NULL, TRUE);
}

static GBytes *dup_pixels(const Frames *frames, guint index) {
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
    cairo_t *cr = cairo_create(image);

    gsk_render_node_draw(g_array_index(frames->drawn, Frame, index).picture, cr);
    cairo_destroy(cr);
    cairo_surface_flush(image);
    return g_bytes_new_with_free_func(cairo_image_surface_get_data(image),
                                      (gsize)cairo_image_surface_get_stride(image) * HEIGHT,
                                      (GDestroyNotify)cairo_surface_destroy, image);
}

/* The frame from which no pixel changes any more. */
static guint find_final(const Frames *frames) {
    guint index = frames->drawn->len - 1;
    g_autoptr(GBytes) last = dup_pixels(frames, index);

    for (; index > 0; index--) {
        g_autoptr(GBytes) before = dup_pixels(frames, index - 1);
        if (!g_bytes_equal(before, last))
            break;
    }
    return index;
}

static double count_milliseconds(const Frames *frames, gint64 start, guint index) {
    return (double)(g_array_index(frames->drawn, Frame, index).time - start) / 1000;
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

static void add_styles(GtkCssProvider *styles) {
    gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                               GTK_STYLE_PROVIDER(styles),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static void load_styles(void) {
    g_auto(GStrv) names = g_resources_enumerate_children(RESOURCES, 0, NULL);

    for (char **name = names; *name != NULL; name++) {
        if (!g_str_has_suffix(*name, ".css"))
            continue;
        g_autofree char *path = g_strconcat(RESOURCES, *name, NULL);
        g_autoptr(GtkCssProvider) styles = gtk_css_provider_new();
        gtk_css_provider_load_from_resource(styles, path);
        add_styles(styles);
    }

    /* A slider shrinks for as long as GTK lays out the text that is out of sight. */
    g_autoptr(GtkCssProvider) no_sliders = gtk_css_provider_new();
    gtk_css_provider_load_from_data(no_sliders, "scrollbar slider { opacity: 0; }", -1);
    add_styles(no_sliders);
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
    return g_object_new(GTK_TYPE_WINDOW, "child", dock, "decorated", FALSE, "default-width", WIDTH,
                        "default-height", HEIGHT, NULL);
}

/* Costly and cheap functions in turn, so that lists jump far. */
static TlSelection *select_function(const TlSelection *now, GRand *random, guint turn) {
    const TlFlat *flat = now->flat;
    const gint32 among = (gint32)(turn % 2 == 0 ? flat->n_rows : MIN(flat->n_rows, 50));

    return tl_selection_with_function(now, flat->rows[g_rand_int_range(random, 0, among)].function);
}

static TlSelection *select_range(const TlSelection *now, GRand *random) {
    const TlTimeRange all = tl_run_get_trace(now->run)->facts->activity;
    const double length = (all.to - all.from) * pow(g_rand_double(random), 2);
    const double from = g_rand_double_range(random, all.from, all.to - length);

    return tl_selection_with_range(now, (TlTimeRange){from, from + length});
}

static void time_view(TlBus *bus, Frames *frames, GRand *random, const char *view) {
    for (guint i = 0; i < N_SELECTIONS; i++) {
        const TlSelection *now = tl_bus_get_selection(bus);
        const gint64 start = g_get_monotonic_time();
        g_autoptr(TlSelection) next = tl_run_get_trace(now->run) != NULL
                                          ? select_range(now, random)
                                          : select_function(now, random, i);
        if (!(tl_selection_diff(now, next) & (TL_SELECTED_FUNCTION | TL_SELECTED_RANGE)))
            continue;

        tl_bus_publish(bus, g_steal_pointer(&next));
        wait_until_quiet(frames);
        printf("%s %.1f %.1f %.1f\n", view, count_milliseconds(frames, start, 0),
               count_milliseconds(frames, start, find_final(frames)),
               count_milliseconds(frames, start, frames->drawn->len - 1));
    }
}

int main(int argc, char **argv) {
    if (argc < 4) {
        fputs("Usage: bench-selection FUNCTIONS PROCESSES VIEW...\n"
              "       bench-selection --ranges TRACE VIEW... (or matrix alone)\n",
              stderr);
        return 2;
    }
    adw_init();
    panel_init();
    gtk_source_init();
    load_styles();
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
                 FALSE, "gtk-overlay-scrolling", FALSE, NULL);

    g_autoptr(TlRun) run =
        g_str_equal(argv[1], "--ranges")
            ? tl_formats_read(argv[2], NULL, NULL)
            : new_run((SyntheticShape){1, (guint32)g_ascii_strtoull(argv[1], NULL, 10),
                                       (guint32)g_ascii_strtoull(argv[2], NULL, 10), 1});
    if (run == NULL)
        g_error("Cannot read %s", argv[2]);

    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(TlBus) bus = tl_bus_new();
    g_autoptr(TlSources) sources = tl_sources_new(bus);
    GtkWidget *profile =
        g_str_equal(argv[3], "matrix") ? tl_matrix_tool_new(bus) : tl_profile_tool_new(bus);
    GtkWidget *window = new_window(bus, sources, profile);
    g_autoptr(GArray) drawn = g_array_new(FALSE, FALSE, sizeof(Frame));
    Frames frames = {GTK_WINDOW(window), drawn};

    g_array_set_clear_func(drawn, clear_frame);
    tl_bus_publish(bus, tl_selection_with_run(tl_bus_get_selection(bus), run));
    gtk_window_present(GTK_WINDOW(window));
    g_signal_connect_swapped(gtk_widget_get_frame_clock(window), "after-paint",
                             G_CALLBACK(note_frame), &frames);
    g_signal_add_emission_hook(g_signal_lookup("render", GDK_TYPE_SURFACE), 0, note_drawing,
                               &frames, NULL);
    for (int i = 3; i < argc; i++) {
        gtk_widget_activate_action(profile, "profile.view", "s", argv[i]);
        gtk_widget_queue_draw(window);
        wait_until_quiet(&frames);
        time_view(bus, &frames, random, argv[i]);
    }
    gtk_window_destroy(GTK_WINDOW(window));
    return 0;
}
