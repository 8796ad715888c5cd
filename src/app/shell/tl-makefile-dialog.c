#include "tl-makefile-dialog.h"

#include "tl-background.h"
#include "tl-builder.h"
#include "tl-config.h"
#include "tl-dialogs.h"
#include "tl-generator.h"
#include "tl-key-rows.h"
#include "tl-makefile-text.h"
#include "tl-walk.h"

#include <glib/gi18n.h>

typedef struct {
    TlProject *project;
    TlSettings *settings;
    GPtrArray *sources; /* all in the folder */
    char *name;         /* of the file to write; NULL if there is none */
    char *hint;
} Survey;

struct _TlMakefileDialog {
    TlFormDialog parent_instance;

    TlProject *project;
    GHashTable *is_ticked; /* from each listed path */
    GCancellable *surveying;

    GtkStringList *paths;
    AdwPreferencesGroup *files_group;
    AdwPreferencesGroup *options_group;
    GtkSwitch *mpi_switch;
    GtkWidget *compiler_rows[TL_LANGUAGE_NONE];
    GtkWidget *flags_rows[TL_LANGUAGE_NONE];
};

static guint generated_signal;

G_DEFINE_FINAL_TYPE(TlMakefileDialog, tl_makefile_dialog, TL_TYPE_FORM_DIALOG)

static GStrv dup_files(const TlMakefileDialog *self, gboolean only_ticked) {
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();

    for (guint i = 0; i < g_list_model_get_n_items(G_LIST_MODEL(self->paths)); i++) {
        const char *path = gtk_string_list_get_string(self->paths, i);
        if (!only_ticked || g_hash_table_lookup(self->is_ticked, path) != NULL)
            g_strv_builder_add(files, path);
    }
    return g_strv_builder_end(files);
}

static void set_title(GtkWidget *row, const char *what, const char *fallback) {
    g_autofree char *title = g_strdup_printf(_("%s (%s if empty)"), what, fallback);
    adw_preferences_row_set_title(ADW_PREFERENCES_ROW(row), title);
}

/* Only the languages of the ticked files have their rows. */
static void show_choice(TlMakefileDialog *self) {
    static const char *const titles[][2] = {
        [TL_LANGUAGE_C] = {N_("C Compiler"), N_("C Flags")},
        [TL_LANGUAGE_CXX] = {N_("C++ Compiler"), N_("C++ Flags")},
        [TL_LANGUAGE_FORTRAN] = {N_("Fortran Compiler"), N_("Fortran Flags")},
    };
    g_auto(GStrv) files = dup_files(self, TRUE);
    g_autofree char *count =
        g_strdup_printf(_("%u of %u are compiled. Headers are found by themselves."),
                        g_strv_length(files), g_hash_table_size(self->is_ticked));
    gboolean is_used[TL_LANGUAGE_NONE + 1] = {0};

    for (char **file = files; *file != NULL; file++)
        is_used[tl_file_language_of(*file)] = TRUE;
    for (TlLanguage language = 0; language < TL_LANGUAGE_NONE; language++) {
        gtk_widget_set_visible(self->compiler_rows[language], is_used[language]);
        gtk_widget_set_visible(self->flags_rows[language], is_used[language]);
        set_title(
            self->compiler_rows[language], _(titles[language][0]),
            tl_makefile_get_default_compiler(language, gtk_switch_get_active(self->mpi_switch)));
        set_title(self->flags_rows[language], _(titles[language][1]), TL_MAKEFILE_DEFAULT_FLAGS);
    }
    adw_preferences_group_set_description(self->files_group, count);
}

/* Returns whether that is a change. */
static gboolean tick(const TlMakefileDialog *self, const char *path, gboolean is_ticked) {
    const gboolean was_ticked = g_hash_table_lookup(self->is_ticked, path) != NULL;

    if (g_hash_table_insert(self->is_ticked, g_strdup(path), GINT_TO_POINTER(is_ticked)))
        gtk_string_list_append(self->paths, path);
    return was_ticked != is_ticked;
}

static void show_ticks(TlMakefileDialog *self) {
    g_auto(GStrv) files = dup_files(self, FALSE);

    gtk_string_list_splice(self->paths, 0, g_strv_length(files), (const char *const *)files);
    show_choice(self);
}

static void on_toggled(GtkCheckButton *check, GtkListItem *item) {
    GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(check));

    if (root != NULL &&
        tick(TL_MAKEFILE_DIALOG(root), gtk_string_object_get_string(gtk_list_item_get_item(item)),
             gtk_check_button_get_active(check)))
        show_choice(TL_MAKEFILE_DIALOG(root));
}

static void set_up_item(GtkSignalListItemFactory *factory, GtkListItem *item) {
    GtkWidget *check = gtk_check_button_new();

    gtk_check_button_set_child(GTK_CHECK_BUTTON(check),
                               g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                            PANGO_ELLIPSIZE_MIDDLE, "margin-start", 4, NULL));
    g_signal_connect(check, "toggled", G_CALLBACK(on_toggled), item);
    gtk_list_item_set_activatable(item, FALSE);
    gtk_list_item_set_child(item, check);
}

static void bind_item(TlMakefileDialog *self, GtkListItem *item) {
    GtkCheckButton *check = GTK_CHECK_BUTTON(gtk_list_item_get_child(item));
    const char *path = gtk_string_object_get_string(gtk_list_item_get_item(item));
    g_autofree char *name = g_filename_display_name(path);

    gtk_label_set_text(GTK_LABEL(gtk_check_button_get_child(check)), name);
    gtk_accessible_update_property(GTK_ACCESSIBLE(check), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    gtk_check_button_set_active(check, g_hash_table_lookup(self->is_ticked, path) != NULL);
}

static void tick_all(GtkWidget *widget, const char *action, GVariant *is_ticked) {
    TlMakefileDialog *self = TL_MAKEFILE_DIALOG(widget);
    g_auto(GStrv) files = dup_files(self, FALSE);

    for (char **file = files; *file != NULL; file++)
        tick(self, *file, g_variant_get_boolean(is_ticked));
    show_ticks(self);
}

static void on_file_chosen(GtkWidget *widget, const char *path, gpointer user_data) {
    TlMakefileDialog *self = TL_MAKEFILE_DIALOG(widget);
    g_autofree char *relative =
        tl_source_set_dup_relative(tl_project_get_folder(self->project), path);

    if (tl_file_language_of(path) != TL_LANGUAGE_NONE && tick(self, relative, TRUE))
        show_ticks(self);
}

static void add_files(GtkWidget *widget, const char *action, GVariant *parameter) {
    tl_dialog_choose_files(widget, _("Add Sources"),
                           tl_project_get_folder(TL_MAKEFILE_DIALOG(widget)->project),
                           on_file_chosen, NULL);
}

static gboolean generate(TlFormDialog *dialog, GError **error) {
    TlMakefileDialog *self = TL_MAKEFILE_DIALOG(dialog);
    g_autoptr(TlSettings) settings = tl_project_dup_settings(self->project);
    g_auto(GStrv) files = dup_files(self, TRUE);

    g_free(settings->recipe.files);
    settings->recipe.files = tl_command_join((const char *const *)files);
    if (!tl_key_rows_read(GTK_WIDGET(self), tl_recipe_keys, &settings->recipe, error) ||
        !tl_generator_write(self->project, settings, error))
        return FALSE;
    g_signal_emit(self, generated_signal, 0);
    return TRUE;
}

static void compute_survey(gpointer job) {
    Survey *survey = job;
    const char *folder = tl_project_get_folder(survey->project);

    survey->settings = tl_project_dup_settings(survey->project);
    survey->sources = tl_walk_list_sources(folder, TL_WALK_DEEPEST);
    survey->name = tl_generator_dup_name(survey->project, survey->settings, NULL);
    if (*survey->settings->recipe.files == '\0') {
        tl_generator_propose(&survey->settings->recipe, folder);
        survey->hint = tl_builder_dup_subfolder_hint(folder);
    }
}

static void apply_survey(gpointer job, gpointer owner) {
    TlMakefileDialog *self = owner;
    const Survey *survey = job;
    g_auto(GStrv) files = tl_settings_split(survey->settings->recipe.files);

    /* New sources come first, where they are seen. */
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **file = files; *file != NULL; file++)
        g_hash_table_add(listed, *file);
    for (guint i = 0; i < survey->sources->len; i++)
        if (!g_hash_table_contains(listed, survey->sources->pdata[i]))
            tick(self, survey->sources->pdata[i], FALSE);
    for (char **file = files; *file != NULL; file++)
        tick(self, *file, TRUE);

    if (survey->name != NULL && !g_str_equal(survey->name, "Makefile")) {
        g_autofree char *text = g_markup_printf_escaped(
            _("Your own Makefile stays as it is. This one is written as %s."), survey->name);
        adw_preferences_group_set_description(self->options_group, text);
    } else if (survey->hint != NULL) {
        g_autofree char *text = g_markup_escape_text(survey->hint, -1);
        adw_preferences_group_set_description(self->options_group, text);
    }
    tl_key_rows_fill(GTK_WIDGET(self), tl_recipe_keys, &survey->settings->recipe);
    show_choice(self);
    gtk_window_present(GTK_WINDOW(self));
}

static void free_survey(gpointer job) {
    Survey *survey = job;

    g_object_unref(survey->project);
    g_clear_pointer(&survey->settings, tl_settings_free);
    g_clear_pointer(&survey->sources, g_ptr_array_unref);
    g_free(survey->name);
    g_free(survey->hint);
    g_free(survey);
}

static void tl_makefile_dialog_dispose(GObject *object) {
    tl_background_cancel(&TL_MAKEFILE_DIALOG(object)->surveying);
    G_OBJECT_CLASS(tl_makefile_dialog_parent_class)->dispose(object);
}

static void tl_makefile_dialog_finalize(GObject *object) {
    TlMakefileDialog *self = TL_MAKEFILE_DIALOG(object);

    g_object_unref(self->project);
    g_hash_table_unref(self->is_ticked);
    G_OBJECT_CLASS(tl_makefile_dialog_parent_class)->finalize(object);
}

static void bind_rows(GtkWidgetClass *widget_class, const char *const *ids, gssize offset) {
    for (TlLanguage language = 0; language < TL_LANGUAGE_NONE; language++)
        gtk_widget_class_bind_template_child_full(
            widget_class, ids[language], FALSE, offset + (gssize)(language * sizeof(GtkWidget *)));
}

static void tl_makefile_dialog_class_init(TlMakefileDialogClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tl_makefile_dialog_dispose;
    G_OBJECT_CLASS(klass)->finalize = tl_makefile_dialog_finalize;
    TL_FORM_DIALOG_CLASS(klass)->accept = generate;
    generated_signal = g_signal_new("generated", TL_TYPE_MAKEFILE_DIALOG, G_SIGNAL_RUN_LAST, 0,
                                    NULL, NULL, NULL, G_TYPE_NONE, 0);

    gtk_widget_class_set_template_from_resource(widget_class,
                                                TL_RESOURCE_PATH "/makefile-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, TlMakefileDialog, paths);
    gtk_widget_class_bind_template_child(widget_class, TlMakefileDialog, files_group);
    gtk_widget_class_bind_template_child(widget_class, TlMakefileDialog, options_group);
    gtk_widget_class_bind_template_child(widget_class, TlMakefileDialog, mpi_switch);
    bind_rows(widget_class, (const char *[]){"cc", "cxx", "fc"},
              offsetof(TlMakefileDialog, compiler_rows));
    bind_rows(widget_class, (const char *[]){"cflags", "cxxflags", "fflags"},
              offsetof(TlMakefileDialog, flags_rows));
    gtk_widget_class_bind_template_callback(widget_class, set_up_item);
    gtk_widget_class_bind_template_callback(widget_class, bind_item);
    gtk_widget_class_bind_template_callback(widget_class, show_choice);
    gtk_widget_class_install_action(widget_class, "files.add", NULL, add_files);
    gtk_widget_class_install_action(widget_class, "files.tick-all", "b", tick_all);
}

static void tl_makefile_dialog_init(TlMakefileDialog *self) {
    self->is_ticked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gtk_widget_init_template(GTK_WIDGET(self));
}

TlMakefileDialog *tl_makefile_dialog_show(GtkWindow *parent, TlProject *project) {
    static const TlBackgroundWork work = {compute_survey, apply_survey, free_survey};
    TlMakefileDialog *self = g_object_new(TL_TYPE_MAKEFILE_DIALOG, "transient-for", parent, NULL);
    Survey *survey = g_new0(Survey, 1);

    self->project = g_object_ref(project);
    survey->project = g_object_ref(project);
    tl_background_start(&self->surveying, &work, survey, self);
    return self;
}
