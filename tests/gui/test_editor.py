"""Typing, finding, replacing, the search in the project, and drafts."""

import re

from editing import (editor, file_row, type_at_start, wait_for_cursor, wait_for_focus,
                     wait_for_text)
from harness import wait_for
from small_projects import MAKEFILE

MAIN = "int main(void) {\r\n\tint sum = 0, Sum = 1, sums = 2;\r\n\treturn sum;\r\n}"
BOM = "\ufeff"


def make_files(folder, files):
    for name, text in {"Makefile": MAKEFILE, **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


def open_file(app, name, text):
    file_row(app, name).click(count=2)
    wait_for_text(app, text)
    wait_for_focus(app)


def test_typing_replacing_and_building_from_the_keyboard(launch, tmp_path):
    app = launch(make_files(tmp_path, {"main.c": BOM + MAIN}))
    open_file(app, "main.c", MAIN)
    assert {"Tabs: 4", "UTF-8 with BOM", "CRLF"} <= set(app.find("TlSourcePage").labels())

    app.key("ctrl+h")
    app.type("sum")
    app.find("1 of 4", "label")
    app.key("alt+w", "Return")
    app.find("2 of 3", "label")
    app.key("alt+c", "alt+r", "ctrl+a")
    app.type("s(um")
    app.find(re.compile("missing"), "label")
    app.type(")")
    app.key("ctrl+h")
    app.type("\\1_total")
    app.key("Return")
    wait_for(lambda: editor(app).text.count("um_total") == 1, "one replacement")
    editor(app).click()
    app.key("ctrl+z")
    app.find("Replace All", "button").click()
    wait_for_text(app, re.sub(r"\bsum\b", "um_total", MAIN))
    app.key("ctrl+z")
    wait_for_text(app, MAIN)

    # With nowhere to go, Back and Forward leave the text alone.
    editor(app).set_caret(MAIN.index("0,"))
    app.key("ctrl+shift+a", "alt+Right", "alt+Right", "alt+Left")
    app.key("ctrl+l")
    app.type("2:6\n")
    app.find("Ln 2, Col 6", "label")
    assert editor(app).text == MAIN
    app.key("End")
    app.type("\nif (sums) {\nsum++;\n}\nwrong")
    app.key("ctrl+slash", "ctrl+Home")
    app.type("\n")
    app.key("ctrl+b")
    app.wait_for_status("Build finished")
    added = "2;\r\n\tif (sums) {\r\n\t\tsum++;\r\n\t}\r\n\t// wrong"
    assert (tmp_path / "main.c").read_bytes().decode() == BOM + "\r\n" + MAIN.replace("2;", added)
    assert editor(app).has("focused")


def test_a_new_file_and_the_search_in_the_project(launch, tmp_path):
    work = "\n" * 200 + "int needle;\nint other, needles;\n"
    app = launch(make_files(tmp_path, {"lib/work.c": work, ".git/notes": "needle"}))
    app.key("ctrl+alt+n")
    app.find_window("New File")
    app.type("new/one.c\n")
    wait_for_focus(app)
    assert (tmp_path / "new/one.c").read_text() == ""

    app.type("needle")
    app.key("shift+Home", "ctrl+shift+f")
    app.find("3 matches in 2 files", "label")
    results = app.find("Matches in the project")
    assert [text for text in results.labels() if not text.isdigit()] == [
        "lib/work.c", "int needle;", "int other, needles;", "new/one.c", "needle"]

    results.find("int needle;", "label").click(count=2)
    wait_for_cursor(app, "needle;")
    wait_for_focus(app)
    app.type("x;\n\n")
    results.find("int other, needles;", "label").click()
    wait_for_cursor(app, "needles;")

    app.key("ctrl+shift+f", "alt+w")
    app.find("1 match in 1 file", "label")


def drafts(home):
    return sorted(home.glob(".local/state/tautline/drafts/*/*.draft"))


def wait_for_draft(home, text):
    def is_kept():
        try:
            return any(text.encode() in draft.read_bytes() for draft in drafts(home))
        except FileNotFoundError:
            return False
    wait_for(is_kept, f"a draft with {text!r}")


def test_the_edits_of_two_windows_come_back_after_a_crash(desktop, launch, tmp_path):
    home = tmp_path / "home"
    project = make_files(tmp_path / "project", {"main.c": "int a;\n", "work.c": "int b;\n"})
    with desktop.launch(project, home=home) as first:
        open_file(first, "main.c", "int a;\n")
        type_at_start(first, "// first\n")
        wait_for_draft(home, "// first\n")
        with desktop.launch(project, home=home) as second:
            open_file(second, "work.c", "int b;\n")
            type_at_start(second, "// second\n")
            wait_for_draft(home, "// second\n")
            assert len(second.find_all("TlSourcePage", showing=False)) == 1
    assert [draft.stat().st_mode & 0o777 for draft in drafts(home)] == [0o600, 0o600]
    (project / "work.c").write_text("int changed;\n")

    app = launch(project, home=home)
    open_file(app, "main.c", "// first\nint a;\n")
    app.find("These unsaved edits were recovered.", "label")
    app.key("ctrl+s")
    wait_for(lambda: len(drafts(home)) == 1, "the saved draft to go")
    assert (project / "main.c").read_text() == "// first\nint a;\n"

    open_file(app, "work.c", "// second\nint b;\n")
    app.find(re.compile("recovered, but the file has changed"), "label")
    app.key("ctrl+q")
    app.find("Discard", "button").activate()
    app.wait_for_exit()
    assert (project / "work.c").read_text() == "int changed;\n"
    assert drafts(home) == []
