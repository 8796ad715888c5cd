"""How long a selection takes to reach the screen, in each view of the Profile tool.

Source, Inspector and Files are visible too. The window is drawn in software on a virtual display,
at 1440×900. The target is for "complete": the frame after which no pixel changes, apart from the
sliders of scroll bars. "Last frame" includes those too.
"""

import os
import statistics
import subprocess
from pathlib import Path

BUILD = Path(os.environ.get("TAUTLINE_BUILD", Path(__file__).resolve().parents[2] / "build"))
VIEWS = ("table", "tree", "flame", "callers", "overview")
SHAPES = ((100_000, 1), (100_000, 4), (200, 4096))
TARGET_MS = 50


def measure(functions: int, processes: int) -> list[list[str]]:
    output = subprocess.run(
        ["xvfb-run", "-a", "-s", "-screen 0 1440x900x24 -nolisten tcp",
         BUILD / "tests/bench/bench-selection", str(functions), str(processes), *VIEWS],
        env={**os.environ, "GSK_RENDERER": "cairo", "GDK_DEBUG": "gl-disable", "GTK_A11Y": "none",
             "GDK_BACKEND": "x11", "GSETTINGS_BACKEND": "memory", "ADW_DISABLE_PORTAL": "1"},
        check=True, stdout=subprocess.PIPE, text=True).stdout
    return [line.split() for line in output.splitlines()]


def summarise(times: list[float]) -> str:
    return f"{statistics.median(times):8.1f} {max(times):8.1f}"


def main() -> None:
    print(f"Milliseconds from a selection to the screen (target: {TARGET_MS})")
    for functions, processes in SHAPES:
        lines = measure(functions, processes)
        print(f"\n{functions:,} functions, {processes:,} process(es)")
        print(f"{'':10} {'first frame':>17} {'complete':>17} {'last frame':>17}")
        print(f"{'':10}" + f" {'median':>8} {'worst':>8}" * 3)
        for view in VIEWS:
            columns = ([float(line[field]) for line in lines if line[0] == view]
                       for field in (1, 2, 3))
            print(f"{view:10}", *map(summarise, columns))


if __name__ == "__main__":
    main()
