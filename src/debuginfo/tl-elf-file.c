#include "tl-elf-file.h"

#include <elfutils/libdwfl.h>
#include <fcntl.h>
#include <gio/gio.h>

struct TlElfFile {
    Dwfl *session;
    Dwfl_Module *module;
    Elf *elf;
    GArray *symbols; /* NULL until one is asked for */
    gboolean has_local_functions;
    GArray *plt_sections;
    const Elf_Data *frame_index;
    guint64 frame_index_address;
};

/* libdw's standard search would also ask servers, which can take minutes. */
static int find_debug_file(Dwfl_Module *module, void **user_data, const char *name, Dwarf_Addr base,
                           const char *path, const char *link, GElf_Word checksum, char **found) {
    static const char *const folders[] = {".", ".debug"};
    int fd =
        dwfl_build_id_find_debuginfo(module, user_data, name, base, path, link, checksum, found);

    for (gsize i = 0; fd < 0 && path != NULL && link != NULL && i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *parent = g_path_get_dirname(path);
        g_autofree char *candidate = g_build_filename(parent, folders[i], link, NULL);
        g_autoptr(TlElfFile) file = tl_elf_file_open(candidate, NULL);
        const unsigned char *id = NULL;
        GElf_Addr address;
        const int size = dwfl_module_build_id(module, &id, &address);

        if (file != NULL && tl_elf_file_has_build_id(file, id, MAX(size, 0)))
            fd = open(candidate, O_RDONLY | O_CLOEXEC);
    }
    return fd;
}

static void find_sections(TlElfFile *self) {
    size_t names = 0;

    elf_getshdrstrndx(self->elf, &names);
    for (Elf_Scn *section = elf_nextscn(self->elf, NULL); section != NULL;
         section = elf_nextscn(self->elf, section)) {
        GElf_Shdr header;
        const char *name = gelf_getshdr(section, &header) != NULL
                               ? elf_strptr(self->elf, names, header.sh_name)
                               : NULL;
        if (name != NULL && g_str_has_prefix(name, ".plt")) {
            const TlSpan span = {header.sh_addr, header.sh_addr + header.sh_size};
            g_array_append_val(self->plt_sections, span);
        } else if (g_strcmp0(name, ".eh_frame_hdr") == 0) {
            self->frame_index = elf_getdata(section, NULL);
            self->frame_index_address = header.sh_addr;
        }
    }
    g_array_sort(self->plt_sections, tl_span_compare);
}

TlElfFile *tl_elf_file_open(const char *path, GError **error) {
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = find_debug_file};
    g_autoptr(TlElfFile) self = g_new0(TlElfFile, 1);
    GElf_Addr bias;

    self->plt_sections = g_array_new(FALSE, FALSE, sizeof(TlSpan));
    self->session = dwfl_begin(&callbacks);
    self->module = dwfl_report_elf(self->session, path, path, -1, 0, true);
    self->elf = self->module != NULL ? dwfl_module_getelf(self->module, &bias) : NULL;
    if (self->elf == NULL) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, dwfl_errmsg(-1));
        return NULL;
    }
    dwfl_report_end(self->session, NULL, NULL);
    find_sections(self);
    return g_steal_pointer(&self);
}

void tl_elf_file_free(TlElfFile *self) {
    g_clear_pointer(&self->symbols, g_array_unref);
    g_array_unref(self->plt_sections);
    dwfl_end(self->session);
    g_free(self);
}

gboolean tl_elf_file_has_build_id(const TlElfFile *self, const guint8 *id, gsize size) {
    const unsigned char *own = NULL;
    GElf_Addr address;

    return size == 0 || (dwfl_module_build_id(self->module, &own, &address) == (int)size &&
                         memcmp(own, id, size) == 0);
}

gboolean tl_elf_file_is_static(const TlElfFile *self) {
    size_t count = 0;

    elf_getphdrnum(self->elf, &count);
    for (size_t i = 0; i < count; i++) {
        GElf_Phdr segment;
        if (gelf_getphdr(self->elf, (int)i, &segment) != NULL && segment.p_type == PT_INTERP)
            return FALSE;
    }
    return TRUE;
}

static int by_address_then_preference(gconstpointer left, gconstpointer right) {
    const TlElfSymbol *a = left;
    const TlElfSymbol *b = right;
    const int order = tl_span_compare(a, b);

    /* A search finds the last of equal spans. */
    return order != 0 ? order : b->preference - a->preference;
}

/* malloc before __libc_malloc, and an exported name before an internal one. */
static int rate(const char *name, int binding) {
    enum {
        LONGEST = 1000
    };
    const int underscores = g_str_has_prefix(name, "_Z") ? 0 : (int)strspn(name, "_");
    return (underscores * 2 + (binding == STB_LOCAL)) * LONGEST +
           (int)MIN(strcspn(name, "@"), LONGEST - 1);
}

static void read_symbols(TlElfFile *self) {
    const int count = dwfl_module_getsymtab(self->module);
    const char *unit = NULL;

    self->symbols = g_array_sized_new(FALSE, FALSE, sizeof(TlElfSymbol), MAX(count, 0));
    for (int i = 0; i < count; i++) {
        GElf_Sym entry;
        GElf_Addr address;
        GElf_Word section;
        const char *name =
            dwfl_module_getsym_info(self->module, i, &entry, &address, &section, NULL, NULL);
        if (name == NULL)
            continue;

        const int type = GELF_ST_TYPE(entry.st_info);
        const int binding = GELF_ST_BIND(entry.st_info);
        if (type == STT_FILE)
            unit = *name != '\0' ? name : NULL;
        if ((type != STT_FUNC && type != STT_GNU_IFUNC) || section == SHN_UNDEF || *name == '\0')
            continue;

        const TlElfSymbol symbol = {{address, address + MAX(entry.st_size, 1)},
                                    name,
                                    binding == STB_LOCAL ? unit : NULL,
                                    rate(name, binding)};
        g_array_append_val(self->symbols, symbol);
        self->has_local_functions |= binding == STB_LOCAL;
    }
    g_array_sort(self->symbols, by_address_then_preference);
}

gboolean tl_elf_file_is_stripped(TlElfFile *self) {
    if (self->symbols == NULL)
        read_symbols(self);
    return !self->has_local_functions;
}

const TlElfSymbol *tl_elf_file_find_symbol(TlElfFile *self, guint64 address) {
    if (self->symbols == NULL)
        read_symbols(self);
    return tl_spans_find(self->symbols, address);
}

guint64 tl_elf_file_find_function_start(const TlElfFile *self, guint64 address) {
    /* Linkers all write version 1, with a table of pairs of 32-bit offsets from its own start. */
    static const guint8 usual_header[] = {0x01, 0x1b, 0x03, 0x3b};
    enum {
        TABLE_OFFSET = 12,
        ENTRY_SIZE = 8
    };
    const Elf_Data *index = self->frame_index;

    if (index == NULL || index->d_buf == NULL || index->d_size < TABLE_OFFSET ||
        memcmp(index->d_buf, usual_header, sizeof usual_header) != 0)
        return 0;

    guint64 best = 0;
    for (gsize low = 0, high = (index->d_size - TABLE_OFFSET) / ENTRY_SIZE; low < high;) {
        const gsize middle = low + (high - low) / 2;
        gint32 offset;
        memcpy(&offset, (const char *)index->d_buf + TABLE_OFFSET + middle * ENTRY_SIZE,
               sizeof offset);
        if (self->frame_index_address + offset <= address) {
            best = self->frame_index_address + offset;
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return best;
}

guint64 tl_elf_file_get_entry(const TlElfFile *self) {
    GElf_Ehdr header;
    return gelf_getehdr(self->elf, &header) != NULL ? header.e_entry : 0;
}

gboolean tl_elf_file_is_in_plt(const TlElfFile *self, guint64 address) {
    return tl_spans_find(self->plt_sections, address) != NULL;
}

Dwarf *tl_elf_file_get_dwarf(const TlElfFile *self) {
    Dwarf_Addr bias;
    return dwfl_module_getdwarf(self->module, &bias);
}
