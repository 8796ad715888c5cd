"""Drives the real window on a private display, from pytest or from a script:

    with Desktop() as desktop, desktop.launch("my.tlrun", dark=True) as app:
        app.find("Flame Graph").click()
        app.screenshot("flames.png")
"""

from .accessible import Node
from .application import Application
from .desktop import Desktop
from .waiting import wait_for

__all__ = ["Application", "Desktop", "Node", "wait_for"]
