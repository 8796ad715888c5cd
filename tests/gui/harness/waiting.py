"""Waits on conditions, never for fixed times."""

import os
import time

# Far above any honest wait on a loaded machine: only a failing test pays it.
PATIENCE = float(os.environ.get("TAUTLINE_PATIENCE", 60))
POLL = 0.03


class Vanished(Exception):
    """A widget went away while it was being read."""


def wait_for(condition, what=None, timeout=PATIENCE):
    """Returns the first true value of condition()."""
    deadline = time.monotonic() + timeout
    while True:
        try:
            if value := condition():
                return value
        except Vanished:
            pass
        if time.monotonic() > deadline:
            raise AssertionError(f"Waited {timeout:.0f} s in vain for {what or 'a condition'}")
        time.sleep(POLL)
