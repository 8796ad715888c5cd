"""The Build tool, generated Makefiles, and the way from an error to its place."""

import re

from harness import wait_for
from small_projects import fill, make_project, run, saved_runs, wait_for_output

MPIRUN_ARGUMENTS = "--oversubscribe --allow-run-as-root --mca pml ob1 --mca btl self,vader"


def find_cursor(editor):
    """Its line, and the text from there to the line's end."""
    text, caret = editor.text, editor.caret
    return text[:caret].count("\n") + 1, text[caret:].partition("\n")[0]


def wait_for_cursor(app, line, rest):
    wait_for(lambda: any(editor.has("focused") and find_cursor(editor) == (line, rest)
                         for editor in app.find_all("Source text")), f"the cursor at {rest!r}")


def build_target(app, name):
    app.find("Targets", "list").find(name, "label").click()
    app.find("Build Target", "button").click()


def test_grid_from_bare_sources_through_an_error(launch, grid):
    for name in ("Makefile", "Grid.tautline"):
        (grid / name).unlink()
    lines = (grid / "solver.h").read_text().splitlines()
    line = next(n for n, text in enumerate(lines, 1) if text.startswith("class Solver")) + 1
    app = launch(grid)
    app.find("Targets and Modes", "button").click()
    app.find("Generate Makefile…", "button").click()
    dialog = app.find_window("Generate a Makefile")
    fill(dialog, **{r"C\+\+ Flags": "-std=c++17 -O1"})
    dialog.find("Generate", "button").click()
    app.wait_until_gone("Generate a Makefile")
    assert "CXXFLAGS = -std=c++17 -O1\n" in (grid / "Makefile").read_text()

    app.find("Debug", "button").click()
    app.find("Debug Build", "button")
    app.resize(1280, 720)
    app.wait_until_gone("Debug Build", "button")
    app.resize(1440, 900)
    app.find("Debug Build", "button")
    build_target(app, "realclean")
    wait_for_output(app, "Build Output", "rm -f grid")
    app.wait_for_status("Build finished")
    build_target(app, "all")
    wait_for_output(app, "Build Output", "-o grid")
    app.wait_for_status("Build finished")
    assert list(grid.glob(".tautline/build/make-debug/**/grid/grid"))

    app.find("Project files").find("solver.h", "label").click(count=2)
    editor = wait_for(lambda: [view for view in app.find_all("Source text")
                               if "class Solver" in view.text], "the header")[0]
    editor.click()
    editor.set_caret(sum(len(text) + 1 for text in lines[:line - 1]))
    app.type("Gird broken;")
    app.key("ctrl+b")
    app.wait_for_status("Build failed")
    assert "Gird broken;" in (grid / "solver.h").read_text()
    wait_for_cursor(app, line, "Gird broken;" + lines[line - 1])

    editor.set_caret(0)
    app.find("1 Problem", "button").click()
    app.find("Errors and warnings").find(re.compile("Gird. does not name a type")).click()
    wait_for_cursor(app, line, "Gird broken;" + lines[line - 1])

    app.key(*["Delete"] * len("Gird broken;"), "ctrl+b")
    app.wait_for_status("Build finished")
    assert (grid / "solver.h").read_text().splitlines() == lines
    assert not app.find_all(re.compile("Problems?$"), "button")


def test_links_keys_and_notes_lead_to_the_exact_place(launch, tmp_path):
    project = make_project(tmp_path / "two", makefile="all:\n\t@cd sub && $(CC) -Wall -c main.c\n")
    (project / "sub").mkdir()
    (project / "sub/main.c").write_text(
        'int twice(int);\nlong twice(int);\nconst char *f(void) {\n\treturn "é日" + missing;\n}\n')
    app = launch(project, dark=True)
    app.key("ctrl+b")
    app.wait_for_status("Build failed")
    wait_for_cursor(app, 2, "twice(int);")
    app.key("F8")
    wait_for_cursor(app, 4, "missing;")
    app.key("shift+F8")
    wait_for_cursor(app, 2, "twice(int);")

    app.find("Source text").set_caret(0)
    terminal = app.find("Build Output", "widget")
    terminal.click(button=4, count=20)
    wait_for(lambda: terminal.description.startswith("main.c:2:6"), "the top line")
    terminal.point(20, 8)
    app.xdotool("mousedown", 1, "sleep", 0.2, "mouseup", 1)  # as slowly as people click
    wait_for_cursor(app, 2, "twice(int);")

    app.key("alt+0")
    problems = app.find("Errors and warnings")
    assert "sub/main.c:1:5" not in problems.labels()
    app.key("Right")
    problems.find("sub/main.c:1:5", "label").click()
    wait_for_cursor(app, 1, "twice(int);")


def test_makefile_choice_target_options_clean_and_rebuild(launch, tmp_path):
    project = make_project(tmp_path / "several", makefile="all:\n\tfalse\n")
    (project / "Makefile.linux").write_text(
        "program: main.c\n\t$(CC) -o $@ main.c\ngreet:\n\t@echo $(WORD) $$WHO\n")
    app = launch(project)
    app.key("ctrl+b")
    app.find("Makefile.linux", re.compile("check|radio")).click()
    app.find("Use", "button").click()
    app.wait_for_status("Build finished")
    assert "makefile=Makefile.linux" in (project / "several.tautline").read_text()

    app.choose("Tools", "Build")
    app.find("Clean", "button").click()
    app.wait_for_status("Cleaned")
    assert not list(project.glob(".tautline/build/**/program"))
    app.find("Build All", "button").click()
    app.wait_for_status("Build finished")
    program, = project.glob(".tautline/build/**/program")
    program.write_text("stale")
    app.find("Rebuild", "button").click()
    wait_for(lambda: program.exists() and program.stat().st_size > 1000, "a new program")

    app.find("Targets", "list").find("greet", "label").click()
    app.find("Target Options", "button").click()
    dialog = app.find_window("Options of “greet”")
    fill(dialog, **{"Build Arguments": "WORD=hello", "Environment": "WHO='a b'"})
    dialog.find("Save", "button").click()
    app.find("own options", "label")
    build_target(app, "greet")
    wait_for_output(app, "Build Output", "hello a b")


def test_new_project_from_sources_and_a_parallel_configuration(launch, tmp_path):
    folder = tmp_path / "my sources"
    folder.mkdir()
    (folder / "broken.c").write_text("no C at all")
    (folder / "rank.c").write_text("""
        #include <mpi.h>
        #include <omp.h>
        #include <stdio.h>
        int main(void) {
            int size;
            MPI_Init(0, 0);
            MPI_Comm_size(MPI_COMM_WORLD, &size);
            #pragma omp parallel master
            printf("%d by %d\\n", size, omp_get_num_threads());
            return MPI_Finalize();
        }""")
    app = launch()
    app.find("New Project…", "list item").click()
    dialog = app.find_window("New Project")
    dialog.find("Start From", "combo box").click()
    app.key("End", "Return")
    fill(dialog, Folder=folder)
    dialog.find("Create", "button").click()
    dialog = app.find_window("Generate a Makefile")
    dialog.find("broken.c", "checkbox").click()
    dialog.find(re.compile("^1 of 2"), "label")
    (tmp_path / "shared.c").write_text("int shared;\n")
    dialog.find("Add Files…", "button").click()
    app.find_window("Add Sources")
    app.type(f"{tmp_path}/shared.c\n")
    dialog.find("../shared.c", "checkbox")
    dialog.find("Generate", "button").click()
    app.wait_until_gone("Generate a Makefile")

    app.find_window("my sources")
    app.choose("Project Menu", "Settings…")
    dialog = app.find_window("Project Settings")
    dialog.find("New Configuration", "button").click()
    fill(dialog, Name="two_ranks", Processes=2, Threads=3, Launcher=MPIRUN_ARGUMENTS)
    dialog.find("Save", "button").click()
    dialog.find(re.compile("2 processes needs a launcher"), "label")
    dialog.find("Launcher", "combo box").click()
    app.key("Down", "Return")
    dialog.find("Building", "label").click()
    dialog.find("Save", "button").click()
    app.wait_until_gone("Project Settings")
    run(app)
    app.choose("Tools", "Program")
    wait_for_output(app, "Program", "2 by 3\n2 by 3\n")
    assert len(saved_runs(folder)) == 1

    app.choose("Run Configuration", "Default")
    settings = folder / "my sources.tautline"
    wait_for(lambda: "configuration=\n" in settings.read_text(), "the choice to be stored")
    app.key("ctrl+comma")
    dialog = app.find_window("Project Settings")
    dialog.find("Configuration", "combo box").click()
    app.key("Down", "Return")
    wait_for(lambda: dialog.find("Processes", "text box").text == "2", "the other configuration")
    dialog.find("Delete Configuration", "button").click()
    dialog.find("Save", "button").click()
    app.wait_until_gone("Run Configuration", "button")
    wait_for(lambda: "two_ranks" not in settings.read_text(), "its removal")
