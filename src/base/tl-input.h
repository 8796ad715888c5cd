/* A file or standard input, decompressed if need be, as blocks of whole lines. */
#pragma once

#include <gio/gio.h>

#define TL_STANDARD_INPUT "-"

enum {
    TL_INPUT_LONGEST_LINE = 1 << 20,
    TL_INPUT_PADDING = 64
};

typedef struct TlInput TlInput;

TlInput *tl_input_open(const char *path, GError **error);
/* `name` is for messages. */
TlInput *tl_input_new_for_bytes(GBytes *bytes, const char *name);
void tl_input_free(TlInput *self);

const char *tl_input_get_name(const TlInput *self);

/* The first bytes, for telling formats apart, with a NUL after them. Call it before reading. */
const char *tl_input_peek(TlInput *self, gsize *length);

/* Replaces `lines` with text that ends with a newline, after which TL_INPUT_PADDING more bytes may
 * be read. It is empty at the end. Fails on a line that is too long; input that breaks off is no
 * failure: see tl_input_get_fault(). */
gboolean tl_input_read_lines(TlInput *self, GString *lines, GError **error);

/* Why the input ended early, or NULL. */
const char *tl_input_get_fault(const TlInput *self);

/* Whether the last line had to be given its newline. */
gboolean tl_input_ends_in_mid_line(const TlInput *self);

/* From 0 to 1; 0 throughout if the size is unknown. */
float tl_input_get_share_read(const TlInput *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlInput, tl_input_free)
