#include "tl-search-result.h"

struct _TlSearchResult {
    GObject parent_instance;

    GRefString *file;
    GArray *matches;
    guint index;
    gboolean is_file;
};

static void init_list_model(GListModelInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE(TlSearchResult, tl_search_result, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, init_list_model))

static GType get_item_type(GListModel *model) {
    return TL_TYPE_SEARCH_RESULT;
}

static guint get_n_items(GListModel *model) {
    const TlSearchResult *self = TL_SEARCH_RESULT(model);
    return self->is_file ? self->matches->len : 0;
}

static gpointer get_item(GListModel *model, guint position) {
    const TlSearchResult *self = TL_SEARCH_RESULT(model);

    if (position >= get_n_items(model))
        return NULL;

    TlSearchResult *item = g_object_new(TL_TYPE_SEARCH_RESULT, NULL);
    item->file = g_ref_string_acquire(self->file);
    item->matches = g_array_ref(self->matches);
    item->index = position;
    return item;
}

static void init_list_model(GListModelInterface *interface) {
    interface->get_item_type = get_item_type;
    interface->get_n_items = get_n_items;
    interface->get_item = get_item;
}

static void tl_search_result_finalize(GObject *object) {
    TlSearchResult *self = TL_SEARCH_RESULT(object);

    g_ref_string_release(self->file);
    g_array_unref(self->matches);
    G_OBJECT_CLASS(tl_search_result_parent_class)->finalize(object);
}

static void tl_search_result_class_init(TlSearchResultClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = tl_search_result_finalize;
}

static void tl_search_result_init(TlSearchResult *self) {
}

TlSearchResult *tl_search_result_new(const char *file, GArray *matches) {
    TlSearchResult *self = g_object_new(TL_TYPE_SEARCH_RESULT, NULL);

    self->file = g_ref_string_new(file);
    self->matches = g_array_ref(matches);
    self->is_file = TRUE;
    return self;
}

const char *tl_search_result_get_file(TlSearchResult *self) {
    return self->file;
}

gboolean tl_search_result_is_file(TlSearchResult *self) {
    return self->is_file;
}

const TlPatternMatch *tl_search_result_get_match(TlSearchResult *self) {
    return &g_array_index(self->matches, TlPatternMatch, self->index);
}
