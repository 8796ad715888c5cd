/* The process's file. It is mapped, so whatever was written survives any kind of death. */
#pragma once

#include "tl-sys.h"

/* Appends records to chunks of its own. Use it from one thread, with signals blocked. */
typedef struct {
    char *next;
    char *end;
    size_t chunk_size;
} TlWriter;

/* NULL until a file is open. */
extern TlRawHeader *tl_header;

/* Starts a new file, also in the child of a fork. The folder's name is kept from the first call. */
bool tl_output_open(const char *folder);

/* False without a file, and in the child of a vfork, which sees its parent's. */
bool tl_output_is_own(void);

void tl_output_set_flag(TlRawProcessFlags flag);

/* Notes that the process is still alive. */
void tl_output_stamp(void);

/* Zeroed room for a record, or NULL. Readers see the record once it is committed. */
void *tl_writer_reserve(TlWriter *writer, size_t size);
void tl_writer_commit(TlWriter *writer, TlRawType type, size_t size);
