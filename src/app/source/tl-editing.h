/* Edits that know about code. Each acts at the cursor, and is undone in one step. */
#pragma once

#include "tl-indentation.h"
#include "tl-tracking-buffer.h"

/* Starts an indented line, with the line end that its neighbour has. */
void tl_editing_break_line(TlTrackingBuffer *buffer, TlIndentation indentation);

/* Aligns a closing brace that starts its line, just before the cursor, with its statement. */
void tl_editing_align_brace(TlTrackingBuffer *buffer);

/* Comments the selected lines out or, if all are comments, in. FALSE if the language has none. */
gboolean tl_editing_toggle_comment(TlTrackingBuffer *buffer);
