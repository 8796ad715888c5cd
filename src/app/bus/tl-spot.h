/* An exact place in a source file, with the text by which the editor finds it again after edits. */
#pragma once

#include <glib.h>

typedef enum {
    TL_SPOT_IN_INDEXED_TEXT,  /* as a TlOccurrence or TlSymbol has it: the column counts bytes */
    TL_SPOT_IN_CURRENT_TEXT,  /* with unsaved edits; the column counts characters */
    TL_SPOT_IN_MEASURED_TEXT, /* likewise, in the run's copy */
} TlSpotText;

typedef struct {
    TlSpotText text;
    guint32 line;     /* from 1 */
    guint32 column;   /* from 1; 0 if there is no spot */
    guint32 n_marked; /* characters to mark from there on */
    char *context;    /* UTF-8 from that line, such as the name there; or NULL */
    guint32 lead;     /* characters of the context that precede the place */
} TlSpot;
