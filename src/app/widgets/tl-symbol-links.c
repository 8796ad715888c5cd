#include "tl-symbol-links.h"

#include "tl-tool.h"
#include "tl-tooltip.h"

#include <glib/gi18n.h>

enum {
    FIRST_LINKS = 12,
    MORE_LINKS = 300,
};

typedef struct {
    TlSymbolId id;
    TlListLine line;
} Link;

struct TlSymbolLinks {
    GArray *links;
    guint n_shown;
    GtkBox *box;
};

static void follow(GtkWidget *button, gpointer id) {
    TlTool *tool = TL_TOOL(gtk_widget_get_ancestor(button, TL_TYPE_TOOL));
    GtkWidget *popover = gtk_widget_get_ancestor(button, GTK_TYPE_POPOVER);
    const TlSelection *selection = tl_tool_get_selection(tool);
    const TlSymbol *symbol = tl_code_get_symbol(selection->code, GPOINTER_TO_SIZE(id));

    if (popover != NULL)
        gtk_popover_popdown(GTK_POPOVER(popover));
    if (symbol != NULL)
        tl_tool_publish(tool, tl_selection_with_symbol(selection, symbol));
}

static GtkWidget *new_link(TlSymbolId id, GtkWidget *child, const char *name,
                           const char *css_class) {
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "child", child, "focus-on-click", FALSE, NULL);

    gtk_widget_add_css_class(button, css_class);
    gtk_widget_set_cursor_from_name(button, "pointer");
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, valid,
                                   -1);
    g_signal_connect(button, "clicked", G_CALLBACK(follow), GSIZE_TO_POINTER(id));
    return button;
}

void tl_symbol_links_add_pair(GtkBox *facts, const char *name, const TlSymbol *symbol) {
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", symbol->name, "ellipsize",
                                    PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 22, NULL);
    GtkWidget *link = new_link(symbol->id, label, symbol->name, "link");

    tl_tooltip_set(link, symbol->qualified);
    gtk_widget_set_halign(link, GTK_ALIGN_START);
    tl_facts_add_widget_pair(facts, name, link);
}

static void clear_link(gpointer link) {
    tl_list_line_clear(&((Link *)link)->line);
}

static void free_links(gpointer data) {
    TlSymbolLinks *self = data;

    g_array_unref(self->links);
    g_free(self);
}

TlSymbolLinks *tl_symbol_links_new(void) {
    TlSymbolLinks *self = g_new0(TlSymbolLinks, 1);

    self->links = g_array_new(FALSE, FALSE, sizeof(Link));
    g_array_set_clear_func(self->links, clear_link);
    return self;
}

void tl_symbol_links_add(TlSymbolLinks *self, TlSymbolId id, const TlListLine *line) {
    const Link link = {id, *line};
    g_array_append_val(self->links, link);
}

static void show_links(TlSymbolLinks *self, GtkButton *more, guint count) {
    /* A button in the place of one or two lines would save nothing. */
    const guint end =
        self->links->len <= self->n_shown + count + 2 ? self->links->len : self->n_shown + count;
    g_autofree char *label = g_strdup_printf(_("%u more…"), self->links->len - end);

    for (; self->n_shown < end; self->n_shown++) {
        Link *link = &g_array_index(self->links, Link, self->n_shown);
        TlListRow *row = g_object_new(TL_TYPE_LIST_ROW, NULL);
        GtkWidget *button = new_link(link->id, GTK_WIDGET(row), link->line.name, "flat");

        tl_list_row_take_line(row, &link->line);
        link->line = (TlListLine){0};
        gtk_widget_insert_before(button, GTK_WIDGET(self->box), GTK_WIDGET(more));
    }
    gtk_button_set_label(more, label);
    gtk_widget_set_visible(GTK_WIDGET(more), end < self->links->len);
}

static void show_more(TlSymbolLinks *self, GtkButton *more) {
    show_links(self, more, MORE_LINKS);
}

void tl_symbol_links_finish(TlSymbolLinks *self, GtkBox *facts, const char *heading) {
    if (self->links->len == 0) {
        free_links(self);
        return;
    }

    GtkWidget *more = g_object_new(GTK_TYPE_BUTTON, "halign", GTK_ALIGN_START, NULL);
    self->box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    g_object_set_data_full(G_OBJECT(self->box), "tl-links", self, free_links);
    gtk_widget_add_css_class(GTK_WIDGET(self->box), "links");
    gtk_widget_add_css_class(more, "link");
    g_signal_connect_swapped(more, "clicked", G_CALLBACK(show_more), self);
    gtk_box_append(self->box, more);
    show_links(self, GTK_BUTTON(more), FIRST_LINKS);
    tl_facts_add_heading(facts, heading);
    gtk_box_append(facts, GTK_WIDGET(self->box));
}
