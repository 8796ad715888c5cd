#include "tl-survey.h"

#include "tl-files.h"
#include "tl-litter.h"
#include "tl-reach.h"
#include "tl-run-store.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

enum {
    MOST_FILES = 1000000,
    /* A build could write through a link, but a program's results must not be copied. */
    SMALL_DATA_BYTES = 64 << 10,
    LARGE_DATA_BYTES = 8 << 20,
    DATA_BUDGET_BYTES = 128 << 20,
    COARSEST_CLOCK_SECONDS = 2, /* of any file system */
};

typedef struct {
    const TlSurveyOptions *options;
    GCancellable *cancellable;
    GHashTable *reached;
    TlReach *reach;
    GPtrArray *entries;
    GHashTable *visited;  /* paths */
    GHashTable *followed; /* where links to folders have led */
    time_t now;
    uid_t user;
    goffset copied_data;
} Survey;

static void free_entry(gpointer data) {
    TlSurveyEntry *entry = data;
    g_free(entry->path);
    g_free(entry->link_target);
    g_free(entry);
}

/* The change time cannot be set back, so an edit that keeps the size and date is seen too. */
static guint64 get_stamp(const GStatBuf *status, time_t now) {
    const guint64 parts[] = {status->st_ino,         status->st_size,
                             status->st_ctim.tv_sec, status->st_ctim.tv_nsec,
                             status->st_mtim.tv_sec, status->st_mtim.tv_nsec};
    guint64 stamp = 0;

    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
        stamp = (stamp ^ parts[i]) * G_GUINT64_CONSTANT(0x9E3779B97F4A7C15);
    return status->st_ctime + COARSEST_CLOCK_SECONDS < now ? stamp : 0;
}

static gboolean is_passed_over(const Survey *survey, const char *path) {
    static const char *const names[] = {".git",         ".hg",   ".svn",       ".tautline",
                                        ".cache",       ".venv", "CMakeFiles", "CMakeCache.txt",
                                        "node_modules", NULL};
    const char *name = strrchr(path, '/') + 1;
    return g_strv_contains(names, name) || g_str_has_suffix(name, TL_RUN_SUFFIX) ||
           (survey->options->left_out != NULL && g_strv_contains(survey->options->left_out, name));
}

/* That of a bundled library may hold what the project links to. */
static gboolean is_users_build_folder(const Survey *survey, const char *path) {
    if (!tl_is_build_folder(path))
        return FALSE;

    g_autofree char *parent = g_path_get_dirname(path);
    const gboolean is_bundled =
        !g_str_equal(parent, survey->options->project) &&
        (tl_files_has(parent, "CMakeLists.txt") || tl_files_has(parent, "meson.build"));
    return !is_bundled;
}

static gboolean holds_code(const char *folder) {
    g_auto(GStrv) names = tl_files_list(folder);

    for (char **name = names; *name != NULL; name++)
        if (tl_file_kind_of(*name) != TL_FILE_OTHER)
            return TRUE;
    return FALSE;
}

/* NULL for a link that is to be copied as the file or folder that it leads to. */
static char *dup_link_target(const Survey *survey, const char *path) {
    g_autofree char *real = tl_files_dup_real_path(path);

    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return g_file_read_link(path, NULL);
    if (tl_files_relative(survey->options->project, real) != NULL) {
        GString *target = g_string_new(NULL);
        for (const char *slash = strchr(path + 1, '/'); slash != NULL;
             slash = strchr(slash + 1, '/'))
            g_string_append(target, "../");
        return g_string_free(g_string_append(target, real + 1), FALSE);
    }
    if (!g_file_test(path, G_FILE_TEST_IS_DIR) ||
        (tl_files_relative(real, path) == NULL && holds_code(real) &&
         g_hash_table_add(survey->followed, g_strdup(real))))
        return NULL;
    return g_steal_pointer(&real);
}

static TlTreatment choose_for_data(Survey *survey, goffset size) {
    if (size <= SMALL_DATA_BYTES)
        return TL_TREAT_COPY;
    if (size > LARGE_DATA_BYTES || survey->copied_data > DATA_BUDGET_BYTES)
        return TL_TREAT_LINK;
    survey->copied_data += size;
    return TL_TREAT_COPY;
}

static TlTreatment choose_treatment(Survey *survey, const TlSurveyEntry *entry,
                                    const GStatBuf *status) {
    const TlTreatment for_products =
        survey->options->builds_in_place ? TL_TREAT_WITHHOLD : TL_TREAT_OUTDATE;

    switch (entry->kind) {
    case TL_FILE_OBJECT:
    case TL_FILE_FORTRAN_MODULE:
        return for_products;
    case TL_FILE_ARCHIVE:
    case TL_FILE_SHARED_LIBRARY:
        return TL_TREAT_OUTDATE;
    case TL_FILE_OTHER:
        if ((status->st_mode & S_IXUSR) != 0 && tl_file_is_program(entry->path))
            return for_products;
        /* Makefiles mark finished steps with empty files. */
        if (status->st_size == 0)
            return TL_TREAT_OUTDATE;
        return choose_for_data(survey, status->st_size);
    default:
        return TL_TREAT_COPY;
    }
}

/* Automake's own rules are full of "..", and lead to nothing that a build needs. */
static gboolean is_from_automake(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    return (g_str_has_suffix(path, "/Makefile") || g_str_has_suffix(path, "/Makefile.in")) &&
           tl_files_has(folder, "Makefile.am");
}

static void describe_file(Survey *survey, TlSurveyEntry *entry, const GStatBuf *status) {
    const TlSurveyOptions *options = survey->options;

    entry->kind = tl_file_kind_of(entry->path);
    entry->treatment = choose_treatment(survey, entry, status);
    entry->modified =
        status->st_mtime <= survey->now ? status->st_mtim : (struct timespec){survey->now};
    entry->stamp = get_stamp(status, survey->now);
    if (entry->treatment == TL_TREAT_LINK)
        entry->link_target = g_strdup(entry->path);

    /* The files of the other kind of build system are mere data. */
    const TlFileKind build_file =
        options->builds_in_place ? TL_FILE_MAKEFILE : TL_FILE_BUILD_SCRIPT;
    if ((entry->kind == build_file && !is_from_automake(entry->path)) ||
        (entry->kind == TL_FILE_SOURCE && !options->is_known(entry, options->user_data)))
        tl_reach_read(survey->reach, entry->path);
}

static gboolean is_readable(const Survey *survey, const char *path, const GStatBuf *status) {
    return (status->st_uid == survey->user && (status->st_mode & S_IRUSR) != 0) ||
           g_access(path, R_OK) == 0;
}

static gboolean visit(Survey *survey, const char *path, gboolean is_wanted, GError **error);

static gboolean visit_children(Survey *survey, const char *folder, GError **error) {
    g_auto(GStrv) names = tl_files_list(folder);

    for (char **name = names; *name != NULL; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (!is_passed_over(survey, path) && !visit(survey, path, FALSE, error))
            return FALSE;
    }
    return !g_cancellable_set_error_if_cancelled(survey->cancellable, error);
}

static gboolean visit(Survey *survey, const char *path, gboolean is_wanted, GError **error) {
    GStatBuf status;
    if (g_hash_table_contains(survey->visited, path) || g_lstat(path, &status) != 0)
        return TRUE;

    g_autofree char *target = S_ISLNK(status.st_mode) ? dup_link_target(survey, path) : NULL;
    if (target == NULL &&
        ((S_ISLNK(status.st_mode) && g_stat(path, &status) != 0) ||
         !is_readable(survey, path, &status) ||
         !(S_ISREG(status.st_mode) ||
           (S_ISDIR(status.st_mode) && (is_wanted || !is_users_build_folder(survey, path))))))
        return TRUE;
    if (survey->entries->len == MOST_FILES) {
        g_set_error(
            error, G_IO_ERROR, G_IO_ERROR_TOO_MANY_OPEN_FILES,
            _("The project has more than %d files. Move its data out of its folder, or open "
              "a smaller one."),
            MOST_FILES);
        return FALSE;
    }

    TlSurveyEntry *entry = g_new0(TlSurveyEntry, 1);
    entry->path = g_strdup(path);
    g_ptr_array_add(survey->entries, entry);
    g_hash_table_add(survey->visited, entry->path);
    if (target != NULL) {
        entry->treatment = TL_TREAT_LINK;
        entry->link_target = g_steal_pointer(&target);
    } else if (S_ISREG(status.st_mode)) {
        describe_file(survey, entry, &status);
    }
    return entry->treatment != TL_TREAT_FOLDER || visit_children(survey, path, error);
}

static gboolean visit_reached(Survey *survey, GError **error) {
    tl_reach_combine(survey->reach);
    for (guint known = 0; known < g_hash_table_size(survey->reached);
         tl_reach_combine(survey->reach)) {
        g_autofree gpointer *keys = g_hash_table_get_keys_as_array(survey->reached, &known);
        g_auto(GStrv) paths = g_strdupv((char **)keys);

        for (char **path = paths; *path != NULL; path++)
            if (!visit(survey, *path, TRUE, error))
                return FALSE;
    }
    return TRUE;
}

/* `ar` would add to the user's archive, and a rule with no prerequisites would accept it. */
static void withhold_own_archives(GPtrArray *entries) {
    g_autoptr(GHashTable) stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < entries->len; i++) {
        const TlSurveyEntry *entry = entries->pdata[i];
        if (entry->kind == TL_FILE_SOURCE && strstr(strrchr(entry->path, '/'), ".h") == NULL)
            g_hash_table_add(stems, tl_file_dup_stem(entry->path));
    }
    for (guint i = 0; i < entries->len; i++) {
        TlSurveyEntry *entry = entries->pdata[i];
        if (entry->kind == TL_FILE_ARCHIVE && tl_file_archive_has_stem(entry->path, stems))
            entry->treatment = TL_TREAT_WITHHOLD;
    }
}

GPtrArray *tl_survey_take(const TlSurveyOptions *options, GHashTable *reached,
                          GCancellable *cancellable, GError **error) {
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(free_entry);
    g_autoptr(GHashTable) visited = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) followed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(TlReach) reach = tl_reach_new(options->project, reached);
    Survey survey = {options,  cancellable, reached,  reach,
                     entries,  visited,     followed, g_get_real_time() / G_USEC_PER_SEC,
                     geteuid()};

    if (!visit(&survey, options->project, TRUE, error) || !visit_reached(&survey, error))
        return NULL;
    if (options->builds_in_place)
        withhold_own_archives(entries);
    return g_steal_pointer(&entries);
}
