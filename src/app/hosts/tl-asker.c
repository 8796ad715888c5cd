#include "tl-asker.h"

#include "tl-login-dialog.h"
#include "tl-submit-dialog.h"

struct _TlAsker {
    GObject parent_instance;

    GWeakRef parent;
    TlProject *project;
    GCancellable *leave;
    GMutex turn; /* one dialog at a time */
};

/* It lives on the stack of the worker, which waits until the main thread is done with it. */
typedef struct {
    TlAsker *asker;
    GCancellable *cancellable;
    TlSubmission *submission; /* NULL for a login */
    TlPromptKind kind;
    const char *host;
    const char *prompt;

    char *answer;
    gboolean is_submitted;
    GtkWindow *dialog;
    GSource *cancelling;
    GAsyncQueue *done;
} Question;

static guint told_signal;

G_DEFINE_FINAL_TYPE(TlAsker, tl_asker, G_TYPE_OBJECT)

static void on_dialog_gone(GtkWidget *dialog, Question *question) {
    g_signal_handlers_disconnect_by_data(dialog, question);
    g_source_destroy(question->cancelling);
    g_source_unref(question->cancelling);
    g_async_queue_push(question->done, question);
}

static gboolean on_cancelled(GCancellable *cancellable, gpointer user_data) {
    const Question *question = user_data;
    gtk_window_destroy(question->dialog);
    return G_SOURCE_REMOVE;
}

static gboolean show(gpointer user_data) {
    Question *question = user_data;
    const TlAsker *self = question->asker;
    g_autoptr(GtkWindow) parent = g_weak_ref_get(&question->asker->parent);

    if (parent == NULL || g_cancellable_is_cancelled(self->leave) ||
        g_cancellable_is_cancelled(question->cancellable)) {
        g_async_queue_push(question->done, question);
        return G_SOURCE_REMOVE;
    }

    question->dialog =
        question->submission != NULL
            ? tl_submit_dialog_new(self->project, question->submission, &question->is_submitted)
            : tl_login_dialog_new(question->kind, question->host, question->prompt,
                                  &question->answer);
    question->cancelling = g_cancellable_source_new(question->cancellable);
    g_source_set_callback(question->cancelling, G_SOURCE_FUNC(on_cancelled), question, NULL);
    g_source_attach(question->cancelling, NULL);
    g_signal_connect(question->dialog, "unrealize", G_CALLBACK(on_dialog_gone), question);
    gtk_window_set_transient_for(question->dialog, parent);
    gtk_window_present(question->dialog);
    return G_SOURCE_REMOVE;
}

static void put(Question *question) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&question->asker->turn);
    g_autoptr(GAsyncQueue) done = g_async_queue_new();

    question->done = done;
    g_idle_add(show, question);
    g_async_queue_pop(done);
}

static char *ask(TlPromptKind kind, const char *host, const char *prompt, GCancellable *cancellable,
                 gpointer self) {
    Question question = {self, cancellable, NULL, kind, host, prompt};
    put(&question);
    return question.answer;
}

static gboolean confirm(TlSubmission *submission, GCancellable *cancellable, gpointer self) {
    Question question = {self, cancellable, submission};
    put(&question);
    return question.is_submitted;
}

typedef struct {
    TlAsker *asker;
    char *text;
} Notice;

static gboolean emit_told(gpointer user_data) {
    g_autofree Notice *notice = user_data;

    if (!g_cancellable_is_cancelled(notice->asker->leave))
        g_signal_emit(notice->asker, told_signal, 0, notice->text);
    g_object_unref(notice->asker);
    g_free(notice->text);
    return G_SOURCE_REMOVE;
}

static void tell(const char *text, gpointer self) {
    const Notice notice = {g_object_ref(self), g_utf8_make_valid(text, -1)};
    g_idle_add(emit_told, g_memdup2(&notice, sizeof notice));
}

TlDialogue tl_asker_get_dialogue(TlAsker *self) {
    return (TlDialogue){ask, tell, self};
}

TlRemoteOptions tl_asker_get_options(TlAsker *self) {
    return (TlRemoteOptions){tl_asker_get_dialogue(self), confirm, TL_WAIT_UNLESS_QUEUED,
                             self != NULL ? self->leave : NULL};
}

void tl_asker_leave(TlAsker *self) {
    g_cancellable_cancel(self->leave);
}

static void tl_asker_finalize(GObject *object) {
    TlAsker *self = TL_ASKER(object);

    g_weak_ref_clear(&self->parent);
    g_object_unref(self->project);
    g_object_unref(self->leave);
    g_mutex_clear(&self->turn);
    G_OBJECT_CLASS(tl_asker_parent_class)->finalize(object);
}

static void tl_asker_class_init(TlAskerClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = tl_asker_finalize;
    told_signal = g_signal_new("told", TL_TYPE_ASKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void tl_asker_init(TlAsker *self) {
    self->leave = g_cancellable_new();
    g_mutex_init(&self->turn);
}

TlAsker *tl_asker_new(GtkWindow *parent, TlProject *project) {
    TlAsker *self = g_object_new(TL_TYPE_ASKER, NULL);

    g_weak_ref_init(&self->parent, parent);
    self->project = g_object_ref(project);
    return self;
}
