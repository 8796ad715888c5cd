#include "tl-finder-commands.h"

#include "tl-config.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <libpanel.h>

typedef struct {
    GtkWindow *window;
    const char *own;
    GPtrArray *commands;
    GHashTable *known; /* by action, target and tool */
} Survey;

/* Where a command was found. */
typedef struct {
    GtkWidget *widget;
    const char *tool; /* its title; NULL for the window's own */
    const char *menu;
} Origin;

static void free_command(gpointer data) {
    TlFinderCommand *self = data;

    g_free(self->label);
    g_free(self->context);
    g_free(self->keys);
    g_string_free(self->other_labels, TRUE);
    g_weak_ref_clear(&self->widget);
    g_free(self->action);
    g_clear_pointer(&self->target, g_variant_unref);
    g_free(self);
}

/* GTK tells whether a widget's action is enabled only to the buttons inside it. */
static gboolean is_enabled(GtkWidget *parent, const char *action, GVariant *target) {
    GtkWidget *probe = g_object_new(GTK_TYPE_BUTTON, "visible", FALSE, NULL);

    gtk_widget_set_parent(probe, parent);
    gtk_actionable_set_action_target_value(GTK_ACTIONABLE(probe), target);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(probe), action);

    const gboolean is_sensitive = gtk_widget_is_sensitive(probe);
    gtk_widget_unparent(probe);
    return is_sensitive;
}

static char *dup_keys(const Survey *self, const char *detailed_action, const char *accelerator) {
    g_auto(GStrv) global = gtk_application_get_accels_for_action(
        gtk_window_get_application(self->window), detailed_action);
    const char *first = global[0] ?: accelerator;
    GdkModifierType modifiers = 0;
    guint key = 0;

    return first != NULL && gtk_accelerator_parse(first, &key, &modifiers)
               ? gtk_accelerator_get_label(key, modifiers)
               : NULL;
}

static gboolean is_windows_own(const char *action) {
    return g_str_has_prefix(action, "project.") || g_str_has_prefix(action, "app.") ||
           g_str_has_prefix(action, "window.");
}

/* NULL if it is not offered. */
static TlFinderCommand *add(Survey *self, const Origin *origin, const char *label,
                            const char *action, GVariant *target, const char *accelerator) {
    if (label == NULL || *label == '\0' || g_str_equal(action, self->own))
        return NULL;

    const char *tool = is_windows_own(action) ? NULL : origin->tool;
    g_autofree char *detailed = g_action_print_detailed_name(action, target);
    g_autofree char *key = g_strconcat(detailed, "\n", tool, NULL);
    TlFinderCommand *command = g_hash_table_lookup(self->known, key);

    if (command == NULL && !is_enabled(origin->widget, action, target))
        return NULL;
    if (command == NULL) {
        command = g_new(TlFinderCommand, 1);
        *command = (TlFinderCommand){g_strdup(label), g_strdup(tool ?: origin->menu ?: ""),
                                     .other_labels = g_string_new(NULL), .action = g_strdup(action),
                                     .target = target != NULL ? g_variant_ref(target) : NULL};
        g_weak_ref_init(&command->widget, origin->widget);
        g_ptr_array_add(self->commands, command);
        g_hash_table_insert(self->known, g_steal_pointer(&key), command);
    } else {
        g_string_append_printf(command->other_labels, "%s\n", label);
    }
    if (command->keys == NULL)
        command->keys = dup_keys(self, detailed, accelerator);
    return command;
}

static char *dup_without_mnemonic(const char *label) {
    GString *text = g_string_new(NULL);

    for (const char *p = label ?: ""; *p != '\0'; p++) {
        p += *p == '_' && p[1] != '\0';
        g_string_append_c(text, *p);
    }
    return g_string_free(text, FALSE);
}

static char *dup_attribute(GMenuModel *menu, int position, const char *name) {
    char *text = NULL;

    g_menu_model_get_item_attribute(menu, position, name, "s", &text);
    return text;
}

static void add_menu(Survey *self, const Origin *origin, GMenuModel *menu) {
    for (int i = 0; i < g_menu_model_get_n_items(menu); i++) {
        g_autofree char *marked = dup_attribute(menu, i, G_MENU_ATTRIBUTE_LABEL);
        g_autofree char *label = dup_without_mnemonic(marked);
        g_autofree char *action = dup_attribute(menu, i, G_MENU_ATTRIBUTE_ACTION);
        g_autofree char *accelerator = dup_attribute(menu, i, "accel");
        g_autoptr(GVariant) target =
            g_menu_model_get_item_attribute_value(menu, i, G_MENU_ATTRIBUTE_TARGET, NULL);
        g_autoptr(GMenuModel) inner =
            g_menu_model_get_item_link(menu, i, G_MENU_LINK_SECTION)
                ?: g_menu_model_get_item_link(menu, i, G_MENU_LINK_SUBMENU);
        g_autofree char *titled = origin->tool != NULL && origin->menu != NULL
                                      ? g_strdup_printf(_("%s: %s"), origin->menu, label)
                                      : g_strdup(label);

        if (inner != NULL)
            add_menu(self,
                     &(Origin){origin->widget, origin->tool, *label != '\0' ? label : origin->menu},
                     inner);
        else if (action != NULL)
            add(self, origin, titled, action, target, accelerator);
    }
}

/* A tooltip names the keys after the command: "Build (Ctrl+B)". */
static void add_button(Survey *self, const Origin *origin, GtkButton *button) {
    GtkWidget *child = gtk_button_get_child(button);
    const char *action = gtk_actionable_get_action_name(GTK_ACTIONABLE(button));
    GVariant *target = gtk_actionable_get_action_target_value(GTK_ACTIONABLE(button));
    g_auto(GStrv) tip = g_strsplit(gtk_widget_get_tooltip_text(GTK_WIDGET(button)) ?: "", " (", 2);
    const char *label = ADW_IS_BUTTON_CONTENT(child)
                            ? adw_button_content_get_label(ADW_BUTTON_CONTENT(child))
                            : gtk_button_get_label(button);
    g_autofree char *plain = dup_without_mnemonic(label);
    /* A label such as "%" or "Ln 3" says less than the tooltip. */
    const gboolean is_word = g_utf8_strlen(plain, -1) > 2 && strpbrk(plain, "0123456789") == NULL;

    if (action == NULL || gtk_widget_has_css_class(GTK_WIDGET(button), "link"))
        return;
    if (is_word)
        add(self, origin, plain, action, target, NULL);

    TlFinderCommand *command = add(self, origin, tip[0], action, target, NULL);
    if (command != NULL && command->keys == NULL && tip[1] != NULL)
        command->keys = g_strndup(tip[1], strcspn(tip[1], ")"));
}

static gboolean has_focus_inside(const Survey *self, GtkWidget *ancestor) {
    GtkWidget *focus = gtk_window_get_focus(self->window);
    return focus != NULL && gtk_widget_is_ancestor(focus, ancestor);
}

/* Its button gets it only when it is pressed. */
static GMenuModel *get_tab_menu(PanelFrame *frame) {
    GtkWidget *page = GTK_WIDGET(panel_frame_get_visible_child(frame));
    return adw_tab_view_get_menu_model(
        ADW_TAB_VIEW(gtk_widget_get_ancestor(page, ADW_TYPE_TAB_VIEW)));
}

static void visit(Survey *self, GtkWidget *widget, const char *tool) {
    if (!gtk_widget_get_mapped(widget) || GTK_IS_LIST_BASE(widget) || GTK_IS_POPOVER(widget))
        return;
    if (PANEL_IS_FRAME_HEADER(widget)) {
        /* Each pane has the same menu, so only the one that is in use offers it. */
        PanelFrame *frame = PANEL_FRAME(gtk_widget_get_ancestor(widget, PANEL_TYPE_FRAME));
        if (!has_focus_inside(self, GTK_WIDGET(frame)) || panel_frame_get_empty(frame))
            return;
        tool = panel_widget_get_title(panel_frame_get_visible_child(frame));
        add_menu(self, &(Origin){widget, tool}, get_tab_menu(frame));
    } else if (PANEL_IS_WIDGET(widget)) {
        tool = panel_widget_get_title(PANEL_WIDGET(widget));
    }

    if (GTK_IS_MENU_BUTTON(widget)) {
        GtkMenuButton *button = GTK_MENU_BUTTON(widget);
        if (gtk_menu_button_get_menu_model(button) != NULL)
            add_menu(
                self,
                &(Origin){widget, tool, tool == NULL ? gtk_menu_button_get_label(button) : NULL},
                gtk_menu_button_get_menu_model(button));
    } else if (GTK_IS_BUTTON(widget)) {
        add_button(self, &(Origin){widget, tool}, GTK_BUTTON(widget));
    } else {
        for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
             child = gtk_widget_get_next_sibling(child))
            visit(self, child, tool);
    }
}

/* A line of the sheet names its action, or else has keys that work in the whole window. */
static void add_shortcut(Survey *self, GHashTable *properties) {
    GtkWidget *focus = gtk_window_get_focus(self->window);
    GtkWidget *page = focus != NULL ? gtk_widget_get_ancestor(focus, PANEL_TYPE_WIDGET) : NULL;
    const char *title = g_hash_table_lookup(properties, "title");
    const char *named = g_hash_table_lookup(properties, "action-name");
    g_auto(GStrv) keys = g_strsplit(g_hash_table_lookup(properties, "accelerator") ?: "", " ", -1);
    if (title == NULL || keys[0] == NULL ||
        !gtk_accelerator_parse(keys[0], &(guint){0}, &(GdkModifierType){0}))
        return;

    g_auto(GStrv) global =
        gtk_application_get_actions_for_accel(gtk_window_get_application(self->window), keys[0]);
    g_autofree char *action = NULL;
    g_autoptr(GVariant) target = NULL;
    if ((named == NULL && global[0] == NULL) ||
        !g_action_parse_detailed_name(named ?: global[0], &action, &target, NULL))
        return;
    add(self,
        &(Origin){focus ?: GTK_WIDGET(self->window),
                  page != NULL ? panel_widget_get_title(PANEL_WIDGET(page)) : NULL},
        _(title), action, target, keys[0]);
}

typedef struct {
    Survey *survey;
    GHashTable *properties; /* of the object that is being read */
    char *property;
} SheetReader;

static void on_start(GMarkupParseContext *context, const char *element, const char **names,
                     const char **values, gpointer data, GError **error) {
    SheetReader *reader = data;

    if (g_str_equal(element, "object"))
        g_hash_table_remove_all(reader->properties);
    g_free(reader->property);
    reader->property = g_str_equal(element, "property") ? g_strdup(values[0]) : NULL;
}

static void on_text(GMarkupParseContext *context, const char *text, gsize length, gpointer data,
                    GError **error) {
    SheetReader *reader = data;

    if (reader->property != NULL)
        g_hash_table_insert(reader->properties, g_steal_pointer(&reader->property),
                            g_strndup(text, length));
}

static void on_end(GMarkupParseContext *context, const char *element, gpointer data,
                   GError **error) {
    const SheetReader *reader = data;

    if (!g_str_equal(element, "object"))
        return;
    add_shortcut(reader->survey, reader->properties);
    g_hash_table_remove_all(reader->properties);
}

/* Building its hundreds of widgets would take several frames. */
static void add_sheet(Survey *self) {
    static const GMarkupParser parser = {on_start, on_end, on_text};
    g_autoptr(GBytes) sheet = g_resources_lookup_data(TL_RESOURCE_PATH "/shortcuts.ui", 0, NULL);
    g_autoptr(GHashTable) properties =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    SheetReader reader = {self, properties};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, &reader, NULL);

    g_markup_parse_context_parse(context, g_bytes_get_data(sheet, NULL),
                                 (gssize)g_bytes_get_size(sheet), NULL);
    g_free(reader.property);
}

GPtrArray *tl_finder_commands_list(GtkWindow *window, const char *own) {
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Survey survey = {window, own, g_ptr_array_new_with_free_func(free_command), known};

    visit(&survey, GTK_WIDGET(window), NULL);
    add_sheet(&survey);
    return survey.commands;
}

void tl_finder_command_activate(TlFinderCommand *self) {
    g_autoptr(GtkWidget) widget = g_weak_ref_get(&self->widget);

    if (widget != NULL)
        gtk_widget_activate_action_variant(widget, self->action, self->target);
}
