#include "fuzz.h"
#include "tl-name.h"

int LLVMFuzzerTestOneInput(const guint8 *bytes, size_t size) {
    g_autofree char *name = g_utf8_make_valid((const char *)bytes, (gssize)size);
    g_auto(TlNameParts) parts = {0};

    tl_name_parts_init(&parts, name, (int)(size % 4) - 1);
    g_assert_true(g_utf8_validate(parts.brief, -1, NULL));
    return 0;
}
