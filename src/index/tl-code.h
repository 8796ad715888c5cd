/* A program's code, as an index and a run know it together. Each function of the run has a symbol:
 * the index's where one matches, and otherwise one with TL_SYMBOL_MEASURED. Many functions may have
 * one symbol, as the instances of a template do. It is counted by reference, and any thread may use
 * it. Its symbols live as long as it does. */
#pragma once

#include "tl-index.h"
#include "tl-run.h"

typedef struct TlCode TlCode;

/* Either may be NULL. With both, it matches them: call it on a worker. */
TlCode *tl_code_new(TlIndex *index, TlRun *run);
TlCode *tl_code_ref(TlCode *self);
void tl_code_unref(TlCode *self);

/* Never NULL, but perhaps empty. */
TlIndex *tl_code_get_index(const TlCode *self);
TlRun *tl_code_get_run(const TlCode *self);

/* NULL if neither knows it. */
const TlSymbol *tl_code_get_symbol(TlCode *self, TlSymbolId id);
/* NULL only for TL_NO_ID. */
const TlSymbol *tl_code_get_symbol_of(TlCode *self, TlFunctionId function);
/* The functions of the run that a symbol stands for. */
const TlFunctionId *tl_code_get_functions(TlCode *self, TlSymbolId id, guint *count);

/* The class of a method, or of the method around a lambda or region; NULL if there is none. */
const TlSymbol *tl_code_get_class_of(TlCode *self, const TlSymbol *symbol);

/* The symbols of both, ordered by qualified name whatever its case. The array is the code's own.
 * Slow the first time. */
const GPtrArray *tl_code_get_symbols(TlCode *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlCode, tl_code_unref)
