#include "tl-cli.h"
#include "tl-commands.h"
#include "tl-config.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <locale.h>

static const struct {
    const char *name;
    int (*run)(char **words);
    const char *summary;
} commands[] = {
    {"build", tl_cli_build, N_("Build a project for measuring")},
    {"run", tl_cli_run, N_("Build and record a project, and add the run to its history")},
    {"jobs", tl_cli_jobs, N_("List, fetch or cancel a project’s jobs on other hosts")},
    {"targets", tl_cli_targets, N_("List a project’s targets")},
    {"makefile", tl_cli_makefile, N_("Generate a Makefile for a folder of sources")},
    {"record", tl_cli_record, N_("Record any command")},
    {"index", tl_cli_index, N_("Update a project’s source index")},
    {"query", tl_cli_query, N_("Ask the index for definitions, references or calls")},
    {"info", tl_cli_info, N_("Summarise a run or trace")},
    {"report", tl_cli_report, N_("Print a profile")},
    {"dump", tl_cli_dump, N_("Print a trace as pj_dump does")},
    {"convert", tl_cli_convert, N_("Write a trace, or a part of it, as Paje")},
    {"render", tl_cli_render, N_("Draw a view as PNG, SVG or PDF")},
};

static void print_help(FILE *stream) {
    fputs(_("Usage: tautline-cli COMMAND [OPTION…]\n\nCommands:\n"), stream);
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(stream, "  %-8s %s\n", commands[i].name, _(commands[i].summary));
    fputs(_("\n“tautline-cli COMMAND --help” lists a command’s options.\n"), stream);
}

static int dispatch(char **words) {
    if (words[0] == NULL) {
        print_help(stderr);
        return TL_CLI_WRONG_USAGE;
    }
    if (g_str_equal(words[0], "--help") || g_str_equal(words[0], "-h")) {
        print_help(stdout);
        return TL_CLI_DONE;
    }
    if (g_str_equal(words[0], "--version")) {
        puts("tautline-cli " TL_VERSION);
        return TL_CLI_DONE;
    }

    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(words[0], commands[i].name)) {
            g_autofree char *name = g_strconcat("tautline-cli ", words[0], NULL);
            g_set_prgname(name);
            return commands[i].run(words + 1);
        }
    }
    g_set_prgname("tautline-cli");
    return tl_cli_wrong_usage(_("There is no command “%s”."), words[0]);
}

int main(int argc, char **argv) {
    setlocale(LC_ALL, "");

    const int status = dispatch(argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, _("tautline-cli: Cannot write the output: %s.\n"), g_strerror(errno));
        return TL_CLI_FAILED;
    }
    return status;
}
