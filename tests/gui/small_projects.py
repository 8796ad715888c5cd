"""Projects that build in a moment, and what tests of the window often look for."""

import re
from pathlib import Path

from harness import wait_for

MAKEFILE = "program: main.c\n\t$(CC) -O2 -o $@ main.c\n"
HEADERS = "".join(f"#include <{name}.h>\n" for name in ("stdio", "stdlib", "unistd"))
SPINNER = """
__attribute__((noinline)) static double spin(void) {
    volatile double sum = 0;
    for (int i = 0; i < 20000000; i++)
        sum += i;
    return sum;
}
"""
# Reports its process id, then waits for ever.
WAITER = """
int main(void) {
    printf("pid %d\\n", getpid());
    for (;;)
        pause();
}
"""


def make_project(folder, source="int main(void) { return spin() < 0; }\n", makefile=MAKEFILE):
    folder.mkdir(parents=True)
    (folder / "Makefile").write_text(makefile)
    (folder / "main.c").write_text(HEADERS + SPINNER + source)
    return folder


def run(app, status="Finished in"):
    app.find("Run", "button").click()
    return app.wait_for_status(status)


def wait_for_output(app, console, pattern):
    """The match, once the terminal "Build Output" or "Program" shows it."""
    terminal = app.find(console, "widget")
    return wait_for(lambda: re.search(pattern, terminal.description), f"{pattern!r} in {console}")


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def saved_runs(folder):
    return sorted(folder.glob("**/*.tlrun"))


def fill(dialog, **texts):
    """Sets the entry rows whose titles start with the given words."""
    for title, text in texts.items():
        dialog.find(re.compile("^" + title), "text box").set_text(str(text))


def save_as(app, title, path):
    app.find_window(title)
    app.key("ctrl+a")
    app.type(f"{path}\n")
    wait_for(lambda: path.exists() and path.stat().st_size, "the exported file")


def function_rows(parent):
    """The rows on screen in the Profile tool's table, from the top."""
    rows = parent.find("Functions").find_all(role="grid cell")
    return sorted(rows, key=lambda row: row.box[1])


def top_function(parent):
    return wait_for(lambda: function_rows(parent), "a function in the table")[0]
