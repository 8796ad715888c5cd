"""Makes large Paje traces for the benchmarks."""

import re
import subprocess
from pathlib import Path

from timing import BUILD

RANKS = 64
LARGEST_RUN = 100  # MB; SimGrid holds 40 times as much in memory
PLATFORM = f"""<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <cluster id="c" prefix="node-" suffix="" radical="0-{RANKS - 1}" speed="1Gf" bw="1250MBps"
           lat="5us"/>
</platform>
"""


def repeat_simgrid_trace(source: Path, count: int, target: Path) -> None:
    """Plays its states and links again and again, with later times and new keys."""
    text = source.read_text()
    kinds = {number: kind for kind, number in re.findall(r"%EventDef Paje(\w+) (\d+)", text)}
    head: list[str] = []
    events: list[tuple[str, float, str, bool]] = []
    for line in text.splitlines():
        kind = kinds.get(line.partition(" ")[0], "")
        if kind.endswith(("State", "Link")):
            number, time, rest = line.split(" ", 2)
            events.append((number, float(time), rest, kind.endswith("Link")))
        elif kind != "DestroyContainer":
            head.append(line + "\n")

    period = max(event[1] for event in events)
    with open(target, "w") as stream:
        stream.writelines(head)
        for turn in range(count):
            stream.writelines(
                f"{number} {time + turn * period:.6f} {rest}{turn if has_key else ''}\n"
                for number, time, rest, has_key in events)


def make_simgrid_trace(folder: Path, megabytes: int) -> Path:
    """From smpirun itself; a large one is a run of that, repeated."""
    trace = folder / f"simgrid-{megabytes}.trace"
    if not trace.exists() and megabytes > LARGEST_RUN:
        repeat_simgrid_trace(make_simgrid_trace(folder, LARGEST_RUN),
                             round(megabytes / LARGEST_RUN), folder / "draft")
        (folder / "draft").rename(trace)
    elif not trace.exists():
        (folder / "platform.xml").write_text(PLATFORM)
        (folder / "hosts").write_text("".join(f"node-{rank}\n" for rank in range(RANKS)))
        subprocess.run(["smpicc", "-O2", Path(__file__).with_name("halo.c"), "-o", "halo"],
                       cwd=folder, check=True)
        subprocess.run(["smpirun", "-np", str(RANKS), "-platform", "platform.xml",
                        "-hostfile", "hosts", "-trace", "-trace-file", "draft",
                        "--cfg=tracing/smpi/computing:yes", "--cfg=smpi/simulate-computation:no",
                        "./halo", str(23 * megabytes)], cwd=folder, check=True, capture_output=True)
        (folder / "draft").rename(trace)
    return trace


def make_synthetic_trace(trace: Path, threads: int, states: int, depth: int) -> Path:
    """Threads that call 60 functions."""
    if not trace.exists():
        draft = trace.with_name("draft")
        with open(draft, "wb") as stream:
            subprocess.run([BUILD / "tests/support/synthesise-trace",
                            *map(str, (threads, states, depth, 60))], stdout=stream, check=True)
        draft.rename(trace)
    return trace


def make_nested_trace(folder: Path, megabytes: int) -> Path:
    """256 threads, whose calls go 12 deep."""
    return make_synthetic_trace(folder / f"nested-{megabytes}.trace", 256, 22000 * megabytes, 12)
