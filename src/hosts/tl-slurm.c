#include "tl-slurm.h"

#include "tl-transfer.h"

#include <glib/gi18n.h>

#define SCRIPT_FILE "script"
#define ID_FILE "slurm-id"
/* Sets our lines apart from warnings, and from what a site's wrappers print. */
#define ROW "row|"

enum {
    N_JOB_FIELDS = 9,
    N_PARTITION_FIELDS = 4,
    LONGEST_ID_FILE = 4096,
};

static char *capture(TlSession *session, const char *const *argv, const char *folder,
                     GCancellable *cancellable, GError **error) {
    g_autoptr(TlCommand) command = tl_command_new(argv, folder);
    g_autoptr(GError) cause = NULL;
    char *output = tl_session_capture(session, command, cancellable, &cause);

    if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_FAILED))
        g_prefix_error(&cause, _("Slurm on %s answered: "), session->name);
    if (cause != NULL)
        g_propagate_error(error, g_steal_pointer(&cause));
    return output;
}

static char *dup_match(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : g_strdup("");
}

char *tl_slurm_recall_id(TlSession *session, const char *job_folder, GError **error) {
    g_autofree char *path = g_build_filename(job_folder, ID_FILE, NULL);
    g_autofree char *text = tl_transfer_read_text(session, path, 0, LONGEST_ID_FILE, NULL, error);
    return text != NULL ? dup_match("^(\\d+)(?:;.*)?$", text) : NULL;
}

char *tl_slurm_submit(TlSession *session, const char *job_folder, const char *working_folder,
                      const char *script, GError **error) {
    /* Once begun it must finish, even if the connection goes. */
    static const char submit[] =
        "trap '' TERM; command -v sbatch >/dev/null || { echo \"$3\"; exit 1; }; "
        "sbatch --parsable --open-mode=append --output=\"$2\" --error=\"$2\" \"$1/" SCRIPT_FILE
        "\" >\"$1/" ID_FILE "\"";
    g_autofree char *path = g_build_filename(job_folder, SCRIPT_FILE, NULL);
    g_autoptr(GString) output = g_string_new(job_folder);

    /* With a backslash, Slurm drops it and stops reading % as a pattern. */
    if (g_string_replace(output, "\\", "\\\\", 0) == 0)
        g_string_replace(output, "%", "%%", 0);
    g_string_append(output, "/" TL_JOB_OUTPUT);

    const char *const argv[] = {"/bin/sh",
                                "-c",
                                submit,
                                "sh",
                                job_folder,
                                output->str,
                                _("sbatch was not found. Load Slurm in the host’s set-up lines."),
                                NULL};
    tl_transfer_write(session, path, script, 0600);
    g_autofree char *messages = tl_transfer_finish(session, NULL, error)
                                    ? capture(session, argv, working_folder, NULL, error)
                                    : NULL;
    g_autofree char *id = messages != NULL ? tl_slurm_recall_id(session, job_folder, error) : NULL;

    if (id == NULL || *id != '\0')
        return g_steal_pointer(&id);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("Slurm on %s gave the job no id. %s"),
                session->name, g_strstrip(messages));
    return NULL;
}

gboolean tl_slurm_cancel(TlSession *session, const char *id, GError **error) {
    g_autofree char *output =
        capture(session, (const char *[]){"scancel", "--quiet", id, NULL}, NULL, NULL, error);
    return output != NULL;
}

/* GStrv pointers. The last field may hold the separator. */
static GPtrArray *split_rows(const char *output, guint n_fields) {
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);

    for (char **line = lines; *line != NULL; line++) {
        g_auto(GStrv) fields = g_str_has_prefix(*line, ROW)
                                   ? g_strsplit(*line + strlen(ROW), "|", (int)n_fields)
                                   : NULL;
        if (fields != NULL && g_strv_length(fields) == n_fields)
            g_ptr_array_add(rows, g_steal_pointer(&fields));
    }
    return rows;
}

static void free_job(gpointer data) {
    TlSlurmJob *job = data;
    char *const texts[] = {job->id,      job->base_id,    job->state, job->reason, job->partition,
                           job->elapsed, job->time_limit, job->nodes, job->name};

    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_free(job);
}

GPtrArray *tl_slurm_parse_jobs(const char *output) {
    g_autoptr(GPtrArray) rows = split_rows(output, N_JOB_FIELDS);
    GPtrArray *jobs = g_ptr_array_new_with_free_func(free_job);

    for (guint i = 0; i < rows->len; i++) {
        g_autofree char **f = g_strdupv(rows->pdata[i]);
        const TlSlurmJob job = {f[0], f[1], f[2], f[3], f[4], f[5], f[6], f[7], f[8]};
        g_ptr_array_add(jobs, g_memdup2(&job, sizeof job));
    }
    return jobs;
}

GPtrArray *tl_slurm_list_jobs(TlSession *session, GCancellable *cancellable, GError **error) {
    /* The user's own defaults for squeue could hide a job, which would then seem to have ended. */
    static const char list[] =
        "unset $(env | sed -n 's/^\\(SQUEUE_[A-Z_]*\\)=.*/\\1/p') SQUEUE_ALL; "
        "exec squeue --noheader --all --states=all --user=\"$(id -u)\" "
        "--format='" ROW "%i|%F|%T|%r|%P|%M|%l|%D|%j'";
    g_autofree char *output =
        capture(session, (const char *[]){"/bin/sh", "-c", list, NULL}, NULL, cancellable, error);
    return output != NULL ? tl_slurm_parse_jobs(output) : NULL;
}

static void free_partition(gpointer data) {
    TlPartition *partition = data;
    g_free(partition->name);
    g_free(partition->time_limit);
    g_free(partition);
}

GPtrArray *tl_slurm_parse_partitions(const char *output) {
    g_autoptr(GPtrArray) rows = split_rows(output, N_PARTITION_FIELDS);
    GPtrArray *partitions = g_ptr_array_new_with_free_func(free_partition);

    for (guint i = 0; i < rows->len; i++) {
        char *const *fields = rows->pdata[i];
        /* Allocated, idle, other and all. */
        g_auto(GStrv) counts = g_strsplit(fields[3], "/", -1);
        if (g_strv_length(counts) != 4)
            continue;

        const TlPartition partition = {g_strndup(fields[0], strcspn(fields[0], "*")),
                                       g_str_has_suffix(fields[0], "*"),
                                       g_str_equal(fields[1], "up"),
                                       g_strdup(fields[2]),
                                       (guint)g_ascii_strtoull(counts[1], NULL, 10),
                                       (guint)g_ascii_strtoull(counts[3], NULL, 10)};
        g_ptr_array_add(partitions, g_memdup2(&partition, sizeof partition));
    }
    return partitions;
}

GPtrArray *tl_slurm_list_partitions(TlSession *session, GCancellable *cancellable, GError **error) {
    static const char format[] = "--format=" ROW "%P|%a|%l|%F";
    g_autofree char *output = capture(
        session, (const char *[]){"sinfo", "--noheader", format, NULL}, NULL, cancellable, error);
    return output != NULL ? tl_slurm_parse_partitions(output) : NULL;
}

char *tl_partition_describe(const TlPartition *self) {
    GString *text = g_string_new(NULL);

    if (self->is_up)
        g_string_printf(text, ngettext("%u of %u node idle", "%u of %u nodes idle", self->n_nodes),
                        self->n_idle_nodes, self->n_nodes);
    else
        g_string_assign(text, _("closed"));
    if (!g_str_equal(self->time_limit, "infinite"))
        g_string_append_printf(text, _(", up to %s"), self->time_limit);
    if (self->is_default)
        g_string_append(text, _(", default"));
    return g_string_free(text, FALSE);
}

char *tl_slurm_find_output(TlSession *session, const char *id, GCancellable *cancellable,
                           GError **error) {
    g_autofree char *output = capture(
        session, (const char *[]){"scontrol", "show", "job", id, NULL}, NULL, cancellable, error);
    g_autofree char *path = output != NULL ? dup_match("^ +StdOut=(.+)$", output) : NULL;

    if (path == NULL || *path != '\0')
        return g_steal_pointer(&path);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _("Job %s has no output file."), id);
    return NULL;
}

typedef struct {
    const char *state;
    const char *label;
    gboolean has_ended;
    const char *in_output; /* what slurmstepd writes there */
    const char *explanation;
} State;

static const State states[] = {
    {"PENDING", N_("Waiting")},
    {"CONFIGURING", N_("Starting")},
    {"RUNNING", N_("Running")},
    {"SUSPENDED", N_("Suspended")},
    {"COMPLETING", N_("Ending")},
    {"COMPLETED", N_("Finished"), TRUE},
    {"FAILED", N_("Failed"), TRUE},
    {"TIMEOUT", N_("Timed out"), TRUE, "DUE TO TIME LIMIT ***",
     N_("Slurm ended the job at its time limit. Raise the limit, or make the problem smaller.")},
    {"OUT_OF_MEMORY", N_("Out of memory"), TRUE, "oom-kill event",
     N_("The job ran out of memory. Ask for more, with an #SBATCH line such as --mem=8G.")},
    {"NODE_FAIL", N_("Node failed"), TRUE, "DUE TO NODE FAILURE",
     N_("One of the job’s nodes failed. Submit it again.")},
    {"BOOT_FAIL", N_("Node failed"), TRUE, NULL,
     N_("One of the job’s nodes did not start. Submit it again.")},
    {"PREEMPTED", N_("Preempted"), TRUE, "DUE TO PREEMPTION ***",
     N_("Slurm ended the job to make room for another. Submit it again.")},
    {"DEADLINE", N_("Missed its deadline"), TRUE, NULL,
     N_("The job could not finish before its deadline. Submit it with a later one.")},
    {"CANCELLED", N_("Cancelled"), TRUE, " CANCELLED AT ", N_("The job was cancelled.")},
};

static const State *find_state(const TlSlurmJob *job) {
    for (gsize i = 0; job != NULL && i < G_N_ELEMENTS(states); i++)
        if (g_str_equal(states[i].state, job->state))
            return &states[i];
    return NULL;
}

gboolean tl_slurm_job_has_ended(const TlSlurmJob *self) {
    return find_state(self) != NULL && find_state(self)->has_ended;
}

gboolean tl_slurm_job_is_waiting(const TlSlurmJob *self) {
    return g_str_equal(self->state, "PENDING");
}

const char *tl_slurm_job_get_state_label(const TlSlurmJob *self) {
    return find_state(self) != NULL ? _(find_state(self)->label) : self->state;
}

/* An array is as far as its slowest task, and ends as badly as its worst. */
static int get_weight(const TlSlurmJob *job) {
    return !tl_slurm_job_has_ended(job) ? 2 : !g_str_equal(job->state, "COMPLETED");
}

const TlSlurmJob *tl_slurm_find_job(const GPtrArray *jobs, const char *base_id) {
    const TlSlurmJob *found = NULL;

    for (guint i = 0; i < jobs->len; i++) {
        const TlSlurmJob *job = jobs->pdata[i];
        if (g_str_equal(job->base_id, base_id) &&
            (found == NULL || get_weight(job) > get_weight(found)))
            found = job;
    }
    return found;
}

char *tl_slurm_job_dup_reason(const TlSlurmJob *self) {
    static const char *const reasons[][2] = {
        {"Resources", N_("It is next, once enough nodes are free")},
        {"Priority", N_("Other jobs are ahead of it")},
        {"Dependency", N_("It depends on another job")},
        {"BeginTime", N_("Its start time has not come")},
        {"JobHeld", N_("It is held")},
        {"PartitionConfig", N_("It asks for more than its partition has, and cannot start")},
        {"PartitionNodeLimit", N_("Its partition does not offer that many nodes")},
        {"PartitionTimeLimit", N_("Its time limit is above its partition’s, so it cannot start")},
        {"Partition", N_("Its partition is closed")},
        {"ReqNodeNotAvail", N_("A node that it needs is down or reserved")},
        {"Assoc", N_("A limit of your account holds it back")},
        {"QOS", N_("A limit of its quality of service holds it back")},
    };

    if (!tl_slurm_job_is_waiting(self) || g_str_equal(self->reason, "None"))
        return g_strdup("");
    for (gsize i = 0; i < G_N_ELEMENTS(reasons); i++)
        if (g_str_has_prefix(self->reason, reasons[i][0]))
            return g_strdup_printf("%s (%s)", _(reasons[i][1]), self->reason);
    return g_strdup(self->reason);
}

const char *tl_slurm_explain_ending(const TlSlurmJob *job, const char *output) {
    const State *state = find_state(job);

    for (gsize i = 0; job == NULL && state == NULL && i < G_N_ELEMENTS(states); i++)
        if (states[i].in_output != NULL && strstr(output, states[i].in_output) != NULL)
            state = &states[i];
    return state != NULL && state->explanation != NULL ? _(state->explanation) : NULL;
}
