/* A scrolling view of source text, which jumps straight to a line.
 *
 * Signals:
 *   document-changed ()
 *   line-clicked ()      after a click has placed the cursor; a handler returns TRUE to end it
 */
#pragma once

#include "tl-document.h"

#include <adwaita.h>

#define TL_TYPE_CODE_VIEW (tl_code_view_get_type())
G_DECLARE_FINAL_TYPE(TlCodeView, tl_code_view, TL, CODE_VIEW, AdwBin)

GtkTextView *tl_code_view_get_text_view(TlCodeView *self);
void tl_code_view_set_document(TlCodeView *self, TlDocument *document);
/* NULL before the first is set. */
TlDocument *tl_code_view_get_document(TlCodeView *self);

GtkTextIter tl_code_view_get_cursor(TlCodeView *self);

/* Puts the cursor on `line`, and shows `first_line` too if both fit. Lines count from 1. */
void tl_code_view_go_to(TlCodeView *self, guint32 line, guint32 first_line);
void tl_code_view_go_to_place(TlCodeView *self, const GtkTextIter *place, guint32 first_line);

/* Takes the popover, and opens it at a place. */
void tl_code_view_show_popover(TlCodeView *self, GtkWidget *popover, const GtkTextIter *place);

/* Whether a point of the text view is not in a gutter. */
gboolean tl_code_view_is_over_text(TlCodeView *self, double x, double y);
/* The character at a point of the text view, if there is one; `place` is the nearest if not. */
gboolean tl_code_view_find_character(TlCodeView *self, double x, double y, GtkTextIter *place);

/* Puts the cursor at the start of so many lines, and scrolls only if they are not all in view. */
void tl_code_view_show_start(TlCodeView *self, const GtkTextIter *start, guint32 n_lines);
/* Selects a stretch, and scrolls only if it is out of view. */
void tl_code_view_select(TlCodeView *self, const GtkTextIter *start, const GtkTextIter *end);
/* NULL unless a part of one line is selected. */
char *tl_code_view_dup_selected_phrase(TlCodeView *self);
