"""Reading Paje traces: the format, its repairs and its limits."""

import bz2
import gzip
import lzma
import struct
import subprocess

import pytest

from paje import EVERY_KIND, FIRST_LINE, HEADER, PLACE, corpus, define

KINDS = ("containers", "states", "events", "variables", "links")


@pytest.fixture
def trace(tmp_path):
    def write(content, name="a.trace"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name
    return write


def dump(cli, path, *options, **more):
    return sorted(cli("dump", *options, path, **more).stdout.splitlines())


def pj_dump(path, *options):
    return sorted(subprocess.run(["pj_dump", *options, path], check=True, capture_output=True,
                                 text=True).stdout.splitlines())


def without_faults_of_pj_dump(lines, path):
    """It reads variables as floats, and adds them up so."""
    def is_near(ours, theirs):
        head, _, value = ours.rpartition(", ")
        return head == theirs.rpartition(", ")[0] and ours.startswith("Variable") and (
            float(value) == pytest.approx(float(theirs.rpartition(", ")[2]), rel=1e-6, abs=64))
    theirs = pj_dump(path)
    return [b if is_near(a, b) else a for a, b in zip(lines, theirs)] + lines[len(theirs):]


@pytest.mark.parametrize("path, row", corpus())
def test_the_corpus(cli, path, row, tmp_path):
    info = cli.json("info", path)
    lines = dump(cli, path)
    assert [info[kind] for kind in KINDS] == [
        sum(line.startswith(kind[:-1].title()) for line in lines) for kind in KINDS]

    cli("convert", path, tmp_path / "clean.paje")
    assert dump(cli, tmp_path / "clean.paje", "-u") == dump(cli, path, "-u")
    assert cli.json("info", tmp_path / "clean.paje")["problems"] == []
    subprocess.run(["pj_dump", "-q", tmp_path / "clean.paje"], check=True)

    if row["refusal"] != "-":
        assert info["states"] > 0
    elif path.name == "simgrid-fg126.trace":  # It drops the links at the last instant.
        assert info["links"] == 6 and set(pj_dump(path)) < set(lines)
    elif path.name == "gtg-example.trace":  # It ends at the last line, which is not the latest.
        assert [info[kind] for kind in KINDS] == [int(row[kind]) for kind in KINDS]
        assert lines == pj_dump(tmp_path / "clean.paje")
    else:
        assert [info[kind] for kind in KINDS] == [int(row[kind]) for kind in KINDS]
        assert without_faults_of_pj_dump(lines, path) == pj_dump(path)


def test_every_kind_of_event(cli, trace):
    path = trace(EVERY_KIND)
    assert dump(cli, path) == pj_dump(path)
    assert dump(cli, path, "-u") == pj_dump(path, "-u")
    assert cli.json("info", path)["problems"] == []

    report = cli.json("report", path)
    assert report["functions"][0] == {
        **report["functions"][0], "name": "Work", "calls": 4, "self": 5, "inclusive": 6,
        "file": str(path.with_name("solver.c")), "line": 12}
    assert cli.json("report", path, "--from", 1.5, "--to", 2.25)["total"] == 0.75


@pytest.mark.parametrize("save", [
    gzip.compress, bz2.compress, lzma.compress,
    lambda text: b"\xef\xbb\xbf" + text,
    lambda text: text.replace(b"\n", b"\r\n"),
    lambda text: text.replace(b"\n", b" \t\n\n"),
    lambda text: text.replace(b"\n", b"\r"),
    lambda text: text.rstrip(),
    lambda text: text + bytes(100),
    lambda text: text.replace(b"% Type", b"% EntityType").replace(b"% Start", b"% Source"),
    lambda text: text.replace(b'"rank a"', b"'rank a'"),
    lambda text: text.replace(b"S a w", b'"State" "rank a" Work'),
])
def test_a_file_as_people_save_it(cli, trace, save):
    saved = trace(save(EVERY_KIND.encode()), "saved")
    expected = dump(cli, trace(EVERY_KIND))
    assert dump(cli, saved) == expected
    assert cli.json("info", saved)["problems"] == []
    with saved.open("rb") as stream:
        assert dump(cli, "-", stdin=stream) == expected


@pytest.mark.parametrize("events, problem, kept", [
    ("pop 1 S a\npop 2 S a", "pops that have no open state", None),
    ("hello\nworld 1", "no defined event, such as “hello”", None),
    ("push 1 S\npush 1 S a", "too few fields", None),
    ("push 1 S a w x\npush 1 S b w x", "too many fields", "State, rank b"),
    ("push 1,5 S a w\npush x S a w", "time is no number, such as “1,5”", None),
    ("let 1 V a NA\nlet 1 V a nan", "value is no number", None),
    ("add 1 V a 2\nsub 1 V b 2", "before being set", "-2.000000"),
    ("push 1 S c w\npush 1 S d w", "used before being created", "State, d, State"),
    ("push 1 X a w\nevent 1 Y a w", "without being defined", "State, rank a, X"),
    ("push 1 V a w\nlet 1 S a 1", "wrong kind", None),
    ("push 1 S 0 w\nevent 1 E 0 x", "parent type", "State, 0, State"),
    ("start 1 L 0 m a 1\nstart 1 L 0 m a 2", "links that have no end", None),
    ("create 1 P 0 a again\ncreate 1 P 0 b again", "in use", "0, again"),
    ('push 1 S a "x y\npush 1 S b "x y', "quotes that were open", ", x y"),
])
def test_repairs_are_counted_and_listed(cli, trace, events, problem, kept):
    path = trace(f"{HEADER}{events}\n")
    found, = cli.json("info", path)["problems"]
    assert problem in found and found.endswith(f": 2, at lines {FIRST_LINE}, {FIRST_LINE + 1}.")
    lines = dump(cli, path)
    assert any(kept in line for line in lines) if kept else len(lines) == 3
    cli("convert", path, path.with_suffix(".paje"))
    assert len(pj_dump(path.with_suffix(".paje"))) == len(lines)


def test_time_that_goes_back_is_put_in_order(cli, trace):
    events = ["let 1 V a 1", "set 1 S a x", "add 2 V a 5", "set 2 S a y", "let 3 V a 2",
              "set 3 S a z"]
    path = trace(HEADER + "\n".join(events[:2] + events[4:] + events[2:4]) + "\n")
    assert "time goes back: 2" in cli.json("info", path)["problems"][0]
    assert dump(cli, path) == pj_dump(trace(HEADER + "\n".join(events), "sorted"))


def test_links_that_share_a_key_pair_in_order(cli, trace):
    path = trace(HEADER + "start 1 L 0 m a k\nstart 2 L 0 m a k\n"
                 "end 3 L 0 m b k\nend 5 L 0 m b k\n")
    assert [line.split(", ")[5] for line in dump(cli, path) if line.startswith("Link")] == [
        "2.000000", "3.000000"]


def test_a_container_that_is_created_late_keeps_what_came_before(cli, trace):
    lines = dump(cli, trace(HEADER + "push 1 S c w\ncreate 2 P 0 c Late\npop 3 S c\n"))
    assert len(lines) == 5 and lines[-1].startswith("State, Late, State, 1.000000, 3.000000")


def test_a_file_that_was_cut_short_opens_up_to_the_cut(cli, trace):
    text = HEADER + "".join(f"set {n} S a v{n * n % 997}\n" for n in range(40000))
    info = cli.json("info", trace(text[:-9]))
    assert (info["states"], info["incomplete"]) == (39999, True)
    assert info["problems"] == [
        f"Skipped the last line, in which the file was cut short: 1, at line {FIRST_LINE + 39999}."]

    packed = gzip.compress(text.encode(), 1)
    info = cli.json("info", trace(packed[:len(packed) // 2]))
    assert 15000 < info["states"] < 25000 and info["incomplete"]
    assert "cut short or damaged after line" in info["problems"][0]


def test_split_traces(cli, trace):
    trace("push 1 S c w\npop 2 S c\npop 3 S c\n", "part 1")
    trace(define("other", f"NewEvent|{PLACE}|Value string") + "other 1 E a x\n", "part2")
    path = trace(HEADER + define("split", f"CreateContainer|{PLACE}|Name string|FileName string")
                 + define("more", "TraceFile|Container string|Type string|Filename string")
                 + 'split 0 P 0 c "part 1"\nmore a P part2\nmore a P a.ept\nmore a P lost\n'
                 + "split 0 P 0 d 0\ndestroy 9 P c\n", "a.ept")
    info = cli.json("info", path)
    assert (info["states"], info["events"], info["incomplete"]) == (1, 1, True)
    missing, repaired = info["problems"]
    assert "lost" in missing and repaired.endswith("line part 1:3.")


def test_nanoseconds_survive_a_clock_that_starts_long_ago(cli, trace):
    path = trace(HEADER + "push 1700000000.000000001 S a w\npop 1700000000.000000004 S a\n")
    cli("convert", path, path.with_suffix(".paje"))
    for each in (path, path.with_suffix(".paje")):
        assert cli.json("report", each)["total"] == pytest.approx(3e-9, rel=1e-9)
        assert cli.json("info", each)["duration"] == pytest.approx(3e-9, rel=1e-9)
        assert dump(cli, each) == pj_dump(path)


@pytest.mark.parametrize("content, cause", [
    (b"", "empty"),
    (b"int main(void) {}\n", "not a trace"),
    (struct.pack("<1000d", *range(1000)), "not a trace"),
    (gzip.compress(b"notes\n"), "not a trace"),
    (EVERY_KIND.encode("utf-16"), "UTF-16"),
    (HEADER + "x" * 3_000_000, "longer than the limit"),
    (HEADER + "push 1 S a w\n" * 20000, f"line {FIRST_LINE + 16384}. States may be nested 16384"),
    (HEADER + "".join(f"CT t{n + 1} t{n} t\n" for n in range(300)), "nested 256 deep"),
    (HEADER + "create 0 P y x x\ncreate 0 P x y y\n", "not in themselves"),
    (HEADER + "".join(f"ST t{n} P t\n" for n in range(70000)), "65536 types"),
    (HEADER + define("wide", "PopState" + "|x int" * 2000), "1024 fields"),
], ids=lambda value: value if isinstance(value, str) and len(value) < 60 else "")
def test_a_refusal_is_one_line(cli, trace, content, cause):
    done = cli("info", trace(content), status=1)
    assert cause in done.stderr and done.stderr.count("\n") == 1 and done.stdout == ""


def test_convert_cuts_by_time_and_container(cli, trace, tmp_path):
    path, out = trace(EVERY_KIND), tmp_path / "cut.trace"
    done = cli("convert", path, out, "--from", 1.5, "--to", 3, "--container", "*k a")
    assert "Left out 1 link" in done.stderr
    assert pj_dump(out)[1:] == [
        "Container, 0, Process, 1.5, 3, 1.5, rank a",
        "State, rank a, State, 1.500000, 3.000000, 1.500000, 0.000000, Work",
        "State, rank a, State, 2.000000, 3.000000, 1.000000, 1.000000, a, b # c"]

    before = out.read_bytes()
    assert "No container" in cli("convert", path, out, "--container", "z", status=1).stderr
    assert "from 0 to 9" in cli("convert", path, out, "--from", 10, status=1).stderr
    assert "earlier" in cli("convert", path, out, "--from", 2, "--to", 1, status=2).stderr
    assert ".paje" in cli("convert", path, tmp_path / "a.txt", status=2).stderr
    assert out.read_bytes() == before


def test_convert_renames_what_a_reader_would_mistake(cli, trace, tmp_path):
    cli("convert", trace(HEADER + define("leave", f"PopState|{PLACE}|Value string")
                         + "push 1 S a ^1\nleave 2 S a why\n"), tmp_path / "out.paje")
    assert pj_dump(tmp_path / "out.paje", "-u")[-1].endswith("0.000000, ^1_, why")
