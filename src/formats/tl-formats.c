#include "tl-formats.h"

#include "tl-raw-run.h"
#include "tl-run-store.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

static const TlReader *const readers[] = {
    &tl_run_store_reader,
    &tl_raw_run_reader,
};

static const TlReader *find_reader(const char *path) {
    for (gsize i = 0; i < G_N_ELEMENTS(readers); i++)
        if (readers[i]->recognises(path))
            return readers[i];
    return NULL;
}

gboolean tl_formats_can_read(const char *path) {
    return find_reader(path) != NULL;
}

TlRun *tl_formats_read(const char *path, GCancellable *cancellable, GError **error) {
    if (g_access(path, R_OK) != 0) {
        const int cause = errno;
        g_set_error(error, G_IO_ERROR, g_io_error_from_errno(cause), _("Cannot open “%s”: %s."),
                    path, g_strerror(cause));
        return NULL;
    }

    const TlReader *reader = find_reader(path);
    if (reader == NULL) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                    _("“%s” is not a run that Tautline can read. Runs are folders named *.tlrun."),
                    path);
        return NULL;
    }
    return reader->read(path, cancellable, error);
}
