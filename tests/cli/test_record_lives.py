"""Threads, processes and libraries that come and go, with and without instrumentation."""

import os
import shutil
import signal
import subprocess

import pytest
from pytest import approx
from recording import Recording

BOTH_WAYS = pytest.mark.parametrize("instrument", [True, False])


@BOTH_WAYS
def test_short_threads_that_block_every_signal(lab, instrument):
    run = lab.record(lab.build("lives.c", instrument=instrument), "threads")
    cpu = run.profile("cpu")

    assert len(run.info()["locations"]) == 401
    assert cpu.order[0] == "burn"
    assert cpu["burn"]["inclusive"] > 0.3
    if instrument:
        assert cpu.calls("short_thread", "counted", "on_thread_end") == [400, 4000, 400]


@BOTH_WAYS
def test_fork_and_exec(lab, instrument):
    run = lab.record(lab.build("lives.c", instrument=instrument), "fork")
    cpu = run.profile("cpu")

    assert not run.info()["incomplete"]
    assert cpu["in_child"]["inclusive"] == approx(0.3, abs=0.06)
    assert cpu["forks"]["inclusive"] >= cpu["in_child"]["inclusive"]
    assert cpu["burn"]["inclusive"] == approx(0.1, abs=0.04)
    if instrument:
        assert cpu.calls("main", "forks", "in_child", "counted") == [2, 1, 3, 5]


@BOTH_WAYS
def test_libraries_that_share_an_address_keep_their_names(lab, instrument):
    plugins = [lab.build("plugin.c", "gcc", "-shared", "-fPIC", f"-DWORK={name}",
                         instrument=instrument) for name in ("first_work", "other_work")]
    run = lab.record(lab.build("lives.c", instrument=instrument), "libraries", *plugins)
    cpu = run.profile("cpu")

    for name in ("first_work", "other_work"):
        assert cpu[name]["inclusive"] == approx(0.12, abs=0.04)
        assert cpu[name]["calls"] == (2 if instrument else None)
    assert cpu["main"]["inclusive"] >= 0.2


@pytest.mark.parametrize("how, status", [("_exit", 3), ("11", 139), ("6", 134), ("9", 137)])
def test_a_sudden_end_still_gives_a_profile(lab, how, status):
    run = lab.record(lab.build("lives.c"), how, status=status, cwd=lab.folder)
    profile = run.profile()

    assert run.info()["incomplete"]
    assert "incomplete" in run.stderr
    assert profile["counted"]["calls"] == 1234
    assert 0.08 <= profile["burn"]["inclusive"] <= profile["main"]["inclusive"] < 100


def start_waiting(lab, tautline_cli):
    path = lab.new_run_path()
    recorder = subprocess.Popen(
        [tautline_cli, "record", "-o", path, "--", lab.build("lives.c"), "wait"],
        stdout=subprocess.PIPE, text=True, start_new_session=True)
    assert recorder.stdout.readline() == "ready\n"
    return recorder, Recording(lab.cli, path, recorder)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_recording_is_saved(lab, tautline_cli, number):
    recorder, run = start_waiting(lab, tautline_cli)
    recorder.send_signal(number)

    assert recorder.wait(timeout=120) == 128 + number
    assert run.info()["incomplete"]
    assert run.profile()["counted"]["calls"] == 1234


def test_a_run_opens_while_it_is_recorded_and_after_all_is_killed(lab, tautline_cli):
    recorder, run = start_waiting(lab, tautline_cli)
    try:
        assert run.profile()["counted"]["calls"] == 1234
    finally:
        os.killpg(recorder.pid, signal.SIGKILL)
        recorder.wait()

    assert run.info()["incomplete"]
    assert run.profile()["counted"]["calls"] == 1234


def test_a_shell_around_the_program_changes_nothing(lab):
    run = lab.record("sh", "-c", '"$0" replaced; true', lab.build("lives.c"))

    assert not run.info()["incomplete"]
    assert run.profile().order[0] == "burn"


def test_ranks_and_bindings_are_kept(lab):
    cpu = min(os.sched_getaffinity(0))
    script = 'for r in 1 0; do OMPI_COMM_WORLD_RANK=$r taskset -c $1 "$0" replaced; done'
    info = lab.record("sh", "-c", script, lab.build("lives.c"), cpu).info()
    ranks = [(place["rank"], place["binding"]) for place in info["locations"]
             if place["program"].startswith("lives")]

    assert ranks == [(0, str(cpu)), (1, str(cpu))]


def test_the_daemon_of_mpi_is_left_out(lab, tmp_path):
    daemon = shutil.copy(shutil.which("sleep"), tmp_path / "orted")
    run = lab.record("sh", "-c", '"$0" 3 >/dev/null 2>&1 & "$1" replaced', daemon,
                     lab.build("lives.c"))

    assert not run.info()["incomplete"]
    assert "orted" not in [place["program"] for place in run.info()["locations"]]
