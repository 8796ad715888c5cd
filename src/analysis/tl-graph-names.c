#include "tl-graph-names.h"

#include "tl-quantity.h"

#include <glib/gi18n.h>

enum {
    LONGEST_NOTE = 44
};

typedef enum {
    NOTE_SIGNATURE,
    NOTE_QUALIFIERS,
    NOTE_FILE,
    NOTE_PLACE,
    NOTE_FOLDER,
    NOTE_EVERYTHING,
} Note;

static char *dup_qualifiers(const TlSymbol *symbol) {
    const gboolean has_name = g_str_has_suffix(symbol->qualified, symbol->name);
    return g_strndup(symbol->qualified,
                     has_name ? strlen(symbol->qualified) - strlen(symbol->name) : 0);
}

/* Namespaces are left out, unless they are all that says where a name comes from. */
static char *dup_scope(TlCode *code, const TlSymbol *symbol) {
    const TlSymbol *parent = symbol->parent != 0 ? tl_code_get_symbol(code, symbol->parent) : NULL;

    if (parent == NULL || (symbol->flags & TL_SYMBOL_LIBRARY))
        return (symbol->flags & (TL_SYMBOL_LIBRARY | TL_SYMBOL_MEASURED)) ? dup_qualifiers(symbol)
                                                                          : g_strdup("");
    return g_strconcat(parent->name, "::", NULL);
}

static char *dup_note(const TlSymbol *symbol, Note note) {
    const char *path = symbol->file != NULL ? symbol->file : "";
    g_autofree char *file = *path != '\0' ? g_filename_display_basename(path) : g_strdup("");
    g_autofree char *folder_path = g_path_get_dirname(path);
    g_autofree char *folder = g_filename_display_basename(folder_path);

    switch (note) {
    case NOTE_SIGNATURE:
        return g_strdup(symbol->signature);
    case NOTE_QUALIFIERS:
        return dup_qualifiers(symbol);
    case NOTE_FILE:
        return g_steal_pointer(&file);
    case NOTE_PLACE:
        return g_strdup_printf("%s:%u", file, symbol->line);
    case NOTE_FOLDER:
        return g_strdup_printf("%s/%s", folder, file);
    default:
        return g_strdup_printf("%s %s/%s:%u", symbol->signature, folder, file, symbol->line);
    }
}

/* `group` holds nodes. */
static gboolean tells_apart(const GPtrArray *group, Note note) {
    g_autoptr(GHashTable) owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < group->len; i++) {
        const TlSymbol *symbol = ((const TlGraphNode *)group->pdata[i])->vertex->symbol;
        g_autofree char *text = dup_note(symbol, note);
        const TlSymbol *owner = g_hash_table_lookup(owners, text);

        if ((owner != NULL && owner->id != symbol->id) || g_utf8_strlen(text, -1) > LONGEST_NOTE)
            return FALSE;
        g_hash_table_insert(owners, g_steal_pointer(&text), (gpointer)symbol);
    }
    return TRUE;
}

static gboolean has_namesakes(const GPtrArray *group) {
    const TlGraphNode *first = group->pdata[0];

    for (guint i = 1; i < group->len; i++)
        if (((const TlGraphNode *)group->pdata[i])->vertex->symbol->id != first->vertex->symbol->id)
            return TRUE;
    return FALSE;
}

static void add_notes(gpointer label, gpointer nodes, gpointer user_data) {
    const GPtrArray *group = nodes;
    const TlGraph *graph = user_data;
    Note note = graph->source->query.kind == TL_GRAPH_CLASSES ? NOTE_QUALIFIERS : NOTE_SIGNATURE;

    if (!has_namesakes(group))
        return;
    /* Programs are known by their files. */
    if (g_str_equal(label, "main"))
        note = NOTE_FILE;
    while (note < NOTE_EVERYTHING && !tells_apart(group, note))
        note++;
    for (guint i = 0; i < group->len; i++) {
        TlGraphNode *node = group->pdata[i];
        g_autofree char *text = dup_note(node->vertex->symbol, note);
        node->note = g_string_chunk_insert_const(graph->strings, text);
    }
}

static char *dup_name(const TlGraphNode *node) {
    if (node->vertex == NULL) {
        g_autofree char *count = tl_quantity_format(node->n_hidden, NULL);
        return g_strdup_printf(_("%s more…"), count);
    }

    const TlSymbol *symbol = node->vertex->symbol;
    return g_strconcat(symbol->name, symbol->kind == TL_SYMBOL_CLASS ? symbol->signature : "",
                       NULL);
}

static gboolean hangs_under_its_function(const TlGraph *graph, const TlGraphNode *node) {
    const TlSymbol *symbol = node->vertex->symbol;

    return symbol->kind == TL_SYMBOL_REGION && node->parent != TL_NO_ID &&
           graph->nodes[node->parent].vertex->symbol->id == symbol->parent;
}

void tl_graph_name_nodes(TlGraph *graph) {
    g_autoptr(GHashTable) groups =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);

    for (TlGraphNode *node = graph->nodes; node < graph->nodes + graph->n_nodes; node++) {
        g_autofree char *name = dup_name(node);

        node->name = g_string_chunk_insert_const(graph->strings, name);
        node->scope = node->note = "";
        if (node->vertex == NULL)
            continue;

        g_autofree char *scope = dup_scope(graph->source->query.code, node->vertex->symbol);
        g_autofree char *label = g_strconcat(scope, name, NULL);
        GPtrArray *group = g_hash_table_lookup(groups, label);
        if (!hangs_under_its_function(graph, node))
            node->scope = g_string_chunk_insert_const(graph->strings, scope);
        if (group == NULL) {
            group = g_ptr_array_new();
            g_hash_table_insert(groups, g_steal_pointer(&label), group);
        }
        g_ptr_array_add(group, node);
    }
    g_hash_table_foreach(groups, add_notes, graph);
}
