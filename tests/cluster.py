"""A real sshd and a real Slurm with two nodes, in private namespaces.

The host cannot see the tests' own files. Its user logs in to tcsh, whose start-up file prints
text, and has a home folder with a blank in its name. ssh reaches it through relay.py.
"""

import os
import shlex
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
UNSHARE = ["unshare", "--net", "--mount", "--uts", "--pid", "--kill-child", "--mount-proc"]
PROGRAMS = ("ssh", "sshd", "munged", "slurmctld", "slurmd", "tcsh", "faketime", "ip")
SYSTEM_PATH = "/usr/sbin:/usr/bin:/sbin:/bin"
PASSWORD = "open 'sesame' $1"
USER_ID = 4711
HOST_HOME = "/run/the home"  # Only the host has that path, so its programs must be fetched.
PATIENCE = float(os.environ.get("TAUTLINE_PATIENCE", 60))

SSHD_CONFIG = """\
ListenAddress 127.0.0.1:2222
HostKey {folder}/host-key
AuthorizedKeysFile {folder}/user-key.pub
PidFile none
StrictModes no
UsePAM no
KexAlgorithms curve25519-sha256
SetEnv SLURM_CONF={folder}/slurm.conf
"""
SLURM_CONFIG = """\
ClusterName=test
SlurmctldHost=login(127.0.0.1)
SlurmUser=root
AuthInfo=socket={folder}/munge
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool-%n
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd-%n.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
NodeName=node1 NodeAddr=127.0.0.1 Port=6821 CPUs=4
NodeName=node2 NodeAddr=127.0.0.1 Port=6822 CPUs=4
PartitionName=debug Nodes=node[1-2] Default=YES State=UP
PartitionName=short Nodes=node1 MaxTime=5 State=UP
"""
START = """\
set -e
folder=$1
shift
cd "$folder"
hostname login
ip link set lo up
ip addr add 127.0.0.2/8 dev lo
for name in passwd shadow hosts; do mount --bind $name /etc/$name; done
for hidden in /run "$@"; do mount -t tmpfs tmpfs "$hidden"; done
mkdir /run/sshd "$HOST_HOME"
mount --bind home "$HOST_HOME"
export SLURM_CONF=$folder/slurm.conf
munged -f --socket="$folder/munge" --pid-file="$folder/munge.pid" \\
    --seed-file="$folder/seed" --log-file="$folder/munge.log" --key-file="$folder/munge-key"
/usr/sbin/sshd -E sshd.log -f sshd_config
slurmctld -D &
for node in node1 node2; do
    unshare --uts sh -c "hostname $node; exec slurmd -D -N $node" &
done
touch started
wait
"""
SSH_CONFIG = """\
Host cluster by-password
    ProxyCommand nsenter -t {pid} -n python3 -IS {relay} {folder}
Host by-password
    PubkeyAuthentication no
Host behind
    ProxyJump cluster
Host cluster by-password behind
    HostName 127.0.0.1
    Port 2222
    User tester
    HostKeyAlias cluster
    IdentityFile {cluster}/user-key
    UserKnownHostsFile {folder}/known_hosts
    GlobalKnownHostsFile /dev/null
Host *
    ProxyCommand false
"""


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}"
        time.sleep(0.03)
    return value


def why_unavailable():
    """None if a cluster can start here."""
    if missing := [name for name in PROGRAMS if not shutil.which(name, path=SYSTEM_PATH)]:
        return f"needs {', '.join(missing)}"
    if os.geteuid() != 0 or subprocess.run([*UNSHARE, "true"], capture_output=True).returncode:
        return "needs root, and permission to make network, mount and process namespaces"
    return None


def make_key(path):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)


class Cluster:
    def __init__(self, hidden):
        self._scratch = tempfile.TemporaryDirectory(prefix="tautline-cluster-")
        self.folder = Path(self._scratch.name)
        self.home = self.folder / "home"
        self.root = self.home / "tautline-work"
        self._write_files()
        with open(self.folder / "log", "w") as log:
            self._server = subprocess.Popen(
                [*UNSHARE, "sh", "-c", START, "sh", self.folder, *hidden],
                env={"PATH": SYSTEM_PATH, "HOST_HOME": HOST_HOME}, stdin=subprocess.DEVNULL,
                stdout=log, stderr=log)
        try:
            wait_until(self._has_started, "the cluster to start")
        except BaseException:
            self.close()
            raise
        self.pid = Path(f"/proc/{self._server.pid}/task/{self._server.pid}/children").read_text()
        self.pid = self.pid.strip()

    def _has_started(self):
        assert self._server.poll() is None, (self.folder / "log").read_text()
        return (self.folder / "started").exists()

    def _write_files(self):
        folder = self.folder
        folder.chmod(0o755)
        make_key(folder / "host-key")
        make_key(folder / "user-key")
        secret = subprocess.run(["perl", "-e", "print crypt($ARGV[0], '$6$salt')", PASSWORD],
                                check=True, capture_output=True, text=True).stdout
        files = {
            "sshd_config": SSHD_CONFIG.format(folder=folder),
            "slurm.conf": SLURM_CONFIG.format(folder=folder),
            "passwd": Path("/etc/passwd").read_text()
            + f"tester:x:{USER_ID}:100::{HOST_HOME}:{shutil.which('tcsh')}\n",
            "shadow": f"tester:{secret}:19000::::::\n",
            "hosts": "127.0.0.1 localhost login node1 node2\n",
            "home/.tcshrc": "echo 'Welcome!'\necho -n 'Quota: 93%'\n",
        }
        self.home.mkdir()
        os.chown(self.home, USER_ID, 100)
        for name, text in files.items():
            (folder / name).write_text(text)
        (folder / "munge-key").write_bytes(os.urandom(128))
        (folder / "munge-key").chmod(0o600)

    @property
    def enter(self):
        """Words that give a command the cluster's network, and so its Slurm."""
        return ["nsenter", "-t", self.pid, "-n", "env", f"SLURM_CONF={self.folder}/slurm.conf"]

    def run(self, *words, as_user=False):
        """The output of a command on the login node."""
        user = ["-S", str(USER_ID), "-G", "100"] if as_user else []
        return subprocess.run(
            ["nsenter", "-t", self.pid, "-n", "-m", "-p", "-u", *user, *map(str, words)],
            env={"PATH": SYSTEM_PATH, "SLURM_CONF": f"{self.folder}/slurm.conf"},
            check=True, capture_output=True, text=True).stdout

    def processes(self, name):
        """The ids, in the cluster, of the live processes with that name."""
        lines = self.run("ps", "-eo", "pid=,state=,comm=").splitlines()
        return [pid for pid, state, its in (line.split(None, 2) for line in lines)
                if its == name and state != "Z"]

    def job_folders(self):
        return set(self.folder.glob("**/tautline-work/jobs/*"))

    def close(self):
        self._server.kill()
        self._server.wait()
        wait_until(lambda: not subprocess.run(["rm", "-rf", self.folder]).returncode,
                   "the cluster's processes to end")
        self._scratch.cleanup()


class Line:
    """One user's way to the cluster: an ssh configuration, and a connection that can be cut."""

    def __init__(self, cluster, folder):
        self.folder = folder
        self.known_hosts = folder / "known_hosts"
        self.known_hosts.write_text("cluster " + (cluster.folder / "host-key.pub").read_text())
        (folder / "config").write_text(SSH_CONFIG.format(
            pid=cluster.pid, relay=shlex.quote(str(HERE / "relay.py")), folder=folder,
            cluster=cluster.folder))
        # ssh takes the home folder from the password file, whatever HOME says.
        (folder / "ssh").write_text(
            f'#!/bin/sh\nexec {shutil.which("ssh")} -F {folder}/config "$@"\n')
        (folder / "ssh").chmod(0o755)
        (folder / "run").mkdir(mode=0o700)
        self.environment = {"PATH": f"{folder}:{os.environ['PATH']}",
                            "XDG_RUNTIME_DIR": str(folder / "run")}

    @property
    def connections(self):
        """For each connection so far, the bytes that came down it, or None while it is open."""
        return [int(path.read_text() or 0) or None for path in
                sorted(self.folder.glob("connection-*"))]

    def cut(self):
        (self.folder / "down").touch()
        wait_until(lambda: None not in self.connections, "the connections to end")

    def cut_after(self, count):
        """The line goes down once a connection has brought that many bytes in all."""
        (self.folder / "budget").write_text(str(count))

    def mend(self):
        (self.folder / "down").unlink(missing_ok=True)
        (self.folder / "budget").unlink(missing_ok=True)
