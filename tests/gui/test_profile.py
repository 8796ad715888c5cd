"""The Profile tool, on synthetic runs."""

import csv
import re
import sys

import pytest

from harness import wait_for

BUTTON = re.compile("button")
REDUCE = "solver::Unit0<double>::reduce1"


class Profile:
    def __init__(self, app):
        self.app = app
        self.tool = app.find("TlProfileTool")
        app.key("alt+3")
        self.inspector = app.find("TlInspectorTool")

    def show(self, view):
        self.tool.find(view, BUTTON).click()

    def rows(self, name):
        return self.tool.find(name, "tree grid").find_all(role="grid cell", showing=False)

    def wait_for_rows(self, name, accept):
        def accepted():
            rows = self.rows(name)
            return rows and accept([row.name for row in rows]) and rows
        return wait_for(accepted, f"other rows in {name}")

    def wait_for_selected(self, function):
        wait_for(lambda: function in self.inspector.labels(), f"{function} in the Inspector")

    def search(self, text):
        self.tool.find("Search Functions").click()
        self.app.type(text)

    def export(self, item, path):
        self.app.choose("Export", item, within=self.tool)
        self.app.find_window(re.compile("^Export"))
        self.app.key("ctrl+a")
        self.app.type(f"{path}\n")
        wait_for(lambda: path.exists() and path.stat().st_size, "the exported file")


@pytest.fixture
def profile(launch, synthesise):
    return lambda *shape: Profile(launch(synthesise(*shape)))


def test_the_table_selects_sorts_groups_and_exports(profile, tmp_path):
    view = profile(30, 1, 2)
    rows = view.wait_for_rows("Functions", lambda names: names[:2] == ["main", REDUCE])
    rows[1].click()
    view.wait_for_selected(REDUCE)
    view.app.key("Up")
    view.wait_for_selected("main")

    view.tool.find("Function", "button").click()
    view.wait_for_rows("Functions", lambda names: names == sorted(names, key=str.lower))

    view.app.choose("Group By", "File", within=view.tool)
    groups = view.wait_for_rows("Functions", lambda names: names == ["unit0.cc", "unit1.cc"])
    groups[1].click(count=2)
    view.wait_for_rows("Functions", lambda names: len(names) == 12)

    view.export("Export as CSV…", tmp_path / "table.csv")
    with open(tmp_path / "table.csv", newline="") as file:
        assert [record["depth"] for record in csv.DictReader(file)] == ["0"] * 2 + ["1"] * 10


def test_a_search_selects_and_every_view_follows(profile):
    view = profile(30, 1, 1)
    wanted = "mesh::Unit1<double>::update29"
    view.search("UPDATE29\n")
    view.wait_for_selected(wanted)
    view.wait_for_rows("Functions", lambda names: names == [wanted])
    view.app.key("ctrl+f", "Escape")
    view.wait_for_rows("Functions", lambda names: len(names) == 30)

    view.show("Call Tree")
    view.wait_for_rows("Call paths", lambda names: names[0] == "main" and wanted in names)
    view.app.choose("Direction", "Bottom Up", within=view.tool)
    view.wait_for_rows("Call paths", lambda names: len(names) == 30)

    view.show("Callers")
    caller = view.wait_for_rows("Caller", bool)[0]
    name = caller.name
    caller.click()
    view.wait_for_selected(name)
    assert any(label.endswith(wanted) for label in view.tool.labels())
    view.app.key("Return")
    view.wait_for_rows("Callee", lambda names: wanted in names)

    view.show("Overview")
    view.wait_for_rows("Functions of the thread", lambda names: len(names) == 30)


def test_the_flame_graph_moves_zooms_and_exports(profile, tmp_path):
    view = profile(30, 1, 1)
    view.show("Flame Graph")
    graph = view.tool.find("Flame graph")
    wait_for(lambda: graph.description.startswith("main"), "the graph")
    graph.click(x=0.5, y=38)
    view.app.key("Down")
    view.wait_for_selected(REDUCE)
    view.app.key("Return")
    view.tool.find(re.compile(f"Zoomed into {REDUCE}"), "label")
    view.app.key("Escape")
    view.tool.wait_until_gone("Reset Zoom")

    view.search("main")
    view.tool.find("Matches cost 100.0%", "label")
    view.export("Export as SVG…", tmp_path / "flame.svg")
    assert "<svg" in (tmp_path / "flame.svg").read_text()


def test_one_of_many_ranks_can_be_reached(profile):
    view = profile(12, 4096, 1)
    view.show("Overview")
    view.tool.find("Go to Rank or Thread").click()
    view.app.type("3071")
    view.tool.find("Functions of Rank 3071", "label")

    chart = view.tool.find("Costs by thread")
    chart.click(x=30, y=0.9)
    rank = wait_for(lambda: re.match(r"Rank (?!3071)(\d+)", chart.description), "another rank")
    view.app.key("Down")
    view.tool.find(f"Functions of Rank {int(rank[1]) + 1}", "label")
    view.app.key("Return")
    wait_for(lambda: view.tool.find("One Row for Each Bar").has("pressed"), "a row for each bar")
    view.app.key("Right")
    wait_for(lambda: chart.description.startswith("main"), "the first function")
    view.tool.find("The function by thread")

    view.tool.find("Show All Threads", "button").click()
    view.tool.wait_until_gone("Show All Threads", "button")


def test_the_metric_changes_the_costs(profile):
    view = profile(12, 1, 1)
    assert "≈" not in view.wait_for_rows("Functions", bool)[0].description
    view.app.choose("Metric", "CPU time", within=view.tool)
    wait_for(lambda: all("≈" in row.description for row in view.rows("Functions")), "estimates")


def test_an_incomplete_run_says_why(launch, cli, tmp_path):
    path = tmp_path / "killed.tlrun"
    cli("record", "-o", path, "--", sys.executable, "-c", "import os; os.abort()", status=None)
    app = launch(path)

    app.find("TlProfileTool").find("Details", "button").click()
    problem = cli.json("info", path)["problems"][0]
    app.find(re.compile(re.escape(problem)), "label")


def test_a_pinned_tool_keeps_its_metric_to_itself(profile):
    view = profile(12, 1, 1)
    view.app.choose("Menu of Profile", "Pin")
    view.app.choose("Metric", "Calls", within=view.tool)
    rows = wait_for(lambda: [row for row in view.rows("Functions")
                             if re.match(r"Self: \d+ \(", row.description)], "costs in calls")
    name = rows[1].name
    rows[1].click()
    view.wait_for_selected(name)

    view.app.choose("Menu of Profile", "Pin")
    wait_for(lambda: re.match(r"Self: [\d.]+ m?s", view.rows("Functions")[0].description), "times")
