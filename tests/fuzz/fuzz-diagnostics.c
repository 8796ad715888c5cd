#include "fuzz.h"
#include "tl-diagnostics.h"

int LLVMFuzzerTestOneInput(const guint8 *bytes, size_t size) {
    g_autofree char *output = g_utf8_make_valid((const char *)bytes, (gssize)size);
    g_autoptr(GPtrArray) diagnostics = tl_diagnostics_parse(output, "/project", NULL);

    for (guint i = 0; i < diagnostics->len; i++) {
        const TlDiagnostic *diagnostic = g_ptr_array_index(diagnostics, i);
        g_assert_true(diagnostic->file == NULL || g_path_is_absolute(diagnostic->file));
    }
    return 0;
}
