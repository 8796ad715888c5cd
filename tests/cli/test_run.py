"""tautline-cli run: the program, its settings, the history, and bad input."""

import os
import shutil
import signal
import sqlite3
import subprocess

import pytest

import grid_edit
from projects import CMAKE, MAKEFILE, Project, saved_run, value_source

ECHO = """\
    #include <stdio.h>
    #include <stdlib.h>
    #include <unistd.h>
    int main(int argc, char **argv) {
        for (int i = 1; i < argc; i++)
            printf("%s|", argv[i]);
        printf("%s|%s", getenv("WORD"), getcwd(NULL, 0));
        return 7;
    }
"""


@pytest.fixture
def project(cli, tmp_path):
    project = Project(cli, tmp_path / "p")
    project.write({"Makefile": MAKEFILE})
    return project


def history(folder):
    with sqlite3.connect(folder / ".tautline/history.db") as index:
        return index.execute("SELECT folder, top_function FROM runs ORDER BY id").fetchall()


def test_the_loop_on_grid(cli, grid):
    def measure():
        done = cli("run", grid, "--", *grid_edit.QUICK_ARGUMENTS)
        assert done.stdout.endswith("correct\n")
        functions = cli.json("report", saved_run(done), "--metric", "cpu")["functions"]
        hot = next(row for row in functions if row["name"].startswith(grid_edit.HOT_SPOT))
        return saved_run(done).name, hot, functions[0], done.stdout

    first, slow, top, answer = measure()
    assert slow == top
    assert slow["file"] == str(grid / grid_edit.FILE)
    grid_edit.apply(grid)
    second, fast, _, same_answer = measure()
    assert same_answer == answer
    assert slow["calls"] == fast["calls"] * int(grid_edit.QUICK_ARGUMENTS[0])
    assert [row[0] for row in history(grid)] == [first, second]
    assert history(grid)[0][1] == grid_edit.HOT_SPOT


def test_settings_and_status(project):
    project.write({"main.c": ECHO, "data/input": "", "P.tautline": """\
        [Run]
        arguments=a 'b c' $HOME
        environment=WORD="x=y z"
        folder=data
    """})
    assert project.output(status=7) == f"a|b c|$HOME|x=y z|{project.folder}/data"
    assert project.output("--", "--json", "", "'", status=7).startswith("--json||'|x=y")
    command = project.cli.json("info", saved_run(project.last))["metadata"]["command"]
    assert command.startswith("prog --json ''")
    shutil.rmtree(project.folder / "data")
    assert "working folder" in project.run(status=1).stderr


def test_choosing_the_program(project):
    project.write({"Makefile": """\
        all: a_test main p
        a_test main p: main.c value.c
        \t$(CC) -o $@ -DNAME=\\"$@\\" $^
    """, "value.c": value_source("sizeof NAME - 1")})
    assert project.build().stdout.split() == ["p", "main", "a_test"]
    assert project.output() == "1"
    assert project.output("--program", "a_test") == "6"
    assert project.output("--program", "env", "--", "A=1", "./main") == "4"
    assert "Choose one of: p, main, a_test." in project.run("--program", "true", status=1).stderr


def test_no_program(project):
    project.write({"CMakeLists.txt": CMAKE.replace("add_executable", "add_library")
                   + "    option(P_BUILD_EXAMPLES x OFF)\n"})
    assert "such as: -DP_BUILD_EXAMPLES=ON" in project.run(status=1).stderr


def test_run_keeps_the_text_that_was_built(project):
    project.write({"value.c": "#include <stdlib.h>\n" + value_source('system("echo > value.c")')})
    text = (project.folder / "value.c").read_bytes()
    with sqlite3.connect(saved_run(project.run()) / "run.db") as run:
        sources = dict(run.execute("SELECT file, text FROM sources"))
    assert (project.folder / "value.c").read_bytes() != text
    assert sources[str(project.folder / "value.c")] == text


def test_moved_project(cli, project, tmp_path):
    project.run()
    moved = Project(cli, project.folder.rename(tmp_path / "a:b"))
    moved.write({"value.c": value_source(2)})
    assert moved.output() == "2"
    assert moved.function("value")["file"] == str(moved.folder / "value.c")
    assert moved.function("value")["calls"] == 1


def start(cli, *words):
    # A shell's background job, as these tests may be, ignores SIGINT.
    return subprocess.Popen(["env", "--default-signal", cli.program, *words], text=True,
                            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def test_jobs_take_turns(cli, project):
    project.write({"value.c": "#include <stdio.h>\n"
                   + value_source('puts("started"), fflush(stdout), getchar()')})
    with start(cli, "run", project.folder) as first:
        assert first.stdout.readline() == "started\n"
        project.write({"value.c": value_source(2)})
        with start(cli, "run", project.folder) as second:
            assert "Waiting" in second.stderr.readline()
            assert first.communicate("A")[0] == "65\n"
            assert second.communicate()[0] == "2\n"
    assert len(history(project.folder)) == 2


def test_interrupted_build(cli, project, tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    project.write({"Makefile": f"all:\n\tsleep 600 > {pipe}\n"})
    with start(cli, "build", project.folder) as job, open(pipe) as held_by_the_build:
        job.send_signal(signal.SIGINT)
        assert held_by_the_build.read() == ""
        assert job.wait() == 1
    project.write({"Makefile": MAKEFILE})
    assert project.output() == "1"


def test_nohup_outlives_a_hang_up(cli, project, tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    project.write({"Makefile": f"all:\n\tcat {pipe}\n"})
    with subprocess.Popen(["nohup", cli.program, "build", project.folder], cwd=tmp_path) as job:
        with open(pipe, "w"):
            job.send_signal(signal.SIGHUP)
        assert job.wait() == 0


def in_private_mounts(script, *words):
    """Runs a script that mounts things, where only it sees them."""
    unshare = ["unshare", "--map-root-user", "--mount"]
    if subprocess.run([*unshare, "true"], capture_output=True).returncode != 0:
        pytest.skip("needs a mount namespace")
    return subprocess.run([*unshare, "sh", "-ec", script, "sh", *words],
                          capture_output=True, text=True)


def test_read_only_project(cli, project, home):
    done = in_private_mounts('mount --bind -o ro "$1" "$1"; "$2" run "$1"',
                             project.folder, cli.program)
    assert done.stdout == "1\n"
    assert home in saved_run(done).parents
    assert saved_run(project.run()).parent == saved_run(done).parent


@pytest.mark.parametrize("free_kilobytes", [0, 16, 40])
def test_full_disk(cli, project, tmp_path, free_kilobytes):
    (tmp_path / "disk").mkdir()
    done = in_private_mounts("""
        mount -t tmpfs -o size=4m tmpfs "$1"; cp "$2"/* "$1"; cd "$1"
        "$3" run 2> /dev/null
        echo 'int value(void) { return 2; }' > value.c
        mkdir .git; cat /dev/zero > .git/filler 2> /dev/null || truncate -s "-$4K" .git/filler
        "$3" run > /dev/null || echo refused
        rm .git/filler
        "$3" run 2> /dev/null
        for run in .tautline/runs/*; do "$3" info "$run" > /dev/null; done
    """, tmp_path / "disk", project.folder, cli.program, str(free_kilobytes))
    assert (done.returncode, done.stdout) == (0, "1\nrefused\n2\n"), done.stderr
    assert "disk is full" in done.stderr


@pytest.mark.parametrize("words, status, message", [
    (["build", "/no/such/folder"], 1, "No such file"),
    (["run", "/usr/share/doc/make"], 1, "is not a project"),
    (["build", "--mode", "fast"], 2, "instrumented, time-all, sampled, plain"),
    (["build", "--host=-oProxyCommand=x"], 2, "not an ssh destination"),
    (["build", "--build-system", "meson"], 1, "has no meson.build"),
    (["run", ".", "extra"], 2, "Unexpected argument"),
])
def test_wrong_requests(cli, project, words, status, message):
    assert message in cli(*words, cwd=project.folder, status=status).stderr
    assert not (project.folder / ".tautline").exists()
