#include "tl-writer.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

TlpajeWriter *tlpaje_open_fd(int fd) {
    const int flags = fcntl(fd, F_GETFL);
    if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY) {
        (void)TLP_FAIL(TLPAJE_ERROR_IO, "File descriptor %d is not open for writing", fd);
        return NULL;
    }

    TlpajeWriter *writer = aligned_alloc(_Alignof(TlpajeWriter), sizeof *writer);
    if (writer != NULL)
        *writer = (TlpajeWriter){.root_type = {.alias = tlp_alias(0),
                                               .kind = TLP_DEFINE_CONTAINER_TYPE,
                                               .writer = writer,
                                               .name = "0"}};
    if (writer == NULL || !tlp_lanes_init(&writer->lanes, fd)) {
        free(writer);
        (void)TLP_FAIL_MEMORY();
        return NULL;
    }
    tlp_containers_init(writer);
    tlp_write_header(&writer->lanes);
    return writer;
}

TlpajeWriter *tlpaje_open(const char *path) {
    if (path == NULL) {
        (void)TLP_FAIL_NULL("path");
        return NULL;
    }
    const int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (fd < 0) {
        (void)TLP_FAIL(TLPAJE_ERROR_IO, "Cannot create %.800s: %m", path);
        return NULL;
    }

    TlpajeWriter *writer = tlpaje_open_fd(fd);
    if (writer != NULL)
        writer->owns_fd = true;
    else
        close(fd);
    return writer;
}

TlpajeStatus tlpaje_set_origin(TlpajeWriter *writer, double origin) {
    if (writer == NULL)
        return TLP_FAIL_NULL("writer");
    if (!isfinite(origin) || (fabs(origin) < 0x1p62 && (double)(int64_t)origin != origin))
        return TLP_FAIL(TLPAJE_ERROR_ARGUMENT, "The origin is not a whole number");

    tlp_lanes_lock_all(&writer->lanes);
    const bool is_in_time =
        writer->n_containers == 0 && writer->root.n_tracks == 0 && !writer->root.is_destroyed;
    if (is_in_time)
        writer->lanes.origin = origin;
    tlp_lanes_unlock_all(&writer->lanes);
    return is_in_time ? TLPAJE_OK
                      : TLP_FAIL(TLPAJE_ERROR_TIME, "The origin must be set before any event");
}

TlpajeStatus tlpaje_flush(TlpajeWriter *writer) {
    if (writer == NULL)
        return TLP_FAIL_NULL("writer");
    for (size_t i = 0; i < TLP_N_LANES; i++) {
        TlpLane *lane = &writer->lanes.lanes[i];
        pthread_mutex_lock(&lane->lock);
        tlp_lane_flush(&writer->lanes, lane);
        pthread_mutex_unlock(&lane->lock);
    }
    return tlp_lanes_status(&writer->lanes);
}

TlpajeStatus tlpaje_close(TlpajeWriter *writer) {
    if (writer == NULL)
        return TLP_FAIL_NULL("writer");

    TlpajeStatus status = tlp_containers_finish(writer);
    tlpaje_flush(writer);
    /* NFS reports a full disk only now. */
    if (writer->owns_fd && close(writer->lanes.fd) != 0 && writer->lanes.error == 0)
        writer->lanes.error = errno;
    if (writer->lanes.error != 0)
        status = tlp_lanes_status(&writer->lanes);

    tlp_containers_free(writer);
    tlp_types_free(writer);
    tlp_lanes_clear(&writer->lanes);
    free(writer);
    return status;
}

TlpajeType *tlpaje_root_type(TlpajeWriter *writer) {
    if (writer == NULL)
        (void)TLP_FAIL_NULL("writer");
    return writer != NULL ? &writer->root_type : NULL;
}

TlpajeContainer *tlpaje_root(TlpajeWriter *writer) {
    if (writer == NULL)
        (void)TLP_FAIL_NULL("writer");
    return writer != NULL ? &writer->root : NULL;
}
