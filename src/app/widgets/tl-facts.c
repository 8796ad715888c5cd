#include "tl-facts.h"

#include "tl-quantity.h"
#include "tl-tooltip.h"

#define ZERO_WIDTH_SPACE "\u200B"

enum {
    SPACING = 6,
    NAME_WIDTH = 84,
    SWATCH_SIZE = 12,
    MOST_CHARACTERS = 240,

    /* The least widths, in characters. */
    NAME_CHARACTERS = 11,
    VALUE_CHARACTERS = 16,
    TITLE_CHARACTERS = 20,
    LINE_CHARACTERS = 28,
};

GtkBox *tl_facts_new(void) {
    GtkWidget *self = gtk_box_new(GTK_ORIENTATION_VERTICAL, SPACING);
    gtk_widget_add_css_class(self, "facts");
    return GTK_BOX(self);
}

/* Wrapping is slow, the more so the narrower a label may get. So each has a least width, and text
 * that fits in that does not wrap. */
static GtkWidget *new_text(const char *text, int least_characters, const char *css_class) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GtkLabel *label = GTK_LABEL(gtk_label_new(valid));

    gtk_label_set_xalign(label, 0);
    gtk_widget_set_hexpand(GTK_WIDGET(label), TRUE);
    if (css_class != NULL)
        gtk_widget_add_css_class(GTK_WIDGET(label), css_class);
    if (g_utf8_strlen(valid, -1) <= least_characters)
        return GTK_WIDGET(label);

    /* A hyphen at a break would look like part of a name. */
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
    g_object_set(label, "attributes", attributes, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                 "width-chars", least_characters, "max-width-chars", least_characters, NULL);
    return GTK_WIDGET(label);
}

static GtkWidget *new_value(const char *text, int least_characters, const char *css_class) {
    g_autofree char *whole = g_utf8_make_valid(text, -1);
    const glong length = g_utf8_strlen(whole, -1);
    g_autofree char *start = g_utf8_substring(whole, 0, MIN(length, MOST_CHARACTERS));
    g_autofree char *shown = g_strconcat(start, length > MOST_CHARACTERS ? "…" : "", NULL);
    GtkWidget *label = new_text(shown, least_characters, css_class);

    if (length > MOST_CHARACTERS)
        tl_tooltip_set(label, whole);
    return label;
}

/* Lets a long name break between its parts. It is not selectable, or the marks would be copied. */
static GtkWidget *new_name(const char *name, int least_characters, const char *css_class) {
    GtkLabel *label = GTK_LABEL(new_value(name, least_characters, css_class));
    g_autofree char *plain = g_strdup(gtk_label_get_text(label));
    g_autoptr(GString) marked = g_string_new(plain);

    g_string_replace(marked, "::", "::" ZERO_WIDTH_SPACE, 0);
    g_string_replace(marked, "(", ZERO_WIDTH_SPACE "(", 0);
    g_string_replace(marked, "<", "<" ZERO_WIDTH_SPACE, 0);

    gtk_label_set_text(label, marked->str);
    gtk_accessible_update_property(GTK_ACCESSIBLE(label), GTK_ACCESSIBLE_PROPERTY_LABEL, plain, -1);
    return GTK_WIDGET(label);
}

static void add_row(GtkBox *self, GtkWidget *first, GtkWidget *second) {
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SPACING);

    gtk_box_append(GTK_BOX(row), first);
    gtk_box_append(GTK_BOX(row), second);
    gtk_box_append(self, row);
}

static void draw_swatch(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
    const TlColour *colour = data;

    cairo_set_source_rgb(cr, colour->red, colour->green, colour->blue);
    cairo_arc(cr, width / 2.0, height / 2.0, SWATCH_SIZE / 2.0, 0, 2 * G_PI);
    cairo_fill(cr);
}

GtkWidget *tl_facts_new_swatch(TlColour colour) {
    GtkWidget *swatch =
        g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", SWATCH_SIZE, "content-height",
                     SWATCH_SIZE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(swatch), draw_swatch,
                                   g_memdup2(&colour, sizeof colour), g_free);
    return swatch;
}

void tl_facts_add_title(GtkBox *self, const char *title, const TlColour *colour) {
    GtkWidget *label = new_name(title, TITLE_CHARACTERS, "title");

    if (colour != NULL)
        add_row(self, tl_facts_new_swatch(*colour), label);
    else
        gtk_box_append(self, label);
}

void tl_facts_add_heading(GtkBox *self, const char *heading) {
    gtk_box_append(self, new_text(heading, LINE_CHARACTERS, "heading"));
}

static gboolean is_empty(const char *text) {
    return text == NULL || *text == '\0';
}

void tl_facts_add_code(GtkBox *self, const char *code) {
    if (!is_empty(code))
        gtk_box_append(self, new_name(code, LINE_CHARACTERS, "code"));
}

void tl_facts_add_widget_pair(GtkBox *self, const char *name, GtkWidget *value) {
    GtkWidget *label = new_text(name, NAME_CHARACTERS, "dim-label");

    g_object_set(label, "hexpand", FALSE, "yalign", 0.0F, "width-request", NAME_WIDTH, NULL);
    add_row(self, label, value);
}

void tl_facts_add_pair(GtkBox *self, const char *name, const char *value, const char *tooltip) {
    if (is_empty(value))
        return;

    GtkWidget *label = new_value(value, VALUE_CHARACTERS, "numeric");
    if (gtk_label_get_wrap(GTK_LABEL(label))) {
        gtk_label_set_selectable(GTK_LABEL(label), TRUE);
        /* Otherwise it selects all of its text when the focus passes. */
        gtk_widget_set_focusable(label, FALSE);
    }
    if (tooltip != NULL)
        tl_tooltip_set(label, tooltip);
    tl_facts_add_widget_pair(self, name, label);
}

void tl_facts_add_count(GtkBox *self, const char *name, double count) {
    g_autofree char *text = tl_quantity_format(count, NULL);
    tl_facts_add_pair(self, name, text, NULL);
}

void tl_facts_add_note(GtkBox *self, const char *note) {
    if (!is_empty(note))
        gtk_box_append(self, new_text(note, LINE_CHARACTERS, "note"));
}

void tl_facts_add_warning(GtkBox *self, const char *warning) {
    if (is_empty(warning))
        return;

    GtkWidget *icon = gtk_image_new_from_icon_name("dialog-warning-symbolic");
    gtk_widget_add_css_class(icon, "warning");
    gtk_widget_set_valign(icon, GTK_ALIGN_START);
    add_row(self, icon, new_text(warning, TITLE_CHARACTERS, NULL));
}
