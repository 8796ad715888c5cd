"""How much recording slows a whole program, beside uftrace."""

import argparse
import tempfile
from pathlib import Path

from programs import add_program_options, build
from timing import WRAPPER, recorded, time_in_turn, under_uftrace


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_program_options(parser)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_known_args()[0]

    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "output")
        plain = build(options, Path(folder, "plain"))
        ours = build(options, Path(folder, "ours"), before=[WRAPPER])
        theirs = build(options, Path(folder, "theirs"), after=["-pg"])
        times = time_in_turn({
            "plain": plain,
            "sampling alone": recorded(plain, output),
            "default": recorded(ours, output),
            "--time-all": recorded(ours, output, "--time-all"),
            "uftrace": under_uftrace(theirs, output),
        }, output, options.rounds)

    print("Whole command, with saving the run     wall s   of plain    CPU s   of plain")
    for method, time in times.items():
        print(f"{method:36} {time.wall:8.2f} {time.wall / times['plain'].wall:10.3f}"
              f" {time.cpu:8.2f} {time.cpu / times['plain'].cpu:10.3f}")


if __name__ == "__main__":
    main()
