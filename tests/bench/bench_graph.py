"""Unfolding a node of a full call graph: bench_graph.py [PROJECT [RUN]]

The default is a copy of googletest. The peer is `dot -Tplain` on the same graph with its labels,
which viewers such as KCachegrind wait for. Frames are 1920×1080, without GTK's compositing.
"Longest wait" is the real window's slowest answer to a screen reader while it unfolds nodes.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from timing import BUILD, CLI, ROOT, time_once

sys.path.insert(0, str(ROOT / "tests/gui"))
from harness import Desktop, wait_for  # noqa: E402

FORMS = ("tree", "compact")
STEPS = {"open": "First graph", "unfold": "Unfold a node", "frame": "New frame",
         "pan": "Frame while panning", "whole": "Frame of the whole graph"}
PEER_ROUNDS = 3
WINDOW_ROUNDS = 6


def measure_steps(project: Path, run: str, folder: Path) -> dict[tuple[str, str], list[float]]:
    output = subprocess.run([BUILD / "tests/bench/bench-graph", project, run, folder], check=True,
                            stdout=subprocess.PIPE, text=True).stdout
    figures = defaultdict(list)
    for form, step, value in map(str.split, output.splitlines()):
        figures[form, step].append(float(value))
    return figures


def measure_peer(graph: Path) -> float:
    return 1000 * statistics.median(time_once(["dot", "-Tplain", graph]).wall
                                    for _ in range(PEER_ROUNDS))


def measure_window(project: Path) -> dict[str, float]:
    """Folds and unfolds the root of the full graph, which lays all of it out again."""
    longest = dict.fromkeys(FORMS, 0.0)
    with Desktop() as desktop, desktop.launch(project) as app:
        app.find("Run", "button")
        app.key("ctrl+shift+g")
        view = app.find("Graph of calls")
        wait_for(lambda: view.description, "a graph")
        for form, key, unit in zip(FORMS, ("asterisk", "t"), ("nodes", "functions")):
            app.key("Home", key)
            wait_for(lambda: any(unit in label and "stays folded" in label
                                 for label in app.labels()), "a full graph")
            for _ in range(WINDOW_ROUNDS):
                before = view.description
                app.key("space")
                quiet_since = None
                while quiet_since is None or time.perf_counter() - quiet_since < 0.2:
                    start = time.perf_counter()
                    if view.description != before and quiet_since is None:
                        quiet_since = start
                    longest[form] = max(longest[form], 1000 * (time.perf_counter() - start))
                    time.sleep(0.002)
    return longest


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        project = Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else Path(
            shutil.copytree("/usr/src/googletest/googletest", folder / "googletest"))
        subprocess.run([CLI, "index", project], check=True, capture_output=True)
        figures = measure_steps(project, sys.argv[2] if len(sys.argv) > 2 else "-", folder)
        waits = measure_window(project)

        for form in FORMS:
            peer = measure_peer(folder / f"{form}.dot")
            print(f"\n{project.name}, {form}: {figures[form, 'nodes'][0]:.0f} nodes, "
                  f"{figures[form, 'edges'][0]:.0f} edges\n{'ms':26} {'median':>8} {'worst':>8}")
            for step, label in STEPS.items():
                times = figures[form, step]
                print(f"{label:26} {statistics.median(times):8.1f} {max(times):8.1f}")
            print(f"{'Longest wait':26} {'':8} {waits[form]:8.1f}")
            print(f"{'dot -Tplain':26} {peer:8.1f}   "
                  f"{peer / statistics.median(figures[form, 'unfold']):.1f}× unfolding")


if __name__ == "__main__":
    main()
