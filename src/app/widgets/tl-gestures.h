/* The gestures that every tool shares, for lists and drawn views alike.
 *
 *   click, or a key that moves the focus   selects everywhere
 *   double click, Enter                    opens the detail
 *   middle click, Ctrl+I                   shows the information card
 *   right click, Menu, Shift+F10           selects and opens a menu
 *
 * The view only says what lies where. It does not publish on clicks, or on moves of its focus. */
#pragma once

#include "tl-tool.h"

typedef enum {
    TL_SUBJECT_FUNCTION,  /* also a call path, a class or any other symbol */
    TL_SUBJECT_LOCATIONS, /* a thread, a process or all of them */
    TL_SUBJECT_FILE,
    TL_SUBJECT_ITEM,  /* of a trace */
    TL_SUBJECT_OTHER, /* has no selection yet; the view's own callbacks deal with it */
} TlSubject;

/* What a gesture is aimed at. (TlTarget){0} is nothing. */
typedef struct {
    TlSelection *selection; /* new, derived from tl_tool_get_selection(); the gestures take it */
    TlSubject subject;
    GdkRectangle area; /* in the view, for popovers to point at; lists need not set it */
    GtkListItem *item; /* set by the gestures, in lists */
} TlTarget;

typedef struct {
    /* A drawn view gives these two. It is focusable, and moves its own focus on arrow keys. */
    TlTarget (*at_point)(double x, double y, gpointer user_data);
    TlTarget (*focused)(gpointer user_data);
    /* A GtkListView or GtkColumnView gives this one, and calls tl_gestures_mark_item(). */
    TlTarget (*of_item)(GtkListItem *item, gpointer user_data);

    /* Optional. By default the selection is published... */
    void (*select)(const TlTarget *target, gpointer user_data);
    /* ...the detail is that of tl_gestures_open_detail()... */
    void (*open)(const TlTarget *target, gpointer user_data);
    /* ...the card describes it (return NULL for no card)... */
    GtkWidget *(*new_card)(const TlTarget *target, gpointer user_data);
    /* ...and the menu has only the shared items. Actions must be those of the tool or above it. */
    void (*extend_menu)(const TlTarget *target, GMenu *section, gpointer user_data);
    /* Optional. The menu does not offer to go to the tool with this id. */
    const char *tool_id;
} TlGestures;

/* `view` lies in `tool`, and `gestures` is static. Double click and Enter go to `open` alone: do
 * not handle a list's "activate" signal too. */
void tl_gestures_attach(GtkWidget *view, TlTool *tool, const TlGestures *gestures,
                        gpointer user_data);

/* Shows the source of a function or file that has one, and otherwise the Inspector. */
void tl_gestures_open_detail(GtkWidget *view, const TlTarget *target);

/* Call it when a factory sets an item up, once the item has its child. One column is enough. */
void tl_gestures_mark_item(GtkListItem *item);

/* For a view whose keys arrive elsewhere, such as a gutter: these act on its focused target. */
void tl_gestures_select_focused(GtkWidget *view);
void tl_gestures_show_focused_card(GtkWidget *view);
