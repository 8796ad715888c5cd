"""Opening a Paje trace, beside `pj_dump -q`."""

import argparse
import os
import shutil
import statistics
import subprocess
import tempfile
import threading
import time
from pathlib import Path
from typing import NamedTuple

from timing import BUILD, CLI, Command
from traces import make_nested_trace, make_simgrid_trace

ROUNDS = 5
LARGEST_FOR_PEER = 2 << 30  # It needs three times a file's size in memory.


class Cost(NamedTuple):
    seconds: float
    resident: float  # MB, at the peak
    anonymous: float  # MB that no file backs, sampled


def watch_memory(pid: int, peaks: list[float], has_ended: threading.Event) -> None:
    while not has_ended.wait(0.02):
        try:
            lines = Path(f"/proc/{pid}/status").read_text().splitlines()
        except OSError:
            return
        peaks.append(sum(int(line.split()[1]) for line in lines
                         if line.startswith(("RssAnon", "RssShmem"))) / 1000)


def measure(command: Command) -> Cost:
    peaks = [0.0]
    has_ended = threading.Event()
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        threading.Thread(target=watch_memory, args=(process.pid, peaks, has_ended)).start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        has_ended.set()
    if status != 0:
        raise SystemExit(f"{command[0]} failed")
    return Cost(seconds, usage.ru_maxrss / 1000, max(peaks))


def median(costs: list[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*costs)))


def open_afresh(trace: Path, cache: Path) -> Cost:
    shutil.rmtree(cache, ignore_errors=True)
    return measure([CLI, "info", trace])


def compare(trace: Path, cache: Path) -> None:
    size = trace.stat().st_size
    first = median([open_afresh(trace, cache) for _ in range(ROUNDS)])
    second = median([measure([CLI, "info", trace]) for _ in range(ROUNDS)])
    kept = sum(path.stat().st_size for path in cache.rglob("*") if path.is_file())
    ranges = subprocess.run([BUILD / "tests/bench/range-profile", trace],
                            capture_output=True).stdout

    print(f"\n{trace.name}, {size / 1e6:.0f} MB")
    print(f"  first open   {first.seconds:7.3f} s  {first.resident:6.0f} MB"
          f" ({first.anonymous:.0f} MB not file-backed), cache {kept / 1e6:.0f} MB")
    if size < LARGEST_FOR_PEER:
        peer = median([measure(["pj_dump", "-q", trace])
                       for _ in range(ROUNDS if size < LARGEST_FOR_PEER / 10 else 1)])
        print(f"  pj_dump -q   {peer.seconds:7.3f} s  {peer.resident:6.0f} MB:"
              f" {peer.seconds / first.seconds:.1f}× as fast (target 15),"
              f" in {first.resident / peer.resident:.2f} of the memory (target 0.33)")
    print(f"  second open  {second.seconds:7.3f} s (target 0.2)")
    if ranges:
        usual, longest = map(float, ranges.split())
        print(f"  profile of a range: median {usual * 1000:.1f} ms, longest {longest * 1000:.1f} ms"
              " (target 100)", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("traces", nargs="*", type=Path, help="in place of generated ones")
    parser.add_argument("--megabytes", type=int, default=100, help="of the generated traces")
    parser.add_argument("--keep", type=Path, help="a folder in which those are kept and reused")
    options = parser.parse_known_args()[0]

    with tempfile.TemporaryDirectory(dir=BUILD) as scratch:
        cache = Path(scratch, "cache")
        folder = (options.keep or Path(scratch)).resolve()
        os.environ["XDG_CACHE_HOME"] = str(cache)
        for trace in options.traces or [make(folder, options.megabytes)
                                        for make in (make_simgrid_trace, make_nested_trace)]:
            compare(trace, cache)


if __name__ == "__main__":
    main()
