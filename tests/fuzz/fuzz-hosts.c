/* What a host can send: Slurm's lists, ssh's messages, and the agent's packets. */
#include "fuzz.h"
#include "tl-slurm.h"
#include "tl-ssh.h"
#include "tl-transfer.h"

#include <sys/socket.h>

enum {
    FITS_IN_SOCKET = 16384
};

static void read_listing(const guint8 *bytes, size_t size) {
    g_autoptr(TlSession) session = g_new0(TlSession, 1);
    int ends[2];

    g_assert_cmpint(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), ==, 0);
    send(ends[1], bytes, MIN(size, FITS_IN_SOCKET), 0);
    shutdown(ends[1], SHUT_WR);
    session->name = g_strdup("host");
    session->conduit = tl_conduit_new(ends[0], session->name);

    g_autoptr(GPtrArray) entries = tl_transfer_list(session, "/", NULL, NULL, NULL);
    for (guint i = 0; entries != NULL && i < entries->len; i++) {
        g_autofree char *path =
            g_canonicalize_filename(((const TlEntry *)entries->pdata[i])->path, "/top");
        g_assert_true(g_str_has_prefix(path, "/top/"));
    }
    close(ends[1]);
}

int LLVMFuzzerTestOneInput(const guint8 *bytes, size_t size) {
    g_autofree char *text = g_utf8_make_valid((const char *)bytes, (gssize)size);
    g_autoptr(GPtrArray) jobs = tl_slurm_parse_jobs(text);
    g_autoptr(GPtrArray) partitions = tl_slurm_parse_partitions(text);
    g_autoptr(GError) error = NULL;

    for (guint i = 0; i < jobs->len; i++)
        g_free(tl_slurm_job_dup_reason(jobs->pdata[i]));
    for (guint i = 0; i < partitions->len; i++)
        g_free(tl_partition_describe(partitions->pdata[i]));
    tl_ssh_explain("host", "host", text, &error);
    g_assert_nonnull(error);
    read_listing(bytes, size);
    return 0;
}
