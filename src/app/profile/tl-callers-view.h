/* The Callers view: one function between its callers and its callees. It moves on to a function
 * that is selected elsewhere, or opened here; a click here selects and stays. */
#pragma once

#include "tl-profile-view.h"

#define TL_TYPE_CALLERS_VIEW (tl_callers_view_get_type())
G_DECLARE_FINAL_TYPE(TlCallersView, tl_callers_view, TL, CALLERS_VIEW, TlProfileView)

GtkWidget *tl_callers_view_new(TlTool *tool);
