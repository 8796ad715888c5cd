#include "tl-application.h"

#include <locale.h>

int main(int argc, char **argv) {
    setlocale(LC_ALL, "");
    g_set_application_name("Tautline");
    /* Programs run in our own terminal, whichever one started us. */
    g_setenv("TERM", "xterm-256color", TRUE);

    g_autoptr(TlApplication) application = tl_application_new();
    return g_application_run(G_APPLICATION(application), argc, argv);
}
