#include "tl-distinct.h"

#include "tl-palette.h"

/* The eye cannot tell more colours apart, so any further ones simply go by their names. */
enum {
    MOST_COMPARED = 32
};

#define LEAST_DISTANCE 0.06

typedef struct {
    const TlTrace *trace;
    GArray *clashing; /* of values */
    guint n_taken;
    TlColour taken[MOST_COMPARED];
    guint32 taken_types[MOST_COMPARED];
} Choice;

static const char *get_name(const TlTrace *trace, guint32 value) {
    return tl_trace_get_text(trace, trace->values[value].name);
}

static void take(Choice *choice, guint32 type, TlColour colour) {
    if (choice->n_taken == MOST_COMPARED)
        return;
    choice->taken_types[choice->n_taken] = type;
    choice->taken[choice->n_taken++] = colour;
}

static gboolean is_taken(const Choice *choice, guint32 type, TlColour colour) {
    for (guint i = 0; i < choice->n_taken; i++)
        if (choice->taken_types[i] == type &&
            tl_palette_get_distance(choice->taken[i], colour) < LEAST_DISTANCE)
            return TRUE;
    return FALSE;
}

static void check_given_colours(Choice *choice) {
    const TlTrace *trace = choice->trace;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);

    for (guint32 v = 0; v < trace->facts->n_values; v++) {
        const TlTraceValue *value = &trace->values[v];
        const guint64 key = (guint64)value->type << 32 | value->colour;

        if (value->count == 0 || value->colour == 0)
            continue;

        const TlColour colour = tl_palette_choose(get_name(trace, v), value->colour);
        const gboolean is_crowded = choice->n_taken + choice->clashing->len >= MOST_COMPARED;
        if (g_hash_table_add(seen, g_memdup2(&key, sizeof key)) &&
            (is_crowded || !is_taken(choice, value->type, colour)))
            take(choice, value->type, colour);
        else
            g_array_append_val(choice->clashing, v);
    }
}

static void check_colours_from_names(Choice *choice) {
    const TlTrace *trace = choice->trace;

    for (guint32 v = 0;
         v < trace->facts->n_values && choice->n_taken + choice->clashing->len < MOST_COMPARED;
         v++) {
        const TlTraceValue *value = &trace->values[v];

        if (value->count == 0 || value->colour != 0 ||
            trace->types[value->type].kind == TL_KIND_LINK)
            continue;

        const TlColour colour = tl_palette_get_colour(get_name(trace, v));
        if (is_taken(choice, value->type, colour))
            g_array_append_val(choice->clashing, v);
        else
            take(choice, value->type, colour);
    }
}

static TlPixel choose_another(Choice *choice, guint32 value) {
    const TlColour colour = choice->n_taken < MOST_COMPARED
                                ? tl_palette_find_unlike(choice->taken, choice->n_taken)
                                : tl_palette_get_colour(get_name(choice->trace, value));

    take(choice, choice->trace->values[value].type, colour);
    return tl_pixel_from_colour(colour);
}

GHashTable *tl_distinct_new_colours(const TlTrace *trace) {
    g_autoptr(GArray) clashing = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTable *by_value = g_hash_table_new(NULL, NULL);
    Choice choice = {trace, clashing};

    check_given_colours(&choice);
    check_colours_from_names(&choice);
    for (guint i = 0; i < clashing->len; i++) {
        const guint32 value = g_array_index(clashing, guint32, i);
        const char *name = get_name(trace, value);

        if (!g_hash_table_contains(by_name, name))
            g_hash_table_insert(by_name, (char *)name,
                                GUINT_TO_POINTER(choose_another(&choice, value)));
        g_hash_table_insert(by_value, GUINT_TO_POINTER(value), g_hash_table_lookup(by_name, name));
    }
    return by_value;
}
