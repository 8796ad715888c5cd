#include "tl-search-row.h"

#include "tl-files.h"
#include "tl-search-result.h"

/* The match must stay in view in a narrow panel. */
enum {
    MOST_LEAD = 48
};

GtkWidget *tl_search_row_new(void) {
    GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));

    gtk_box_append(row, gtk_tree_expander_new());
    gtk_box_append(row, g_object_new(GTK_TYPE_LABEL, "xalign", 1.0, "width-chars", 5, "css-classes",
                                     (const char *[]){"dim-label", "numeric", NULL}, NULL));
    gtk_box_append(row,
                   g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "single-line-mode", TRUE, NULL));
    gtk_box_append(row, g_object_new(GTK_TYPE_LABEL, "css-classes",
                                     (const char *[]){"search-count", "numeric", NULL}, "valign",
                                     GTK_ALIGN_CENTER, NULL));
    return GTK_WIDGET(row);
}

static void mark(PangoAttrList *attributes, PangoAttribute *attribute, gsize start, gsize end) {
    attribute->start_index = start;
    attribute->end_index = end;
    pango_attr_list_insert(attributes, attribute);
}

static void show_match(GtkLabel *label, const TlPatternMatch *match, PangoAttrList *attributes) {
    const char *found = g_utf8_offset_to_pointer(match->excerpt, match->lead);
    const char *start = g_utf8_offset_to_pointer(found, -(glong)MIN(match->lead, MOST_LEAD));
    g_autofree char *text = g_strconcat(start > match->excerpt ? "…" : "", start, NULL);
    const gsize from = strlen(text) - strlen(found);
    const gsize to = from + (g_utf8_offset_to_pointer(found, match->n_marked) - found);

    mark(attributes, pango_attr_weight_new(PANGO_WEIGHT_BOLD), from, to);
    mark(attributes, pango_attr_background_new(0xf6f6, 0xd3d3, 0x2d2d), from, to);
    mark(attributes, pango_attr_background_alpha_new(0x5000), from, to);
    gtk_label_set_text(label, g_strdelimit(text, "\t", ' '));
}

static void show_file(GtkLabel *label, const char *path, PangoAttrList *attributes) {
    g_autofree char *text = g_filename_display_name(path);
    const char *slash = strrchr(text, '/');

    mark(attributes, pango_attr_weight_new(PANGO_WEIGHT_BOLD), slash != NULL ? slash + 1 - text : 0,
         strlen(text));
    gtk_label_set_text(label, text);
}

void tl_search_row_show(GtkWidget *row, GtkTreeListRow *item, const char *folder) {
    GtkWidget *expander = gtk_widget_get_first_child(row);
    GtkWidget *line = gtk_widget_get_next_sibling(expander);
    GtkWidget *text = gtk_widget_get_next_sibling(line);
    GtkWidget *count = gtk_widget_get_next_sibling(text);
    g_autoptr(TlSearchResult) result = item != NULL ? gtk_tree_list_row_get_item(item) : NULL;
    const gboolean is_file = result != NULL && tl_search_result_is_file(result);

    gtk_tree_expander_set_list_row(GTK_TREE_EXPANDER(expander), is_file ? item : NULL);
    if (result == NULL)
        return;

    const TlPatternMatch *match = tl_search_result_get_match(result);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    g_autofree char *number = g_strdup_printf(
        "%u", is_file ? g_list_model_get_n_items(G_LIST_MODEL(result)) : match->line);

    if (is_file)
        show_file(GTK_LABEL(text), tl_files_relative(folder, tl_search_result_get_file(result)),
                  attributes);
    else
        show_match(GTK_LABEL(text), match, attributes);
    gtk_label_set_attributes(GTK_LABEL(text), attributes);
    gtk_label_set_ellipsize(GTK_LABEL(text), is_file ? PANGO_ELLIPSIZE_START : PANGO_ELLIPSIZE_END);
    gtk_widget_set_css_classes(text, (const char *[]){is_file ? NULL : "monospace", NULL});
    gtk_label_set_text(GTK_LABEL(is_file ? count : line), number);
    gtk_widget_set_visible(expander, is_file);
    gtk_widget_set_visible(count, is_file);
    gtk_widget_set_visible(line, !is_file);
}
