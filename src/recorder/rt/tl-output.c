#include "tl-output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/utsname.h>

enum {
    FIRST_EXTENT = 64 * 1024, /* a multiple of every page size */
    LARGEST_EXTENT = 4 * 1024 * 1024,
    FIRST_CHUNK = 1024,
    LARGEST_CHUNK = 32 * 1024,
    CACHE_LINE = 64,
    MOST_IMAGES = 100000, /* of one process id */
};

TlRawHeader *tl_header;

static struct {
    TlLock lock;
    char folder[PATH_MAX];
    char path[PATH_MAX];
    size_t file_size;
    char *next;
    char *end;
} output;

static size_t round_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit * unit;
}

/* A store into a hole raises SIGBUS when the disk is full, so the blocks are written first. */
static long extend(long fd, size_t size) {
    static char zeros[FIRST_EXTENT];
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};

    TL_SYSCALL(SYS_prlimit64, 0, RLIMIT_FSIZE, NULL, &limit);
    if (output.file_size + size > limit.rlim_cur)
        return -EFBIG;

    for (size_t done = 0; done < size;) {
        const size_t part = size - done < sizeof zeros ? size - done : sizeof zeros;
        const long written = TL_SYSCALL(SYS_pwrite64, fd, zeros, part, output.file_size + done);
        if (written <= 0)
            return written < 0 ? written : -ENOSPC;
        done += (size_t)written;
    }
    return TL_SYSCALL(SYS_mmap, NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd,
                      output.file_size);
}

/* No descriptor stays open: the program may close it, or count on its number. */
static long map_extent(size_t size, int open_flags) {
    const long fd =
        TL_SYSCALL(SYS_openat, AT_FDCWD, output.path, O_RDWR | O_CLOEXEC | open_flags, 0666);
    if (fd < 0)
        return fd;

    const long address = extend(fd, size);
    TL_SYSCALL(SYS_close, fd);
    if (address >= 0) {
        output.file_size += size;
        output.next = (char *)address;
        output.end = output.next + size;
    }
    return address;
}

static char *cut_chunk(size_t size) {
    char *chunk = output.next;
    output.next += size;
    TL_STORE(((TlRawChunk *)chunk)->size, size);
    return chunk;
}

static bool add_extent(void) {
    const size_t size = output.file_size < LARGEST_EXTENT ? output.file_size : LARGEST_EXTENT;

    if (output.next < output.end)
        cut_chunk((size_t)(output.end - output.next));
    if (tl_header->lost_errno == 0) {
        const long result = map_extent(size, 0);
        if (result >= 0)
            return true;
        tl_header->lost_errno = (int32_t)-result;
    }
    /* The call tree must go on somewhere, or every call would take the slow path. */
    output.next = tl_map_memory(size);
    output.end = output.next != NULL ? output.next + size : NULL;
    return output.next != NULL;
}

static void name_file(const char *host, long pid, unsigned long image) {
    const char *end = output.path + sizeof output.path;
    char *at = tl_append_text(output.path, end, output.folder);

    at = tl_append_text(tl_append_text(at, end, "/"), end, host);
    at = tl_append_number(tl_append_text(at, end, "-"), end, (unsigned long)pid);
    at = tl_append_number(tl_append_text(at, end, "-"), end, image);
    tl_append_text(at, end, TL_RAW_SUFFIX);
}

bool tl_output_open(const char *folder) {
    const long pid = TL_SYSCALL(SYS_getpid);
    const TlRawMoment start = tl_now();
    const uint64_t start_since_epoch = tl_clock(CLOCK_REALTIME);
    struct utsname system = {0};
    long result = -EEXIST;

    if (folder != NULL)
        tl_append_text(output.folder, output.folder + sizeof output.folder, folder);
    output.lock = (TlLock){0};
    output.file_size = 0;
    tl_header = NULL;

    TL_SYSCALL(SYS_uname, &system);
    for (unsigned long image = 0; result == -EEXIST && image < MOST_IMAGES; image++) {
        name_file(system.nodename, pid, image);
        result = map_extent(FIRST_EXTENT, O_CREAT | O_EXCL);
    }
    if (result < 0)
        return false;

    _Static_assert(sizeof *tl_header % TL_RAW_ALIGNMENT == 0, "chunks follow the header");
    tl_header = (TlRawHeader *)output.next;
    output.next += sizeof *tl_header;
    cut_chunk(round_up(sizeof *tl_header + 1, CACHE_LINE) - sizeof *tl_header);

    tl_header->version = TL_RAW_VERSION;
    tl_header->pid = (int32_t)pid;
    tl_header->parent_pid = (int32_t)TL_SYSCALL(SYS_getppid);
    tl_header->start = start;
    tl_header->start_since_epoch = start_since_epoch;
    tl_append_text(tl_header->host, tl_header->host + sizeof tl_header->host, system.nodename);
    tl_output_stamp();
    TL_STORE(tl_header->magic, TL_RAW_MAGIC);
    return true;
}

bool tl_output_is_own(void) {
    return tl_header != NULL && tl_header->pid == TL_SYSCALL(SYS_getpid);
}

void tl_output_set_flag(TlRawProcessFlags flag) {
    __atomic_fetch_or(&tl_header->flags, flag, __ATOMIC_RELEASE);
}

void tl_output_stamp(void) {
    tl_lock(&output.lock);
    const uint32_t index = !tl_header->latest_index;
    tl_header->latest[index] = tl_now();
    TL_STORE(tl_header->latest_index, index);
    tl_unlock(&output.lock);
}

void *tl_writer_reserve(TlWriter *writer, size_t size) {
    size = round_up(size, TL_RAW_ALIGNMENT);
    if ((size_t)(writer->end - writer->next) >= size)
        return writer->next;

    /* Chunks grow, so that a short thread takes little room and a busy one few locks. */
    if (writer->chunk_size < LARGEST_CHUNK)
        writer->chunk_size = writer->chunk_size > 0 ? 2 * writer->chunk_size : FIRST_CHUNK;
    const size_t needed = round_up(sizeof(TlRawChunk) + size, CACHE_LINE);
    const size_t chunk_size = needed > writer->chunk_size ? needed : writer->chunk_size;

    tl_lock(&output.lock);
    const bool fits = (size_t)(output.end - output.next) >= chunk_size || add_extent();
    char *chunk = fits ? cut_chunk(chunk_size) : NULL;
    tl_unlock(&output.lock);
    if (chunk == NULL)
        return NULL;

    writer->next = chunk + sizeof(TlRawChunk);
    writer->end = chunk + chunk_size;
    return writer->next;
}

void tl_writer_commit(TlWriter *writer, TlRawType type, size_t size) {
    TlRawRecord *record = (TlRawRecord *)writer->next;

    size = round_up(size, TL_RAW_ALIGNMENT);
    record->type = type;
    TL_STORE(record->size, (uint32_t)size);
    writer->next += size;
}
