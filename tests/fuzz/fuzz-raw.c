#include "fuzz.h"
#include "raw-fuzz.h"

int LLVMFuzzerTestOneInput(const guint8 *bytes, size_t size) {
    TlRun *run = raw_fuzz_read("scratch", bytes, size);
    g_clear_object(&run);
    return 0;
}
