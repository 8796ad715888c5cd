/* The Overview: a stacked bar for each process or thread. Under it, or beside it when there is
 * room, is the detail of what was last picked: a function on every thread, or a thread's
 * functions. */
#pragma once

#include "tl-profile-view.h"

#define TL_TYPE_OVERVIEW (tl_overview_get_type())
G_DECLARE_FINAL_TYPE(TlOverview, tl_overview, TL, OVERVIEW, TlProfileView)

GtkWidget *tl_overview_new(TlTool *tool);

/* Selects the first bar whose label ends with `text`, or else holds it. FALSE if there is none. */
gboolean tl_overview_select_bar(TlOverview *self, const char *text);

/* The name of a thread or process, or NULL for all of a run's. */
char *tl_overview_dup_locations_label(const TlCosts *costs);
