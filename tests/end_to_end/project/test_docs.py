"""The commands that the README and the docs show, and the links between the pages.

A page's `sh` blocks are run in turn, in one shell. The README and each guide are followed from top
to bottom, starting in an empty folder. On the other pages, each section starts at the top of a
scratch checkout. A plain block that directly follows an `sh` block is what that prints. Every other
mention of a command or a flag must parse.
"""
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from itertools import groupby

import pytest

from harness import JUDGE, ROOT, environment

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
GUIDES = [ROOT / "README.md", *sorted(ROOT.glob("docs/guides/*.md"))]

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```\n(?:\n?```\n(.*?)^```\n)?", re.DOTALL | re.MULTILINE)
INLINE_CODE = re.compile(r"`([^`]+)`")
NOT_COMMANDS = re.compile(r"(?s:<<'(\w+)'.*?^\1$)|(^| )#.*|\\\n", re.MULTILINE)
JUDGE_COMMAND = re.compile(r"(?:^|\s)(?:build/)?judge +(\S.*)", re.MULTILINE)
PROGRAM = re.compile(r"(?:^|[|&(`]) *(?:\w+=[^\s(`]* +)*(?!\w+=)([^\s|&]+)", re.MULTILINE)
LINK = re.compile(r"\]\((?!\w+://)([^)#]*)(?:#([^)]*))?\)")
QUOTED = re.compile(r"""'[^']*'|("[^"]*")""")

# A block is run only if all its programs are known to stay in the scratch folder.
LOCAL_PROGRAMS = {
    "judge", "build/judge", "cat", "cd", "cp", "echo", "export", "git", "ls", "mkdir", "printf",
    "sed", "examples/gradescope/pack.sh", "examples/gradescope/run_autograder",
}
# These install, wait for a person, or need other machines or tools. Their blocks are only parsed.
OTHER_PROGRAMS = {
    "make", "parallel", "prove", "scripts/quickstart.sh", "scripts/setup.sh", "scripts/test.sh",
    "sudo",
}
WAITS = re.compile(r"--(watch|listen|slurm)\b|import -(?!\S|.*<)")
NETWORK = re.compile(r"/dev/(tcp|udp)/|\bgit (?!init|add|commit|restore)")
OTHER_PROGRAMS_FLAGS = {"--all-languages", "--edition", "--extern", "--security-opt"}

SLOW_TO_BUILD = {".cpp", ".java", ".rs", ".go", ".js", ".ts"}
# What the examples expect a reader to have, and what stands for each.
READERS_FILES = {"a.py": "problems/word-chain/linear.py", "b.c": "problems/word-chain/linear.c"}

# It fails only if the command could not do its job, and it gives every stress test one seed.
STAND_IN = """#!/bin/bash
[[ $1 != stress || $* == *--seed* ]] || set -- "$@" --seed 1
(exec -a judge {judge} "$@")
(($? <= 1))
"""
END_OF_BLOCK = "\f"
READERS_VARIABLES = {
    "GITHUB_STEP_SUMMARY": "summary.md",
    "GIT_AUTHOR_NAME": "reader", "GIT_COMMITTER_NAME": "reader", "EMAIL": "reader@example.org",
}


@dataclass
class Example:
    section: int
    script: str
    shown: str


def commands_in(script):
    return NOT_COMMANDS.sub("", script)


def programs_in(script):
    """Single quotes hide a command; double quotes do not."""
    plain = QUOTED.sub(lambda quoted: quoted[1] or "''", commands_in(script))
    return set(PROGRAM.findall(plain.replace(";", "\n")))


def may_run(script):
    is_local = programs_in(script) <= LOCAL_PROGRAMS and not NETWORK.search(script)
    return is_local and not WAITS.search(script)


def examples_of(page):
    return [
        Example(section, script, shown)
        for section, text in enumerate(page.read_text().split("\n## "))
        for kind, script, shown in BLOCK.findall(text)
        if kind == "sh" and may_run(script)
    ]


def each_page(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


def loosely(text):
    """The lines, without their spacing and the figures that differ from run to run."""
    text = re.sub(r"[\d.]+ (ms|s|[KMG]B)\b", "FIGURE", text)
    text = re.sub(r"(seed|on input|among) \d+( inputs?)?", r"\1 N", text)
    text = re.sub(r"(?<=[@(])[0-9a-f]{7}\b", "COMMIT", text)
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def is_shown_by(shown, printed):
    """A line of only … stands for any lines."""
    parts = ["(?:.*\n)*" if line == "…" else re.escape(f"{line}\n") for line in loosely(shown)]
    return re.fullmatch("".join(parts), "".join(f"{line}\n" for line in loosely(printed)))


def copy_problem(suite, id):
    folder = ROOT / "problems" / id
    needed = (folder / "problem.json").read_text()
    slow = [path.name for path in folder.iterdir() if path.suffix in SLOW_TO_BUILD]
    left_out = shutil.ignore_patterns(*(name for name in slow if name not in needed))
    shutil.copytree(folder, suite.root / "problems" / id, ignore=left_out)
    for cases in (ROOT / "testcases").glob(f"{id}*"):
        copy = shutil.copytree if cases.is_dir() else shutil.copy
        copy(cases, suite.root / "testcases" / cases.name)


@pytest.fixture
def checkout(suite, page):
    """A checkout in git, with a small problem and those that the page names, and reader's files."""
    (suite.root / "testcases").mkdir()
    for folder in (ROOT / "problems").iterdir():
        if folder.name == "divisors" or folder.name in page.read_text():
            copy_problem(suite, folder.name)
    shutil.copytree(ROOT / "examples", suite.root / "examples")
    for name in ("Makefile", "runner.c", "judge", "scripts"):
        (suite.root / name).symlink_to(ROOT / name)
    for name, original in READERS_FILES.items():
        shutil.copy(ROOT / original, suite.root / name)
    git = ["git", "-c", "user.name=reader", "-c", "user.email="]
    for command in ["init", "add .", "commit -m start", "update-ref refs/remotes/origin/main HEAD"]:
        subprocess.run(git + command.split(), cwd=suite.root, env=environment(), check=True,
                       capture_output=True)
    return suite


def follow(suite, page, start_of_section):
    """Runs the page's examples, and checks that each prints what the page shows."""
    suite.write("build/judge", STAND_IN.format(judge=shlex.quote(str(JUDGE)))).chmod(0o755)
    examples = examples_of(page)
    script = "start=$PWD; PATH=$PWD/build:$PATH\n"
    for _, section in groupby(examples, lambda example: example.section):
        script += f"{start_of_section}\n"
        script += "".join(f"{example.script}printf '{END_OF_BLOCK}'\n" for example in section)
    script = re.sub("/tmp/|~/", f"{suite.root.parent}/", script)
    result = suite.judge("-eu", "-o", "pipefail", "-c", script, program="bash",
                         env=READERS_VARIABLES)
    outputs = result.exits(0).stdout.split(END_OF_BLOCK)[:-1]
    assert len(outputs) == len(examples) > 0
    for example, printed in zip(examples, outputs):
        assert not example.shown or is_shown_by(example.shown, printed), printed


@pytest.mark.needs("bash", "git", "c", "python")
@each_page(GUIDES)
def test_a_guide_can_be_followed_from_an_empty_folder(suite, page):
    follow(suite, page, start_of_section="")


@pytest.mark.needs("bash", "git", "c", "python")
@each_page([page for page in PAGES if page not in GUIDES and examples_of(page)])
def test_the_examples_run_and_print_what_is_shown(checkout, page):
    follow(checkout, page, start_of_section='cd "$start"')


def words_of(line):
    """A command's own words, without a synopsis's brackets and what the shell does next."""
    line = re.sub(r"\$\{\{.*?\}\}", "1", line.replace("\\|", "|"))
    line = re.split(r"; | (?:[|<>&]|2>|:::)", line)[0]
    return [word.strip("[]") for word in shlex.split(line)]


def filled_in(suite, words):
    """The words with a value that fits in place of each that only stands for one."""
    filled = []
    for before, word in zip(["", *words], words):
        if before in ("-C", "--directory"):
            word = "."
        elif not filled and word == "COMMAND":
            word = "help"
        elif before.startswith("-") and re.search(r"^[A-Z/]+$|[$|]", word):
            word = (suite.completions(*filled, "") or ["1"])[0]
        filled.append(word)
    return filled


@each_page(PAGES)
def test_every_command_and_flag_that_is_named_exists(suite, page):
    text = page.read_text()
    blocks = BLOCK.findall(text)
    spans = [" ".join(span.split()) for span in INLINE_CODE.findall(BLOCK.sub("", text))]
    mentions = [
        *(commands_in(script) for kind, script, _ in blocks if kind in ("sh", "yaml")),
        *re.findall(r"(?:rerun|next:) +(judge .*)", text),
        *(span for span in spans if "judge:" not in span),
    ]
    for line in JUDGE_COMMAND.findall("\n".join(mentions)):
        result = suite.judge("--help", *filled_in(suite, words_of(line)))
        # A sentence may name a flag without its value.
        assert result.code == 0 or "needs a value" in result.stderr, (line, result)

    flags = {flag for command in suite.completions("") for flag in suite.completions(command, "-")}
    named = {span.split()[0].split("=")[0] for span in spans if re.match(r"--\w", span)}
    assert named - flags - OTHER_PROGRAMS_FLAGS == set()


@each_page(PAGES)
def test_no_block_is_left_out_by_accident(page):
    for kind, script, _ in BLOCK.findall(page.read_text()):
        assert kind != "sh" or programs_in(script) <= LOCAL_PROGRAMS | OTHER_PROGRAMS, script
        assert kind == "sh" or not re.match(r"(\$ )?judge \w", script), "mark this block as sh"


@pytest.mark.parametrize("script", [
    "other x", "echo | other", "echo $(other)", "echo `other`", "cat <(other)", "a=$(other judge)",
    "echo \"it's $(other) that's run\"", "echo > /dev/tcp/HOST/1", "judge grade a --slurm 2",
    "git push", "git add . && git clone other",
])
def test_a_block_that_could_reach_another_host_is_never_run(script):
    assert not may_run(script)


def test_the_page_of_commands_names_each_one(suite):
    page = (ROOT / "docs/reference/commands.md").read_text()
    assert [name for name in suite.completions("") if f"| `judge {name}" not in page] == []


def test_the_docs_name_every_flag(suite):
    text = "".join(page.read_text() for page in PAGES)
    flags = {flag for command in suite.completions("") for flag in suite.completions(command, "--")}
    assert [flag for flag in sorted(flags) if not re.search(f"{flag}(?![\\w-])", text)] == []


def anchors_of(page):
    """The anchors that GitHub makes from the page's headings."""
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    """The file and the anchor of each relative link."""
    prose = INLINE_CODE.sub("code", BLOCK.sub("", page.read_text()))
    return [((page.parent / (path or page.name)).resolve(), anchor)
            for path, anchor in LINK.findall(prose)]


@each_page(sorted({*PAGES, *ROOT.glob("*.md")}))
def test_every_link_leads_to_a_file_and_a_heading(page):
    broken = [f"{target}#{anchor}" for target, anchor in links_of(page)
              if not target.exists() or (anchor and anchor not in anchors_of(target))]
    assert broken == []


def test_the_readme_links_to_every_page():
    readme, *others = PAGES
    linked = {target for target, _ in links_of(readme)}
    assert [page for page in others if page.resolve() not in linked] == []
