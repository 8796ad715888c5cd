#include "tl-gestures.h"

#include "tl-card.h"

#include <glib/gi18n.h>

#define HANDLER_KEY "tl-gestures"
#define POPOVER_KEY "tl-gestures-popover"
#define ITEM_KEY "tl-gestures-item"

typedef struct {
    GtkWidget *view;
    TlTool *tool;
    const TlGestures *gestures;
    gpointer user_data;

    TlTarget clicked; /* a double click opens this: the view may have changed under the pointer */

    guint follow_focus_source;
    guint32 click_time; /* these are of the last single click */
    double click_x;
    double click_y;
} Handler;

static void clear_target(TlTarget *target) {
    g_clear_pointer(&target->selection, tl_selection_unref);
    g_clear_object(&target->item);
    *target = (TlTarget){0};
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TlTarget, clear_target)

static gboolean exists(const TlTarget *target) {
    return target->selection != NULL || target->subject == TL_SUBJECT_OTHER;
}

void tl_gestures_mark_item(GtkListItem *item) {
    g_object_set_data(G_OBJECT(gtk_list_item_get_child(item)), ITEM_KEY, item);
}

static GtkListItem *find_item(GtkWidget *widget) {
    GtkListItem *item = g_object_get_data(G_OBJECT(widget), ITEM_KEY);

    for (GtkWidget *child = gtk_widget_get_first_child(widget); item == NULL && child != NULL;
         child = gtk_widget_get_next_sibling(child))
        item = find_item(child);
    return item;
}

/* A column view keeps its rows in a list view of its own, apart from its header. */
static GtkWidget *find_row(const Handler *self, GtkWidget *inner) {
    if (inner == NULL || !gtk_widget_is_ancestor(inner, self->view))
        return NULL;
    for (; inner != self->view; inner = gtk_widget_get_parent(inner))
        if (GTK_IS_LIST_VIEW(gtk_widget_get_parent(inner)))
            return inner;
    return NULL;
}

static TlTarget aim_at_row(const Handler *self, GtkWidget *row) {
    GtkListItem *item = row != NULL ? find_item(row) : NULL;
    graphene_rect_t bounds;

    if (item == NULL || gtk_list_item_get_item(item) == NULL ||
        !gtk_widget_compute_bounds(row, self->view, &bounds))
        return (TlTarget){0};

    TlTarget target = self->gestures->of_item(item, self->user_data);
    target.item = g_object_ref(item);
    target.area = (GdkRectangle){0, (int)bounds.origin.y, gtk_widget_get_width(self->view),
                                 (int)bounds.size.height};
    return target;
}

static GtkWidget *get_focus(const Handler *self) {
    GtkRoot *root = gtk_widget_get_root(self->view);
    return root != NULL ? gtk_root_get_focus(root) : NULL;
}

static TlTarget aim_at_focus(const Handler *self) {
    if (self->gestures->of_item != NULL)
        return aim_at_row(self, find_row(self, get_focus(self)));
    return self->gestures->focused(self->user_data);
}

static TlTarget aim_at_point(const Handler *self, double x, double y, gboolean takes_focus) {
    if (self->gestures->of_item == NULL) {
        if (takes_focus)
            gtk_widget_grab_focus(self->view);
        return self->gestures->at_point(x, y, self->user_data);
    }

    GtkWidget *picked = gtk_widget_pick(self->view, x, y, GTK_PICK_DEFAULT);
    if (picked == NULL || g_str_equal(gtk_widget_get_css_name(picked), "expander"))
        return (TlTarget){0};

    GtkWidget *row = find_row(self, picked);
    if (row != NULL && takes_focus)
        gtk_widget_grab_focus(row);
    return aim_at_row(self, row);
}

static void select_target(const Handler *self, const TlTarget *target) {
    if (!exists(target))
        return;
    if (self->gestures->select != NULL)
        self->gestures->select(target, self->user_data);
    else if (target->selection != NULL)
        tl_tool_publish(self->tool, tl_selection_ref(target->selection));
}

void tl_gestures_open_detail(GtkWidget *view, const TlTarget *target) {
    const gboolean is_code = target->subject == TL_SUBJECT_FUNCTION ||
                             target->subject == TL_SUBJECT_FILE ||
                             target->subject == TL_SUBJECT_ITEM;

    if (is_code && target->selection != NULL && target->selection->file != NULL)
        gtk_widget_activate_action(view, "project.show-source", NULL);
    else
        gtk_widget_activate_action(view, "project.show-tool", "s", "inspector");
}

static void open_target(const Handler *self, const TlTarget *target) {
    if (!exists(target))
        return;
    if (self->gestures->open != NULL)
        self->gestures->open(target, self->user_data);
    else
        tl_gestures_open_detail(self->view, target);
}

/* A tool's closed popover stays until its next one, because a menu acts only after it has closed.
 */
static void drop_popover(GObject *tool) {
    g_object_set_data(tool, POPOVER_KEY, NULL);
}

static void restore_focus(GtkWidget *focus) {
    if (gtk_widget_get_mapped(focus))
        gtk_widget_grab_focus(focus);
}

static gboolean pop_up(gpointer popover) {
    GtkWidget *tool = gtk_widget_get_parent(popover);

    if (tool != NULL && gtk_widget_get_mapped(tool))
        gtk_popover_popup(GTK_POPOVER(popover));
    return G_SOURCE_REMOVE;
}

static void show_popover(Handler *self, GtkWidget *popover, GdkRectangle area) {
    double x = 0;
    double y = 0;

    g_object_set_data_full(G_OBJECT(self->tool), POPOVER_KEY, popover,
                           (GDestroyNotify)gtk_widget_unparent);
    if (get_focus(self) != NULL)
        g_signal_connect_object(popover, "closed", G_CALLBACK(restore_focus), get_focus(self),
                                G_CONNECT_SWAPPED);

    gtk_widget_translate_coordinates(self->view, GTK_WIDGET(self->tool), area.x, area.y, &x, &y);
    area.x = (int)x;
    area.y = (int)y;
    gtk_widget_set_parent(popover, GTK_WIDGET(self->tool));
    gtk_popover_set_pointing_to(GTK_POPOVER(popover), &area);
    /* A menu adds its separators in an idle callback, and would open too short before that. */
    g_idle_add_full(G_PRIORITY_HIGH_IDLE + 1, pop_up, g_object_ref(popover), g_object_unref);
}

static void show_card(Handler *self, const TlTarget *target) {
    if (!exists(target))
        return;

    GtkWidget *card = self->gestures->new_card != NULL
                          ? self->gestures->new_card(target, self->user_data)
                          : tl_card_new(target);
    if (card != NULL)
        show_popover(self, tl_card_new_popover(card), target->area);
}

static void copy_name(GSimpleAction *action, GVariant *name, gpointer tool) {
    gdk_clipboard_set_text(gtk_widget_get_clipboard(tool), g_variant_get_string(name, NULL));
}

static void add_tool_item(const Handler *self, GMenu *section, const char *label, const char *id) {
    g_autofree char *action = g_strconcat("project.show-tool::", id, NULL);

    if (g_strcmp0(self->gestures->tool_id, id) != 0)
        g_menu_append(section, label, action);
}

static void add_symbol_items(const Handler *self, GMenu *section, const TlSelection *selection) {
    const TlSymbol *symbol = tl_selection_get_symbol(selection);
    if (symbol == NULL)
        return;

    const gboolean is_class = symbol->kind == TL_SYMBOL_CLASS;
    if (tl_symbol_is_callable(symbol))
        add_tool_item(self, section, _("Show in Call _Graph"), "call-graph");
    if (is_class || tl_code_get_class_of(selection->code, symbol) != NULL)
        add_tool_item(self, section, _("Show in C_lasses"), "classes");
    if (is_class || tl_symbol_is_callable(symbol))
        add_tool_item(self, section, _("Show in _Browser"), "browser");
    if (symbol->flags & TL_SYMBOL_MEASURED)
        return;

    g_autoptr(GMenuItem) find = g_menu_item_new(_("Find All _References"), NULL);
    g_menu_item_set_action_and_target(find, "project.find-references", "t", symbol->id);
    g_menu_append_item(section, find);
}

static void add_shared_items(const Handler *self, GMenu *section, const TlTarget *target) {
    const TlSelection *selection = target->selection;
    const gboolean is_symbol = target->subject == TL_SUBJECT_FUNCTION;
    const gboolean is_state =
        target->subject == TL_SUBJECT_ITEM && selection->item.kind == TL_KIND_STATE;

    if (target->subject != TL_SUBJECT_LOCATIONS && selection->file != NULL)
        g_menu_append(section, _("Show _Source"), "project.show-source");
    if (target->subject != TL_SUBJECT_FILE && selection->costs != NULL &&
        (!is_symbol || selection->function != TL_NO_ID))
        add_tool_item(self, section, _("Show in _Profile"), "profile");
    if (target->subject != TL_SUBJECT_FILE)
        add_tool_item(self, section, _("Show in _Inspector"), "inspector");
    if (is_symbol || is_state)
        add_symbol_items(self, section, selection);

    g_autofree char *name = tl_card_dup_name(target);
    g_autoptr(GMenuItem) copy = g_menu_item_new(
        target->subject == TL_SUBJECT_FILE ? _("_Copy Path") : _("_Copy Name"), NULL);
    g_menu_item_set_action_and_target(copy, "gesture.copy", "s", name);
    g_menu_append_item(section, copy);
}

static void show_menu(Handler *self, const TlTarget *target, GdkRectangle area) {
    static const GActionEntry entries[] = {{"copy", copy_name, "s"}};
    g_autoptr(GMenu) shared = g_menu_new();
    g_autoptr(GMenu) own = g_menu_new();

    if (!exists(target))
        return;
    if (target->selection != NULL)
        add_shared_items(self, shared, target);
    if (self->gestures->extend_menu != NULL)
        self->gestures->extend_menu(target, own, self->user_data);
    select_target(self, target);
    if (!gtk_widget_get_mapped(self->view) ||
        (target->selection == NULL && g_menu_model_get_n_items(G_MENU_MODEL(own)) == 0))
        return;

    g_autoptr(GMenu) menu = g_menu_new();
    g_menu_append_section(menu, NULL, G_MENU_MODEL(shared));
    g_menu_append_section(menu, NULL, G_MENU_MODEL(own));

    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(actions), entries, G_N_ELEMENTS(entries),
                                    self->tool);

    GtkWidget *popover = gtk_popover_menu_new_from_model(G_MENU_MODEL(menu));
    gtk_widget_insert_action_group(popover, "gesture", G_ACTION_GROUP(actions));
    gtk_popover_set_has_arrow(GTK_POPOVER(popover), FALSE);
    if (area.width == 0)
        gtk_widget_set_halign(popover, GTK_ALIGN_START);
    show_popover(self, popover, area);
}

/* GTK counts presses by a timer, and so splits a double click whose first half is slow to answer.
 */
static gboolean is_second_click(Handler *self, GtkGesture *click, double x, double y) {
    const guint32 time = gtk_event_controller_get_current_event_time(GTK_EVENT_CONTROLLER(click));
    int longest = 0;
    int farthest = 0;

    g_object_get(gtk_widget_get_settings(self->view), "gtk-double-click-time", &longest,
                 "gtk-double-click-distance", &farthest, NULL);
    const gboolean is_second =
        self->click_time != 0 && time - self->click_time < (guint32)longest &&
        ABS(x - self->click_x) <= farthest && ABS(y - self->click_y) <= farthest;
    self->click_time = is_second ? 0 : time;
    self->click_x = x;
    self->click_y = y;
    return is_second;
}

static void on_pressed(GtkGesture *click, int n_presses, double x, double y, Handler *self) {
    const guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(click));

    if (button == GDK_BUTTON_PRIMARY && is_second_click(self, click, x, y)) {
        g_auto(TlTarget) clicked = self->clicked;
        self->clicked = (TlTarget){0};
        /* Otherwise a list would take the focus back on release. */
        if (exists(&clicked))
            gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
        open_target(self, &clicked);
    } else if (button == GDK_BUTTON_PRIMARY) {
        clear_target(&self->clicked);
        self->clicked = aim_at_point(self, x, y, TRUE);
        select_target(self, &self->clicked);
    } else if (button == GDK_BUTTON_MIDDLE || button == GDK_BUTTON_SECONDARY) {
        g_auto(TlTarget) target = aim_at_point(self, x, y, button == GDK_BUTTON_SECONDARY);
        if (exists(&target))
            gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
        if (button == GDK_BUTTON_MIDDLE)
            show_card(self, &target);
        else
            show_menu(self, &target, (GdkRectangle){(int)x, (int)y, 0, 0});
    }
}

void tl_gestures_select_focused(GtkWidget *view) {
    const Handler *self = g_object_get_data(G_OBJECT(view), HANDLER_KEY);
    g_auto(TlTarget) target = aim_at_focus(self);
    select_target(self, &target);
}

void tl_gestures_show_focused_card(GtkWidget *view) {
    Handler *self = g_object_get_data(G_OBJECT(view), HANDLER_KEY);
    g_auto(TlTarget) target = aim_at_focus(self);
    show_card(self, &target);
}

static void follow_focus(gpointer data) {
    Handler *self = data;
    self->follow_focus_source = 0;
    tl_gestures_select_focused(self->view);
}

static gboolean moves_focus(guint key) {
    return (key >= GDK_KEY_Home && key <= GDK_KEY_End) ||
           (key >= GDK_KEY_KP_Home && key <= GDK_KEY_KP_End) || key == GDK_KEY_space;
}

static gboolean on_key(GtkEventController *controller, guint key, guint code, GdkModifierType state,
                       Handler *self) {
    const GdkModifierType held = state & gtk_accelerator_get_default_mod_mask();
    const gboolean opens = held == 0 && (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter);
    const gboolean asks_menu =
        (held == 0 && key == GDK_KEY_Menu) || (held == GDK_SHIFT_MASK && key == GDK_KEY_F10);
    const gboolean asks_card = held == GDK_CONTROL_MASK && gdk_keyval_to_lower(key) == GDK_KEY_i;

    /* The view moves its focus after this handler; select before the next frame shows it. */
    if (held == 0 && moves_focus(key) && self->follow_focus_source == 0) {
        self->follow_focus_source = g_timeout_add_once(0, follow_focus, self);
        return FALSE;
    }
    if (!opens && !asks_menu && !asks_card)
        return FALSE;

    g_auto(TlTarget) target = aim_at_focus(self);
    if (opens) {
        select_target(self, &target);
        open_target(self, &target);
    } else if (asks_menu) {
        show_menu(self, &target, target.area);
    } else {
        show_card(self, &target);
    }
    return exists(&target);
}

static void on_unrealize(Handler *self) {
    g_clear_handle_id(&self->follow_focus_source, g_source_remove);
    clear_target(&self->clicked);
}

void tl_gestures_attach(GtkWidget *view, TlTool *tool, const TlGestures *gestures,
                        gpointer user_data) {
    Handler *self = g_new(Handler, 1);
    GtkEventController *click = GTK_EVENT_CONTROLLER(gtk_gesture_click_new());
    GtkEventController *keys = gtk_event_controller_key_new();

    *self = (Handler){view, tool, gestures, user_data};

    g_object_set_data_full(G_OBJECT(view), HANDLER_KEY, self, g_free);
    g_signal_connect_swapped(view, "unrealize", G_CALLBACK(on_unrealize), self);
    g_signal_connect(tool, "unrealize", G_CALLBACK(drop_popover), NULL);

    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
    gtk_event_controller_set_propagation_phase(click, GTK_PHASE_CAPTURE);
    g_signal_connect(click, "pressed", G_CALLBACK(on_pressed), self);
    gtk_widget_add_controller(view, click);

    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key), self);
    gtk_widget_add_controller(view, keys);
}
