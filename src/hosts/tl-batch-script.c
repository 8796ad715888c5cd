#include "tl-batch-script.h"

#include "agent/tl-wire.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#define DIRECTIVE "#SBATCH"
#define JOB "\"$TAUTLINE_JOB\""
#define PROJECT "\"$TAUTLINE_PROJECT\""

static gboolean check(const char *pattern, const char *value, const char *message, GError **error) {
    if (*value == '\0' || g_regex_match_simple(pattern, value, G_REGEX_RAW, 0))
        return TRUE;
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, message, value);
    return FALSE;
}

gboolean tl_batch_options_check(const TlBatchOptions *self, GError **error) {
    static const char name[] = "^[^\\s'\"#\\\\]+\\z";
    g_auto(GStrv) lines = g_strsplit(self->directives, "\n", -1);

    /* Any other line would end the directives, and Slurm would ignore the rest without a word. */
    for (char **line = lines; *line != NULL; line++)
        if (!check("^(" DIRECTIVE "\\s+)?-", g_strstrip(*line),
                   _("“%s” is not an sbatch option. Write one on each line, such as --mem=4G."),
                   error))
            return FALSE;
    return check(name, self->partition, _("“%s” is not the name of a partition."), error) &&
           check(name, self->account, _("“%s” is not the name of an account."), error) &&
           check("(?i)^((\\d+-)?\\d+(:\\d+){0,2}|unlimited|infinite)\\z", self->time_limit,
                 _("“%s” is not a time limit. Give minutes, H:MM:SS or DAYS-H:MM:SS."), error);
}

static void append_option(GString *script, const char *name, const char *value) {
    if (*value != '\0')
        g_string_append_printf(script, DIRECTIVE " --%s=%s\n", name, value);
}

static void append_count(GString *script, const char *name, guint count) {
    if (count > 0)
        g_string_append_printf(script, DIRECTIVE " --%s=%u\n", name, count);
}

static void append_options(GString *script, const TlBatchJob *job) {
    const TlBatchOptions *options = job->options;
    g_auto(GStrv) lines = g_strsplit(options->directives, "\n", -1);

    append_option(script, "partition", options->partition);
    append_count(script, "nodes", options->nodes);
    append_count(script, "ntasks", options->tasks);
    append_count(script, "cpus-per-task", job->threads);
    append_option(script, "time", options->time_limit);
    append_option(script, "account", options->account);
    for (char **line = lines; *line != NULL; line++)
        if (*g_strstrip(*line) != '\0')
            g_string_append_printf(script, "%s%s\n", **line == '-' ? DIRECTIVE " " : "", *line);
}

/* As sbatch reads them: up to the first command. */
static void append_own_directives(GString *script, const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

    for (char **line = lines; *line != NULL && strchr("#", (*line)[strspn(*line, " \t")]) != NULL;
         line++)
        if (g_str_has_prefix(*line, DIRECTIVE))
            g_string_append_printf(script, "%s\n", *line);
}

static void append_quoted(GString *script, const char *text, gsize length) {
    g_autofree char *part = g_strndup(text, length);
    g_autofree char *quoted = tl_command_join((const char *[]){part, NULL});
    g_autoptr(GString) safe = g_string_new(quoted);

    /* sbatch refuses a script with DOS line ends, even inside quotes. */
    g_string_replace(safe, "\r\n", "\r''\n", 0);
    g_string_append(script, safe->str);
}

/* The job's long paths go by their variables, to keep the script readable. */
static void append_word(GString *script, const TlBatchJob *job, const char *word) {
    if (*word == '\0')
        g_string_append(script, "''");
    while (*word != '\0') {
        const char *path = strstr(word, job->job_folder);
        const gsize plain = path != NULL ? (gsize)(path - word) : strlen(word);

        if (plain > 0)
            append_quoted(script, word, plain);
        word += plain;
        if (path != NULL) {
            const gboolean is_project = g_str_has_prefix(path, job->project_folder);
            g_string_append(script, is_project ? PROJECT : JOB);
            word += strlen(is_project ? job->project_folder : job->job_folder);
        }
    }
}

static gboolean append_command(GString *script, const TlBatchJob *job, GError **error) {
    const TlCommand *command = job->command;

    g_string_append(script, "(\n    cd ");
    append_word(script, job, command->folder);
    g_string_append(script, " || exit\n");
    for (char **entry = command->environment; entry != NULL && *entry != NULL; entry++) {
        g_autofree char *name = g_strndup(*entry, strcspn(*entry, "="));
        if (!check("^[A-Za-z_]\\w*\\z", name,
                   _("A batch script cannot set the variable “%s”. Use letters, digits and _ in "
                     "its name."),
                   error))
            return FALSE;
        g_string_append_printf(script, "    export %s=", name);
        append_word(script, job, *entry + strlen(name) + 1);
        g_string_append_c(script, '\n');
    }
    g_string_append(script, "    exec");
    for (char **word = command->argv; *word != NULL; word++) {
        g_string_append_c(script, ' ');
        append_word(script, job, *word);
    }
    g_string_append(script, "\n)\n");
    return TRUE;
}

char *tl_batch_script_compose(const TlBatchJob *job, GError **error) {
    static const char ending[] =
        "status=$?\n"
        "\n"
        "head -n 30 /proc/cpuinfo >" JOB "/" TL_BATCH_PROCESSOR_FILE "\n"
        "# NFS would keep what was recorded on each node for a while.\n"
        "if [ \"$(stat -f -c %T " JOB ")\" = nfs ]; then\n"
        "    srun -N \"$SLURM_JOB_NUM_NODES\" -n \"$SLURM_JOB_NUM_NODES\" \\\n"
        "        sh -c 'sync " JOB "/raw/\"$(uname -n)\"-*' 2>/dev/null\n"
        "fi\n";
    g_autoptr(GString) script = g_string_new("#!/bin/bash\n");
    g_autofree char *name =
        g_strcanon(g_strdup(job->name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-", '_');
    const char *below_job = job->project_folder + strlen(job->job_folder);

    append_option(script, "job-name", name);
    if (job->own_text != NULL)
        append_own_directives(script, job->own_text);
    else if (tl_batch_options_check(job->options, error))
        append_options(script, job);
    else
        return NULL;
    /* Such a job would be missing from the queue that we watch, and seem to have ended. */
    if (g_regex_match_simple("^" DIRECTIVE ".*\\s(-M|--clusters?\\b(?!-))", script->str,
                             G_REGEX_RAW | G_REGEX_MULTILINE, 0)) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                    _("Choose the cluster with “export SLURM_CLUSTERS=NAME” in the host’s set-up "
                      "lines, and not with an #SBATCH line, so that the job can be found again."));
        return NULL;
    }

    const gboolean is_array = g_regex_match_simple("^" DIRECTIVE ".*\\s(-a|--array\\b)",
                                                   script->str, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
    g_string_append(script, "\nexport SLURM_EXPORT_ENV=ALL\nexport TAUTLINE_JOB=");
    append_quoted(script, job->job_folder, strlen(job->job_folder));
    g_string_append(script, "\nexport TAUTLINE_PROJECT=" JOB);
    append_quoted(script, below_job, strlen(below_job));
    g_string_append_printf(script, "\n%s%s\n", job->setup, *job->setup != '\0' ? "\n" : "");
    if (!append_command(script, job, error))
        return NULL;
    g_string_append(script, ending);
    if (is_array)
        g_string_append(script, "# A task that succeeds must not hide one that has failed.\n"
                                "[ $status != 0 ] || { set -C; exec 2>/dev/null; }\n");
    g_string_append(script, "echo \"$status 0\" >" JOB "/" TL_JOB_STATUS "\nexit $status\n");
    return g_string_free(g_steal_pointer(&script), FALSE);
}
