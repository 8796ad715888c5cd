#include "tl-build-problems.h"

#include "tl-config.h"
#include "tl-files.h"

#include <glib/gi18n.h>

enum {
    SPACING = 8,
    LONGEST_SHOWN_MESSAGE = 1000, /* letters; a template's may have many thousands */
    WIDEST_PLACE = 48,
};

struct _TlBuildProblems {
    PanelWidget parent_instance;

    TlProblemList *problems;
    char *folder;
    GtkTreeListModel *tree;

    GtkListView *list;
    GtkSingleSelection *rows;
    GtkWidget *placeholder;
};

G_DEFINE_FINAL_TYPE(TlBuildProblems, tl_build_problems, PANEL_TYPE_WIDGET)

static const TlDiagnostic *get_diagnostic(GtkTreeListRow *row) {
    g_autoptr(TlProblem) problem = gtk_tree_list_row_get_item(row);
    return tl_problem_get_diagnostic(problem);
}

static char *dup_place(const TlBuildProblems *self, const TlDiagnostic *diagnostic) {
    if (diagnostic->file == NULL)
        return g_strdup("");

    const char *relative = tl_files_relative(self->folder, diagnostic->file);
    g_autofree char *name = g_filename_display_name(relative != NULL ? relative : diagnostic->file);
    if (diagnostic->column > 0)
        return g_strdup_printf("%s:%u:%u", name, diagnostic->line, diagnostic->printed_column);
    return diagnostic->line > 0 ? g_strdup_printf("%s:%u", name, diagnostic->line) : g_strdup(name);
}

static void on_row_clicked(GtkGesture *gesture, int n_presses, double x, double y,
                           GtkListItem *item) {
    gtk_widget_activate_action(gtk_list_item_get_child(item), "list.activate-item", "u",
                               gtk_list_item_get_position(item));
    /* Or the row would take the keyboard back from the editor. */
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void set_up_item(GtkSignalListItemFactory *factory, GtkListItem *item) {
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SPACING));
    GtkGesture *click = gtk_gesture_click_new();

    gtk_box_append(box, gtk_image_new());
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_START,
                                     "max-width-chars", WIDEST_PLACE, "css-classes",
                                     (const char *[]){"place", NULL}, NULL));
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                     PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL));
    g_signal_connect(click, "released", G_CALLBACK(on_row_clicked), item);
    gtk_widget_add_controller(GTK_WIDGET(box), GTK_EVENT_CONTROLLER(click));
    gtk_list_item_set_child(item, g_object_new(GTK_TYPE_TREE_EXPANDER, "child", box, NULL));
}

static void bind_item(TlBuildProblems *self, GtkListItem *item) {
    static const char *const looks[][3] = {
        [TL_SEVERITY_NOTE] = {"dialog-information-symbolic", "dim-label", N_("Note")},
        [TL_SEVERITY_WARNING] = {"dialog-warning-symbolic", "warning", N_("Warning")},
        [TL_SEVERITY_ERROR] = {"dialog-error-symbolic", "error", N_("Error")},
    };
    GtkTreeExpander *expander = GTK_TREE_EXPANDER(gtk_list_item_get_child(item));
    const TlDiagnostic *diagnostic = get_diagnostic(gtk_list_item_get_item(item));
    const char *const *look = looks[diagnostic->severity];
    GtkWidget *icon = gtk_widget_get_first_child(gtk_tree_expander_get_child(expander));
    GtkWidget *place_label = gtk_widget_get_next_sibling(icon);
    GtkWidget *message_label = gtk_widget_get_next_sibling(place_label);
    g_autofree char *place = dup_place(self, diagnostic);
    g_autofree char *message = g_utf8_substring(
        diagnostic->message, 0, MIN(g_utf8_strlen(diagnostic->message, -1), LONGEST_SHOWN_MESSAGE));

    gtk_tree_expander_set_list_row(expander, gtk_list_item_get_item(item));
    gtk_image_set_from_icon_name(GTK_IMAGE(icon), look[0]);
    gtk_widget_set_css_classes(icon, (const char *[]){look[1], NULL});
    gtk_accessible_update_property(GTK_ACCESSIBLE(icon), GTK_ACCESSIBLE_PROPERTY_LABEL, _(look[2]),
                                   -1);
    gtk_label_set_text(GTK_LABEL(place_label), place);
    gtk_widget_set_visible(place_label, *place != '\0');
    gtk_label_set_text(GTK_LABEL(message_label), message);
    gtk_widget_set_tooltip_text(message_label, message);
}

static void on_activated(TlBuildProblems *self, guint position) {
    g_autoptr(GtkTreeListRow) row = gtk_tree_list_model_get_row(self->tree, position);

    gtk_single_selection_set_selected(self->rows, position);
    tl_problem_list_choose(self->problems, get_diagnostic(row));
}

static void on_chosen(TlBuildProblems *self, const TlDiagnostic *diagnostic) {
    GtkTreeListRow *selected = gtk_single_selection_get_selected_item(self->rows);
    const int position = tl_problem_list_get_position(self->problems);
    if (position < 0 || (selected != NULL && get_diagnostic(selected) == diagnostic))
        return;

    g_autoptr(GtkTreeListRow) row = gtk_tree_list_model_get_child_row(self->tree, position);
    gtk_single_selection_set_selected(self->rows, gtk_tree_list_row_get_position(row));
    if (gtk_widget_get_mapped(GTK_WIDGET(self->list)))
        gtk_widget_activate_action(GTK_WIDGET(self->list), "list.scroll-to-item", "u",
                                   gtk_tree_list_row_get_position(row));
}

static void on_changed(TlBuildProblems *self) {
    gtk_widget_set_visible(self->placeholder,
                           tl_problem_list_get_diagnostics(self->problems)->len == 0);
}

static void fold(GtkWidget *widget, const char *action, GVariant *is_open) {
    GtkTreeListRow *row = gtk_single_selection_get_selected_item(TL_BUILD_PROBLEMS(widget)->rows);
    if (row != NULL)
        gtk_tree_list_row_set_expanded(row, g_variant_get_boolean(is_open));
}

static void copy(GtkWidget *widget, const char *action, GVariant *parameter) {
    const TlBuildProblems *self = TL_BUILD_PROBLEMS(widget);
    GtkTreeListRow *row = gtk_single_selection_get_selected_item(self->rows);
    if (row == NULL)
        return;

    g_autofree char *place = dup_place(self, get_diagnostic(row));
    g_autofree char *text =
        g_strconcat(place, *place != '\0' ? ": " : "", get_diagnostic(row)->message, NULL);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(widget), text);
}

static GtkWidget *get_default_focus(PanelWidget *widget) {
    return GTK_WIDGET(TL_BUILD_PROBLEMS(widget)->list);
}

static void tl_build_problems_finalize(GObject *object) {
    TlBuildProblems *self = TL_BUILD_PROBLEMS(object);

    g_object_unref(self->tree);
    g_object_unref(self->problems);
    g_free(self->folder);
    G_OBJECT_CLASS(tl_build_problems_parent_class)->finalize(object);
}

static void tl_build_problems_class_init(TlBuildProblemsClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tl_build_problems_finalize;
    PANEL_WIDGET_CLASS(klass)->get_default_focus = get_default_focus;

    gtk_widget_class_set_template_from_resource(widget_class,
                                                TL_RESOURCE_PATH "/build-problems.ui");
    gtk_widget_class_bind_template_child(widget_class, TlBuildProblems, list);
    gtk_widget_class_bind_template_child(widget_class, TlBuildProblems, rows);
    gtk_widget_class_bind_template_child(widget_class, TlBuildProblems, placeholder);
    gtk_widget_class_bind_template_callback(widget_class, set_up_item);
    gtk_widget_class_bind_template_callback(widget_class, bind_item);
    gtk_widget_class_bind_template_callback(widget_class, on_activated);
    gtk_widget_class_install_action(widget_class, "problems.fold", "b", fold);
    gtk_widget_class_install_action(widget_class, "problems.copy", NULL, copy);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "problems.copy",
                                        NULL);
}

static void tl_build_problems_init(TlBuildProblems *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

static GListModel *new_notes(gpointer problem, gpointer user_data) {
    return tl_problem_new_notes(problem);
}

GtkWidget *tl_build_problems_new(TlProblemList *problems, const char *folder) {
    TlBuildProblems *self = g_object_new(TL_TYPE_BUILD_PROBLEMS, NULL);

    self->problems = g_object_ref(problems);
    self->folder = g_strdup(folder);
    self->tree = gtk_tree_list_model_new(g_object_ref(tl_problem_list_get_model(problems)), FALSE,
                                         FALSE, new_notes, NULL, NULL);
    gtk_single_selection_set_model(self->rows, G_LIST_MODEL(self->tree));
    g_signal_connect_object(problems, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(problems, "chosen", G_CALLBACK(on_chosen), self, G_CONNECT_SWAPPED);
    on_changed(self);
    return GTK_WIDGET(self);
}
