"""The source as hypertext: links, the selected definition, Back and Forward."""

import re

from editing import editor, file_row, wait_for_cursor, wait_for_focus, wait_for_text
from harness import wait_for

SHAPE = """\
#define SIDES 4
struct Shape {
    virtual int count_sides() const { return 0; }
};
struct Square : Shape {
    int count_sides() const override { return SIDES; }
};
int twice(int n);
"""
MAIN = """\
#include "shape.h"
int measure(const Shape &shape) {
    int total = /* é */ twice(1);
    return total + shape.count_sides();
}
int main() {
    Square square;
    return measure(square);
}
"""
TWICE = '#include "shape.h"\n' + "\n" * 200 + "int twice(int n) {\n    return 2 * n;\n}\n"


def make_project(folder, files):
    (folder / "Makefile").write_text("all:\n")
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


def wait_for_definition(app, description):
    wait_for(lambda: editor(app).description == description, f"{description} to stand out")


def put_cursor(app, following):
    editor(app).set_caret(editor(app).text.index(following))


def follow(app, name, destination):
    wait_for_focus(app)
    put_cursor(app, name)
    app.key("F12")
    wait_for_cursor(app, destination)


def select_by_click(app, x, y, description):
    """Clicks until the index has come."""
    def stands_out():
        editor(app).click(x, y)
        return editor(app).description == description
    wait_for(stands_out, f"{description} to stand out")


def test_links_and_history_hold_while_the_text_is_edited(launch, tmp_path):
    app = launch(make_project(tmp_path, {"shape.h": SHAPE, "main.cc": MAIN, "twice.cc": TWICE}))
    file_row(app, "main.cc").click()
    wait_for_text(app, MAIN)
    select_by_click(app, 0.9, 48, "measure, lines 2 to 5")
    wait_for_cursor(app, "\n    return total")

    # Another program moves the target, unknown to the index.
    (tmp_path / "twice.cc").write_text("\n" * 50 + TWICE)
    follow(app, "wice(1)", "twice(int n) {")
    wait_for_definition(app, "twice, lines 252 to 254")
    follow(app, "twice(int n) {", "twice(int n);")
    app.key("alt+Left")
    wait_for_cursor(app, "twice(int n) {")
    app.xdotool("click", 8)
    wait_for_cursor(app, "wice(1)")
    wait_for_definition(app, "measure, lines 2 to 5")

    app.key("Home")
    app.type("int added = SIDES;\n")
    wait_for_definition(app, "measure, lines 2 to 6")
    follow(app, "total +", "total =")
    app.key("shift+F12")
    app.find(re.compile("1 definition, 1 use"), "label")
    app.key("alt+2")
    follow(app, "Square square", "Square : Shape")
    app.key("alt+Left")
    wait_for_cursor(app, "Square square")

    put_cursor(app, "count_sides")
    app.key("F12")
    app.find(re.compile(r"^Shape::count_+sides"), re.compile("menu item"))
    app.find(re.compile(r"^Square::count_+sides"), re.compile("menu item")).activate()
    wait_for_cursor(app, "count_sides() const override")

    # The target has moved, and the index does not know yet.
    wait_for_focus(app)
    app.key("ctrl+Home")
    app.type("// one\n// two\n")
    follow(app, "SIDES;", "SIDES 4")
    file_row(app, "main.cc").click()
    wait_for(lambda: "added" in editor(app).text, "main.cc")
    editor(app).point(150, 8)
    app.xdotool("keydown", "ctrl", "click", 1, "keyup", "ctrl")
    wait_for_text(app, "// one\n// two\n" + SHAPE)
    app.key("alt+Left")
    wait_for(lambda: "added" in editor(app).text, "main.cc")

    editor(app).click(150, 8, button=3)
    assert not app.find("Show in Call Graph", re.compile("menu item")).has("sensitive")
    app.find("Go to Definition", re.compile("menu item")).activate()
    wait_for(lambda: editor(app).text.startswith("// one"), "shape.h")
    app.key("alt+Left")
    wait_for(lambda: "added" in editor(app).text, "main.cc")
    wait_for_focus(app)

    # A new name is only guessed at, until it is saved.
    put_cursor(app, "SIDES;")
    app.key("F12")
    app.find("With This Name", "label")
    app.key("Escape")
    wait_for_focus(app)
    app.key("ctrl+b")

    def shows_card():
        app.key("ctrl+i")
        return app.find_all("Information Card", showing=False)
    assert any("SIDES" in text for text in wait_for(shows_card, "the macro's card")[0].labels())


def test_a_fortran_name_is_found_in_any_case(launch, tmp_path, cli):
    source = """\
module heat
contains
  subroutine relax(x)
    real :: x
    do i = 1, 9000000
      x = x + sin(x)
    end do
  end subroutine
end module
program main
  use heat
  x = 1
  call RELAX(x)
  print *, x
end program
"""
    make_project(tmp_path, {"heat.f90": source, "Makefile": "heat: heat.f90\n\t$(FC) -o $@ $<\n"})
    cli("run", tmp_path)
    app = launch(tmp_path)
    wait_for_text(app, source)
    app.key("alt+2")
    wait_for_focus(app)
    put_cursor(app, "RELAX")
    app.key("F12")
    wait_for(lambda: 3 <= source[:editor(app).caret].count("\n") + 1 <= 8, "the cursor in relax")
    assert not app.find_all(re.compile("since it was indexed"))
    app.key("alt+Left")
    wait_for_cursor(app, "RELAX")
