#include "tl-binary.h"

#include "tl-demangle.h"
#include "tl-dwarf-names.h"
#include "tl-name.h"

#include <dwarf.h>
#include <glib/gi18n.h>

struct TlBinary {
    TlRun *run;
    TlSymbols *symbols;
    const TlPathMap *paths;
    TlBinaryFinder finder;
    char *path;
    GBytes *build_id;

    gboolean was_opened;
    TlElfFile *file;     /* NULL if it cannot be used */
    TlDwarfIndex *index; /* NULL without debug information */

    GHashTable *places;    /* by address */
    GHashTable *functions; /* the address of a DIE to an id plus one */
    GHashTable *sources;   /* libdw's own strings to the run's */
    GHashTable *producers;
    GArray *chain;
};

gboolean tl_path_is_system(const char *path) {
    static const char *const prefixes[] = {"/usr/lib", "/lib/", "/lib64/", "/usr/include/", "["};

    for (gsize i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(path, prefixes[i]))
            return TRUE;
    return FALSE;
}

TlBinary *tl_binary_new(TlRun *run, const TlPathMap *paths, TlBinaryFinder finder, const char *path,
                        GBytes *build_id) {
    TlBinary *self = g_new(TlBinary, 1);
    *self = (TlBinary){
        .run = run,
        .symbols = tl_run_get_symbols(run),
        .paths = paths,
        .finder = finder,
        .path = g_strdup(path),
        .build_id = g_bytes_ref(build_id),
        .places = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .functions = g_hash_table_new(NULL, NULL),
        .sources = g_hash_table_new(NULL, NULL),
        .producers = g_hash_table_new(NULL, NULL),
        .chain = g_array_new(FALSE, FALSE, sizeof(Dwarf_Die)),
    };
    return self;
}

void tl_binary_free(TlBinary *self) {
    g_hash_table_unref(self->places);
    g_hash_table_unref(self->functions);
    g_hash_table_unref(self->sources);
    g_hash_table_unref(self->producers);
    g_array_unref(self->chain);
    g_clear_pointer(&self->index, tl_dwarf_index_free);
    g_clear_pointer(&self->file, tl_elf_file_free);
    g_bytes_unref(self->build_id);
    g_free(self->path);
    g_free(self);
}

static void open_file(TlBinary *self) {
    g_autoptr(GError) error = NULL;
    gsize id_size;
    const guint8 *id = g_bytes_get_data(self->build_id, &id_size);

    self->was_opened = TRUE;
    if (!g_path_is_absolute(self->path))
        return;
    g_autofree char *found =
        self->finder.dup_file != NULL
            ? self->finder.dup_file(self->path, self->build_id, self->finder.user_data)
            : NULL;
    g_autoptr(TlElfFile) file = tl_elf_file_open(found != NULL ? found : self->path, &error);
    if (file == NULL) {
        tl_run_add_problem(self->run,
                           _("“%s” cannot be read (%s), so its functions have no names. Keep it in "
                             "place until the recording has ended."),
                           self->path, error->message);
    } else if (!tl_elf_file_has_build_id(file, id, id_size)) {
        tl_run_add_problem(self->run,
                           _("“%s” was rebuilt after it started, so its functions have no names. "
                             "Record it again."),
                           self->path);
    } else {
        self->file = g_steal_pointer(&file);
        /* The system's debug files are slow to unpack, and name sources that are not here. */
        Dwarf *dwarf = tl_path_is_system(self->path) ? NULL : tl_elf_file_get_dwarf(self->file);
        self->index = dwarf != NULL ? tl_dwarf_index_new(dwarf) : NULL;
    }
}

static const char *intern_source(TlBinary *self, const char *name, Dwarf_Die *unit) {
    if (name == NULL)
        return NULL;

    const char *known = g_hash_table_lookup(self->sources, name);
    if (known != NULL)
        return known;

    const char *folder = tl_dwarf_text(unit, DW_AT_comp_dir);
    g_autofree char *base = g_canonicalize_filename(folder != NULL ? folder : ".", NULL);
    g_autofree char *built = g_canonicalize_filename(name, base);
    g_autofree char *path = tl_path_map_apply(self->paths, built);
    known = tl_symbols_intern(self->symbols, path);
    g_hash_table_insert(self->sources, (gpointer)name, (gpointer)known);
    return known;
}

static const char *find_source(TlBinary *self, Dwarf_Die *die, unsigned attribute) {
    Dwarf_Die unit;
    const char *name = tl_dwarf_file(die, attribute, &unit);
    return intern_source(self, name, &unit);
}

static TlLine find_line(TlBinary *self, Dwarf_Die *unit, guint64 address) {
    Dwarf_Line *row = dwarf_getsrc_die(unit, address);
    int number = 0;

    if (row == NULL || dwarf_lineno(row, &number) != 0)
        return (TlLine){0};
    return (TlLine){intern_source(self, dwarf_linesrc(row, NULL, NULL), unit), number};
}

/* `unit` is the file of a static function, and NULL for others. Two functions that share even
 * that, as local overloads or the `main` of two programs do, are told apart by their place. */
static TlFunctionId add_function(TlBinary *self, TlFunction *function, const char *identity,
                                 const char *unit) {
    g_autofree char *unit_name = unit != NULL ? g_path_get_basename(unit) : NULL;
    g_autofree char *key = g_strjoin("\t", identity, unit_name, NULL);

    function->key = key;
    function->module = tl_symbols_intern(self->symbols, self->path);
    function->is_system = tl_path_is_system(function->file != NULL ? function->file : self->path);

    const TlFunctionId id = tl_symbols_add_function(self->symbols, function);
    const TlFunction *known = tl_symbols_get_function(self->symbols, id);
    const gboolean is_same = unit != NULL
                                 ? known->file == function->file && known->line == function->line
                                 : known->module == function->module ||
                                       (known->file == function->file && known->file != NULL);
    if (is_same)
        return id;

    g_autofree char *placed =
        g_strdup_printf("%s\t%s:%u", identity, function->file != NULL ? function->file : self->path,
                        function->line);
    function->key = placed;
    return tl_symbols_add_function(self->symbols, function);
}

/* In a system library an address would tell nobody anything, so such code goes by the library. */
static char *name_by_address(const TlBinary *self, guint64 start) {
    g_autofree char *module = g_path_get_basename(self->path);

    if (start != 0 && !tl_path_is_system(self->path))
        return g_strdup_printf("%s+0x%" G_GINT64_MODIFIER "x", module, start);
    return *module == '[' ? g_steal_pointer(&module) : g_strdup_printf("[%s]", module);
}

static TlFunctionId add_by_symbol(TlBinary *self, guint64 address, TlCodeKind *kind) {
    const TlElfSymbol *symbol = NULL;
    guint64 start = 0;

    if (self->file != NULL) {
        symbol = tl_elf_file_find_symbol(self->file, address);
        start = symbol != NULL ? symbol->span.start
                               : tl_elf_file_find_function_start(self->file, address);
    }
    if (start != 0 && start == tl_elf_file_get_entry(self->file))
        *kind = TL_CODE_ENTRY;
    else if (symbol == NULL)
        *kind = TL_CODE_UNNAMED;

    g_autofree char *name =
        symbol != NULL ? tl_demangle(symbol->name) : name_by_address(self, start);
    TlFunction function = {.name = name, .namespace_depth = TL_NAMESPACE_DEPTH_UNKNOWN};
    return add_function(self, &function, name, symbol != NULL ? symbol->unit : NULL);
}

static TlLine find_own_line(TlBinary *self, Dwarf_Die *code, Dwarf_Die *unit, Dwarf_Addr address) {
    Dwarf_Die child;

    for (int found = dwarf_child(code, &child); found == 0; found = dwarf_siblingof(&child, &child))
        if (dwarf_tag(&child) == DW_TAG_inlined_subroutine && dwarf_haspc(&child, address) > 0)
            return (TlLine){find_source(self, &child, DW_AT_call_file),
                            tl_dwarf_number(&child, DW_AT_call_line)};
    return find_line(self, unit, address);
}

/* gcc does not say where a lambda is declared, so take a line of its code. Inlined code may begin
 * or end on a line of the library that calls it. */
static TlLine guess_declaration(TlBinary *self, Dwarf_Die *code, Dwarf_Die *unit) {
    Dwarf_Addr base;
    Dwarf_Addr start;
    Dwarf_Addr end;

    for (ptrdiff_t at = 0; (at = dwarf_ranges(code, at, &base, &start, &end)) > 0;) {
        if (dwarf_tag(code) != DW_TAG_inlined_subroutine)
            return find_line(self, unit, start);

        const TlLine lines[] = {find_own_line(self, code, unit, start),
                                find_own_line(self, code, unit, end - 1)};
        for (gsize i = 0; start < end && i < G_N_ELEMENTS(lines); i++)
            if (lines[i].file != NULL && !tl_path_is_system(lines[i].file))
                return lines[i];
    }
    return (TlLine){0};
}

/* TL_NO_ID if the DIE has no name. */
static TlFunctionId add_by_die(TlBinary *self, Dwarf_Die *die, Dwarf_Die *unit) {
    Dwarf_Die *code = die;
    Dwarf_Attribute reference;
    Dwarf_Die origin;

    if (dwarf_tag(die) == DW_TAG_inlined_subroutine &&
        dwarf_formref_die(dwarf_attr(die, DW_AT_abstract_origin, &reference), &origin) != NULL)
        die = &origin;
    const TlFunctionId known =
        GPOINTER_TO_UINT(g_hash_table_lookup(self->functions, die->addr)) - 1;
    if (known != TL_NO_ID)
        return known;

    g_auto(TlDwarfName) name = {0};
    if (!tl_dwarf_name_init(&name, self->index, self->file, die))
        return TL_NO_ID;

    TlLine declared = {find_source(self, die, DW_AT_decl_file),
                       tl_dwarf_number(die, DW_AT_decl_line)};
    if (declared.file == NULL)
        declared = guess_declaration(self, code, unit);

    TlFunction function = {.name = name.name,
                           .file = declared.file,
                           .line = declared.number,
                           .namespace_depth = name.namespace_depth};
    const TlFunctionId id =
        add_function(self, &function, name.identity, name.is_static ? declared.file : NULL);
    g_hash_table_insert(self->functions, die->addr, GUINT_TO_POINTER(id + 1));
    return id;
}

/* Intrinsics and the C library's checking wrappers ask to be seen as part of their caller. */
static gboolean is_transparent(const TlBinary *self, Dwarf_Die *die, TlFunctionId id) {
    if (id == TL_NO_ID)
        return TRUE;
    const TlFunction *function = tl_symbols_get_function(self->symbols, id);
    return function->is_system && tl_dwarf_flag(die, DW_AT_artificial);
}

static void note_missing_information(TlBinary *self) {
    if (self->file == NULL || self->index != NULL || tl_path_is_system(self->path))
        return;
    if (tl_elf_file_is_stripped(self->file))
        tl_run_add_problem(self->run,
                           _("“%s” is stripped, so its functions are shown as addresses. Build it "
                             "with -g and do not strip it, or install its debug symbols."),
                           self->path);
    else
        tl_run_add_problem(self->run,
                           _("“%s” has no debug information, so its source lines and inlined "
                             "functions are unknown. Build it with -g."),
                           self->path);
}

static TlPlace *new_place(TlBinary *self, guint64 address) {
    GArray *chain = self->chain;
    Dwarf_Die *unit = self->index != NULL ? tl_dwarf_index_find(self->index, address, chain) : NULL;
    TlPlace *place = g_malloc0(sizeof *place + MAX(chain->len, 1) * sizeof *place->frames);
    TlSourceFrame *frame = place->frames;

    if (self->file != NULL && tl_elf_file_is_in_plt(self->file, address)) {
        place->kind = TL_CODE_PLT;
        return place;
    }
    frame->function =
        chain->len > 0 ? add_by_die(self, &g_array_index(chain, Dwarf_Die, 0), unit) : TL_NO_ID;
    if (frame->function == TL_NO_ID)
        frame->function = add_by_symbol(self, address, &place->kind);

    TlLine line = unit != NULL ? find_line(self, unit, address) : (TlLine){0};
    for (guint i = 1; i < chain->len; i++) {
        Dwarf_Die *call = &g_array_index(chain, Dwarf_Die, i);
        const TlFunctionId callee = add_by_die(self, call, unit);
        const TlLine site = {find_source(self, call, DW_AT_call_file),
                             tl_dwarf_number(call, DW_AT_call_line)};
        if (is_transparent(self, call, callee) && i + 1 == chain->len) {
            line = site;
        } else if (callee != TL_NO_ID) {
            frame->line = tl_symbols_add_line(self->symbols, site.file, site.number);
            (++frame)->function = callee;
        }
    }
    frame->line = tl_symbols_add_line(self->symbols, line.file, line.number);
    place->n_frames = frame - place->frames + 1;

    const char *producer = unit != NULL ? tl_dwarf_text(unit, DW_AT_producer) : NULL;
    if (producer != NULL && dwarf_srclang(unit) != DW_LANG_Mips_Assembler)
        g_hash_table_add(self->producers, (gpointer)producer);
    return place;
}

const TlPlace *tl_binary_resolve(TlBinary *self, guint64 address) {
    TlPlace *place = g_hash_table_lookup(self->places, GSIZE_TO_POINTER(address));
    if (place != NULL)
        return place;

    if (!self->was_opened) {
        open_file(self);
        note_missing_information(self);
    }
    place = new_place(self, address);
    g_hash_table_insert(self->places, GSIZE_TO_POINTER(address), place);
    return place;
}

void tl_binary_collect_producers(const TlBinary *self, GHashTable *producers) {
    GHashTableIter iterator;
    gpointer producer;

    g_hash_table_iter_init(&iterator, self->producers);
    while (g_hash_table_iter_next(&iterator, &producer, NULL))
        g_hash_table_add(producers, producer);
}
