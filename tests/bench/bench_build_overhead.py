"""What Tautline adds to a whole build and to one compile, beside the build tools alone.

The project is Grid, or any other that has a Makefile or a CMakeLists.txt.
"""

import argparse
import os
import shlex
import shutil
import tempfile
from pathlib import Path

from timing import CLI, ROOT, WRAPPER, Command, time_in_turn

COMPILES = 200


def measure_wrapper(scratch: Path) -> None:
    source = scratch / "empty.c"
    source.write_text("int f(void) { return 0; }\n")
    compile_it: Command = ["cc", "-O2", "-g", "-c", "-o", scratch / "empty.o", source]
    times = time_in_turn({
        "cc": ["env", *compile_it],
        "tautline-cc": ["env", "TAUTLINE_CC_BUILD=instrumented", "TAUTLINE_CC_FOLDERS=1", WRAPPER,
                        *compile_it]}, scratch / "nothing", COMPILES)
    alone, wrapped = times["cc"].wall * 1000, times["tautline-cc"].wall * 1000
    print(f"One compile: {alone:.2f} ms alone, {wrapped - alone:+.2f} ms through tautline-cc")


def measure_build(scratch: Path, options: argparse.Namespace) -> None:
    project, own = scratch / "project", scratch / "own"
    shutil.copytree(options.project, project, ignore=shutil.ignore_patterns(".tautline", ".git"))
    arguments = shlex.split(options.arguments)
    jobs = len(os.sched_getaffinity(0))
    if (project / "CMakeLists.txt").exists():
        script = f'cmake -GNinja -S "$0" -B {own} "$@" && ninja -C {own} -j{jobs}'
    else:
        script = f'cp -r "$0"/[!.]* {own} && make -C {own} -j{jobs} "$@"'

    commands: dict[str, Command] = {
        "alone": ["sh", "-c", f"exec 2>&1; mkdir {own} && {script}", project, *arguments]}
    for mode in options.modes.split(","):
        commands[mode] = ["sh", "-c", 'exec "$@" 2>&1', "sh", CLI, "build", project, "--rebuild",
                          "--mode", mode, *(f"--build-arg={word}" for word in arguments)]
    times = time_in_turn(commands, own, options.rounds)
    for name, (wall, cpu) in times.items():
        print(f"{name:<13}{wall:>8.2f} s{wall / times['alone'].wall:>7.3f}"
              f"{cpu:>10.2f} s of CPU{cpu / times['alone'].cpu:>7.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--project", type=Path, default=ROOT / "data/examples/grid")
    parser.add_argument("--arguments", default="'CXX=g++ -g'",
                        help="for make or cmake; give -g, which a measured build would add")
    parser.add_argument("--modes", default="plain,instrumented")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measure_wrapper(Path(scratch))
        measure_build(Path(scratch), options)


if __name__ == "__main__":
    main()
