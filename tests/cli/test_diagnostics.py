"""`build --json` on what real compilers, linkers and build tools print."""

from pathlib import Path

import pytest

from projects import BUILD_FILES, CMAKE, MAKEFILE, MESON, value_source

# Counting bytes, cells and letters gives three different columns.
BROKEN = 'int value(void) {\n\treturn sizeof "é日" + missing;\n}\n'
COLUMN = BROKEN.splitlines()[1].encode().index(b"missing") + 1


def diagnose(project, *words, **options):
    found = project.cli.json("build", project.folder, *words, status=1, **options)
    assert found["ok"] is False
    return found["diagnostics"]


def place(project, entry):
    return (entry["file"] and entry["file"].removeprefix(f"{project.folder}/"), entry["line"],
            entry["column"])


def errors(project, *words, **options):
    return [place(project, entry) for entry in diagnose(project, *words, **options)
            if entry["severity"] == "error"]


@pytest.mark.parametrize("system, compiler", [
    ("make", "gcc -fdiagnostics-color=always -fdiagnostics-urls=always"),
    ("make", "clang -fcolor-diagnostics"), ("cmake", "gcc"), ("meson", "clang")])
def test_columns_count_bytes(project, system, compiler):
    project.write({**BUILD_FILES[system], "value.c": BROKEN})
    words = ["--build-arg", f"CC={compiler}"] if system == "make" else []
    assert errors(project, *words, env={"CC": compiler}) == [("value.c", 2, COLUMN)]


@pytest.mark.parametrize("mode", ["plain", "instrumented"])
def test_namesakes_in_folders_that_make_does_not_name(project, mode):
    project.write({
        "Makefile": "MAKEFLAGS += -k -s\nall: x y z\nx:\n\tcd a && $(MAKE) -s value.o\n"
                    "y:\n\t$(MAKE) --no-print-directory -C b value.o\n"
                    "z:\n\tcd 'c d' && cc -c value.c\n",
        **{f"{folder}/value.c": BROKEN for folder in ("a", "b", "c d")}})
    assert sorted(errors(project, "--mode", mode, "-j", 3)) == [
        (f"{folder}/value.c", 2, COLUMN) for folder in ("a", "b", "c d")]


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_template_and_include_chains_fold(project, compiler):
    project.write({
        "Makefile": f"all:\n\t{compiler} -c use.cc\n",
        "use.cc": '#include "outer.h"\nint use() { return outer(1); }\n',
        "outer.h": '#include "inner.h"\ntemplate <class T> int outer(T t) { return inner(t); }\n',
        "inner.h": "template <class T> int inner(T t) { return t.size; }\n"})
    error, = diagnose(project)
    assert place(project, error)[:2] == ("inner.h", 1)
    assert {("use.cc", 1), ("use.cc", 2), ("outer.h", 1), ("outer.h", 2)} <= {
        place(project, note)[:2] for note in error["notes"]}


def test_fortran(project):
    project.write({"Makefile": "all:\n\tgfortran -c m.f90\n",
                   "m.f90": 'implicit none\n\tprint *, "é", x\nend\n'})
    assert errors(project) == [("m.f90", 2, 17)]


@pytest.mark.parametrize("linker", ["bfd", "gold"])
def test_linker(project, linker):
    project.write({"Makefile": MAKEFILE, "value.c": "int gone(void);\n" + value_source("gone()")})
    assert errors(project, "--build-arg", f"CC=gcc -fuse-ld={linker}") == [("value.c", 2, 0)]


@pytest.mark.parametrize("files, expected", [
    ({"Makefile": "all:\n\t$(MAKE) -C sub\n", "sub/Makefile": "\n\noops\n"},
     ("sub/Makefile", 3, 0)),
    ({"CMakeLists.txt": CMAKE + "    add_subdirectory(sub)\n", "sub/CMakeLists.txt": "\noops()\n"},
     ("sub/CMakeLists.txt", 2, 0)),
    ({"meson.build": MESON + "subdir('sub')\n", "sub/meson.build": "\nx = [1 2]\n"},
     ("sub/meson.build", 2, 8))])
def test_build_tools(project, files, expected):
    project.write(files)
    assert errors(project) == [expected]


@pytest.mark.full
@pytest.mark.parametrize("language", ["de", "es", "fr", "ja", "ru", "sv", "uk", "zh_CN"])
def test_a_translated_compiler(project, language):
    if not list(Path("/usr/share/locale", language).glob("LC_MESSAGES/gcc-*.mo")):
        pytest.skip("gcc's translations are not installed")
    project.write({"Makefile": f"export LANGUAGE={language}\nall:\n\t$(MAKE) -C sub\n",
                   "sub/Makefile": "all:\n\tgcc -Wall -c a.c\n", "sub/b.h": BROKEN,
                   "sub/a.c": '#include "b.h"\n'})
    found = diagnose(project)
    assert [(entry["severity"], place(project, entry)) for entry in found] == [
        ("error", ("sub/b.h", 2, COLUMN)), ("warning", ("sub/b.h", 3, 1))]
    assert "warning:" not in project.build(status=1).stderr
