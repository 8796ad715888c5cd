"""Builds and runs on another host, through a real sshd."""

import fcntl
import json
import os
import pty
import random
import re
import select
import shlex
import signal
import sqlite3
import subprocess
import termios

import pytest

from cluster import HOST_HOME, PASSWORD, PATIENCE, make_key, wait_until
from projects import BUILD_FILES, Project
from remote_projects import dumped

AWKWARD = [b"'", b'"', b"\\", b"$HOME", b"$(id)", b"`id`", b"*", b"?", b"[a]", b"~", b"!!", b" ",
           b"\t", b";", b"&", b"|", b"#", b"%j", b"-x", b"{a,b}", b"\xff", b"\xc3", "é".encode(),
           b"\n", b"\r\n", b"\n#SBATCH -N 9\n", b"=", b"a"]


def awkward_words(seed, count, left_out=b""):
    generator = random.Random(seed)
    parts = [part for part in AWKWARD if not set(part) & set(left_out)]
    return [b"", *parts, *(b"".join(generator.choices(parts, k=6)) for _ in range(count))]


def start(project, *words):
    return subprocess.Popen([project.cli.program, "run", project.folder, *map(str, words)],
                            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                            text=True)


def read_until(stream, text):
    while text not in (read := stream.readline()):
        assert read, f"The output ended before {text!r}"


class Terminal:
    """tautline-cli on a terminal of its own."""

    def __init__(self, project, *words):
        self.fd, other = pty.openpty()
        self.text = ""
        self.process = subprocess.Popen(
            [project.cli.program, words[0], project.folder, *words[1:]], stdin=other, stdout=other,
            stderr=other, start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0))
        self._other = other

    def expect(self, text):
        while text not in self.text:
            assert select.select([self.fd], [], [], PATIENCE)[0], f"No {text!r} in {self.text!r}"
            self.text += os.read(self.fd, 4096).decode()
        before, self.text = self.text.split(text, 1)
        return before

    def type(self, text):
        os.write(self.fd, text.encode())

    def wait(self):
        status = self.process.wait(PATIENCE)
        assert termios.tcgetattr(self._other)[3] & termios.ECHO
        os.close(self._other)
        os.close(self.fd)
        return status


def test_edit_build_and_run(remote, cluster, line, home):
    before = cluster.job_folders()
    assert remote("run").stdout == "value 1\n"
    row = remote.function("value")
    assert (row["file"], row["line"], row["calls"]) == (str(remote.folder / "value.c"), 1, 1)
    assert remote.cli.json("info", remote.runs()[0])["metadata"]["host"] == "login"
    assert " -c " not in remote("build").stderr
    cached, = home.glob(".cache/tautline/binaries/*")
    fetched = cached.stat().st_ino
    remote("run")
    assert cached.stat().st_ino == fetched and remote.function("value")["calls"] == 1

    remote.set_value("unknown")
    diagnostics = json.loads(remote("build", "--json", status=1).stdout)["diagnostics"]
    assert [(entry["file"], entry["line"], entry["column"]) for entry in diagnostics
            if entry["severity"] == "error"] == [(str(remote.folder / "value.c"), 1, 26)]

    remote.set_value(2)
    done = remote("run")
    assert done.stdout == "value 2\n"
    assert "value.c" in done.stderr and "main.c" not in done.stderr
    assert HOST_HOME not in done.stderr

    # As when a scratch file system is purged.
    twin = max(cluster.root.glob("builds/*/make-*"), key=lambda path: path.stat().st_mtime)
    for name in ("value.c", "main.o", "program"):
        next(twin.glob(f"copy/**/{name}")).unlink()
    done = remote("run", "--", "crash", status=128 + signal.SIGABRT)
    assert "signal 6" in done.stderr and len(remote.runs()) == 4

    done = remote("run", "--", "echo", input="one\n" + "x" * 300000, status=3)
    assert done.stdout.startswith("got one\n") and done.stdout.count("x") == 300000
    assert "terminal 0" in done.stderr

    remote("build", "--clean")
    assert not list(twin.glob("**/*.o"))
    assert len(line.connections) == 1
    assert remote.jobs() == [] and cluster.job_folders() == before


@pytest.mark.parametrize("scheduler", ["none", "slurm"])
def test_words_arrive_as_typed(remote, scheduler):
    arguments = awkward_words(1, 100)
    values = awkward_words(2, 40, left_out=b"\r\n")  # A setting is one line.
    settings = " ".join(shlex.quote(f"V{n}={os.fsdecode(text)}") for n, text in enumerate(values))
    remote.use_host(f"environment={settings}", scheduler=scheduler)
    assert dumped(remote("run", "--", "dump", *map(os.fsdecode, arguments),
                         errors="replace").stdout) == arguments + values


@pytest.mark.parametrize("system", ["cmake", pytest.param("meson", marks=pytest.mark.full)])
def test_other_build_systems_behind_a_jump_host(cli, line, tmp_path, system):
    project = Project(cli, tmp_path / "p")
    project.write(BUILD_FILES[system])
    assert project.output("--host", "behind") == "1"
    assert project.function("value")["file"] == str(project.folder / "value.c")
    assert project.function("value")["calls"] == 1
    assert "no work to do" in project.build("--host", "behind").stderr


@pytest.mark.parametrize("offset", ["+3h", "-3h"])
def test_clock_skew(remote, offset):
    def run():
        return subprocess.run(["faketime", "-f", offset, remote.cli.program, "run", remote.folder],
                              input="", capture_output=True, text=True, check=True)
    remote.cli("build", remote.folder, "--clean")  # The shared connection keeps the real clock.
    for number in (1, 2):
        remote.set_value(number)
        done = run()
        assert done.stdout == f"value {number}\n"
        assert "Clock skew" not in done.stderr and "future" not in done.stderr
    assert " -c " not in run().stderr


def test_a_lost_connection_loses_nothing(remote, cluster, line):
    flag = cluster.folder / "flag-lost"
    running = start(remote, "--", "wait", flag)
    read_until(running.stdout, "waiting")
    line.cut()
    read_until(running.stderr, "The job goes on there")
    flag.touch()
    wait_until(lambda: not cluster.processes("program"), "the program to end")
    line.mend()
    assert running.communicate(timeout=PATIENCE)[0] == "value 1\n"
    assert running.returncode == 0 and remote.function("value")["calls"] == 1

    # Nor does the loss of Tautline itself, nor an edit and a build in the meantime.
    flag.unlink()
    running = start(remote, "--", "wait", flag)
    read_until(running.stdout, "waiting")
    running.kill()
    running.communicate()
    remote.set_value(2)
    remote("build")
    job, = remote.jobs()
    assert job["state"] == "running"
    line.cut()
    assert "Cannot reach h" in remote("jobs", "--fetch", status=1).stderr
    line.mend()
    flag.touch()
    assert remote("jobs", "--follow", job["id"]).stdout == "waiting\nvalue 1\n"
    with sqlite3.connect(next(remote.runs()[-1].glob("*.db"))) as stored:
        assert b"return 1;".hex().upper() in "".join(stored.iterdump())
    assert remote.jobs() == []


def test_input_and_output_survive_cuts(remote, line, tmp_path):
    generator = random.Random(3)
    lines = [f"{generator.getrandbits(400):x}\n" for _ in range(12000)]
    (tmp_path / "input").write_text("".join(lines))
    remote("build")
    line.cut_after(200000)
    with open(tmp_path / "input") as given, open(tmp_path / "output", "w") as output:
        running = subprocess.Popen([remote.cli.program, "run", remote.folder, "--", "echo"],
                                   stdin=given, stdout=output, stderr=subprocess.PIPE, text=True)
    read_until(running.stderr, "Trying to connect again")
    line.mend()
    running.communicate(timeout=PATIENCE)
    assert (tmp_path / "output").read_text() == "".join("got " + text for text in lines)


def test_cancel_ends_the_whole_tree(remote, cluster):
    running = start(remote, "--", "stubborn")
    read_until(running.stdout, "waiting")
    assert len(cluster.processes("program")) == 3
    running.send_signal(signal.SIGINT)
    running.communicate(timeout=PATIENCE)
    assert running.returncode == 128 + signal.SIGTERM
    wait_until(lambda: not cluster.processes("program"), "its descendants to end")
    assert remote.function("spin")["calls"] == 1

    (remote.folder / "Makefile").write_text("all:\n\tsetsid sleep 1000 & sleep 1000\n")
    running = start(remote)
    wait_until(lambda: len(cluster.processes("sleep")) == 2, "the build")
    running.send_signal(signal.SIGINT)
    running.communicate(timeout=PATIENCE)
    assert running.returncode == 1
    wait_until(lambda: not cluster.processes("sleep"), "the build's processes to end")


def test_large_files_come_on_request_and_resume(remote, cluster, line):
    (remote.folder / "input").write_bytes(bytes(9 << 20))
    assert remote("run", "--", "size", "input").stdout.startswith(f"{9 << 20}\n")

    remote("run", "--", "trace", 10)
    assert remote.cli.json("info", remote.runs()[-1] / "files/out.paje")["states"] == 10

    before = cluster.job_folders()
    assert "still on h" in remote("run", "--", "trace", 400000).stderr
    job, = remote.jobs()
    assert job["files"] and "out.paje" in job["detail"]
    assert remote.function("write_trace")["file"] == str(remote.folder / "main.c")
    folder, = cluster.job_folders() - before
    original = next(folder.glob("tree/**/out.paje")).read_bytes()

    line.cut()
    line.mend()
    line.cut_after(2_500_000)
    assert "was lost" in remote("jobs", "--files", job["id"], status=1).stderr
    assert not list(remote.runs()[-1].glob("files/out.paje"))
    line.mend()
    assert remote("jobs", "--files", job["id"]).stdout == f"{remote.runs()[-1]}/files\n"
    assert (remote.runs()[-1] / "files/out.paje").read_bytes() == original
    line.cut()
    assert line.connections[-1] < line.connections[-2]
    assert remote.jobs() == [] and not folder.exists()


def test_a_job_has_its_own_copy_of_large_data(remote, cluster):
    data = remote.folder / "out.paje"
    data.write_bytes(bytes(9 << 20))
    (remote.folder.parent / "decks").mkdir()
    (remote.folder / "inputs").symlink_to("../decks")
    assert "“inputs” is a link to" in remote("run", "--", "trace", 1).stderr
    assert remote("run", "--", "size", data.name).stdout.startswith(f"{9 << 20}\n")

    for purged in cluster.root.glob(f"builds/*/data{data}"):
        purged.unlink()
    assert "Copying “out.paje”" in remote("build").stderr

    remote.use_host(scheduler="slurm", sbatch="--hold")
    number = remote("run", "--detach", "--", "size", data.name).stdout.strip()
    data.write_bytes(bytes(10 << 20))
    remote("build")
    cluster.run("scontrol", "release", number)
    done = remote("jobs", "--follow", number)
    assert done.stdout.startswith(f"{9 << 20}\n") and "It wrote" not in done.stderr

    data.unlink()
    remote("build")
    assert not list(cluster.root.glob(f"builds/*/data{data}*"))


def test_a_script_starts_the_measured_program_here_and_there(remote):
    script = remote.folder / "go.sh"
    script.write_text('#!/bin/sh\nexec "$TAUTLINE_PROGRAM"\n')
    script.chmod(0o755)
    for host in ("local", "h"):
        assert remote("run", "--program=go.sh", "--host", host).stdout == "value 1\n"
        assert remote.function("spin")["calls"] == 1
    script.write_text("#!/bin/sh\nexec true\n")
    assert "your own build" in remote("run", "--program=go.sh", "--host=local").stderr


def test_nothing_of_the_user_s_is_deleted(remote, cluster):
    cluster.run("sh", "-c", 'cd "$0"; mkdir -p mine/tautline-work; echo 1 >mine/tautline-work/data',
                cluster.home, as_user=True)
    remote.use_host(folder="~/mine")
    assert "was not made by Tautline" in remote("build", status=1).stderr

    # The build puts links to the user's folder in place of what Tautline will delete or replace.
    remote.use_host()
    mine = cluster.home / "mine"
    (remote.folder / "tautline-work").mkdir()
    (remote.folder / "tautline-work/data").write_text("2\n")
    with open(remote.folder / "Makefile", "a") as makefile:
        makefile.write(f"\trm -r tautline-work; ln -s '{mine}/tautline-work' '{mine}' .\n")
    remote("run")
    (remote.folder / "tautline-work/data").write_text("3\n")
    remote("build")
    remote("build", "--clean")
    assert [path.read_text() for path in mine.glob("**/*") if path.is_file()] == ["1\n"]


def test_set_up_lines_and_their_failures(remote, cluster):
    remote.use_host(setup=r"echo loading\nexport V0='a b' PLACE=$HOME", folder="$PLACE")
    assert dumped(remote("run", "--", "dump").stdout) == [b"a b"]
    for keys, message in [
        ({"setup": r"module load x\ntrue"}, "A set-up line failed on h(?s:.*)module: command not"),
        ({"setup": "export PATH=/opt/bin"}, "no longer finds its basic commands"),
        ({"folder": "$NOWHERE/x"}, r"\$NOWHERE is not set"),
        ({"folder": "/usr"}, "cannot be written"),
        ({"folder": "bare", "setup": "gcc() { echo broken >&2; }; sh() { gcc; false; }"},
         "recorder could not be built on h(?s:.*)broken"),
    ]:
        remote.use_host(**keys)
        assert re.search(message, remote("build", status=1).stderr)
    remote.use_host("folder=/missing")
    assert "“/missing” does not exist on h" in remote("run", status=1).stderr
    assert remote.jobs() == []


def test_a_stranger_s_project_file(remote, line, tmp_path):
    witness = tmp_path / "witness"
    for destination in (f"-oProxyCommand=touch {witness}", "-F/x", "a b", "$(id)@cluster", "a;b"):
        remote.use_host(ssh=destination)
        assert "not an ssh destination" in remote("build", status=1).stderr
    remote.use_host(ssh="", scheduler="slurm", setup=f"touch {witness}")
    remote("targets")
    assert remote.jobs() == []
    assert not witness.exists() and line.connections == []


def test_logging_in_at_a_terminal(remote, line, home):
    line.known_hosts.write_text("")
    remote.use_host(ssh="by-password")
    assert "is not known, and was not accepted" in remote(
        "build", status=1, start_new_session=True).stderr

    terminal = Terminal(remote, "build")
    assert "SHA256:" in terminal.expect("(yes/no")
    terminal.type("no\n")
    assert terminal.wait() == 1 and line.known_hosts.read_text() == ""

    terminal = Terminal(remote, "run", "--", "echo")
    terminal.expect("(yes/no")
    terminal.type("yes\n")
    for password in ("wrong", PASSWORD):
        assert ("not accepted" in terminal.expect("password:")) == (password == PASSWORD)
        terminal.type(password + "\n")
    assert "sesame" not in terminal.expect("terminal 1")
    terminal.type("hello\r")
    terminal.expect("got hello")
    terminal.type("\x03")
    assert terminal.wait() == 128 + signal.SIGINT
    remote("build", start_new_session=True)  # The connection is shared, so nothing is asked.
    assert not [path for top in (home, remote.folder, line.folder) for path in top.rglob("*")
                if path.is_file() and b"sesame" in path.read_bytes()]

    line.cut()
    line.mend()
    make_key(line.folder / "other")
    line.known_hosts.write_text("cluster " + (line.folder / "other.pub").read_text())
    errors = remote("build", status=1).stderr
    assert "host key of h has changed" in errors and f"{line.known_hosts}:1" in errors
