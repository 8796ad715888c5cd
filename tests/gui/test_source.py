"""Source pages, the Inspector, Files, Runs and the gestures that they share."""

import re

import pytest

from editing import editor, file_row, type_at_start, wait_for_line, wait_for_text
from harness import wait_for
from small_projects import run, saved_runs

MAKEFILE = "program: main.c lib/work.c\n\t$(CC) -O2 -o $@ $^\n"
MAIN = """int main(void) { double light(void), heavy(void); return light() + heavy() < 0; }
"""
WORK = """\
double light(void) { volatile double s = 0; for (int i = 0; i < 1e7; i++) s += i; return s; }
""" + "\n" * 300 + """\
double heavy(void) {
    volatile double s = 0;
    for (int i = 0; i < 6e7; i++) s += i;
    return s;
}
"""
HOT_LINE = 304
MEASURED = re.compile("text as it was measured")


@pytest.fixture
def project(tmp_path, cli):
    """A project with one run."""
    folder = tmp_path / "it's \"é\" & <b>"
    (folder / "lib").mkdir(parents=True)
    (folder / "Makefile").write_text(MAKEFILE)
    (folder / "main.c").write_text(MAIN)
    (folder / "lib/work.c").write_text(WORK)
    cli("run", folder)
    return folder


def wait_for_hot_line(app, line):
    app.find(re.compile(f"^Line {line} · "), "button")


def inspector(app):
    if not app.find_all("TlInspectorTool"):
        app.find("Right Panel", "button").activate()
    return app.find("TlInspectorTool")


def run_row(app, name):
    return app.find("Run history").find(name, "label")


def open_project(launch, project):
    app = launch(project)
    wait_for_hot_line(app, HOT_LINE)
    return app


def test_costs_follow_edits_and_an_old_run_shows_its_own_text(launch, project):
    app = open_project(launch, project)
    wait_for_line(app, HOT_LINE)
    type_at_start(app, "// one\n// two\n")
    wait_for_hot_line(app, HOT_LINE + 2)
    app.key("F7")
    wait_for_line(app, HOT_LINE + 2)

    run(app)
    edited = "// one\n// two\n" + WORK
    assert (project / "lib/work.c").read_text() == edited
    app.wait_until_gone("Edited", "button")

    run_row(app, "Run 1").click()
    app.find(MEASURED)
    wait_for_text(app, WORK)
    wait_for_hot_line(app, HOT_LINE)
    assert not editor(app).has("editable")

    app.find("Edit Current File", "button").click()
    wait_for_text(app, edited)
    run_row(app, "Run 2").click()
    wait_for_hot_line(app, HOT_LINE + 2)
    assert editor(app).has("editable")


def test_a_file_changed_or_deleted_outside_never_gets_the_costs(launch, project):
    app = open_project(launch, project)
    (project / "lib/work.c").write_text("// moved\n" + WORK)
    app.find(MEASURED)
    app.find("Edit Current File", "button").click()
    wait_for_text(app, "// moved\n" + WORK)
    app.wait_until_gone("Line costs")

    (project / "lib/work.c").unlink()
    app.find(re.compile("moved or deleted"), "label")
    wait_for_text(app, WORK)
    app.find("Line costs")


def test_a_failed_save_and_a_conflict_lose_nothing(launch, project):
    path = project / "lib/work.c"
    app = open_project(launch, project)
    type_at_start(app, "// mine\n")
    path.chmod(0o444)
    app.key("ctrl+s")
    app.find(re.compile("was not saved. It is read-only"), "label")
    assert path.read_text() == WORK

    path.chmod(0o640)
    path.write_text("// theirs\n")
    app.key("ctrl+s")
    overwrite = app.find("Overwrite", "button")
    assert path.read_text() == "// theirs\n"
    assert editor(app).text == "// mine\n" + WORK

    overwrite.click()
    wait_for(lambda: path.read_text() == "// mine\n" + WORK, "the saved edit")
    assert path.stat().st_mode & 0o777 == 0o640


def test_closing_asks_about_unsaved_edits(launch, project):
    path = project / "lib/work.c"
    app = open_project(launch, project)
    type_at_start(app, "// dropped\n")
    app.key("ctrl+w")
    app.find("Discard", "button").activate()
    app.wait_until_gone("Source text")
    assert path.read_text() == WORK

    file_row(app, "work.c").click()
    wait_for_text(app, WORK)
    type_at_start(app, "// kept\n")
    app.key("ctrl+q")
    app.find("Cancel", "button").activate()
    app.wait_until_gone("Discard", "button")
    assert path.read_text() == WORK

    editor(app).click()
    app.key("ctrl+q")
    app.find("Save", "button").activate()
    app.wait_for_exit()
    assert path.read_text() == "// kept\n" + WORK


def test_crlf_and_latin_1_files_keep_their_bytes(launch, tmp_path):
    files = {"windows.c": (b"int a;\r\nint b;", b"x\r\n"),
             "latin.c": (b"/* caf\xe9s! */\n", b"x\n")}
    (tmp_path / "Makefile").write_text(MAKEFILE)
    for name, (content, _) in files.items():
        (tmp_path / name).write_bytes(content)

    app = launch(tmp_path)
    for name, (content, added) in files.items():
        file_row(app, name).click()
        wait_for_text(app, content.decode("latin-1"))
        type_at_start(app, "x")
        app.key("Return", "ctrl+s")
        wait_for(lambda: (tmp_path / name).read_bytes() == added + content, f"{name} saved")


def test_files_follow_the_disk_and_share_one_preview_tab(launch, project):
    app = open_project(launch, project)
    for name in ("main.o", "new.c"):
        (project / name).write_text("int fresh;\n")
    file_row(app, "new.c").click()
    wait_for_text(app, "int fresh;\n")
    labels = app.find("Project files").labels()
    assert "main.o" not in labels and ".tautline" not in labels
    assert float(file_row(app, "work.c").description.rstrip("%")) > 50

    app.key("Up")
    wait_for_text(app, MAKEFILE)
    assert not editor(app).has("focused")
    assert len(app.find_all("TlSourcePage", showing=False)) == 1

    app.key("Return")
    wait_for(lambda: editor(app).has("focused"), "the focus in the source")
    file_row(app, "main.c").click()
    wait_for_text(app, MAIN)
    assert len(app.find_all("TlSourcePage", showing=False)) == 2

    (project / "new.c").unlink()
    app.find("Project files").wait_until_gone("new.c")


def test_the_gestures_on_a_line(launch, project):
    app = open_project(launch, project)
    file_row(app, "main.c").click()
    wait_for_text(app, MAIN)
    app.find("Line costs").click(10, 8, button=2)
    assert "main" in app.find("Information Card", showing=False).labels()
    assert "heavy" in inspector(app).labels()
    app.key("Escape")

    app.find("Line costs").click(10, 8, button=3)
    app.find("Copy Name", re.compile("menu item")).activate()
    inspector(app).find("main", "label")
    type_at_start(app, "//")
    app.key("ctrl+v")
    wait_for_text(app, "//main" + MAIN)

    file_row(app, "work.c").click()
    wait_for_text(app, WORK)
    editor(app).click(0.6, 8)
    inspector(app).find("light", "label")
    app.key("ctrl+l")
    app.type(f"{HOT_LINE}\n")
    wait_for_line(app, HOT_LINE)
    app.key("ctrl+Return")
    inspector(app).find("heavy", "label")

    app.key("ctrl+f")
    app.type("LIGHT")
    app.find("1 of 1", "label")
    wait_for_line(app, 1)


def test_a_pinned_page_stops_following(launch, project):
    app = open_project(launch, project)
    type_at_start(app, "")
    app.key("ctrl+period")
    file_row(app, "work.c").click()
    wait_for(lambda: len(app.find_all("TlSourcePage", showing=False)) == 2, "a second page")
    editor(app).click(0.6, 8)
    wait_for_hot_line(app, 1)
    assert app.find_all(re.compile(f"^Line {HOT_LINE} · "), "button", showing=False)


def answer(app, title, text):
    app.find_window(re.compile(title))
    app.type(text + "\n")
    app.wait_until_gone("Save", "button")


def test_names_notes_and_deletions_survive_a_restart(launch, project, cli):
    cli("run", project)
    app = open_project(launch, project)
    run_row(app, "Run 1").click()
    app.key("F2")
    answer(app, "Rename", "<b>before</b>")
    run_row(app, "<b>before</b>").click(button=3)
    app.find("Annotate…", re.compile("menu item")).activate()
    answer(app, "Annotate", "slow & steady")
    run_row(app, "slow & steady")

    run_row(app, "Run 2").click()
    app.key("Delete")
    app.find("Delete", "button").activate()
    app.find("Run history").wait_until_gone("Run 2")
    assert len(saved_runs(project)) == 1
    wait_for_hot_line(app, HOT_LINE)
    run_row(app, "slow & steady").click()
    app.key("ctrl+q")
    app.wait_for_exit()

    app = open_project(launch, project)
    run_row(app, "slow & steady")
    labels = app.find("Run history").labels()
    assert "<b>before</b>" in labels and "Run 2" not in labels
