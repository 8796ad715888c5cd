#include "tl-scene-cache.h"

#include <math.h>

void tl_scene_cache_clear(TlSceneCache *self) {
    g_clear_pointer(&self->scene.diagram, tl_diagram_unref);
    g_clear_pointer(&self->picture, cairo_surface_destroy);
    g_clear_pointer(&self->spare, cairo_surface_destroy);
}

static gboolean is_same_colour(TlColour a, TlColour b) {
    return tl_pixel_from_colour(a) == tl_pixel_from_colour(b);
}

static gboolean looks_alike(const TlScene *a, const TlScene *b) {
    return a->diagram == b->diagram && a->zoom == b->zoom && a->selected == b->selected &&
           a->focus == b->focus && is_same_colour(a->colours.text, b->colours.text) &&
           is_same_colour(a->colours.background, b->colours.background) &&
           is_same_colour(a->colours.accent, b->colours.accent);
}

static cairo_surface_t *new_picture(const TlScene *scene, int scale) {
    cairo_surface_t *picture = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, (int)scene->width * scale, (int)scene->height * scale);

    cairo_surface_set_device_scale(picture, scale, scale);
    return picture;
}

static void paint_part(const TlScene *scene, cairo_t *cr, cairo_rectangle_t part) {
    if (part.width <= 0 || part.height <= 0)
        return;
    cairo_save(cr);
    cairo_rectangle(cr, part.x, part.y, part.width, part.height);
    cairo_clip(cr);
    tl_chart_fill(cr, part, scene->colours.background);
    tl_scene_paint(scene, cr);
    cairo_restore(cr);
}

static void redraw(const TlSceneCache *self, const TlScene *scene, cairo_t *cr) {
    const double dx = round(scene->origin.x) - round(self->scene.origin.x);
    const double dy = round(scene->origin.y) - round(self->scene.origin.y);

    if (!looks_alike(&self->scene, scene) || fabs(dx) > scene->width / 2 ||
        fabs(dy) > scene->height / 2) {
        paint_part(scene, cr, (cairo_rectangle_t){0, 0, scene->width, scene->height});
        return;
    }
    cairo_set_source_surface(cr, self->picture, dx, dy);
    cairo_paint(cr);
    paint_part(scene, cr,
               (cairo_rectangle_t){dx > 0 ? 0 : scene->width + dx, 0, fabs(dx), scene->height});
    paint_part(scene, cr,
               (cairo_rectangle_t){0, dy > 0 ? 0 : scene->height + dy, scene->width, fabs(dy)});
}

void tl_scene_cache_paint(TlSceneCache *self, const TlScene *scene, int scale, cairo_t *cr) {
    if (self->scale != scale || self->scene.width != scene->width ||
        self->scene.height != scene->height)
        tl_scene_cache_clear(self);

    cairo_surface_t *next = self->spare != NULL ? self->spare : new_picture(scene, scale);
    cairo_t *own = cairo_create(next);
    g_autoptr(TlDiagram) earlier = self->scene.diagram;

    redraw(self, scene, own);
    cairo_destroy(own);
    *self = (TlSceneCache){*scene, scale, next, self->picture};
    tl_diagram_ref(self->scene.diagram);
    cairo_set_source_surface(cr, self->picture, 0, 0);
    cairo_paint(cr);
}
