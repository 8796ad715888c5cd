/* Blocks of the file are cut into words on every core, and then played in their order. */
#include "tl-paje-reader.h"

#include "tl-decimal.h"
#include "tl-paje-player.h"
#include "tl-pipeline.h"
#include "tl-workers.h"

#include <glib/gi18n.h>
#include <math.h>

/* A trace that starts later than this counts from its start, as doubles would lose nanoseconds. */
#define FAR_FROM_ZERO 1e6

/* Beyond this, sums and differences of times could overflow. */
#define LATEST_TIME 1e30

enum {
    SMALL_INPUT = 64 << 10,
    MOST_BATCHES = 32,
    RECENT_BITS = 8,
    LOOKAHEAD = 6
};

typedef struct {
    TlPajeBlock block;
    double origin; /* that its times count from */
    gboolean ends_in_mid_line;
    GError *error;
} Batch;

typedef struct {
    TlTraceImport *import;
    TlPajeGrammar *grammar;
    _Atomic double origin;
    TlInput *input;
    gboolean cannot_read;
    Batch batches[MOST_BATCHES];

    /* For the thread that plays. */
    GPtrArray *file_names;
    guint64 n_lines; /* of this file, in the blocks that were played */
    gboolean has_origin;
    TlPajePlayer player;
    GError *error;
} Reader;

/* A trace that was piped may start with what its program printed. */
static gboolean recognises(const char *head, gsize length) {
    for (const char *line = head; line != NULL; line = strchr(line, '\n')) {
        line += strspn(line, " \t\r\n");
        if (*line == '%' && g_str_has_prefix(line + 1 + strspn(line + 1, " \t"), "EventDef"))
            return TRUE;
    }
    return FALSE;
}

static inline TlWord get_field(const TlPajeBlock *block, const TlPajeLine *line,
                               TlPajeField field) {
    return tl_paje_block_get_word(block, line, line->definition->words[field]);
}

static inline void read_fields(const TlPajeBlock *block, TlPajeLine *line, double origin) {
    if (line->definition == NULL || line->n_words < line->definition->n_needed_words ||
        line->definition->words[TL_PAJE_TIME] == 0 || line->definition->fault != TL_REPAIR_NONE)
        return;

    const TlWord time = get_field(block, line, TL_PAJE_TIME);
    line->time = tl_decimal_parse(time.text, time.length, origin);
    if (line->definition->action <= TL_PAJE_END_LINK)
        line->place = tl_paje_places_make_key(get_field(block, line, TL_PAJE_TYPE),
                                              get_field(block, line, TL_PAJE_CONTAINER),
                                              line->definition->kind);
}

static void decode(const Reader *self, const TlPajeBlock *block, TlPajeLine *line) {
    line->definition = tl_paje_grammar_find(self->grammar, tl_paje_block_get_word(block, line, 0));
    line->time = 0;
    read_fields(block, line, self->origin);
}

/* The few definitions that a block uses are remembered. */
static void decode_block(const Reader *self, const TlPajeBlock *block, double origin) {
    struct {
        guint64 id;
        const TlPajeDefinition *definition;
    } recent[1 << RECENT_BITS] = {0};

    for (TlPajeLine *line = block->lines; line < block->lines + block->n_lines; line++) {
        const TlWord word = tl_paje_block_get_word(block, line, 0);
        const guint64 id = tl_word_hash(word);
        const gsize slot = id * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) >> (64 - RECENT_BITS);

        if (G_UNLIKELY(recent[slot].id != id)) {
            recent[slot].id = id;
            recent[slot].definition = tl_paje_grammar_find(self->grammar, word);
        }
        line->definition = recent[slot].definition;
        read_fields(block, line, origin);
    }
}

/* Containers do not count, because they are often created at 0 whatever the clock says. */
static void choose_origin(Reader *self, const TlPajeBlock *block, TlPajeLine *line) {
    self->has_origin = TRUE;
    if (fabs(line->time) < FAR_FROM_ZERO)
        return;
    self->origin = trunc(line->time);
    tl_trace_builder_set_origin(self->import->builder, self->origin);
    decode(self, block, line);
}

static TlRepair check_words(Reader *self, TlPajeBlock *block, TlPajeLine *line) {
    const TlPajeDefinition *definition = line->definition;

    if (definition == NULL)
        return TL_REPAIR_UNDEFINED_EVENT;
    if (definition->fault != TL_REPAIR_NONE)
        return definition->fault;
    if (line->n_words < definition->n_needed_words)
        return TL_REPAIR_TOO_FEW_FIELDS;
    if (line->n_words > definition->n_words &&
        tl_paje_block_join_quoted(block, line, definition->n_words))
        decode(self, block, line);
    if (!(fabs(line->time) < LATEST_TIME))
        return TL_REPAIR_BAD_TIME;
    if (line->has_open_quote)
        return TL_REPAIR_OPEN_QUOTE;
    if (line->n_words != definition->n_words)
        return line->n_words < definition->n_words ? TL_REPAIR_TOO_FEW_EXTRAS
                                                   : TL_REPAIR_TOO_MANY_FIELDS;
    return TL_REPAIR_NONE;
}

static TlWord find_subject(const TlPajeBlock *block, const TlPajeLine *line, TlRepair repair) {
    if (repair == TL_REPAIR_UNDEFINED_EVENT)
        return tl_paje_block_get_word(block, line, 0);
    if (repair == TL_REPAIR_BAD_TIME)
        return tl_paje_block_get_word(block, line, line->definition->words[TL_PAJE_TIME]);
    if (repair == line->definition->fault)
        return (TlWord){line->definition->fault_subject, strlen(line->definition->fault_subject)};
    return (TlWord){0};
}

/* FALSE if it has to be skipped. */
static gboolean mend_line(Reader *self, Batch *batch, TlPajeLine *line) {
    const TlRepair repair = check_words(self, &batch->block, line);

    if (repair == TL_REPAIR_NONE)
        return TRUE;
    if (batch->ends_in_mid_line && line->number + 1 == batch->block.n_all_lines &&
        repair != TL_REPAIR_TOO_MANY_FIELDS) {
        tl_paje_player_repair(&self->player, TL_REPAIR_CUT_LINE, (TlWord){0});
        tl_run_mark_incomplete(self->import->run);
        return FALSE;
    }
    tl_paje_player_repair(&self->player, repair, find_subject(&batch->block, line, repair));
    return repair == TL_REPAIR_OPEN_QUOTE || repair == TL_REPAIR_TOO_FEW_EXTRAS ||
           repair == TL_REPAIR_TOO_MANY_FIELDS;
}

static void refuse_definitions(Reader *self) {
    g_autofree char *limit =
        g_strdup_printf(_("A trace may have %d event definitions, with %d fields each, and %%d "
                          "different fields in all."),
                        TL_PAJE_MOST_DEFINITIONS, TL_PAJE_MOST_FIELDS);
    tl_paje_player_refuse(&self->player, limit, TL_TRACE_MOST_FIELDS);
}

/* For a line that is more than a plain event of a known definition. FALSE if it is no event. */
G_GNUC_NO_INLINE static gboolean prepare_line(Reader *self, Batch *batch, TlPajeLine *line) {
    TlPajeBlock *block = &batch->block;
    const TlWord first = tl_paje_block_get_word(block, line, 0);
    const gboolean is_event = first.length == 0 || *first.text != '%';

    if (is_event ? !tl_paje_grammar_end(self->grammar)
                 : !tl_paje_grammar_take_line(self->grammar, block, line, self->player.position))
        refuse_definitions(self);
    if (!is_event)
        return FALSE;
    decode(self, block, line);
    if (!mend_line(self, batch, line))
        return FALSE;
    if (!self->has_origin && line->definition->action <= TL_PAJE_END_LINK)
        choose_origin(self, block, line);
    return TRUE;
}

static gboolean is_plain(const TlPajeLine *line) {
    const TlPajeDefinition *definition = line->definition;

    return definition != NULL && !definition->is_replaced && definition->fault == TL_REPAIR_NONE &&
           line->n_words == definition->n_words && !line->has_open_quote &&
           fabs(line->time) < LATEST_TIME;
}

static gboolean is_up_to_date(const Reader *self, const Batch *batch) {
    return self->has_origin && batch->origin == self->origin &&
           !tl_paje_grammar_is_in_definition(self->grammar);
}

static void check_limits(Reader *self, const TlInput *input) {
    if (self->player.excess != NULL && self->error == NULL)
        g_set_error(&self->error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                    _("“%s” goes past a limit at line %lu. %s"), tl_input_get_name(input),
                    (gulong)self->player.position.line, self->player.excess);
}

/* With thousands of containers, a line needs three things from memory, each found through the one
 * before. They are asked for in turn while earlier lines are played. */
static void look_ahead(const TlPajePlayer *player, const TlPajeLine *line) {
    __builtin_prefetch(tl_paje_places_get_home(&player->places, line[3 * LOOKAHEAD].place));
    tl_trace_builder_expect(player->builder,
                            tl_paje_places_find(&player->places, line[2 * LOOKAHEAD].place)->track,
                            tl_paje_places_find(&player->places, line[LOOKAHEAD].place)->track);
}

static void play_batch(Reader *self, Batch *batch) {
    TlPajePlayer *player = &self->player;
    TlPajeLine *end = batch->block.lines + batch->block.n_lines;
    const gboolean looks_ahead = tl_paje_places_are_many(&player->places);
    gboolean trusts_decoding = is_up_to_date(self, batch);

    player->block = &batch->block;
    for (TlPajeLine *line = batch->block.lines; line < end && player->excess == NULL; line++) {
        if (looks_ahead && end - line > 3 * LOOKAHEAD)
            look_ahead(player, line);
        player->line = line;
        player->position.line = self->n_lines + line->number + 1;
        if (G_UNLIKELY(!trusts_decoding || !is_plain(line))) {
            const gboolean is_event = prepare_line(self, batch, line);
            trusts_decoding = is_up_to_date(self, batch);
            if (!is_event)
                continue;
        }
        tl_paje_player_play(player);
    }
    self->n_lines += batch->block.n_all_lines;

    if (tl_trace_builder_is_full(player->builder))
        tl_paje_player_refuse(player, _("Names and extra fields may take %d GiB."), 16);
    check_limits(self, self->input);
}

static gboolean take_batch(gpointer data, guint slot) {
    Reader *self = data;
    Batch *batch = &self->batches[slot];

    if (self->cannot_read)
        return FALSE;
    self->cannot_read =
        g_cancellable_set_error_if_cancelled(self->import->meter->cancellable, &batch->error) ||
        !tl_input_read_lines(self->input, batch->block.text, &batch->error);
    if (self->cannot_read)
        g_string_truncate(batch->block.text, 0);
    batch->ends_in_mid_line = tl_input_ends_in_mid_line(self->input);
    tl_trace_import_show_progress(self->import);
    return self->cannot_read || batch->block.text->len > 0;
}

static void prepare_batch(gpointer data, guint slot) {
    Reader *self = data;
    Batch *batch = &self->batches[slot];

    batch->origin = self->origin;
    tl_paje_block_cut(&batch->block);
    decode_block(self, &batch->block, batch->origin);
}

static gboolean use_batch(gpointer data, guint slot) {
    Reader *self = data;

    self->error = g_steal_pointer(&self->batches[slot].error);
    if (self->error == NULL)
        play_batch(self, &self->batches[slot]);
    return self->error == NULL;
}

static void read_file(Reader *self, TlInput *input, const char *name) {
    gsize known_length;

    tl_input_peek(input, &known_length);
    self->input = input;
    self->n_lines = 0;
    self->player.position.file = self->file_names->len;
    g_ptr_array_add(self->file_names, g_filename_display_name(name));

    /* More blocks would only push each other out of the caches. */
    const guint n_threads = known_length < SMALL_INPUT ? 1 : tl_workers_count();
    tl_pipeline_run(&(TlPipeline){MIN(2 * n_threads + 2, MOST_BATCHES), take_batch, prepare_batch,
                                  use_batch, self},
                    n_threads);

    const gboolean is_in_definition = tl_paje_grammar_is_in_definition(self->grammar);
    tl_paje_grammar_end(self->grammar);
    if (tl_input_get_fault(input) != NULL)
        tl_run_add_problem(self->import->run,
                           _("“%s” is cut short or damaged after line %lu (%s), and was read up to "
                             "there."),
                           tl_input_get_name(input), (gulong)self->n_lines,
                           tl_input_get_fault(input));
    if (is_in_definition || tl_input_get_fault(input) != NULL)
        tl_run_mark_incomplete(self->import->run);
}

static void read_part(Reader *self, const char *name) {
    g_autofree char *path = tl_run_dup_source_path(self->import->run, name);
    g_autoptr(GError) error = NULL;
    g_autoptr(TlInput) input = tl_trace_import_open(self->import, path, &error);

    if (input != NULL) {
        read_file(self, input, name);
    } else if (error != NULL) {
        tl_run_add_problem(self->import->run, _("A part of the trace is missing. %s"),
                           error->message);
        tl_run_mark_incomplete(self->import->run);
    }
}

static void choose_unit(const Reader *self) {
    const char *producer = tl_paje_player_find_millisecond_producer(&self->player);
    g_autofree char *text = producer != NULL
                                ? g_strdup_printf(_("milliseconds, as %s writes"), producer)
                                : g_strdup(_("seconds (assumed: Paje files do not say)"));

    if (producer != NULL)
        tl_trace_builder_set_unit(self->import->builder, TL_UNIT_MILLISECONDS);
    tl_run_set_metadata(self->import->run, TL_META_TIME_UNIT, text);
}

static gboolean fill(TlTraceImport *import, GError **error) {
    g_autoptr(GPtrArray) file_names = g_ptr_array_new_with_free_func(g_free);
    Reader self = {.import = import, .file_names = file_names};

    for (guint i = 0; i < MOST_BATCHES; i++)
        tl_paje_block_init(&self.batches[i].block);
    tl_paje_player_init(&self.player, import->builder);
    self.grammar = tl_paje_grammar_new(import->builder, &self.player.repairs);

    read_file(&self, import->input, "");
    for (guint i = 0; i < self.player.parts->len && self.error == NULL; i++)
        read_part(&self, self.player.parts->pdata[i]);
    tl_paje_player_house_orphans(&self.player);
    check_limits(&self, import->input);
    tl_paje_pairs_report_rest(self.player.pairs, &self.player.repairs);
    tl_repairs_report(&self.player.repairs, file_names, import->run);
    choose_unit(&self);

    tl_paje_grammar_free(self.grammar);
    tl_paje_player_clear(&self.player);
    for (guint i = 0; i < MOST_BATCHES; i++) {
        tl_paje_block_clear(&self.batches[i].block);
        g_clear_error(&self.batches[i].error);
    }
    if (self.error != NULL)
        g_propagate_error(error, self.error);
    return self.error == NULL;
}

const TlTraceFormat tl_paje_format = {"paje", recognises, fill};
