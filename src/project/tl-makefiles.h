/* Which of a folder's makefiles builds the project. */
#pragma once

#include "tl-process.h"
#include "tl-settings.h"

/* The name that make would take by itself, or NULL. */
const char *tl_makefiles_find_usual(const char *folder);

/* The names of those that stand alone, with the usual one first. Parts that another includes,
 * templates and backups are left out. */
GStrv tl_makefiles_list(const char *folder);

/* Whether the settings name one, in their own key or with -f among the build arguments. */
gboolean tl_makefiles_is_chosen(const TlSettings *settings);

/* The name to give to make, or "" to leave the choice to it. Where there are several and none is
 * chosen, `listener` is told how to choose; if none has a usual name, that is an error. */
char *tl_makefiles_choose(const char *folder, const TlSettings *settings, const TlStreams *listener,
                          GError **error);
