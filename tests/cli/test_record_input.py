"""What `record` and `tautline-cc` make of awkward programs, places and compilers."""

import os
import shutil
import subprocess

import pytest
from recording import PROGRAMS


@pytest.fixture
def sources(tmp_path):
    folder = tmp_path / "l'été \"à\" $HOME"
    folder.mkdir()
    for name in ("basic.c", "work.h"):
        shutil.copy(PROGRAMS / name, folder)
    return folder


def compile_in(folder, *command):
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_odd_paths_and_what_a_run_keeps(cli, tautline_cc, sources):
    for words in (["init", "-q"], ["add", "."],
                  ["-c", "user.name=t", "-c", "user.email=t@example.org", "commit", "-qm", "t"]):
        subprocess.run(["git", *words], cwd=sources, check=True)
    commit = compile_in(sources, "git", "rev-parse", "HEAD").stdout.strip()
    compile_in(sources, tautline_cc, "gcc", "-O2", "-fwrapv", "-c", "basic.c").check_returncode()
    compile_in(sources, tautline_cc, "gcc", "basic.o", "-o", "a b").check_returncode()
    cli("record", "-o", "r ü.tlrun", "--", "./a b", "x y", cwd=sources)

    moved = shutil.move(sources / "r ü.tlrun", sources.parent)
    shutil.rmtree(sources)
    metadata = cli.json("info", moved)["metadata"]
    assert metadata["command"] == "'./a b' 'x y'"
    assert metadata["commit"] == commit
    assert "-fwrapv" in metadata["compiler"]
    assert metadata["cpu"]
    top = cli.json("report", moved, "--metric", "cpu")["functions"][0]
    assert (top["name"], top["file"]) == ("heavy", str(sources / "basic.c"))


def test_a_moved_source_is_named(cli, sources):
    compile_in(sources, "gcc", "-O2", "-g", "basic.c").check_returncode()
    (sources / "basic.c").rename(sources / "elsewhere.c")
    done = cli("record", "-o", "a.tlrun", "./a.out", cwd=sources)

    assert "basic.c” is no longer where it was compiled" in done.stderr


def test_a_stripped_program_is_split_by_address(lab):
    run = lab.record(lab.build("basic.c", "gcc", "-s", instrument=False))
    cpu = run.profile("cpu")

    assert "is stripped" in run.stderr
    assert "+0x" in cpu.order[0]
    assert 0.5 < cpu[cpu.order[0]]["self"] / cpu.total < 0.8


def test_a_separate_debug_file_is_found(lab, tmp_path):
    program = shutil.copy(lab.build("basic.c", instrument=False), tmp_path / "p")
    for words in (["--only-keep-debug", "p", "p.dbg"], ["-S", "--add-gnu-debuglink=p.dbg", "p"]):
        subprocess.run(["objcopy", *words], cwd=tmp_path, check=True)

    assert lab.record(program).profile("cpu").order[:2] == ["heavy", "inlined_part"]


@pytest.mark.parametrize("program, cause", [
    ("./missing", "does not exist"), ("no-such-tool", "was not found"),
    ("./basic.c", "is not executable"), ("./static", "statically linked")])
def test_what_cannot_be_recorded_leaves_nothing(cli, tautline_cc, sources, program, cause):
    if program == "./static":
        compile_in(sources, tautline_cc, "gcc", "-static", "basic.c", "-o", "static")
    done = cli("record", "-o", "a.tlrun", program, cwd=sources, status=1)

    assert cause in done.stderr
    assert not (sources / "a.tlrun").exists()


def test_an_earlier_run_is_never_replaced(lab, cli):
    run = lab.record(lab.build("lives.c"), "replaced")

    assert "already exists" in cli("record", "-o", run.path, "true", status=1).stderr
    assert run.profile()["burn"]["calls"] == 1


def test_a_folder_that_cannot_be_written_is_named(cli):
    assert "/proc/a.tlrun" in cli("record", "-o", "/proc/a.tlrun", "true", status=1).stderr


def test_the_program_survives_when_the_recording_cannot_grow(lab):
    script = 'ulimit -S -f 256; exec "$0" threads'
    run = lab.record("sh", "-c", script, lab.build("lives.c"))

    assert "could not go on writing" in run.stderr
    assert run.info()["incomplete"]
    assert 0 < run.profile()["short_thread"]["calls"] < 400


@pytest.mark.parametrize("words", [
    ["--version"], ["-v"], ["-dumpmachine"], [], ["-E", "basic.c"], ["-MM", "basic.c"],
    ["-c", "missing.c"], ["basic.c", "-o"], ["-Werror", "-c", "-x", "c-header", "work.h"],
    ["-Wall", "-Wextra", "-c", "basic.c"], ["-Werror", "basic.c"]])
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_the_wrapper_passes_output_and_status_through(tautline_cc, sources, compiler, words):
    plain = compile_in(sources, compiler, *words)
    wrapped = compile_in(sources, tautline_cc, compiler, *words)

    assert (wrapped.returncode, wrapped.stdout, wrapped.stderr) == (
        plain.returncode, plain.stdout, plain.stderr)


def test_clang_links_objects_without_a_warning(tautline_cc, sources):
    (sources / "words").write_text("-c 'basic.c'\n-o \"b c.o\"")
    for words in (["@words"], ["b c.o"]):
        done = compile_in(sources, tautline_cc, "clang", "-Werror", *words)
        assert (done.returncode, done.stderr) == (0, "")


def test_a_missing_compiler_is_named(tautline_cc, sources):
    done = compile_in(sources, tautline_cc, "gcc-99", "basic.c")

    assert done.returncode == 127
    assert '"gcc-99" was not found' in done.stderr


def test_an_unknown_compiler_falls_back_to_sampling(lab, tautline_cc, sources):
    compiler = sources / "oldcc"
    compiler.write_text('#!/bin/sh\ncase "$*" in *instrument*) echo unknown >&2; exit 1;; esac\n'
                        'exec gcc "$@"\n')
    compiler.chmod(0o755)
    done = compile_in(sources, tautline_cc, compiler, "-O2", "basic.c")
    run = lab.record(sources / "a.out")

    assert (done.returncode, done.stderr) == (0, "")
    assert run.profile("cpu")["heavy"]["calls"] is None
    assert "Sampling only" in run.info()["metadata"]["method"]


def test_nested_compiler_links_instrument_once(lab, tautline_cc, sources, tmp_path, monkeypatch):
    links, real = tmp_path / "links", tmp_path / "real"
    for folder in (links, real):
        folder.mkdir()
    (real / "mpicc").write_text('#!/bin/sh\nexec gcc "$@"\n')
    (real / "mpicc").chmod(0o755)
    for name in ("gcc", "mpicc"):
        (links / name).symlink_to(tautline_cc)
    monkeypatch.setenv("PATH", f"{links}:{real}:{os.environ['PATH']}")
    monkeypatch.setenv("TAUTLINE_CC_BUILD", "instrumented")
    compile_in(sources, "mpicc", "-s", "-O0", "basic.c").check_returncode()
    run = lab.record(sources / "a.out")

    assert run.profile()["heavy"]["calls"] == 3
    assert run.info()["metadata"]["compiler"].count("-mfentry") == 1
    assert "-O0 -O2" in run.info()["metadata"]["compiler"]
