#include "tl-spots.h"

#include "tl-line-edit.h"

TlSpot tl_spot_describe(const GtkTextIter *place, TlSpotText text) {
    TlTrackingBuffer *buffer = TL_TRACKING_BUFFER(gtk_text_iter_get_buffer(place));
    const guint32 line = gtk_text_iter_get_line(place) + 1;
    const guint32 offset = gtk_text_iter_get_line_offset(place);

    return (TlSpot){text, line, offset + 1, 0, tl_tracking_buffer_dup_line(buffer, line), offset};
}

static gboolean has_context(const TlSpot *spot, const GtkTextIter *place) {
    if (spot->context == NULL)
        return TRUE;

    GtkTextIter start = *place;
    gtk_text_iter_backward_chars(&start, (int)spot->lead);
    GtkTextIter end = start;
    gtk_text_iter_forward_chars(&end, (int)g_utf8_strlen(spot->context, -1));

    g_autofree char *there = gtk_text_iter_get_slice(&start, &end);
    return g_str_equal(there, spot->context);
}

/* Only its first word is sure to be written as the index spells it: not "~ Name" or "operator ()".
 */
static gboolean has_name(const TlSpot *spot, const GtkTextIter *place) {
    GtkTextIter at = *place;

    for (const char *name = spot->context;
         name != NULL && tl_is_name_character(g_utf8_get_char(name));
         name = g_utf8_next_char(name), gtk_text_iter_forward_char(&at))
        if (gtk_text_iter_get_char(&at) != g_utf8_get_char(name))
            return FALSE;
    return TRUE;
}

static gboolean go_to_nearest_context(const TlSpot *spot, GtkTextIter *place) {
    const int line = gtk_text_iter_get_line(place);
    GtkTextIter from = *place;
    GtkTextIter after;
    GtkTextIter before;

    gtk_text_iter_set_line_offset(&from, 0);
    const gboolean has_after =
        gtk_text_iter_forward_search(&from, spot->context, 0, &after, NULL, NULL);
    const gboolean has_before =
        gtk_text_iter_backward_search(&from, spot->context, 0, &before, NULL, NULL);
    if (!has_after && !has_before)
        return FALSE;

    *place = has_after && (!has_before || gtk_text_iter_get_line(&after) - line <=
                                              line - gtk_text_iter_get_line(&before))
                 ? after
                 : before;
    gtk_text_iter_forward_chars(place, (int)spot->lead);
    return TRUE;
}

gboolean tl_spot_find(const TlSpot *spot, TlTrackingBuffer *buffer, const TlVersion *indexed,
                      GtkTextIter *place) {
    if (spot->text == TL_SPOT_IN_INDEXED_TEXT && indexed != NULL)
        return tl_tracking_buffer_locate(buffer, indexed, spot->line, spot->column, place) &&
               has_name(spot, place);

    *place = tl_tracking_buffer_get_code_start(buffer, spot->line);
    gtk_text_buffer_get_iter_at_line_offset(GTK_TEXT_BUFFER(buffer), place,
                                            gtk_text_iter_get_line(place), (int)spot->column - 1);
    /* A name alone occurs too often to be searched for. */
    if (spot->text == TL_SPOT_IN_INDEXED_TEXT)
        return has_name(spot, place);
    return has_context(spot, place) || go_to_nearest_context(spot, place);
}
