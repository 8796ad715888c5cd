#pragma once

#include "tl-graph-key.h"
#include "tl-graph-plan.h"
#include "tl-graph-tool.h"
#include "tl-graph-view.h"
#include "tl-range-chip.h"

struct _TlGraphTool {
    TlTool parent_instance;

    GtkWidget *call_controls;
    GtkMenuButton *root_button;
    GtkLabel *root_label;
    GtkMenuButton *way_button;
    GtkMenuButton *options_button;
    GMenuModel *class_options;
    GtkWidget *filter_entry;
    AdwBin *trail_bin;
    GtkOverlay *overlay;
    AdwStatusPage *notice;
    AdwBin *overview_bin;
    TlGraphKey *key;
    GtkLabel *summary;
    TlRangeChip *range_chip;
    GtkWidget *spinner;

    TlGraphView *view;
    GSimpleActionGroup *actions;
    TlTypesetter *typesetter;
    TlGraphPlan plan; /* its code is NULL until the first update */
    TlDiagramOptions options;

    GCancellable *building;
    guint spinner_source;
    /* For the next diagram. They last until it arrives, however often its work starts anew. */
    TlSymbolId wanted;
    gboolean starts_afresh;
    gboolean is_repeated; /* the selection was asked for again while the tool was hidden */
};

typedef enum {
    TL_REBUILD_KEEPING = 0,
    TL_REBUILD_SOURCE = 1 << 0, /* the query has changed */
    TL_REBUILD_AFRESH = 1 << 1, /* zoom and position are chosen anew */
} TlRebuild;

void tl_graph_tool_rebuild(TlGraphTool *self, TlRebuild how);

void tl_graph_tool_add_actions(TlGraphTool *self);
/* Makes the controls say what the plan and the view hold. */
void tl_graph_tool_sync_controls(TlGraphTool *self);
