#include "scratch.h"
#include "tl-files.h"
#include "tl-install.h"
#include "tl-pending.h"
#include "tl-slurm.h"
#include "tl-ssh.h"
#include "tl-transfer.h"

#include <sys/socket.h>

static void test_destinations(void) {
    static const char *const good[] = {"big", "me@login.example.org", "a.b@corp@big",
                                       "::1", "ssh://me@big:2222",    "ssh://[fe80::1]:22"};
    static const char *const bad[] = {"",      "-oProxyCommand=x", "me@-x", "-l@big", "a b",
                                      "big\n", "`id`@big",         "%h",    "big/x",  "ssh://-x"};

    for (gsize i = 0; i < G_N_ELEMENTS(good); i++)
        g_assert_true(tl_ssh_check_destination(good[i], NULL));
    for (gsize i = 0; i < G_N_ELEMENTS(bad); i++)
        g_assert_false(tl_ssh_check_destination(bad[i], NULL));
}

static void test_slurm_lists(void) {
    g_autoptr(GPtrArray) jobs =
        tl_slurm_parse_jobs("squeue: warning: a | b\n"
                            "row|7_1|7|COMPLETED|None|p|0:03|5:00|1|sweep\n"
                            "row|7_[2-9]|7|PENDING|QOSMaxJobsPerUserLimit|p|0:00|5:00|1|sweep\n"
                            "row|8|8|TIMEOUT|TimeLimit|p|5:01|5:00|2|a|b\n"
                            "row|9|cut short");
    g_autofree char *reason = tl_slurm_job_dup_reason(tl_slurm_find_job(jobs, "7"));
    g_autoptr(GPtrArray) partitions = tl_slurm_parse_partitions("row|gpu*|up|1-00:00:00|5/2/1/8\n");
    g_autofree char *facts = tl_partition_describe(partitions->pdata[0]);

    g_assert_cmpuint(jobs->len, ==, 3);
    g_assert_true(tl_slurm_job_is_waiting(tl_slurm_find_job(jobs, "7")));
    g_assert_true(g_str_has_suffix(reason, "holds it back (QOSMaxJobsPerUserLimit)"));
    g_assert_cmpstr(tl_slurm_find_job(jobs, "8")->name, ==, "a|b");
    g_assert_nonnull(
        strstr(tl_slurm_explain_ending(tl_slurm_find_job(jobs, "8"), ""), "time limit"));
    g_assert_null(tl_slurm_find_job(jobs, "9"));
    g_assert_cmpstr(facts, ==, "2 of 8 nodes idle, up to 1-00:00:00, default");
}

static void test_a_job_that_slurm_has_forgotten(void) {
    const char *output =
        "slurmstepd: error: *** JOB 8 ON n1 CANCELLED AT 2027-01-01T10:00:00 DUE TO "
        "TIME LIMIT ***\n";

    g_assert_nonnull(strstr(tl_slurm_explain_ending(NULL, output), "time limit"));
    g_assert_null(tl_slurm_explain_ending(NULL, "Segmentation fault\n"));
}

static void write_record(const char *folder, int version) {
    g_autofree char *path = g_build_filename(folder, "job.ini", NULL);
    g_autofree char *id = g_path_get_basename(folder);
    g_autofree char *text = g_strdup_printf(
        "[Job]\nversion=%d\nstage=started\nslurm-id=42\njob-folder=/a%%20b/jobs/%s\nrun=r.tlrun\n"
        "command=p%%20%%FF\n[Host]\nname=big\nssh=me@big\nscheduler=slurm\nsetup=a%%5Cnb\n",
        version, id);

    g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

static void test_stored_jobs(void) {
    g_autoptr(TlHostSettings) host = tl_host_settings_new("big");
    g_autoptr(TlPending) made = tl_pending_new("/p", host, NULL);
    g_autofree char *folder = g_strdup(made->folder);
    g_autofree char *id = g_strdup(made->id);
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;

    write_record(folder, 1);
    g_assert_null(tl_pending_claim("/p", id, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_BUSY);
    g_clear_pointer(&made, tl_pending_free);

    for (int round = 0; round < 2; round++) {
        g_autoptr(TlPending) job = tl_pending_claim("/p", id, NULL);
        g_assert_cmpstr(tl_pending_get_label(job), ==, "42");
        g_assert_cmpstr(job->command, ==, "p \xff");
        g_assert_cmpstr(job->host->setup, ==, "a\nb");
        g_assert_true(tl_pending_is_batch(job) && job->stage == TL_STAGE_STARTED);
        g_assert_true(tl_pending_save(job, NULL));
    }

    write_record(folder, 2);
    g_autoptr(GPtrArray) jobs = tl_pending_list("/p", problems);
    g_assert_cmpuint(jobs->len, ==, 0);
    g_assert_nonnull(strstr(problems->pdata[0], "newer Tautline"));
    g_assert_true(tl_files_has(folder, "job.ini"));
}

static TlSession *open_agent(const char *own_folder) {
    g_autofree char *kit = tl_install_dup_path(TL_INSTALL_HOST_KIT);
    g_autofree char *agent = g_canonicalize_filename("../tautline-agent", kit);
    g_autoptr(TlCommand) command =
        tl_command_new((const char *[]){agent, own_folder, own_folder, NULL}, NULL);
    TlSession *session = g_new0(TlSession, 1);
    TlPacket packet;
    int ends[2];

    g_assert_cmpint(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), ==, 0);
    session->name = g_strdup("agent");
    session->conduit = tl_conduit_new(ends[0], session->name);
    session->process = tl_process_start(command, ends[1], STDERR_FILENO, NULL);
    close(ends[1]);
    for (int i = 0; i < 2; i++)
        g_assert_true(tl_conduit_receive(session->conduit, &packet, NULL, NULL));
    return session;
}

static void test_the_agent_keeps_to_its_folder(void) {
    static const char *const escapes[] = {"own-too/file", "own/../own-too/file", "own/out/file",
                                          "own/..",       "own/out/.",           "own/out/",
                                          "own"};
    g_autofree char *top = g_build_filename(g_get_user_data_dir(), "top", NULL);
    g_autofree char *own = g_build_filename(top, "own", NULL);
    g_autofree char *other = g_build_filename(top, "own-too", NULL);
    g_autofree char *file = g_build_filename(other, "file", NULL);
    g_autofree char *out = g_build_filename(own, "out", NULL);
    g_autofree char *text = NULL;

    g_assert_true(tl_files_make_folder(own, NULL) && tl_files_make_folder(other, NULL) &&
                  tl_files_write(file, "mine", -1, NULL));
    g_autoptr(TlSession) session = open_agent(own);
    tl_transfer_make_link(session, out, other);
    g_assert_true(tl_transfer_finish(session, NULL, NULL));

    for (gsize i = 0; i < G_N_ELEMENTS(escapes); i++) {
        g_autofree char *path = g_strjoin("/", top, escapes[i], NULL);
        tl_transfer_remove(session, path);
        g_assert_false(tl_transfer_finish(session, NULL, NULL));
        tl_transfer_write(session, path, "theirs", 0600);
        g_assert_false(tl_transfer_finish(session, NULL, NULL));
        tl_transfer_make_link(session, path, "theirs");
        g_assert_false(tl_transfer_finish(session, NULL, NULL));
    }
    tl_transfer_remove(session, out);
    g_assert_true(tl_transfer_finish(session, NULL, NULL));
    g_assert_false(tl_files_has(own, "out"));
    g_assert_true(g_file_get_contents(file, &text, NULL, NULL));
    g_assert_cmpstr(text, ==, "mine");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/hosts/destinations", test_destinations);
    g_test_add_func("/hosts/slurm-lists", test_slurm_lists);
    g_test_add_func("/hosts/forgotten-job", test_a_job_that_slurm_has_forgotten);
    g_test_add_func("/hosts/stored-jobs", test_stored_jobs);
    g_test_add_func("/hosts/agent-keeps-to-its-folder", test_the_agent_keeps_to_its_folder);
    return scratch_run_tests();
}
