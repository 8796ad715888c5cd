/* The selection bus: one for each project window. Tools publish to it and watch it, and never
 * call each other.
 *
 * Signals:
 *   changed (TlSelectedParts parts)  after each change of the selection or its history
 *   repeated ()                      when the user selects again what is selected
 *   recoloured ()                    see tl_bus_recolour()
 */
#pragma once

#include "tl-selection.h"

#define TL_TYPE_BUS (tl_bus_get_type())
G_DECLARE_FINAL_TYPE(TlBus, tl_bus, TL, BUS, GObject)

TlBus *tl_bus_new(void);

TlSelection *tl_bus_get_selection(TlBus *self);

/* Takes `selection`, and makes it the current one. */
void tl_bus_publish(TlBus *self, TlSelection *selection);

/* The same, in place of the current step of the history: for a selection that is being dragged. */
void tl_bus_amend(TlBus *self, TlSelection *selection);

/* Gives every step of the history that has the same run this code. It is no step itself. */
void tl_bus_set_code(TlBus *self, TlCode *code);

/* Tells the tools that the legend of a run has changed. */
void tl_bus_recolour(TlBus *self);

gboolean tl_bus_can_go_back(TlBus *self);
gboolean tl_bus_can_go_forward(TlBus *self);
void tl_bus_go_back(TlBus *self);
void tl_bus_go_forward(TlBus *self);

/* Drops a deleted run from the selection and the history. */
void tl_bus_forget_run(TlBus *self, const char *run_path);
