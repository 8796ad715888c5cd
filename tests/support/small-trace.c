#include "small-trace.h"

#include "random-trace.h"

#define PLACE "% Time date\n% Type string\n% Container string\n"
#define VALUE PLACE "% Value string\n"
#define NAMED "% Name string\n% Type string\n"
#define DEFINE(event, fields) "%EventDef Paje" event "\n" fields "%EndEventDef\n"

static const char *const header[] = {
    DEFINE("DefineContainerType containers", NAMED),
    DEFINE("DefineStateType states", NAMED),
    DEFINE("DefineEventType events", NAMED),
    DEFINE("DefineLinkType links",
           NAMED "% StartContainerType string\n% EndContainerType string\n"),
    DEFINE("CreateContainer create", PLACE "% Name string\n"),
    DEFINE("NewEvent event", VALUE),
    DEFINE("PushState push", VALUE),
    DEFINE("PushState call", VALUE "% File string\n% Line int\n"),
    DEFINE("PopState pop", PLACE),
    DEFINE("StartLink start", VALUE "% StartContainer string\n% Key string\n% Size string\n"),
    DEFINE("EndLink end", VALUE "% EndContainer string\n% Key string\n"),
    "containers P 0\nstates S P\nevents E P\nlinks L 0 P P\ncreate 0 P 0 a\ncreate 0 P 0 b\n",
};

TlRun *small_trace_read(const char *lines) {
    g_autoptr(GString) text = g_string_new(NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(header); i++)
        g_string_append(text, header[i]);
    g_string_append(text, lines);

    TlRun *run = random_trace_read(text->str, text->len);
    g_assert_nonnull(run);
    return run;
}
