#include "tl-formats.h"

#include "tl-paje-reader.h"
#include "tl-raw-run.h"
#include "tl-run-store.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

static const TlReader *const readers[] = {
    &tl_run_store_reader,
    &tl_raw_run_reader,
};

static const TlTraceFormat *const trace_formats[] = {
    &tl_paje_format,
};

static const TlReader *find_reader(const char *path) {
    for (gsize i = 0; i < G_N_ELEMENTS(readers); i++)
        if (readers[i]->recognises(path))
            return readers[i];
    return NULL;
}

static const TlTraceFormat *find_trace_format(TlInput *input) {
    gsize length;
    const char *head = tl_input_peek(input, &length);

    for (gsize i = 0; i < G_N_ELEMENTS(trace_formats); i++)
        if (trace_formats[i]->recognises(head, length))
            return trace_formats[i];
    return NULL;
}

gboolean tl_formats_can_read(const char *path) {
    if (find_reader(path) != NULL)
        return TRUE;

    /* Looking into a pipe would use it up. */
    g_autoptr(TlInput) input =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? tl_input_open(path, NULL) : NULL;
    return input != NULL && find_trace_format(input) != NULL;
}

static const char *explain_refusal(TlInput *input) {
    gsize length;
    const char *head = input != NULL ? tl_input_peek(input, &length) : NULL;

    if (head == NULL)
        return _("“%s” is a folder that holds no run.");
    if (length == 0)
        return _("“%s” is empty, so it is no trace.");
    if (g_str_has_prefix(head, "\xFF\xFE") || g_str_has_prefix(head, "\xFE\xFF"))
        return _("“%s” is UTF-16 text. If it is a trace, save it as UTF-8.");
    return _("“%s” is not a trace or run that Tautline can read.");
}

TlRun *tl_formats_read(const char *path, TlReading *reading, GError **error) {
    TlReading plain = {0};
    const gboolean is_standard = g_str_equal(path, TL_STANDARD_INPUT);
    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(TlInput) input = NULL;

    reading = reading != NULL ? reading : &plain;
    if (!is_standard && g_access(path, R_OK) != 0) {
        const int cause = errno;
        g_set_error(error, G_IO_ERROR, g_io_error_from_errno(cause), _("Cannot open “%s”: %s."),
                    name, g_strerror(cause));
        return NULL;
    }

    const TlReader *reader = is_standard ? NULL : find_reader(path);
    if (reader != NULL)
        return reader->read(path, reading->meter.cancellable, error);
    if (is_standard || !g_file_test(path, G_FILE_TEST_IS_DIR)) {
        input = tl_input_open(path, error);
        if (input == NULL)
            return NULL;

        const TlTraceFormat *format = find_trace_format(input);
        if (format != NULL)
            return tl_trace_import(format, is_standard ? NULL : path, input, reading, error);
    }
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, explain_refusal(input),
                input != NULL ? tl_input_get_name(input) : name);
    return NULL;
}
