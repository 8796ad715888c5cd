#include "fuzz.h"
#include "tl-build-log.h"
#include "tl-builder.h"

static void ignore(const char *bytes, gsize length, gpointer user_data) {
}

static void check_percent(int percent, gpointer user_data) {
    g_assert_true(percent >= 0 && percent <= 100);
}

int LLVMFuzzerTestOneInput(const guint8 *bytes, size_t size) {
    const TlStreams listener = {TL_STREAMS_CALLBACK, ignore};
    const TlBuildWatcher watcher = {TRUE, check_percent};
    g_autoptr(TlBuildLog) log = tl_build_log_new(&listener, &watcher, "/copy");
    const TlStreams streams = tl_build_log_begin(log, "/copy/project", "/out");

    streams.output((const char *)bytes, size, streams.user_data);
    g_autofree char *text = tl_build_log_finish(log);
    const GPtrArray *diagnostics = tl_build_log_get_diagnostics(log);
    for (guint i = 0; i < diagnostics->len; i++) {
        const TlDiagnostic *diagnostic = g_ptr_array_index(diagnostics, i);
        g_assert_true(diagnostic->file == NULL || g_path_is_absolute(diagnostic->file));
        g_assert_true(g_utf8_validate(diagnostic->message, -1, NULL));
    }

    g_autoptr(GPtrArray) targets = g_ptr_array_new_with_free_func(g_free);
    for (TlBuildSystem system = TL_BUILD_SYSTEM_MESON; system < TL_N_BUILD_SYSTEMS; system++)
        tl_builder_get(system)->read_targets(text, ".", targets);
    return 0;
}
