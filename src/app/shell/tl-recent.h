/* What was opened lately, kept in the user's data folder. */
#pragma once

#include "tl-workspace.h"

typedef struct {
    TlWorkspaceKind kind;
    char *path;
    char *name;
    char *place;
} TlRecentItem;

/* TlRecentItem pointers, latest first. */
GPtrArray *tl_recent_list(void);

void tl_recent_add(const TlWorkspace *workspace);
void tl_recent_remove(const char *path);
