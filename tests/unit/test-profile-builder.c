#include "tl-profile-builder.h"

enum {
    N_FUNCTIONS = 5,
    N_LINES = 3,
    N_LOCATIONS = 4
};

/* Costs by a text that spells out location, call path and line. */
static void add_cost(GHashTable *costs, guint32 location, const char *path, TlLineId line,
                     int cost) {
    char *key = g_strdup_printf("%u %s %u", location, path, line);
    cost += GPOINTER_TO_INT(g_hash_table_lookup(costs, key));
    g_hash_table_insert(costs, key, GINT_TO_POINTER(cost));
}

static TlSymbols *new_symbols(void) {
    TlSymbols *symbols = tl_symbols_new();

    for (int f = 0; f < N_FUNCTIONS; f++) {
        g_autofree char *name = g_strdup_printf("f%d", f);
        tl_symbols_add_function(symbols, &(TlFunction){.key = name, .name = name});
    }
    for (guint32 line = 1; line <= N_LINES; line++)
        tl_symbols_add_line(symbols, "/a.c", line);
    return symbols;
}

static TlProfile *new_random_profile(GRand *random, GHashTable *expected) {
    g_autoptr(TlProfileBuilder) builder = tl_profile_builder_new();
    const guint metric = tl_profile_builder_add_metric(builder, "m", "M", "s", TL_ACCURACY_EXACT);
    tl_profile_builder_add_metric(builder, "unused", "Unused", "s", TL_ACCURACY_EXACT);

    for (int sample = 0; sample < 500; sample++) {
        g_autoptr(GString) path = g_string_new(NULL);
        TlNodeId node = TL_ROOT_NODE;
        for (int depth = g_rand_int_range(random, 1, 5); depth > 0; depth--) {
            const TlFunctionId function = g_rand_int_range(random, 0, N_FUNCTIONS);
            const TlLineId call_line = g_rand_int_range(random, -1, 1);
            node = tl_profile_builder_enter(builder, node, function, call_line, 0);
            g_string_append_printf(path, "/%u@%u", function, call_line);
        }
        if (sample % 3 == 0)
            continue;

        /* The last location stays empty. */
        const guint32 location = g_rand_int_range(random, 0, N_LOCATIONS - 1);
        const TlCell cell = {node, g_rand_int_range(random, -1, N_LINES)};
        const int cost = g_rand_int_range(random, 1, 100);
        tl_profile_builder_add(builder, location, cell, metric, cost);
        add_cost(expected, location, path->str, cell.line, cost);
    }
    return tl_profile_builder_finish(builder, N_LOCATIONS);
}

static char *dup_path(const TlProfile *profile, TlNodeId node) {
    if (node == TL_ROOT_NODE)
        return g_strdup("");
    g_autofree char *above = dup_path(profile, profile->nodes[node].parent);
    return g_strdup_printf("%s/%u@%u", above, profile->nodes[node].function,
                           profile->nodes[node].call_line);
}

static void check_seed(guint32 seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GHashTable) expected = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(TlProfile) profile = new_random_profile(random, expected);
    g_autofree gboolean *has_cost = g_new0(gboolean, profile->n_nodes);
    TlSymbols *symbols = new_symbols();

    g_assert_true(tl_profile_is_sound(profile, symbols));
    tl_symbols_free(symbols);
    g_assert_cmpuint(profile->n_metrics, ==, 1);
    g_assert_cmpuint(profile->n_cells, ==, g_hash_table_size(expected));

    for (guint32 l = 0; l < N_LOCATIONS; l++) {
        for (guint32 c = profile->first_cell[l]; c < profile->first_cell[l + 1]; c++) {
            g_autofree char *path = dup_path(profile, profile->cells[c].node);
            add_cost(expected, l, path, profile->cells[c].line,
                     -(int)profile->metrics[0].values[c]);
            has_cost[profile->cells[c].node] = TRUE;
        }
    }

    g_autoptr(GList) remainders = g_hash_table_get_values(expected);
    for (const GList *remainder = remainders; remainder != NULL; remainder = remainder->next)
        g_assert_cmpint(GPOINTER_TO_INT(remainder->data), ==, 0);
    for (TlNodeId n = 1; n < profile->n_nodes; n++)
        g_assert_true(has_cost[n] || profile->nodes[n].end > n + 1);
}

static void test_keeps_every_cost(void) {
    for (guint32 seed = 1; seed <= 20; seed++)
        check_seed(seed);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/profile-builder/keeps-every-cost", test_keeps_every_cost);
    return g_test_run();
}
