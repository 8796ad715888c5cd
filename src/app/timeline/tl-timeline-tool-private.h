#pragma once

#include "tl-legend-view.h"
#include "tl-timeline-tool.h"
#include "tl-timeline-view.h"

struct _TlTimelineTool {
    TlTool parent_instance;

    GtkStack *pages;
    AdwStatusPage *no_trace;
    TlTimelineView *view;
    TlLegendView *legend;
    GtkEditable *filter;
    GtkEditable *search;
    GtkLabel *match_count;
    GtkMenuButton *rows_button;
    GSimpleActionGroup *actions;

    gboolean is_publishing;
    gboolean highlights_function;
    GBytes *matches; /* of the search, or NULL */

    GCancellable *searching;
    int steps_waiting; /* asked for while `searching` */
    GCancellable *summing;
    gboolean is_range_in_history; /* the drag in hand has made its step */
};

TlTimeline *tl_timeline_tool_get_timeline(TlTimelineTool *self);
void tl_timeline_tool_update_highlight(TlTimelineTool *self);

/* tl-timeline-tool-selection.c. These publish what is selected in the timeline. */
void tl_timeline_tool_publish_item(TlTimelineTool *self);
void tl_timeline_tool_publish_range(TlTimelineTool *self, gboolean goes_on);
void tl_timeline_tool_follow(TlTimelineTool *self, const TlSelection *selection,
                             TlSelectedParts changed);

/* tl-timeline-tool-search.c */
void tl_timeline_tool_match(TlTimelineTool *self);
void tl_timeline_tool_find(TlTimelineTool *self, int direction);

/* tl-timeline-tool-actions.c */
void tl_timeline_tool_add_actions(TlTimelineTool *self);
void tl_timeline_tool_update_actions(TlTimelineTool *self);

/* tl-timeline-tool-export.c. `extension` is only suggested. */
void tl_timeline_tool_export(TlTimelineTool *self, const char *extension);
