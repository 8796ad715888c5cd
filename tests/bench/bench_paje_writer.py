"""Events a second that libtautline-paje writes, beside GTG and beside writing the bytes alone.

Times are those of whole programs, which write to the temporary folder without syncing.
"""

import statistics
import subprocess
import tempfile
from pathlib import Path

from timing import BUILD, Command, time_once

EVENTS = 3_000_000
EVENTS_A_ROUND = {"states": 2, "mixed": 6}
ROUNDS = 5
BLOCK = 128 * 1024


def run(command: Command, output: Path) -> tuple[float, int]:
    """The seconds that it took, and the bytes that it left."""
    seconds = time_once(command).wall
    files = list(output.iterdir())
    size = sum(file.stat().st_size for file in files)
    for file in files:
        file.unlink()
    return seconds, size


def measure(workload: str, gtg: Path, output: Path) -> None:
    arguments = [str(output / "trace"), workload, str(EVENTS // EVENTS_A_ROUND[workload])]
    ours = [BUILD / "tests/bench/paje-writer", *arguments]
    blocks = run([*ours, "1"], output)[1] // BLOCK
    commands: dict[str, Command] = {
        "GTG": [gtg, *arguments],
        "Tautline": [*ours, "1"],
        "Tautline, 2 threads": [*ours, "2"],
        "our bytes, with dd": ["dd", "if=/dev/zero", f"of={output}/trace", f"bs={BLOCK}",
                               f"count={blocks}", "status=none"],
    }
    rounds = [{name: run(command, output) for name, command in commands.items()}
              for _ in range(ROUNDS)]
    seconds = {name: statistics.median(each[name][0] for each in rounds) for name in commands}
    for name, time in seconds.items():
        print(f"{workload:<10}{name:<21}{EVENTS / time / 1e6:>11.1f}{time / EVENTS * 1e9:>10.1f}"
              f"{rounds[0][name][1] / EVENTS:>13.1f}{seconds['GTG'] / time:>8.1f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        gtg, output = Path(folder, "gtg"), Path(folder, "output")
        output.mkdir()
        subprocess.run(["cc", "-O2", Path(__file__).with_name("paje-gtg.c"), "-lgtg", "-o", gtg],
                       check=True)
        print(f"{'Workload':<10}{'Writer':<21}{'M events/s':>11}{'ns/event':>10}"
              f"{'bytes/event':>13}{'× GTG':>8}")
        for workload in EVENTS_A_ROUND:
            measure(workload, gtg, output)


if __name__ == "__main__":
    main()
