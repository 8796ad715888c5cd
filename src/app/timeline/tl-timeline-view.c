#include "tl-timeline-view-private.h"

#include "tl-details.h"
#include "tl-fit.h"
#include "tl-walk.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    LEAST_WIDTH = 200,
    LEAST_HEIGHT = 120
};

#define FONT_SIZE 0.82 /* of the theme's */

static guint changed_signal;
static guint range_signal;
static guint item_signal;

G_DEFINE_FINAL_TYPE(TlTimelineView, tl_timeline_view, GTK_TYPE_WIDGET)

gboolean tl_timeline_view_is_ready(const TlTimelineView *self) {
    return self->timeline != NULL && self->has_first_view;
}

TlPoint tl_timeline_view_to_pixels(const TlTimelineView *self, double x, double y) {
    return (TlPoint){x * self->timeline->scale, y * self->timeline->scale};
}

GdkRectangle tl_timeline_view_to_area(const TlTimelineView *self, TlBox box) {
    const int scale = self->timeline->scale;
    return (GdkRectangle){box.x / scale, box.y / scale, box.width / scale + 1, box.height / scale};
}

TlTimeline *tl_timeline_view_get_timeline(TlTimelineView *self) {
    return self->timeline;
}

TlTravel *tl_timeline_view_get_travel(TlTimelineView *self) {
    return self->travel;
}

static void update_font(TlTimelineView *self) {
    PangoContext *context = gtk_widget_get_pango_context(GTK_WIDGET(self));
    const int scale = gtk_widget_get_scale_factor(GTK_WIDGET(self));
    g_autoptr(PangoFontDescription) font =
        pango_font_description_copy(pango_context_get_font_description(context));

    if (self->timeline == NULL)
        return;

    /* GTK's style gives sizes in pixels. */
    const double size = pango_units_to_double(pango_font_description_get_size(font));
    pango_font_description_set_absolute_size(font, round(size * FONT_SIZE) * scale * PANGO_SCALE);
    if (self->timeline->lettering != NULL &&
        pango_font_description_equal(font, tl_lettering_get_font(self->timeline->lettering)))
        return;
    tl_timeline_set_font(self->timeline, context, font, scale);
    self->is_stale = TRUE;
}

static void describe(TlTimelineView *self) {
    const TlTimeline *timeline = self->timeline;
    g_autofree char *shown = tl_details_describe_range(timeline, self->travel->goal);
    g_autoptr(GString) text = g_string_new(NULL);

    g_string_printf(text, _("Showing %s"), shown);
    if (timeline->selected_range.from < timeline->selected_range.to) {
        g_autofree char *range = tl_details_describe_range(timeline, timeline->selected_range);
        g_string_append_printf(g_string_append_c(text, '\n'), _("Range: %s"), range);
    }
    if (timeline->selected_item.is_set) {
        g_autofree char *item = tl_details_describe_item(timeline, timeline->selected_item);
        g_string_append_printf(g_string_append_c(text, '\n'), _("Selected: %s"), item);
    }
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   text->str, -1);
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer user_data) {
    TlTimelineView *self = TL_TIMELINE_VIEW(widget);
    const gint64 now = g_get_monotonic_time();
    const double seconds = CLAMP((double)(now - self->last_tick) / G_USEC_PER_SEC, 0.008, 0.1);
    const TlTimeRange before = self->timeline->range;

    self->last_tick = now;
    tl_timeline_view_follow_held_keys(self, seconds);

    const gboolean glides =
        tl_travel_advance(self->travel, adw_get_enable_animations(widget) ? seconds : INFINITY);
    self->is_stale |=
        before.from != self->timeline->range.from || before.to != self->timeline->range.to;
    gtk_widget_queue_draw(widget);
    if (gtk_widget_get_mapped(widget) &&
        (glides || self->is_stale || self->is_rough || self->held_keys != 0))
        return G_SOURCE_CONTINUE;
    describe(self);
    self->tick = 0;
    return G_SOURCE_REMOVE;
}

/* The tick goes on until a frame has been painted that is exact and at the goal. */
void tl_timeline_view_keep_ticking(TlTimelineView *self) {
    if (self->tick == 0) {
        self->last_tick = g_get_monotonic_time();
        self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), on_tick, NULL, NULL);
    }
}

static void outdate(TlTimelineView *self) {
    self->is_stale = TRUE;
    tl_timeline_view_keep_ticking(self);
}

void tl_timeline_view_refresh(TlTimelineView *self) {
    if (self->timeline == NULL)
        return;
    outdate(self);
    gtk_widget_queue_allocate(GTK_WIDGET(self));
    g_signal_emit(self, changed_signal, 0);
}

void tl_timeline_view_reveal(TlTimelineView *self, TlItem item) {
    if (!self->has_first_view)
        self->to_reveal = item;
    else if (item.is_set)
        tl_travel_go(self->travel, tl_walk_reveal(self->timeline, item, self->travel->goal),
                     TL_MOVE_STEP);
    tl_timeline_view_refresh(self);
}

void tl_timeline_view_pick_item(TlTimelineView *self, TlItem item) {
    self->timeline->selected_item = item;
    g_signal_emit(self, item_signal, 0);
    tl_timeline_view_refresh(self);
}

void tl_timeline_view_pick_range(TlTimelineView *self, TlTimeRange range, gboolean goes_on) {
    self->timeline->selected_range = range;
    g_signal_emit(self, range_signal, 0, goes_on);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void tl_timeline_view_set_folded(TlTimelineView *self, guint32 container, gboolean is_folded) {
    self->timeline->tree->nodes[container].is_folded = is_folded;
    tl_timeline_rearrange(self->timeline);
    tl_timeline_view_refresh(self);
}

double tl_timeline_view_get_anchor(TlTimelineView *self) {
    const TlTimeline *timeline = self->timeline;
    const TlItem item = timeline->selected_item;

    if (self->pointer.x >= timeline->lanes.x && self->pointer.y >= timeline->ruler.y)
        return MIN((self->pointer.x - timeline->lanes.x) / timeline->lanes.width, 1);
    if (!item.is_set || item.kind == TL_KIND_CONTAINER)
        return 0.5;

    const TlTimeRange goal = self->travel->goal;
    const TlTimeRange range = tl_item_get_facts(timeline->trace, item).range;
    const double share = ((range.from + range.to) / 2 - goal.from) / (goal.to - goal.from);
    return share >= 0 && share <= 1 ? share : 0.5;
}

static void on_scrolled(TlTimelineView *self) {
    const gint64 scroll = llround(gtk_adjustment_get_value(self->scroll));

    if (self->timeline != NULL && scroll != self->timeline->scroll) {
        self->timeline->scroll = scroll;
        outdate(self);
    }
}

static void tl_timeline_view_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                     int *minimum, int *natural, int *minimum_baseline,
                                     int *natural_baseline) {
    *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? LEAST_WIDTH : LEAST_HEIGHT;
}

static void lay_out(TlTimelineView *self, int width, int height) {
    TlTimeline *timeline = self->timeline;

    if (width != timeline->width || height != timeline->height || !self->has_first_view) {
        tl_timeline_set_size(timeline, width, height);
        outdate(self);
    }
    if (!self->has_first_view) {
        self->has_first_view = TRUE;
        tl_fit_choose_first_view(timeline);
        if (self->to_reveal.is_set)
            tl_walk_reveal(timeline, self->to_reveal, timeline->range);
    }
}

static void tl_timeline_view_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
    TlTimelineView *self = TL_TIMELINE_VIEW(widget);
    TlTimeline *timeline = self->timeline;
    int bar_width = 0;
    int bar_height = 0;

    gtk_widget_set_child_visible(self->scroll_bar, timeline != NULL);
    if (timeline == NULL)
        return;
    update_font(self);

    const int scale = timeline->scale;
    gtk_widget_measure(self->scroll_bar, GTK_ORIENTATION_HORIZONTAL, -1, &bar_width, NULL, NULL,
                       NULL);
    gtk_widget_measure(self->scroll_bar, GTK_ORIENTATION_VERTICAL, -1, &bar_height, NULL, NULL,
                       NULL);
    lay_out(self, (width - bar_width) * scale, height * scale);

    const int page = timeline->lanes.height;
    timeline->scroll = MAX(MIN(timeline->scroll, timeline->rows->height - page), 0);
    gtk_adjustment_configure(self->scroll, (double)timeline->scroll, 0,
                             (double)MAX(timeline->rows->height, page), timeline->line, 0.9 * page,
                             page);
    gtk_widget_set_child_visible(self->scroll_bar, timeline->rows->height > page);
    gtk_widget_size_allocate(self->scroll_bar,
                             &(GtkAllocation){width - bar_width, timeline->lanes.y / scale,
                                              bar_width, MAX(page / scale, bar_height)},
                             -1);
}

static gboolean tl_timeline_view_query_tooltip(GtkWidget *widget, int x, int y,
                                               gboolean by_keyboard, GtkTooltip *tooltip) {
    const TlTimelineView *self = TL_TIMELINE_VIEW(widget);

    if (!tl_timeline_view_is_ready(self) || self->drag.is_pressed || self->held_keys != 0)
        return FALSE;

    g_autofree char *text = tl_details_describe_point(
        self->timeline, tl_timeline_view_to_pixels(self, x + 0.5, y + 0.5));
    gtk_tooltip_set_text(tooltip, text);
    return text != NULL;
}

static void tl_timeline_view_map(GtkWidget *widget) {
    GTK_WIDGET_CLASS(tl_timeline_view_parent_class)->map(widget);
    if (TL_TIMELINE_VIEW(widget)->timeline != NULL)
        tl_timeline_view_keep_ticking(TL_TIMELINE_VIEW(widget));
}

static void tl_timeline_view_css_changed(GtkWidget *widget, GtkCssStyleChange *change) {
    GTK_WIDGET_CLASS(tl_timeline_view_parent_class)->css_changed(widget, change);
    gtk_widget_queue_allocate(widget);
}

void tl_timeline_view_set_run(TlTimelineView *self, TlRun *run) {
    if (self->tick != 0)
        gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->tick);
    self->tick = 0;
    self->drag = (TlDrag){0};
    self->to_reveal = self->aimed = (TlItem){0};
    self->has_first_view = FALSE;
    g_clear_object(&self->picture);
    g_clear_pointer(&self->travel, tl_travel_free);
    g_clear_pointer(&self->timeline, tl_timeline_free);
    if (run == NULL)
        return;
    self->timeline = tl_timeline_new(run, tl_legend_get_shared(run));
    self->travel = tl_travel_new(self->timeline);
    update_font(self);
    tl_timeline_set_size(self->timeline, LEAST_WIDTH, LEAST_HEIGHT);
    tl_timeline_view_refresh(self);
}

static void tl_timeline_view_dispose(GObject *object) {
    TlTimelineView *self = TL_TIMELINE_VIEW(object);

    tl_timeline_view_set_run(self, NULL);
    g_clear_pointer(&self->scroll_bar, gtk_widget_unparent);
    for (gsize i = 0; i < G_N_ELEMENTS(self->images); i++)
        g_clear_pointer(&self->images[i], cairo_surface_destroy);
    G_OBJECT_CLASS(tl_timeline_view_parent_class)->dispose(object);
}

static void tl_timeline_view_class_init(TlTimelineViewClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tl_timeline_view_dispose;
    widget_class->measure = tl_timeline_view_measure;
    widget_class->size_allocate = tl_timeline_view_size_allocate;
    widget_class->map = tl_timeline_view_map;
    widget_class->snapshot = tl_timeline_view_snapshot;
    widget_class->query_tooltip = tl_timeline_view_query_tooltip;
    widget_class->css_changed = tl_timeline_view_css_changed;
    gtk_widget_class_set_css_name(widget_class, "timelineview");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
    tl_timeline_view_bind_keys(widget_class);

    changed_signal = g_signal_new("changed", TL_TYPE_TIMELINE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
    range_signal = g_signal_new("range-picked", TL_TYPE_TIMELINE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
    item_signal = g_signal_new("item-picked", TL_TYPE_TIMELINE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                               NULL, NULL, G_TYPE_NONE, 0);
}

static void tl_timeline_view_init(TlTimelineView *self) {
    GtkWidget *widget = GTK_WIDGET(self);

    self->pointer = (TlPoint){NAN, NAN};
    self->scroll = gtk_adjustment_new(0, 0, 0, 0, 0, 0);
    self->scroll_bar = gtk_scrollbar_new(GTK_ORIENTATION_VERTICAL, self->scroll);
    gtk_widget_set_parent(self->scroll_bar, widget);
    g_signal_connect_object(self->scroll, "value-changed", G_CALLBACK(on_scrolled), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect(self, "notify::scale-factor", G_CALLBACK(gtk_widget_queue_allocate), NULL);
    gtk_widget_set_focusable(widget, TRUE);
    gtk_widget_set_has_tooltip(widget, TRUE);
    gtk_widget_set_overflow(widget, GTK_OVERFLOW_HIDDEN);
}

void tl_timeline_view_attach(TlTimelineView *self, TlTool *tool) {
    self->tool = tool;
    tl_timeline_view_add_keys(self);
    /* Later controllers run first, and the gestures must know when a drag may follow a press. */
    tl_timeline_view_add_gestures(self);
    tl_timeline_view_add_pointer(self);
}
