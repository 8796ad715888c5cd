/* Writes a trace, or a part of it, as a Paje file that PajeNG and ViTE accept. */
#pragma once

#include "tl-meter.h"
#include "tl-trace.h"

typedef struct {
    /* States and variables are cut at its ends, and it holds both. A link must lie within it. */
    TlTimeRange range;
    /* With their descendants; a link needs both of its ends. With none, all are written. */
    const guint32 *containers;
    guint n_containers;
} TlTraceCut;

/* Whether the extension of `path` names the format. */
gboolean tl_paje_export_check_path(const char *path, GError **error);

/* Blocks. On failure an older file stays as it was. `n_cut_links` gets the number of links that
 * were left out although one of their ends is in the cut. */
gboolean tl_paje_export(const TlTrace *trace, const TlTraceCut *cut, const char *path,
                        TlMeter *meter, guint64 *n_cut_links, GError **error);
