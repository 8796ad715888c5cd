/* The files that a job writes on its host: the second tier of a fetch, which waits for a request
 * unless it is small. */
#pragma once

#include "tl-pending.h"
#include "tl-project.h"
#include "tl-transfer.h"

/* Notes what the job's tree holds before the job starts. */
gboolean tl_job_files_note_given(const TlPending *job, TlSession *session,
                                 GCancellable *cancellable, GError **error);

typedef struct {
    GArray *downloads;
    gint64 bytes;
    char *folder; /* where they go: into the run, if it has one */
} TlJobFiles;

/* `entries` lists the job's folder. Output too long to come with the run is among the files. */
TlJobFiles *tl_job_files_find(const TlPending *job, TlProject *project, const GPtrArray *entries);
void tl_job_files_free(TlJobFiles *self);

/* The limit for output, and for all files together, to come unasked. */
#define TL_JOB_FILES_SMALL_BYTES 1000000
/* The end of the output that is shown, which is all that a job without a run keeps unasked. */
#define TL_JOB_FILES_TAIL_BYTES 16384

/* As in "trace.paje and 2 more (1.2 GB)". */
char *tl_job_files_describe(const TlJobFiles *self);

typedef struct {
    char *summary; /* NULL if the job wrote nothing */
    char *folder;  /* NULL while they are on the host */
    char *trace;   /* the largest of them, if Tautline can open it */
} TlFetchedFiles;

void tl_fetched_files_clear(TlFetchedFiles *self);

typedef void (*TlShareFunc)(gint64 bytes_here, gint64 all_bytes, gpointer user_data);

/* Fetches the files, and then deletes the job on both sides. `fetched` may be NULL. */
gboolean tl_job_files_fetch(const TlJobFiles *self, const TlPending *job, TlSession *session,
                            TlShareFunc fetched, gpointer user_data, TlFetchedFiles *result,
                            GCancellable *cancellable, GError **error);

/* The same for the job with that id, whose run is here already, in a session of its own. */
gboolean tl_job_files_request(TlProject *project, const char *id, const TlDialogue *dialogue,
                              TlShareFunc fetched, gpointer user_data, TlFetchedFiles *result,
                              GCancellable *cancellable, GError **error);

/* Deletes the job's folder there, and its record. */
gboolean tl_job_files_discard(const TlPending *job, TlSession *session, GError **error);

char *tl_job_files_dup_run_folder(const TlPending *job, TlProject *project);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlJobFiles, tl_job_files_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TlFetchedFiles, tl_fetched_files_clear)
