#include "tl-file-costs.h"

#include "tl-quantity.h"

#include <glib/gi18n.h>

static gboolean is_system_file(const TlSymbols *symbols, const char *file) {
    const char *interned = tl_symbols_find_string(symbols, file);
    gboolean is_system = FALSE;

    for (TlFunctionId f = 0; interned != NULL && f < tl_symbols_get_n_functions(symbols); f++) {
        const TlFunction *function = tl_symbols_get_function(symbols, f);
        if (function->file == interned && !function->is_system)
            return FALSE;
        is_system |= function->file == interned;
    }
    return is_system;
}

static gpointer count(gpointer data) {
    TlFileCosts *self = data;

    self->lines = tl_line_costs_new(self->costs, self->file);
    self->is_system = is_system_file(self->costs->symbols, self->file);
    for (guint i = 0; i < self->lines->len; i++) {
        const TlLineCost *line = &g_array_index(self->lines, TlLineCost, i);
        self->highest_self = MAX(self->highest_self, line->self);
        self->highest_inclusive = MAX(self->highest_inclusive, line->inclusive);
    }
    return NULL;
}

TlFileCosts *tl_file_costs_start(TlCosts *costs, const char *file) {
    TlFileCosts *self = g_rc_box_new0(TlFileCosts);

    self->costs = tl_costs_ref(costs);
    self->file = g_strdup(file);
    self->counter = g_thread_new("line-costs", count, self);
    return self;
}

void tl_file_costs_wait(TlFileCosts *self) {
    g_clear_pointer(&self->counter, g_thread_join);
}

TlFileCosts *tl_file_costs_ref(TlFileCosts *self) {
    return g_rc_box_acquire(self);
}

static void clear_file_costs(gpointer data) {
    TlFileCosts *self = data;

    tl_file_costs_wait(self);
    tl_costs_unref(self->costs);
    g_free(self->file);
    g_array_unref(self->lines);
}

void tl_file_costs_unref(TlFileCosts *self) {
    g_rc_box_release_full(self, clear_file_costs);
}

static int by_line(gconstpointer left, gconstpointer right) {
    const TlLineCost *a = left;
    const TlLineCost *b = right;
    return (a->line > b->line) - (a->line < b->line);
}

const TlLineCost *tl_file_costs_find(const TlFileCosts *self, guint32 line) {
    const TlLineCost key = {.line = line};
    guint index = 0;

    if (line == 0 || !g_array_binary_search(self->lines, &key, by_line, &index))
        return NULL;
    return &g_array_index(self->lines, TlLineCost, index);
}

static const TlFunction *get_function(const TlFileCosts *self, const TlLineCost *line) {
    return line->function != TL_NO_ID
               ? tl_symbols_get_function(self->costs->symbols, line->function)
               : NULL;
}

gboolean tl_file_costs_is_in(const TlFileCosts *self, const TlLineCost *line,
                             const TlFunction *function) {
    const TlFunction *owner = get_function(self, line);

    return owner != NULL && function != NULL &&
           (owner == function ||
            (owner->file == function->file && owner->line == function->line && owner->line != 0));
}

static int by_falling_cost(gconstpointer left, gconstpointer right) {
    const TlRankedLine *a = left;
    const TlRankedLine *b = right;
    return (a->cost < b->cost) - (a->cost > b->cost);
}

static gboolean spends_most_in_calls(const TlFileCosts *self, const TlFunction *function) {
    double own = 0;
    double all = 0;

    for (guint i = 0; i < self->lines->len; i++) {
        const TlLineCost *line = &g_array_index(self->lines, TlLineCost, i);
        if (tl_file_costs_is_in(self, line, function)) {
            own += line->self;
            all += line->inclusive;
        }
    }
    return own < all - own;
}

GArray *tl_file_costs_rank(const TlFileCosts *self, const TlFunction *function) {
    const gboolean is_inclusive =
        function != NULL ? spends_most_in_calls(self, function) : self->highest_self == 0;
    GArray *ranking = g_array_new(FALSE, FALSE, sizeof(TlRankedLine));

    for (guint i = 0; i < self->lines->len; i++) {
        const TlLineCost *line = &g_array_index(self->lines, TlLineCost, i);
        const TlRankedLine ranked = {line->line, is_inclusive ? line->inclusive : line->self};
        if (ranked.line > 0 && ranked.cost > 0 &&
            (function == NULL || tl_file_costs_is_in(self, line, function)))
            g_array_append_val(ranking, ranked);
    }
    g_array_sort(ranking, by_falling_cost);
    return ranking;
}

static void describe_cost(GString *text, const char *name, double value, const TlCosts *costs) {
    g_autofree char *figure = tl_quantity_format(value, costs->metric->unit);
    g_autofree char *share = tl_quantity_format_share(value, costs->total);

    /* Only samples tell the lines of a function apart. */
    const gboolean is_estimate = value > 0 && costs->metric->accuracy != TL_ACCURACY_EXACT;
    g_string_append_printf(text, "\n%s: %s%s (%s)", name, is_estimate ? TL_ESTIMATE_SIGN : "",
                           figure, share);
}

char *tl_file_costs_describe(const TlFileCosts *self, const TlLineCost *line) {
    const TlFunction *function = get_function(self, line);
    GString *text = g_string_new(NULL);

    g_string_append_printf(text, _("%s in %s"), tl_metric_get_label(self->costs->metric),
                           function != NULL ? function->brief : "?");
    describe_cost(text, _("Self"), line->self, self->costs);
    describe_cost(text, _("With what it calls"), line->inclusive, self->costs);
    if (line->calls > 0) {
        g_autofree char *calls = tl_quantity_format(line->calls, NULL);
        g_string_append_printf(text, "\n%s: %s", _("Calls made here"), calls);
    }
    return g_string_free(text, FALSE);
}
