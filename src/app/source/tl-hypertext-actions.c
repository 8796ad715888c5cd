#include "tl-hypertext-private.h"

#include "tl-background.h"
#include "tl-card.h"
#include "tl-jumps.h"
#include "tl-line-edit.h"
#include "tl-spots.h"

#include <glib/gi18n.h>

enum {
    MOST_CHOICES = 100,
    LONGEST_TITLE = 80
};

/* A name is looked up by what the index has at its place or, failing that, by its letters. */
typedef struct {
    TlCode *code;
    GArray *occurrences;
    char *word;
    gboolean is_fortran;
    int offset; /* of the cursor */
    gboolean is_edited;
    GArray *jumps;
} Lookup;

static const char *get_path(TlHypertext *self) {
    return tl_document_get_path(tl_code_view_get_document(self->code));
}

static GArray *list_links_at_cursor(TlHypertext *self) {
    const GtkTextIter cursor = tl_code_view_get_cursor(self->code);
    return tl_hypertext_list_links_at(self, &cursor, TRUE);
}

static TlSymbolId find_name(TlHypertext *self, const GtkTextIter *place) {
    g_autoptr(GArray) links = tl_hypertext_list_links_at(self, place, TRUE);
    return links->len > 0 ? g_array_index(links, TlNameLink, 0).occurrence.symbol : 0;
}

static TlSymbolId find_name_at_cursor(TlHypertext *self) {
    const GtkTextIter cursor = tl_code_view_get_cursor(self->code);
    return find_name(self, &cursor);
}

static char *dup_word_at_cursor(TlHypertext *self) {
    GtkTextIter start = tl_code_view_get_cursor(self->code);
    GtkTextIter end = start;

    for (GtkTextIter before = start; gtk_text_iter_backward_char(&before) &&
                                     tl_is_name_character(gtk_text_iter_get_char(&before));)
        start = before;
    while (tl_is_name_character(gtk_text_iter_get_char(&end)))
        gtk_text_iter_forward_char(&end);
    return gtk_text_iter_get_text(&start, &end);
}

static void tell(TlHypertext *self, const char *format, const char *name) {
    g_autofree char *text = g_strdup_printf(format, name);
    gtk_widget_activate_action(GTK_WIDGET(self->tool), "project.toast", "s", text);
}

static TlSelection *new_selection_at(TlHypertext *self, const TlSelection *base,
                                     const GtkTextIter *place) {
    const TlSpot spot = tl_spot_describe(place, self->text);
    g_autofree char *context = spot.context;

    return tl_selection_with_spot(base, get_path(self), &spot);
}

void tl_hypertext_select_here(TlHypertext *self, const TlSymbol *symbol) {
    TlSelection *current = tl_tool_get_selection(self->tool);
    const GtkTextIter cursor = tl_code_view_get_cursor(self->code);
    const gboolean is_other = symbol != NULL && symbol->id != current->symbol;
    g_autoptr(TlSelection) base =
        is_other ? tl_selection_with_symbol(current, symbol) : tl_selection_ref(current);

    self->is_publishing = TRUE;
    if (is_other || g_strcmp0(current->file, get_path(self)) != 0)
        tl_tool_publish(self->tool, new_selection_at(self, base, &cursor));
    else
        tl_tool_amend(self->tool, new_selection_at(self, base, &cursor));
    self->is_publishing = FALSE;
}

static void leave_here(TlHypertext *self) {
    tl_hypertext_select_here(self, tl_hypertext_find_enclosing(self));
}

static TlSelection *new_destination(TlHypertext *self, const TlJump *jump) {
    g_autoptr(TlSelection) symbol =
        tl_selection_with_symbol(tl_tool_get_selection(self->tool), jump->symbol);
    g_autofree char *name = g_strdup(jump->symbol->name);

    if (jump->column == 0 || jump->symbol->kind == TL_SYMBOL_FILE)
        return g_steal_pointer(&symbol);
    return tl_selection_with_spot(
        symbol, jump->file,
        &(TlSpot){TL_SPOT_IN_INDEXED_TEXT, jump->line, jump->column, .context = name});
}

static void go_to(TlHypertext *self, TlSelection *destination) {
    leave_here(self);
    tl_tool_publish(self->tool, destination);
}

static char *dup_choice_label(const TlJump *jump) {
    g_autofree char *title = tl_symbol_dup_title(jump->symbol);
    g_autofree char *name = g_filename_display_basename(jump->file);
    GString *label = g_string_new(title);

    if (g_utf8_strlen(title, -1) > LONGEST_TITLE)
        g_string_append(
            g_string_truncate(label, g_utf8_offset_to_pointer(title, LONGEST_TITLE) - title), "…");
    g_string_append_printf(label, " — %s:%u", name, jump->line);
    /* A menu takes a lone one for a mnemonic. */
    g_string_replace(label, "_", "__", 0);
    return g_string_free(label, FALSE);
}

static void offer_choice(TlHypertext *self, const GArray *jumps, const char *heading) {
    const GtkTextIter cursor = tl_code_view_get_cursor(self->code);
    g_autoptr(GMenu) section = g_menu_new();
    g_autoptr(GMenu) menu = g_menu_new();

    g_ptr_array_set_size(self->choices, 0);
    for (guint i = 0; i < MIN(jumps->len, MOST_CHOICES); i++) {
        g_autofree char *label = dup_choice_label(&g_array_index(jumps, TlJump, i));
        g_autofree char *action = g_strdup_printf("links.choose(uint32 %u)", i);
        g_menu_append(section, label, action);
        g_ptr_array_add(self->choices, new_destination(self, &g_array_index(jumps, TlJump, i)));
    }

    g_autofree char *cut = g_strdup_printf(_("The First %d of %'u"), MOST_CHOICES, jumps->len);
    g_menu_append_section(menu, jumps->len > MOST_CHOICES ? cut : heading, G_MENU_MODEL(section));
    tl_code_view_show_popover(self->code, gtk_popover_menu_new_from_model(G_MENU_MODEL(menu)),
                              &cursor);
}

static void choose(GSimpleAction *action, GVariant *number, gpointer data) {
    TlHypertext *self = data;

    if (g_variant_get_uint32(number) >= self->choices->len)
        return;

    const TlSelection *choice = g_ptr_array_index(self->choices, g_variant_get_uint32(number));
    go_to(self, tl_selection_with_subject_of(tl_tool_get_selection(self->tool), choice));
    g_ptr_array_set_size(self->choices, 0);
}

static void look_up(gpointer data) {
    Lookup *job = data;

    job->jumps = job->occurrences->len > 0
                     ? tl_jumps_from_occurrences(job->code, job->occurrences, job->is_edited)
                     : tl_jumps_by_name(job->code, job->word, job->is_fortran);
}

static void explain_no_jump(TlHypertext *self, const Lookup *job) {
    if (job->occurrences->len > 0)
        tell(self, _("“%s” is declared nowhere else"), job->word);
    else if (job->is_fortran)
        tell(self, _("No procedure is named “%s”. Build to find new ones"), job->word);
    else if (self->links == NULL)
        tell(self, _("“%s” leads nowhere, because this text is not indexed"), job->word);
    else
        tell(self, _("The index has no definition of “%s”"), job->word);
}

static void on_looked_up(gpointer data, gpointer owner) {
    const Lookup *job = data;
    TlHypertext *self = owner;
    const GtkTextIter cursor = tl_code_view_get_cursor(self->code);
    /* In C, a name's letters alone do not say what it means. */
    const gboolean is_sure = job->occurrences->len > 0 || job->is_fortran;

    if (gtk_text_iter_get_offset(&cursor) != job->offset)
        return;
    if (job->code != tl_tool_get_selection(self->tool)->code)
        tl_hypertext_follow(self);
    else if (job->jumps->len == 0)
        explain_no_jump(self, job);
    else if (job->jumps->len == 1 && is_sure)
        go_to(self, new_destination(self, &g_array_index(job->jumps, TlJump, 0)));
    else
        offer_choice(self, job->jumps, is_sure ? _("Go To") : _("With This Name"));
}

static void lookup_free(gpointer data) {
    Lookup *job = data;

    g_clear_pointer(&job->jumps, g_array_unref);
    g_array_unref(job->occurrences);
    g_free(job->word);
    tl_code_unref(job->code);
    g_free(job);
}

static void go_to_local(TlHypertext *self, const TlOccurrence *name) {
    g_autoptr(GArray) targets = tl_index_list_targets(self->links->index, name->symbol);
    const TlOccurrence *target = targets->len > 0 ? &g_array_index(targets, TlOccurrence, 0) : name;
    g_autofree char *word = dup_word_at_cursor(self);
    GtkTextIter place;

    if (target->line == name->line && target->column == name->column) {
        tell(self, _("“%s” is declared nowhere else"), word);
    } else if (!tl_tracking_buffer_locate(tl_hypertext_get_buffer(self), self->links->version,
                                          target->line, target->column, &place)) {
        tell(self, _("The declaration of “%s” was edited. Save to index it again"), word);
    } else {
        leave_here(self);
        tl_tool_publish(self->tool,
                        new_selection_at(self, tl_tool_get_selection(self->tool), &place));
    }
}

static gboolean is_fortran(TlHypertext *self) {
    GtkSourceLanguage *language =
        gtk_source_buffer_get_language(GTK_SOURCE_BUFFER(tl_hypertext_get_buffer(self)));
    return language != NULL && g_str_equal(gtk_source_language_get_id(language), "fortran");
}

void tl_hypertext_follow(TlHypertext *self) {
    static const TlBackgroundWork work = {look_up, on_looked_up, lookup_free};
    const GtkTextIter cursor = tl_code_view_get_cursor(self->code);

    tl_hypertext_wait_for_links(self);

    g_autoptr(GArray) links = list_links_at_cursor(self);
    g_autofree char *word = dup_word_at_cursor(self);
    if (links->len == 0 && *word == '\0')
        return;
    if (links->len > 0 && g_array_index(links, TlNameLink, 0).is_local) {
        go_to_local(self, &g_array_index(links, TlNameLink, 0).occurrence);
        return;
    }

    Lookup *job = g_new(Lookup, 1);
    *job = (Lookup){tl_code_ref(tl_tool_get_selection(self->tool)->code),
                    g_array_new(FALSE, FALSE, sizeof(TlOccurrence)), g_steal_pointer(&word),
                    is_fortran(self), gtk_text_iter_get_offset(&cursor)};
    for (guint i = 0; i < links->len; i++)
        g_array_append_val(job->occurrences, g_array_index(links, TlNameLink, i).occurrence);
    job->is_edited = links->len > 0 && g_array_index(links, TlNameLink, 0).is_in_edited_line;
    tl_background_start(&self->resolving, &work, job, self);
}

static void follow(GSimpleAction *action, GVariant *parameter, gpointer self) {
    tl_hypertext_follow(self);
}

static void find_references(GSimpleAction *action, GVariant *parameter, gpointer self) {
    const TlSymbolId name = find_name_at_cursor(self);

    leave_here(self);
    gtk_widget_activate_action(GTK_WIDGET(TL_HYPERTEXT(self)->tool), "project.find-references", "t",
                               name);
}

static const TlSymbol *get_symbol(TlHypertext *self, TlSymbolId id) {
    return tl_code_get_symbol(tl_tool_get_selection(self->tool)->code, id);
}

/* These two give the one that is named at the cursor, or else the one around it. */
static const TlSymbol *find_function(TlHypertext *self) {
    const TlSymbol *symbol = get_symbol(self, find_name_at_cursor(self));

    if (symbol == NULL || !tl_symbol_is_callable(symbol))
        symbol = tl_hypertext_find_enclosing(self);
    return symbol != NULL && tl_symbol_is_callable(symbol) ? symbol : NULL;
}

static const TlSymbol *find_class(TlHypertext *self) {
    const TlSymbol *const candidates[] = {get_symbol(self, find_name_at_cursor(self)),
                                          tl_hypertext_find_enclosing(self)};

    for (gsize i = 0; i < G_N_ELEMENTS(candidates); i++)
        for (const TlSymbol *symbol = candidates[i]; symbol != NULL;
             symbol = get_symbol(self, symbol->parent))
            if (symbol->kind == TL_SYMBOL_CLASS)
                return symbol;
    return NULL;
}

static void show_in(TlHypertext *self, const TlSymbol *symbol, const char *tool) {
    tl_hypertext_select_here(self, symbol);
    gtk_widget_activate_action(GTK_WIDGET(self->tool), "project.show-tool", "s", tool);
}

static void show_in_call_graph(GSimpleAction *action, GVariant *parameter, gpointer self) {
    show_in(self, find_function(self), "call-graph");
}

static void show_in_classes(GSimpleAction *action, GVariant *parameter, gpointer self) {
    show_in(self, find_class(self), "classes");
}

gboolean tl_hypertext_show_card(TlHypertext *self, const GtkTextIter *place) {
    tl_hypertext_wait_for_links(self);

    const TlSymbol *symbol = get_symbol(self, find_name(self, place));
    if (symbol == NULL)
        return FALSE;

    g_autoptr(TlSelection) selection =
        tl_selection_with_symbol(tl_tool_get_selection(self->tool), symbol);
    GtkWidget *card = tl_card_new(&(TlTarget){selection, TL_SUBJECT_FUNCTION});
    if (card != NULL)
        tl_code_view_show_popover(self->code, tl_card_new_popover(card), place);
    return card != NULL;
}

void tl_hypertext_update_actions(TlHypertext *self) {
    g_autofree char *word = dup_word_at_cursor(self);
    const gboolean is_on_name = find_name_at_cursor(self) != 0;
    const struct {
        const char *name;
        gboolean enabled;
    } rules[] = {
        {"follow", is_on_name || *word != '\0'},
        {"find-references", is_on_name},
        {"show-in-call-graph", find_function(self) != NULL},
        {"show-in-classes", find_class(self) != NULL},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(rules); i++)
        g_simple_action_set_enabled(
            G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), rules[i].name)),
            rules[i].enabled);
}

/* A key may come before the actions know where the cursor is. */
static gboolean on_key(TlHypertext *self, guint key, guint key_code, GdkModifierType state) {
    const GdkModifierType held = state & gtk_accelerator_get_default_mod_mask();
    const GtkTextIter cursor = tl_code_view_get_cursor(self->code);

    if (tl_code_view_get_document(self->code) == NULL ||
        !gtk_widget_is_focus(GTK_WIDGET(tl_code_view_get_text_view(self->code))))
        return FALSE;
    if (held == GDK_CONTROL_MASK && gdk_keyval_to_lower(key) == GDK_KEY_i)
        return tl_hypertext_show_card(self, &cursor);
    if (key != GDK_KEY_F12 || (held & ~GDK_SHIFT_MASK) != 0)
        return FALSE;

    const char *action = held == 0 ? "follow" : "find-references";
    tl_hypertext_wait_for_links(self);
    tl_hypertext_update_actions(self);
    g_action_group_activate_action(G_ACTION_GROUP(self->actions), action, NULL);
    return g_action_group_get_action_enabled(G_ACTION_GROUP(self->actions), action);
}

void tl_hypertext_init_actions(TlHypertext *self) {
    static const GActionEntry entries[] = {
        {"follow", follow},
        {"choose", choose, "u"},
        {"find-references", find_references},
        {"show-in-call-graph", show_in_call_graph},
        {"show-in-classes", show_in_classes},
    };
    GtkEventController *keys = gtk_event_controller_key_new();

    self->actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, G_N_ELEMENTS(entries),
                                    self);
    gtk_widget_insert_action_group(GTK_WIDGET(self->code), "links", G_ACTION_GROUP(self->actions));

    /* On the tool, so that a name's card comes before that of its line. */
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_object(keys, "key-pressed", G_CALLBACK(on_key), self, G_CONNECT_SWAPPED);
    gtk_widget_add_controller(GTK_WIDGET(self->tool), keys);
}
