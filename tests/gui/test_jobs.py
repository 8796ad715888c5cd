"""Build and Run, and how each can end."""

import re

from harness import wait_for
from small_projects import (WAITER, fill, is_alive, make_project, run, saved_runs,
                            wait_for_output)

SLOW_BUILD = "program:\n\t+@echo '[1/4]' pid $$$$; exec sleep 600\n"


def test_the_program_reads_input_and_its_failure_is_shown(launch, tmp_path):
    app = launch(make_project(tmp_path / "asker", """
        int main(void) {
            int number = 0;
            printf("terminal %d? ", isatty(0) && isatty(1));
            scanf("%d", &number);
            printf("twice is %d\\n", 2 * number);
            return 3;
        }"""))
    run(app, "Running")
    wait_for_output(app, "Program", r"terminal 1\?")
    app.type("21\n")

    app.wait_for_status("Ended with exit status 3")
    wait_for_output(app, "Program", "twice is 42")
    app.find("Profile", "label")


def test_cancel_ends_the_program_and_keeps_its_run(launch, tmp_path):
    project = make_project(tmp_path / "waiter", WAITER)
    app = launch(project)
    run(app, "Running")
    pid = wait_for_output(app, "Program", r"pid (\d+)\n")[1]
    app.find("Cancel", "button").click()

    app.wait_for_status("Cancelled after")
    assert not is_alive(pid)
    assert len(saved_runs(project)) == 1
    assert app.find("Run", "button").has("sensitive")


def test_cancel_ends_a_build(launch, tmp_path):
    app = launch(make_project(tmp_path / "slow", makefile=SLOW_BUILD))
    app.key("ctrl+b")
    pid = wait_for_output(app, "Build Output", r"pid (\d+)\n")[1]
    wait_for(lambda: app.find("Build Progress", showing=False).box[2] > 0, "a progress bar")
    app.key("shift+F5")

    app.wait_for_status("Build cancelled")
    wait_for(lambda: not is_alive(pid), "the build's process to end")


def test_closing_during_a_run_ends_the_program(launch, tmp_path):
    project = make_project(tmp_path / "waiter", WAITER)
    app = launch(project)
    run(app, "Running")
    pid = wait_for_output(app, "Program", r"pid (\d+)\n")[1]
    app.key("ctrl+q")

    app.wait_for_exit()
    assert not is_alive(pid)
    assert len(saved_runs(project)) == 1


def test_a_failed_build_goes_to_its_first_error_and_can_be_mended(launch, tmp_path):
    project = make_project(tmp_path / "broken", "int main(void) {\n    return missing;\n}\n")
    lines = (project / "main.c").read_text().splitlines()
    app = launch(project)
    run(app, "Build failed")

    line = lines.index("    return missing;") + 1
    app.find(re.compile(f"line {line} of main.c.*missing"), "label")
    app.find("Show Error", "button")
    editor = app.find("Source text")
    wait_for(lambda: editor.text[:editor.caret].count("\n") + 1 == line, "the cursor on the error")
    assert not saved_runs(project)

    wait_for(lambda: editor.has("focused"), "the editor to take the keyboard")
    app.key("End", "shift+Home")
    app.type("return spin() < 0;")
    app.key("F5")
    app.wait_for_status("Finished in")
    assert len(saved_runs(project)) == 1


def test_a_missing_compiler_is_named(launch, tmp_path):
    app = launch(make_project(tmp_path / "odd", makefile="program:\n\tno-such-cc main.c\n"))
    run(app, "Build failed")

    app.find(re.compile("“no-such-cc”"), "label")
    editor = app.find("Source text")
    wait_for(lambda: editor.text[editor.caret:].strip() == "no-such-cc main.c", "its recipe")


def test_floods_of_output_leave_the_window_usable(launch, tmp_path):
    project = make_project(
        tmp_path / "flood", 'int main(void) { for (;;) puts("again and again"); }',
        "program: main.c\n\t@yes 'and more' | head -n 1000000\n\t$(CC) -o $@ main.c\n")
    app = launch(project)
    run(app, "Running")
    wait_for_output(app, "Program", "again and again")
    app.find("Cancel", "button").click()

    app.wait_for_status("Cancelled after")
    app.choose("Tools", "Build Output")
    wait_for_output(app, "Build Output", "and more\n.*-o program main.c")


def test_settings_reach_the_program_in_an_awkward_folder(launch, tmp_path):
    project = make_project(tmp_path / "l'été \"chaud\" & <b>", """
        int main(int argc, char **argv) {
            FILE *file = fopen("seen", "w");
            fprintf(file, "%d|%s|%s|%s", argc, argv[1], argv[2], getenv("GREETING"));
            return spin() < 0;
        }""")
    (project / "out put").mkdir()
    app = launch(project)
    app.choose("Project Menu", "Settings…")
    dialog = app.find_window("Project Settings")
    fill(dialog, Arguments="'two words $HOME", Environment="GREETING='ça va'", Working="out put")
    dialog.find("Save", "button").click()
    dialog.find(re.compile("^Arguments: a quote is not closed"), "label")

    fill(dialog, Arguments="'two words' $HOME")
    dialog.find("Save", "button").click()
    app.wait_until_gone("Project Settings")
    run(app)

    assert (project / "out put/seen").read_text() == "3|two words|$HOME|ça va"
    assert "static double spin" in app.find("Source text").text


def test_what_to_measure_decides_whether_calls_are_counted(launch, tmp_path, cli):
    project = make_project(tmp_path / "modes")
    app = launch(project)
    app.choose("What to Measure", "Samples Only")
    app.find("Samples Only", "button")
    run(app)

    functions = cli.json("report", *saved_runs(project))["functions"]
    assert functions and not any(function["calls"] for function in functions)
    assert "mode=sampled" in (project / "modes.tautline").read_text()
