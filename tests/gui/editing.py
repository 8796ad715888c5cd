"""What tests of the editor do again and again."""

from harness import wait_for


def editor(app):
    return app.find("Source text")


def wait_for_text(app, text):
    wait_for(lambda: editor(app).text == text, f"the text {text[:40]!r}")


def wait_for_line(app, line):
    view = editor(app)
    wait_for(lambda: view.text[:view.caret].count("\n") + 1 == line, f"the cursor on line {line}")


def wait_for_cursor(app, following):
    """Waits until the text in view goes on with `following` at the cursor."""
    def is_there():
        view = editor(app)
        return view.text[view.caret:].startswith(following)
    wait_for(is_there, f"the cursor before {following!r}")


def wait_for_focus(app):
    wait_for(lambda: editor(app).has("focused"), "the focus in the source")


def file_row(app, name):
    return app.find("Project files").find(name, "label")


def type_at_start(app, text):
    app.key("alt+2")
    wait_for_focus(app)
    app.key("ctrl+Home")
    app.type(text)
    wait_for(lambda: editor(app).text.startswith(text), "the edit")
