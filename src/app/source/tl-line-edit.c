#include "tl-line-edit.h"

gboolean tl_is_name_character(gunichar character) {
    return character == '_' || character == '$' || g_unichar_isalnum(character);
}

/* After one of these, what came before no longer decides whose member a name is. */
static gboolean starts_afresh(gunichar character) {
    return g_unichar_isspace(character) || character == '(' || character == '[' ||
           character == ',' || character == ';' || character == '=';
}

TlLineEdit tl_line_edit_between(const char *old_line, const char *new_line) {
    glong n_old = 0;
    glong n_new = 0;
    g_autofree gunichar *old = g_utf8_to_ucs4_fast(old_line, -1, &n_old);
    g_autofree gunichar *new = g_utf8_to_ucs4_fast(new_line, -1, &n_new);
    const int shift = (int)(n_new - n_old);
    int head = 0;
    int tail = (int)n_old;

    while (head < MIN(n_old, n_new) && old[head] == new[head])
        head++;
    if (head == n_old && shift == 0)
        return (TlLineEdit){head, tail, 0};
    if (tl_is_name_character(old[head]) || tl_is_name_character(new[head]))
        while (head > 0 && tl_is_name_character(old[head - 1]))
            head--;

    while (tail > head && tail + shift > head && old[tail - 1] == new[tail + shift - 1])
        tail--;
    while (tail < n_old && !((tail == 0 || starts_afresh(old[tail - 1])) &&
                             (tail + shift == 0 || starts_afresh(new[tail + shift - 1]))))
        tail++;
    return (TlLineEdit){head, tail, shift};
}

int tl_line_edit_move(const TlLineEdit *self, int start, int length) {
    if (start + length <= self->head_end)
        return start;
    return start >= self->tail_start ? start + self->shift : -1;
}
