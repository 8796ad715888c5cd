"""libtautline-paje as PajeNG reads it, and as it is installed."""

import os
import random
import re
import shlex
import subprocess
import textwrap
from collections import defaultdict

import pytest

from paje_library import Library, pj_dump

NAMES = ["plain", "two words", "x#y", "it's", "0", "1", "é", "%EventDef", "\ttab"]


@pytest.fixture(scope="module")
def paje(build_folder):
    return Library(build_folder / "src/paje/libtautline-paje.so")


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def test_every_kind(paje, tmp_path):
    writer = paje.open(str(tmp_path / "trace"))
    node = paje.define_container_type(paje.root_type(writer), "Node")
    state = paje.define_state_type(node, "State")
    load = paje.define_variable_type(node, "Load", (0, 0.5, 1))
    link = paje.define_link_type(paje.root_type(writer), "Link", node, node)
    work = paje.define_value(state, "work", (1, 0, 0))
    mark = paje.define_value(paje.define_event_type(node, "Event", (0, 0, 0)), "", None)
    send = paje.define_value(link, "send", None)
    root = paje.root(writer)
    a, b = (paje.create_container(root, 0, node, name, {}) for name in ("a", "b"))
    most = {f"F{index}": str(index) for index in range(15)}

    paje.set_state(a, 1, work, most)
    paje.push_state(a, 2, work, {"File": "a.c", "Line": "7", "Empty": "", "Last": "x y"})
    paje.pop_state(a, 3, state, {"Result": "fine"})
    paje.reset_state(a, 4, state, {})
    paje.new_event(a, 5, mark, {})
    paje.trace_file(a, "more of a.paje")
    paje.set_variable(b, 7, load, 4, {})
    paje.add_variable(b, 8, load, 2, {})
    paje.sub_variable(b, 8, load, 0.5, {})
    paje.push_state(b, 9, work, {})
    paje.start_link(root, 2, send, a, "k", {"Size": "8"})
    paje.destroy_container(a, 6, {})
    paje.end_link(root, 3, send, b, "k", {})
    paje.close(writer)

    assert pj_dump(tmp_path / "trace", "-u", "-l", "1") == sorted([
        "Container, 0, 0, 0, 9, 9, 0",
        "Container, 0, Node, 0, 6, 6, a",
        "Container, 0, Node, 0, 9, 9, b",
        "State, a, State, 1.0, 4.0, 3.0, 0.0, work, " + ", ".join(most.values()),
        "State, a, State, 2.0, 3.0, 1.0, 1.0, work,  , x y, fine",
        "State, b, State, 9.0, 9.0, 0.0, 0.0, work",
        'Event, a, Event, 5.0, "',
        "Variable, b, Load, 7.0, 8.0, 1.0, 4.0",
        "Variable, b, Load, 8.0, 9.0, 1.0, 5.5",
        "Link, 0, Link, 2.0, 3.0, 1.0, send, a, b, k, 8",
    ])


class RandomTrace:
    """Makes calls with no care for the rules, and works out the dump of those that are accepted."""

    def __init__(self, paje, path, seed):
        self.paje, self.random = paje, random.Random(seed)
        self.writer = paje.open(str(path))
        root_type = paje.root_type(self.writer)
        self.node = paje.define_container_type(root_type, "Node")
        self.types = {"State": paje.define_state_type(self.node, "State"),
                      "Event": paje.define_event_type(self.node, "Event", None),
                      "Load": paje.define_variable_type(self.node, "Load", None),
                      "Link": paje.define_link_type(self.node, "Link", self.node, self.node)}
        self.values = {kind: {name: paje.define_value(self.types[kind], name, None)
                              for name in NAMES} for kind in ("State", "Event", "Link")}
        self.containers, self.stacks, self.halves, self.lines = {}, defaultdict(list), {}, []

    def pop(self, name, time, count):
        stack = self.stacks[name]
        for _ in range(count):
            start, value = stack.pop()
            self.lines.append(f"State, {name}, State, {start:f}, {time:f}, {time - start:f}, "
                              f"{len(stack):f}, {value}")

    def state(self, name, time, fields):
        call = self.random.choice(["push"] * 3 + ["pop"] * 3 + ["set", "reset"])
        value = self.random.choice(NAMES)
        opens = call in ("push", "set")
        what = self.values["State"][value] if opens else self.types["State"]
        if self.paje.attempt(f"{call}_state", self.containers[name], time, what, fields):
            self.pop(name, time, {"push": 0, "pop": 1}.get(call, len(self.stacks[name])))
            self.stacks[name] += [(time, value)] if opens else []

    def event(self, name, time, fields):
        value = self.random.choice(NAMES)
        what = self.values[self.random.choice(["Event", "Event", "State"])][value]
        if self.paje.attempt("new_event", self.containers[name], time, what, fields):
            self.lines.append(f"Event, {name}, Event, {time:f}, {value}")

    def variable(self, name, time, fields):
        self.paje.attempt(self.random.choice(["set", "add", "sub"]) + "_variable",
                          self.containers[name], time, self.types["Load"], 1, fields)

    def link(self, name, time, fields):
        half = self.random.choice(["start", "end"])
        value = self.random.choice(["plain"] * 8 + ["1"])
        key = f"key {int(time) // 8 + self.random.randrange(2)}"
        where = self.random.choice(list(self.containers))
        if self.paje.attempt(f"{half}_link", self.containers[name], time,
                             self.values["Link"][value], self.containers[where], key, fields):
            halves = self.halves.setdefault((name, key), {})
            halves[half] = (time, where)
            if len(halves) == 2:
                (start, source), (end, target) = halves["start"], halves["end"]
                self.lines.append(f"Link, {name}, Link, {start:f}, {end:f}, {end - start:f}, "
                                  f"{value}, {source}, {target}, {key}")

    def destroy(self, name, time):
        for (owner, key), halves in list(self.halves.items()):
            if owner == name and len(halves) == 1:
                self.paje.cancel_link(self.containers[name], self.types["Link"], key)
                del self.halves[owner, key]
        if self.paje.attempt("destroy_container", self.containers[name], time, {}):
            self.pop(name, time, len(self.stacks[name]))

    def write(self, steps):
        for step in range(steps):
            if step % 100 == 0:
                name = f"node {step}"
                self.containers[name] = self.paje.create_container(
                    self.paje.root(self.writer), 0, self.node, name, {})
            name = self.random.choice(list(self.containers)[-3:])
            time = (step + self.random.randrange(40)) / 4
            fields = {field: self.random.choice(NAMES + [""])
                      for field in self.random.sample("ABC", self.random.randrange(3))}
            if self.random.random() < 0.01:
                self.destroy(name, time)
            self.random.choice([self.state, self.state, self.link, self.link, self.event,
                                self.variable])(name, time, fields)
        for name in self.containers:
            self.destroy(name, steps)
        self.paje.close(self.writer)


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_accepted_reads_back(paje, cli, tmp_path, seed):
    trace = RandomTrace(paje, tmp_path / "trace", seed)
    trace.write(3000)
    dump = pj_dump(tmp_path / "trace")
    own = cli("dump", tmp_path / "trace")
    assert (sorted(own.stdout.splitlines()), own.stderr) == (dump, "")
    lines = [line for line in dump if not line.startswith(("Container", "Variable"))]
    assert lines == sorted(trace.lines)
    for kind in ("State", "Event", "Link"):
        assert sum(line.startswith(kind) for line in lines) > 50


def test_two_threads(build_folder, tmp_path):
    run(build_folder / "tests/bench/paje-writer", tmp_path / "trace", "mixed", "10000", "2")
    kinds = [line.split(",")[0] for line in pj_dump(tmp_path / "trace")]
    assert [kinds.count(kind) for kind in ("State", "Event", "Link")] == [10000] * 3


@pytest.fixture(scope="module")
def prefix(build_folder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    run("meson", "install", "-C", build_folder, "--no-rebuild", "--destdir", folder)
    return next(folder.rglob("include/tautline-paje.h")).parents[1]


@pytest.fixture(scope="module")
def build_against(prefix):
    package = next(prefix.rglob("tautline-paje.pc"))
    flags = shlex.split(run("pkg-config", f"--define-variable=prefix={prefix}", "--cflags",
                            "--libs", package))

    def build(source, program, *compiler):
        run(*compiler, "-Wall", "-Wextra", "-Wpedantic", "-Werror", source, *flags,
            f"-Wl,-rpath,{package.parents[1]}", "-o", program)
        return program
    return build


@pytest.fixture(scope="module")
def convert_csv(prefix, build_against, tmp_path_factory):
    example = prefix / "share/doc/tautline/paje-example"
    folder = tmp_path_factory.mktemp("example")
    program = build_against(example / "csv-to-paje.c", folder / "csv-to-paje", "cc")

    def convert(edit=lambda text: text):
        (folder / "in.csv").write_bytes(edit((example / "intervals.csv").read_text()).encode())
        done = subprocess.run([program, example / "intervals.plist", "in.csv", "out.paje"],
                              cwd=folder, capture_output=True, text=True)
        return done.stderr if done.returncode else pj_dump(folder / "out.paje", "-u", "-l", "2")
    return convert


def test_example(convert_csv):
    lines = convert_csv()
    assert len(lines) == 3 + 8
    assert "State, core 1, Activity, 1.25, 4.50, 3.25, 1.00, optimise, then emit, 5" in lines
    assert "State, core 2, Activity, 3.00, 5.20, 2.20, 0.00, compile, 6" in lines
    assert convert_csv(lambda text: "\ufeff" + text.replace("\n", "\r\n") + "\r\n") == lines


@pytest.mark.parametrize("row, message", [
    ("core 1,late,4,5", "in.csv:10: The interval overlaps that of line 5"),
    ("core 1,odd,9,8", "in.csv:10: The end is before the start"),
    ("core 1,odd,9,5,10,5", "in.csv:10: Expected two names and two numbers"),
])
def test_example_refuses(convert_csv, row, message):
    assert message in convert_csv(lambda text: text + row)


def test_manual_and_exports_follow_the_header(prefix):
    header = (prefix / "include/tautline-paje.h").read_text()
    manual = (prefix / "share/man/man3/tautline-paje.3").read_text()
    library = next(prefix.rglob("libtautline-paje.so.1"))

    documented = set(re.findall(r"\w+", manual))
    assert set(re.findall(r"\b(?:tlpaje|TLPAJE_ERROR)_\w+", header)) <= documented
    assert set(run("nm", "-D", "--defined-only", "-j", library).split()) == set(
        re.findall(r"\btlpaje_\w+", header))
    needed = re.findall(r"NEEDED\s+(\S+)", run("objdump", "-p", library))
    assert [name for name in needed if not name.startswith(("ld-", "libpthread"))] == ["libc.so.6"]


def test_manual_example_as_cxx(prefix, build_against, tmp_path):
    manual = (prefix / "share/man/man3/tautline-paje.3").read_text()
    source = re.search(r"\.SH EXAMPLES\n\.EX\n(.*?)\.EE", manual, re.S)[1].replace("\\-", "-")
    (tmp_path / "hello.cc").write_text(source)
    run(build_against(tmp_path / "hello.cc", tmp_path / "hello", "c++", "-std=c++11"), cwd=tmp_path)
    assert "State, main, Call, 0.5, 2.0, 1.5, 0.0, solve" in pj_dump(tmp_path / "hello.paje", "-l1")


def test_locale_with_a_decimal_comma(build_against, tmp_path):
    (tmp_path / "charmap").write_text("CHARMAP\n<U0000>..<U007F> \\x00\nEND CHARMAP\n")
    (tmp_path / "source").write_text('LC_NUMERIC\ndecimal_point "<U002C>"\nthousands_sep ""\n'
                                     "grouping -1\nEND LC_NUMERIC\n")
    # It complains of the categories that are left out.
    subprocess.run(["localedef", "-c", "-f", "./charmap", "-i", "./source", "./comma"],
                   cwd=tmp_path, capture_output=True)
    (tmp_path / "main.c").write_text(textwrap.dedent(r"""
        #include <locale.h>
        #include <stdio.h>
        #include <tautline-paje.h>
        int main(void) {
            const char plist[] = "{variables = ({name = V; color = (0.5, 0, 0)})}";
            setlocale(LC_NUMERIC, "comma");
            TlpajeWriter *writer = tlpaje_open_fd(1);
            tlpaje_parse_hierarchy(writer, plist, sizeof plist - 1, "");
            tlpaje_set_variable(tlpaje_root(writer), 1.5,
                                tlpaje_find_type(tlpaje_root_type(writer), "V"), 1.5e30, NULL, 0);
            return tlpaje_close(writer) || printf("%g", 1.5) < 0;
        }"""))
    output = run(build_against(tmp_path / "main.c", tmp_path / "main", "cc"),
                 env={**os.environ, "LOCPATH": tmp_path})
    assert output.endswith('"0.5 0 0" V\n4 1.5 ^1 0 1.4999999999999999e+30\n10 1.5 0 0\n1,5')
