/* What the commands of tautline-cli share. */
#pragma once

#include "tl-process.h"
#include "tl-run.h"

#include <jansson.h>

typedef enum {
    TL_CLI_DONE = 0,
    TL_CLI_FAILED = 1,
    TL_CLI_WRONG_USAGE = 2,
} TlCliStatus;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef struct {
    const char *operands; /* for the usage line, such as "FILE" */
    const char *summary;
    const GOptionEntry *options;
    guint least_operands;
    guint most_operands;
    gboolean takes_command; /* options end at the first operand */
} TlCliSyntax;

/* Parses the words after the command's name, and returns the operands. Words after "--" go to
 * `after_dashes` if that is given, and are operands otherwise. On wrong usage it prints why and
 * returns NULL. */
GStrv tl_cli_parse(char **words, const TlCliSyntax *syntax, GStrv *after_dashes);

/* These print one line on standard error, and return the status to exit with. */
TlCliStatus tl_cli_fail(const GError *error);
TlCliStatus tl_cli_wrong_usage(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Reads FILE; on failure it prints why and returns NULL. */
TlRun *tl_cli_read_run(const char *path);
/* The metric named `id`, or the default for NULL; on failure it prints why and returns NULL. */
const TlMetric *tl_cli_find_metric(TlRun *run, const char *id);
/* FALSE, after printing why, if the run has no trace. */
gboolean tl_cli_check_trace(TlRun *run);
/* For --from and --to, either of which may be NULL. Each prints why it returns FALSE. */
gboolean tl_cli_check_times(const char *from, const char *to);
/* Sets the ends that are given, from the file's own times. They must overlap the run's trace. */
gboolean tl_cli_find_range(TlRun *run, const char *from, const char *to, TlTimeRange *range);

void tl_cli_print_problems(TlRun *run);
/* Of a project's run: its problems, how it ended, and where it was saved. */
void tl_cli_print_ending(TlRun *run, TlExit exit);

/* A JSON string of any bytes, or null for NULL. */
json_t *tl_cli_json_text(const char *bytes);
void tl_cli_print_json(const json_t *value);
