#include "tl-modules.h"

#include "tl-output.h"

#include <elf.h>
#include <fcntl.h>
#include <limits.h>

enum {
    MOST_MODULES = 4096,
    PAGE = 4096,
    ANY_ADDRESS = 0
};

/* One line of /proc/PID/maps. */
typedef struct {
    uintptr_t start, end;
    uint64_t offset, inode;
    bool is_readable, is_executable;
    const char *path;
} Mapping;

static struct {
    TlLock lock;
    TlModule slots[MOST_MODULES];
    bool is_present[MOST_MODULES];
    size_t n_slots;
    uint32_t epoch;
    TlWriter writer;
    uint32_t n_unloading;
    long unloading_tid;
    /* Code outside any module, such as a JIT compiler's, would cause a search at each sample. */
    uintptr_t unowned_start, unowned_end;
    uint64_t unowned_until;
    /* The state of one search. */
    uintptr_t wanted;
    Mapping file_start;
    char text[2 * PATH_MAX];
} modules;

static void parse_mapping(const char *line, Mapping *mapping) {
    mapping->start = tl_parse_number(&line, 16);
    mapping->end = tl_parse_number(&line, 16);
    mapping->is_readable = line[0] == 'r';
    mapping->is_executable = line[2] == 'x';
    line += sizeof "rwxp";
    mapping->offset = tl_parse_number(&line, 16);
    tl_parse_number(&line, 16);
    tl_parse_number(&line, 16);
    mapping->inode = tl_parse_number(&line, 10);
    while (*line == ' ')
        line++;
    mapping->path = line;
}

static bool for_each_mapping(void (*visit)(const Mapping *mapping)) {
    const long fd =
        TL_SYSCALL(SYS_openat, AT_FDCWD, "/proc/thread-self/maps", O_RDONLY | O_CLOEXEC);
    char *text = modules.text;
    size_t kept = 0;
    long length = -1;

    while (fd >= 0 &&
           (length = TL_SYSCALL(SYS_read, fd, text + kept, sizeof modules.text - kept)) > 0) {
        const char *line = text;
        const char *end = text + kept + length;
        for (char *at = text + kept; at < end; at++) {
            if (*at != '\n')
                continue;
            Mapping mapping;
            *at = '\0';
            parse_mapping(line, &mapping);
            visit(&mapping);
            line = at + 1;
        }
        for (kept = 0; line < end; kept++)
            text[kept] = *line++;
    }
    if (fd >= 0)
        TL_SYSCALL(SYS_close, fd);
    return length == 0;
}

static TlModule *find_slot(uintptr_t address) {
    const size_t count = TL_LOAD(modules.n_slots);

    for (size_t i = 0; i < count; i++)
        if (address < TL_LOAD(modules.slots[i].end) && address >= modules.slots[i].start)
            return &modules.slots[i];
    return NULL;
}

static void copy_build_id(const Elf64_Phdr *notes, TlRawModule *record) {
    const size_t mask = (notes->p_align == 8 ? 8 : 4) - 1;
    const uint8_t *first = (const uint8_t *)(record->bias + notes->p_vaddr);

    for (size_t at = 0; at + sizeof(Elf64_Nhdr) <= notes->p_filesz;) {
        const Elf64_Nhdr *note = (const Elf64_Nhdr *)(first + at);
        const size_t value = (at + sizeof *note + note->n_namesz + mask) & ~mask;
        at = (value + note->n_descsz + mask) & ~mask;
        if (at > notes->p_filesz || note->n_type != NT_GNU_BUILD_ID ||
            note->n_namesz != sizeof "GNU" || note->n_descsz > sizeof record->build_id)
            continue;
        record->build_id_size = note->n_descsz;
        for (size_t i = 0; i < note->n_descsz; i++)
            record->build_id[i] = first[value + i];
    }
}

static bool contains(const char *text, const char *part) {
    for (; *text != '\0'; text++) {
        size_t matched = 0;
        while (part[matched] != '\0' && text[matched] == part[matched])
            matched++;
        if (part[matched] == '\0')
            return true;
    }
    return false;
}

/* Fills in the record's addresses and build id, and returns the frame index. */
static const uint8_t *read_segments(const Elf64_Ehdr *elf, TlRawModule *record) {
    const Elf64_Phdr *segments = (const Elf64_Phdr *)((const char *)elf + elf->e_phoff);
    const uint8_t *frame_index = NULL;

    record->start = (uintptr_t)elf;
    for (size_t i = 0; i < elf->e_phnum; i++) {
        if (segments[i].p_type != PT_LOAD)
            continue;
        if (record->end == 0)
            record->bias = record->start - (segments[i].p_vaddr - segments[i].p_offset);
        record->end = record->bias + segments[i].p_vaddr + segments[i].p_memsz;
    }
    for (size_t i = 0; i < elf->e_phnum; i++) {
        if (segments[i].p_type == PT_GNU_EH_FRAME)
            frame_index = (const uint8_t *)(record->bias + segments[i].p_vaddr);
        else if (segments[i].p_type == PT_NOTE)
            copy_build_id(&segments[i], record);
    }
    return frame_index;
}

static void add_module(const Mapping *head, const char *path) {
    const Elf64_Ehdr *elf = (const Elf64_Ehdr *)head->start;
    if (elf->e_ident[0] != ELFMAG0 || elf->e_ident[1] != ELFMAG1 || elf->e_ident[2] != ELFMAG2 ||
        elf->e_phoff + elf->e_phnum * sizeof(Elf64_Phdr) > head->end - head->start)
        return;

    size_t index = 0;
    while (index < modules.n_slots && modules.slots[index].end != 0)
        index++;
    size_t size = sizeof(TlRawModule) + 1;
    for (const char *at = path; *at != '\0'; at++)
        size++;
    TlRawModule *record = index < MOST_MODULES ? tl_writer_reserve(&modules.writer, size) : NULL;
    if (record == NULL)
        return;

    TlModule *module = &modules.slots[index];
    const uint8_t *frame_index = read_segments(elf, record);
    record->first_epoch = modules.epoch;
    record->last_epoch = UINT32_MAX;
    tl_append_text(record->path, (char *)record + size, path);
    tl_writer_commit(&modules.writer, TL_RAW_MODULE, size);

    /* glibc unloads its iconv modules without dlclose, so their tables cannot be trusted. */
    module->frame_index = contains(path, "/gconv/") ? NULL : frame_index;
    module->start = record->start;
    module->inode = head->inode;
    module->record = record;
    TL_STORE(module->end, record->end);
    if (index == modules.n_slots)
        TL_STORE(modules.n_slots, index + 1);
}

/* Only a module that holds running code is sure to be whole: another may be half loaded. */
static void add_if_wanted(const Mapping *mapping) {
    const bool has_file = mapping->inode != 0 || contains(mapping->path, "[vdso]");
    const bool is_same_file = mapping->inode != 0 && mapping->inode == modules.file_start.inode;

    if (has_file && !is_same_file && mapping->offset == 0 && mapping->is_readable)
        modules.file_start = *mapping;
    if (modules.wanted != ANY_ADDRESS &&
        (modules.wanted < mapping->start || modules.wanted >= mapping->end))
        return;

    if (has_file && mapping->is_executable && mapping->inode == modules.file_start.inode &&
        modules.file_start.end != 0 && find_slot(mapping->start) == NULL)
        add_module(&modules.file_start, mapping->path);
    if (modules.wanted != ANY_ADDRESS && find_slot(modules.wanted) == NULL) {
        modules.unowned_start = mapping->start;
        modules.unowned_end = mapping->end;
        modules.unowned_until = tl_clock(CLOCK_MONOTONIC) + TL_SECOND;
    }
}

static void search(uintptr_t wanted) {
    modules.wanted = wanted;
    modules.file_start = (Mapping){0};
    for_each_mapping(add_if_wanted);
}

void tl_modules_start(void) {
    modules.lock = (TlLock){0};
    modules.writer = (TlWriter){0};
    modules.n_slots = 0;
    modules.n_unloading = 0;
    search(ANY_ADDRESS);
}

static bool is_other_thread_unloading(void) {
    const uint32_t count = TL_LOAD(modules.n_unloading);
    return count > 0 && (count > 1 || modules.unloading_tid != TL_SYSCALL(SYS_gettid));
}

const TlModule *tl_modules_lookup(uintptr_t address) {
    return is_other_thread_unloading() ? NULL : find_slot(address);
}

const TlModule *tl_modules_discover(uintptr_t address) {
    const TlModule *known = tl_modules_lookup(address);
    if (known != NULL || address < PAGE)
        return known;

    tl_lock(&modules.lock);
    const bool is_unowned = address >= modules.unowned_start && address < modules.unowned_end &&
                            tl_clock(CLOCK_MONOTONIC) < modules.unowned_until;
    if (!is_unowned && find_slot(address) == NULL)
        search(address);
    tl_unlock(&modules.lock);
    return tl_modules_lookup(address);
}

uint32_t tl_modules_epoch(void) {
    return TL_LOAD(modules.epoch);
}

void tl_modules_begin_unloading(void) {
    tl_lock(&modules.lock);
    modules.unloading_tid = TL_SYSCALL(SYS_gettid);
    TL_STORE(modules.n_unloading, modules.n_unloading + 1);
    tl_unlock(&modules.lock);
}

static void mark_present(const Mapping *mapping) {
    const TlModule *module = mapping->offset == 0 ? find_slot(mapping->start) : NULL;

    if (module != NULL && module->start == mapping->start && module->inode == mapping->inode)
        modules.is_present[module - modules.slots] = true;
}

void tl_modules_end_unloading(TlForgetFunc forget, const TlThread *threads) {
    tl_lock(&modules.lock);
    const uint32_t epoch = modules.epoch;
    for (size_t i = 0; i < modules.n_slots; i++)
        modules.is_present[i] = false;
    for_each_mapping(mark_present);

    for (size_t i = 0; i < modules.n_slots; i++) {
        TlModule *module = &modules.slots[i];
        if (module->end == 0 || modules.is_present[i])
            continue;
        forget(threads, module->start, module->end);
        module->record->last_epoch = epoch;
        TL_STORE(module->end, 0);
        TL_STORE(modules.epoch, epoch + 1);
    }
    if (modules.n_unloading > 0)
        TL_STORE(modules.n_unloading, modules.n_unloading - 1);
    tl_unlock(&modules.lock);
}
