/* How far slow work has come, and the way to stop it. Any thread may use it. */
#pragma once

#include <gio/gio.h>

typedef struct {
    GCancellable *cancellable; /* or NULL */
    _Atomic float done;        /* from 0 to 1 */
} TlMeter;
