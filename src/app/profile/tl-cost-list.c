#include "tl-cost-list.h"

#include "tl-background.h"
#include "tl-cost-lines.h"
#include "tl-gestures.h"

#include <glib/gi18n.h>

typedef struct {
    TlFlat *flat;
    TlOutlineQuery query;
    char *search;
    gboolean shows_top; /* whoever sorts wants to see what comes first */
    TlOutline *outline;
} Job;

struct _TlCostList {
    TlProfileView parent_instance;

    TlTool *tool;
    TlListRole role;
    TlFunctionId root;
    TlCostLines *lines;
    GCancellable *loading;
    gboolean is_publishing;
    gboolean accepts_when_loaded;

    /* What was last asked for. */
    TlSelection *selection;
    TlOutlineQuery query;
    char *search;
};

static guint opened_signal;

G_DEFINE_FINAL_TYPE(TlCostList, tl_cost_list, TL_TYPE_PROFILE_VIEW)

static const char *explain_emptiness(const TlCostList *self) {
    if (*self->search != '\0')
        return _("No function matches the search");
    if (self->role == TL_LIST_CALLERS)
        return _("No measured callers");
    return self->role == TL_LIST_CALLEES ? _("No measured callees") : _("Nothing was measured");
}

static void make_outline(gpointer data) {
    Job *job = data;
    job->outline = tl_outline_new(job->flat, &job->query, job->search);
}

static void follow_selection(const TlCostList *self) {
    const gboolean shows_root = self->query.root == self->selection->function;

    if (self->loading != NULL || self->is_publishing)
        return;
    if (shows_root)
        tl_cost_lines_select(self->lines, TL_NO_ID);
    else
        tl_cost_lines_reveal(self->lines, self->selection->function, self->selection->path);
}

static void show_outline(gpointer data, gpointer owner) {
    const Job *job = data;
    TlCostList *self = owner;

    tl_cost_lines_set_outline(self->lines, job->outline, explain_emptiness(self));
    follow_selection(self);
    if (job->shows_top)
        tl_cost_lines_scroll_to_top(self->lines);
    if (self->accepts_when_loaded)
        TL_PROFILE_VIEW_GET_CLASS(self)->accept_search(TL_PROFILE_VIEW(self));
}

static void job_free(gpointer data) {
    Job *job = data;

    g_clear_pointer(&job->outline, tl_outline_unref);
    tl_flat_unref(job->flat);
    g_free(job->search);
    g_free(job);
}

static void load(TlCostList *self, gboolean shows_top) {
    static const TlBackgroundWork work = {make_outline, show_outline, job_free};
    Job *job = g_new(Job, 1);

    *job =
        (Job){tl_flat_ref(self->selection->flat), self->query, g_strdup(self->search), shows_top};
    tl_background_start(&self->loading, &work, job, self);
}

static TlOutlineQuery make_query(const TlCostList *self, const TlViewOptions *options) {
    TlOutlineQuery query = self->query;

    query.root = self->root;
    query.grouping = self->role == TL_LIST_TABLE ? options->grouping : TL_GROUP_FUNCTION;
    if (self->role == TL_LIST_TABLE || self->role == TL_LIST_THREAD)
        query.shape = TL_OUTLINE_TABLE;
    else if (self->role == TL_LIST_CALL_TREE ? options->is_bottom_up
                                             : self->role == TL_LIST_CALLERS)
        query.shape = TL_OUTLINE_BOTTOM_UP;
    else
        query.shape = TL_OUTLINE_TOP_DOWN;

    if (self->selection == NULL || query.shape != self->query.shape) {
        const gboolean by_self = query.shape != TL_OUTLINE_TOP_DOWN && query.root == TL_NO_ID;
        query.sort_column = by_self ? TL_COLUMN_SELF : TL_COLUMN_INCLUSIVE;
        query.rising = FALSE;
    }
    return query;
}

static void tl_cost_list_show(TlProfileView *view, TlSelection *selection,
                              const TlViewOptions *options) {
    TlCostList *self = TL_COST_LIST(view);
    const TlOutlineQuery query = make_query(self, options);
    const char *search = self->role == TL_LIST_THREAD ? "" : options->search;
    g_autoptr(TlSelection) previous = self->selection;
    const gboolean is_outdated =
        previous == NULL || previous->flat != selection->flat || query.shape != self->query.shape ||
        query.grouping != self->query.grouping || query.root != self->query.root ||
        !g_str_equal(search, self->search);

    self->selection = tl_selection_ref(selection);
    tl_cost_lines_set_as_shares(self->lines, options->as_shares);
    if (is_outdated) {
        self->query = query;
        g_free(self->search);
        self->search = g_strdup(search);
        load(self, FALSE);
    } else if (previous->function != selection->function || previous->path != selection->path) {
        follow_selection(self);
    }
}

static void sort(GtkWidget *widget, const char *name, GVariant *parameter) {
    TlCostList *self = TL_COST_LIST(widget);
    const TlColumn column = g_variant_get_uint32(parameter);

    if (self->selection == NULL || column >= TL_N_COLUMNS)
        return;
    self->query.rising =
        column == self->query.sort_column ? !self->query.rising : column == TL_COLUMN_NAME;
    self->query.sort_column = column;
    load(self, TRUE);
}

static TlTarget aim_at_line(const TlCostList *self, guint32 position) {
    const TlOutline *outline = tl_cost_lines_get_outline(self->lines);
    const TlSelection *now = tl_tool_get_selection(self->tool);

    /* Until a new run's outline arrives, the lines hold the ids of the old one. */
    if (outline == NULL || tl_outline_get_costs(outline)->run != now->run ||
        position >= tl_outline_get_n_lines(outline))
        return (TlTarget){0};

    const TlOutlineLine *line = tl_outline_get_line(outline, position);
    const TlNodeId path = tl_outline_get_path(outline, line);
    if (path != TL_NO_ID)
        return (TlTarget){.selection = tl_selection_with_path(now, path)};
    if (tl_outline_get_kind(outline, line).grouping == TL_GROUP_CLASS)
        return (TlTarget){.selection = tl_selection_with_class(now, line->row->function)};
    return (TlTarget){.selection = tl_selection_with_function(now, line->row->function)};
}

static TlTarget aim_at_item(GtkListItem *item, gpointer user_data) {
    return aim_at_line(user_data, gtk_list_item_get_position(item));
}

static void select_target(const TlTarget *target, gpointer user_data) {
    TlCostList *self = user_data;

    tl_cost_lines_select(self->lines, gtk_list_item_get_position(target->item));
    self->is_publishing = TRUE;
    tl_tool_publish(self->tool, tl_selection_ref(target->selection));
    self->is_publishing = FALSE;
}

static void open_target(const TlTarget *target, gpointer user_data) {
    TlCostList *self = user_data;
    const TlOutline *outline = tl_cost_lines_get_outline(self->lines);
    const guint position = gtk_list_item_get_position(target->item);

    if (position < tl_outline_get_n_lines(outline) &&
        tl_outline_get_line(outline, position)->is_group)
        gtk_widget_activate_action(GTK_WIDGET(self->lines), "costs.toggle", "u", position);
    else if (g_signal_has_handler_pending(self, opened_signal, 0, FALSE))
        g_signal_emit(self, opened_signal, 0);
    else
        tl_gestures_open_detail(GTK_WIDGET(self), target);
}

static void extend_menu(const TlTarget *target, GMenu *section, gpointer user_data) {
    tl_profile_view_add_view_items(section);
}

/* Selects the first line that matches by itself, and gives the list the keyboard. */
static void tl_cost_list_accept_search(TlProfileView *view) {
    TlCostList *self = TL_COST_LIST(view);
    const TlOutline *outline = tl_cost_lines_get_outline(self->lines);
    guint32 position = 0;

    self->accepts_when_loaded = self->loading != NULL;
    if (self->accepts_when_loaded || outline == NULL)
        return;
    while (position < tl_outline_get_n_lines(outline) &&
           !tl_outline_get_line(outline, position)->shows_all)
        position++;

    const TlTarget target =
        aim_at_line(self, position < tl_outline_get_n_lines(outline) ? position : 0);
    if (target.selection == NULL)
        return;
    tl_tool_publish(self->tool, target.selection);
    gtk_widget_grab_focus(GTK_WIDGET(self->lines));
}

static void tl_cost_list_list_outlines(TlProfileView *view, GPtrArray *outlines) {
    TlOutline *outline = tl_cost_lines_get_outline(TL_COST_LIST(view)->lines);

    if (outline != NULL)
        g_ptr_array_add(outlines, tl_outline_ref(outline));
}

static gboolean tl_cost_list_grab_focus(GtkWidget *widget) {
    return gtk_widget_grab_focus(GTK_WIDGET(TL_COST_LIST(widget)->lines));
}

static void tl_cost_list_dispose(GObject *object) {
    TlCostList *self = TL_COST_LIST(object);

    tl_background_cancel(&self->loading);
    g_clear_pointer(&self->selection, tl_selection_unref);
    g_clear_pointer(&self->search, g_free);
    G_OBJECT_CLASS(tl_cost_list_parent_class)->dispose(object);
}

static void tl_cost_list_class_init(TlCostListClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    TlProfileViewClass *view_class = TL_PROFILE_VIEW_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tl_cost_list_dispose;
    widget_class->grab_focus = tl_cost_list_grab_focus;
    view_class->show = tl_cost_list_show;
    view_class->accept_search = tl_cost_list_accept_search;
    view_class->list_outlines = tl_cost_list_list_outlines;
    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_install_action(widget_class, "costs.sort", "u", sort);
    opened_signal = g_signal_new("opened", TL_TYPE_COST_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void tl_cost_list_init(TlCostList *self) {
    self->root = TL_NO_ID;
}

GtkWidget *tl_cost_list_new(TlTool *tool, TlListRole role) {
    static const TlGestures gestures = {.of_item = aim_at_item,
                                        .select = select_target,
                                        .open = open_target,
                                        .extend_menu = extend_menu,
                                        .tool_id = "profile"};
    static const char *const labels[] = {
        [TL_LIST_TABLE] = N_("Functions"),
        [TL_LIST_CALL_TREE] = N_("Call paths"),
        [TL_LIST_THREAD] = N_("Functions of the thread"),
        [TL_LIST_CALLERS] = N_("Caller"),
        [TL_LIST_CALLEES] = N_("Callee"),
    };
    TlCostList *self = g_object_new(TL_TYPE_COST_LIST, NULL);
    const char *label = _(labels[role]);

    self->tool = tool;
    self->role = role;
    self->lines = TL_COST_LINES(tl_cost_lines_new(label, role >= TL_LIST_CALLERS ? label : NULL));
    gtk_widget_set_parent(GTK_WIDGET(self->lines), GTK_WIDGET(self));
    tl_gestures_attach(tl_cost_lines_get_list_view(self->lines), tool, &gestures, self);
    return GTK_WIDGET(self);
}

void tl_cost_list_set_root(TlCostList *self, TlFunctionId root) {
    self->root = root;
}

gboolean tl_cost_list_is_publishing(TlCostList *self) {
    return self->is_publishing;
}
