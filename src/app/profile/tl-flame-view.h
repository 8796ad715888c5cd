/* The Flame Graph view. */
#pragma once

#include "tl-profile-view.h"

#define TL_TYPE_FLAME_VIEW (tl_flame_view_get_type())
G_DECLARE_FINAL_TYPE(TlFlameView, tl_flame_view, TL, FLAME_VIEW, TlProfileView)

GtkWidget *tl_flame_view_new(TlTool *tool);
