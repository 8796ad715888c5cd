"""The welcome window, and each way to open something."""

import re
import subprocess

from harness import wait_for
from small_projects import fill, make_project, run, saved_runs, wait_for_output


def recent_names(app):
    return [row.name for row in app.find("Recent", "list").find_all(role="list item")]


def test_the_example_is_a_private_copy_that_keeps_edits(launch, home, source_root):
    app = launch(home=home)
    app.find("Try the Example", "list item").click()
    app.find_window("Grid").find("Build and Run", "button")
    app.wait_until_gone("Try the Example")
    copy, = home.glob(".local/share/tautline/**/stencil.cc")
    assert copy.read_text() == (source_root / "data/examples/grid/stencil.cc").read_text()

    copy.write_text("// Mine.\n")
    launch("--demo", home=home).find_window("Grid")
    assert copy.read_text() == "// Mine.\n"


def test_a_recent_project_reopens_on_its_latest_run(launch, home, tmp_path, cli):
    older = make_project(tmp_path / "older")
    newer = make_project(tmp_path / "newer & better")
    cli("run", older)
    for project in older, newer:
        app = launch(project, home=home)
        app.key("ctrl+q")
        app.wait_for_exit()

    app = launch(home=home)
    assert [name.split()[0] for name in recent_names(app)] == ["newer", "older"]
    app.find("newer & better", "label")
    app.find("Remove newer & better from the List", "button").click()
    wait_for(lambda: recent_names(app) == ["older"], "one recent item")

    app.find("older", "list item").click()
    window = app.find_window("older")
    assert "static double spin" in window.find("Source text").text
    app.key("ctrl+shift+n")
    assert recent_names(app) == ["older"]


def test_a_path_that_cannot_be_opened_is_explained(launch, tmp_path):
    app = launch(tmp_path / "gone.tlrun")
    app.find(re.compile("gone.tlrun.*No such file"), "label")
    app.find("Try the Example", "list item")


def test_a_folder_with_no_build_is_explained(launch, tmp_path):
    launch(tmp_path).find(re.compile("CMakeLists.txt"), "label")


def test_a_run_alone_has_tools_and_nothing_to_build(launch, tmp_path, build_folder):
    path = tmp_path / "alone.tlrun"
    subprocess.run([build_folder / "tests/support/synthesise", path, "50", "1", "2"], check=True)
    window = launch(path).find_window("alone.tlrun")

    window.find("Menu of Profile", "button")
    names = {button.name for button in window.find_all(role="button")}
    assert "Tools" in names and not names & {"Run", "Build", "What to Measure", "Menu of Runs"}


def test_a_new_project_runs(launch, home):
    taken = home / "Projects/taken"
    taken.mkdir(parents=True)
    (taken / "main.c").write_text("precious")
    app = launch(home=home)
    app.find("New Project…", "list item").click()
    dialog = app.find_window("New Project")
    app.type("taken\n")
    dialog.find(re.compile("exists and is not empty"), "label")
    assert (taken / "main.c").read_text() == "precious"

    fill(dialog, Name="my primes")
    dialog.find("Create", "button").click()
    app.find_window("my primes")
    run(app)
    assert len(saved_runs(home / "Projects/my primes")) == 1


def test_profile_a_program_and_run_it_again_after_a_restart(launch, home, tmp_path):
    folder = make_project(tmp_path / "some where", """
        int main(int argc, char **argv) {
            fprintf(fopen("log", "a"), "%s %s\\n", argv[1], getenv("WHO"));
            puts("logged");
            return spin() < 0;
        }""")
    subprocess.run(["cc", "-g", "-O2", "-o", "logger", "main.c"], cwd=folder, check=True)
    app = launch(home=home)
    app.find("Profile a Program…", "list item").click()
    dialog = app.find_window("Profile a Program")
    fill(dialog, Program="./absent", Arguments="'good day'", Environment="WHO=you", Working=folder)
    dialog.find("Run", "button").click()
    dialog.find(re.compile("“./absent” does not exist"), "label")

    fill(dialog, Program="./logger")
    dialog.find("Run", "button").click()
    window = app.find_window("logger")
    app.wait_for_status("Finished in")
    assert "static double spin" in window.find("Source text").text
    app.choose("Tools", "Program")
    wait_for_output(app, "Program", "logged")
    app.key("ctrl+q")
    app.wait_for_exit()

    app = launch(home=home)
    app.find("logger", "list item").click()
    app.find_window("logger")
    run(app)
    assert (folder / "log").read_text() == "good day you\n" * 2
    assert len(saved_runs(home / ".local/share/tautline")) == 2
    assert not saved_runs(folder)
