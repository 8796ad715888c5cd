"""Builds the small programs in tests/programs, records them and reads the result."""

import itertools
import subprocess
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parent.parent / "programs"


class Profile(dict):
    """The functions of a report, by name."""

    def __init__(self, report):
        super().__init__((row["name"], row) for row in report["functions"])
        self.total = report["total"]
        self.order = [row["name"] for row in report["functions"]]

    def calls(self, *names):
        return [self[name]["calls"] for name in names]

    def cost(self, name, kind="self"):
        return self[name][kind] if name in self else 0


class Recording:
    def __init__(self, cli, path, done):
        self.cli = cli
        self.path = path
        self.stdout = done.stdout
        self.stderr = done.stderr

    def profile(self, metric="wall"):
        return Profile(self.cli.json("report", self.path, "--metric", metric))

    def info(self):
        return self.cli.json("info", self.path)


class Lab:
    """Programs are shared by the tests of one session, and each recording has its own folder."""

    def __init__(self, cli, wrapper, folder):
        self.cli = cli
        self.wrapper = wrapper
        self.folder = folder
        self.programs = {}
        self.numbers = itertools.count()

    def build(self, source, compiler="gcc", *flags, instrument=True):
        key = (source, compiler, flags, instrument)
        if key not in self.programs:
            program = self.folder / f"{Path(source).stem}{next(self.numbers)}"
            subprocess.run(
                [*([self.wrapper] if instrument else []), compiler, "-O2", "-g", "-pthread",
                 PROGRAMS / source, "-o", program, *flags], check=True, cwd=self.folder)
            self.programs[key] = program
        return self.programs[key]

    def new_run_path(self):
        return self.folder / f"{next(self.numbers)}.tlrun"

    def record(self, *command, options=(), **keywords):
        path = self.new_run_path()
        done = self.cli("record", "-o", path, *options, "--", *command, **keywords)
        return Recording(self.cli, path, done)


def line_of(source, marker):
    lines = (PROGRAMS / source).read_text().splitlines()
    return next(number for number, line in enumerate(lines, 1) if marker in line)
