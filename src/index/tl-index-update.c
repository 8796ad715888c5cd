#include "tl-index-update.h"

#include "tl-cache.h"
#include "tl-common-headers.h"
#include "tl-files.h"
#include "tl-fortran-facts.h"
#include "tl-index-plan.h"
#include "tl-index-schema.h"
#include "tl-language.h"
#include "tl-preludes.h"

/* What the last update that ended saw. */
#define STATE_LISTING "listing"
#define STATE_INPUTS "inputs"

enum {
    LEAST_COMMIT_PAUSE = 3 * G_USEC_PER_SEC,
    PAUSE_PER_COMMIT_TIME = 40,
};

typedef struct {
    const TlIndexSources *sources;
    TlIndexProgress *progress;
    const TlSourceTree *tree;
    TlIndexWriter *writer;
    TlIndexPlan *plan;
    gint64 next_commit;
} Update;

static guint64 hash_paths(guint64 hash, const char *const *paths, guint count,
                          gboolean with_stamps) {
    for (guint i = 0; i < count; i++) {
        g_autofree char *stamp = with_stamps ? tl_cache_dup_stamp(paths[i]) : NULL;
        hash = tl_symbol_id_of_name(tl_symbol_id_of_name(hash, paths[i]), stamp ?: "");
    }
    return hash;
}

static guint count_strings(const char *const *strings) {
    return strings != NULL ? g_strv_length((char **)strings) : 0;
}

static guint64 hash_binaries(const Update *self, guint64 hash) {
    return hash_paths(hash, self->sources->binaries, count_strings(self->sources->binaries), TRUE);
}

/* All that decides the units and their flags. */
static guint64 hash_inputs(const Update *self, guint64 listing) {
    const TlIndexSources *sources = self->sources;
    const GPtrArray *files = self->tree->command_files;
    guint64 hash = hash_paths(listing + sources->is_built_whole, (const char *const *)files->pdata,
                              files->len, TRUE);

    hash = hash_paths(hash, &sources->built_commands, sources->built_commands != NULL, TRUE);
    hash = hash_paths(hash, sources->opened, count_strings(sources->opened), FALSE);
    return hash_binaries(self, hash);
}

static gboolean commit(Update *self, GError **error) {
    const gint64 start = g_get_monotonic_time();
    if (!tl_index_writer_commit(self->writer, error))
        return FALSE;

    const gint64 now = g_get_monotonic_time();
    self->next_commit = now + MAX(LEAST_COMMIT_PAUSE, (now - start) * PAUSE_PER_COMMIT_TIME);
    self->progress->n_commits++;
    return TRUE;
}

static gboolean reads_changed_header(const Update *self, const TlKnownUnit *unit) {
    for (guint i = 0; i < unit->reads->len; i++) {
        const TlKnownFile *file = g_hash_table_lookup(tl_index_writer_get_files(self->writer),
                                                      &g_array_index(unit->reads, TlSymbolId, i));
        if (file != NULL && file->has_changed && file->id != unit->id)
            return TRUE;
    }
    return FALSE;
}

/* This is stored, since the first unit to read a header ends the evidence of its change. A new
 * file may be the header that a unit missed. */
static void outdate_units(Update *self, gboolean has_new_listing) {
    GHashTableIter iter;

    g_hash_table_iter_init(&iter, tl_index_writer_get_units(self->writer));
    for (TlKnownUnit *unit; g_hash_table_iter_next(&iter, NULL, (gpointer *)&unit);)
        if (reads_changed_header(self, unit) ||
            (has_new_listing && unit->has_problem && unit->gives_headers))
            tl_index_writer_outdate_unit(self->writer, unit);
}

static GArray *list_ids(const char *const *paths) {
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(TlSymbolId));

    for (; *paths != NULL; paths++) {
        const TlSymbolId id = tl_symbol_id_of_file(*paths);
        g_array_append_val(ids, id);
    }
    return ids;
}

static gboolean take_outcome(const TlUnitOutcome *outcome, gpointer user_data, GError **error) {
    Update *self = user_data;
    const TlUnit *unit = outcome->unit;
    const TlKnownUnit *before =
        g_hash_table_lookup(tl_index_writer_get_units(self->writer), &unit->id);
    g_autoptr(GArray) reads =
        outcome->has_failed && before != NULL
            ? g_array_ref(before->reads)
            : list_ids(outcome->has_failed ? (const char *[]){unit->path, NULL} : outcome->reads);

    if (outcome->has_failed)
        tl_index_writer_put_bare_file(self->writer, unit->path);
    for (guint i = 0; !outcome->has_failed && i < outcome->facts->len; i++)
        tl_index_writer_put_facts(self->writer, outcome->facts->pdata[i]);
    /* A header need not compile on its own. */
    tl_index_writer_put_problem(self->writer, unit->id,
                                unit->is_header && !outcome->has_failed ? &(TlIndexProblem){0}
                                                                        : &outcome->problem);
    tl_index_writer_put_unit(self->writer,
                             &(TlKnownUnit){unit->id, unit->signature,
                                            !unit->includes_units && !outcome->has_failed,
                                            .reads = reads});
    self->progress->n_done++;
    return g_get_monotonic_time() < self->next_commit || commit(self, error);
}

static void unsettle(const Update *self, const GArray *ids) {
    for (guint i = 0; i < ids->len; i++) {
        TlKnownFile *file = g_hash_table_lookup(tl_index_writer_get_files(self->writer),
                                                &g_array_index(ids, TlSymbolId, i));
        if (file != NULL && !file->is_stored)
            file->weight = 0;
    }
}

static GArray *list_settled(const Update *self) {
    GArray *settled = g_array_new(FALSE, FALSE, sizeof(TlSymbolId));
    GHashTableIter iter;

    g_hash_table_iter_init(&iter, tl_index_writer_get_files(self->writer));
    for (const TlKnownFile *file; g_hash_table_iter_next(&iter, NULL, (gpointer *)&file);)
        if (file->weight > 0)
            g_array_append_val(settled, file->variant);
    return settled;
}

/* Parses those of `units` that need it. An edit of a source leaves its headers' facts as they are;
 * new flags, or an edit of any header, may change the meaning of all. */
static gboolean renew(Update *self, const GPtrArray *units, GError **error) {
    g_autoptr(GPtrArray) stale = g_ptr_array_new();

    g_autofree char *preludes = g_build_filename(self->sources->folder, "preludes", NULL);
    g_autofree char *scratch = g_build_filename(self->sources->folder, "scratch", NULL);

    for (guint u = 0; u < units->len; u++) {
        TlUnit *unit = units->pdata[u];
        const TlKnownUnit *known =
            g_hash_table_lookup(tl_index_writer_get_units(self->writer), &unit->id);
        const TlKnownFile *file =
            g_hash_table_lookup(tl_index_writer_get_files(self->writer), &unit->id);
        const gboolean is_outdated = known == NULL || known->signature != unit->signature;

        if (!is_outdated && file != NULL && !file->has_changed)
            continue;
        tl_index_plan_prepare(self->plan, unit);
        g_ptr_array_add(stale, unit);
        if (is_outdated && known != NULL)
            unsettle(self, known->reads);
    }
    if (stale->len == 0)
        return TRUE;
    if (!tl_files_make_folder(preludes, error) || !tl_files_remove(scratch, error) ||
        !tl_files_make_folder(scratch, error))
        return FALSE;

    g_autoptr(GArray) settled = list_settled(self);
    g_autofree char *path = g_build_filename(scratch, "job", NULL);
    const TlParserJob job = {path, self->sources->project, stale, settled, take_outcome, self};
    tl_preludes_assign(stale, preludes);
    tl_common_headers_assign(stale, scratch);
    self->progress->n_units += stale->len;

    const gboolean is_done = tl_parsers_run(&job, self->progress->cancellable, error);
    tl_files_remove(scratch, NULL);
    return is_done;
}

/* All Fortran sources are one unit, which has the id of the project's folder. */
static void renew_fortran(Update *self, TlSymbolId id) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_null_terminated(1, NULL, TRUE);

    for (guint i = 0; i < self->tree->paths->len; i++)
        if (tl_language_of(self->tree->paths->pdata[i]) == TL_WRITTEN_IN_FORTRAN)
            g_ptr_array_add(paths, self->tree->paths->pdata[i]);

    const char *const *files = (const char *const *)paths->pdata;
    const guint64 signature = hash_paths(hash_binaries(self, 1), files, paths->len, FALSE);
    const TlKnownUnit *known = g_hash_table_lookup(tl_index_writer_get_units(self->writer), &id);
    if (known != NULL && known->signature == signature)
        return;

    g_autoptr(GArray) reads = list_ids(files);
    g_autoptr(GPtrArray) facts =
        tl_fortran_facts_read(files, self->sources->binaries, self->sources->built_to_source);
    unsettle(self, reads);
    for (guint i = 0; i < facts->len; i++) {
        TlFileFacts *file = facts->pdata[i];
        file->text_hash = tl_index_writer_hash_file(file->path);
        tl_index_writer_put_facts(self->writer, file);
    }
    tl_index_writer_put_unit(self->writer, &(TlKnownUnit){id, signature, .reads = reads});
}

static gboolean renew_all(Update *self, GError **error) {
    g_autoptr(TlIndexPlan) plan = tl_index_plan_new(self->sources, self->tree, self->writer);
    g_autoptr(GPtrArray) sources = tl_index_plan_list_sources(plan);
    TlSymbolId fortran = tl_symbol_id_of_file(self->sources->project);

    self->plan = plan;
    renew_fortran(self, fortran);
    if (!renew(self, sources, error))
        return FALSE;

    g_autoptr(GPtrArray) headers = tl_index_plan_list_lone_headers(plan);
    if (!renew(self, headers, error))
        return FALSE;
    g_hash_table_add(tl_index_plan_get_ids(plan), &fortran);
    tl_index_writer_keep_only(self->writer, tl_index_plan_get_ids(plan));
    return TRUE;
}

static gboolean run(Update *self, GError **error) {
    const TlIndexSources *sources = self->sources;
    g_autoptr(TlIndexWriter) writer =
        tl_index_writer_open(sources->folder, sources->project, error);
    if (writer == NULL)
        return FALSE;

    const GPtrArray *paths = self->tree->paths;
    const guint64 listing = hash_paths(1, (const char *const *)paths->pdata, paths->len, FALSE);
    const guint64 inputs = hash_inputs(self, listing);
    self->writer = writer;
    self->next_commit = g_get_monotonic_time() + LEAST_COMMIT_PAUSE;
    if (!tl_index_writer_find_changes(writer) &&
        tl_index_writer_get_state(writer, STATE_INPUTS) == inputs)
        return tl_index_writer_commit(writer, error);

    outdate_units(self, tl_index_writer_get_state(writer, STATE_LISTING) != listing);
    tl_index_writer_set_state(writer, STATE_LISTING, listing);
    tl_index_writer_set_state(writer, STATE_INPUTS, 0);
    if (!renew_all(self, error)) {
        commit(self, NULL);
        return FALSE;
    }
    tl_index_writer_set_state(writer, STATE_INPUTS, inputs);
    return commit(self, error);
}

static gboolean is_unusable(const GError *error) {
    return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA) ||
           g_error_matches(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED);
}

static gboolean run_or_start_afresh(Update *self, GError **error) {
    g_autofree char *path = g_build_filename(self->sources->folder, TL_INDEX_FILE, NULL);
    g_autoptr(GError) cause = NULL;

    if (run(self, &cause))
        return TRUE;
    if (is_unusable(cause))
        return tl_files_remove(path, error) && run(self, error);
    g_propagate_error(error, g_steal_pointer(&cause));
    return FALSE;
}

gboolean tl_index_update(const TlIndexSources *sources, TlIndexProgress *progress, GError **error) {
    g_autofree char *lock_path = g_build_filename(sources->folder, "lock", NULL);
    const int lock = tl_files_make_folder(sources->folder, error)
                         ? tl_files_lock(lock_path, NULL, NULL, progress->cancellable, error)
                         : -1;
    if (lock < 0)
        return FALSE;

    g_autoptr(TlSourceTree) tree =
        tl_source_tree_new(sources->project, progress->cancellable, error);
    Update update = {sources, progress, tree};
    const gboolean is_done = tree != NULL && run_or_start_afresh(&update, error);
    close(lock);
    return is_done;
}
