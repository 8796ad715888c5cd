#include "tl-index-plan.h"

#include "tl-compile-commands.h"
#include "tl-files.h"
#include "tl-language.h"

enum {
    SETTLING_SECONDS = 2
};

struct TlIndexPlan {
    const TlIndexSources *sources;
    const TlSourceTree *tree;
    TlIndexWriter *writer;
    GHashTable *commands;
    GList *built;         /* the paths that have commands, in order */
    gint64 commands_date; /* of the newest */
    gboolean has_all_commands;
    GStrv homes;
    TlIncludes *includes;
    GPtrArray *units;
    GHashTable *ids; /* to TlUnit */
};

static void free_unit(gpointer data) {
    TlUnit *unit = data;

    g_free(unit->path);
    g_free(unit->prelude);
    g_free(unit->common);
    tl_parse_flags_free(unit->flags);
    tl_reads_clear(&unit->reads);
    g_free(unit);
}

static void read_commands(TlIndexPlan *self, const char *path, TlIndexProblem *problem) {
    g_autoptr(GError) error = NULL;

    if (tl_compile_commands_read(self->commands, path, self->sources->project, &error))
        self->commands_date = MAX(self->commands_date, tl_source_tree_get_date(path));
    else if (problem != NULL && problem->message == NULL)
        *problem = (TlIndexProblem){path, 0, g_steal_pointer(&error->message)};
}

/* The project, and beside it each folder that the build takes sources from. */
static GStrv list_homes(const TlIndexPlan *self) {
    const char *project = self->sources->project;
    g_autoptr(GHashTable) homes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    g_strv_builder_add(builder, project);
    for (const GList *link = self->built; link != NULL; link = link->next) {
        if (tl_files_relative(project, link->data) != NULL)
            continue;
        g_autofree char *folder = g_path_get_dirname(link->data);
        g_autofree char *above = g_path_get_dirname(folder);
        const char *home = tl_files_relative(above, project) == NULL ? above : folder;
        if (g_hash_table_add(homes, g_strdup(home)))
            g_strv_builder_add(builder, home);
    }
    g_autofree char *state = g_path_get_dirname(self->sources->folder);
    g_strv_builder_add(builder, state);
    return g_strv_builder_end(builder);
}

TlIndexPlan *tl_index_plan_new(const TlIndexSources *sources, const TlSourceTree *tree,
                               TlIndexWriter *writer) {
    TlIndexPlan *self = g_new(TlIndexPlan, 1);
    TlIndexProblem problem = {0};

    *self = (TlIndexPlan){
        .sources = sources,
        .tree = tree,
        .writer = writer,
        .commands = tl_compile_commands_new(),
        .includes = tl_includes_new(tree),
        .units = g_ptr_array_new_with_free_func(free_unit),
        .ids = g_hash_table_new(g_int64_hash, g_int64_equal),
    };
    for (guint i = 0; i < tree->command_files->len && g_hash_table_size(self->commands) == 0; i++)
        read_commands(self, tree->command_files->pdata[i], &problem);
    self->has_all_commands = g_hash_table_size(self->commands) > 0 || sources->is_built_whole;
    if (sources->built_commands != NULL)
        read_commands(self, sources->built_commands, NULL);
    tl_index_writer_put_problem(writer, 0, &problem);
    g_free((char *)problem.message);

    self->built = g_list_sort(g_hash_table_get_keys(self->commands), (GCompareFunc)strcmp);
    self->homes = list_homes(self);
    return self;
}

void tl_index_plan_free(TlIndexPlan *self) {
    g_hash_table_unref(self->ids);
    g_ptr_array_unref(self->units);
    tl_includes_free(self->includes);
    g_strfreev(self->homes);
    g_list_free(self->built);
    g_hash_table_unref(self->commands);
    g_free(self);
}

/* The command of the source in the same language whose path is most like it. */
static const TlCommand *borrow_command(const TlIndexPlan *self, const char *path, gboolean is_cxx) {
    const char *best = NULL;
    gsize longest = 0;

    for (const GList *link = self->built; link != NULL; link = link->next) {
        const char *other = link->data;
        gsize common = 0;
        while (path[common] != '\0' && path[common] == other[common])
            common++;
        if (common > longest && (tl_language_of(other) == TL_WRITTEN_IN_CXX) == is_cxx) {
            best = other;
            longest = common;
        }
    }
    return best != NULL ? g_hash_table_lookup(self->commands, best) : NULL;
}

static TlUnit *add_unit(TlIndexPlan *self, const char *path) {
    const TlWrittenIn language = tl_language_of(path);
    const TlCommand *command = g_hash_table_lookup(self->commands, path);
    TlUnit *unit = g_new0(TlUnit, 1);

    unit->path = g_strdup(path);
    unit->id = tl_symbol_id_of_file(path);
    unit->is_guessed = command == NULL;
    unit->is_header = !tl_language_is_source(language);
    unit->flags =
        tl_parse_flags_new(unit->is_header ? self->tree->has_cxx || !g_str_has_suffix(path, ".h")
                                           : language == TL_WRITTEN_IN_CXX);
    if (command == NULL)
        command = borrow_command(self, path, unit->flags->is_cxx);
    if (command != NULL)
        tl_parse_flags_take_from(unit->flags, command, (const char *const *)self->homes);

    g_auto(GStrv) arguments = tl_parse_flags_dup_arguments(unit->flags, FALSE);
    g_autofree char *line = g_strjoinv("\n", arguments);
    unit->signature = tl_symbol_id_of_name(unit->is_guessed, line);
    g_ptr_array_add(self->units, unit);
    g_hash_table_insert(self->ids, &unit->id, unit);
    return unit;
}

/* Where a build says what it compiles, other files are for other systems or are switched off. */
static gboolean is_wanted_unbuilt(const TlIndexPlan *self, const char *path) {
    return self->built == NULL || !self->has_all_commands ||
           (self->sources->opened != NULL && g_strv_contains(self->sources->opened, path)) ||
           tl_source_tree_get_date(path) > self->commands_date + SETTLING_SECONDS;
}

GPtrArray *tl_index_plan_list_sources(TlIndexPlan *self) {
    GPtrArray *units = g_ptr_array_new();

    for (const GList *link = self->built; link != NULL; link = link->next)
        g_ptr_array_add(units, add_unit(self, link->data));
    for (guint i = 0; i < self->tree->paths->len; i++) {
        const char *path = self->tree->paths->pdata[i];
        if (tl_language_is_source(tl_language_of(path)) &&
            !g_hash_table_contains(self->commands, path) && is_wanted_unbuilt(self, path))
            g_ptr_array_add(units, add_unit(self, path));
    }
    return units;
}

GPtrArray *tl_index_plan_list_lone_headers(TlIndexPlan *self) {
    g_autoptr(GHashTable) included = g_hash_table_new(g_int64_hash, g_int64_equal);
    GPtrArray *units = g_ptr_array_new();

    for (guint u = 0; u < self->units->len; u++) {
        const TlKnownUnit *known = g_hash_table_lookup(tl_index_writer_get_units(self->writer),
                                                       &((TlUnit *)self->units->pdata[u])->id);
        for (guint i = 0; known != NULL && known->gives_headers && i < known->reads->len; i++)
            g_hash_table_add(included, &g_array_index(known->reads, TlSymbolId, i));
    }
    for (guint i = 0; i < self->tree->paths->len; i++) {
        const char *path = self->tree->paths->pdata[i];
        const TlSymbolId id = tl_symbol_id_of_file(path);
        if (tl_language_of(path) == TL_WRITTEN_IN_HEADER && !g_hash_table_contains(included, &id) &&
            is_wanted_unbuilt(self, path))
            g_ptr_array_add(units, add_unit(self, path));
    }
    return units;
}

GHashTable *tl_index_plan_get_ids(const TlIndexPlan *self) {
    return self->ids;
}

void tl_index_plan_prepare(TlIndexPlan *self, TlUnit *unit) {
    unit->reads = tl_includes_follow(self->includes, unit->path, unit->flags, unit->is_guessed);
    for (guint i = 1; i < unit->reads.files->len; i++) {
        const TlSymbolId id = tl_symbol_id_of_file(unit->reads.files->pdata[i]);
        const TlUnit *other = g_hash_table_lookup(self->ids, &id);
        unit->includes_units |= other != NULL && !other->is_header;
    }
}
