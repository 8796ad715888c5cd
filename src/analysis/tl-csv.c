#include "tl-csv.h"

#include <gio/gio.h>
#include <math.h>
#include <string.h>

void tl_csv_add_text(GString *csv, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text != NULL ? text : "", -1);
    const gboolean is_quoted = strpbrk(valid, "\",;\t\r\n") != NULL;

    if (is_quoted)
        g_string_append_c(csv, '"');
    if (strspn(valid + strspn(valid, " "), "=+-@\t\r\n") > 0)
        g_string_append_c(csv, '\'');
    for (const char *p = valid; *p != '\0'; p++) {
        if (*p == '"')
            g_string_append_c(csv, '"');
        g_string_append_c(csv, *p);
    }
    g_string_append(csv, is_quoted ? "\"," : ",");
}

void tl_csv_add_number(GString *csv, double value) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];

    if (!isnan(value))
        g_string_append(csv, g_ascii_formatd(digits, sizeof digits, "%.15g", value));
    g_string_append_c(csv, ',');
}

void tl_csv_end_record(GString *csv) {
    g_string_truncate(csv, csv->len - 1);
    g_string_append(csv, "\r\n");
}

gboolean tl_csv_is_path(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot != NULL && g_ascii_strcasecmp(dot, ".csv") == 0;
}

gboolean tl_csv_write(const GString *csv, const char *path, GError **error) {
    g_autoptr(GFile) file = g_file_new_for_path(path);

    return g_file_replace_contents(file, csv->str, csv->len, NULL, FALSE, G_FILE_CREATE_NONE, NULL,
                                   NULL, error);
}
