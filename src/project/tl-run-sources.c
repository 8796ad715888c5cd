#include "tl-run-sources.h"

#include "tl-binary.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

enum {
    LARGEST_SOURCE = 32 * 1024 * 1024
};

typedef struct {
    const char *first;
    guint count;
} FileTally;

typedef struct {
    TlRun *run;
    const TlPathMap *source_to_copy;
    GHashTable *seen;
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

static void keep(Keeper *keeper, const char *file, const char *module) {
    if (file == NULL || tl_path_is_system(file) || !g_hash_table_add(keeper->seen, (gpointer)file))
        return;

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
    if (!S_ISREG(status.st_mode) || status.st_size > LARGEST_SOURCE)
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

void tl_run_keep_sources(TlRun *run, const TlPathMap *source_to_copy) {
    const TlSymbols *symbols = tl_run_get_symbols(run);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Keeper keeper = {run, source_to_copy, seen};

    for (TlFunctionId id = 0; id < tl_symbols_get_n_functions(symbols); id++) {
        const TlFunction *function = tl_symbols_get_function(symbols, id);
        keep(&keeper, function->file, function->module);
    }
    for (TlLineId id = 0; id < tl_symbols_get_n_lines(symbols); id++)
        keep(&keeper, tl_symbols_get_line(symbols, id)->file, NULL);
    report(&keeper);
}
