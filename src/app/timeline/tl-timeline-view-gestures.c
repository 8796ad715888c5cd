/* The view's side of the gestures that all tools share. */
#include "tl-timeline-view-private.h"

#include "tl-gestures.h"

#include <glib/gi18n.h>

static TlTarget aim(TlTimelineView *self, TlItem item, TlBox box) {
    TlSelection *now = tl_tool_get_selection(self->tool);
    TlTarget target = {.subject = TL_SUBJECT_OTHER, .area = tl_timeline_view_to_area(self, box)};

    if (now->run != self->timeline->run)
        return (TlTarget){0};
    self->aimed = item;
    if (item.is_set) {
        target.subject = TL_SUBJECT_ITEM;
        target.selection = tl_selection_with_item(now, item);
    }
    return target;
}

static TlTarget aim_at_point(double x, double y, gpointer user_data) {
    TlTimelineView *self = user_data;

    if (!tl_timeline_view_is_ready(self))
        return (TlTarget){0};

    const TlPoint point = tl_timeline_view_to_pixels(self, x, y);
    const TlPick pick = tl_timeline_pick(self->timeline, point);
    if (pick.area != TL_AREA_LANES && pick.area != TL_AREA_NAME)
        return (TlTarget){0};
    return aim(self, pick.item, (TlBox){(int)point.x, (int)point.y, 1, 1});
}

static TlTarget aim_at_focus(gpointer user_data) {
    TlTimelineView *self = user_data;

    if (!tl_timeline_view_is_ready(self) || !self->timeline->selected_item.is_set)
        return (TlTarget){0};
    return aim(self, self->timeline->selected_item,
               tl_timeline_locate(self->timeline, self->timeline->selected_item));
}

static void select_target(const TlTarget *target, gpointer user_data) {
    TlTimelineView *self = user_data;

    if (self->drag.is_pressed)
        self->drag.selects = TRUE;
    else if (!tl_item_equal(self->aimed, tl_tool_get_selection(self->tool)->item))
        tl_timeline_view_pick_item(self, self->aimed);
}

static void open_target(const TlTarget *target, gpointer user_data) {
    if (target->selection != NULL)
        tl_gestures_open_detail(user_data, target);
}

static void extend_menu(const TlTarget *target, GMenu *section, gpointer user_data) {
    const TlTimelineView *self = user_data;
    const TlTimeline *timeline = self->timeline;
    const TlItem item = self->aimed;

    if (!item.is_set) {
        g_menu_append(section, _("Show the _Whole Trace"), "timeline.fit-all");
        g_menu_append(section, _("Select the Time in _View"), "timeline.select-view");
        return;
    }
    g_menu_append(section, _("_Zoom to Fit"), "timeline.fit-item");
    g_menu_append(section, _("Select Its _Time"), "timeline.select-time");
    if (item.kind == TL_KIND_LINK)
        return;

    const guint32 container = tl_item_get_facts(timeline->trace, item).container;
    const guint32 index = timeline->rows->of_container[container];
    if (index == TL_NO_ID || container == TL_TRACE_ROOT)
        return;

    const TlRow *row = tl_rows_get(timeline->rows, index);
    if (row->can_fold)
        g_menu_append(section, row->is_folded ? _("Un_fold") : _("_Fold"), "timeline.fold");
    g_menu_append(section,
                  timeline->tree->nodes[row->head].is_pinned ? _("Unpi_n") : _("Pi_n to the Top"),
                  "timeline.pin");
    g_menu_append(section, _("Move _Up"), "timeline.move(-1)");
    g_menu_append(section, _("Move _Down"), "timeline.move(1)");
}

void tl_timeline_view_add_gestures(TlTimelineView *self) {
    static const TlGestures gestures = {.at_point = aim_at_point,
                                        .focused = aim_at_focus,
                                        .select = select_target,
                                        .open = open_target,
                                        .extend_menu = extend_menu,
                                        .tool_id = "timeline"};

    tl_gestures_attach(GTK_WIDGET(self), self->tool, &gestures, self);
}
