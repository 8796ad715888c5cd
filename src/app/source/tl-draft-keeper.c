#include "tl-draft-keeper.h"

enum {
    /* At most this much typing is lost... */
    DELAY_MILLISECONDS = 500,
    /* ...and a millisecond more for so many characters: a long text is slow to copy. */
    CHARACTERS_A_MILLISECOND = 2000,
};

struct _TlDraftKeeper {
    GObject parent_instance;

    TlDrafts *drafts;
    GThreadPool *writer; /* has one thread, so that errands keep their order */
    gboolean has_failed; /* the writer's own */
    GPtrArray *watches;
};

typedef struct {
    TlDraftKeeper *keeper;
    TlDocument *document; /* not owned */
    char *name;
    gboolean has_draft;
    guint delay_source;
} Watch;

typedef struct {
    char *name;
    TlDraft *draft; /* NULL to remove it */
} Errand;

typedef struct {
    GWeakRef keeper;
    GError *error;
} Failure;

static guint failed_signal;

G_DEFINE_FINAL_TYPE(TlDraftKeeper, tl_draft_keeper, G_TYPE_OBJECT)

static void announce(gpointer data) {
    g_autofree Failure *failure = data;
    g_autoptr(TlDraftKeeper) self = g_weak_ref_get(&failure->keeper);

    if (self != NULL)
        g_signal_emit(self, failed_signal, 0, failure->error->message);
    g_weak_ref_clear(&failure->keeper);
    g_error_free(failure->error);
}

static void run_errand(gpointer data, gpointer keeper) {
    TlDraftKeeper *self = keeper;
    g_autofree Errand *errand = data;
    g_autofree char *name = errand->name;
    g_autoptr(TlDraft) draft = errand->draft;
    g_autoptr(GError) error = NULL;

    if (draft == NULL) {
        tl_drafts_remove(self->drafts, name);
        return;
    }

    const gboolean had_failed = self->has_failed;
    self->has_failed = !tl_drafts_write(self->drafts, draft, &error);
    if (self->has_failed && !had_failed) {
        Failure *failure = g_new(Failure, 1);
        g_weak_ref_init(&failure->keeper, self);
        failure->error = g_steal_pointer(&error);
        g_idle_add_once(announce, failure);
    }
}

static void store(gpointer data) {
    Watch *watch = data;
    const TlDocumentStatus *status = tl_document_get_status(watch->document);
    g_autofree char *text = status->is_edited ? tl_document_dup_text(watch->document) : NULL;
    Errand *errand = g_new0(Errand, 1);

    errand->name = g_strdup(watch->name);
    if (text != NULL)
        errand->draft =
            tl_draft_new(watch->name, tl_document_get_path(watch->document), status->bytes, text);
    watch->delay_source = 0;
    watch->has_draft = text != NULL;
    g_thread_pool_push(watch->keeper->writer, errand, NULL);
}

static void store_now(Watch *watch) {
    g_clear_handle_id(&watch->delay_source, g_source_remove);
    store(watch);
}

static void store_soon(Watch *watch) {
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(tl_document_get_buffer(watch->document));

    if (watch->delay_source == 0 && tl_document_get_status(watch->document)->is_ready)
        watch->delay_source = g_timeout_add_once(
            DELAY_MILLISECONDS + gtk_text_buffer_get_char_count(buffer) / CHARACTERS_A_MILLISECOND,
            store, watch);
}

static void on_updated(Watch *watch) {
    const TlDocumentStatus *status = tl_document_get_status(watch->document);

    if (status->is_edited || status->bytes == NULL)
        return;
    g_clear_handle_id(&watch->delay_source, g_source_remove);
    if (watch->has_draft)
        store(watch);
}

/* A document that goes with edits, which nobody was asked about, keeps its draft. */
static void on_document_gone(gpointer data, GObject *document) {
    Watch *watch = data;

    g_ptr_array_remove_fast(watch->keeper->watches, watch);
    if (watch->delay_source != 0)
        store_now(watch);
    g_signal_handlers_disconnect_by_data(watch->document, watch);
    g_signal_handlers_disconnect_by_data(tl_document_get_buffer(watch->document), watch);
    g_free(watch->name);
    g_free(watch);
}

void tl_draft_keeper_watch(TlDraftKeeper *self, TlDocument *document, const char *name) {
    Watch *watch = g_new(Watch, 1);

    *watch = (Watch){self, document, name != NULL ? g_strdup(name) : g_uuid_string_random(),
                     name != NULL};
    g_ptr_array_add(self->watches, watch);
    g_object_weak_ref(G_OBJECT(document), on_document_gone, watch);
    g_signal_connect_swapped(document, "updated", G_CALLBACK(on_updated), watch);
    /* Edits that were made during a save now differ from other bytes. */
    g_signal_connect_swapped(document, "stored", G_CALLBACK(store_soon), watch);
    g_signal_connect_swapped(tl_document_get_buffer(document), "changed", G_CALLBACK(store_soon),
                             watch);
}

static void tl_draft_keeper_dispose(GObject *object) {
    TlDraftKeeper *self = TL_DRAFT_KEEPER(object);

    while (self->watches->len > 0) {
        Watch *watch = g_ptr_array_index(self->watches, 0);
        g_object_weak_unref(G_OBJECT(watch->document), on_document_gone, watch);
        on_document_gone(watch, NULL);
    }
    if (self->writer != NULL)
        g_thread_pool_free(g_steal_pointer(&self->writer), FALSE, TRUE);
    G_OBJECT_CLASS(tl_draft_keeper_parent_class)->dispose(object);
}

static void tl_draft_keeper_finalize(GObject *object) {
    TlDraftKeeper *self = TL_DRAFT_KEEPER(object);

    g_ptr_array_unref(self->watches);
    tl_drafts_free(self->drafts);
    G_OBJECT_CLASS(tl_draft_keeper_parent_class)->finalize(object);
}

static void tl_draft_keeper_class_init(TlDraftKeeperClass *klass) {
    G_OBJECT_CLASS(klass)->dispose = tl_draft_keeper_dispose;
    G_OBJECT_CLASS(klass)->finalize = tl_draft_keeper_finalize;
    failed_signal = g_signal_new("failed", TL_TYPE_DRAFT_KEEPER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void tl_draft_keeper_init(TlDraftKeeper *self) {
    self->watches = g_ptr_array_new();
    self->writer = g_thread_pool_new(run_errand, self, 1, FALSE, NULL);
}

TlDraftKeeper *tl_draft_keeper_new(TlDrafts *drafts) {
    TlDraftKeeper *self = g_object_new(TL_TYPE_DRAFT_KEEPER, NULL);

    self->drafts = drafts;
    return self;
}
