#include "tl-diagnostics-reader.h"

#include "tl-columns.h"

#include <glib/gi18n.h>

enum {
    MOST_FOLDERS = 256,
    LONGEST_MESSAGE = 16 * 1024,
    MOST_NOTE_BYTES = 32 << 20, /* of all diagnostics together */
};

struct TlDiagnosticsReader {
    char *copy_root;    /* with a final slash */
    GPtrArray *folders; /* the command's own, and then those that were entered */
    guint n_own_folders;
    char *last_name; /* most messages name the same file as the one before */
    char *last_path;
    gboolean is_last_users;
    TlLineCache lines;

    GPtrArray *list;
    GHashTable *seen;
    guint counts[TL_SEVERITY_ERROR + 1];
    gsize note_bytes;
    gboolean is_over_limit;

    TlDiagnostic *open; /* it may still gain notes */
    TlForm open_form;
    GPtrArray *chain;      /* notes for the next message */
    GPtrArray *loci;       /* gfortran's places, for the next message */
    char *not_found;       /* what was said of the last command that could not start */
    TlDiagnostic *last;    /* from the last line that was a message of any kind */
    guint lines_since;     /* that one */
    guint echo_cells;      /* the width of the source line that was shown below it */
    gboolean counts_cells; /* the compiler does, as far as it has shown */
};

TlDiagnosticsReader *tl_diagnostics_reader_new(const char *copy_root) {
    TlDiagnosticsReader *self = g_new0(TlDiagnosticsReader, 1);

    self->copy_root = g_strconcat(copy_root, "/", NULL);
    self->folders = g_ptr_array_new_with_free_func(g_free);
    self->list = tl_diagnostics_new();
    self->seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->chain = tl_diagnostics_new();
    self->loci = tl_diagnostics_new();
    self->counts_cells = TRUE;
    return self;
}

void tl_diagnostics_reader_free(TlDiagnosticsReader *self) {
    g_free(self->copy_root);
    g_free(self->not_found);
    g_ptr_array_unref(self->folders);
    g_free(self->last_name);
    g_free(self->last_path);
    tl_line_cache_clear(&self->lines);
    g_ptr_array_unref(self->list);
    g_hash_table_unref(self->seen);
    g_clear_pointer(&self->open, tl_diagnostic_unref);
    g_ptr_array_unref(self->chain);
    g_ptr_array_unref(self->loci);
    g_clear_pointer(&self->last, tl_diagnostic_unref);
    g_free(self);
}

void tl_diagnostics_reader_begin(TlDiagnosticsReader *self, const char *source,
                                 const char *folder) {
    g_clear_pointer(&self->last_name, g_free);
    g_ptr_array_set_size(self->folders, 0);
    g_ptr_array_add(self->folders, g_strdup(source));
    g_ptr_array_add(self->folders, g_strdup(folder));
    self->n_own_folders = self->folders->len;
}

/* Parallel makes leave their folders in any order. */
static void change_folder(TlDiagnosticsReader *self, const TlMessageLine *line, const char *text) {
    g_autofree char *name = tl_span_dup(line->file, text);
    g_autofree char *folder = g_canonicalize_filename(name, self->folders->pdata[0]);

    g_clear_pointer(&self->last_name, g_free);
    if (text[line->message.start] == 'E') {
        if (self->folders->len == MOST_FOLDERS)
            g_ptr_array_remove_index(self->folders, self->n_own_folders);
        g_ptr_array_add(self->folders, g_steal_pointer(&folder));
        return;
    }
    for (guint i = self->folders->len; i > self->n_own_folders; i--) {
        if (g_str_equal(self->folders->pdata[i - 1], folder)) {
            g_ptr_array_remove_index(self->folders, i - 1);
            return;
        }
    }
}

/* In the innermost folder that has the file. One that the build made is only in the copy. */
static char *resolve(const TlDiagnosticsReader *self, const char *file, gboolean *is_users) {
    g_autofree char *innermost = NULL;

    for (guint i = self->folders->len; i > 0; i--) {
        g_autofree char *built = g_canonicalize_filename(file, self->folders->pdata[i - 1]);
        *is_users = g_str_has_prefix(built, self->copy_root);
        g_autofree char *path = g_strdup(built + (*is_users ? strlen(self->copy_root) - 1 : 0));

        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
        if (g_file_test(built, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&built);
        if (innermost == NULL)
            innermost = g_steal_pointer(&path);
        if (g_path_is_absolute(file))
            break;
    }
    return g_steal_pointer(&innermost);
}

static char *dup_path(TlDiagnosticsReader *self, const char *name) {
    if (g_strcmp0(self->last_name, name) != 0) {
        g_free(self->last_name);
        g_free(self->last_path);
        self->last_name = g_strdup(name);
        self->last_path = resolve(self, name, &self->is_last_users);
    }
    return g_strdup(self->last_path);
}

static TlDiagnostic *new_diagnostic(TlDiagnosticsReader *self, const TlMessageLine *line,
                                    const char *text) {
    g_autofree char *message = tl_span_dup(line->message, text);
    g_autofree char *file = tl_span_dup(line->file, text);
    TlDiagnostic *diagnostic = tl_diagnostic_new(line->severity, g_strstrip(message));

    /* gcc indents what goes on with its last message, and labels it like a new one. */
    if (line->form == TL_FORM_COMPILER && self->open != NULL &&
        g_str_has_prefix(text + line->message.start, "  "))
        diagnostic->severity = TL_SEVERITY_NOTE;
    /* Such as <command-line>. */
    if (*file == '\0' || *file == '<')
        return diagnostic;
    diagnostic->file = dup_path(self, file);
    diagnostic->is_users = self->is_last_users && line->form != TL_FORM_INCLUDE;
    diagnostic->line = line->line;
    diagnostic->printed_column = line->column;
    /* Meson counts from 0. */
    diagnostic->column = line->column + (line->form == TL_FORM_MESON && line->column > 0);
    return diagnostic;
}

static void set_message(TlDiagnostic *diagnostic, char *message) {
    g_free(diagnostic->message);
    diagnostic->message = message;
}

static void copy_place(TlDiagnostic *to, const TlDiagnostic *from) {
    to->file = g_strdup(from->file);
    to->is_users = from->is_users;
    to->line = from->line;
    to->column = from->column;
    to->printed_column = from->printed_column;
}

static void count_column_in_bytes(TlDiagnosticsReader *self, TlDiagnostic *diagnostic) {
    g_autofree char *source =
        diagnostic->column > 0
            ? tl_line_cache_dup_line(&self->lines, diagnostic->file, diagnostic->line)
            : NULL;

    if (source != NULL)
        diagnostic->column = tl_columns_cell_to_byte(source, diagnostic->column);
}

static gboolean remember(TlDiagnosticsReader *self, const TlDiagnostic *diagnostic) {
    g_autofree char *text =
        g_strdup_printf("%s:%u:%u:%s", diagnostic->file != NULL ? diagnostic->file : "",
                        diagnostic->line, diagnostic->printed_column, diagnostic->message);

    if (!g_hash_table_add(self->seen, g_compute_checksum_for_string(G_CHECKSUM_MD5, text, -1)))
        return FALSE;
    self->counts[diagnostic->severity]++;
    return TRUE;
}

static void name_users_paths(const TlDiagnosticsReader *self, TlDiagnostic *diagnostic) {
    if (strstr(diagnostic->message, self->copy_root) == NULL)
        return;

    GString *message = g_string_new(diagnostic->message);
    g_string_replace(message, self->copy_root, "/", 0);
    set_message(diagnostic, g_string_free(message, FALSE));
}

static void close_open(TlDiagnosticsReader *self) {
    g_autoptr(TlDiagnostic) diagnostic = g_steal_pointer(&self->open);
    if (diagnostic == NULL)
        return;
    if (self->counts[diagnostic->severity] == TL_MOST_DIAGNOSTICS) {
        self->is_over_limit = TRUE;
        return;
    }
    name_users_paths(self, diagnostic);
    if (!remember(self, diagnostic))
        return;

    if (self->note_bytes > MOST_NOTE_BYTES)
        g_ptr_array_set_size(diagnostic->notes, 0);
    const gboolean has_cells = self->open_form == TL_FORM_COMPILER && self->counts_cells;
    if (has_cells)
        count_column_in_bytes(self, diagnostic);
    for (guint i = 0; i < diagnostic->notes->len; i++) {
        TlDiagnostic *note = diagnostic->notes->pdata[i];
        name_users_paths(self, note);
        self->note_bytes += sizeof *note + strlen(note->message);
        if (has_cells)
            count_column_in_bytes(self, note);
    }
    g_ptr_array_add(self->list, g_steal_pointer(&diagnostic));
}

static void add_note(GPtrArray *notes, TlDiagnostic *note) {
    note->severity = TL_SEVERITY_NOTE;
    if (notes->len < TL_MOST_NOTES)
        g_ptr_array_add(notes, tl_diagnostic_ref(note));
}

static void move_notes(GPtrArray *from, GPtrArray *to) {
    for (guint i = 0; i < from->len; i++)
        add_note(to, from->pdata[i]);
    g_ptr_array_set_size(from, 0);
}

/* gcc prints a template's chain only for the first of its errors. */
static void share_origin(const TlDiagnostic *before, const TlDiagnostic *diagnostic) {
    const TlDiagnostic *origin = tl_diagnostic_get_origin(before);
    if (origin == before || g_strcmp0(before->file, diagnostic->file) != 0 ||
        !g_str_has_suffix(origin->message, "from here"))
        return;

    g_autoptr(TlDiagnostic) note = tl_diagnostic_new(TL_SEVERITY_NOTE, origin->message);
    copy_place(note, origin);
    note->column = note->printed_column;
    add_note(diagnostic->notes, note);
}

static void add_message(TlDiagnosticsReader *self, TlDiagnostic *diagnostic, TlForm form) {
    if (self->loci->len > 0 && diagnostic->file == NULL &&
        (form == TL_FORM_TOOL || form == TL_FORM_MAKE)) {
        copy_place(diagnostic, self->loci->pdata[0]);
        g_ptr_array_remove_index(self->loci, 0);
        move_notes(self->loci, diagnostic->notes);
    }
    g_ptr_array_set_size(self->loci, 0);

    if (diagnostic->severity == TL_SEVERITY_NOTE) {
        if (self->open != NULL) {
            move_notes(self->chain, self->open->notes);
            add_note(self->open->notes, diagnostic);
        }
        g_ptr_array_set_size(self->chain, 0);
        return;
    }

    if (form == TL_FORM_COMPILER && self->chain->len == 0 && self->open != NULL)
        share_origin(self->open, diagnostic);
    close_open(self);
    move_notes(self->chain, diagnostic->notes);
    self->open = tl_diagnostic_ref(diagnostic);
    self->open_form = form;
}

/* A failed command has mostly said why already. */
static void add_failure(TlDiagnosticsReader *self, TlDiagnostic *diagnostic, TlForm form) {
    const gboolean follows_error = self->open != NULL && self->open->severity == TL_SEVERITY_ERROR;

    if (self->not_found != NULL && g_str_has_suffix(diagnostic->message, " 127"))
        set_message(diagnostic, g_steal_pointer(&self->not_found));
    if (form == TL_FORM_LINK_FAILED && follows_error)
        add_note(self->open->notes, diagnostic);
    else if (form == TL_FORM_LINK_FAILED ||
             (!follows_error && self->counts[TL_SEVERITY_ERROR] == 0))
        add_message(self, diagnostic, form);
}

static void add_line(TlDiagnosticsReader *self, TlDiagnostic *diagnostic, TlForm form) {
    switch (form) {
    case TL_FORM_INCLUDE:
        if (g_str_has_suffix(diagnostic->message, " from") ||
            g_str_equal(diagnostic->message, "from"))
            set_message(diagnostic, g_strdup(_("Included from here")));
        G_GNUC_FALLTHROUGH;
    case TL_FORM_CHAIN:
    case TL_FORM_LINKER_FUNCTION:
        add_note(self->chain, diagnostic);
        break;
    case TL_FORM_FORTRAN_PLACE:
        set_message(diagnostic, g_strdup_printf("(%u)", self->loci->len + 1));
        add_note(self->loci, diagnostic);
        break;
    case TL_FORM_MAKE_INCLUDE:
        add_note(self->loci, diagnostic);
        break;
    case TL_FORM_NOT_FOUND:
        g_free(self->not_found);
        self->not_found = g_strdup(diagnostic->message);
        break;
    case TL_FORM_LINKER_REFERENCE:
        if (self->open != NULL && self->open->file == NULL)
            copy_place(self->open, diagnostic);
        else
            add_message(self, diagnostic, form);
        break;
    case TL_FORM_CMAKE_CALL:
        set_message(diagnostic, g_strdup_printf(_("Called from %s()"), diagnostic->message));
        add_message(self, diagnostic, form);
        break;
    case TL_FORM_LINK_FAILED:
    case TL_FORM_RECIPE_FAILED:
        add_failure(self, diagnostic, form);
        break;
    default:
        add_message(self, diagnostic, form);
    }
}

/* GNU ld names both definitions of a symbol in one line. */
static void add_first_definition(TlDiagnosticsReader *self, const char *text) {
    const TlMessageLine first = tl_message_line_read_first_definition(text);
    char *end = strstr(self->open->message, "'; ");

    if (first.form == TL_FORM_OTHER || end == NULL)
        return;
    g_autoptr(TlDiagnostic) note = new_diagnostic(self, &first, text);
    end[1] = '\0';
    add_note(self->open->notes, note);
}

/* What follows the margin in "   12 | text", or NULL. */
static const char *skip_margin(const char *text) {
    const char *bar = text + strspn(text, " +0123456789");
    return bar > text && *bar == '|' ? bar + 1 + (bar[1] == ' ') : NULL;
}

/* Below a message, a compiler shows the source line and a caret. Only one that counts cells has a
 * margin there, expands tabs, and puts the caret in the cell that it named. Returns whether `text`
 * is such a line: source must not be taken for a message. */
static gboolean read_excerpt(TlDiagnosticsReader *self, const char *text) {
    const char *shown = skip_margin(text);
    if (self->open == NULL || self->open_form != TL_FORM_COMPILER || self->lines_since > 2 ||
        self->last->column == 0)
        return shown != NULL;

    g_autofree char *copy = g_strchomp(g_strdup(shown != NULL ? shown : text));
    const char *caret = copy + strspn(copy, " ~");
    const gboolean is_caret = self->lines_since == 2 && *caret == '^';
    if (self->lines_since == 1)
        self->echo_cells = tl_columns_count_cells(copy);
    if (shown != NULL && !is_caret)
        return TRUE;

    g_autofree char *source =
        tl_line_cache_dup_line(&self->lines, self->last->file, self->last->line);
    if (source != NULL && is_caret)
        self->counts_cells = shown != NULL && caret - copy + 1 == self->last->column &&
                             self->echo_cells == tl_columns_count_cells(source);
    return is_caret || g_strcmp0(source, copy) == 0;
}

/* Returns whether `text` goes on with CMake's message. */
static gboolean read_cmake_text(TlDiagnosticsReader *self, const char *text) {
    if (self->open == NULL || self->open_form != TL_FORM_CMAKE || self->open->notes->len > 0 ||
        !g_str_has_prefix(text, "  "))
        return FALSE;

    g_autofree char *more = g_strstrip(g_utf8_make_valid(text, -1));
    if (strlen(self->open->message) < LONGEST_MESSAGE)
        set_message(self->open, g_strstrip(g_strjoin(" ", self->open->message, more, NULL)));
    return TRUE;
}

/* Output that is no part of a message shows that the last one is whole. */
static void read_other(TlDiagnosticsReader *self, const char *text) {
    if (*text != '\0' && *text != ' ' && *text != '>' && !g_str_has_suffix(text, ":") &&
        self->lines_since > 1) {
        close_open(self);
        g_ptr_array_set_size(self->loci, 0);
    }
}

TlMessageLine tl_diagnostics_reader_add(TlDiagnosticsReader *self, const char *text,
                                        const TlDiagnostic **place) {
    static const TlMessageLine other = {TL_FORM_OTHER};

    *place = NULL;
    self->lines_since = MIN(self->lines_since + 1, G_MAXINT);
    if (read_excerpt(self, text))
        return other;

    const TlMessageLine line = tl_message_line_read(text);
    if (line.form != TL_FORM_CMAKE_CALL && read_cmake_text(self, text))
        return other;
    if (line.form == TL_FORM_FOLDER) {
        close_open(self);
        change_folder(self, &line, text);
    } else if (line.form == TL_FORM_OTHER) {
        read_other(self, text);
    } else {
        g_clear_pointer(&self->last, tl_diagnostic_unref);
        self->last = new_diagnostic(self, &line, text);
        self->lines_since = 0;
        *place = self->last->file != NULL && line.place.end > 0 ? self->last : NULL;
        add_line(self, self->last, line.form);
        if (line.form == TL_FORM_LINKER && self->open == self->last)
            add_first_definition(self, text);
    }
    return line;
}

void tl_diagnostics_reader_end(TlDiagnosticsReader *self) {
    close_open(self);
    g_ptr_array_set_size(self->chain, 0);
    g_ptr_array_set_size(self->loci, 0);
}

void tl_diagnostics_reader_drop_errors(TlDiagnosticsReader *self) {
    g_hash_table_remove_all(self->seen);
    memset(self->counts, 0, sizeof self->counts);
    for (guint i = self->list->len; i > 0; i--) {
        const TlDiagnostic *diagnostic = self->list->pdata[i - 1];
        if (diagnostic->severity == TL_SEVERITY_ERROR || !remember(self, diagnostic))
            g_ptr_array_remove_index(self->list, i - 1);
    }
}

GPtrArray *tl_diagnostics_reader_get_list(const TlDiagnosticsReader *self) {
    return self->list;
}

gboolean tl_diagnostics_reader_is_over_limit(const TlDiagnosticsReader *self) {
    return self->is_over_limit;
}
