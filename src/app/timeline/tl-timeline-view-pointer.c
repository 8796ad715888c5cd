/* Dragging, scrolling and pinching. */
#include "tl-timeline-view-private.h"

#include <math.h>

enum {
    DRAG_THRESHOLD = 4,
    GRIP = 4,         /* pixels, within which an end of the range is taken hold of */
    WHEEL_PIXELS = 50 /* that a notch scrolls */
};

#define WHEEL_ZOOM 1.4

static GdkModifierType get_modifiers(gpointer controller) {
    return gtk_event_controller_get_current_event_state(controller) &
           gtk_accelerator_get_default_mod_mask();
}

/* The other end, if `x` is at an end of the selected range; else NAN. */
static double find_fixed_end(const TlTimeline *timeline, double x) {
    const TlTimeRange range = timeline->selected_range;
    const double grip = GRIP * timeline->scale;

    if (!(range.from < range.to))
        return NAN;
    if (fabs(tl_timeline_get_x(timeline, range.to) - x) <= grip)
        return range.from;
    return fabs(tl_timeline_get_x(timeline, range.from) - x) <= grip ? range.to : NAN;
}

static const char *choose_cursor(const TlTimelineView *self) {
    const TlArea area = tl_timeline_find_area(self->timeline, self->pointer);

    if (self->drag.has_moved)
        return self->drag.kind == TL_DRAG_RANGE || self->drag.kind == TL_DRAG_DIVIDER ? "col-resize"
                                                                                      : "grabbing";
    if (area == TL_AREA_OVERVIEW)
        return "grab";
    if (area == TL_AREA_DIVIDER || ((area == TL_AREA_LANES || area == TL_AREA_RULER) &&
                                    !isnan(find_fixed_end(self->timeline, self->pointer.x))))
        return "col-resize";
    return NULL;
}

static void on_motion(TlTimelineView *self, double x, double y) {
    if (!tl_timeline_view_is_ready(self))
        return;
    self->pointer = tl_timeline_view_to_pixels(self, x, y);

    GdkCursor *cursor = gtk_widget_get_cursor(GTK_WIDGET(self));
    const char *wanted = choose_cursor(self);
    if (g_strcmp0(cursor != NULL ? gdk_cursor_get_name(cursor) : NULL, wanted) != 0)
        gtk_widget_set_cursor_from_name(GTK_WIDGET(self), wanted);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_leave(TlTimelineView *self) {
    self->pointer = (TlPoint){NAN, NAN};
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void begin_in_overview(TlTimelineView *self) {
    const TlTimeline *timeline = self->timeline;
    const TlTimeRange goal = self->travel->goal;
    const double time = tl_timeline_get_overview_time(timeline, self->drag.start.x);
    const double half = (goal.to - goal.from) / 2;

    self->drag.kind = TL_DRAG_OVERVIEW;
    self->drag.time = time;
    if (time < goal.from || time > goal.to) {
        tl_travel_go(self->travel, (TlTimeRange){time - half, time + half}, TL_MOVE_STEP);
        self->drag.range = self->travel->goal;
        tl_timeline_view_refresh(self);
    }
}

static gboolean is_by_touch(GtkGesture *gesture) {
    GdkDevice *device = gtk_gesture_get_device(gesture);
    return device != NULL && gdk_device_get_source(device) == GDK_SOURCE_TOUCHSCREEN;
}

static void on_drag_begin(TlTimelineView *self, double x, double y, GtkGesture *gesture) {
    if (!tl_timeline_view_is_ready(self))
        return;

    const TlTimeline *timeline = self->timeline;
    const TlPoint point = tl_timeline_view_to_pixels(self, x, y);
    const TlArea area = tl_timeline_find_area(timeline, point);
    const guint32 row = tl_timeline_find_row(timeline, point.y);
    const double fixed_end = find_fixed_end(timeline, point.x);

    self->drag = (TlDrag){.is_pressed = TRUE,
                          .start = point,
                          .range = self->travel->goal,
                          .scroll = timeline->scroll,
                          .over_row = TL_NO_ID};
    if (area == TL_AREA_OVERVIEW) {
        begin_in_overview(self);
    } else if (area == TL_AREA_DIVIDER) {
        self->drag.kind = TL_DRAG_DIVIDER;
    } else if (area == TL_AREA_EXPANDER) {
        const TlRow *folding = tl_rows_get(timeline->rows, row);
        tl_timeline_view_set_folded(self, folding->container, !folding->is_folded);
    } else if (area == TL_AREA_NAME) {
        self->drag.kind = TL_DRAG_ROW;
        self->drag.container = tl_rows_get(timeline->rows, row)->head;
    } else if (area != TL_AREA_NONE) {
        const gboolean pans = get_modifiers(gesture) == GDK_SHIFT_MASK ||
                              (area == TL_AREA_LANES && is_by_touch(gesture));
        self->drag.kind = pans ? TL_DRAG_PAN : TL_DRAG_RANGE;
        self->drag.time = isnan(fixed_end) ? tl_timeline_get_time(timeline, point.x) : fixed_end;
    }
}

static TlTimeRange between(double a, double b) {
    return (TlTimeRange){MIN(a, b), MAX(a, b)};
}

static TlTimeRange shift(TlTimeRange range, double way) {
    return (TlTimeRange){range.from + way, range.to + way};
}

static gboolean shows_all(const TlTimeline *timeline, TlTimeRange range) {
    return range.from == timeline->bounds.from && range.to == timeline->bounds.to;
}

/* The row of the dragged container's sibling that the row at `y` belongs to. */
static guint32 find_drop_row(const TlTimelineView *self, double y) {
    const TlTimeline *timeline = self->timeline;
    const guint32 row = tl_timeline_find_row(timeline, y);
    guint32 id = row != TL_NO_ID ? tl_rows_get(timeline->rows, row)->head : TL_NO_ID;

    while (id != TL_NO_ID && !tl_tree_are_siblings(timeline->tree, id, self->drag.container))
        id = timeline->trace->containers[id].parent;
    return id != TL_NO_ID ? timeline->rows->of_container[id] : TL_NO_ID;
}

static void on_drag_update(TlTimelineView *self, double dx, double dy) {
    TlDrag *drag = &self->drag;
    const gboolean goes_on = drag->has_moved;

    if (drag->kind == TL_DRAG_NONE || (!goes_on && MAX(fabs(dx), fabs(dy)) < DRAG_THRESHOLD))
        return;

    TlTimeline *timeline = self->timeline;
    const TlPoint way = tl_timeline_view_to_pixels(self, dx, dy);
    const double x = drag->start.x + way.x;
    const double inside = CLAMP(x, timeline->lanes.x, timeline->width);
    const double length = drag->range.to - drag->range.from;

    drag->has_moved = TRUE;
    if (drag->kind == TL_DRAG_RANGE) {
        tl_timeline_view_pick_range(
            self, between(drag->time, tl_timeline_get_time(timeline, inside)), goes_on);
        return;
    }
    if (drag->kind == TL_DRAG_PAN) {
        tl_travel_go(self->travel, shift(drag->range, -way.x / timeline->lanes.width * length),
                     TL_MOVE_FOLLOW);
        timeline->scroll = drag->scroll - llround(way.y);
    } else if (drag->kind == TL_DRAG_OVERVIEW) {
        /* With all in view there is no frame to move, so the drag draws one. */
        const double time = tl_timeline_get_overview_time(timeline, inside);
        tl_travel_go(self->travel,
                     shows_all(timeline, drag->range) ? between(drag->time, time)
                                                      : shift(drag->range, time - drag->time),
                     TL_MOVE_FOLLOW);
    } else if (drag->kind == TL_DRAG_DIVIDER) {
        timeline->chosen_names_width = (int)MAX(x, 1);
        tl_timeline_set_size(timeline, timeline->width, timeline->height);
    } else {
        drag->over_row = find_drop_row(self, drag->start.y + way.y);
    }
    tl_timeline_view_refresh(self);
}

static void on_drag_end(TlTimelineView *self) {
    const TlDrag drag = self->drag;
    TlTimeline *timeline = self->timeline;

    self->drag = (TlDrag){0};
    if (!drag.is_pressed)
        return;
    if (drag.kind == TL_DRAG_ROW && drag.over_row < timeline->rows->all->len) {
        tl_tree_move(timeline->tree, drag.container,
                     tl_rows_get(timeline->rows, drag.over_row)->head);
        tl_timeline_rearrange(timeline);
    }
    if (!drag.has_moved && drag.selects)
        tl_timeline_view_pick_item(self, self->aimed);
    else if (!drag.has_moved && tl_box_holds(timeline->ruler, drag.start))
        tl_timeline_view_pick_range(self, (TlTimeRange){0}, FALSE);
    tl_timeline_view_refresh(self);
}

static gboolean on_scroll(TlTimelineView *self, double dx, double dy,
                          GtkEventControllerScroll *controller) {
    if (!tl_timeline_view_is_ready(self))
        return FALSE;

    TlTimeline *timeline = self->timeline;
    const GdkModifierType held = get_modifiers(controller);
    const gboolean is_wheel =
        gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL;
    const TlMove move = is_wheel ? TL_MOVE_STEP : TL_MOVE_FOLLOW;
    const double pixels = (is_wheel ? WHEEL_PIXELS : 1) * timeline->scale;
    const gboolean is_sideways = held == GDK_SHIFT_MASK || fabs(dx) > fabs(dy);
    const gboolean has_rows_to_scroll =
        timeline->rows->height > timeline->lanes.height && !(self->pointer.y < timeline->lanes.y);

    if (is_sideways)
        tl_travel_pan(self->travel, (dx + dy) * 2 * pixels / timeline->lanes.width, move);
    else if (held == GDK_CONTROL_MASK || !has_rows_to_scroll)
        tl_travel_zoom(self->travel, pow(WHEEL_ZOOM, is_wheel ? dy : dy / WHEEL_PIXELS),
                       tl_timeline_view_get_anchor(self), move);
    else
        timeline->scroll += llround(dy * pixels);
    tl_timeline_view_refresh(self);
    return TRUE;
}

static void on_pinch_begin(TlTimelineView *self) {
    self->pinch = 1;
    self->drag = (TlDrag){0};
}

static void on_pinch(TlTimelineView *self, double scale, GtkGesture *gesture) {
    double x = 0;
    double y = 0;

    if (!tl_timeline_view_is_ready(self) || scale <= 0 ||
        !gtk_gesture_get_bounding_box_center(gesture, &x, &y))
        return;
    self->pointer = tl_timeline_view_to_pixels(self, x, y);
    tl_travel_zoom(self->travel, self->pinch / scale, tl_timeline_view_get_anchor(self),
                   TL_MOVE_FOLLOW);
    self->pinch = scale;
    tl_timeline_view_refresh(self);
}

void tl_timeline_view_add_pointer(TlTimelineView *self) {
    GtkEventController *motion = gtk_event_controller_motion_new();
    GtkEventController *scroll =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
    GtkEventController *drag = GTK_EVENT_CONTROLLER(gtk_gesture_drag_new());
    GtkEventController *pinch = GTK_EVENT_CONTROLLER(gtk_gesture_zoom_new());

    g_signal_connect_swapped(motion, "enter", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
    g_signal_connect_swapped(scroll, "scroll", G_CALLBACK(on_scroll), self);
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    g_signal_connect_swapped(pinch, "begin", G_CALLBACK(on_pinch_begin), self);
    g_signal_connect_swapped(pinch, "scale-changed", G_CALLBACK(on_pinch), self);
    gtk_event_controller_set_propagation_phase(drag, GTK_PHASE_CAPTURE);
    gtk_widget_add_controller(GTK_WIDGET(self), motion);
    gtk_widget_add_controller(GTK_WIDGET(self), scroll);
    gtk_widget_add_controller(GTK_WIDGET(self), drag);
    gtk_widget_add_controller(GTK_WIDGET(self), pinch);
}
