/* The executable and libraries in memory. They are found through /proc, since the loader's own
 * list cannot be read from a signal handler. Call these with signals blocked. */
#pragma once

#include "tl-sys.h"

typedef struct TlThread TlThread;
typedef void (*TlForgetFunc)(const TlThread *threads, uintptr_t start, uintptr_t end);

typedef struct {
    uintptr_t start;
    uintptr_t end; /* 0 in a free slot */
    uint64_t inode;
    const uint8_t *frame_index; /* .eh_frame_hdr, or NULL */
    TlRawModule *record;
} TlModule;

/* Records all that is loaded now; in the child of a fork, again for the new file. */
void tl_modules_start(void);

/* The known module that holds `address`, or NULL. */
const TlModule *tl_modules_lookup(uintptr_t address);

/* The same for an address of running code, whose module is recorded if it is new. */
const TlModule *tl_modules_discover(uintptr_t address);

uint32_t tl_modules_epoch(void);

/* These bracket dlclose. Meanwhile other threads see no modules, as any might vanish.
 * `forget` is called with the range of each that did. */
void tl_modules_begin_unloading(void);
void tl_modules_end_unloading(TlForgetFunc forget, const TlThread *threads);
