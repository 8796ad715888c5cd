"""A private X server, window manager, session bus and accessibility bus."""

import os
import signal
import subprocess
import tempfile
from pathlib import Path

from gi.repository import Gio

from .application import Application
from .waiting import wait_for

INHERITED = ("PATH", "G_SLICE", "ASAN_OPTIONS", "UBSAN_OPTIONS", "LSAN_OPTIONS", "LD_LIBRARY_PATH")
CLIENT = (Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT
          | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION)


class Desktop:
    def __init__(self, size=(1440, 900)):
        self.size = size
        self._scratch = tempfile.TemporaryDirectory(prefix="tautline-desktop-")
        self._servers = []
        self.folder = Path(self._scratch.name)
        self.environment = {name: os.environ[name] for name in INHERITED if name in os.environ}
        self.environment.update(HOME=str(self.folder), XDG_RUNTIME_DIR=str(self.folder),
                                LANG="C.UTF-8", GSETTINGS_BACKEND="memory", GIO_USE_VFS="local")
        try:
            self._start_servers()
        except BaseException:
            self.close()
            raise

    def _start(self, *command):
        server = subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE,
                                  stderr=subprocess.DEVNULL, text=True, start_new_session=True)
        self._servers.append(server)
        return server

    def _start_and_read_address(self, *command):
        address = self._start(*command).stdout.readline().strip()
        assert address, f"{command[0]} did not start"
        return address

    def _start_servers(self):
        self.environment["DISPLAY"] = ":" + self._start_and_read_address(
            "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
            "-screen", "0", "{}x{}x24".format(*self.size))
        managing = self.folder / "managing"
        self._start("openbox", "--sm-disable", "--startup", f"touch {managing}")

        address = self._start_and_read_address(
            "dbus-daemon", "--session", "--nofork", "--print-address",
            f"--address=unix:path={self.folder}/bus")
        self.environment["DBUS_SESSION_BUS_ADDRESS"] = address
        session = Gio.DBusConnection.new_for_address_sync(address, CLIENT)
        address, = session.call_sync("org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus",
                                     "GetAddress", None, None, 0, -1)
        self.accessibility = Gio.DBusConnection.new_for_address_sync(address, CLIENT)
        wait_for(managing.exists, "the window manager")

    def launch(self, *arguments, **options):
        """Starts `tautline ARGUMENTS` and waits for a window. Application lists the options."""
        return Application(self, arguments, **options)

    def run(self, *command, check=True):
        """The output of an X client."""
        return subprocess.run([str(word) for word in command], env=self.environment, check=check,
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL).stdout

    def close(self):
        for server in reversed(self._servers):
            os.killpg(server.pid, signal.SIGTERM)
            server.wait()
            server.stdout.close()
        self._scratch.cleanup()

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.close()
