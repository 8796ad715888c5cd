"""The source index, through `tautline-cli index` and `query`."""

import json
import os
import random
import shutil
import signal
import subprocess

import pytest
from projects import Project, saved_run


class Indexed(Project):
    def __init__(self, cli, folder):
        self.cli = cli
        self.folder = folder
        self.write({"Makefile": "all:\n"})

    def index(self):
        return self.cli.json("index", self.folder)

    def places(self, question, name):
        return [(os.path.relpath(row["file"], self.folder), row["line"])
                for row in self.cli.json("query", question, name, "--project", self.folder)]

    def names(self, question, name):
        return sorted(row["name"]
                      for row in self.cli.json("query", question, name, "--project", self.folder)
                      if row["file"].startswith(str(self.folder)))

    def commands(self, **flags):
        """Writes compile_commands.json, with the flags of each STEM.c."""
        self.write({"compile_commands.json": json.dumps([
            {"directory": str(self.folder), "file": f"{stem}.c",
             "command": f"gcc {words} -c {stem}.c"}
            for stem, words in flags.items()])})


@pytest.fixture
def project(cli, tmp_path):
    return Indexed(cli, tmp_path / "a project")


@pytest.fixture(scope="module")
def names(cli, source_root, tmp_path_factory):
    project = Indexed(cli, tmp_path_factory.mktemp("names"))
    shutil.copy(source_root / "tests/programs/names.cc", project.folder)
    project.write({"Makefile": "prog: names.cc\n\t$(CXX) -O2 -fopenmp -o $@ $<\n"})
    project.run()
    assert project.index() == {"parsed": 1, "problems": []}
    return project


def line_of(project, text, file="names.cc"):
    lines = (project.folder / file).read_text().splitlines()
    return next(number for number, line in enumerate(lines, 1) if text in line)


def matches(project, build_folder):
    """From each measured function's name to its symbol's line, which is 0 for none."""
    project.index()
    done = subprocess.run(
        [build_folder / "tests/support/match-run", project.folder, saved_run(project.last)],
        check=True, capture_output=True, text=True)
    return {row.split("\t")[0]: int(row.split("\t")[2]) for row in done.stdout.splitlines()}


def test_overloads_templates_and_operators_are_told_apart(names):
    assert len(names.places("definition", "scale")) == 2
    assert names.places("definition", "scale(double)") == [(
        "names.cc", line_of(names, "scale(double"))]
    assert names.names("callers", "scale(int)") == ["main", "regions [OpenMP region 1]"]
    assert names.names("callers", "hidden(int)") == ["lambdas::{lambda#1}"]
    assert names.names("callers", "Square::operator<") == ["main"]
    assert len(names.places("definition", "total")) == 2
    assert names.places("definition", "Square") == [("names.cc", line_of(names, "class Square"))]


def test_calls_that_libclang_does_not_resolve(names):
    assert set(names.names("callees", "total(const Box<T> &)")) == {
        "shapes::Box::first", "shapes::Box::operator[]"}
    assert "shapes::Square::Square" in names.names("callees", "main")
    assert names.names("callers", "Square::area") == ["main"]
    assert names.names("callers", "in_region") == ["regions [OpenMP region 0]"]
    assert "in_lambda" in names.names("callees", "lambdas")


def test_members_reached_through_a_dependent_chain(project):
    project.write({"a.cc": """\
        struct Table { bool has(int); };
        template <class T> struct Base { Table *table; Table &get(); };
        template <class T> struct Test : Base<T> {
            void first() { this->table->has(1); }
            void second() { this->get().has(2); }
        };
        """})
    assert project.names("callers", "Table::has") == ["Test::first", "Test::second"]


def test_only_a_whole_build_switches_sources_off(project):
    project.write({"a.c": "int main(void) {}\n", "b.c": "int b;\n", "off.c": "int off;\n",
                   "Makefile": "all: a b.o\n"})
    project.build("--target", "a")
    assert project.places("definition", "b") == [("b.c", 1)]
    project.build()
    shutil.rmtree(project.folder / ".tautline/index")
    assert project.index()["parsed"] == 2


def test_inheritance(names):
    assert names.names("bases", "Square") == ["shapes::Named", "shapes::Shape"]
    assert names.names("subclasses", "Named") == ["shapes::Box", "shapes::Square"]
    assert names.names("overrides", "Shape::area") == ["shapes::Square::area"]


MEASURED = {
    "scale(int)": "void scale(int",
    "scale(double)": "void scale(double",
    "(anonymous namespace)::hidden(int)": "void hidden(int",
    "(anonymous namespace)::hidden(char const*)": "void hidden(const",
    "shapes::Square::operator double() const": "operator double",
    "shapes::Box<int>::operator[](int)": "APART T &operator[]",
    "shapes::Box<double>::operator[](int) const": "const T &operator[]",
    "int shapes::total<int>(shapes::Box<int> const&)": "T total(",
    "double shapes::total<double>(shapes::Box<double> const&)": "T total(",
    "char shapes::total<char>(shapes::Box<char> const&)": "char total(",
    "regions(int) [OpenMP region 0]": "omp parallel for",
    "regions(int) [OpenMP region 1]": "omp parallel num_threads",
    "lambdas(int)::{lambda(int)#1}::operator()(int) const": "first = [",
    "lambdas(int)::{lambda()#2}::operator()() const": "second = [",
}


@pytest.mark.parametrize("added_lines", [0, 1, 4])
def test_a_run_is_matched_also_after_edits(names, build_folder, added_lines):
    source = names.folder / "names.cc"
    source.write_text("\n" * added_lines + source.read_text().lstrip())
    found = matches(names, build_folder)
    assert {
        name: found[name] for name in MEASURED} == {
        name: line_of(
            names,
            text) for name,
        text in MEASURED.items()}
    assert found["__libc_start_main"] == 0


def test_namesakes_in_different_files(project, build_folder):
    local = "struct Node {{ int n; }};\n" \
            "static __attribute__((noinline)) int work(void) {{ return v++; }}\n" \
            "int {0}(void) {{ struct Node node = {{work()}}; return node.n; }}\n"
    project.write({
        "a/util.c": "static volatile int v;\n" + local.format("left"),
        "b/util.c": "static volatile int v;\n\n" + local.format("right"),
        "main.c": "int left(void), right(void);\nint main(void) { return left() + right(); }\n",
        "Makefile": "prog: main.c a/util.c b/util.c\n\t$(CC) -o $@ $^\n"})
    project.run()
    assert project.places("callees", "left") == [("a/util.c", 3)]
    assert project.places("callees", "right") == [("b/util.c", 4)]
    assert project.places("references", "Node") == [("a/util.c", 4), ("b/util.c", 5)]
    done = subprocess.run(
        [build_folder / "tests/support/match-run", project.folder, saved_run(project.last)],
        check=True, capture_output=True, text=True)
    assert sorted(row.split("\t")[2] for row in done.stdout.splitlines()
                  if row.startswith("work")) == ["3", "4"]


def test_every_kind_of_symbol(project):
    project.write({"k.c": """\
        #define TWICE(x) ((x) + (x))
        typedef struct { int count; union { int whole; }; } Tally;
        enum Colour { RED };
        int global;
        static int get(Tally *t) { return TWICE(t->count) + t->whole + RED + global; }
        int (*const table[])(Tally *) = {get};
        """})
    for line, name in [
        (1, "TWICE"),
        (2, "Tally::count"),
        (2, "Tally::whole"),
        (3, "RED"),
            (4, "global")]:
        assert project.places("definition", name) == [("k.c", line)]
        assert project.places("references", name) == [("k.c", 5)]
    assert project.names("callers", "get") == ["table"]


def test_fortran_comes_from_the_build(project, source_root, build_folder):
    shutil.copy(source_root / "tests/programs/heat.f90", project.folder)
    project.write({"Makefile": "prog: heat.f90\n\tgfortran -o $@ $<\n"})
    assert project.places("definition", "heat::relax") == []
    project.run()
    relax = line_of(project, "subroutine relax", "heat.f90")
    assert project.places("definition", "heat::relax") == [("heat.f90", relax)]
    assert project.names("callers", "relax") == ["rod::sweep"]
    assert matches(project, build_folder)["heat::relax"] == relax


PLATE = """module plates
  type :: plate
    real(8), allocatable :: t(:)
  contains
    procedure :: relax
  end type
contains
  subroutine relax(self)
    class(plate) :: self
    !$omp parallel do
    do i = 1, size(self%t)
      self%t(i) = damp(self%t(i))
    end do
  end subroutine
  real(8) function damp(t)
    real(8) :: t
    damp = sin(t)
  end function
end module
"""
PLATE_USER = """program cool
  use plates
  type(plate) :: p
  p%t = [1d0, 2d0]
  call relax(p)
end program
"""


def test_fortran_calls_across_files_and_in_openmp_regions(project, build_folder):
    project.write({"plates.f90": PLATE, "cool.f90": PLATE_USER,
                   "Makefile": "prog: plates.f90 cool.f90\n\tgfortran -fopenmp -o $@ $^\n"})
    project.run()
    region = "plates::relax [OpenMP region 0]"
    assert project.names("callers", "plates::relax") == ["cool"]
    assert ("cool.f90", 5) in project.places("references", "plates::relax")
    assert project.names("callers", "damp") == [region]
    assert project.names("callees", "relax") == ["plates::damp", region]
    assert project.places("definition", "__copy_plates_Plate") == []
    assert matches(project, build_folder)[region] == 10


CHOICE = "#ifdef FAST\nint fast(void) { return 1; }\n#else\nint slow(void) { return 2; }\n#endif\n"


def test_flags_come_from_compile_commands_and_load_nothing(project):
    project.write({"a.c": CHOICE, "unbuilt.c": "#include <windows.h>\n", "more": "-DFAST"})
    project.commands(
        a="-std=c23 -march=znver9 -fplugin=./none.so -Xclang -load -Xclang ./none.so @more")
    assert project.index() == {"parsed": 1, "problems": []}
    assert project.places("definition", "fast") == [("a.c", 2)]
    project.commands(a="")
    assert project.places("definition", "fast") == []


def test_flags_and_generated_headers_come_from_a_make_build(project):
    project.write({
        "src/a.c": '#include "made.h"\n#include <own.h>\n' + CHOICE +
                   "int main(void) { return MADE + OWN; }\n",
        "inc/own.h": "#define OWN 0\n",
        "Makefile": "prog: src/a.c\n\techo '#define MADE 0' >src/made.h\n"
                    "\tcd src && $(CC) -DFAST -I../inc -o ../$@ a.c\n"})
    assert "'made.h' file not found" in project.index()["problems"][0]["message"]
    project.build()
    assert project.index()["problems"] == []
    assert project.places("definition", "fast") == [("src/a.c", 4)]
    assert project.places("definition", "OWN") == [("inc/own.h", 1)]


@pytest.mark.parametrize("text, cause",
                         [("[{", "not valid JSON"),
                          ('[{"file": "/no/a.c"}]', "names no source")])
def test_useless_compile_commands_are_named_and_flags_are_guessed(project, text, cause):
    project.write({"compile_commands.json": text, "include/lib/api.h": "int api(void);\n",
                   "src/a.c": "#include <lib/api.h>\nint use(void) { return api(); }\n"})
    [problem] = project.index()["problems"]
    assert problem["file"].endswith("compile_commands.json") and cause in problem["message"]
    assert project.places("callees", "use") == [("include/lib/api.h", 1)]


def test_only_what_changed_is_parsed(project):
    project.write({"a.h": "int one(void);\n", "b.h": '#include "a.h"\n', "a.c": '#include "a.h"\n',
                   "b.c": '#include "b.h"\n', "c.c": "int three;\n"})
    assert project.index()["parsed"] == 3
    (project.folder / "a.c").touch()
    assert project.index()["parsed"] == 0
    project.write({"a.h": "\nint one(void);\n"})
    assert project.index()["parsed"] == 2
    assert project.places("definition", "one") == [("a.h", 2)]
    project.write({"c.c": "int thre3;\n"})
    assert project.index()["parsed"] == 1
    (project.folder / "c.c").unlink()
    assert project.places("definition", "thre3") == []


def test_errors_and_crashes_are_named_and_the_rest_goes_on(project):
    project.write(
        {
            "broken.cc": '#include "gone.h"\nint early() { return 1 +; }\n'
                         'int late() { return early(); }\n',
            "crash.c": "#pragma clang __debug crash\n",
            "good.c": "int good;\n"})
    broken, crash = project.index()["problems"]
    assert (broken["file"], broken["line"]) == (str(project.folder / "broken.cc"), 1)
    assert crash["file"].endswith("crash.c") and "crashed" in crash["message"]
    assert project.names("callers", "early") == ["late"]
    assert project.places("definition", "good") == [("good.c", 1)]
    project.write({"gone.h": "", "crash.c": ""})
    assert [problem["line"] for problem in project.index()["problems"]] == [2]


def test_thousands_of_errors_take_no_age(project):
    project.write({"a.c": "#define BAD int f(void) { return none; }\n" +
                   "BAD\n" * 9000 + "int end;"})
    assert project.places("definition", "end") == [("a.c", 9002)]


def test_precompiled_headers_change_no_answer(project):
    project.write(
        {"large.h": "#pragma once\n#include <cstring>\ninline int shared() { return 1; }\n" + "\n" *
         40000, "clash.cc": "static int strlen;\nint clash() { return strlen; }\n", **
         {f"u{n}.cc": f'#include "large.h"\nint use{n}() {{ return shared(); }}\n'
          for n in range(6)}})
    assert project.index() == {"parsed": 7, "problems": []}
    assert project.places("definition", "shared") == [("large.h", 3)]
    assert len(project.names("callers", "shared")) == 6
    for prelude in project.folder.glob(".tautline/index/preludes/*.pch"):
        prelude.write_bytes(b"damaged")
    project.write({"large.h": "int shared();\n"})
    assert project.index() == {"parsed": 6, "problems": []}


def test_a_source_that_includes_the_others_does_not_rename_them(project):
    project.write(
        {"api.h": "#ifndef API\n#define API extern\n#endif\nAPI int work(void);\n",
         "work.c": '#include "api.h"\nint work(void) { return 0; }\n',
         "use.c": '#include "api.h"\nint use(void) { return work(); }\n',
         "all.c": '#define API static\n#include "work.c"\n#include "use.c"\n' + "\n" * 99})
    assert project.places("callees", "use") == [("work.c", 2)]


def test_a_header_that_holds_its_implementation(project):
    project.write({"lib.h": "int f(void);\n#ifdef BODY\nint f(void) { return 1; }\n#endif\n",
                   "use.c": '#include "lib.h"\n'})
    assert project.places("definition", "f") == [("lib.h", 1)]
    project.write({"body.c": '#define BODY\n#include "lib.h"\n'})
    assert project.places("definition", "f") == [("lib.h", 3)]
    project.write({"lib.h": "\n" + (project.folder / "lib.h").read_text()})
    assert project.places("definition", "f") == [("lib.h", 4)]


def test_text_as_people_save_it(project):
    (project.folder / "ü b.c").write_bytes(
        b"\xef\xbb\xbf/* \xe9 */\r\nint odd(void) { return 1; }\r\nint (*p)() = odd;")
    assert project.places("references", "odd") == [("ü b.c", 3)]


def test_a_damaged_index_is_made_anew(project):
    project.write({"a.c": "int value;\n"})
    project.index()
    (project.folder / ".tautline/index/index.db").write_bytes(b"nonsense" * 999)
    assert project.places("definition", "value") == [("a.c", 1)]


def test_a_killed_update_is_finished_by_the_next(project, tautline_cli):
    project.write({f"f{n}.c": f"int f{n};\n" for n in range(4)})
    os.mkfifo(project.folder / "pipe")
    project.write({"waits.c": '#include "pipe"\n'})
    with subprocess.Popen([tautline_cli, "index", project.folder]) as update:
        with open(project.folder / "pipe", "w"):
            update.send_signal(signal.SIGKILL)
    (project.folder / "waits.c").unlink()
    assert project.places("definition", "f3") == [("f3.c", 1)]


def test_updates_equal_a_fresh_index(project):
    """Seeded edits, each followed by an update."""
    chance = random.Random(7)

    def write_random(name):
        includes = "".join(
            f'#include "h{n}.h"\n' for n in chance.sample(
                range(4), 2) if f"h{n}.h" > name or name[0] != "h")
        stem = name[:2]
        project.write(
            {name: "#pragma once\n" * (name[0] == "h") + includes + "\n" * chance.randrange(3) +
             "int target(void);\n"
             f"static inline int {stem}_{chance.randrange(2)}(void) {{ return target(); }}\n"})

    files = [f"h{n}.h" for n in range(4)] + [f"s{n}.c" for n in range(4)]
    for name in files:
        write_random(name)
    for step in range(12):
        name = chance.choice(files)
        if chance.random() < 0.25:
            (project.folder / name).unlink(missing_ok=True)
        else:
            write_random(name)
        updated = project.places("references", "target"), project.index()["problems"]
        if step % 3 == 2:
            shutil.rmtree(project.folder / ".tautline")
            assert (project.places("references", "target"), project.index()["problems"]) == updated


def test_unknown_names_and_questions(project):
    assert "no symbol “nothing”" in project.cli(
        "query", "definition", "nothing", "--project", project.folder).stderr
    assert "no question" in project.cli(
        "query",
        "friends",
        "main",
        "--project",
        project.folder,
        status=2).stderr
