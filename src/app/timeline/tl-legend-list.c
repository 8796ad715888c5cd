#include "tl-legend-list.h"

#include <string.h>

#define ENTRY_KEY "tl-legend-entry"

struct _TlLegendList {
    GObject parent_instance;

    GArray *entries;
};

static GType get_item_type(GListModel *list) {
    return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *list) {
    return TL_LEGEND_LIST(list)->entries->len;
}

static gpointer get_item(GListModel *list, guint position) {
    const GArray *entries = TL_LEGEND_LIST(list)->entries;

    if (position >= entries->len)
        return NULL;

    GObject *item = g_object_new(G_TYPE_OBJECT, NULL);
    g_object_set_data_full(
        item, ENTRY_KEY,
        g_memdup2(&g_array_index(entries, TlLegendEntry, position), sizeof(TlLegendEntry)), g_free);
    return item;
}

static void init_list(GListModelInterface *list) {
    list->get_item_type = get_item_type;
    list->get_n_items = get_n_items;
    list->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(TlLegendList, tl_legend_list, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, init_list))

static void tl_legend_list_finalize(GObject *object) {
    g_array_unref(TL_LEGEND_LIST(object)->entries);
    G_OBJECT_CLASS(tl_legend_list_parent_class)->finalize(object);
}

static void tl_legend_list_class_init(TlLegendListClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = tl_legend_list_finalize;
}

static void tl_legend_list_init(TlLegendList *self) {
    self->entries = g_array_new(FALSE, FALSE, sizeof(TlLegendEntry));
}

/* States come first and containers last; a type's values follow it, the most frequent first. */
static int compare_entries(gconstpointer first, gconstpointer second, gpointer data) {
    const TlTrace *trace = *(const TlTrace **)data;
    const TlLegendEntry *a = first;
    const TlLegendEntry *b = second;
    const guint a_kind = (trace->types[a->type].kind + TL_N_KINDS - 1) % TL_N_KINDS;
    const guint b_kind = (trace->types[b->type].kind + TL_N_KINDS - 1) % TL_N_KINDS;

    if (a_kind != b_kind)
        return a_kind < b_kind ? -1 : 1;
    if (a->type != b->type)
        return a->type < b->type ? -1 : 1;

    const guint64 a_count = a->value != TL_NO_ID ? trace->values[a->value].count : G_MAXUINT64;
    const guint64 b_count = b->value != TL_NO_ID ? trace->values[b->value].count : G_MAXUINT64;
    return (a_count < b_count) - (a_count > b_count);
}

static gboolean holds(const TlTrace *trace, TlText name, const char *text) {
    return strcasestr(tl_trace_get_text(trace, name), text) != NULL;
}

GListModel *tl_legend_list_new(const TlTrace *trace, const char *text) {
    TlLegendList *self = g_object_new(TL_TYPE_LEGEND_LIST, NULL);
    g_autofree guint8 *has_value = g_new0(guint8, trace->facts->n_types);

    for (guint32 v = 0; v < trace->facts->n_values; v++) {
        const TlTraceValue *value = &trace->values[v];
        if (value->count > 0 && (holds(trace, value->name, text) ||
                                 holds(trace, trace->types[value->type].name, text))) {
            g_array_append_vals(self->entries, &(TlLegendEntry){value->type, v}, 1);
            has_value[value->type] = TRUE;
        }
    }
    for (guint32 t = TL_TRACE_ROOT + 1; t < trace->facts->n_types; t++)
        if (has_value[t] || (trace->types[t].count > 0 && holds(trace, trace->types[t].name, text)))
            g_array_append_vals(self->entries, &(TlLegendEntry){t, TL_NO_ID}, 1);
    g_array_sort_with_data(self->entries, compare_entries, &trace);
    return G_LIST_MODEL(self);
}

TlLegendEntry tl_legend_list_get_entry(GObject *item) {
    return *(const TlLegendEntry *)g_object_get_data(item, ENTRY_KEY);
}
