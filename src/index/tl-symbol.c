#include "tl-symbol.h"

#include <glib/gi18n.h>
#include <xxhash.h>

gboolean tl_symbol_is_callable(const TlSymbol *self) {
    return self->kind >= TL_SYMBOL_FUNCTION;
}

const char *tl_symbol_get_kind_label(const TlSymbol *self) {
    static const char *const labels[] = {
        [TL_SYMBOL_FILE] = N_("File"),
        [TL_SYMBOL_MACRO] = N_("Macro"),
        [TL_SYMBOL_CLASS] = N_("Class"),
        [TL_SYMBOL_ENUM] = N_("Enumeration"),
        [TL_SYMBOL_ENUMERATOR] = N_("Enumerator"),
        [TL_SYMBOL_ALIAS] = N_("Type alias"),
        [TL_SYMBOL_FIELD] = N_("Field"),
        [TL_SYMBOL_VARIABLE] = N_("Variable"),
        [TL_SYMBOL_FUNCTION] = N_("Function"),
        [TL_SYMBOL_METHOD] = N_("Method"),
        [TL_SYMBOL_CONSTRUCTOR] = N_("Constructor"),
        [TL_SYMBOL_DESTRUCTOR] = N_("Destructor"),
        [TL_SYMBOL_LAMBDA] = N_("Lambda"),
        [TL_SYMBOL_REGION] = N_("OpenMP region"),
    };
    return _(labels[self->kind]);
}

char *tl_symbol_dup_title(const TlSymbol *self) {
    return g_strconcat(self->qualified, self->signature, NULL);
}

TlSymbolId tl_symbol_id_of_name(TlSymbolId scope, const char *name) {
    return XXH3_64bits_withSeed(name, strlen(name), scope) ?: 1;
}

TlSymbolId tl_symbol_id_of_file(const char *path) {
    return tl_symbol_id_of_name(0, path);
}

TlRelationFlags tl_relation_flags_join(TlRelationFlags a, TlRelationFlags b) {
    return (a & b) | ((a | b) & TL_RELATION_VIRTUAL);
}
