/* The last picture of a scene. When the scene has only been moved, the picture moves too, and only
 * its new margins are painted: long curves are slow to draw. It starts as zeros. */
#pragma once

#include "tl-scene.h"

typedef struct {
    TlScene scene; /* that the picture shows; it holds a reference to the diagram */
    int scale;
    cairo_surface_t *picture;
    cairo_surface_t *spare;
} TlSceneCache;

/* Paints `scene` with its background, with `scale` device pixels to one. */
void tl_scene_cache_paint(TlSceneCache *self, const TlScene *scene, int scale, cairo_t *cr);
void tl_scene_cache_clear(TlSceneCache *self);
