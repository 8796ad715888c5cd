"""The program that a benchmark measures: Grid, or any other given by its compile command."""

import argparse
import shlex
import subprocess
from pathlib import Path

from timing import ROOT, Command


def add_program_options(parser: argparse.ArgumentParser) -> None:
    grid = shlex.join(map(str, sorted((ROOT / "data/examples/grid").glob("*.cc"))))
    parser.add_argument("--compile", default=f"g++ -O2 -g -std=c++17 -pthread {grid}",
                        help="one command that builds the program, without -o")
    parser.add_argument("--arguments", default="", help="the program's arguments")


def build(options: argparse.Namespace, program: Path, before: Command = (),
          after: Command = ()) -> Command:
    """Returns the command that runs it."""
    subprocess.run([*before, *shlex.split(options.compile), *after, "-o", program], check=True)
    return [program, *shlex.split(options.arguments)]
