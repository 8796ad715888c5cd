#include "fuzz.h"
#include "tl-arguments.h"

int LLVMFuzzerTestOneInput(const guint8 *bytes, size_t size) {
    char response_file[] = "@words";
    char *const arguments[] = {response_file, NULL};

    /* A word that begins with @ would have any file read, such as a device without end. */
    if (size == 0 || memchr(bytes, '@', size) != NULL)
        return 0;
    g_file_set_contents_full("words", (const char *)bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE,
                             0600, NULL);
    const TlRequest request = tl_arguments_examine(arguments);
    g_assert_true(request.has_input || !request.makes_code);
    return 0;
}
