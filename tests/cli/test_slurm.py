"""Runs through a real Slurm with two nodes and no accounting."""

import sqlite3
import subprocess

import pytest

from cluster import HOST_HOME, wait_until


def state_of(project):
    job, = project.jobs()
    return job["state"]


def test_ranks_on_two_nodes(remote, cluster):
    remote.use_host("threads=1", scheduler="slurm", partition="debug", nodes=2, tasks=4,
                    time="0:10:00", account="physics", sbatch=r"--comment=one\n#SBATCH --nice=1",
                    scratch="~/scr%j", launcher_arguments="--label", setup="export GREETING=hello")
    script = remote("run", "--preview", "--", "wait", "a flag").stdout
    assert script.startswith("#!/bin/bash\n#SBATCH --job-name=p\n" + "".join(
        f"#SBATCH --{option}\n" for option in (
            "partition=debug", "nodes=2", "ntasks=4", "cpus-per-task=1", "time=0:10:00",
            "account=physics", "comment=one", "nice=1")))
    assert "export GREETING=hello\n" in script
    assert "srun -n 4 -c 1 --label \"$TAUTLINE_PROJECT\"/program wait 'a flag'\n" in script
    assert remote.jobs() == []

    flag = cluster.folder / "flag-ranks"
    number = remote("run", "--detach", "--", "wait", flag).stdout.strip()
    wait_until(lambda: len(cluster.processes("program")) == 4, "four ranks")
    facts = cluster.run("scontrol", "show", "job", number)
    for fact in ("NumNodes=2", "TimeLimit=00:10:00", "Account=physics", "Comment=one", "Nice=1",
                 f"WorkDir={HOST_HOME}/scr%j/tautline-work/jobs/"):
        assert fact in facts
    listing = remote.cli.json("jobs", remote.folder, "--host", "h")
    assert [(job["id"], job["state"]) for job in listing["jobs"]] == [(number, "running")]
    assert [(part["name"], part["nodes"]) for part in listing["partitions"]] == [
        ("debug", 2), ("short", 1)]

    flag.touch()
    wait_until(lambda: state_of(remote) == "ended", "the job to end")
    assert "Saved the run" in remote("jobs", "--fetch").stderr
    assert remote.function("value")["calls"] == 4
    assert "3: value 1" in (remote.runs()[0] / "output.txt").read_text()
    with sqlite3.connect(remote.runs()[0] / "run.db") as stored:
        ranks, hosts = zip(*stored.execute("SELECT rank, host FROM locations"))
    assert (ranks, set(hosts)) == ((0, 1, 2, 3), {"node1", "node2"})
    assert remote.jobs() == [] and not list(cluster.home.glob("scr%j/*/jobs/*"))


def test_mpi_across_two_nodes(remote, cluster):
    (remote.folder / "Makefile").write_text("program: main.c value.c\n\tmpicc -o $@ $^\n")
    (remote.folder / "main.c").write_text("""
        #include <mpi.h>
        #include <stdio.h>
        int value(void);
        int main(void) {
            int sum = value();
            MPI_Init(NULL, NULL);
            MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
            printf("sum %d\\n", sum);
            return MPI_Finalize();
        }""")
    # The nodes have only a loopback interface, which Open MPI passes over by default.
    remote.use_host("launcher=mpirun", scheduler="slurm", nodes=2, tasks=4, launcher_arguments=(
        "--map-by node --oversubscribe --bind-to none --mca pml ob1 --mca btl self,tcp "
        "--mca oob_tcp_if_include lo --mca btl_tcp_if_include lo"))
    assert remote("run").stdout.count("sum 4") == 4
    assert remote.function("value")["calls"] == 4
    with sqlite3.connect(remote.runs()[0] / "run.db") as stored:
        places = set(stored.execute("SELECT rank, host FROM locations WHERE rank >= 0"))
    assert {rank for rank, _ in places} == {0, 1, 2, 3}
    assert {host for _, host in places} == {"node1", "node2"}


def test_waiting_cancelling_and_failing(remote, cluster):
    remote.use_host(scheduler="slurm", partition="nowhere")
    assert "invalid partition specified: nowhere" in remote("run", status=1).stderr
    assert remote.jobs() == []
    remote.use_host(scheduler="slurm", sbatch="module load x")
    assert "not an sbatch option" in remote("run", status=1).stderr

    remote.use_host(scheduler="slurm", partition="short", time=60)
    number = remote("run", "--detach").stdout.strip()
    wait_until(lambda: "above its partition’s" in remote.jobs()[0]["detail"], "the reason")
    assert "Cancel it first" in remote("jobs", "--discard", number, status=1).stderr
    remote("jobs", "--cancel", number)
    assert "The job was cancelled" in remote("jobs", "--fetch", status=1).stderr
    assert remote.jobs() == [] and remote.runs() == []

    remote.use_host(scheduler="slurm", launcher_arguments="--no-such-option")
    done = remote("run", status=1)
    assert "no-such-option" in done.stdout and "nothing was recorded" in done.stderr

    # Someone else ends it. What it did until then is still a run.
    remote.use_host(scheduler="slurm")
    number = remote("run", "--detach", "--", "wait", "for ever").stdout.strip()
    wait_until(lambda: any("waiting" in path.read_text() for path in
                           cluster.root.glob("jobs/*/output")), "the job to start")
    cluster.run("scancel", number)
    assert "The job was cancelled" in remote("jobs", "--follow", number, status=None).stderr
    assert remote.function("spin")["calls"] == 1


def test_own_script_in_this_computer_s_slurm(remote, cluster):
    remote.configure(f"""\
        [Host "here"]
        scheduler=slurm
        folder={cluster.folder}/local
        script=job.sh
        """)
    (remote.folder / "job.sh").write_bytes(
        b'#!/bin/sh\r\n#SBATCH --ntasks=2 --job-name=mine\r\n\r\necho "$SLURM_JOB_NAME $2"\r\n'
        b'srun ./program\r\n"$TAUTLINE_PROGRAM" "$@"\r\n#SBATCH --ntasks=99\r\n')
    done = subprocess.run(
        [*cluster.enter, remote.cli.program, "run", remote.folder, "--host=here", "--",
         "trace", "5"], input="", capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "mine 5\n" + "value 1\n" * 3), done.stderr
    assert remote.function("value")["calls"] == 3
    assert (remote.runs()[0] / "files/out.paje").exists()


def test_an_array_fails_if_any_task_does(remote):
    remote.use_host(scheduler="slurm", script="job.sh")
    (remote.folder / "job.sh").write_text(
        '#!/bin/sh\n#SBATCH --array=0-1%1\n./program\nexit $((3 - 3 * SLURM_ARRAY_TASK_ID))\n')
    assert remote("run", status=3).stdout == "value 1\n" * 2
    assert remote.function("value")["calls"] == 2


@pytest.mark.full
def test_time_limit(remote):
    remote.use_host(scheduler="slurm", time=1)
    done = remote("run", "--", "wait", "for ever", status=None)
    assert done.returncode != 0 and "at its time limit" in done.stderr
    assert remote.function("spin")["calls"] == 1
