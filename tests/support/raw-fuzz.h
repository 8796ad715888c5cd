/* Reads any bytes as a file of the recorder, for the fuzzer and the seeded test. */
#pragma once

#include "tl-run.h"

/* `folder` is scratch space. Returns NULL if the bytes are refused; aborts if the run is unsound.
 */
TlRun *raw_fuzz_read(const char *folder, const guint8 *bytes, gsize size);
