"""What tests of the Browser and the search box do again and again."""

import re

from harness import wait_for


def lines(app, name):
    """The rows on screen in a list of symbols or places, from the top."""
    rows = app.find(name, "grid").find_all(re.compile("."), "grid cell")
    return sorted(rows, key=lambda row: row.box[1])


def wait_for_lines(app, name, expected):
    wait_for(lambda: [row.name for row in lines(app, name)] == expected, f"{expected} in {name}")
    return lines(app, name)


def line(app, name, text):
    return app.find(name, "grid").find(text, "grid cell")


def wait_for_selected(app, name, text):
    wait_for(lambda: line(app, name, text).parent.has("selected"), f"{text} to be selected")


def ask(app, text, result):
    """Types into the search box, and waits for a result. Popovers report wrong positions."""
    app.key("ctrl+k")
    results = app.find("Results", "grid", showing=False)
    app.type(text)
    wait_for(lambda: any(row.parent.has("selected")
                         for row in results.find_all(result, "grid cell", showing=False)),
             f"{result} as the best result")
    return results


def go_to(app, text, result):
    ask(app, text, result)
    app.key("Return")
