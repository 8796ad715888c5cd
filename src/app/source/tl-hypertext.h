/* Makes a view's text read as hypertext: it colours the names that the index knows, follows them,
 * and tints the selected definition. */
#pragma once

#include "tl-code-view.h"
#include "tl-tool.h"

#define TL_TYPE_HYPERTEXT (tl_hypertext_get_type())
G_DECLARE_FINAL_TYPE(TlHypertext, tl_hypertext, TL, HYPERTEXT, GObject)

/* `code` lies in `tool`, which must drop it when it is disposed. */
TlHypertext *tl_hypertext_new(TlCodeView *code, TlTool *tool);

/* After the tool's selection or the text has changed. `text` says which text is in view. */
void tl_hypertext_update(TlHypertext *self, TlSpotText text);

/* Goes to the spot of the tool's selection. */
void tl_hypertext_reveal_spot(TlHypertext *self);

/* Whether the change that the bus is announcing must leave the view as it is. */
gboolean tl_hypertext_is_publishing(TlHypertext *self);
