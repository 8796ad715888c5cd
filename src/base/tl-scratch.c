#include "tl-scratch.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/mman.h>
#include <sys/resource.h>

static gpointer map_file(const char *folder, gsize size) {
    g_autofree char *path = g_build_filename(folder, "draft-XXXXXX", NULL);
    gpointer memory = MAP_FAILED;
    struct rlimit limit;

    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && size > limit.rlim_cur)
        return NULL;

    const int descriptor = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (descriptor < 0)
        return NULL;
    g_unlink(path);
    /* Otherwise a full disk would show as a crash on first touch. */
    if (posix_fallocate(descriptor, 0, (off_t)size) == 0)
        memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    g_close(descriptor, NULL);
    return memory != MAP_FAILED ? memory : NULL;
}

gpointer tl_scratch_get(TlScratch *self, gsize size) {
    if (self->memory != NULL && size <= self->size)
        return self->memory;

    tl_scratch_clear(self);
    self->size = size + size / 8 + 1;
    self->memory = size > self->allowance ? map_file(self->folder, self->size) : NULL;
    self->is_mapped = self->memory != NULL;
    if (self->memory == NULL)
        self->memory = g_malloc(self->size);
    return self->memory;
}

void tl_scratch_clear(TlScratch *self) {
    if (self->is_mapped)
        munmap(self->memory, self->size);
    else
        g_free(self->memory);
    *self = (TlScratch){.folder = self->folder, .allowance = self->allowance};
}
