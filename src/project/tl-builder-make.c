#include "tl-builder.h"
#include "tl-file-kind.h"
#include "tl-makefiles.h"

static gboolean is_in(const char *project) {
    g_auto(GStrv) names = tl_makefiles_list(project);
    return names[0] != NULL;
}

static GStrvBuilder *new_words(const TlBuildSetup *setup, const char *const *options) {
    GStrvBuilder *words = g_strv_builder_new();

    g_strv_builder_add(words, "make");
    if (*setup->makefile != '\0')
        g_strv_builder_add_many(words, "-f", setup->makefile, NULL);
    g_strv_builder_addv(words, (const char **)options);
    return words;
}

static void add_build_step(const TlBuildSetup *setup, TlPlan *plan) {
    /* Whole messages, each under the name of its folder. */
    g_autoptr(GStrvBuilder) words =
        new_words(setup, (const char *[]){"-j", setup->jobs, "--output-sync=target", NULL});

    tl_builder_add_arguments(setup, words);
    if (setup->target != NULL)
        g_strv_builder_add(words, setup->target);
    tl_builder_add_step(plan, words, setup->output);
}

static gboolean is_worth_listing(const char *name) {
    const TlFileKind kind = tl_file_kind_of(name);
    return *name != '\0' && strchr(".-/", *name) == NULL && strpbrk(name, "%$()\\") == NULL &&
           !g_str_equal(name, "FORCE") && !g_str_has_suffix(name, "/") &&
           (kind == TL_FILE_OTHER || kind == TL_FILE_ARCHIVE || kind == TL_FILE_SHARED_LIBRARY);
}

/* Reads a makefile, or make's own account of one. What is matched without the group is passed over.
 */
static void read_targets(const char *text, const char *subfolder, GPtrArray *names) {
    g_autoptr(GPtrArray) rules = g_ptr_array_new_with_free_func(g_free);

    tl_builder_add_matches("^# Not a target:\\n.*|^define (?s:.*?)^endef|\\\\\\r?\\n.*(?<!\\\\)|"
                           "^([^\\s#][^\\n:=#]*+)::?+(?!=)",
                           text, rules);
    for (guint i = 0; i < rules->len; i++) {
        g_auto(GStrv) words = g_strsplit_set(rules->pdata[i], " \t", -1);
        for (char **word = words; strchr(rules->pdata[i], '(') == NULL && *word != NULL; word++)
            if (is_worth_listing(*word))
                g_ptr_array_add(names, g_strdup(*word));
    }
}

/* With a goal that has no rule, make prints what it has read and runs no recipe. */
static void add_listing_step(const TlBuildSetup *setup, TlPlan *plan) {
    g_autoptr(GStrvBuilder) words = new_words(setup, (const char *[]){"-npq", ".DEFAULT", NULL});

    for (const char *const *word = setup->arguments; *word != NULL; word++)
        if (strchr(*word, '=') != NULL || **word == '-' ||
            (word > setup->arguments && *word[-1] == '-'))
            g_strv_builder_add(words, *word);
    tl_builder_add_step(plan, words, setup->output);
}

const TlBuilder tl_builder_make = {
    .system = TL_BUILD_SYSTEM_MAKE,
    .tool = "make",
    .build_files = (const char *const[]){"Makefile", "makefile", "GNUmakefile", NULL},
    .is_in = is_in,
    .builds_in_place = TRUE,
    .finds_compilers_by_name = TRUE,
    .add_build_step = add_build_step,
    .read_targets = read_targets,
    .add_listing_step = add_listing_step,
};
