/* Makes projects to start from. */
#pragma once

#include "tl-file-kind.h"
#include "tl-project.h"

/* Writes a small program and its Makefile into `folder`, which must be new or empty. */
TlProject *tl_new_project_create(const char *folder, TlLanguage language, GError **error);

/* Opens the user's private copy of the example, and makes it the first time. Edits and runs in
 * the copy are kept. */
TlProject *tl_new_project_open_example(GError **error);
