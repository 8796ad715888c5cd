#include "tl-arrival.h"

#include "tl-binary-cache.h"
#include "tl-files.h"
#include "tl-raw-run.h"
#include "tl-raw.h"
#include "tl-recording.h"
#include "tl-run-sources.h"
#include "tl-run-store.h"

#include <glib/gi18n.h>

enum {
    PROCESSOR_BYTES = 4096,
};

typedef struct {
    TlPending *job;
    TlProject *project;
    TlSession *session;
    GCancellable *cancellable;
    GPtrArray *entries; /* of the job's folder */
    char *staging;
    char *run_folder;
} Collection;

static void clear_collection(Collection *collection) {
    g_clear_pointer(&collection->entries, g_ptr_array_unref);
    g_free(collection->staging);
    g_free(collection->run_folder);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Collection, clear_collection)

TlArrival *tl_arrival_copy_without_run(const TlArrival *self) {
    const TlFetchedFiles *files = &self->files;
    const TlArrival copy = {
        g_strdup(self->id),
        g_strdup(self->label),
        g_strdup(self->host),
        g_strdup(self->command),
        NULL,
        self->exit,
        self->was_stopped,
        g_strdup(self->explanation),
        g_strdup(self->output),
        {g_strdup(files->summary), g_strdup(files->folder), g_strdup(files->trace)}};
    return g_memdup2(&copy, sizeof copy);
}

void tl_arrival_free(TlArrival *self) {
    char *const texts[] = {self->id,      self->label,  self->host,
                           self->command, self->output, self->explanation};

    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_clear_object(&self->run);
    tl_fetched_files_clear(&self->files);
    g_free(self);
}

static gboolean is_output(const TlEntry *entry) {
    return g_str_equal(entry->path, TL_JOB_OUTPUT) || g_str_equal(entry->path, TL_JOB_ERRORS);
}

static gboolean is_raw(const TlEntry *entry) {
    return entry->kind == TL_WIRE_FILE && g_str_has_prefix(entry->path, TL_RAW_FOLDER "/") &&
           g_str_has_suffix(entry->path, TL_RAW_SUFFIX);
}

static gboolean fetch_recorded(const Collection *collection, GError **error) {
    g_autofree char *raw_folder = g_build_filename(collection->staging, TL_RAW_FOLDER, NULL);
    g_autoptr(GArray) downloads = tl_downloads_new();

    for (guint i = 0; i < collection->entries->len; i++) {
        const TlEntry *entry = collection->entries->pdata[i];
        if (is_raw(entry) ||
            (is_output(entry) && entry->size > 0 && entry->size <= TL_JOB_FILES_SMALL_BYTES))
            tl_downloads_add(downloads,
                             g_build_filename(collection->job->job_folder, entry->path, NULL),
                             g_build_filename(collection->staging, entry->path, NULL), -1);
    }
    if (!tl_files_make_folder(raw_folder, error) ||
        !tl_transfer_fetch(collection->session, downloads, NULL, NULL, collection->cancellable,
                           error))
        return FALSE;
    return tl_downloads_check(downloads, collection->session, error);
}

static char *dup_output_end(const Collection *collection, GError **error) {
    g_autoptr(GString) all = g_string_new(NULL);

    for (guint i = 0; i < collection->entries->len; i++) {
        const TlEntry *entry = collection->entries->pdata[i];
        if (!is_output(entry) || entry->size == 0)
            continue;

        g_autofree char *path = g_build_filename(collection->job->job_folder, entry->path, NULL);
        g_autofree char *text = tl_transfer_read_text(
            collection->session, path, MAX(entry->size - TL_JOB_FILES_TAIL_BYTES, 0),
            TL_JOB_FILES_TAIL_BYTES, collection->cancellable, error);
        if (text == NULL)
            return NULL;
        g_string_insert(all, g_str_equal(entry->path, TL_JOB_OUTPUT) ? 0 : -1, text);
    }
    return g_string_free(g_steal_pointer(&all), FALSE);
}

static gboolean describe(const Collection *collection, TlRun *run, GError **error) {
    const TlPending *job = collection->job;
    g_autofree char *path = tl_pending_is_batch(job)
                                ? g_build_filename(job->job_folder, TL_BATCH_PROCESSOR_FILE, NULL)
                                : g_strdup("/proc/cpuinfo");
    g_autofree char *processor = tl_transfer_read_text(
        collection->session, path, 0, PROCESSOR_BYTES, collection->cancellable, error);
    if (processor == NULL)
        return FALSE;

    tl_recording_describe(run,
                          &(TlRecordFacts){job->command, job->working_folder, job->started,
                                           *job->commit != '\0' ? job->commit : NULL, processor});
    return TRUE;
}

/* The text comes from the job's tree, as the project may have been edited while the job waited. */
static gboolean keep_sources(const Collection *collection, TlRun *run, GError **error) {
    const TlPending *job = collection->job;
    g_autofree char *folder = g_build_filename(collection->staging, "sources", NULL);
    g_autoptr(GHashTable) in_job = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) files = tl_run_list_wanted_sources(run);
    g_autoptr(GArray) downloads = tl_downloads_new();
    g_autoptr(TlPathMap) source_to_copy = tl_path_map_new();

    for (guint i = 0; i < collection->entries->len; i++)
        g_hash_table_add(in_job, ((TlEntry *)collection->entries->pdata[i])->path);
    for (guint i = 0; i < files->len; i++) {
        const char *file = files->pdata[i];
        const char *generated = tl_files_relative(job->twin_folder, file);
        g_autofree char *copy = generated != NULL
                                    ? g_build_filename(TL_PENDING_TREE, generated, NULL)
                                    : g_build_filename(TL_PENDING_TREE, job->copy_root, file, NULL);

        tl_downloads_add(downloads,
                         g_hash_table_contains(in_job, copy)
                             ? g_build_filename(job->job_folder, copy, NULL)
                             : g_strdup(file),
                         g_build_filename(folder, file, NULL), TL_RUN_LARGEST_SOURCE + 1);
    }
    if (!tl_transfer_fetch(collection->session, downloads, NULL, NULL, collection->cancellable,
                           error))
        return FALSE;
    tl_path_map_add(source_to_copy, "/", folder);
    tl_run_keep_sources(run, source_to_copy);
    return TRUE;
}

static gboolean save(const Collection *collection, TlRun *run, GError **error) {
    static const char *const outputs[][2] = {{TL_JOB_OUTPUT, TL_ARRIVAL_OUTPUT_FILE},
                                             {TL_JOB_ERRORS, "errors.txt"}};

    if (!tl_files_make_folder(collection->run_folder, error))
        return FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(outputs); i++) {
        g_autofree char *from = g_build_filename(collection->staging, outputs[i][0], NULL);
        g_autofree char *to = g_build_filename(collection->run_folder, outputs[i][1], NULL);
        if (g_file_test(from, G_FILE_TEST_EXISTS) &&
            !(tl_files_remove(to, error) && tl_files_copy(from, to, NULL, error)))
            return FALSE;
    }
    if (!tl_run_store_write(run, collection->run_folder, error))
        return FALSE;
    /* The run is saved, and the index will pick it up once it can be written. */
    tl_history_add(tl_project_get_history(collection->project), collection->run_folder, run, NULL);
    return TRUE;
}

static void explain_no_run(TlArrival *arrival, const GError *cause) {
    g_autofree char *how = tl_exit_describe(arrival->exit);

    if (arrival->explanation == NULL)
        arrival->explanation =
            arrival->exit.code == 0
                ? g_strdup(cause->message)
                : g_strdup_printf(_("The job ended with %s, and nothing was recorded. Its output "
                                    "says why."),
                                  how);
}

/* Having nothing to make a run of is no failure. */
static gboolean make_run(const Collection *collection, TlArrival *arrival, GError **error) {
    const TlPending *job = collection->job;
    g_autoptr(TlRun) run = tl_run_new(TL_RUN_FORMAT, collection->run_folder);
    g_autofree char *raw_folder = g_build_filename(collection->staging, TL_RAW_FOLDER, NULL);
    g_autofree char *binaries = g_build_filename(collection->staging, "binaries", NULL);
    g_autofree char *copy_root = g_build_filename(job->built_folder, job->copy_root, NULL);
    g_autoptr(TlPathMap) built_to_source = tl_path_map_new();
    TlBinaryCache cache = {collection->session, binaries, collection->cancellable};
    const TlRawOrigin origin = {raw_folder, built_to_source, tl_binary_cache_get_finder(&cache)};
    g_autoptr(GError) cause = NULL;

    tl_path_map_add(built_to_source, copy_root, "/");
    tl_path_map_add(built_to_source, job->built_folder, job->twin_folder);
    if (!describe(collection, run, error))
        return FALSE;
    if (arrival->explanation != NULL)
        tl_run_add_problem(run, "%s", arrival->explanation);

    const gboolean is_filled = tl_recording_gather(run, &origin, arrival->exit, &cause);
    tl_binary_cache_trim();
    if (cache.error != NULL) {
        g_propagate_error(error, cache.error);
        return FALSE;
    }
    if (!is_filled || tl_recording_has_failed_launch(run, arrival->exit)) {
        explain_no_run(arrival, cause);
        return TRUE;
    }
    if (!keep_sources(collection, run, error) || !save(collection, run, error))
        return FALSE;
    arrival->run = g_steal_pointer(&run);
    return TRUE;
}

/* The run is safe by now. Whatever fails from here on leaves the job to be dealt with later. */
static gboolean settle_files(const Collection *collection, TlArrival *arrival, GError **error) {
    TlPending *job = collection->job;
    g_autoptr(TlJobFiles) files = tl_job_files_find(job, collection->project, collection->entries);
    g_autofree char *raw_folder = g_build_filename(job->job_folder, TL_RAW_FOLDER, NULL);

    arrival->files.summary = files->downloads->len > 0 ? tl_job_files_describe(files) : NULL;
    job->stage = TL_STAGE_ENDED;
    job->n_files = files->downloads->len;
    tl_pending_set(&job->files_summary, g_strdup(arrival->files.summary));
    tl_pending_set(&job->message, arrival->run == NULL ? g_strdup(arrival->explanation) : NULL);
    if (!tl_pending_save(job, error))
        return FALSE;

    tl_files_remove(collection->staging, NULL);
    if (files->downloads->len == 0) {
        tl_job_files_discard(job, collection->session, NULL);
    } else if (files->bytes <= TL_JOB_FILES_SMALL_BYTES) {
        tl_job_files_fetch(files, job, collection->session, NULL, NULL, &arrival->files,
                           collection->cancellable, NULL);
    } else {
        tl_transfer_remove(collection->session, raw_folder);
        tl_transfer_finish(collection->session, collection->cancellable, NULL);
    }
    return TRUE;
}

TlArrival *tl_arrival_collect(TlPending *job, TlProject *project, TlSession *session,
                              const TlExamination *ending, GCancellable *cancellable,
                              GError **error) {
    g_auto(Collection) collection = {
        job,
        project,
        session,
        cancellable,
        tl_transfer_list(session, job->job_folder, NULL, cancellable, error),
        g_build_filename(job->folder, "fetched", NULL),
        tl_job_files_dup_run_folder(job, project),
    };
    if (collection.entries == NULL || !fetch_recorded(&collection, error))
        return NULL;

    g_autoptr(TlArrival) self = g_new(TlArrival, 1);
    *self = (TlArrival){g_strdup(job->id),
                        g_strdup(tl_pending_get_label(job)),
                        g_strdup(job->host->name),
                        g_strdup(job->command),
                        .exit = ending->exit,
                        .was_stopped = job->was_stopped,
                        .output = dup_output_end(&collection, error)};
    if (self->output == NULL)
        return NULL;
    self->explanation = g_strdup(tl_examination_explain(ending, job, self->output));
    if (!make_run(&collection, self, error) || !settle_files(&collection, self, error))
        return NULL;
    return g_steal_pointer(&self);
}
