#include "tl-raw-run.h"

#include "tl-raw-costs.h"
#include "tl-raw-family.h"
#include "tl-raw-idle.h"
#include "tl-run-store.h"

#include <glib/gi18n.h>

static gboolean may_run_on(const TlRawThread *thread, guint cpu) {
    return cpu < 64 * G_N_ELEMENTS(thread->cpus) && (thread->cpus[cpu / 64] >> (cpu % 64) & 1);
}

/* As in "0-3,8". */
static char *dup_binding(const TlRawThread *thread) {
    GString *text = g_string_new(NULL);

    for (guint cpu = 0; cpu < 64 * G_N_ELEMENTS(thread->cpus); cpu++) {
        const guint first = cpu;
        if (!may_run_on(thread, cpu))
            continue;
        while (may_run_on(thread, cpu + 1))
            cpu++;
        g_string_append_printf(text, "%s%u", text->len > 0 ? "," : "", first);
        if (cpu > first)
            g_string_append_printf(text, "-%u", cpu);
    }
    return g_string_free(text, text->len == 0);
}

static void add_locations(TlRun *run, const TlRawProcess *process, guint32 number) {
    const TlRawThread *first = ((const TlRawThreadData *)process->threads->pdata[0])->record;

    for (guint t = 0; t < process->threads->len; t++) {
        const TlRawThread *thread = ((const TlRawThreadData *)process->threads->pdata[t])->record;
        g_autofree char *name = g_strndup(thread->name, sizeof thread->name);
        g_autofree char *binding = dup_binding(thread);
        /* Until it is named, a thread has the name of the one that made it. */
        const gboolean is_named = strncmp(thread->name, first->name, sizeof first->name) != 0 &&
                                  !g_str_has_prefix(process->program, name);
        const TlLocation location = {number,
                                     t,
                                     process->header->rank,
                                     process->header->pid,
                                     thread->tid,
                                     process->host,
                                     process->program,
                                     is_named ? name : NULL,
                                     binding};
        tl_run_add_location(run, &location);
    }
}

static void describe_method(TlRun *run, const GArray *members) {
    gboolean has_calls = FALSE;
    gboolean times_all = FALSE;

    for (guint i = 0; i < members->len; i++) {
        const TlRawMember *member = &g_array_index(members, TlRawMember, i);
        has_calls |= member->has_calls;
        times_all |= (member->process->header->flags & TL_RAW_TIME_ALL) != 0;
    }
    tl_run_set_metadata(
        run, TL_META_METHOD,
        !has_calls  ? _("Sampling only. Calls are counted in programs that tautline-cc could "
                         "instrument, with gcc, clang or gfortran.")
        : times_all ? _("Every call counted and timed, with sampling")
                    : _("Every call counted, all but tiny hot functions timed, with sampling"));
}

static void add_costs(TlRun *run, TlProfileBuilder *builder, const GArray *threads) {
    enum {
        NOTABLE_MILLISECONDS = 10
    };
    TlRawCosts costs = tl_raw_costs_start(builder);

    for (guint t = 0; t < threads->len; t++)
        tl_raw_costs_add_thread(&costs, &g_array_index(threads, TlObservedThread, t), t);
    tl_run_take_profile(run, tl_profile_builder_finish(builder, threads->len));

    if (costs.overhead * 1000 >= NOTABLE_MILLISECONDS) {
        g_autofree char *text =
            g_strdup_printf(_("%.2f s in the recorder, left out of the profile"), costs.overhead);
        tl_run_set_metadata(run, TL_META_OVERHEAD, text);
    }
}

static gboolean fail_empty(TlRun *run, GError **error) {
    const char *const *problems = tl_run_get_problems(run);

    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _("Nothing was recorded. %s"),
                *problems != NULL
                    ? *problems
                    : _("The recorder cannot enter a program that is statically linked, "
                        "set-user-ID or built for another architecture, or that does not start."));
    return FALSE;
}

gboolean tl_raw_run_fill(TlRun *run, const TlRawOrigin *origin, GCancellable *cancellable,
                         GError **error) {
    const TlRawOrigin from = origin != NULL ? *origin : (TlRawOrigin){0};
    g_autofree char *own = g_build_filename(tl_run_get_path(run), TL_RAW_FOLDER, NULL);
    g_autoptr(GArray) members =
        tl_raw_family_read(from.folder != NULL ? from.folder : own, run, cancellable, error);
    if (members == NULL)
        return FALSE;
    if (members->len == 0)
        return fail_empty(run, error);
    tl_raw_family_report_problems(members, run);

    g_autoptr(TlDebugInfo) debug_info = tl_debug_info_new(run, from.paths, from.finder);
    g_autoptr(TlProfileBuilder) builder = tl_profile_builder_new();
    g_autoptr(GArray) threads = g_array_new(FALSE, FALSE, sizeof(TlObservedThread));
    guint64 start = G_MAXUINT64;
    guint64 end = 0;

    g_array_set_clear_func(threads, (GDestroyNotify)tl_observed_thread_clear);
    for (guint i = 0; i < members->len; i++) {
        const TlRawMember *member = &g_array_index(members, TlRawMember, i);
        const TlRawProcess *process = member->process;
        const guint first = threads->len;

        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return FALSE;
        add_locations(run, process, i);
        tl_observe_process(process, run, debug_info, builder, threads);
        g_array_index(threads, TlObservedThread, first).is_leader = !member->has_children;
        start = MIN(start, process->header->start_since_epoch);
        end = MAX(end, tl_raw_process_since_epoch(process, process->end.time));
    }
    end = MAX(start, end);
    tl_mark_idle_waits(threads, start, end);
    tl_run_set_duration(run, tl_raw_seconds(end - start));

    describe_method(run, members);
    add_costs(run, builder, threads);
    g_autofree char *producers = tl_debug_info_dup_producers(debug_info);
    if (producers != NULL)
        tl_run_set_metadata(run, TL_META_COMPILER, producers);
    tl_run_set_metadata(run, TL_META_HOST, tl_run_get_location(run, 0)->host);
    return TRUE;
}

static gboolean recognises(const char *path) {
    g_autofree char *folder = g_build_filename(path, TL_RAW_FOLDER, NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    const char *name = listing != NULL ? g_dir_read_name(listing) : NULL;

    if (name == NULL || !g_str_has_suffix(name, TL_RAW_SUFFIX))
        return FALSE;
    g_autofree char *file = g_build_filename(folder, name, NULL);
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(file, FALSE, NULL);
    const guint64 magic = TL_RAW_MAGIC;
    return mapped != NULL && g_mapped_file_get_length(mapped) >= sizeof magic &&
           memcmp(g_mapped_file_get_contents(mapped), &magic, sizeof magic) == 0;
}

static TlRun *read_run(const char *path, GCancellable *cancellable, GError **error) {
    g_autoptr(TlRun) run = tl_run_new(TL_RUN_FORMAT, path);
    return tl_raw_run_fill(run, NULL, cancellable, error) ? g_steal_pointer(&run) : NULL;
}

const TlReader tl_raw_run_reader = {recognises, read_run};
