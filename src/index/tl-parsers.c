#include "tl-parsers.h"

#include "tl-install.h"
#include "tl-parser-protocol.h"
#include "tl-process.h"
#include "tl-workers.h"

#include <glib/gi18n.h>

#define NO_UNIT G_MAXUINT32

typedef struct {
    const TlParserJob *job;
    TlCommand *command;
    GCancellable *stop;
    GMutex lock; /* for the job's callback, and for `error` */
    GError *error;
} Pool;

typedef struct {
    Pool *pool;
    GByteArray *unread;
    guint32 unit; /* that the parser has begun */
} Parser;

static GVariant *pack_unit(const TlUnit *unit) {
    g_auto(GStrv) arguments = tl_parse_flags_dup_arguments(unit->flags, FALSE);
    g_auto(GStrv) prelude_arguments = tl_parse_flags_dup_arguments(unit->flags, TRUE);
    g_auto(GStrv) common_arguments =
        tl_parse_flags_dup_arguments(unit->common_flags ?: unit->flags, FALSE);

    return g_variant_new("(^ay^aay(^ay^aay)(^ay^aay)b)", unit->path, arguments, unit->prelude ?: "",
                         prelude_arguments, unit->common ?: "", common_arguments,
                         unit->includes_units);
}

static gboolean write_job(const TlParserJob *job, GError **error) {
    GVariantBuilder units;

    g_variant_builder_init(&units, G_VARIANT_TYPE("a" TL_UNIT_TYPE));
    for (guint i = 0; i < job->units->len; i++)
        g_variant_builder_add_value(&units, pack_unit(job->units->pdata[i]));
    g_autoptr(GVariant) packed = g_variant_ref_sink(
        g_variant_new("(^ay@ata" TL_UNIT_TYPE ")", job->project,
                      g_variant_new_fixed_array(G_VARIANT_TYPE_UINT64, job->settled->data,
                                                job->settled->len, sizeof(TlSymbolId)),
                      &units));

    const gsize size = sizeof(TlJobHead) + g_variant_get_size(packed);
    g_autofree TlJobHead *head = g_malloc0(size);
    g_variant_store(packed, head + 1);
    return g_file_set_contents_full(job->path, (const char *)head, (gssize)size,
                                    G_FILE_SET_CONTENTS_NONE, 0666, error);
}

/* Takes `error`. */
static void fail(Pool *pool, GError *error) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pool->lock);

    g_propagate_error(pool->error == NULL ? &pool->error : NULL, error);
    g_cancellable_cancel(pool->stop);
}

static void pass_on(Parser *parser, TlUnitOutcome *outcome) {
    Pool *pool = parser->pool;
    GError *error = NULL;

    outcome->unit = pool->job->units->pdata[parser->unit];
    parser->unit = NO_UNIT;
    g_mutex_lock(&pool->lock);
    if (pool->error == NULL)
        pool->job->take(outcome, pool->job->user_data, &error);
    g_mutex_unlock(&pool->lock);
    if (error != NULL)
        fail(pool, error);
}

static void take_outcome(Parser *parser, GVariant *packed) {
    g_autoptr(GPtrArray) facts = g_ptr_array_new_with_free_func((GDestroyNotify)tl_file_facts_free);
    g_autoptr(GVariantIter) files = NULL;
    g_autofree const char **reads = NULL;
    g_autofree char *message = NULL;
    const char *first_error = NULL;

    TlUnitOutcome outcome = {.facts = facts};

    g_variant_get(packed, "(^&ayu&s^a&aya" TL_FILE_FACTS_TYPE ")", &outcome.problem.file,
                  &outcome.problem.line, &first_error, &reads, &files);
    for (GVariant *file; (file = g_variant_iter_next_value(files)) != NULL; g_variant_unref(file))
        g_ptr_array_add(facts, tl_file_facts_unpack(file));
    if (*first_error != '\0')
        message = g_strdup_printf(_("Indexed as far as it goes: %s."), first_error);
    outcome.problem.message = message;
    outcome.reads = reads;
    pass_on(parser, &outcome);
}

static void take_message(Parser *parser, const guint8 *bytes, gsize size) {
    g_autoptr(GBytes) aligned = g_bytes_new(bytes, size);
    g_autoptr(GVariant) message = g_variant_ref_sink(
        g_variant_new_from_bytes(G_VARIANT_TYPE(TL_MESSAGE_TYPE), aligned, TRUE));
    g_autoptr(GVariant) outcome = NULL;

    g_variant_get(message, "(um@" TL_OUTCOME_TYPE ")", &parser->unit, &outcome);
    if (outcome != NULL)
        take_outcome(parser, outcome);
}

static void on_output(const char *bytes, gsize length, gpointer user_data) {
    Parser *parser = user_data;
    GByteArray *unread = g_byte_array_append(parser->unread, (const guint8 *)bytes, length);
    guint64 size = 0;

    while (unread->len >= sizeof size) {
        memcpy(&size, unread->data, sizeof size);
        if (unread->len - sizeof size < size)
            return;
        take_message(parser, unread->data + sizeof size, size);
        g_byte_array_remove_range(unread, 0, sizeof size + size);
    }
}

static void blame_unit(Parser *parser, TlExit exit) {
    const TlUnit *unit = parser->pool->job->units->pdata[parser->unit];
    g_autofree char *how = tl_exit_describe(exit);
    g_autofree char *message =
        exit.signal == SIGALRM
            ? g_strdup_printf(_("Not indexed: parsing it takes more than %d seconds."),
                              TL_PARSER_PATIENCE_SECONDS)
        : exit.signal != 0 ? g_strdup_printf(_("Not indexed: the parser crashed with %s."), how)
                           : g_strdup(_("Not indexed: the parser cannot read it, or refuses its "
                                        "compile flags."));
    TlUnitOutcome outcome = {.has_failed = TRUE, .problem = {unit->path, 0, message}};

    pass_on(parser, &outcome);
}

/* FALSE once there is nothing more to do. */
static gboolean run_parser(Pool *pool) {
    g_autoptr(GByteArray) unread = g_byte_array_new();
    Parser parser = {pool, unread, NO_UNIT};
    const TlStreams streams = {TL_STREAMS_CALLBACK, on_output, &parser, .drop_errors = TRUE};
    GError *error = NULL;
    TlExit exit;

    if (!tl_process_run(pool->command, &streams, pool->stop, &exit, &error) ||
        g_cancellable_set_error_if_cancelled(pool->stop, &error)) {
        fail(pool, error);
        return FALSE;
    }
    if (parser.unit != NO_UNIT) {
        blame_unit(&parser, exit);
        return TRUE;
    }
    if (exit.code != 0) {
        g_autofree char *how = tl_exit_describe(exit);
        fail(pool,
             g_error_new(G_IO_ERROR, G_IO_ERROR_FAILED,
                         _("The parser “%s” ended with %s. Check that libclang is installed."),
                         pool->command->argv[0], how));
    }
    return FALSE;
}

static void keep_parser_running(gpointer pool) {
    while (run_parser(pool))
        ;
}

static void on_cancelled(GCancellable *cancellable, GCancellable *stop) {
    g_cancellable_cancel(stop);
}

gboolean tl_parsers_run(const TlParserJob *job, GCancellable *cancellable, GError **error) {
    if (job->units->len == 0)
        return TRUE;
    if (!write_job(job, error))
        return FALSE;

    g_autofree char *program = tl_install_dup_path(TL_INSTALL_PARSER);
    g_autoptr(TlCommand) command = tl_command_new((const char *[]){program, job->path, NULL}, "/");
    g_autoptr(GCancellable) stop = g_cancellable_new();
    const gulong handler =
        cancellable != NULL
            ? g_cancellable_connect(cancellable, G_CALLBACK(on_cancelled), stop, NULL)
            : 0;
    Pool pool = {job, command, stop};

    g_mutex_init(&pool.lock);
    tl_workers_run(MIN(tl_workers_count(), job->units->len), keep_parser_running, &pool);
    g_mutex_clear(&pool.lock);
    g_cancellable_disconnect(cancellable, handler);

    if (pool.error != NULL)
        g_propagate_error(error, pool.error);
    return pool.error == NULL;
}
