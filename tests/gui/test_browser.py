"""The Browser, cards of symbols, References and the search box."""

import re

from browsing import ask, go_to, line, lines, wait_for_lines, wait_for_selected
from editing import wait_for_cursor, wait_for_line
from harness import wait_for
from small_projects import run

FILES = {
    "Makefile": "all:\n",
    "notes.txt": "one\ntwo\nthree\n",
    "shape.h": "struct Shape { virtual int area() const; int colour; };\n"
               "struct Square : Shape {\n    int area() const override;\n"
               + "".join(f"    int side{n:03}();\n" for n in range(200)) + "};\n",
    "main.cc": '#include "shape.h"\n#include <stdlib.h>\n'
               'static int helper() { return atoi("1"); }\n'
               "int measure(const Shape &shape) { return shape.area() + helper(); }\n",
    "square.cc": '#include "shape.h"\nstatic int helper() { return 2; }\n'
                 "int Square::area() const { return helper(); }\n",
}
MENU_ITEM = re.compile("menu item")


def test_browsing_a_project_that_has_never_run(launch, tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    app = launch(tmp_path)
    app.find("Run", "button")
    app.key("alt+3", "ctrl+shift+l")
    browser, inspector = app.find("TlBrowserTool"), app.find("TlInspectorTool")
    app.type("help")
    helpers = wait_for_lines(browser, "Listed functions", ["helper", "helper"])
    assert [row.description for row in helpers] == ["main.cc:3", "square.cc:2"]
    app.key("Down", "Down")
    wait_for_cursor(app, "helper() { return 2")
    wait_for(lambda: {"int helper()", "static"} <= set(inspector.labels()), "its card")

    browser.find("Search names").set_text("")
    browser.find("Files", "button").click()
    line(browser, "Listed files", "main.cc").click()
    browser.find("Functions", "button").click()
    wait_for_lines(browser, "Listed functions", ["helper", "measure"])
    browser.find("List Every File Again", "button").click()

    # A selection from elsewhere is shown, and stays in place when the index changes.
    go_to(app, "side120", "Square::side120")
    wait_for_selected(browser, "Listed functions", "Square::side120")
    place = line(browser, "Listed functions", "Square::side120").box
    app.key("ctrl+End")
    app.type("int aaa(); int aab();")
    app.key("ctrl+s")
    ask(app, "aab", "aab")
    app.key("Escape")
    wait_for(lambda: line(browser, "Listed functions", "Square::side120").box == place, "its place")

    inspector.find("Square", "button").click()
    wait_for_selected(browser, "Listed classes", "Square")
    inspector.find("189 more…", "button")
    marks = [row.description for row in inspector.find_all("area", "grid cell", showing=False)]
    assert marks == ["() const; overrides", "() const; overridden"]

    line(browser, "Listed methods", "area").click(button=3)
    app.find("Find All References", MENU_ITEM, showing=False).activate()
    app.find("1 definition, 1 declaration, 1 call in 3 files", "label")
    call = line(app, "References", re.compile(r"shape\.area\(\)"))
    assert call.description == "4; measure · call via Shape"
    call.click()
    wait_for_cursor(app, "area() + helper")
    line(app, "References", "square.cc").click(count=2)
    wait_for(lambda: len(lines(app, "References")) == 5, "a folded file")

    go_to(app, "notes:3", "notes.txt:3")
    wait_for_line(app, 3)
    commands = ask(app, ">", "Left Panel").find_all(role="grid cell", showing=False)
    assert "Export As…" not in [row.name for row in commands]
    assert commands[0].description == "F9"
    app.key("Escape")
    go_to(app, "go to l", re.compile("^Go to [Ll]ine"))
    app.type("2\n")
    wait_for_line(app, 2)
    go_to(app, "own win", "Open in Own Window")
    app.find_window(re.compile("^Tabs of"))


TEMPLATE = """
template <typename T> __attribute__((noinline)) T spin() {
    volatile T sum = 0;
    for (int i = 0; i < 5000000; i++)
        sum = sum + 1;
    return sum;
}
int main() { return spin<float>() + spin<double>() + spin<double>() < 0; }
"""


def test_a_template_costs_the_sum_of_its_instances(launch, tmp_path):
    (tmp_path / "Makefile").write_text("program: main.cc\n\t$(CXX) -o $@ $<\n")
    (tmp_path / "main.cc").write_text(TEMPLATE)
    app = launch(tmp_path)
    run(app)
    app.key("alt+3", "ctrl+shift+l")
    inspector = app.find("TlInspectorTool")
    inspector.find("All 2 Instances", "label")
    labels = inspector.labels()
    assert labels[labels.index("Calls") + 1] == "3"
    summed = labels[labels.index("Wall time") + 4]
    assert float(summed.rstrip("%")) > 90
    wait_for(lambda: line(app, "Listed functions", "spin").description.endswith(summed),
             "the same share in the Browser")


def test_a_run_without_source_lists_its_functions_by_cost(launch, synthesise):
    app = launch(synthesise(300, 1, 1))
    app.find("Functions")
    app.key("ctrl+shift+l")
    browser = app.find("TlBrowserTool")
    wait_for(lambda: lines(browser, "Listed functions"), "functions")
    go_to(app, "sort by c", "Sort by Cost")

    def shares():
        figures = (re.search(r"([\d.]+)%$", row.description)
                   for row in lines(browser, "Listed functions"))
        return [float(figure[1]) for figure in figures if figure]
    wait_for(lambda: len(found := shares()) > 5 and found == sorted(found, reverse=True)
             and found[0] > found[-1], "falling costs")
