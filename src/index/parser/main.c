/* tautline-parser JOB: parses C and C++ for the source index. It is a process of its own, because
 * libclang is slow to load and can crash. See tl-parser-protocol.h. */
#include "tl-parse.h"
#include "tl-parser-protocol.h"
#include "tl-walk.h"

#include <fcntl.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#define MOST_MEMORY (G_GUINT64_CONSTANT(8) << 30)

enum {
    NICENESS = 5,
    KEPT_MEMORY = 1 << 30,
    LARGEST_FROM_HEAP = 32 << 20,
};

static void send_message(guint32 number, GVariant *outcome) {
    g_autoptr(GVariant) message =
        g_variant_ref_sink(g_variant_new("(um@" TL_OUTCOME_TYPE ")", number, outcome));
    const guint64 size = g_variant_get_size(message);

    fwrite(&size, sizeof size, 1, stdout);
    fwrite(g_variant_get_data(message), 1, size, stdout);
    if (fflush(stdout) != 0)
        exit(EXIT_FAILURE);
}

static gboolean has_openmp(const char *const *arguments) {
    for (; *arguments != NULL; arguments++)
        if (g_str_has_prefix(*arguments, "-D_OPENMP"))
            return TRUE;
    return FALSE;
}

/* NULL if libclang gives up. */
static GVariant *index_unit(TlParser *parser, TlSession *session, const TlUnitOrder *order) {
    g_auto(TlParsed) parsed = tl_parser_parse(parser, order);
    if (parsed.unit == NULL)
        return NULL;

    g_autoptr(TlUnitFiles) files =
        tl_unit_files_new(session, parsed.unit, order->path, !order->leaves_headers);
    for (char **name = parsed.loaded; name != NULL && *name != NULL; name++)
        tl_unit_files_add_loaded(files, *name);
    tl_walk_unit(session, parsed.unit, files, has_openmp(order->arguments));

    const TlPoint point = tl_unit_files_locate(files, parsed.error_location);
    g_autofree char *message = g_utf8_make_valid(parsed.error_message ?: "", -1);
    GVariantBuilder outcome;
    g_variant_builder_init(&outcome, G_VARIANT_TYPE(TL_OUTCOME_TYPE));
    g_variant_builder_add(&outcome, "^ay", point.file != NULL ? point.file->path : order->path);
    g_variant_builder_add(&outcome, "u", point.line);
    g_variant_builder_add(&outcome, "s", message);
    tl_unit_files_pack(files, &outcome);
    return g_variant_builder_end(&outcome);
}

static void work(TlJobHead *head, GVariant *job) {
    TlSession session = {.sent = g_hash_table_new(NULL, NULL),
                         .paths = g_hash_table_new(g_str_hash, g_str_equal)};
    TlParser *parser = tl_parser_new();
    g_autoptr(GVariantIter) settled = NULL;
    g_autoptr(GVariant) units = NULL;

    g_variant_get(job, "(^&ayat@a" TL_UNIT_TYPE ")", &session.project, &settled, &units);
    for (guint64 id = 0; g_variant_iter_next(settled, "t", &id);)
        tl_session_claim(&session, id);

    for (guint64 number; (number = head->next_unit++) < g_variant_n_children(units);) {
        TlUnitOrder order;

        g_variant_get_child(units, number, "(^&ay^a&ay(^&ay^a&ay)(^&ay^a&ay)b)", &order.path,
                            &order.arguments, &order.prelude.stem, &order.prelude.arguments,
                            &order.common.stem, &order.common.arguments, &order.leaves_headers);
        send_message(number, NULL);
        alarm(TL_PARSER_PATIENCE_SECONDS);
        GVariant *outcome = index_unit(parser, &session, &order);
        alarm(0);
        /* The update names the unit, and starts another parser. */
        if (outcome == NULL)
            exit(EXIT_FAILURE);
        send_message(number, outcome);
        g_free((gpointer)order.arguments);
        g_free((gpointer)order.prelude.arguments);
        g_free((gpointer)order.common.arguments);
    }
}

static void prepare_process(void) {
    const struct rlimit memory = {MOST_MEMORY, MOST_MEMORY};
    const struct rlimit no_core = {0, 0};

    setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", TRUE);
    setenv("LIBCLANG_NOTHREADS", "1", TRUE);
    setrlimit(RLIMIT_DATA, &memory);
    setrlimit(RLIMIT_CORE, &no_core);
    setpriority(PRIO_PROCESS, 0, NICENESS);
    /* Each unit would otherwise fault the same pages in again. */
    mallopt(M_TRIM_THRESHOLD, KEPT_MEMORY);
    mallopt(M_MMAP_THRESHOLD, LARGEST_FROM_HEAP);
}

int main(int argc, char **argv) {
    const int fd = argc == 2 ? open(argv[1], O_RDWR | O_CLOEXEC) : -1;
    const off_t size = lseek(fd, 0, SEEK_END);
    TlJobHead *head = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);

    if (head == MAP_FAILED || size < (off_t)sizeof *head) {
        fputs("tautline-parser is started by Tautline, and is of no use alone.\n", stderr);
        return EXIT_FAILURE;
    }
    prepare_process();
    work(head, g_variant_new_from_data(G_VARIANT_TYPE(TL_JOB_TYPE), head + 1, size - sizeof *head,
                                       TRUE, NULL, NULL));
    _exit(EXIT_SUCCESS);
}
