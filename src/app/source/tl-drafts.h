/* Unsaved texts, kept on disk where only the user can read them. Each window has drafts of its own,
 * which pass to the next window of its project if its process ends without removing them. */
#pragma once

#include <gio/gio.h>

typedef struct {
    char *name; /* among the drafts */
    char *file;
    GBytes *base; /* what the file held when the edits began */
    char *text;
} TlDraft;

TlDraft *tl_draft_new(const char *name, const char *file, GBytes *base, const char *text);
void tl_draft_free(TlDraft *self);

/* Its calls block. Any thread may make them, but only one at a time. */
typedef struct TlDrafts TlDrafts;

/* `project` is the path of what the window has open. */
TlDrafts *tl_drafts_new(const char *project);
void tl_drafts_free(TlDrafts *self);

/* Takes over the drafts whose window is gone, and returns them as TlDraft pointers. */
GPtrArray *tl_drafts_claim(TlDrafts *self);

/* Replaces the draft of the same name, whole or not at all. */
gboolean tl_drafts_write(TlDrafts *self, const TlDraft *draft, GError **error);
void tl_drafts_remove(TlDrafts *self, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlDraft, tl_draft_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlDrafts, tl_drafts_free)
