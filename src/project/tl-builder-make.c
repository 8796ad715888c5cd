#include "tl-builder.h"
#include "tl-compilers.h"

static void add_build_step(const TlBuildSetup *setup, TlPlan *plan) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();

    /* Whole messages, each under the name of its folder. */
    g_strv_builder_add_many(words, "make", "-j", setup->jobs, "--output-sync=target", NULL);
    for (const char *const *word = setup->arguments; *word != NULL; word++) {
        g_autoptr(GString) text =
            setup->wraps_compilers ? tl_compilers_wrap_paths(*word, -1) : g_string_new(*word);
        g_strv_builder_add(words, text->str);
    }
    if (setup->target != NULL)
        g_strv_builder_add(words, setup->target);
    tl_builder_add_step(plan, words, setup->output);
}

const TlBuilder tl_builder_make = {
    .system = TL_BUILD_SYSTEM_MAKE,
    .tool = "make",
    .build_files = (const char *const[]){"Makefile", "makefile", "GNUmakefile", NULL},
    .builds_in_place = TRUE,
    .finds_compilers_by_name = TRUE,
    .add_build_step = add_build_step,
};
