"""The Timeline tool."""

import re

import pytest

from harness import wait_for

TRACE = """\
%EventDef PajeDefineContainerType 0
% Name string
% Type string
%EndEventDef
%EventDef PajeDefineStateType 1
% Name string
% Type string
%EndEventDef
%EventDef PajeCreateContainer 2
% Time date
% Type string
% Container string
% Name string
%EndEventDef
%EventDef PajeSetState 3
% Time date
% Type string
% Container string
% Value string
%EndEventDef
0 Rank 0
1 Task Rank
2 0 Rank 0 first
2 0 Rank 0 second
3 0 Task first read
3 0 Task second idle
3 40 Task first solve
3 60 Task second <solve>
3 99 Task first write
3 100 Task first write
"""
FIRST_LANE = 62  # pixels from the top
SECOND_LANE = 105


class Timeline:
    def __init__(self, app):
        self.app = app
        self.lanes = app.find("Timeline Lanes")

    def wait_for(self, pattern):
        return wait_for(lambda: re.search(pattern, self.lanes.description), pattern)

    def read_range(self, title):
        found = re.search(title + r" .*, from (\S+) s to (\S+) s", self.lanes.description)
        return found and tuple(float(time) for time in found.groups())

    def wait_for_view(self, is_wanted):
        def find():
            view = self.read_range("Showing")
            return view and is_wanted(*view) and view
        return wait_for(find, "another view")


@pytest.fixture
def trace(tmp_path):
    path = tmp_path / "two.trace"
    path.write_text(TRACE)
    return path


def test_zoom_click_and_range(launch, trace):
    app = launch(trace)
    timeline = Timeline(app)
    whole = timeline.wait_for_view(lambda start, end: start <= 0 and end >= 100)

    timeline.lanes.click(0.25, FIRST_LANE, button=4, count=4)
    zoomed = timeline.wait_for_view(lambda start, end: 25 < end - start < 27)
    assert 5 < zoomed[0] < 20
    app.key("d")
    timeline.wait_for_view(lambda start, end: start > zoomed[0])
    app.key("0")
    timeline.wait_for_view(lambda *view: view == whole)
    app.key("BackSpace")
    timeline.wait_for_view(lambda start, end: end - start < 27)
    app.key("0")
    timeline.wait_for_view(lambda *view: view == whole)

    timeline.lanes.click(0.9, SECOND_LANE)
    timeline.wait_for("Selected: <solve>\nsecond")
    app.key("Up")
    timeline.wait_for("Selected: solve\nfirst")
    app.key("alt+3")
    app.find("TlInspectorTool").find(re.compile("first"), "label")

    # The Profile follows while the button is still down, and the drag is one step of the history.
    timeline.lanes.point(0.2, FIRST_LANE)
    app.xdotool("mousedown", 1)
    for x in (0.25, 0.3, 0.35):
        timeline.lanes.point(x, FIRST_LANE)
    profile = app.find("TlProfileTool")
    profile.find(re.compile(r"[\d.]+\s–\s[\d.]+ s"), "label")
    app.xdotool("mouseup", 1)
    start, end = wait_for(lambda: timeline.read_range("Range:"), "a range")
    assert 0 < start < end < 40 and "Selected: solve" in timeline.lanes.description
    app.key("f")
    timeline.wait_for_view(lambda first, last: 0 < first < start and end < last < 45)
    app.key("alt+Left")
    wait_for(lambda: not timeline.read_range("Range:"), "all time")
    timeline.wait_for("Selected: solve")


def test_double_click_shows_source(launch, tmp_path):
    (tmp_path / "solver.c").write_text("int solve(void);\n")
    trace = tmp_path / "placed.trace"
    trace.write_text(TRACE.replace("% Value string", "% Value string\n% File string\n% Line int")
                     .split("3 0 Task")[0] + "3 0 Task first solve solver.c 1\n2 9 Rank 0 last\n")
    app = launch(trace)
    timeline = Timeline(app)
    timeline.wait_for("Showing")

    timeline.lanes.click(0.5, FIRST_LANE, count=2)
    wait_for(lambda: app.find("Source text").text.startswith("int solve"), "the source")


def test_search_legend_and_export(launch, trace, tmp_path):
    app = launch(trace)
    timeline = Timeline(app)
    timeline.wait_for("Showing")

    app.key("ctrl+f")
    app.type("SOLVE\n")
    timeline.wait_for("Selected: solve\nfirst")
    app.find("2 matches", "label")
    app.key("Return")
    timeline.wait_for("Selected: <solve>\nsecond")

    app.key("ctrl+l")
    app.find("Types and Values").find("<solve>", re.compile("check")).click()
    app.find("1 match", "label")
    saved = wait_for(lambda: list(app.home.glob(".local/state/tautline/legends/*")), "the legend")
    assert "hidden=true" in saved[0].read_text()

    picture = tmp_path / "shown.svg"
    app.choose("Export Timeline", "Picture as SVG…")
    app.find_window("Export Picture")
    app.key("ctrl+a")
    app.type(f"{picture}\n")
    wait_for(picture.exists, "the picture")
    assert f'height="{timeline.lanes.box[3]}px"' in picture.read_text()[:400]
