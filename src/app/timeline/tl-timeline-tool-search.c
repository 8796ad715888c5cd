/* The search field, with next and previous. */
#include "tl-timeline-tool-private.h"

#include "tl-background.h"
#include "tl-search.h"

#include <glib/gi18n.h>

typedef struct {
    TlSearch *search;
    TlItem item; /* to start from, and then the one found */
    double time;
    int direction;
} Step;

static void show_count(const TlTimelineTool *self, const char *text, gboolean has_failed) {
    gtk_label_set_text(self->match_count, text);
    gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->match_count)), *text != '\0');
    if (has_failed)
        gtk_widget_add_css_class(GTK_WIDGET(self->search), "error");
    else
        gtk_widget_remove_css_class(GTK_WIDGET(self->search), "error");
}

void tl_timeline_tool_match(TlTimelineTool *self) {
    const TlTimeline *timeline = tl_timeline_tool_get_timeline(self);
    const char *text = gtk_editable_get_text(self->search);

    g_clear_pointer(&self->matches, g_bytes_unref);
    if (timeline == NULL)
        return;
    self->matches = *text != '\0' ? tl_search_match_text(timeline->legend, text) : NULL;

    const gulong count =
        self->matches != NULL ? tl_search_count(timeline->trace, self->matches) : 0;
    g_autofree char *label = g_strdup_printf(ngettext("%'lu match", "%'lu matches", count), count);
    show_count(self, self->matches != NULL ? label : "", self->matches != NULL && count == 0);
    tl_timeline_tool_update_highlight(self);
}

static void take_step(gpointer data) {
    Step *step = data;
    step->item = tl_search_step(step->search, step->item, step->time, step->direction);
}

static void show_step(gpointer data, gpointer owner) {
    const Step *step = data;
    TlTimelineTool *self = owner;

    if (!step->item.is_set) {
        self->steps_waiting = 0;
        show_count(self, _("None in these containers"), TRUE);
        return;
    }
    tl_timeline_tool_get_timeline(self)->selected_item = step->item;
    tl_timeline_view_reveal(self->view, step->item);
    tl_timeline_tool_publish_item(self);
    if (self->steps_waiting != 0) {
        const int direction = self->steps_waiting > 0 ? 1 : -1;
        self->steps_waiting -= direction;
        tl_timeline_tool_find(self, direction);
    }
}

static void step_free(gpointer data) {
    Step *step = data;

    tl_search_free(step->search);
    g_free(step);
}

/* Without a text, it goes through the calls of the highlighted function. */
void tl_timeline_tool_find(TlTimelineTool *self, int direction) {
    static const TlBackgroundWork work = {take_step, show_step, step_free};
    const TlTimeline *timeline = tl_timeline_tool_get_timeline(self);

    /* The field reports its changes only after a pause. */
    tl_timeline_tool_match(self);
    if (timeline == NULL || timeline->highlight == NULL ||
        tl_search_count(timeline->trace, timeline->highlight->values) == 0)
        return;
    if (self->searching != NULL) {
        self->steps_waiting += direction;
        return;
    }

    Step *step = g_new(Step, 1);
    *step = (Step){tl_search_new(timeline->run, timeline->rows, timeline->highlight->values),
                   timeline->selected_item,
                   direction > 0 ? timeline->range.from : timeline->range.to, direction};
    tl_background_start(&self->searching, &work, step, self);
}
