/* What a source page has to say about the text that it shows, or cannot show. */
#pragma once

#include "tl-document.h"
#include "tl-file-costs.h"

#include <adwaita.h>

typedef struct {
    const TlFunction *function; /* the selected one, if the page is at its position; or NULL */
    TlDocument *file;           /* NULL if there is no source position */
    const TlFileCosts *costs;   /* or NULL */
    gboolean run_has_text;
    gboolean shows_measured;
    gboolean lines_match; /* the text in view is the measured one, or was edited from it */
} TlSourceState;

/* Fills `banner`, an empty box, and shows it only if there is something to say. */
void tl_source_notice_fill_banner(GtkBox *banner, const TlSourceState *state);

/* Says why there is no text. */
void tl_source_notice_fill_status(AdwStatusPage *status, const TlSourceState *state);
