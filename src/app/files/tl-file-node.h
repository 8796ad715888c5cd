/* A file or folder in the Files panel. A folder lists itself when asked to, off the main thread,
 * and from then on follows the disk.
 *
 * Signals:
 *   listed ()  after each listing of a folder
 */
#pragma once

#include <gio/gio.h>

#define TL_TYPE_FILE_NODE (tl_file_node_get_type())
G_DECLARE_FINAL_TYPE(TlFileNode, tl_file_node, TL, FILE_NODE, GObject)

TlFileNode *tl_file_node_new(const char *path, gboolean is_folder);

const char *tl_file_node_get_path(TlFileNode *self);

/* Nodes, folders first, without version control and build products. NULL for a file. */
GListModel *tl_file_node_get_children(TlFileNode *self);
void tl_file_node_watch(TlFileNode *self);
gboolean tl_file_node_is_listed(TlFileNode *self);
