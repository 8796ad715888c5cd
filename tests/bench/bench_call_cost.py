"""The CPU time that recording adds to one call, beside uftrace and two reads of the clock."""

import subprocess
import tempfile
from pathlib import Path

from timing import WRAPPER, Command, recorded, time_in_turn, under_uftrace

CALLS = 20_000_000
ROUNDS = 5


def build(folder: Path, name: str, *compiler: str | Path) -> Path:
    source = Path(__file__).with_name("calls.c")
    subprocess.run([*compiler, "-O2", "-g", "-pthread", source, "-o", folder / name], check=True)
    return folder / name


def measure(folder: Path, compiler: str, threads: int) -> None:
    plain = build(folder, "plain", compiler)
    ours = build(folder, "ours", WRAPPER, compiler)
    theirs = build(folder, "theirs", compiler, "-pg")
    size = [str(threads), str(CALLS)]
    output = folder / "output"
    commands: dict[str, Command] = {
        "plain": [plain, *size],
        "rdtsc": [plain, *size, "rdtsc"],
        "counted": recorded([ours, *size], output),
        "timed": recorded([ours, *size], output, "--time-all"),
        "uftrace": under_uftrace([theirs, *size], output),
    }
    times = time_in_turn(commands, output, ROUNDS)
    added = {name: (time.cpu - times["plain"].cpu) / (threads * CALLS) * 1e9
             for name, time in times.items()}
    print(f"{compiler:8} {threads:7} {added['counted']:8.1f} {added['timed']:10.1f}"
          f" {added['rdtsc']:9.1f} {added['uftrace']:8.1f}"
          f" {added['timed'] / added['rdtsc']:9.2f} {added['timed'] / added['uftrace']:10.2f}")


def main() -> None:
    print("Added CPU time a call, in ns (targets: at most 1.5 of two rdtsc, 0.25 of uftrace)")
    print("compiler threads  default --time-all two rdtsc  uftrace  of rdtsc of uftrace")
    with tempfile.TemporaryDirectory() as folder:
        for compiler in ("gcc", "clang"):
            for threads in (1, 2):
                measure(Path(folder), compiler, threads)


if __name__ == "__main__":
    main()
