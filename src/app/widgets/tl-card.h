/* Describes what is selected, as columns of facts. The information card shows one of them, and the
 * Inspector all that apply. */
#pragma once

#include "tl-gestures.h"

/* The selected symbol, function, call path or class; NULL if there is none. With `source_action`,
 * its source is a link. */
GtkWidget *tl_card_new_for_symbol(const TlSelection *selection, const char *source_action);
/* The selection at the place of that link; NULL if it has none. */
TlSelection *tl_card_select_source(const TlSelection *selection);
/* The selected item of a trace. With `source_action`, its source is a link. */
GtkWidget *tl_card_new_for_item(const TlSelection *selection, const char *source_action);
GtkWidget *tl_card_new_for_range(const TlSelection *selection);
GtkWidget *tl_card_new_for_locations(const TlSelection *selection);
GtkWidget *tl_card_new_for_run(TlRun *run);

/* NULL if there is nothing to say. */
GtkWidget *tl_card_new(const TlTarget *target);
GtkWidget *tl_card_new_popover(GtkWidget *card);

/* Of the locations that `costs` covers. */
char *tl_card_dup_locations_name(const TlCosts *costs);
/* The whole name of a target that has a selection. */
char *tl_card_dup_name(const TlTarget *target);
