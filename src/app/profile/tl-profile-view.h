/* The base of the Profile tool's views. Only the visible one is told of changes, so each compares
 * what it is given with what it shows. */
#pragma once

#include "tl-outline.h"
#include "tl-picture.h"
#include "tl-tool.h"

/* The state of the tool's controls. */
typedef struct {
    const char *search;
    TlGrouping grouping;
    gboolean is_bottom_up;
    gboolean as_shares;
    TlBarUnit unit;
    gboolean is_unfolded; /* every bar has a row of its own */
} TlViewOptions;

#define TL_TYPE_PROFILE_VIEW (tl_profile_view_get_type())
G_DECLARE_DERIVABLE_TYPE(TlProfileView, tl_profile_view, TL, PROFILE_VIEW, GtkWidget)

struct _TlProfileViewClass {
    GtkWidgetClass parent_class;

    /* `selection` has costs. */
    void (*show)(TlProfileView *self, TlSelection *selection, const TlViewOptions *options);
    /* The user pressed Enter in the search field. */
    void (*accept_search)(TlProfileView *self);
    /* Optional. The user asked to see the selected function here. */
    void (*present_function)(TlProfileView *self);

    /* A view has one of these two. */
    void (*list_outlines)(TlProfileView *self, GPtrArray *outlines);
    /* FALSE if there is none yet. `of_function` asks for the chart of the selected function. */
    gboolean (*describe_picture)(TlProfileView *self, gboolean of_function, TlPicture *picture);
};

void tl_profile_view_show(TlProfileView *self, TlSelection *selection,
                          const TlViewOptions *options);

/* Adds the items that show the selected function in the tool's other views. */
void tl_profile_view_add_view_items(GMenu *section);

void tl_profile_view_unparent_children(GtkWidget *widget);
