#include "tl-host-settings.h"

#include "tl-host.h"
#include "tl-ssh.h"

#include <glib/gi18n.h>

static const TlChoice schedulers[] = {
    [TL_SCHEDULER_NONE] = {"none", N_("None")},
    [TL_SCHEDULER_SLURM] = {"slurm", N_("Slurm")},
    {NULL},
};

const TlKey tl_host_settings_keys[] = {
    {"ssh", N_("ssh destination"), TL_KEY_TEXT, offsetof(TlHostSettings, destination)},
    {"folder", N_("Folder"), TL_KEY_TEXT, offsetof(TlHostSettings, folder)},
    {"scratch", N_("Scratch folder"), TL_KEY_TEXT, offsetof(TlHostSettings, scratch)},
    {"setup", N_("Set-up lines"), TL_KEY_LINES, offsetof(TlHostSettings, setup)},
    {"scheduler", N_("Scheduler"), TL_KEY_CHOICE, offsetof(TlHostSettings, scheduler), schedulers},
    {"partition", N_("Partition"), TL_KEY_TEXT, offsetof(TlHostSettings, batch.partition)},
    {"nodes", N_("Nodes"), TL_KEY_COUNT, offsetof(TlHostSettings, batch.nodes)},
    {"tasks", N_("Tasks"), TL_KEY_COUNT, offsetof(TlHostSettings, batch.tasks)},
    {"time", N_("Time limit"), TL_KEY_TEXT, offsetof(TlHostSettings, batch.time_limit)},
    {"account", N_("Account"), TL_KEY_TEXT, offsetof(TlHostSettings, batch.account)},
    {"sbatch", N_("#SBATCH lines"), TL_KEY_LINES, offsetof(TlHostSettings, batch.directives)},
    {"launcher-arguments", N_("Launcher arguments"), TL_KEY_WORDS,
     offsetof(TlHostSettings, batch.launcher_arguments)},
    {"script", N_("Batch script"), TL_KEY_TEXT, offsetof(TlHostSettings, batch.own_script)},
    {NULL},
};

TlHostSettings *tl_host_settings_new(const char *name) {
    return tl_host_settings_copy(&(TlHostSettings){.name = (char *)name});
}

TlHostSettings *tl_host_settings_copy(const TlHostSettings *self) {
    TlHostSettings *copy = g_memdup2(self, sizeof *self);
    copy->name = g_strdup(self->name);
    tl_keys_own(tl_host_settings_keys, copy);
    return copy;
}

void tl_host_settings_free(TlHostSettings *self) {
    g_free(self->name);
    tl_keys_clear(tl_host_settings_keys, self);
    g_free(self);
}

gboolean tl_host_settings_check(const TlHostSettings *self, GError **error) {
    if (tl_host_name_is_local(self->name)) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                    _("“local” always means this computer. Choose another name."));
        return FALSE;
    }
    if (*self->destination == '\0' && self->scheduler == TL_SCHEDULER_NONE) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                    _("Give an ssh destination, or choose Slurm to use this computer’s."));
        return FALSE;
    }
    return (*self->destination == '\0' || tl_ssh_check_destination(self->destination, error)) &&
           tl_keys_check(tl_host_settings_keys, self, error) &&
           tl_batch_options_check(&self->batch, error);
}

TlAddress tl_host_settings_get_address(const TlHostSettings *self) {
    return (TlAddress){self->name, self->destination, self->folder, self->scratch, self->setup};
}

char *tl_host_settings_dup_key(const TlHostSettings *self) {
    return g_strjoin("\n", self->destination, self->folder, self->scratch, self->setup, NULL);
}

TlHostSettings *tl_hosts_find(const GPtrArray *hosts, const char *name) {
    for (guint i = 0; i < hosts->len; i++) {
        TlHostSettings *host = hosts->pdata[i];
        if (g_str_equal(host->name, name))
            return host;
    }
    return NULL;
}

gboolean tl_host_name_is_local(const char *name) {
    return *name == '\0' || g_str_equal(name, tl_host_get_local()->name);
}
