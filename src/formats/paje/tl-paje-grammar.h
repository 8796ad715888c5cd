/* A trace's event definitions. One thread at a time adds to them, while others look them up. */
#pragma once

#include "tl-paje-repairs.h"
#include "tl-trace-builder.h"

enum {
    TL_PAJE_MOST_DEFINITIONS = 1 << 14,
    TL_PAJE_MOST_FIELDS = 1 << 10
};

typedef enum {
    TL_PAJE_SET_STATE,
    TL_PAJE_PUSH_STATE,
    TL_PAJE_POP_STATE,
    TL_PAJE_RESET_STATE,
    TL_PAJE_NEW_EVENT,
    TL_PAJE_SET_VARIABLE,
    TL_PAJE_ADD_VARIABLE,
    TL_PAJE_SUB_VARIABLE,
    TL_PAJE_START_LINK,
    TL_PAJE_END_LINK,
    TL_PAJE_CREATE_CONTAINER,
    TL_PAJE_DESTROY_CONTAINER,
    TL_PAJE_DEFINE_TYPE,
    TL_PAJE_DEFINE_VALUE,
    TL_PAJE_TRACE_FILE,
} TlPajeAction;

typedef enum {
    TL_PAJE_TIME,
    TL_PAJE_TYPE,
    TL_PAJE_CONTAINER,
    TL_PAJE_VALUE,
    TL_PAJE_NAME,
    TL_PAJE_ALIAS,
    TL_PAJE_COLOUR,
    TL_PAJE_KEY,
    TL_PAJE_START,
    TL_PAJE_END,
    TL_PAJE_PART, /* a file with more events */
    TL_PAJE_FILE, /* these two are extra fields as well */
    TL_PAJE_LINE,
    TL_PAJE_N_FIELDS
} TlPajeField;

typedef struct {
    guint32 word;
    guint32 field; /* the trace's */
} TlPajeExtra;

struct TlPajeDefinition {
    TlWord id;
    TlPajeAction action;
    TlKind kind;    /* of the type that it defines or uses */
    TlRepair fault; /* why its events cannot be used */
    char *fault_subject;
    guint16 words[TL_PAJE_N_FIELDS]; /* where each field is on a line; 0 if it has none */
    guint32 n_words;
    guint32 n_needed_words;
    guint32 n_extras;
    TlPajeExtra *extras;
    gboolean is_replaced; /* only for the thread that adds */
};

typedef struct TlPajeGrammar TlPajeGrammar;

TlPajeGrammar *tl_paje_grammar_new(TlTraceBuilder *builder, TlRepairs *repairs);
void tl_paje_grammar_free(TlPajeGrammar *self);

gboolean tl_paje_grammar_is_standard_field(const char *name);

/* NULL if there is none. */
const TlPajeDefinition *tl_paje_grammar_find(const TlPajeGrammar *self, TlWord id);

/* These return FALSE past a limit. Take each line that starts with %, and end before any other. */
gboolean tl_paje_grammar_take_line(TlPajeGrammar *self, const TlPajeBlock *block,
                                   const TlPajeLine *line, TlPosition position);
gboolean tl_paje_grammar_end(TlPajeGrammar *self);
gboolean tl_paje_grammar_is_in_definition(const TlPajeGrammar *self);
