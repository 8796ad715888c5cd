#pragma once

/* It holds its start and not its end. */
typedef struct {
    double from;
    double to;
} TlTimeRange;
