#include "tl-reach.h"

#include "tl-file-kind.h"
#include "tl-files.h"

#define SCAN_FLAGS (G_REGEX_RAW | G_REGEX_OPTIMIZE)
#define NAME "[^/\\s\"'$(){};:,<>*%|&\\\\]"

struct TlReach {
    const char *project;
    GHashTable *reached;
    GHashTable *bases;    /* outside folders that are named without one of their subfolders */
    GHashTable *mentions; /* the names in $(VARIABLE)/NAME */
    GRegex *in_source;
    GRegex *in_build_file;
    GRegex *after_variable;
};

TlReach *tl_reach_new(const char *project, GHashTable *reached) {
    TlReach *self = g_new(TlReach, 1);

    self->project = project;
    self->reached = reached;
    self->bases = g_hash_table_new_similar(reached);
    self->mentions = g_hash_table_new_similar(reached);
    self->in_source =
        g_regex_new("include[ \\t]*[\"']((?:\\.\\./)*\\.\\.)/([^/\"'\\n]+)", SCAN_FLAGS, 0, NULL);
    /* Comments, and a bare "cd ..", are matched only to be passed over. */
    self->in_build_file = g_regex_new("#.*|cd +\\.\\.(?!/)|(?:(?<![\\w.])|(?<=-[IL]))"
                                      "((?:\\.\\./)*\\.\\.)(?![\\w.])(?:/(" NAME "*))?",
                                      SCAN_FLAGS, 0, NULL);
    self->after_variable = g_regex_new("[)}]/(" NAME "+)", SCAN_FLAGS, 0, NULL);
    return self;
}

void tl_reach_free(TlReach *self) {
    g_hash_table_unref(self->bases);
    g_hash_table_unref(self->mentions);
    g_regex_unref(self->in_source);
    g_regex_unref(self->in_build_file);
    g_regex_unref(self->after_variable);
    g_free(self);
}

/* Returns whether `dots` and `name` lead anywhere from `start`. */
static gboolean follow(TlReach *self, const char *start, const char *dots, const char *name) {
    g_autofree char *base = g_canonicalize_filename(dots, start);
    g_autofree char *path = g_build_filename(base, name, NULL);

    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return FALSE;
    if (tl_files_relative(self->project, path) != NULL || g_str_equal(base, "/"))
        return TRUE;
    if (*name == '\0' || !g_file_test(path, G_FILE_TEST_IS_DIR))
        g_hash_table_add(self->bases, g_steal_pointer(&base));
    if (*name != '\0')
        g_hash_table_add(self->reached, g_steal_pointer(&path));
    return TRUE;
}

static void add_mentions(TlReach *self, const char *text) {
    g_autoptr(GMatchInfo) match = NULL;

    for (g_regex_match(self->after_variable, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_hash_table_add(self->mentions, g_match_info_fetch(match, 1));
}

void tl_reach_read(TlReach *self, const char *file) {
    const gboolean is_source = tl_file_kind_of(file) == TL_FILE_SOURCE;
    g_autofree char *folder = g_path_get_dirname(file);
    g_autofree char *text = NULL;
    g_autoptr(GMatchInfo) match = NULL;

    if (!g_file_get_contents(file, &text, NULL, NULL))
        return;
    if (!is_source)
        add_mentions(self, text);
    for (g_regex_match(is_source ? self->in_source : self->in_build_file, text, 0, &match);
         g_match_info_matches(match); g_match_info_next(match, NULL)) {
        if (g_match_info_get_match_count(match) < 2)
            continue;
        g_autofree char *dots = g_match_info_fetch(match, 1);
        g_autofree char *found = g_match_info_fetch(match, 2);
        const char *name = found != NULL ? found : "";

        /* Paths in an included Makefile count from the top. */
        if (!follow(self, folder, dots, name) && !is_source)
            follow(self, self->project, dots, name);
    }
}

void tl_reach_combine(TlReach *self) {
    g_autoptr(GList) bases = g_hash_table_get_keys(self->bases);

    for (const GList *base = bases; base != NULL; base = base->next) {
        g_auto(GStrv) names = tl_files_list(base->data);

        /* Loose code may be found with no path at all, through -I.. or -L.. */
        for (char **name = names; *name != NULL; name++)
            if (tl_file_kind_of(*name) != TL_FILE_OTHER ||
                g_hash_table_contains(self->mentions, *name))
                g_hash_table_add(self->reached, g_build_filename(base->data, *name, NULL));
    }
}
