/* Keeps the Makefile of a project of bare sources in step with its recipe. A makefile that the
 * user wrote or edited is never written over. */
#pragma once

#include "tl-process.h"
#include "tl-project.h"

/* Fills an empty recipe: every source in the folder, and MPI and OpenMP if they use them. */
void tl_generator_propose(TlRecipe *recipe, const char *folder);

/* The name that tl_generator_write() would give the file. It fails if the user has taken them all.
 */
char *tl_generator_dup_name(TlProject *project, const TlSettings *settings, GError **error);

/* Writes the Makefile of the recipe in `settings`, makes them use it, and stores them. */
gboolean tl_generator_write(TlProject *project, TlSettings *settings, GError **error);

/* Before a build: writes the Makefile anew if its recipe or sources ask for another text. */
gboolean tl_generator_refresh(TlProject *project, const TlSettings *settings,
                              const TlStreams *listener, GError **error);
