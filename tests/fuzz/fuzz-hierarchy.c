#include "fuzz.h"
#include "tautline-paje.h"

int LLVMFuzzerTestOneInput(const guint8 *bytes, size_t size) {
    /* Under ASan, opening a writer takes far longer than parsing. */
    static TlpajeWriter *writer;
    static unsigned n_runs;
    if (n_runs++ % 1000 == 0) {
        g_assert_true(writer == NULL || tlpaje_close(writer) == TLPAJE_OK);
        writer = tlpaje_open("/dev/null");
    }

    const TlpajeStatus status = tlpaje_parse_hierarchy(writer, (const char *)bytes, size, "input");

    /* Any other error would have come after part of the hierarchy was defined. */
    g_assert_true(status == TLPAJE_OK || (status == TLPAJE_ERROR_HIERARCHY &&
                                          g_str_has_prefix(tlpaje_error_message(), "input:")));
    return 0;
}
