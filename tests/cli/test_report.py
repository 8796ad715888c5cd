"""tautline-cli report."""

import csv
import io
import sys

import pytest

KEYS = {"name", "file", "line", "calls", "self", "inclusive", "estimate"}


@pytest.fixture
def run(synthesise):
    return synthesise(60, 2, 2)


def test_json_lists_every_function_by_falling_self_cost(cli, run):
    report = cli.json("report", run)
    costs = [function["self"] for function in report["functions"]]

    assert (report["metric"], report["unit"]) == ("wall", "s")
    assert len(costs) == 60 and costs == sorted(costs, reverse=True)
    assert sum(costs) == pytest.approx(report["total"])
    assert all(set(function) == KEYS for function in report["functions"])
    # It recurs, and still counts once.
    assert report["functions"][0]["name"] == "main"
    assert report["functions"][0]["inclusive"] == pytest.approx(report["total"])


def test_an_inlined_function_is_an_estimate_without_calls(cli, run):
    inlined, = (function for function in cli.json("report", run)["functions"]
                if "::assemble3(std::vector" in function["name"])
    assert inlined["calls"] is None and inlined["estimate"]


def test_csv_agrees_with_json(cli, run):
    text = cli("report", run, "--csv", "--metric", "cpu", text=False).stdout.decode()
    records = list(csv.DictReader(io.StringIO(text, newline="")))
    functions = cli.json("report", run, "--metric", "cpu")["functions"]

    assert text.count("\r\n") == text.count("\n") == 61
    for record, function in zip(records, functions, strict=True):
        assert record["name"] == function["name"]
        assert float(record["self"]) == pytest.approx(function["self"])
        assert record["calls"] == ("" if function["calls"] is None else str(function["calls"]))


def test_text_is_aligned_and_brief(cli, run):
    lines = cli("report", run).stdout.splitlines()
    header, rows = lines[2], lines[3:23]

    assert lines[0].startswith("Wall time:") and "4 threads" in lines[0]
    assert all(row[header.index("Source"):].startswith("unit") for row in rows)
    assert not any("std::vector" in row for row in rows)
    assert lines[-1].startswith("Showing 20 of 60 rows")
    assert "Showing" not in cli("report", run, "--limit", 0).stdout


@pytest.mark.parametrize("grouping, count", [("class", 4), ("namespace", 4), ("file", 3),
                                             ("module", 2)])
def test_groups_share_out_the_total(cli, run, grouping, count):
    report = cli.json("report", run, "--group-by", grouping)
    assert len(report["functions"]) == count
    assert sum(group["self"] for group in report["functions"]) == pytest.approx(report["total"])


@pytest.mark.parametrize("words, status, cause", [
    (["--metric", "joules"], 1, "wall, cpu, calls"),
    (["--json", "--csv"], 2, "either"),
    (["--group-by", "colour"], 2, "colour"),
    (["--limit", "-1"], 2, "negative"),
])
def test_wrong_options_are_named(cli, run, words, status, cause):
    done = cli("report", run, *words, status=status)
    assert cause in done.stderr and not done.stdout


def test_problems_go_to_standard_error(cli, tmp_path):
    path = tmp_path / "killed.tlrun"
    cli("record", "-o", path, "--", sys.executable, "-c", "import os; os.abort()", status=None)
    problems = cli.json("info", path)["problems"]
    done = cli("report", path)

    assert problems
    assert all(problem in done.stderr and problem not in done.stdout for problem in problems)
