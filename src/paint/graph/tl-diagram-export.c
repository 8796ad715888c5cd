#include "tl-diagram-export.h"

#include "tl-diagram-key.h"
#include "tl-dot-writer.h"
#include "tl-graph-words.h"
#include "tl-picture.h"
#include "tl-scene.h"
#include "tl-signs.h"

#include <glib/gi18n.h>
#include <math.h>

#define GREATEST_ZOOM 2.0
#define MOST_PIXELS 50e6

enum {
    MARGIN = 16,
    NARROWEST_PAGE = 480,
    CAPTION_HEIGHT = 20,
    LONGEST_SIDE = 14000 /* PDF readers take 14,400 */
};

typedef struct {
    TlScene scene;
    double footer_height;
} Page;

gboolean tl_diagram_check_path(const char *path, GError **error) {
    g_autofree char *name = g_filename_display_name(path);

    if (tl_dot_is_path(path) || tl_picture_check_path(path, NULL))
        return TRUE;
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                _("“%s” names no format for a graph. End the name with .png, .svg, .pdf or .dot."),
                name);
    return FALSE;
}

static void draw_page(cairo_t *cr, gpointer data) {
    const Page *page = data;
    const TlScene *scene = &page->scene;
    g_autofree char *summary = tl_graph_summarise(scene->diagram->graph);
    g_autofree char *caption = tl_typesetter_dup_small(summary);

    tl_chart_fill(cr, (cairo_rectangle_t){0, 0, scene->width, scene->height + page->footer_height},
                  scene->colours.background);
    tl_scene_paint(scene, cr);
    cairo_translate(cr, MARGIN, scene->height);

    const double height =
        tl_diagram_key_paint(scene->diagram, &scene->colours, cr, scene->width - 2 * MARGIN);
    tl_typesetter_show(scene->diagram->typesetter, cr, caption, 0, height + CAPTION_HEIGHT / 2.0,
                       tl_signs_get_grey(&scene->colours, 0.75F));
}

static double choose_width(const TlDiagram *diagram) {
    const double zoom = fmin(fmin(1, LONGEST_SIDE / fmax(diagram->width, diagram->height)),
                             sqrt(MOST_PIXELS / (diagram->width * diagram->height)));
    return fmax(ceil(diagram->width * zoom) + 2 * MARGIN, NARROWEST_PAGE);
}

gboolean tl_diagram_export(TlDiagram *diagram, int width, int height, const char *path,
                           GError **error) {
    if (!tl_diagram_check_path(path, error))
        return FALSE;
    if (tl_dot_is_path(path))
        return tl_dot_write(diagram->graph, tl_diagram_is_upright(diagram), path, error);

    Page page = {{diagram, tl_signs_get_paper_colours(), .focus = TL_NO_ID}};
    TlScene *scene = &page.scene;
    const double greatest_zoom = width != 0 ? GREATEST_ZOOM : 1;

    scene->width = width != 0 ? width : choose_width(diagram);
    page.footer_height = tl_diagram_key_paint(diagram, NULL, NULL, scene->width - 2 * MARGIN) +
                         CAPTION_HEIGHT + MARGIN / 2.0;
    scene->height = height != 0 ? fmax(height - page.footer_height, 1) : LONGEST_SIDE;
    tl_scene_fit(scene, MARGIN, greatest_zoom);
    if (height == 0) {
        scene->height = ceil(diagram->height * scene->zoom) + 2 * MARGIN;
        scene->origin.y = MARGIN;
    }

    const TlDrawing drawing = {(int)scene->width,
                               height != 0 ? height : (int)(scene->height + page.footer_height),
                               draw_page, &page};
    return tl_picture_write_drawing(&drawing, path, error);
}
