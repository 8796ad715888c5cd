#include "raw-fuzz.h"

#include "tl-raw-run.h"

TlRun *raw_fuzz_read(const char *folder, const guint8 *bytes, gsize size) {
    g_autofree char *raw = g_build_filename(folder, TL_RAW_FOLDER, NULL);
    g_autofree char *path = g_build_filename(raw, "input.raw", NULL);
    g_autoptr(TlRun) run = tl_run_new("fuzzed", folder);
    g_autoptr(GError) error = NULL;

    g_mkdir_with_parents(raw, 0700);
    g_file_set_contents_full(path, (const char *)bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE,
                             0600, &error);
    g_assert_no_error(error);
    if (!tl_raw_run_fill(run, NULL, NULL, &error)) {
        g_assert_nonnull(error);
        return NULL;
    }
    g_assert_true(tl_profile_is_sound(tl_run_get_profile(run), tl_run_get_symbols(run)));
    return g_steal_pointer(&run);
}
