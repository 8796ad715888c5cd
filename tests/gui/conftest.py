"""Fixtures for tests that drive the real window."""

import contextlib
import os
import re
from pathlib import Path

import pytest

from harness import Desktop


@pytest.fixture(scope="session")
def desktop():
    with Desktop() as started:
        yield started


@pytest.fixture
def launch(desktop, request):
    """launch(*arguments, dark=False, home=None, environment=None) gives an Application."""
    with contextlib.ExitStack() as stack:
        def start(*arguments, **options):
            request.node.application = stack.enter_context(desktop.launch(*arguments, **options))
            return request.node.application
        yield start


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item, call):
    report = (yield).get_result()
    app = getattr(item, "application", None)
    if call.when == "call" and report.failed and app is not None:
        name = re.sub(r"\W+", "-", item.name)
        picture = Path(os.environ.get("TAUTLINE_BUILD", "build")) / "failures" / f"{name}.png"
        app.screenshot(picture)
        report.sections.append(("The window", f"Picture: {picture}\n{app.log}"))
