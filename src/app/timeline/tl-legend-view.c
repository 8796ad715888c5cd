#include "tl-legend-view.h"

#include "tl-config.h"
#include "tl-legend-list.h"
#include "tl-tooltip.h"

#include <glib/gi18n.h>

enum {
    SWATCH_SIZE = 14,
    VALUE_INDENT = 16
};

struct _TlLegendView {
    GtkBox parent_instance;

    GtkEditable *filter;
    GtkListView *list;
    GtkPopover *editor;
    GtkLabel *editor_title;
    GtkColorChooser *colour;
    GtkWidget *height_row;
    GtkLabel *height_label;
    GtkAdjustment *height;

    TlLegend *legend;
    GPtrArray *rows; /* all that are set up */
    TlLegendEntry edited;
    gboolean is_showing; /* so the widgets' changes are not the user's */
};

typedef struct {
    TlLegendView *view;
    gboolean is_bound;
    TlLegendEntry entry;
    GtkWidget *check;
    GtkWidget *name;
    GtkWidget *count;
    GtkWidget *button;
} Row;

static guint changed_signal;

G_DEFINE_FINAL_TYPE(TlLegendView, tl_legend_view, GTK_TYPE_BOX)

static TlLook get_look(const TlLegend *legend, TlLegendEntry entry) {
    return entry.value != TL_NO_ID ? tl_legend_get_value(legend, entry.value)
                                   : legend->types[entry.type];
}

static TlPixel get_colour(const TlLegend *legend, TlLegendEntry entry) {
    return entry.value != TL_NO_ID ? tl_legend_get_value_colour(legend, entry.value)
                                   : tl_legend_get_type_colour(legend, entry.type);
}

static char *dup_name(const TlTrace *trace, TlLegendEntry entry) {
    const TlText name =
        entry.value != TL_NO_ID ? trace->values[entry.value].name : trace->types[entry.type].name;
    return g_utf8_make_valid(tl_trace_get_text(trace, name), -1);
}

static char *dup_type_tip(const TlTrace *trace, const TlTraceType *type) {
    static const char *const formats[] = {
        [TL_KIND_CONTAINER] = N_("%s: containers in each %s"),
        [TL_KIND_STATE] = N_("%s: states of each %s"),
        [TL_KIND_EVENT] = N_("%s: events of each %s"),
        [TL_KIND_VARIABLE] = N_("%s: a variable of each %s"),
        [TL_KIND_LINK] = N_("%s: links within each %s"),
    };

    return g_strdup_printf(_(formats[type->kind]), tl_trace_get_text(trace, type->name),
                           type->parent != TL_TRACE_ROOT
                               ? tl_trace_get_text(trace, trace->types[type->parent].name)
                               : _("trace"));
}

static void show_row(const Row *row) {
    const TlLegend *legend = row->view->legend;
    const TlTraceType *type = &legend->trace->types[row->entry.type];
    const gboolean is_type = row->entry.value == TL_NO_ID;
    g_autofree char *name = dup_name(legend->trace, row->entry);
    g_autofree char *tip = is_type ? dup_type_tip(legend->trace, type) : g_strdup(name);
    g_autofree char *edit = g_strdup_printf(_("Change the Look of %s"), name);
    g_autofree char *count =
        g_strdup_printf("%'" G_GUINT64_FORMAT,
                        is_type ? type->count : legend->trace->values[row->entry.value].count);

    row->view->is_showing = TRUE;
    gtk_check_button_set_active(GTK_CHECK_BUTTON(row->check),
                                !get_look(legend, row->entry).is_hidden);
    row->view->is_showing = FALSE;
    gtk_widget_set_margin_start(row->check, is_type ? 0 : VALUE_INDENT);
    gtk_widget_set_sensitive(row->check, is_type || !legend->types[row->entry.type].is_hidden);
    gtk_widget_set_css_classes(row->name, (const char *[]){is_type ? "heading" : NULL, NULL});
    gtk_widget_set_child_visible(row->button, type->kind != TL_KIND_CONTAINER);
    gtk_label_set_text(GTK_LABEL(row->name), name);
    gtk_label_set_text(GTK_LABEL(row->count), count);
    tl_tooltip_set(row->name, tip);
    gtk_accessible_update_property(GTK_ACCESSIBLE(row->check), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                   -1);
    gtk_accessible_update_property(GTK_ACCESSIBLE(row->button), GTK_ACCESSIBLE_PROPERTY_LABEL, edit,
                                   -1);
    gtk_widget_queue_draw(gtk_button_get_child(GTK_BUTTON(row->button)));
}

static void announce(TlLegendView *self, gboolean of_type) {
    g_autoptr(GError) error = NULL;

    for (guint i = 0; i < self->rows->len; i++)
        if (((const Row *)self->rows->pdata[i])->is_bound)
            show_row(self->rows->pdata[i]);
    g_signal_emit(self, changed_signal, 0, of_type);
    if (!tl_legend_save(self->legend, &error))
        gtk_widget_activate_action(GTK_WIDGET(self), "project.toast", "s", error->message);
}

static void choose(TlLegendView *self, TlLegendEntry entry, TlLook look) {
    if (entry.value != TL_NO_ID && look.colour != get_look(self->legend, entry).colour)
        tl_legend_set_value_colour(self->legend, entry.value, look.colour);
    if (entry.value != TL_NO_ID)
        tl_legend_set_value(self->legend, entry.value, look);
    else
        tl_legend_set_type(self->legend, entry.type, look);
    announce(self, entry.value == TL_NO_ID);
}

static void on_toggled(GtkCheckButton *check, const Row *row) {
    if (row->view->is_showing || !row->is_bound)
        return;

    TlLook look = get_look(row->view->legend, row->entry);
    look.is_hidden = !gtk_check_button_get_active(check);
    choose(row->view, row->entry, look);
}

static void on_colour_chosen(TlLegendView *self) {
    GdkRGBA colour;

    if (self->is_showing || self->legend == NULL)
        return;

    TlLook look = get_look(self->legend, self->edited);
    gtk_color_chooser_get_rgba(self->colour, &colour);
    look.colour = tl_pixel_from_colour((TlColour){colour.red, colour.green, colour.blue});
    choose(self, self->edited, look);
}

static void on_height_chosen(TlLegendView *self) {
    const int height = (int)gtk_adjustment_get_value(self->height);

    if (self->is_showing || self->legend == NULL)
        return;

    TlLook look = get_look(self->legend, self->edited);
    look.height = height != TL_LOOK_WHOLE ? height : 0;
    choose(self, self->edited, look);
}

static void reset_edited(TlLegendView *self) {
    gtk_popover_popdown(self->editor);
    choose(self, self->edited, (TlLook){0});
}

static void reset_all(TlLegendView *self) {
    tl_legend_reset(self->legend);
    announce(self, TRUE);
}

static void edit(GtkWidget *button, const Row *row) {
    TlLegendView *self = row->view;
    const TlLook look = get_look(self->legend, row->entry);
    const TlColour colour = tl_pixel_to_colour(get_colour(self->legend, row->entry));
    g_autofree char *name = dup_name(self->legend->trace, row->entry);
    const gboolean is_type = row->entry.value == TL_NO_ID;
    const TlKind kind = self->legend->trace->types[row->entry.type].kind;
    graphene_rect_t bounds;

    self->edited = row->entry;
    self->is_showing = TRUE;
    gtk_label_set_text(self->editor_title, name);
    g_object_set(self->colour, "show-editor", FALSE, NULL);
    gtk_color_chooser_set_rgba(self->colour, &(GdkRGBA){colour.red, colour.green, colour.blue, 1});
    gtk_label_set_text(self->height_label, is_type ? _("Lane height, %") : _("Bar height, %"));
    gtk_adjustment_set_upper(self->height, is_type ? TL_LOOK_TALLEST : TL_LOOK_WHOLE);
    gtk_adjustment_set_value(self->height, look.height != 0 ? look.height : TL_LOOK_WHOLE);
    self->is_showing = FALSE;
    gtk_widget_set_visible(self->height_row,
                           is_type ? kind != TL_KIND_LINK : kind == TL_KIND_STATE);
    if (gtk_widget_compute_bounds(button, GTK_WIDGET(self), &bounds))
        gtk_popover_set_pointing_to(
            self->editor, &(GdkRectangle){(int)bounds.origin.x, (int)bounds.origin.y,
                                          (int)bounds.size.width, (int)bounds.size.height});
    gtk_popover_popup(self->editor);
}

/* A type whose values have colours of their own gets a ring. */
static void draw_swatch(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
    const Row *row = data;
    const TlLegend *legend = row->view->legend;

    if (!row->is_bound)
        return;

    const gboolean is_one_colour = row->entry.value != TL_NO_ID ||
                                   legend->types[row->entry.type].colour != 0 ||
                                   legend->trace->types[row->entry.type].kind == TL_KIND_VARIABLE;
    const TlColour colour =
        tl_pixel_to_colour(is_one_colour ? get_colour(legend, row->entry) : TL_PIXEL_GREY);
    cairo_set_source_rgb(cr, colour.red, colour.green, colour.blue);
    cairo_arc(cr, width / 2.0, height / 2.0, SWATCH_SIZE / 2.0 - 1, 0, 2 * G_PI);
    if (is_one_colour)
        cairo_fill_preserve(cr);
    cairo_stroke(cr);
}

static void set_up_row(TlLegendView *self, GtkListItem *item) {
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
    GtkWidget *swatch = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", SWATCH_SIZE,
                                     "content-height", SWATCH_SIZE, NULL);
    Row *row = g_new(Row, 1);

    *row =
        (Row){self, .check = gtk_check_button_new(),
              .name = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                   PANGO_ELLIPSIZE_MIDDLE, "single-line-mode", TRUE, NULL),
              .count = gtk_label_new(NULL),
              .button = g_object_new(GTK_TYPE_BUTTON, "child", swatch, "has-frame", FALSE, NULL)};
    gtk_widget_set_css_classes(row->count,
                               (const char *[]){"dim-label", "numeric", "caption", NULL});
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(swatch), draw_swatch, row, NULL);
    g_signal_connect(row->check, "toggled", G_CALLBACK(on_toggled), row);
    g_signal_connect(row->button, "clicked", G_CALLBACK(edit), row);
    gtk_box_append(box, row->check);
    gtk_box_append(box, row->name);
    gtk_box_append(box, row->count);
    gtk_box_append(box, row->button);
    g_object_set_data_full(G_OBJECT(item), "row", row, g_free);
    gtk_list_item_set_child(item, GTK_WIDGET(box));
    gtk_list_item_set_activatable(item, FALSE);
}

static void bind_row(TlLegendView *self, GtkListItem *item) {
    Row *row = g_object_get_data(G_OBJECT(item), "row");

    row->entry = tl_legend_list_get_entry(gtk_list_item_get_item(item));
    row->is_bound = TRUE;
    g_ptr_array_add(self->rows, row);
    show_row(row);
}

static void unbind_row(TlLegendView *self, GtkListItem *item) {
    Row *row = g_object_get_data(G_OBJECT(item), "row");

    row->is_bound = FALSE;
    g_ptr_array_remove_fast(self->rows, row);
}

/* A hidden legend has no rows, so opening a trace does not wait for them. */
static void fill_list(TlLegendView *self) {
    g_autoptr(GtkNoSelection) model = NULL;

    if (self->legend != NULL && gtk_widget_get_visible(GTK_WIDGET(self)))
        model = gtk_no_selection_new(
            tl_legend_list_new(self->legend->trace, gtk_editable_get_text(self->filter)));
    gtk_list_view_set_model(self->list, GTK_SELECTION_MODEL(model));
}

void tl_legend_view_set_legend(TlLegendView *self, TlLegend *legend) {
    gtk_popover_popdown(self->editor);
    gtk_list_view_set_model(self->list, NULL);
    self->legend = legend;
    fill_list(self);
}

static void tl_legend_view_finalize(GObject *object) {
    g_ptr_array_unref(TL_LEGEND_VIEW(object)->rows);
    G_OBJECT_CLASS(tl_legend_view_parent_class)->finalize(object);
}

static void tl_legend_view_class_init(TlLegendViewClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tl_legend_view_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/legend-view.ui");
    gtk_widget_class_bind_template_child(widget_class, TlLegendView, filter);
    gtk_widget_class_bind_template_child(widget_class, TlLegendView, list);
    gtk_widget_class_bind_template_child(widget_class, TlLegendView, editor);
    gtk_widget_class_bind_template_child(widget_class, TlLegendView, editor_title);
    gtk_widget_class_bind_template_child(widget_class, TlLegendView, colour);
    gtk_widget_class_bind_template_child(widget_class, TlLegendView, height_row);
    gtk_widget_class_bind_template_child(widget_class, TlLegendView, height_label);
    gtk_widget_class_bind_template_child(widget_class, TlLegendView, height);
    gtk_widget_class_bind_template_callback(widget_class, fill_list);
    gtk_widget_class_bind_template_callback(widget_class, set_up_row);
    gtk_widget_class_bind_template_callback(widget_class, bind_row);
    gtk_widget_class_bind_template_callback(widget_class, unbind_row);
    gtk_widget_class_bind_template_callback(widget_class, on_colour_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_height_chosen);
    gtk_widget_class_bind_template_callback(widget_class, reset_edited);
    gtk_widget_class_bind_template_callback(widget_class, reset_all);
    changed_signal = g_signal_new("changed", TL_TYPE_LEGEND_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
}

static void tl_legend_view_init(TlLegendView *self) {
    self->rows = g_ptr_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect(self, "notify::visible", G_CALLBACK(fill_list), NULL);
}
