#include "tl-common-headers.h"

#include "tl-parser-protocol.h"

enum {
    LEAST_BYTES = 32 << 10,
    LEAST_UNITS = 4, /* it costs about as much as two of them */
    MOST_HEADERS = 48,
};

/* The units that include one header, with the same macros. */
typedef struct {
    TlUnit *leader;
    const TlMovableHeader *header; /* as the leader reads it */
    GPtrArray *others;
} Group;

static void free_group(gpointer data) {
    g_ptr_array_unref(((Group *)data)->others);
    g_free(data);
}

static guint64 hash_macros(const TlUnit *unit) {
    g_auto(GStrv) arguments = tl_parse_flags_dup_arguments(unit->flags, FALSE);
    guint64 hash = unit->prelude != NULL;

    for (char **word = arguments; *word != NULL; word++) {
        if (g_str_equal(*word, "-I") || g_str_equal(*word, "-iquote"))
            word++;
        else
            hash = tl_symbol_id_of_name(hash, *word);
    }
    return hash;
}

/* Other include folders may lead the header to other files. */
static gboolean reads_the_same(const Group *group, GHashTable *files) {
    for (guint i = group->header->first_file; i < group->header->end_file; i++)
        if (!g_hash_table_contains(files, group->leader->reads.files->pdata[i]))
            return FALSE;
    return TRUE;
}

static void join_groups(GHashTable *groups, TlUnit *unit) {
    g_autoptr(GHashTable) files = g_hash_table_new(NULL, NULL);
    const guint64 macros = hash_macros(unit);

    for (guint i = 0; i < unit->reads.files->len; i++)
        g_hash_table_add(files, unit->reads.files->pdata[i]);
    for (guint i = 0; i < unit->reads.movable->len; i++) {
        const TlMovableHeader *header = &g_array_index(unit->reads.movable, TlMovableHeader, i);
        gpointer key = GSIZE_TO_POINTER(
            tl_symbol_id_of_name(macros, unit->reads.files->pdata[header->first_file]));
        Group *group = g_hash_table_lookup(groups, key);

        if (group != NULL && reads_the_same(group, files))
            g_ptr_array_add(group->others, unit);
        else if (group == NULL && header->bytes >= LEAST_BYTES)
            g_hash_table_insert(
                groups, key, g_memdup2(&(Group){unit, header, g_ptr_array_new()}, sizeof(Group)));
    }
}

static guint count_free(const Group *group, GHashTable *taken) {
    guint count = 0;

    for (guint i = 0; i < group->others->len; i++)
        count += !g_hash_table_contains(taken, group->others->pdata[i]);
    return count;
}

static Group *find_best(GHashTable *groups, GHashTable *taken) {
    Group *best = NULL;
    gsize best_gain = 0;
    GHashTableIter iter;

    g_hash_table_iter_init(&iter, groups);
    for (Group *group; g_hash_table_iter_next(&iter, NULL, (gpointer *)&group);) {
        const guint count = count_free(group, taken);
        if (count < LEAST_UNITS) {
            g_hash_table_iter_remove(&iter);
        } else if ((count - 2) * group->header->bytes > best_gain) {
            best = group;
            best_gain = (count - 2) * group->header->bytes;
        }
    }
    return best;
}

static void assign(Group *group, GHashTable *taken, const char *common) {
    g_autofree char *source = g_strconcat(common, TL_PRELUDE_SOURCE, NULL);
    g_autofree char *text =
        g_strdup_printf("#include \"%s\"\n",
                        (const char *)group->leader->reads.files->pdata[group->header->first_file]);
    TlUnit *leader = group->leader;

    if (!g_file_set_contents_full(source, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, NULL))
        g_ptr_array_set_size(group->others, 0);
    /* Someone has to parse it. */
    if (leader->common != NULL && group->others->len > 0) {
        guint first = 0;
        while (g_hash_table_contains(taken, group->others->pdata[first]))
            first++;
        leader = group->others->pdata[first];
    }
    g_hash_table_add(taken, leader);
    for (guint i = 0; i < group->others->len; i++) {
        TlUnit *unit = group->others->pdata[i];
        if (g_hash_table_add(taken, unit)) {
            unit->common = g_strdup(common);
            unit->common_flags = group->leader->flags;
        }
    }
}

void tl_common_headers_assign(const GPtrArray *units, const char *folder) {
    g_autoptr(GHashTable) groups = g_hash_table_new_full(NULL, NULL, NULL, free_group);
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < units->len; i++) {
        TlUnit *unit = units->pdata[i];
        if (!unit->includes_units && !unit->is_header)
            join_groups(groups, unit);
    }
    for (guint number = 0; number < MOST_HEADERS; number++) {
        Group *group = find_best(groups, taken);
        if (group == NULL)
            return;
        g_autofree char *common = g_strdup_printf("%s/%u", folder, number);
        assign(group, taken, common);
    }
}
