/* Shared by the files that make up TlHypertext. */
#pragma once

#include "tl-hypertext.h"
#include "tl-name-links.h"

struct _TlHypertext {
    GObject parent_instance;

    TlCodeView *code;
    TlTool *tool;
    TlSpotText text;
    GSignalGroup *buffer_signals;
    GSimpleActionGroup *actions;
    gboolean is_publishing;

    TlIndex *index;     /* the one that `links` were last asked of */
    GBytes *saved;      /* and the file's bytes then */
    GBytes *indexed;    /* the version that it has; or NULL */
    TlNameLinks *links; /* NULL, or perhaps an earlier index's while `loading` */
    GCancellable *loading;
    int unsure_offset; /* of the cursor, if the index will know the place better; otherwise -1 */

    guint paint_source;
    int first_painted; /* lines, from 0 */
    int end_painted;
    int first_edited; /* since then */
    int end_edited;
    int n_lines;

    gboolean has_pointer;
    double pointer_x;
    double pointer_y;
    gboolean is_underlining;

    GCancellable *resolving;
    GPtrArray *choices; /* of TlSelection, for the items of a menu */
};

/* tl-hypertext.c */
TlTrackingBuffer *tl_hypertext_get_buffer(TlHypertext *self);
/* For a command that comes before the links have been loaded. */
void tl_hypertext_wait_for_links(TlHypertext *self);
/* The TlNameLink of each meaning of the name at a character or, if `may_end_there`, just before it.
 */
GArray *tl_hypertext_list_links_at(TlHypertext *self, const GtkTextIter *place,
                                   gboolean may_end_there);
const TlSymbol *tl_hypertext_find_enclosing(TlHypertext *self);

/* tl-hypertext-paint.c */
void tl_hypertext_init_painting(TlHypertext *self);
void tl_hypertext_repaint(TlHypertext *self);
void tl_hypertext_paint_soon(TlHypertext *self);
/* With NULL, nothing is underlined. */
void tl_hypertext_underline(TlHypertext *self, const GtkTextIter *start, int n_characters);

/* tl-hypertext-actions.c: these act on the name at the cursor. */
void tl_hypertext_init_actions(TlHypertext *self);
void tl_hypertext_update_actions(TlHypertext *self);
void tl_hypertext_follow(TlHypertext *self);
/* Makes the cursor's place the bus's, so that Back returns to it. `symbol` may be NULL. */
void tl_hypertext_select_here(TlHypertext *self, const TlSymbol *symbol);
/* Of the name at any place. FALSE if it has none. */
gboolean tl_hypertext_show_card(TlHypertext *self, const GtkTextIter *place);

/* tl-hypertext-pointer.c */
void tl_hypertext_init_pointer(TlHypertext *self);
