#include "tl-methods.h"

#include "tl-list.h"
#include "tl-symbol-line.h"

#include <glib/gi18n.h>

struct _TlMethods {
    GtkBox parent_instance;

    GtkLabel *heading;
    TlList *list;
    TlTool *tool;

    TlCatalog *catalog;    /* which keeps the symbols */
    const TlSymbol *class; /* or NULL */
    GArray *members;
    gboolean is_by_cost;
};

G_DEFINE_FINAL_TYPE(TlMethods, tl_methods, GTK_TYPE_BOX)

static const TlMember *get_member(const TlMethods *self, guint position) {
    return &g_array_index(self->members, TlMember, position);
}

static guint find(const TlMethods *self, TlSymbolId id) {
    for (guint i = 0; i < self->members->len; i++)
        if (get_member(self, i)->symbol->id == id)
            return i;
    return GTK_INVALID_LIST_POSITION;
}

gboolean tl_methods_has(TlMethods *self, TlSymbolId id) {
    return find(self, id) != GTK_INVALID_LIST_POSITION;
}

static TlListLine new_line(guint position, gpointer data) {
    const TlMethods *self = data;
    const TlMember *member = get_member(self, position);
    TlListLine line = tl_symbol_line_new_for_member(member, self->class, TRUE);

    for (guint i = 0; i < self->members->len; i++) {
        const TlMember *other = get_member(self, i);
        line.needs_detail |= other != member && other->owner == member->owner &&
                             g_str_equal(other->symbol->name, member->symbol->name);
    }
    tl_symbol_line_add_cost(&line, member->symbol,
                            tl_catalog_find_cost(self->catalog, member->symbol->id),
                            self->catalog->costs);
    return line;
}

static double get_cost(const TlCatalog *catalog, const TlMember *member) {
    const TlFlatRow *row = tl_catalog_find_cost(catalog, member->symbol->id);
    return row != NULL ? row->inclusive : -1;
}

static int by_falling_cost(gconstpointer a, gconstpointer b, gpointer catalog) {
    const double lead = get_cost(catalog, b) - get_cost(catalog, a);
    return (lead > 0) - (lead < 0);
}

static void fill(TlMethods *self, TlCatalog *catalog, const TlSymbol *class) {
    g_autoptr(TlCatalog) old = self->catalog;
    g_autoptr(GArray) all =
        class != NULL ? tl_members_list(tl_code_get_index(catalog->code), class) : NULL;
    g_autofree char *heading =
        class != NULL ? g_strdup_printf(_("Methods of %s"), class->name) : g_strdup(_("Methods"));

    if (class == NULL || self->class == NULL || class->id != self->class->id)
        tl_list_reveal(self->list, 0);
    self->catalog = tl_catalog_ref(catalog);
    self->class = class;
    g_array_set_size(self->members, 0);
    for (guint i = 0; all != NULL && i < all->len; i++)
        if (tl_symbol_is_callable(g_array_index(all, TlMember, i).symbol))
            g_array_append_val(self->members, g_array_index(all, TlMember, i));
    if (self->is_by_cost)
        g_array_sort_with_data(self->members, by_falling_cost, catalog);
    gtk_label_set_text(self->heading, heading);
    tl_list_set_placeholder(self->list,
                            class != NULL ? _("It has no methods.") : _("Select a class."));
    tl_list_refill(self->list, self->members->len, 0);
}

TlSymbolId tl_methods_show(TlMethods *self, TlCatalog *catalog, TlSymbolId selected,
                           gboolean by_cost) {
    const TlSymbol *symbol = tl_code_get_symbol(catalog->code, selected);
    const TlSymbol *class = symbol != NULL && symbol->kind == TL_SYMBOL_CLASS
                                ? symbol
                                : tl_code_get_class_of(catalog->code, symbol);

    if (self->class != NULL && (class == NULL || tl_methods_has(self, selected)))
        class = tl_code_get_symbol(catalog->code, self->class->id);
    if (catalog != self->catalog || class != self->class || by_cost != self->is_by_cost) {
        self->is_by_cost = by_cost;
        fill(self, catalog, class);
    }

    const guint position = find(self, selected);
    if (position != tl_list_get_selected(self->list))
        tl_list_reveal(self->list, position);
    tl_list_select(self->list, position);
    return class != NULL ? class->id : 0;
}

static TlTarget aim_at_item(GtkListItem *item, gpointer data) {
    const TlMethods *self = data;
    return (TlTarget){
        tl_selection_with_symbol(tl_tool_get_selection(self->tool),
                                 get_member(self, gtk_list_item_get_position(item))->symbol)};
}

void tl_methods_attach(TlMethods *self, TlTool *tool) {
    static const TlGestures gestures = {.of_item = aim_at_item, .tool_id = "browser"};

    self->tool = tool;
    tl_gestures_attach(tl_list_get_view(self->list), tool, &gestures, self);
}

static void tl_methods_finalize(GObject *object) {
    TlMethods *self = TL_METHODS(object);

    g_array_unref(self->members);
    g_clear_pointer(&self->catalog, tl_catalog_unref);
    G_OBJECT_CLASS(tl_methods_parent_class)->finalize(object);
}

static void tl_methods_class_init(TlMethodsClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = tl_methods_finalize;
}

static void tl_methods_init(TlMethods *self) {
    self->members = g_array_new(FALSE, FALSE, sizeof(TlMember));
    self->heading = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                 "max-width-chars", 10, NULL);
    self->list = g_object_new(TL_TYPE_LIST, NULL);
    tl_list_set_source(self->list, _("Listed methods"), new_line, self);
    gtk_widget_add_css_class(GTK_WIDGET(self->heading), "category-heading");
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->heading));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->list));
}
