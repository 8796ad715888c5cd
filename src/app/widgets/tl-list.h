/* A list of any length, whose lines are asked for when they come into view. New content reuses the
 * rows that are there, so it takes as long as drawing them. */
#pragma once

#include "tl-list-row.h"

#include <adwaita.h>

#define TL_TYPE_LIST (tl_list_get_type())
G_DECLARE_FINAL_TYPE(TlList, tl_list, TL, LIST, AdwBin)

typedef TlListLine (*TlListLineFunc)(guint position, gpointer user_data);

/* Call it first. `name` is for screen readers. */
void tl_list_set_source(TlList *self, const char *name, TlListLineFunc new_line,
                        gpointer user_data);

/* For tl_gestures_attach(). Its items are marked, and only their positions mean anything. */
GtkWidget *tl_list_get_view(TlList *self);

/* Every line has changed. What was in view now lies `shift` lines further down, and stays in view.
 */
void tl_list_refill(TlList *self, guint count, int shift);

/* Shown while it is empty. */
void tl_list_set_placeholder(TlList *self, const char *text);

/* These four give or take GTK_INVALID_LIST_POSITION for none. */
guint tl_list_get_top(TlList *self);
guint tl_list_get_position_at(TlList *self, GtkWidget *picked);
guint tl_list_get_selected(TlList *self);
void tl_list_select(TlList *self, guint position);

/* Scrolls there, as soon as the list is shown. */
void tl_list_reveal(TlList *self, guint position);
/* Gives the keyboard to the selected line, or else the first. FALSE if it is empty. */
gboolean tl_list_take_focus(TlList *self);
