#include "tl-file-node.h"

#include "tl-litter.h"

#include <elf.h>
#include <stdio.h>

/* A build touches a folder many times a second. */
enum {
    SETTLE_MILLISECONDS = 100
};

struct _TlFileNode {
    GObject parent_instance;

    char *path;
    char *sort_key;
    GListStore *children;

    GFileMonitor *monitor;
    guint settle_source;
    gboolean is_watched;
    gboolean is_listed;
    gboolean is_listing;
    gboolean is_stale;
};

static guint listed_signal;

G_DEFINE_FINAL_TYPE(TlFileNode, tl_file_node, G_TYPE_OBJECT)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

static gboolean is_program(const char *path) {
    char magic[SELFMAG];

    if (!g_file_test(path, G_FILE_TEST_IS_EXECUTABLE) || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return FALSE;
    g_autoptr(FILE) file = fopen(path, "rbe");
    return file != NULL && fread(magic, SELFMAG, 1, file) == 1 &&
           memcmp(magic, ELFMAG, SELFMAG) == 0;
}

static int compare(const TlFileNode *a, const TlFileNode *b) {
    if ((a->children == NULL) != (b->children == NULL))
        return a->children != NULL ? -1 : 1;

    const int order = strcmp(a->sort_key, b->sort_key);
    return order != 0 ? order : strcmp(a->path, b->path);
}

static int in_order(gconstpointer a, gconstpointer b) {
    return compare(*(const TlFileNode *const *)a, *(const TlFileNode *const *)b);
}

static void list_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
    const TlFileNode *self = source;
    g_autoptr(GDir) folder = g_dir_open(self->path, 0, NULL);
    GPtrArray *found = g_ptr_array_new_with_free_func(g_object_unref);

    for (const char *name = NULL; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        g_autofree char *path = g_build_filename(self->path, name, NULL);
        const gboolean is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
        if (tl_is_litter(path, name, is_folder) || (!is_folder && is_program(path)))
            continue;

        TlFileNode *node = tl_file_node_new(path, is_folder);
        g_autofree char *shown = g_filename_display_name(name);
        g_autofree char *folded = g_utf8_casefold(shown, -1);
        node->sort_key = g_utf8_collate_key_for_filename(folded, -1);
        g_ptr_array_add(found, node);
    }
    g_ptr_array_sort(found, in_order);
    g_task_return_pointer(task, found, (GDestroyNotify)g_ptr_array_unref);
}

/* Nodes that remain are kept, and with them their open subfolders. */
static void merge(TlFileNode *self, const GPtrArray *found) {
    guint position = 0;

    while (TRUE) {
        g_autoptr(TlFileNode) known = g_list_model_get_item(G_LIST_MODEL(self->children), position);
        guint end = position;

        while (end < found->len && (known == NULL || compare(found->pdata[end], known) < 0))
            end++;
        const gboolean remains =
            known != NULL && end < found->len && compare(found->pdata[end], known) == 0;
        const guint n_gone = known != NULL && !remains;

        if (end > position || n_gone > 0)
            g_list_store_splice(self->children, position, n_gone, found->pdata + position,
                                end - position);
        if (known == NULL)
            return;
        position = end + remains;
    }
}

static void list(TlFileNode *self);

static void on_listed(GObject *source, GAsyncResult *result, gpointer data) {
    TlFileNode *self = TL_FILE_NODE(source);
    g_autoptr(GPtrArray) found = g_task_propagate_pointer(G_TASK(result), NULL);

    self->is_listing = FALSE;
    self->is_listed = TRUE;
    merge(self, found);
    g_signal_emit(self, listed_signal, 0);
    if (self->is_stale)
        list(self);
}

static void list(TlFileNode *self) {
    self->is_stale = self->is_listing;
    if (self->is_listing)
        return;

    g_autoptr(GTask) task = g_task_new(self, NULL, on_listed, NULL);
    self->is_listing = TRUE;
    g_task_run_in_thread(task, list_in_thread);
}

static void on_settled(gpointer data) {
    TlFileNode *self = data;
    self->settle_source = 0;
    list(self);
}

static void on_disk_changed(TlFileNode *self, GFile *file, GFile *other, GFileMonitorEvent event) {
    if (event != G_FILE_MONITOR_EVENT_CHANGED && self->settle_source == 0)
        self->settle_source = g_timeout_add_once(SETTLE_MILLISECONDS, on_settled, self);
}

void tl_file_node_watch(TlFileNode *self) {
    if (self->is_watched)
        return;

    g_autoptr(GFile) folder = g_file_new_for_path(self->path);
    self->is_watched = TRUE;
    self->monitor = g_file_monitor_directory(folder, G_FILE_MONITOR_NONE, NULL, NULL);
    if (self->monitor != NULL)
        g_signal_connect_object(self->monitor, "changed", G_CALLBACK(on_disk_changed), self,
                                G_CONNECT_SWAPPED);
    list(self);
}

static void tl_file_node_finalize(GObject *object) {
    TlFileNode *self = TL_FILE_NODE(object);

    g_clear_handle_id(&self->settle_source, g_source_remove);
    g_clear_object(&self->monitor);
    g_clear_object(&self->children);
    g_free(self->sort_key);
    g_free(self->path);
    G_OBJECT_CLASS(tl_file_node_parent_class)->finalize(object);
}

static void tl_file_node_class_init(TlFileNodeClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = tl_file_node_finalize;
    listed_signal = g_signal_new("listed", TL_TYPE_FILE_NODE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void tl_file_node_init(TlFileNode *self) {
}

TlFileNode *tl_file_node_new(const char *path, gboolean is_folder) {
    TlFileNode *self = g_object_new(TL_TYPE_FILE_NODE, NULL);

    self->path = g_strdup(path);
    if (is_folder)
        self->children = g_list_store_new(TL_TYPE_FILE_NODE);
    return self;
}

const char *tl_file_node_get_path(TlFileNode *self) {
    return self->path;
}

GListModel *tl_file_node_get_children(TlFileNode *self) {
    return G_LIST_MODEL(self->children);
}

gboolean tl_file_node_is_listed(TlFileNode *self) {
    return self->is_listed;
}
