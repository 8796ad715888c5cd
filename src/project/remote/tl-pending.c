#include "tl-pending.h"

#include "tl-files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/file.h>

enum {
    VERSION = 1
};

#define RECORD_FILE "job.ini"
#define JOB "Job"
#define HOST "Host"

static const TlChoice stages[] = {{"starting"}, {"started"}, {"ended"}, {NULL}};

static const TlKey keys[] = {
    {"stage", "stage", TL_KEY_CHOICE, offsetof(TlPending, stage), stages},
    {"slurm-id", "slurm-id", TL_KEY_TEXT, offsetof(TlPending, slurm_id)},
    {"terminal", "terminal", TL_KEY_FLAG, offsetof(TlPending, has_terminal)},
    {"to-stop", "to-stop", TL_KEY_FLAG, offsetof(TlPending, is_to_stop)},
    {"stopped", "stopped", TL_KEY_FLAG, offsetof(TlPending, was_stopped)},
    {"job-folder", "job-folder", TL_KEY_TEXT, offsetof(TlPending, job_folder)},
    {"built-folder", "built-folder", TL_KEY_TEXT, offsetof(TlPending, built_folder)},
    {"twin-folder", "twin-folder", TL_KEY_TEXT, offsetof(TlPending, twin_folder)},
    {"copy-root", "copy-root", TL_KEY_TEXT, offsetof(TlPending, copy_root)},
    {"run", "run", TL_KEY_TEXT, offsetof(TlPending, run_name)},
    {"command", "command", TL_KEY_TEXT, offsetof(TlPending, command)},
    {"working-folder", "working-folder", TL_KEY_TEXT, offsetof(TlPending, working_folder)},
    {"started", "started", TL_KEY_TEXT, offsetof(TlPending, started)},
    {"commit", "commit", TL_KEY_TEXT, offsetof(TlPending, commit)},
    {"message", "message", TL_KEY_TEXT, offsetof(TlPending, message)},
    {"files", "files", TL_KEY_COUNT, offsetof(TlPending, n_files)},
    {"files-summary", "files-summary", TL_KEY_TEXT, offsetof(TlPending, files_summary)},
    {NULL},
};

static char *dup_store(const char *project_folder) {
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, project_folder, -1);
    g_autofree char *name = g_strndup(hash, 16);
    return g_build_filename(g_get_user_data_dir(), "tautline", "jobs", name, NULL);
}

static TlPending *new_empty(const char *project_folder, const char *id) {
    g_autofree char *store = dup_store(project_folder);
    TlPending *self = g_new0(TlPending, 1);

    self->id = g_strdup(id);
    self->folder = g_build_filename(store, id, NULL);
    self->lock_fd = -1;
    tl_keys_own(keys, self);
    return self;
}

void tl_pending_free(TlPending *self) {
    if (self->lock_fd >= 0)
        close(self->lock_fd);
    g_free(self->id);
    g_free(self->folder);
    g_clear_pointer(&self->host, tl_host_settings_free);
    tl_keys_clear(keys, self);
    g_free(self);
}

static gboolean fail_gone(const TlPending *self, GError **error) {
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _("There is no job “%s”."), self->id);
    return FALSE;
}

static gboolean lock(TlPending *self, GError **error) {
    g_autofree char *path = g_build_filename(self->folder, "lock", NULL);

    self->lock_fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (self->lock_fd < 0)
        return errno == ENOENT ? fail_gone(self, error)
                               : tl_files_fail_to_write(path, errno, error);
    /* Any other failure is a file system without locks. */
    if (flock(self->lock_fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return TRUE;
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_BUSY,
                _("Another window or command is following job %s."), self->id);
    return FALSE;
}

TlPending *tl_pending_new(const char *project_folder, const TlHostSettings *host, GError **error) {
    /* The letter sets it apart from Slurm's ids. */
    g_autofree char *id = g_strdup_printf("j%08x", g_random_int());
    g_autoptr(TlPending) self = new_empty(project_folder, id);

    self->host = tl_host_settings_copy(host);
    if (g_mkdir_with_parents(self->folder, 0700) != 0) {
        tl_files_fail_to_write(self->folder, errno, error);
        return NULL;
    }
    return lock(self, error) ? g_steal_pointer(&self) : NULL;
}

/* Values are any bytes, so they are escaped as in a URI. */
static void set_text(GKeyFile *file, const char *group, const char *key, const char *text) {
    g_autofree char *escaped = g_uri_escape_string(text, "/:@=,", TRUE);
    g_key_file_set_value(file, group, key, escaped);
}

static char *dup_text(GKeyFile *file, const char *group, const char *key) {
    g_autofree char *value = g_key_file_get_value(file, group, key, NULL);
    char *text = g_uri_unescape_string(value, NULL);
    return text != NULL ? text : g_strdup("");
}

static void write_group(GKeyFile *file, const char *group, const TlKey *list,
                        gconstpointer record) {
    for (const TlKey *key = list; key->name != NULL; key++) {
        g_autofree char *text = tl_key_dup_text(key, record);
        set_text(file, group, key->name, text);
    }
}

static gboolean read_group(GKeyFile *file, const char *group, const TlKey *list, gpointer record,
                           GError **error) {
    for (const TlKey *key = list; key->name != NULL; key++) {
        g_autofree char *text = dup_text(file, group, key->name);
        if (!tl_key_parse(key, record, text, error))
            return FALSE;
    }
    return TRUE;
}

gboolean tl_pending_save(const TlPending *self, GError **error) {
    g_autofree char *path = g_build_filename(self->folder, RECORD_FILE, NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();

    g_key_file_set_integer(file, JOB, "version", VERSION);
    write_group(file, JOB, keys, self);
    set_text(file, HOST, "name", self->host->name);
    write_group(file, HOST, tl_host_settings_keys, self->host);
    g_autofree char *text = g_key_file_to_data(file, NULL, NULL);
    return tl_files_write(path, text, -1, error);
}

static gboolean parse(TlPending *self, GKeyFile *file, GError **error) {
    const int version = g_key_file_get_integer(file, JOB, "version", NULL);
    g_autofree char *name = dup_text(file, HOST, "name");

    self->host = tl_host_settings_new(name);
    if (version > VERSION) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                    _("A newer Tautline started it. Update Tautline to fetch it."));
        return FALSE;
    }
    if (!read_group(file, JOB, keys, self, error) ||
        !read_group(file, HOST, tl_host_settings_keys, self->host, error))
        return FALSE;

    /* That folder is deleted in the end. */
    g_autofree char *ending = g_strconcat("/jobs/", self->id, NULL);
    if (g_str_has_suffix(self->job_folder, ending) && *self->run_name != '\0')
        return TRUE;
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _("It is incomplete."));
    return FALSE;
}

static gboolean load(TlPending *self, GError **error) {
    g_autofree char *path = g_build_filename(self->folder, RECORD_FILE, NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autoptr(GError) cause = NULL;

    if (g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, &cause) && parse(self, file, &cause))
        return TRUE;
    if (g_error_matches(cause, G_FILE_ERROR, G_FILE_ERROR_NOENT))
        return fail_gone(self, error);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _("The job “%s” cannot be read. %s"),
                path, cause->message);
    return FALSE;
}

static int compare_starts(gconstpointer a, gconstpointer b) {
    return strcmp((*(TlPending *const *)a)->run_name, (*(TlPending *const *)b)->run_name);
}

GPtrArray *tl_pending_list(const char *project_folder, GPtrArray *problems) {
    g_autofree char *store = dup_store(project_folder);
    g_auto(GStrv) ids = tl_files_list(store);
    GPtrArray *jobs = g_ptr_array_new_with_free_func((GDestroyNotify)tl_pending_free);

    for (char **id = ids; *id != NULL; id++) {
        g_autoptr(TlPending) job = new_empty(project_folder, *id);
        g_autoptr(GError) error = NULL;

        if (load(job, &error))
            g_ptr_array_add(jobs, g_steal_pointer(&job));
        else if (error->code != G_IO_ERROR_NOT_FOUND)
            g_ptr_array_add(problems, g_strdup(error->message));
    }
    g_ptr_array_sort(jobs, compare_starts);
    return jobs;
}

TlPending *tl_pending_claim(const char *project_folder, const char *id, GError **error) {
    g_autoptr(TlPending) self = new_empty(project_folder, id);
    return lock(self, error) && load(self, error) ? g_steal_pointer(&self) : NULL;
}

gboolean tl_pending_delete(const TlPending *self, GError **error) {
    g_autofree char *path = g_build_filename(self->folder, RECORD_FILE, NULL);
    return tl_files_remove(path, error) && tl_files_remove(self->folder, error);
}

void tl_pending_set(char **member, char *value) {
    g_free(*member);
    *member = value != NULL ? value : g_strdup("");
}

gboolean tl_pending_is_batch(const TlPending *self) {
    return self->host->scheduler == TL_SCHEDULER_SLURM;
}

const char *tl_pending_get_label(const TlPending *self) {
    return *self->slurm_id != '\0' ? self->slurm_id : self->id;
}
