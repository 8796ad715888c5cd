#include "tl-cost-row.h"

#include "tl-ink.h"
#include "tl-label.h"
#include "tl-legend.h"
#include "tl-quantity.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    PADDING = 8,
    EXPANDER_WIDTH = 20,
    CHIP = 10,
    BAR_INSET = 3,
    CORNER_RADIUS = 3
};

#define DIM 0.65F
#define FAINT 0.5F

struct _TlCostRow {
    GtkWidget parent_instance;

    const TlCostColumns *columns;
    GtkListItem *item;
    GtkWidget *expander;
};

G_DEFINE_FINAL_TYPE(TlCostRow, tl_cost_row, GTK_TYPE_WIDGET)

guint tl_cost_row_get_position(TlCostRow *self) {
    return gtk_list_item_get_position(self->item);
}

static const TlOutlineLine *get_line(TlCostRow *self) {
    return tl_outline_model_get_line(self->columns->model, tl_cost_row_get_position(self));
}

static TlRowKind get_kind(const TlCostRow *self, const TlOutlineLine *line) {
    return tl_outline_get_kind(tl_outline_model_get_outline(self->columns->model), line);
}

static const TlFunction *get_function(const TlCostRow *self, const TlOutlineLine *line) {
    return tl_symbols_get_function(get_kind(self, line).costs->symbols, line->row->function);
}

static int get_indent(const TlCostRow *self, const TlOutlineLine *line) {
    const guint32 levels = line->depth - MIN(line->depth, self->columns->base_depth);
    return (int)round(levels * self->columns->indent) + 2;
}

static void draw_layout(TlCostRow *self, GtkSnapshot *snapshot, double x, float alpha) {
    tl_ink_draw_text(GTK_WIDGET(self), snapshot, self->columns->layout, x, alpha);
}

static void dim_qualifiers(TlCostRow *self, PangoLayout *layout) {
    const char *text = pango_layout_get_text(layout);
    const GdkRGBA colour = tl_ink_find_colour(GTK_WIDGET(self), NULL, DIM);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    PangoAttribute *dim = pango_attr_foreground_alpha_new((guint16)(colour.alpha * G_MAXUINT16));

    dim->end_index = (guint)(tl_label_skip_qualifiers(text) - text);
    pango_attr_list_insert(attributes, dim);
    pango_layout_set_attributes(layout, attributes);
}

static void draw_inlined_mark(TlCostRow *self, GtkSnapshot *snapshot, const TlOutlineLine *line,
                              double left, double right) {
    const TlOutlineQuery *query =
        tl_outline_get_query(tl_outline_model_get_outline(self->columns->model));
    /* A caller's line counts the calls of another function. */
    const gboolean is_caller =
        query->shape == TL_OUTLINE_BOTTOM_UP && (line->depth > 0 || query->root != TL_NO_ID);
    const char *mark = line->row->has_calls && !is_caller ? _("partly inlined") : _("inlined");

    if (left + tl_label_set_text(self->columns->layout, mark, -1) <= right)
        draw_layout(self, snapshot, left, FAINT);
}

static void draw_name(TlCostRow *self, GtkSnapshot *snapshot, const TlOutlineLine *line) {
    const TlCostColumns *columns = self->columns;
    int left = columns->has_expanders ? get_indent(self, line) + EXPANDER_WIDTH : PADDING + 2;
    const int right = columns->spans[TL_COLUMN_NAME].width - PADDING / 2;

    if (!line->is_group) {
        const TlColour chip =
            tl_legend_get_function_colour(get_kind(self, line).costs->run, line->row->function);
        const int top = (columns->row_height - CHIP) / 2;
        tl_ink_draw_box(snapshot, GRAPHENE_RECT_INIT((float)left, (float)top, CHIP, CHIP),
                        CORNER_RADIUS, (GdkRGBA){chip.red, chip.green, chip.blue, chip.alpha});
        left += CHIP + PADDING - 1;
    }

    const double taken =
        tl_label_set_name(columns->layout, tl_row_get_brief_name(line->row, get_kind(self, line)),
                          MAX(right - left, 1), "…");
    dim_qualifiers(self, columns->layout);
    draw_layout(self, snapshot, left, 1);
    pango_layout_set_attributes(columns->layout, NULL);

    /* The mark follows the name where the column of calls cannot hold it. */
    if (!line->is_group && line->row->is_inlined &&
        (line->row->has_calls || columns->spans[TL_COLUMN_CALLS].width == 0))
        draw_inlined_mark(self, snapshot, line, left + taken + PADDING, right);
}

static char *dup_source(const TlFunction *function, char *(*dup_display_name)(const char *)) {
    const char *path = function->file != NULL ? function->file : function->module;
    g_autofree char *name = path != NULL ? dup_display_name(path) : g_strdup("");

    if (function->file == NULL)
        return g_steal_pointer(&name);
    return g_strdup_printf("%s:%u", name, function->line);
}

static void draw_bar(TlCostRow *self, GtkSnapshot *snapshot, TlColumnSpan span, double share) {
    graphene_rect_t box = GRAPHENE_RECT_INIT((float)(span.x + BAR_INSET), BAR_INSET,
                                             (float)(span.width - BAR_INSET - 1),
                                             (float)(self->columns->row_height - 2 * BAR_INSET));

    tl_ink_draw_box(snapshot, box, CORNER_RADIUS,
                    tl_ink_find_colour(GTK_WIDGET(self), NULL, 0.04F));
    box.size.width = (float)round(box.size.width * CLAMP(share, 0, 1));
    if (box.size.width > 0)
        tl_ink_draw_box(snapshot, box, CORNER_RADIUS,
                        tl_ink_find_colour(GTK_WIDGET(self), "accent_color", 0.33F));
}

static void draw_number(TlCostRow *self, GtkSnapshot *snapshot, const TlOutlineLine *line,
                        TlColumn column) {
    const TlCosts *costs = get_kind(self, line).costs;
    const TlColumnSpan span = self->columns->spans[column];
    const double value = tl_column_get_value(column, line->row);
    const gboolean says_inlined =
        column == TL_COLUMN_CALLS && isnan(value) && line->row->is_inlined && !line->is_group;
    g_autofree char *text =
        says_inlined ? g_strdup(_("inlined"))
                     : tl_column_format(column, line->row, costs, self->columns->as_shares);

    if (column <= TL_COLUMN_INCLUSIVE && costs->total > 0)
        draw_bar(self, snapshot, span, value / costs->total);
    const double taken = tl_label_set_text(self->columns->layout, text, -1);
    draw_layout(self, snapshot, span.x + span.width - PADDING - taken,
                says_inlined || value == 0 ? FAINT : 1);
}

static void add_values(const TlCostRow *self, const TlOutlineLine *line, const char *separator,
                       GString *text) {
    const TlCosts *costs = get_kind(self, line).costs;

    for (TlColumn column = TL_COLUMN_SELF; column < TL_N_COLUMNS; column++) {
        g_autofree char *value = tl_column_format(column, line->row, costs, FALSE);
        g_autofree char *share =
            tl_quantity_format_share(tl_column_get_value(column, line->row), costs->total);
        if (*value == '\0')
            continue;
        g_string_append(text, column > TL_COLUMN_SELF ? separator : "");
        g_string_append_printf(text, column <= TL_COLUMN_INCLUSIVE ? _("%s: %s (%s)") : _("%s: %s"),
                               tl_column_get_title(column, TL_GROUP_FUNCTION), value, share);
    }
}

/* Most rows that a list binds are never seen, so this waits until one is mapped. */
static void describe(TlCostRow *self, const TlOutlineLine *line) {
    g_autoptr(GString) values = g_string_new(NULL);

    add_values(self, line, "; ", values);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   values->str, -1);
}

static void tl_cost_row_map(GtkWidget *widget) {
    TlCostRow *self = TL_COST_ROW(widget);

    GTK_WIDGET_CLASS(tl_cost_row_parent_class)->map(widget);
    if (get_line(self) != NULL)
        describe(self, get_line(self));
}

static void tl_cost_row_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
    TlCostRow *self = TL_COST_ROW(widget);
    const TlCostColumns *columns = self->columns;
    const TlOutlineLine *line = get_line(self);

    if (line == NULL)
        return;
    gtk_widget_snapshot_child(widget, self->expander, snapshot);
    draw_name(self, snapshot, line);
    if (columns->source.width > 0 && !line->is_group) {
        g_autofree char *source = dup_source(get_function(self, line), g_filename_display_basename);
        tl_label_set_text(columns->layout, source, columns->source.width - 2 * PADDING);
        draw_layout(self, snapshot, columns->source.x + PADDING, DIM);
    }
    for (TlColumn column = TL_COLUMN_SELF; column < TL_N_COLUMNS; column++)
        if (columns->spans[column].width > 0)
            draw_number(self, snapshot, line, column);
}

static void add_identity(const TlCostRow *self, const TlOutlineLine *line, GString *text) {
    const TlRowKind kind = get_kind(self, line);
    const char *whole = tl_row_get_whole_name(line->row, kind);
    g_autofree char *source = dup_source(get_function(self, line), g_filename_display_name);

    g_string_append(text, whole != NULL ? whole : tl_row_get_brief_name(line->row, kind));
    if (!line->is_group && *source != '\0')
        g_string_append_printf(text, "\n%s", source);
}

static gboolean tl_cost_row_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                          GtkTooltip *tooltip) {
    TlCostRow *self = TL_COST_ROW(widget);
    const TlOutlineLine *line = get_line(self);
    const gboolean is_on_name = x < self->columns->spans[TL_COLUMN_SELF].x;
    g_autoptr(GString) text = g_string_new(NULL);

    if (line == NULL)
        return FALSE;
    if (is_on_name)
        add_identity(self, line, text);
    else
        add_values(self, line, "\n", text);
    if (!is_on_name && line->row->is_estimate)
        g_string_append_printf(text,
                               _("\n\n%s marks an estimate: the cost comes from samples, not from "
                                 "timing every call."),
                               TL_ESTIMATE_SIGN);
    if (!line->is_group && line->row->is_inlined)
        g_string_append(text, _("\n\nThe compiler inlined this function. Inlined calls leave no "
                                "trace, so they are not counted, and samples give their cost."));

    g_autofree char *valid = g_utf8_make_valid(text->str, -1);
    gtk_tooltip_set_text(tooltip, valid);
    return TRUE;
}

static void tl_cost_row_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                int *minimum, int *natural, int *minimum_baseline,
                                int *natural_baseline) {
    *minimum = *natural =
        orientation == GTK_ORIENTATION_VERTICAL ? TL_COST_ROW(widget)->columns->row_height : 0;
}

static void tl_cost_row_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
    TlCostRow *self = TL_COST_ROW(widget);
    const TlOutlineLine *line = get_line(self);

    if (!gtk_widget_get_visible(self->expander))
        return;
    gtk_widget_measure(self->expander, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
    gtk_widget_size_allocate(
        self->expander,
        &(GtkAllocation){line != NULL ? get_indent(self, line) : 0, 0, EXPANDER_WIDTH, height}, -1);
}

static void tl_cost_row_dispose(GObject *object) {
    g_clear_pointer(&TL_COST_ROW(object)->expander, gtk_widget_unparent);
    G_OBJECT_CLASS(tl_cost_row_parent_class)->dispose(object);
}

static void tl_cost_row_class_init(TlCostRowClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tl_cost_row_dispose;
    widget_class->map = tl_cost_row_map;
    widget_class->measure = tl_cost_row_measure;
    widget_class->size_allocate = tl_cost_row_size_allocate;
    widget_class->snapshot = tl_cost_row_snapshot;
    widget_class->query_tooltip = tl_cost_row_query_tooltip;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GRID_CELL);
}

static void on_expander_pressed(GtkGesture *click, int n_presses, double x, double y,
                                TlCostRow *self) {
    gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_activate_action(GTK_WIDGET(self), "costs.toggle", "u",
                               tl_cost_row_get_position(self));
}

static void tl_cost_row_init(TlCostRow *self) {
    GtkGesture *click = gtk_gesture_click_new();

    self->expander = g_object_new(GTK_TYPE_IMAGE, "css-name", "expander", "accessible-role",
                                  GTK_ACCESSIBLE_ROLE_PRESENTATION, "visible", FALSE, NULL);
    g_signal_connect(click, "pressed", G_CALLBACK(on_expander_pressed), self);
    gtk_widget_add_controller(self->expander, GTK_EVENT_CONTROLLER(click));
    gtk_widget_set_parent(self->expander, GTK_WIDGET(self));
    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
}

GtkWidget *tl_cost_row_new(const TlCostColumns *columns, GtkListItem *item) {
    TlCostRow *self = g_object_new(TL_TYPE_COST_ROW, NULL);

    self->columns = columns;
    self->item = item;
    return GTK_WIDGET(self);
}

void tl_cost_row_refresh(TlCostRow *self) {
    const TlOutlineLine *line = get_line(self);
    if (line == NULL)
        return;

    const char *icon = line->is_open ? "pan-down-symbolic" : "pan-end-symbolic";
    gtk_widget_set_visible(self->expander, line->can_open);
    if (line->can_open && g_strcmp0(gtk_image_get_icon_name(GTK_IMAGE(self->expander)), icon) != 0)
        gtk_image_set_from_icon_name(GTK_IMAGE(self->expander), icon);

    g_autofree char *name =
        g_utf8_make_valid(tl_row_get_brief_name(line->row, get_kind(self, line)), -1);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        describe(self, line);
    gtk_accessible_update_state(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_STATE_EXPANDED,
                                line->can_open ? line->is_open : GTK_ACCESSIBLE_VALUE_UNDEFINED,
                                -1);
    gtk_widget_queue_allocate(GTK_WIDGET(self));
    gtk_widget_queue_draw(GTK_WIDGET(self));
}
