"""A tour of Grid through all the source tools."""

import re

from browsing import go_to, line, wait_for_selected
from editing import editor, wait_for_cursor, wait_for_focus
from harness import wait_for


def wait_for_node(view, start, *texts):
    def is_there():
        description = view.description
        return description.startswith(start) and all(text in description for text in texts)
    wait_for(is_there, f"the keyboard on {start!r} with {texts}")


def follow(app, name, destination):
    app.key("alt+2")
    wait_for_focus(app)
    editor(app).set_caret(editor(app).text.index(name))
    app.key("F12")
    wait_for_cursor(app, destination)


def test_the_tour_of_grid(launch, grid):
    app = launch(grid)
    app.find("Run", "button")
    go_to(app, "main", "main")
    wait_for_cursor(app, "main(int argc")

    follow(app, "Solver solver(", "Solver {")
    app.key("ctrl+shift+l")
    wait_for_selected(app, "Listed classes", "grid::Solver")
    line(app, "Listed methods", "multiply").click()
    wait_for_cursor(app, "multiply(Field<double> &in, Field<double> &out) {")

    follow(app, "exchange_borders(", "exchange_borders(int rank, Field<double> &field) {")
    wait_for_selected(app, "Listed methods", "exchange_borders")
    app.key("alt+Left")
    wait_for_cursor(app, "exchange_borders(rank_")
    wait_for_selected(app, "Listed methods", "multiply")

    app.key("ctrl+shift+h")
    classes = app.find("Graph of classes")
    wait_for(lambda: classes.has("focused") and classes.description, "the classes")
    app.key("0", "Home")
    wait_for_node(classes, "grid::Operator", "Folded")
    app.key("Right")
    wait_for_node(classes, "grid::Operator", "Unfolded")
    app.key("Right")
    wait_for_node(classes, "grid::Stencil", "Folded: 2 subclasses")
    app.key("Right")
    wait_for_node(classes, "grid::Stencil", "Unfolded")
    app.key("Right")
    wait_for_node(classes, "grid::LayeredGround")
    wait_for_cursor(app, "LayeredGround : public Stencil")
    wait_for_selected(app, "Listed classes", "grid::LayeredGround")

    app.key("ctrl+shift+g")
    calls = app.find("Graph of calls")
    wait_for_node(calls, "main(", "Level 0")
    app.key("3")
    app.find(re.compile(r"^[23]\d nodes"), "label")
    app.find("Compact", "label").click()
    app.find(re.compile(r"^\d+ functions"), "label")
    go_to(app, "team::team", "grid::Team::Team")
    wait_for_cursor(app, "Team(int ranks)")
    app.key("ctrl+shift+g")
    wait_for_node(calls, "grid::Team::Team", "Constructor")
    app.key("ctrl+i")
    card = app.find("Information Card", showing=False).labels()
    assert {"grid::Team::Team(int)", "Constructor", "team.cc:9"} <= set(card)
