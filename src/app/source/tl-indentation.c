#include "tl-indentation.h"

#include <string.h>

enum {
    USUAL_WIDTH = 4,
    CLASSIC_TAB = 8,
    SURE_STEP = 5, /* the weight of one that follows a brace */
};

typedef struct {
    guint n_tabbed;
    guint n_spaced;
    guint n_deeply_spaced;        /* past a tab's width */
    guint steps[CLASSIC_TAB + 1]; /* how often a block starts that much further in */
} Habits;

int tl_indentation_measure(TlIndentation self, const char *line) {
    int columns = 0;

    for (; *line == ' ' || *line == '\t'; line++)
        columns += *line == ' ' ? 1 : self.tab_width - columns % self.tab_width;
    return columns;
}

char *tl_indentation_dup_blanks(TlIndentation self, int columns) {
    const int n_tabs = self.uses_tabs ? columns / self.tab_width : 0;
    char *blanks = g_strnfill(n_tabs + columns - n_tabs * self.tab_width, ' ');

    memset(blanks, '\t', n_tabs);
    return blanks;
}

static char get_last_character(const char *start, const char *end) {
    while (end > start + 1 && g_ascii_isspace(end[-1]))
        end--;
    return end[-1];
}

/* Lines that go on with a comment or a statement are aligned, not indented. So are labels. */
static Habits observe(const char *text) {
    const TlIndentation classic = {.tab_width = CLASSIC_TAB};
    Habits habits = {0};
    char last = ';'; /* of the line before */
    int previous = 0;

    for (const char *end = text, *line = text; *line != '\0'; line = end + strspn(end, "\r\n")) {
        const char *code = line + strspn(line, " \t");
        end = code + strcspn(code, "\r\n");
        if (code == end || *code == '*' || g_str_has_prefix(code, "public:") ||
            g_str_has_prefix(code, "protected:") || g_str_has_prefix(code, "private:"))
            continue;

        const int columns = tl_indentation_measure(classic, line);
        if (*code != '#' && strchr(",(\\&|=+?", last) == NULL) {
            habits.n_tabbed += *line == '\t';
            habits.n_spaced += *line == ' ' && columns > 1;
            habits.n_deeply_spaced += *line == ' ' && columns >= CLASSIC_TAB;
            if (columns > previous && columns - previous <= CLASSIC_TAB)
                habits.steps[columns - previous] += last == '{' ? SURE_STEP : 1;
            previous = columns;
        }
        last = get_last_character(code, end);
    }
    return habits;
}

TlIndentation tl_indentation_infer(const char *text) {
    const Habits habits = observe(text);
    int width = USUAL_WIDTH;

    for (int step = 2; step <= CLASSIC_TAB; step++)
        if (habits.steps[step] > habits.steps[width])
            width = step;

    /* The GNU manner: levels of a few spaces, with a tab for every eight. */
    if (habits.n_tabbed > 4 * habits.n_deeply_spaced && 8 * habits.n_spaced > habits.n_tabbed &&
        20 * habits.n_tabbed > habits.n_spaced && width < CLASSIC_TAB)
        return (TlIndentation){TRUE, width, CLASSIC_TAB};
    if (habits.n_tabbed > habits.n_spaced)
        return (TlIndentation){TRUE, USUAL_WIDTH, USUAL_WIDTH};
    return (TlIndentation){FALSE, width, habits.n_tabbed > 0 ? CLASSIC_TAB : width};
}
