#include "tl-input.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <sys/stat.h>
#include <unistd.h>

/* A block and what is made of it should stay in one core's cache. */
enum {
    BLOCK_SIZE = 128 * 1024,
    FILE_BUFFER_SIZE = 64 * 1024
};

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

struct TlInput {
    char *name;
    int descriptor;
    GBytes *bytes;
    gint64 size;
    struct archive *archive;
    GString *held; /* read, and not yet handed out */
    char *fault;
    gboolean has_ended;
    gboolean ends_in_mid_line;
    gboolean has_mac_line_ends;
};

static TlInput *new_input(const char *name, int descriptor) {
    TlInput *self = g_new0(TlInput, 1);

    self->name = g_filename_display_name(name);
    self->descriptor = descriptor;
    self->held = g_string_new(NULL);
    self->archive = archive_read_new();
    archive_read_support_filter_bzip2(self->archive);
    archive_read_support_filter_gzip(self->archive);
    archive_read_support_filter_lz4(self->archive);
    archive_read_support_filter_xz(self->archive);
    archive_read_support_filter_zstd(self->archive);
    archive_read_support_format_empty(self->archive);
    archive_read_support_format_raw(self->archive);
    return self;
}

void tl_input_free(TlInput *self) {
    archive_read_free(self->archive);
    if (self->descriptor >= 0)
        close(self->descriptor);
    g_clear_pointer(&self->bytes, g_bytes_unref);
    g_string_free(self->held, TRUE);
    g_free(self->fault);
    g_free(self->name);
    g_free(self);
}

static void end(TlInput *self, int status) {
    const char *message = archive_error_string(self->archive);

    self->has_ended = TRUE;
    if (status < ARCHIVE_OK)
        self->fault = g_strdup(message != NULL ? message : _("damaged data"));
}

static void fill(TlInput *self, GString *text, gsize wanted) {
    while (!self->has_ended && text->len < wanted) {
        const void *block;
        size_t length;
        la_int64_t offset;
        const int status = archive_read_data_block(self->archive, &block, &length, &offset);

        if (status == ARCHIVE_OK)
            g_string_append_len(text, block, (gssize)length);
        else
            end(self, status);
    }
}

static void begin(TlInput *self, int status) {
    struct archive_entry *entry;

    if (status == ARCHIVE_OK)
        status = archive_read_next_header(self->archive, &entry);
    if (status != ARCHIVE_OK)
        end(self, status);
    fill(self, self->held, BLOCK_SIZE);
    if (g_str_has_prefix(self->held->str, BYTE_ORDER_MARK))
        g_string_erase(self->held, 0, sizeof BYTE_ORDER_MARK - 1);
    self->has_mac_line_ends = memchr(self->held->str, '\n', self->held->len) == NULL;
    if (self->has_mac_line_ends)
        g_strdelimit(self->held->str, "\r", '\n');
}

TlInput *tl_input_open(const char *path, GError **error) {
    const gboolean is_standard = g_str_equal(path, TL_STANDARD_INPUT);
    const int descriptor =
        is_standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_RDONLY | O_CLOEXEC);
    const int cause = errno;
    g_autoptr(TlInput) self = new_input(is_standard ? _("standard input") : path, descriptor);
    struct stat status;

    if (descriptor < 0) {
        g_set_error(error, G_IO_ERROR, g_io_error_from_errno(cause), _("Cannot open “%s”: %s."),
                    self->name, g_strerror(cause));
        return NULL;
    }
    self->size = fstat(descriptor, &status) == 0 ? status.st_size : 0;
    begin(self, archive_read_open_fd(self->archive, descriptor, FILE_BUFFER_SIZE));
    if (self->fault != NULL && self->held->len == 0) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("Cannot read “%s”: %s."), self->name,
                    self->fault);
        return NULL;
    }
    return g_steal_pointer(&self);
}

TlInput *tl_input_new_for_bytes(GBytes *bytes, const char *name) {
    TlInput *self = new_input(name, -1);

    self->bytes = g_bytes_ref(bytes);
    self->size = (gint64)g_bytes_get_size(bytes);
    begin(self, archive_read_open_memory(self->archive, g_bytes_get_data(bytes, NULL), self->size));
    return self;
}

const char *tl_input_get_name(const TlInput *self) {
    return self->name;
}

const char *tl_input_peek(TlInput *self, gsize *length) {
    *length = self->held->len;
    return self->held->str;
}

gboolean tl_input_read_lines(TlInput *self, GString *lines, GError **error) {
    const char *last_break = NULL;

    g_string_truncate(lines, 0);
    g_string_append_len(lines, self->held->str, (gssize)self->held->len);
    for (gsize wanted = BLOCK_SIZE; last_break == NULL; wanted += BLOCK_SIZE) {
        fill(self, lines, wanted);
        if (self->has_mac_line_ends)
            g_strdelimit(lines->str, "\r", '\n');
        if (self->has_ended && lines->len > 0 && lines->str[lines->len - 1] != '\n') {
            self->ends_in_mid_line = TRUE;
            g_string_append_c(lines, '\n');
        }
        if (lines->len == 0)
            return TRUE;
        last_break = memrchr(lines->str, '\n', lines->len);

        const char *first_break = memchr(lines->str, '\n', lines->len);
        if ((first_break != NULL ? (gsize)(first_break - lines->str) : lines->len) >
            TL_INPUT_LONGEST_LINE) {
            g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                        _("“%s” has a line that is longer than the limit of %d bytes."), self->name,
                        TL_INPUT_LONGEST_LINE);
            return FALSE;
        }
    }

    const gsize length = last_break + 1 - lines->str;
    g_string_truncate(self->held, 0);
    g_string_append_len(self->held, lines->str + length, (gssize)(lines->len - length));
    g_string_set_size(lines, length + TL_INPUT_PADDING);
    memset(lines->str + length, 0, TL_INPUT_PADDING);
    g_string_truncate(lines, length);
    return TRUE;
}

const char *tl_input_get_fault(const TlInput *self) {
    return self->fault;
}

gboolean tl_input_ends_in_mid_line(const TlInput *self) {
    return self->ends_in_mid_line;
}

float tl_input_get_share_read(const TlInput *self) {
    if (self->size == 0)
        return 0;
    return MIN((float)archive_filter_bytes(self->archive, -1) / (float)self->size, 1);
}
