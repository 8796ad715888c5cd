#include "tl-columns.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum {
    TAB_WIDTH = 8
};

void tl_line_cache_clear(TlLineCache *self) {
    g_free(self->file);
    g_free(self->text);
    *self = (TlLineCache){0};
}

char *tl_line_cache_dup_line(TlLineCache *self, const char *file, guint line) {
    if (g_strcmp0(self->file, file) != 0) {
        tl_line_cache_clear(self);
        self->file = g_strdup(file);
        if (file != NULL && g_file_test(file, G_FILE_TEST_IS_REGULAR))
            g_file_get_contents(file, &self->text, NULL, NULL);
    }
    if (self->text == NULL || line == 0)
        return NULL;

    if (self->cursor == NULL || self->cursor_line > line) {
        self->cursor = self->text;
        self->cursor += g_str_has_prefix(self->text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
        self->cursor_line = 1;
    }
    for (; self->cursor_line < line; self->cursor_line++) {
        const char *end = strchr(self->cursor, '\n');
        if (end == NULL)
            return NULL;
        self->cursor = end + 1;
    }
    return g_strchomp(g_strndup(self->cursor, strcspn(self->cursor, "\n")));
}

/* Moves past one letter, and returns the cells used up to there. */
static guint advance(const char **text, guint cells) {
    const gunichar letter = g_utf8_get_char_validated(*text, -1);

    if (!g_unichar_validate(letter)) {
        *text += 1;
        return cells + 1;
    }
    *text = g_utf8_next_char(*text);
    if (letter == '\t')
        return cells + TAB_WIDTH - cells % TAB_WIDTH;
    return g_unichar_iszerowidth(letter) ? cells : cells + 1 + g_unichar_iswide(letter);
}

guint tl_columns_count_cells(const char *line) {
    guint cells = 0;

    while (*line != '\0')
        cells = advance(&line, cells);
    return cells;
}

guint tl_columns_cell_to_byte(const char *line, guint cell) {
    const char *letter = line;

    for (guint cells = 0; *letter != '\0';) {
        const char *next = letter;
        cells = advance(&next, cells);
        if (cells >= cell)
            break;
        letter = next;
    }
    return (guint)(letter - line) + 1;
}
