/* tautline-agent CLOCK-FILE FOLDER...: serves Tautline on a host, over standard input and output.
 * It is built there, with the C library alone. It changes files only in the folders. */
#include "tl-changes.h"
#include "tl-child.h"
#include "tl-follower.h"
#include "tl-keeper.h"
#include "tl-queries.h"

#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

/* Its environment, and then the number of processors that it may use. */
static void greet(void) {
    cpu_set_t allowed;
    const TlDigits processors =
        tl_digits(sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1);

    tl_channel_send_words(TL_WIRE_DATA, (const char *const *)environ);
    tl_channel_send_words(TL_WIRE_DONE, (const char *[]){processors.text, NULL});
}

static void serve(const TlRequest *request, const char *clock_file) {
    char **words = request->words;

    switch (request->type) {
    case TL_WIRE_LIST:
        tl_query_list(words[0], clock_file);
        break;
    case TL_WIRE_READ:
        tl_query_read(words[0], tl_number(words[1]), tl_number(words[2]));
        break;
    case TL_WIRE_PROGRAMS:
        tl_query_programs();
        break;
    case TL_WIRE_STAMPS:
        tl_query_stamps(words);
        break;
    case TL_WIRE_RUN:
        tl_child_run(words + 1, tl_number(words[0]) != 0);
        break;
    case TL_WIRE_START:
        tl_keeper_start(words);
        break;
    case TL_WIRE_FOLLOW:
        tl_follower_run(words, clock_file);
        break;
    case TL_WIRE_INTERRUPT:
    case TL_WIRE_INPUT:
        /* They were on their way when their command ended. */
        break;
    default:
        tl_changes_apply(request);
    }
}

int main(int argc, char **argv) {
    static char buffer[2 * TL_WIRE_CHUNK];
    TlRequest request = {0};

    if (argc < 3)
        return 2;
    /* A lost connection shows as the end of the input, and ends a running command in good order. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    tl_changes_allow(argv + 2);

    greet();
    for (tl_channel_flush(); tl_channel_receive(&request); tl_channel_flush())
        serve(&request, argv[1]);
    tl_request_clear(&request);
    return 0;
}
