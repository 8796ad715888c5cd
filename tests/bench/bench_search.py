"""The search in a project beside `grep -rnI`: bench_search.py [FOLDER...]

Each figure is the median wall time of a whole process, with the files in the page cache.
"""

import os
import statistics
import subprocess
import sys
import time

from timing import BUILD, Command

QUERIES = (("mutex", ""), ("mutex", "i"), ("size_t", "w"), (r"alloc\w*\(.*size", "E"))
ROUNDS = 7


def run(command: Command) -> tuple[float, set[tuple[bytes, ...]]]:
    """The seconds that it takes, and the lines that it finds."""
    start = time.perf_counter()
    output = subprocess.run(command, stdout=subprocess.PIPE,
                            env={**os.environ, "LC_ALL": "C.UTF-8"}).stdout
    seconds = time.perf_counter() - start
    return seconds, {tuple(line.split(b":")[:2]) for line in output.split(b"\n")[:-1]}


def compare(folder: str, text: str, options: str) -> None:
    commands: list[Command] = [
        [BUILD / "tests/bench/bench-search", folder, text, options],
        ["grep", f"-rnI{options or 'F'}", "--exclude-dir=.git", text, folder]]
    ours, greps = zip(*([run(command) for command in commands] for _ in range(ROUNDS)))
    own, peer = (statistics.median(seconds for seconds, _ in runs) for runs in (ours, greps))
    print(f"{folder} {text} -{options or 'F'}: {own * 1000:.1f} ms, grep {peer * 1000:.1f} ms, "
          f"ratio {own / peer:.2f}; {len(greps[0][1])} lines, "
          f"{len(greps[0][1] - ours[0][1])} missed")


if __name__ == "__main__":
    for place in sys.argv[1:] or ["/usr/include"]:
        for query in QUERIES:
            compare(place, *query)
