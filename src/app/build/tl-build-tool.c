#include "tl-build-tool.h"

#include "tl-background.h"
#include "tl-config.h"
#include "tl-targets.h"

#include <glib/gi18n.h>

enum {
    SPACING = 8
};

typedef struct {
    TlProject *project;
    TlSettings *settings;
    TlBuildSystem system;
    GStrv targets;
    GStrv programs;
    gboolean are_exact;
} Survey;

struct _TlBuildTool {
    PanelWidget parent_instance;

    TlProject *project;
    TlSettings *settings; /* that the rows show */
    GStrv programs;
    GCancellable *surveying;

    GtkListView *list;
    GtkSingleSelection *rows;
    GtkStringList *names;
    GtkLabel *system_label;
    GtkLabel *hint;
    GtkActionable *target_button;
    GtkActionable *options_button;
    GtkButton *makefile_button;
};

G_DEFINE_FINAL_TYPE(TlBuildTool, tl_build_tool, PANEL_TYPE_WIDGET)

static const char *get_selected(const TlBuildTool *self) {
    GtkStringObject *item = gtk_single_selection_get_selected_item(self->rows);
    return item != NULL ? gtk_string_object_get_string(item) : NULL;
}

static void aim(GtkActionable *button, const char *action, const char *target) {
    gtk_actionable_set_action_name(button, NULL);
    gtk_widget_set_sensitive(GTK_WIDGET(button), target != NULL);
    if (target != NULL) {
        gtk_actionable_set_action_target(button, "s", target);
        gtk_actionable_set_action_name(button, action);
    }
}

static void on_selected(TlBuildTool *self) {
    aim(self->target_button, "project.build-target", get_selected(self));
    aim(self->options_button, "project.target-options", get_selected(self));
}

static void on_activated(TlBuildTool *self, guint position) {
    gtk_widget_activate_action(GTK_WIDGET(self), "project.build-target", "s",
                               gtk_string_list_get_string(self->names, position));
}

static void set_up_item(GtkSignalListItemFactory *factory, GtkListItem *item) {
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SPACING));

    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                     PANGO_ELLIPSIZE_MIDDLE, NULL));
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "css-classes",
                                     (const char *[]){"dim-label", "caption", NULL}, NULL));
    gtk_list_item_set_child(item, GTK_WIDGET(box));
}

static const char *describe(const TlBuildTool *self, const char *target) {
    if (g_str_equal(target, self->settings->target))
        return _("default");
    if (tl_settings_find_target(self->settings, target) != NULL)
        return _("own options");
    return g_strv_contains((const char *const *)self->programs, target) ? _("program") : "";
}

static void bind_item(TlBuildTool *self, GtkListItem *item) {
    GtkWidget *box = gtk_list_item_get_child(item);
    const char *target = gtk_string_object_get_string(gtk_list_item_get_item(item));

    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(box)), target);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(box)), describe(self, target));
    gtk_widget_set_tooltip_text(box, target);
}

static void compute_survey(gpointer job) {
    Survey *survey = job;

    survey->settings = tl_project_dup_settings(survey->project);
    survey->system = tl_project_find_build_system(survey->project, survey->settings);
    survey->targets = tl_targets_dup(survey->project, &survey->are_exact);
    survey->programs = tl_project_dup_programs(survey->project);
}

static void show_system(const TlBuildTool *self, const Survey *survey) {
    const gboolean has_none = survey->system == TL_BUILD_SYSTEM_AUTOMATIC;
    const gboolean is_generated = *survey->settings->recipe.files != '\0';
    g_autofree char *makefile = g_filename_display_name(survey->settings->makefile);

    gtk_label_set_text(self->system_label,
                       survey->system == TL_BUILD_SYSTEM_MAKE && *makefile != '\0' ? makefile
                       : has_none                                                  ? ""
                                  : tl_build_system_get_label(survey->system));
    gtk_label_set_text(self->hint, has_none ? _("There is no Makefile yet.")
                                            : _("The first build may find more."));
    gtk_widget_set_visible(GTK_WIDGET(self->hint), has_none || !survey->are_exact);
    gtk_button_set_label(self->makefile_button,
                         is_generated ? _("Files and Flags…") : _("Generate Makefile…"));
    gtk_widget_set_visible(GTK_WIDGET(self->makefile_button), has_none || is_generated);
}

static void apply_survey(gpointer job, gpointer owner) {
    TlBuildTool *self = owner;
    Survey *survey = job;
    g_autofree char *selected = g_strdup(get_selected(self));

    show_system(self, survey);
    g_clear_pointer(&self->settings, tl_settings_free);
    g_strfreev(self->programs);
    self->settings = g_steal_pointer(&survey->settings);
    self->programs = g_steal_pointer(&survey->programs);
    gtk_string_list_splice(self->names, 0, g_list_model_get_n_items(G_LIST_MODEL(self->names)),
                           (const char *const *)survey->targets);
    for (guint i = 0; survey->targets[i] != NULL; i++) {
        if (i > 0 && g_strcmp0(survey->targets[i], selected) != 0)
            continue;
        gtk_single_selection_set_selected(self->rows, i);
        gtk_widget_activate_action(GTK_WIDGET(self->list), "list.scroll-to-item", "u", i);
    }
    on_selected(self);
}

static void free_survey(gpointer job) {
    Survey *survey = job;

    g_object_unref(survey->project);
    g_clear_pointer(&survey->settings, tl_settings_free);
    g_strfreev(survey->targets);
    g_strfreev(survey->programs);
    g_free(survey);
}

void tl_build_tool_refresh(TlBuildTool *self) {
    static const TlBackgroundWork work = {compute_survey, apply_survey, free_survey};
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;

    Survey *survey = g_new0(Survey, 1);
    survey->project = g_object_ref(self->project);
    tl_background_start(&self->surveying, &work, survey, self);
}

static GtkWidget *get_default_focus(PanelWidget *widget) {
    return GTK_WIDGET(TL_BUILD_TOOL(widget)->list);
}

static void tl_build_tool_dispose(GObject *object) {
    TlBuildTool *self = TL_BUILD_TOOL(object);

    tl_background_cancel(&self->surveying);
    if (self->rows != NULL)
        g_signal_handlers_disconnect_by_data(g_steal_pointer(&self->rows), self);
    G_OBJECT_CLASS(tl_build_tool_parent_class)->dispose(object);
}

static void tl_build_tool_finalize(GObject *object) {
    TlBuildTool *self = TL_BUILD_TOOL(object);

    g_object_unref(self->project);
    g_clear_pointer(&self->settings, tl_settings_free);
    g_strfreev(self->programs);
    G_OBJECT_CLASS(tl_build_tool_parent_class)->finalize(object);
}

static void tl_build_tool_class_init(TlBuildToolClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tl_build_tool_dispose;
    G_OBJECT_CLASS(klass)->finalize = tl_build_tool_finalize;
    PANEL_WIDGET_CLASS(klass)->get_default_focus = get_default_focus;

    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/build-tool.ui");
    gtk_widget_class_bind_template_child(widget_class, TlBuildTool, list);
    gtk_widget_class_bind_template_child(widget_class, TlBuildTool, rows);
    gtk_widget_class_bind_template_child(widget_class, TlBuildTool, names);
    gtk_widget_class_bind_template_child(widget_class, TlBuildTool, system_label);
    gtk_widget_class_bind_template_child(widget_class, TlBuildTool, hint);
    gtk_widget_class_bind_template_child(widget_class, TlBuildTool, target_button);
    gtk_widget_class_bind_template_child(widget_class, TlBuildTool, options_button);
    gtk_widget_class_bind_template_child(widget_class, TlBuildTool, makefile_button);
    gtk_widget_class_bind_template_callback(widget_class, set_up_item);
    gtk_widget_class_bind_template_callback(widget_class, bind_item);
    gtk_widget_class_bind_template_callback(widget_class, on_activated);
}

static void tl_build_tool_init(TlBuildTool *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect_swapped(self->rows, "notify::selected-item", G_CALLBACK(on_selected), self);
    g_signal_connect_after(self, "map", G_CALLBACK(tl_build_tool_refresh), NULL);
    on_selected(self);
}

GtkWidget *tl_build_tool_new(TlProject *project) {
    TlBuildTool *self = g_object_new(TL_TYPE_BUILD_TOOL, NULL);

    self->project = g_object_ref(project);
    g_signal_connect_object(project, "changed", G_CALLBACK(tl_build_tool_refresh), self,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
