"""How much recording slows a whole program, beside uftrace. The default program is Grid."""

import argparse
import shlex
import subprocess
import tempfile
from pathlib import Path

from timing import ROOT, WRAPPER, Command, recorded, time_in_turn, under_uftrace


def parse_options() -> argparse.Namespace:
    grid = shlex.join(map(str, sorted((ROOT / "data/examples/grid").glob("*.cc"))))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compile", default=f"g++ -O2 -g -std=c++17 -pthread {grid}",
                        help="one command that builds the program, without -o")
    parser.add_argument("--arguments", default="", help="the program's arguments")
    parser.add_argument("--rounds", type=int, default=5)
    return parser.parse_known_args()[0]


def main() -> None:
    options = parse_options()
    compile_line = shlex.split(options.compile)
    arguments = shlex.split(options.arguments)

    with tempfile.TemporaryDirectory() as name:
        plain, ours, theirs, output = (Path(name, n) for n in ("plain", "ours", "theirs", "out"))
        subprocess.run([*compile_line, "-o", plain], check=True)
        subprocess.run([WRAPPER, *compile_line, "-o", ours], check=True)
        subprocess.run([*compile_line, "-pg", "-o", theirs], check=True)
        commands: dict[str, Command] = {
            "plain": [plain, *arguments],
            "sampling alone": recorded([plain, *arguments], output),
            "default": recorded([ours, *arguments], output),
            "--time-all": recorded([ours, *arguments], output, "--time-all"),
            "uftrace": under_uftrace([theirs, *arguments], output),
        }
        times = time_in_turn(commands, output, options.rounds)

    print("Whole command, with saving the run     wall s   of plain    CPU s   of plain")
    for method, time in times.items():
        print(f"{method:36} {time.wall:8.2f} {time.wall / times['plain'].wall:10.3f}"
              f" {time.cpu:8.2f} {time.cpu / times['plain'].cpu:10.3f}")


if __name__ == "__main__":
    main()
