"""bench_index.py [PROJECT...]: the source index, beside clangd's.

Each project has a compile_commands.json, at its top or one folder down. One of its sources is
changed and then restored. With no project, it writes one of a million lines.
"""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import clangd
import large_project
from timing import BUILD, CLI, Times, time_once

ROUNDS = 3
EDITED_SOURCES = 12
# Files younger than this are compared by their text, which is not the usual case.
SETTLING_SECONDS = 3.1


def index_afresh(project: Path) -> Times:
    shutil.rmtree(project / ".tautline/index", ignore_errors=True)
    return time_once([CLI, "index", project])


def median_of(runs: list[Times]) -> Times:
    return Times(*map(statistics.median, zip(*runs)))


def time_edit(project: Path, source: Path) -> float:
    text = source.read_bytes()
    source.write_bytes(text + b"\n")
    seconds = time_once([CLI, "index", project]).wall
    source.write_bytes(text)
    time_once([CLI, "index", project])
    return seconds


def measure_updates(project: Path, sources: list[Path]) -> None:
    time.sleep(SETTLING_SECONDS)
    idle = statistics.median(time_once([CLI, "index", project]).wall for _ in range(7))
    sources.sort(key=lambda path: -path.stat().st_size)
    edits = [time_edit(project, path) for path in sources[::max(1, len(sources) // EDITED_SOURCES)]]
    print(
        f"  nothing changed {idle:.3f} s; one source saved: "
        f"median {statistics.median(edits):.2f} s, slowest {max(edits):.2f} s",
        flush=True)


def measure_project(project: Path) -> None:
    commands = next(path
                    for pattern in ("", "*/")
                    for path in project.glob(pattern + "compile_commands.json"))
    rounds = [(index_afresh(project), clangd.index(commands, project)) for _ in range(ROUNDS)]
    own, peer = (median_of(list(runs)) for runs in zip(*rounds))
    print(
        f"{project.name}\n  cold: {own.cpu:.2f} s of CPU in {own.wall:.2f} s; "
        f"clangd {peer.cpu:.2f} s in {peer.wall:.2f} s; ratio of CPU time {own.cpu / peer.cpu:.2f}",
        flush=True)
    measure_updates(project, [Path(entry["directory"], entry["file"])
                              for entry in json.loads(commands.read_text())])


def measure_large(project: Path) -> None:
    large_project.write(project, 1_000_000)
    cold = index_afresh(project)
    size = (project / ".tautline/index/index.db").stat().st_size
    print("A million lines")
    print(f"  cold: {cold.cpu:.0f} s of CPU in {cold.wall:.0f} s; {size / 1e6:.0f} MB")
    measure_updates(project, list(project.glob("*/*.cc")))
    subprocess.run([BUILD / "tests/bench/index-queries", project], check=True)
    for question in ("callers Solver7_3::relax4", "callers clamp",
                     "subclasses Base", "references Context::depth"):
        for options in ([], ["--no-update"]):
            command = [CLI, "query", "--json", "--project", project, *options, *question.split()]
            seconds = statistics.median(time_once(command).wall for _ in range(7))
            print(f"  tautline-cli query {' '.join([*options, question])}: {seconds * 1e3:.0f} ms")


def main() -> None:
    for argument in sys.argv[1:]:
        measure_project(Path(argument).resolve())
    if len(sys.argv) == 1:
        with tempfile.TemporaryDirectory() as scratch:
            measure_large(Path(scratch))


if __name__ == "__main__":
    main()
