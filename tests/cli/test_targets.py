"""Targets and their options, Clean, the debug mode, Autotools and run configurations."""

import signal
import subprocess
import time
from pathlib import Path

import pytest

from projects import CMAKE, MAKEFILE, MESON, value_source

AUTOTOOLS = {
    "configure.ac": """\
        AC_INIT([p], [1])
        AM_INIT_AUTOMAKE([foreign no-dependencies])
        AC_PROG_CC
        AC_CONFIG_FILES([Makefile])
        AC_OUTPUT
    """,
    "Makefile.am": "bin_PROGRAMS = prog\nprog_SOURCES = main.c value.c\n",
}


def targets(project):
    return project.cli("targets", project.folder).stdout.split()


@pytest.mark.parametrize("files", [
    {"Makefile": MAKEFILE + "    X := $(shell touch $(MARK))\n    N = late\n    $(N):\n"},
    {"CMakeLists.txt": CMAKE + "    file(TOUCH $ENV{MARK})\n    set(N late)\n"
                               "    add_custom_target(${N})\n"},
    {"meson.build": MESON + "run_command('sh', '-c', 'touch $MARK', check: true)\nn = 'late'\n"
                            "run_target(n, command: 'true')\n"}])
def test_targets_are_read_first_and_asked_for_at_the_first_build(project, files, monkeypatch):
    mark = project.folder.parent / "mark"
    monkeypatch.setenv("MARK", str(mark))
    project.write(files)
    assert targets(project) == ["prog"] and not mark.exists()

    project.build("--target", "late")
    assert targets(project) == ["late", "prog"] and mark.exists()
    assert not project.objects()


def test_options_of_a_target_and_clean(project):
    project.write({
        "Makefile": MAKEFILE + "    show:\n    \t@echo $(A) $(B) $$C $(filter -j%,$(MAKEFLAGS))\n",
        "p.tautline": '[Build]\narguments=A=a\n[Target "show"]\narguments=B=b\nenvironment=C=c\n'
                      "jobs=3\n"})
    assert "a b c -j3" in project.build("--target", "show").stderr
    project.shell("make")
    own = project.own_files()

    project.build()
    first = project.objects()
    project.build("--rebuild")
    assert all(project.objects()[name] > date for name, date in first.items())
    project.build("--clean")
    assert first and not project.objects() and project.own_files() == own


def test_the_debug_mode_undoes_optimisation_and_keeps_assertions(project):
    project.write({
        "Makefile": MAKEFILE + "    CFLAGS = -O3 -DNDEBUG -D_FORTIFY_SOURCE=2 -Werror\n",
        "value.c": "#if defined __OPTIMIZE__ || defined NDEBUG\n" + value_source(1) + "#else\n"
                   + value_source(2) + "#endif\n"})
    assert project.output("--mode", "debug") == "2"
    assert project.output("--mode", "plain") == "1"


def test_autotools_from_configure_ac_alone(project):
    project.write({**AUTOTOOLS, "value.c": value_source("N")})
    own = project.own_files()
    assert targets(project) == ["all", "check", "clean", "prog"]
    assert project.output("--build-arg", "CPPFLAGS=-DN=7") == "7"
    assert project.function("main")["calls"] == 1
    assert project.own_files() == own


@pytest.mark.full
def test_autotools_with_libtool_beside_the_users_own_build(project):
    project.write({
        "configure.ac": AUTOTOOLS["configure.ac"].replace("AC_PROG_CC", "LT_INIT"),
        "Makefile.am": "bin_PROGRAMS = prog\nprog_SOURCES = main.c\nprog_LDADD = libv.la\n"
                       "lib_LTLIBRARIES = libv.la\nlibv_la_SOURCES = value.c\n",
        "value.c": value_source("N"), "idle.h": ""})
    project.shell("autoreconf -i && ./configure 'CPPFLAGS=-DN=8 -DOTHER' && make")
    own = project.own_files()
    assert project.output("--program", "prog") == "8"
    assert project.function("value")["calls"] == 1
    assert project.own_files() == own

    project.write({"idle.h": "/* edited */"})
    assert project.output() == "8" and "checking" not in project.last.stderr


def test_named_configurations_and_how_the_program_ended(project):
    project.write({
        "Makefile": "prog: main.c\n\tcc -o $@ $<\n",
        "main.c": '#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **v) {\n'
                  'printf("%s %s\\n", v[1], getenv("OMP_NUM_THREADS")); if (n > 2) abort(); }\n',
        "p.tautline": '[Run]\narguments=small\nthreads=1\n'
                      '[Run "big"]\narguments=large\nthreads=4\n'})
    assert project.output() == "small 1"
    assert project.output("--configuration", "big") == "large 4"
    assert "“big”" in project.run("--configuration", "huge", status=2).stderr
    assert "needs a launcher" in project.run("-n", 2, status=2).stderr
    assert "ended with signal 6" in project.run("--", "a", "b", status=134).stderr


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] == "Z"
    except (FileNotFoundError, ProcessLookupError):
        return True


def test_cancel_ends_what_has_left_the_process_group(project, tautline_cli):
    project.write({"Makefile": "all:\n\t+@setsid sh stay & timeout 99 sh stay & wait\n",
                   "stay": "trap '' TERM\necho $$\nexec sleep 99\n"})
    with subprocess.Popen([tautline_cli, "build", project.folder], stderr=subprocess.PIPE) as build:
        pids = [int(build.stderr.readline()) for _ in range(2)]
        build.send_signal(signal.SIGINT)
        assert build.wait(30) == 1

    deadline = time.monotonic() + 30
    while not all(map(has_ended, pids)):
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_launcher_that_starts_nothing_leaves_no_run(cli, project):
    project.write({"Makefile": MAKEFILE})
    done = cli("run", project.folder, "--launcher", "mpirun", "--launcher-arg=--no-such-option",
               status=1)
    assert "mpirun ended with exit status" in done.stderr and "stripped" not in done.stderr
    assert not list(project.folder.glob(".tautline/runs/*"))
