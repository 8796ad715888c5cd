#include "tl-run-sources.h"

#include "tl-binary.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

typedef struct {
    const char *first;
    guint count;
} FileTally;

typedef struct {
    TlRun *run;
    const TlPathMap *source_to_copy;
    FileTally missing;
    FileTally changed;
} Keeper;

static void count_file(FileTally *tally, const char *file) {
    if (tally->count++ == 0)
        tally->first = file;
}

static gboolean is_newer(const GStatBuf *source, const char *module) {
    GStatBuf built;

    if (module == NULL || g_stat(module, &built) != 0)
        return FALSE;
    return source->st_mtime != built.st_mtime ? source->st_mtime > built.st_mtime
                                              : source->st_mtim.tv_nsec > built.st_mtim.tv_nsec;
}

static void keep(const char *file, const char *module, gpointer user_data) {
    Keeper *keeper = user_data;
    g_autofree char *copy = tl_path_map_apply(keeper->source_to_copy, file);
    const gboolean has_copy = !g_str_equal(copy, file) && g_file_test(copy, G_FILE_TEST_EXISTS);
    g_autoptr(GFile) source = g_file_new_for_path(has_copy ? copy : file);
    GStatBuf status;

    /* Compilers also name files that never existed, such as <built-in>. */
    if (g_stat(g_file_peek_path(source), &status) != 0) {
        if (module != NULL && !g_str_has_suffix(file, ">"))
            count_file(&keeper->missing, file);
        return;
    }
    if (!S_ISREG(status.st_mode) || status.st_size > TL_RUN_LARGEST_SOURCE)
        return;
    if (!has_copy && is_newer(&status, module))
        count_file(&keeper->changed, file);

    g_autoptr(GBytes) text = g_file_load_bytes(source, NULL, NULL, NULL);
    if (text != NULL)
        tl_run_set_source(keeper->run, file, text);
}

static void report(const Keeper *keeper) {
    if (keeper->missing.count > 0)
        tl_run_add_problem(keeper->run,
                           ngettext("The source file “%1$s” is no longer where it was compiled. "
                                    "Move it back or rebuild, and record again.",
                                    "%2$u source files, such as “%1$s”, are no longer where they "
                                    "were compiled. Move them back or rebuild, and record again.",
                                    keeper->missing.count),
                           keeper->missing.first, keeper->missing.count);
    if (keeper->changed.count > 0)
        tl_run_add_problem(
            keeper->run,
            ngettext("The source file “%1$s” is newer than the program, so costs may "
                     "show on the wrong lines. Rebuild, and record again.",
                     "%2$u source files, such as “%1$s”, are newer than the program, "
                     "so costs may show on the wrong lines. Rebuild, and record again.",
                     keeper->changed.count),
            keeper->changed.first, keeper->changed.count);
}

/* `module` is NULL for a file in which no function is declared. */
typedef void (*SourceFunc)(const char *file, const char *module, gpointer user_data);

static gboolean is_new_source(GHashTable *seen, const char *file) {
    return file != NULL && !tl_path_is_system(file) && g_hash_table_add(seen, (gpointer)file);
}

static void visit_sources(TlRun *run, SourceFunc visit, gpointer user_data) {
    const TlSymbols *symbols = tl_run_get_symbols(run);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    for (TlFunctionId id = 0; id < tl_symbols_get_n_functions(symbols); id++) {
        const TlFunction *function = tl_symbols_get_function(symbols, id);
        if (is_new_source(seen, function->file))
            visit(function->file, function->module, user_data);
    }
    for (TlLineId id = 0; id < tl_symbols_get_n_lines(symbols); id++)
        if (is_new_source(seen, tl_symbols_get_line(symbols, id)->file))
            visit(tl_symbols_get_line(symbols, id)->file, NULL, user_data);
}

void tl_run_keep_sources(TlRun *run, const TlPathMap *source_to_copy) {
    Keeper keeper = {run, source_to_copy};

    visit_sources(run, keep, &keeper);
    report(&keeper);
}

static void add_to_list(const char *file, const char *module, gpointer files) {
    g_ptr_array_add(files, (gpointer)file);
}

GPtrArray *tl_run_list_wanted_sources(TlRun *run) {
    GPtrArray *files = g_ptr_array_new();

    visit_sources(run, add_to_list, files);
    return files;
}
