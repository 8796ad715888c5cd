/* Everything that was recorded or imported. A reader fills it; after that it never changes, and
 * any thread may read it. */
#pragma once

#include "tl-profile.h"
#include "tl-trace.h"

#include <glib-object.h>

/* Metadata keys. Values are text; those with a stated form are also read by programs. */
#define TL_META_COMMAND "command"
#define TL_META_FOLDER "folder"
#define TL_META_STARTED "started" /* ISO 8601 */
#define TL_META_EXIT "exit"
#define TL_META_METHOD "method"
#define TL_META_OVERHEAD "overhead"
#define TL_META_COMMIT "commit"
#define TL_META_COMPILER "compiler"
#define TL_META_CPU "cpu"
#define TL_META_HOST "host"
#define TL_META_TIME_UNIT "time-unit"

typedef struct {
    const char *key;
    const char *value;
} TlMetadata;

/* One thread. The threads of a process are neighbours in the run's list, its main thread first. */
typedef struct {
    guint32 process; /* numbered from 0 in the run */
    guint32 thread;  /* numbered from 0 in the process */
    gint32 rank;     /* -1 outside MPI */
    gint32 pid;
    gint32 tid;
    const char *host;
    const char *program;
    const char *name;    /* the thread's own name, or NULL */
    const char *binding; /* the CPUs that it may run on, such as "0-3", or NULL */
    const char *label;   /* in a trace, where there are no numbers to name it by; otherwise NULL */
} TlLocation;

/* A stretch of the run's list of locations: one thread, one process, or all. */
typedef struct {
    guint32 first;
    guint32 count;
} TlLocationRange;

#define TL_TYPE_RUN (tl_run_get_type())
G_DECLARE_FINAL_TYPE(TlRun, tl_run, TL, RUN, GObject)

/* `path` is the file or folder that it comes from, or NULL. */
TlRun *tl_run_new(const char *format, const char *path);

const char *tl_run_get_format(TlRun *self);
const char *tl_run_get_path(TlRun *self);
TlSymbols *tl_run_get_symbols(TlRun *self);

/* NULL if the run has none. The first call on a trace sums up its states. */
const TlProfile *tl_run_get_profile(TlRun *self);
void tl_run_take_profile(TlRun *self, TlProfile *profile);

/* NULL if the run has none. Taking one also gives the run its duration, functions and locations. */
const TlTrace *tl_run_get_trace(TlRun *self);
void tl_run_take_trace(TlRun *self, TlTrace *trace);

/* For a run whose trace has states. It blocks for some milliseconds. */
TlProfile *tl_run_new_range_profile(TlRun *self, TlTimeRange range);

/* For a run with a trace. Only the values that states have are functions; others give TL_NO_ID. */
TlFunctionId tl_run_get_function_of_value(TlRun *self, guint32 value);
guint32 tl_run_get_track_of_location(TlRun *self, guint32 location);
/* Those of the tracks that hold states. */
TlLocationRange tl_run_find_locations(TlRun *self, guint32 first_track, guint32 n_tracks);

/* A path that the run's file names, made absolute. */
char *tl_run_dup_source_path(TlRun *self, const char *file);

/* Of its duration and its trace. */
const char *tl_run_get_time_unit(TlRun *self);

/* From the first start to the last end. */
double tl_run_get_duration(TlRun *self);
void tl_run_set_duration(TlRun *self, double seconds);

/* Whether a process ended early or data was lost; the problems say how. */
gboolean tl_run_is_incomplete(TlRun *self);
void tl_run_mark_incomplete(TlRun *self);

guint32 tl_run_add_location(TlRun *self, const TlLocation *location);
guint32 tl_run_get_n_locations(TlRun *self);
guint32 tl_run_get_n_processes(TlRun *self);
const TlLocation *tl_run_get_location(TlRun *self, guint32 index);
/* "Thread 2", "Rank 3", "solver 4711, thread 1": as short as the run allows. */
char *tl_run_dup_location_label(TlRun *self, guint32 index);
/* The same for the process that the location belongs to. */
char *tl_run_dup_process_label(TlRun *self, guint32 index);

void tl_run_set_metadata(TlRun *self, const char *key, const char *value);
const char *tl_run_find_metadata(TlRun *self, const char *key);
const TlMetadata *tl_run_get_metadata(TlRun *self, guint *count);
const char *tl_metadata_get_label(const TlMetadata *self);

/* A problem is a whole sentence that names its cause and the next step. Repeats are dropped. */
void tl_run_add_problem(TlRun *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *const *tl_run_get_problems(TlRun *self);

/* The bytes of a source file as it was measured, or NULL. */
GBytes *tl_run_get_source(TlRun *self, const char *file);
void tl_run_set_source(TlRun *self, const char *file, GBytes *text);
/* The files that have a text. Free the array with g_free(). */
const char **tl_run_list_sources(TlRun *self);
