/* Counts what had to be repaired or skipped in a trace, and turns it into the run's problems. */
#pragma once

#include "tl-paje-block.h"
#include "tl-run.h"

typedef enum {
    TL_REPAIR_NONE,
    TL_REPAIR_STRAY_DEFINITION_LINE,
    TL_REPAIR_UNENDED_DEFINITION,
    TL_REPAIR_REDEFINED_EVENT,
    TL_REPAIR_UNKNOWN_FIELD_TYPE,
    TL_REPAIR_UNKNOWN_KIND,
    TL_REPAIR_LACKING_DEFINITION,
    TL_REPAIR_UNDEFINED_EVENT,
    TL_REPAIR_TOO_FEW_FIELDS,
    TL_REPAIR_TOO_FEW_EXTRAS,
    TL_REPAIR_TOO_MANY_FIELDS,
    TL_REPAIR_OPEN_QUOTE,
    TL_REPAIR_BAD_TIME,
    TL_REPAIR_BAD_NUMBER,
    TL_REPAIR_BAD_COLOUR,
    TL_REPAIR_UNKNOWN_TYPE,
    TL_REPAIR_WRONG_KIND,
    TL_REPAIR_VALUE_WITHOUT_TYPE,
    TL_REPAIR_REPEATED_TYPE,
    TL_REPAIR_REPEATED_VALUE,
    TL_REPAIR_UNKNOWN_CONTAINER,
    TL_REPAIR_REPEATED_CONTAINER,
    TL_REPAIR_MISPLACED,
    TL_REPAIR_AFTER_DESTRUCTION,
    TL_REPAIR_EARLY_DESTRUCTION,
    TL_REPAIR_NOTHING_TO_DESTROY,
    TL_REPAIR_OUT_OF_ORDER,
    TL_REPAIR_NOTHING_TO_POP,
    TL_REPAIR_UNSET_VARIABLE,
    TL_REPAIR_WRONG_LINK_END,
    TL_REPAIR_LINK_VALUES_DIFFER,
    TL_REPAIR_LINK_KEY_IN_USE,
    TL_REPAIR_LINK_WITHOUT_END,
    TL_REPAIR_LINK_WITHOUT_START,
    TL_REPAIR_CUT_LINE,
    TL_N_REPAIRS
} TlRepair;

/* A line of one of the trace's files. */
typedef struct {
    guint64 file : 24;
    guint64 line : 40;
} TlPosition;

enum {
    TL_MOST_LISTED_REPAIRS = 20
};

typedef struct {
    struct {
        guint64 count;
        TlPosition positions[TL_MOST_LISTED_REPAIRS]; /* the first ones, in order */
        char *example;
    } kinds[TL_N_REPAIRS];
} TlRepairs;

void tl_repairs_clear(TlRepairs *self);

/* `subject` is the word that was wrong; its text may be NULL. */
void tl_repairs_add(TlRepairs *self, TlRepair repair, TlPosition position, TlWord subject);

/* `files` holds their names; the first one's is left out. */
void tl_repairs_report(const TlRepairs *self, const GPtrArray *files, TlRun *run);
