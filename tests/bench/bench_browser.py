"""The Browser, the search box and References at 300,000 symbols, drawn in software.

    bench_browser.py [FOLDER]    FOLDER keeps the generated project and its index between runs
"""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import BUILD, CLI

FILES = 300
CLASSES_PER_FILE = 50
METHODS_PER_CLASS = 19
CALLERS_PER_CLASS = 4
FRAME_MS = 1000 / 60


def write_project(folder: Path) -> None:
    (folder / "Makefile").write_text("all:\n")
    (folder / "common.h").write_text("int clamp(int value);\n")
    methods = "".join(
        f"    int relax{m}(int n) {{ return {'clamp' if m < CALLERS_PER_CLASS else ''}(n); }}\n"
        for m in range(METHODS_PER_CLASS))
    for file in range(FILES):
        classes = (f"struct Solver{file}_{c} {{\n{methods}}};\n" for c in range(CLASSES_PER_FILE))
        (folder / f"module{file}.cc").write_text('#include "common.h"\n' + "".join(classes))


def measure(folder: Path) -> None:
    if not (folder / "Makefile").exists():
        write_project(folder)
    subprocess.run([CLI, "index", folder], check=True, capture_output=True)
    *lines, count = subprocess.run(
        ["xvfb-run", "-a", "-s", "-screen 0 1440x900x24 -nolisten tcp",
         BUILD / "tests/bench/bench-browser", folder, "clamp"],
        env={**os.environ, "GSK_RENDERER": "cairo", "GDK_DEBUG": "gl-disable", "GTK_A11Y": "none",
             "GDK_BACKEND": "x11", "GSETTINGS_BACKEND": "memory", "ADW_DISABLE_PORTAL": "1"},
        check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    rows = [line.split("\t") for line in lines]
    print(f"{int(count):,} symbols, {FILES * CLASSES_PER_FILE * CALLERS_PER_CLASS:,} references")
    print(f"{'':22} {'median ms':>10} {'frames':>7} {'worst ms':>9} {'longest stall':>14}")
    for what in dict.fromkeys(row[0] for row in rows):
        times, stalls = ([float(row[field]) for row in rows if row[0] == what] for field in (2, 3))
        median = statistics.median(times)
        print(f"{what:22} {median:10.1f} {median / FRAME_MS:7.1f} {max(times):9.1f} "
              f"{max(stalls):14.1f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(sys.argv[1] if len(sys.argv) > 1 else scratch))
