/* What Tautline and its agent on a host say to each other. Both are built from the same sources, so
 * there are no versions. A packet is a type in one byte, a length in four, and that many bytes.
 * Those are plain bytes for data, and otherwise words that each end in a NUL. */
#pragma once

enum {
    TL_WIRE_HEADER_SIZE = 5,
    TL_WIRE_LARGEST_PACKET = 16 << 20,
    TL_WIRE_CHUNK = 64 << 10,
    TL_WIRE_TAG_SIZE = 8, /* by which input that is sent again is known */
};

typedef enum {
    /* Changes get no reply: TL_WIRE_SYNC reports the first that failed. Times are nanoseconds. */
    TL_WIRE_MAKE_FOLDER, /* path */
    TL_WIRE_MAKE_LINK,   /* path, target */
    TL_WIRE_REMOVE,      /* path */
    TL_WIRE_COPY,        /* from, to, the data folder or "" */
    TL_WIRE_OPEN,        /* draft, offset; TL_WIRE_DATA follows */
    TL_WIRE_CLOSE,       /* path, mode, time or -1 for now */
    TL_WIRE_SYNC,

    /* Each of these gets data, and then TL_WIRE_DONE or TL_WIRE_FAILED. */
    TL_WIRE_LIST,     /* folder: entries of kind, size, time, mode and path; then the time now */
    TL_WIRE_READ,     /* path, offset, most bytes or -1 */
    TL_WIRE_PROGRAMS, /* the paths of all that lies in the folders of the PATH */
    TL_WIRE_STAMPS,   /* paths: a path and a stamp for each that is a program */
    TL_WIRE_RUN,      /* whether to drop errors, and a command: output; then code and signal */
    TL_WIRE_START,    /* a job's folder, rows, columns and a command; no rows means no terminal */
    TL_WIRE_FOLLOW,   /* a job's folder, two offsets, milliseconds: output; then its status */

    /* While a command runs or a job is followed. */
    TL_WIRE_INTERRUPT,
    TL_WIRE_INPUT, /* a tag, then bytes or none at the end; the next waits for TL_WIRE_INPUT_TAKEN
                    */

    TL_WIRE_DATA,
    TL_WIRE_ERROR_DATA,
    TL_WIRE_INPUT_TAKEN,
    TL_WIRE_DONE,
    TL_WIRE_FAILED, /* errno, and the path or program that it is about */
} TlWireType;

/* A command is its folder, the number of variables to set, those as NAME=VALUE, and its arguments.
 */

typedef enum {
    TL_WIRE_FOLDER = 'd',
    TL_WIRE_FILE = 'f',
    TL_WIRE_LINK = 'l',
} TlWireKind;

/* In a job's folder. */
#define TL_JOB_OUTPUT "output"
#define TL_JOB_ERRORS "errors" /* only without a terminal */
#define TL_JOB_STATUS "status" /* "CODE SIGNAL\n", once the job has ended */
#define TL_JOB_STOP "stop"     /* asks the job to end */
#define TL_JOB_PULSE "pulse"   /* holds the name of its keeper's node, and is touched regularly */

/* In place of a status. */
#define TL_JOB_GOES_ON ""
#define TL_JOB_LOST "lost"
