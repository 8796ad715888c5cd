/* The processes of one recording, and how they are related. */
#pragma once

#include "tl-raw-process.h"
#include "tl-run.h"

#include <gio/gio.h>

typedef struct {
    TlRawProcess *process;
    double cpu_time;
    double seconds;
    gboolean has_calls;
    gboolean has_children;
    gboolean was_replaced;  /* by exec */
    gboolean is_incidental; /* a shell or wrapper, which did next to nothing itself */
} TlRawMember;

/* An array of TlRawMember, by rank and then by start. Files that cannot be read become problems
 * of the run. MPI's launchers are left out, and so are incidental processes unless together they
 * matter. */
GArray *tl_raw_family_read(const char *folder, TlRun *run, GCancellable *cancellable,
                           GError **error);

/* Notes in the run which processes ended early or lost data. */
void tl_raw_family_report_problems(const GArray *members, TlRun *run);

/* Whether it is mpirun, srun or one of their helpers. */
gboolean tl_raw_program_is_launcher(const char *program);
