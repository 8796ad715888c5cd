/* Usage: paje-gtg PREFIX states|mixed ROUNDS
 *
 * The linter also sees this file where GTG is not installed. */
#if __has_include(<GTG.h>)
#include <GTG.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "paje-workload.h"

/* Without printf, so that making keys costs GTG as little as can be. */
static const char *count_up(char *digits, size_t length) {
    for (size_t i = length; i-- > 0 && ++digits[i] > '9';)
        digits[i] = '0';
    return digits;
}

int main(int argc, char **argv) {
    char containers[N_CONTAINERS][4];
    char values[N_VALUES][4];
    char key[] = "00000000";
    uint64_t clock = 0;

    setTraceType(PAJE);
    /* This buffers, and is three times as fast as GTG_FLAG_NOTBUF. */
    if (argc != 4 || initTrace(argv[1], 0, GTG_FLAG_NONE) != TRACE_SUCCESS)
        return 2;
    const int is_mixed = strcmp(argv[2], "mixed") == 0;
    const long rounds = strtol(argv[3], NULL, 10);

    addContType("T", "0", "Thread");
    addStateType("S", "T", "State");
    addEventType("E", "T", "Event");
    addVarType("V", "Variable", "T");
    addLinkType("L", "Link", "T", "T", "T");
    for (int i = 0; i < N_VALUES; i++) {
        snprintf(values[i], sizeof values[i], "v%d", i);
        addEntityValue(values[i], "S", "value", GTG_BLUE);
    }
    for (int i = 0; i < N_CONTAINERS; i++) {
        snprintf(containers[i], sizeof containers[i], "c%d", i);
        addContainer(0, containers[i], "T", "0", "thread", "");
    }
    for (long round = 0; round < rounds; round++) {
        const char *here = containers[round % N_CONTAINERS];
        pushState(tick(&clock), "S", here, values[round % N_VALUES]);
        if (is_mixed) {
            addEvent(tick(&clock), "E", here, "m");
            setVar(tick(&clock), "V", here, (double)(round % 1000));
            startLink(tick(&clock), "L", here, containers[0], here, "m",
                      count_up(key, sizeof key - 1));
            endLink(tick(&clock), "L", here, containers[0], here, "m", key);
        }
        popState(tick(&clock), "S", here);
    }
    return endTrace() != TRACE_SUCCESS;
}
#endif
