/* What the Profile tool shares with its actions. */
#pragma once

#include "tl-overview.h"
#include "tl-profile-tool.h"
#include "tl-range-chip.h"

struct _TlProfileTool {
    TlTool parent_instance;

    GtkStack *pages;
    GtkStack *contents;
    GtkStack *views;
    AdwStatusPage *no_profile;
    AdwStatusPage *empty;
    GtkWidget *run_button;
    TlRangeChip *range_chip;
    GtkWidget *banner;
    GtkWidget *problems_button;
    GtkMenuButton *export_button;
    GtkMenuButton *metric_button;
    GtkMenuButton *grouping_button;
    GtkMenuButton *direction_button;
    GtkMenuButton *unit_button;
    GMenuModel *unit_menu;
    GMenuModel *trace_unit_menu;
    GtkWidget *unfold_button;
    GtkWidget *shares_button;
    GtkWidget *chip;
    GtkLabel *chip_label;
    GtkEditable *function_search;
    GtkEditable *location_search;

    GSimpleActionGroup *actions;
    TlOverview *overview;
    GCancellable *summing;
};

TlProfileView *tl_profile_tool_get_view(TlProfileTool *self);

/* Brings the controls and the visible view up to the selection and the actions' states. */
void tl_profile_tool_refresh(TlProfileTool *self);

/* The action group "profile". The states of its actions are the tool's options. */
void tl_profile_tool_add_actions(TlProfileTool *self);
const char *tl_profile_tool_get_choice(TlProfileTool *self, const char *action);
gboolean tl_profile_tool_get_flag(TlProfileTool *self, const char *action);
void tl_profile_tool_set_choice(TlProfileTool *self, const char *action, const char *choice);
