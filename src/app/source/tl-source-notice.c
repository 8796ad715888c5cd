#include "tl-source-notice.h"

#include <glib/gi18n.h>

#define NOTICE_KEY "tl-notice"

typedef struct {
    const char *label;
    const char *action;
} Offer;

typedef struct {
    char *text;
    gboolean is_alarm;
    Offer offers[2];
} Notice;

static char *dup_module_name(const TlFunction *function) {
    return function->module != NULL ? g_filename_display_basename(function->module)
                                    : g_strdup(_("its program"));
}

static Notice describe_danger(const TlDocumentStatus *status) {
    if (status->save_error != NULL)
        return (Notice){
            g_strdup(status->save_error->message), TRUE, {{_("Save Again"), "source.save"}}};
    return (Notice){
        g_strdup(status->is_recovered
                     ? _("These unsaved edits were recovered, but the file has changed since.")
                     : _("Another program changed this file, and you have unsaved edits.")),
        TRUE,
        {{_("Discard My Edits"), "source.discard"}, {_("Overwrite"), "source.overwrite"}}};
}

static Notice describe_measured(const TlDocumentStatus *status) {
    if (status->read_error != NULL)
        return (Notice){g_strdup_printf(_("This is the text as it was measured. The file cannot be "
                                          "opened. %s"),
                                        status->read_error->message)};
    return (Notice){g_strdup(_("This is the text as it was measured. The file has changed since.")),
                    .offers = {{_("Edit Current File"), "source.show-current"}}};
}

static Notice describe_mismatch(const TlSourceState *state) {
    if (state->run_has_text)
        return (Notice){
            g_strdup(_("This text is not the one that was measured, so it has no costs.")),
            .offers = {{_("Show Measured Text"), "source.show-measured"}}};
    return (Notice){
        g_strdup(_("This file changed after the run, which has no copy of it. Run again "
                   "to see its costs."))};
}

static Notice describe(const TlSourceState *state) {
    const TlDocumentStatus *status = tl_document_get_status(state->file);

    if (status->save_error != NULL || status->has_conflict)
        return describe_danger(status);
    if (state->shows_measured)
        return describe_measured(status);
    if (status->is_recovered)
        return (Notice){
            g_strdup(_("These unsaved edits were recovered.")),
            .offers = {{_("Discard My Edits"), "source.discard"}, {_("Save"), "source.save"}}};
    if (!state->lines_match && state->costs != NULL && state->costs->lines->len > 0)
        return describe_mismatch(state);
    if (state->function != NULL && state->function->file == NULL) {
        g_autofree char *module = dup_module_name(state->function);
        return (Notice){g_strdup_printf(_("“%s” has no source, because %s has no debug information "
                                          "for it. This is your line that leads to it."),
                                        state->function->brief, module)};
    }
    if (state->costs != NULL && state->costs->is_system)
        return (Notice){g_strdup(_("This file belongs to the system, so it is read-only. The "
                                   "callers in the Profile lead back to your code."))};
    if (status->is_undecodable)
        return (Notice){
            g_strdup(_("Saving this file would change bytes that you did not edit. It is "
                       "read-only until you convert it, for example with “iconv”."))};
    if (!status->is_writable && !status->is_edited)
        return (Notice){g_strdup(_("This file is read-only. Make it writable to edit it."))};
    return (Notice){0};
}

void tl_source_notice_fill_banner(GtkBox *banner, const TlSourceState *state) {
    const Notice notice = describe(state);
    g_autofree char *text = notice.text;

    /* The same notice keeps its buttons, one of which may have the focus or be half clicked. */
    gtk_widget_set_visible(GTK_WIDGET(banner), text != NULL);
    if (text == NULL || g_strcmp0(g_object_get_data(G_OBJECT(banner), NOTICE_KEY), text) == 0)
        return;
    while (gtk_widget_get_first_child(GTK_WIDGET(banner)) != NULL)
        gtk_box_remove(banner, gtk_widget_get_first_child(GTK_WIDGET(banner)));

    g_autofree char *valid = g_utf8_make_valid(text, -1);
    const char *classes[] = {"source-banner", notice.is_alarm ? "alarm" : NULL, NULL};
    gtk_widget_set_css_classes(GTK_WIDGET(banner), classes);
    gtk_box_append(banner, g_object_new(GTK_TYPE_LABEL, "label", valid, "wrap", TRUE, "wrap-mode",
                                        PANGO_WRAP_WORD_CHAR, "xalign", 0.0, "hexpand", TRUE,
                                        "width-chars", 16, NULL));
    for (gsize i = 0; i < G_N_ELEMENTS(notice.offers) && notice.offers[i].label != NULL; i++)
        gtk_box_append(banner,
                       g_object_new(GTK_TYPE_BUTTON, "label", notice.offers[i].label, "action-name",
                                    notice.offers[i].action, "valign", GTK_ALIGN_CENTER, NULL));
    g_object_set_data_full(G_OBJECT(banner), NOTICE_KEY, g_steal_pointer(&text), g_free);
}

static char *explain_no_source(const TlFunction *function) {
    if (function == NULL)
        return g_strdup(_("Select a function in the Profile, or open a file."));

    g_autofree char *module = dup_module_name(function);
    return g_strdup_printf(function->is_system
                               ? _("“%s” is in %s, which has no debug information for it. Install "
                                   "that library’s debug package, then run again.")
                               : _("“%s” is in %s, which has no debug information for it. Build "
                                   "with “-g”, do not strip the result, then run again."),
                           function->brief, module);
}

static char *explain_unreadable(const TlSourceState *state) {
    const GError *error = tl_document_get_status(state->file)->read_error;
    g_autofree char *path = g_filename_display_name(tl_document_get_path(state->file));

    if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
        return g_strdup_printf(_("“%s” cannot be shown. %s"), path, error->message);
    if (state->costs != NULL && state->costs->is_system)
        return g_strdup_printf(
            _("“%s” is part of a system library, and is not on this machine. The "
              "library’s source package has it."),
            path);
    return g_strdup_printf(
        _("“%s” was moved or deleted, and the run has no copy of it. Put it back, "
          "or build and run again."),
        path);
}

void tl_source_notice_fill_status(AdwStatusPage *status, const TlSourceState *state) {
    g_autofree char *text =
        state->file != NULL ? explain_unreadable(state) : explain_no_source(state->function);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *markup = g_markup_escape_text(valid, -1);

    adw_status_page_set_description(status, markup);
}
