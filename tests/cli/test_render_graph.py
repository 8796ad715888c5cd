"""tautline-cli render --view call-graph|classes, read back from DOT through Graphviz."""

import json
import shutil
import subprocess

import pytest

from paje import HEADER

MAIN = r"""
#include <pthread.h>
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <vector>
#define APART __attribute__((noinline))

struct Named { virtual ~Named() {} };
struct Shape : virtual Named { virtual int area() = 0; };
struct Solid : virtual Named {};
struct Square : Shape { APART int area() override { return rand(); } };
struct Circle : Shape { APART int area() override { return rand() + 1; } };
struct Cube : Square, Solid {};
template <typename T> struct Stack : std::runtime_error { Stack() : runtime_error("") {} };
struct Crew { void start(); };
struct Loner {};

int other();
APART static int helper() { return rand(); }
APART int scale(int x) { return x * rand(); }
APART int scale(double x) { return x + rand(); }
APART int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
APART int burn(int n) { volatile int sum = 0; while (n--) sum += n; return sum; }
APART int cheap() { return burn(10); }
APART int costly() { return burn(30000000); }
APART int hidden() { return rand(); }
int (*volatile hook)() = hidden;
APART static bool is_less(int a, int b) { return a < b; }
APART static void *work(void *) { burn(30000000); return nullptr; }
APART void Crew::start() { pthread_t id; pthread_create(&id, 0, work, 0); pthread_detach(id); }
template <int N> struct Nest { APART static int go() { return Nest<N - 1>::go() + rand(); } };
template <> struct Nest<0> { static int go() { return 0; } };
struct Held { virtual ~Held() {} };
template <typename T> struct Box : Held { APART ~Box() override { rand(); } };
Held *volatile held = new Box<int>;
APART void never() { puts("never"); }

int main(int argc, char **) {
    std::vector<int> numbers = {3, 1, 2};
    Shape *shape = argc > 5 ? static_cast<Shape *>(new Circle) : new Square;

    Crew().start();
    std::sort(numbers.begin(), numbers.end(), is_less);
    if (argc > 5)
        never();
    printf("%d\n", helper() + other() + scale(1) + scale(1.0) + fib(10) + cheap() + costly() +
                       hook() + shape->area());
    srand(Nest<3>::go());
    delete held;
    fflush(stdout);
    pthread_exit(nullptr);
}
"""
OTHER = """
#include <cstdlib>
static int helper() { return rand() + 2; }
int other() { return helper(); }
"""


class Graph:
    """Nodes and edges as Graphviz reads them. A node's name is its first line, without marks."""

    def __init__(self, path):
        read = json.loads(subprocess.run(["dot", "-Tdot_json", path], check=True,
                                         capture_output=True).stdout)
        self.nodes = read["objects"]
        self.edges = read.get("edges", [])
        for node in self.nodes:
            node["title"] = node["label"].split("\\n")[0]
            node["short"] = node["title"].split(" ")[0]
        self.names = [node["short"] for node in self.nodes]

    def find(self, name):
        return [node for node in self.nodes if node["short"] == name]

    def calls(self, tail, head):
        return [edge for edge in self.edges
                if (self.names[edge["tail"]], self.names[edge["head"]]) == (tail, head)]

    def call(self, tail, head):
        edge, = self.calls(tail, head)
        return edge["tooltip"]


@pytest.fixture(scope="module")
def project(tmp_path_factory, cli, tautline_cc):
    folder = tmp_path_factory.mktemp("shapes")
    (folder / "main.cc").write_text(MAIN)
    (folder / "other.cc").write_text(OTHER)
    subprocess.run([tautline_cc, "g++", "-g", "-pthread", "main.cc", "other.cc", "-o", "shapes"],
                   cwd=folder, check=True)
    cli("record", "-o", folder / "run.tlrun", "--", folder / "shapes")
    return folder


@pytest.fixture
def draw(cli, tmp_path):
    def run(path, *words, view="call-graph"):
        cli("render", path, "--view", view, "-o", tmp_path / "graph.dot", *words)
        return Graph(tmp_path / "graph.dot")
    return run


def test_the_source_alone_gives_marks_and_tells_namesakes_apart(draw, project):
    graph = draw(project, "--compact", "--level", "all")

    assert graph.names[0] == "main"
    assert {node["label"] for node in graph.find("scale")} == {"scale\\n(int)", "scale\\n(double)"}
    assert {node["label"] for node in graph.find("helper")} == {"helper\\nmain.cc",
                                                                "helper\\nother.cc"}
    assert graph.find("fib")[0]["title"] == "fib ↻"
    assert graph.call("fib", "fib").startswith("Recursive call")
    assert graph.find("Crew::start")[0]["title"] == "Crew::start ||"
    assert graph.call("Crew::start", "work").startswith("Possible call")
    assert graph.call("main", "Shape::area").startswith("Virtual call")
    for target in ("Square::area", "Circle::area"):
        assert graph.call("Shape::area", target).startswith("Possible target")
    assert "dashed" in graph.find("printf")[0]["style"]
    assert len(graph.find("burn")) == 1
    assert "hidden" not in graph.names
    assert not any(name.startswith("std::") for name in graph.names)


def test_levels_libraries_and_callers(draw, project):
    first = draw(project, "--level", 1, "--libraries", "none")
    assert first.find("cheap")[0]["title"] == "cheap [+1]"
    assert "burn" not in first.names and "printf" not in first.names

    tree = draw(project, "--level", 3, "--libraries", "all")
    assert len(tree.find("burn")) == 3 and len(tree.find("fib")) == 2
    assert "std::sort" in tree.names

    callers = draw(project, "--function", "Square::area", "--callers", "--level", "all")
    assert callers.names == ["Square::area", "Shape::area", "main"]
    assert callers.calls("main", "Shape::area") and callers.calls("Shape::area", "Square::area")
    assert draw(project, "--function", "other.cc:3").names == ["helper", "rand"]


def test_a_run_adds_figures_and_calls(draw, project):
    graph = draw(project, "--run", project / "run.tlrun", "--compact", "--level", "all")

    assert graph.call("main", "hidden").startswith("Call seen only at run time")
    assert graph.call("main", "is_less").startswith("Call through library functions")
    assert graph.call("main", "fib").endswith(" 1 call")
    assert graph.call("fib", "fib").endswith(" 176 calls")
    assert graph.find("fib")[0]["label"].endswith("177×")
    assert graph.call("Shape::area", "Square::area").endswith(" 1 call")
    for pair in (("Shape::area", "Circle::area"), ("main", "never")):
        assert "time" not in graph.call(*pair)


def test_instances_that_call_each_other_are_counted_and_a_destructors_variants_are_not(
        draw, project):
    graph = draw(project, "--run", project / "run.tlrun", "--compact", "--level", "all")

    [nest] = [node for node in graph.find("Nest::go") if node["label"].endswith("3×")]
    assert "↻" in nest["title"]
    [destructor] = graph.find("Box::~Box")
    assert destructor["label"].endswith(" 1×") and "↻" not in destructor["title"]


def test_a_threshold_keeps_the_way_to_a_thread(draw, project):
    for form in ((), ("--compact",)):
        graph = draw(project, "--run", project / "run.tlrun", "--threshold", 10, "--libraries",
                     "none", *form)
        assert set(graph.names) == {"main", "costly", "burn", "Crew::start", "work"}
        assert graph.calls("main", "Crew::start") and graph.calls("Crew::start", "work")


def test_a_run_alone_has_its_threads_as_roots(draw, project):
    graph = draw(project / "run.tlrun", "--libraries", "none")

    assert graph.names[:2] == ["main", "work"]
    assert graph.call("main", "hidden").startswith("Call:")
    assert "never" not in graph.names


def test_classes(draw, project):
    graph = draw(project, "--run", project / "run.tlrun", view="classes")

    assert graph.call("Cube", "Square").startswith("Base")
    assert graph.call("Cube", "Solid").startswith("Base")
    assert graph.call("Shape", "Named").startswith("Virtual base")
    assert len(graph.find("Cube")) == 1
    assert graph.calls("Stack<T>", "std::runtime_error")
    assert "library" in graph.find("std::runtime_error")[0]["tooltip"]
    assert "abstract" in graph.find("Shape")[0]["tooltip"]
    assert graph.find("Crew")[0]["title"] == "Crew ||"
    assert "%" in graph.find("Square")[0]["label"] and "%" not in graph.find("Loner")[0]["label"]
    assert not any("vector" in name for name in graph.names)

    assert set(draw(project, "--search", "squ", view="classes").names) == {
        "Named", "Shape", "Square", "Solid", "Cube"}
    assert draw(project, "--level", 0, view="classes").find("Named")[0]["title"] == "Named [+2]"


@pytest.mark.parametrize("name, start, words", [
    ("g.png", b"\x89PNG", ("--view", "call-graph", "--size", "900x700")),
    ("g.svg", b"<?xml", ("--view", "call-graph", "--compact", "--top-down")),
    ("g.pdf", b"%PDF", ("--view", "classes"))])
def test_the_extension_chooses_the_format(cli, project, tmp_path, name, start, words):
    cli("render", project, "-o", tmp_path / name, *words)
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_library_starts_at_what_nothing_calls_and_a_wide_list_is_cut(draw, tmp_path):
    leaves = [f"leaf{n}" for n in range(200)]
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/lib.c").write_text(
        "".join(f"static void {leaf}(void) {{}}\n" for leaf in leaves)
        + "void lone(void) {}\nvoid wide(void) {" + "".join(f"{leaf}();" for leaf in leaves) + "}")
    graph = draw(tmp_path / "lib")

    assert graph.names[:2] == ["wide", "lone"]
    assert [node["title"] for node in graph.nodes[2:]] == leaves[:50] + ["150 more…"]


def test_an_openmp_region_hangs_under_its_function(cli, draw, tautline_cc, tmp_path):
    project = tmp_path / "omp"
    project.mkdir()
    (project / "main.c").write_text("""int main(void) {
#pragma omp parallel num_threads(2)
    for (volatile int i = 0; i < 10000000; i++) {}
}
""")
    subprocess.run([tautline_cc, "gcc", "-g", "-fopenmp", "main.c"], cwd=project, check=True)
    cli("record", "-o", tmp_path / "omp.tlrun", "--", project / "a.out")
    graph = draw(project, "--run", tmp_path / "omp.tlrun", "--compact")

    assert graph.nodes[0]["title"] == "main ||" and "GOMP_parallel" not in graph.names
    assert graph.call("main", "[OpenMP").endswith(" 1 call")
    assert graph.find("[OpenMP")[0]["label"].endswith("2×")


def test_a_fortran_run_starts_at_its_main_program(cli, draw, tautline_cc, source_root, tmp_path):
    shutil.copy(source_root / "tests/programs/heat.f90", tmp_path)
    subprocess.run([tautline_cc, "gfortran", "-O1", "-g", "-fno-inline", "heat.f90", "-o", "heat"],
                   cwd=tmp_path, check=True)
    cli("record", "-o", tmp_path / "heat.tlrun", "--", tmp_path / "heat")
    graph = draw(tmp_path / "heat.tlrun")

    assert graph.names[0] == "rod" and "main" not in graph.names
    assert graph.calls("rod::sweep", "heat::relax")


def test_a_state_s_name_stays_text(cli, draw, tmp_path):
    trace = tmp_path / "in.trace"
    trace.write_bytes(HEADER.encode() + b'push 0 S a <b>&amp;\\N\xff\npush 1 S a inner\n'
                      b'pop 2 S a\npop 3 S a\n')
    graph = draw(trace)

    assert graph.names == ["<b>&amp;amp;\\\\N\ufffd", "inner"]
    assert "1.00 s" in graph.edges[0]["label"]
    cli("render", trace, "--view", "call-graph", "-o", tmp_path / "g.png",
        env={"G_DEBUG": "fatal-warnings"})


def test_what_cannot_be_drawn_is_explained(cli, project, tmp_path):
    def fail(status, *words, path=project, name="g.png", **options):
        return cli("render", path, "-o", tmp_path / name, *words, status=status, **options).stderr

    calls = ("--view", "call-graph")
    assert "Install Graphviz" in fail(1, *calls, "--compact", env={"PATH": str(tmp_path)})
    assert "scale(double)" in fail(1, *calls, "--function", "scale")
    assert "No function is named" in fail(1, *calls, "--function", "cale")
    assert "no classes" in fail(1, "--view", "classes", path=project / "run.tlrun")
    assert "needs a run" in fail(2, *calls, "--threshold", 1)
    assert "needs --function" in fail(2, *calls, "--callers")
    assert "--level takes" in fail(2, *calls, "--level", "deep")
    assert "need --view call-graph" in fail(2, "--view", "flame", "--compact")
    assert ".dot" in fail(2, *calls, name="g.txt")
    assert not list(tmp_path.iterdir())
