"""One running `tautline`, with its own home folder. Any warning ends it and fails the test."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

from gi.repository import GLib

from .accessible import ATSPI, Node, call_all
from .waiting import PATIENCE, wait_for

ROOT_PATH = "/org/a11y/atspi/accessible/root"
GTK_SETTINGS = """[Settings]
gtk-enable-animations=false
gtk-cursor-blink=false
gtk-font-name=Cantarell 11
gtk-hint-font-metrics=true
gtk-decoration-layout=:close
"""


class Application(Node):
    """The root of the widget tree: its children are the windows."""

    def __init__(self, desktop, arguments, dark=False, home=None, environment=None):
        super().__init__(self, ROOT_PATH)
        self.desktop = desktop
        self.roles = {}  # by path: they never change
        self.home = Path(home or tempfile.mkdtemp(prefix="home-", dir=desktop.folder))
        settings = self.home / ".config/gtk-4.0/settings.ini"
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text(GTK_SETTINGS)

        build = Path(os.environ.get("TAUTLINE_BUILD", Path(__file__).parents[3] / "build"))
        self.xdotool("mousemove", 0, 0)  # Elsewhere the pointer would raise tooltips.
        self._log = tempfile.TemporaryFile(dir=desktop.folder)
        self.process = subprocess.Popen(
            [build.resolve() / "src/app/shell/tautline", *arguments], cwd=self.home,
            stdin=subprocess.DEVNULL, stdout=self._log, stderr=self._log,
            env={**desktop.environment, "HOME": str(self.home), "G_DEBUG": "fatal-warnings",
                 "GSK_RENDERER": "cairo", "GDK_DEBUG": "gl-disable", "ADW_DISABLE_PORTAL": "1",
                 "ADW_DEBUG_COLOR_SCHEME": "prefer-dark" if dark else "prefer-light",
                 **(environment or {})})
        try:
            self._bus_name = wait_for(self._find_bus_name, "the application to register")
            wait_for(lambda: self.children and self._x_windows(), "a window")
        except BaseException:
            self.close()
            raise

    @property
    def log(self):
        """What it has printed."""
        return os.pread(self._log.fileno(), 1 << 20, 0).decode(errors="replace")

    def _check_alive(self):
        assert self.process.poll() is None, (
            f"tautline ended with status {self.process.returncode}:\n{self.log}")

    def _find_bus_name(self):
        self._check_alive()
        bus = self.desktop.accessibility
        reply, = call_all(bus, ATSPI + "Registry",
                          [(ROOT_PATH, ATSPI + "Accessible", "GetChildren", None)])
        for name, _ in reply[0] if reply is not None else ():
            pid, = call_all(bus, "org.freedesktop.DBus", [
                ("/", "org.freedesktop.DBus", "GetConnectionUnixProcessID",
                 GLib.Variant("(s)", (name,)))])
            if pid is not None and pid[0] == self.process.pid:
                return name
        return None

    def call_all(self, calls):
        self._check_alive()
        return call_all(self.desktop.accessibility, self._bus_name, calls)

    def xdotool(self, *words):
        return self.desktop.run("xdotool", *words).decode()

    def _x_windows(self):
        return self.desktop.run("xdotool", "search", "--onlyvisible", "--pid", self.process.pid,
                                check=False).decode().split()

    def locate(self, window):
        """The X id of a window, and the margins that GTK leaves out of widgets' positions."""
        def find_id():
            title = window.name + "\n"
            ids = [x_id for x_id in self._x_windows() if title == self.desktop.run(
                "xdotool", "getwindowname", x_id, check=False).decode()]
            return ids and ids[-1]

        x_id = wait_for(find_id, "a window on the screen")
        size = re.search(r"Geometry: (\d+)x(\d+)", self.xdotool("getwindowgeometry", x_id))
        _, _, width, height = window.box
        return x_id, (int(size[1]) - width) // 2, (int(size[2]) - height) // 2

    def find_window(self, title):
        """Waits for a window or dialog, and gives it the keyboard."""
        def titled():
            return [window for window in self.children if (
                title.search(window.name) if isinstance(title, re.Pattern)
                else title == window.name)]

        window = wait_for(titled, f"a window titled {title!r}")[0]
        self.xdotool("windowactivate", "--sync", self.locate(window)[0])
        return window

    def resize(self, width, height):
        """Gives the first window this size, at the corner of the screen."""
        window = self.children[0]
        x_id, margin_x, _ = self.locate(window)
        self.xdotool("windowsize", x_id, width, height, "windowmove", x_id, 0, 0)
        wait_for(lambda: window.box[2] + 2 * margin_x == width, f"a width of {width}")

    def key(self, *keys):
        """Presses keys such as "ctrl+s" or "Return" in the active window."""
        wait_for(lambda: self.desktop.run("xdotool", "getactivewindow", check=False),
                 "an active window")
        self.xdotool("key", "--delay", 1, *keys)

    def type(self, text):
        self.xdotool("type", "--delay", 1, "--", text.replace("\n", "\r"))

    def choose(self, menu, item, within=None):
        """Opens the menu of the button named `menu`, and activates an item."""
        (within or self).find(menu, "button").children[0].activate()
        self.find(item, re.compile("menu item")).activate()

    def wait_for_status(self, start):
        """Waits until the header bar's status starts so, and returns all of it."""
        status = self.find("Status", "status", showing=False)
        return wait_for(lambda: [text for text in status.labels() if text.startswith(start)],
                        f"the status {start!r}")[0]

    def screenshot(self, path):
        """Saves the whole screen once it has stopped changing, or after a few tries."""
        previous = None
        for _ in range(8):
            # The answer comes only after any frame that is being drawn.
            call_all(self.desktop.accessibility, self._bus_name,
                     [(ROOT_PATH, ATSPI + "Accessible", "GetRoleName", None)])
            picture = self.desktop.run("import", "-window", "root", "-depth", 8, "ppm:-")
            if picture == previous:
                break
            previous = picture
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(["convert", "ppm:-", path], input=picture, check=True)

    def wait_for_exit(self):
        status = self.process.wait(PATIENCE)
        assert status == 0, f"tautline ended with status {status}:\n{self.log}"

    def close(self):
        """Ends it without asking, and fails if it had ended badly by itself."""
        status = self.process.poll()
        if status is None:
            self.process.kill()
            self.process.wait()
        log = self.log
        self._log.close()
        assert not status, f"tautline ended with status {status}:\n{log}"

    def __exit__(self, *failure):
        self.close()

    def __enter__(self):
        return self
