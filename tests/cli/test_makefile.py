"""Makefiles generated for bare sources, and the choice among several."""

import random
import shlex
import subprocess

import pytest

from projects import MAKEFILE, value_source


def make(project, *words):
    return subprocess.run(["make", "-j8", *words], cwd=project.folder, check=True, text=True,
                          capture_output=True).stdout


def run_own(project, name="p"):
    return subprocess.check_output([project.folder / name], text=True).strip()


def test_it_works_alone_follows_headers_and_cleans_up(cli, project):
    project.write({"value.c": '#include "lib/n.h"\n' + value_source("N"),
                   "include/lib/n.h": "#define N 2\n", "compat/stdio.h": "#error mine\n",
                   "obj/notes": "mine", "../outside/é+1.cc": "int more() { return 1; }\n"})
    assert "tautline-cli makefile" in project.build(status=1).stderr
    cli("makefile", project.folder, "--add", "../outside/é+1.cc")
    before = project.own_files()

    make(project)
    assert run_own(project) == "2"
    assert "Nothing to be done" in make(project)
    project.write({"include/lib/n.h": "#define N 3\n"})
    rebuilt = make(project)
    assert run_own(project) == project.output() == "3" and " main.c" not in rebuilt

    make(project, "clean")
    assert (project.folder / "p").exists() and not list(project.folder.glob("obj/**/*.o"))
    make(project, "realclean")
    assert project.own_files().keys() == before.keys()


def test_fortran_modules_are_ordered_and_followed(cli, project):
    project.shell("rm main.c")
    project.write({
        "a.f90": """\
            program a
              use, intrinsic :: iso_c_binding
              USE &
                & Middle, only: twice
              print '(i0)', twice()
            end
        """,
        "b.f90": """\
            submodule (middle) body
            contains
              module procedure twice
                include 'uses.inc'
                twice = 2 * n
              end procedure
            end
        """,
        "uses.inc": "use base\n",
        "m.F90": "module middle ! why\ninterface\nmodule integer function twice()\nend\n"
                 "end interface\nend\n",
        "z/base.f": "C     use middle\r\n      module base\r\n"
                    "      integer, parameter :: n = 2\r\n      end\r\n"})
    cli("makefile", project.folder)
    make(project)
    assert run_own(project) == "4"

    project.shell("sed -i s/2/5/ z/base.f")
    make(project)
    assert run_own(project) == "10"

    project.write({"m.F90": "module middle\nuse base\ninterface\nmodule integer function twice()\n"
                            "end\nend interface\nend\n"})
    assert project.output() == "10"
    assert "obj/m.F90.o: obj/z/base.f.o" in (project.folder / "Makefile").read_text()


def test_each_main_gets_a_program_and_no_file_is_lost(cli, project):
    project.write({"tools/notes.c": "int main(void) { return 0; }\n", "notes": "precious",
                   "self.c": "#ifdef TEST\nint main(void) {}\n#endif\n"})
    cli("makefile", project.folder)
    assert project.build().stdout.split() == ["main", "notes-2"]
    assert "cannot be named “notes”" in cli("makefile", project.folder, "--set", "program=notes",
                                            status=1).stderr


def test_flags_arrive_as_typed(cli, project):
    seeded = random.Random(1)
    words = ["".join(seeded.choices("a $#\\'\"`;%(*é", k=6)) for _ in range(40)]
    project.write({"fake": '#!/bin/sh\nprintf "%s\\n" "$@" > seen\n'})
    cli("makefile", project.folder, "--set", "cc=sh fake", "--set", "cflags=" + shlex.join(words))
    make(project, "obj/main.c.o")
    assert (project.folder / "seen").read_text().splitlines()[:len(words)] == words


@pytest.mark.parametrize("name", ["my file.c", "a$b.c", "50%.c", "-x.c", "a:b.c", "it's.c"])
def test_names_that_make_cannot_take_are_refused(cli, project, name):
    project.write({name: ""})
    assert f"“{name}”" in cli("makefile", project.folder, status=1).stderr
    assert not (project.folder / "Makefile").exists()
    cli("makefile", project.folder, f"--remove={name}")


def test_the_users_text_is_never_written_over(cli, project):
    makefile, settings = project.folder / "Makefile", project.folder / "p.tautline"
    project.write({"value.c": value_source("N")})
    cli("makefile", project.folder, "--set", "cppflags=-DN=4")
    makefile.write_bytes(makefile.read_bytes().replace(b"\n", b"\r\n"))
    settings.write_text(settings.read_text().replace("N=4", "N=5"))
    assert project.output() == "5"

    edited = makefile.read_text().replace("N=5", "N=6")
    makefile.write_text(edited)
    assert project.output() == "6" and "You have edited" in project.last.stderr
    assert cli("makefile", project.folder).stdout.endswith("/Makefile.generated\n")
    assert project.output() == "5" and makefile.read_text() == edited

    project.shell("rm value.c")
    assert "“value.c” is missing" in project.build(status=1).stderr


def test_several_makefiles(project):
    project.write({"Makefile.gcc": MAKEFILE + "    include rules.mk\n", "rules.mk": "x:\n"})
    assert project.output() == "1"

    project.write({"Makefile.cray": "all:\n\tfalse\n"})
    assert "Makefile.cray, Makefile.gcc with --makefile" in project.build(status=1).stderr
    assert project.output("--makefile", "Makefile.gcc") == "1"

    project.write({"Makefile": MAKEFILE})
    assert "Using “Makefile”, as make would" in project.build().stderr


def test_included_sources_are_left_out_and_new_ones_are_named(cli, project):
    project.write({"value.c": "int value(void) {\n#include \"parts/body.c\"\n}\n",
                   "parts/body.c": "return 7;\n"})
    cli("makefile", project.folder)
    assert "not among" not in project.build().stderr and project.output() == "7"

    project.write({"more.c": "int more;\n"})
    assert "“more.c” is not among the files" in project.build().stderr
    cli("makefile", project.folder, "--add", "more.c")
    assert "not among" not in project.build().stderr


def test_a_makefile_in_a_subfolder_is_pointed_out(project):
    project.write({"doc/Makefile": "all:\n", "src/Makefile": MAKEFILE, "src/a.c": ""})
    assert "“src” has a build file" in project.build(status=1).stderr
