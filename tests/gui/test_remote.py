"""Other hosts in the window, against a real sshd and a real Slurm."""

import re
import time

import pytest

from cluster import PASSWORD
from harness import wait_for
from small_projects import fill, run, saved_runs, top_function, wait_for_output

HOT = "grid::LayeredGround::conductivity"


@pytest.fixture
def connected(launch, line, home):
    """connected(folder) opens a window whose ssh reaches the cluster."""
    return lambda folder: launch(folder, home=home, environment=line.environment)


def press(window, name):
    window.find(name, "button").activate()


def submit(app, host):
    """Presses Run, and then Submit. Returns the job's number."""
    app.find("Run", "button").click()
    dialog = app.find_window(f"Submit to {host}")
    press(dialog, "Submit")
    return app.wait_for_status("Submitted job").split()[-1]


def wait_for_job(app, pattern):
    jobs = app.find("Jobs")
    wait_for(lambda: re.search(pattern, " | ".join(jobs.labels())), f"a job like {pattern!r}")
    return jobs


def history(app):
    return [label for label in app.find("Run history").labels() if label.startswith("Run ")]


def test_grid_over_ssh_and_through_slurm(connected, grid, line, cli):
    settings = grid / "Grid.tautline"
    settings.write_text(re.sub(r"arguments=.*", "arguments=48 1", settings.read_text()))
    line.known_hosts.write_text("")
    app = connected(grid)
    app.choose("Host", "Add Host…")
    dialog = app.find_window("Add Host")
    fill(dialog, ssh="-oProxyCommand=id", Name="big")
    press(dialog, "Add")
    dialog.find(re.compile("not an ssh destination"), "label")
    fill(dialog, ssh="by-password")
    dialog.find(re.compile("^Set-up Lines"), "text box").set_text("echo one\nexport GREETING=hello")
    press(dialog, "Add")
    wait_for(lambda: "setup=echo one\\nexport GREETING=hello" in settings.read_text(), "a setting")
    assert line.connections == []

    app.find("Run", "button").click()
    dialog = app.find_window("Trust big?")
    dialog.find(re.compile("SHA256:"), "label")
    press(dialog, "Trust")
    app.find_window("Log In to big")
    app.type(PASSWORD + "\n")
    app.wait_for_status("Finished in")
    assert top_function(app).name == HOT
    wait_for(lambda: "LayeredGround::conductivity" in app.find("Source text").text, "its source")

    app.choose("Host", "Host Settings…")
    dialog = app.find_window("Host Settings")
    dialog.find("Run Through Slurm", re.compile("check box|switch")).activate()
    press(dialog, "Save")
    wait_for(lambda: "scheduler=slurm" in settings.read_text(), "the setting")
    app.find_window("Grid")
    app.find("Run", "button").click()
    dialog = app.find_window("Submit to big")
    preview = dialog.find("Script Preview")
    fill(dialog, Time="soon")
    wait_for(lambda: "is not a time limit" in preview.text, "the reason in place of the script")
    fill(dialog, Partition="debug", Nodes=2, Tasks=2, Time=5, Account="physics")
    wait_for(lambda: re.search(r"--nodes=2\n.*--account=physics\n.*export GREETING=hello\n.*"
                               r"srun -n 2 \S+/grid 48 1\n", preview.text, re.S), "the script")
    press(dialog, "Submit")
    wait_for(lambda: history(app) == ["Run 2", "Run 1"], "the job's run")
    assert app.wait_for_status("Job ").endswith("finished")
    wait_for_output(app, "Job Output", "correct")
    assert top_function(app).name == HOT
    assert "nodes=2" in settings.read_text()

    calls = [next(function["calls"] for function in cli.json("report", path)["functions"]
                  if function["name"].startswith(HOT)) for path in saved_runs(grid)]
    assert calls[1] == 2 * calls[0] > 0
    assert len(line.connections) == 1


def test_the_connection_is_cut_in_mid_run(connected, remote, line):
    remote.use_host("arguments=echo")
    app = connected(remote.folder)
    run(app, "Running")
    wait_for_output(app, "Program", "terminal 1")
    app.type("before\n")
    wait_for_output(app, "Program", "got before")

    line.cut()
    wait_for_output(app, "Program", "The job goes on there")
    line.mend()
    wait_for_output(app, "Program", "Connected to h again")
    app.type("after\nend\n")
    app.wait_for_status("Ended with exit status 3")
    screen = wait_for_output(app, "Program", "(?s).*got after")[0]
    assert screen.count("got before") == 1
    assert history(app) == ["Run 1"] and top_function(app).name
    assert remote.function("spin")["calls"] == 1


def test_the_queue_outlasts_the_window(connected, remote, cluster, line):
    def count_polls():
        return int(re.search(r"REQUEST_JOB_USER_INFO.*count:(\d+)", cluster.run("sdiag"))[1])

    remote.use_host("arguments=trace 100000", scheduler="slurm", sbatch="--hold")
    app = connected(remote.folder)
    app.key("alt+shift+q")
    app.find("Not connected to h", "label")
    assert line.connections == []

    number = submit(app, "h")
    wait_for_job(app, rf"Job {number}: .*Waiting.*It is held")
    app.find(re.compile("debug 2 of 2 nodes idle.*short 1 of 1 node idle, up to 5:00"), "label")
    polls, started = count_polls(), time.monotonic()
    app.key("ctrl+q")
    app.wait_for_exit()

    app = connected(remote.folder)
    app.find("Queue", showing=False)
    app.find(re.compile("^1 job is in the Queue"), "label")
    cluster.run("scontrol", "release", number)
    app.wait_for_status(f"Job {number} finished")
    assert history(app) == ["Run 1"] and top_function(app).name
    assert count_polls() - polls <= 4 + (time.monotonic() - started) / 2
    press(wait_for_job(app, "Still on the host: out.paje"), "Fetch Files")
    press(wait_for_job(app, "Fetched out.paje"), "Open Trace")
    app.find_window("out.paje")

    app.find_window("p")
    remote.use_host("arguments=wait never", scheduler="slurm")
    number = submit(app, "h")
    jobs = wait_for_job(app, rf"Job {number}: .*Running")
    wait_for_output(app, "Job Output", "waiting")
    press(jobs, "Cancel Job")
    app.find("End Job", "button").activate()
    app.wait_for_status(f"Job {number} cancelled")
    assert history(app) == ["Run 2", "Run 1"] and not cluster.processes("program")
