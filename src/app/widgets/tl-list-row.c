#include "tl-list-row.h"

#include "tl-ink.h"
#include "tl-label.h"

#include <math.h>

enum {
    GAP = 6,
    BADGE = 16,
    NUMBER_WIDTH = 56,
    FIGURE_WIDTH = 50,
    BAR_INSET = 3,
    CORNER_RADIUS = 4,
    NARROWEST_TEXT = 30,
    WIDTH_FOR_NOTES = 380, /* in less, only some rows would have room for theirs */
};

#define DIM 0.62F
/* Of the room, what a needed detail or note may take. */
#define NEEDED_SHARE 0.55

struct _TlListRow {
    GtkWidget parent_instance;

    TlListLine line;
};

/* What is still free of a row that is being drawn. */
typedef struct {
    GtkWidget *widget;
    GtkSnapshot *snapshot;
    PangoLayout *layout;
    double left;
    double right;
} Room;

G_DEFINE_FINAL_TYPE(TlListRow, tl_list_row, GTK_TYPE_WIDGET)

void tl_list_line_clear(TlListLine *line) {
    g_free(line->badge);
    g_free(line->name);
    g_free(line->detail);
    g_free(line->note);
    g_free(line->figure);
    g_free(line->tooltip);
    *line = (TlListLine){0};
}

static gboolean has_text(const char *text) {
    return text != NULL && *text != '\0';
}

static void add_attribute(const Room *room, PangoAttribute *attribute) {
    PangoAttrList *known = pango_layout_get_attributes(room->layout);
    g_autoptr(PangoAttrList) all =
        known != NULL ? pango_attr_list_copy(known) : pango_attr_list_new();

    pango_attr_list_insert(all, attribute);
    pango_layout_set_attributes(room->layout, all);
}

static void use_small_type(const Room *room) {
    pango_layout_set_attributes(room->layout, NULL);
    add_attribute(room, pango_attr_scale_new(0.88));
}

static void draw_text(const Room *room, double left, float alpha) {
    tl_ink_draw_text(room->widget, room->snapshot, room->layout, round(left), alpha);
}

static void draw_box(const Room *room, double left, double width, int height, GdkRGBA colour) {
    const int top = (gtk_widget_get_height(room->widget) - height) / 2;

    if (width >= 1)
        tl_ink_draw_box(
            room->snapshot,
            GRAPHENE_RECT_INIT((float)round(left), (float)top, (float)round(width), (float)height),
            CORNER_RADIUS, colour);
}

static void draw_badge(Room *room, const TlListLine *line) {
    const TlColour fill = line->colour;

    use_small_type(room);
    const double width = tl_label_set_text(room->layout, line->badge, -1);
    if (line->style == TL_LINE_CODE) {
        draw_text(room, room->left + NUMBER_WIDTH - width, DIM);
        room->left += NUMBER_WIDTH + 2 * GAP;
        return;
    }
    if (fill.alpha > 0) {
        const TlPixel ink = tl_pixel_from_colour(tl_palette_get_ink(fill));
        add_attribute(room,
                      pango_attr_foreground_new(((ink >> 16) & 0xff) * 0x101,
                                                ((ink >> 8) & 0xff) * 0x101, (ink & 0xff) * 0x101));
        draw_box(room, room->left, BADGE, BADGE, (GdkRGBA){fill.red, fill.green, fill.blue, 1});
    } else if (line->style != TL_LINE_HEADING) {
        draw_box(room, room->left, BADGE, BADGE, tl_ink_find_colour(room->widget, NULL, 0.09F));
    }
    draw_text(room, room->left + (BADGE - width) / 2, fill.alpha > 0 ? 1 : DIM);
    room->left += BADGE + GAP;
}

static void draw_figure(Room *room, const TlListLine *line) {
    use_small_type(room);
    const double taken = tl_label_set_text(room->layout, line->figure, -1);
    const double width = MAX(FIGURE_WIDTH, taken + GAP);
    const int height = gtk_widget_get_height(room->widget) - 2 * BAR_INSET;
    const GdkRGBA bar = tl_ink_find_colour(room->widget, "accent_color", 0.2F);
    const double left = room->right - width;

    draw_box(room, left, width, height, tl_ink_find_colour(room->widget, NULL, 0.04F));
    draw_box(room, left, width * CLAMP(line->share, 0, 1), height, bar);
    draw_box(room, left, width * CLAMP(line->own_share, 0, 1), height, bar);
    draw_text(room, room->right - taken - GAP / 2.0, 1);
    room->right = left - GAP;
}

static double set_name(const Room *room, const TlListLine *line, double width) {
    pango_layout_set_attributes(room->layout, NULL);
    if (line->is_struck)
        add_attribute(room, pango_attr_strikethrough_new(TRUE));
    if (line->style == TL_LINE_HEADING)
        add_attribute(room, pango_attr_weight_new(PANGO_WEIGHT_BOLD));
    if (line->style == TL_LINE_NAME)
        return tl_label_set_name(room->layout, line->name, MAX(width, 1), "…");
    if (line->style != TL_LINE_CODE)
        return tl_label_set_two_ends(room->layout, line->name, MAX(width, 1));
    use_small_type(room);
    add_attribute(room, pango_attr_family_new("monospace"));
    return tl_label_set_text(room->layout, line->name, MAX(width, 1));
}

static void dim_qualifiers(const Room *room) {
    const char *text = pango_layout_get_text(room->layout);
    const GdkRGBA colour = tl_ink_find_colour(room->widget, NULL, DIM);
    PangoAttribute *dim = pango_attr_foreground_alpha_new((guint16)(colour.alpha * G_MAXUINT16));

    dim->end_index = (guint)(tl_label_skip_qualifiers(text) - text);
    add_attribute(room, dim);
}

static void draw_mark(const Room *room, const TlListLine *line) {
    PangoRectangle start;
    PangoRectangle end;

    pango_layout_index_to_pos(room->layout, (int)line->mark_start, &start);
    pango_layout_index_to_pos(room->layout, (int)line->mark_end, &end);
    draw_box(room, room->left + pango_units_to_double(start.x) - 1,
             pango_units_to_double(end.x - start.x) + 2, PANGO_PIXELS(start.height) + 2,
             tl_ink_find_colour(room->widget, "accent_color", 0.25F));
}

static double measure_small(const Room *room, const char *text) {
    use_small_type(room);
    return has_text(text) ? tl_label_set_text(room->layout, text, -1) + GAP : 0;
}

static void draw_words(Room *room, const TlListLine *line) {
    const gboolean has_note =
        line->needs_note || gtk_widget_get_width(room->widget) >= WIDTH_FOR_NOTES;
    const double note = has_note ? measure_small(room, line->note) : 0;
    const double needed = (line->needs_detail ? measure_small(room, line->detail) : 0) +
                          (line->needs_note ? note : 0);
    const double width = room->right - room->left;
    const double taken = set_name(room, line, width - MIN(needed, NEEDED_SHARE * width));

    if (line->style == TL_LINE_NAME && !line->is_dim)
        dim_qualifiers(room);
    if (line->mark_end > line->mark_start)
        draw_mark(room, line);
    draw_text(room, room->left, line->is_dim ? DIM : 1);
    room->left += taken + (has_text(line->detail) && strchr("(<", *line->detail) ? 1 : GAP);

    const double detail = measure_small(room, line->detail);
    const double spare =
        room->right - room->left - (line->needs_note && !line->needs_detail ? 0 : detail);
    if (note > 0 && spare >= (line->needs_note ? MIN(note, NARROWEST_TEXT) : note)) {
        room->right -= tl_label_set_text(room->layout, line->note, spare);
        draw_text(room, room->right, DIM);
        room->right -= GAP;
    }
    if (detail > 0 && room->right - room->left >= MIN(detail - GAP, NARROWEST_TEXT)) {
        (line->needs_detail ? tl_label_set_two_ends : tl_label_set_text)(room->layout, line->detail,
                                                                         room->right - room->left);
        draw_text(room, room->left, DIM);
    }
}

static void tl_list_row_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
    const TlListLine *line = &TL_LIST_ROW(widget)->line;
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, NULL);
    Room room = {widget, snapshot, layout, 0, gtk_widget_get_width(widget)};

    if (line->badge != NULL)
        draw_badge(&room, line);
    if (line->figure != NULL)
        draw_figure(&room, line);
    if (line->name != NULL)
        draw_words(&room, line);
}

static gboolean tl_list_row_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                          GtkTooltip *tooltip) {
    g_autofree char *text = g_utf8_make_valid(TL_LIST_ROW(widget)->line.tooltip ?: "", -1);
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(widget));

    gtk_tooltip_set_text(tooltip, text);
    /* It would cover the row's card or menu. */
    return *text != '\0' &&
           (focus == NULL || gtk_widget_get_native(focus) == gtk_widget_get_native(widget));
}

static void tl_list_row_finalize(GObject *object) {
    tl_list_line_clear(&TL_LIST_ROW(object)->line);
    G_OBJECT_CLASS(tl_list_row_parent_class)->finalize(object);
}

static void tl_list_row_class_init(TlListRowClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tl_list_row_finalize;
    widget_class->snapshot = tl_list_row_snapshot;
    widget_class->query_tooltip = tl_list_row_query_tooltip;
    gtk_widget_class_set_css_name(widget_class, "listline");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GRID_CELL);
}

static void tl_list_row_init(TlListRow *self) {
    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
}

static char *dup_description(const TlListLine *line) {
    const char *const parts[] = {line->style == TL_LINE_CODE ? line->badge : NULL, line->detail,
                                 line->note, line->figure};
    g_autoptr(GString) text = g_string_new(NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
        if (has_text(parts[i]))
            g_string_append_printf(text, text->len > 0 ? "; %s" : "%s", parts[i]);
    return g_utf8_make_valid(text->str, -1);
}

void tl_list_row_take_line(TlListRow *self, const TlListLine *line) {
    g_autofree char *name = g_utf8_make_valid(line->name ?: "", -1);
    g_autofree char *description = dup_description(line);

    tl_list_line_clear(&self->line);
    self->line = *line;
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}
