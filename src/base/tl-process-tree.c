#include "tl-process-tree.h"

#include "tl-files.h"

#include <signal.h>

/* Of /proc/PID/stat, after the name. */
enum {
    FIELD_PARENT = 1,
    FIELD_SESSION = 3,
    FIELD_START = 19,
};

typedef struct {
    GPid id;
    GPid parent;
    GPid session;
    guint64 start; /* tells it from a later one with the same id */
} Process;

struct TlProcessTree {
    GPid leader;
    GArray *members; /* of Process */
};

static gboolean read_process(const char *id, Process *process) {
    g_autofree char *path = g_build_filename("/proc", id, "stat", NULL);
    g_autofree char *text = NULL;
    if (!g_ascii_isdigit(*id) || !g_file_get_contents(path, &text, NULL, NULL) ||
        strrchr(text, ')') == NULL)
        return FALSE;

    g_auto(GStrv) fields = g_strsplit(strrchr(text, ')') + strlen(") "), " ", FIELD_START + 2);
    if (g_strv_length(fields) <= FIELD_START)
        return FALSE;
    *process = (Process){(GPid)g_ascii_strtoll(id, NULL, 10),
                         (GPid)g_ascii_strtoll(fields[FIELD_PARENT], NULL, 10),
                         (GPid)g_ascii_strtoll(fields[FIELD_SESSION], NULL, 10),
                         g_ascii_strtoull(fields[FIELD_START], NULL, 10)};
    return TRUE;
}

static gboolean belongs(const TlProcessTree *self, const GArray *before, const Process *process) {
    for (guint i = 0; i < before->len; i++)
        if (g_array_index(before, Process, i).id == process->id &&
            g_array_index(before, Process, i).start == process->start)
            return TRUE;
    for (guint i = 0; i < self->members->len; i++)
        if (g_array_index(self->members, Process, i).id == process->parent)
            return TRUE;
    return process->session == self->leader;
}

static void update(TlProcessTree *self) {
    g_auto(GStrv) ids = tl_files_list("/proc");
    g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(Process));
    g_autoptr(GArray) before = g_steal_pointer(&self->members);
    Process process;

    for (char **id = ids; *id != NULL; id++)
        if (read_process(*id, &process))
            g_array_append_val(others, process);

    self->members = g_array_new(FALSE, FALSE, sizeof(Process));
    for (guint known = G_MAXUINT; known != self->members->len;) {
        known = self->members->len;
        for (guint i = others->len; i > 0; i--) {
            if (belongs(self, before, &g_array_index(others, Process, i - 1))) {
                g_array_append_val(self->members, g_array_index(others, Process, i - 1));
                g_array_remove_index_fast(others, i - 1);
            }
        }
    }
}

TlProcessTree *tl_process_tree_new(GPid leader) {
    TlProcessTree *self = g_new(TlProcessTree, 1);

    *self = (TlProcessTree){leader, g_array_new(FALSE, FALSE, sizeof(Process))};
    update(self);
    return self;
}

void tl_process_tree_free(TlProcessTree *self) {
    g_array_unref(self->members);
    g_free(self);
}

void tl_process_tree_kill(TlProcessTree *self) {
    update(self);
    for (guint i = 0; i < self->members->len; i++)
        kill(g_array_index(self->members, Process, i).id, SIGKILL);
}
