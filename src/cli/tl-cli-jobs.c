/* tautline-cli jobs. */
#include "tl-attendance.h"
#include "tl-cli-terminal.h"
#include "tl-cli.h"
#include "tl-commands.h"
#include "tl-job-files.h"
#include "tl-queue.h"

#include <glib/gi18n.h>

typedef struct {
    char *host;
    char *to_follow;
    char *to_cancel;
    char *for_files;
    char *to_discard;
    gboolean fetches;
    gboolean as_json;
} Options;

static void clear_options(Options *options) {
    g_free(options->host);
    g_free(options->to_follow);
    g_free(options->to_cancel);
    g_free(options->for_files);
    g_free(options->to_discard);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, clear_options)

typedef struct {
    TlProject *project;
    TlQueue *queue;
    TlDialogue dialogue;
    const TlInterrupts *interrupts;
} Context;

static const char *const state_ids[] = {
    [TL_QUEUE_UNKNOWN] = "unknown",
    [TL_QUEUE_WAITING] = "waiting",
    [TL_QUEUE_RUNNING] = "running",
    [TL_QUEUE_ENDED] = "ended",
};

static void print_json(const TlQueueReport *report) {
    json_t *jobs = json_array();
    json_t *partitions = json_array();

    for (guint i = 0; i < report->entries->len; i++) {
        const TlQueueEntry *entry = report->entries->pdata[i];
        json_array_append_new(jobs, json_pack("{so so so ss so so sb sb}", "id",
                                              tl_cli_json_text(tl_queue_entry_get_label(entry)),
                                              "host", tl_cli_json_text(entry->host->name), "name",
                                              tl_cli_json_text(entry->name), "state",
                                              state_ids[entry->state], "detail",
                                              tl_cli_json_text(entry->detail), "partition",
                                              tl_cli_json_text(entry->partition), "own",
                                              *entry->id != '\0', "files", entry->has_files));
    }
    for (guint i = 0; report->partitions != NULL && i < report->partitions->len; i++) {
        const TlPartition *partition = report->partitions->pdata[i];
        json_array_append_new(
            partitions, json_pack("{so sb sb so si si}", "name", tl_cli_json_text(partition->name),
                                  "default", partition->is_default, "up", partition->is_up, "limit",
                                  tl_cli_json_text(partition->time_limit), "idle",
                                  partition->n_idle_nodes, "nodes", partition->n_nodes));
    }
    g_autoptr(json_t) all = json_pack("{so so}", "jobs", jobs, "partitions", partitions);
    tl_cli_print_json(all);
}

static void print_table(const TlQueueReport *report) {
    for (guint i = 0; report->partitions != NULL && i < report->partitions->len; i++) {
        const TlPartition *partition = report->partitions->pdata[i];
        g_autofree char *text = tl_partition_describe(partition);
        printf(_("Partition %s: %s\n"), partition->name, text);
    }
    for (guint i = 0; i < report->entries->len; i++) {
        const TlQueueEntry *entry = report->entries->pdata[i];
        printf("%-10s %-12s %-12s %s%s%s\n", tl_queue_entry_get_label(entry), entry->host->name,
               entry->state_label, entry->name, *entry->detail != '\0' ? ": " : "", entry->detail);
    }
    if (report->entries->len == 0 && report->arrivals->len == 0)
        puts(_("No jobs."));
}

/* Returns whether it gave a run. */
static gboolean print_arrival(const TlArrival *arrival, gboolean with_output) {
    g_auto(TlJobStreams) streams = {0};

    tl_job_streams_open(&streams, &(TlStreams){TL_STREAMS_INHERIT}, NULL);
    tl_attendance_tell_of_files(&streams, arrival);
    if (arrival->run != NULL)
        tl_cli_print_ending(arrival->run, arrival->exit);
    else
        fprintf(stderr, _("%stautline-cli: Job %s gave no run. %s\n"),
                with_output ? arrival->output : "", arrival->label, arrival->explanation);
    return arrival->run != NULL;
}

static gboolean print_problems(const TlQueueReport *report) {
    for (guint i = 0; i < report->problems->len; i++)
        fprintf(stderr, "tautline-cli: %s\n", (const char *)report->problems->pdata[i]);
    return report->problems->len > 0;
}

static int list(const Context *context, const TlQueueSurvey *survey, gboolean as_json) {
    g_autoptr(TlQueueReport) report =
        tl_queue_survey(context->queue, survey, context->interrupts->cancellable);
    gboolean has_failed = print_problems(report);

    for (guint i = 0; i < report->arrivals->len; i++)
        has_failed |= !print_arrival(report->arrivals->pdata[i], TRUE);
    (as_json ? print_json : print_table)(report);
    return has_failed ? TL_CLI_FAILED : TL_CLI_DONE;
}

static TlQueueEntry *find_entry(const Context *context, const TlHostSettings *host,
                                const char *label, GError **error) {
    g_autoptr(TlQueueReport) report =
        tl_queue_survey(context->queue, &(TlQueueSurvey){host}, context->interrupts->cancellable);
    const TlQueueEntry *found = NULL;
    guint count = 0;

    for (guint i = 0; i < report->entries->len; i++) {
        const TlQueueEntry *entry = report->entries->pdata[i];
        if ((g_str_equal(entry->id, label) || g_str_equal(entry->slurm_id, label)) &&
            (host == NULL || g_str_equal(host->name, entry->host->name))) {
            found = entry;
            count++;
        }
    }
    if (count == 1 && *label != '\0')
        return tl_queue_entry_copy(found);
    print_problems(report);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                count > 1 ? _("Several hosts have a job “%s”. Choose one with --host.")
                          : _("There is no job “%s”. “tautline-cli jobs” lists them."),
                label);
    return NULL;
}

static gboolean check_is_own(const TlQueueEntry *entry, GError **error) {
    if (*entry->id == '\0')
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                    _("Job %s was not started by this project."), entry->slurm_id);
    return *entry->id != '\0';
}

static TlPending *claim_unfetched(const Context *context, const TlQueueEntry *entry,
                                  GError **error) {
    g_autoptr(TlPending) job =
        check_is_own(entry, error)
            ? tl_pending_claim(tl_project_get_folder(context->project), entry->id, error)
            : NULL;

    if (job == NULL || job->stage != TL_STAGE_ENDED)
        return g_steal_pointer(&job);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                _("The run of job %s has been fetched. --files gets what is left."),
                tl_pending_get_label(job));
    return NULL;
}

/* These return the exit status, or set `error`. */

static int follow(const Context *context, const TlQueueEntry *entry, GError **error) {
    g_autoptr(TlPending) job = claim_unfetched(context, entry, error);
    g_autoptr(TlSession) session = NULL;
    g_auto(TlJobStreams) streams = {0};
    if (job == NULL || !tl_job_streams_open(&streams, &(TlStreams){TL_STREAMS_INHERIT}, error))
        return TL_CLI_FAILED;

    const TlAttendance attendance = {job,
                                     context->project,
                                     &session,
                                     &context->dialogue,
                                     &streams,
                                     context->interrupts->cancellable,
                                     context->interrupts->hung_up};
    g_autoptr(TlArrival) arrival = tl_attend(&attendance, error);
    return arrival != NULL && print_arrival(arrival, FALSE) ? arrival->exit.code : TL_CLI_FAILED;
}

static int fetch_files(const Context *context, const TlQueueEntry *entry, GError **error) {
    g_auto(TlFetchedFiles) files = {0};

    if (!check_is_own(entry, error) ||
        !tl_job_files_request(context->project, entry->id, &context->dialogue, NULL, NULL, &files,
                              context->interrupts->cancellable, error))
        return TL_CLI_FAILED;
    puts(files.folder);
    return TL_CLI_DONE;
}

static int cancel(const Context *context, const TlQueueEntry *entry, GError **error) {
    GCancellable *cancellable = context->interrupts->cancellable;
    if (!tl_queue_cancel(context->queue, entry, cancellable, error))
        return TL_CLI_FAILED;

    /* This is what tells the host. */
    g_autoptr(TlQueueReport) report =
        tl_queue_survey(context->queue, &(TlQueueSurvey){0}, cancellable);
    return print_problems(report) ? TL_CLI_FAILED : TL_CLI_DONE;
}

static int discard(const Context *context, const TlQueueEntry *entry, GError **error) {
    g_autofree char *left_behind = NULL;

    if (!tl_queue_discard(context->queue, entry, &left_behind, context->interrupts->cancellable,
                          error))
        return TL_CLI_FAILED;
    if (left_behind != NULL)
        fprintf(stderr, _("tautline-cli: “%s” stays on %s.\n"), left_behind, entry->host->name);
    return TL_CLI_DONE;
}

static int act(const Context *context, const Options *options, const TlHostSettings *host) {
    const struct {
        const char *label;
        int (*act)(const Context *context, const TlQueueEntry *entry, GError **error);
    } actions[] = {{options->to_follow, follow},
                   {options->for_files, fetch_files},
                   {options->to_cancel, cancel},
                   {options->to_discard, discard}};

    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++) {
        if (actions[i].label == NULL)
            continue;
        g_autoptr(GError) error = NULL;
        g_autoptr(TlQueueEntry) entry = find_entry(context, host, actions[i].label, &error);
        const int status = entry != NULL ? actions[i].act(context, entry, &error) : TL_CLI_FAILED;
        return error != NULL ? (int)tl_cli_fail(error) : status;
    }
    return list(context, &(TlQueueSurvey){host, options->fetches}, options->as_json);
}

int tl_cli_jobs(char **words) {
    g_auto(Options) options = {0};
    const GOptionEntry entries[] = {
        {"host", 0, 0, G_OPTION_ARG_STRING, &options.host,
         _("Add this host’s partitions, and your other jobs in its Slurm"), "H"},
        {"fetch", 0, 0, G_OPTION_ARG_NONE, &options.fetches,
         _("Fetch the runs of the jobs that have ended"), NULL},
        {"follow", 0, 0, G_OPTION_ARG_STRING, &options.to_follow,
         _("Show a job’s output until it ends, and fetch its run"), "ID"},
        {"files", 0, 0, G_OPTION_ARG_STRING, &options.for_files,
         _("Fetch the large files that a job wrote, and print their folder"), "ID"},
        {"cancel", 0, 0, G_OPTION_ARG_STRING, &options.to_cancel, _("End a job"), "ID"},
        {"discard", 0, 0, G_OPTION_ARG_STRING, &options.to_discard,
         _("Forget a job, and delete what it left on its host"), "ID"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &options.as_json, _("Print JSON"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    const TlCliSyntax syntax = {
        "[PROJECT]", _("Lists a project’s jobs on other hosts and in Slurm."), entries, 0, 1};
    g_auto(GStrv) operands = tl_cli_parse(words, &syntax, NULL);
    if (operands == NULL)
        return TL_CLI_WRONG_USAGE;
    if (options.fetches + (options.to_follow != NULL) + (options.for_files != NULL) +
            (options.to_cancel != NULL) + (options.to_discard != NULL) >
        1)
        return tl_cli_wrong_usage(
            _("Give only one of --fetch, --follow, --files, --cancel and --discard."));

    g_autoptr(GError) error = NULL;
    g_autoptr(TlProject) project = tl_project_open(operands[0] != NULL ? operands[0] : ".", &error);
    if (project == NULL)
        return tl_cli_fail(error);

    g_autoptr(TlSettings) settings = tl_project_dup_settings(project);
    tl_keys_override(tl_settings_run_keys, settings, "host",
                     options.host != NULL ? options.host : "", NULL);
    g_autoptr(TlHostSettings) host = tl_settings_dup_host(settings);
    const TlDialogue dialogue = tl_cli_get_dialogue(NULL);
    g_autoptr(TlQueue) queue = tl_queue_new(project, &dialogue);
    g_auto(TlInterrupts) interrupts = {0};

    tl_interrupts_watch(&interrupts);
    return act(&(Context){project, queue, dialogue, &interrupts}, &options, host);
}
