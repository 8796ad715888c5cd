#include "tl-recent.h"

#include <glib/gstdio.h>

enum {
    MOST_ITEMS = 12
};

static const char *const media_types[] = {
    [TL_WORKSPACE_PROJECT] = "inode/directory",
    [TL_WORKSPACE_PROGRAM] = "application/x-executable",
    [TL_WORKSPACE_FILE] = "application/octet-stream",
};

static char *dup_list_path(void) {
    return g_build_filename(g_get_user_data_dir(), "tautline", "recent.xbel", NULL);
}

/* The list is a convenience: when it cannot be read or written, Tautline does without. */
static GBookmarkFile *load(void) {
    g_autofree char *path = dup_list_path();
    GBookmarkFile *bookmarks = g_bookmark_file_new();

    g_bookmark_file_load_from_file(bookmarks, path, NULL);
    return bookmarks;
}

static void save(GBookmarkFile *bookmarks) {
    g_autofree char *path = dup_list_path();
    g_autofree char *folder = g_path_get_dirname(path);

    g_mkdir_with_parents(folder, S_IRWXU);
    g_bookmark_file_to_file(bookmarks, path, NULL);
}

static void item_free(gpointer data) {
    TlRecentItem *item = data;

    g_free(item->path);
    g_free(item->name);
    g_free(item->place);
    g_free(item);
}

static TlWorkspaceKind get_kind(GBookmarkFile *bookmarks, const char *uri) {
    g_autofree char *type = g_bookmark_file_get_mime_type(bookmarks, uri, NULL);

    for (gsize kind = 0; kind < G_N_ELEMENTS(media_types); kind++)
        if (g_strcmp0(type, media_types[kind]) == 0)
            return kind;
    return TL_WORKSPACE_FILE;
}

GPtrArray *tl_recent_list(void) {
    g_autoptr(GBookmarkFile) bookmarks = load();
    g_auto(GStrv) uris = g_bookmark_file_get_uris(bookmarks, NULL);
    GPtrArray *items = g_ptr_array_new_with_free_func(item_free);

    for (char **uri = uris; *uri != NULL; uri++) {
        TlRecentItem *item = g_new(TlRecentItem, 1);
        *item = (TlRecentItem){
            .kind = get_kind(bookmarks, *uri),
            .path = g_filename_from_uri(*uri, NULL, NULL),
            .name = g_bookmark_file_get_title(bookmarks, *uri, NULL),
            .place = g_bookmark_file_get_description(bookmarks, *uri, NULL),
        };
        if (item->path != NULL && item->name != NULL && item->place != NULL)
            g_ptr_array_insert(items, 0, item);
        else
            item_free(item);
    }
    return items;
}

void tl_recent_add(const TlWorkspace *workspace) {
    g_autoptr(GBookmarkFile) bookmarks = load();
    g_autofree char *uri = g_filename_to_uri(workspace->path, NULL, NULL);

    /* Bookmarks keep the order in which they were added. */
    g_bookmark_file_remove_item(bookmarks, uri, NULL);
    g_bookmark_file_set_title(bookmarks, uri, workspace->name);
    g_bookmark_file_set_description(bookmarks, uri, workspace->place);
    g_bookmark_file_set_mime_type(bookmarks, uri, media_types[workspace->kind]);
    g_bookmark_file_add_application(bookmarks, uri, "Tautline", "tautline %f");

    gsize count = 0;
    g_auto(GStrv) uris = g_bookmark_file_get_uris(bookmarks, &count);
    for (gsize i = 0; i + MOST_ITEMS < count; i++)
        g_bookmark_file_remove_item(bookmarks, uris[i], NULL);
    save(bookmarks);
}

void tl_recent_remove(const char *path) {
    g_autoptr(GBookmarkFile) bookmarks = load();
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);

    if (g_bookmark_file_remove_item(bookmarks, uri, NULL))
        save(bookmarks);
}
