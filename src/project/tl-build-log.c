#include "tl-build-log.h"

#include "tl-diagnostics-reader.h"

#include <glib/gi18n.h>

enum {
    MOST_KEPT_BYTES = 2 << 20,
    LONGEST_HELD_LINE = 1 << 20,
    LONGEST_READ_LINE = 16 * 1024, /* the rest of a longer one is only shown */
    ALL_PERCENT = 100,
};

struct TlBuildLog {
    const TlStreams *listener;
    TlBuildWatcher watcher;
    char *copy_root;
    char *sibling_root; /* Meson names sources from its build folder, which is beside the copy */
    TlDiagnosticsReader *reader;
    GRegex *escapes;
    GRegex *compile_command;

    GString *line;
    GString *plain; /* the line without colours */
    GString *shown; /* for the listener */
    GString *kept;
    GString *leaving; /* make's line, held back */
    guint n_announced;
    guint n_expected;
    guint n_compiled;
};

TlBuildLog *tl_build_log_new(const TlStreams *listener, const TlBuildWatcher *watcher,
                             const char *copy_root) {
    TlBuildLog *self = g_new0(TlBuildLog, 1);

    self->listener = listener;
    self->watcher = watcher != NULL ? *watcher : (TlBuildWatcher){0};
    self->copy_root = g_strconcat(copy_root, "/", NULL);
    self->sibling_root = g_strconcat("..", strrchr(copy_root, '/'), "/", NULL);
    self->reader = tl_diagnostics_reader_new(copy_root);
    /* Colours, links, and what a progress line has overwritten. */
    self->escapes =
        g_regex_new("\\e\\[[0-9;]*[mK]|\\e\\]8;[^\\a\\e]*(?:\\a|\\e\\\\)|\\r$|^.*\\r(?!$)",
                    G_REGEX_RAW | G_REGEX_OPTIMIZE | G_REGEX_NEWLINE_CRLF, 0, NULL);
    self->compile_command = g_regex_new("^(?!libtool:|make).* -c |^ *(?:CC|CXX|FC|F77|PPFC) ",
                                        G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    self->line = g_string_new(NULL);
    self->plain = g_string_new(NULL);
    self->shown = g_string_new(NULL);
    self->kept = g_string_new(NULL);
    self->leaving = g_string_new(NULL);
    return self;
}

void tl_build_log_free(TlBuildLog *self) {
    g_free(self->copy_root);
    g_free(self->sibling_root);
    tl_diagnostics_reader_free(self->reader);
    g_regex_unref(self->escapes);
    g_regex_unref(self->compile_command);
    g_string_free(self->line, TRUE);
    g_string_free(self->plain, TRUE);
    g_string_free(self->shown, TRUE);
    g_string_free(self->kept, TRUE);
    g_string_free(self->leaving, TRUE);
    g_free(self);
}

void tl_build_log_expect_compiles(TlBuildLog *self, guint count) {
    self->n_expected = count;
}

/* Appends the text with `root` replaced by "/". */
static void append_without(GString *to, const char *text, const char *root) {
    for (const char *found; (found = strstr(text, root)) != NULL; text = found + strlen(root)) {
        const gboolean is_whole = *root == '/' || found == text || strchr("/.", found[-1]) == NULL;
        g_string_append_len(to, text, found - text);
        g_string_append(to, is_whole ? "/" : root);
    }
    g_string_append(to, text);
}

static void append_with_users_paths(const TlBuildLog *self, GString *to, const char *text) {
    g_autoptr(GString) half = NULL;

    if (strstr(text, self->sibling_root) != NULL) {
        half = g_string_new(NULL);
        append_without(half, text, self->sibling_root);
    }
    append_without(to, half != NULL ? half->str : text, self->copy_root);
}

static void make_plain(TlBuildLog *self) {
    const char *text = self->line->str;
    g_autofree char *stripped =
        strpbrk(text, "\033\r") != NULL
            ? g_regex_replace_literal(self->escapes, text, -1, 0, "", 0, NULL)
            : NULL;

    g_string_assign(self->plain, stripped != NULL ? stripped : text);
    /* The colon of Chinese messages. */
    g_string_replace(self->plain, "：", ": ", 0);
}

static void append_span(TlBuildLog *self, int start, int end) {
    g_autofree char *text = tl_span_dup((TlSpan){start, end}, self->plain->str);
    append_with_users_paths(self, self->shown, text);
}

static void append_highlighted(TlBuildLog *self, const TlMessageLine *line,
                               const TlDiagnostic *place) {
    static const char *const colours[] = {[TL_SEVERITY_NOTE] = "\033[1;36m",
                                          [TL_SEVERITY_WARNING] = "\033[1;33m",
                                          [TL_SEVERITY_ERROR] = "\033[1;31m"};
    /* A linker's line has no word for its severity. */
    const TlSpan label = line->form == TL_FORM_LINKER ? line->message : line->label;
    const gboolean is_label_first = label.start < line->place.start;
    int done = 0;

    for (int turn = 0; turn < 2; turn++) {
        const gboolean is_label = is_label_first == (turn == 0);
        const TlSpan span = is_label ? label : line->place;
        if (span.end == 0 || (!is_label && place == NULL))
            continue;

        g_autofree char *link = is_label ? NULL : tl_diagnostic_dup_link(place);
        append_span(self, done, span.start);
        if (is_label)
            g_string_append(self->shown, colours[line->severity]);
        else
            g_string_append_printf(self->shown, "\033]8;;%s\033\\\033[1m", link);
        append_span(self, span.start, span.end);
        g_string_append(self->shown, is_label ? "\033[0m" : "\033[0m\033]8;;\033\\");
        done = span.end;
    }
    append_span(self, done, (int)self->plain->len);
}

/* Ninja prints "[3/12]", and CMake's Makefiles "[ 25%]". -1 if the line does not say. */
static int read_percent(TlBuildLog *self, const char *text) {
    if (*text == '[') {
        char *rest;
        const guint64 done = MIN(g_ascii_strtoull(text + 1, &rest, 10), G_MAXINT);
        const guint64 all = *rest == '/' ? g_ascii_strtoull(rest + 1, &rest, 10) : 0;

        if (all > 0 ? *rest == ']' : g_str_has_prefix(rest, "%]"))
            return (int)MIN(all > 0 ? done * ALL_PERCENT / all : done, ALL_PERCENT);
    }
    /* The link is still to come after the last compile. */
    if (self->n_compiled < self->n_expected && g_regex_match(self->compile_command, text, 0, NULL))
        return (int)(++self->n_compiled * ALL_PERCENT / (self->n_expected + 1));
    return -1;
}

static void release_leaving(TlBuildLog *self) {
    if (self->leaving->len > 0) {
        append_with_users_paths(self, self->shown, self->leaving->str);
        g_string_append_c(self->shown, '\n');
        g_string_truncate(self->leaving, 0);
    }
}

static void show_line(TlBuildLog *self, const TlMessageLine *line, const TlDiagnostic *place) {
    release_leaving(self);
    if (self->watcher.highlights && line->form != TL_FORM_OTHER && line->form != TL_FORM_FOLDER)
        append_highlighted(self, line, place);
    else
        append_with_users_paths(self, self->shown, self->line->str);
    g_string_append_c(self->shown, '\n');
    append_with_users_paths(self, self->kept, self->plain->str);
    g_string_append_c(self->kept, '\n');
}

/* A parallel make leaves its folder after each command, only to enter it again. */
static void show_folder_change(TlBuildLog *self, const TlMessageLine *line) {
    const char *text = self->plain->str;

    if (g_str_has_prefix(text, "tautline-cc"))
        return;
    if (text[line->message.start] == 'L') {
        release_leaving(self);
        g_string_assign(self->leaving, text);
    } else if (g_str_has_suffix(self->leaving->str, text + line->message.end)) {
        g_string_truncate(self->leaving, 0);
    } else {
        show_line(self, line, NULL);
    }
}

static void read_line(TlBuildLog *self) {
    const TlDiagnostic *place;

    make_plain(self);
    g_autofree char *start = self->plain->len > LONGEST_READ_LINE
                                 ? g_strndup(self->plain->str, LONGEST_READ_LINE)
                                 : NULL;
    const char *text = start != NULL ? start : self->plain->str;
    const TlMessageLine line = tl_diagnostics_reader_add(self->reader, text, &place);
    const int percent = self->watcher.progressed != NULL ? read_percent(self, text) : -1;

    if (percent >= 0)
        self->watcher.progressed(percent, self->watcher.user_data);
    if (line.form == TL_FORM_FOLDER)
        show_folder_change(self, &line);
    else
        show_line(self, &line, place);
    g_string_truncate(self->line, 0);
}

static void pass_on(TlBuildLog *self) {
    const GPtrArray *diagnostics = tl_build_log_get_diagnostics(self);

    if (self->shown->len > 0)
        self->listener->output(self->shown->str, self->shown->len, self->listener->user_data);
    g_string_truncate(self->shown, 0);
    /* A build stops soon after its error, so the end matters most. */
    if (self->kept->len > MOST_KEPT_BYTES)
        g_string_erase(self->kept, 0, (gssize)self->kept->len - MOST_KEPT_BYTES / 2);
    if (self->watcher.diagnosed != NULL && diagnostics->len != self->n_announced)
        self->watcher.diagnosed(diagnostics, self->watcher.user_data);
    self->n_announced = diagnostics->len;
}

static void on_output(const char *bytes, gsize length, gpointer user_data) {
    TlBuildLog *self = user_data;

    for (const char *end = bytes + length; bytes < end;) {
        const char *newline = memchr(bytes, '\n', end - bytes);

        g_string_append_len(self->line, bytes, (newline != NULL ? newline : end) - bytes);
        if (newline != NULL || self->line->len > LONGEST_HELD_LINE)
            read_line(self);
        bytes = newline != NULL ? newline + 1 : end;
    }
    pass_on(self);
}

TlStreams tl_build_log_begin(TlBuildLog *self, const char *source, const char *folder) {
    g_string_truncate(self->kept, 0);
    tl_diagnostics_reader_begin(self->reader, source, folder);
    return (TlStreams){TL_STREAMS_CALLBACK, on_output, self};
}

char *tl_build_log_finish(TlBuildLog *self) {
    if (self->line->len > 0)
        read_line(self);
    release_leaving(self);
    tl_diagnostics_reader_end(self->reader);
    pass_on(self);
    if (tl_diagnostics_reader_is_over_limit(self->reader))
        tl_build_log_notice(self->listener,
                            _("Only the first %d errors and the first %d warnings are listed."),
                            TL_MOST_DIAGNOSTICS, TL_MOST_DIAGNOSTICS);
    return g_utf8_make_valid(self->kept->str, (gssize)self->kept->len);
}

void tl_build_log_drop_errors(TlBuildLog *self) {
    tl_diagnostics_reader_drop_errors(self->reader);
    pass_on(self);
}

GPtrArray *tl_build_log_get_diagnostics(const TlBuildLog *self) {
    return tl_diagnostics_reader_get_list(self->reader);
}

void tl_build_log_notice(const TlStreams *listener, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *line = g_strconcat(message, "\n", NULL);
    listener->output(line, strlen(line), listener->user_data);
}
