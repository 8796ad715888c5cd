#include "tl-layout.h"

#include "tl-detached-window.h"
#include "tl-tab-actions.h"

struct _TlLayout {
    GObject parent_instance;

    TlDockParts parts;  /* cleared once closed */
    GPtrArray *windows; /* the detached ones */
    GActionGroup *actions;
    GtkWidget *invitation;
    guint tidy_source;
};

typedef struct {
    TlLayout *layout;
    TlHome home;
} Origin;

static guint changed_signal;
static guint duplicate_signal;

G_DEFINE_FINAL_TYPE(TlLayout, tl_layout, G_TYPE_OBJECT)

static void queue_tidy(TlLayout *self);

static const Origin *get_origin(PanelWidget *page) {
    return g_object_get_data(G_OBJECT(page), "tl-origin");
}

static void collect(PanelFrame *frame, gpointer panes) {
    g_ptr_array_add(panes, frame);
}

static GPtrArray *list_grid_panes(PanelGrid *grid) {
    GPtrArray *panes = g_ptr_array_new();
    panel_grid_foreach_frame(grid, collect, panes);
    return panes;
}

static GPtrArray *list_panes(TlLayout *self) {
    GPtrArray *panes = g_ptr_array_new();

    panel_dock_foreach_frame(self->parts.dock, collect, panes);
    for (guint i = 0; i < self->windows->len; i++)
        panel_grid_foreach_frame(tl_detached_window_get_grid(self->windows->pdata[i]), collect,
                                 panes);
    return panes;
}

static AdwTabView *on_dragged_out(TlLayout *self) {
    return tl_pane_get_tab_view(tl_layout_open_window(self));
}

static TlPane *new_pane(TlLayout *self) {
    TlPane *pane = tl_pane_new();
    AdwTabView *view = tl_pane_get_tab_view(pane);

    tl_tab_actions_attach(pane, self);
    gtk_widget_set_vexpand(GTK_WIDGET(pane), TRUE);
    g_signal_connect_object(view, "notify::n-pages", G_CALLBACK(queue_tidy), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(view, "notify::is-transferring-page", G_CALLBACK(queue_tidy), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(view, "create-window", G_CALLBACK(on_dragged_out), self,
                            G_CONNECT_SWAPPED);
    return pane;
}

static TlPane *get_first_pane(PanelGrid *grid, guint column) {
    return TL_PANE(panel_grid_column_get_row(panel_grid_get_column(grid, column), 0));
}

static void fill_grid(TlLayout *self, PanelGrid *grid) {
    g_signal_connect_object(grid, "create-frame", G_CALLBACK(new_pane), self, G_CONNECT_SWAPPED);
    get_first_pane(grid, 0);
}

static PanelPaned *get_paned(GtkWidget *widget) {
    return PANEL_PANED(gtk_widget_get_ancestor(gtk_widget_get_parent(widget), PANEL_TYPE_PANED));
}

static void drop_empty_pane(TlLayout *self, TlPane *pane) {
    PanelPaned *rows = get_paned(GTK_WIDGET(pane));
    GtkWidget *column = gtk_widget_get_ancestor(GTK_WIDGET(pane), PANEL_TYPE_GRID_COLUMN);
    GtkRoot *window = gtk_widget_get_root(GTK_WIDGET(pane));

    if (panel_paned_get_n_children(rows) > 1) {
        panel_paned_remove(rows, GTK_WIDGET(pane));
    } else if (column == NULL) {
        g_autoptr(PanelPosition) position = panel_frame_get_position(PANEL_FRAME(pane));
        panel_dock_set_reveal_area(self->parts.dock, panel_position_get_area(position), FALSE);
    } else if (panel_paned_get_n_children(get_paned(column)) > 1) {
        panel_paned_remove(get_paned(column), column);
    } else if (g_ptr_array_remove(self->windows, window)) {
        gtk_window_destroy(GTK_WINDOW(window));
    }
}

/* A tab can be dragged into another project's window, where nothing would save it. */
static void expel_strangers(TlLayout *self, PanelFrame *pane) {
    for (guint n = panel_frame_get_n_pages(pane); n > 0; n--) {
        PanelWidget *page = panel_frame_get_page(pane, n - 1);
        if (get_origin(page)->layout != self)
            tl_layout_send_home(get_origin(page)->layout, page);
    }
}

static void invite(TlLayout *self) {
    PanelFrame *first = PANEL_FRAME(get_first_pane(self->parts.grid, 0));
    TlPane *holder = tl_pane_of(self->invitation);

    if (holder != NULL && holder != TL_PANE(first))
        panel_frame_set_placeholder(PANEL_FRAME(holder), NULL);
    panel_frame_set_placeholder(first, self->invitation);
}

static gboolean tidy(gpointer user_data) {
    TlLayout *self = user_data;
    g_autoptr(GPtrArray) panes = list_panes(self);

    self->tidy_source = 0;
    for (guint i = 0; i < panes->len; i++) {
        if (adw_tab_view_get_is_transferring_page(tl_pane_get_tab_view(panes->pdata[i])))
            return G_SOURCE_REMOVE;
    }
    /* Backwards, so that the first pane of the centre is the one that stays. */
    for (guint i = panes->len; i > 0; i--) {
        expel_strangers(self, panes->pdata[i - 1]);
        if (panel_frame_get_empty(panes->pdata[i - 1]))
            drop_empty_pane(self, panes->pdata[i - 1]);
    }
    invite(self);
    g_signal_emit(self, changed_signal, 0);
    return G_SOURCE_REMOVE;
}

static void queue_tidy(TlLayout *self) {
    if (self->parts.dock != NULL && self->tidy_source == 0)
        self->tidy_source = g_idle_add_full(G_PRIORITY_HIGH_IDLE, tidy, self, NULL);
}

static gboolean shows_home(PanelFrame *pane, TlHome home, gboolean on_top) {
    for (guint n = 0; n < panel_frame_get_n_pages(pane); n++) {
        PanelWidget *page = panel_frame_get_page(pane, n);
        if (get_origin(page)->home == home &&
            (!on_top || page == panel_frame_get_visible_child(pane)))
            return TRUE;
    }
    return FALSE;
}

static TlPane *find_pane_of_kin(const GPtrArray *panes, TlHome home) {
    for (int on_top = TRUE; on_top >= FALSE; on_top--)
        for (guint i = 0; i < panes->len; i++)
            if (shows_home(panes->pdata[i], home, on_top))
                return panes->pdata[i];
    return NULL;
}

static TlPane *make_timeline_pane(TlLayout *self, TlPane *first) {
    TlPane *pane = first;

    if (!panel_frame_get_empty(PANEL_FRAME(first))) {
        pane = new_pane(self);
        panel_paned_insert(get_paned(GTK_WIDGET(first)), 0, GTK_WIDGET(pane));
    }
    tl_pane_make_room_for_timeline(pane);
    return pane;
}

static TlPane *get_centre_pane(TlLayout *self, TlHome home) {
    g_autoptr(GPtrArray) panes = list_grid_panes(self->parts.grid);
    TlPane *pane = find_pane_of_kin(panes, home);

    if (pane != NULL)
        return pane;

    TlPane *timeline = find_pane_of_kin(panes, TL_HOME_TIMELINE);
    if (home == TL_HOME_ANALYSIS && timeline != NULL)
        return tl_layout_split(self, timeline, GTK_ORIENTATION_VERTICAL);
    if (home == TL_HOME_TIMELINE)
        return make_timeline_pane(self, panes->pdata[0]);

    guint column = 0;
    if (!panel_frame_get_empty(panes->pdata[0])) {
        column = home == TL_HOME_ANALYSIS ? 0 : panel_grid_get_n_columns(self->parts.grid);
        panel_grid_insert_column(self->parts.grid, column);
    }
    pane = get_first_pane(self->parts.grid, column);
    if (home == TL_HOME_SOURCE)
        tl_pane_make_room_for_source(pane);
    return pane;
}

static TlPane *get_edge_pane(PanelPaned *edge) {
    return TL_PANE(panel_paned_get_nth_child(edge, 0));
}

static TlPane *get_start_pane(TlLayout *self, TlHome home) {
    TlPane *pane = get_edge_pane(self->parts.start);

    if (shows_home(PANEL_FRAME(pane), home, FALSE))
        return pane;
    if (!panel_frame_get_empty(PANEL_FRAME(pane))) {
        pane = new_pane(self);
        panel_paned_insert(self->parts.start, home == TL_HOME_START_TOP ? 0 : -1, GTK_WIDGET(pane));
    }
    if (home == TL_HOME_START_TOP)
        tl_pane_make_room_for_lists(pane);
    return pane;
}

static TlPane *get_home_pane(TlLayout *self, TlHome home) {
    switch (home) {
    case TL_HOME_START_TOP:
    case TL_HOME_START_BOTTOM:
        return get_start_pane(self, home);
    case TL_HOME_END:
        return get_edge_pane(self->parts.end);
    case TL_HOME_BOTTOM:
        return get_edge_pane(self->parts.bottom);
    default:
        return get_centre_pane(self, home);
    }
}

void tl_layout_send_home(TlLayout *self, PanelWidget *page) {
    tl_pane_take(get_home_pane(self, get_origin(page)->home), page);
}

void tl_layout_add(TlLayout *self, PanelWidget *page, TlHome home) {
    g_autoptr(GPtrArray) panes = list_panes(self);
    /* Sources stay together, also on another screen. */
    TlPane *pane = home == TL_HOME_SOURCE ? find_pane_of_kin(panes, home) : NULL;
    const Origin origin = {self, home};

    g_object_set_data_full(G_OBJECT(page), "tl-origin", g_memdup2(&origin, sizeof origin), g_free);
    tl_pane_take(pane != NULL ? pane : get_home_pane(self, home), page);
}

gboolean tl_layout_can_duplicate(PanelWidget *page) {
    return get_origin(page)->home == TL_HOME_ANALYSIS || get_origin(page)->home == TL_HOME_TIMELINE;
}

PanelWidget *tl_layout_duplicate(TlLayout *self, PanelWidget *page) {
    PanelWidget *twin = NULL;

    g_signal_emit(self, duplicate_signal, 0, panel_widget_get_id(page), &twin);
    return twin;
}

PanelWidget *tl_layout_find(TlLayout *self, const char *id) {
    g_autoptr(GPtrArray) panes = list_panes(self);
    PanelWidget *found = NULL;

    for (guint i = 0; i < panes->len; i++) {
        for (guint n = 0; n < panel_frame_get_n_pages(panes->pdata[i]); n++) {
            PanelWidget *page = panel_frame_get_page(panes->pdata[i], n);
            if (g_strcmp0(panel_widget_get_id(page), id) == 0 &&
                (found == NULL || (gtk_widget_get_mapped(GTK_WIDGET(page)) &&
                                   !gtk_widget_get_mapped(GTK_WIDGET(found)))))
                found = page;
        }
    }
    return found;
}

void tl_layout_raise(PanelWidget *page) {
    GtkRoot *window = gtk_widget_get_root(GTK_WIDGET(page));
    GtkWidget *focus = gtk_root_get_focus(window);

    panel_widget_raise(page);
    if (focus != NULL && gtk_widget_get_mapped(focus))
        gtk_root_set_focus(window, focus);
}

void tl_layout_present(PanelWidget *page) {
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(page)));

    panel_widget_raise(page);
    if (!gtk_window_is_active(window))
        gtk_window_present(window);
    if (!panel_widget_focus_default(page))
        gtk_widget_child_focus(GTK_WIDGET(page), GTK_DIR_TAB_FORWARD);
}

TlPane *tl_layout_split(TlLayout *self, TlPane *pane, GtkOrientation orientation) {
    if (orientation == GTK_ORIENTATION_VERTICAL) {
        TlPane *below = new_pane(self);
        panel_paned_insert_after(get_paned(GTK_WIDGET(pane)), GTK_WIDGET(below), GTK_WIDGET(pane));
        return below;
    }

    g_autoptr(PanelPosition) position = panel_frame_get_position(PANEL_FRAME(pane));
    const guint column = panel_position_get_column(position) + 1;
    panel_grid_insert_column(tl_pane_get_grid(pane), column);
    return get_first_pane(tl_pane_get_grid(pane), column);
}

/* Closing a detached window loses nothing: its pages go back, and tidying removes it. */
static gboolean on_close_request(TlLayout *self, TlDetachedWindow *window) {
    g_autoptr(GPtrArray) panes = list_grid_panes(tl_detached_window_get_grid(window));

    for (guint i = 0; i < panes->len; i++) {
        while (!panel_frame_get_empty(panes->pdata[i])) {
            PanelWidget *page = panel_frame_get_page(panes->pdata[i], 0);
            tl_layout_send_home(self, page);
            tl_layout_raise(page);
        }
    }
    return GDK_EVENT_STOP;
}

static GtkWindow *get_main_window(TlLayout *self) {
    return GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self->parts.dock)));
}

TlPane *tl_layout_open_window(TlLayout *self) {
    TlDetachedWindow *window = tl_detached_window_new(get_main_window(self));

    g_ptr_array_add(self->windows, window);
    gtk_widget_insert_action_group(GTK_WIDGET(window), "project", self->actions);
    g_signal_connect_object(window, "close-request", G_CALLBACK(on_close_request), self,
                            G_CONNECT_SWAPPED);
    fill_grid(self, tl_detached_window_get_grid(window));
    gtk_window_present(GTK_WINDOW(window));
    return get_first_pane(tl_detached_window_get_grid(window), 0);
}

TlPane *tl_layout_get_neighbour(TlPane *pane, int step) {
    g_autoptr(GPtrArray) panes = g_ptr_array_new();
    g_autoptr(GPtrArray) centre = g_ptr_array_new();
    GtkWidget *dock = gtk_widget_get_ancestor(GTK_WIDGET(pane), PANEL_TYPE_DOCK);

    panel_dock_foreach_frame(PANEL_DOCK(dock), collect, panes);
    for (guint i = 0; i < panes->len; i++)
        if (tl_pane_get_grid(panes->pdata[i]) != NULL)
            g_ptr_array_add(centre, panes->pdata[i]);

    guint place = 0;
    const int next = g_ptr_array_find(centre, pane, &place) ? (int)place + step : step - 1;
    return next >= 0 && next < (int)centre->len ? centre->pdata[next] : NULL;
}

gboolean tl_layout_is_detached(TlLayout *self, TlPane *pane) {
    return g_ptr_array_find(self->windows, gtk_widget_get_root(GTK_WIDGET(pane)), NULL);
}

GtkWindow *tl_layout_get_active_window(TlLayout *self) {
    for (guint i = 0; i < self->windows->len; i++)
        if (gtk_window_is_active(self->windows->pdata[i]))
            return self->windows->pdata[i];
    return get_main_window(self);
}

void tl_layout_close(TlLayout *self) {
    self->parts = (TlDockParts){0};
    g_clear_handle_id(&self->tidy_source, g_source_remove);
    while (self->windows->len > 0)
        gtk_window_destroy(g_ptr_array_steal_index(self->windows, 0));
}

static void tl_layout_finalize(GObject *object) {
    TlLayout *self = TL_LAYOUT(object);

    g_ptr_array_unref(self->windows);
    g_object_unref(self->actions);
    g_object_unref(self->invitation);
    G_OBJECT_CLASS(tl_layout_parent_class)->finalize(object);
}

static void tl_layout_class_init(TlLayoutClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = tl_layout_finalize;
    changed_signal = g_signal_new("changed", TL_TYPE_LAYOUT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
    duplicate_signal = g_signal_new("duplicate", TL_TYPE_LAYOUT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_POINTER, 1, G_TYPE_STRING);
}

static void tl_layout_init(TlLayout *self) {
    self->windows = g_ptr_array_new();
}

TlLayout *tl_layout_new(const TlDockParts *parts, GActionGroup *actions, GtkWidget *invitation) {
    TlLayout *self = g_object_new(TL_TYPE_LAYOUT, NULL);

    self->parts = *parts;
    self->actions = g_object_ref(actions);
    self->invitation = g_object_ref_sink(invitation);

    panel_paned_append(parts->start, GTK_WIDGET(new_pane(self)));
    panel_paned_append(parts->end, GTK_WIDGET(new_pane(self)));
    panel_paned_append(parts->bottom, GTK_WIDGET(new_pane(self)));
    fill_grid(self, self->parts.grid);
    invite(self);
    return self;
}
