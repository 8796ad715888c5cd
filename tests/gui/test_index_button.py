"""The index in the header bar."""

from editing import editor
from harness import wait_for
from small_projects import make_project


def test_a_problem_leads_to_its_line_and_goes_once_it_is_mended(launch, tmp_path):
    folder = tmp_path / "project"
    make_project(folder)
    (folder / "broken.c").write_text("int good;\nint bad(void) { return missing; }\n")
    app = launch(folder)

    button = app.find("Source Index", "button")
    button.children[0].activate()
    app.find("broken.c:2")
    app.key("Return")
    wait_for(lambda: "missing" in editor(app).text, "the source")
    app.key("ctrl+Home")
    app.type("int missing;\n")
    app.key("ctrl+s")
    app.wait_until_gone("Source Index", "button")
