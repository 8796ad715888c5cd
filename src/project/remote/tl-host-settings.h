/* A host that a project names: another machine, or this one's Slurm. */
#pragma once

#include "tl-batch-script.h"
#include "tl-keys.h"
#include "tl-session.h"

typedef enum {
    TL_SCHEDULER_NONE,
    TL_SCHEDULER_SLURM,
} TlScheduler;

/* Strings are owned and never NULL. TlAddress says what they mean. */
typedef struct {
    char *name;
    char *destination;
    char *folder;
    char *scratch;
    char *setup;
    TlScheduler scheduler;
    TlBatchOptions batch;
} TlHostSettings;

/* Without the name. */
extern const TlKey tl_host_settings_keys[];

TlHostSettings *tl_host_settings_new(const char *name);
TlHostSettings *tl_host_settings_copy(const TlHostSettings *self);
void tl_host_settings_free(TlHostSettings *self);

gboolean tl_host_settings_check(const TlHostSettings *self, GError **error);

/* Its strings belong to the settings. */
TlAddress tl_host_settings_get_address(const TlHostSettings *self);
/* Equal for settings whose sessions are alike. */
char *tl_host_settings_dup_key(const TlHostSettings *self);

/* `hosts` holds TlHostSettings. NULL if none has that name. */
TlHostSettings *tl_hosts_find(const GPtrArray *hosts, const char *name);
/* Whether the name is that of this machine, with no scheduler. */
gboolean tl_host_name_is_local(const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlHostSettings, tl_host_settings_free)
