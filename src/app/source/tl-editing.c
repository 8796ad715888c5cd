#include "tl-editing.h"

/* An unbalanced bracket must not cost a walk through the whole file at each key. */
enum {
    MOST_LINES_BACK = 5000
};

static GtkTextIter get_cursor(GtkTextBuffer *buffer) {
    GtkTextIter cursor;

    gtk_text_buffer_get_iter_at_mark(buffer, &cursor, gtk_text_buffer_get_insert(buffer));
    return cursor;
}

static GtkTextIter get_code_start(const GtkTextIter *place) {
    return tl_tracking_buffer_get_code_start(TL_TRACKING_BUFFER(gtk_text_iter_get_buffer(place)),
                                             gtk_text_iter_get_line(place) + 1);
}

static gboolean is_code(const GtkTextIter *place) {
    GtkSourceBuffer *buffer = GTK_SOURCE_BUFFER(gtk_text_iter_get_buffer(place));

    return !gtk_source_buffer_iter_has_context_class(buffer, place, "comment") &&
           !gtk_source_buffer_iter_has_context_class(buffer, place, "string");
}

static gboolean is_character_literal(const GtkTextIter *place) {
    GtkTextIter before = *place;
    GtkTextIter after = *place;

    return gtk_text_iter_backward_char(&before) && gtk_text_iter_get_char(&before) == '\'' &&
           gtk_text_iter_forward_char(&after) && gtk_text_iter_get_char(&after) == '\'';
}

/* Moves from a closing bracket to its partner, if it has one. */
static gboolean go_to_opener(GtkTextIter *place, gunichar opener) {
    const gunichar closer = gtk_text_iter_get_char(place);
    const int first_line = gtk_text_iter_get_line(place) - MOST_LINES_BACK;
    GtkTextIter at = *place;
    int depth = 1;

    while (depth > 0 && gtk_text_iter_backward_char(&at) &&
           gtk_text_iter_get_line(&at) >= first_line) {
        const gunichar character = gtk_text_iter_get_char(&at);
        if ((character == opener || character == closer) && is_code(&at) &&
            !is_character_literal(&at))
            depth += character == closer ? 1 : -1;
    }
    if (depth == 0)
        *place = at;
    return depth == 0;
}

/* Those of the line before `end` or, where it closes parentheses, of the line that opened them. */
static char *dup_statement_blanks(const GtkTextIter *end) {
    GtkTextIter start = *end;

    while (!gtk_text_iter_starts_line(&start)) {
        gtk_text_iter_backward_char(&start);
        if (gtk_text_iter_get_char(&start) == ')' && is_code(&start) &&
            !is_character_literal(&start))
            go_to_opener(&start, '(');
    }

    const GtkTextIter code = get_code_start(&start);
    return gtk_text_iter_get_text(&start, &code);
}

static const char *find_line_end(const GtkTextIter *place) {
    GtkTextIter end = *place;

    if (!gtk_text_iter_ends_line(&end))
        gtk_text_iter_forward_to_line_end(&end);
    if (gtk_text_iter_is_end(&end) && gtk_text_iter_get_line(&end) > 0) {
        gtk_text_iter_backward_line(&end);
        return find_line_end(&end);
    }
    if (gtk_text_iter_get_char(&end) != '\r')
        return "\n";
    gtk_text_iter_forward_char(&end);
    return gtk_text_iter_get_char(&end) == '\n' ? "\r\n" : "\r";
}

static gboolean follows_open_brace(const GtkTextIter *place) {
    GtkTextIter before = *place;

    while (gtk_text_iter_backward_char(&before) &&
           g_unichar_isspace(gtk_text_iter_get_char(&before)))
        continue;
    return gtk_text_iter_get_char(&before) == '{' && is_code(&before);
}

static void break_after_code(GtkTextBuffer *buffer, GtkTextIter *cursor,
                             TlIndentation indentation) {
    const char *line_end = find_line_end(cursor);
    const gboolean opens_block = follows_open_brace(cursor);
    g_autofree char *outer = dup_statement_blanks(cursor);
    g_autofree char *inner = tl_indentation_dup_blanks(
        indentation, tl_indentation_measure(indentation, outer) + indentation.width);
    g_autofree char *start = g_strconcat(line_end, opens_block ? inner : outer, NULL);

    gtk_text_buffer_insert(buffer, cursor, start, -1);
    if (!opens_block || gtk_text_iter_get_char(cursor) != '}')
        return;

    const int offset = gtk_text_iter_get_offset(cursor);
    g_autofree char *close = g_strconcat(line_end, outer, NULL);
    gtk_text_buffer_insert(buffer, cursor, close, -1);
    gtk_text_iter_set_offset(cursor, offset);
    gtk_text_buffer_place_cursor(buffer, cursor);
}

void tl_editing_break_line(TlTrackingBuffer *buffer, TlIndentation indentation) {
    GtkTextBuffer *text = GTK_TEXT_BUFFER(buffer);

    gtk_text_buffer_begin_user_action(text);
    gtk_text_buffer_delete_selection(text, TRUE, TRUE);

    GtkTextIter cursor = get_cursor(text);
    const GtkTextIter code = get_code_start(&cursor);
    if (gtk_text_iter_compare(&cursor, &code) > 0) {
        break_after_code(text, &cursor, indentation);
    } else {
        /* The line moves down with its blanks, and leaves none behind. */
        gtk_text_iter_set_line_offset(&cursor, 0);
        gtk_text_buffer_insert(text, &cursor, find_line_end(&cursor), -1);
    }
    gtk_text_buffer_end_user_action(text);
}

void tl_editing_align_brace(TlTrackingBuffer *buffer) {
    GtkTextBuffer *text = GTK_TEXT_BUFFER(buffer);
    GtkTextIter brace = get_cursor(text);
    GtkTextIter start = get_code_start(&brace);

    if (!gtk_text_iter_backward_char(&brace) || !gtk_text_iter_equal(&brace, &start) ||
        gtk_text_iter_get_char(&brace) != '}' || !is_code(&brace) || !go_to_opener(&start, '{'))
        return;

    g_autofree char *blanks = dup_statement_blanks(&start);
    start = brace;
    gtk_text_iter_set_line_offset(&start, 0);
    gtk_text_buffer_begin_user_action(text);
    gtk_text_buffer_delete(text, &start, &brace);
    gtk_text_buffer_insert(text, &start, blanks, -1);
    gtk_text_buffer_end_user_action(text);
}

typedef struct {
    const char *opener;
    const char *closer; /* "" if the line's end closes it */
} Comment;

static void replace_in_line(GtkTextBuffer *buffer, int line, gsize index, gsize n_removed,
                            const char *added) {
    GtkTextIter start;
    GtkTextIter end;

    gtk_text_buffer_get_iter_at_line_index(buffer, &start, line, (int)index);
    gtk_text_buffer_get_iter_at_line_index(buffer, &end, line, (int)(index + n_removed));
    gtk_text_buffer_delete(buffer, &start, &end);
    gtk_text_buffer_insert(buffer, &start, added, -1);
}

static gboolean is_comment(const char *code, Comment comment) {
    return g_str_has_prefix(code, comment.opener) &&
           g_str_has_suffix(code + strlen(comment.opener), comment.closer);
}

static void uncomment(GtkTextBuffer *buffer, int line, const char *text, Comment comment) {
    const gsize start = strspn(text, " \t");
    gsize inside = start + strlen(comment.opener);
    gsize end = strlen(text) - strlen(comment.closer);

    inside += text[inside] == ' ';
    end -= *comment.closer != '\0' && end > inside && text[end - 1] == ' ';
    replace_in_line(buffer, line, end, strlen(text) - end, "");
    replace_in_line(buffer, line, start, inside - start, "");
}

static void comment_out(GtkTextBuffer *buffer, int line, const char *text, gsize margin,
                        Comment comment) {
    g_autofree char *opener = g_strconcat(comment.opener, " ", NULL);
    g_autofree char *closer = g_strconcat(" ", comment.closer, NULL);

    if (*comment.closer != '\0')
        replace_in_line(buffer, line, strlen(text), 0, closer);
    replace_in_line(buffer, line, margin, 0, opener);
}

static Comment find_comment(GtkSourceLanguage *language) {
    if (language == NULL)
        return (Comment){0};

    const char *opener = gtk_source_language_get_metadata(language, "line-comment-start");
    if (opener != NULL)
        return (Comment){opener, ""};
    return (Comment){gtk_source_language_get_metadata(language, "block-comment-start"),
                     gtk_source_language_get_metadata(language, "block-comment-end")};
}

gboolean tl_editing_toggle_comment(TlTrackingBuffer *buffer) {
    GtkTextBuffer *text = GTK_TEXT_BUFFER(buffer);
    const Comment comment = find_comment(gtk_source_buffer_get_language(GTK_SOURCE_BUFFER(buffer)));
    gboolean are_comments = TRUE;
    gsize margin = G_MAXSIZE;
    GtkTextIter start;
    GtkTextIter end;

    if (comment.opener == NULL || comment.closer == NULL)
        return FALSE;
    if (gtk_text_buffer_get_selection_bounds(text, &start, &end) && gtk_text_iter_starts_line(&end))
        gtk_text_iter_backward_line(&end);

    const int first = gtk_text_iter_get_line(&start);
    const int last = gtk_text_iter_get_line(&end);
    for (int line = first; line <= last; line++) {
        g_autofree char *content = tl_tracking_buffer_dup_line(buffer, line + 1);
        const gsize n_blanks = strspn(content, " \t");
        if (content[n_blanks] == '\0')
            continue;
        margin = MIN(margin, n_blanks);
        are_comments &= is_comment(content + n_blanks, comment);
    }

    gtk_text_buffer_begin_user_action(text);
    for (int line = first; line <= last; line++) {
        g_autofree char *content = tl_tracking_buffer_dup_line(buffer, line + 1);
        if (content[strspn(content, " \t")] == '\0')
            continue;
        if (are_comments)
            uncomment(text, line, content, comment);
        else
            comment_out(text, line, content, margin, comment);
    }
    gtk_text_buffer_end_user_action(text);
    return TRUE;
}
