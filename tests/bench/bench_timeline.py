"""Times 1920×1080 frames of the timeline at many zooms. The target is 8 ms.

Without a TRACE it makes two: 256 threads of nested states, and 100,000 threads.
"""

import argparse
import os
import statistics
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from timing import BUILD
from traces import make_synthetic_trace

TARGET_MS = 8


class Zoom(NamedTuple):
    grain: int
    settling: float
    frames: list[float]


def time_frames(trace: Path) -> dict[str, dict[int, Zoom]]:
    output = subprocess.run([BUILD / "tests/bench/bench-timeline", trace], check=True,
                            stdout=subprocess.PIPE, text=True).stdout
    scenes: dict[str, dict[int, Zoom]] = {}
    for line in output.splitlines():
        scene, zoom, grain, settling, *frames = line.split("\t")
        scenes.setdefault(scene, {})[int(zoom)] = Zoom(int(grain), float(settling),
                                                       [float(time) for time in frames])
    return scenes


def print_row(title: str, numbers: Iterable[float], decimals: int = 0) -> None:
    print(f"{title:32}", *(f"{number:7.{decimals}f}" for number in numbers))


def report(trace: Path) -> None:
    for scene, zooms in time_frames(trace).items():
        every = [time for zoom in zooms.values() for time in zoom.frames]
        in_time = sum(time < TARGET_MS for time in every)
        print(f"\n{trace.name}, {scene}: {in_time} of {len(every)} frames under {TARGET_MS} ms,"
              f" the slowest {max(every):.1f} ms")
        print_row("  zoom", zooms)
        print_row("  moving frame, median ms",
                  (statistics.median(zoom.frames) for zoom in zooms.values()), 1)
        print_row("  its widest column, pixels", (zoom.grain for zoom in zooms.values()))
        print_row("  then until exact, ms", (zoom.settling for zoom in zooms.values()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("traces", metavar="TRACE", type=Path, nargs="*")
    parser.add_argument("--states", type=int, default=100_000_000,
                        help="in the nested trace; each takes 45 bytes of text")
    parser.add_argument("--folder", type=Path, help="keeps the traces and their cache")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.folder or Path(scratch)
        os.environ["XDG_CACHE_HOME"] = str((folder / "cache").resolve())
        for trace in arguments.traces or [
            make_synthetic_trace(folder / f"states-{arguments.states}.trace", 256,
                                 arguments.states, 12),
            make_synthetic_trace(folder / "containers-100000.trace", 100_000, 4_000_000, 4),
        ]:
            report(trace)


if __name__ == "__main__":
    main()
