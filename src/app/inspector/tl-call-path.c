#include "tl-call-path.h"

#include "tl-facts.h"
#include "tl-gestures.h"
#include "tl-legend.h"
#include "tl-tooltip.h"

#include <glib/gi18n.h>

enum {
    MOST_FRAMES = 24
};

struct _TlCallPath {
    AdwBin parent_instance;

    TlTool *tool;
    GtkListBox *list;
    GtkWidget *more;
    TlNodeId frames[MOST_FRAMES];
    int n_frames;
};

G_DEFINE_FINAL_TYPE(TlCallPath, tl_call_path, ADW_TYPE_BIN)

static TlTarget aim_at_row(TlCallPath *self, GtkListBoxRow *row) {
    TlTarget target = {0};

    if (row == NULL)
        return target;
    gtk_widget_get_allocation(GTK_WIDGET(row), &target.area);
    target.selection = tl_selection_with_path(tl_tool_get_selection(self->tool),
                                              self->frames[gtk_list_box_row_get_index(row)]);
    return target;
}

static TlTarget aim_at_point(double x, double y, gpointer data) {
    TlCallPath *self = data;
    return aim_at_row(self, gtk_list_box_get_row_at_y(self->list, (int)y));
}

static TlTarget aim_at_focus(gpointer data) {
    TlCallPath *self = data;
    return aim_at_row(self, GTK_LIST_BOX_ROW(gtk_widget_get_focus_child(GTK_WIDGET(self->list))));
}

static GtkWidget *new_frame(const TlCosts *costs, TlNodeId n) {
    const TlNode *node = &costs->profile->nodes[n];
    const TlFunction *function = tl_symbols_get_function(costs->symbols, node->function);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);

    gtk_box_append(GTK_BOX(box),
                   tl_facts_new_swatch(tl_legend_get_function_colour(costs->run, node->function)));
    gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "label", function->brief, "ellipsize",
                                              PANGO_ELLIPSIZE_MIDDLE, NULL));
    if (node->flags & TL_NODE_INLINED) {
        GtkWidget *mark = gtk_label_new(_("inlined"));
        gtk_widget_add_css_class(mark, "note");
        gtk_box_append(GTK_BOX(box), mark);
    }
    tl_tooltip_set(box, function->name);
    return box;
}

static void fill(TlCallPath *self, const TlCosts *costs, TlNodeId n) {
    for (; self->n_frames > 0; self->n_frames--)
        gtk_list_box_remove(self->list, GTK_WIDGET(gtk_list_box_get_row_at_index(self->list, 0)));
    if (n == TL_NO_ID)
        return;

    for (; n != TL_ROOT_NODE && self->n_frames < MOST_FRAMES; n = costs->profile->nodes[n].parent) {
        self->frames[self->n_frames++] = n;
        gtk_list_box_append(self->list, new_frame(costs, n));
    }
    gtk_widget_set_visible(self->more, n != TL_ROOT_NODE);
}

void tl_call_path_update(TlCallPath *self, const TlSelection *selection, TlSelectedParts changed) {
    int index = 0;

    /* A step to a caller keeps the list, so that the way back stays in view. */
    while (index < self->n_frames && self->frames[index] != selection->path)
        index++;
    if (index == self->n_frames || index == MOST_FRAMES - 1 ||
        (changed & (TL_SELECTED_RUN | TL_SELECTED_COLOURS))) {
        fill(self, selection->costs, selection->path);
        index = 0;
    }
    gtk_list_box_select_row(self->list, gtk_list_box_get_row_at_index(self->list, index));
    gtk_widget_set_visible(GTK_WIDGET(self), self->n_frames > 0);
}

static void tl_call_path_class_init(TlCallPathClass *klass) {
}

static void tl_call_path_init(TlCallPath *self) {
    GtkBox *facts = tl_facts_new();

    self->list = GTK_LIST_BOX(gtk_list_box_new());
    gtk_widget_add_css_class(GTK_WIDGET(self->list), "call-path");
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->list), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Callers on the path"), -1);
    tl_facts_add_title(facts, _("Call Path"), NULL);
    gtk_box_append(facts, GTK_WIDGET(self->list));
    tl_facts_add_note(facts, _("Select the last caller to see those above it."));
    self->more = gtk_widget_get_last_child(GTK_WIDGET(facts));
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(facts));
}

GtkWidget *tl_call_path_new(TlTool *tool) {
    static const TlGestures gestures = {
        .at_point = aim_at_point, .focused = aim_at_focus, .tool_id = "inspector"};
    TlCallPath *self = g_object_new(TL_TYPE_CALL_PATH, NULL);

    self->tool = tool;
    tl_gestures_attach(GTK_WIDGET(self->list), tool, &gestures, self);
    return GTK_WIDGET(self);
}
