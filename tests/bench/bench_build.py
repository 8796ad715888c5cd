"""What the synchronised copy adds to a build, beside plain make and rsync.

Each project is one program with many headers, so that keeping the copy is most of the work.
"""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

BUILD = Path(os.environ.get("TAUTLINE_BUILD", Path(__file__).resolve().parents[2] / "build"))
REPEATS = 5
# Files younger than this are compared by their text, which is not the usual case.
SETTLING_SECONDS = 3.1


def write_project(folder: Path, headers: int) -> None:
    for index in range(headers):
        path = folder / f"part{index // 100}" / f"h{index}.h"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(f"int function_{index}_{n}(int);\n" for n in range(150)))
    (folder / "main.c").write_text('#include "part0/h0.h"\nint main(void) { return 0; }\n')
    (folder / "Makefile").write_text("prog: main.c part0/h0.h\n\t$(CC) -O2 -g -o $@ $<\n")


def seconds(command: list[str], prepare: Callable[[], None] | None = None,
            repeats: int = REPEATS) -> float:
    times = []
    for _ in range(repeats):
        if prepare is not None:
            prepare()
        started = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def measure(scratch: Path, headers: int) -> None:
    project = scratch / "project"
    write_project(project, headers)
    time.sleep(SETTLING_SECONDS)

    def edit() -> None:
        with open(project / "part0/h0.h", "a") as header:
            header.write("\n")

    ours = [str(BUILD / "src/cli/tautline-cli"), "build", str(project)]
    peer = ["sh", "-c", 'rsync -a --delete --exclude .tautline "$1/" "$2" && make -C "$2"', "sh",
            str(project), str(scratch / "copy")]
    for name, prepare, repeats in (("first", None, 1), ("unchanged", None, REPEATS),
                                   ("one edit", edit, REPEATS)):
        own, theirs = seconds(ours, prepare, repeats), seconds(peer, prepare, repeats)
        print(f"{headers:>7}  {name:<10}{own:>9.3f} s{theirs:>13.3f} s{own / theirs:>8.2f}")


def main() -> None:
    print(f"{'Files':>7}  {'Build':<10}{'Tautline':>11}{'rsync + make':>15}{'Ratio':>8}")
    for headers in (100, 20000):
        with tempfile.TemporaryDirectory() as scratch:
            measure(Path(scratch), headers)


if __name__ == "__main__":
    main()
