#include "tl-builder.h"
#include "tl-files.h"
#include "tl-makefiles.h"

#define STATUS "config.status"

static gboolean has_any(const char *folder, const char *first, const char *second) {
    return tl_files_has(folder, first) || tl_files_has(folder, second);
}

/* Some projects have a configure script only as an aid to a Makefile of their own. */
static gboolean is_in(const char *project) {
    const gboolean has_input = has_any(project, "configure.ac", "configure.in");

    if (has_any(project, "Makefile.am", "Makefile.in"))
        return has_input || tl_files_has(project, "configure");
    return (has_input || tl_files_has(project, "configure")) &&
           tl_makefiles_find_usual(project) == NULL;
}

/* The status script is read and never run. It has a shell's words inside a shell's quotes. */
static gboolean inherit(const char *folder, const char *project, TlInherited *inherited) {
    g_autofree char *path = g_build_filename(folder, STATUS, NULL);
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return FALSE;

    tl_builder_add_matches("^(?:ac_cs_config|srcdir)=(.+)", text, values);
    g_autofree char *line = values->len == 2 ? g_shell_unquote(values->pdata[0], NULL) : NULL;
    g_autofree char *source = values->len == 2 ? g_shell_unquote(values->pdata[1], NULL) : NULL;
    if (line == NULL || source == NULL)
        return FALSE;

    g_autofree char *absolute = g_canonicalize_filename(source, folder);
    g_autofree char *home = tl_files_dup_real_path(absolute);
    g_auto(GStrv) words = NULL;
    if (!g_str_equal(home, project))
        return FALSE;
    if (g_shell_parse_argv(line, NULL, &words, NULL))
        for (char **word = words; *word != NULL; word++)
            if (!g_regex_match_simple("^--(srcdir|cache-file)=", *word, G_REGEX_RAW, 0))
                g_ptr_array_add(inherited->arguments, g_strdup(*word));
    return TRUE;
}

static void add_bootstrap_step(const TlBuildSetup *setup, TlPlan *plan) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();

    if (tl_files_has(setup->source, "autogen.sh"))
        g_strv_builder_add_many(words, "sh", "-c",
                                "if test -x autogen.sh; then ./autogen.sh; else sh autogen.sh; fi",
                                NULL);
    else
        g_strv_builder_add_many(words, "autoreconf", "--install", NULL);
    tl_command_setenv(tl_builder_add_step(plan, words, setup->source), "NOCONFIGURE", "1");
}

static gboolean add_configure_step(const TlBuildSetup *setup, TlPlan *plan, GError **error) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *script = g_build_filename(setup->source, "configure", NULL);

    if (!g_file_test(script, G_FILE_TEST_EXISTS))
        add_bootstrap_step(setup, plan);
    /* An archive may have lost the permission. */
    else if (!g_file_test(script, G_FILE_TEST_IS_EXECUTABLE))
        g_strv_builder_add(words, "sh");
    g_strv_builder_add(words, "./configure");
    for (guint i = 0; i < setup->inherited->arguments->len; i++)
        tl_builder_add_argument(words, setup->inherited->arguments->pdata[i]);
    tl_builder_add_arguments(setup, words);
    tl_builder_add_step(plan, words, setup->source);
    return TRUE;
}

static void add_build_step(const TlBuildSetup *setup, TlPlan *plan) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *subfolder = g_path_get_dirname(setup->target != NULL ? setup->target : "");
    g_autofree char *folder = g_build_filename(setup->output, subfolder, NULL);

    g_strv_builder_add_many(words, "make", "-j", setup->jobs, "--output-sync=target", NULL);
    if (setup->target != NULL && strchr(setup->target, '/') != NULL &&
        tl_files_has(folder, "Makefile.am"))
        g_strv_builder_add_many(words, "-C", subfolder, strrchr(setup->target, '/') + 1, NULL);
    else if (setup->target != NULL)
        g_strv_builder_add(words, setup->target);
    tl_builder_add_step(plan, words, setup->output);
}

/* The generated Makefiles have a hundred targets for their own use. */
static void read_targets(const char *text, const char *subfolder, GPtrArray *names) {
    static const char *const usual[] = {"all", "check", "clean"};
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func(g_free);
    const gboolean is_top = g_str_equal(subfolder, ".");

    for (gsize i = 0; is_top && i < G_N_ELEMENTS(usual); i++)
        g_ptr_array_add(names, g_strdup(usual[i]));
    tl_builder_add_matches("^\\w+_(?:PROGRAMS|(?:LT)?LIBRARIES) *\\+?=((?:\\\\\\n|[^#\\n])*+)",
                           text, lists);
    for (guint i = 0; i < lists->len; i++) {
        g_auto(GStrv) words = g_strsplit_set(lists->pdata[i], " \t\r\n\\", -1);
        for (char **word = words; *word != NULL; word++)
            if (**word != '\0' && strpbrk(*word, "$@") == NULL)
                g_ptr_array_add(names, g_build_filename(is_top ? "" : subfolder, *word, NULL));
    }
}

const TlBuilder tl_builder_autotools = {
    .system = TL_BUILD_SYSTEM_AUTOTOOLS,
    .tool = "make",
    .build_files = (const char *const[]){"configure.ac", "configure.in", "configure", NULL},
    .is_in = is_in,
    .builds_in_place = TRUE,
    .finds_compilers_by_name = TRUE,
    .left_out = (const char *const[]){STATUS, "config.log", "config.cache", "autom4te.cache",
                                      "libtool", "stamp-h1", ".deps", ".libs", NULL},
    .cache = STATUS,
    .inherit = inherit,
    .add_configure_step = add_configure_step,
    .add_build_step = add_build_step,
    .target_file = "Makefile.am",
    .read_targets = read_targets,
};
