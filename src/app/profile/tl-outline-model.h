/* An outline as a list model. Items carry nothing and are made on request: a row finds its line by
 * its position. */
#pragma once

#include "tl-outline.h"

#include <gio/gio.h>

#define TL_TYPE_OUTLINE_MODEL (tl_outline_model_get_type())
G_DECLARE_FINAL_TYPE(TlOutlineModel, tl_outline_model, TL, OUTLINE_MODEL, GObject)

TlOutlineModel *tl_outline_model_new(void);

/* NULL at first. */
TlOutline *tl_outline_model_get_outline(TlOutlineModel *self);
void tl_outline_model_set_outline(TlOutlineModel *self, TlOutline *outline);

/* NULL past the end. */
const TlOutlineLine *tl_outline_model_get_line(TlOutlineModel *self, guint position);

/* Like those of the outline. */
void tl_outline_model_set_open(TlOutlineModel *self, guint position, gboolean is_open);
guint32 tl_outline_model_reveal(TlOutlineModel *self, TlFunctionId function, TlNodeId path);
