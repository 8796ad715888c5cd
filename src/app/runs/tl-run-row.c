#include "tl-run-row.h"

#include "tl-config.h"
#include "tl-facts.h"
#include "tl-label.h"
#include "tl-process.h"
#include "tl-quantity.h"

#include <glib/gi18n.h>

struct _TlRunRow {
    GtkBox parent_instance;

    GtkLabel *title;
    GtkWidget *mark;
    GtkLabel *duration;
    GtkLabel *function;
    GtkLabel *time;
    GtkLabel *note;
};

G_DEFINE_FINAL_TYPE(TlRunRow, tl_run_row, GTK_TYPE_BOX)

char *tl_run_row_dup_title(const TlHistoryEntry *entry) {
    if (*entry->name != '\0')
        return g_utf8_make_valid(entry->name, -1);

    g_autofree char *number = g_strdup_printf("%" G_GINT64_FORMAT, entry->id);
    return g_strdup_printf(_("Run %s"), number);
}

static char *dup_trouble(const TlHistoryEntry *entry) {
    g_autofree char *success = tl_exit_describe((TlExit){0});
    g_autofree char *ending = g_utf8_make_valid(entry->exit, -1);

    if (*ending != '\0' && !g_str_equal(ending, success))
        return g_strdup_printf(entry->incomplete ? _("Incomplete: it ended with %s.")
                                                 : _("Failed: it ended with %s."),
                               ending);
    return entry->incomplete ? g_strdup(_("Incomplete: the Inspector says why.")) : NULL;
}

static char *dup_time(const TlHistoryEntry *entry, gboolean is_brief) {
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(entry->started / G_USEC_PER_SEC);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();

    if (time == NULL)
        return g_strdup("");
    if (!is_brief)
        return g_date_time_format(time, "%F %T");
    if (g_date_time_get_year(time) != g_date_time_get_year(now))
        return g_date_time_format(time, "%F");
    if (g_date_time_get_day_of_year(time) != g_date_time_get_day_of_year(now))
        return g_date_time_format(time, _("%-d %b %H:%M"));
    return g_date_time_format(time, "%H:%M");
}

static void set_text(GtkLabel *label, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    gtk_label_set_text(label, valid);
}

void tl_run_row_show(TlRunRow *self, const TlHistoryEntry *entry) {
    g_autofree char *title = tl_run_row_dup_title(entry);
    g_autofree char *trouble = dup_trouble(entry);
    g_autofree char *duration = tl_quantity_format(entry->duration, TL_UNIT_SECONDS);
    g_autofree char *time = dup_time(entry, TRUE);
    g_autofree char *note = g_strdelimit(g_strdup(entry->note), "\r\n", ' ');

    set_text(self->title, title);
    set_text(self->duration, duration);
    set_text(self->function, tl_label_skip_qualifiers(entry->top_function));
    set_text(self->time, time);
    set_text(self->note, note);
    gtk_widget_set_visible(GTK_WIDGET(self->note), *note != '\0');
    gtk_widget_set_visible(self->mark, trouble != NULL);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self), trouble);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->mark), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   trouble != NULL ? trouble : "", -1);
}

GtkWidget *tl_run_row_new_card(const TlHistoryEntry *entry) {
    g_autofree char *title = tl_run_row_dup_title(entry);
    g_autofree char *trouble = dup_trouble(entry);
    g_autofree char *duration = tl_quantity_format(entry->duration, TL_UNIT_SECONDS);
    g_autofree char *time = dup_time(entry, FALSE);
    GtkBox *facts = tl_facts_new();

    tl_facts_add_title(facts, title, NULL);
    tl_facts_add_warning(facts, trouble);
    tl_facts_add_pair(facts, _("Note"), entry->note, NULL);
    tl_facts_add_pair(facts, _("Started"), time, NULL);
    tl_facts_add_pair(facts, _("Duration"), duration, NULL);
    tl_facts_add_pair(facts, _("Costliest"), entry->top_function, NULL);
    tl_facts_add_pair(facts, _("Command"), entry->command, NULL);
    tl_facts_add_pair(facts, _("Saved in"), entry->folder, NULL);
    return GTK_WIDGET(facts);
}

static void tl_run_row_class_init(TlRunRowClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    gtk_widget_class_set_template_from_resource(widget_class, TL_RESOURCE_PATH "/run-row.ui");
    gtk_widget_class_bind_template_child(widget_class, TlRunRow, title);
    gtk_widget_class_bind_template_child(widget_class, TlRunRow, mark);
    gtk_widget_class_bind_template_child(widget_class, TlRunRow, duration);
    gtk_widget_class_bind_template_child(widget_class, TlRunRow, function);
    gtk_widget_class_bind_template_child(widget_class, TlRunRow, time);
    gtk_widget_class_bind_template_child(widget_class, TlRunRow, note);
}

static void tl_run_row_init(TlRunRow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
