/* render --view matrix */
#pragma once

#include "tl-cli.h"

/* As they were given; those that were not are NULL or 0. */
typedef struct {
    const char *output;
    const char *metric;
    const char *link_type;
    const char *from;
    const char *to;
    int width;
    int height;
} TlCliMatrixOptions;

TlCliStatus tl_cli_render_matrix(TlRun *run, const TlCliMatrixOptions *options);
