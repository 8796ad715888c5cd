"""Counts and call paths. The programs spin by their CPU clocks, so load changes no share."""

import pytest
from pytest import approx
from recording import PROGRAMS, line_of

COMPILERS = pytest.mark.parametrize("compiler", ["gcc", "clang"])


@COMPILERS
@pytest.mark.parametrize("flags", [(), ("-O0",), ("-O3", "-fcf-protection", "-no-pie")])
def test_counts_are_exact_and_arguments_arrive(lab, compiler, flags):
    run = lab.record(lab.build("basic.c", compiler, *flags))
    comparisons, result = run.stdout.split()
    profile = run.profile()

    assert result == "195"
    assert profile.calls("main", "middle", "heavy", "tiny", "compare") == [
        1, 1, 3, 3000000, int(comparisons)]
    assert run.stderr == ""


@COMPILERS
def test_inlined_functions_have_samples_and_no_count(lab, compiler):
    run = lab.record(lab.build("basic.c", compiler))
    cpu = run.profile("cpu")

    assert cpu.order[:2] == ["heavy", "inlined_part"]
    assert cpu["inlined_part"]["calls"] is None
    assert cpu["inlined_part"]["inclusive"] == approx(0.15, abs=0.05)
    assert cpu["middle"]["inclusive"] == approx(0.45, abs=0.06)
    assert cpu["heavy"]["file"] == str(PROGRAMS / "basic.c")
    assert cpu["heavy"]["line"] == line_of("basic.c", "void heavy")


def test_only_tiny_hot_functions_are_estimates(lab):
    program = lab.build("basic.c")
    default = lab.record(program).profile()
    timed = lab.record(program, options=["--time-all"]).profile()

    assert not default["heavy"]["estimate"]
    assert default["heavy"]["inclusive"] >= 0.28
    assert not timed["tiny"]["estimate"]
    assert timed["tiny"]["calls"] == 3000000
    assert default["tiny"]["estimate"]


def test_link_time_optimisation_keeps_counts_and_names(lab):
    profile = lab.record(lab.build("basic.c", "gcc", "-flto")).profile()

    assert profile.calls("heavy", "tiny") == [3, 3000000]
    assert profile["heavy"]["file"] == str(PROGRAMS / "basic.c")


@COMPILERS
def test_recursion_counts_once_in_inclusive_time(lab, compiler):
    cpu = lab.record(lab.build("control.c", compiler), "recursion").profile("cpu")

    assert cpu.calls("fibonacci", "ping", "pong", "bottom") == [242785, 5001, 5000, 1]
    for name in ("ping", "pong"):
        assert cpu["bottom"]["inclusive"] <= cpu[name]["inclusive"] <= cpu.total * 1.000001


@COMPILERS
def test_longjmp_leaves_no_function_running(lab, compiler):
    run = lab.record(lab.build("control.c", compiler), "longjmp")
    wall = run.profile()
    calls = run.profile("calls")

    assert wall.calls("skipped", "jumper", "afterwards") == [1001, 1001, 1000]
    assert calls["skipped"]["inclusive"] == 2002
    assert wall.order[0] == "catcher"


@COMPILERS
def test_tail_calls_keep_their_callers(lab, compiler):
    run = lab.record(lab.build("control.c", compiler), "tail")
    calls = run.profile("calls")
    half = 5000000 if compiler == "gcc" else 5000

    assert calls.calls("is_even", "is_odd", "target") == [half + 1, half, 2]
    assert calls["jumps_directly"]["inclusive"] == 2
    assert calls["jumps_indirectly"]["inclusive"] == 2
    assert calls["jumps_to_library"]["inclusive"] == 100
    assert run.profile()["jumps_directly"]["inclusive"] >= 0.08


@COMPILERS
@pytest.mark.parametrize("stack", ["same", "altstack"])
@pytest.mark.parametrize("options", [[], ["--time-all"]])
def test_signal_handlers_inside_hooks_lose_no_call(lab, compiler, stack, options):
    run = lab.record(lab.build("control.c", compiler), stack, options=options)
    profile = run.profile()

    assert profile.calls("on_alarm", "shared") == [int(word) for word in run.stdout.split()]
    assert profile.total <= run.info()["duration"] * 1.1


@COMPILERS
def test_coroutines(lab, compiler):
    cpu = lab.record(lab.build("control.c", compiler), "coroutines").profile("cpu")

    assert cpu.calls("step", "afterwards") == [100, 100]
    assert cpu.order[0] == "step"


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_exceptions_templates_and_overloads(lab, compiler):
    run = lab.record(lab.build("objects.cc", compiler))
    calls = run.profile("calls")

    assert calls.calls("shapes::Circle::draw() const", "shapes::Guard::~Guard()",
                       "shapes::recover()", "shapes::Circle::~Circle()") == [500, 500, 500, 1]
    assert calls["shapes::Circle::draw() const"]["inclusive"] == 500
    assert calls["shapes::paint(shapes::Shape const&)"]["inclusive"] == 1500
    assert calls.calls("int shapes::twice<int>(int)", "double shapes::twice<double>(double)",
                       "overloaded(int)", "overloaded(double)") == [1, 2, 1, 2]
    assert run.profile("cpu").order[0].startswith("main")


def test_fortran_modules_and_contained_procedures(lab):
    run = lab.record(lab.build("heat.f90", "gfortran", "-fno-inline"))
    calls = run.profile("calls")

    assert run.stdout.split() == ["2000", "T"]
    assert calls.calls("rod", "rod::sweep", "heat::relax") == [1, 2000, 2000]
    assert calls["rod::sweep"]["inclusive"] == 4000
    assert calls["heat::relax"]["line"] == line_of("heat.f90", "subroutine relax")


def test_openmp_regions_are_named_after_their_function(lab):
    run = lab.record(lab.build("regions.c", "gcc", "-fopenmp"), env={"OMP_WAIT_POLICY": "passive"})
    profile = run.profile()

    assert profile.calls("main [OpenMP region 0]", "share") == [6, 6]
    assert profile["main [OpenMP region 0]"]["file"] == str(PROGRAMS / "regions.c")
    assert len(run.info()["locations"]) == 3
