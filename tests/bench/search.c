/* Prints what the search in a project finds: bench-search FOLDER TEXT [i][w][E] */
#include "tl-text-search.h"

#include <stdio.h>

static void print(const char *file, GArray *matches, gpointer user_data) {
    for (guint i = 0; i < matches->len; i++) {
        const TlPatternMatch *match = &g_array_index(matches, TlPatternMatch, i);
        printf("%s:%u:%s\n", file, match->line, match->excerpt);
    }
}

int main(int argc, char **argv) {
    if (argc != 4)
        return 2;

    g_autoptr(TlPattern) pattern =
        tl_pattern_new(argv[2],
                       (strchr(argv[3], 'i') == NULL ? TL_PATTERN_MATCH_CASE : 0) |
                           (strchr(argv[3], 'w') != NULL ? TL_PATTERN_WHOLE_WORDS : 0) |
                           (strchr(argv[3], 'E') != NULL ? TL_PATTERN_REGEX : 0),
                       NULL);
    if (pattern == NULL)
        return 2;
    tl_text_search_run(&(TlTextSearch){argv[1], pattern, NULL, G_MAXINT, print}, NULL);
    return 0;
}
