/* The names that a project can be asked to build. */
#pragma once

#include "tl-builder.h"
#include "tl-project.h"

/* As the last build's tool listed them. Before that, as far as the text of the build files tells,
 * and `are_exact` is FALSE. It runs nothing, but may read many files. */
GStrv tl_targets_dup(TlProject *project, gboolean *are_exact);

/* Sorts a list of strings and stores it in a build's folder. */
gboolean tl_targets_remember(GPtrArray *names, const char *build_folder, GError **error);
gboolean tl_targets_are_remembered(const char *build_folder);
gboolean tl_targets_forget(const char *build_folder, GError **error);
/* Makes that build's list the one that tl_targets_dup() gives. */
gboolean tl_targets_publish(const char *build_folder, const char *state_folder, GError **error);

/* Adds to `names` those that the text of the build files shows. */
void tl_targets_read(const TlBuilder *builder, const char *folder, const TlSettings *settings,
                     GPtrArray *names);
