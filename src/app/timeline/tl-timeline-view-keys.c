/* The keys that work while the view has the focus. */
#include "tl-timeline-view-private.h"

#include "tl-walk.h"

#include <math.h>

enum {
    HELD_IN = 1 << 0,
    HELD_LEFT = 1 << 1,
    HELD_OUT = 1 << 2,
    HELD_RIGHT = 1 << 3,
    TAP = 140 * G_TIME_SPAN_MILLISECOND /* a key that is down for longer keeps the view moving */
};

#define TAP_SECONDS 0.14
#define ZOOM_PER_SECOND 18.0
#define WIDTHS_PER_SECOND 1.1

static guint find_held_key(guint key) {
    static const guint keys[] = {GDK_KEY_w, GDK_KEY_a, GDK_KEY_s, GDK_KEY_d};

    for (guint i = 0; i < G_N_ELEMENTS(keys); i++)
        if (gdk_keyval_to_lower(key) == keys[i])
            return 1U << i;
    return 0;
}

static void move(TlTimelineView *self, guint keys, double seconds) {
    const int out = !!(keys & HELD_OUT) - !!(keys & HELD_IN);
    const int right = !!(keys & HELD_RIGHT) - !!(keys & HELD_LEFT);

    if (out != 0)
        tl_travel_zoom(self->travel, pow(ZOOM_PER_SECOND, out * seconds),
                       tl_timeline_view_get_anchor(self), TL_MOVE_STEP);
    if (right != 0)
        tl_travel_pan(self->travel, right * WIDTHS_PER_SECOND * seconds, TL_MOVE_STEP);
}

void tl_timeline_view_follow_held_keys(TlTimelineView *self, double seconds) {
    if (g_get_monotonic_time() - self->held_since > TAP)
        move(self, self->held_keys, seconds);
}

/* As in any tree: left folds or goes to the parent, and right unfolds or goes into the lane. */
static TlItem step_in_tree(TlTimelineView *self, TlItem item, int direction) {
    const TlTimeline *timeline = self->timeline;
    const guint32 index = timeline->rows->of_container[item.index];

    if (index == TL_NO_ID)
        return item;

    const TlRow *row = tl_rows_get(timeline->rows, index);
    const guint32 parent = timeline->trace->containers[row->head].parent;
    if (row->can_fold && row->is_folded == (direction > 0)) {
        tl_timeline_view_set_folded(self, row->container, direction < 0);
        return item;
    }
    if (direction < 0) {
        item.index = parent != TL_NO_ID && parent != TL_TRACE_ROOT ? parent : item.index;
        return item;
    }

    const TlItem first = tl_walk_enter(timeline, item.index);
    return first.is_set ? first : item;
}

/* The shared gestures then publish the item. */
static void step(TlTimelineView *self, gboolean is_across, int direction) {
    TlTimeline *timeline = self->timeline;
    const TlItem item = timeline->selected_item;

    if (item.is_set && item.kind == TL_KIND_CONTAINER)
        timeline->selected_item = is_across ? tl_walk_names(timeline, item.index, direction)
                                            : step_in_tree(self, item, direction);
    else if (is_across || !item.is_set)
        timeline->selected_item = tl_walk_across(timeline, item, direction);
    else
        timeline->selected_item = tl_walk_along(timeline, item, direction);
    tl_timeline_view_reveal(self, timeline->selected_item);
}

static gboolean on_plain_key(TlTimelineView *self, guint key) {
    TlTimeline *timeline = self->timeline;
    const gint64 page = (timeline->lanes.height - timeline->fixed_height) * 9 / 10;

    switch (key) {
    case GDK_KEY_Left:
    case GDK_KEY_Right:
        step(self, FALSE, key == GDK_KEY_Left ? -1 : 1);
        return TRUE;
    case GDK_KEY_Up:
    case GDK_KEY_Down:
        step(self, TRUE, key == GDK_KEY_Up ? -1 : 1);
        return TRUE;
    case GDK_KEY_Page_Up:
    case GDK_KEY_Page_Down:
        timeline->scroll += key == GDK_KEY_Page_Up ? -page : page;
        break;
    case GDK_KEY_Home:
    case GDK_KEY_End:
        timeline->scroll = key == GDK_KEY_Home ? 0 : timeline->rows->height;
        break;
    default:
        return FALSE;
    }
    tl_timeline_view_refresh(self);
    return TRUE;
}

static gboolean on_pressed(TlTimelineView *self, guint key, guint code, GdkModifierType state) {
    const guint held = find_held_key(key);

    if (!tl_timeline_view_is_ready(self) || (state & gtk_accelerator_get_default_mod_mask()) != 0)
        return FALSE;
    if (held == 0)
        return on_plain_key(self, key);
    if (!(self->held_keys & held)) {
        if (self->held_keys == 0)
            self->held_since = g_get_monotonic_time();
        self->held_keys |= held;
        move(self, held, TAP_SECONDS);
        tl_timeline_view_refresh(self);
    }
    return TRUE;
}

static void on_released(TlTimelineView *self, guint key) {
    self->held_keys &= ~find_held_key(key);
}

static void let_go(TlTimelineView *self) {
    self->held_keys = 0;
}

void tl_timeline_view_add_keys(TlTimelineView *self) {
    GtkEventController *keys = gtk_event_controller_key_new();
    GtkEventController *focus = gtk_event_controller_focus_new();

    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_pressed), self);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_released), self);
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(let_go), self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    gtk_widget_add_controller(GTK_WIDGET(self), focus);
}

void tl_timeline_view_bind_keys(GtkWidgetClass *widget_class) {
    static const struct {
        const char *keys;
        const char *action;
        int direction; /* its parameter, unless 0 */
    } bindings[] = {
        {"plus|equal|KP_Add", "timeline.zoom", 1},
        {"minus|KP_Subtract", "timeline.zoom", -1},
        {"0|KP_0", "timeline.fit-all"},
        {"f", "timeline.fit-selection"},
        {"BackSpace", "timeline.back"},
        {"<Shift>BackSpace", "timeline.forward"},
        {"m", "timeline.select-time"},
        {"<Control>a", "timeline.select-view"},
        {"bracketleft", "timeline.stretch-range", -1},
        {"bracketright", "timeline.stretch-range", 1},
        {"Escape", "timeline.deselect"},
        {"space", "timeline.fold"},
        {"p", "timeline.pin"},
        {"<Control>Up", "timeline.move", -1},
        {"<Control>Down", "timeline.move", 1},
        {"<Control>plus|<Control>equal", "timeline.resize-lanes", 1},
        {"<Control>minus", "timeline.resize-lanes", -1},
        {"<Control>0", "timeline.fit-lanes"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(bindings); i++) {
        g_autoptr(GtkShortcut) shortcut =
            gtk_shortcut_new(gtk_shortcut_trigger_parse_string(bindings[i].keys),
                             gtk_named_action_new(bindings[i].action));
        if (bindings[i].direction != 0)
            gtk_shortcut_set_arguments(shortcut, g_variant_new_int32(bindings[i].direction));
        gtk_widget_class_add_shortcut(widget_class, shortcut);
    }
}
