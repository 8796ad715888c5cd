/* A job on a host whose run, or whose files, are still to be fetched. These records lie in the
 * user's data folder and not in the project: they hold set-up lines that are run unasked. */
#pragma once

#include "tl-host-settings.h"

/* In a job's folder on the host: the build as it was when the job was started. */
#define TL_PENDING_TREE "tree"

typedef enum {
    TL_STAGE_STARTING, /* the host may or may not have heard of it */
    TL_STAGE_STARTED,
    TL_STAGE_ENDED, /* its run is saved; files or a message are left */
} TlStage;

/* Strings are owned and never NULL. */
typedef struct {
    char *id;
    char *folder; /* here: the record, and what is on its way */
    TlHostSettings *host;
    TlStage stage;
    char *slurm_id;
    gboolean has_terminal;
    gboolean is_to_stop;
    gboolean was_stopped;

    char *job_folder;   /* there */
    char *built_folder; /* there: the twin, which the debug information names */
    char *twin_folder;  /* here */
    char *copy_root;    /* below either of those, and below the tree */

    char *run_name;
    char *command;
    char *working_folder;
    char *started;
    char *commit;

    char *message; /* why it gave no run */
    guint n_files; /* that are still there */
    char *files_summary;

    int lock_fd;
} TlPending;

/* A new one, locked and not yet saved. */
TlPending *tl_pending_new(const char *project_folder, const TlHostSettings *host, GError **error);
void tl_pending_free(TlPending *self);

/* TlPending pointers, oldest first. `problems` gains a message for each that cannot be read. */
GPtrArray *tl_pending_list(const char *project_folder, GPtrArray *problems);
/* The job, read again and locked against other windows and commands until it is freed. Fails with
 * G_IO_ERROR_BUSY if one of them has it, and G_IO_ERROR_NOT_FOUND if it is gone. */
TlPending *tl_pending_claim(const char *project_folder, const char *id, GError **error);

gboolean tl_pending_save(const TlPending *self, GError **error);
gboolean tl_pending_delete(const TlPending *self, GError **error);

/* Takes `value`, which may be NULL for "". */
void tl_pending_set(char **member, char *value);
gboolean tl_pending_is_batch(const TlPending *self);
/* Slurm's id if it has one. */
const char *tl_pending_get_label(const TlPending *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlPending, tl_pending_free)
