#include "tl-source-scan.h"

#include "tl-file-kind.h"

/* The last group that a match sets tells what it is. */
typedef enum {
    GROUP_INCLUDE = 1,
    GROUP_SYSTEM_INCLUDE,
    GROUP_IF,
    GROUP_ENDIF,
    GROUP_OPENMP,
    GROUP_C_MAIN,
    GROUP_PROGRAM,
    GROUP_USE,
    GROUP_MODULE,
    GROUP_ANCESTOR,
    GROUP_PARENT,
    GROUP_SUBMODULE,
} Group;

/* Blanks, or the step to a continuation line of free-form Fortran. */
#define GAP "(?:[ \\t]|&[^\\n]*\\n[ \\t]*&?)"
#define PATTERN                                                                                    \
    "(?:^(?:\\xEF\\xBB\\xBF)?|;(?=[ \\t]*use\\b))[ \\t]*+(?:"                                      \
    "#?[ \\t]*include[ \\t]*(?:[\"']([^\"'\\n]+)|<([^>\\n]+))|"                                    \
    "#[ \\t]*(?:(if)|(endif))|"                                                                    \
    "(#[ \\t]*pragma[ \\t]+omp|[!c*]\\$omp)\\b|"                                                   \
    "(?-i:(?:int|auto|void)\\s+(main)\\s*\\()|"                                                    \
    "(program)[ \\t]+\\w|"                                                                         \
    "use(?:" GAP "*(?:," GAP "*non_intrinsic" GAP "*)?::" GAP "*|" GAP "+)(\\w+)|"                 \
    "module" GAP "+(\\w+)[ \\t\\r]*(?=[!;]|$)|"                                                    \
    "submodule *\\( *(\\w+) *(?:: *(\\w+) *)?\\) *(\\w+))"

static const GRegex *get_pattern(void) {
    static GRegex *pattern;

    if (g_once_init_enter(&pattern))
        g_once_init_leave(&pattern, g_regex_new(PATTERN,
                                                G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_OPTIMIZE |
                                                    G_REGEX_CASELESS,
                                                0, NULL));
    return pattern;
}

static char *dup_module(const GMatchInfo *match, Group group) {
    g_autofree char *word = g_match_info_fetch(match, group);
    return g_ascii_strdown(word, -1);
}

static void add_submodule(TlSourceScan *self, const GMatchInfo *match) {
    g_autofree char *ancestor = dup_module(match, GROUP_ANCESTOR);
    g_autofree char *parent = dup_module(match, GROUP_PARENT);
    g_autofree char *name = dup_module(match, GROUP_SUBMODULE);

    g_ptr_array_add(self->used_modules,
                    g_strjoin("@", ancestor, *parent != '\0' ? parent : NULL, NULL));
    g_ptr_array_add(self->defined_modules, g_strjoin("@", ancestor, name, NULL));
}

static void add_need(TlSourceScan *self, GPtrArray *list, char *name) {
    static const char *const mpi[] = {"mpi.h", "mpif.h", "mpi", "mpi_f08", NULL};

    self->uses_mpi |= g_strv_contains(mpi, name);
    g_ptr_array_add(list, name);
}

TlSourceScan *tl_source_scan_new(const char *path) {
    TlSourceScan *self = g_new0(TlSourceScan, 1);
    const gboolean is_fortran = tl_file_language_of(path) == TL_LANGUAGE_FORTRAN;
    g_autofree char *text = NULL;
    g_autoptr(GMatchInfo) match = NULL;
    int depth = 0;

    self->includes = g_ptr_array_new_with_free_func(g_free);
    self->system_includes = g_ptr_array_new_with_free_func(g_free);
    self->used_modules = g_ptr_array_new_with_free_func(g_free);
    self->defined_modules = g_ptr_array_new_with_free_func(g_free);
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return self;

    for (g_regex_match(get_pattern(), text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        const Group group = g_match_info_get_match_count(match) - 1;

        depth += (group == GROUP_IF) - (group == GROUP_ENDIF);
        self->uses_openmp |= group == GROUP_OPENMP;
        if (group == GROUP_INCLUDE || group == GROUP_SYSTEM_INCLUDE)
            add_need(self, group == GROUP_INCLUDE ? self->includes : self->system_includes,
                     g_match_info_fetch(match, group));
        else if (group == (is_fortran ? GROUP_PROGRAM : GROUP_C_MAIN))
            self->main = MAX(self->main, depth > 0 ? TL_MAIN_CONDITIONAL : TL_MAIN_CERTAIN);
        else if (group == GROUP_USE)
            add_need(self, self->used_modules, dup_module(match, group));
        else if (group == GROUP_MODULE)
            g_ptr_array_add(self->defined_modules, dup_module(match, group));
        else if (group == GROUP_SUBMODULE)
            add_submodule(self, match);
    }
    return self;
}

void tl_source_scan_free(TlSourceScan *self) {
    g_ptr_array_unref(self->includes);
    g_ptr_array_unref(self->system_includes);
    g_ptr_array_unref(self->used_modules);
    g_ptr_array_unref(self->defined_modules);
    g_free(self);
}
