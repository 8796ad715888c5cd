#include "tl-code-view.h"

#include "tl-band-view.h"

#include <glib/gi18n.h>

/* As parts of the view's height. */
#define FIRST_LINE_PLACE 0.12
#define LOWEST_PLACE 0.85
#define LONE_LINE_PLACE 0.4

enum {
    CALM_FRAMES = 3
};

struct _TlCodeView {
    AdwBin parent_instance;

    GtkTextView *view;
    TlDocument *document;
    GSignalGroup *document_signals;
    GtkWidget *popover;
    GtkTextMark *anchor;
    guint jump_tick;
    gboolean is_plain_click;
    gboolean has_scrolled;
    guint calm_frames;
    double extent;
    guint scrollbar_source;
    guint32 line;
    guint32 first_line;
};

static guint document_changed_signal;
static guint line_clicked_signal;

G_DEFINE_FINAL_TYPE(TlCodeView, tl_code_view, ADW_TYPE_BIN)

GtkTextView *tl_code_view_get_text_view(TlCodeView *self) {
    return self->view;
}

static void drop_anchor(TlCodeView *self) {
    if (gtk_text_mark_get_buffer(self->anchor) != NULL)
        gtk_text_buffer_delete_mark(gtk_text_mark_get_buffer(self->anchor), self->anchor);
}

TlDocument *tl_code_view_get_document(TlCodeView *self) {
    return self->document;
}

static void follow_indentation(TlCodeView *self) {
    const TlIndentation indentation = tl_document_get_status(self->document)->indentation;
    GtkSourceView *view = GTK_SOURCE_VIEW(self->view);

    gtk_source_view_set_insert_spaces_instead_of_tabs(view, !indentation.uses_tabs);
    gtk_source_view_set_indent_width(view, indentation.width);
    gtk_source_view_set_tab_width(view, indentation.tab_width);
}

void tl_code_view_set_document(TlCodeView *self, TlDocument *document) {
    if (!g_set_object(&self->document, document))
        return;
    drop_anchor(self);
    /* If the view moves before a new text is laid out, GTK takes its last line for the top one. */
    gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view)), 0);
    gtk_text_view_set_buffer(self->view, GTK_TEXT_BUFFER(tl_document_get_buffer(document)));
    g_signal_group_set_target(self->document_signals, document);
    follow_indentation(self);
    g_signal_emit(self, document_changed_signal, 0);
}

GtkTextIter tl_code_view_get_cursor(TlCodeView *self) {
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(self->view);
    GtkTextIter cursor;

    gtk_text_buffer_get_iter_at_mark(buffer, &cursor, gtk_text_buffer_get_insert(buffer));
    return cursor;
}

static int measure_line_height(TlCodeView *self) {
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self->view), "X");
    int height = 0;

    pango_layout_get_pixel_size(layout, NULL, &height);
    return height + gtk_text_view_get_pixels_above_lines(self->view) +
           gtk_text_view_get_pixels_below_lines(self->view);
}

/* Whether the last scroll has held, or the user has moved on. */
static gboolean has_landed(TlCodeView *self) {
    const GtkTextIter cursor = tl_code_view_get_cursor(self);
    const double extent =
        gtk_adjustment_get_upper(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view)));

    self->calm_frames = extent == self->extent ? self->calm_frames + 1 : 0;
    self->extent = extent;
    return self->calm_frames > CALM_FRAMES ||
           (guint32)gtk_text_iter_get_line(&cursor) + 1 != self->line;
}

static gboolean is_in_place(TlCodeView *self, const GtkTextIter *line, double alignment) {
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view));
    const double page = gtk_adjustment_get_page_size(scroll);
    int top = 0;
    int height = 0;

    gtk_text_view_get_line_yrange(self->view, line, &top, &height);
    const double wanted =
        CLAMP(top - alignment * (page - height), 0, gtk_adjustment_get_upper(scroll) - page);
    return height > 0 && ABS(gtk_adjustment_get_value(scroll) - wanted) < height / 2.0;
}

static void scroll_to_line(TlCodeView *self) {
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(self->view);
    const int height = gtk_widget_get_height(GTK_WIDGET(self->view));
    const gboolean both_fit = self->first_line > 0 && self->first_line <= self->line &&
                              (double)(self->line - self->first_line) * measure_line_height(self) <
                                  (LOWEST_PLACE - FIRST_LINE_PLACE) * height;
    const double alignment = both_fit ? FIRST_LINE_PLACE : LONE_LINE_PLACE;
    GtkTextIter place = tl_code_view_get_cursor(self);

    if (both_fit)
        gtk_text_buffer_get_iter_at_line(buffer, &place, (int)self->first_line - 1);
    if (self->has_scrolled && is_in_place(self, &place, alignment))
        return;
    self->has_scrolled = TRUE;
    drop_anchor(self);
    gtk_text_buffer_add_mark(buffer, self->anchor, &place);
    gtk_text_view_scroll_to_mark(self->view, self->anchor, 0, TRUE, 1, alignment);
    /* While a long file is still being laid out, GTK scrolls only after the next change. */
    gtk_text_mark_set_visible(self->anchor, TRUE);
    gtk_text_mark_set_visible(self->anchor, FALSE);
}

/* A new page has no height to align in until its first layout, and GTK loses the place while it
 * lays out the lines above it. So this checks on every frame until the text has its height. */
static gboolean hold_place(GtkWidget *widget, GdkFrameClock *clock, gpointer data) {
    TlCodeView *self = TL_CODE_VIEW(widget);

    if (gtk_widget_get_height(GTK_WIDGET(self->view)) == 0)
        return G_SOURCE_CONTINUE;
    if (has_landed(self)) {
        self->jump_tick = 0;
        return G_SOURCE_REMOVE;
    }
    scroll_to_line(self);
    return G_SOURCE_CONTINUE;
}

void tl_code_view_go_to_place(TlCodeView *self, const GtkTextIter *place, guint32 first_line) {
    self->line = gtk_text_iter_get_line(place) + 1;
    self->first_line = first_line;
    self->has_scrolled = FALSE;
    self->calm_frames = 0;
    gtk_text_buffer_place_cursor(gtk_text_view_get_buffer(self->view), place);
    if (self->jump_tick == 0)
        self->jump_tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), hold_place, NULL, NULL);
}

void tl_code_view_go_to(TlCodeView *self, guint32 line, guint32 first_line) {
    const GtkTextIter place =
        tl_tracking_buffer_get_code_start(tl_document_get_buffer(self->document), line);

    tl_code_view_go_to_place(self, &place, first_line);
}

static gboolean is_in_view(TlCodeView *self, const GtkTextIter *start, guint32 n_lines) {
    GdkRectangle visible;
    GdkRectangle area;

    gtk_text_view_get_visible_rect(self->view, &visible);
    gtk_text_view_get_iter_location(self->view, start, &area);
    return self->jump_tick == 0 && area.y >= visible.y &&
           area.y + (double)n_lines * measure_line_height(self) <= visible.y + visible.height &&
           area.x >= visible.x && area.x < visible.x + visible.width;
}

void tl_code_view_show_start(TlCodeView *self, const GtkTextIter *start, guint32 n_lines) {
    if (is_in_view(self, start, n_lines))
        gtk_text_buffer_place_cursor(gtk_text_view_get_buffer(self->view), start);
    else
        tl_code_view_go_to_place(self, start, gtk_text_iter_get_line(start) + 1);
}

void tl_code_view_select(TlCodeView *self, const GtkTextIter *start, const GtkTextIter *end) {
    if (!is_in_view(self, start, 1))
        tl_code_view_go_to_place(self, start, 0);
    gtk_text_buffer_select_range(gtk_text_view_get_buffer(self->view), start, end);
}

char *tl_code_view_dup_selected_phrase(TlCodeView *self) {
    GtkTextIter start;
    GtkTextIter end;

    if (!gtk_text_buffer_get_selection_bounds(gtk_text_view_get_buffer(self->view), &start, &end) ||
        gtk_text_iter_get_line(&start) != gtk_text_iter_get_line(&end))
        return NULL;
    return gtk_text_iter_get_text(&start, &end);
}

static void copy_bounds(GtkAdjustment *from, GtkAdjustment *to) {
    gtk_adjustment_configure(
        to, gtk_adjustment_get_value(from), gtk_adjustment_get_lower(from),
        gtk_adjustment_get_upper(from), gtk_adjustment_get_step_increment(from),
        gtk_adjustment_get_page_increment(from), gtk_adjustment_get_page_size(from));
}

static gboolean update_scrollbars(gpointer data) {
    TlCodeView *self = data;
    GtkScrolledWindow *scroller = GTK_SCROLLED_WINDOW(adw_bin_get_child(ADW_BIN(self)));

    copy_bounds(gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(self->view)),
                gtk_scrolled_window_get_hadjustment(scroller));
    copy_bounds(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view)),
                gtk_scrolled_window_get_vadjustment(scroller));
    self->scrollbar_source = 0;
    return G_SOURCE_REMOVE;
}

static void on_view_moved(TlCodeView *self) {
    if (self->scrollbar_source == 0)
        self->scrollbar_source = g_idle_add_full(G_PRIORITY_HIGH, update_scrollbars, self, NULL);
}

static void on_scrollbar_moved(GtkAdjustment *outer, GtkAdjustment *inner) {
    gtk_adjustment_set_value(inner, gtk_adjustment_get_value(outer));
}

/* The view gets adjustments of its own, for two reasons. A scrolled window animates its own towards
 * a place that is out of date once more lines are laid out. And highlighting lays lines out while
 * the view is being drawn, when a scrollbar must not change. */
static GtkAdjustment *new_inner_adjustment(TlCodeView *self, GtkAdjustment *outer) {
    GtkAdjustment *inner = gtk_adjustment_new(0, 0, 0, 0, 0, 0);

    g_signal_connect_object(inner, "changed", G_CALLBACK(on_view_moved), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(inner, "value-changed", G_CALLBACK(on_view_moved), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(outer, "value-changed", G_CALLBACK(on_scrollbar_moved), inner, 0);
    return inner;
}

/* The view claims its clicks, so no gesture of ours would see them end. */
static gboolean on_event(GtkEventController *controller, GdkEvent *event, TlCodeView *self) {
    if (gdk_event_get_event_type(event) == GDK_SCROLL && self->jump_tick != 0) {
        gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->jump_tick);
        self->jump_tick = 0;
    }
    if (gdk_event_get_event_type(event) == GDK_BUTTON_PRESS)
        self->is_plain_click = gdk_button_event_get_button(event) == GDK_BUTTON_PRIMARY &&
                               !(gdk_event_get_modifier_state(event) & GDK_CONTROL_MASK);
    if (gdk_event_get_event_type(event) != GDK_BUTTON_RELEASE)
        return FALSE;

    gboolean is_handled = FALSE;
    if (self->is_plain_click && self->document != NULL &&
        !gtk_text_buffer_get_has_selection(gtk_text_view_get_buffer(self->view)))
        g_signal_emit(self, line_clicked_signal, 0, &is_handled);
    self->is_plain_click = FALSE;
    return FALSE;
}

gboolean tl_code_view_find_character(TlCodeView *self, double x, double y, GtkTextIter *place) {
    int text_x = 0;
    int text_y = 0;

    gtk_text_view_window_to_buffer_coords(self->view, GTK_TEXT_WINDOW_WIDGET, (int)x, (int)y,
                                          &text_x, &text_y);
    return gtk_text_view_get_iter_at_position(self->view, place, NULL, text_x, text_y);
}

gboolean tl_code_view_is_over_text(TlCodeView *self, double x, double y) {
    return self->document != NULL && gtk_widget_pick(GTK_WIDGET(self->view), x, y,
                                                     GTK_PICK_DEFAULT) == GTK_WIDGET(self->view);
}

static gboolean pop_up(gpointer popover) {
    GtkWidget *parent = gtk_widget_get_parent(popover);

    if (parent != NULL && gtk_widget_get_mapped(parent))
        gtk_popover_popup(popover);
    return G_SOURCE_REMOVE;
}

/* It stays until the next one, because a menu acts only after it has closed. */
void tl_code_view_show_popover(TlCodeView *self, GtkWidget *popover, const GtkTextIter *place) {
    GdkRectangle area;

    gtk_text_view_get_iter_location(self->view, place, &area);
    gtk_text_view_buffer_to_window_coords(self->view, GTK_TEXT_WINDOW_WIDGET, area.x, area.y,
                                          &area.x, &area.y);
    area.x = CLAMP(area.x, 0, gtk_widget_get_width(GTK_WIDGET(self)) - area.width);
    area.y = CLAMP(area.y, 0, gtk_widget_get_height(GTK_WIDGET(self)) - area.height);
    g_clear_pointer(&self->popover, gtk_widget_unparent);
    self->popover = popover;
    gtk_widget_set_parent(popover, GTK_WIDGET(self));
    gtk_popover_set_pointing_to(GTK_POPOVER(popover), &area);
    g_signal_connect_object(popover, "closed", G_CALLBACK(gtk_widget_grab_focus), self->view,
                            G_CONNECT_SWAPPED);
    /* The name under the pointer would raise its tooltip over the popover. */
    g_object_bind_property(popover, "visible", self->view, "has-tooltip", G_BINDING_INVERT_BOOLEAN);
    /* A menu adds its separators in an idle callback, and would open too short before that. */
    g_idle_add_full(G_PRIORITY_HIGH_IDLE + 1, pop_up, g_object_ref(popover), g_object_unref);
}

static gboolean on_tooltip(TlCodeView *self, int x, int y, gboolean by_key, GtkTooltip *tooltip) {
    GtkTextIter place = tl_code_view_get_cursor(self);

    if (self->document == NULL || (!by_key && !tl_code_view_find_character(self, x, y, &place)))
        return FALSE;

    g_autofree char *messages =
        tl_underlines_describe(tl_document_get_underlines(self->document), &place);
    gtk_tooltip_set_text(tooltip, messages);
    return messages != NULL;
}

static void tl_code_view_dispose(GObject *object) {
    TlCodeView *self = TL_CODE_VIEW(object);

    if (self->anchor != NULL)
        drop_anchor(self);
    g_clear_pointer(&self->popover, gtk_widget_unparent);
    g_clear_object(&self->anchor);
    g_clear_object(&self->document_signals);
    g_clear_object(&self->document);
    adw_bin_set_child(ADW_BIN(self), NULL);
    g_clear_handle_id(&self->scrollbar_source, g_source_remove);
    G_OBJECT_CLASS(tl_code_view_parent_class)->dispose(object);
}

static void tl_code_view_class_init(TlCodeViewClass *klass) {
    G_OBJECT_CLASS(klass)->dispose = tl_code_view_dispose;
    document_changed_signal = g_signal_new("document-changed", TL_TYPE_CODE_VIEW, G_SIGNAL_RUN_LAST,
                                           0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    line_clicked_signal =
        g_signal_new("line-clicked", TL_TYPE_CODE_VIEW, G_SIGNAL_RUN_LAST, 0,
                     g_signal_accumulator_true_handled, NULL, NULL, G_TYPE_BOOLEAN, 0);
}

static void tl_code_view_init(TlCodeView *self) {
    GtkEventController *events = gtk_event_controller_legacy_new();

    self->document_signals = g_signal_group_new(TL_TYPE_DOCUMENT);
    g_signal_group_connect_swapped(self->document_signals, "updated",
                                   G_CALLBACK(follow_indentation), self);
    self->anchor = gtk_text_mark_new(NULL, TRUE);
    self->view = g_object_new(
        TL_TYPE_BAND_VIEW, "monospace", TRUE, "show-line-numbers", TRUE, "highlight-current-line",
        TRUE, "smart-backspace", TRUE, "smart-home-end", GTK_SOURCE_SMART_HOME_END_BEFORE,
        "editable", FALSE, "left-margin", 6, "bottom-margin", 160, "pixels-below-lines", 2, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Source text"), -1);

    gtk_widget_set_has_tooltip(GTK_WIDGET(self->view), TRUE);
    g_signal_connect_swapped(self->view, "query-tooltip", G_CALLBACK(on_tooltip), self);

    gtk_event_controller_set_propagation_phase(events, GTK_PHASE_CAPTURE);
    g_signal_connect(events, "event", G_CALLBACK(on_event), self);
    gtk_widget_add_controller(GTK_WIDGET(self->view), events);

    GtkScrolledWindow *scroller =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "vexpand", TRUE, NULL);
    gtk_scrollable_set_hadjustment(
        GTK_SCROLLABLE(self->view),
        new_inner_adjustment(self, gtk_scrolled_window_get_hadjustment(scroller)));
    gtk_scrollable_set_vadjustment(
        GTK_SCROLLABLE(self->view),
        new_inner_adjustment(self, gtk_scrolled_window_get_vadjustment(scroller)));
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(scroller));
}
