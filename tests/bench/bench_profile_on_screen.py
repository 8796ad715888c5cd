"""The time from a program's end until its profile is drawn in the real window.

Usage: bench_profile_on_screen.py [PROJECT]

It works on a copy of PROJECT, or of the example. The end is when the kernel reports the program's
exit. The profile counts as drawn once the window has laid out the run's closing status, since the
frame that does so also lays out and paints the tools. Beside it stands the time that
`tautline-cli run` takes from the same moment to its own end, which has no drawing in it.
"""

import os
import select
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TAUTLINE_BUILD", ROOT / "build"))
sys.path.insert(0, str(ROOT / "tests/gui"))
from harness import Application, Desktop  # noqa: E402

REPEATS = 5
GOAL_SECONDS = 0.5
POLL_SECONDS = 0.002
ENDINGS = ("Finished", "Ended")


def wait_for_end_of_program(parent: subprocess.Popen[bytes]) -> float:
    """The program is the child of `parent` that has the recorder's library loaded."""
    while parent.poll() is None:
        try:
            for children in Path(f"/proc/{parent.pid}/task").glob("*/children"):
                for pid in children.read_text().split():
                    if "libtautline-rt" in Path(f"/proc/{pid}/maps").read_text():
                        descriptor = os.pidfd_open(int(pid))
                        select.select([descriptor], [], [])
                        os.close(descriptor)
                        return time.perf_counter()
        except OSError:
            pass
        time.sleep(POLL_SECONDS)
    sys.exit("The program was never seen running. It must run for at least 50 ms.")


def measure_window(app: Application) -> float:
    label = app.find("Status", "status", showing=False).find(role="label", showing=False)
    app.key("F5")
    app.wait_for_status("Running")
    running_width = label.box[2]
    ended = wait_for_end_of_program(app.process)
    while not label.name.startswith(ENDINGS) or label.box[2] == running_width:
        time.sleep(POLL_SECONDS)
    return time.perf_counter() - ended


def measure_command_line(project: Path) -> float:
    with subprocess.Popen([BUILD / "src/cli/tautline-cli", "run", project],
                          stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL) as process:
        ended = wait_for_end_of_program(process)
    return time.perf_counter() - ended


def main() -> None:
    original = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "data/examples/grid"
    with tempfile.TemporaryDirectory() as scratch, Desktop() as desktop:
        project = Path(scratch) / original.resolve().name
        shutil.copytree(original, project, symlinks=True,
                        ignore=shutil.ignore_patterns(".tautline"))
        with desktop.launch(project) as app:
            first, *later = (measure_window(app) for _ in range(1 + REPEATS))
        floor = statistics.median(measure_command_line(project) for _ in range(REPEATS))

    print(f"{'From the end of ' + project.name + ' to':<40}{'Time':>9}{'× CLI':>8}{'× goal':>8}")
    for name, seconds in (("the end of tautline-cli run", floor),
                          ("the first profile on screen", first),
                          ("a later profile (median)", statistics.median(later)),
                          ("a later profile (slowest)", max(later))):
        print(f"{name:<40}{seconds * 1000:>6.0f} ms{seconds / floor:>8.2f}"
              f"{seconds / GOAL_SECONDS:>8.2f}")


if __name__ == "__main__":
    main()
