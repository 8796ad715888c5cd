#include "tl-preludes.h"

#include "tl-files.h"
#include "tl-parser-protocol.h"
#include "tl-source-tree.h"

#include <glib/gstdio.h>

enum {
    LEAST_UNITS = 2,
    MOST_PRELUDES = 16,
    NAME_DIGITS = 16,
};

static char *dup_prelude(const TlUnit *unit, const char *folder) {
    g_auto(GStrv) arguments = tl_parse_flags_dup_arguments(unit->flags, TRUE);
    g_autofree char *line = g_strjoinv("\n", arguments);

    return g_strdup_printf("%s/%016" G_GINT64_MODIFIER "x", folder, tl_symbol_id_of_name(0, line));
}

/* A header that few of many units read would cost the others more than it saves. */
static char *dup_text(const GPtrArray *units) {
    enum {
        RAREST = 50
    };
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    const guint enough = MAX(LEAST_UNITS, units->len / RAREST);
    GString *text = g_string_new(NULL);

    for (guint u = 0; u < units->len; u++) {
        const GPtrArray *headers = ((const TlUnit *)units->pdata[u])->reads.headers;
        for (guint h = 0; h < headers->len; h++) {
            char *name = headers->pdata[h];
            const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, name)) + 1;
            g_hash_table_insert(counts, name, GUINT_TO_POINTER(count));
            /* The standard ones share most of what they include. */
            if (count == (strchr(name, '.') == NULL ? 1 : enough))
                g_string_append_printf(text, "#if __has_include(<%s>)\n#include <%s>\n#endif\n",
                                       name, name);
        }
    }
    return g_string_free(text, FALSE);
}

static gboolean provide(const char *prelude, const GPtrArray *units) {
    g_autofree char *source = g_strconcat(prelude, TL_PRELUDE_SOURCE, NULL);
    if (g_file_test(source, G_FILE_TEST_EXISTS))
        return TRUE;

    g_autofree char *text = dup_text(units);
    return units->len >= LEAST_UNITS && *text != '\0' &&
           g_file_set_contents_full(source, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, NULL);
}

static goffset get_size(const TlUnit *unit) {
    GStatBuf status;
    return g_stat(unit->path, &status) == 0 ? status.st_size : 0;
}

/* So that the parsers end together. */
static int largest_first(gconstpointer a, gconstpointer b) {
    const goffset more = get_size(*(const TlUnit *const *)b) - get_size(*(const TlUnit *const *)a);
    return (int)CLAMP(more, -1, 1);
}

static void remove_unused(const char *folder, GHashTable *groups) {
    g_auto(GStrv) names = tl_files_list(folder);

    for (char **name = names; g_strv_length(names) > 3 * MOST_PRELUDES && *name != NULL; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        g_autofree char *prelude = g_strndup(path, strlen(folder) + 1 + strcspn(*name, "."));
        if (strspn(*name, "0123456789abcdef") == NAME_DIGITS &&
            !g_hash_table_contains(groups, prelude))
            g_unlink(path);
    }
}

void tl_preludes_assign(GPtrArray *units, const char *folder) {
    g_autoptr(GHashTable) groups =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) leaders = g_ptr_array_new();
    g_autoptr(GPtrArray) loners = g_ptr_array_new();
    g_autoptr(GPtrArray) followers = g_ptr_array_new();

    g_ptr_array_sort(units, largest_first);
    for (guint i = 0; i < units->len; i++) {
        TlUnit *unit = units->pdata[i];
        unit->prelude = dup_prelude(unit, folder);
        if (!g_hash_table_contains(groups, unit->prelude))
            g_hash_table_insert(groups, g_strdup(unit->prelude), g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(groups, unit->prelude), unit);
    }
    remove_unused(folder, groups);

    for (guint i = 0; i < units->len; i++) {
        TlUnit *unit = units->pdata[i];
        const GPtrArray *group = g_hash_table_lookup(groups, unit->prelude);
        const TlUnit *leader = group->pdata[0];
        const gboolean has_prelude = unit == leader
                                         ? unit->flags->is_cxx && leaders->len < MOST_PRELUDES &&
                                               provide(unit->prelude, group)
                                         : leader->prelude != NULL;
        if (!has_prelude)
            g_clear_pointer(&unit->prelude, g_free);
        g_ptr_array_add(!has_prelude ? loners : unit == leader ? leaders : followers, unit);
    }
    g_ptr_array_set_size(units, 0);
    g_ptr_array_extend(units, leaders, NULL, NULL);
    g_ptr_array_extend(units, loners, NULL, NULL);
    g_ptr_array_extend(units, followers, NULL, NULL);
}
