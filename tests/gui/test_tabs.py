"""Splitting, moving, detaching, pinning and reopening tabs, and closing with unsaved work."""

import pytest

from harness import wait_for
from small_projects import make_project, run, top_function, wait_for_output

TWO_FUNCTIONS = """
__attribute__((noinline)) static double twirl(void) {
    volatile double sum = 0;
    for (int i = 0; i < 100000000; i++)
        sum -= i;
    return sum;
}
int main(void) {
    puts("spinning");
    return spin() < 0 || (access("twirl", F_OK) == 0 && twirl() > 0);
}
"""


@pytest.fixture
def project(tmp_path, cli):
    folder = make_project(tmp_path / "tabs", TWO_FUNCTIONS)
    cli("run", folder)
    return folder


def profile_boxes(parent):
    return [tool.box for tool in parent.find_all("TlProfileTool")]


def wait_for_profiles(parent, count):
    return wait_for(lambda: len(boxes := profile_boxes(parent)) == count and (boxes or True),
                    f"{count} visible Profile tabs")


def test_tabs_split_and_empty_panes_go_away(launch, project):
    app = launch(project)
    whole, = wait_for_profiles(app, 1)
    app.choose("Menu of Profile", "Split Down")
    upper, lower = wait_for_profiles(app, 2)
    assert upper[0] == lower[0] and lower[1] >= upper[1] + upper[3]

    app.key("ctrl+shift+Page_Up")
    wait_for(lambda: profile_boxes(app) == [whole], "both tabs in one pane")
    app.key("ctrl+backslash")
    left, right = wait_for_profiles(app, 2)
    assert left[1] == right[1] and right[0] >= left[0] + left[2]

    app.key("ctrl+w")
    wait_for(lambda: profile_boxes(app) == [whole], "the first layout")


def test_a_detached_tool_follows_the_bus_and_returns(launch, project):
    app = launch(project)
    app.choose("Menu of Profile", "Open in Own Window")
    detached = app.find_window("Tabs of tabs")
    wait_for(lambda: top_function(detached).name == "spin", "the first run")

    (project / "twirl").touch()
    app.key("F5")
    wait_for(lambda: top_function(detached).name == "twirl", "the second run")

    app.find_window("Tabs of tabs")
    app.choose("Menu of Profile", "Return to Main Window", detached)
    wait_for(lambda: len(app.children) == 1, "the detached window to close")
    assert top_function(app).name == "twirl"

    # The tool's own buttons and menus still work after the moves.
    app.choose("Metric", "CPU time")
    app.find("CPU time", "button")
    app.find("Flame Graph", "label").click()
    app.find("Flame graph", "image")


def test_a_pinned_profile_keeps_its_run(launch, project):
    app = launch(project)
    app.choose("Menu of Profile", "Pin")
    (project / "twirl").touch()
    run(app)
    wait_for(lambda: top_function(app).name == "twirl", "the new run in a tab of its own")

    app.choose("Menu of Profile", "Split Right")
    wait_for_profiles(app, 2)
    pinned, following = app.find_all("TlProfileTool")
    assert (top_function(pinned).name, top_function(following).name) == ("spin", "twirl")

    app.find("Pin", "button").click()
    wait_for(lambda: top_function(pinned).name == "twirl", "the unpinned tab to catch up")


def test_back_and_forward_retrace_runs(launch, project):
    app = launch(project)
    assert not app.find("Back", "button").has("sensitive")
    (project / "twirl").touch()
    run(app)

    app.find("Back", "button").click()
    wait_for(lambda: top_function(app).name == "spin", "the first run")
    app.key("alt+Right")
    wait_for(lambda: top_function(app).name == "twirl", "the second run")


def test_every_tool_opens_again_after_it_was_closed(launch, project):
    app = launch(project)
    run(app)
    for tool in "Profile", "Inspector", "Files", "Runs", "Build Output", "Program":
        app.choose("Tools", tool)
        app.choose(f"Menu of {tool}", "Close")
        app.wait_until_gone(f"Menu of {tool}")
        app.choose("Tools", tool)
        app.find(f"Menu of {tool}")
    wait_for_output(app, "Program", "spinning")


def test_edits_survive_a_detached_window_and_closing_asks(launch, project):
    app = launch(project)
    app.key("alt+2")
    editor = app.find("Source text")
    wait_for(lambda: editor.has("focused") and editor.text, "the editor")
    app.key("ctrl+Home")
    app.type("// mine\n")
    app.key("ctrl+shift+d")
    app.find_window("Tabs of tabs").find("Return to Main Window", "button").click()
    wait_for(lambda: len(app.children) == 1, "the detached window to close")

    app.find_window("tabs")
    app.key("ctrl+q")
    app.find("Cancel", "button").activate()
    wait_for(lambda: len(app.children) == 1, "the question to go")
    assert app.find("Source text").text.startswith("// mine\n")
    assert "mine" not in (project / "main.c").read_text()

    app.find_window("tabs")
    app.key("ctrl+q")
    app.find("Save", "button").activate()
    app.wait_for_exit()
    assert (project / "main.c").read_text().startswith("// mine\n")


def test_the_answer_fits_a_small_screen(launch, project):
    app = launch(project)
    app.resize(1280, 720)

    profile, = wait_for_profiles(app, 1)
    source = app.find("Source text").box
    assert profile[0] + profile[2] <= source[0] and source[0] + source[2] <= 1280
