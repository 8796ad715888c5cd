"""The cache of read traces never changes what a trace holds."""

import fcntl
import os
import random
import resource
import subprocess

import pytest

from paje import HEADER, PLACE, define


@pytest.fixture
def trace(build_folder, tmp_path):
    with open(tmp_path / "a.trace", "wb") as stream:
        subprocess.run([build_folder / "tests/support/synthesise-trace", "4", "20000", "5", "9"],
                       stdout=stream, check=True)
        stream.write(b"oddity\n")
    return tmp_path / "a.trace"


@pytest.fixture
def entries(home):
    return lambda: [path for path in (home / ".cache").glob("tautline/traces/*") if not path.suffix]


def everything(cli, path, *options, **more):
    done = cli("dump", "-u", path, *options, **more)
    return done.stdout, done.stderr, cli.json("report", path, *options, **more)


def test_a_second_open_uses_the_cache(cli, trace, entries):
    fresh = everything(cli, trace, "--no-cache")
    assert "oddity" in fresh[1] and entries() == []
    assert everything(cli, trace) == fresh
    entry, = entries()
    made = entry.stat().st_ctime_ns
    assert everything(cli, trace) == fresh
    assert entry.stat().st_ctime_ns == made


def test_a_change_that_keeps_size_and_date_is_seen(cli, trace):
    before, status = everything(cli, trace), trace.stat()
    with trace.open("r+b") as stream:
        stream.seek(trace.read_bytes().index(b"function_0"))
        stream.write(b"F")
    os.utime(trace, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert before != everything(cli, trace) == everything(cli, trace, "--no-cache")


def test_a_changed_part_is_seen(cli, tmp_path, entries):
    path = tmp_path / "a.ept"
    path.write_text(HEADER + "set 1 S a w\n" * 30000
                    + define("split", f"CreateContainer|{PLACE}|Name string|FileName string")
                    + "split 0 P 0 c part\n")
    assert cli.json("info", path)["incomplete"] and entries()
    for count in (1, 2):
        (tmp_path / "part").write_text("event 1 E c x\n" * count)
        assert cli.json("info", path)["events"] == count


@pytest.mark.parametrize("seed", range(6))
def test_a_damaged_cache_is_read_anew(cli, trace, entries, seed):
    expected = everything(cli, trace)
    entry, = entries()
    status = entry.stat()
    with entry.open("r+b") as stream:
        if seed < 2:
            stream.truncate(seed * status.st_size // 2)
        else:
            last = status.st_size - 8
            stream.seek(last if seed == 2 else random.Random(seed).randrange(last))
            stream.write(b"\x55" * 8)
    os.utime(entry, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert everything(cli, trace) == expected


@pytest.mark.parametrize("room", [0, 500_000])
def test_a_cache_disk_without_room(cli, trace, entries, room):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    assert everything(cli, trace, preexec_fn=limit) == everything(cli, trace, "--no-cache")
    assert entries() == []


def test_no_cache_folder(cli, trace):
    assert (everything(cli, trace, env={"XDG_CACHE_HOME": str(trace)})
            == everything(cli, trace, "--no-cache"))


@pytest.mark.full
def test_a_trace_too_large_to_hold(cli, build_folder, tmp_path):
    maker = subprocess.Popen([build_folder / "tests/support/synthesise-trace", "1", "20000000", "9",
                              "50"], stdout=subprocess.PIPE)

    def limit():
        resource.setrlimit(resource.RLIMIT_DATA, (400 << 20, 400 << 20))
    report = cli.json("report", "-", stdin=maker.stdout, preexec_fn=limit)
    assert maker.wait() == 0
    assert sum(function["calls"] for function in report["functions"]) == 20_000_000


def test_an_abandoned_draft_is_removed(cli, trace, entries, home):
    folder = home / ".cache/tautline/traces"
    folder.mkdir(parents=True)
    (folder / "draft-killed").write_text("x")
    with open(folder / "draft-in-use", "w") as stream:
        print("x", file=stream, flush=True)
        fcntl.flock(stream, fcntl.LOCK_SH)
        cli("info", trace)
    assert [path.name for path in entries() if "draft" in path.name] == ["draft-in-use"]
