#include "tl-raw-family.h"

#include <errno.h>
#include <glib/gi18n.h>

#define INCIDENTAL_SECONDS 0.02
#define INCIDENTAL_SHARE 0.02

static void clear_member(gpointer data) {
    const TlRawMember *member = data;
    tl_raw_process_free(member->process);
}

static TlRawMember describe(TlRawProcess *process) {
    TlRawMember member = {
        .process = process,
        .seconds = tl_raw_seconds(process->end.time - process->header->start.time),
    };

    for (guint t = 0; t < process->threads->len; t++) {
        const TlRawThreadData *thread = g_ptr_array_index(process->threads, t);
        member.cpu_time += tl_raw_seconds(thread->record->cpu_time);
        for (guint n = 0; n < thread->nodes->len && !member.has_calls; n++)
            member.has_calls = ((const TlRawNode *)g_ptr_array_index(thread->nodes, n))->calls > 0;
    }
    return member;
}

static void read_member(const char *path, TlRun *run, GArray *members) {
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GError) error = NULL;
    /* A copy, because a process that is still running goes on writing. */
    g_autoptr(GBytes) bytes = g_file_load_bytes(file, NULL, NULL, &error);
    g_autoptr(TlRawProcess) process = bytes != NULL ? tl_raw_process_new(bytes, &error) : NULL;

    if (process == NULL) {
        tl_run_mark_incomplete(run);
        tl_run_add_problem(run,
                           _("The record of a process is missing: %s. If the disk is full, free "
                             "some space and record again."),
                           error->message);
    } else if (process->threads->len > 0) {
        const TlRawMember member = describe(g_steal_pointer(&process));
        g_array_append_val(members, member);
    }
}

static int by_start(gconstpointer left, gconstpointer right) {
    const TlRawHeader *a = ((const TlRawMember *)left)->process->header;
    const TlRawHeader *b = ((const TlRawMember *)right)->process->header;
    return (a->start_since_epoch > b->start_since_epoch) -
           (a->start_since_epoch < b->start_since_epoch);
}

static int by_rank(gconstpointer left, gconstpointer right) {
    const TlRawHeader *a = ((const TlRawMember *)left)->process->header;
    const TlRawHeader *b = ((const TlRawMember *)right)->process->header;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

gboolean tl_raw_program_is_launcher(const char *program) {
    static const char *const names[] = {"mpirun",          "mpiexec", "orterun", "orted",
                                        "prterun",         "prted",   "prte",    "srun",
                                        "hydra_pmi_proxy", NULL};
    /* Debian has mpirun.openmpi, and MPICH mpiexec.hydra. */
    g_autofree char *name = g_strndup(program, strcspn(program, "."));

    return g_strv_contains(names, name);
}

/* They wait all the time, and even a program that is started alone gets one, which outlives it. */
static void drop_mpi_launchers(GArray *members) {
    guint n_others = 0;

    for (guint i = 0; i < members->len; i++) {
        const TlRawMember *member = &g_array_index(members, TlRawMember, i);
        n_others += member->has_calls || !tl_raw_program_is_launcher(member->process->program);
    }
    for (guint i = members->len; n_others > 0 && i > 0; i--) {
        const TlRawMember *member = &g_array_index(members, TlRawMember, i - 1);
        if (!member->has_calls && tl_raw_program_is_launcher(member->process->program))
            g_array_remove_index(members, i - 1);
    }
}

static void relate(GArray *members) {
    g_autoptr(GHashTable) latest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < members->len; i++) {
        TlRawMember *member = &g_array_index(members, TlRawMember, i);
        const TlRawProcess *process = member->process;
        g_autofree char *parent_key =
            g_strdup_printf("%d %s", process->header->parent_pid, process->host);
        char *key = g_strdup_printf("%d %s", process->header->pid, process->host);
        TlRawMember *parent = g_hash_table_lookup(latest, parent_key);
        TlRawMember *earlier = g_hash_table_lookup(latest, key);

        if (parent != NULL)
            parent->has_children = TRUE;
        if (earlier != NULL)
            earlier->was_replaced = TRUE;
        g_hash_table_insert(latest, key, member);
    }
}

static void drop_incidental(GArray *members) {
    double all_cpu = 0;
    double incidental_cpu = 0;
    guint n_incidental = 0;

    for (guint i = 0; i < members->len; i++) {
        TlRawMember *member = &g_array_index(members, TlRawMember, i);
        member->is_incidental = !member->has_calls && member->cpu_time < INCIDENTAL_SECONDS &&
                                (member->has_children || member->seconds < INCIDENTAL_SECONDS);
        all_cpu += member->cpu_time;
        incidental_cpu += member->is_incidental ? member->cpu_time : 0;
        n_incidental += member->is_incidental;
    }
    if (n_incidental == members->len ||
        incidental_cpu > MAX(INCIDENTAL_SHARE * all_cpu, INCIDENTAL_SECONDS))
        return;

    for (guint i = members->len; i > 0; i--)
        if (g_array_index(members, TlRawMember, i - 1).is_incidental)
            g_array_remove_index(members, i - 1);
}

GArray *tl_raw_family_read(const char *folder, TlRun *run, GCancellable *cancellable,
                           GError **error) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(TlRawMember));

    if (listing == NULL)
        return NULL;
    g_array_set_clear_func(members, clear_member);
    for (const char *name = g_dir_read_name(listing); name != NULL;
         name = g_dir_read_name(listing)) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return NULL;
        if (g_str_has_suffix(name, TL_RAW_SUFFIX))
            read_member(path, run, members);
    }

    g_array_sort(members, by_start);
    relate(members);
    drop_mpi_launchers(members);
    drop_incidental(members);
    g_array_sort(members, by_rank);
    return g_steal_pointer(&members);
}

static void report_losses(const TlRawProcess *process, TlRun *run) {
    const TlRawHeader *header = process->header;

    if (header->lost_errno != 0 || process->is_damaged)
        tl_run_mark_incomplete(run);
    if (header->lost_errno == ENOSPC || header->lost_errno == EDQUOT)
        tl_run_add_problem(run, _("The disk was full, so the later part of the run is missing and "
                                  "its figures are too low. Free some space and record again."));
    else if (header->lost_errno != 0)
        tl_run_add_problem(run,
                           _("The recorder could not go on writing (%s), so the later part of the "
                             "run is missing and its figures are too low."),
                           g_strerror(header->lost_errno));
    else if (process->is_damaged)
        tl_run_add_problem(run, _("The recorder’s file is damaged, so part of the run is missing. "
                                  "Record it again."));

    if (header->flags & TL_RAW_PATHS_LOST)
        tl_run_add_problem(run,
                           _("A process had more than %d call paths. Calls on further paths are "
                             "counted, but shown at the top of the tree."),
                           TL_RAW_MOST_NODES);
    if (header->flags & TL_RAW_NO_MONITOR)
        tl_run_add_problem(run, _("The recorder could not start its own thread, so waits are not "
                                  "told from work. Raise the limit on processes (ulimit -u)."));
    if (header->flags & TL_RAW_NO_TIMER)
        tl_run_add_problem(run,
                           _("Some threads could not be sampled, for lack of timers. Raise the "
                             "limit on pending signals (ulimit -i)."));
}

void tl_raw_family_report_problems(const GArray *members, TlRun *run) {
    const TlRawProcess *first_cut = NULL;
    guint n_cut = 0;

    for (guint i = 0; i < members->len; i++) {
        const TlRawMember *member = &g_array_index(members, TlRawMember, i);
        report_losses(member->process, run);

        /* Shells leave through _exit as a matter of course. */
        if ((member->process->header->flags & TL_RAW_EXITED) || member->was_replaced ||
            (member->is_incidental && members->len > 1))
            continue;
        first_cut = first_cut != NULL ? first_cut : member->process;
        n_cut++;
    }
    if (first_cut == NULL)
        return;

    tl_run_mark_incomplete(run);
    if (n_cut == 1)
        tl_run_add_problem(run,
                           _("The run is incomplete: %s (process %d) crashed, was interrupted, "
                             "called _exit or is still running. The profile shows it up to then."),
                           first_cut->program, first_cut->header->pid);
    else
        tl_run_add_problem(run,
                           _("The run is incomplete: %u processes, among them %s, crashed, were "
                             "interrupted, called _exit or are still running. The profile shows "
                             "them up to then."),
                           n_cut, first_cut->program);
}
