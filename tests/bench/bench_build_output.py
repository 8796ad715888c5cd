"""A million lines of build output: the time, the window's longest silence, and its memory.

The peer is make with its output piped to cat.
"""

import re
import sys
import tempfile
import time
from pathlib import Path

from timing import CLI, ROOT, time_once

sys.path.insert(0, str(ROOT / "tests/gui"))
from harness import Application, Desktop  # noqa: E402

LINES = 1_000_000
KINDS = {
    "commands": "cc -O2 -Iinclude -c -o obj/part%.0f.o src/part.c",
    "chatter": "step %.0f: checking that all is well: yes",
    "warnings": "main.c:%.0f:5: warning: unused variable [-Wunused-variable]",
}


def read_megabytes(app: Application, field: str) -> float:
    found = re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{app.process.pid}/status").read_text())
    assert found
    return int(found[1]) / 1024


def watch_build(app: Application) -> tuple[float, float]:
    """The build's time, and the longest that the window took to answer meanwhile."""
    status = app.find("Status", "status", showing=False).find(role="label", showing=False)
    app.key("ctrl+b")
    started, longest = time.perf_counter(), 0.0
    while True:
        asked = time.perf_counter()
        text = status.name
        longest = max(longest, time.perf_counter() - asked)
        if text.startswith("Build f"):
            return time.perf_counter() - started, longest
        time.sleep(0.01)


def measure(desktop: Desktop, project: Path, kind: str) -> None:
    project.mkdir()
    (project / "main.c").write_text("int main(void) { return 0; }\n")
    (project / "Makefile").write_text(f"all:\n\t@seq -f '{KINDS[kind]}' {LINES}\n")
    peer = time_once(["sh", "-c", 'make -C "$0" | cat', project]).wall
    command = time_once(["sh", "-c", '"$0" build "$1" 2>&1 | cat', CLI, project]).wall

    with desktop.launch(project) as app:
        before = read_megabytes(app, "VmRSS")
        seconds, longest = watch_build(app)
        print(f"{kind:<10}{peer:>8.2f} s{command:>12.2f} s{seconds:>8.2f} s"
              f"{longest * 1000:>14.0f} ms{read_megabytes(app, 'VmHWM') - before:>+9.0f} MB")


def main() -> None:
    print(f"{'Lines':<10}{'make':>10}{'tautline-cli':>14}{'Window':>10}{'Longest silence':>17}"
          f"{'Memory':>12}")
    with tempfile.TemporaryDirectory() as scratch, Desktop() as desktop:
        for kind in KINDS:
            measure(desktop, Path(scratch) / kind, kind)


if __name__ == "__main__":
    main()
