/* A frame of tabs. The centre and the edges use the same kind, so any tab fits anywhere. */
#pragma once

#include <adwaita.h>
#include <libpanel.h>

#define TL_TYPE_PANE (tl_pane_get_type())
G_DECLARE_FINAL_TYPE(TlPane, tl_pane, TL, PANE, PanelFrame)

TlPane *tl_pane_new(void);

/* The pane that `widget` lies in, or NULL. */
TlPane *tl_pane_of(GtkWidget *widget);

AdwTabView *tl_pane_get_tab_view(TlPane *self);

/* The grid that it lies in, or NULL at an edge. */
PanelGrid *tl_pane_get_grid(TlPane *self);

void tl_pane_make_room_for_source(TlPane *self);
void tl_pane_make_room_for_timeline(TlPane *self);
void tl_pane_make_room_for_lists(TlPane *self);

/* Adds a new page, or takes one from another pane without closing it. */
void tl_pane_take(TlPane *self, PanelWidget *page);
