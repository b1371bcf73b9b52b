"""Machines that refuse a layer of containment, have an old kernel, or start judge oddly."""
import os
import shutil
import socket
import subprocess

import pytest

from harness import IS_ROOT, landlock_version
from machines import Machine

pytestmark = pytest.mark.needs("c", "python")


def test_a_refused_namespace_is_said_once_and_stops_nothing(suite):
    fake = suite.write("bin/bwrap", "#!/bin/sh\necho 'bwrap: no permission' >&2\nexit 1\n")
    fake.chmod(0o755)
    identity = "def f(x):\n    return x\n"
    suite.problem([([1], 1)], {"a.py": identity, "b.py": identity})
    result = suite.run(env={"PATH": f"{fake.parent}:{os.environ['PATH']}"}).passes()
    assert "namespaces" not in result.json["containment"]
    assert result.stderr.count("bwrap: no permission") == 1


@pytest.mark.needs("bubblewrap")
def test_a_bubblewrap_that_cannot_size_a_file_system_still_gives_namespaces(suite):
    old = suite.write("bin/bwrap", f"""\
        #!/bin/sh
        case " $* " in *" --size "*) echo 'bwrap: Unknown option --size' >&2; exit 1;; esac
        exec {shutil.which("bwrap")} "$@"
        """)
    old.chmod(0o755)
    suite.problem([([1], 1)], {"a.py": "def f(x):\n    return x\n"})
    variables = {"PATH": f"{old.parent}:{os.environ['PATH']}"}
    assert "namespaces" in suite.run(env=variables).passes().json["containment"]
    assert "--size" not in suite.judge("doctor", "--language", "python", env=variables).text


@pytest.mark.needs("landlock")
def test_landlock_alone_refuses_all_that_this_kernel_lets_it(open_folder):
    machine = Machine(open_folder, "namespaces,seccomp,uid")
    names = [f"\0{open_folder}", str(open_folder / "socket")]
    with (
        subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander,
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.create_server(names[0], family=socket.AF_UNIX),
        socket.create_server(names[1], family=socket.AF_UNIX),
    ):
        tries_by_version = [
            (1, f"open('{machine.suite.root}/testcases/p.json')"),
            (3, f"os.truncate('{machine.own_file('notes/mine.txt', '42')}', 0)"),
            (4, f"socket.create_connection({server.getsockname()}, 1)"),
            (5, "fcntl.ioctl(open('/dev/urandom'), 0x80045200, bytes(4))"),  # the entropy count
            (6, f"os.kill({bystander.pid}, 0)"),
            (6, f"socket.socket(socket.AF_UNIX).connect({names[0]!r})"),
            (9, f"socket.socket(socket.AF_UNIX).connect({names[1]!r})"),
        ]
        machine.refuses(*(text for since, text in tries_by_version if since <= landlock_version()))


def test_root_has_no_capabilities_and_becomes_another_user_where_it_can(open_folder):
    machine = Machine(open_folder, "namespaces,landlock")
    machine.options["env"].update(JUDGE_CACHE=open_folder / "cache", PATH="/usr/bin:/bin")
    source = """
        import os
        def f(x):
            status = open("/proc/self/status").read()
            return [os.geteuid() != 0, int(status.split("CapEff:")[1].split()[0], 16)]
        """
    machine.suite.problem([([0], [True, 0])], {"a.py": source})
    result = machine.run().passes()
    assert ("uid" in result.json["containment"]) == IS_ROOT


@pytest.mark.needs("bubblewrap")
def test_a_kernel_that_cannot_let_a_call_go_on_is_not_asked_to(suite):
    source = """
        #include <sys/wait.h>
        #include <unistd.h>
        int f(int wanted) {
            int started = 0;
            for (int child; started < wanted && (child = fork()) >= 0; started++) {
                if (child == 0) {
                    pause();
                }
            }
            return started;
        }"""
    old_kernel = ["setarch", "--uname-2.6"]
    if subprocess.run([*old_kernel, "true"], capture_output=True).returncode != 0:
        pytest.skip("this C library does not start on a kernel that seems old")
    suite.problem([([150], 150)], {"a.c": source}).run(wrapper=old_kernel).passes()


def test_a_tool_that_fails_is_noticed_where_the_parent_ignores_children(suite):
    tool = suite.write("bin/cc", "#!/bin/sh\necho no licence\nexit 1\n")
    tool.chmod(0o755)
    suite.problem([([1], 1)], {"a.c": "int f(int x) { return x; }"})
    plain = suite.run(env={"CC": tool}).exits(3)
    ignoring = suite.run(env={"CC": tool}, wrapper=["env", "--ignore-signal=CHLD"])
    assert ignoring.run["message"] == plain.run["message"]
