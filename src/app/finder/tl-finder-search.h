/* Ranks symbols, files and commands for what was typed. */
#pragma once

#include "tl-code.h"
#include "tl-finder-commands.h"
#include "tl-finder-files.h"

/* Each is NULL until it is known. */
typedef struct {
    TlCode *code;
    GArray *files;
    GPtrArray *commands;
    const char *current_file;
} TlFinderStock;

/* One of the first three is set. They live as long as the stock. */
typedef struct {
    const TlSymbol *symbol;
    const TlFinderFile *file;
    TlFinderCommand *command;
    guint32 line; /* of a file, from 1; or 0 */
    guint32 column;
    guint rank;
} TlFinderResult;

/* Of TlFinderResult, the best first. Blank text gives the commands, and so does ">" before it.
 * "NAME:LINE" and "NAME:LINE:COLUMN" give files, and ":LINE" the current one. */
GArray *tl_finder_search(const TlFinderStock *stock, const char *text);
