#include "tl-cli.h"
#include "tl-commands.h"
#include "tl-recording.h"

#include <glib/gi18n.h>
#include <unistd.h>

int tl_cli_record(char **words) {
    g_autofree char *output = NULL;
    TlRecordOptions record = {0};
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, _("The new run, such as first.tlrun"),
         "RUN"},
        {"time-all", 0, 0, G_OPTION_ARG_NONE, &record.time_all,
         _("Time every call, even of tiny functions"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    const TlCliSyntax syntax = {"-o RUN -- COMMAND", _("Records any command."), options, 1,
                                G_MAXUINT,           .takes_command = TRUE};
    g_auto(GStrv) argv = tl_cli_parse(words, &syntax, NULL);
    if (argv == NULL)
        return TL_CLI_WRONG_USAGE;
    if (output == NULL || *output == '\0')
        return tl_cli_wrong_usage(_("Name the new run with -o, as in -o first.tlrun."));

    g_autoptr(TlCommand) command = tl_command_new((const char *const *)argv, NULL);
    const TlPlanObserver observer = {.execute.kind = TL_STREAMS_INHERIT};
    g_autoptr(GError) error = NULL;
    TlExit exit;
    g_autoptr(TlRun) run = tl_recording_run(tl_host_get_local(), command, output, &record,
                                            &observer, NULL, &exit, &error);
    if (run == NULL) {
        tl_cli_fail(error);
        return exit.code != 0 ? exit.code : TL_CLI_FAILED;
    }

    tl_cli_print_problems(run);
    if (isatty(STDERR_FILENO)) {
        g_autofree char *next =
            tl_command_join((const char *const[]){"tautline-cli", "report", output, NULL});
        fprintf(stderr, _("tautline-cli: Recorded. See the profile with: %s\n"), next);
    }
    return exit.code;
}
