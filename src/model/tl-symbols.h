/* The functions and source lines of one run. Strings are interned and live as long as the table,
 * so two strings from one table are equal exactly when their pointers are. */
#pragma once

#include "tl-id-table.h"

typedef guint32 TlFunctionId; /* TL_NO_ID: none */
typedef guint32 TlLineId;     /* TL_NO_ID: unknown */

typedef struct {
    const char *key;  /* the identity, the same in every run; never shown */
    const char *name; /* whole, with parameters */
    const char *file; /* absolute, or NULL */
    guint32 line;
    const char *module;    /* the path of the executable or library, or NULL */
    gboolean is_system;    /* from a system library or header, and not the user's to edit */
    int namespace_depth;   /* see tl-name.h */
    gboolean is_free_text; /* its name is no C++ name, and is never shortened */

    /* Derived from `name` by the table. */
    const char *brief;
    const char *namespace_name; /* or NULL */
    const char *class_name;     /* or NULL */
} TlFunction;

typedef struct {
    const char *file;
    guint32 number;
} TlLine;

typedef struct TlSymbols TlSymbols;

TlSymbols *tl_symbols_new(void);
void tl_symbols_free(TlSymbols *self);

/* NULL stays NULL. Paths keep their bytes, so show them through g_filename_display_name(). */
const char *tl_symbols_intern(TlSymbols *self, const char *text);
/* The table's copy of `text`, or NULL if it has none. */
const char *tl_symbols_find_string(const TlSymbols *self, const char *text);

/* Copies `function`, or returns the one that already has its key. */
TlFunctionId tl_symbols_add_function(TlSymbols *self, const TlFunction *function);
TlFunctionId tl_symbols_find_function(const TlSymbols *self, const char *key);
const TlFunction *tl_symbols_get_function(const TlSymbols *self, TlFunctionId id);
guint32 tl_symbols_get_n_functions(const TlSymbols *self);

TlLineId tl_symbols_add_line(TlSymbols *self, const char *file, guint32 number);
const TlLine *tl_symbols_get_line(const TlSymbols *self, TlLineId id);
guint32 tl_symbols_get_n_lines(const TlSymbols *self);
