#include "tl-callers-view.h"

#include "tl-config.h"
#include "tl-cost-list.h"
#include "tl-legend.h"

#include <glib/gi18n.h>

struct _TlCallersView {
    TlProfileView parent_instance;

    GtkStack *pages;
    GtkPaned *paned;
    GtkBox *lower;
    GtkLabel *name_label;
    GtkLabel *costs_label;

    TlCostList *callers;
    TlCostList *callees;
    TlSelection *selection;
    TlViewOptions options;
    char *search;
    TlFunctionId centre;
};

G_DEFINE_FINAL_TYPE(TlCallersView, tl_callers_view, TL_TYPE_PROFILE_VIEW)

static void show_centre(const TlCallersView *self) {
    const TlCosts *costs = self->selection->costs;
    const TlFunction *function = tl_symbols_get_function(costs->symbols, self->centre);
    const TlFlatRow *row = tl_flat_find(self->selection->flat, self->centre);
    const TlColour colour = tl_legend_get_function_colour(costs->run, self->centre);
    g_autofree char *brief = g_utf8_make_valid(function->brief, -1);
    g_autofree char *whole = g_utf8_make_valid(function->name, -1);
    g_autofree char *markup = g_markup_printf_escaped(
        "<span color='#%02x%02x%02x'>■</span> %s", (guint)(colour.red * 255),
        (guint)(colour.green * 255), (guint)(colour.blue * 255), brief);
    g_autoptr(GString) text = g_string_new(row == NULL ? _("No cost here") : NULL);

    for (TlColumn column = TL_COLUMN_SELF; row != NULL && column <= TL_COLUMN_CALLS; column++) {
        g_autofree char *value = tl_column_format(column, row, costs, self->options.as_shares);
        if (*value != '\0')
            g_string_append_printf(text, "%s%s %s", text->len > 0 ? "  ·  " : "",
                                   tl_column_get_title(column, TL_GROUP_FUNCTION), value);
    }
    gtk_label_set_markup(self->name_label, markup);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->name_label), whole);
    gtk_label_set_text(self->costs_label, text->str);
}

static void show_around(TlCallersView *self, TlFunctionId centre) {
    TlCostList *const lists[] = {self->callers, self->callees};

    self->centre = centre;
    gtk_stack_set_visible_child_name(self->pages, centre != TL_NO_ID ? "lists" : "nothing");
    if (centre == TL_NO_ID)
        return;
    show_centre(self);
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        tl_cost_list_set_root(lists[i], centre);
        tl_profile_view_show(TL_PROFILE_VIEW(lists[i]), self->selection, &self->options);
    }
}

static void centre_on_selection(TlCallersView *self) {
    show_around(self, self->selection->function);
}

static void tl_callers_view_show(TlProfileView *view, TlSelection *selection,
                                 const TlViewOptions *options) {
    TlCallersView *self = TL_CALLERS_VIEW(view);
    g_autoptr(TlSelection) previous = self->selection;
    const gboolean stays =
        previous != NULL && previous->run == selection->run &&
        (previous->function == selection->function || tl_cost_list_is_publishing(self->callers) ||
         tl_cost_list_is_publishing(self->callees));

    self->selection = tl_selection_ref(selection);
    g_free(self->search);
    self->options = *options;
    self->options.search = self->search = g_strdup(options->search);
    show_around(self, stays ? self->centre : selection->function);
}

static void tl_callers_view_list_outlines(TlProfileView *view, GPtrArray *outlines) {
    const TlCallersView *self = TL_CALLERS_VIEW(view);
    const TlProfileViewClass *list_class = TL_PROFILE_VIEW_GET_CLASS(self->callers);

    if (self->centre == TL_NO_ID)
        return;
    list_class->list_outlines(TL_PROFILE_VIEW(self->callers), outlines);
    list_class->list_outlines(TL_PROFILE_VIEW(self->callees), outlines);
}

static gboolean tl_callers_view_grab_focus(GtkWidget *widget) {
    const TlCallersView *self = TL_CALLERS_VIEW(widget);
    return gtk_widget_grab_focus(GTK_WIDGET(self->callees)) ||
           gtk_widget_grab_focus(GTK_WIDGET(self->callers));
}

static void tl_callers_view_accept_search(TlProfileView *view) {
    gtk_widget_grab_focus(GTK_WIDGET(view));
}

static void tl_callers_view_dispose(GObject *object) {
    TlCallersView *self = TL_CALLERS_VIEW(object);

    g_clear_pointer(&self->selection, tl_selection_unref);
    g_clear_pointer(&self->search, g_free);
    G_OBJECT_CLASS(tl_callers_view_parent_class)->dispose(object);
}

static void tl_callers_view_class_init(TlCallersViewClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    TlProfileViewClass *view_class = TL_PROFILE_VIEW_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tl_callers_view_dispose;
    widget_class->grab_focus = tl_callers_view_grab_focus;
    view_class->show = tl_callers_view_show;
    view_class->accept_search = tl_callers_view_accept_search;
    view_class->list_outlines = tl_callers_view_list_outlines;

    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/callers-view.ui");
    gtk_widget_class_bind_template_child(widget_class, TlCallersView, pages);
    gtk_widget_class_bind_template_child(widget_class, TlCallersView, paned);
    gtk_widget_class_bind_template_child(widget_class, TlCallersView, lower);
    gtk_widget_class_bind_template_child(widget_class, TlCallersView, name_label);
    gtk_widget_class_bind_template_child(widget_class, TlCallersView, costs_label);
}

static void tl_callers_view_init(TlCallersView *self) {
    self->centre = TL_NO_ID;
    gtk_widget_init_template(GTK_WIDGET(self));
}

static TlCostList *new_list(TlCallersView *self, TlTool *tool, TlListRole role) {
    GtkWidget *list = tl_cost_list_new(tool, role);

    gtk_widget_set_vexpand(list, TRUE);
    g_signal_connect_swapped(list, "opened", G_CALLBACK(centre_on_selection), self);
    return TL_COST_LIST(list);
}

GtkWidget *tl_callers_view_new(TlTool *tool) {
    TlCallersView *self = g_object_new(TL_TYPE_CALLERS_VIEW, NULL);

    self->callers = new_list(self, tool, TL_LIST_CALLERS);
    self->callees = new_list(self, tool, TL_LIST_CALLEES);
    gtk_paned_set_start_child(self->paned, GTK_WIDGET(self->callers));
    gtk_box_append(self->lower, GTK_WIDGET(self->callees));
    return GTK_WIDGET(self);
}
