/* The Browser's list of one class's methods, inherited ones included. */
#pragma once

#include "tl-catalog.h"
#include "tl-gestures.h"

#include <adwaita.h>

#define TL_TYPE_METHODS (tl_methods_get_type())
G_DECLARE_FINAL_TYPE(TlMethods, tl_methods, TL, METHODS, GtkBox)

void tl_methods_attach(TlMethods *self, TlTool *tool);

/* Selects a symbol, and turns to its class unless it is a method of the one that is shown. Returns
 * the id of the class that is shown then, or 0. */
TlSymbolId tl_methods_show(TlMethods *self, TlCatalog *catalog, TlSymbolId selected,
                           gboolean by_cost);

gboolean tl_methods_has(TlMethods *self, TlSymbolId id);
