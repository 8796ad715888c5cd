"""The whole loop on the example: run, click the slow function, edit, run again."""

import re

from harness import wait_for
from small_projects import function_rows, run, saved_runs, top_function

HOT = "grid::LayeredGround::conductivity"
SIZE = 96


def is_in_hot_function(editor):
    """Whether the cursor lies between the function's first line and its closing brace."""
    body = re.search(r"^double LayeredGround::conductivity.*?^}", editor.text, re.M | re.S)
    return body is not None and body.start() <= editor.caret <= body.end()


def shown_calls(app):
    row, = (row for row in function_rows(app) if row.name == HOT)
    return int(re.sub(r"\D", "", re.search(r"\bCalls:? ([^;]+)", row.description)[1]))


def move_line_up(app, editor, words, count):
    """Cuts the line with `words`, and pastes it `count` lines higher."""
    before = editor.text
    editor.set_caret(before.rindex("\n", 0, before.index(words)) + 1)
    app.key("shift+Down", "ctrl+x", *["Up"] * count, "ctrl+v")
    wait_for(lambda: len(now := editor.text) == len(before) and now != before, "the moved line")


def test_the_loop_on_grid(launch, grid, cli):
    settings = grid / "Grid.tautline"
    settings.write_text(re.sub(r"arguments=.*", f"arguments={SIZE} 1", settings.read_text()))
    app = launch(grid)
    run(app)

    # With no click, the answer is on screen: the costliest function beside its source.
    assert top_function(app).name == HOT
    editor = app.find("Source text")
    wait_for(lambda: is_in_hot_function(editor), "its source")
    calls_before = shown_calls(app)

    app.find("main.cc", "label").click()
    wait_for(lambda: "int main(" in app.find("Source text").text, "another file")
    top_function(app).click()
    wait_for(lambda: is_in_hot_function(app.find("Source text")), "the click to land on its source")

    # Both conductivities are the same along a row, so they move out of the inner loop.
    top_function(app).click(count=2)
    editor = app.find("Source text")
    wait_for(lambda: editor.has("focused"), "the editor to take the keyboard")
    move_line_up(app, editor, "above = conductivity(top)", 1)
    move_line_up(app, editor, "below = conductivity(bottom)", 1)
    app.key("F5")

    history = app.find("Run history")
    wait_for(lambda: [label for label in history.labels() if label.startswith("Run ")]
             == ["Run 2", "Run 1"], "the new run above the old one")
    app.wait_for_status("Finished in")
    assert re.search(r"conductivity\(top\);\s+.*conductivity\(bottom\);\s+for \(int column",
                     (grid / "stencil.cc").read_text())
    wait_for(lambda: shown_calls(app) == calls_before // SIZE, "one call for each row")

    recorded = [next(function["calls"] for function in cli.json("report", path)["functions"]
                     if function["name"].startswith(HOT)) for path in saved_runs(grid)]
    assert sorted(recorded) == [calls_before // SIZE, calls_before]

    history.find("Run 1", "label").click()
    wait_for(lambda: shown_calls(app) == calls_before, "the old run's calls")
