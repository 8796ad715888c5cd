#include "tl-builder.h"

#include "tl-compilers.h"
#include "tl-files.h"
#include "tl-walk.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

enum {
    DEEPEST_BUILD_FOLDER = 2 /* such as build/release */
};

TlInherited tl_inherited_start(void) {
    return (TlInherited){NULL, g_ptr_array_new_with_free_func(g_free), g_string_new(NULL)};
}

void tl_inherited_clear(TlInherited *self) {
    g_free(self->folder);
    g_ptr_array_unref(self->arguments);
    g_string_free(self->machine_file, TRUE);
}

const TlBuilder *tl_builder_get(TlBuildSystem system) {
    static const TlBuilder *const builders[] = {
        [TL_BUILD_SYSTEM_MESON] = &tl_builder_meson,
        [TL_BUILD_SYSTEM_CMAKE] = &tl_builder_cmake,
        [TL_BUILD_SYSTEM_AUTOTOOLS] = &tl_builder_autotools,
        [TL_BUILD_SYSTEM_MAKE] = &tl_builder_make,
    };
    return builders[system];
}

gboolean tl_builder_is_in(const TlBuilder *self, const char *project) {
    if (self->is_in != NULL)
        return self->is_in(project);
    for (const char *const *name = self->build_files; *name != NULL; name++)
        if (tl_files_has(project, *name))
            return TRUE;
    return FALSE;
}

static gboolean is_project(const char *folder) {
    for (TlBuildSystem system = TL_BUILD_SYSTEM_MESON; system < TL_N_BUILD_SYSTEMS; system++) {
        if (tl_builder_is_in(tl_builder_get(system), folder)) {
            g_autoptr(GPtrArray) sources = tl_walk_list_sources(folder, TL_WALK_DEEPEST);
            return sources->len > 0;
        }
    }
    return FALSE;
}

char *tl_builder_dup_subfolder_hint(const char *project) {
    g_auto(GStrv) names = tl_files_list(project);

    for (char **name = names; *name != NULL; name++) {
        g_autofree char *child = g_build_filename(project, *name, NULL);
        if (**name == '.' || !g_file_test(child, G_FILE_TEST_IS_DIR) || !is_project(child))
            continue;

        g_autofree char *shown = g_filename_display_name(*name);
        return g_strdup_printf(_("“%s” has a build file. To use it, open that folder instead."),
                               shown);
    }
    return NULL;
}

static void fail_for_lack_of_build_file(const char *project, GError **error) {
    g_autofree char *hint = tl_builder_dup_subfolder_hint(project);

    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                _("The project has no Makefile or other build file. %s"),
                hint != NULL ? hint : _("“tautline-cli makefile” generates one from its sources."));
}

typedef struct {
    char *folder;
    time_t configured;
} Candidate;

static void clear_candidate(gpointer candidate) {
    g_free(((Candidate *)candidate)->folder);
}

static int compare_newest_first(gconstpointer a, gconstpointer b) {
    const time_t first = ((const Candidate *)a)->configured;
    const time_t second = ((const Candidate *)b)->configured;
    return (first < second) - (first > second);
}

static void find_configured(const TlBuilder *builder, const char *folder, int depth,
                            GArray *found) {
    g_autofree char *cache = g_build_filename(folder, builder->cache, NULL);
    GStatBuf status;

    if (g_stat(cache, &status) == 0) {
        const Candidate candidate = {g_strdup(folder), status.st_mtime};
        g_array_append_val(found, candidate);
    } else if (depth < DEEPEST_BUILD_FOLDER) {
        g_auto(GStrv) names = tl_files_list(folder);
        for (char **name = names; *name != NULL; name++) {
            g_autofree char *child = g_build_filename(folder, *name, NULL);
            if (**name != '.' && g_file_test(child, G_FILE_TEST_IS_DIR))
                find_configured(builder, child, depth + 1, found);
        }
    }
}

/* Returns the folder that it inherited from, or NULL. */
static char *inherit(const TlBuilder *builder, const char *project, TlInherited *inherited) {
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Candidate));

    g_array_set_clear_func(found, clear_candidate);
    if (builder->inherit == NULL)
        return NULL;
    find_configured(builder, project, 0, found);
    g_array_sort(found, compare_newest_first);
    for (guint i = 0; i < found->len; i++) {
        const char *folder = g_array_index(found, Candidate, i).folder;
        if (builder->inherit(folder, project, inherited))
            return g_strdup(folder);
    }
    return NULL;
}

/* The one that the user builds with comes first. A Makefile comes last: next to another build
 * file, it is often generated, or tied to its author's machine. */
const TlBuilder *tl_builder_choose(const char *project, TlBuildSystem wanted, const TlHost *host,
                                   TlInherited *inherited, GError **error) {
    const TlBuilder *present = NULL;
    const TlBuilder *installed = NULL;

    for (TlBuildSystem system = TL_BUILD_SYSTEM_MESON; system < TL_N_BUILD_SYSTEMS; system++) {
        const TlBuilder *builder = tl_builder_get(system);
        if ((wanted != TL_BUILD_SYSTEM_AUTOMATIC && wanted != system) ||
            !tl_builder_is_in(builder, project))
            continue;
        inherited->folder = tl_host_is_local(host) ? inherit(builder, project, inherited) : NULL;
        if (inherited->folder != NULL)
            return builder;

        present = present != NULL ? present : builder;
        installed =
            installed == NULL && tl_host_has_program(host, builder->tool) ? builder : installed;
    }

    if (present == NULL && wanted != TL_BUILD_SYSTEM_AUTOMATIC)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                    _("The project has no %s. Choose another build system."),
                    tl_builder_get(wanted)->build_files[0]);
    else if (present == NULL)
        fail_for_lack_of_build_file(project, error);
    return installed != NULL ? installed : present;
}

TlCommand *tl_builder_add_step(TlPlan *plan, GStrvBuilder *words, const char *folder) {
    g_auto(GStrv) argv = g_strv_builder_end(words);
    TlCommand *command = tl_command_new((const char *const *)argv, folder);

    tl_plan_add(plan, TL_STEP_COMPILE, command);
    return command;
}

void tl_builder_add_argument(GStrvBuilder *words, const char *argument) {
    g_autoptr(GString) text = tl_compilers_wrap_paths(argument, -1);
    g_strv_builder_add(words, text->str);
}

void tl_builder_add_arguments(const TlBuildSetup *setup, GStrvBuilder *words) {
    for (const char *const *word = setup->arguments; *word != NULL; word++)
        tl_builder_add_argument(words, *word);
}

void tl_builder_add_matches(const char *pattern, const char *text, GPtrArray *found) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        if (g_match_info_get_match_count(match) > 1)
            g_ptr_array_add(found, g_match_info_fetch(match, 1));
}

gboolean tl_builder_option_adds_programs(const char *name) {
    return g_regex_match_simple("(^|_|-)(tests?|testing|samples|examples|bench\\w*|tools|apps)$",
                                name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}
