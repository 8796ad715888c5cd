#include "tl-tree.h"

#include <string.h>

TlTree *tl_tree_new(const TlTrace *trace) {
    TlTree *self = g_new(TlTree, 1);

    *self = (TlTree){trace, g_new0(TlTreeNode, trace->facts->n_containers),
                     g_array_new(FALSE, FALSE, sizeof(guint32))};
    tl_tree_sort(self, TL_ORDER_TRACE);
    tl_tree_filter(self, "");
    return self;
}

void tl_tree_free(TlTree *self) {
    g_array_unref(self->pinned);
    g_free(self->nodes);
    g_free(self);
}

static const char *get_name(const TlTrace *trace, guint32 container) {
    return tl_trace_get_text(trace, trace->containers[container].name);
}

static gboolean holds_any(const char *name, char *const *parts) {
    for (; *parts != NULL; parts++)
        if (**parts != '\0' && strcasestr(name, *parts) != NULL)
            return TRUE;
    return FALSE;
}

guint32 tl_tree_filter(TlTree *self, const char *text) {
    const TlContainer *containers = self->trace->containers;
    const gboolean keeps_all = text[strspn(text, ", \t")] == '\0';
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    guint32 count = 0;

    for (char **part = parts; *part != NULL; part++)
        g_strstrip(*part);
    for (guint32 id = TL_TRACE_ROOT; id != TL_NO_ID; id = tl_trace_next_container(containers, id)) {
        const guint32 parent = containers[id].parent;
        const gboolean matches = parent != TL_NO_ID && holds_any(get_name(self->trace, id), parts);

        count += matches || keeps_all;
        self->nodes[id].holds_a_match = FALSE;
        self->nodes[id].is_wanted =
            keeps_all || matches || (parent != TL_NO_ID && self->nodes[parent].is_wanted);
        for (guint32 up = parent; matches && up != TL_NO_ID && !self->nodes[up].holds_a_match;
             up = containers[up].parent) {
            self->nodes[up].holds_a_match = TRUE;
            self->nodes[up].is_folded = FALSE;
        }
    }
    return count;
}

static void fold_from(TlTree *self, guint32 container, gint64 depth) {
    TlTreeNode *node = &self->nodes[container];

    node->is_folded = depth <= 0 && node->first_child != TL_NO_ID;
    for (guint32 id = node->first_child; id != TL_NO_ID; id = self->nodes[id].next_sibling)
        fold_from(self, id, depth - 1);
}

void tl_tree_fold_from(TlTree *self, guint depth) {
    fold_from(self, TL_TRACE_ROOT, depth);
}

void tl_tree_unfold_to(TlTree *self, guint32 container) {
    for (guint32 id = self->trace->containers[container].parent; id != TL_NO_ID;
         id = self->trace->containers[id].parent)
        self->nodes[id].is_folded = FALSE;
}

static guint find_place(const GArray *ids, guint32 id) {
    guint place = 0;

    while (g_array_index(ids, guint32, place) != id)
        place++;
    return place;
}

void tl_tree_set_pinned(TlTree *self, guint32 container, gboolean is_pinned) {
    if (container == TL_TRACE_ROOT || self->nodes[container].is_pinned == is_pinned)
        return;
    self->nodes[container].is_pinned = is_pinned;
    if (is_pinned)
        g_array_append_val(self->pinned, container);
    else
        g_array_remove_index(self->pinned, find_place(self->pinned, container));
}

static void list_children(const TlTree *self, guint32 parent, GArray *children) {
    g_array_set_size(children, 0);
    for (guint32 id = self->nodes[parent].first_child; id != TL_NO_ID;
         id = self->nodes[id].next_sibling)
        g_array_append_val(children, id);
}

static void set_children(TlTree *self, guint32 parent, const GArray *children) {
    guint32 *link = &self->nodes[parent].first_child;

    for (guint i = 0; i < children->len; i++) {
        *link = g_array_index(children, guint32, i);
        link = &self->nodes[*link].next_sibling;
    }
    *link = TL_NO_ID;
}

static int compare_names(gconstpointer a, gconstpointer b, gpointer data) {
    const TlTree *self = data;
    return strverscmp(get_name(self->trace, *(const guint32 *)a),
                      get_name(self->trace, *(const guint32 *)b));
}

static int compare_starts(gconstpointer a, gconstpointer b, gpointer data) {
    const TlTree *self = data;
    const double first = self->trace->containers[*(const guint32 *)a].start;
    const double second = self->trace->containers[*(const guint32 *)b].start;

    return (first > second) - (first < second);
}

void tl_tree_sort(TlTree *self, TlOrder order) {
    const guint32 count = self->trace->facts->n_containers;
    g_autoptr(GArray) children = g_array_new(FALSE, FALSE, sizeof(guint32));

    for (guint32 id = 0; id < count; id++) {
        self->nodes[id].first_child = self->trace->containers[id].first_child;
        self->nodes[id].next_sibling = self->trace->containers[id].next_sibling;
    }
    for (guint32 id = 0; order != TL_ORDER_TRACE && id < count; id++) {
        list_children(self, id, children);
        g_array_sort_with_data(children, order == TL_ORDER_NAME ? compare_names : compare_starts,
                               self);
        set_children(self, id, children);
    }
}

gboolean tl_tree_are_siblings(const TlTree *self, guint32 a, guint32 b) {
    if (self->nodes[a].is_pinned || self->nodes[b].is_pinned)
        return self->nodes[a].is_pinned && self->nodes[b].is_pinned;
    return self->trace->containers[a].parent == self->trace->containers[b].parent;
}

static void take_place(GArray *ids, guint32 id, guint32 other) {
    const guint place = find_place(ids, other);

    g_array_remove_index(ids, find_place(ids, id));
    g_array_insert_val(ids, place, id);
}

void tl_tree_move(TlTree *self, guint32 container, guint32 sibling) {
    const guint32 parent = self->trace->containers[container].parent;

    if (container == sibling || !tl_tree_are_siblings(self, container, sibling))
        return;
    if (self->nodes[container].is_pinned) {
        take_place(self->pinned, container, sibling);
        return;
    }

    g_autoptr(GArray) children = g_array_new(FALSE, FALSE, sizeof(guint32));
    list_children(self, parent, children);
    take_place(children, container, sibling);
    set_children(self, parent, children);
}
