#include "tl-job-files.h"

#include "tl-files.h"
#include "tl-formats.h"
#include <glib/gi18n.h>

#define GIVEN_FILE "given"

static char *dup_fingerprint(const TlEntry *entry) {
    g_autofree char *path = g_uri_escape_string(entry->path, "/", TRUE);
    return g_strdup_printf("%s %" G_GINT64_FORMAT " %" G_GINT64_FORMAT, path, entry->size,
                           entry->time);
}

gboolean tl_job_files_note_given(const TlPending *job, TlSession *session,
                                 GCancellable *cancellable, GError **error) {
    g_autoptr(GPtrArray) entries =
        tl_transfer_list(session, job->job_folder, NULL, cancellable, error);
    g_autofree char *path = g_build_filename(job->folder, GIVEN_FILE, NULL);
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; entries != NULL && i < entries->len; i++) {
        g_autofree char *line = dup_fingerprint(entries->pdata[i]);
        g_string_append_printf(text, "%s\n", line);
    }
    return entries != NULL && tl_files_write(path, text->str, (gssize)text->len, error);
}

static GHashTable *load_given(const TlPending *job) {
    g_autofree char *path = g_build_filename(job->folder, GIVEN_FILE, NULL);
    g_autofree char *text = NULL;
    g_autofree char **lines =
        g_strsplit(g_file_get_contents(path, &text, NULL, NULL) ? text : "", "\n", -1);
    GHashTable *given = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (char **line = lines; *line != NULL; line++)
        g_hash_table_add(given, *line);
    return given;
}

char *tl_job_files_dup_run_folder(const TlPending *job, TlProject *project) {
    g_autofree char *next = tl_history_dup_next_folder(tl_project_get_history(project));
    g_autofree char *runs = g_path_get_dirname(next);
    return g_build_filename(runs, job->run_name, NULL);
}

/* NULL for what is not one of the job's files. A link counts if it leads to a file: the job may
 * have written through it. */
static const char *get_name(const TlEntry *entry, const char *project_copy, GHashTable *given,
                            gboolean has_run) {
    const char *in_tree = tl_files_relative(TL_PENDING_TREE, entry->path);
    const char *in_project = tl_files_relative(project_copy, entry->path);
    g_autofree char *fingerprint = dup_fingerprint(entry);

    if (g_str_equal(entry->path, TL_JOB_OUTPUT) || g_str_equal(entry->path, TL_JOB_ERRORS))
        return entry->size > (has_run ? TL_JOB_FILES_SMALL_BYTES : TL_JOB_FILES_TAIL_BYTES)
                   ? entry->path
                   : NULL;
    if (entry->kind == TL_WIRE_FOLDER || in_tree == NULL ||
        (entry->kind == TL_WIRE_LINK && (in_project == NULL || entry->mode == 0777)) ||
        g_hash_table_contains(given, fingerprint))
        return NULL;
    return in_project != NULL ? in_project : entry->path;
}

TlJobFiles *tl_job_files_find(const TlPending *job, TlProject *project, const GPtrArray *entries) {
    g_autofree char *project_copy =
        g_build_filename(TL_PENDING_TREE, job->copy_root, tl_project_get_folder(project), NULL);
    g_autoptr(GHashTable) given = load_given(job);
    g_autofree char *run = tl_job_files_dup_run_folder(job, project);
    const gboolean has_run = g_file_test(run, G_FILE_TEST_IS_DIR);
    TlJobFiles *self = g_new(TlJobFiles, 1);
    gint64 largest = 0;

    *self = (TlJobFiles){
        tl_downloads_new(), 0,
        has_run ? g_build_filename(run, "files", NULL)
                : g_build_filename(tl_project_get_state_folder(project), "files", job->id, NULL)};
    for (guint i = 0; i < entries->len; i++) {
        const TlEntry *entry = entries->pdata[i];
        const char *name = get_name(entry, project_copy, given, has_run);
        if (name == NULL)
            continue;

        tl_downloads_add(self->downloads, g_build_filename(job->job_folder, entry->path, NULL),
                         g_build_filename(self->folder, name, NULL), -1);
        self->bytes += entry->size;
        /* The largest goes first, and stands for them all in messages. */
        if (entry->size > largest) {
            TlDownload *all = &g_array_index(self->downloads, TlDownload, 0);
            const TlDownload added = all[self->downloads->len - 1];
            all[self->downloads->len - 1] = all[0];
            all[0] = added;
            largest = entry->size;
        }
    }
    return self;
}

void tl_job_files_free(TlJobFiles *self) {
    g_array_unref(self->downloads);
    g_free(self->folder);
    g_free(self);
}

char *tl_job_files_describe(const TlJobFiles *self) {
    g_autofree char *name =
        g_filename_display_basename(g_array_index(self->downloads, TlDownload, 0).to);
    g_autofree char *size = g_format_size(self->bytes);

    if (self->downloads->len == 1)
        return g_strdup_printf("%s (%s)", name, size);
    return g_strdup_printf(_("%s and %u more (%s)"), name, self->downloads->len - 1, size);
}

gboolean tl_job_files_discard(const TlPending *job, TlSession *session, GError **error) {
    tl_transfer_remove(session, job->job_folder);
    return tl_transfer_finish(session, NULL, error) && tl_pending_delete(job, error);
}

typedef struct {
    TlShareFunc fetched;
    gpointer user_data;
    gint64 all;
} Progress;

static void on_fetched(gint64 bytes, gpointer user_data) {
    const Progress *progress = user_data;
    if (progress->fetched != NULL)
        progress->fetched(bytes, progress->all, progress->user_data);
}

void tl_fetched_files_clear(TlFetchedFiles *self) {
    g_clear_pointer(&self->summary, g_free);
    g_clear_pointer(&self->folder, g_free);
    g_clear_pointer(&self->trace, g_free);
}

gboolean tl_job_files_fetch(const TlJobFiles *self, const TlPending *job, TlSession *session,
                            TlShareFunc fetched, gpointer user_data, TlFetchedFiles *result,
                            GCancellable *cancellable, GError **error) {
    const char *largest = g_array_index(self->downloads, TlDownload, 0).to;
    Progress progress = {fetched, user_data, self->bytes};

    if (!tl_transfer_fetch(session, self->downloads, on_fetched, &progress, cancellable, error) ||
        !tl_downloads_check(self->downloads, session, error) ||
        !tl_job_files_discard(job, session, error))
        return FALSE;
    tl_fetched_files_clear(result);
    *result = (TlFetchedFiles){tl_job_files_describe(self), g_strdup(self->folder),
                               tl_formats_can_read(largest) ? g_strdup(largest) : NULL};
    return TRUE;
}

gboolean tl_job_files_request(TlProject *project, const char *id, const TlDialogue *dialogue,
                              TlShareFunc fetched, gpointer user_data, TlFetchedFiles *result,
                              GCancellable *cancellable, GError **error) {
    g_autoptr(TlPending) job = tl_pending_claim(tl_project_get_folder(project), id, error);
    if (job == NULL)
        return FALSE;
    if (job->stage != TL_STAGE_ENDED) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_PENDING,
                    _("The run of job %s has not been fetched yet. Fetch that first."),
                    tl_pending_get_label(job));
        return FALSE;
    }

    const TlAddress address = tl_host_settings_get_address(job->host);
    g_autoptr(TlSession) session = tl_session_open(&address, dialogue, cancellable, error);
    g_autoptr(GPtrArray) entries =
        session != NULL ? tl_transfer_list(session, job->job_folder, NULL, cancellable, error)
                        : NULL;
    if (entries == NULL)
        return FALSE;

    g_autoptr(TlJobFiles) files = tl_job_files_find(job, project, entries);
    if (files->downloads->len > 0)
        return tl_job_files_fetch(files, job, session, fetched, user_data, result, cancellable,
                                  error);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                _("Job %s has no files on %s any more. Discard it."), tl_pending_get_label(job),
                session->name);
    return FALSE;
}
