#include "tl-browser-tool-private.h"

#include "tl-symbol-line.h"

#include <glib/gi18n.h>

static const struct {
    const char *id;
    const char *title;
    const char *name;
    const char *none;
} categories[] = {
    [TL_CATEGORY_FILES] = {"files", N_("Files"), N_("Listed files"), N_("No files")},
    [TL_CATEGORY_FUNCTIONS] = {"functions", N_("Functions"), N_("Listed functions"),
                               N_("No functions")},
    [TL_CATEGORY_CLASSES] = {"classes", N_("Classes"), N_("Listed classes"), N_("No classes")},
};

/* Its name first, because a narrow list has no room for the folder. */
static void word_as_file(TlListLine *line, const TlSymbol *file) {
    const gsize folder_length = strlen(file->qualified) - strlen(file->name);

    g_clear_pointer(&line->badge, g_free);
    g_clear_pointer(&line->note, g_free);
    g_free(line->name);
    g_free(line->detail);
    line->style = TL_LINE_TEXT;
    line->name = g_strdup(file->name);
    line->detail = g_strndup(file->qualified, MAX(folder_length, 1) - 1);
}

static TlListLine new_line(guint position, gpointer data) {
    const TlBrowserColumn *self = data;
    const TlListing *listing = self->tool->listing;
    const TlCatalogEntry *entry = tl_listing_get(listing, self->category, position);
    const TlSymbol *symbol = tl_listing_get_symbol(listing, entry);
    TlListLine line = tl_symbol_line_new(symbol);

    if (self->category == TL_CATEGORY_FILES)
        word_as_file(&line, symbol);
    else if (entry->namesake != NULL)
        tl_symbol_line_tell_apart(&line, symbol, entry->namesake);
    tl_symbol_line_add_cost(&line, symbol, entry->cost, listing->catalog->costs);
    return line;
}

static TlTarget aim_at_item(GtkListItem *item, gpointer data) {
    const TlBrowserColumn *self = data;
    const TlListing *listing = self->tool->listing;
    const TlSymbol *symbol = tl_listing_get_symbol(
        listing, tl_listing_get(listing, self->category, gtk_list_item_get_position(item)));
    const TlSelection *shown = tl_tool_get_selection(TL_TOOL(self->tool));

    if (self->category == TL_CATEGORY_FILES)
        return (TlTarget){tl_selection_with_source(shown, symbol->file, 0), TL_SUBJECT_FILE};
    return (TlTarget){tl_selection_with_symbol(shown, symbol)};
}

static void select_target(const TlTarget *target, gpointer data) {
    TlBrowserTool *tool = ((const TlBrowserColumn *)data)->tool;

    if (target->subject == TL_SUBJECT_FILE)
        tl_browser_tool_narrow(tool, target->selection->file);
    tool->is_publishing = TRUE;
    tl_tool_publish(TL_TOOL(tool), tl_selection_ref(target->selection));
    tool->is_publishing = FALSE;
}

static GObject *get_part(TlBrowserTool *tool, TlCategory category, const char *part) {
    g_autofree char *name = g_strconcat(categories[category].id, "_", part, NULL);
    return gtk_widget_get_template_child(GTK_WIDGET(tool), TL_TYPE_BROWSER_TOOL, name);
}

void tl_browser_column_init(TlBrowserColumn *self, TlBrowserTool *tool, TlCategory category) {
    static const TlGestures gestures = {
        .of_item = aim_at_item, .select = select_target, .tool_id = "browser"};

    *self = (TlBrowserColumn){
        tool, category, adw_leaflet_get_child_by_name(tool->pages, categories[category].id),
        GTK_LABEL(get_part(tool, category, "heading")), TL_LIST(get_part(tool, category, "list"))};
    tl_list_set_source(self->list, _(categories[category].name), new_line, self);
    tl_list_set_placeholder(self->list, _("Reading the names…"));
    tl_gestures_attach(tl_list_get_view(self->list), TL_TOOL(tool), &gestures, self);
}

static char *dup_placeholder(const TlBrowserColumn *self) {
    const TlListing *listing = self->tool->listing;
    const guint n_hidden = listing->n_hidden[self->category];

    if (n_hidden > 0)
        return g_strdup_printf(_("Only in libraries: %u. Choose Include Libraries in the options."),
                               n_hidden);
    if (listing->catalog->categories[self->category]->len > 0 &&
        *gtk_editable_get_text(self->tool->search) != '\0')
        return g_strdup(_("No matches"));
    if (self->category == TL_CATEGORY_CLASSES && !self->tool->has_project)
        return g_strdup(_("Classes come from the source. Open the project’s folder to see them."));
    if (self->category == TL_CATEGORY_FUNCTIONS && self->tool->has_project &&
        listing->catalog->categories[self->category]->len == 0)
        return g_strdup(_("No functions yet. C and C++ are listed once they are indexed, and "
                          "Fortran after a build."));
    return g_strdup(_(categories[self->category].none));
}

/* How far what is in view has moved. Its first lines may be gone. */
static int find_shift(const TlBrowserColumn *self, const TlListing *old) {
    enum {
        MOST_TRIES = 8
    };
    const guint top = tl_list_get_top(self->list);

    for (guint i = 0; i < MOST_TRIES && top != GTK_INVALID_LIST_POSITION; i++) {
        const TlCatalogEntry *entry = tl_listing_get(old, self->category, top + i);
        const guint now =
            tl_listing_find(self->tool->listing, self->category, entry != NULL ? entry->id : 0);
        if (now != G_MAXUINT)
            return top > 0 ? (int)(now - (top + i)) : 0;
    }
    return 0;
}

void tl_browser_column_refill(TlBrowserColumn *self, const TlListing *old) {
    const guint count = self->tool->listing->categories[self->category]->len;
    g_autofree char *placeholder = dup_placeholder(self);
    g_autofree char *heading =
        g_strdup_printf("%s · %'u", _(categories[self->category].title), count);

    gtk_label_set_text(self->heading, heading);
    tl_list_set_placeholder(self->list, placeholder);
    tl_list_refill(self->list, count, old != NULL ? find_shift(self, old) : 0);
    if (old == NULL)
        tl_list_reveal(self->list, 0);
}

gboolean tl_browser_column_select(TlBrowserColumn *self, TlSymbolId id, gboolean reveals) {
    const guint position = tl_listing_find(self->tool->listing, self->category, id);

    tl_list_select(self->list, position);
    if (reveals && position != G_MAXUINT)
        tl_list_reveal(self->list, position);
    return position != G_MAXUINT;
}
