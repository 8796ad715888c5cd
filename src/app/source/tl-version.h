/* One text of a file, by lines, as a compiler or the index counts them: from 1, with columns in the
 * file's own bytes from 1. Any thread may use it. */
#pragma once

#include <glib.h>

typedef struct {
    GBytes *bytes;
    const char *charset; /* static */
    GArray *line_starts; /* of gsize */
} TlVersion;

TlVersion *tl_version_new(GBytes *bytes, const char *charset);
void tl_version_free(TlVersion *self);

/* As UTF-8, without its line end; "" if there is no such line. */
char *tl_version_dup_line(const TlVersion *self, guint32 line);

/* How many characters of that precede a column. */
int tl_version_count_characters(const TlVersion *self, guint32 line, guint32 column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlVersion, tl_version_free)
