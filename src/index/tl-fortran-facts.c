#include "tl-fortran-facts.h"

#include "tl-demangle.h"
#include "tl-dwarf-names.h"

#include <dwarf.h>

typedef struct {
    GHashTable *files; /* from a path to its TlFileFacts */
    const TlPathMap *built_to_source;
    TlElfFile *binary;
    TlDwarfIndex *index;
} Reading;

typedef struct {
    TlSymbolId id;
    TlFileFacts *facts; /* NULL outside any procedure of the user's */
    guint position;
} Caller;

static TlFileFacts *find_facts(const Reading *self, const char *name, Dwarf_Die *unit) {
    if (name == NULL)
        return NULL;

    g_autofree char *folder =
        g_canonicalize_filename(tl_dwarf_text(unit, DW_AT_comp_dir) ?: "/", "/");
    g_autofree char *built = g_canonicalize_filename(name, folder);
    g_autofree char *path = tl_path_map_apply(self->built_to_source, built);
    return g_hash_table_lookup(self->files, path);
}

static TlFileFacts *find_home(const Reading *self, Dwarf_Die *procedure) {
    Dwarf_Die unit;
    const char *name = tl_dwarf_file(procedure, DW_AT_decl_file, &unit);
    return find_facts(self, name, &unit);
}

/* "" if it has none. */
static char *dup_name(const Reading *self, Dwarf_Die *procedure) {
    const char *linkage = tl_dwarf_text(procedure, DW_AT_linkage_name);
    g_auto(TlDwarfName) name = {0};

    /* Other files declare a module's procedure outside the module. */
    if (dwarf_hasattr(procedure, DW_AT_declaration) && linkage != NULL &&
        strstr(linkage, "_MOD_") != NULL)
        return tl_demangle(linkage);
    return g_strdup(tl_dwarf_name_init(&name, self->index, self->binary, procedure) ? name.identity
                                                                                    : "");
}

static const char *get_last_part(const char *qualified) {
    const char *colon = strrchr(qualified, ':');
    return colon != NULL ? colon + 1 : qualified;
}

static void mention(TlFileFacts *facts, TlSymbolId symbol, TlSymbolId within, guint32 line,
                    TlOccurrenceRole role) {
    const TlMentionFact fact = {symbol, {within, line, 1, 0, role}};
    g_array_append_val(facts->mentions, fact);
}

/* An OpenMP region has no place of its own, apart from that of its code. */
static guint32 find_line(Dwarf_Die *procedure) {
    Dwarf_Die unit;
    Dwarf_Addr base;
    Dwarf_Addr start;
    Dwarf_Addr end;
    int line = (int)tl_dwarf_number(procedure, DW_AT_decl_line);

    if (line == 0 && dwarf_ranges(procedure, 0, &base, &start, &end) > 0)
        dwarf_lineno(dwarf_getsrc_die(dwarf_diecu(procedure, &unit, NULL, NULL), start), &line);
    return line;
}

/* No name in the source starts with an underscore, and the compiler's `main` starts the program. */
static gboolean is_compilers_own(Dwarf_Die *procedure, const char *name) {
    return *get_last_part(name) == '_' ||
           (g_str_equal(name, "main") && !tl_dwarf_flag(procedure, DW_AT_main_subprogram));
}

static Caller define(Reading *self, Dwarf_Die *procedure, const Caller *around) {
    g_autofree char *name = dup_name(self, procedure);
    const guint32 line = find_line(procedure);
    const gboolean is_region = g_str_has_suffix(name, "]");
    Caller caller = {tl_symbol_id_of_name(TL_SYMBOL_FUNCTION, name), find_home(self, procedure)};

    if (is_region && caller.facts == NULL)
        caller.facts = around->facts;
    if (caller.facts == NULL || *name == '\0' || is_compilers_own(procedure, name))
        return (Caller){0};

    const TlSymbol symbol = {
        .id = caller.id,
        .parent = around->id != caller.id ? around->id : 0,
        .kind = is_region ? TL_SYMBOL_REGION : TL_SYMBOL_FUNCTION,
        .flags = TL_SYMBOL_DEFINED | (is_region ? TL_SYMBOL_OPENMP : 0) |
                 (tl_dwarf_flag(procedure, DW_AT_main_subprogram) ? TL_SYMBOL_MAIN : 0),
        .name = is_region ? strrchr(name, '[') : get_last_part(name),
        .qualified = name,
        .signature = "",
        .type = "",
        .line = line,
        .column = 1,
        .first_line = line,
        .last_line = line,
    };
    caller.position = tl_file_facts_declare(caller.facts, &symbol, "");
    mention(caller.facts, caller.id, 0, line, TL_OCCURS_AS_DEFINITION);

    return caller;
}

static void note_call(Reading *self, const Caller *caller, Dwarf_Die *callee, guint32 line) {
    g_autofree char *name = dup_name(self, callee);
    const TlRelationFact call = {
        caller->id, tl_symbol_id_of_name(TL_SYMBOL_FUNCTION, name), TL_RELATION_CALLEES, 0, line,
        1};

    if (caller->facts == NULL || *name == '\0')
        return;
    g_array_append_val(caller->facts->relations, call);
    mention(caller->facts, call.target, caller->id, line, TL_OCCURS_AS_CALL);
    tl_file_facts_get_declaration(caller->facts, caller->position)->flags |=
        (g_str_has_prefix(name, "mpi_") ? TL_SYMBOL_MPI : 0) |
        (strstr(name, "GOMP_") != NULL ? TL_SYMBOL_OPENMP : 0);
}

static void note_call_site(Reading *self, const Caller *caller, Dwarf_Die *site, Dwarf_Die *unit) {
    const gboolean is_standard = dwarf_tag(site) == DW_TAG_call_site;
    Dwarf_Attribute value;
    Dwarf_Addr after = 0;
    Dwarf_Die callee;
    int line = 0;

    dwarf_formaddr(dwarf_attr(site, is_standard ? DW_AT_call_return_pc : DW_AT_low_pc, &value),
                   &after);
    dwarf_lineno(dwarf_getsrc_die(unit, after - 1), &line);
    if (dwarf_formref_die(
            dwarf_attr(site, is_standard ? DW_AT_call_origin : DW_AT_abstract_origin, &value),
            &callee) != NULL)
        note_call(self, caller, &callee, line);
}

static void visit_children(Reading *self, Dwarf_Die *parent, Dwarf_Die *unit,
                           const Caller *caller) {
    Dwarf_Die die;

    for (int status = dwarf_child(parent, &die); status == 0;
         status = dwarf_siblingof(&die, &die)) {
        Caller inner = *caller;

        switch (dwarf_tag(&die)) {
        case DW_TAG_subprogram:
            if (dwarf_hasattr(&die, DW_AT_declaration))
                continue;
            inner = define(self, &die, caller);
            if (strstr(tl_dwarf_text(&die, DW_AT_name) ?: "", "._omp_fn") != NULL)
                note_call(self, caller, &die, find_line(&die));
            break;
        case DW_TAG_inlined_subroutine:
            note_call(self, caller, &die, tl_dwarf_number(&die, DW_AT_call_line));
            inner = define(self, &die, &(Caller){0});
            break;
        case DW_TAG_call_site:
        case DW_TAG_GNU_call_site:
            note_call_site(self, caller, &die, unit);
            continue;
        default:
            break;
        }
        visit_children(self, &die, unit, &inner);
    }
}

static gboolean is_fortran(Dwarf_Die *unit) {
    const int language = dwarf_srclang(unit);
    return language == DW_LANG_Fortran77 || language == DW_LANG_Fortran90 ||
           language == DW_LANG_Fortran95 || language == DW_LANG_Fortran03 ||
           language == DW_LANG_Fortran08;
}

static void read_binary(Reading *self, const char *path) {
    g_autoptr(TlElfFile) binary = tl_elf_file_open(path, NULL);
    Dwarf *dwarf = binary != NULL ? tl_elf_file_get_dwarf(binary) : NULL;
    Dwarf_Die unit;

    if (dwarf == NULL)
        return;
    self->binary = binary;
    self->index = tl_dwarf_index_new(dwarf);
    for (Dwarf_CU *cu = NULL; dwarf_get_units(dwarf, cu, &cu, NULL, NULL, &unit, NULL) == 0;)
        if (is_fortran(&unit))
            visit_children(self, &unit, &unit, &(Caller){0});
    tl_dwarf_index_free(self->index);
}

static int by_line(gconstpointer a, gconstpointer b) {
    return (int)((const TlDeclarationFact *)a)->line - (int)((const TlDeclarationFact *)b)->line;
}

/* Debug information does not say where a procedure ends, so each reaches to the next. */
static void find_ends(TlFileFacts *facts) {
    g_autofree char *text = NULL;
    guint32 last = 0;

    g_file_get_contents(facts->path, &text, NULL, NULL);
    for (const char *end = text; end != NULL && *end != '\0'; last++)
        end = strchr(end + 1, '\n');
    g_array_sort(facts->declarations, by_line);

    guint32 next = last;
    guint32 line = 0;
    for (guint i = facts->declarations->len; i > 0; i--) {
        TlDeclarationFact *fact = tl_file_facts_get_declaration(facts, i - 1);
        if (fact->kind == TL_SYMBOL_REGION)
            continue;
        if (line != 0 && fact->line != line)
            next = line;
        line = fact->line;
        fact->last_line = MAX(line, next - 1);
    }
}

GPtrArray *tl_fortran_facts_read(const char *const *files, const char *const *binaries,
                                 const TlPathMap *built_to_source) {
    g_autoptr(GHashTable) by_path = g_hash_table_new(g_str_hash, g_str_equal);

    GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)tl_file_facts_free);
    Reading reading = {by_path, built_to_source};

    for (; *files != NULL; files++) {
        TlFileFacts *facts = tl_file_facts_new(*files, FALSE);
        g_ptr_array_add(all, facts);
        g_hash_table_insert(by_path, facts->path, facts);
    }
    for (; all->len > 0 && binaries != NULL && *binaries != NULL; binaries++)
        read_binary(&reading, *binaries);
    for (guint i = 0; i < all->len; i++) {
        find_ends(all->pdata[i]);
        tl_file_facts_tidy(all->pdata[i]);
    }
    return all;
}
