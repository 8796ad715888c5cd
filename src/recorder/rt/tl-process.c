#include "tl-process.h"

#include "tl-modules.h"
#include "tl-monitor.h"
#include "tl-sampler.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct {
    bool has_started;
    bool times_all;
    int32_t rank;
} process;

static int32_t find_rank(void) {
    static const char *const variables[] = {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK",
                                            "SLURM_PROCID"};

    for (size_t i = 0; i < TL_COUNT(variables); i++) {
        const char *value = getenv(variables[i]);
        if (value != NULL)
            return (int32_t)tl_parse_number(&value, 10);
    }
    return -1;
}

static bool open_file(const char *folder) {
    if (!tl_output_open(folder))
        return false;

    tl_header->rank = process.rank;
    tl_append_text(tl_header->program, tl_header->program + sizeof tl_header->program,
                   program_invocation_short_name);
    if (process.times_all)
        tl_output_set_flag(TL_RAW_TIME_ALL);
    tl_modules_start();
    return true;
}

static void restart_in_child(void) {
    const int saved_errno = errno;
    const TlSignalMask mask = tl_block_signals();
    const bool is_open = tl_header != NULL && open_file(NULL);

    tl_threads_restart();
    if (is_open)
        tl_monitor_start();
    tl_restore_signals(mask);
    errno = saved_errno;
}

static void finish(int status, void *unused) {
    if (!tl_output_is_own())
        return;

    const TlSignalMask mask = tl_block_signals();
    for (TlThread *thread = tl_threads_hold(); thread != NULL; thread = thread->next)
        tl_thread_describe(thread);
    tl_threads_let_go();
    tl_output_stamp();
    tl_output_set_flag(TL_RAW_EXITED);
    tl_restore_signals(mask);
}

void tl_process_start(void) {
    /* Before the C library has started, as in an ifunc resolver, there is no environment. */
    if (environ == NULL || __atomic_exchange_n(&process.has_started, true, __ATOMIC_ACQ_REL))
        return;

    const char *folder = getenv(TL_RAW_FOLDER_VARIABLE);
    const char *preloaded = getenv("LD_PRELOAD");
    /* Valgrind stops at the monitor's kind of thread, and times under it would mean nothing. */
    if (folder == NULL || (preloaded != NULL && strstr(preloaded, "vgpreload") != NULL))
        return;

    const int saved_errno = errno;
    const TlSignalMask mask = tl_block_signals();
    tl_calls.is_off = true;
    process.times_all = getenv(TL_RAW_TIME_ALL_VARIABLE) != NULL;
    process.rank = find_rank();
    if (open_file(folder)) {
        tl_calls_start();
        tl_threads_start();
        tl_sampler_start();
        pthread_atfork(NULL, NULL, restart_in_child);
        /* Registered this early, it runs after every destructor. */
        on_exit(finish, NULL);
        tl_monitor_start();
    }
    tl_restore_signals(mask);
    errno = saved_errno;
}

__attribute__((constructor)) static void start_with_program(void) {
    tl_thread_adopt();
}
