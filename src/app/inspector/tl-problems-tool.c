#include "tl-problems-tool.h"

#include <glib/gi18n.h>

enum {
    SPACING = 8
};

struct _TlProblemsTool {
    TlTool parent_instance;

    GtkScrolledWindow *scroller;
};

G_DEFINE_FINAL_TYPE(TlProblemsTool, tl_problems_tool, TL_TYPE_TOOL)

static void add_line(GtkBox *list, const char *icon_name, const char *style, const char *text) {
    GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SPACING));
    GtkWidget *icon = g_object_new(GTK_TYPE_IMAGE, "icon-name", icon_name, "valign",
                                   GTK_ALIGN_START, "margin-top", 2, NULL);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", valid, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE,
                     "wrap-mode", PANGO_WRAP_WORD_CHAR, "selectable", TRUE, NULL);

    /* Otherwise it selects all of its text when the focus passes. */
    gtk_widget_set_focusable(label, FALSE);
    gtk_widget_add_css_class(icon, style);
    gtk_box_append(row, icon);
    gtk_box_append(row, label);
    gtk_box_append(list, GTK_WIDGET(row));
}

static void tl_problems_tool_update(TlTool *tool, const TlSelection *selection,
                                    TlSelectedParts changed) {
    if (!(changed & TL_SELECTED_RUN) || selection->run == NULL)
        return;

    const char *const *problem = tl_run_get_problems(selection->run);
    GtkBox *list = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, SPACING));

    if (tl_run_is_incomplete(selection->run))
        add_line(list, "dialog-error-symbolic", "error",
                 _("This trace is incomplete. Every view shows what could be read."));
    for (; *problem != NULL; problem++)
        add_line(list, "dialog-warning-symbolic", "warning", *problem);
    gtk_widget_add_css_class(GTK_WIDGET(list), "problem-list");
    gtk_scrolled_window_set_child(TL_PROBLEMS_TOOL(tool)->scroller, GTK_WIDGET(list));
}

static void tl_problems_tool_class_init(TlProblemsToolClass *klass) {
    TL_TOOL_CLASS(klass)->update = tl_problems_tool_update;
}

static void tl_problems_tool_init(TlProblemsTool *self) {
    self->scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                  "vexpand", TRUE, NULL);
    g_object_set(self, "title", _("Problems"), "icon-name", "dialog-warning-symbolic", "child",
                 self->scroller, NULL);
}

GtkWidget *tl_problems_tool_new(TlBus *bus) {
    return g_object_new(TL_TYPE_PROBLEMS_TOOL, "bus", bus, NULL);
}
