#include "tl-runner.h"

#include "tl-lone-program.h"

enum {
    POLL_INTERVAL_MS = 100,
};

typedef struct {
    TlGoal goal;
    char *target;
    gint64 started;
    TlSelection *basis;
    int terminal_fd;
    TlOutcome outcome;

    /* Written by the worker and polled by the main thread. */
    _Atomic TlPhase phase;
    _Atomic int percent;
} Job;

struct _TlRunner {
    GObject parent_instance;

    TlWorkspace *workspace;
    TlAsker *asker;
    TlSources *sources;
    TlConsole *build_console;
    TlConsole *program_console;
    TlProblemList *problems;

    GMutex lock;
    GPtrArray *found; /* the diagnostics so far */

    Job job;
    GCancellable *cancellable;
    TlProgress progress;
    gint64 phase_started;
    guint poll_source;
};

static guint progressed_signal;
static guint finished_signal;

G_DEFINE_FINAL_TYPE(TlRunner, tl_runner, G_TYPE_OBJECT)

static void on_build_output(const char *bytes, gsize length, gpointer user_data) {
    tl_console_write(TL_RUNNER(user_data)->build_console, bytes, length);
}

static void on_build_progressed(int percent, gpointer user_data) {
    TL_RUNNER(user_data)->job.percent = percent;
}

static void on_diagnosed(const GPtrArray *diagnostics, gpointer user_data) {
    TlRunner *self = user_data;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);

    if (diagnostics->len < self->found->len)
        g_ptr_array_set_size(self->found, 0);
    for (guint i = self->found->len; i < diagnostics->len; i++)
        g_ptr_array_add(self->found, tl_diagnostic_ref(diagnostics->pdata[i]));
}

static void show_diagnostics(TlRunner *self) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    tl_problem_list_set(self->problems, self->found);
}

static void note_build_end(Job *job) {
    if (job->phase == TL_PHASE_BUILDING)
        job->outcome.build_seconds =
            (double)(g_get_monotonic_time() - job->started) / G_USEC_PER_SEC;
}

static void on_step_started(const TlStep *step, gpointer user_data) {
    TlRunner *self = user_data;

    if (step->kind == TL_STEP_EXECUTE) {
        note_build_end(&self->job);
        self->job.phase = TL_PHASE_RUNNING;
    }
}

static void work(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
    TlRunner *self = source;
    const TlWorkspace *workspace = self->workspace;
    TlOutcome *outcome = &self->job.outcome;
    const TlPlanObserver observer = {
        .compile = {TL_STREAMS_CALLBACK, on_build_output, self},
        .execute = {TL_STREAMS_TERMINAL, .terminal_fd = self->job.terminal_fd},
        .step_started = on_step_started,
        .user_data = self,
    };
    const TlGoal goal = self->job.goal;
    const TlBuildWatcher watcher = {TRUE, on_build_progressed, on_diagnosed, self};
    const TlJobOptions options = {
        .target = self->job.target,
        .cleans_first = goal == TL_GOAL_REBUILD,
        .watcher = &watcher,
        .remote = tl_asker_get_options(self->asker),
    };

    self->job.started = g_get_monotonic_time();
    if (workspace->project == NULL)
        tl_lone_program_run(workspace->path, workspace->history, &observer, cancellable,
                            &outcome->result, &outcome->error);
    else
        (goal == TL_GOAL_RUN     ? tl_job_run
         : goal == TL_GOAL_CLEAN ? tl_job_clean
                                 : tl_job_build)(workspace->project, &options, &observer,
                                                 cancellable, &outcome->result, &outcome->error);

    note_build_end(&self->job);
    if (outcome->result.run != NULL)
        outcome->selection = tl_selection_with_run(self->job.basis, outcome->result.run);
    g_task_return_boolean(task, TRUE);
}

static gboolean poll_job(gpointer user_data) {
    TlRunner *self = user_data;
    TlProgress now = {self->job.phase, self->job.percent, 0,
                      g_cancellable_is_cancelled(self->cancellable)};

    show_diagnostics(self);
    if (now.phase != self->progress.phase)
        self->phase_started = g_get_monotonic_time();
    now.seconds = (int)((g_get_monotonic_time() - self->phase_started) / G_USEC_PER_SEC);
    if (memcmp(&now, &self->progress, sizeof now) != 0) {
        self->progress = now;
        g_signal_emit(self, progressed_signal, 0);
    }
    return G_SOURCE_CONTINUE;
}

static void finish(TlRunner *self) {
    TlOutcome outcome = self->job.outcome;

    show_diagnostics(self);
    outcome.goal = self->job.goal;
    outcome.last_phase =
        outcome.result.built && self->job.goal == TL_GOAL_RUN ? TL_PHASE_RUNNING : self->job.phase;
    outcome.cancelled = g_cancellable_is_cancelled(self->cancellable);
    g_clear_handle_id(&self->poll_source, g_source_remove);
    g_clear_object(&self->cancellable);
    g_clear_pointer(&self->job.target, g_free);
    g_clear_pointer(&self->job.basis, tl_selection_unref);
    self->progress = (TlProgress){TL_PHASE_IDLE};

    g_signal_emit(self, finished_signal, 0, &outcome);
    g_clear_error(&outcome.error);
    g_clear_pointer(&outcome.selection, tl_selection_unref);
    tl_job_result_clear(&outcome.result);
}

static void on_worked(GObject *source, GAsyncResult *result, gpointer user_data) {
    finish(TL_RUNNER(source));
}

static gboolean prepare_consoles(TlRunner *self, GError **error) {
    tl_console_clear(self->build_console);
    g_ptr_array_set_size(self->found, 0);
    if (self->job.goal != TL_GOAL_RUN)
        return TRUE;

    tl_console_clear(self->program_console);
    self->job.terminal_fd = tl_console_open_terminal(self->program_console, error);
    return self->job.terminal_fd >= 0;
}

static void on_saved(GObject *sources, GAsyncResult *result, gpointer user_data) {
    g_autoptr(TlRunner) self = user_data;
    GError **error = &self->job.outcome.error;

    if (!tl_sources_save_all_finish(self->sources, result, error) ||
        !prepare_consoles(self, error)) {
        finish(self);
        return;
    }

    self->job.phase = self->workspace->project != NULL ? TL_PHASE_BUILDING : TL_PHASE_RUNNING;
    poll_job(self);
    g_autoptr(GTask) task = g_task_new(self, self->cancellable, on_worked, NULL);
    g_task_run_in_thread(task, work);
}

void tl_runner_start(TlRunner *self, TlGoal goal, const char *target,
                     const TlSelection *selection) {
    g_return_if_fail(self->progress.phase == TL_PHASE_IDLE);

    self->job = (Job){
        .goal = goal,
        .target = g_strdup(target),
        .basis = tl_selection_with_function(selection, TL_NO_ID),
        .phase = TL_PHASE_SAVING,
        .percent = -1,
    };
    self->cancellable = g_cancellable_new();
    self->poll_source = g_timeout_add(POLL_INTERVAL_MS, poll_job, self);
    poll_job(self);
    tl_sources_save_all_async(self->sources, NULL, on_saved, g_object_ref(self));
}

void tl_runner_cancel(TlRunner *self) {
    if (self->cancellable == NULL)
        return;
    g_cancellable_cancel(self->cancellable);
    poll_job(self);
}

const TlProgress *tl_runner_get_progress(TlRunner *self) {
    return &self->progress;
}

static void tl_runner_finalize(GObject *object) {
    TlRunner *self = TL_RUNNER(object);

    tl_workspace_unref(self->workspace);
    g_mutex_clear(&self->lock);
    g_ptr_array_unref(self->found);
    G_OBJECT_CLASS(tl_runner_parent_class)->finalize(object);
}

static void tl_runner_class_init(TlRunnerClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = tl_runner_finalize;
    progressed_signal = g_signal_new("progressed", TL_TYPE_RUNNER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                     NULL, G_TYPE_NONE, 0);
    finished_signal = g_signal_new("finished", TL_TYPE_RUNNER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void tl_runner_init(TlRunner *self) {
    g_mutex_init(&self->lock);
    self->found = tl_diagnostics_new();
}

TlRunner *tl_runner_new(TlWorkspace *workspace, TlAsker *asker, TlSources *sources,
                        TlProblemList *problems, TlConsole *build_console,
                        TlConsole *program_console) {
    TlRunner *self = g_object_new(TL_TYPE_RUNNER, NULL);

    self->workspace = tl_workspace_ref(workspace);
    self->asker = asker;
    self->sources = sources;
    self->problems = problems;
    self->build_console = build_console;
    self->program_console = program_console;
    return self;
}
