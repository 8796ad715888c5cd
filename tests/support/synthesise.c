/* synthesise RUN FUNCTIONS PROCESSES THREADS: saves a random run, for tests and benchmarks. */
#include "synthetic-run.h"
#include "tl-run-store.h"

static guint32 parse_count(const char *text) {
    return MAX((guint32)g_ascii_strtoull(text, NULL, 10), 1);
}

int main(int argc, char **argv) {
    if (argc != 5) {
        g_printerr("Usage: synthesise RUN FUNCTIONS PROCESSES THREADS\n");
        return 2;
    }

    const SyntheticShape shape = {1, parse_count(argv[2]), parse_count(argv[3]),
                                  parse_count(argv[4])};
    g_autoptr(TlRun) run = synthetic_run_new(shape);
    g_autoptr(GError) error = NULL;

    g_mkdir_with_parents(argv[1], 0777);
    if (tl_run_store_write(run, argv[1], &error))
        return 0;
    g_printerr("%s\n", error->message);
    return 1;
}
