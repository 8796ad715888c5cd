/* Tells what one line of a build's output is, by its form alone. */
#pragma once

#include "tl-diagnostics.h"

typedef enum {
    TL_FORM_FOLDER,          /* make, or tautline-cc, enters or leaves `file` */
    TL_FORM_COMPILER,        /* a place, a severity and a message */
    TL_FORM_CHAIN,           /* a step on the way to the next message */
    TL_FORM_FORTRAN_PLACE,   /* the message comes after the source line */
    TL_FORM_LINKER_FUNCTION, /* where the next message arose */
    TL_FORM_LINKER,
    TL_FORM_LINKER_REFERENCE, /* where lld's last message arose */
    TL_FORM_LINK_FAILED,      /* the compiler's word on the linker's status */
    TL_FORM_RECIPE_FAILED,    /* make's word on a command's status */
    TL_FORM_MAKE,
    TL_FORM_MAKE_INCLUDE, /* the line that names the file of make's next message */
    TL_FORM_NOT_FOUND,    /* make or the shell lacks a command */
    TL_FORM_CMAKE,        /* the message follows, indented */
    TL_FORM_CMAKE_CALL,
    TL_FORM_MESON,
    TL_FORM_INCLUDE, /* like TL_FORM_CHAIN */
    TL_FORM_TOOL,    /* a severity and a message */
    TL_FORM_OTHER,
} TlForm;

/* Bytes of the line; empty for a part that it lacks. */
typedef struct {
    int start;
    int end;
} TlSpan;

typedef struct {
    TlForm form;
    TlSeverity severity;
    guint line;
    guint column;
    TlSpan file;
    TlSpan place; /* the file, with its line and column */
    TlSpan label; /* the word for the severity */
    TlSpan message;
} TlMessageLine;

/* `text` has no line break and no colours. */
TlMessageLine tl_message_line_read(const char *text);

/* The note at the end of GNU ld's line about a multiple definition, or TL_FORM_OTHER. */
TlMessageLine tl_message_line_read_first_definition(const char *text);

char *tl_span_dup(TlSpan span, const char *text);
