#include "tl-matches.h"

#include <string.h>

gboolean tl_matches_accept(const TlMatches *self, const char *name) {
    for (char *const *word = self->words; *word != NULL; word++)
        if (strcasestr(name, *word) == NULL)
            return FALSE;
    return TRUE;
}

static void match_nodes(TlMatches *self, const TlCosts *costs) {
    const TlNode *nodes = costs->profile->nodes;
    TlNodeId covered_until = 0;

    for (TlNodeId n = 1; n < costs->profile->n_nodes; n++) {
        if (!self->by_function[nodes[n].function] ||
            (costs->inclusive[n] == 0 && costs->calls[n] == 0))
            continue;
        for (TlNodeId up = n; up != TL_NO_ID && !self->leads_to_match[up]; up = nodes[up].parent)
            self->leads_to_match[up] = TRUE;
        if (n < covered_until)
            continue;
        covered_until = nodes[n].end;
        self->cost += costs->inclusive[n];
        if (self->costliest == TL_NO_ID || costs->inclusive[n] > costs->inclusive[self->costliest])
            self->costliest = n;
    }
}

TlMatches *tl_matches_new(const TlCosts *costs, const char *text) {
    if (text == NULL || text[strspn(text, " \t")] == '\0')
        return NULL;

    const guint32 n_functions = tl_symbols_get_n_functions(costs->symbols);
    const gboolean has_brackets = strpbrk(text, "(<") != NULL;
    TlMatches *self = g_new(TlMatches, 1);
    *self = (TlMatches){
        .words = g_strsplit_set(text, " \t", -1),
        .by_function = g_new(guint8, n_functions),
        .leads_to_match = g_new0(guint8, costs->profile->n_nodes),
        .costliest = TL_NO_ID,
    };
    for (TlFunctionId f = 0; f < n_functions; f++) {
        const TlFunction *function = tl_symbols_get_function(costs->symbols, f);
        self->by_function[f] = tl_matches_accept(self, function->brief) ||
                               (has_brackets && tl_matches_accept(self, function->name));
    }
    match_nodes(self, costs);
    return self;
}

void tl_matches_free(TlMatches *self) {
    g_strfreev(self->words);
    g_free(self->by_function);
    g_free(self->leads_to_match);
    g_free(self);
}
