"""Fixtures shared by the command-line and window tests."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from cluster import Cluster, Line, why_unavailable
from remote_projects import RemoteProject

ROOT = Path(__file__).resolve().parent.parent


def pytest_configure(config):
    config.addinivalue_line("markers", "full: slow; runs only with TAUTLINE_FULL=1")


def pytest_collection_modifyitems(items):
    if os.environ.get("TAUTLINE_FULL") != "1":
        for item in items:
            if item.get_closest_marker("full"):
                item.add_marker(pytest.mark.skip(reason="slow: ./dev test --full runs it"))


@pytest.fixture(scope="session")
def source_root():
    return ROOT


@pytest.fixture(scope="session")
def build_folder():
    return Path(os.environ.get("TAUTLINE_BUILD", ROOT / "build")).resolve()


@pytest.fixture(scope="session")
def tautline_cli(build_folder):
    return build_folder / "src/cli/tautline-cli"


@pytest.fixture(scope="session")
def tautline_cc(build_folder):
    return build_folder / "src/recorder/tautline-cc"


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Gives each test, and all that it starts, a HOME and XDG folders of its own."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(folder))
    for name, path in {
        "XDG_CACHE_HOME": ".cache",
        "XDG_CONFIG_HOME": ".config",
        "XDG_DATA_HOME": ".local/share",
        "XDG_STATE_HOME": ".local/state",
        "XDG_RUNTIME_DIR": "run",
    }.items():
        (folder / path).mkdir(mode=0o700, parents=True)
        monkeypatch.setenv(name, str(folder / path))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    for name in ("CC", "CXX", "FC", "CFLAGS", "CXXFLAGS", "LDFLAGS", "MAKEFLAGS", "LANGUAGE"):
        monkeypatch.delenv(name, raising=False)
    return folder


class Cli:
    """Runs tautline-cli."""

    def __init__(self, program):
        self.program = program

    def __call__(self, *words, status=0, env=None, **options):
        """Asserts the exit status unless it is None. `env` adds to the environment."""
        done = subprocess.run(
            [self.program, *map(str, words)],
            env={**os.environ, **(env or {})},
            **{"capture_output": True, "text": True, "timeout": 300, **options},
        )
        assert status in (None, done.returncode), f"status {done.returncode}\n{done.stderr}"
        return done

    def json(self, command, *words, **options):
        return json.loads(self(command, "--json", *words, **options).stdout)


@pytest.fixture(scope="session")
def cli(tautline_cli):
    return Cli(tautline_cli)


@pytest.fixture
def grid(tmp_path):
    """A fresh copy of the example project."""
    return Path(shutil.copytree(ROOT / "data/examples/grid", tmp_path / "grid",
                                ignore=shutil.ignore_patterns(".tautline", "*.o", "*.d")))


@pytest.fixture
def synthesise(build_folder, tmp_path):
    """synthesise(functions, processes, threads) gives the path of a seeded, random run."""
    def make(*shape):
        path = tmp_path / "synthetic-{}-{}-{}.tlrun".format(*shape)
        subprocess.run([build_folder / "tests/support/synthesise", path, *map(str, shape)],
                       check=True)
        return path
    return make


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    if reason := why_unavailable():
        pytest.skip(reason)
    started = Cluster(hidden=[tmp_path_factory.getbasetemp(), ROOT])
    yield started
    started.close()


@pytest.fixture
def line(cluster, monkeypatch):
    """Makes `ssh cluster` reach the cluster. Its folder's path is short enough for sockets."""
    with tempfile.TemporaryDirectory(prefix="line-") as folder:
        made = Line(cluster, Path(folder))
        for name, value in made.environment.items():
            monkeypatch.setenv(name, value)
        monkeypatch.delenv("SSH_AUTH_SOCK", raising=False)
        yield made
        made.cut()


@pytest.fixture
def remote(cli, line, tmp_path):
    """A project whose host is the cluster, over ssh."""
    project = RemoteProject(cli, tmp_path / "p")
    project.use_host()
    return project
