"""Tautline as it is installed, and a project that we did not write."""

import shutil
import subprocess
from pathlib import Path

import pytest

import grid_edit
from projects import BUILD_FILES, Project, saved_run

pytestmark = pytest.mark.full


def test_moved_prefix_without_the_checkout(cli, source_root, tmp_path):
    checkout = shutil.copytree(source_root, tmp_path / "checkout",
                               ignore=shutil.ignore_patterns(".git", "build", "build-*"))
    options = ["-Dgui=false", "-Dtests=false", f"--prefix={tmp_path}/a prefix"]
    for words in (["setup", "build", *options], ["install", "-C", "build"]):
        subprocess.run(["meson", *words], cwd=checkout, check=True, capture_output=True)
    shutil.rmtree(checkout)
    prefix = (tmp_path / "a prefix").rename(tmp_path / "moved here")
    cli = type(cli)(prefix / "bin/tautline-cli")

    example = shutil.copytree(prefix / "share/tautline/examples/grid", tmp_path / "grid")
    run = saved_run(cli("run", example, "--", *grid_edit.QUICK_ARGUMENTS))
    top = cli.json("report", run, "--metric", "cpu")["functions"][0]
    assert top["name"].startswith(grid_edit.HOT_SPOT)
    assert top["calls"] > 0

    project = Project(cli, tmp_path / "p")
    project.write(BUILD_FILES["cmake"])
    assert project.output() == "1"
    assert project.function("value")["calls"] == 1


def test_googletest(cli, tmp_path):
    source = Path("/usr/src/googletest")
    if not source.is_dir():
        pytest.skip("needs Debian's googletest")
    folder = shutil.copytree(source, tmp_path / "googletest")
    done = cli("run", folder, "--build-arg=-Dgtest_build_samples=ON", "--target=sample1_unittest")
    functions = cli.json("report", saved_run(done))["functions"]
    assert "PASSED" in done.stdout
    assert next(row for row in functions if row["name"].startswith("Factorial("))["calls"] > 0
