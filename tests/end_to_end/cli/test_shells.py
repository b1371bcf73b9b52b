"""The man page and the completions, in the programs that read them."""
import os
import pty
import re
import select
import subprocess
import time

import pytest

from harness import JUDGE, ROOT, TIMEOUT_S, environment

SCRIPTS = ROOT / "scripts/completions"
ODD_IDS = ["a b", "b'c", 'c"d', "d$(touch ran)", "e:f=g", "f*", "g\\h", "h`touch ran`!x", "i-é"]

# Each loads the completion, and makes `judge` a function that records its arguments, so that the
# shell itself says what the completed line means.
RECORDER = "printf '%s\\n' {all} >> {log}; printf '\\0' >> {log}"
SHELLS = {
    "bash": (["bash", "--norc", "-i"], "source '{scripts}/judge.bash'; judge() {{ {body}; }}"),
    "zsh": (
        ["zsh", "-f", "-i"],
        "fpath=('{scripts}' $fpath); autoload compinit; compinit -uD; judge() {{ {body}; }}",
    ),
    "fish": (
        ["fish", "--no-config", "-i"],
        "source '{scripts}/judge.fish'; function judge; {body}; end",
    ),
}

TYPED = [
    ("stre\t", ["stress"]),
    ("help doc\t", ["help", "doctor"]),
    ("run --fail\t", ["run", "--fail-fast"]),
    ("list --fail\t", ["list", "--fail"]),
    ("run --language rus\t", ["run", "--language", "rust"]),
    ("run --language=rus\t", ["run", "--language=rust"]),
    ("run two\t", ["run", "two-sum"]),
    ("stress two-sum dr\tmi\t", ["stress", "two-sum", "drafts/mine too.py"]),
    ("run --cases=dr\tmine.\t", ["run", "--cases=drafts/mine.txt"]),
    ("-C other run o\t", ["-C", "other", "run", "only-there"]),
    ("-C ~/other run o\t", ["-C", "{home}/other", "run", "only-there"]),
    ("run ~/dr\tmi\t", ["run", "{home}/drafts/mine too.py"]),
    ("check 'a \t", ["check", "a b"]),
    ("check a\\ \t", ["check", "a b"]),
    ("check 'b\t", ["check", "b'c"]),
    ('check "d\t', ["check", "d$(touch ran)"]),
    ("check e:\t", ["check", "e:f=g"]),
    *((f"check {id[0]}\t", ["check", id]) for id in ODD_IDS),
]


class Terminal:
    def __init__(self, command, folder, log):
        self.log = log
        self.screen = b""
        self.keyboard, device = pty.openpty()
        variables = {
            "HOME": folder, "XDG_CONFIG_HOME": log.parent, "XDG_DATA_HOME": log.parent,
            "HISTFILE": "/dev/null", "TERM": "xterm", "LC_ALL": "C.UTF-8",
            "PATH": f"{log.parent}:{os.environ['PATH']}",
        }
        self.process = subprocess.Popen(
            ["setsid", "--ctty", *command], cwd=folder, env=environment(variables),
            stdin=device, stdout=device, stderr=device,
        )
        os.close(device)

    def enter(self, keys):
        """Types a line that calls the recorder, and returns the arguments that it got."""
        self.log.write_bytes(b"")
        os.write(self.keyboard, f"{keys}\r".encode())
        deadline = time.monotonic() + TIMEOUT_S
        while time.monotonic() < deadline:
            if self.log.read_bytes().endswith(b"\0"):
                return self.log.read_text().splitlines()[:-1]
            while select.select([self.keyboard], [], [], 0.02)[0]:
                self.screen += os.read(self.keyboard, 65536)
        pytest.fail(f"{keys!r} did not run: {self.screen[-1000:]}")

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)


@pytest.fixture
def folders(suite):
    for id in ["two-sum", "j\nnewline", *ODD_IDS]:
        (suite.root / "problems" / id).mkdir(parents=True)
    suite.write("other/testcases/only-there.json", [])
    suite.write("drafts/mine too.py", "")
    suite.write("drafts/mine.txt", "")
    return suite


@pytest.mark.parametrize(
    "shell", [pytest.param(name, marks=pytest.mark.needs(name)) for name in SHELLS]
)
def test_a_shell_completes(folders, tmp_path, shell):
    command, start = SHELLS[shell]
    log = tmp_path / "log"
    (tmp_path / "judge").symlink_to(JUDGE)
    body = RECORDER.format(all="$argv" if shell == "fish" else '"$@"', log=f"'{log}'")
    terminal = Terminal(command, folders.root, log)
    try:
        terminal.enter(start.format(scripts=SCRIPTS, body=body) + "; judge ready")
        for keys, words in TYPED:
            expected = [word.format(home=folders.root) for word in words]
            assert terminal.enter(f"judge {keys}") == expected, keys
    finally:
        terminal.close()
    assert not (folders.root / "ran").exists()


@pytest.mark.parametrize(
    "words, expected",
    [
        (["list", "--format", ""], ["text", "json"]),
        (["run", "-vC", ""], ["drafts/", "other/", "problems/"]),
        (["-Cother", "check", ""], ["only-there"]),
        (["-C", "missing", "check", ""], []),
        (["run", "--time-limit", ""], []),
        (["run", "--", "--"], []),
        (["stress", "d"], ["d$(touch ran)"]),
        (["stress", "two-sum", "d"], ["drafts/"]),
        (["run", "d"], ["d$(touch ran)", "drafts/"]),
        (["import", "drafts/"], ["drafts/mine too.py", "drafts/mine.txt"]),
        (["new", "two-sum", ""], []),
        (["doctor", ""], []),
        (["check", "j"], []),
        (["compl"], []),
    ],
)
def test_only_what_fits_is_offered(folders, words, expected):
    assert folders.completions(*words) == expected


@pytest.mark.needs("mandoc")
def test_the_man_page_is_clean_and_says_all_that_help_does(suite):
    page = suite.judge("manual").exits(0).stdout.encode()
    lint = suite.judge("-T", "lint", program="mandoc", input=page).exits(0)
    assert lint.text == ""

    shown = suite.judge("-T", "ascii", "-O", "width=1000", program="mandoc", input=page).stdout
    prose = " ".join(re.sub(".\b", "", shown).split())
    commands = suite.completions("")
    assert {"run", "new"} <= set(commands)
    for command in commands:
        lines = suite.judge("help", command).stdout.splitlines()[1:]
        for line in set(lines) - {"Examples:"}:
            assert " ".join(line.split()) in prose
