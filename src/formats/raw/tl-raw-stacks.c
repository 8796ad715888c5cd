#include "tl-raw-stacks.h"

#define DELETED " (deleted)"
#define UNKNOWN_CODE "[unknown]"

typedef enum {
    CODE_ORDINARY,
    CODE_RECORDER, /* the wrappers in libtautline-rt */
    CODE_HOOK,     /* the stubs in the program */
    CODE_KERNEL,   /* the vDSO */
    CODE_STARTER,  /* the runtime libraries that lie above main and a thread's routine */
} Role;

typedef struct {
    const TlPlace *place;
    const TlBinary *binary;
    Role role;
    gboolean takes_lock;
    gboolean is_system;
} Code;

struct TlRawStacks {
    const TlRawProcess *process;
    const TlSymbols *symbols;
    TlDebugInfo *debug_info;
    TlProfileBuilder *builder;
    TlBinary **binaries; /* by module; NULL until needed */
    TlIdTable *code_ids; /* by address and epoch */
    GArray *codes;
};

TlRawStacks *tl_raw_stacks_new(const TlRawProcess *process, TlRun *run, TlDebugInfo *debug_info,
                               TlProfileBuilder *builder) {
    TlRawStacks *self = g_new(TlRawStacks, 1);
    *self = (TlRawStacks){
        .process = process,
        .symbols = tl_run_get_symbols(run),
        .debug_info = debug_info,
        .builder = builder,
        .binaries = g_new0(TlBinary *, process->modules->len),
        .code_ids = tl_id_table_new(),
        .codes = g_array_new(FALSE, FALSE, sizeof(Code)),
    };
    return self;
}

void tl_raw_stacks_free(TlRawStacks *self) {
    g_free((gpointer)self->binaries);
    tl_id_table_free(self->code_ids);
    g_array_unref(self->codes);
    g_free(self);
}

static gboolean contains_any(const char *text, const char *const *parts) {
    while (*parts != NULL && strstr(text, *parts) == NULL)
        parts++;
    return *parts != NULL;
}

static void classify(const TlRawStacks *self, Code *code, const char *path) {
    static const char *const starters[] = {"/libc.so", "/libc-2.", "/libpthread", "/libstdc++.so",
                                           NULL};
    static const char *const hooks[] = {"__fentry__", "__return__", "__cyg_profile_func_enter",
                                        "__cyg_profile_func_exit", NULL};
    static const char *const locks[] = {
        "mutex_lock",    "mutex_timedlock", "pthread_rwlock_", "lll_lock_wait",
        "GOMP_critical", "omp_set_lock",    "__kmpc_critical", NULL};
    const char *name =
        code->place->n_frames > 0
            ? tl_symbols_get_function(self->symbols, code->place->frames[0].function)->name
            : "";

    code->is_system = tl_path_is_system(path);
    code->takes_lock = code->is_system && contains_any(name, locks);
    if (g_strv_contains(hooks, name))
        code->role = CODE_HOOK;
    else if (g_str_equal(path, "[vdso]"))
        code->role = CODE_KERNEL;
    else if (code->place->kind == TL_CODE_ENTRY || contains_any(path, starters))
        code->role = CODE_STARTER;
}

static Code resolve(TlRawStacks *self, guint64 address, guint32 epoch) {
    static const TlPlace nowhere = {0};

    for (guint m = 0; m < self->process->modules->len; m++) {
        const TlRawModule *module = g_ptr_array_index(self->process->modules, m);
        if (address < module->start || address >= module->end || epoch < module->first_epoch ||
            epoch > module->last_epoch)
            continue;
        if (strstr(module->path, "/libtautline-rt.so") != NULL)
            return (Code){.place = &nowhere, .role = CODE_RECORDER};

        if (self->binaries[m] == NULL) {
            g_autofree char *path = g_strdup(module->path);
            if (g_str_has_suffix(path, DELETED))
                path[strlen(path) - strlen(DELETED)] = '\0';
            self->binaries[m] = tl_debug_info_get_binary(self->debug_info, path, module->build_id,
                                                         module->build_id_size);
        }
        Code code = {tl_binary_resolve(self->binaries[m], address - module->bias),
                     self->binaries[m]};
        classify(self, &code, module->path);
        return code;
    }

    TlBinary *unknown = tl_debug_info_get_binary(self->debug_info, UNKNOWN_CODE, NULL, 0);
    return (Code){.place = tl_binary_resolve(unknown, 0), .binary = unknown, .is_system = TRUE};
}

static Code find_code(TlRawStacks *self, guint64 address, guint32 epoch) {
    const guint32 id = tl_id_table_intern(self->code_ids, (guint32)(address >> 32),
                                          (guint32)address, epoch, self->codes->len);
    if (id == self->codes->len) {
        const Code code = resolve(self, address, epoch);
        g_array_append_val(self->codes, code);
    }
    return g_array_index(self->codes, Code, id);
}

TlFunctionId tl_raw_stacks_find_function(TlRawStacks *self, guint64 address, guint32 epoch) {
    const TlPlace *place = find_code(self, address, epoch).place;
    return (place->n_frames > 0 ? place : find_code(self, 0, 0).place)->frames[0].function;
}

/* Returns the depth without the frames that only start a program or thread, if others follow. */
static guint32 skip_starters(TlRawStacks *self, const guint64 *stack, guint32 depth,
                             guint32 epoch) {
    for (; depth > 0; depth--) {
        const Role role = find_code(self, stack[depth - 1], epoch).role;
        if (role != CODE_STARTER && role != CODE_RECORDER)
            break;
    }
    return depth;
}

/* Such code is better known by the function that called it. */
static gboolean is_nameless_helper(const Code *code, const Code *caller) {
    return code->place->kind == TL_CODE_UNNAMED && caller->is_system &&
           (code->binary == caller->binary || code->role == CODE_KERNEL);
}

TlRawPath tl_raw_stacks_follow(TlRawStacks *self, TlNodeId base, const guint64 *stack,
                               guint32 depth, guint32 epoch) {
    TlRawPath path = {.cell = {base, TL_NO_ID}};
    /* The outermost frame is normally that of the base's own function. */
    TlFunctionId own = tl_profile_builder_get_node(self->builder, base)->function;
    Code caller = {0};

    if (base == TL_ROOT_NODE)
        depth = skip_starters(self, stack, depth, epoch);

    for (; depth > 0; depth--, own = TL_NO_ID) {
        const Code code = find_code(self, stack[depth - 1], epoch);
        path.in_hook = code.role == CODE_HOOK;
        path.in_lock |= code.takes_lock;

        if (code.role == CODE_HOOK || is_nameless_helper(&code, &caller))
            continue;
        caller = code;

        for (guint i = 0; i < code.place->n_frames; i++) {
            const TlSourceFrame *frame = &code.place->frames[i];
            if (i > 0 || frame->function != own)
                path.cell.node =
                    tl_profile_builder_enter(self->builder, path.cell.node, frame->function,
                                             path.cell.line, i > 0 ? TL_NODE_INLINED : 0);
            path.cell.line = frame->line;
        }
    }
    return path;
}

TlCell tl_raw_stacks_leave_system(const TlRawStacks *self, TlCell cell) {
    for (TlCell outer = cell; outer.node != TL_ROOT_NODE;) {
        const TlNode *node = tl_profile_builder_get_node(self->builder, outer.node);
        if (!tl_symbols_get_function(self->symbols, node->function)->is_system)
            return outer;
        outer = (TlCell){node->parent, node->call_line};
    }
    return cell;
}
