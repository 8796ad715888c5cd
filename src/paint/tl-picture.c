#include "tl-picture.h"

#include "tl-bars.h"
#include "tl-flame.h"
#include "tl-label.h"
#include "tl-trace-words.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <math.h>

/* Without a given height, rows grow thin rather than make the picture taller than this. */
enum {
    TALLEST_OVERVIEW = 900,
    TALLEST_FLAME_GRAPH = 4000
};

enum {
    FOOTER_HEIGHT = 26,
    FOOTER_MARGIN = 8
};

typedef struct {
    TlChart *chart;
    const char *footer; /* or NULL */
} Page;

typedef enum {
    FORMAT_PNG,
    FORMAT_SVG,
    FORMAT_PDF,
    FORMAT_UNKNOWN,
} Format;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)

static Format find_format(const char *path) {
    static const char *const extensions[] = {
        [FORMAT_PNG] = ".png", [FORMAT_SVG] = ".svg", [FORMAT_PDF] = ".pdf"};
    const char *dot = strrchr(path, '.');

    for (Format format = 0; dot != NULL && format < FORMAT_UNKNOWN; format++)
        if (g_ascii_strcasecmp(dot, extensions[format]) == 0)
            return format;
    return FORMAT_UNKNOWN;
}

gboolean tl_picture_check_path(const char *path, GError **error) {
    g_autofree char *name = g_filename_display_name(path);

    if (find_format(path) != FORMAT_UNKNOWN)
        return TRUE;
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                _("“%s” names no picture format. End the name with .png, .svg or .pdf."), name);
    return FALSE;
}

PangoContext *tl_picture_new_context(void) {
    PangoFontMap *fonts = pango_cairo_font_map_new();
    PangoContext *context = pango_font_map_create_context(fonts);
    cairo_font_options_t *options = cairo_font_options_create();

    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    g_object_unref(fonts);
    return context;
}

static void set_font(TlChart *chart) {
    PangoContext *context = tl_picture_new_context();
    g_autoptr(PangoFontDescription) font =
        pango_font_description_from_string("Cantarell,Sans 13px");

    tl_chart_set_font(chart, context, font);
    g_object_unref(context);
}

static TlChart *new_chart(const TlPicture *self, TlCosts *costs, int footer_height) {
    const gboolean is_flame = self->view == TL_PICTURE_FLAME;
    TlChart *chart =
        is_flame
            ? tl_flame_new(costs, self->search)
            : tl_bars_new(tl_breakdown_new(costs->run, costs->metric, self->unit, self->subject));

    if (is_flame)
        tl_flame_zoom(chart, self->zoom);
    set_font(chart);
    chart->is_squeezed = TRUE;
    chart->width = self->width;
    chart->height = self->height - footer_height;
    if (self->height == 0) {
        chart->height = is_flame ? TALLEST_FLAME_GRAPH : TALLEST_OVERVIEW;
        chart->height = ceil(chart->klass->measure(chart));
    }
    return chart;
}

static cairo_status_t append_bytes(void *closure, const unsigned char *data, unsigned int length) {
    g_string_append_len(closure, (const char *)data, length);
    return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *new_surface(Format format, int width, int height, GString *bytes) {
    if (format == FORMAT_PNG)
        return cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    if (format == FORMAT_PDF)
        return cairo_pdf_surface_create_for_stream(append_bytes, bytes, width, height);

    cairo_surface_t *surface =
        cairo_svg_surface_create_for_stream(append_bytes, bytes, width, height);
    cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
    return surface;
}

static cairo_status_t draw(const TlDrawing *drawing, Format format, GString *bytes) {
    g_autoptr(cairo_surface_t) surface =
        new_surface(format, drawing->width, drawing->height, bytes);
    g_autoptr(cairo_t) cr = cairo_create(surface);

    drawing->draw(cr, drawing->data);
    if (cairo_status(cr) != CAIRO_STATUS_SUCCESS)
        return cairo_status(cr);
    if (format == FORMAT_PNG)
        return cairo_surface_write_to_png_stream(surface, append_bytes, bytes);
    cairo_surface_finish(surface);
    return cairo_surface_status(surface);
}

gboolean tl_picture_write_drawing(const TlDrawing *drawing, const char *path, GError **error) {
    if (!tl_picture_check_path(path, error))
        return FALSE;

    g_autoptr(GString) bytes = g_string_new(NULL);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    const cairo_status_t status = draw(drawing, find_format(path), bytes);

    if (status != CAIRO_STATUS_SUCCESS) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                    _("Cannot draw the picture: %s. Try a smaller size."),
                    cairo_status_to_string(status));
        return FALSE;
    }
    return g_file_replace_contents(file, bytes->str, bytes->len, NULL, FALSE, G_FILE_CREATE_NONE,
                                   NULL, NULL, error);
}

static void draw_page(cairo_t *cr, gpointer data) {
    const Page *page = data;
    TlChart *chart = page->chart;
    const cairo_rectangle_t footer = {0, chart->height, chart->width, FOOTER_HEIGHT};
    const cairo_rectangle_t line = {FOOTER_MARGIN, footer.y, footer.width - 2 * FOOTER_MARGIN,
                                    footer.height};

    tl_chart_fill(cr, (cairo_rectangle_t){0, 0, chart->width, chart->height},
                  chart->colours.background);
    tl_chart_paint(chart, cr);
    if (page->footer == NULL)
        return;
    tl_chart_fill(cr, footer, chart->colours.background);
    tl_label_set_name(chart->layout, page->footer, line.width, "…");
    tl_chart_show_layout(chart, cr, line, 0, chart->colours.text);
}

static gboolean write_page(Page page, const char *path, GError **error) {
    TlChart *chart = page.chart;
    const int height = (int)chart->height + (page.footer != NULL ? FOOTER_HEIGHT : 0);

    if (chart->layout == NULL)
        set_font(chart);
    chart->colours = (TlChartColours){
        .text = {0.14F, 0.14F, 0.16F, 1}, .background = {1, 1, 1, 1}, .accent = {0, 0, 0, 1}};
    return tl_picture_write_drawing(&(TlDrawing){(int)chart->width, height, draw_page, &page}, path,
                                    error);
}

gboolean tl_picture_write_chart(TlChart *chart, const char *path, GError **error) {
    return write_page((Page){chart}, path, error);
}

static char *dup_footer(const TlPicture *self, TlRun *run) {
    if (!(self->range.from < self->range.to))
        return NULL;

    g_autofree char *range = tl_words_dup_range(tl_run_get_trace(run), self->range);
    return g_strdup_printf(_("Only during %s"), range);
}

gboolean tl_picture_write(const TlPicture *self, TlCosts *costs, const char *path, GError **error) {
    if (self->view == TL_PICTURE_FLAME && !tl_costs_has_paths(costs)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                            _("Call paths are not known: states nest in too many different ways. "
                              "Draw the overview instead."));
        return FALSE;
    }

    g_autofree char *footer = dup_footer(self, costs->run);
    g_autoptr(TlChart) chart = new_chart(self, costs, footer != NULL ? FOOTER_HEIGHT : 0);
    return write_page((Page){chart, footer}, path, error);
}
