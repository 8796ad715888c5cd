#pragma once

typedef struct {
    double x;
    double y;
} TlPoint;
