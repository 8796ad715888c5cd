"""A build on another host, over loopback, beside rsync and make through the same sshd.

Both have a shared connection that is already open. It needs root, for the tests' cluster.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bench_build import SETTLING_SECONDS, seconds, write_project
from timing import CLI, ROOT

sys.path.append(str(ROOT / "tests"))
from cluster import Cluster, Line, why_unavailable  # noqa: E402

PEER = """
ssh="ssh -oControlMaster=auto -oControlPersist=60 -S $XDG_RUNTIME_DIR/peer"
rsync -a --delete --exclude .tautline --exclude '*.[od]' --exclude "/$3" -e "$ssh" \\
    "$1/" "cluster:$2"
$ssh cluster make -j 2 -C "$2"
"""


def measure(label: str, project: Path, edited: str, program: str) -> None:
    def edit() -> None:
        with open(project / edited, "a") as source:
            source.write("\n")

    ours = [str(CLI), "build", "--host", "cluster", str(project)]
    peer = ["sh", "-ec", PEER, "sh", str(project), project.name, program]
    for command in (ours, peer):
        subprocess.run(command, check=True, capture_output=True)
    time.sleep(SETTLING_SECONDS)
    for name, prepare in (("unchanged", None), ("one edit", edit)):
        own, theirs = seconds(ours, prepare), seconds(peer, prepare)
        print(f"{label:<14}{name:<10}{own:>9.3f} s{theirs:>13.3f} s{own / theirs:>8.2f}")


def main() -> None:
    if reason := why_unavailable():
        print(f"Skipped: it {reason}.")
        return
    cluster = Cluster(hidden=[])
    (cluster.home / ".tcshrc").unlink()  # rsync fails if a login script prints.
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        line = Line(cluster, folder)
        os.environ.update(line.environment)
        try:
            print(f"{'Project':<14}{'Build':<10}{'Tautline':>11}{'rsync + make':>15}{'Ratio':>8}")
            grid = shutil.copytree(ROOT / "data/examples/grid", folder / "grid")
            measure("Grid", grid, "partition.cc", "grid")
            write_project(folder / "large", 5000)
            measure("5,000 files", folder / "large", "part0/h0.h", "prog")
        finally:
            line.cut()
            cluster.close()


if __name__ == "__main__":
    main()
