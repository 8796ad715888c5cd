#include "tl-indexer.h"

#include "tl-background.h"
#include "tl-files.h"
#include "tl-language.h"
#include "tl-project-index.h"

enum {
    TICK_MS = 250
};

/* Shared with the worker. */
typedef struct {
    TlProject *project;
    GStrv opened;
    TlIndexProgress progress;
    GError *error;
} Update;

typedef struct {
    TlProject *project;
    TlIndex *index; /* NULL: open it anew */
    TlRun *run;
    TlCode *code;
} Join;

struct _TlIndexer {
    GObject parent_instance;

    TlProject *project;
    TlBus *bus;
    TlIndexerState state;
    GPtrArray *opened;
    gboolean is_requested; /* during an update */
    Update *update;
    guint n_shown_commits;
    guint tick;
    GCancellable *updating;
    GCancellable *joining;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE(TlIndexer, tl_indexer, G_TYPE_OBJECT)

static void compute_join(gpointer job) {
    Join *join = job;

    if (join->index == NULL)
        join->index = tl_project_open_index(join->project);
    join->code = tl_code_new(join->index, join->run);
}

static void follow_bus(TlIndexer *self);

static void apply_join(gpointer job, gpointer owner) {
    const Join *join = job;
    TlIndexer *self = owner;

    g_clear_pointer(&self->state.index, tl_index_unref);
    self->state.index = tl_index_ref(join->index);
    tl_bus_set_code(self->bus, join->code);
    g_signal_emit(self, changed_signal, 0);
    follow_bus(self);
}

static void free_join(gpointer job) {
    Join *join = job;

    g_object_unref(join->project);
    g_clear_pointer(&join->index, tl_index_unref);
    g_clear_object(&join->run);
    g_clear_pointer(&join->code, tl_code_unref);
    g_free(join);
}

static void start_join(TlIndexer *self, TlIndex *index) {
    static const TlBackgroundWork work = {compute_join, apply_join, free_join};
    Join *join = g_new0(Join, 1);

    join->project = g_object_ref(self->project);
    join->index = index != NULL ? tl_index_ref(index) : NULL;
    g_set_object(&join->run, tl_bus_get_selection(self->bus)->run);
    tl_background_start(&self->joining, &work, join, self);
}

/* A selection from the history, or from a job that began earlier, has an older index. */
static void follow_bus(TlIndexer *self) {
    if (self->joining == NULL && self->state.index != NULL &&
        tl_code_get_index(tl_bus_get_selection(self->bus)->code) != self->state.index)
        start_join(self, self->state.index);
}

static gboolean on_tick(gpointer user_data) {
    TlIndexer *self = user_data;
    const TlIndexProgress *progress = &self->update->progress;

    self->state.n_done = progress->n_done;
    self->state.n_units = progress->n_units;
    if (progress->n_commits != self->n_shown_commits) {
        self->n_shown_commits = progress->n_commits;
        start_join(self, NULL);
    }
    /* Otherwise the end is told along with the new index. */
    if (self->state.is_working || self->joining == NULL)
        g_signal_emit(self, changed_signal, 0);
    return G_SOURCE_CONTINUE;
}

static void compute_update(gpointer job) {
    Update *update = job;

    update->progress.cancellable = g_cancellable_get_current();
    tl_project_update_index(update->project, (const char *const *)update->opened, &update->progress,
                            &update->error);
}

static void clear_update(gpointer job) {
    Update *update = job;

    g_object_unref(update->project);
    g_strfreev(update->opened);
    g_clear_error(&update->error);
}

static void release_update(gpointer update) {
    g_atomic_rc_box_release_full(update, clear_update);
}

static void end_update(TlIndexer *self) {
    tl_background_cancel(&self->updating);
    g_clear_handle_id(&self->tick, g_source_remove);
    g_clear_pointer(&self->update, release_update);
    self->state.is_working = FALSE;
}

static void apply_update(gpointer job, gpointer owner) {
    TlIndexer *self = owner;

    g_clear_error(&self->state.error);
    self->state.error = g_steal_pointer(&self->update->error);
    self->state.is_working = FALSE;
    on_tick(self);
    end_update(self);
    if (self->is_requested)
        tl_indexer_request(self);
}

void tl_indexer_request(TlIndexer *self) {
    static const TlBackgroundWork work = {compute_update, apply_update, release_update};

    self->is_requested = self->update != NULL;
    if (self->update != NULL || self->state.is_stopped || self->bus == NULL)
        return;

    self->update = g_atomic_rc_box_new0(Update);
    self->update->project = g_object_ref(self->project);
    self->update->opened = g_strdupv((char **)self->opened->pdata);
    self->n_shown_commits = 0;
    self->state.is_working = TRUE;
    self->state.n_done = self->state.n_units = 0;
    self->tick = g_timeout_add(TICK_MS, on_tick, self);
    tl_background_start(&self->updating, &work, g_atomic_rc_box_acquire(self->update), self);
}

void tl_indexer_add_file(TlIndexer *self, const char *file) {
    if (tl_language_of(file) == TL_WRITTEN_IN_OTHER ||
        tl_files_relative(tl_project_get_folder(self->project), file) == NULL ||
        g_ptr_array_find_with_equal_func(self->opened, file, g_str_equal, NULL))
        return;

    g_ptr_array_add(self->opened, g_strdup(file));
    if (self->state.index == NULL || tl_index_find_file(self->state.index, file) == NULL)
        tl_indexer_request(self);
}

void tl_indexer_stop(TlIndexer *self) {
    end_update(self);
    self->state.is_stopped = TRUE;
    start_join(self, NULL);
    g_signal_emit(self, changed_signal, 0);
}

void tl_indexer_resume(TlIndexer *self) {
    self->state.is_stopped = FALSE;
    tl_indexer_request(self);
    g_signal_emit(self, changed_signal, 0);
}

const TlIndexerState *tl_indexer_get_state(TlIndexer *self) {
    return &self->state;
}

static void tl_indexer_dispose(GObject *object) {
    TlIndexer *self = TL_INDEXER(object);

    end_update(self);
    tl_background_cancel(&self->joining);
    g_clear_object(&self->bus);
    G_OBJECT_CLASS(tl_indexer_parent_class)->dispose(object);
}

static void tl_indexer_finalize(GObject *object) {
    TlIndexer *self = TL_INDEXER(object);

    g_object_unref(self->project);
    g_ptr_array_unref(self->opened);
    g_clear_pointer(&self->state.index, tl_index_unref);
    g_clear_error(&self->state.error);
    G_OBJECT_CLASS(tl_indexer_parent_class)->finalize(object);
}

static void tl_indexer_class_init(TlIndexerClass *klass) {
    G_OBJECT_CLASS(klass)->dispose = tl_indexer_dispose;
    G_OBJECT_CLASS(klass)->finalize = tl_indexer_finalize;
    changed_signal = g_signal_new("changed", TL_TYPE_INDEXER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void tl_indexer_init(TlIndexer *self) {
    self->opened = g_ptr_array_new_null_terminated(1, g_free, TRUE);
}

TlIndexer *tl_indexer_new(TlProject *project, TlBus *bus) {
    TlIndexer *self = g_object_new(TL_TYPE_INDEXER, NULL);

    self->project = g_object_ref(project);
    self->bus = g_object_ref(bus);
    g_signal_connect_object(bus, "changed", G_CALLBACK(follow_bus), self, G_CONNECT_SWAPPED);
    start_join(self, NULL);
    tl_indexer_request(self);
    return self;
}
