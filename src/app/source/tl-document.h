/* A source file as it is edited, or a fixed text. Pages of the same file share one. It follows the
 * disk while it has no edits, and never overwrites a change from outside unasked.
 *
 * Signals:
 *   updated ()   after any change of its status
 *   reloaded ()  after the whole text was replaced; "updated" follows
 *   stored ()    after a save, or after another program's change was read
 */
#pragma once

#include "tl-indentation.h"
#include "tl-text.h"
#include "tl-underlines.h"

typedef struct {
    gboolean is_ready;  /* the first read has ended, well or not */
    GError *read_error; /* why there is no text to show */
    GError *save_error; /* of the last save */
    GBytes *bytes;      /* as last read or saved */
    gint64 modified;    /* of those, in seconds since 1970 */
    const char *charset;
    gboolean has_byte_order_mark;
    TlLineEnds line_ends;
    TlIndentation indentation;
    gboolean is_edited;
    gboolean is_recovered; /* the edits came from a draft */
    gboolean is_writable;
    gboolean is_undecodable; /* a save would change other bytes, so it must not be edited */
    gboolean has_conflict;   /* edited here, and changed on disk too */
} TlDocumentStatus;

#define TL_TYPE_DOCUMENT (tl_document_get_type())
G_DECLARE_FINAL_TYPE(TlDocument, tl_document, TL, DOCUMENT, GObject)

TlDocument *tl_document_new_for_file(const char *path);
TlDocument *tl_document_new_for_bytes(const char *path, GBytes *bytes);
/* The file as it was edited from `base` to `text`, whatever it holds now. */
TlDocument *tl_document_new_for_draft(const char *path, GBytes *base, const char *text);

const char *tl_document_get_path(TlDocument *self);
TlTrackingBuffer *tl_document_get_buffer(TlDocument *self);
TlUnderlines *tl_document_get_underlines(TlDocument *self);
const TlDocumentStatus *tl_document_get_status(TlDocument *self);

char *tl_document_dup_text(TlDocument *self);

/* For what is typed from now on. */
void tl_document_set_indentation(TlDocument *self, TlIndentation indentation);

/* Looks at the disk now: a network file system reports no change made from another machine. */
void tl_document_check_disk(TlDocument *self);
void tl_document_discard_edits(TlDocument *self);

/* Does nothing without edits. `overwrite` gives up a change that another program made. */
void tl_document_save_async(TlDocument *self, gboolean overwrite, GAsyncReadyCallback callback,
                            gpointer user_data);
gboolean tl_document_save_finish(TlDocument *self, GAsyncResult *result, GError **error);
