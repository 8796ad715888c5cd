/* The page of one source file. It shows the file or, where the selected run measured another text
 * and nobody is editing, that text. */
#pragma once

#include "tl-code-view.h"
#include "tl-tool.h"

#define TL_TYPE_SOURCE_PAGE (tl_source_page_get_type())
G_DECLARE_FINAL_TYPE(TlSourcePage, tl_source_page, TL, SOURCE_PAGE, TlTool)

TlSourcePage *tl_source_page_new(TlBus *bus);

/* With NULL, the page says why the selected function has no source. */
void tl_source_page_set_file(TlSourcePage *self, TlDocument *file);
TlDocument *tl_source_page_get_file(TlSourcePage *self);
TlCodeView *tl_source_page_get_code(TlSourcePage *self);

/* A preview may be given another file. It stops being one when it is kept, edited or pinned. */
gboolean tl_source_page_is_preview(TlSourcePage *self);
void tl_source_page_keep(TlSourcePage *self);

/* Whether the change that the bus is announcing was made in this page. */
gboolean tl_source_page_is_publishing(TlSourcePage *self);

/* Whether it has the keyboard, and was edited since the run was selected. */
gboolean tl_source_page_is_being_typed_in(TlSourcePage *self);

/* These take effect as soon as the text is read. */
void tl_source_page_reveal_selection(TlSourcePage *self);
void tl_source_page_reveal_current_line(TlSourcePage *self, guint32 line);
/* See tl_sources_open_at(). */
void tl_source_page_point_at(TlSourcePage *self, guint32 line, guint32 column);
void tl_source_page_focus(TlSourcePage *self);
