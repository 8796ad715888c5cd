"""Times commands against each other, for the recorder's benchmarks."""

import os
import resource
import shutil
import statistics
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent.parent
BUILD = Path(os.environ.get("TAUTLINE_BUILD", ROOT / "build")).resolve()
CLI = BUILD / "src/cli/tautline-cli"
WRAPPER = BUILD / "src/recorder/tautline-cc"

Command = Sequence[str | Path]


class Times(NamedTuple):
    wall: float
    cpu: float


def recorded(command: Command, output: Path, *options: str) -> Command:
    return [CLI, "record", "-o", output, *options, "--", *command]


def under_uftrace(command: Command, output: Path) -> Command:
    return ["uftrace", "record", "--no-libcall", "--no-event", "-d", output, *command]


def time_once(command: Command) -> Times:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    wall = time.perf_counter() - start
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return Times(wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def time_in_turn(commands: dict[str, Command], output: Path, rounds: int) -> dict[str, Times]:
    """Medians of whole commands, taken in turn so that drift reaches all alike."""
    times: dict[str, list[Times]] = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            times[name].append(time_once(command))
            shutil.rmtree(output, ignore_errors=True)
    return {name: Times(*map(statistics.median, zip(*runs))) for name, runs in times.items()}
