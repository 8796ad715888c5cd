/* The Queue: partitions, jobs, and the output of the selected one. */
#pragma once

#include "tl-queue-watch.h"

#include <libpanel.h>

#define TL_TYPE_QUEUE_TOOL (tl_queue_tool_get_type())
G_DECLARE_FINAL_TYPE(TlQueueTool, tl_queue_tool, TL, QUEUE_TOOL, PanelWidget)

GtkWidget *tl_queue_tool_new(TlQueueWatch *watch);
