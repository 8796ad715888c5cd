"""Sampling with no rebuild, and the time that a program spends waiting."""

import subprocess

import pytest
from pytest import approx

BUILDS = pytest.mark.parametrize("flags, instrument", [
    (("-fomit-frame-pointer",), False), (("-O0",), False), ((), True)])


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_stacks_need_no_frame_pointer_and_no_rebuild(lab, compiler):
    run = lab.record(lab.build("basic.c", compiler, "-fomit-frame-pointer", instrument=False))
    cpu = run.profile("cpu")

    assert cpu.order[:2] == ["heavy", "inlined_part"]
    assert cpu["heavy"]["calls"] is None
    assert cpu["middle"]["inclusive"] == approx(0.45, abs=0.06)
    assert cpu["main"]["inclusive"] == approx(cpu.total, rel=0.05)
    assert "Sampling only" in run.info()["metadata"]["method"]


def test_deep_recursion_keeps_the_root_of_its_stack(lab):
    cpu = lab.record(lab.build("control.c", instrument=False), "recursion").profile("cpu")

    assert cpu["main"]["inclusive"] >= cpu["pong"]["inclusive"] >= 0.15


@BUILDS
def test_waits_show_where_they_happen_and_helpers_do_not(lab, flags, instrument):
    run = lab.record(lab.build("waits.c", "gcc", *flags, instrument=instrument), "helpers")
    wall, cpu, idle = (run.profile(metric) for metric in ("wall", "cpu", "idle"))
    helpers = ("parked_helper", "polling_helper")

    assert wall["nap"]["self"] > 0.3
    assert wall["read_input"]["self"] > 0.3
    assert wall["main"]["inclusive"] > 1
    assert cpu.order[0] == "compute"
    assert cpu.cost("nap") < 0.05
    for name in helpers:
        assert wall.cost(name) < idle[name]["self"] / 4


@BUILDS
def test_a_thread_that_main_waits_for_is_not_idle(lab, flags, instrument):
    wall = lab.record(lab.build("waits.c", "gcc", *flags, instrument=instrument), "join").profile()

    assert wall.order[0] == "nap"
    assert wall["napping_worker"]["inclusive"] > 0.3


@pytest.mark.parametrize("instrument", [True, False])
def test_output_status_errno_and_blocking_calls_are_unchanged(lab, instrument):
    run = lab.record(lab.build("waits.c", instrument=instrument), "undisturbed", status=7)

    assert (run.stdout, run.stderr) == ("0 0 3\n", "to standard error\n")


def test_input_reaches_the_program(lab):
    assert lab.record("cat", input="é\n").stdout == "é\n"


def test_an_instrumented_program_writes_nothing_by_itself(lab, tmp_path, home):
    program = lab.build("basic.c")
    before = sorted(home.rglob("*"))
    done = subprocess.run([program], cwd=tmp_path, capture_output=True, text=True, check=True)

    assert done.stdout.split()[1] == "195"
    assert list(tmp_path.iterdir()) == []
    assert sorted(home.rglob("*")) == before


def test_no_perf_event_is_opened(lab, tautline_cli, tmp_path):
    log = tmp_path / "calls"
    subprocess.run(["strace", "-f", "-o", log, "-e", "trace=perf_event_open,timer_create",
                    tautline_cli, "record", "-o", tmp_path / "a.tlrun", "true"], check=True)

    assert "timer_create" in log.read_text()
    assert "perf_event_open" not in log.read_text()
