"""Times 1920×1080 frames of the timeline at many zooms. The target is 8 ms.

Without a TRACE it makes two: 256 threads of nested states, and 100,000 threads.
"""

import argparse
import os
import statistics
import subprocess
import tempfile
from pathlib import Path

from timing import BUILD
from traces import make_synthetic_trace

TARGET_MS = 8


def time_frames(trace: Path) -> dict[str, dict[int, list[float]]]:
    """Milliseconds of each frame, by scene and zoom."""
    output = subprocess.run([BUILD / "tests/bench/bench-timeline", trace], check=True,
                            stdout=subprocess.PIPE, text=True).stdout
    scenes: dict[str, dict[int, list[float]]] = {}
    for line in output.splitlines():
        scene, zoom, *times = line.split("\t")
        scenes.setdefault(scene, {})[int(zoom)] = [float(time) for time in times]
    return scenes


def report(trace: Path) -> None:
    scenes = time_frames(trace)
    print(f"\n{trace.name}: median ms a frame, by zoom")
    print(f"{'':12}", *(f"{zoom:>7}" for zoom in next(iter(scenes.values()))),
          f"{'95%':>7} {'slowest':>7} in {TARGET_MS} ms")
    for scene, zooms in scenes.items():
        every = [time for times in zooms.values() for time in times]
        in_time = sum(time < TARGET_MS for time in every) / len(every)
        print(f"{scene:12}", *(f"{statistics.median(times):7.1f}" for times in zooms.values()),
              f"{statistics.quantiles(every, n=20)[-1]:7.1f} {max(every):7.1f} {in_time:7.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("traces", metavar="TRACE", type=Path, nargs="*")
    parser.add_argument("--states", type=int, default=100_000_000,
                        help="in the nested trace; each takes 45 bytes of text")
    parser.add_argument("--folder", type=Path, help="keeps the traces that it makes, and their cache")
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
