#include "tl-window-private.h"

#include <glib/gi18n.h>

void tl_window_show_first_error(TlWindow *self) {
    const TlDiagnostic *first = tl_problem_list_find_first(self->problems, TL_SEVERITY_ERROR);
    if (first != NULL)
        tl_problem_list_choose(self->problems, tl_diagnostic_get_origin(first));
}

static void show_error(GSimpleAction *action, GVariant *parameter, gpointer window) {
    tl_window_show_first_error(window);
}

static void show_next(GSimpleAction *action, GVariant *parameter, gpointer window) {
    tl_problem_list_step(TL_WINDOW(window)->problems, 1);
}

static void show_previous(GSimpleAction *action, GVariant *parameter, gpointer window) {
    tl_problem_list_step(TL_WINDOW(window)->problems, -1);
}

static void on_chosen(TlWindow *self, const TlDiagnostic *diagnostic) {
    if (diagnostic->file != NULL)
        tl_sources_open_at(self->sources, diagnostic->file, diagnostic->line, diagnostic->column);
}

static void on_link_clicked(TlWindow *self, const char *link) {
    g_autoptr(TlDiagnostic) diagnostic =
        tl_diagnostics_follow_link(tl_problem_list_get_diagnostics(self->problems), link);

    if (diagnostic != NULL)
        tl_problem_list_choose(self->problems, diagnostic);
}

static void add_place(GArray *places, const TlDiagnostic *at, const TlDiagnostic *diagnostic) {
    const TlSourceDiagnostic place = {at->file, at->line, at->column, diagnostic->severity,
                                      diagnostic->message};
    if (place.file != NULL && place.line > 0)
        g_array_append_val(places, place);
}

static void underline(TlWindow *self, const GPtrArray *diagnostics) {
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(TlSourceDiagnostic));

    for (guint i = 0; i < diagnostics->len; i++) {
        const TlDiagnostic *diagnostic = diagnostics->pdata[i];
        const TlDiagnostic *origin = tl_diagnostic_get_origin(diagnostic);

        add_place(places, diagnostic, diagnostic);
        if (origin != diagnostic)
            add_place(places, origin, diagnostic);
    }
    tl_sources_set_diagnostics(self->sources, (const TlSourceDiagnostic *)(gpointer)places->data,
                               places->len);
}

static void show_count(TlWindow *self, const GPtrArray *diagnostics) {
    const guint n_errors = tl_diagnostics_count(diagnostics, TL_SEVERITY_ERROR);

    self->n_problems = diagnostics->len;
    tl_window_update_header(self);
    adw_button_content_set_icon_name(
        self->problems_content, n_errors > 0 ? "dialog-error-symbolic" : "dialog-warning-symbolic");
    gtk_widget_set_tooltip_text(self->problems_button, _("Errors and Warnings of the Build"));
    if (n_errors > 0)
        gtk_widget_add_css_class(self->problems_button, "errors");
    else
        gtk_widget_remove_css_class(self->problems_button, "errors");
}

static void on_changed(TlWindow *self) {
    const GPtrArray *diagnostics = tl_problem_list_get_diagnostics(self->problems);

    underline(self, diagnostics);
    show_count(self, diagnostics);
}

void tl_window_init_problems(TlWindow *self) {
    static const GActionEntry entries[] = {
        {"show-error", show_error},
        {"next-problem", show_next},
        {"previous-problem", show_previous},
    };

    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, G_N_ELEMENTS(entries),
                                    self);
    g_signal_connect_object(self->problems, "changed", G_CALLBACK(on_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->problems, "chosen", G_CALLBACK(on_chosen), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->build_console, "link-clicked", G_CALLBACK(on_link_clicked), self,
                            G_CONNECT_SWAPPED);
}
