/* What the recorder writes: one file for each process image, updated in place while it runs.
 * A file is a header, then chunks. A chunk has one writer and holds records, and a size of zero
 * ends either list. Times are nanoseconds of CLOCK_MONOTONIC. */
#pragma once

#include <stdint.h>

#define TL_RAW_FOLDER_VARIABLE "TAUTLINE_RAW_FOLDER"
#define TL_RAW_TIME_ALL_VARIABLE "TAUTLINE_TIME_ALL"
#define TL_RAW_SUFFIX ".raw"
#define TL_RAW_MAGIC UINT64_C(0x5741525f54554154) /* "TAUT_RAW" */

enum {
    TL_RAW_VERSION = 1,
    TL_RAW_ALIGNMENT = 8,
    TL_RAW_MOST_NODES = 2 * 1000 * 1000, /* in one process */
};

/* One moment on two clocks, which gives the length of a tick. */
typedef struct {
    uint64_t time;
    uint64_t ticks;
} TlRawMoment;

typedef enum {
    TL_RAW_EXITED = 1 << 0,     /* through exit(), or by returning from main */
    TL_RAW_TIME_ALL = 1 << 1,   /* no function is too small to time */
    TL_RAW_PATHS_LOST = 1 << 2, /* past TL_RAW_MOST_NODES, calls hang from the root */
    TL_RAW_NO_MONITOR = 1 << 3, /* waits could not be watched */
    TL_RAW_NO_TIMER = 1 << 4,   /* some thread could not be sampled */
} TlRawProcessFlags;

typedef struct {
    uint64_t magic;
    uint32_t version;
    uint32_t flags;
    int32_t pid;
    int32_t parent_pid;
    int32_t rank;       /* -1 outside MPI */
    int32_t lost_errno; /* why the file could not grow, or 0 */
    uint64_t start_since_epoch;
    TlRawMoment start;
    TlRawMoment latest[2]; /* written in turn, so that one is whole when the process is killed */
    uint32_t latest_index;
    uint32_t unused;
    char host[72];
    char program[64];
} TlRawHeader;

typedef struct {
    uint64_t size; /* with this header */
} TlRawChunk;

typedef enum {
    TL_RAW_THREAD = 1,
    TL_RAW_MODULE,
    TL_RAW_NODE,
    TL_RAW_SAMPLE,
} TlRawType;

typedef struct {
    uint32_t type;
    uint32_t size; /* with this header; written last */
} TlRawRecord;

typedef struct {
    TlRawRecord record;
    uint32_t id;
    int32_t tid;
    TlRawMoment start;
    TlRawMoment end; /* zero if it lived as long as its process */
    uint64_t cpu_time;
    uint64_t routine; /* where it started, or 0 */
    uint32_t epoch;
    uint32_t unused;
    char name[16];
    uint64_t cpus[16]; /* the affinity mask */
} TlRawThread;

/* The epoch counts unloadings: one address can belong to several libraries in turn. */
typedef struct {
    TlRawRecord record;
    uint64_t start;
    uint64_t end;
    uint64_t bias;
    uint32_t first_epoch;
    uint32_t last_epoch;
    uint32_t build_id_size;
    uint8_t build_id[36];
    char path[];
} TlRawModule;

/* A stack is a list of addresses, innermost first, each inside the instruction that it stands
 * for. It ends in the function of the node that it hangs from. */

/* A function as called from one place on one path. A thread's first node is its root. The stack
 * of the call is the last `depth` words of the record. */
typedef struct {
    TlRawRecord record;
    uint64_t calls;
    /* Time in this function and in whatever it calls that is not timed. The clock is subtracted
     * when that starts and added when it stops, so the value is negative while it runs. */
    int64_t ticks;
    uint32_t is_timed; /* cleared when the function turns out too small to time */
    uint32_t thread;
    uint32_t id;
    uint32_t parent;
    uint32_t epoch;
    uint32_t depth;
    uint64_t function;
} TlRawNode;

typedef enum {
    TL_RAW_ON_CPU,
    TL_RAW_IN_RECORDER,
    TL_RAW_WAITING_OUTSIDE,  /* asleep, or for input and output */
    TL_RAW_WAITING_FOR_PEER, /* for another thread or process */
} TlRawActivity;

typedef struct {
    TlRawRecord record;
    uint64_t time;     /* of its end */
    uint64_t duration; /* CPU time, or for a wait the time that passed */
    uint32_t thread;
    uint32_t node;    /* the innermost counted call */
    uint32_t account; /* the node whose ticks were running */
    uint32_t epoch;
    uint32_t activity;
    uint32_t depth;
    uint64_t stack[];
} TlRawSample;
