#include "tl-index-button.h"

#include "tl-config.h"
#include "tl-files.h"

#include <glib/gi18n.h>

enum {
    MOST_ROWS = 100,
    ROW_HEIGHT = 68,
    MOST_ROWS_IN_VIEW = 6,
    LEAST_UNITS_TO_SHOW = 2, /* so that a save does not make it flicker */
};

struct _TlIndexButton {
    AdwBin parent_instance;

    TlIndexer *indexer;
    TlSources *sources;
    char *folder;
    TlIndex *index; /* that holds the problems */
    GArray *problems;

    GtkMenuButton *button;
    GtkWidget *spinner;
    GtkWidget *icon;
    GtkLabel *count;
    GtkLabel *summary;
    GtkProgressBar *bar;
    GtkWidget *stop;
    GtkWidget *resume;
    GtkWidget *scroller;
    GtkListBox *list;
};

G_DEFINE_FINAL_TYPE(TlIndexButton, tl_index_button, ADW_TYPE_BIN)

static GtkWidget *new_row(const TlIndexButton *self, const TlIndexProblem *problem) {
    g_autofree char *name =
        g_filename_display_name(tl_files_relative(self->folder, problem->file) ?: problem->file);
    g_autofree char *place =
        problem->line > 0 ? g_strdup_printf("%s:%u", name, problem->line) : g_strdup(name);
    g_autofree char *title = g_markup_escape_text(place, -1);
    g_autofree char *subtitle = g_markup_escape_text(problem->message, -1);

    return g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle, "subtitle-lines",
                        3, "activatable", TRUE, NULL);
}

static void show_problems(TlIndexButton *self, TlIndex *index) {
    g_clear_pointer(&self->index, tl_index_unref);
    g_array_unref(self->problems);
    self->index = tl_index_ref(index);
    self->problems = tl_index_list_problems(index);

    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->list, 0)) != NULL;)
        gtk_list_box_remove(self->list, GTK_WIDGET(row));
    for (guint i = 0; i < MIN(self->problems->len, MOST_ROWS); i++)
        gtk_list_box_append(self->list,
                            new_row(self, &g_array_index(self->problems, TlIndexProblem, i)));
    gtk_widget_set_size_request(self->scroller, -1,
                                (int)MIN(self->problems->len, MOST_ROWS_IN_VIEW) * ROW_HEIGHT);
    gtk_widget_set_visible(self->scroller, self->problems->len > 0);
}

static char *dup_summary(const TlIndexerState *state, gboolean is_busy, guint n_problems) {
    if (state->is_stopped)
        return g_strdup(_("Indexing is stopped. Links and searches may be out of date."));
    if (is_busy)
        return g_strdup_printf(_("Indexing: %u of %u files"), state->n_done, state->n_units);
    if (state->error != NULL)
        return g_utf8_make_valid(state->error->message, -1);
    return g_strdup_printf(ngettext("%u problem. A build may supply missing headers and flags.",
                                    "%u problems. A build may supply missing headers and flags.",
                                    n_problems),
                           n_problems);
}

static void update(TlIndexButton *self) {
    const TlIndexerState *state = tl_indexer_get_state(self->indexer);
    const gboolean is_busy = state->is_working && state->n_units >= LEAST_UNITS_TO_SHOW;

    if (state->index != self->index)
        show_problems(self, state->index);

    const guint n_problems = self->problems->len + (state->error != NULL);
    g_autofree char *summary = dup_summary(state, is_busy, n_problems);
    g_autofree char *count =
        is_busy ? g_strdup_printf(_("Index %u%%"), 100 * state->n_done / state->n_units)
                : g_strdup(_("Index"));

    gtk_label_set_text(self->summary, summary);
    gtk_label_set_text(self->count, count);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->button), summary);
    gtk_progress_bar_set_fraction(self->bar, is_busy ? (double)state->n_done / state->n_units : 0);
    gtk_widget_set_visible(GTK_WIDGET(self->bar), is_busy);
    gtk_widget_set_visible(self->spinner, is_busy);
    gtk_widget_set_visible(self->icon, !is_busy);
    gtk_widget_set_visible(self->stop, is_busy);
    gtk_widget_set_visible(self->resume, !is_busy && (state->is_stopped || state->error != NULL));
    gtk_widget_set_visible(GTK_WIDGET(self), is_busy || state->is_stopped || n_problems > 0);
}

static void on_row_activated(TlIndexButton *self, GtkListBoxRow *row) {
    const TlIndexProblem *problem =
        &g_array_index(self->problems, TlIndexProblem, gtk_list_box_row_get_index(row));

    gtk_menu_button_popdown(self->button);
    tl_sources_open(self->sources, problem->file, problem->line);
}

static void on_stop(TlIndexButton *self) {
    tl_indexer_stop(self->indexer);
}

static void on_resume(TlIndexButton *self) {
    tl_indexer_resume(self->indexer);
}

static void tl_index_button_finalize(GObject *object) {
    TlIndexButton *self = TL_INDEX_BUTTON(object);

    g_free(self->folder);
    g_array_unref(self->problems);
    g_clear_pointer(&self->index, tl_index_unref);
    G_OBJECT_CLASS(tl_index_button_parent_class)->finalize(object);
}

static void tl_index_button_class_init(TlIndexButtonClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tl_index_button_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/index-button.ui");
    gtk_widget_class_bind_template_child(widget_class, TlIndexButton, button);
    gtk_widget_class_bind_template_child(widget_class, TlIndexButton, spinner);
    gtk_widget_class_bind_template_child(widget_class, TlIndexButton, icon);
    gtk_widget_class_bind_template_child(widget_class, TlIndexButton, count);
    gtk_widget_class_bind_template_child(widget_class, TlIndexButton, summary);
    gtk_widget_class_bind_template_child(widget_class, TlIndexButton, bar);
    gtk_widget_class_bind_template_child(widget_class, TlIndexButton, stop);
    gtk_widget_class_bind_template_child(widget_class, TlIndexButton, resume);
    gtk_widget_class_bind_template_child(widget_class, TlIndexButton, scroller);
    gtk_widget_class_bind_template_child(widget_class, TlIndexButton, list);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
    gtk_widget_class_bind_template_callback(widget_class, on_stop);
    gtk_widget_class_bind_template_callback(widget_class, on_resume);
}

static void tl_index_button_init(TlIndexButton *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->problems = g_array_new(FALSE, FALSE, sizeof(TlIndexProblem));
}

void tl_index_button_follow(TlIndexButton *self, TlIndexer *indexer, TlSources *sources,
                            const char *folder) {
    self->indexer = indexer;
    self->sources = sources;
    self->folder = g_strdup(folder);
    g_signal_connect_object(indexer, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
}
