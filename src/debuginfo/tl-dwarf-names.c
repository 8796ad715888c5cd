#include "tl-dwarf-names.h"

#include "tl-demangle.h"
#include "tl-name.h"

#include <dwarf.h>

#define UNKNOWN_PARAMETERS "(…)"

const char *tl_dwarf_text(Dwarf_Die *die, unsigned attribute) {
    Dwarf_Attribute value;
    return dwarf_formstring(dwarf_attr_integrate(die, attribute, &value));
}

guint32 tl_dwarf_number(Dwarf_Die *die, unsigned attribute) {
    Dwarf_Attribute value;
    Dwarf_Word number = 0;
    return dwarf_formudata(dwarf_attr_integrate(die, attribute, &value), &number) == 0 ? number : 0;
}

gboolean tl_dwarf_flag(Dwarf_Die *die, unsigned attribute) {
    Dwarf_Attribute value;
    bool flag = false;
    return dwarf_formflag(dwarf_attr_integrate(die, attribute, &value), &flag) == 0 && flag;
}

/* dwarf_decl_file takes file 0 for "none", but in DWARF 5 clang gives it to the main source. */
const char *tl_dwarf_file(Dwarf_Die *die, unsigned attribute, Dwarf_Die *unit) {
    enum {
        FIRST_WITH_FILE_ZERO = 5
    };
    Dwarf_Attribute value;
    Dwarf_Word number = 0;
    Dwarf_Half version = 0;
    Dwarf_Files *files = NULL;

    if (dwarf_formudata(dwarf_attr_integrate(die, attribute, &value), &number) != 0 ||
        dwarf_cu_die(value.cu, unit, &version, NULL, NULL, NULL, NULL, NULL) == NULL ||
        (number == 0 && version < FIRST_WITH_FILE_ZERO) ||
        dwarf_getsrcfiles(unit, &files, NULL) != 0)
        return NULL;
    return dwarf_filesrc(files, number, NULL, NULL);
}

static const char *find_mangled_name(Dwarf_Die *function) {
    const char *name = tl_dwarf_text(function, DW_AT_linkage_name);

    if (name == NULL)
        name = tl_dwarf_text(function, DW_AT_MIPS_linkage_name);
    if (name == NULL)
        name = tl_dwarf_text(function, DW_AT_name);
    return name != NULL && g_str_has_prefix(name, "_Z") ? name : NULL;
}

static gboolean is_cxx(Dwarf_Die *die) {
    Dwarf_Die unit;
    const int language = dwarf_diecu(die, &unit, NULL, NULL) != NULL ? dwarf_srclang(&unit) : 0;

    return language == DW_LANG_C_plus_plus || language == DW_LANG_C_plus_plus_03 ||
           language == DW_LANG_C_plus_plus_11 || language == DW_LANG_C_plus_plus_14;
}

static int count_namespaces(const TlDwarfScope *scope) {
    int count = 0;

    for (; scope != NULL; scope = scope->parent) {
        Dwarf_Die die = scope->die;
        const int tag = dwarf_tag(&die);
        count = tag == DW_TAG_namespace || tag == DW_TAG_module ? count + 1 : 0;
    }
    return count;
}

static void append_scope(GString *text, TlDwarfIndex *index, const TlDwarfScope *scope, int depth);

static void append_function(GString *text, TlDwarfIndex *index, Dwarf_Die *function, int depth) {
    const char *mangled = find_mangled_name(function);
    const char *name = tl_dwarf_text(function, DW_AT_name);
    const TlDwarfScope *declared = tl_dwarf_index_find_declaration(index, function);
    g_autofree char *plain = tl_demangle(mangled != NULL ? mangled : name != NULL ? name : "");

    /* A mangled name is qualified already, and an OpenMP region is named after its parent. */
    if (mangled == NULL && declared != NULL && !g_str_has_suffix(plain, "]"))
        append_scope(text, index, declared->parent, depth + 1);
    g_string_append(text, plain);
    if (mangled == NULL && is_cxx(function) && !tl_dwarf_flag(function, DW_AT_external) &&
        !g_str_has_suffix(plain, "]"))
        g_string_append(text, UNKNOWN_PARAMETERS);
}

static void append_scope(GString *text, TlDwarfIndex *index, const TlDwarfScope *scope, int depth) {
    enum {
        DEEPEST = 64
    };
    if (scope == NULL || depth > DEEPEST)
        return;

    Dwarf_Die die = scope->die;
    const char *name = tl_dwarf_text(&die, DW_AT_name);
    if (dwarf_tag(&die) == DW_TAG_subprogram) {
        append_function(text, index, &die, depth);
    } else {
        append_scope(text, index, scope->parent, depth + 1);
        if (name != NULL)
            g_string_append(text, name);
        else if (dwarf_tag(&die) == DW_TAG_namespace)
            g_string_append(text, "(anonymous namespace)");
        else
            g_string_append_printf(text, "{lambda()#%u}", scope->ordinal);
    }
    g_string_append(text, "::");
}

gboolean tl_dwarf_name_init(TlDwarfName *self, TlDwarfIndex *index, TlElfFile *file,
                            Dwarf_Die *function) {
    const TlDwarfScope *declared = tl_dwarf_index_find_declaration(index, function);
    GString *text = g_string_new(NULL);

    append_function(text, index, function, 0);
    *self = (TlDwarfName){
        .identity = g_string_free(text, FALSE),
        .namespace_depth =
            declared != NULL ? count_namespaces(declared->parent) : TL_NAMESPACE_DEPTH_UNKNOWN,
        .is_static = !tl_dwarf_flag(function, DW_AT_external),
    };

    /* gcc gives local C++ functions no linkage name, but a symbol may have the parameters. */
    const TlElfSymbol *symbol =
        g_str_has_suffix(self->identity, UNKNOWN_PARAMETERS) && declared != NULL
            ? tl_elf_file_find_symbol(file, declared->address)
            : NULL;
    self->name = symbol != NULL ? tl_demangle(symbol->name) : g_strdup(self->identity);
    return find_mangled_name(function) != NULL || tl_dwarf_text(function, DW_AT_name) != NULL;
}

void tl_dwarf_name_clear(TlDwarfName *self) {
    g_free(self->name);
    g_free(self->identity);
}
