"""A project for tests of other hosts. Its program does what its first argument says."""

import os
import re
import textwrap

MAKEFILE = "program: main.o value.o\n\t$(CC) -o $@ $^\n"
MAIN = r"""
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int value(void);

__attribute__((noinline)) static void spin(void) {
    for (volatile int i = 0; i < 5000000; i++)
        ;
}

static void dump(const char *text) {
    for (printf("<"); *text; text++)
        printf("%02x", (unsigned char)*text);
    printf(">\n");
}

/* Random times, so that ssh cannot compress it much. */
static void write_trace(int count) {
    FILE *file = fopen("out.paje", "w");
    double time = 0;
    fputs("%EventDef PajeDefineContainerType 0\n% Name string\n% Type string\n%EndEventDef\n"
          "%EventDef PajeDefineStateType 1\n% Name string\n% Type string\n%EndEventDef\n"
          "%EventDef PajeCreateContainer 2\n% Time date\n% Name string\n% Type string\n"
          "% Container string\n%EndEventDef\n%EventDef PajeSetState 3\n% Time date\n"
          "% Container string\n% Type string\n% Value string\n%EndEventDef\n"
          "0 P 0\n1 S P\n2 0 p P 0\n", file);
    for (int i = 0; i < count; i++)
        fprintf(file, "3 %.9f p S %s\n", time += drand48(), i % 2 ? "work" : "rest");
    fclose(file);
}

int main(int argc, char **argv) {
    const char *what = argc > 1 ? argv[1] : "";
    char text[256];

    setvbuf(stdout, NULL, _IOLBF, 0);
    spin();
    if (!strcmp(what, "dump")) {
        for (int i = 2; i < argc; i++)
            dump(argv[i]);
        for (int i = 0; sprintf(text, "V%d", i), getenv(text); i++)
            dump(getenv(text));
    } else if (!strcmp(what, "echo")) {
        fprintf(stderr, "terminal %d\n", isatty(0));
        while (fgets(text, sizeof text, stdin) && strcmp(text, "end\n"))
            printf("got %s", text);
        return 3;
    } else if (!strcmp(what, "wait")) {
        puts("waiting");
        while (access(argv[2], F_OK) != 0)
            usleep(20000);
    } else if (!strcmp(what, "stubborn")) {
        if (fork() == 0 && setsid() && signal(SIGTERM, SIG_IGN) != SIG_ERR && fork() == 0)
            puts("waiting");
        pause();
    } else if (!strcmp(what, "trace")) {
        write_trace(atoi(argv[2]));
    } else if (!strcmp(what, "size")) {
        FILE *file = fopen(argv[2], "r");
        printf("%ld\n", fseek(file, 0, SEEK_END) + ftell(file));
    } else if (!strcmp(what, "crash")) {
        abort();
    }
    printf("value %d\n", value());
}
"""


class RemoteProject:
    def __init__(self, cli, folder):
        self.cli = cli
        self.folder = folder
        folder.mkdir()
        (folder / "Makefile").write_text(MAKEFILE)
        (folder / "main.c").write_text(MAIN)
        self.set_value(1)

    def set_value(self, expression):
        (self.folder / "value.c").write_text(f"int value(void) {{ return {expression}; }}\n")

    def configure(self, text):
        (self.folder / "p.tautline").write_bytes(os.fsencode(textwrap.dedent(text)))

    def use_host(self, run="", **keys):
        """The host "h" becomes the one in use. An underscore in a key stands for a hyphen."""
        keys = {"ssh": "cluster", **keys}
        lines = [f"{key.replace('_', '-')}={text}" for key, text in keys.items()]
        self.configure("\n".join(["[Run]", "host=h", run, '[Host "h"]', *lines, ""]))

    def __call__(self, command, *words, **options):
        return self.cli(command, self.folder, *words, **{"input": "", **options})

    def jobs(self, *words):
        return self.cli.json("jobs", self.folder, *words)["jobs"]

    def runs(self):
        return sorted(self.folder.glob(".tautline/runs/*.tlrun"))

    def function(self, name):
        """Its row in the profile of the last run."""
        return next(row for row in self.cli.json("report", self.runs()[-1])["functions"]
                    if row["name"] == name)


def dumped(output):
    """The arguments and variables that "dump" printed."""
    return [bytes.fromhex(digits) for digits in re.findall(r"<(\w*)>", output)]
