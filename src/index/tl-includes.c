#include "tl-includes.h"

#include "tl-files.h"
#include "tl-process.h"

typedef struct {
    const char *name;
    gboolean is_quoted;
    gboolean is_conditional;
    gboolean follows_macros; /* of its own file, other than a guard */
} Directive;

typedef struct {
    const char *path;
    GArray *directives;
    gsize bytes;
    gboolean is_guarded;
    gboolean has_openmp;
} Scan;

struct TlIncludes {
    GStringChunk *strings;
    GHashTable *scans;     /* from a path to its Scan, or to NULL if there is no such file */
    GHashTable *namesakes; /* from a file's name to the paths in the project that end in it */
    GStrv mpi_folders;     /* these two are NULL until they are needed */
    char *gcc_folder;
};

typedef struct {
    TlIncludes *includes;
    TlParseFlags *flags;
    gboolean guesses;
    GHashTable *seen; /* scans, and names of headers */
    gsize bytes;
    TlReads reads;
} Following;

static void free_scan(gpointer data) {
    Scan *scan = data;
    if (scan != NULL)
        g_array_unref(scan->directives);
    g_free(scan);
}

TlIncludes *tl_includes_new(const TlSourceTree *tree) {
    TlIncludes *self = g_new0(TlIncludes, 1);

    self->strings = g_string_chunk_new(1 << 16);
    self->scans = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_scan);
    self->namesakes =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < tree->paths->len; i++) {
        char *name = strrchr(tree->paths->pdata[i], '/') + 1;
        if (!g_hash_table_contains(self->namesakes, name))
            g_hash_table_insert(self->namesakes, name, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(self->namesakes, name), tree->paths->pdata[i]);
    }
    return self;
}

void tl_includes_free(TlIncludes *self) {
    g_hash_table_unref(self->scans);
    g_hash_table_unref(self->namesakes);
    g_string_chunk_free(self->strings);
    g_strfreev(self->mpi_folders);
    g_free(self->gcc_folder);
    g_free(self);
}

void tl_reads_clear(TlReads *self) {
    g_clear_pointer(&self->files, g_ptr_array_unref);
    g_clear_pointer(&self->headers, g_ptr_array_unref);
    g_clear_pointer(&self->movable, g_array_unref);
}

/* What follows `word` and blanks, or NULL. */
static const char *after(const char *text, const char *word) {
    if (text == NULL || strncmp(text, word, strlen(word)) != 0)
        return NULL;
    text += strlen(word);
    return text + strspn(text, " \t");
}

static void add_directive(TlIncludes *self, Scan *scan, const char *text, Directive directive) {
    if (text == NULL || (*text != '"' && *text != '<'))
        return;

    g_autofree char *name = g_strndup(text + 1, strcspn(text + 1, "\">\r\n"));
    directive.name = g_string_chunk_insert_const(self->strings, name);
    directive.is_quoted = *text == '"';
    g_array_append_val(scan->directives, directive);
}

static void scan_text(TlIncludes *self, Scan *scan, const char *text) {
    int depth = 0;
    guint count = 0;
    gboolean has_macros = FALSE;

    for (const char *line = after(text, "\xef\xbb\xbf") ?: text; line != NULL;
         line = after(strchr(line, '\n'), "\n")) {
        const char *directive = after(after(line, ""), "#");
        if (directive == NULL)
            continue;
        /* A header's guard is no condition. */
        const gboolean opens_guard = count == 0 && after(directive, "ifndef") != NULL;
        if (after(directive, "if") != NULL && !opens_guard)
            depth++;
        if (after(directive, "endif") != NULL && depth > 0)
            depth--;
        add_directive(self, scan, after(directive, "include"),
                      (Directive){.is_conditional = depth > 0, .follows_macros = has_macros});
        has_macros |= (after(directive, "define") != NULL || after(directive, "undef") != NULL) &&
                      !(count == 1 && scan->is_guarded);
        scan->is_guarded |= opens_guard || after(after(directive, "pragma"), "once") != NULL;
        scan->has_openmp |= after(after(directive, "pragma"), "omp") != NULL;
        count++;
    }
}

static const Scan *get_scan(TlIncludes *self, const char *name, const char *folder) {
    g_autofree char *path = g_canonicalize_filename(name, folder);
    g_autofree char *text = NULL;
    Scan *scan = NULL;

    if (g_hash_table_lookup_extended(self->scans, path, NULL, (gpointer *)&scan))
        return scan;
    char *key = g_string_chunk_insert(self->strings, path);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && g_file_get_contents(path, &text, NULL, NULL)) {
        scan = g_new(Scan, 1);
        *scan = (Scan){key, g_array_new(FALSE, FALSE, sizeof(Directive)), strlen(text)};
        scan_text(self, scan, text);
    }
    g_hash_table_insert(self->scans, key, scan);
    return scan;
}

static gsize count_common(const char *a, const char *b) {
    gsize count = 0;
    while (a[count] != '\0' && a[count] == b[count])
        count++;
    return count;
}

/* The project's nearest file with that name, unless it merely stands in for the system's. */
static const Scan *guess(Following *self, const Scan *from, const Directive *directive) {
    const char *slash = strrchr(directive->name, '/');
    const GPtrArray *paths =
        g_hash_table_lookup(self->includes->namesakes, slash != NULL ? slash + 1 : directive->name);
    g_autofree char *ending = g_strconcat("/", directive->name, NULL);
    const char *best = NULL;

    if (paths == NULL ||
        (!directive->is_quoted && ((slash == NULL && tl_files_has("/usr/include", ending)) ||
                                   g_str_has_prefix(directive->name, "sys/"))))
        return NULL;
    for (guint i = 0; i < paths->len; i++)
        if (g_str_has_suffix(paths->pdata[i], ending) &&
            (best == NULL ||
             count_common(paths->pdata[i], from->path) > count_common(best, from->path)))
            best = paths->pdata[i];
    if (best == NULL)
        return NULL;

    g_autofree char *folder = g_strndup(best, strlen(best) - strlen(ending));
    tl_parse_flags_add_own_folder(self->flags, "-I", folder);
    return get_scan(self->includes, best, "/");
}

static const Scan *resolve(Following *self, const Scan *from, const Directive *directive) {
    g_autofree char *beside = g_path_get_dirname(from->path);
    const Scan *found =
        directive->is_quoted ? get_scan(self->includes, directive->name, beside) : NULL;

    for (guint i = 0; found == NULL && i < self->flags->folders->len; i++)
        found = get_scan(self->includes, directive->name, self->flags->folders->pdata[i]);
    return found == NULL && self->guesses ? guess(self, from, directive) : found;
}

static char *ask(const char *program, const char *question) {
    g_autoptr(TlCommand) command = tl_command_new((const char *[]){program, question, NULL}, "/");
    return g_strstrip(tl_process_capture(command, NULL, NULL) ?: g_strdup(""));
}

static void add_last_resort(TlParseFlags *flags, const char *folder) {
    g_ptr_array_add(flags->shared, g_strconcat("-idirafter", folder, NULL));
}

static void provide_for(Following *self, const char *header) {
    static const char *const of_gcc[] = {"omp.h", "openacc.h", "quadmath.h", NULL};
    TlIncludes *includes = self->includes;

    if (g_str_equal(header, "mpi.h")) {
        if (includes->mpi_folders == NULL) {
            g_autofree char *line = ask("mpicc", "-show");
            includes->mpi_folders = g_strsplit(line, " ", -1);
        }
        for (char **word = includes->mpi_folders; *word != NULL; word++)
            if (g_str_has_prefix(*word, "-I/"))
                add_last_resort(self->flags, *word + strlen("-I"));
    } else if (g_strv_contains(of_gcc, header)) {
        if (includes->gcc_folder == NULL)
            includes->gcc_folder = ask("gcc", "-print-file-name=include");
        if (g_path_is_absolute(includes->gcc_folder))
            add_last_resort(self->flags, includes->gcc_folder);
    }
}

/* C takes a function that a misplaced header fails to declare, so there only the very first moves.
 */
static gboolean stays_movable(const Following *self, const Directive *directive, guint position) {
    return !directive->is_conditional && !directive->follows_macros &&
           (self->flags->is_cxx || position == 0);
}

static void follow(Following *self, const Scan *scan, gboolean is_movable) {
    static const char *const of_cxx20[] = {"bit",     "compare", "concepts", "coroutine", "format",
                                           "numbers", "ranges",  "span",     NULL};

    if (scan == NULL || !g_hash_table_add(self->seen, (gpointer)scan))
        return;
    const guint first_file = self->reads.files->len;
    const gsize bytes_before = self->bytes;
    self->bytes += scan->bytes;
    g_ptr_array_add(self->reads.files, (gpointer)scan->path);
    self->flags->has_openmp |= self->guesses && scan->has_openmp;

    for (guint i = 0; i < scan->directives->len; i++) {
        const Directive *directive = &g_array_index(scan->directives, Directive, i);
        const Scan *found = resolve(self, scan, directive);

        follow(self, found, is_movable && stays_movable(self, directive, i));
        if (found != NULL || !g_hash_table_add(self->seen, (gpointer)directive->name))
            continue;
        provide_for(self, directive->name);
        if (self->guesses && !directive->is_conditional &&
            g_strv_contains(of_cxx20, directive->name))
            self->flags->standard = g_intern_static_string("-std=gnu++20");
        if (!directive->is_conditional)
            g_ptr_array_add(self->reads.headers, (gpointer)directive->name);
    }

    const TlMovableHeader header = {first_file, self->reads.files->len, self->bytes - bytes_before};
    if (is_movable && scan->is_guarded && first_file > 0)
        g_array_append_val(self->reads.movable, header);
}

TlReads tl_includes_follow(TlIncludes *self, const char *path, TlParseFlags *flags,
                           gboolean guesses) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Following following = {
        self,
        flags,
        guesses,
        seen,
        0,
        {g_ptr_array_new(), g_ptr_array_new(), g_array_new(FALSE, FALSE, sizeof(TlMovableHeader))}};

    follow(&following, get_scan(self, path, "/"), TRUE);
    return following.reads;
}
