"""The measured build: what it keeps of the user's build, and what it keeps apart."""

import os
import shutil

import pytest

from projects import BUILD_FILES, CMAKE, MAKEFILE, MESON, Project, value_source

every_system = pytest.mark.parametrize("system", BUILD_FILES)


@every_system
def test_measures_and_follows_edits(cli, tmp_path, system):
    project = Project(cli, tmp_path / "a café")
    project.write(BUILD_FILES[system])
    before = project.own_files()
    assert project.output() == "1"
    assert project.own_files() == before
    assert project.function("value")["calls"] == 1
    assert project.function("value")["file"] == str(project.folder / "value.c")
    assert "-O2" in project.compiler()

    objects = project.objects()
    assert project.build().stdout == "prog\n"
    assert project.objects() == objects

    source = project.folder / "value.c"
    for date in (source.stat().st_mtime_ns, 10**18):
        expected = str(int(project.last.stdout) + 1)
        project.write({"value.c": value_source(expected)})
        os.utime(source, ns=(date, date))
        assert project.output() == expected
    assert [name[0] for name, date in project.objects().items() if date != objects[name]] == ["v"]


@every_system
def test_quotes_in_the_path(cli, tmp_path, system):
    project = Project(cli, tmp_path / "it's \"x\" #1; (y)")
    project.write(BUILD_FILES[system])
    if system == "cmake":
        assert "Rename or move" in project.build(status=1).stderr
        project.folder = project.folder.rename(tmp_path / "it's #1 (y)")
    assert project.output() == "1"
    project.write({"value.c": value_source(2)})
    assert project.output() == "2"
    assert project.function("value")["file"] == str(project.folder / "value.c")


def test_users_products_stay_out(project):
    project.write({"Makefile": """\
        prog: main.o libvalue.a
        \t$(CC) -o $@ main.o -L. -lvalue
        libvalue.a:
        \t$(CC) -c value.c && ar rc $@ value.o
    """})
    project.shell("make && cp prog stray")
    project.write({"value.c": value_source(2)})
    os.utime(project.folder / "value.c", (1e9, 1e9))
    before = project.own_files()

    assert project.output() == "2"
    assert project.function("main")["calls"] == project.function("value")["calls"] == 1
    assert project.build().stdout == "prog\n"
    assert project.own_files() == before


@pytest.mark.parametrize("prepare, needed", [
    ("gcc -c value.c && ar rc libv.a value.o && rm value.c value.o", "libv.a"),
    ("gcc -c value.c && ar rc libv.a value.o", "-L. -lv"),
    ("gcc -c value.c -o blob.o", "blob.o"),
    ("gcc -shared -fPIC value.c -o libv.so", "-L. -lv -Wl,-rpath,'$$ORIGIN'"),
])
def test_prebuilt_binaries_get_in(project, prepare, needed):
    project.write({"Makefile": f"prog: main.o\n\t$(CC) -o $@ main.o {needed}\n"})
    project.shell(prepare)
    assert project.output() == "1"
    assert "Trying again" not in project.build().stderr


def test_own_shared_library_is_the_measured_one(project):
    project.write({"Makefile": """\
        prog: main.c libv.so
        \t$(CC) -o $@ main.c -L. -lv -Wl,-rpath,.
        libv.so: value.c
        \t$(CC) -shared -fPIC -o $@ $<
    """})
    project.build()
    project.shell("make")
    assert project.output() == "1"
    assert project.function("value")["calls"] == 1


def test_renamed_and_deleted_sources(project):
    project.write({"Makefile": "prog: $(patsubst %.c,%.o,$(wildcard *.c))\n\t$(CC) -o $@ $^\n"})
    project.build()
    (project.folder / "value.c").unlink()
    assert "undefined reference" in project.build(status=1).stderr
    project.write({"other.c": value_source(2)})
    assert project.output() == "2"


def test_headers_and_flags_that_make_does_not_track(project):
    project.write({"Makefile": MAKEFILE, "outer.h": '#include "sub/inner.h"\n',
                   "sub/inner.h": "#define A 1\n#ifndef B\n#define B 0\n#endif\n",
                   "value.c": '#include "outer.h"\n' + value_source("A + B")})
    assert project.output() == "1"
    main_object = project.objects()["main.o"]
    project.shell("sed -i 's/A 1/A 2/' sub/inner.h")
    assert project.output() == "2"
    assert project.objects()["main.o"] == main_object
    project.shell("echo CFLAGS=-DB=10 >> Makefile")
    assert project.output() == "12"
    assert project.output("--build-arg", "CFLAGS=-DB=20") == "22"


@pytest.mark.parametrize("files", [
    {"Makefile": "prog: main.o ../lib/value.o\n\t$(CC) -o $@ $^\n"},
    {"Makefile": "TOP = ..\ninclude $(TOP)/rules.mk\n",
     "../rules.mk": "prog: main.o $(TOP)/lib/value.o\n\t$(CC) -o $@ $^\n"},
    {"Makefile": MAKEFILE, "value.c": '#include "../lib/value.c"\n'},
    {"Makefile": "prog: main.o linked/value.o\n\t$(CC) -o $@ $^\n"},
    {"CMakeLists.txt": CMAKE.replace("value.c", "../lib/value.c")},
])
def test_reaching_outside(project, files):
    project.write({**files, "../lib/value.c": value_source(5), "../unrelated/big.c": ""})
    if "linked" in str(files):
        (project.folder / "linked").symlink_to("../lib")
    assert project.output() == "5"
    project.write({"../lib/value.c": value_source(6)})
    assert project.output() == "6"
    assert os.listdir(project.folder.parent / "lib") == ["value.c"]
    assert not list(project.folder.rglob("unrelated"))


def test_data_and_links(project):
    project.write({"Makefile": "prog: main.o in/value.o big\n\t$(CC) -o $@ main.o in/value.o\n",
                   "real/value.c": value_source(4), "sub/out.txt": "a"})
    project.shell("truncate -s 1G big; ln -s $PWD/real in; ln -s .. loop; ln -s gone broken; "
                  "mkfifo pipe")
    assert project.output() == "4"
    assert os.listdir(project.folder / "real") == ["value.c"]
    assert next(project.folder.glob(".tautline/build/*/copy" + str(project.folder / "big"))
                ).is_symlink()

    objects = project.objects()
    project.shell("rm -r sub; echo b > sub")
    project.build()
    assert project.objects() == objects


def test_a_link_in_the_copy_is_never_followed(project):
    project.write({"Makefile": MAKEFILE, "data/deep/kept.txt": "a", "data/old.txt": "b",
                   "../mine/deep/kept.txt": "mine", "../mine/old.txt": "mine too"})
    project.build()
    mine = project.folder.parent / "mine"
    copy = next(project.folder.glob(f".tautline/build/*/copy{project.folder}/data"))
    # As a build does that links to the user's data.
    project.shell(f"rm -r '{copy}' data/old.txt; ln -s '{mine}' '{copy}'")
    project.build()
    assert {path.name: path.read_text() for path in mine.rglob("*.txt")} == {
        "kept.txt": "mine", "old.txt": "mine too"}
    assert (copy / "deep/kept.txt").read_text() == "a"


def test_makefile_with_its_own_absolute_path(project):
    project.write({"Makefile": f"prog: main.o {project.folder}/value.o\n\t$(CC) -o $@ $^\n"})
    assert project.output() == "1"
    assert not (project.folder / "value.o").exists()


@pytest.mark.parametrize("setting, words, env, expected", [
    ("CC = clang", [], {}, "clang"),
    ("CC = mpicc", [], {}, "GNU"),
    ("CC := /usr/bin/clang", [], {}, "clang"),
    ("TOOLS = /usr\nCC = $(TOOLS)/bin/clang", [], {}, "clang"),
    ("CC = gcc", ["--build-arg=CC=/usr/bin/clang"], {}, "clang"),
    ("", [], {"CC": "/usr/bin/clang"}, "clang"),
    ("CFLAGS = -O3", [], {}, "-O3"),
])
def test_make_keeps_the_compiler(project, setting, words, env, expected):
    project.write({"Makefile": setting + "\nprog: main.o value.o\n\t$(CC) -s -o $@ $^\n"
                                         "\tstrip $@\n"})
    project.run(*words, env=env)
    assert expected in project.compiler()
    assert project.function("value")["calls"] == 1


@pytest.mark.parametrize("files, configure", [
    ({"CMakeLists.txt": CMAKE + "    target_compile_definitions(prog PRIVATE A=${A})\n"},
     "cmake -B out/debug -DCMAKE_BUILD_TYPE=Debug -DA=3"),
    ({"meson.build": MESON.replace("'value.c'", "'value.c', c_args: '-DA=' + get_option('a')"),
      "meson_options.txt": "option('a', type: 'string')\n"}, "meson setup out -Da=3"),
])
def test_follows_the_users_build_folder(project, files, configure):
    project.write({**files, "Makefile": "$(error not this one)\n",
                   "value.c": value_source("A + B")})
    project.shell(f"CC=/usr/bin/clang CFLAGS=-DB=40 {configure}")
    before = project.own_files()
    assert project.output() == "43"
    assert "clang" in project.compiler()
    assert project.function("value")["calls"] == 1
    assert project.own_files() == before


def test_cmake_output_among_the_sources_and_a_renamed_program(project):
    script = CMAKE.replace("add_", "set(EXECUTABLE_OUTPUT_PATH ${CMAKE_SOURCE_DIR}/bin)\nadd_")
    project.write({"CMakeLists.txt": script})
    assert project.build().stdout == "bin/prog\n"
    assert not (project.folder / "bin").exists()
    project.write({"CMakeLists.txt": script.replace("prog", "renamed")})
    assert project.build().stdout == "bin/renamed\n"


FORTRAN = {
    "a.f90": "program a\n use values\n print '(i0)', answer + twice(1)\nend program\n",
    "values.f90": "module values\n integer, parameter :: answer = 1\ncontains\n"
                  " integer function twice(n)\n  twice = 2 * n\n end function\nend module\n",
}


@pytest.mark.parametrize("files", [
    # It states no order between the two, and fails in parallel.
    {"Makefile": "prog: values.o a.o\n\tgfortran -o $@ $^\n%.o: %.f90\n"
                 "\ttest $< = a.f90 || sleep 0.1; gfortran -c $<\n"},
    {"CMakeLists.txt": "project(p Fortran)\nadd_executable(prog a.f90 values.f90)\n"},
])
def test_fortran_modules(project, files):
    project.write({**FORTRAN, **files})
    assert project.output() == "3"
    project.shell("sed -i 's/answer = 1/answer = 5/' values.f90")
    assert project.output() == "7"
    assert project.function("values::twice")["calls"] == 1


@pytest.mark.parametrize("language", ["c", "c++", "fortran"])
def test_new_project_templates(cli, source_root, tmp_path, language):
    folder = shutil.copytree(source_root / "data/templates" / language, tmp_path / "new")
    assert cli.json("build", folder) == {"ok": True, "diagnostics": []}
    assert cli("run", folder).stdout == "148933 primes below 2000000\n"


def test_modes_have_their_own_builds(project):
    project.write({"Makefile": MAKEFILE,
                   "value.c": "#ifndef __OPTIMIZE__\n#define __OPTIMIZE__ 0\n#endif\n"
                              + value_source("__OPTIMIZE__")})
    assert project.output("--mode", "sampled") == "1"
    assert project.output("--mode", "plain") == "0"
    assert project.output("--time-all") == "1"
    assert project.function("value")["calls"] == 1


def test_state_ignores_itself(project):
    project.write({"Makefile": MAKEFILE})
    project.shell("git init && git add . && git -c user.name=t -c user.email=t@t commit -m start")
    project.run()
    project.shell('test -z "$(git status --porcelain)"')


@every_system
def test_diagnostics_name_the_users_source(project, system):
    project.write({**BUILD_FILES[system], "value.c": "\n" + value_source("missing")})
    result = project.cli.json("build", project.folder, status=1)
    first = result["diagnostics"][0]
    assert not result["ok"]
    assert (first["file"], first["line"], first["column"], first["severity"]) == (
        str(project.folder / "value.c"), 2, 26, "error")

    errors = project.run(status=1).stderr
    assert "line 2 of value.c" in errors.splitlines()[-1]
    assert "value.c:2" not in "".join(line for line in errors.splitlines() if "/copy/" in line)


def test_diagnostics_of_a_recursive_make(project):
    project.write({"Makefile": "all:\n\t$(MAKE) -C sub\n", "sub/Makefile": "value.o:\n",
                   "sub/value.c": "#warning careful\n"})
    result = project.cli.json("build", project.folder)
    assert [(d["file"], d["severity"]) for d in result["diagnostics"]] == [
        (str(project.folder / "sub/value.c"), "warning")]


@every_system
def test_missing_compiler(project, system):
    project.write(BUILD_FILES[system])
    words = ["--build-arg=CC=nocc"] if system == "make" else []
    errors = project.build(*words, env={"CC": "nocc"}, status=1).stderr
    assert "needs “nocc”, which was not found. Install it" in errors.splitlines()[-1]


@every_system
def test_missing_build_tool(project, system):
    project.write(BUILD_FILES[system])
    assert f"“{system}” was not found" in project.build(env={"PATH": "/none"}, status=1).stderr


@every_system
def test_one_target(project, system):
    other = {"make": "other: main.o value.o\n\t$(CC) -o $@ $^\n",
             "meson": "executable('other', 'main.c', 'value.c')\n",
             "cmake": "add_executable(other main.c value.c)\n"}[system]
    project.write(BUILD_FILES[system])
    with open(project.folder / next(iter(BUILD_FILES[system])), "a") as file:
        file.write(other)
    assert project.build("--target", "other").stdout == "other\n"

    project.write({"p.tautline": "[Build]\ntarget=prog\n", "value.c": value_source(2)})
    assert project.output() == "2"
    assert project.build().stdout == "prog\n"
