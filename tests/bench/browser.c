/* bench-browser PROJECT NAME: the time from a change to its frame in the Browser, the search box
 * and References, and the longest that the window's thread is held up. NAME is a much-used symbol.
 */
#include "tl-browser-tool-private.h"
#include "tl-config.h"
#include "tl-finder.h"
#include "tl-project-index.h"
#include "tl-references-tool.h"

#include <stdio.h>

static const char *const typed[] = {"r",         "re", "rel",     "relax", "relax1",
                                    "relax1 77", "s",  "solver9", "zzz",   ""};

typedef struct {
    gint64 start;
    gint64 longest_step;
    gboolean is_painted;
} Watch;

static Watch watch;

static void on_painted(void) {
    watch.is_painted = TRUE;
}

static void step(void) {
    const gint64 start = g_get_monotonic_time();

    if (!g_main_context_iteration(NULL, FALSE))
        g_usleep(100);
    watch.longest_step = MAX(watch.longest_step, g_get_monotonic_time() - start);
}

static GtkWidget *find(GtkWidget *widget, GType type) {
    GtkWidget *found = G_TYPE_CHECK_INSTANCE_TYPE(widget, type) ? widget : NULL;

    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL && found == NULL;
         child = gtk_widget_get_next_sibling(child))
        found = find(child, type);
    return found;
}

static gboolean is_busy(GtkWidget *widget) {
    if (TL_IS_BROWSER_TOOL(widget))
        return TL_BROWSER_TOOL(widget)->cataloguing != NULL ||
               TL_BROWSER_TOOL(widget)->listing_job != NULL;
    if (TL_IS_FINDER(widget))
        return tl_finder_is_busy(TL_FINDER(widget));
    return gtk_spinner_get_spinning(GTK_SPINNER(find(widget, GTK_TYPE_SPINNER)));
}

static void begin(void) {
    for (const gint64 end = g_get_monotonic_time() + 100000; g_get_monotonic_time() < end;)
        step();
    watch = (Watch){g_get_monotonic_time()};
}

static void end(GtkWidget *widget, const char *what, const char *text) {
    watch.longest_step = g_get_monotonic_time() - watch.start;
    while (!gtk_widget_get_mapped(widget) || is_busy(widget))
        step();

    GdkFrameClock *clock = gtk_widget_get_frame_clock(widget);
    const gulong handler = g_signal_connect(clock, "after-paint", on_painted, NULL);
    gtk_widget_queue_draw(widget);
    while (!watch.is_painted)
        step();
    g_signal_handler_disconnect(clock, handler);
    printf("%s\t%s\t%.1f\t%.1f\n", what, text, (double)(g_get_monotonic_time() - watch.start) / 1e3,
           (double)watch.longest_step / 1e3);
}

static void type_into(GtkWidget *widget, const char *what) {
    for (gsize i = 0; i < G_N_ELEMENTS(typed); i++) {
        begin();
        gtk_editable_set_text(GTK_EDITABLE(find(widget, GTK_TYPE_SEARCH_ENTRY)), typed[i]);
        end(widget, what, typed[i]);
    }
}

static void measure(GtkApplication *application, char **arguments) {
    g_autoptr(TlProject) project = tl_project_open(arguments[1], NULL);
    g_autoptr(TlIndex) index = tl_project_open_index(project);
    g_autoptr(TlCode) code = tl_code_new(index, NULL);
    g_autoptr(GPtrArray) wanted = tl_index_find_symbols(index, arguments[2]);
    g_autoptr(TlBus) bus = tl_bus_new();
    g_autoptr(GtkCssProvider) style = gtk_css_provider_new();
    GtkWidget *references = tl_references_tool_new(bus);
    GtkWidget *browser = tl_browser_tool_new(bus, TRUE);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    GtkWindow *window = g_object_new(GTK_TYPE_WINDOW, "application", application, "child", box,
                                     "default-width", 1200, "default-height", 600, NULL);

    gtk_css_provider_load_from_resource(style, TL_RESOURCE_PATH "/browser.css");
    gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(style),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    gtk_widget_set_size_request(references, 900, -1);
    gtk_box_append(GTK_BOX(box), browser);
    gtk_box_append(GTK_BOX(box), references);
    gtk_window_present(window);
    begin();
    begin();
    tl_bus_set_code(bus, code);
    end(browser, "Browser, a new index", "");
    type_into(browser, "Browser, a key");

    const GPtrArray *symbols = tl_code_get_symbols(code);
    for (guint i = 1; i < 10; i++) {
        begin();
        tl_bus_publish(bus, tl_selection_with_symbol(tl_bus_get_selection(bus),
                                                     symbols->pdata[symbols->len / 10 * i]));
        end(browser, "Browser, following", "");
    }
    begin();
    tl_references_tool_find(TL_REFERENCES_TOOL(references),
                            ((const TlSymbol *)wanted->pdata[0])->id);
    end(references, "References", arguments[2]);
    begin();
    tl_finder_show(box, bus, tl_project_get_folder(project));
    end(find(box, TL_TYPE_FINDER), "Search box, opening", "");
    type_into(find(box, TL_TYPE_FINDER), "Search box, a key");
    printf("%u\n", symbols->len);
    gtk_window_destroy(window);
}

int main(int argc, char **argv) {
    g_autoptr(AdwApplication) application = adw_application_new(NULL, G_APPLICATION_NON_UNIQUE);

    if (argc != 3)
        return EXIT_FAILURE;
    g_signal_connect(application, "startup", panel_init, NULL);
    g_signal_connect(application, "activate", G_CALLBACK(measure), argv);
    return g_application_run(G_APPLICATION(application), 0, NULL);
}
