/* Where the pages of a project lie: in the panes of its window, or in windows of their own.
 * A pane that loses its last page goes away, and so does a detached window.
 *
 * Signals:
 *   changed                        soon after pages or panes came, went or moved
 *   duplicate (const char *id)     the handler adds another page of this analysis, and returns it
 */
#pragma once

#include "tl-pane.h"

/* Where a page goes when it is new, or comes back from a window of its own. */
typedef enum {
    TL_HOME_ANALYSIS, /* the centre, first */
    TL_HOME_TIMELINE, /* the centre, above the analysis */
    TL_HOME_SOURCE,   /* the centre, beside the analysis */
    TL_HOME_START_TOP,
    TL_HOME_START_BOTTOM,
    TL_HOME_END,
    TL_HOME_BOTTOM,
} TlHome;

/* The dock of a project's window, with its empty centre and edges. */
typedef struct {
    PanelDock *dock;
    PanelGrid *grid;
    PanelPaned *start;
    PanelPaned *end;
    PanelPaned *bottom;
} TlDockParts;

#define TL_TYPE_LAYOUT (tl_layout_get_type())
G_DECLARE_FINAL_TYPE(TlLayout, tl_layout, TL, LAYOUT, GObject)

/* Detached windows get `actions` as their group "project". `invitation` fills the centre while it
 * has no page. */
TlLayout *tl_layout_new(const TlDockParts *parts, GActionGroup *actions, GtkWidget *invitation);

/* Destroys the detached windows with their pages. Call it before the project's window goes. */
void tl_layout_close(TlLayout *self);

/* Takes a new page, without raising it. */
void tl_layout_add(TlLayout *self, PanelWidget *page, TlHome home);
void tl_layout_send_home(TlLayout *self, PanelWidget *page);

/* Whether a second page like this one can be open, and a new one if so. */
gboolean tl_layout_can_duplicate(PanelWidget *page);
PanelWidget *tl_layout_duplicate(TlLayout *self, PanelWidget *page);

/* A page with this id, a visible one for choice; or NULL. */
PanelWidget *tl_layout_find(TlLayout *self, const char *id);

/* Brings a page into view, and leaves the keyboard focus where it is. */
void tl_layout_raise(PanelWidget *page);
/* The same, and gives it the keyboard. */
void tl_layout_present(PanelWidget *page);

/* These return a new, empty pane, which must get a page at once. */
TlPane *tl_layout_split(TlLayout *self, TlPane *pane, GtkOrientation orientation);
TlPane *tl_layout_open_window(TlLayout *self);

/* The next (1) or previous (-1) pane of the centre, or NULL. From an edge, the centre is next. */
TlPane *tl_layout_get_neighbour(TlPane *pane, int step);

gboolean tl_layout_is_detached(TlLayout *self, TlPane *pane);

/* The detached window that has the keyboard, or else the project's. */
GtkWindow *tl_layout_get_active_window(TlLayout *self);
