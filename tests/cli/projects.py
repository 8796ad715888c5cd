"""Small projects on disk, built and run through the command line."""

import subprocess
import textwrap
from pathlib import Path

MAIN = """\
    #include <stdio.h>
    int value(void);
    int main(void) { printf("%d\\n", value()); }
"""
MAKEFILE = """\
    CC = gcc
    prog: main.o value.o
    \t$(CC) -o $@ $^
"""
MESON = "project('p', 'c')\nexecutable('prog', 'main.c', 'value.c')\n"
CMAKE = """\
    cmake_minimum_required(VERSION 3.10)
    project(p C)
    add_executable(prog main.c value.c)
"""
BUILD_FILES = {
    "make": {"Makefile": MAKEFILE},
    "meson": {"meson.build": MESON},
    "cmake": {"CMakeLists.txt": CMAKE},
}


def value_source(expression):
    return f"int value(void) {{ return {expression}; }}\n"


def saved_run(done):
    """The folder that `tautline-cli run` says it saved."""
    return Path(done.stderr.rsplit("Saved the run as ", 1)[1].rstrip("\n"))


class Project:
    """Starts as a program that prints what value() returns, with no build file."""

    def __init__(self, cli, folder):
        self.cli = cli
        self.folder = folder
        self.write({"main.c": MAIN, "value.c": value_source(1)})

    def write(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(textwrap.dedent(text))

    def shell(self, command):
        subprocess.run(command, shell=True, cwd=self.folder, check=True, capture_output=True)

    def build(self, *words, **options):
        return self.cli("build", self.folder, *words, **options)

    def run(self, *words, **options):
        self.last = self.cli("run", self.folder, *words, **options)
        return self.last

    def output(self, *words, **options):
        return self.run(*words, **options).stdout.strip()

    def function(self, name):
        """Its row in the profile of the last run."""
        functions = self.cli.json("report", saved_run(self.last))["functions"]
        return next(row for row in functions if row["name"].split("(")[0] == name)

    def compiler(self):
        return self.cli.json("info", saved_run(self.last))["metadata"]["compiler"]

    def own_files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*")
                if path.is_file() and ".tautline" not in path.parts}

    def objects(self):
        """When each object of the measured build was written."""
        return {path.name: path.stat().st_mtime_ns for path in self.folder.glob(".tautline/**/*.o")}
