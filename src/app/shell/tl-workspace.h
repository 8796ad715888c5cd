/* What a window is about: a project, a program with no project, or one recorded file. It is counted
 * by reference and never changes. */
#pragma once

#include "tl-formats.h"
#include "tl-project.h"
#include "tl-selection.h"

typedef enum {
    TL_WORKSPACE_PROJECT,
    TL_WORKSPACE_PROGRAM,
    TL_WORKSPACE_FILE,
} TlWorkspaceKind;

typedef struct {
    TlWorkspaceKind kind;
    char *name;
    char *path;  /* opens it again; the same however it was reached */
    char *place; /* the folder, file or executable, for people to read */
    char *stamp; /* of a file that is no folder, to tell whether it has changed; otherwise NULL */
    gboolean is_stream; /* it cannot be opened again */

    TlProject *project; /* NULL unless it is one */
    TlHistory *history; /* NULL for a file */
} TlWorkspace;

/* Blocks; call it off the main thread. */
TlWorkspace *tl_workspace_open(const char *path, GError **error);
TlWorkspace *tl_workspace_ref(TlWorkspace *self);
void tl_workspace_unref(TlWorkspace *self);

/* Selects the hot spot of the file or of the latest run, or nothing before any run. Blocks. */
TlSelection *tl_workspace_select_latest(const TlWorkspace *self, TlReading *reading,
                                        GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlWorkspace, tl_workspace_unref)
