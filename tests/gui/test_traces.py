"""A trace's window, apart from the Timeline: opening, problems, the matrix, ranges and export."""

import csv
import os
import re

from harness import wait_for
from paje import FIRST_LINE, HEADER, define
from small_projects import fill, save_as

BUTTON = re.compile("button")
TWO_PHASES = HEADER + define(
    "call", "PushState|Time date|Type string|Container string|Value string"
    "|File string|Line int|Tag string") + """\
call 0 S a early solver.c 2 <first>
push 0 S b early
start 1 L 0 data a k1
end 2 L 0 data b k1
set 20.000000001 S a late
set 20.000000001 S b late
start 70 L 0 data b k2
end 71 L 0 data a k2
destroy 100 P a
destroy 100 P b
"""


def function_names(profile):
    rows = profile.find("Functions", "tree grid").find_all(role="grid cell", showing=False)
    return [row.name for row in rows]


def test_a_slow_trace_can_be_cancelled_and_problems_are_listed(launch, tmp_path):
    pipe = tmp_path / "pipe.trace"
    os.mkfifo(pipe)
    app = launch(pipe)
    app.find_window("Reading “pipe.trace”").find("Cancel", "button").click()
    app.find("Open File…", "list item").click()

    trace = tmp_path / "odd.trace"
    trace.write_text(HEADER + "pop 1 S a\nevent 2 E a tick\n")
    app.find_window("Open a File")
    app.type(f"{trace}\n")
    window = app.find_window("odd.trace")
    window.find("1 Problem", "button").click()
    window.find(re.compile(f"^Skipped pops.* at line {FIRST_LINE}\\.$"), "label")
    assert not window.find_all(re.compile("^(Build|Run|Left Panel)$"), BUTTON)

    app.key("alt+1")
    window.find("This Run Has No Profile", "label")
    app.key("alt+9")
    window.find("No Links", "label")


def test_a_range_limits_the_profile_the_matrix_and_the_export(launch, tmp_path, cli):
    trace = tmp_path / "phases.trace"
    trace.write_text(TWO_PHASES)
    (tmp_path / "solver.c").write_text("int main(void) {\n    early();\n}\n")
    app = launch(trace)
    profile = app.find("TlProfileTool")
    inspector = app.find("TlInspectorTool")
    timeline = app.find("TlTimelineTool").find(role="image")
    wait_for(lambda: function_names(profile) == ["late", "early"], "both functions")

    timeline.point(0.5, 0.8)
    app.xdotool("mousedown", 1)
    timeline.point(0.9, 0.8)
    app.xdotool("mouseup", 1)
    wait_for(lambda: function_names(profile) == ["late"], "the range's function")
    inspector.find("Selected Time", "label")

    app.key("alt+9")
    matrix = app.find("TlMatrixTool")
    cells = matrix.find("Links by sender and receiver")
    wait_for(lambda: cells.description.startswith("rank a → rank a"), "the matrix")
    app.key("Down")
    wait_for(lambda: cells.description.startswith("rank b → rank a\nLinks: 1 (100"), "b's link")
    inspector.find("Profile of rank b", "label")
    app.choose("Export", "Export as CSV…", within=matrix)
    save_as(app, "Export Matrix", tmp_path / "pairs.csv")
    with open(tmp_path / "pairs.csv", newline="") as file:
        assert [row["sender"] for row in csv.DictReader(file)] == ["rank b"]

    app.find_window("phases.trace")
    app.key("ctrl+shift+e")
    dialog = app.find_window("Export as Paje")
    assert 20 < float(dialog.find(re.compile("^From"), "text box").text) < 70
    fill(dialog, From=10, To=80)
    dialog.find("rank a", "checkbox").click()
    dialog.find("Export…", "button").click()
    save_as(app, "Save the Trace", tmp_path / "cut.trace")
    app.find(re.compile("without 1 link that crosses the cut"), "label")
    states = [line.split(", ") for line in cli("dump", tmp_path / "cut.trace").stdout.splitlines()
              if line.startswith("State")]
    assert [(s[1], round(float(s[3])), round(float(s[4]))) for s in states] == [
        ("rank b", 10, 20), ("rank b", 20, 80)]

    matrix.find("Show All Time", "button").click()
    inspector.wait_until_gone("Selected Time")
    assert not app.find_all("Source text")
    timeline.click(0.2, 70)
    wait_for(lambda: {"20.000000001 s", "Tag", "<first>"} <= set(inspector.labels()), "the state")
    inspector.find("solver.c:2", BUTTON).click()
    assert "early();" in app.find("Source text").text
