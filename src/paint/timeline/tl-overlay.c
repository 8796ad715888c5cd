#include "tl-overlay.h"

#include "tl-pick.h"

static void add(GArray *patches, TlBox box, TlBox clip, TlPixel pixel, float alpha) {
    const TlPatch patch = {tl_box_intersect(box, clip),
                           tl_colour_with_alpha(tl_pixel_to_colour(pixel), alpha)};

    if (patch.box.width > 0)
        g_array_append_val(patches, patch);
}

static void add_range(GArray *patches, const TlTimeline *timeline, double from, double to,
                      TlBox area) {
    const int scale = timeline->scale;
    const int left = (int)CLAMP(from, -scale, timeline->width + scale);
    const int right = (int)CLAMP(to, left, timeline->width + scale);
    const TlPixel accent = timeline->theme.accent;

    add(patches, (TlBox){left, area.y, right - left, area.height}, area, accent, 0.16F);
    add(patches, (TlBox){left, area.y, right - left, 3 * scale}, area, accent, 1);
    add(patches, (TlBox){left - scale, area.y, 2 * scale, area.height}, area, accent, 1);
    add(patches, (TlBox){right - scale, area.y, 2 * scale, area.height}, area, accent, 1);
}

static void add_outline(GArray *patches, const TlTimeline *timeline, TlBox box) {
    const int t = 2 * timeline->scale;
    const TlBox clip = {timeline->lanes.x, timeline->lanes.y - t, timeline->lanes.width,
                        timeline->lanes.height + t};
    const TlBox sides[] = {{box.x - t, box.y - t, box.width + 2 * t, t},
                           {box.x - t, box.y + box.height - t / 2, box.width + 2 * t, t},
                           {box.x - t, box.y, t, box.height},
                           {box.x + box.width, box.y, t, box.height}};

    for (gsize i = 0; i < G_N_ELEMENTS(sides); i++)
        add(patches, sides[i], clip, timeline->theme.text, 1);
}

GArray *tl_overlay_new(const TlTimeline *timeline) {
    GArray *patches = g_array_new(FALSE, FALSE, sizeof(TlPatch));
    const TlTimeRange range = timeline->selected_range;
    const TlKind kind = timeline->selected_item.kind;
    const TlBox item = tl_timeline_locate(timeline, timeline->selected_item);
    TlBox area = timeline->ruler;

    area.height += timeline->lanes.height;
    if (range.from < range.to) {
        add_range(patches, timeline, tl_timeline_get_x(timeline, range.from),
                  tl_timeline_get_x(timeline, range.to), area);
        add_range(patches, timeline, tl_timeline_get_overview_x(timeline, range.from),
                  tl_timeline_get_overview_x(timeline, range.to), timeline->overview);
    }
    if (item.width > 0 && kind == TL_KIND_CONTAINER)
        add(patches, item, item, timeline->theme.accent, 0.25F);
    else if (item.width > 0 && kind != TL_KIND_LINK)
        add_outline(patches, timeline, item);
    return patches;
}
