/* render --view call-graph|classes */
#pragma once

#include "tl-cli.h"
#include "tl-costs.h"

/* As they were given; those that were not are NULL or 0. */
typedef struct {
    /* These are for graphs alone. */
    char *run;
    char *level;
    char *threshold;
    char *libraries;
    gboolean shows_callers;
    gboolean is_compact;
    gboolean is_upright;

    const char *view;
    const char *output;
    const char *function;
    const char *search;
    int width;
    int height;
} TlCliGraphOptions;

void tl_cli_graph_options_clear(TlCliGraphOptions *self);

/* `view` may be NULL. */
gboolean tl_cli_is_graph_view(const char *view);
/* Whether FILE names a project, and no run. */
gboolean tl_cli_is_project(const char *path);

/* For any view. */
TlCliStatus tl_cli_check_graph_options(const TlCliGraphOptions *options);

/* One of `project` and `costs` may be NULL. */
TlCliStatus tl_cli_render_graph(const char *project, TlCosts *costs,
                                const TlCliGraphOptions *options);
