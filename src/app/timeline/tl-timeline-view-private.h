#pragma once

#include "tl-pick.h"
#include "tl-timeline-view.h"

typedef enum {
    TL_DRAG_NONE,
    TL_DRAG_RANGE,
    TL_DRAG_PAN,
    TL_DRAG_OVERVIEW,
    TL_DRAG_DIVIDER,
    TL_DRAG_ROW,
} TlDragKind;

typedef struct {
    TlDragKind kind;
    gboolean is_pressed;
    gboolean has_moved;
    gboolean selects; /* the view's `aimed`, on release, unless it has moved */
    TlPoint start;
    TlTimeRange range; /* in view at the start */
    gint64 scroll;
    double time;       /* the end of the range that stays */
    guint32 container; /* that is being moved */
    guint32 over_row;
} TlDrag;

struct _TlTimelineView {
    GtkWidget parent_instance;

    TlTool *tool;
    TlTimeline *timeline;
    TlTravel *travel;
    gboolean has_first_view;
    TlItem to_reveal; /* once there is a first view */

    GtkWidget *scroll_bar;
    GtkAdjustment *scroll;

    cairo_surface_t *images[3]; /* GTK may still hold those of the last frames */
    cairo_surface_t *draft;     /* the one of them that was last painted */
    GdkTexture *picture;
    gboolean is_stale;
    gboolean is_rough;
    guint tick;
    gint64 last_tick;

    TlPoint pointer; /* in the timeline's pixels; NAN when it is elsewhere */
    TlDrag drag;
    TlItem aimed; /* what the gestures last asked about */
    double pinch;
    guint held_keys; /* a bit for each of W, A, S and D */
    gint64 held_since;
};

/* Whether it has a timeline that is laid out. */
gboolean tl_timeline_view_is_ready(const TlTimelineView *self);
TlPoint tl_timeline_view_to_pixels(const TlTimelineView *self, double x, double y);
GdkRectangle tl_timeline_view_to_area(const TlTimelineView *self, TlBox box);

void tl_timeline_view_keep_ticking(TlTimelineView *self);

void tl_timeline_view_pick_item(TlTimelineView *self, TlItem item);
void tl_timeline_view_pick_range(TlTimelineView *self, TlTimeRange range, gboolean goes_on);
void tl_timeline_view_set_folded(TlTimelineView *self, guint32 container, gboolean is_folded);

/* tl-timeline-view-picture.c */
void tl_timeline_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot);

/* tl-timeline-view-gestures.c */
void tl_timeline_view_add_gestures(TlTimelineView *self);

/* tl-timeline-view-pointer.c */
void tl_timeline_view_add_pointer(TlTimelineView *self);

/* tl-timeline-view-keys.c */
void tl_timeline_view_bind_keys(GtkWidgetClass *widget_class);
void tl_timeline_view_add_keys(TlTimelineView *self);
void tl_timeline_view_follow_held_keys(TlTimelineView *self, double seconds);
