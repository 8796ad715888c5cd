/* match-run PROJECT RUN: for each function of a run, a line with its name, its symbol's title and
 * line (0 if the index lacks it) and its symbol's flags, separated by tabs. */
#include "tl-code.h"
#include "tl-formats.h"
#include "tl-project-index.h"

#include <stdio.h>

int main(int argc, char **argv) {
    g_autoptr(TlProject) project = argc == 3 ? tl_project_open(argv[1], NULL) : NULL;
    g_autoptr(TlRun) run = project != NULL ? tl_formats_read(argv[2], &(TlReading){0}, NULL) : NULL;
    if (run == NULL)
        return EXIT_FAILURE;

    g_autoptr(TlIndex) index = tl_project_open_index(project);
    g_autoptr(TlCode) code = tl_code_new(index, run);
    const TlSymbols *symbols = tl_run_get_symbols(run);
    for (TlFunctionId f = 0; f < tl_symbols_get_n_functions(symbols); f++) {
        const TlSymbol *symbol = tl_code_get_symbol_of(code, f);
        g_autofree char *title = tl_symbol_dup_title(symbol);
        printf("%s\t%s\t%u\t%u\n", tl_symbols_get_function(symbols, f)->name, title,
               symbol->flags & TL_SYMBOL_MEASURED ? 0 : symbol->line, symbol->flags);
    }
    return EXIT_SUCCESS;
}
