"""The Call Graph and Classes tools."""

import re

from harness import wait_for
from small_projects import save_as


def wait_for_focus(view, start, *texts):
    """Waits until the node that has the keyboard is described so."""
    def is_there():
        description = view.description
        return description.startswith(start) and all(text in description for text in texts)
    wait_for(is_there, f"the keyboard on {start!r} with {texts}")


def wait_for_summary(tool, pattern):
    return tool.find(re.compile(pattern), "label").name


def test_the_graphs_of_grid(launch, grid, tmp_path):
    app = launch(grid)
    app.find("Run", "button")
    app.find("Draw Classes", "button").click()
    classes = app.find("Graph of classes")
    wait_for_focus(classes, "grid::Operator", "abstract", "Unfolded: 1 subclass")
    app.key("0")
    wait_for_focus(classes, "grid::Operator", "Folded: 1 subclass")
    app.key("Right")
    wait_for_focus(classes, "grid::Operator", "Unfolded")
    app.key("Right")
    wait_for_focus(classes, "grid::Stencil", "Derives from Operator", "Folded: 2 subclasses")
    app.find("stencil.h", "label")
    app.key("ctrl+f")
    app.type("tea")
    wait_for_focus(classes, "grid::Team", "parallel (threads)")
    wait_for_summary(app, "^2 classes")

    app.key("ctrl+shift+g")
    calls = app.find("Graph of calls")
    wait_for_focus(calls, "main(", "Level 0 · Unfolded")
    app.key("1")
    wait_for_summary(app, "^9 nodes, 3 folded")

    # The root lies in the corner, with its handle at its right.
    calls.click(63, 29)
    wait_for_focus(calls, "main(", "Folded: 8 callees")
    calls.click(63, 29)
    wait_for_summary(app, "^9 nodes")
    app.key("3")
    wait_for_summary(app, r"^[23]\d nodes")
    assert "Library" in app.find("Legend of the graph").description
    app.find("Compact", "label").click()
    wait_for_summary(app, r"^2\d functions")

    # A lone root lies in the middle, and stays there when it unfolds.
    app.key("0")
    wait_for_summary(app, "^1 function")
    _, _, width, height = calls.box
    app.key("space")
    wait_for_summary(app, "^9 functions")
    app.key("Right")
    wait_for_focus(calls, "grid::", "Level 1")
    calls.click(width // 2 - 10, height // 2)
    wait_for_focus(calls, "main(")
    app.key("3")
    wait_for_summary(app, r"^2\d functions")

    app.choose("Export Graph", "Export as DOT…")
    save_as(app, "Export Graph", tmp_path / "calls.dot")
    assert (tmp_path / "calls.dot").read_text().count('label="Field::Field') == 1

    app.find_window(re.compile("Grid"))
    app.key("ctrl+shift+g", "t")
    wait_for_summary(app, "nodes")
    app.key("Right", "Down", "Down")
    wait_for_focus(calls, "grid::make_ground", "Level 1", "Unfolded: 1 callee")

    # The folds and the keyboard's place outlast an update of the index.
    app.key("Return")
    wait_for(lambda: not calls.has("focused"), "the keyboard in the source")
    app.key("End")
    app.type(" std::puts(nullptr);")
    app.key("ctrl+s")
    wait_for_focus(calls, "grid::make_ground", "Unfolded: 2 callees")
    wait_for_summary(app, r"^2\d nodes")
    app.key("ctrl+shift+g", "Right")
    wait_for_focus(calls, "puts", "library")
    app.key("Down")
    wait_for_focus(calls, "grid::LayeredGround::LayeredGround", "Constructor")
    app.find("stencil.cc", "label")
    app.key("c")
    wait_for_focus(calls, "grid::LayeredGround::LayeredGround", "Level 0", "1 caller")
    app.key("Left")
    wait_for_focus(calls, "grid::make_ground", "make_ground → LayeredGround::LayeredGround")

    # A method that is selected elsewhere shows its class, whatever the filter.
    app.key("Right")
    wait_for_focus(calls, "grid::LayeredGround::LayeredGround")
    app.key("ctrl+shift+h")
    wait_for_focus(classes, "grid::LayeredGround", "Derives from Stencil")


def test_a_run_without_source_and_without_dot(launch, synthesise, tmp_path):
    app = launch(synthesise(3000, 1, 1), environment={"PATH": str(tmp_path)})
    app.find("Functions")
    app.key("ctrl+shift+g")
    calls = app.find("Graph of calls")
    wait_for_focus(calls, "main", "Wall time")
    app.key("Right", "Right")
    wait_for_focus(calls, "", "Level 2")
    deep = calls.description.splitlines()[0]
    app.find(re.compile("^main  ›  .+  ›  "), "label").click(10)
    wait_for_focus(calls, "main", "Level 0")
    app.key("Right", "Right")
    wait_for_focus(calls, deep, "Level 2")

    app.key("asterisk")
    wait_for_summary(app, "The rest stays folded")
    app.find("Overview of the graph")
    app.key("Escape")
    app.wait_until_gone("Overview of the graph")
    app.key("Home")
    wait_for_focus(calls, "main")
    app.key("0")
    wait_for_summary(app, "^1 node, 1 folded")
    app.key("alt+Left")
    wait_for_focus(calls, deep, "Level 2")

    app.key("t")
    app.find(re.compile("Install Graphviz"), "label")
    app.find("Tree", "label").click()
    wait_for_summary(app, "nodes")
