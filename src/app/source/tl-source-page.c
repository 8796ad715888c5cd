#include "tl-source-page.h"

#include "tl-config.h"
#include "tl-cost-view.h"
#include "tl-hypertext.h"
#include "tl-save-prompt.h"
#include "tl-source-notice.h"

#include <glib/gi18n.h>

enum {
    NATURAL_WIDTH = 640
};

typedef enum {
    CHOICE_AUTOMATIC,
    CHOICE_CURRENT,
    CHOICE_MEASURED,
} Choice;

struct _TlSourcePage {
    TlTool parent_instance;

    GtkBox *banner;
    GtkStack *stack;
    AdwStatusPage *status;
    TlCostView *view;
    TlHypertext *hypertext;

    TlDocument *file;
    TlDocument *measured; /* made when it is first needed */
    GSignalGroup *file_signals;
    TlRun *run;
    GBytes *version; /* the text that the costs belong to, if that is known */
    TlFileCosts *costs;

    Choice choice;
    gboolean is_kept;
    gboolean was_edited; /* since the run was selected */
    gboolean wants_selection;
    gboolean wants_focus;
    guint32 wanted_line;
    guint32 wanted_column;
    gboolean wants_underline;
};

G_DEFINE_FINAL_TYPE(TlSourcePage, tl_source_page, TL_TYPE_TOOL)

static void refresh(TlSourcePage *self);

TlCodeView *tl_source_page_get_code(TlSourcePage *self) {
    return tl_cost_view_get_code(self->view);
}

static GtkTextView *get_text_view(TlSourcePage *self) {
    return tl_code_view_get_text_view(tl_source_page_get_code(self));
}

static const char *get_path(TlSourcePage *self) {
    return self->file != NULL ? tl_document_get_path(self->file) : NULL;
}

static gboolean shows(TlSourcePage *self, TlDocument *document) {
    return document != NULL && gtk_text_view_get_buffer(get_text_view(self)) ==
                                   GTK_TEXT_BUFFER(tl_document_get_buffer(document));
}

gboolean tl_source_page_is_being_typed_in(TlSourcePage *self) {
    return shows(self, self->file) && gtk_widget_is_focus(GTK_WIDGET(get_text_view(self))) &&
           (self->was_edited || tl_document_get_status(self->file)->is_edited);
}

static gboolean is_being_edited(TlSourcePage *self) {
    return tl_source_page_is_being_typed_in(self) ||
           (shows(self, self->file) && tl_document_get_status(self->file)->is_edited);
}

static TlLineMap *find_lines(TlSourcePage *self, TlDocument *document) {
    return tl_tracking_buffer_find_lines(tl_document_get_buffer(document), self->version);
}

static void forget_run(TlSourcePage *self) {
    g_clear_object(&self->run);
    g_clear_object(&self->measured);
    g_clear_pointer(&self->version, g_bytes_unref);
    self->was_edited = FALSE;
}

/* Where a run has no copy of a file, the file counts as measured if it is the older of the two. */
static GBytes *find_version(TlRun *run, TlDocument *file) {
    GBytes *copy = tl_run_get_source(run, tl_document_get_path(file));
    const char *started = tl_run_find_metadata(run, TL_META_STARTED);
    const TlDocumentStatus *status = tl_document_get_status(file);

    if (copy != NULL)
        return copy;

    g_autoptr(GTimeZone) zone = g_time_zone_new_local();
    g_autoptr(GDateTime) start =
        started != NULL ? g_date_time_new_from_iso8601(started, zone) : NULL;
    return start == NULL || status->modified <= g_date_time_to_unix(start) ? status->bytes : NULL;
}

static void follow_costs(TlSourcePage *self, const TlSelection *selection) {
    if (self->costs != NULL && self->costs->costs != selection->costs)
        g_clear_pointer(&self->costs, tl_file_costs_unref);
    if (self->costs == NULL && selection->costs != NULL)
        self->costs = tl_file_costs_start(selection->costs, get_path(self));
}

static void follow_run(TlSourcePage *self, const TlSelection *selection) {
    if (selection->run != self->run) {
        /* Whoever is typing keeps the cursor when a run ends. */
        self->wants_selection &= !tl_source_page_is_being_typed_in(self);
        self->choice = is_being_edited(self) ? CHOICE_CURRENT : CHOICE_AUTOMATIC;
        forget_run(self);
        g_set_object(&self->run, selection->run);
    }
    if (self->version == NULL && self->run != NULL && find_version(self->run, self->file) != NULL)
        self->version = g_bytes_ref(find_version(self->run, self->file));
}

static gboolean run_has_text(TlSourcePage *self) {
    return self->run != NULL && tl_run_get_source(self->run, get_path(self)) != NULL;
}

static TlDocument *choose_document(TlSourcePage *self, const TlSelection *selection) {
    const TlDocumentStatus *status = tl_document_get_status(self->file);
    const gboolean wants_spot = self->wants_selection && selection->spot.column > 0;

    /* A file or a place that is asked for is the current one; a function needs lines that match. */
    if (wants_spot && self->wanted_line == 0 && selection->spot.text == TL_SPOT_IN_MEASURED_TEXT)
        self->choice = CHOICE_MEASURED;
    else if (wants_spot || self->wanted_line > 0 ||
             (self->wants_selection && selection->line == 0) ||
             (status->is_recovered && self->choice != CHOICE_MEASURED))
        self->choice = CHOICE_CURRENT;
    else if (self->wants_selection && self->choice == CHOICE_CURRENT && !is_being_edited(self) &&
             find_lines(self, self->file) == NULL)
        self->choice = CHOICE_AUTOMATIC;

    if (!run_has_text(self))
        return self->file;
    if (status->read_error == NULL && (self->choice == CHOICE_CURRENT ||
                                       (g_bytes_equal(status->bytes, self->version) &&
                                        (self->choice == CHOICE_AUTOMATIC || !status->is_edited))))
        return self->file;

    if (self->measured == NULL) {
        self->measured = tl_document_new_for_bytes(get_path(self), self->version);
        g_signal_connect_object(self->measured, "updated", G_CALLBACK(refresh), self,
                                G_CONNECT_SWAPPED);
    }
    return tl_document_get_status(self->measured)->read_error == NULL ? self->measured : self->file;
}

static void point_at_wanted_place(TlSourcePage *self, TlDocument *document) {
    const TlDocumentStatus *status = tl_document_get_status(document);
    g_autoptr(TlVersion) saved = tl_version_new(status->bytes, status->charset);
    const GtkTextIter place = tl_underlines_point_at(tl_document_get_underlines(document), saved,
                                                     self->wanted_line, self->wanted_column);

    tl_code_view_go_to_place(tl_source_page_get_code(self), &place, 0);
}

static void show_document(TlSourcePage *self, TlDocument *document, TlSourceState *state) {
    const TlDocumentStatus *status = tl_document_get_status(document);
    TlLineMap *lines = find_lines(self, document);

    if (!shows(self, document)) {
        /* The two texts of one file differ little, so the place is kept. */
        const GtkTextIter cursor = tl_code_view_get_cursor(tl_source_page_get_code(self));
        const gboolean is_same_file = shows(self, self->file) || shows(self, self->measured);
        tl_code_view_set_document(tl_source_page_get_code(self), document);
        const GtkTextIter own = tl_code_view_get_cursor(tl_source_page_get_code(self));
        tl_code_view_go_to(tl_source_page_get_code(self),
                           gtk_text_iter_get_line(is_same_file ? &cursor : &own) + 1, 0);
    }
    gtk_text_view_set_editable(get_text_view(self),
                               (status->is_writable || status->is_edited) &&
                                   !status->is_undecodable &&
                                   (self->costs == NULL || !self->costs->is_system));
    tl_cost_view_show(self->view, get_path(self), self->costs, lines,
                      lines != NULL &&
                          (status->is_edited || !g_bytes_equal(status->bytes, self->version)));

    state->shows_measured = document == self->measured;
    state->lines_match = lines != NULL;
    tl_hypertext_update(self->hypertext,
                        state->shows_measured ? TL_SPOT_IN_MEASURED_TEXT : TL_SPOT_IN_CURRENT_TEXT);
    tl_source_notice_fill_banner(self->banner, state);
    gtk_stack_set_visible_child(self->stack, GTK_WIDGET(self->view));

    if (self->wanted_line > 0 && self->wants_underline)
        point_at_wanted_place(self, document);
    else if (self->wanted_line > 0)
        tl_code_view_go_to(tl_source_page_get_code(self), self->wanted_line, 0);
    else if (self->wants_selection && tl_tool_get_selection(TL_TOOL(self))->spot.column > 0)
        tl_hypertext_reveal_spot(self->hypertext);
    else if (self->wants_selection)
        tl_cost_view_reveal_selection(self->view);
    if (self->wants_focus)
        gtk_widget_grab_focus(GTK_WIDGET(get_text_view(self)));
}

static void refresh(TlSourcePage *self) {
    const TlSelection *selection = tl_tool_get_selection(TL_TOOL(self));
    const gboolean is_here = g_strcmp0(selection->file, get_path(self)) == 0;
    TlSourceState state = {.file = self->file};
    TlDocument *document = self->file;

    self->wants_selection &= is_here;
    if (is_here && (selection->line > 0 || self->file == NULL))
        state.function = tl_selection_get_function(selection);
    if (document != NULL)
        follow_costs(self, selection);
    if (document != NULL && tl_document_get_status(document)->is_ready) {
        follow_run(self, selection);
        state.costs = self->costs;
        state.run_has_text = run_has_text(self);
        gtk_widget_action_set_enabled(GTK_WIDGET(self), "source.show-measured", state.run_has_text);
        document = choose_document(self, selection);
    }

    /* The text before stays in view for the moment that the next one takes to read. */
    if (document != NULL && !tl_document_get_status(document)->is_ready) {
        gtk_text_view_set_editable(get_text_view(self), FALSE);
        return;
    }
    if (self->costs != NULL)
        tl_file_costs_wait(self->costs);
    if (document != NULL && tl_document_get_status(document)->read_error == NULL) {
        show_document(self, document, &state);
    } else {
        tl_source_notice_fill_status(self->status, &state);
        gtk_widget_set_visible(GTK_WIDGET(self->banner), FALSE);
        gtk_stack_set_visible_child(self->stack, GTK_WIDGET(self->status));
    }
    self->wants_selection = self->wants_focus = FALSE;
    self->wanted_line = 0;
}

static void tl_source_page_update(TlTool *tool, const TlSelection *selection,
                                  TlSelectedParts changed) {
    TlSourcePage *self = TL_SOURCE_PAGE(tool);

    if (changed & (TL_SELECTED_SOURCE | TL_SELECTED_FUNCTION))
        self->wants_selection |= !tl_source_page_is_publishing(self);
    refresh(self);
}

static void on_file_updated(TlSourcePage *self) {
    const gboolean is_edited = tl_document_get_status(self->file)->is_edited;

    if (is_edited && shows(self, self->file)) {
        self->is_kept = self->was_edited = TRUE;
        self->choice = CHOICE_CURRENT;
    }
    panel_widget_set_modified(PANEL_WIDGET(self), is_edited);
    refresh(self);
}

static void on_file_reloaded(TlSourcePage *self) {
    const GtkTextIter cursor = tl_code_view_get_cursor(tl_source_page_get_code(self));

    if (shows(self, self->file))
        tl_code_view_go_to(tl_source_page_get_code(self), gtk_text_iter_get_line(&cursor) + 1, 0);
}

void tl_source_page_set_file(TlSourcePage *self, TlDocument *file) {
    g_autofree char *title =
        file != NULL ? g_filename_display_basename(tl_document_get_path(file)) : NULL;

    forget_run(self);
    g_clear_pointer(&self->costs, tl_file_costs_unref);
    g_set_object(&self->file, file);
    g_signal_group_set_target(self->file_signals, file);
    self->choice = CHOICE_AUTOMATIC;
    panel_widget_set_title(PANEL_WIDGET(self), title != NULL ? title : _("No Source"));
    panel_widget_set_modified(PANEL_WIDGET(self),
                              file != NULL && tl_document_get_status(file)->is_edited);
    tl_save_prompt_attach(PANEL_WIDGET(self), file);
}

TlDocument *tl_source_page_get_file(TlSourcePage *self) {
    return self->file;
}

gboolean tl_source_page_is_preview(TlSourcePage *self) {
    return !self->is_kept && !tl_tool_get_pinned(TL_TOOL(self)) &&
           !panel_widget_get_modified(PANEL_WIDGET(self));
}

void tl_source_page_keep(TlSourcePage *self) {
    self->is_kept |= self->file != NULL;
}

gboolean tl_source_page_is_publishing(TlSourcePage *self) {
    return tl_cost_view_is_publishing(self->view) || tl_hypertext_is_publishing(self->hypertext);
}

void tl_source_page_reveal_selection(TlSourcePage *self) {
    self->wants_selection = TRUE;
    self->wanted_line = 0;
    refresh(self);
}

void tl_source_page_reveal_current_line(TlSourcePage *self, guint32 line) {
    self->wanted_line = MAX(line, 1);
    self->wants_underline = FALSE;
    refresh(self);
}

void tl_source_page_point_at(TlSourcePage *self, guint32 line, guint32 column) {
    self->wanted_line = MAX(line, 1);
    self->wanted_column = column;
    self->wants_underline = line > 0;
    refresh(self);
}

void tl_source_page_focus(TlSourcePage *self) {
    self->wants_focus = TRUE;
    refresh(self);
}

static void on_action(GtkWidget *widget, const char *action, GVariant *parameter) {
    TlSourcePage *self = TL_SOURCE_PAGE(widget);

    if (self->file == NULL)
        return;
    if (g_str_equal(action, "source.show-current"))
        self->choice = CHOICE_CURRENT;
    else if (g_str_equal(action, "source.show-measured"))
        self->choice = CHOICE_MEASURED;
    else if (g_str_equal(action, "source.discard"))
        tl_document_discard_edits(self->file);
    else
        tl_document_save_async(self->file, g_str_equal(action, "source.overwrite"), NULL, NULL);
    tl_source_page_focus(self);
}

static void on_focused(TlSourcePage *self) {
    if (self->file != NULL && tl_document_get_status(self->file)->is_ready)
        tl_document_check_disk(self->file);
}

static GtkWidget *tl_source_page_get_default_focus(PanelWidget *widget) {
    return GTK_WIDGET(get_text_view(TL_SOURCE_PAGE(widget)));
}

/* A natural width that followed the content would move the columns while a list is walked. */
static void tl_source_page_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                   int *minimum, int *natural, int *minimum_baseline,
                                   int *natural_baseline) {
    GTK_WIDGET_CLASS(tl_source_page_parent_class)
        ->measure(widget, orientation, for_size, minimum, natural, minimum_baseline,
                  natural_baseline);
    if (orientation == GTK_ORIENTATION_HORIZONTAL)
        *natural = MAX(*minimum, NATURAL_WIDTH);
}

static void tl_source_page_dispose(GObject *object) {
    TlSourcePage *self = TL_SOURCE_PAGE(object);

    forget_run(self);
    g_clear_pointer(&self->costs, tl_file_costs_unref);
    g_clear_object(&self->hypertext);
    g_clear_object(&self->file_signals);
    g_clear_object(&self->file);
    G_OBJECT_CLASS(tl_source_page_parent_class)->dispose(object);
}

static void tl_source_page_class_init(TlSourcePageClass *klass) {
    static const char *const actions[] = {"source.save", "source.overwrite", "source.discard",
                                          "source.show-current", "source.show-measured"};
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tl_source_page_dispose;
    PANEL_WIDGET_CLASS(klass)->get_default_focus = tl_source_page_get_default_focus;
    widget_class->measure = tl_source_page_measure;
    TL_TOOL_CLASS(klass)->update = tl_source_page_update;
    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++)
        gtk_widget_class_install_action(widget_class, actions[i], NULL, on_action);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_s, GDK_CONTROL_MASK, "source.save",
                                        NULL);

    /* For a page in a window of its own. */
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_f, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                        "project.search", NULL);

    g_type_ensure(TL_TYPE_COST_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/source-page.ui");
    gtk_widget_class_bind_template_child(widget_class, TlSourcePage, banner);
    gtk_widget_class_bind_template_child(widget_class, TlSourcePage, stack);
    gtk_widget_class_bind_template_child(widget_class, TlSourcePage, status);
    gtk_widget_class_bind_template_child(widget_class, TlSourcePage, view);
    gtk_widget_class_bind_template_callback(widget_class, on_focused);
}

static void tl_source_page_init(TlSourcePage *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    tl_cost_view_attach(self->view, TL_TOOL(self));
    self->hypertext = tl_hypertext_new(tl_source_page_get_code(self), TL_TOOL(self));
    self->file_signals = g_signal_group_new(TL_TYPE_DOCUMENT);
    g_signal_group_connect_swapped(self->file_signals, "updated", G_CALLBACK(on_file_updated),
                                   self);
    g_signal_group_connect_swapped(self->file_signals, "reloaded", G_CALLBACK(on_file_reloaded),
                                   self);
}

TlSourcePage *tl_source_page_new(TlBus *bus) {
    return g_object_new(TL_TYPE_SOURCE_PAGE, "bus", bus, NULL);
}
