#include "tl-outline-model.h"

struct _TlOutlineModel {
    GObject parent_instance;

    TlOutline *outline;
};

static GType get_item_type(GListModel *model) {
    return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *model) {
    const TlOutline *outline = TL_OUTLINE_MODEL(model)->outline;
    return outline != NULL ? tl_outline_get_n_lines(outline) : 0;
}

static gpointer get_item(GListModel *model, guint position) {
    return position < get_n_items(model) ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static void list_model_init(GListModelInterface *interface) {
    interface->get_item_type = get_item_type;
    interface->get_n_items = get_n_items;
    interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(TlOutlineModel, tl_outline_model, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init))

static void tl_outline_model_finalize(GObject *object) {
    g_clear_pointer(&TL_OUTLINE_MODEL(object)->outline, tl_outline_unref);
    G_OBJECT_CLASS(tl_outline_model_parent_class)->finalize(object);
}

static void tl_outline_model_class_init(TlOutlineModelClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = tl_outline_model_finalize;
}

static void tl_outline_model_init(TlOutlineModel *self) {
}

TlOutlineModel *tl_outline_model_new(void) {
    return g_object_new(TL_TYPE_OUTLINE_MODEL, NULL);
}

TlOutline *tl_outline_model_get_outline(TlOutlineModel *self) {
    return self->outline;
}

static void announce(TlOutlineModel *self, guint position, guint removed, guint added) {
    if (removed > 0 || added > 0)
        g_list_model_items_changed(G_LIST_MODEL(self), position, removed, added);
}

void tl_outline_model_set_outline(TlOutlineModel *self, TlOutline *outline) {
    const guint removed = get_n_items(G_LIST_MODEL(self));

    /* In two steps: given both at once, GTK looks for its old items among all the new ones. */
    g_clear_pointer(&self->outline, tl_outline_unref);
    announce(self, 0, removed, 0);
    self->outline = tl_outline_ref(outline);
    announce(self, 0, 0, tl_outline_get_n_lines(outline));
}

const TlOutlineLine *tl_outline_model_get_line(TlOutlineModel *self, guint position) {
    if (position >= get_n_items(G_LIST_MODEL(self)))
        return NULL;
    return tl_outline_get_line(self->outline, position);
}

void tl_outline_model_set_open(TlOutlineModel *self, guint position, gboolean is_open) {
    if (is_open)
        announce(self, position + 1, 0, tl_outline_open(self->outline, position));
    else
        announce(self, position + 1, tl_outline_close(self->outline, position), 0);
}

guint32 tl_outline_model_reveal(TlOutlineModel *self, TlFunctionId function, TlNodeId path) {
    TlOutlineSpan opened;
    const guint32 position = tl_outline_reveal(self->outline, function, path, &opened);

    announce(self, opened.position, 0, opened.count);
    return position;
}
