"""A real Slurm of one node, with its own munge key, on the loopback of a private network.

Its daemons have a process namespace too, so that they and their jobs end together. No Slurm command
is run without its configuration or outside that network.
"""
import getpass
import os
import subprocess

from harness import IS_ROOT, TIMEOUT_S, wait_until

PATH = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])

CONFIGURATION = """\
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
TaskProlog={folder}/prolog
MessageTimeout=100
BatchStartTimeout=300
MinJobAge=3600
MpiDefault=none
MaxArraySize=6
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
SlurmdParameters=config_overrides
NodeName=node NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=4
PartitionName=main Nodes=node Default=YES
PartitionName=closed Nodes=node State=DOWN
"""

# Slurm runs it as a child of each task that starts. One file loss-K-* is one death of task K.
PROLOG = """\
#!/bin/sh
for loss in "$(dirname "$0")/loss-$SLURM_ARRAY_TASK_ID"-*; do
    if [ -e "$loss" ]; then
        rm "$loss"
        kill -KILL "$PPID"
        break
    fi
done
"""

START = """\
set -e
ip link set lo up
# Slurm resolves no IPv4 address while 127.0.0.1 is the only one.
ip address add 127.0.0.2/8 dev lo
mkdir spool
munged --foreground --force --key-file munge.key --socket "$PWD/munge.socket" \
    --pid-file munge.pid --seed-file munge.seed >&2 &
until [ -S munge.socket ]; do sleep 0.05; done
slurmctld -D >&2 &
slurmd -D -N node >&2 &
echo started
read -r _
"""


class Cluster:
    """Give judge `wrapper` and `env` to run it there."""

    def __init__(self, folder):
        self.folder = folder
        self.env = {"SLURM_CONF": str(folder / "slurm.conf"), "PATH": PATH}
        configuration = CONFIGURATION.format(user=getpass.getuser(), folder=folder)
        self._write("slurm.conf", configuration.encode(), 0o644)
        self._write("munge.key", os.urandom(128), 0o600)
        self._write("prolog", PROLOG.encode(), 0o755)

        own_user = [] if IS_ROOT else ["--map-current-user", "--keep-caps"]
        namespaces = [*own_user, "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]
        with open(folder / "daemons.log", "wb") as log:
            self.daemons = subprocess.Popen(
                ["unshare", *namespaces, "sh", "-c", START],
                cwd=folder,
                env=self.env,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
            )
        same_user = [] if IS_ROOT else ["--user", "--preserve-credentials"]
        self.wrapper = ["nsenter", "--target", str(self.daemons.pid), *same_user, "--net"]

    def _write(self, name, content, mode):
        (self.folder / name).write_bytes(content)
        (self.folder / name).chmod(mode)

    def wait_until_ready(self):
        started = self.daemons.stdout.readline()
        assert started, (self.folder / "daemons.log").read_text()
        wait_until(lambda: "idle" in self.run("sinfo", "--format", "%T").split(), "the node")

    def run(self, *command):
        done = subprocess.run([*self.wrapper, *command], env=self.env, capture_output=True)
        assert done.returncode == 0, done.stderr + (self.folder / "daemons.log").read_bytes()
        return done.stdout.decode()

    def tasks(self, state):
        options = ["--noheader", "--array", "--states", state, "--format", "%i"]
        return self.run("squeue", *options).split()

    def lose(self, task, times=1):
        for count in range(times):
            (self.folder / f"loss-{task}-{count}").touch()

    def stop(self):
        """The shell ends with its input, and is seen to end only once all its daemons have."""
        self.daemons.communicate(timeout=TIMEOUT_S)
